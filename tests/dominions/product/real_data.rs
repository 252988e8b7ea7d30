//! Imports of the real Dominions tables, which are not ours to ship.
//! `WARGAUGE_REFERENCE=FOLDER cargo test -- --ignored`.

use crate::support::{Folder, reference};
use serde_json::{Value, json};

#[test]
#[ignore = "needs the real data"]
fn both_dominions_tables_are_read_whole() {
    let read = |game: &str| {
        Folder::new().json(&[
            "import",
            reference(&format!("data/dominions/{game}/BaseU.csv"))
                .to_str()
                .unwrap(),
        ])
    };
    let (dom6, dom5) = (read("dom6"), read("dom5"));
    for (table, game, counts) in [
        // Of the 583 with morale 30 in the table, 21 gain more from Death 4.
        (&dom6, "dom6", [4091, 311, 583 - 21, 319]),
        (&dom5, "dom5", [3469, 228, 518, 297]),
    ] {
        let count = |test: fn(&&Value) -> bool| {
            table["units"]
                .as_array()
                .unwrap()
                .iter()
                .filter(test)
                .count()
        };
        let found = [
            count(|_| true),
            count(|unit| unit["morale"] == 50),
            count(|unit| unit["morale"] == 30),
            count(|unit| unit["fear"].is_u64()),
        ];
        assert_eq!(
            (&table["rules"], &table["warnings"], found),
            (&json!(game), &json!([]), counts)
        );
    }
    for (id, name, morale, per_square) in [
        (18, "Militia", 8, 3),
        (20, "Heavy Cavalry", 10, 2),
        (90, "Lava Warrior", 14, 2),
        (747, "Heart Companion", 13, 5),
        (195, "Longdead", 50, 3),
        (216, "Dragon", 30, 1),
    ] {
        let unit = dom6["units"]
            .as_array()
            .unwrap()
            .iter()
            .find(|unit| unit["id"] == id)
            .unwrap();
        assert_eq!(
            json!([unit["name"], unit["morale"], unit["per_square"]]),
            json!([name, morale, per_square])
        );
        assert_eq!(unit["fear"].as_u64(), (id == 216).then_some(10));
    }
}
