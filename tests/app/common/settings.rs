//! What the logic and product tests of `settings` share.

use std::path::Path;
use wargauge_workbench::scenario::settings::{Settings, SettingsFile};
use wargauge_workbench::wh40k::units::{Rule, Source};

pub fn rule(name: &str) -> Rule {
    Rule {
        text: "It has \"marks\", such as { and ].".to_owned(),
        ..Rule::new(name, Source::Ability, Vec::new())
    }
}

/// Changes the settings as another program would.
pub fn change(home: &Path, edit: impl FnOnce(&mut Settings)) {
    let (mut file, mut settings) = SettingsFile::open(home);
    edit(&mut settings);
    file.save(&mut settings).unwrap();
}

pub fn stored(home: &Path) -> Settings {
    SettingsFile::open(home).1
}

pub fn set_aside(home: &Path) -> Vec<String> {
    let files = std::fs::read_dir(home)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let damaged = files.filter(|path| path.to_string_lossy().contains("settings-damaged"));
    damaged
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}
