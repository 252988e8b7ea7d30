//! Scenarios of kind `ledger`: what units are worth, with their army rules credited.

mod appraisal;
mod book;
mod cache;
mod catalogue;
mod compile;
mod muster;
mod panel;
mod panel_report;
mod spec;
mod views;

pub use cache::LedgerCache;
pub use spec::{ArmyRules, SHARES, switches};

use crate::base::limits::{counted, within};
use crate::base::{Outcome, Problem, names};
use crate::question::schema::{Choice, Figures};
use crate::question::{Question, Work, is_default, views};
use crate::report::Report;
use crate::wh40k::units::{Army, UnitCard, typical};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use wargauge_kernel::army_rules::{Battlefield, Dial, Dials, Weights};

/// One unit of a target or attacker mix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Weighted {
    /// Its weight among the others.
    pub weight: f64,
    /// Its figures.
    pub unit: UnitCard,
}

/// An army, and how to value it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct LedgerScenario {
    /// The army's name, matched loosely.
    pub army: String,
    /// Where the catalogues are. With none, the starter armies are used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub catalogues: Option<PathBuf>,
    /// A CSV file of outside opinion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub panel: Option<PathBuf>,
    /// A file of the user's own army rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Option<PathBuf>,
    /// Whether allies are listed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub allies: bool,
    /// Whether Legends are listed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legends: bool,
    /// Whether Synapse is a flat factor on its carriers, and not measured.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flat_synapse: bool,
    /// The unit that the "why" view explains. With none, the best.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: String,
    /// The dials. Missing ones are 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "BTreeMap<Choice<Dial>, f64>")]
    pub dials: BTreeMap<Dial, f64>,
    /// The shares that differ from [`SHARES`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub shares: BTreeMap<String, f64>,
    /// How much each line counts.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Figures<Weights>")]
    pub weights: Weights,
    /// The assumptions behind the lines.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Figures<Battlefield>")]
    pub battlefield: Battlefield,
    /// What Kill is measured against. With no list, the typical targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Option<Vec<Weighted>>,
    /// What Soak is measured against. With no list, the typical attackers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attackers: Option<Vec<Weighted>>,
    /// The user's own list, valued in place of the army's datasheets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub list: Option<Army>,
}

views! {
    /// The ways to look at a ledger.
    pub enum LedgerView {
        Ranking { key: "ranking", title: "Ranking" },
        Map { key: "kill-and-soak", title: "Kill and Soak" },
        Why { key: "why", title: "Why?" },
        Rules { key: "rules", title: "Army rules" },
        Rituals { key: "rituals", title: "Cabal odds" },
        Panel { key: "panel", title: "Panel" },
    }
}

impl Question for LedgerScenario {
    type View = LedgerView;
    type Cache = LedgerCache;

