//! The battle enchantments, to which the tables give only a number.

use super::summoned::{LONGDEAD, Summonable};
use crate::dominions::scaled::Scaled;
use crate::dominions::spell_effect::{Area, Bolts, DamageSpec, Hit, SpellEffect};
use crate::dominions::working::{Arrival, Working};
use wargauge_kernel::morale::full::{
    Armour, Buff, Cloud, Condition, Edge, Element, Harm, Known, Source, Trait,
};

/// The chance of most that a square is struck in a pulse.
const USUAL_RATE: f64 = 0.03;
/// The chance in each pulse of what happens once a round.
const ONCE_A_ROUND: f64 = 0.0427;
const RESISTED: Option<u8> = Some(Source::USUAL_PENETRATION);
const EASILY_RESISTED: Option<u8> = Some(Source::USUAL_PENETRATION - 4);
const HARD_TO_RESIST: Option<u8> = Some(Source::USUAL_PENETRATION + 4);

const WOLF: i64 = 284;
const ILLUSION: i64 = 297;
const MORRIGAN: i64 = 1821;

/// The effects of the enchantment with this number. With none it is not simulated, and `left_out` says why.
pub(super) fn effects(
    number: i64,
    units: &Summonable<'_>,
    left_out: &mut Vec<String>,
) -> Vec<SpellEffect> {
    left_out.extend(not_simulated(number).map(str::to_owned));
    let mut summons = |unit, arrival, rate, count| {
        Some(SpellEffect {
            on_hit: vec![units.bring(arrival, unit, left_out)?],
            area: Area::Enchantment(rate),
            bolts: Bolts {
                count,
                per_two_extra_levels: 0,
            },
            ..SpellEffect::default()
        })
    };
    let summoned = match number {
        72 => summons(
            ILLUSION,
            Arrival::BesideCaster,
            ONCE_A_ROUND,
            Scaled::new(0, 1),
        ),
        86 => summons(MORRIGAN, Arrival::AtEdge, ONCE_A_ROUND, Scaled::new(1, 0)),
        // An open d3 of them, which is 2.5 on average, comes in one pulse of twelve.
        88 => summons(WOLF, Arrival::AtEdge, 0.104, Scaled::new(2, 0)),
        96 => summons(LONGDEAD, Arrival::AtEdge, ONCE_A_ROUND, Scaled::new(4, 0)),
        _ => None,
    };
    let effects = lasting(number)
        .into_iter()
        .chain(striking(number))
        .chain(summoned);
    let effects: Vec<SpellEffect> = effects.collect();
    if effects.is_empty() && left_out.is_empty() {
        left_out.push("an enchantment whose workings are not published".to_owned());
    }
    effects
}

fn not_simulated(number: i64) -> Option<&'static str> {
    Some(match number {
        21 => "its ending of darkness",
        78 => "a call to sharks, which only come under water",
        81 => "the cold that it brings",
        84 => "its dice (it relieves by their average)",
        92 => "a swarm that moves from one undead unit to the next",
        96 => "the places where its dead rise (they come from the edges)",
        102 => "its stones' aim at the head",
        103 => "the gathering of its fire round each meteor",
        _ => return None,
    })
}

fn on_all(rate: f64, hit: Hit) -> SpellEffect {
    SpellEffect {
        on_hit: vec![hit],
        area: Area::Enchantment(rate),
        both_sides: true,
        ..SpellEffect::default()
    }
}

fn on_friends(rate: f64, hit: Hit) -> SpellEffect {
    SpellEffect {
        both_sides: false,
        spares_enemies: true,
        ..on_all(rate, hit)
    }
}

fn grant(buffs: &[Buff]) -> Hit {
    Hit::Work(Working::Grant(buffs.to_vec()))
}

