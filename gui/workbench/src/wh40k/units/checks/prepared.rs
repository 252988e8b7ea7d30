//! The kernel's prepared engagement in vectors, and what it costs to solve.

use super::budget::Budget;
use crate::base::Outcome;
use crate::wh40k::units::game::Phase;
use wargauge_kernel::attack::engagement::{self as kernel, ArmSlot, Fired, Memory};
use wargauge_kernel::attack::{Carried, Effect, Model, Odds, Volley, Weapon};

/// What setting up one row of weapons is worth, however small its volley.
const STEPS_OF_A_ROW: u64 = 100_000;

pub(super) type Prepared<'a> =
    kernel::Prepared<'a, Vec<ArmSlot<'a>>, Vec<Effect<'a>>, Vec<Model>, Vec<&'a str>>;

pub(super) fn prepared<'a>(engagement: &kernel::Engagement<'_, 'a>) -> Prepared<'a> {
    let needed = engagement.memory_needed();
    let prepared = engagement.prepare(Memory {
        arms: vec![ArmSlot::EMPTY; needed.arms],
        effects: vec![Effect::EMPTY; needed.effects],
        models: vec![Model::EMPTY; needed.models],
        keywords: vec![""; needed.keywords],
    });
    prepared.expect("the memory is enough, and each weapon has its bearer")
}

pub(super) fn best_weapons(prepared: &Prepared<'_>, phase: Option<Phase>) -> Outcome<Vec<Fired>> {
    let phase = phase.map(Phase::to_kernel);
    let mut carried = vec![Carried::EMPTY; prepared.arms().len()];
    let mut memory = vec![0.0; prepared.memory_to_choose(phase)?];
    Ok(prepared.choose(phase, &mut carried, &mut memory)?.collect())
}

pub(super) fn mean_of_best(
    prepared: &Prepared<'_>,
    phase: Option<Phase>,
    budget: &mut Budget,
) -> Outcome<f64> {
    budget.reserve(cost_of_choosing(prepared)?, "use fewer attacks")?;
    let weapons: Vec<Weapon<'_>> = prepared.weapons(&best_weapons(prepared, phase)?).collect();
    solve(&prepared.volley(&weapons), |odds| odds.wounds_lost().mean())
}

pub(crate) fn solve<T>(volley: &Volley<'_>, read: impl FnOnce(&Odds<'_>) -> T) -> Outcome<T> {
    let mut memory = vec![0.0; volley.memory_needed()?];
    Ok(read(&volley.solve(&mut memory)?))
}

pub(super) fn cost(prepared: &Prepared<'_>, fired: &[Fired]) -> Outcome<u64> {
    let weapons: Vec<_> = prepared.weapons(fired).collect();
    let steps = prepared.volley(&weapons).steps_needed()?;
    Ok(steps + STEPS_OF_A_ROW * fired.len().max(1) as u64)
}

pub(super) fn cost_of_choosing(prepared: &Prepared<'_>) -> Outcome<u64> {
    let mut each_alone = STEPS_OF_A_ROW;
    for (row, arm) in prepared.arms().enumerate() {
        let count = arm.weapon().count();
        each_alone += cost(prepared, &[Fired { row, count }])?;
    }
    Ok(2 * each_alone)
}
