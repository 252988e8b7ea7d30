//! Dominions mods, in the ways that people write them, and what magic paths give.

use crate::dominions::product::spell_tables::{QUESTION, names, tables};
use crate::support::{Folder, solve};
use crate::window::Window;
use serde_json::{Value, json};
use wargauge::app::Options;
use wargauge_workbench::scenario::Scenario;

const WITH_MOD: &str = "['BaseU.csv', 'it.dm']";

fn with_mod(text: &str) -> Folder {
    let folder = tables();
    folder.write("it.dm", text);
    folder
}

fn imported(text: &str) -> Value {
    with_mod(text).json(&["import", "it.dm", "--catalogues", "BaseU.csv"])
}

/// The result of importing a mod that must give no warning.
#[track_caller]
fn clean(text: &str) -> Value {
    let result = imported(text);
    assert_eq!(result["warnings"], json!([]), "{text}");
    result
}

#[track_caller]
fn entry(result: &Value, list: &str, key: &str, value: Value) -> Value {
    let mut entries = result[list].as_array().unwrap().iter();
    entries.find(|entry| entry[key] == value).unwrap().clone()
}

#[track_caller]
fn unit(result: &Value, id: u32) -> Value {
    entry(result, "units", "id", json!(id))
}

#[track_caller]
fn new_unit(commands: &str) -> Value {
    unit(&clean(&format!("#newmonster 6000 {commands} #end")), 6000)
}

#[track_caller]
fn spell(result: &Value, name: &str) -> Value {
    entry(result, "spells", "name", json!(name))
}

/// A nation's troops and commanders.
#[track_caller]
fn recruits(result: &Value, name: &str) -> Value {
    let nation = entry(result, "nations", "name", json!(name));
    json!([nation["troops"], nation["commanders"]])
}

/// Whether a Fire 2 mage of this nation has a spell ranked.
fn ranks(folder: &Folder, nation: &str, name: &str) -> bool {
    let question = QUESTION.replace("['BaseU.csv']", WITH_MOD);
    folder.write(
        "it.toml",
        format!("trials = 50\n{question}nation = '{nation}'"),
    );
    names(&folder.json(&["run", "it.toml"])["spells"]).contains(&name)
}

#[test]
fn every_command_is_read_wherever_it_stands() {
    for body in [
        "#name \"Toad\" #hp 17 #mor 14",
        "#descr \"He never ends\n#hp 17\n#mor 14\n#name \"Toad\"",
        "#descr \"He is -- well\"\n#name \"Toad\"\n#hp 17\n#mor 14",
        "#descr \"Of ##godname##,\nthe #1 in ##fear## and \"awe\".\" #hp 17\n#mor 14 #name \"Toad\"",
        "#descr \"Has #mor 3\" #name \"Toad\" of the bog\n- #hp +17.5 -- #hp 2\n\t#mor 14--\"brave\"",
        "#name \"Toad\n#hp 17 - was 12\r#mor 14",
    ] {
        let toad = new_unit(&format!("\n{body}\n"));
        assert_eq!(
            json!([toad["name"], toad["hit_points"], toad["morale"]]),
            json!(["Toad", 17, 14]),
            "{body}"
        );
    }
    for start in ["#description \"Unclosed", "#newevent #msg \"Unclosed\n#end"] {
        let result = clean(&format!("{start}\n#newmonster 6000\n#name \"Toad\"\n#end"));
        assert_eq!(unit(&result, 6000)["name"], "Toad");
    }
}

#[test]
fn a_block_without_its_end_is_kept_and_named() {
    let result = imported("#newmonster 6000 #hp 17\n#newitem #hp 3 #end\n#selectmonster 5 #mor 4");
    assert_eq!(unit(&result, 6000)["hit_points"], 17);
    assert_eq!(unit(&result, 5)["morale"], 4);
    assert_eq!(
        result["warnings"],
        json!([
            "it.dm, line 1: #newmonster has no #end.",
            "it.dm, line 3: #selectmonster has no #end."
        ])
    );
}

