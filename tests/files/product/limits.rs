//! Input past a stated limit is refused, within 1 GB of address space and 20 s of processor time.

#![cfg(target_os = "linux")]

use crate::samples::*;
use crate::support::{COMMANDER, Folder};
use serde_json::json;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::origin::Origin;

fn is_refused(folder: &Folder, arguments: &[&str], message: &str) {
    let run = folder.run_after(
        "ulimit -v 1000000; ulimit -t 20; export RAYON_NUM_THREADS=2",
        arguments,
    );
    let errors: String = run.errors.chars().take(400).collect();
    assert!(
        run.code == Some(2) && errors.contains(message),
        "{arguments:?} gave {:?}, not \"{message}\": {errors}",
        run.code
    );
}

#[test]
fn huge_files() {
    let folder = Folder::with("panel.toml", WITH_PANEL);
    folder.write("rules.toml", WITH_RULES);
    for name in ["it", "it.dm", "it.csv"] {
        std::fs::File::create(folder.path(name))
            .unwrap()
            .set_len(8 << 30)
            .unwrap();
        is_refused(&folder, &["import", name], "larger than the limit");
    }
    for scenario in ["it", "panel.toml", "rules.toml", "/dev/zero"] {
        is_refused(&folder, &["run", scenario], "larger than the limit");
    }
}

#[test]
fn small_files_that_would_grow() {
    let aliases: String = (1..30)
        .map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1))
        .collect();
    let entities: String = (1..30)
        .map(|level| format!("<!ENTITY e{level} '&e{0};&e{0};&e{0};'>", level - 1))
        .collect();
    for (command, bytes, message) in [
        (
            "run",
            format!("a0: &a0 [1]\n{aliases}").into_bytes(),
            "not valid YAML",
        ),
        (
            "run",
            format!("a = {}", "[".repeat(400_000)).into(),
            "not valid TOML",
        ),
        (
            "run",
            format!("{COMMANDER}a = [{}]", "{a.b.c.d.e.f=1},".repeat(240_000)).into(),
            "limit",
        ),
        (
            "run",
            format!("{COMMANDER}a = [{}]", "{a=1},".repeat(240_000)).into(),
            "unknown key",
        ),
        (
            "run",
            format!("{COMMANDER}a = [{}]", "{a=1},".repeat(1_300_000)).into(),
            "limit",
        ),
        (
            "run",
            format!("{{\"a\":[{}1]}}", "{\"a\":1},".repeat(1_000_000)).into(),
            "limit",
        ),
        (
            "import",
            format!("<!DOCTYPE a [<!ENTITY e0 'a'>{entities}]><catalogue name='&e29;'/>").into(),
            "XML",
        ),
        (
            "import",
            format!("<catalogue>{}", "<a>".repeat(1_000_000)).into(),
            "nested more than",
        ),
        (
            "import",
            zipped(&[("bomb.cat", &vec![b' '; 40 << 20])]),
            "more than the limit of 32 MB",
        ),
        ("import", "Unit (5 pts)\n".repeat(100_000).into(), "limit"),
    ] {
        is_refused(&Folder::with("it", bytes), &[command, "it"], message);
    }
}

fn catalogue(id: usize, contents: &str) -> String {
    format!("<catalogue id='c{id}' name='C{id}' gameSystemId='sys'>{contents}</catalogue>")
}

#[test]
fn catalogues_that_are_too_much_only_together() {
    let rules = format!("<rules>{}</rules>", "<a/>".repeat(700_000));
    let files = [0, 1, 2].map(|id| (format!("{id}.cat"), catalogue(id, &rules)));
    let folder = Folder::with("list.txt", APP_LIST);
    for (name, text) in &files {
        folder.write(&format!("apart/{name}/{name}"), text);
        folder.write(
            &format!("beside/{name}z"),
            zipped(&[(name, text.as_bytes())]),
        );
    }
    let named = files
        .each_ref()
        .map(|(name, text)| (name.as_str(), text.as_bytes()));
    folder.write("all.zip", zipped(&named));
    let too_many = "limit of 2000000 entries in all";
    for path in ["all.zip", "apart", "beside/0.catz"] {
        is_refused(&folder, &["import", path], too_many);
    }
    let each = [0, 1, 2].map(|id| format!("--catalogues=apart/{id}.cat"));
    is_refused(
        &folder,
        &["import", "list.txt", &each[0], &each[1], &each[2]],
        too_many,
    );

    for id in 0..1001 {
        folder.write(&format!("many/{id}.cat"), catalogue(id, ""));
    }
    is_refused(
        &folder,
        &["import", "many"],
        "limit of 1000 catalogues in all",
    );
}

#[test]
fn bytes_that_are_too_many_only_together() {
    let folder = Folder::with("mod.dm", MOD);
    let padding = zipped(&[("a.cat", &vec![0; 30 << 20])]);
    for id in 0..13 {
        folder.write(&format!("zipped/{id}.catz"), &padding);
    }
    is_refused(
        &folder,
        &["import", "zipped"],
        "limit of 384 MB of catalogues in all",
    );

    folder.write("large.dm", format!("{MOD}--{}", "-".repeat(30 << 20)));
    let arguments = [&["import", "mod.dm"][..], &["--catalogues=large.dm"; 5]].concat();
    is_refused(
        &folder,
        &arguments,
        "limit of 128 MB of tables and mods in all",
    );
}

