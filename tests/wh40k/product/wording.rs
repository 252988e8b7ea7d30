//! The `rule` command.

use crate::support::Folder;
use crate::wh40k::common::wording::{are_close, effects, outcomes};
use serde_json::json;
use wargauge_workbench::wh40k::units::Status::*;
use wargauge_workbench::wh40k::wording::read_pasted_rule;

#[test]
fn a_pasted_rule_may_start_with_its_name_and_cost() {
    let text = "This unit's melee attacks have +1 to wound rolls.";
    assert_eq!(read_pasted_rule(text).unwrap().name, "Custom rule");
    let rule = read_pasted_rule(&format!("Cold Fury (2CP): {text}")).unwrap();
    assert_eq!(
        (&*rule.name, rule.cost, rule.status),
        ("Cold Fury", Some(2), Switch)
    );

    let folder = Folder::new();
    let printed = folder.json(&["rule", &format!("Cold Fury: {text}")]);
    assert_eq!(
        [&printed["name"], &printed["status"]],
        ["Cold Fury", "applied"]
    );
    assert!(are_close(
        &outcomes("attacker", json!({ "rules": [printed] })),
        &outcomes("attacker", json!({ "effects": effects("wound +1 melee") })),
    ));
    let empty = folder.run(&["rule", " "]);
    assert!(empty.code == Some(2) && empty.errors.contains("has no text"));
}