#[test]
fn a_name_means_what_has_it_now() {
    let result = clean(
        "#selectmonster 3 #name \"Old Reeve\" #end #newmonster 6000 #name \"Reeve\" #end
        #newmonster 6001 #name \"Reeve \" #end #selectmonster \"REEVE\" #mor 15 #end
        #selectmonster \"Reeve \" #mor 16 #end #selectmonster \"Any (5)\" #mor 17 #end",
    );
    let morales = [3, 6000, 6001, 5].map(|id| unit(&result, id)["morale"].clone());
    assert_eq!(morales, [13, 15, 16, 17]);
}

#[test]
fn high_levels_give_their_gifts_once() {
    for (skill, key, value) in [
        ("0 2", "resistances", json!(null)),
        ("0 3 #fireres -10", "resistances", json!({ "fire": -5 })),
        ("1 4", "resistances", json!({ "shock": 10 })),
        ("2 9", "resistances", json!({ "cold": 10 })),
        ("6 3", "resistances", json!({ "poison": 5 })),
        ("3 4 #prot 2", "protection", json!(5)),
        ("4 3", "magic_resistance", json!(10)),
        ("4 4", "magic_resistance", json!(11)),
        ("5 3", "morale", json!(10)),
        ("5 6", "morale", json!(20)),
        ("5 4 #mor 50", "morale", json!(50)),
        ("5 4 #mor 40", "morale", json!(49)),
        ("7 4", "traits", json!(["ignores-dread"])),
        ("8 3", "hit_points", json!(15)),
        ("8 5", "hit_points", json!(20)),
    ] {
        assert_eq!(
            new_unit(&format!("#magicskill {skill}"))[key],
            value,
            "{skill}"
        );
    }
    let result =
        clean("#newmonster 6000 #magicskill 5 4 #end #newmonster 6001 #copystats 6000 #end");
    let mut copy = unit(&result, 6001);
    assert_eq!(copy["morale"], 20);

    // In a scenario he has the stats that were saved, whatever his paths.
    copy.as_object_mut().unwrap().remove("per_square");
    let morale = |commander: &Value| {
        let question = json!({
            "version": 1, "kind": "dominions", "rules": "dom6", "view": "morale",
            "sets": [{}], "army": { "commanders": [commander] },
        });
        solve(&question.to_string()).json
    };
    let with_paths = morale(&copy);
    copy["paths"] = json!({});
    assert_eq!(with_paths, morale(&copy));
}

#[test]
fn boosts_change_the_paths_that_a_unit_has() {
    let skills = "#magicskill 0 2 #magicskill 5 2 #magicskill 9 2";
    for (boosts, paths) in [
        ("#magicboost 0 -1 #magicboost 1 3", [1, 2, 2]),
        ("#magicboost 51 1", [3, 2, 2]),
        ("#magicboost 52 -5", [2, 0, 2]),
        ("#magicboost 53 -2 #magicboost 0 2", [2, 0, 2]),
        ("#magicboost 9 1 #magicboost 9 2", [2, 2, 4]),
        ("#magicboost 0 1 #clearspec", [2, 2, 2]),
    ] {
        let mage = new_unit(&format!("{skills} {boosts}"));
        let level = |path: &str| mage["paths"][path].as_u64().unwrap_or(0);
        assert_eq!(["fire", "death", "holy"].map(level), paths, "{boosts}");
        assert_eq!(level("air"), 0);
    }
    assert!(new_unit("#magicskill 50 1 #magicboost 53 -1")["random_paths"].is_null());
}

