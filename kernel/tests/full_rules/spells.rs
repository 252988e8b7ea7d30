//! Damage, mages, and the manual's rules that the twin does not have.

use crate::in_blocks;
use crate::property::{self, one_of};
use proptest::prelude::any;
use wargauge_kernel::Cause;
use wargauge_kernel::dice::{Generator, opposed_failure};
use wargauge_kernel::morale::full::*;
use wargauge_kernel::morale::{Event, Game, Spell};

const FULL: Rules = Rules::full(Game::Dom6);

/// The odds of each total of a DRN, from those of one open die.
fn drn_odds() -> Vec<f64> {
    let die = |total: usize| (1.0f64 / 6.0).powi((total as i32 - 1) / 5 + 1);
    (0..130)
        .map(|total| {
            (1..total)
                .map(|first| die(first) * die(total - first))
                .sum()
        })
        .collect()
}

#[test]
fn one_hit_matches_a_sum_over_every_pair_of_rolls_and_real_dice() {
    let drn = drn_odds();
    let armours = one_of(&[None, Some(Armour::Piercing), Some(Armour::Negating)]);
    let edges = one_of(&[
        None,
        Some(Edge::Slash),
        Some(Edge::Pierce),
        Some(Edge::Blunt),
    ]);
    let target = (
        0..30i32,
        one_of(&[0, 0, 5, 15, -5, 60]),
        1..25i32,
        any::<bool>(),
    );
    property::check(
        40,
        (0..30i32, armours, edges, 0..3, target),
        |(amount, armour, edge, resisted, target)| {
            let (protection, resistance, hit_points, resists_edge) = target;
            let mut unit = Unit::new(1000, 50, 1)
                .with_hit_points(hit_points as u16)
                .with_protection(protection as u8)
                .with_resistance(Element::Fire, resistance as i8)
                .with_resistance(Element::Cold, 9);
            let mut damage = Damage::new(amount as u16).with_element(Element::Fire);
            damage = armour.map_or(damage, |armour| damage.with_armour(armour));
            if let Some(edge) = edge {
                damage = damage.with_edge(edge);
                unit = if resists_edge {
                    unit.resisting(edge)
                } else {
                    unit
                };
            }
            let source = match resisted {
                0 => Source::blast(damage, Source::BATTLEFIELD),
                1 => Source::blast(damage, Source::BATTLEFIELD).with_penetration(11),
                _ => Source::blast(damage.halved_if_resisted(), Source::BATTLEFIELD)
                    .with_penetration(11),
            };
            // Penetration 11 against magic resistance 10.
            let lands = if resisted == 0 { 1.0 } else { 0.623907 };

            let (mut mean, mut kill) = (0.0, 0.0);
            for (attack, defence) in
                (2..130).flat_map(|attack| (2..130).map(move |defence| (attack, defence)))
            {
                let percent = if edge == Some(Edge::Pierce) { 15 } else { 0 };
                let pierced = protection * percent / 100;
                let mut stopped = match armour {
                    None => protection - pierced,
                    Some(Armour::Piercing) => protection / 2 - pierced,
                    _ => 0,
                };
                if defence == 2 {
                    stopped = stopped * 3 / 4;
                }
                let mut dealt = (amount + attack - stopped - resistance - defence).max(0)
                    * (100 - 2 * resistance).max(0)
                    / 100;
                if edge == Some(Edge::Slash) {
                    dealt = dealt * 5 / 4;
                }
                if edge.is_some() && resists_edge {
                    dealt /= 2;
                }
                let if_resisted = if resisted == 2 { dealt / 2 } else { 0 };
                for (dealt, chance) in [(dealt, lands), (if_resisted, 1.0 - lands)] {
                    let chance = chance * drn[attack as usize] * drn[defence as usize];
                    mean += chance * f64::from(dealt);
                    kill += chance * f64::from(dealt >= hit_points);
                }
            }
            let odds = source.hit_odds(&unit);
            assert!(
                (odds.mean_damage() - mean).abs() < 1e-4 && (odds.kill() - kill).abs() < 1e-6,
                "{odds:?}: {mean}, {kill}"
            );

            let (units, sources) = ([unit], [source]);
            let army = [Squad::new(&units)];
            let battle = Battle::new(FULL, &army, &sources).unwrap();
            let (mut members, mut companies) = (vec![Member::EMPTY; 1000], [Company::EMPTY]);
            let mut dead = 0.0;
            for seed in 0..10 {
                let mut play = Play::new(&battle, &mut members, &mut companies).unwrap();
                play.step(&mut Generator::new(seed), |_, event| {
                    dead += f64::from(matches!(event, Event::Death { .. }))
                });
            }
            assert!(
                (dead / 1e4 - kill).abs() < 4.0 * (kill * (1.0 - kill) / 1e4).abs().sqrt() + 3e-4,
                "{dead} {kill}"
            );
        },
    );
}

