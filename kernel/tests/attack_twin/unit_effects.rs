//! The same twins for the effects of unit rules. Those that only change a stat are held against a
//! volley that is written out without them.

use super::*;
use wargauge_kernel::attack::Stat;

const ONE: Amount = Amount::fixed(1);
const D3: Amount = Amount::dice(1, 3);

/// An effect that makes one die depend on the others.
fn trick() -> impl Strategy<Value = Change> {
    one_of(&[
        Change::NullifyFailedSaves(1),
        Change::NullifyFailedSaves(3),
        Change::SetDieToSix(Roll::Hit),
        Change::SetDieToSix(Roll::Wound),
        Change::SetDieToSix(Roll::Save),
        Change::CriticalWoundAp(1),
        Change::CriticalWoundAp(3),
        Change::CriticalWoundSetAp(-2),
        Change::CriticalWoundDamage(1),
        Change::CriticalWoundPrecision,
        Change::CriticalWoundMortals(ONE),
        Change::CriticalWoundMortals(D3),
        Change::CriticalWoundMortalsInstead(D3),
        Change::SetDieToSix(Roll::Damage),
        Change::RerollOneDie(Roll::Attacks),
        Change::RerollOneDie(Roll::Damage),
    ])
}

fn table_line() -> impl Strategy<Value = Change> {
    prop_oneof![
        2 => (1..=6u8, amount(&["0", "1", "D3", "D3+3"]))
            .prop_map(|(face, wounds)| Change::MortalWoundsFrom(face, wounds)),
        1 => (1..=6u8).prop_map(Change::MostMortalWounds),
    ]
}

fn stat() -> impl Strategy<Value = Stat> {
    use Stat::*;
    one_of(&[Skill, Hit, Wound, Strength, Ap, Damage])
}

fn unit_effect() -> impl Strategy<Value = Effect<'static>> {
    let replacement = one_of(&[
        Change::SetSkill(4),
        Change::SetAp(-2),
        Change::SetSave(4),
        Change::OverwatchHit(4),
        Change::CriticalIfHit(2),
        Change::CriticalIfWound(4),
    ]);
    let change = prop_oneof![
        8 => trick(),
        2 => table_line(),
        1 => stat().prop_map(Change::IgnorePenalties),
        2 => replacement,
    ];
    prop_oneof![
        6 => change.prop_map(Effect::new),
        1 => once_only(),
        2 => (own_defence(), 0..3usize).prop_map(|(effect, row)| effect.for_row(row)),
    ]
}

/// A change to one die of the whole volley.
fn once_only() -> impl Strategy<Value = Effect<'static>> {
    use Roll::*;
    let rerolls =
        [Attacks, Hit, Wound, Save, Damage].map(|roll| Change::Reroll(roll, Reroll::Single));
    let sixes = [Hit, Wound, Save, Damage].map(Change::SetDieToSix);
    let of_totals = [Attacks, Damage].map(Change::RerollOneDie);
    one_of(&[&rerolls[..], &sixes, &of_totals].concat())
        .prop_map(|change| Effect::new(change).once())
}

/// A defence that one model can have by itself.
fn own_defence() -> impl Strategy<Value = Effect<'static>> {
    one_of(&[
        Effect::new(Change::Ap(-1)),
        Effect::new(Change::Save(1)).when(DamageOne),
        Effect::new(Change::SetSave(2)),
        Effect::new(Change::Invulnerable(4)).when(Ranged),
        Effect::new(Change::NullifyFailedSaves(1)),
        Effect::new(Change::Damage(Adjust::Divide(2))),
        Effect::new(Change::Damage(Adjust::Add(1))),
        Effect::new(Change::AllocatedDamage(Adjust::Add(-1))),
        Effect::new(Change::FeelNoPain(4)).when(Mortal),
    ])
}

fn with_more(weapon: Weapon<'static>, more: &[Effect<'static>]) -> Weapon<'static> {
    weapon.with_effects([weapon.effects(), more].concat().leak())
}

