//! The bits of the arguments of buffs and afflictions.

use super::mask::Mask;
use crate::dominions::spell_effect::Hit;
use crate::dominions::working::Working;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Buff, Condition};

/// The numbers of the effects whose argument is such a set of bits.
pub(super) const BUFF: i32 = 10;
pub(super) const AFFLICTION: i32 = 11;
pub(super) const SECOND_BUFF: i32 = 23;

#[rustfmt::skip]
const BUFFS: &[(u32, Buff)] = &[
    (0, Buff::Blessed), (1, Buff::Luck), (2, Buff::Precision), (3, Buff::AirShield), (4, Buff::Barkskin),
    (5, Buff::Regeneration), (6, Buff::HardArmour), (7, Buff::Strength), (8, Buff::Berserk),
    (10, Buff::FireResistance), (11, Buff::ShockResistance), (12, Buff::ColdResistance), (13, Buff::ChillAura),
    (14, Buff::HeatAura), (15, Buff::Courage), (16, Buff::Stoneskin), (17, Buff::Flight), (18, Buff::Quickness),
    (19, Buff::SharpWeapons), (22, Buff::Vengeance), (23, Buff::FlamingArrows), (24, Buff::PoisonResistance),
    (26, Buff::MagicResistance), (27, Buff::Ethereal), (28, Buff::Ironskin), (29, Buff::Resolve),
    (30, Buff::Invisible), (31, Buff::Enlarged), (36, Buff::SlashResistance), (37, Buff::BluntResistance),
    (38, Buff::PierceResistance), (39, Buff::ProtectiveForce), (41, Buff::LiquidBody), (47, Buff::MindWard),
    (48, Buff::Bloodlust), (49, Buff::Farshot), (50, Buff::PoisonArrows), (51, Buff::ShatteringWeapons),
    (52, Buff::Floating), (54, Buff::SwirlingBlades), (55, Buff::FireWard), (56, Buff::ShockWard),
    (57, Buff::ColdWard), (58, Buff::PoisonWard), (62, Buff::PoisonWard),
];

#[rustfmt::skip]
const SECOND_BUFFS: &[(u32, Buff)] = &[
    (0, Buff::TwistFate), (1, Buff::Invulnerability), (2, Buff::Haste), (3, Buff::Mossbody), (4, Buff::Dread),
    (7, Buff::PowerOfTheSpheres), (8, Buff::WindGuide), (11, Buff::SoulVortex), (12, Buff::EarthPower),
    (13, Buff::AirPower), (14, Buff::ChargedBody), (15, Buff::FireShield), (16, Buff::Mistform),
    (17, Buff::HellPower), (18, Buff::FirePower), (19, Buff::WaterPower), (20, Buff::NaturePower),
    (24, Buff::Bewildering), (25, Buff::Frenzy), (27, Buff::PhoenixPyre), (28, Buff::AstralShield),
    (29, Buff::Regeneration), (34, Buff::LesserInvulnerability), (36, Buff::Reinvigoration), (37, Buff::SpiritSight),
    (39, Buff::Tattoos), (40, Buff::LesserInvulnerability), (42, Buff::Blur), (43, Buff::Displacement),
    (45, Buff::Darkvision), (46, Buff::TrueSight), (55, Buff::Awe), (56, Buff::PhantomBlades),
    (57, Buff::CommunionMaster), (58, Buff::CommunionSlave), (59, Buff::SabbathMaster), (60, Buff::SabbathSlave),
    (61, Buff::ChorusMaster), (62, Buff::ChorusSlave),
];

#[rustfmt::skip]
const BANES: &[(u32, Buff)] = &[
    (5, Buff::Slimed), (12, Buff::Blinded), (18, Buff::Limping), (21, Buff::Dismayed), (23, Buff::ChestWound),
    (24, Buff::Crippled), (25, Buff::Feebleminded), (32, Buff::Shrunk), (41, Buff::Rusty), (55, Buff::Becalmed),
];

#[rustfmt::skip]
const CONDITIONS: &[(u32, Condition)] = &[
    (3, Condition::Plagued), (6, Condition::Entangled), (7, Condition::Maddened), (8, Condition::Decaying),
    (9, Condition::Burning), (10, Condition::Asleep), (13, Condition::Bleeding), (14, Condition::Gripped),
    (16, Condition::FireBound), (17, Condition::Fettered), (27, Condition::Dazed), (28, Condition::Freezing),
    (29, Condition::Netted), (34, Condition::Confused), (36, Condition::Slowed), (54, Condition::Maddened),
];

/// What the bits of one of these effects do, and words for those that are not simulated.
pub(super) fn read(effect: i32, argument: i64) -> (Vec<Hit>, Vec<&'static str>) {
    let mut bits = Mask(argument as u64);
    let known = match effect {
        BUFF => BUFFS,
        SECOND_BUFF => SECOND_BUFFS,
        _ => BANES,
    };
    let buffs = bits.those(known.iter().copied());
    let (mut hits, mut left_out) = (Vec::new(), Vec::new());
    if effect == SECOND_BUFF && bits.has(40) {
        left_out.push("its limit to wolves");
    }
    // A hit has one condition.
    let condition = CONDITIONS
        .iter()
        .find(|&&(bit, _)| effect == AFFLICTION && bits.has(bit));
    if let Some(&(bit, condition)) = condition {
        hits.push(Hit::Inflict(condition));
        bits.set(bit, false);
    }
    if !buffs.is_empty() {
        hits.push(Hit::Work(Working::Grant(
            buffs.into_iter().sorted().dedup().collect(),
        )));
    }
    for &(bit, _) in known {
        bits.set(bit, false);
    }
    left_out.extend(
        (0..64)
            .filter(|&bit| bits.has(bit))
            .map(|bit| in_words(effect, bit)),
    );
    (hits, left_out)
}

fn in_words(effect: i32, bit: u32) -> &'static str {
    match (effect, bit) {
        (BUFF, 9) => "a passing of wounds to blood slaves (who are not on the field)",
        (BUFF, 21) => "a rising after death",
        (SECOND_BUFF, 5) => "a boon that only works under water",
        (AFFLICTION, 0) => "a disease (which works over months)",
        (AFFLICTION, 1) => "a curse (which works over months)",
        (AFFLICTION, 57) => "a seed whose odds are not known",
        (AFFLICTION, _) => "a further affliction",
        (_, _) => "a buff that is not known",
    }
}
