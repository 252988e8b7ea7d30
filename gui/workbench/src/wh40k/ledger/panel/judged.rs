//! Matches a panel's rows to armies and units, and measures how well values agree with it.

use super::grades::GradedUnit;
use crate::base::{Outcome, names};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::sources::Sources;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::{Valuation, percentiles};
use itertools::Itertools;
use std::collections::HashMap;
use std::iter::zip;

/// Fewer graded units than this have no ranks worth comparing.
pub(crate) const FEWEST_UNITS: usize = 3;

/// An army, with the panel's opinion of its graded units.
pub(crate) struct JudgedArmy<'a> {
    pub(crate) valuer: Valuer<'a>,
    pub(crate) valuation: Valuation,
    /// The indices of the graded units.
    pub(crate) graded: Vec<usize>,
    /// The panel's percentile for each of them.
    pub(crate) theirs: Vec<f64>,
}

impl JudgedArmy<'_> {
    /// Our percentiles over the graded units, from every unit's value for its points.
    pub(crate) fn ours(&self, per_point: &[f64]) -> Vec<f64> {
        let values: Vec<f64> = self.graded.iter().map(|&unit| per_point[unit]).collect();
        percentiles(&values)
    }
}

/// Spearman's correlation × 100: Pearson's, on percentiles that are ranks within each army.
pub(crate) fn accuracy(armies: &[JudgedArmy<'_>], per_point: &[Vec<f64>]) -> f64 {
    let armies = armies.iter().zip(per_point);
    correlation(
        armies.flat_map(|(army, per_point)| zip(army.ours(per_point), army.theirs.iter().copied())),
    )
}

/// The accuracy when only each army's characters are ranked.
pub(crate) fn accuracy_among_characters(armies: &[JudgedArmy<'_>]) -> f64 {
    correlation(armies.iter().flat_map(|army| {
        let per_point = army.valuation.per_point();
        let (ours, theirs): (Vec<f64>, Vec<f64>) = zip(&army.graded, &army.theirs)
            .filter(|&(&unit, _)| army.valuer.army.members[unit].card.is("Character"))
            .map(|(&unit, &theirs)| (per_point[unit], theirs))
            .unzip();
        zip(percentiles(&ours), percentiles(&theirs))
    }))
}

/// Of pairs of percentiles: ours and the panel's.
fn correlation(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut products = 0.0;
    let mut our_squares = 0.0;
    let mut their_squares = 0.0;
    for (ours, theirs) in pairs {
        let ours = ours - 50.0;
        let theirs = theirs - 50.0;
        products += ours * theirs;
        our_squares += ours * ours;
        their_squares += theirs * theirs;
    }
    let scale: f64 = our_squares * their_squares;
    if scale > 0.0 {
        100.0 * products / scale.sqrt()
    } else {
        0.0
    }
}

/// Every army that the panel grades enough of. What does not match is told in `unmatched`.
pub(crate) fn armies<'a>(
    sources: &'a Sources<'a>,
    rows: &[GradedUnit],
    unmatched: &mut Vec<String>,
) -> Outcome<Vec<JudgedArmy<'a>>> {
    // One army may be spelled in several ways.
    let mut catalogues = HashMap::new();
    let mut in_order = Vec::new();
    for name in rows.iter().map(|row| &row.army).unique() {
        sources.work.go_on()?;
        match sources.find(name) {
            Some(index) => {
                catalogues.insert(name, index);
                in_order.push(index);
            }
            None => unmatched.push(format!("The panel's army \"{name}\" matches none.")),
        }
    }
    let mut armies = Vec::new();
    for index in in_order.into_iter().unique() {
        let own_rows: Vec<&GradedUnit> = rows
            .iter()
            .filter(|row| catalogues.get(&row.army) == Some(&index))
            .collect();
        match LedgerArmy::new(sources, &own_rows[0].army, None)
            .and_then(|army| Valuer::new(sources, army))
        {
            Ok(valuer) => armies.extend(judge(valuer, &own_rows, unmatched)?),
            Err(problem) if problem.place == "army" => unmatched.push(problem.cause),
            Err(problem) => return Err(problem),
        }
    }
    Ok(armies)
}

fn judge<'a>(
    valuer: Valuer<'a>,
    rows: &[&GradedUnit],
    unmatched: &mut Vec<String>,
) -> Outcome<Option<JudgedArmy<'a>>> {
    let members = &valuer.army.members;
    let keys: Vec<String> = members
        .iter()
        .map(|member| names::singular(&member.label))
        .collect();
    let mut graded = Vec::new();
    let mut matched_rows = Vec::new();
    for &row in rows {
        if row.grades.iter().all(Option::is_none) {
            continue;
        }
        let wanted = names::singular(&row.unit);
        let fault = match keys.iter().position(|key| *key == wanted) {
            None => "matches no unit",
            Some(unit) if graded.contains(&unit) => "is graded twice; the first counts",
            Some(unit) => {
                graded.push(unit);
                matched_rows.push(row);
                continue;
            }
        };
        unmatched.push(format!(
            "Line {}: {}, {} {fault}.",
            row.line, row.army, row.unit
        ));
    }
    if graded.len() < FEWEST_UNITS {
        unmatched.push(format!(
            "{} has fewer than {FEWEST_UNITS} matched units, so it is left out.",
            valuer.army.name
        ));
        return Ok(None);
    }
    Ok(Some(JudgedArmy {
        valuation: valuer.value(valuer.sources.scenario.dials.all())?,
        valuer,
        graded,
        theirs: consensus(&matched_rows),
    }))
}

/// The panel's percentile for each row. Reviewers use different scales, so each one's grades become
/// percentiles before they are averaged.
fn consensus(rows: &[&GradedUnit]) -> Vec<f64> {
    let mut opinions = vec![Vec::new(); rows.len()];
    for reviewer in 0..rows[0].grades.len() {
        let indices = rows.iter().positions(|row| row.grades[reviewer].is_some());
        let grades: Vec<f64> = rows.iter().filter_map(|row| row.grades[reviewer]).collect();
        for (index, percentile) in indices.zip(percentiles(&grades)) {
            opinions[index].push(percentile);
        }
    }
    let means: Vec<f64> = opinions
        .iter()
        .map(|opinions| opinions.iter().sum::<f64>() / opinions.len() as f64)
        .collect();
    percentiles(&means)
}