fn with_models(volley: &Volley<'static>, models: Vec<Model>) -> Volley<'static> {
    let target = Unit::new(models.leak()).with_keywords(volley.target().keywords());
    Volley::new(volley.weapons(), target)
        .with_situation(volley.situation())
        .with_edition(volley.edition())
}

fn with_each_weapon(
    volley: &Volley<'static>,
    change: impl FnMut(Weapon<'static>) -> Weapon<'static>,
) -> Volley<'static> {
    with_weapons(
        volley,
        volley.weapons().iter().copied().map(change).collect(),
    )
}

fn with_change(volley: &Volley<'static>, change: Change) -> Volley<'static> {
    volley.with_effects(vec![Effect::new(change)].leak())
}

/// Adds effects to some weapons and to all, and sometimes a model with a fragile save.
fn with_unit_effects(
    volleys: impl Strategy<Value = Volley<'static>>,
) -> impl Strategy<Value = Volley<'static>> {
    let fragile = (one_of(&[2, 4, 7]), 1..=4u16, weighted(0.7), 0..3usize);
    let fragile = proptest::option::weighted(0.4, fragile);
    let effects = (vec(vec(unit_effect(), 0..=2), 4), vec(unit_effect(), 0..=2));
    (volleys, effects, fragile).prop_map(|(mut volley, (own, shared), fragile)| {
        if let Some((save, wounds, is_character, others)) = fragile {
            let model = Model::new(1, 3, save, wounds)
                .with_invulnerable(Some(3))
                .with_fragile_invulnerable(true)
                .with_character(is_character);
            let others = volley.target().models().iter().copied().take(others);
            volley = with_models(&volley, [model].into_iter().chain(others).collect());
        }
        let mut own = own.iter();
        with_each_weapon(&volley, |weapon| {
            with_more(weapon, &[own.next().unwrap(), &shared[..]].concat())
        })
    })
}

/// Few dice, most of them saves, into models that die easily.
fn volley_of_saves() -> impl Strategy<Value = Volley<'static>> {
    let effect = prop_oneof![
        3 => one_of(&[Reroll::Single, Reroll::Single, Reroll::Ones, Reroll::Failures])
            .prop_map(|dice| Change::Reroll(Roll::Save, dice)),
        1 => Just(Change::Gain(Ability::DevastatingWounds)),
        1 => Just(Change::Gain(Ability::Precision)),
        1 => Just(Change::CriticalWoundPrecision),
        2 => Just(Change::CriticalWound(4)),
    ]
    .prop_map(Effect::new);
    let shots = one_of::<&[i16]>(&[&[2], &[2], &[1, 1]]);
    let models = vec((one_of(&[2, 4, 6]), weighted(0.3)), 1..=3);
    let edition = one_of(&[Edition::Eleventh, Edition::Eleventh, Edition::Tenth]);
    (shots, vec(effect, 0..=2), models, edition)
        .prop_map(|(shots, effects, models, edition)| {
            let effects = &*effects.leak();
            let weapons = shots.iter().zip([-1, 0]).map(|(&shots, ap)| {
                Weapon::ranged(Amount::fixed(shots), 0, Amount::fixed(8), ap, ONE)
                    .with_effects(effects)
            });
            let models = models
                .into_iter()
                .map(|(save, is_character)| Model::new(1, 3, save, 1).with_character(is_character));
            let target = Unit::new(Vec::from_iter(models).leak());
            Volley::new(Vec::from_iter(weapons).leak(), target).with_edition(edition)
        })
        .prop_filter("its re-rolls of saves conflict", is_accepted)
}

#[test]
fn rolling_follows_the_exact_odds() {
    let volleys = with_unit_effects(volley(&USUAL)).prop_filter("it is slow to solve", is_quick);
    property::check(
        400,
        (volleys, any::<u64>()),
        assert_rolling_follows_the_odds,
    );
}

fn is_quick(volley: &Volley) -> bool {
    match volley.steps_needed() {
        Ok(steps) => steps < 10_000_000_000,
        Err(error) => {
            assert_eq!(error.invalid_cause(), Some(Cause::VolleyTooLarge));
            false
        }
    }
}

