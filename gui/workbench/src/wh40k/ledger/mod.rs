//! Scenarios of kind `ledger`: what units are worth, with their army rules credited.

mod army;
mod cache;
mod compile;
mod lines;
mod panel;
mod settings;
mod settlement;
mod sources;
mod valuation;
mod values;
mod views;
mod whole;

pub use cache::LedgerCache;
pub use settings::dials::{DialSettings, dial_words};
pub use settings::relevance::Relevance;
pub use settings::scenario::{LedgerScenario, Mix, Weighted};
pub use settings::shares::{SHARES, Share};
pub use whole::mission::mission_words;

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::{self, Caption, Report};
use crate::wh40k::units::captions;
use army::LedgerArmy;
use panel::Agreement;
use sources::Sources;
use std::path::PathBuf;
use valuation::Valuer;
use views::result::{LedgerResult, unit_results};
use views::{caption, detachment, kill_and_soak, ranking, rituals, rules, why};

views! {
    /// The ways to look at a ledger.
    pub enum LedgerView {
        Ranking { key: "ranking", title: "Ranking" },
        KillAndSoak { key: "kill-and-soak", title: "Kill and Soak" },
        Why { key: "why", title: "Why?" },
        Rules { key: "rules", title: "Army rules" },
        Detachment { key: "detachment", title: "Detachment" },
        Rituals { key: "rituals", title: "Cabal odds" },
        Panel { key: "panel", title: "Panel" },
    }
}

impl Question for LedgerScenario {
    type View = LedgerView;
    type Cache = LedgerCache;

    fn answer(&self, view: LedgerView, cache: &LedgerCache, work: &Work) -> Outcome<Report> {
        self.check()?;
        let sources = Sources::open(self, cache, work)?;
        let mut army = LedgerArmy::new(&sources, &self.army, self.list.as_ref())?;
        if !self.detachment.trim().is_empty() {
            army.take_detachment(&sources, &self.detachment)?;
        }
        let valuer = Valuer::new(&sources, army)?;
        let valuation = valuer.value(self.dials.all())?;
        let tests_dials = view == LedgerView::Panel;
        let agreement = (self.panel.as_ref())
            .map(|path| Agreement::measure(&sources, path, tests_dials))
            .transpose()?;

        let mut report = match view {
            LedgerView::Ranking => ranking::report(&valuer, &valuation)?,
            LedgerView::KillAndSoak => kill_and_soak::report(&valuer.army, &valuation),
            LedgerView::Why => why::report(&valuer, &valuation)?,
            LedgerView::Rules => rules::report(&valuer, &valuation)?,
            LedgerView::Detachment => detachment::report(&valuer, &valuation)?,
            LedgerView::Rituals => rituals::report(),
            LedgerView::Panel => match &agreement {
                Some(agreement) => views::panel::report(agreement),
                None => Report {
                    verdict: "Load a panel to see how far the ledger agrees with it.".to_owned(),
                    numbers: ranking::report(&valuer, &valuation)?.numbers,
                    ..Report::default()
                },
            },
        };
        report.notes.extend(valuer.army.note_of_corrections());
        report.warnings.splice(0..0, valuer.warnings()?);
        report.json = report::to_json(&LedgerResult {
            army: &valuer.army.name,
            edition: valuer.army.edition,
            detachments: &valuer.army.detachments,
            units: unit_results(&valuer, &valuation, valuation.ranked()),
            apart: unit_results(&valuer, &valuation, valuation.apart()),
            rules: rules::summaries(&valuer.army, &valuation),
            panel: agreement.as_ref(),
            rituals: (view == LedgerView::Rituals).then(rituals::castings),
        });
        Ok(report)
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        let catalogues = self.catalogues.iter_mut();
        catalogues
            .chain(&mut self.panel)
            .chain(&mut self.rules)
            .collect()
    }

    fn caption(&self, view: LedgerView, report: &Report) -> Caption {
        if view == LedgerView::Rituals {
            return captions::of_edition("Rituals of the Cabal of Sorcerers", 11);
        }
        caption::of(self, report)
    }
}
