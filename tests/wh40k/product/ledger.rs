//! The ledger on the command line and on its screen, and the Blessings screen.

use crate::support::Folder;
use crate::wh40k::common::ledger::{
    assert_factor, ledger, more_attacks, trooper, unit, with_own_rules,
};
use crate::window::Window;
use serde_json::json;
use wargauge_workbench::files::Syntax;

#[test]
fn a_users_rule_file_works_like_a_built_in_one() {
    let rules = "[[armies]]\narmy = 'Agents of the Imperium'\nboons = [{ name = 'Zeal', effects = [{ change = 'attacks', value = 'x2' }], bearing = { objective_control = 0 } }]\n\
        rules = [{ name = 'Zeal', dial = 'states', share = 0.5, options = [{ boons = ['Zeal'] }] }]";
    let folder = Folder::with("in/rules.toml", rules);
    folder.write(
        "in/it.toml",
        "version = 1\nkind = 'ledger'\narmy = 'agents'\nrules = 'rules.toml'\ndials = { states = 1 }",
    );
    assert!(
        unit(&folder.json(&["run", "in/it.toml"]), "Imperial Rhino")["parts"]["Zeal"]["kill"]
            .as_f64()
            .unwrap()
            > 1.0
    );
    for name in ["'Agents of the Imperium'", "'Zeal'"] {
        folder.write("in/rules.toml", rules.replacen(name, "''", 1));
        assert!(
            folder
                .run(&["run", "in/it.toml"])
                .errors
                .contains("is missing or empty")
        );
    }
    folder.write("in/rules.toml", rules.replace("['Zeal']", "['Zael']"));
    assert!(
        folder
            .run(&["run", "in/it.toml"])
            .errors
            .contains("did you mean \"Zeal\"")
    );
}

#[test]
fn a_panel_is_read_in_any_ordinary_form_and_judged_against_placebos() {
    let ours = ledger("Orks", json!({}));
    let names: Vec<&str> = ours["units"]
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| unit["name"].as_str().unwrap())
        .collect();
    let rows = |row: &dyn Fn(usize, &str) -> String| {
        names
            .iter()
            .enumerate()
            .map(|(rank, name)| row(rank, name))
            .collect::<String>()
    };
    let folder = Folder::with(
        "it.toml",
        "version = 1\nkind = 'ledger'\narmy = 'Orks'\npanel = 'panel.csv'\nview = 'panel'",
    );
    let judged = |panel: String| {
        folder.write("panel.csv", panel);
        folder.json(&["run", "it.toml"])["panel"].clone()
    };
    let tiers = ["S", "a+", "A", "A-", "B", "C", "D", "F"];
    let agreeing = judged(format!(
        "army,unit,Reviewer,Remarks\n{}Orks,Squig Blimp,S,a gamble\n",
        rows(&|rank, name| format!("Orks,{name},{}\n", tiers[rank]))
    ));
    assert_eq!(agreeing["accuracy"], 100.0);
    assert_eq!(
        agreeing["unmatched"],
        json!(["Line 10: Orks, Squig Blimp matches no unit."])
    );
    assert_eq!(agreeing["dials"][0]["finding"], "moves no graded army");
    assert!(agreeing["dials"][4]["placebo_low"].as_f64().unwrap() < 0.0);
    let opposed = judged(format!(
        "\u{feff}Tier list;;\r\n;;\r\nUnit ; ARMY;Score\r\n{}",
        rows(&|rank, name| format!("{};orks;0,{rank}\r\n;;\r\n", name.to_uppercase()))
    ));
    assert_eq!(
        (
            &opposed["accuracy"],
            &opposed["misses"][0]["miss"].as_f64().map(f64::abs)
        ),
        (&json!(-100.0), &Some(100.0))
    );
    for (title, before, after, accuracy) in [
        ("rank", "", "", 100.0),
        ("Ann's Ranking", "", ".", 100.0),
        ("overallPlace_2", "T", "", 100.0),
        ("Positions", "-", "", 100.0),
        ("Ann", "#", "", 100.0),
        ("Ann", "", "th", 100.0),
        ("Ann", "Tier ", "", 100.0),
        ("Rank by points", "", "", 100.0),
        ("Finish", "", "", 100.0),
        ("Ann (1 = best)", "", "", 100.0),
        ("Rank (12 = best)", "", "", -100.0),
        ("Frank", "", "", -100.0),
        ("percentile rank", "", "", -100.0),
    ] {
        let cells = rows(&|rank, name| format!("Orks,{name},{before}{}{after}\n", rank + 1));
        let ranked = judged(format!("army,unit,{title}\n{cells}"));
        assert_eq!(ranked["accuracy"], accuracy, "{title}: {before}1{after}");
    }
    judged(format!(
        "army,unit,Ann\n{}",
        rows(&|rank, name| format!("Orks,{name},{}\n", rank + 1))
    ));
    let warnings = folder.json(&["run", "it.toml"])["warnings"].to_string();
    assert!(
        warnings.contains("If 1 is the best, call the column rank"),
        "{warnings}"
    );
    let both = rows(&|rank, name| format!("Orks,{name},{},{}\n", rank + 1, tiers[rank]));
    assert_eq!(
        judged(format!("army,unit,Place,Rank\n{both}"))["accuracy"],
        100.0
    );
    folder.write("panel.csv", "army,unit,grade\nOrks,Boyz,great");
    assert!(
        folder
            .run(&["run", "it.toml"])
            .errors
            .contains("panel.csv, line 2: \"great\" in the column grade is no grade")
    );
}

