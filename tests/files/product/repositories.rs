//! The public repositories as people get them: a folder or GitHub's zip, with much else in it.

use crate::samples::{CATALOGUE, DATACARDS, MOD, SYSTEM, UNIT_TABLE, zipped};
use crate::support::Folder;
use crate::window::Window;
use eframe::egui::{Key, Modifiers};
use serde_json::Value;
use wargauge_workbench::files::Syntax;

/// Writes `it.zip`, and the same files below `unpacked/it`.
fn repository(files: &[(impl AsRef<str>, &str)]) -> Folder {
    let folder = Folder::new();
    let mut entries = Vec::new();
    for (path, text) in files {
        let path = format!("it-main/{}", path.as_ref());
        folder.write(&format!("unpacked/{path}"), text);
        entries.push((path, text.as_bytes()));
    }
    let entries: Vec<_> = entries
        .iter()
        .map(|(path, bytes)| (path.as_str(), *bytes))
        .collect();
    folder.write("it.zip", zipped(&entries));
    folder
}

const FORMS: [&str; 3] = ["it.zip", "unpacked", "unpacked/it-main"];

fn imported(name: &str, text: &str) -> Value {
    Folder::with(name, text).json(&["import", name])
}

#[test]
fn of_game_datacards_only_the_armies_are_read() {
    let patrol = DATACARDS.replace("Wick Squad", "Patrol Wicks");
    let flagged = patrol.replacen('{', "{ \"isCombatPatrol\": true,", 1);
    let tenth =
        r#"{ "datasheets": [{ "source": "40k-10e", "abilities": { "core": ["Leader"] } }] }"#;
    let core = r#"{ "compatibleDataVersion": 1, "stratagems": [{ "name": "Try Again" }] }"#;
    let folder = repository(&[
        ("10th/combatpatrol/index.json", "[]"),
        ("10th/gdc/lamplighters.json", tenth),
        ("10th/json/lamplighters.json", tenth),
        ("11th/gdc/a_patrol.json", &flagged),
        ("11th/gdc/combatpatrol/lamplighters.json", &patrol),
        ("11th/gdc/core.json", core),
        ("11th/gdc/core/rules.json", r#"{ "rules": [] }"#),
        ("11th/gdc/lamplighters.json", DATACARDS),
        (
            "aos/gdc/ogres.json",
            r#"{ "source": "aos", "compatibleDataVersion": 1 }"#,
        ),
    ]);
    let armies = imported("cards.json", DATACARDS);
    for path in FORMS.into_iter().chain(["unpacked/it-main/11th/gdc"]) {
        assert_eq!(folder.json(&["import", path]), armies, "{path}");
    }
    let patrols = folder.run(&["import", "unpacked/it-main/11th/gdc/combatpatrol"]);
    assert!(patrols.output.contains("Patrol Wicks"));
    let errors = folder.run(&["import", "unpacked/it-main/10th"]).errors;
    assert!(errors.contains("use BSData's wh40k-10e"), "{errors}");
}

#[test]
fn a_skipped_file_of_bsdata_is_named_without_its_folder() {
    let folder = repository(&[
        (".github/settings.json", "{}"),
        ("README.md", "Hello"),
        ("broken.cat", "<catalogue"),
        ("system.gst", SYSTEM),
        ("wardens.json", CATALOGUE),
    ]);
    let result = folder.json(&["import", "it.zip"]);
    assert_eq!(result["units"][0]["name"], "Warden Squad");
    assert!(
        result["warnings"][0]
            .as_str()
            .unwrap()
            .starts_with("Skipped broken.cat: ")
    );
    assert_eq!(
        folder.json(&["import", folder.path("unpacked").to_str().unwrap()]),
        result
    );
}

#[test]
fn the_inspector_opens_with_all_its_pictures() {
    let mut files = vec![
        ("gamedata/BaseU.csv".to_owned(), UNIT_TABLE),
        (
            "gamedata/nations.csv".to_owned(),
            "id\tname\tera\n5\tMarsh\t1\n",
        ),
        ("package.json".to_owned(), "{}"),
    ];
    files.extend((0..16_000).map(|id| (format!("images/sprites/{id}.png"), "")));
    let folder = repository(&files);
    folder.write("marsh.dm", MOD);
    let table = "unpacked/it-main/gamedata/BaseU.csv";
    let alone = folder.json(&["import", table]);
    assert_eq!(alone["nations"].as_array().unwrap().len(), 1);
    let modded = folder.json(&["import", "marsh.dm", "--catalogues", table]);
    for path in FORMS {
        assert_eq!(folder.json(&["import", path]), alone, "{path}");
        assert_eq!(
            folder.json(&["import", "marsh.dm", "--catalogues", path]),
            modded
        );
    }
    assert!(Window::at_home(&folder.path(""), Some("it.zip")).shows("6 units"));
}

#[test]
fn a_large_datacards_file_may_start_with_a_comment() {
    let padded = DATACARDS.replacen('{', &format!("{{{}", " ".repeat(300_000)), 1);
    let clean = imported("cards.json", DATACARDS);
    let long = format!("/* {} */", "Mine. ".repeat(1000));
    for comment in ["// Mine\n", "# Mine\n", &long] {
        assert_eq!(imported("cards.json", &format!("{comment}{padded}")), clean);
    }
}

#[test]
fn two_folders_both_reach_the_ledger() {
    let folder = Folder::with("bsdata/wardens.json", CATALOGUE);
    folder.write("cards/lamplighters.json", DATACARDS);
    let ledger = "version = 1\nkind = 'ledger'\narmy = 'Lamplighters'";
    folder.write("ledger.toml", ledger);
    let mut window = Window::at_home(&folder.path(""), Some("ledger.toml"));
    for path in ["bsdata", "cards"] {
        window
            .press(Modifiers::COMMAND, Key::L)
            .enter_path(&folder.path(path));
    }
    assert!(window.report().json.to_string().contains("Wick Squad"));

    let saved = window.document().to_share();
    let text = saved.to_text(Syntax::Toml).unwrap();
    assert!(
        text.contains(r#"catalogues = ["bsdata", "cards"]"#),
        "{text}"
    );
    folder.write("saved.toml", text);
    assert!(
        folder
            .run(&["run", "saved.toml"])
            .output
            .contains("Wick Squad")
    );
}