#[test]
fn tiny_volleys_match_every_way_the_dice_can_fall() {
    let compared = compare_with_every_way(400, with_unit_effects(volley(&TINY)));
    assert!(compared > 200, "{compared}");
}

#[test]
fn saves_match_every_way_the_dice_can_fall() {
    let compared = compare_with_every_way(600, with_unit_effects(volley_of_saves()));
    assert!(compared > 500, "{compared}");
}

fn with_once_only(
    volleys: impl Strategy<Value = Volley<'static>>,
    most: usize,
) -> impl Strategy<Value = Volley<'static>> {
    (volleys, vec(once_only(), 1..=most))
        .prop_map(|(volley, effects)| volley.with_effects(effects.leak()))
}

/// Two lone shots that skip most rolls, and are batches of their own.
fn lone_shots() -> impl Strategy<Value = Volley<'static>> {
    let shot = (
        amount(&["1", "1", "1", "D2"]),
        one_of(&[0, 0, 3]),
        one_of(&[-1, -4, -4]),
        amount(&["1", "1", "D3"]),
    );
    let models = vec((one_of(&[3, 5]), 1..=3u16), 1..=2);
    let edition = one_of(&[Edition::Eleventh, Edition::Tenth]);
    (vec(shot, 2), models, edition).prop_map(|(shots, models, edition)| {
        let weapons =
            shots
                .into_iter()
                .zip([2, 1])
                .map(|((attacks, skill, ap, damage), strength)| {
                    Weapon::ranged(attacks, skill, Amount::fixed(strength), ap, damage)
                });
        let models = models
            .into_iter()
            .map(|(save, wounds)| Model::new(1, 6, save, wounds));
        Volley::new(
            Vec::from_iter(weapons).leak(),
            Unit::new(Vec::from_iter(models).leak()),
        )
        .with_edition(edition)
    })
}

#[test]
fn once_only_dice_match_every_way_the_dice_can_fall() {
    let compared = compare_with_every_way(200, with_once_only(lone_shots(), 2));
    assert!(compared > 100, "{compared}");
    let compared = compare_with_every_way(150, with_once_only(volley_of_saves(), 3));
    assert!(compared > 100, "{compared}");
}

#[test]
fn rolling_follows_the_exact_odds_of_once_only_dice() {
    let volleys = with_once_only(volley(&USUAL), 5).prop_filter("it is slow to solve", is_quick);
    property::check(
        200,
        (volleys, any::<u64>()),
        assert_rolling_follows_the_odds,
    );
}

#[test]
fn a_defence_of_every_row_is_one_of_the_unit() {
    property::check(300, (volley(&USUAL), own_defence()), |(volley, effect)| {
        let rows = 0..volley.target().models().len();
        let of_rows = [rows.fold(effect, Effect::for_row)];
        assert_same_odds(
            &volley.with_effects(&of_rows),
            &volley.with_effects(&[effect]),
        );
    });
}

#[test]
fn a_rows_own_feel_no_pain_and_save_are_as_its_stats() {
    property::check(300, (volley(&USUAL), 0..2usize), |(volley, row)| {
        // The printed saves decide the groups, which two rows cannot put in another order.
        let mut models = Vec::from_iter(volley.target().models().iter().copied().take(2));
        let row = row % models.len();
        let effects = [Change::FeelNoPain(4), Change::Invulnerable(3)]
            .map(|change| Effect::new(change).for_row(row));
        let guarded = with_models(&volley, models.clone()).with_effects(&effects);
        models[row] = models[row]
            .with_feel_no_pain(Some(4))
            .with_invulnerable(Some(3));
        assert_same_odds(&guarded, &with_models(&volley, models));
    });
}

