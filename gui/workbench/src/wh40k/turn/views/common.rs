//! The words and the chart that several views share.

use crate::base::names;
use crate::report::{Axis, Chart, Marks, Scale, Series};
use crate::wh40k::turn::candidates::Candidate;
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::step::Step;
use crate::wh40k::turn::tables::Tables;
use itertools::Itertools;

/// A view's method: how it was found, unless its odds are not exact.
pub(super) fn method(tables: &Tables<'_, '_>, how: &str) -> String {
    let how = if tables.is_exact() {
        how
    } else {
        "Approximate, for the reason in the warnings."
    };
    format!("{how} Each attack meets its target's rules and losses as they are by then.")
}

/// The same in a word, for the JSON.
pub(super) fn method_key(tables: &Tables<'_, '_>, is_complete: bool) -> &'static str {
    match (tables.is_exact(), is_complete) {
        (false, _) => "approximate",
        (true, true) => "exact",
        (true, false) => "search",
    }
}

/// A step's unit, with its phase if the turn has two.
pub(super) fn attacker_title(forces: &Forces<'_>, candidate: &Candidate<'_>) -> String {
    let title = &forces.attackers[candidate.attacker].title;
    match forces.is_second_phase(candidate.phase) {
        true => format!("{title}, in melee"),
        false => title.clone(),
    }
}

/// What a step uses, if it is no plain attack.
pub(super) fn extras(step: &Step) -> String {
    let weapons = step.split.then(|| step.weapons.iter().unique().join(", "));
    let stratagem =
        (step.stratagem.as_ref()).map(|name| format!("{name} ({} CP)", step.command_points));
    weapons.into_iter().chain(stratagem).join("; ")
}

/// A note that the target has the mark, if any of these steps gains from it.
pub(super) fn note_of_the_mark<'s>(
    forces: &Forces<'_>,
    steps: impl IntoIterator<Item = &'s Step>,
) -> Vec<String> {
    let is_marked = steps.into_iter().any(|step| step.marked);
    Vec::from_iter(is_marked.then(|| format!("It has {} on it.", forces.scenario.mark)))
}

/// What the stratagems and the mark of some steps need that the turn does not know, each said once.
pub(super) fn notes_of_needs<'s>(
    forces: &Forces<'_>,
    steps: impl IntoIterator<Item = &'s Step>,
) -> Vec<String> {
    let unsure = steps.into_iter().filter(|step| !step.needs.is_empty());
    let notes = unsure.map(|step| {
        let mark = step.marked.then_some(&forces.scenario.mark);
        let rules = step.stratagem.iter().chain(mark).collect_vec();
        format!(
            "For {}, the odds take it that {}.",
            names::listed(&rules),
            names::listed(&step.needs)
        )
    });
    notes.unique().collect()
}

/// One level bar for each name.
pub(super) fn bars(
    title: String,
    axis: Axis,
    rows: impl IntoIterator<Item = (String, f64)>,
) -> Chart {
    let (names, values): (Vec<String>, Vec<f64>) = rows.into_iter().unzip();
    Chart {
        title,
        marks: Marks::Bars(names, vec![Series::indexed(&axis.label, &values)]),
        x: axis,
        y: Axis::new("Unit", Scale::Number),
    }
}

pub(super) fn wipe_axis() -> Axis {
    Axis::new("Chance that it is destroyed", Scale::Share)
}

pub(super) fn for_points_axis() -> Axis {
    Axis::new("Points destroyed for 100 points", Scale::Number)
}
