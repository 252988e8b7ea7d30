//! Input past a stated limit is refused, within 1 GB of address space and 20 s of processor time.

#![cfg(target_os = "linux")]

use crate::samples::*;
use crate::support::{COMMANDER, Folder};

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
