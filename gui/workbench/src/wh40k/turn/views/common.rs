//! The words and the chart that several views share.

use crate::report::{Axis, Chart, Marks, Scale, Series};
use crate::wh40k::turn::candidates::Candidate;
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::step::Step;
use itertools::Itertools;

pub(super) const AS_THEY_STAND: &str = "Rules and weapon modes are chosen as the units now stand.";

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
