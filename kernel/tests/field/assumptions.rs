//! Each alternative assumption moves what it is about, in its direction.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::*;
use wargauge_kernel::morale::{self, Check};

/// What is measured of a field as it is, and under an assumption.
fn both<T>(
    assumption: Assumption,
    field: Field<'static>,
    measure: impl Fn(&Field<'static>) -> T,
) -> [T; 2] {
    [measure(&field), measure(&assuming(field, assumption))]
}

fn at_a_dummy(army: &[Squad<'static>]) -> Field<'static> {
    field(army, &[squad(DUMMY, STAND)])
}

fn column_after(rounds: u32) -> impl Fn(&Field<'static>) -> u8 {
    move |field| Film::of(field, 0, rounds).last()[0].square().column
}

fn mean_of_roll(field: &Field<'_>, asked: Roll, read: fn(i32, i32) -> i32) -> f64 {
    mean(&seen(field, 200, 8, |event| match event {
        Event::Roll {
            roll, own, against, ..
        } if roll == asked => Some(read(own, against)),
        _ => None,
    }))
}

fn is_squad_check(event: Event) -> bool {
    matches!(
        event,
        Event::Morale {
            event: morale::Event::Check {
                check: Check::Standard,
                ..
            },
            ..
        }
    )
}

const FIGHTER: Unit = CHAMPION.with_weapons(&[DAGGER]);
const PIKEMAN: Unit = DUMMY
    .with_weapons(&[SPEAR])
    .with_stat(Stat::Encumbrance, 0)
    .with_stat(Stat::Strength, 1);

const SHIELDED: Unit = FIGHTER.with_parry(6).with_stat(Stat::Unsurroundable, 99);
const STEADY: Unit = Unit::new(1, 49, 3);
const BOLT: &[Source] = &[Source::blow(Damage::new(10))];

fn alone(unit: Unit) -> Field<'static> {
    at_a_dummy(&[squad(unit, FRONT)])
}

fn at_pikes(attacker: Unit) -> Field<'static> {
    field(&[squad(attacker, FRONT)], &[squad(PIKEMAN, STAND)])
}

fn wizard() -> Squad<'static> {
    commander(FIGHTER.with_stat(Stat::Precision, 100), STAND)
}

fn mage_against(enemies: &[Squad<'static>], spell: Casting<'static>) -> Field<'static> {
    with_script(field(&[wizard()], enemies), &[spell])
}

fn victims(field: &Field<'_>, trials: u64) -> Vec<u16> {
    seen(field, trials, 10, |event| match event {
        Event::Swing { on, .. } => Some(on.unit),
        _ => None,
    })
}

/// That of the second unit, after so many rounds.
fn status(rounds: u32) -> impl Fn(&Field<'static>) -> Status {
    move |field| Film::of(field, 0, rounds).last()[1].status()
}

#[test]
fn each_assumption_has_its_effect() {
    for &assumption in Assumption::ALL {
        match assumption {
            Assumption::EvenStrikes => even_strikes(assumption),
            Assumption::FastSteps => fast_steps(assumption),
            Assumption::SingleSteps => single_steps(assumption),
            Assumption::SlowFlight => slow_flight(assumption),
            Assumption::SlowTrample => slow_trample(assumption),
            Assumption::SquadsKeepPace => squads_keep_pace(assumption),
            Assumption::FourNeighbours => four_neighbours(assumption),
            Assumption::NearestEnemy => nearest_enemy(assumption),
            Assumption::NoSidestep => no_sidestep(assumption),
            Assumption::VictimsAlike => victims_alike(assumption),
            Assumption::ParryStopsRepel | Assumption::RepelWinsTies => roll_to_repel(assumption),
            Assumption::RepelPenaltyLasts => repel_penalty_lasts(assumption),
            Assumption::RidersChargeAlone => riders_charge_alone(assumption),
            Assumption::HelplessDefend => helpless_defend(assumption),
            Assumption::MoraleFirst => morale_first(assumption),
            Assumption::DeathsAreNoWounds => deaths_are_no_wounds(assumption),
            Assumption::OnlyDeadCount => only_dead_count(assumption),
            Assumption::CorneredStrike => cornered_strike(assumption),
            Assumption::AimAtRandom => aim_at_random(assumption),
            Assumption::NoCastingInMelee => no_casting_in_melee(assumption),
            Assumption::InterruptionCosts => interruption_costs(assumption),
            Assumption::CastingCanKill => casting_can_kill(assumption),
        }
    }
}

fn even_strikes(assumption: Assumption) {
    let are_even = |field: &Field<'static>| {
        Film::of(field, 0, 20)
            .gaps(is_swing_by(0))
            .iter()
            .all(|&gap| gap == ROUND)
    };
    assert_eq!(both(assumption, alone(FIGHTER), are_even), [false, true]);
}

fn fast_steps(assumption: Assumption) {
    let [usual, fast] = both(assumption, alone(FIGHTER), column_after(1));
    assert!(usual.abs_diff(27 + 9) <= 1 && fast.abs_diff(27 + 12) <= 1);
}

