//! The JSON Schema of scenario files, for editors. It describes the spelling that the app saves.

use super::kinds::Kind;
use crate::files::FORMAT_VERSION;
use crate::wh40k::units::short_keys;
use schemars::SchemaGenerator;
use serde_json::{Value, json};

/// The schema of a file of any kind.
pub fn of_scenarios() -> Value {
    let mut generator = SchemaGenerator::default();
    let cases: Vec<Value> = Kind::ALL
        .iter()
        .map(|&kind| case(kind, &mut generator))
        .collect();
    short_keys::describe(&mut generator);
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wargauge scenario",
        "type": "object",
        "required": ["version", "kind"],
        "properties": {
            "version": {
                "description": "The format version.",
                "type": "integer",
                "minimum": 1,
                "maximum": FORMAT_VERSION,
            },
            "kind": { "description": "What sort of question this is.", "enum": Kind::ALL },
            "title": { "description": "What the scenario is about.", "type": "string" },
            "expect": { "description": "Known answers, for `wargauge check`.", "type": "object" },
        },
        "allOf": cases,
        "$defs": generator.take_definitions(true),
    })
}

/// The part of the schema that holds for one kind.
fn case(kind: Kind, generator: &mut SchemaGenerator) -> Value {
    let mut keys = kind.schema(generator).to_value();
    let views: Vec<&str> = kind.views().iter().map(|view| view.key()).collect();
    keys["properties"]["view"] = json!({ "description": "The view to compute.", "enum": views });
    for shared in ["$schema", "version", "kind", "title", "expect"] {
        keys["properties"][shared] = true.into();
    }
    json!({
        "if": { "properties": { "kind": { "const": kind } }, "required": ["kind"] },
        "then": keys,
    })
}
