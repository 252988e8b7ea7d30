//! The one Dominions scenario: anything from a commander to a whole army, under any battle spells.

mod battles;
mod fight;
mod reports;
mod simple;
mod solving;
mod spec;
mod views;

pub use battles::spellbook::KeptTables;
pub use fight::assumptions::wording::ASSUMPTIONS;
pub use reports::starting_morale::StartingMorale;
pub use simple::Variant;
pub use spec::addition::Addition;
pub use spec::army::{Army, SquadSpec};
pub use spec::blessings::BLESSINGS;
pub use spec::change::Change;
pub use spec::compare::{Compare, CompareBy};
pub use spec::scenario::{DominionsScenario, RankBy, Simple};
pub use spec::set::SourceSet;
pub use spec::source::{Effect, SOURCES, SourceSpec};
pub use spec::switches::SWITCHES;
pub use spec::vary::Vary;
pub use views::DominionsView;

pub(crate) use simple::MoraleKeys;
pub(crate) use views::SIMPLE_VIEWS;

use crate::base::{Outcome, Problem};
use crate::question::{Question, Work};
use crate::report::{Caption, Report};
use battles::leadership;
use battles::setup::Setup;
use battles::spellbook::Spellbook;
use itertools::Itertools;
use reports::{
    assumptions, best, caption, cost, hit, how_many, needed, overview, replay, routed,
    starting_morale,
};
use std::path::PathBuf;

/// A view about the first mage of a set.
type MageView = fn(&Setup<'_>, &SourceSet, &Work) -> Outcome<Report>;

impl Question for DominionsScenario {
    type View = DominionsView;
    type Cache = KeptTables;

    fn answer(&self, view: DominionsView, cache: &KeptTables, work: &Work) -> Outcome<Report> {
        if self.simple.is_some() {
            return simple::answer(self, view, work);
        }
        let book = Spellbook::open(self, cache)?;
        let scenario = &book.resolve(self)?;
        let setup = Setup::new(scenario, &book)?;
        let faults = setup.faults()?;
        if self.fight {
            return Ok(Report {
                faults,
                ..fight::answer(self, &setup, view, work)?
            });
        }
        let battles = setup.battles()?;
        let chosen = || Ok::<_, Problem>(&battles[scenario.chosen_set()?]);
        let about_a_mage = |report: MageView| match scenario.set_of_mage() {
            Some(index) => report(&setup, &scenario.sets[index], work),
            None => Ok(best::without_a_mage(&setup)),
        };
        let mut report = match view {
            DominionsView::Routed => routed::by_round(&setup, &battles, work)?,
            DominionsView::Malus
            | DominionsView::HeatMap
            | DominionsView::Outcome
            | DominionsView::Watch
            | DominionsView::Size
            | DominionsView::Script
            | DominionsView::Research
            | DominionsView::Counter
            | DominionsView::Blow => return self.refuse(view),
            DominionsView::Best => about_a_mage(best::report)?,
            DominionsView::Mages => about_a_mage(how_many::report)?,
            DominionsView::Overview => overview::report(scenario, chosen()?, work)?,
            DominionsView::Squads => overview::by_squad(scenario, &battles, work)?,
            DominionsView::Hit => hit::report(scenario, &battles[..scenario.sets.len()], work)?,
            DominionsView::Morale => starting_morale::report(scenario, &battles[0])?,
            DominionsView::Needed => needed::report(scenario, chosen()?, work)?,
            DominionsView::Cost => cost::report(&setup, &battles, work)?,
            DominionsView::Rules => assumptions::report(&setup, work)?,
            DominionsView::Replay => replay::report(scenario, chosen()?, work)?,
        };
        let is_fought = !matches!(view, DominionsView::Hit | DominionsView::Morale);
        if let Some(assumed) = setup.assumed().filter(|_| is_fought) {
            report.method = format!("{} {assumed}", report.method);
        }
        report.warnings.extend(leadership::warnings(&battles[0])?);
        if view != DominionsView::Best {
            let of_spells = battles.iter().flat_map(|battle| &battle.warnings);
            report.warnings.extend(of_spells.unique().cloned());
        }
        report.warnings.extend(book.warnings);
        report.faults = faults;
        Ok(report)
    }

    fn views(&self) -> &'static [DominionsView] {
        Self::views(self)
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        self.tables.iter_mut().collect()
    }

    fn caption(&self, view: DominionsView, report: &Report) -> Caption {
        match self.simple {
            Some(_) => simple::caption(self, view),
            None if self.fight => report.caption.clone(),
            None => caption::of(self, view),
        }
    }
}