fn single_steps(assumption: Assumption) {
    let longest_move = |field: &Field<'static>| {
        let columns: Vec<_> = Film::of(field, 0, 3)
            .follow(0)
            .map(|one| one.square().column)
            .collect();
        columns.windows(2).map(|pair| pair[1] - pair[0]).max()
    };
    assert_eq!(
        both(assumption, alone(FIGHTER), longest_move),
        [Some(3), Some(1)]
    );
}

fn slow_flight(assumption: Assumption) {
    let aloft = |field: &Field<'static>| {
        Film::of(field, 0, 3)
            .follow(0)
            .filter(Figure::is_airborne)
            .count() as u32
            * MOMENT
    };
    assert_eq!(
        both(assumption, alone(FIGHTER.with(Trait::Flying)), aloft),
        [ROUND / 2, ROUND]
    );
}

fn slow_trample(assumption: Assumption) {
    let gap = |field: &Field<'static>| {
        Film::of(field, 0, 6).gaps(|event| matches!(event, Event::Trample { .. }))[0]
    };
    assert_eq!(
        both(assumption, alone(elephants(1)), gap),
        [ROUND / 3, ROUND]
    );
}

fn squads_keep_pace(assumption: Assumption) {
    let mixed = Squad::new(keep(&[FIGHTER, FIGHTER.with_stat(Stat::Speed, 4)])).with_orders(FRONT);
    let [usual, kept] = both(assumption, at_a_dummy(&[mixed]), column_after(2));
    assert!(usual.abs_diff(27 + 18) <= 1 && kept.abs_diff(27 + 6) <= 1);
}

fn four_neighbours(assumption: Assumption) {
    let crowd = squad(Unit::new(40, 50, 10).with_weapons(&[HOOF]), FRONT);
    let strikers = |field: &Field<'static>| {
        let film = Film::of(field, 0, 20);
        (0..40)
            .filter(|&unit| film.count(is_swing_by(unit)) > 0)
            .count()
    };
    let [usual, four] = both(assumption, at_a_dummy(&[crowd]), strikers);
    assert!(four <= 4 && four < usual && usual <= 8, "{usual}, {four}");
}

fn nearest_enemy(assumption: Assumption) {
    let enemies = [
        squad(DUMMY, STAND.at(27, 11)),
        squad(DUMMY, STAND.at(10, 28)),
    ];
    let field = field(
        &[squad(FIGHTER, ATTACK.with_target(Target::Rear))],
        &enemies,
    );
    assert_eq!(
        both(assumption, field, |field| victims(field, 1)[0]),
        [2, 1]
    );
}

fn no_sidestep(assumption: Assumption) {
    let wall = squad(Unit::new(21, 50, 3), STAND.with_formation(Formation::Line));
    let field = at_a_dummy(&[squad(FIGHTER, FRONT.at(25, 20)), wall]);
    assert_eq!(both(assumption, field, column_after(10)), [51, 26]);
}

fn victims_alike(assumption: Assumption) {
    let pair =
        Squad::new(keep(&[Unit::new(1, 50, 7).with_hit_points(9000), DUMMY])).with_orders(STAND);
    let [usual, alike] = both(
        assumption,
        field(&[squad(FIGHTER, FRONT)], &[pair]),
        |field| victims(field, 100),
    );
    assert_mean(&usual, 1.3);
    assert_mean(&alike, 1.5);
}

fn roll_to_repel(assumption: Assumption) {
    let [usual, other] = both(assumption, at_pikes(SHIELDED), |field| {
        mean_of_roll(field, Roll::Repel, |_, against| against)
    });
    assert_close(
        other - usual,
        if assumption == Assumption::RepelWinsTies {
            -1.0
        } else {
            6.0
        },
        0.6,
    );
}

fn repel_penalty_lasts(assumption: Assumption) {
    let quick = SHIELDED.with_weapons(&[HOOF; 4]).with(Trait::Quick);
    // Eight repels a round lose 0 to 14, and more if the last round's still count.
    let repels = |field: &Field<'static>| mean_of_roll(field, Roll::Repel, |own, _| own);
    let [usual, lasting] = both(assumption, at_pikes(quick), repels);
    assert_close(lasting, 10.0 - 7.0 + DRN, 0.8);
    assert!(usual < lasting - 1.0, "{usual}, {lasting}");
}

fn riders_charge_alone(assumption: Assumption) {
    let lancer = riding(
        CHAMPION
            .with_weapons(&[LANCE])
            .with_stat(Stat::Strength, 20),
        HORSE,
    );
    let totals =
        |field: &Field<'static>| first_seen(field, 200, 3, |event| Some(damage_roll(event)?.0));
    let [usual, alone] = both(assumption, at_a_dummy(&[squad(lancer, FRONT)]), totals);
    assert_mean(&usual, 23.0 + 11.0 + DRN);
    assert_mean(&alone, 23.0 + 6.0 + DRN);
}

