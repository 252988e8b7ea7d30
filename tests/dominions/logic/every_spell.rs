//! Every simulated spell is cast in a small battle that suits it, and its effect is seen.

use crate::support::reference;
use serde_json::json;
use std::collections::BTreeMap;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::{
    Band, Body, Caster, Event, Field, Figure, Kind, Memory, Play,
};
use wargauge_kernel::morale::full::{
    Battle, Company, FieldEffect, HitEffect, Leader, Levels, Mage, Member, Orders, Path, Rules,
    Squad, Ward,
};
use wargauge_workbench::dominions::data::read_units;
use wargauge_workbench::dominions::{ArmouryBuilder, Family, SpellCard, Troop, built_in_spells};

const RULES: Rules = Rules::full(Game::Dom6);
const LEVEL: u8 = 9;
const SEEDS: u64 = 30;
/// A battle is watched for fifteen rounds, in moments.
const MOMENTS: usize = 450;
const TICKS_OF_A_MOMENT: u32 = 250;
/// The number of the mage among the units.
const MAGE: u16 = 0;

/// Units that do little harm, resist little, and are among those whom the spell is for.
fn suitable(spell: &SpellCard, count: u32) -> Troop {
    let first = json!(spell.effects[0]);
    let listed = |key: &str| first[key].as_array().into_iter().flatten();
    let only = listed("only").find(|only| !listed("spares").any(|spared| spared == *only));
    let mut unit = json!({
        "count": count, "morale": 14, "hit_points": 60, "magic_resistance": 3, "protection": 2, "base_encumbrance": 6,
        "traits": Vec::from_iter(only), "paths": { "astral": 1 }, "weapons": [{ "name": "Stick", "damage": -6 }],
    });
    if first.get("only_mounts").is_some() {
        unit["mount"] = json!({ "size": 4, "hit_points": 60, "traits": ["animal"] });
    }
    serde_json::from_value(unit).unwrap()
}

/// Whether an event is one that this effect would bring about, and nothing else in these battles.
fn tells_of(effect: HitEffect, event: Event) -> bool {
    use FieldEffect as Work;
    let HitEffect::OnField(work) = effect else {
        return match (effect, event) {
            (
                HitEffect::Damage(own),
                Event::Damage {
                    by, harm, damage, ..
                },
            ) => by == Some(MAGE) && harm == own.harm() && damage > 0,
            (HitEffect::Inflict(own), Event::Inflicted { condition, .. }) => condition == own,
            (HitEffect::Shake(_) | HitEffect::Hearten, Event::Morale { .. }) => true,
            _ => false,
        };
    };
    match (work, event) {
        (Work::Grant(buffs, _), Event::Granted { buff, .. }) => buffs.has(buff),
        (Work::Kill | Work::Duel | Work::LifeOrDeath(..), Event::Death { by, .. }) => {
            by == Some(MAGE)
        }
        (
            Work::Cloud(..),
            Event::Damage { by: None, .. } | Event::Inflicted { .. } | Event::Granted { .. },
        )
        | (Work::Heal(_), Event::Healed { .. })
        | (
            Work::Images(_),
            Event::Warded {
                ward: Ward::MirrorImage,
                ..
            },
        )
        | (Work::SendHome, Event::Left { .. })
        | (Work::Petrify | Work::BreakArmour(_), Event::Granted { .. })
        | (Work::Transform(_), Event::Changed { .. })
        | (
            Work::Charm | Work::Summon(_) | Work::SummonAtEdge(_),
            Event::Summoned { by: MAGE, .. },
        ) => true,
        _ => false,
    }
}

/// The same for the change of a figure in one moment, for what has no event.
fn shows_in(effect: HitEffect, old: &Figure, new: &Figure) -> bool {
    match effect {
        HitEffect::OnField(FieldEffect::Grant(buffs, _)) => buffs.without(new.buffs()).is_empty(),
        HitEffect::OnField(FieldEffect::Refresh(_)) => {
            old.fatigue().saturating_sub(new.fatigue()) > 1
        }
        HitEffect::OnField(FieldEffect::Blink(_)) => {
            old.square().column.abs_diff(new.square().column) > 2
        }
        _ => false,
    }
}

