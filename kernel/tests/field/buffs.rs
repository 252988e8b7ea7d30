//! Buffs in a battle: how they are given, and those that act when something happens.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use crate::wizards::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;

/// His hoof always hits, for 40 and the dice.
const BRUTE: Unit = VICTIM
    .with_weapons(&[HOOF])
    .with_stat(Stat::Attack, 100)
    .with_stat(Stat::Strength, 42);

fn wounds_of(unit: u16) -> impl Fn(Event) -> Option<u32> {
    move |event| match event {
        Event::Damage {
            on,
            damage,
            is_poison: false,
            ..
        } if on.unit == unit => Some(damage),
        _ => None,
    }
}

fn is_inflicted(unit: u16, asked: Condition) -> impl Fn(Event) -> bool {
    move |event| matches!(event, Event::Inflicted { on, condition } if on.unit == unit && condition == asked)
}

#[test]
fn a_mage_buffs_each_friend_once_even_behind_images_or_in_the_saddle() {
    for friends in [
        militia(4),
        militia(4).with_stat(Stat::MirrorImages, 50),
        knights(4),
    ] {
        let field = field(
            &[commander(WIZARD, STAND), squad(friends, REAR)],
            &[squad(DUMMY, STAND)],
        );
        let field = with_casters(field, &[caster(0, &[sure(&[granting(Buff::Luck)])])]);
        assert_eq!(steps_of(0, &field, 12).len(), 5);
        let is_lucky: Vec<_> = after(&field, 0, 12)
            .iter()
            .map(|one| one.buffs().has(Buff::Luck))
            .collect();
        assert_eq!(is_lucky, [true, true, true, true, true, false]);
    }
}

#[test]
fn a_buff_for_the_whole_army_is_not_cast_again() {
    let mass = Source::area(Source::BATTLEFIELD, granting(Buff::Luck).effects());
    assert_eq!(
        steps_of(0, &against(DUMMY, caster(0, &[sure(&[mass])])), 9),
        [0]
    );
}

#[test]
fn buffs_end_after_100_rounds() {
    let field = against(
        DUMMY,
        caster(0, &[]).starting_with(Buffs::of(Buff::Enlarged)),
    );
    assert_eq!(
        [99, 100].map(|rounds| after(&field, 0, rounds)[0].hit_points()),
        [(1300, 1300), (1000, 1000)]
    );
}

#[test]
fn a_blessing_gives_the_blessed_shape() {
    let field = buffed(Buff::Blessed, militia(1).with_blessed_shape(WOLF), DUMMY);
    assert_eq!(after(&field, 0, 1)[0].hit_points(), (14, 14));
}

#[test]
fn courage_counts_once_in_a_check_whatever_the_shapes() {
    let morale_checked = |buffs, sources: &[Source]| {
        let fear = Source::cast(RULES.fear(1), Source::BATTLEFIELD).on_rounds(2..=2);
        let field = under(
            &[sources, &[fear]].concat(),
            &[commander(militia(1).with_next_shape(WOLF), STAND)],
            &[squad(DUMMY, STAND)],
        );
        let field = with_casters(field, &[caster(0, &[]).starting_with(buffs)]);
        mean(&first_seen(&field, 400, 3, |event| match event {
            Event::Morale {
                event: wargauge_kernel::morale::Event::Check { own, .. },
                ..
            } => Some(own),
            _ => None,
        }))
    };
    let death = Source::blast(negating(500), Source::BATTLEFIELD).on_rounds(1..=1);
    for sources in [&[][..], &[death]] {
        let gain = morale_checked(Buffs::of(Buff::Courage), sources)
            - morale_checked(Buffs::NONE, sources);
        assert_close(gain, 4.0, 1.0);
    }
}

#[test]
fn berserk_enrages_at_once_and_fury_at_a_wound() {
    let brave = Unit::new(1, 30, 3).with_hit_points(2000);
    let is_berserk = |buff, rounds| after(&buffed(buff, brave, BRUTE), 0, rounds)[0].is_berserk();
    assert!(is_berserk(Buff::Berserk, 1));
    assert!(!is_berserk(Buff::Fury, 1) && is_berserk(Buff::Fury, 7));
    assert!(!is_berserk(Buff::Luck, 7));
}