    fn answer(&self, view: LedgerView, cache: &LedgerCache, work: &Work) -> Outcome<Report> {
        self.check()?;
        let shelves = muster::Shelves::open(self, cache, work)?;
        let book = book::Book::open(self, &shelves, &self.army, self.list.as_ref(), work)?;
        let standing = book.standing(self.kernel_dials())?;
        let mut report = match view {
            LedgerView::Map => views::kill_and_soak(&book, &standing),
            LedgerView::Why => views::why(&book, &standing)?,
            LedgerView::Rules => {
                let report = catalogue::rules(&book, &standing, &shelves);
                Report {
                    verdict: report.verdict
                        + &views::rules_worth(&book, &standing, &book.standing(Dials::OFF)?),
                    ..report
                }
            }
            LedgerView::Rituals => catalogue::rituals(),
            LedgerView::Panel => Report {
                verdict: "Load a panel to see how far the ledger agrees with it.".to_owned(),
                numbers: views::ranking(&book, &standing)?.numbers,
                ..Report::default()
            },
            LedgerView::Ranking => views::ranking(&book, &standing)?,
        };
        let mut json = views::to_json(&book, &standing);
        json["rules"] = catalogue::to_json(&book, &standing);
        if let Some(path) = &self.panel {
            let panel = panel_report::report(
                self,
                &shelves,
                &panel::read(path)?,
                view == LedgerView::Panel,
                work,
            )?;
            json["panel"] = panel.json.clone();
            report = if view == LedgerView::Panel {
                panel
            } else {
                report
            };
        }
        report
            .warnings
            .splice(0..0, book.muster.warnings.iter().cloned());
        json["warnings"] = report.warnings.clone().into();
        if view == LedgerView::Rituals {
            json["rituals"] = report.json;
        }
        Ok(Report { json, ..report })
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        [&mut self.catalogues, &mut self.panel, &mut self.rules]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl LedgerScenario {
    /// Sets every dial.
    pub fn set_dials(&mut self, dials: Dials) {
        self.dials = Dial::ALL
            .iter()
            .map(|&dial| (dial, dials.get(dial)))
            .filter(|(_, share)| *share != 0.0)
            .collect();
    }

    /// Values a list under its own faction's rules.
    pub fn take_list(&mut self, list: Army) {
        (self.army, self.unit, self.catalogues) = (list.faction.clone(), String::new(), None);
        self.list = Some(list);
    }

    fn kernel_dials(&self) -> Dials {
        self.dials
            .iter()
            .fold(Dials::OFF, |dials, (&dial, &share)| dials.with(dial, share))
    }

    /// A named share: the scenario's, or else the usual one.
    pub fn share(&self, name: &str) -> Outcome<f64> {
        let own = self
            .shares
            .iter()
            .find(|(key, _)| names::same(key, name))
            .map(|(_, &share)| share);
        own.map_or_else(
            || {
                names::find("share", name, SHARES, |share| share.key)
                    .map(|share| share.usual)
                    .map_err(Problem::new)
            },
            Ok,
        )
    }

    /// The target mix, or the attacker mix, with even weights on the typical units.
    pub fn typical_mix(attackers: bool) -> Vec<Weighted> {
        if attackers {
            typical::attackers()
        } else {
            typical::targets()
        }
        .iter()
        .map(|unit| Weighted {
            weight: 1.0,
            unit: unit.clone(),
        })
        .collect()
    }

    fn check(&self) -> Outcome<()> {
        for (dial, &share) in &self.dials {
            within(
                &format!("dials.{}", dial_about(*dial).0.to_lowercase()),
                share,
                0.0..=1.0,
            )?;
        }
        for (key, &value) in &self.shares {
            let known = names::find("share", key, SHARES, |share| share.key)
                .map_err(|cause| Problem::at(format!("shares.{key}"), cause))?;
            within(&format!("shares.{key}"), value, 0.0..=known.most)?;
        }
        let (
            Weights {
                kill,
                soak,
                score,
                spawn,
                support,
                ..
            },
            field,
        ) = (self.weights, self.battlefield);
        [
            ("kill", kill),
            ("soak", soak),
            ("score", score),
            ("spawn", spawn),
            ("support", support),
        ]
        .into_iter()
        .try_for_each(|(key, weight)| {
            within(&format!("weights.{key}"), weight, 0.0..=100.0).map(drop)
        })?;
        let shares = [
            ("attrition", field.attrition),
            ("sight", field.sight),
            ("good_position", field.good_position),
            ("contact", field.contact),
            ("shock_tests", field.shock_tests),
        ]
        .map(|(key, value)| (key, value, 1.0));
        for (key, value, most) in shares.into_iter().chain([
            ("gap", field.gap, 100.0),
            ("enemy_advance", field.enemy_advance, 100.0),
            ("objective", field.objective, 10_000.0),
        ]) {
            within(&format!("battlefield.{key}"), value, 0.0..=most)?;
        }
        for (key, mix) in [("targets", &self.targets), ("attackers", &self.attackers)]
            .into_iter()
            .filter_map(|(key, mix)| Some((key, mix.as_ref()?)))
        {
            counted(key, mix, 1..=40)?;
            if mix
                .iter()
                .any(|entry| !(0.0..=1000.0).contains(&entry.weight) || entry.unit.points == 0)
                || mix.iter().all(|entry| entry.weight == 0.0)
            {
                return Err(Problem::at(
                    key,
                    "every unit needs points and a weight from 0 to 1000, and some weight must be above 0",
                ));
            }
        }
        Ok(())
    }
}

/// A dial's name, and what it brings in.
pub fn dial_about(dial: Dial) -> (&'static str, &'static str) {
    match dial {
        Dial::Marks => (
            "Marks",
            "The share of a unit's Kill aimed at the marked target. Space Marines and their chapters, Thousand Sons.",
        ),
        Dial::Rounds => (
            "Rounds",
            "Choices made each round, at their odds. World Eaters, Adeptus Mechanicus, Leagues of Votann, Death Guard.",
        ),
        Dial::States => (
            "States",
            "States that hold part of the time. Orks, Drukhari, Death Guard, Leagues of Votann.",
        ),
        Dial::Aura => (
            "Aura",
            "Auras from a keyword, at their coverage. Adeptus Mechanicus, Space Wolves.",
        ),
        Dial::Enabler => (
            "Enabler",
            "Support for units that switch a rule on. Orks, Thousand Sons, World Eaters.",
        ),
        Dial::Orders => (
            "Orders",
            "Orders, credited to the officers. Astra Militarum.",
        ),
        Dial::Spawn => (
            "Spawn",
            "Units bought back by Resurgence points. Genestealer Cults.",
        ),
        _ => (
            "Move",
            "Charging after an advance. Emperor's Children, Orks.",
        ),
    }
}