#[test]
fn hits_have_the_published_odds() {
    let unit = Unit::new(1, 10, 3);
    let mean = |lead: u16| {
        Source::blast(Damage::new(lead), 1)
            .hit_odds(&unit)
            .mean_damage()
    };
    assert!((mean(0) - 2.1271).abs() < 1e-4 && (mean(4) - 4.7544).abs() < 1e-4);
    let bolt = Source::blast(Damage::new(15).with_armour(Armour::Negating), 1);
    assert!((bolt.hit_odds(&unit).kill() - 0.8585).abs() < 1e-4);

    let slay = Source::blast(Damage::new(999), 1)
        .with_penetration(11)
        .of_path(Path::Astral);
    for (resistance, lands) in [(9, 0.698332), (12, 0.457726), (18, 0.108034)] {
        assert!(
            (slay
                .hit_odds(&unit.with_magic_resistance(resistance))
                .kill()
                - lands)
                .abs()
                < 1e-6
        );
    }
    // Half of his level in the spell's path raises 10 to 12.
    let seer = unit.with_paths(Levels::NONE.with(Path::Astral, 5).with(Path::Fire, 9));
    assert!((slay.hit_odds(&seer).kill() - 0.457726).abs() < 1e-6);
}

#[test]
fn traits_caps_and_mounts_change_a_hit() {
    let (man, ghoul) = (Unit::new(1, 10, 3), Unit::new(1, 10, 3).with(Trait::Undead));
    let plain = Source::blast(Damage::new(5), 1);
    let holy = Source::blast(Damage::new(5).multiplied_against(Trait::Undead, 3), 1);
    assert_eq!(holy.hit_odds(&man), plain.hit_odds(&man));
    assert!(
        (holy.hit_odds(&ghoul).mean_damage() - 3.0 * plain.hit_odds(&man).mean_damage()).abs()
            < 1e-9
    );
    assert_eq!(plain.only_against(Trait::Undead).hit_odds(&man).harm(), 0.0);
    assert_eq!(plain.sparing(Trait::Undead).hit_odds(&ghoul).harm(), 0.0);
    let capped = Source::blast(Damage::new(5).capped(), 1).hit_odds(&man);
    assert!(
        (capped.mean_damage() - plain.hit_odds(&man).harm()).abs() < 1e-12 && capped.kill() == 0.0
    );
    assert_eq!(plain.hit_odds(&man.riding(5, 40)), plain.hit_odds(&man));
}

