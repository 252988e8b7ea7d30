//! The settings outlast other windows, commands and damage.

use crate::app::common::settings::{change, rule, set_aside, stored};
use crate::support::{Folder, repository};
use serde_json::json;
use std::path::{Path, PathBuf};
use wargauge_workbench::scenario::settings::{SettingsFile, Theme};

#[test]
fn each_program_writes_only_what_it_has_changed() {
    let home = Folder::new();
    let home = &home.path("");
    change(home, |own| own.corrections.remember(rule("Old")));
    let (mut file, mut mine) = SettingsFile::open(home);
    change(home, |other| {
        other.corrections.remember(rule("Theirs"));
        other.catalogues = Some("download".into());
        other.unit_files.push("dom6".into());
    });
    mine.corrections.forget(&rule("Old"));
    mine.corrections.remember(rule("Mine"));
    mine.unit_files.push("my.dm".into());
    mine.theme = Theme::Dark;
    file.save(&mut mine).unwrap();
    mine.note_recent(Path::new("it.toml"));
    file.save(&mut mine).unwrap();

    let all = stored(home);
    let kept = ["Old", "Theirs", "Mine"].map(|name| all.corrections.has(&rule(name)));
    assert_eq!(kept, [false, true, true]);
    assert_eq!(all.unit_files, ["dom6", "my.dm"].map(PathBuf::from));
    assert_eq!(
        (all.theme, all.catalogues),
        (Theme::Dark, Some("download".into()))
    );
    assert!(mine.corrections.has(&rule("Theirs")));
}

#[test]
fn programs_that_write_at_once_lose_nothing() {
    let folder = Folder::new();
    let home = &folder.path("");
    let names = |writer: usize| (0..5).map(move |number| format!("Rule {writer}.{number}"));
    std::thread::scope(|scope| {
        for writer in 0..3 {
            scope.spawn(move || {
                let (mut file, mut settings) = SettingsFile::open(home);
                for name in names(writer) {
                    settings.corrections.remember(rule(&name));
                    // A write that finds the file busy is tried again, as the window does.
                    assert!((0..100).any(|_| file.save(&mut settings).is_ok()));
                }
            });
        }
    });
    let corrections = stored(home).corrections;
    assert!(
        (0..3)
            .flat_map(names)
            .all(|name| corrections.has(&rule(&name)))
    );
}

#[test]
fn damage_costs_only_the_value_that_it_is_in() {
    let folder = Folder::new();
    change(&folder.path(""), |own| {
        own.theme = Theme::Dark;
        own.datacards = Some("cards".into());
        own.corrections.remember(rule("First"));
        own.corrections.remember(rule("Second"));
        own.unit_files = vec!["a.dm".into()];
    });
    let whole = folder.read("settings.json");
    let cut = whole.find("Second").unwrap();
    for (text, has_theme, has_second, has_mod) in [
        (whole.replace("\"dark\"", "\"Dark\""), true, true, true),
        (whole.replace("\"dark\"", "7"), false, true, true),
        (whole.replace("\"dark\",", "\"dark\""), true, true, true),
        (whole.replace("\"a.dm\"", "\"a.dm\","), true, true, true),
        (whole.replace("].\"", "].\","), true, true, true),
        (whole.replace("a.dm", "C:\\mods\\a.dm"), true, true, false),
        (
            whole.replace("\"Second\",", "\"Second\", \"cost\": \"dear\","),
            true,
            false,
            true,
        ),
        (whole[..cut].to_owned(), true, false, false),
    ] {
        let home = Folder::with("settings.json", &text);
        let (mut file, settings) = SettingsFile::open(&home.path(""));
        assert!(
            file.take_damage().unwrap().contains("settings-damaged"),
            "{text}"
        );
        assert_eq!(set_aside(&home.path("")), [text.as_str()]);
        assert!(
            settings.corrections.has(&rule("First")) && settings.datacards.is_some(),
            "{text}"
        );
        let kept = (
            settings.theme == Theme::Dark,
            settings.corrections.has(&rule("Second")),
            settings.unit_files.len() == 1,
        );
        assert_eq!(kept, (has_theme, has_second, has_mod), "{text}");

        let (mut again, mended) = SettingsFile::open(&home.path(""));
        assert_eq!((again.take_damage(), mended), (None, settings));
    }
}

#[test]
fn a_later_releases_key_is_written_back() {
    let home = Folder::with("settings.json", r#"{ "lists": ["mine"] }"#);
    change(&home.path(""), |own| own.theme = Theme::Light);
    assert!(home.read("settings.json").contains("\"mine\""));
}

#[test]
fn the_settings_of_each_version_open_whole() {
    let saved = |name| std::fs::read_to_string(repository().join("fixtures/saved").join(name));
    let tree = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    for name in ["v1.settings", "v2.settings"] {
        let text = saved(name).unwrap();
        let home = Folder::with("settings.json", &text);
        let (mut file, mut settings) = SettingsFile::open(&home.path(""));
        file.save(&mut settings).unwrap();
        assert_eq!(file.take_damage(), None);
        let mut expected = tree(&text);
        expected["version"] = 2.into();
        assert_eq!(tree(&home.read("settings.json")), expected);
    }
}

#[test]
fn a_correction_of_version_1_still_follows_the_losses_in_its_wording() {
    let text = "While this model has 1-5 wounds remaining, its guns wander.";
    let clause =
        json!({ "who": "model", "switch": true, "effects": [{ "change": "hit", "value": "-1" }] });
    let rule = json!({ "name": "Damaged", "status": "switch", "text": text, "clauses": [clause] });
    let losses_of = |settings: serde_json::Value| {
        let home = Folder::with("settings.json", settings.to_string());
        let (_, settings) = SettingsFile::open(&home.path(""));
        json!(settings.corrections)[0]["clauses"][0]["needs"].clone()
    };
    assert_eq!(
        losses_of(json!({ "corrections": [rule] })),
        json!(["wounds-at-most 5"])
    );
    assert_eq!(
        losses_of(json!({ "version": 2, "corrections": [rule] })),
        json!(null)
    );
}