#[test]
fn a_wound_ends_invisibility_and_twist_fate_stops_one() {
    let field = buffed(Buff::Invisible, VICTIM, BRUTE);
    assert_eq!(
        [1, 6].map(|rounds| after(&field, 0, rounds)[0].buffs().has(Buff::Invisible)),
        [true, false]
    );
    let is_warded = |event| matches!(event, Event::Warded { .. });
    assert_eq!(
        count(&buffed(Buff::TwistFate, VICTIM, BRUTE), 1, 9, is_warded),
        1
    );
}

#[test]
fn mistform_cuts_wounds_to_1_until_a_heavy_one() {
    let weakling = BRUTE.with_stat(Stat::Strength, 10);
    let first = first_seen(
        &buffed(Buff::Mistform, VICTIM, weakling),
        100,
        5,
        wounds_of(0),
    );
    assert!(first.contains(&1) && first.iter().filter(|&&wound| wound > 1).count() < 3);
    let field = buffed(Buff::Mistform, DUMMY, BRUTE.with_stat(Stat::Strength, 102));
    assert_close(mean(&first_seen(&field, 200, 5, wounds_of(0))), 77.5, 4.0);
    assert!(after(&field, 0, 6)[0].buffs().is_empty());
}

#[test]
fn mossbody_takes_15_off_three_hits_in_four_and_bursts() {
    let wound = |buff| {
        mean(&first_seen(
            &buffed(buff, VICTIM, BRUTE),
            1000,
            5,
            wounds_of(0),
        ))
    };
    assert_close(wound(Buff::Luck) - wound(Buff::Mossbody), 11.25, 1.5);
    let is_poison =
        |event| matches!(event, Event::Damage { is_poison: true, on, .. } if on.unit == 0);
    assert_eq!(
        count(&buffed(Buff::Mossbody, DUMMY, BRUTE), 1, 80, is_poison),
        1
    );
}

#[test]
fn a_charged_body_shocks_the_first_attacker_and_itself() {
    let shocks = seen(
        &buffed(Buff::ChargedBody, DUMMY, BRUTE),
        200,
        8,
        force_on(1),
    );
    assert_eq!(shocks.len(), 200);
    assert_mean(&shocks, 20.0);
}

#[test]
fn an_astral_shield_paralyses_and_a_bewildering_one_takes_the_blow() {
    let gullible = BRUTE.with_magic_resistance(0);
    assert_mean(
        &first_seen(
            &buffed(Buff::AstralShield, DUMMY, gullible),
            200,
            6,
            force_on(1),
        ),
        12.0,
    );
    let swings = |attacker| {
        count(
            &buffed(Buff::Bewildering, DUMMY, attacker),
            20,
            13,
            is_swing_by(1),
        )
    };
    assert!(10 * swings(gullible) < swings(BRUTE.with_magic_resistance(50)));
}

#[test]
fn a_reversed_wound_kills_its_dealer_unless_he_resists() {
    let frail = BRUTE.with_hit_points(5);
    let kills = |attacker| {
        sample(&buffed(Buff::DamageReversal, DUMMY, attacker), 10)
            .losses(0)
            .kills()
            .value()
    };
    assert_eq!(kills(frail.with_magic_resistance(0)), 1.0);
    assert_eq!(kills(frail.with_magic_resistance(200)), 0.0);
}

#[test]
fn each_wound_is_avenged() {
    let film = Film::of(
        &buffed(Buff::Vengeance, DUMMY, BRUTE.with_magic_resistance(200)),
        0,
        12,
    );
    let bolts = film.count(|event| passes(Roll::MagicResistance)(event).is_some());
    assert!(bolts > 5);
    assert_eq!(bolts, film.count(is_swing_by(1)));
    assert_mean(
        &seen(
            &buffed(
                Buff::Vengeance,
                DUMMY,
                BRUTE.with_magic_resistance(0).with(Trait::Inanimate),
            ),
            30,
            12,
            force_on(1),
        ),
        10.0,
    );
}

#[test]
fn a_phoenix_explodes_and_returns_until_it_is_too_tired() {
    let film = Film::of(
        &buffed(Buff::PhoenixPyre, Unit::new(1, 50, 3), BRUTE),
        0,
        40,
    );
    let returns = film.count(|event| matches!(event, Event::Healed { .. }));
    assert!((4..=6).contains(&returns), "{returns}");
    assert!(film.count(|event| force_on(1)(event).is_some()) >= returns - 1);
    assert!(is_dead(film.last()[0]));
}

