//! The tables of spells, armour and nations beside the unit table, and spells in mods.

use crate::support::{Folder, repository};
use serde_json::{Value, json};

pub const QUESTION: &str = "version = 1\nkind = 'dominions'\nrules = 'dom6'\nview = 'best'\ntables = ['BaseU.csv']\n\
    [[army.squads]]\nunits = [{ count = 30, morale = 10 }]\n[[sets]]\n[[sets.mages]]\npaths = { fire = 2 }\n";

/// A copy of the sample tables, each changed in this way.
fn tables_with(change: impl Fn(&str) -> String) -> Folder {
    let folder = Folder::new();
    let samples = repository().join("tests/samples/dominions/gamedata");
    for entry in samples.read_dir().unwrap().flatten() {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        folder.write(entry.file_name().to_str().unwrap(), change(&text));
    }
    folder
}

pub fn tables() -> Folder {
    tables_with(str::to_owned)
}

fn import(folder: &Folder) -> Value {
    folder.json(&["import", "BaseU.csv"])
}

pub fn names(list: &Value) -> Vec<&str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item["name"].as_str().unwrap()).collect()
}

/// The result of importing a mod, whose commands are given on one line.
fn modded(commands: &str) -> Value {
    let folder = tables();
    folder.write("it.dm", commands.replace(" #", "\n#"));
    folder.json(&["import", "it.dm", "--catalogues", "BaseU.csv"])
}

#[test]
fn units_get_their_armour_resistances_and_paths() {
    let result = import(&tables());
    let units = &result["units"];
    assert_eq!(result["warnings"], json!([]));
    assert_eq!([&units[0]["protection"], &units[0]["parry"]], [14, 4]);
    assert_eq!(units[1]["resistances"], json!({ "fire": 15 }));
    assert_eq!(units[3]["paths"], json!({ "fire": 2 }));
    assert_eq!(units[3]["random_paths"][0]["among"], json!(["fire", "air"]));
}

#[test]
fn battle_spells_are_read_with_their_scaling_and_what_follows_them() {
    let spells = &import(&tables())["spells"];
    assert_eq!(
        names(spells),
        [
            "Lamp Oil",
            "Heath Lightning",
            "Call Hounds",
            "Corpse Candles"
        ]
    );
    assert_eq!(
        spells[0]["effects"],
        json!([
            { "damage": 10, "damage_per_level": 2, "squares": 1, "squares_per_level": 1, "armour": "piercing", "element": "fire" },
            { "damage": 4, "squares": 3, "armour": "piercing", "element": "fire" },
        ])
    );
    assert_eq!(
        spells[2]["left_out"],
        json!(["a summons of beings that attack both sides"])
    );
    assert_eq!(spells[3]["nations"], json!(["EA Saltmere"]));
}

#[test]
fn spells_are_searched_by_name_path_and_school_and_units_by_nation() {
    let folder = tables();
    let found = |search: &str| folder.json(&["import", "BaseU.csv", "--search", search]);
    assert_eq!(names(&found("lamp")["spells"]), ["Lamp Oil"]);
    assert_eq!(names(&found("air")["spells"]), ["Heath Lightning"]);
    assert_eq!(names(&found("F1 thaum")["spells"]), ["Corpse Candles"]);
    assert_eq!(
        names(&found("ma fenmark")["units"]),
        ["Dyke Warden", "Cinder Hound", "Reeve", "Lamp Witch"]
    );
}

#[test]
fn tables_read_the_same_as_a_spreadsheet_saves_them() {
    let saved = tables_with(|text| {
        let (header, rows) = text.split_once('\n').unwrap();
        let text = format!("\u{feff}My table\n\n{}\n\n{rows}", header.to_uppercase());
        text.replace('\t', " ; ").replace('\n', "\r\n")
    });
    assert_eq!(import(&saved), import(&tables()));
}

#[test]
fn a_missing_table_or_a_bad_row_is_named_and_the_rest_loads() {
    let folder = tables();
    std::fs::remove_file(folder.path("armors.csv")).unwrap();
    folder.write(
        "spells.csv",
        folder
            .read("spells.csv")
            .replace("Lightning\t2", "Lightning\ttwo"),
    );
    let result = import(&folder);
    let warnings = result["warnings"].to_string();
    assert!(
        warnings.contains("armors.csv is not beside the unit table"),
        "{warnings}"
    );
    assert!(
        warnings.contains("spells.csv, line 4, school"),
        "{warnings}"
    );
    assert_eq!(
        names(&result["spells"]),
        ["Lamp Oil", "Call Hounds", "Corpse Candles"]
    );
    assert_eq!(names(&result["nations"]), ["MA Fenmark", "EA Saltmere"]);
}

#[test]
fn an_empty_table_or_an_empty_cell_that_matters_is_named() {
    let spells = "id,name,school,path1,effect_record_id";
    for (file, text, warning) in [
        ("armors.csv", "id,type".to_owned(), "it has no rows"),
        ("spells.csv", spells.to_owned(), "it has no rows"),
        (
            "MagicSites.csv",
            "id,hmon1,hcom1".to_owned(),
            "it has no rows",
        ),
        (
            "protections_by_armor.csv",
            "zone_number,protection,armor_number\n2,,1".to_owned(),
            "line 2, protection: is empty",
        ),
        (
            "armors.csv",
            "id,type\n1,".to_owned(),
            "line 2, type: is empty",
        ),
        (
            "spells.csv",
            format!("{spells}\n1,,2,0,1"),
            "line 2, name: is empty",
        ),
        (
            "spells.csv",
            format!("{spells}\n1,Spark,,0,1"),
            "line 2, school: is empty",
        ),
        (
            "nations.csv",
            "id,name,era\n7,Fenmark,".to_owned(),
            "line 2, era: is empty",
        ),
    ] {
        let folder = tables();
        folder.write(file, text);
        let warnings = import(&folder)["warnings"].to_string();
        assert!(
            warnings.contains(file) && warnings.contains(warning),
            "{warnings}"
        );
    }
}