#[test]
fn a_script_runs_until_fatigue_or_gems_stop_it() {
    let levels = Levels::NONE.with(Path::Death, 4).with(Path::Air, 1);
    let mage = Mage::new(levels)
        .with_encumbrance(3)
        .with_gems(Levels::NONE.with(Path::Death, 2));
    let terror = Cost::new(Path::Death, 3, 20);
    let blast = Cost::new(Path::Death, 2, 0).with_gems(1);
    assert_eq!([mage.fatigue(&terror), mage.fatigue(&blast)], [13, 36]);
    assert_eq!(
        [
            mage.penetration(&terror, 11),
            mage.with_penetration(2).penetration(&blast, 11)
        ],
        [11, 14]
    );

    let rounds = |mage: Mage, script: &[Cost]| {
        let letters = mage
            .casts(script)
            .take(16)
            .map(|cast| cast.map_or('-', |place| (b'a' + place as u8) as char));
        letters.collect::<String>()
    };
    // He has 96 after eight rounds, and 109 after his ninth cast. Asleep he sheds 5 a round.
    assert_eq!(rounds(mage, &[terror]), "aaaaaaaaa-a--a--");
    assert_eq!(
        rounds(mage.with_reinvigoration(12), &[terror]),
        "a".repeat(16)
    );
    assert_eq!(rounds(mage, &[terror, blast]), "abb-------------");
    assert_eq!(
        rounds(mage, &[terror, terror.cast_once()]),
        "ab--------------"
    );
    assert_eq!(rounds(mage, &[]), "-".repeat(16));

    assert!(matches!(
        mage.fault(&[blast; 3]),
        Some((
            2,
            Lack::Gems {
                needed: 1,
                has: 0,
                ..
            }
        ))
    ));
    assert!(matches!(
        mage.lack(&terror.with_second_path(Path::Air, 2)),
        Some(Lack::Level {
            path: Path::Air,
            ..
        })
    ));
}

/// The share of the army lost by each of four rounds.
fn losses(battle: &Battle) -> Vec<f64> {
    let spreads = in_blocks(battle, 4, 1, 40, 512);
    let armies = spreads
        .chunks(battle.squads().len() + 1)
        .map(|round| round.last().unwrap());
    armies.map(|army| army.losses().mean().value()).collect()
}

#[track_caller]
fn assert_near(found: &[f64], wanted: &[f64]) {
    assert!(
        found
            .iter()
            .zip(wanted)
            .all(|(found, wanted)| (found - wanted).abs() < 0.012),
        "{found:?}"
    );
}

#[test]
fn spells_end_with_their_caster_or_his_army() {
    let (victim, mage) = ([Unit::new(1, 50, 3)], [Unit::new(1, 12, 3)]);
    let army = [Squad::new(&victim)];
    let doom = Source::storm(Damage::new(999), 1.0).on_rounds(2..=100);
    let own_side = [Squad::commander(&mage, Leader::new(10))];
    let casters = Battle::new(FULL, &own_side, &[])
        .unwrap()
        .with_commander_deaths(0.5)
        .unwrap();
    // He lives through rounds 0 and 1 once in four times.
    for (rules, source, lost) in [
        (FULL, doom, 1.0),
        (FULL, doom.cast_by(0), 0.25),
        (FULL.with(Switch::EnchantmentsEnd, true), doom, 0.25),
    ] {
        let sources = [source];
        let battle = Battle::new(rules, &army, &sources)
            .unwrap()
            .with_casters(&casters)
            .unwrap();
        assert_near(&losses(&battle), &[0.0, 0.0, lost, lost]);
    }

    let sources = [doom.cast_by(0)];
    let battle = Battle::new(FULL, &army, &sources).unwrap();
    let with_troops = [own_side[0], Squad::new(&mage)];
    let bleeding = Battle::new(FULL.with(Switch::ArmyRout, false), &with_troops, &[])
        .unwrap()
        .with_casualties(0.5, 0.0)
        .unwrap();
    assert_near(
        &losses(&battle.with_casters(&bleeding).unwrap()),
        &[0.0, 0.0, 0.25, 0.25],
    );
    assert_eq!(
        battle.with_casters(&battle).unwrap_err().invalid_cause(),
        Some(Cause::UnknownCaster)
    );
}

#[test]
fn fear_strikes_a_mount_only_by_the_manual() {
    let riders = [Unit::new(6, 16, 5).with_mount_morale(7)];
    let army = [Squad::new(&riders)];
    let fright = Spell::frighten(0.0).with_individual_check(true);
    let sources = [Source::cast(fright, Source::BATTLEFIELD)];
    let (rider, mount) = (opposed_failure(15 - 6), opposed_failure(6 - 6));
    for (is_on, routed) in [(false, rider), (true, rider + (1.0 - rider) * mount)] {
        let rules = Rules::classic(Game::Dom6).with(Switch::FearStrikesMounts, is_on);
        assert_near(
            &losses(&Battle::new(rules, &army, &sources).unwrap()),
            &[routed],
        );
    }
}