/// What it lays on everyone while it lasts.
fn lasting(number: i64) -> Option<SpellEffect> {
    let all = |buffs: &[Buff]| on_all(0.0, grant(buffs));
    let friends = |buff: Buff| on_friends(0.0, grant(&[buff]));
    Some(match number {
        1 => all(&[Buff::Storm, Buff::Rain]),
        2 => friends(Buff::QuickMarch),
        7 => all(&[Buff::Rain]),
        13 => friends(Buff::Fury),
        40 => all(&[Buff::AstralPower]),
        71 | 72 => all(&[Buff::Mist]),
        77 => all(&[Buff::UtterDarkness]),
        81 => all(&[Buff::Storm]),
        83 => all(&[Buff::DemonsBane]),
        85 => all(&[Buff::Quagmire]),
        91 => friends(Buff::HolyPower),
        97 => all(&[Buff::Darkness]),
        115 => all(&[Buff::Twilight]),
        _ => return None,
    })
}

/// What it strikes squares with.
fn striking(number: i64) -> Vec<SpellEffect> {
    let like = |known| SpellEffect {
        like: Some(known),
        ..SpellEffect::default()
    };
    let damage = |amount, armour, harm, element| {
        Hit::Damage(DamageSpec {
            amount: Scaled::new(amount, 0),
            armour: Some(armour),
            harm,
            element,
            ..DamageSpec::default()
        })
    };
    let negating = |amount, harm| damage(amount, Armour::Negating, harm, None);
    let piercing = |amount, element| damage(amount, Armour::Piercing, Harm::Wounds, element);
    let blunt = |amount| {
        Hit::Damage(DamageSpec {
            amount: Scaled::new(amount, 0),
            edges: vec![Edge::Blunt],
            ..DamageSpec::default()
        })
    };
    let cloud = |cloud| on_all(USUAL_RATE, Hit::Work(Working::Cloud(cloud, 1)));
    let on_minds = |hit| SpellEffect {
        penetration: RESISTED,
        spares: vec![Trait::Mindless],
        ..on_all(USUAL_RATE, hit)
    };
    match number {
        3 => vec![on_minds(negating(1, Harm::Wounds))],
        4 => vec![SpellEffect {
            penetration: HARD_TO_RESIST,
            spares: vec![Trait::Undead, Trait::Inanimate],
            ..on_all(USUAL_RATE, negating(10, Harm::Fatigue))
        }],
        5 => vec![on_minds(negating(2, Harm::Drain))],
        6 => vec![cloud(Cloud::Heat)],
        9 => vec![cloud(Cloud::Frost)],
        11 => vec![on_all(USUAL_RATE, piercing(4, Some(Element::Acid)))],
        12 => vec![like(Known::WailingWinds)],
        21 => vec![
            SpellEffect {
                penetration: EASILY_RESISTED,
                ..on_all(USUAL_RATE, grant(&[Buff::Blinded]))
            },
            SpellEffect {
                penetration: RESISTED,
                only: vec![Trait::Undead, Trait::Demon],
                ..on_all(USUAL_RATE, piercing(5, None))
            },
        ],
        25 => vec![on_all(USUAL_RATE, piercing(6, Some(Element::Fire)))],
        34 => vec![on_all(
            0.003,
            damage(15, Armour::Negating, Harm::Wounds, Some(Element::Shock)),
        )],
        45 => vec![cloud(Cloud::Poison)],
        84 => vec![on_friends(
            ONCE_A_ROUND,
            Hit::Work(Working::Refresh(Scaled::new(3, 0))),
        )],
        102 => vec![SpellEffect {
            missile: true,
            mundane: true,
            ..on_all(0.1, blunt(5))
        }],
        // Each meteor burns eight squares.
        103 => vec![
            on_all(0.0005, blunt(150)),
            on_all(0.004, piercing(10, Some(Element::Fire))),
        ],
        112 => vec![like(Known::BloodRain)],
        122 => vec![SpellEffect {
            both_sides: false,
            ..on_minds(Hit::Inflict(Condition::Stunned))
        }],
        143 => vec![SpellEffect {
            both_sides: false,
            penetration: RESISTED,
            ..on_all(ONCE_A_ROUND, negating(2, Harm::False))
        }],
        _ => Vec::new(),
    }
}