#[test]
fn the_table_s_boosts_and_blessings_count() {
    let table = "id,name,mor,size,mountmnr,F,N,H,magicboostF,magicboostALL,autoblessed\n\
        1,Drake,18,9,,3,3,2,2,-2,1\n";
    let result = Folder::with("units.csv", table).json(&["import", "units.csv"]);
    let drake = unit(&result, 1);
    assert_eq!(drake["paths"], json!({ "fire": 3, "nature": 1, "holy": 2 }));
    assert_eq!(drake["resistances"], json!({ "fire": 5 }));
    assert_eq!(drake["traits"], json!(["blessed"]));
}

#[test]
fn skills_from_50_are_random_picks() {
    let picks =
        new_unit("#magicskill 50 1 #magicskill 51 2 #magicskill 52 1")["random_paths"].clone();
    assert_eq!(picks[0]["among"].as_array().unwrap().len(), 9);
    assert_eq!(
        picks[1],
        json!({ "percent": 100, "levels": 2, "among": ["fire", "air", "water", "earth"] })
    );
    assert_eq!(
        picks[2]["among"],
        json!(["astral", "death", "nature", "glamour", "blood"])
    );
}

#[test]
fn only_clear_resets_leadership() {
    let leadership = |clear: &str| {
        let unit = new_unit(&format!(
            "#goodleader #okundeadleader #poormagicleader {clear}"
        ));
        ["leadership", "undead_leadership", "magic_leadership"]
            .map(|key| unit[key].as_u64().unwrap_or(0))
    };
    assert_eq!(leadership("#clearspec #clearmagic"), [100, 50, 10]);
    assert_eq!(leadership("#clear"), [50, 0, 0]);
}

#[test]
fn a_resistance_of_100_is_an_inborn_one() {
    for (commands, resistances) in [
        (
            "#coldres 100 #shockres 100",
            json!({ "cold": 15, "shock": 15 }),
        ),
        ("#fireres 100 #heat 3", json!({ "fire": 25 })),
        ("#poisonres 100 #undead", json!({ "poison": 25 })),
        ("#fireres 100 #fireres 40", json!({ "fire": 40 })),
        ("#fireres 100 #clearspec", json!(null)),
    ] {
        assert_eq!(new_unit(commands)["resistances"], resistances, "{commands}");
    }
}

#[test]
fn armour_covers_the_parts_that_it_names() {
    for (commands, protection) in [
        ("#newarmor 500 #protparts 20 10 #type 5", 11),
        ("#selectarmor 500 #name \"Cap\" #prot 20 #type 6", 2),
        ("#newarmor 500 #copyarmor 1 #type 5", 13),
        ("#newarmor 500 #copyarmor 1 #clear", 0),
    ] {
        let result = clean(&format!("#selectmonster 5 #armor 500 #end {commands} #end"));
        let found = unit(&result, 5)["protection"].as_u64().unwrap_or(0);
        assert_eq!(found, protection, "{commands}");
    }
}

#[test]
fn a_new_spell_starts_as_the_game_s_blank_one() {
    let result = clean(
        "#newspell #name \"Pop\" #school 2 #end
        #selectspell 2000 #name \"Bang\" #school 2 #spec 576460752303423488 #end
        #selectspell 2001 #name \"Echo\" #damage 3 #aoe 4 #end",
    );
    let pop = spell(&result, "Pop");
    assert_eq!(
        json!([
            pop["path"],
            pop["level"],
            pop["range"],
            pop["range_per_level"]
        ]),
        json!(["fire", 1, 25, 5])
    );
    assert_eq!(pop["effects"], json!([{ "damage": 10, "missile": true }]));
    assert_eq!(
        spell(&result, "Bang")["effects"][1],
        json!({ "damage": 3, "squares": 4 })
    );
}

