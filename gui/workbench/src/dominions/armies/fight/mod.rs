//! The views of a battle in which both armies fight.

mod advice;
pub(super) mod assumptions;
mod blow;
mod caption;
mod forecast;
mod outcome;
mod pairing;
mod racing;
mod resizing;
mod roster;
mod size;
mod trials;
pub(super) mod watch;

use super::battles::setup::Setup;
use super::battles::spellbook::{KeptTables, Spellbook};
use super::spec::scenario::DominionsScenario;
use super::views::DominionsView;
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{Battlefield, Report, method_note};
use forecast::Forecast;
use itertools::Itertools;
use trials::Sampler;

impl DominionsScenario {
    /// Where both armies would stand as the battle begins. Nothing is fought, so this is quick.
    pub fn deployment(&self, cache: &KeptTables) -> Outcome<Battlefield> {
        let book = Spellbook::open(self, cache)?;
        let scenario = &book.resolve(self)?;
        let field = Setup::new(scenario, &book)?.field(scenario.chosen_set()?)?;
        watch::deployment(scenario, field)
    }
}

/// Computes one view, with its caption, since that needs the names from the tables.
pub(super) fn answer(
    given: &DominionsScenario,
    setup: &Setup<'_>,
    view: DominionsView,
    work: &Work,
) -> Outcome<Report> {
    use DominionsView::{
        Best, Cost, Counter, HeatMap, Hit, Mages, Malus, Morale, Needed, Overview, Replay,
        Research, Routed, Script, Squads,
    };
    let scenario = setup.scenario;
    let chosen = || setup.field(scenario.chosen_set()?);
    let mut report = match view {
        DominionsView::Outcome => who_wins(setup, work)?,
        DominionsView::Watch => watch::report(scenario, chosen()?, work)?,
        DominionsView::Size => size::report(setup, work)?,
        DominionsView::Blow => blow::report(&chosen()?, scenario.striker, work)?,
        DominionsView::Rules => assumptions::report(scenario, &chosen()?, work)?,
        DominionsView::Best => advice::best_spell(setup, work)?,
        DominionsView::Script => advice::best_script(setup, work)?,
        DominionsView::Research => advice::best_research(setup, work)?,
        DominionsView::Counter => advice::what_beats_me(setup, work)?,
        Cost | HeatMap | Hit | Mages | Malus | Morale | Needed | Overview | Replay | Routed
        | Squads => {
            return scenario.refuse(view);
        }
    };
    report.caption = caption::of(given, scenario);
    if scenario.sets.len() > 1 && view != DominionsView::Outcome {
        let shown = match view {
            Best | Script | Research | Counter => scenario.advised_set()?,
            _ => scenario.chosen_set()?,
        };
        report
            .caption
            .list("Shown for", scenario.set_names().get(shown));
    }
    if view == DominionsView::Size
        && let Some(varied) = scenario.varied()
    {
        report.caption.subject = format!("How many {}? {}", varied.squad, report.caption.subject);
    }
    report.caption.needs_table = view == DominionsView::Outcome;
    report.warnings.extend(setup.book.warnings.iter().cloned());
    Ok(report)
}

/// The outcome under every set, and then for people, the range that the assumptions give.
fn who_wins(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let fields = setup.fields()?;
    let chosen = scenario
        .against
        .as_ref()
        .map(|_| scenario.chosen_set())
        .transpose()?;
    let shown = |all: &[Forecast]| chosen.unwrap_or_else(|| outcome::best(all));
    let warnings = fields.iter().flat_map(|field| &field.warnings);
    let warnings = warnings.unique().cloned().collect_vec();
    let present = |all: &[Forecast]| {
        let mut report = outcome::report(all, shown(all));
        report.method = method_note(all.iter().map(|forecast| (forecast.trials, forecast.seed)));
        report.warnings.clone_from(&warnings);
        if scenario.shows_range {
            report.notes.push(assumptions::RANGE_PENDING.to_owned());
        }
        report
    };
    let sampler = Sampler {
        budget: scenario.budget()?,
        seed: scenario.seed(),
        work,
        is_paired: fields.len() > 1,
    };
    let sampled = sampler.forecasts(&fields, |rough| work.draft(|| Ok(present(rough))))?;
    let mut report = present(&sampled.tallies);
    report.warnings.extend(sampled.warning);
    if scenario.shows_range {
        work.draft(|| Ok(report.clone()))?;
        let index = shown(&sampled.tallies);
        let range = assumptions::range(&fields[index], &sampled.tallies[index], sampler)?;
        report.notes.pop();
        report.notes.push(range);
    }
    Ok(report)
}
