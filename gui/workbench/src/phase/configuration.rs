//! The original program's `battle_configuration.yaml`.

use super::scenario::BattleScenario;
use crate::base::{Outcome, names};
use crate::files;
use serde::Deserialize;
use serde_json::{Value, json};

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
        Some(files::from_tree(tree).and_then(scenario_of))
    }
}

fn scenario_of(file: File) -> Outcome<BattleScenario> {
    let configuration = file.battle_configuration.unwrap_or_default();
    // The file names no armies, so two random ones stand in.
    let army = json!({ "size": 1000 });
    Ok(BattleScenario {
        special_events: configuration.enable_special_events.unwrap_or(true),
        valid_unit_types: configuration.valid_unit_types,
        ..files::from_tree(&json!({ "armies": [army, army] }))?
    })
}