#[test]
fn bolts_from_500_grow_with_each_two_extra_levels() {
    let dead = |bolts: u32, level: u32| {
        let folder = with_mod(&format!(
            "#newspell #name \"Sparks\" #school 2 #pathlevel 0 3 #fatiguecost 0 #nreff {bolts} #end"
        ));
        let question = QUESTION
            .replace("['BaseU.csv']", WITH_MOD)
            .replace("'best'", "'routed'")
            .replace("fire = 2", &format!("fire = {level}"));
        folder.write(
            "it.toml",
            format!("trials = 200\n{question}script = ['Sparks']"),
        );
        folder.json(&["run", "it.toml"])["curves"][0]["dead"][2]
            .as_f64()
            .unwrap()
    };
    assert_eq!(dead(502, 4), dead(2, 4));
    assert_eq!(dead(502, 7), dead(4, 7));
    assert!(dead(502, 7) > dead(502, 4));
}

#[test]
fn a_spell_that_a_mod_takes_away_does_not_come_back_as_a_built_in_one() {
    let ranks_fireball = |text: &str| {
        let folder = with_mod(text);
        let spells = folder.read("spells.csv").replace("Lamp Oil", "Fireball");
        folder.write("spells.csv", spells);
        ranks(&folder, "MA Fenmark", "Fireball")
    };
    assert!(ranks_fireball("#selectspell 1 #notfornation 8 #end"));
    for text in [
        "#selectspell 1 #school -1 #end",
        "#selectspell 1 #name \"Lamp Oil\" #end",
        "#selectspell 1 #effect 10002 #end",
        "#selectspell 1 #restricted 8 #end",
        "#selectspell 1 #notfornation 7 #end",
        "#selectspell 1 #notfornation \"Fenmark\" #end",
        "#clearallspells",
    ] {
        assert!(!ranks_fireball(text), "{text}");
    }
    let untabled = with_mod("#selectspell \"Fireball\" #school -1 #end");
    assert!(!ranks(&untabled, "", "Fireball"));
}

const NATION: &str = "#newspell #copyspell 1 #name \"Peat Fire\" #restricted -1 #end
    #newspell #copyspell 1 #name \"Northern Fire\" #homerealm 1 #end
    #newnation #name \"Peatland\" #era 3 #homerealm 1 #addrecunit \"Cutter\" #addreccom 3
    #swampfortrec 2 #startsite \"Turf Hall\" #startcom 5 #defunit1 5 #end
    #newsite #name \"Turf Hall\" #homecom 4 #mon 1 #nat 7 #natmon 5 #end
    #newmonster 6000 #name \"Cutter\" #end";

#[test]
fn a_new_nation_has_its_recruits_its_sites_and_its_spells() {
    let result = clean(NATION);
    assert_eq!(
        recruits(&result, "LA Peatland"),
        json!([[1, 2, 6000], [3, 4]])
    );
    assert_eq!(
        spell(&result, "Northern Fire")["nations"],
        json!(["LA Peatland"])
    );
    let folder = with_mod(NATION);
    assert!(ranks(&folder, "LA Peatland", "Peat Fire"));
    assert!(!ranks(&folder, "MA Fenmark", "Peat Fire"));
}

#[test]
fn a_mod_changes_the_tables_nations() {
    for (commands, expected) in [
        ("#addforeignunit 5", json!([[1, 2, 5], [3, 4]])),
        ("#clearrec #addrecunit 5", json!([[2, 5], [4]])),
        ("#clearsites #coastcom1 5", json!([[1, 2], [3, 5]])),
        ("#clearnation", json!([[1], [3]])),
        (
            "#end #selectsite \"Lamp Tower\" #clear #homemon 5",
            json!([[1, 2, 5], [3]]),
        ),
    ] {
        let result = clean(&format!("#selectnation 7 {commands} #end"));
        assert_eq!(recruits(&result, "MA Fenmark"), expected, "{commands}");
    }
    for (text, nations) in [
        ("#selectnation 7 #era 0 #end", &["EA Saltmere"][..]),
        (
            "#disableoldnations #selectnation 30 #name \"Moor\" #era 1 #end",
            &["EA Moor"],
        ),
        (
            "#selectnation 8 #name \"Fenmark\" #era 2 #end",
            &["MA Fenmark", "MA Fenmark, The Drowned Shore"],
        ),
    ] {
        assert_eq!(names(&clean(text)["nations"]), nations);
    }
    let renamed = clean("#selectnation 8 #name \"Brine\" #end");
    assert_eq!(
        spell(&renamed, "Corpse Candles")["nations"],
        json!(["EA Brine"])
    );
    assert_eq!(
        imported("#selectnation 7 #addrecunit \"Nobody\" #startsite \"Nowhere\" #end")["warnings"],
        json!([
            "it.dm, line 1: #addrecunit names unit \"Nobody\", which is not known.",
            "it.dm, line 1: #startsite names site \"Nowhere\", which is not known."
        ])
    );
}