#[test]
fn ranks_follow_the_dials_and_a_unit_explains_itself() {
    let mut window = Window::open();
    window
        .click("Ledger")
        .pick("Faction", "Astra Militarum")
        .click("Baseline");
    let support = |window: &Window| {
        unit(&window.report().json, "Cadian Castellan")["support"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(support(&window), 0.0);
    assert!(support(window.slide("Orders", 1.0)) > 10.0);
    assert!(
        window
            .click("Why Cadian Castellan?")
            .shows("Cadian Castellan is worth")
            && window.shows("Voice of Command")
    );
    assert_eq!(
        window.click("My list").click("Ranking").report().json["units"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
}

#[test]
fn an_army_rule_is_a_switch_on_the_attack_screen() {
    let mut window = Window::open();
    window
        .click("Attack")
        .click("Pick attacker")
        .enter("Search units", "intercessor");
    let before = window.number("/funnel/hits");
    assert!(
        (window.click("Oath of Moment").number("/funnel/hits") / before - 4.0 / 3.0).abs() < 1e-9
    );
}

#[test]
fn the_blessings_screen_shows_both_policies_and_advises_on_a_roll() {
    let mut window = Window::open();
    assert!(
        window
            .click("Blessings")
            .shows("91.99% of rounds with best play, and 87.05% with the simple re-roll")
    );
    assert!(
        window
            .enter("I rolled", "6 6 4 4 3 2 1 1")
            .shows("Keep this roll, and buy Warp Blades with 6 6 and Martial Excellence with 4 4.")
    );
    assert!(window.enter("I rolled", "66543211").shows("and re-roll"));
    assert!(window.enter("I rolled", "66").shows("type 8 faces, not 2"));
}

#[test]
fn many_rules_on_one_line_are_mixed_exactly() {
    let folder = with_own_rules(&vec![more_attacks(&[]); 12], &[trooper("T", &[], &[])]);
    // Each adds half an attack on average.
    assert_factor(unit(&folder.json(&["run", "it.json"]), "T"), "ranged", 7.0);
}

#[test]
fn rules_for_other_units_or_other_lines_are_not_multiplied_out() {
    let names = ["Ash", "Birch", "Cedar", "Dogwood"];
    let mut boons = Vec::new();
    for name in names.repeat(8) {
        let mut boon = more_attacks(&[]);
        boon["receivers"] = json!({ "names": [name] });
        boons.push(boon);
    }
    let units = names.map(|name| trooper(name, &[], &[]));
    let result = with_own_rules(&boons, &units).json(&["run", "it.json"]);
    assert_factor(unit(&result, "Dogwood"), "ranged", 5.0);

    let save = json!({ "defences": [{ "change": "feel-no-pain", "value": "4+" }] });
    let mut boons = vec![more_attacks(&["ranged"]); 10];
    boons.extend(vec![more_attacks(&["melee"]); 8]);
    boons.extend(vec![save; 10]);
    let result = with_own_rules(&boons, &units[..1]).json(&["run", "it.json"]);
    assert_factor(unit(&result, "Ash"), "ranged", 6.0);
    assert_factor(unit(&result, "Ash"), "melee", 5.0);
    // Soak doubles unless all ten are off.
    assert_factor(unit(&result, "Ash"), "soak", 2.0 - 0.5_f64.powi(10));
}

#[test]
fn too_many_rules_on_one_line_are_refused() {
    let folder = with_own_rules(&vec![more_attacks(&[]); 30], &[trooper("T", &[], &[])]);
    let errors = folder.run(&["run", "it.json"]).errors;
    assert!(
        errors.contains("fewer rules that change the same line"),
        "{errors}"
    );
}

#[test]
fn rules_that_reach_nothing_give_a_warning() {
    let folder = with_own_rules(&[more_attacks(&[])], &[trooper("T", &[], &[])]);
    let warnings = |rules: String| {
        folder.write("rules.json", rules);
        folder.json(&["run", "it.json"])["warnings"].to_string()
    };
    let rules = folder.read("rules.json");
    assert_eq!(warnings(rules.clone()), "[]");
    assert!(
        warnings(rules.replace("Wardens", "Necrons"))
            .contains("nothing for Wardens, only for Necrons")
    );
    assert!(
        warnings(rules.replacen("\"boons\":[", "\"boons\":[{\"name\":\"Gift 0\"},", 1))
            .contains("Two boons are called")
    );
}

#[test]
fn dials_name_the_armys_rules_and_idle_ones_fold_away() {
    let mut window = Window::open();
    window.click("Ledger");
    assert!(
        window
            .document()
            .to_text(Syntax::Toml)
            .unwrap()
            .contains("dials = \"as-played\"")
    );
    assert!(window.shows("Brings in Blessings of Khorne") && !window.shows("Chosen targets"));
    assert!(
        window
            .click("Dials that do nothing here")
            .shows("Chosen targets")
    );
    assert!(
        window
            .pick("Faction", "Space Marines")
            .shows("Brings in Oath of Moment.")
    );

    let before = window.number("/units/0/per_point");
    window
        .click("Weights of the mission")
        .slide("One more kill", 0.0);
    assert!(window.number("/units/0/per_point") > before);
}
