//! The effects of a blessing, in players' words.

use crate::dominions::troop::Described;
use itertools::Itertools;
use wargauge_kernel::morale::full::Blessing;

macro_rules! blessings {
    ($($effect:ident $name:literal $help:literal,)*) => {
        &[$(Described { item: Blessing::$effect, name: $name, help: $help }),*]
    };
}

/// Every effect of a blessing, by path and level.
pub const BLESSINGS: &[Described<Blessing>] = blessings! {
    SuperiorMorale "Superior morale" "+1 morale.",
    AttackSkill "Attack skill" "+1 attack.",
    FireResistance "Fire resistance" "+5 fire resistance.",
    HeatAura "Heat aura" "A heat aura, and +10 fire resistance.",
    DeathExplosion "Death explosion" "Explodes when it dies.",
    FireShield "Fire shield" "A fire shield of 7.",
    FlamingWeapons "Flaming weapons" "Each hit also does 8 armour-piercing fire damage.",
    Precision "Precision" "+1 precision.",
    ShockResistance "Shock resistance" "+5 shock resistance.",
    Farshot "Farshot" "30% more range for its weapons.",
    Awareness "Awareness" "Ignores 2 points of harassment.",
    Swiftness "Swiftness" "30% more speed, and +1 defence.",
    AirShield "Air shield" "Turns 80% of missiles aside.",
    ThunderWeapons "Thunder weapons" "Each hit also does 1 shock damage at most, and 3 shock fatigue.",
    ChargedBodies "Charged bodies" "Shocks the first who strikes it, and +5 shock resistance.",
    Flight "Flight" "Flies.",
    DefenceSkill "Defence skill" "+1 defence.",
    ColdResistance "Cold resistance" "+5 cold resistance.",
    ChillAura "Chill aura" "A chill aura, and +10 cold resistance.",
    SlowingWeapons "Slowing weapons" "Each hit slows, unless magic resistance negates it.",
    VitriolWeapons "Vitriol weapons" "Each hit also does 7 armour-piercing acid damage.",
    FrostMistWeapons "Frost mist weapons" "Each hit leaves a cloud of frost.",
    Quickness "Quickness" "Acts twice as often.",
    StrengthOfTheEarth "Strength of the Earth" "+1 strength.",
    Reinvigoration "Reinvigoration" "+1 reinvigoration.",
    Larger "Larger" "One size larger, with more strength and hit points.",
    Reconstruction "Reconstruction" "The inanimate heal 5% of their hit points a round.",
    ResilienceOfTheEarth "Resilience of the Earth" "+10 fire and shock resistance.",
    HardSkin "Hard skin" "+5 natural protection.",
    Fortitude "Fortitude" "Takes half of slashing, piercing and blunt damage.",
    MagicResistance "Magic resistance" "+1 magic resistance.",
    SpiritSight "Spirit sight" "Sees through blur, and ignores dread.",
    ArcaneFinesse "Arcane finesse" "+1 penetration for its spells.",
    MagicWeapons "Magic weapons" "Its weapons are magical.",
    TwistFate "Twist fate" "Escapes its first wound.",
    Etherealness "Etherealness" "Three quarters of mundane hits pass through it.",
    Undying "Undying" "Fights on with 2 hit points below 0, until the battle ends.",
    WitheringWeapons "Withering weapons" "Each wound decays, unless magic resistance negates it.",
    Invulnerability "Invulnerability" "Invulnerability 10.",
    ReformingFlesh "Reforming flesh" "The undead heal 10% of their hit points a round.",
    DeathWeapons "Death weapons" "Each hit also does 2 armour-negating damage, unless magic resistance negates it.",
    Fear "Fear" "A fear aura of 5.",
    Resilient "Resilient" "+1 hit point.",
    LowLightVision "Low light vision" "Sees half as well in the dark as by day.",
    PoisonResistance "Poison resistance" "+5 poison resistance.",
    PoisonWeapons "Poison weapons" "Each wound also does 5 poison damage.",
    Berserker "Berserker" "May go berserk, for +2.",
    Barkskin "Barkskin" "Natural protection up to 10, and a weakness to fire.",
    Regeneration "Regeneration" "Heals 10% of its hit points a round, unless it is inanimate.",
    Blur "Blur" "Attackers have -2 attack.",
    TrueSight "True sight" "Sees through blur, and ignores dread.",
    Awe "Awe" "Awe 3.",
    Displacement "Displacement" "Attackers have -5 attack.",
    Dread "Dread" "Dread 5.",
    Luck "Luck" "Escapes three quarters of killing hits.",
    StrongVitae "Strong vitae" "+1 hit point.",
    StrengthOfTheFlesh "Strength of the flesh" "+1 strength.",
    BloodSurge "Blood surge" "Grows stronger for a time after a kill.",
    BloodBond "Blood bond" "Shares half of its damage with the blessed near it.",
    BloodVengeance "Blood vengeance" "An attacker takes his own damage too, unless magic resistance negates it.",
    VampiricWeapons "Vampiric weapons" "Each wound also drains 3 hit points.",
};

/// A whole blessing, as in `2 × Attack skill, Luck`.
pub(super) fn title(blessing: &[Blessing]) -> String {
    if blessing.is_empty() {
        return "No blessing".to_owned();
    }
    let effects = blessing.iter().dedup_with_count();
    let mut named = effects.map(|(times, &effect)| match times {
        1 => name(effect).to_owned(),
        _ => format!("{times} × {}", name(effect)),
    });
    named.join(", ")
}

pub(crate) fn name(effect: Blessing) -> &'static str {
    let described = BLESSINGS.iter().find(|described| described.item == effect);
    described.map_or(effect.key(), |described| described.name)
}