#[test]
fn a_nation_s_own_spell_stands_in_for_the_namesake_that_it_is_denied() {
    let folder =
        with_mod("#newspell #copyspell 1 #restricted 7 #end #selectspell 1 #notfornation 7 #end");
    let question = QUESTION
        .replace("['BaseU.csv']", WITH_MOD)
        .replace("'best'", "'routed'");
    let mage = "nation = 'MA Fenmark'\nscript = ['Lamp Oil']";
    folder.write("it.toml", format!("trials = 50\n{question}{mage}"));
    assert_eq!(
        folder.json(&["run", "it.toml"])["curves"][0]["label"],
        "Lamp Oil"
    );
}

#[test]
fn the_window_offers_a_mod_s_nation() {
    let folder = with_mod(NATION);
    let home = Folder::new();
    let opening = |name: &str| {
        Window::with(Options {
            home: Some(home.path("")),
            file: Some(folder.path(name)),
            ..Options::default()
        })
    };
    assert!(opening("BaseU.csv").shows("Read 5 Dominions units"));
    let mut window = opening("it.dm");
    window
        .click("Enemy")
        .click("Start from a nation's troops")
        .enter("Search nations", "peatland");
    let Scenario::Dominions(scenario) = window.document().scenario else {
        panic!()
    };
    assert_eq!(scenario.army.squads[2].units[0].name, "Cutter");
}

#[test]
fn a_new_spell_with_an_old_name_is_ranked_beside_the_old() {
    let folder = with_mod("#newspell #copyspell \"Lamp Oil\" #damage 50 #end");
    assert!(ranks(&folder, "", "Lamp Oil") && ranks(&folder, "", "Lamp Oil (1500)"));
    // No mage has both of these.
    let apart = clean(
        "#newspell #copyspell \"Corpse Candles\" #end #selectspell \"Corpse Candles\" #school -1 #end",
    );
    assert_eq!(spell(&apart, "Corpse Candles")["id"], 1500);
}

#[test]
fn a_ranking_passes_on_what_is_wrong_with_a_spell() {
    for (command, warning) in [
        ("#damage", "#damage lacks its number"),
        (
            "#restricted 999",
            "#restricted names nation 999, which is not known",
        ),
    ] {
        let folder = with_mod(&format!("#selectspell \"Lamp Oil\"\n{command}\n#end"));
        folder.write("it.toml", QUESTION.replace("['BaseU.csv']", WITH_MOD));
        let warnings = folder.json(&["run", "it.toml"])["warnings"].to_string();
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn fear_that_grows_with_the_caster_says_that_it_does_not_here() {
    let result = clean("#newspell #name \"Wail\" #school 5 #effect 4 #damage 1003 #end");
    assert_eq!(
        spell(&result, "Wail")["left_out"],
        json!(["the growth of its fear with the caster's level"])
    );
}

#[test]
fn a_new_mage_tires_as_a_human_does() {
    let armour = "#newarmor 400 #type 5 #prot 10 #enc 5 #end";
    let result = clean(&format!(
        "{armour} #newmonster 6000 #magicskill 0 3 #armor 400 #end"
    ));
    assert_eq!(unit(&result, 6000)["encumbrance"], 3 + 2 * 5);
}
