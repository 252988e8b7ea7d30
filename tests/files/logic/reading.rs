//! Scenario files as people really write them, and as they really get them wrong.

use crate::support::{COMMANDER, Folder, refusal};
use wargauge_workbench::scenario::document::Document;

#[test]
fn ordinary_forms_read_like_the_clean_file() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{COMMANDER}");
    let printed = "Version = 1.0\nKIND = 'Morale'\n\nrules = 'Dom 6'\nspells = 'Blood Rain'\nmorale = ' 14 '\n'Squad Size' = 1";
    let json = r#" {"version": 1, "kind": "morale", "rules": "dom6", "spells": ["blood_rain"], "morale": 14, "squadSize": 1, "seed": null}"#;
    let forms: [Vec<u8>; 9] = [
        marked.clone().into(),
        COMMANDER.replace('\n', "\r\n").into(),
        COMMANDER.replace('\n', "\r").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(COMMANDER, u16::to_le_bytes),
        [b"# V\xf6lva\n", COMMANDER.as_bytes()].concat(),
        printed.into(),
        json.into(),
    ];
    for form in forms {
        assert_eq!(
            Document::open(&Folder::with("form.txt", form).path("form.txt")),
            Document::parse(COMMANDER)
        );
    }
}

#[test]
fn each_fault_names_its_place_and_cause() {
    for (from, to, message) in [
        (
            "morale = 14",
            "moral = 14",
            "line 5, moral: unknown key \"moral\"; did you mean \"morale\"?",
        ),
        (
            "blood-rain",
            "blod-rain",
            "line 4, spells[0]: unknown choice \"blod-rain\"; did you mean \"blood-rain\"?",
        ),
        (
            "14",
            "14.5",
            "line 5, morale: expected a whole number, found 14.5",
        ),
        ("14", "'1.000'", "expected a whole number"),
        (
            "14",
            "nan",
            "line 5: not valid TOML: a number must be finite",
        ),
        ("14", "", "line 5: not valid TOML"),
        (
            "size = 1",
            "size = -1",
            "squad_size: cannot be negative: -1",
        ),
        ("morale = 14", "", "the key \"morale\" is missing"),
        (
            "morale = 14",
            "morale = 14\nMorale = 15",
            "morale: is given twice",
        ),
        (
            "version = 1",
            "version = 3",
            "format version 3, from a newer Wargauge",
        ),
        (
            "\"blood-rain\"",
            "'blood-rain', 'Blood Rain'",
            "spells: Blood Rain is listed twice",
        ),
        (
            "size = 1",
            "size = 1\ntrials = 10\nprecision = 1",
            "either trials or precision",
        ),
        (
            "size = 1",
            "size = 1\ncompare = { by = 'morale', values = [10, 500] }",
            "compare.values[1]: must be from 0 to 99",
        ),
        (
            "size = 1",
            "size = 1\nview = 'heat'",
            "did you mean \"heat-map\"?",
        ),
    ] {
        let refusal = refusal(&COMMANDER.replace(from, to));
        assert!(refusal.contains(message), "{refusal}");
    }
    assert!(refusal(r#"{"version": 1, "version": 1}"#).contains("given twice"));
}

#[test]
fn huge_deep_and_binary_files_are_refused() {
    for deep in [
        format!("a = {}", "[".repeat(100_000)),
        "{\"a\":".repeat(100_000),
        format!("a:\n {}", "[".repeat(100_000)),
    ] {
        assert!(refusal(&deep).contains("not valid"));
    }
    for (bytes, message) in [
        (vec![b' '; 9 << 20], "larger than the limit of 8 MB"),
        (b"\x89PNG\0\0".to_vec(), "not a text file"),
    ] {
        assert!(
            Document::open(&Folder::with("it", bytes).path("it"))
                .unwrap_err()
                .to_string()
                .contains(message)
        );
    }
}
