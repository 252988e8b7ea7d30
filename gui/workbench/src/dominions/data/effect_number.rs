//! What the number of an effect and its attributes stand for, in what spells and weapons have alike.

use super::buff_bits::{self, AFFLICTION, BUFF, SECOND_BUFF};
use super::mask::Mask;
use crate::dominions::scaled::Scaled;
use crate::dominions::spell_effect::{Area, DamageSpec, Hit, SpellEffect};
use crate::dominions::working::{Fate, Working};
use std::collections::BTreeMap;
use wargauge_kernel::morale::full::{Armour, Buff, Cloud, Condition, Element};

/// The attributes that both may have, by their numbers.
pub(super) type Attributes = BTreeMap<i32, i64>;

pub(super) const JUMPS: i32 = 617;
pub(super) const POISON_IF_WOUNDED: i32 = 910;
pub(super) const AFFLICTION_IF_WOUNDED: i32 = 915;
/// These leave a cloud of level 1 to 7.
pub(super) const FIRST_CLOUD: i32 = 916;
pub(super) const LAST_CLOUD: i32 = 922;
pub(super) const CLOUD_AREA: i32 = 923;

pub(super) const CHAIN: i32 = 134;

/// What the effect with this number does to a unit. With no hits it is not simulated, and `left_out` says why.
pub(super) fn hits(number: i32, argument: i64, mask: Mask, left_out: &mut Vec<String>) -> Vec<Hit> {
    let amount = Scaled::coded(argument);
    let small = amount.small_at(0);
    let mut without = |words: &str| left_out.push(words.to_owned());
    let working = match (number, argument) {
        (BUFF | AFFLICTION | SECOND_BUFF, _) if argument != 0 => {
            let (hits, words) = buff_bits::read(number, argument);
            words.into_iter().for_each(without);
            return hits;
        }
        (4, _) => return vec![Hit::Fear(small)],
        (97, _) => return vec![Hit::Frighten(small)],
        (17, _) => return vec![Hit::Hearten],
        (128, _) => return vec![Hit::Inflict(Condition::Stunned)],
        (8, _) => Working::Refresh(amount),
        (13, _) => Working::Heal(amount),
        (15, _) => {
            without("the lives that it saves (they count as fled)");
            Working::Fate(Fate::SentHome)
        }
        (20, _) => Working::Blink(small),
        (27, _) => Working::Fate(Fate::Duel),
        (28, _) => Working::Fate(Fate::Charmed),
        (29, _) => {
            without("the magic of those whom it turns");
            Working::Fate(Fate::Charmed)
        }
        (36 | 108, _) => Working::Fate(Fate::Killed),
        (72, _) => Working::LifeOrDeath(amount),
        (99, _) => Working::Fate(Fate::Petrified),
        (138, _) => Working::BreakArmour(small),
        (162, _) => Working::Images(amount),
        (144..=150, _) => match cloud(argument, number - 143) {
            Some(cloud) => cloud,
            None => {
                without(UNKNOWN_CLOUD);
                return Vec::new();
            }
        },
        (500..700, 250) => Working::Grant(vec![Buff::Desiccated]),
        (500..700, 299) => Working::Grant(vec![Buff::IceBound]),
        (500..700, 1064) => Working::Grant(vec![Buff::DamageReversal]),
        _ => {
            let damage = mask.damage(number, amount);
            if damage.is_none() {
                without(why_not(number, argument));
            }
            return damage.map(Hit::Damage).into_iter().collect();
        }
    };
    vec![Hit::Work(working)]
}

fn why_not(number: i32, argument: i64) -> &'static str {
    match (number, argument) {
        (126, _) => "a summons of beings that attack both sides",
        (133, _) => "a change in the pace of time",
        (166, _) => "a waking of trees (which no table describes)",
        (500..700, 261) => "a horror mark (whose harm comes later)",
        (_, _) => "an effect that is not known",
    }
}

const UNKNOWN_CLOUD: &str = "a cloud of disease or of an unknown kind";

fn cloud(kind: i64, level: i32) -> Option<Working> {
    let kinds = Mask(kind as u64).those([
        (0, Cloud::Frost),
        (3, Cloud::Heat),
        (6, Cloud::Poison),
        (12, Cloud::Sulphur),
        (15, Cloud::Rust),
        (18, Cloud::Death),
        (21, Cloud::Sleep),
        (24, Cloud::Shimmer),
        (27, Cloud::Leeching),
    ]);
    Some(Working::Cloud(*kinds.first()?, level as u8))
}

/// How often the effect with this number jumps on.
pub(super) fn jumps(number: i32, attributes: &Attributes, left_out: &mut Vec<String>) -> u8 {
    match attributes.get(&JUMPS) {
        _ if number != CHAIN => 0,
        Some(&jumps) => jumps.clamp(0, u8::MAX.into()) as u8,
        None => {
            left_out.push("its jumps to other units".to_owned());
            0
        }
    }
}

/// What attributes add to a hit that wounds.
pub(super) fn after_wound(attributes: &Attributes, left_out: &mut Vec<String>) -> Vec<SpellEffect> {
    let poison = attributes.get(&POISON_IF_WOUNDED).map(|&amount| {
        vec![Hit::Damage(DamageSpec {
            amount: Scaled::new(amount.clamp(0, 999) as u16, 0),
            armour: Some(Armour::Negating),
            element: Some(Element::Poison),
            ..DamageSpec::default()
        })]
    });
    let affliction = attributes
        .get(&AFFLICTION_IF_WOUNDED)
        .map(|&bits| hits(AFFLICTION, bits, Mask::default(), left_out));
    let all = poison.into_iter().chain(affliction);
    all.filter(|on_hit| !on_hit.is_empty())
        .map(|on_hit| SpellEffect {
            on_hit,
            after_wound: true,
            ..SpellEffect::default()
        })
        .collect()
}

/// The clouds that attributes leave where a hit of this area fell.
pub(super) fn clouds_left(
    attributes: &Attributes,
    area: Area,
    left_out: &mut Vec<String>,
) -> Vec<SpellEffect> {
    let own_area = attributes
        .get(&CLOUD_AREA)
        .map(|&code| Area::Squares(Scaled::coded(code)));
    let area = own_area.unwrap_or(area);
    let mut effects = Vec::new();
    for (&key, &kind) in attributes.range(FIRST_CLOUD..=LAST_CLOUD) {
        match cloud(kind, key - FIRST_CLOUD + 1) {
            Some(cloud) => effects.push(SpellEffect {
                on_hit: vec![Hit::Work(cloud)],
                area,
                both_sides: !matches!(area, Area::Squares(_)),
                ..SpellEffect::default()
            }),
            None => left_out.push(UNKNOWN_CLOUD.to_owned()),
        }
    }
    effects
}