#[test]
fn a_hit_has_its_effects_in_order_until_its_victim_is_dead() {
    use HitEffect::{Hearten, Shake, Wound};
    let man = [Unit::new(1, 50, 3)];
    let army = [Squad::new(&man)];
    let events = |effects: &[HitEffect]| {
        let sources = [Source::area(1, effects)];
        let battle = Battle::new(FULL, &army, &sources)?;
        let (mut members, mut companies) = ([Member::EMPTY], [Company::EMPTY]);
        let mut seen = Vec::new();
        Play::new(&battle, &mut members, &mut companies)?.apply(
            0,
            Input::Cast(&sources[0]),
            &mut Generator::new(1),
            |_, event| seen.push(event),
        )?;
        Ok::<_, wargauge_kernel::Error>(seen)
    };
    let slay = HitEffect::Damage(Damage::new(999));
    assert!(matches!(
        events(&[Hearten, Shake(FULL.frighten(2)), slay, Wound]).unwrap()[..],
        [
            Event::Strike { .. },
            Event::Heartened { .. },
            Event::Shaken { malus: 1, .. },
            Event::Damage { .. },
            Event::Death { .. }
        ]
    ));
    assert!(events(&[]).is_err() && events(&[Wound; Source::MAX_EFFECTS + 1]).is_err());
}

#[test]
fn a_list_of_effects_that_the_chain_does_not_follow_is_sampled() {
    let man = [Unit::new(1, 10, 3)];
    let army = [Squad::new(&man)];
    let fear = HitEffect::Shake(FULL.fear(2));
    for (effects, is_exact) in [(&[fear][..], true), (&[fear, fear], false)] {
        let sources = [Source::area(1, effects)];
        let mut curves = [None];
        let battle = Battle::new(FULL, &army, &sources).unwrap();
        battle.exact_routs(&mut curves).unwrap();
        assert_eq!(curves[0].is_some(), is_exact);
    }
}

#[test]
fn province_defence_counts_a_quarter_only_by_the_manual() {
    let (militia, guard) = (
        [Unit::new(3, 10, 3).with(Trait::ProvinceDefence)],
        [Unit::new(1, 50, 3)],
    );
    let army = [Squad::new(&militia), Squad::new(&guard)];
    let sources = [Source::blast(Damage::new(999), 1).aimed_at(0)];
    for (is_on, lost) in [(false, 1.0), (true, 0.75)] {
        let rules = FULL.with(Switch::DefenceCountsQuarter, is_on);
        assert_eq!(
            losses(&Battle::new(rules, &army, &sources).unwrap())[0],
            lost
        );
    }
}

#[test]
fn squads_beyond_their_leadership_go_only_by_the_manual() {
    let (captain, six, three) = (
        [Unit::new(1, 12, 3)],
        [Unit::new(6, 10, 3)],
        [Unit::new(3, 10, 3)],
    );
    let squads = [&six, &six, &three].map(|units| Squad::new(units).led_by(0));
    let army = [&[Squad::commander(&captain, Leader::new(10))], &squads[..]].concat();
    for (rules, lost) in [(FULL, 0.0), (Rules::manual(Game::Dom6), 6.0 / 16.0)] {
        let battle = Battle::new(rules, &army, &[]).unwrap();
        assert_eq!(losses(&battle)[0], lost);
        assert_eq!(battle.led(Some(0)).units(Leadership::Ordinary), 15);
        let mut curves = [None, None, None, None];
        battle.exact_routs(&mut curves).unwrap();
        assert_eq!(
            curves.map(|curve| curve.unwrap().routed()[0]),
            [0.0, 0.0, lost * 16.0 / 6.0, 0.0]
        );
    }
}

#[test]
fn extra_levels_add_penetration_only_by_the_manual() {
    let penetration = |rules| {
        Source::known(Known::Despair, rules, 7)
            .unwrap()
            .penetration()
    };
    assert_eq!(
        [FULL, Rules::manual(Game::Dom6)].map(penetration),
        [Some(11), Some(13)]
    );
}