#[test]
fn the_order_of_effects_changes_nothing() {
    let volleys = with_unit_effects(volley(&USUAL)).prop_filter("it is slow to solve", is_quick);
    property::check(300, volleys, |volley| {
        let reversed = with_each_weapon(&volley, |weapon| {
            weapon.with_effects(Vec::from_iter(weapon.effects().iter().rev().copied()).leak())
        });
        assert_same_odds(&reversed, &volley);
    });
}

#[test]
fn changing_one_die_matches_every_way_the_dice_can_fall() {
    let change = one_of(&[
        Change::RerollOneDie(Roll::Attacks),
        Change::RerollOneDie(Roll::Damage),
        Change::SetDieToSix(Roll::Damage),
        Change::Reroll(Roll::Damage, Reroll::Ones),
        Change::Reroll(Roll::Damage, Reroll::Failures),
        Change::Damage(Adjust::Divide(2)),
    ]);
    let inputs = (
        amount(&["D6", "2D3", "2D6+1"]),
        vec(change.prop_map(Effect::new), 1..=3),
    );
    let volleys = inputs.prop_map(|(damage, effects)| {
        let gun = Weapon::ranged(ONE, 0, Amount::fixed(8), 0, damage).with_effects(effects.leak());
        Volley::new(
            vec![gun].leak(),
            Unit::new(&const { [Model::new(1, 4, 7, 20)] }),
        )
    });
    let compared = compare_with_every_way(60, volleys);
    assert!(compared > 40, "{compared}");
}

#[test]
fn tables_of_mortal_wounds_match_every_way_the_dice_can_fall() {
    let row = (
        amount(&["1", "2"]),
        one_of(&[0, 2, 4]),
        amount(&["1", "D3"]),
    );
    let lines = vec(table_line().prop_map(Effect::new), 1..=3);
    let volleys = (volley(&TINY), row, lines).prop_map(|(volley, (dice, needs, wounds), lines)| {
        let row = Weapon::mortal_wounds(dice, needs, wounds).with_effects(lines.leak());
        with_weapons(&volley, vec![row])
    });
    let compared = compare_with_every_way(200, volleys);
    assert!(compared > 150, "{compared}");
}

/// The odds, and the steps of the funnel.
fn solved_with_funnel(volley: &Volley) -> Vec<f64> {
    let mut memory = vec![f64::NAN; volley.memory_needed().unwrap()];
    let odds = volley.solve(&mut memory).unwrap();
    let it = odds.funnel();
    let steps = [
        it.attacks, it.hits, it.wounds, it.unsaved, it.damage, it.ignored,
    ];
    [
        odds.wounds_lost().odds(),
        &[odds.characters_slain()],
        &steps,
    ]
    .concat()
}

#[track_caller]
fn assert_alike(one: &[f64], other: &[f64]) {
    assert_eq!(one.len(), other.len());
    for (one, other) in one.iter().zip(other) {
        assert!((one - other).abs() < 1e-10, "{one} is not {other}");
    }
}

#[track_caller]
fn assert_same_odds(one: &Volley, other: &Volley) {
    assert_alike(&solved_with_funnel(one), &solved_with_funnel(other));
}

#[test]
fn splitting_a_row_changes_nothing() {
    let volleys = with_unit_effects(volley(&USUAL))
        .prop_filter("mortal wounds are no attacks", |it| {
            !it.weapons()[0].is_mortal()
        });
    property::check(300, (volleys, any::<bool>()), |(volley, is_last)| {
        let first = volley.weapons()[0];
        let split = with_row(&volley, first.with_count(1), is_last);
        let mut weapons = volley.weapons().to_vec();
        weapons[0] = first.with_count(first.count() + 1);
        let whole = with_weapons(&volley, weapons);
        if is_quick(&whole) && is_quick(&split) {
            assert_alike(&solved(&split), &solved(&whole));
        }
    });
}