fn helpless_defend(assumption: Assumption) {
    let sting = Source::blow(Damage::new(200).with_harm(Harm::Paralysis));
    let field = hitting(&[sting], DUMMY.with_stat(Stat::Unsurroundable, 9));
    let later = |field: &Field<'static>| seen(field, 1, 140, defence_rolled).split_off(1);
    let [usual, defending] = both(assumption, field, later);
    assert_mean(&usual, DRN);
    assert_mean(&defending, 10.0 + DRN);
}

fn morale_first(assumption: Assumption) {
    let troll = STEADY
        .with_hit_points(1000)
        .with_stat(Stat::Regeneration, 100)
        .with(Trait::Inanimate);
    let blow = touch(&[Source::blast(Damage::new(850), 1)]).with_ammo(1);
    assert_eq!(
        both(assumption, trial_of(blow, CHAMPION, troll), status(4)),
        [Status::Fighting, Status::Fleeing]
    );
}

fn deaths_are_no_wounds(assumption: Assumption) {
    let frail = squad(Unit::new(4, 49, 10).with_hit_points(1), STAND);
    let killer = squad(FIGHTER.with_stat(Stat::Strength, 200), FRONT);
    let field = field(&[killer], &[frail, squad(DUMMY, STAND.at(10, 11))]);
    assert_eq!(
        both(assumption, field, |field| count(
            field,
            5,
            12,
            is_squad_check
        ) > 0),
        [true, false]
    );
}

fn only_dead_count(assumption: Assumption) {
    let blow = touch(&[Source::blast(Damage::new(850), 1)]).with_ammo(1);
    let field = trial_of(
        blow,
        CHAMPION,
        STEADY.with_hit_points(1000).with(Trait::Inanimate),
    );
    assert_eq!(
        both(assumption, field, status(4)),
        [Status::Fleeing, Status::Fighting]
    );
}

fn cornered_strike(assumption: Assumption) {
    let router = squad(
        PIKEMAN.with_stat(Stat::Speed, 1),
        FRONT.with_order(Order::Retreat),
    );
    let ring = squad(
        Unit::new(20, 50, 10)
            .with_hit_points(999)
            .with(Trait::Flying),
        FRONT,
    );
    let strikes = |field: &Field<'static>| count(field, 1, 10, is_swing_by(0)) > 0;
    assert_eq!(
        both(assumption, field(&[router], &[ring]), strikes),
        [false, true]
    );
}

fn aim_at_random(assumption: Assumption) {
    let enemies = [
        squad(DUMMY, STAND),
        squad(DUMMY.with_protection(15), STAND.at(10, 20)),
    ];
    let at_the_bare = |field: &Field<'static>| {
        seen(field, 20, 10, |event| match event {
            Event::Cast { to, .. } => Some(to.column == 52),
            _ => None,
        })
    };
    let [usual, random] = both(
        assumption,
        mage_against(&enemies, spell(0, BOLT)),
        at_the_bare,
    );
    assert_mean(&usual, 1.0);
    assert_mean(&random, 0.5);
}

fn no_casting_in_melee(assumption: Assumption) {
    let field = mage_against(&[squad(DUMMY.with(Trait::Flying), FRONT)], spell(0, BOLT));
    let casts = |field: &Field<'static>| {
        let late = |trial| {
            Film::of(field, trial, 20)
                .events
                .into_iter()
                .filter(|&(tick, _)| tick > 3 * ROUND)
        };
        let actions = (0..20)
            .flat_map(late)
            .filter(|&(_, event)| is_cast(event) || is_swing_by(0)(event));
        actions.map(|(_, event)| is_cast(event)).collect::<Vec<_>>()
    };
    let [usual, never] = both(assumption, field, casts);
    assert_mean(&usual, 0.5);
    assert_mean(&never, 0.0);
}

fn interruption_costs(assumption: Assumption) {
    let hail = Weapon::missile(
        keep(&[Source::blast(Damage::new(50).capped(), 1)]),
        Range::Squares(40),
        0,
    );
    let slinger = squad(
        DUMMY.with_weapons(&[EXTRA]).with_stat(Stat::Precision, 100),
        FRONT,
    );
    let field = try_field(
        [&[wizard()], &[slinger]],
        armoury_with(hail.with_blows(50)).weapons(),
        &[],
    );
    let field = with_script(field.unwrap(), &[spell(20, BOLT).with_time(800)]);
    let paid = |field: &Field<'static>| Film::of(field, 0, 3).last()[0].fatigue() > 15;
    assert_eq!(both(assumption, field, paid), [false, true]);
}

fn casting_can_kill(assumption: Assumption) {
    let field = mage_against(&[squad(DUMMY, STAND)], spell(697, BOLT));
    let left = |field: &Field<'static>| Film::of(field, 0, 2).last()[0].hit_points().0;
    assert_eq!(both(assumption, field, left), [1000, 990]);
}
