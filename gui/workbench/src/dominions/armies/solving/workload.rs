//! How much work a battle is, in the nanoseconds of a slow core. These are rough measurements.

use crate::dominions::armies::battles::checked::{CheckedBattle, CheckedSource};
use crate::dominions::armies::battles::group::Group;
use crate::dominions::armies::battles::study::StudyBattle;
use wargauge_kernel::morale::full::{LaneSampler, Source};
use wargauge_kernel::morale::{ROUNDS, Spell};

const PULSES_IN_A_ROUND: f64 = 24.0;
const GROUP_IN_A_ROUND: f64 = 150.0;
/// Looking at one unit, one source or one other group.
const GLANCE: f64 = 5.0;
/// One hit on a unit, or one pulse of an aura.
const HIT: f64 = 25.0;
const DAMAGING_HIT: f64 = 70.0;
/// One hit on every state of a lone unit's Markov chain.
const EXACT_HIT: f64 = 400.0;
/// On a field: a round with nobody in it, a unit's upkeep, and a mage's aiming.
const FIELD_IN_A_ROUND: f64 = 1500.0;
const UNIT_ON_A_FIELD: f64 = 25.0;
const MAGE_IN_A_ROUND: f64 = 3000.0;

/// The work of playing so many rounds if nobody leaves.
pub(crate) fn of_trial(battle: &CheckedBattle, rounds: usize) -> f64 {
    if let Some(study) = &battle.study {
        return of_study_trial(study);
    }
    let on_field = battle.mages_on_field();
    let are_linked = on_field.is_some()
        || battle.with_kernel(|kernel| Ok(kernel.are_fates_linked())) != Ok(false);
    let glances = (battle.groups.len() / 4 + battle.sources.len()) as f64;
    let mut each_round = 0.0;
    for (index, group) in battle.groups.iter().enumerate() {
        each_round += GROUP_IN_A_ROUND + GLANCE * glances;
        let is_played =
            battle.focus.is_none_or(|focus| focus == index) || group.is_commander() || are_linked;
        if !is_played {
            continue;
        }
        let size = f64::from(group.size());
        each_round += 2.0 * GLANCE * size;
        for checked in falling_on(battle, index, group) {
            let mut share = share_of_rounds(&checked.source, rounds);
            if checked.source.is_aimed_anywhere() {
                share *= size / f64::from(battle.size());
            }
            each_round += share * of_source(checked, size);
        }
    }
    if let Some(mages) = on_field {
        each_round += FIELD_IN_A_ROUND
            + UNIT_ON_A_FIELD * f64::from(battle.size())
            + MAGE_IN_A_ROUND * mages as f64;
    }
    let casters = battle
        .casters
        .as_ref()
        .map_or(0.0, |casters| of_trial(casters, rounds));
    rounds as f64 * each_round + casters
}

/// The work of one trial in lanes, if the battle can be played so and a block of them is worth it.
pub(crate) fn of_lane_trial(battle: &CheckedBattle, rounds: usize) -> Option<f64> {
    const SPEED_UP: f64 = 8.0;
    /// A larger army's lanes take over 10 MB on each thread.
    const MOST_UNITS: u32 = 20_000;
    /// Beyond this, blocks would have to be so small that most of their lanes were idle.
    const MOST_WORK: f64 = 3e6;

    let work = of_trial(battle, rounds) / SPEED_UP;
    let suits = battle.study.is_none()
        && battle.mages_on_field().is_none()
        && battle.size() <= MOST_UNITS
        && work <= MOST_WORK
        && battle.with_kernel(|kernel| Ok(LaneSampler::new(kernel).is_some())) == Ok(true);
    suits.then_some(work)
}

fn of_study_trial(study: &StudyBattle) -> f64 {
    const EACH_TRIAL: f64 = 5_000.0;
    const EACH_UNIT: f64 = 600.0;
    const EACH_UNIT_STRUCK_IN_EVERY_PULSE: f64 = 27_000.0;
    let hit_rate: f64 = study.spells.iter().map(Spell::hit_rate).sum();
    EACH_TRIAL
        + f64::from(study.troops.size()) * (EACH_UNIT + EACH_UNIT_STRUCK_IN_EVERY_PULSE * hit_rate)
}

/// The work of solving every lone unit exactly.
pub(crate) fn of_exact_solution(battle: &CheckedBattle) -> f64 {
    /// The hits in all the orders of so many enchantments. The kernel follows no more than four.
    const SHUFFLED_HITS: [f64; 5] = [0.0, 1.0, 4.0, 15.0, 64.0];

    let mut hits = 0.0;
    for (index, group) in battle.groups.iter().enumerate() {
        if group.size() > 1 {
            continue;
        }
        let mut enchantments = 0;
        for checked in falling_on(battle, index, group) {
            let count = f64::from(checked.source.count());
            match (checked.aura, checked.source.squares()) {
                (Some(fear), _) => hits += count * (PULSES_IN_A_ROUND + aura_pulses(fear)),
                (None, Some(_)) => hits += count,
                (None, None) => enchantments += 1,
            }
        }
        hits += PULSES_IN_A_ROUND * SHUFFLED_HITS[enchantments.min(4)];
    }
    ROUNDS as f64 * hits * EXACT_HIT
}

fn falling_on<'a>(
    battle: &'a CheckedBattle,
    index: usize,
    group: &'a Group,
) -> impl Iterator<Item = &'a CheckedSource> {
    battle
        .sources
        .iter()
        .filter(move |checked| match checked.source.target() {
            Some(target) => target == index,
            None => {
                !group.is_commander()
                    || checked.source.is_aimed_anywhere()
                    || checked
                        .source
                        .squares()
                        .is_none_or(|squares| squares == Source::BATTLEFIELD)
            }
        })
}

fn share_of_rounds(source: &Source, rounds: usize) -> f64 {
    let in_force = (0..rounds as u32)
        .filter(|&round| source.is_on(round))
        .count();
    in_force as f64 / rounds as f64
}

/// The work of one source on one group in one round.
fn of_source(checked: &CheckedSource, size: f64) -> f64 {
    const UNITS_IN_A_SQUARE: f64 = 4.0;
    let source = &checked.source;
    let hit = if source.damage().is_some() {
        DAMAGING_HIT
    } else {
        HIT
    };
    let Some(squares) = source.squares().map(f64::from) else {
        return PULSES_IN_A_ROUND * source.spell().hit_rate() * size * hit;
    };
    let each = match checked.aura {
        Some(fear) => {
            let strikes = aura_pulses(fear) * squares / 9.0;
            // Each strike looks along the line for its square.
            (PULSES_IN_A_ROUND + aura_pulses(fear)) * HIT
                + strikes * (UNITS_IN_A_SQUARE * HIT + size)
        }
        None => {
            f64::from(source.bolts())
                * (size.min(UNITS_IN_A_SQUARE * squares) * hit + GLANCE * size)
        }
    };
    f64::from(source.count()) * each
}

/// How often an aura pulses in a round.
fn aura_pulses(fear: u8) -> f64 {
    f64::from(fear) + 6.0
}