/// Whether what a spell does first is seen in one battle, once it has been cast.
fn is_seen(spell: &SpellCard, seed: u64) -> bool {
    let mut armoury = ArmouryBuilder::new(RULES);
    let all = |level| {
        Path::ALL
            .iter()
            .fold(Levels::NONE, |all, &path| all.with(path, level))
    };
    let mage = Mage::new(all(LEVEL))
        .with_gems(all(99))
        .with_encumbrance(10);
    let parts = spell.parts(&mage, &mut armoury).expect(&spell.name);
    let effect = parts[0].effects()[0];
    let mut add = |troop: Troop| [armoury.add(&troop, &[]).unwrap()];
    // His own blows must not pass for his spell's.
    let mut caster = suitable(spell, 1);
    (caster.hit_points, caster.slots.hands, caster.weapons) = (500, 0, Vec::new());
    let caster = add(caster);
    let (friends, enemies) = (add(suitable(spell, 6)), add(suitable(spell, 18)));
    let leader = Leader::new(100)
        .with_undead_leadership(100)
        .with_magic_leadership(100);
    // In every other battle he stands in front of his troops, where he is hurt.
    let column = if seed.is_multiple_of(2) { 24 } else { 27 };
    let army = |troops| {
        [
            Squad::commander(&caster, leader).with_orders(Orders::NONE.at(column, 20)),
            Squad::new(troops)
                .led_by(0)
                .with_orders(Orders::NONE.at(25, 20).with_hold(seed as u8 % 4)),
        ]
    };
    let (ours, theirs) = (army(&friends), army(&enemies));
    // He waits first, so that there are wounds to heal and enemies within reach.
    let wait = spell
        .casting(&mage, &[])
        .with_time(10 + 250 * (seed as u16 % 4));
    let script = [wait, spell.casting(&mage, &parts)];
    let casters = [Caster::new(0, mage, &script[usize::from(seed == 0)..])];
    armoury.lend(|armoury| {
        let armies = [&ours, &theirs].map(|squads| Battle::new(RULES, squads, &[]).unwrap());
        let field = Field::new(armies, armoury).unwrap();
        let field = field.with_casters(&casters).expect(&spell.name);
        let needs = field.needs();
        let memory = Memory {
            members: &mut vec![Member::EMPTY; needs.units()],
            bodies: &mut vec![Body::EMPTY; needs.units()],
            companies: &mut vec![Company::EMPTY; needs.squads()],
            bands: &mut vec![Band::EMPTY; needs.squads()],
            kinds: &mut vec![Kind::EMPTY; needs.kinds()],
            words: &mut vec![0; needs.words()],
        };
        let mut play = Play::new(&field, memory).unwrap();
        let mut rng = Generator::new(seed);
        let (mut is_cast, mut is_told) = (false, false);
        (0..MOMENTS).any(|_| {
            let before: Vec<Figure> = play.figures().collect();
            play.advance(TICKS_OF_A_MOMENT, &mut rng, |event| {
                is_cast |= matches!(event, Event::Cast { step, .. } if step == u8::from(seed > 0));
                is_told |= is_cast && tells_of(effect, event);
            });
            let mut changes = before.iter().zip(play.figures());
            is_told || is_cast && changes.any(|(old, new)| shows_in(effect, old, &new))
        })
    })
}

/// The spells whose effect is never seen, each with its figures.
fn unseen(spells: &[SpellCard]) -> Vec<String> {
    let simulated = spells.iter().filter(|spell| spell.is_simulated());
    simulated
        .filter(|spell| !(0..SEEDS).any(|seed| is_seen(spell, seed)))
        .map(|spell| format!("{}: {}", spell.name, spell.figures(LEVEL)))
        .collect()
}

fn built_in(name: &str) -> &'static SpellCard {
    built_in_spells()
        .iter()
        .find(|spell| spell.name == name)
        .expect(name)
}

#[test]
fn every_built_in_spell_is_seen_to_work() {
    assert_eq!(unseen(built_in_spells()), [""; 0]);
}

#[test]
fn a_spell_of_each_family_is_built_in() {
    let mut families: Vec<Family> = built_in_spells().iter().map(SpellCard::family).collect();
    families.sort();
    families.dedup();
    assert_eq!(
        families.len(),
        Family::NotSimulated as usize,
        "{families:?}"
    );
}

#[test]
fn a_spell_gives_its_figures_at_a_level() {
    let figures = |name, level| built_in(name).figures(level);
    assert_eq!(figures("Fire Darts", 2), "5 × 10 AP fire");
    assert_eq!(figures("Summon Earthpower", 2), "earth power on himself");
    assert_eq!(figures("Summon Imps", 1), "5 × Imp");
}

#[test]
fn on_a_field_each_bolt_sets_off_one_later_blast() {
    let mage = Mage::new(Levels::NONE.with(Path::Earth, 3));
    let parts = built_in("Gifts from Heaven").parts(&mage, &mut ArmouryBuilder::new(RULES));
    let bolts: Vec<u16> = parts.unwrap().iter().map(|part| part.bolts()).collect();
    assert_eq!(bolts, [3, 1]);
}

#[test]
#[ignore = "needs the real data"]
fn every_spell_of_the_game_is_seen_to_work_or_says_why_not() {
    let game = read_units(&[reference("data/dominions/dom6")])
        .unwrap()
        .remove(0);
    let mut families: BTreeMap<Family, (usize, usize)> = BTreeMap::new();
    for spell in &game.spells {
        let (all, whole) = families.entry(spell.family()).or_default();
        *all += 1;
        *whole += usize::from(spell.left_out.is_empty());
        assert!(
            spell.is_simulated() || !spell.left_out.is_empty(),
            "{}",
            spell.name
        );
        let saved = serde_json::to_string(spell).unwrap();
        assert_eq!(&serde_json::from_str::<SpellCard>(&saved).unwrap(), spell);
    }
    for (family, (all, whole)) in &families {
        println!("| {} | {all} | {whole} |", family.title());
    }
    assert_eq!(unseen(&game.spells), [""; 0]);
    assert!(game.spells.len() - families[&Family::NotSimulated].0 >= 550);
    assert!(families.values().map(|(_, whole)| whole).sum::<usize>() >= 500);
}