/// Such effects send a volley the longer way through the solver, which must end in the same place.
#[test]
fn effects_that_never_come_into_play_change_nothing() {
    property::check(200, volley(&USUAL), |volley| {
        let nullify = [Effect::new(Change::NullifyFailedSaves(2))];
        let idle = with_more(Weapon::melee(ONE, 2, ONE, 0, ONE).with_count(0), &nullify);
        assert_same_odds(&with_row(&volley, idle, false), &volley);

        let torrent = [Effect::new(Change::Gain(Ability::Torrent))];
        let flamers = with_each_weapon(&volley, |weapon| with_more(weapon, &torrent));
        let six = with_change(&flamers, Change::SetDieToSix(Roll::Hit));
        assert_alike(&solved(&six), &solved(&flamers));
    });
}

fn is_penalty(change: Change, stat: Stat, weapon: &Weapon) -> bool {
    let lowers = |adjust, printed: Amount| match adjust {
        Adjust::Set(value) => f64::from(value) < printed.mean(),
        adjust => matches!(adjust, Adjust::Add(..0) | Adjust::Divide(_)),
    };
    match (stat, change) {
        (Stat::Skill, Change::Skill(by))
        | (Stat::Hit, Change::Hit(by))
        | (Stat::Wound, Change::Wound(by))
        | (Stat::Ap, Change::Ap(by)) => by < 0,
        (Stat::Strength, Change::Strength(adjust)) => lowers(adjust, weapon.strength()),
        (Stat::Damage, Change::Damage(adjust) | Change::AllocatedDamage(adjust)) => {
            lowers(adjust, weapon.damage())
        }
        _ => false,
    }
}

/// One row of weapons, since rows that are made alike would become one batch.
const ONE_ROW: Armoury = Armoury {
    most_rows: 1,
    ..USUAL
};

#[test]
fn ignoring_penalties_is_the_same_as_having_none() {
    let modifiers = vec(modifier().prop_map(Effect::new), 8);
    property::check(
        400,
        (volley(&TINY), modifiers, stat()),
        |(volley, modifiers, stat)| {
            let volley = with_each_weapon(&volley, |weapon| with_more(weapon, &modifiers))
                .with_situation(Conditions::NONE);
            let without = with_each_weapon(&volley, |weapon| {
                let mut effects = weapon.effects().to_vec();
                effects.retain(|effect| !is_penalty(effect.change(), stat, &weapon));
                weapon.with_effects(effects.leak())
            });
            assert_same_odds(
                &with_change(&volley, Change::IgnorePenalties(stat)),
                &without,
            );
        },
    );
}

fn reprinted(weapon: Weapon<'static>, skill: u8, ap: i8) -> Weapon<'static> {
    if weapon.is_mortal() {
        return weapon;
    }
    let make = if weapon.is_melee() {
        Weapon::melee
    } else {
        Weapon::ranged
    };
    make(
        weapon.attacks(),
        skill,
        weapon.strength(),
        ap,
        weapon.damage(),
    )
    .with_count(weapon.count())
    .with_effects(weapon.effects())
}

#[test]
fn setting_a_stat_is_the_same_as_printing_it() {
    let inputs = (volley(&ONE_ROW), 2..=6u8, -4..=0i8, 2..=7u8);
    property::check(200, inputs, |(volley, skill, ap, save)| {
        let printed = with_each_weapon(&volley, |it| {
            reprinted(it, if it.skill() == 0 { 0 } else { skill }, it.ap())
        });
        assert_same_odds(&with_change(&volley, Change::SetSkill(skill)), &printed);

        let printed = with_each_weapon(&volley, |it| reprinted(it, it.skill(), ap));
        assert_same_odds(&with_change(&volley, Change::SetAp(ap)), &printed);

        // The printed saves still decide the groups, which two rows cannot put in another order.
        let models = Vec::from_iter(volley.target().models().iter().copied().take(2));
        let printed = models.iter().map(|it| {
            Model::new(it.count(), it.toughness(), save, it.wounds())
                .with_invulnerable(it.invulnerable())
                .with_feel_no_pain(it.feel_no_pain())
                .with_character(it.is_character())
        });
        let printed = with_models(&volley, printed.collect());
        let set = with_change(&with_models(&volley, models), Change::SetSave(save));
        assert_same_odds(&set, &printed);
    });
}
