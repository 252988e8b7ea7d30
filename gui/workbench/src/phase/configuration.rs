//! The original program's `battle_configuration.yaml`.

use super::content::{Content, RANDOM};
use super::scenario::{ArmyEntry, Attacker, BattleScenario, Goal};
use crate::base::{Outcome, names};
use crate::files;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct File {
    battle_configuration: Option<Configuration>,
}

#[derive(Default, Deserialize)]
struct Configuration {
    enable_special_events: Option<bool>,
    valid_unit_types: Option<Vec<String>>,
}

impl BattleScenario {
    /// Reads the original program's configuration, if that is what the tree is.
    pub(crate) fn from_configuration(tree: &Value) -> Option<Outcome<Self>> {
        let tree = tree.get("parameters").unwrap_or(tree);
        let mut keys = tree.as_object()?.keys();
        if !keys.any(|key| names::same(key, "battle_configuration")) {
            return None;
        }
        Some(files::from_tree(tree).map(scenario_of))
    }
}

fn scenario_of(file: File) -> BattleScenario {
    let configuration = file.battle_configuration.unwrap_or_default();
    // The file names no armies, so two random ones stand in.
    let army = ArmyEntry {
        size: Some(1000),
        ..ArmyEntry::default()
    };
    BattleScenario {
        terrain: RANDOM.to_owned(),
        attacker: Attacker::Random,
        special_events: configuration.enable_special_events.unwrap_or(true),
        valid_unit_types: configuration.valid_unit_types,
        rout_at: 0.0,
        trials: None,
        precision: None,
        seed: None,
        armies: [army.clone(), army],
        goal: Goal::default(),
        content: Content::default(),
    }
}
