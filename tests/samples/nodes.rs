//! The parts that invented BSData catalogues are built from.

use serde_json::{Value, json};

/// A node of a catalogue, built a list at a time.
#[derive(Clone, serde::Serialize)]
pub struct Node(pub Value);

impl Node {
    pub fn new(name: &str, kind: &str) -> Self {
        Self(json!({ "id": name, "name": name, "type": kind }))
    }

    pub fn with(mut self, list: &str, item: impl serde::Serialize) -> Self {
        let list = self
            .0
            .as_object_mut()
            .unwrap()
            .entry(list)
            .or_insert(json!([]));
        list.as_array_mut().unwrap().push(json!(item));
        self
    }

    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0[key] = value.into();
        self
    }

    pub fn limits(self, min: u32, max: u32) -> Self {
        let limit = |kind, value| json!({ "id": kind, "type": kind, "value": value, "field": "selections", "scope": "parent" });
        self.with("constraints", limit("min", min))
            .with("constraints", limit("max", max))
    }

    pub fn has(self, option: Self) -> Self {
        let is_group = option.0["type"] == "group";
        self.with(
            if is_group {
                "selectionEntryGroups"
            } else {
                "selectionEntries"
            },
            option,
        )
    }

    pub fn carries(self, option: Self) -> Self {
        self.has(option.limits(1, 1))
    }

    pub fn costs(self, points: u32) -> Self {
        self.with("costs", json!({ "name": "pts", "value": points }))
    }

    pub fn costs_from(self, models: u32, points: u32) -> Self {
        let condition = json!({ "type": "atLeast", "value": models, "field": "selections", "scope": "self", "childId": "model", "includeChildSelections": true });
        self.with("modifiers", json!({ "type": "set", "field": "51b2-306e-1021-d207", "value": points, "conditions": [condition] }))
    }

    pub fn is(self, keyword: &str) -> Self {
        self.with(
            "categoryLinks",
            json!({ "name": keyword, "targetId": keyword.to_lowercase() }),
        )
    }

    pub fn profile(self, name: &str, kind: &str, stats: &[(&str, &str)]) -> Self {
        let stats: Vec<Value> = stats
            .iter()
            .map(|(name, text)| json!({ "name": name, "typeId": name, "$text": text }))
            .collect();
        self.with(
            "profiles",
            json!({ "id": name, "name": name, "typeName": kind, "characteristics": stats }),
        )
    }

    pub fn stats(self, name: &str, save: &str, wounds: &str) -> Self {
        self.profile(name, "Unit", &[("T", "4"), ("Sv", save), ("W", wounds)])
    }

    pub fn shoots(self, name: &str) -> Self {
        self.profile(
            name,
            "Ranged Weapons",
            &[
                ("A", "2"),
                ("BS", "3+"),
                ("S", "4"),
                ("AP", "0"),
                ("D", "1"),
            ],
        )
    }

    pub fn says(self, name: &str, text: &str) -> Self {
        self.profile(name, "Abilities", &[("Description", text)])
    }

    pub fn modifies(self, modifier: Value) -> Self {
        self.with("modifiers", modifier)
    }
}

pub fn model(name: &str) -> Node {
    Node::new(name, "model")
}

pub fn gear(name: &str) -> Node {
    Node::new(name, "upgrade")
}

pub fn gun(name: &str) -> Node {
    gear(name).shoots(name)
}

pub fn blade(name: &str) -> Node {
    gear(name).profile(
        name,
        "Melee Weapons",
        &[
            ("A", "3"),
            ("WS", "3+"),
            ("S", "4"),
            ("AP", "-1"),
            ("D", "1"),
        ],
    )
}

/// A group whose default is its first option.
pub fn group(name: &str, min: u32, max: u32, options: &[Node]) -> Node {
    let group = Node::new(name, "group")
        .limits(min, max)
        .set("defaultSelectionEntryId", options[0].0["id"].clone());
    options.iter().cloned().fold(group, Node::has)
}