#[test]
fn blades_and_a_vortex_strike_a_neighbour_each_round() {
    let is_struck = |event| match event {
        Event::Damage { on, .. } => on.unit == 1,
        _ => passes(Roll::MagicResistance)(event) == Some(true),
    };
    for (buff, hits) in [
        (Buff::SwirlingBlades, 6),
        (Buff::PhantomBlades, 3),
        (Buff::SoulVortex, 1),
    ] {
        let by_round =
            [5, 6].map(|rounds| count(&buffed(buff, DUMMY, DUMMY), 1, rounds, is_struck));
        assert_eq!(by_round[1] - by_round[0], hits, "{buff:?}");
    }
}

#[test]
fn sharp_weapons_halve_armour_and_shattering_ones_stun() {
    let fencer = CHAMPION.with_weapons(&[SWORD]);
    let protection = |buff| {
        mean(&seen(
            &buffed(buff, fencer, DUMMY.with_protection(30)),
            50,
            9,
            |event| Some(damage_roll(event)?.1),
        ))
    };
    assert_close(
        protection(Buff::Luck) - protection(Buff::SharpWeapons),
        15.0,
        1.5,
    );
    let stuns = |buff| {
        count(
            &buffed(buff, fencer, DUMMY),
            10,
            12,
            is_inflicted(1, Condition::Stunned),
        )
    };
    assert!(stuns(Buff::ShatteringWeapons) > 10 && stuns(Buff::Luck) == 0);
}

/// What an archer under some buffs does to a target that stands 25 squares away.
fn volleys(buffs: Buffs, weapon: u16, counts: impl Fn(Event) -> bool) -> usize {
    let archer = commander(
        WIZARD
            .with_stat(Stat::Precision, 200)
            .with_weapons(&[weapon])
            .with(Trait::Immobile),
        FRONT.with_order(Order::Fire),
    );
    let field = field(&[archer], &[squad(DUMMY, STAND)]);
    count(
        &with_casters(field, &[caster(0, &[]).starting_with(buffs)]),
        100,
        6,
        counts,
    )
}

#[test]
fn arrows_burn_poison_reach_further_or_are_lost_in_a_storm() {
    let is_poison = |event| {
        matches!(
            event,
            Event::Damage {
                is_poison: true,
                ..
            }
        )
    };
    let is_burnt = is_inflicted(1, Condition::Burning);
    assert_eq!(
        volleys(Buffs::NONE, BOW, |event| is_poison(event)
            || is_burnt(event)),
        0
    );
    assert!(volleys(Buffs::of(Buff::FlamingArrows), BOW, is_burnt) > 30);
    assert!(volleys(Buffs::of(Buff::PoisonArrows), BOW, is_poison) > 30);
    assert_eq!(volleys(Buffs::NONE, CROSSBOW, is_shot), 0);
    assert!(volleys(Buffs::of(Buff::Farshot), CROSSBOW, is_shot) > 0);
    let arrivals =
        |buffs| volleys(buffs, BOW, |event| passes(Roll::Missile)(event).is_some()) as f64;
    let storm = Buffs::of(Buff::Storm);
    assert_close(arrivals(storm) / arrivals(Buffs::NONE), 0.5, 0.1);
    assert_close(
        arrivals(storm.with(Buff::WindGuide)) / arrivals(Buffs::NONE),
        1.0,
        0.05,
    );
}

#[test]
fn a_mind_ward_helps_against_one_spell() {
    let probe = Source::blow(negating(1))
        .with_penetration(11)
        .sparing(Trait::Mindless);
    let probes = probe.aimed_at(0).with_bolts(2).on_rounds(1..=1);
    let field = under(
        &[probes],
        &[commander(CHAMPION, STAND)],
        &[squad(DUMMY, STAND)],
    );
    let field = with_casters(
        field,
        &[caster(0, &[]).starting_with(Buffs::of(Buff::MindWard))],
    );
    let rolls = seen(&field, 300, 2, |event| match event {
        Event::Roll {
            roll: Roll::MagicResistance,
            own,
            ..
        } => Some(own),
        _ => None,
    });
    let nth = |nth| {
        rolls
            .iter()
            .copied()
            .skip(nth)
            .step_by(2)
            .collect::<Vec<_>>()
    };
    assert_mean(&nth(0), 10.0 + 7.5 + DRN);
    assert_mean(&nth(1), 10.0 + DRN);
}

#[test]
fn demons_bane_doubles_what_a_demon_takes() {
    let wound = |unit| {
        mean(&first_seen(
            &buffed(Buff::DemonsBane, unit, BRUTE),
            100,
            5,
            wounds_of(0),
        ))
    };
    assert_close(wound(DUMMY.with(Trait::Demon)) / wound(DUMMY), 2.0, 0.01);
}