#[test]
fn a_ranking_has_the_tables_spells_and_only_his_own_nations() {
    let folder = tables();
    let ranking = |keys: &str| {
        folder.write("it.toml", format!("{QUESTION}{keys}"));
        folder.json(&["run", "it.toml"])
    };
    let stranger = ranking("");
    assert!(names(&stranger["spells"]).contains(&"Lamp Oil"));
    assert!(!names(&stranger["spells"]).contains(&"Corpse Candles"));
    assert_eq!(
        stranger["unranked"],
        json!([
            { "name": "Phoenix Power", "reason": "It is cast on himself, so it is ranked only in a fight" },
            { "name": "Call Hounds", "reason": "Not simulated: a summons of beings that attack both sides" },
        ])
    );
    assert!(names(&ranking("nation = 'ea saltmere'")["spells"]).contains(&"Corpse Candles"));
}

#[test]
fn a_spell_that_is_not_simulated_is_never_shown_as_doing_nothing() {
    let folder = tables();
    let run = |script: &str| {
        let question = QUESTION.replace("'best'", "'routed'");
        folder.write("it.toml", format!("{question}script = [{script}]"));
        let run = folder.run(&["run", "it.toml"]);
        (run.code, run.output + &run.errors)
    };
    for (script, code) in [("'Call Hounds'", 2), ("'Call Hounds', 'Lamp Oil'", 0)] {
        let (found, text) = run(script);
        assert!(
            found == Some(code) && text.contains("Call Hounds is not simulated: it is a summons"),
            "{text}"
        );
    }
}

#[test]
fn a_scenario_whose_tables_have_gone_says_so_and_has_the_built_in_spells() {
    let run = Folder::with("it.toml", QUESTION).run(&["run", "it.toml"]);
    let text = run.output + &run.errors;
    assert!(
        run.code == Some(0) && text.contains("BaseU.csv is missing") && text.contains("Fireball"),
        "{text}"
    );
}

#[test]
fn a_mod_adds_copies_and_changes_spells() {
    let result = modded(
        "#selectspell \"Lamp Oil\" #damage 3011 #nextspell 0 #end \
        #newspell #copyspell 3 #name \"Great Lightning\" #pathlevel 0 4 #aoe 1002 #fatiguecost 250 #restricted 7 #end \
        #newspell #name \"Wail\" #school 5 #path 0 5 #effect 4 #damage 2 #aoe 666 #spec 262144 #end",
    );
    let spells = &result["spells"];
    assert_eq!(result["warnings"], json!([]));
    assert_eq!(spells[0]["effects"].as_array().unwrap().len(), 1);
    assert_eq!(spells[0]["effects"][0]["damage_per_level"], 3);
    let copy = &spells[4];
    assert_eq!(
        [&copy["level"], &copy["gems"], &copy["fatigue"]],
        [4, 2, 50]
    );
    assert_eq!(copy["nations"], json!(["MA Fenmark"]));
    assert_eq!(
        copy["effects"],
        json!([{ "damage": 12, "squares": 2, "squares_per_level": 1, "armour": "negating", "element": "shock" }])
    );
    assert_eq!(
        spells[5]["effects"],
        json!([{ "fear": 2, "battlefield": 1.0 }])
    );
}

#[test]
fn a_mod_s_armour_and_resistances_count() {
    let result = modded(
        "#newarmor 400 #name \"Bog Iron\" #type 5 #prot 20 #end \
        #selectmonster 5 #armor \"Bog Iron\" #coldres 5 #end",
    );
    let unit = &result["units"][4];
    assert_eq!(unit["protection"], 18);
    assert_eq!(unit["resistances"], json!({ "cold": 5 }));
}

#[test]
fn faults_in_a_mod_s_spells_are_told() {
    for (commands, warning) in [
        (
            "#selectspell \"Nope\" #end",
            "line 1: #selectspell names spell",
        ),
        (
            "#newspell #path 2 0 #end",
            "line 2: #path must start with 0 or 1",
        ),
        ("#newspell #damage #end", "#damage lacks its number"),
    ] {
        let warnings = modded(commands)["warnings"].to_string();
        assert!(warnings.contains(warning), "{warnings}");
    }
    let ring = modded("#selectspell 2 #nextspell 1 #end");
    assert!(
        ring["spells"][0]["left_out"]
            .to_string()
            .contains("its further effect")
    );
}

#[test]
fn a_mod_s_spell_is_read_by_its_numbers() {
    let changed =
        |commands: &str| modded(&format!("#selectspell 4 {commands} #end"))["spells"][2].take();
    let summons = changed("#effect 1 #damagemon \"Cinder Hound\" #nreff 3");
    assert_eq!(summons["effects"], json!([{ "bolts": 3, "summons": 2 }]));
    assert_eq!(summons["units"][0]["name"], "Cinder Hound");
    assert_eq!(
        summons["left_out"],
        json!(["petrifying attackers (Cinder Hound)"])
    );
    assert_eq!(
        changed("#effect 10 #damage 130")["effects"],
        json!([{ "grants": ["luck", "strength"] }])
    );
    assert_eq!(
        changed("#effect 1 #damage 777")["left_out"],
        json!(["a summons of the unknown unit 777"])
    );
}
