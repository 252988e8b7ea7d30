//! A `ledger` scenario, as files and forms have it.

use super::dials::DialSettings;
use super::shares::{SHARES, Share};
use crate::base::limits::{counted, within};
use crate::base::{Outcome, Problem, names};
use crate::files;
use crate::question::is_default;
use crate::question::schema::{NumberTable, OneOrSeveralPaths};
use crate::wh40k::ledger::whole::mission::mission_words;
use crate::wh40k::units::{Army, Corrections, Rule, UnitCard, typical};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use wargauge_kernel::army_rules::{Battlefield, Dial, Mission, MissionPart, Weights};

const MOST_IN_A_MIX: usize = 40;
const MOST_IN_A_LIST: usize = 500;

/// One unit of a target or attacker mix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Weighted {
    /// Its weight among the others.
    pub weight: f64,
    /// Its stats.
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
    #[serde(serialize_with = "files::one_or_several")]
    #[schemars(with = "OneOrSeveralPaths")]
    pub catalogues: Vec<PathBuf>,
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
    /// The detachment that the army's datasheets are valued in. A list has its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detachment: String,
    /// The dials: `as-played`, or a table in which missing ones are 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dials: DialSettings,
    /// The shares that differ from [`SHARES`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub shares: BTreeMap<String, f64>,
    /// How much each line counts.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "NumberTable<Weights>")]
    pub weights: Weights,
    /// What each part of the mission is worth.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "NumberTable<Mission>")]
    pub mission: Mission,
    /// The assumptions behind the lines.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "NumberTable<Battlefield>")]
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
    /// Rules as the player reads them. Each stands for any rule with its name and wording.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Rule>")]
    pub corrections: Corrections,
}

/// The two sets of units that others are measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    /// For Kill.
    Targets,
    /// For Soak.
    Attackers,
}

impl Mix {
    /// Its key in files.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Targets => "targets",
            Self::Attackers => "attackers",
        }
    }

    /// The typical units for it.
    pub fn typical_units(self) -> &'static [UnitCard] {
        match self {
            Self::Targets => typical::targets(),
            Self::Attackers => typical::attackers(),
        }
    }

    /// The typical units, with even weights.
    pub fn typical(self) -> Vec<Weighted> {
        let units = self.typical_units().iter().cloned();
        units.map(|unit| Weighted { weight: 1.0, unit }).collect()
    }
}

impl LedgerScenario {
    /// Values a list under its own faction's rules.
    pub fn take_list(&mut self, list: Army) {
        self.army = list.faction.clone();
        self.unit.clear();
        self.detachment.clear();
        self.catalogues.clear();
        self.list = Some(list);
    }

    /// Takes the player's corrections too. They go before the scenario's own.
    pub fn take_corrections(&mut self, corrections: &Corrections) {
        self.corrections
            .take_changes(&Corrections::default(), corrections);
    }

    /// A named share: the scenario's, or else the usual one.
    pub fn share(&self, name: &str) -> Outcome<f64> {
        match self.shares.iter().find(|(key, _)| names::same(key, name)) {
            Some((_, &share)) => Ok(share),
            None => Ok(known_share(name)?.usual),
        }
    }

    /// A mix: the scenario's, or else the typical one.
    pub fn mix(&self, mix: Mix) -> Vec<Weighted> {
        self.own_mix(mix)
            .map_or_else(|| mix.typical(), <[_]>::to_vec)
    }

    /// Sets a mix. The typical one is left out of files.
    pub fn set_mix(&mut self, mix: Mix, units: Vec<Weighted>) {
        let own = (units != mix.typical()).then_some(units);
        match mix {
            Mix::Targets => self.targets = own,
            Mix::Attackers => self.attackers = own,
        }
    }

    pub(crate) fn own_mix(&self, mix: Mix) -> Option<&[Weighted]> {
        match mix {
            Mix::Targets => self.targets.as_deref(),
            Mix::Attackers => self.attackers.as_deref(),
        }
    }

    pub(crate) fn check(&self) -> Outcome<()> {
        let dials = self.dials.all();
        for &dial in Dial::ALL {
            within(&format!("dials.{}", dial.key()), dials.get(dial), 0.0..=1.0)?;
        }
        for (key, &value) in &self.shares {
            let place = format!("shares.{key}");
            let known = known_share(key).map_err(|problem| problem.inside(&place))?;
            within(&place, value, 0.0..=known.most)?;
        }
        check_weights(&self.weights).map_err(|problem| problem.inside("weights"))?;
        for &part in MissionPart::ALL {
            let words = mission_words(part);
            let place = format!("mission.{}", words.key);
            within(&place, self.mission.weight(part), 0.0..=words.most)?;
        }
        check_battlefield(&self.battlefield).map_err(|problem| problem.inside("battlefield"))?;
        for mix in [Mix::Targets, Mix::Attackers] {
            if let Some(units) = self.own_mix(mix) {
                check_mix(mix.key(), units)?;
            }
        }
        if let Some(list) = &self.list {
            counted("list.units", &list.units, 0..=MOST_IN_A_LIST)?;
        }
        Ok(())
    }
}

fn known_share(name: &str) -> Outcome<&'static Share> {
    names::find("share", name, SHARES, |share| share.key).map_err(Problem::new)
}

fn check_weights(weights: &Weights) -> Outcome<()> {
    within("kill", weights.kill, 0.0..=100.0)?;
    within("soak", weights.soak, 0.0..=100.0)?;
    within("score", weights.score, 0.0..=100.0)?;
    within("spawn", weights.spawn, 0.0..=100.0)?;
    within("support", weights.support, 0.0..=100.0)?;
    Ok(())
}

fn check_battlefield(field: &Battlefield) -> Outcome<()> {
    within("attrition", field.attrition, 0.0..=1.0)?;
    within("sight", field.sight, 0.0..=1.0)?;
    within("good_position", field.good_position, 0.0..=1.0)?;
    within("contact", field.contact, 0.0..=1.0)?;
    within("shock_tests", field.shock_tests, 0.0..=1.0)?;
    within("gap", field.gap, 0.0..=100.0)?;
    within("enemy_advance", field.enemy_advance, 0.0..=100.0)?;
    within("objective", field.objective, 0.0..=10_000.0)?;
    Ok(())
}

fn check_mix(key: &str, units: &[Weighted]) -> Outcome<()> {
    counted(key, units, 1..=MOST_IN_A_MIX)?;
    let is_sound =
        |entry: &Weighted| (0.0..=1000.0).contains(&entry.weight) && entry.unit.points > 0;
    let has_weight = units.iter().any(|entry| entry.weight > 0.0);
    if !units.iter().all(is_sound) || !has_weight {
        return Err(Problem::at(
            key,
            "every unit needs points and a weight from 0 to 1000, and some weight must be above 0",
        ));
    }
    Ok(())
}