#[test]
fn small_entries_that_would_grow() {
    let empty_sheets = format!("{{\"datasheets\":[{}{{}}]}}", "{},".repeat(1_900_000));
    is_refused(
        &Folder::with("it", empty_sheets),
        &["import", "it"],
        "limit",
    );

    let rule = format!(
        "<sharedRules><rule id='r' name='Saga'><description>{}</description></rule></sharedRules>",
        "x".repeat(900_000)
    );
    let link = "<infoLinks><infoLink type='rule' targetId='r'/></infoLinks>";
    let unit =
        |id| format!("<selectionEntry id='u{id}' name='U' type='unit'>{link}</selectionEntry>");
    let units: String = (0..3000).map(unit).collect();
    let text = catalogue(
        0,
        &format!("{rule}<selectionEntries>{units}</selectionEntries>"),
    );
    is_refused(
        &Folder::with("it", text),
        &["import", "it"],
        "MB of rules on datasheets",
    );
}

#[test]
fn a_name_that_is_too_long_in_any_file() {
    let long = "Nä".repeat(501);
    let renamed = |text: &str, name: &str| {
        assert!(text.contains(name), "{name}");
        text.replace(name, &long)
    };
    let message = "is longer than the limit of 1000 characters";
    for (file, text) in [
        ("it.json", renamed(CATALOGUE, "Carbine")),
        (
            "it.gst",
            catalogue(0, &format!("<rules><rule name='{long}'/></rules>")),
        ),
        ("it.json", renamed(DATACARDS, "Snuffer")),
        ("it.json", renamed(DATACARDS, "Flare Up")),
        ("it.ros", renamed(ROSTER, "Warden Squad")),
        ("it.txt", renamed(APP_LIST, "Sky Whale")),
        ("it.csv", renamed(UNIT_TABLE, "Old Bones")),
        ("it.dm", format!("#newmonster\n#name \"{long}\"\n#end")),
    ] {
        is_refused(&Folder::with(file, text), &["import", file], message);
    }
    let titled = format!("title = '{long}'\n{COMMANDER}");
    let mut document = Document::parse(COMMANDER).unwrap();
    document.title.clone_from(&long);
    for (scenario, beside) in [
        (titled.as_str(), String::new()),
        (&document.to_line().unwrap(), String::new()),
        (WITH_PANEL, renamed(PANEL, "Trukk")),
        (WITH_PANEL, renamed(PANEL, "score")),
        (WITH_RULES, renamed(RULES, "Zeal")),
    ] {
        let folder = Folder::with("it", beside);
        folder.write("scenario.toml", scenario);
        is_refused(&folder, &["run", "scenario.toml"], message);
    }
    let unsaved = Origin::save_as(&document, &Folder::new().path("it.toml"), None);
    assert!(unsaved.is_err_and(|problem| problem.cause.contains(message)));
}

#[test]
fn the_longest_name_and_a_long_wording_open() {
    let (name, wording) = ("Nä".repeat(500), "The lamp burns low. ".repeat(5000));
    let cards = DATACARDS
        .replace("Long Shift", &name)
        .replace("Once per battle,", &wording);
    let folder = Folder::with("cards.json", cards);
    let unit = &folder.json(&["import", "cards.json"])["units"][0];
    let rules = unit["rules"].as_array().unwrap();
    let mut rule = rules
        .iter()
        .find(|rule| rule["name"] == name)
        .unwrap()
        .clone();
    rule["text"] = wording.as_str().into();
    let attack = json!({
        "version": 1,
        "kind": "attack",
        "weapons": [{ "count": 1, "attacks": 1, "strength": 4, "ap": 0, "damage": 1, "skill": 3 }],
        "target": { "models": unit["models"], "rules": [rule] },
    });
    folder.write("attack.json", attack.to_string());
    let mean = folder.json(&["run", "attack.json"])["wounds_lost"]["mean"].as_f64();
    // It hits on 3+, wounds on 3+, and is saved on 4+.
    assert!((mean.unwrap() - 2.0 / 9.0).abs() < 1e-9);

    folder.write(
        "it.dm",
        format!("#newmonster\n#name \"{name}\"\n#descr \"{wording}\"\n#end"),
    );
    assert_eq!(folder.json(&["import", "it.dm"])["units"][0]["name"], name);
}

#[test]
fn too_many_rows() {
    let panel = Folder::with(
        "it",
        format!("army,unit,grade\n{}", "Orks,Boyz,A\n".repeat(11_000)),
    );
    panel.write("panel.toml", WITH_PANEL);
    is_refused(&panel, &["run", "panel.toml"], "limit");
    is_refused(
        &Folder::with("it.dm", "#newmonster\n#end\n".repeat(51_000)),
        &["import", "it.dm"],
        "limit",
    );
}

#[test]
fn questions_too_large_to_answer() {
    for (dice, message) in [
        ("10000d1000000", "too many outcomes"),
        ("10001d6", "10,000 dice"),
        (&"(".repeat(400), "16 deep"),
    ] {
        is_refused(&Folder::new(), &["dice", dice], message);
    }
    for (keys, message) in [
        (
            "kind = 'attack'\nweapons = [{ count = 60000, attacks = 100, strength = 4, ap = 0, damage = 1, skill = 3 }]\ntarget.models = [{ count = 60000, toughness = 4, save = 3, wounds = 60000 }]",
            "must be from",
        ),
        (
            "kind = 'dominions'\nrules = 'dom6'\nsets = [{ sources = [{ spell = 'terror' }] }]\narmy.squads = [{ units = [{ count = 4000000000, morale = 10 }] }]",
            "must be from",
        ),
        (
            "kind = 'battle'\narmies = [{ size = 10 }, { size = 10 }]\ntrials = 1000000001",
            "must be from",
        ),
    ] {
        is_refused(
            &Folder::with("it", format!("version = 1\n{keys}")),
            &["run", "it"],
            message,
        );
    }
}
