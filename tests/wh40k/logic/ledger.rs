//! The ledger on the starter armies, its screen, and the Blessings screen.

use crate::support::{Folder, Window, refusal, solve};
use serde_json::{Value, json};
use wargauge_kernel::army_rules::Dial;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Caches;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::wh40k::ledger::{LedgerScenario, Relevance, SHARES, dial_words};
use wargauge_workbench::wh40k::units::starter_armies;

pub const DIALS: [(&str, &[&str]); 8] = [
    (
        "marks",
        &[
            "Space Marines",
            "Blood Angels",
            "Dark Angels",
            "Space Wolves",
            "Thousand Sons",
        ],
    ),
    (
        "rounds",
        &[
            "World Eaters",
            "Adeptus Mechanicus",
            "Leagues of Votann",
            "Death Guard",
        ],
    ),
    (
        "states",
        &["Orks", "Drukhari", "Death Guard", "Leagues of Votann"],
    ),
    ("aura", &["Adeptus Mechanicus", "Space Wolves"]),
    ("enabler", &["Orks", "Thousand Sons", "World Eaters"]),
    ("orders", &["Astra Militarum"]),
    ("spawn", &["Genestealer Cults"]),
    ("move", &["Emperor's Children", "Orks"]),
];

pub fn ledger(army: &str, more: Value) -> Value {
    let mut scenario = json!({ "version": 1, "kind": "ledger", "army": army });
    for (key, value) in more.as_object().unwrap() {
        scenario[key] = value.clone();
    }
    let document = Document::parse(&scenario.to_string()).unwrap();
    CACHES
        .with(|caches| {
            document
                .scenario
                .run(document.view, caches, &Work::default())
        })
        .unwrap()
        .json
}

thread_local! {
    /// Reading real catalogues anew for every ledger would take minutes.
    static CACHES: Caches = Caches::default();
}

/// Checks that exactly an army's own dials move it, and that all at 0 change no bit.
pub fn assert_own_dials_move(army: &str, catalogues: Value) {
    let units = |dials: Value| {
        ledger(army, json!({ "dials": dials, "catalogues": catalogues }))["units"].clone()
    };
    let baseline = units(json!({}));
    assert_eq!(
        units(
            DIALS
                .iter()
                .map(|(dial, _)| (dial.to_string(), json!(0)))
                .collect()
        ),
        baseline
    );
    for (dial, armies) in DIALS {
        assert_eq!(
            units(json!({ dial: 0.5 })) != baseline,
            armies.contains(&army),
            "{army}, {dial}"
        );
    }
}

fn total(result: &Value, line: &str) -> f64 {
    result["units"]
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| unit[line].as_f64().unwrap() * unit["copies"].as_f64().unwrap())
        .sum()
}

/// Five models with one gun and one blade each, all at skill 4+, Strength 4 and AP 0.
pub fn trooper(name: &str, keywords: &[&str], abilities: &[&str]) -> Value {
    let weapon = |melee: bool| json!({ "count": 5, "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 1, "range": 99, "melee": melee });
    let models = json!([{ "count": 5, "toughness": 4, "save": 7, "wounds": 1, "move": 6, "leadership": 7, "objective_control": 1 }]);
    json!({ "name": name, "points": 100, "keywords": keywords, "abilities": abilities, "models": models, "weapons": [weapon(false), weapon(true)] })
}

/// A list against one kind of target, T4 with a 4+ save, and one kind of attacker, a trooper's blades at Strength 5.
pub fn on_paper(army: &str, dials: Value, units: &[Value]) -> Value {
    solve(&paper_scenario(army, dials, units).to_string()).json
}

pub fn paper_scenario(army: &str, dials: Value, units: &[Value]) -> Value {
    let target = json!({ "points": 100, "keywords": ["Infantry"], "models": [{ "count": 100, "toughness": 4, "save": 4, "wounds": 1 }] });
    let mut attacker = trooper("", &[], &[]);
    attacker["weapons"] = json!([{ "count": 5, "attacks": 1, "skill": 4, "strength": 5, "ap": 0, "damage": 1, "melee": true }]);
    let list =
        json!({ "units": units.iter().map(|unit| json!({ "unit": unit })).collect::<Value>() });
    json!({
        "version": 1,
        "kind": "ledger",
        "army": army,
        "dials": dials,
        "list": list,
        "targets": [{ "weight": 1, "unit": target }],
        "attackers": [{ "weight": 1, "unit": attacker }],
    })
}

pub fn unit<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["units"]
        .as_array()
        .unwrap()
        .iter()
        .find(|unit| unit["name"] == name)
        .unwrap()
}

#[track_caller]
pub fn assert_factor(unit: &Value, line: &str, expected: f64) {
    let factor = unit[line].as_f64().unwrap() / unit["datasheet"][line].as_f64().unwrap();
    assert!(
        (factor - expected).abs() < 1e-9,
        "{} {line}: {factor} is not {expected}",
        unit["name"]
    );
}

/// Checks a unit's Support against a multiple of another's datasheet line.
#[track_caller]
pub fn assert_support(enabler: &Value, rule: &str, receiver: &Value, line: &str, multiple: f64) {
    let (support, expected) = (
        enabler["parts"][rule]["support"].as_f64().unwrap(),
        multiple * receiver["datasheet"][line].as_f64().unwrap(),
    );
    assert!(
        (support - expected).abs() < 1e-9,
        "{rule}: {support} is not {expected}"
    );
}

#[test]
fn exactly_its_own_dials_move_each_army() {
    for catalogue in starter_armies() {
        assert_own_dials_move(&catalogue.name, Value::Null);
    }
}

#[test]
fn rules_on_one_unit_give_what_they_do_on_paper() {
    for (army, dial, ability, name, line, factor) in [
        // Hits go from 1/2 to 3/4, and with +1 to wound, wounds from 1/2 to 2/3.
        ("Space Marines", "marks", "", "T", "ranged", 2.0),
        ("Blood Angels", "marks", "", "T", "melee", 1.5),
        ("Dark Angels", "marks", "", "T", "ranged", 1.5),
        ("Space Wolves", "marks", "", "T", "ranged", 1.5),
        // Half the rounds are Conqueror, with hits at 2/3.
        (
            "Adeptus Mechanicus",
            "rounds",
            "Doctrina Imperatives",
            "T",
            "melee",
            7.0 / 6.0,
        ),
        // Wounds go from 1/2 to 2/3, and failed saves too; at range only 40% of the time.
        (
            "Death Guard",
            "rounds",
            "Nurgle's Gift (Aura)",
            "T",
            "melee",
            16.0 / 9.0,
        ),
        (
            "Death Guard",
            "states",
            "Nurgle's Gift (Aura)",
            "T",
            "ranged",
            1.0 + 0.4 * 7.0 / 9.0,
        ),
        // Twice the attacks, at Strength 5.
        (
            "Drukhari",
            "states",
            "Power from Pain",
            "Hellions",
            "melee",
            8.0 / 3.0,
        ),
        (
            "Leagues of Votann",
            "states",
            "Prioritised Efficiency",
            "T",
            "ranged",
            7.0 / 6.0,
        ),
        // In 60% of rounds Strength 5 wounds 1/2 of the time, not 2/3.
        (
            "Leagues of Votann",
            "rounds",
            "Prioritised Efficiency",
            "T",
            "soak",
            1.0 + 0.6 / 3.0,
        ),
        // In one round of five it saves a third.
        ("Orks", "states", "Waaagh!", "T", "soak", 1.1),
        // One caster, so only Destiny's Ruin: ones 173 times in 216, and any hit 39 times.
        (
            "Thousand Sons",
            "marks",
            "Cabal of Sorcerers",
            "T",
            "ranged",
            1.0 + 173.0 / 216.0 / 6.0 + 39.0 / 216.0 / 2.0,
        ),
        (
            "Thousand Sons",
            "marks",
            "Cabal of Sorcerers",
            "T",
            "melee",
            1.0,
        ),
    ] {
        assert_factor(
            unit(
                &on_paper(army, json!({ dial: 1 }), &[trooper(name, &[], &[ability])]),
                name,
            ),
            line,
            factor,
        );
    }
    let cult = on_paper(
        "Genestealer Cults",
        json!({ "spawn": 1 }),
        &[trooper("T", &[], &["Cult Ambush"])],
    );
    assert_factor(unit(&cult, "T"), "value", 1.4);
    let fast = on_paper(
        "Emperor's Children",
        json!({ "move": 1 }),
        &[trooper("T", &[], &["Thrill Seekers"])],
    );
    // The gaps are 18", then 4.5". A charge after advancing makes the first 1 time in 216 and misses the second 4 times; a plain one, never and 6 times in 36.
    let rounds = |first: f64, second: f64| {
        first + 0.8 * (1.0 - (1.0 - first) * (1.0 - second)) + 0.64 + 0.512 + 0.4096
    };
    assert_factor(
        unit(&fast, "T"),
        "melee",
        rounds(1.0 / 216.0, 212.0 / 216.0) / rounds(0.0, 30.0 / 36.0),
    );
}

#[test]
fn blessings_mix_by_their_joint_odds() {
    let mut berzerker = trooper("T", &[], &["Blessings of Khorne"]);
    berzerker["models"][0]["move"] = 60.into();
    let result = on_paper("World Eaters", json!({ "rounds": 1 }), &[berzerker]);
    let odds = solve("version = 1\nkind = 'blessings'\ndice = 8\nprefer = ['warp-blades', 'martial-excellence', 'decapitating-strikes']").json;
    let [blades, martial, strikes] = ["warp-blades", "martial-excellence", "decapitating-strikes"]
        .map(|name| odds["active"][name].as_f64().unwrap());
    // Lethal Hits and Sustained Hits each add a third, and nothing more together. Decapitating Strikes is never bought.
    assert_eq!(strikes, 0.0);
    assert_factor(
        unit(&result, "T"),
        "melee",
        1.0 + blades / 3.0 + martial / 3.0,
    );
}

#[test]
fn enablers_are_credited_with_what_receivers_gain_and_receivers_keep_none() {
    let mut officer = trooper("Officer", &["Officer"], &[]);
    officer["orders"] = json!({ "count": 1, "to": ["Regiment"], "only": ["Take Aim!"] });
    let guard = on_paper(
        "Astra Militarum",
        json!({ "orders": 1 }),
        &[
            officer,
            trooper("T", &["Regiment"], &[]),
            trooper("Tank", &["Squadron"], &[]),
        ],
    );
    assert_support(
        unit(&guard, "Officer"),
        "Voice of Command",
        unit(&guard, "T"),
        "ranged",
        1.0 / 3.0,
    );
    assert_factor(unit(&guard, "T"), "value", 1.0);

    let mut gaunt = trooper("T", &[], &[]);
    gaunt["models"][0]["objective_control"] = 0.into();
    let hive = on_paper(
        "Tyranids",
        json!({}),
        &[
            trooper("Brain", &["Synapse"], &["Shadow in the Warp"]),
            gaunt,
        ],
    );
    assert_support(
        unit(&hive, "Brain"),
        "Synapse",
        unit(&hive, "T"),
        "melee",
        0.75 / 3.0,
    );
    assert_factor(unit(&hive, "Brain"), "melee", 4.0 / 3.0);
    // Twelve units like a trooper lose a round of Score, failing 15 or 21 times in 36.
    assert_support(
        unit(&hive, "Brain"),
        "Shadow in the Warp",
        unit(&hive, "Brain"),
        "score",
        12.0 * 0.5 / 3.3616,
    );

    // A hold of 5/10 becomes 10/15.
    let wolves = on_paper(
        "Space Wolves",
        json!({ "aura": 1 }),
        &[
            trooper("Lord", &["Character", "Space Wolves"], &[]),
            trooper("T", &["Infantry", "Wulfen"], &["Curse of the Wulfen"]),
        ],
    );
    assert_support(
        unit(&wolves, "Lord"),
        "Curse of the Wulfen",
        unit(&wolves, "T"),
        "score",
        0.75 / 3.0,
    );
    let forge = on_paper(
        "Adeptus Mechanicus",
        json!({ "aura": 1 }),
        &[trooper("T", &["Battleline"], &["Doctrina Imperatives"])],
    );
    assert_factor(unit(&forge, "T"), "melee", 7.0 / 6.0);
}

#[test]
fn nothing_is_counted_twice() {
    let cabal = |casters: usize, enabler: f64| {
        let units: Vec<Value> = (0..6)
            .map(|place| {
                trooper(
                    "T",
                    &[],
                    if place < casters {
                        &["Cabal of Sorcerers"]
                    } else {
                        &[]
                    },
                )
            })
            .collect();
        on_paper(
            "Thousand Sons",
            json!({ "marks": 1, "enabler": enabler }),
            &units,
        )
    };
    assert!(total(&cabal(3, 1.0), "value") < total(&cabal(4, 1.0), "value"));
    assert!((total(&cabal(5, 1.0), "value") - total(&cabal(4, 1.0), "value")).abs() < 1e-9);
    let (credited, kept) = (cabal(1, 1.0), cabal(1, 0.0));
    assert!(
        total(&credited, "support") > 0.0
            && (total(&credited, "value") - total(&kept, "value")).abs() < 1e-9
    );

    let waaagh = |bosses: usize| {
        let units: Vec<Value> = (0..4)
            .map(|place| {
                trooper(
                    if place < bosses { "Warboss" } else { "T" },
                    &[],
                    &["Waaagh!"],
                )
            })
            .collect();
        on_paper("Orks", json!({ "enabler": 1 }), &units)
    };
    assert!(
        total(&waaagh(1), "support") > 0.0
            && (total(&waaagh(2), "support") - total(&waaagh(1), "support")).abs() < 1e-9
    );
    assert_eq!(
        unit(&waaagh(2), "Warboss 1")["support"],
        unit(&waaagh(2), "Warboss 2")["support"]
    );
}

#[test]
fn allies_get_nothing_and_nothing_is_dropped_silently() {
    let mut ally = trooper("Ally", &["Synapse"], &["Cult Ambush", "Synapse", "Hiss"]);
    ally["faction"] = json!(["Tyranids"]);
    let result = on_paper("Genestealer Cults", json!({ "spawn": 1 }), &[ally]);
    assert_eq!(unit(&result, "Ally")["parts"], json!({}));
    assert_eq!(
        unit(&result, "Ally")["not_modelled"],
        json!(["Cult Ambush", "Synapse", "Hiss"])
    );
    assert_eq!(
        [
            &result["rules"][0]["effects_held"],
            &result["rules"][0]["effects_applied"]
        ],
        [2, 0]
    );
    assert!(
        on_paper("Wardens", json!({}), &[trooper("T", &[], &[])])["warnings"][0]
            .as_str()
            .unwrap()
            .contains("baseline ledger")
    );
    let flat = ledger("tyranids", json!({ "flat_synapse": true }));
    assert_support(
        unit(&flat, "Hive Tyrant"),
        "Synapse",
        unit(&flat, "Hive Tyrant"),
        "value",
        1.18,
    );
    assert!(
        refusal("version = 1\nkind = 'ledger'\narmy = 'Wrold Eaters'")
            .contains("did you mean \"World Eaters\"")
    );
    assert!(
        refusal("version = 1\nkind = 'ledger'\narmy = 'Orks'\ndials = { move = 2 }")
            .contains("dials.move: must be from 0 to 1")
    );
}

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

/// A folder with a list of troopers, and a file in which each of these boons holds half of the time.
fn with_own_rules(boons: &[Value], units: &[Value]) -> Folder {
    let mut named_boons = Vec::new();
    let mut rules = Vec::new();
    for (place, boon) in boons.iter().enumerate() {
        let name = format!("Gift {place}");
        let mut boon = boon.clone();
        boon["name"] = json!(name);
        named_boons.push(boon);
        rules.push(json!({ "name": name, "dial": "states", "share": "50%", "options": [{ "boons": [name] }] }));
    }
    let file = json!({ "armies": [{ "army": "Wardens", "boons": named_boons, "rules": rules }] });
    let mut scenario = paper_scenario("Wardens", json!({ "states": 1 }), units);
    scenario["rules"] = json!("rules.json");
    let folder = Folder::with("rules.json", file.to_string());
    folder.write("it.json", scenario.to_string());
    folder
}

fn more_attacks(when: &[&str]) -> Value {
    json!({ "effects": [{ "change": "attacks", "value": "+1", "when": when }] })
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
fn a_cache_follows_an_edit_of_the_rules_file() {
    let folder = with_own_rules(&[more_attacks(&[])], &[trooper("T", &[], &[])]);
    let document = Document::open(&folder.path("it.json")).unwrap();
    let caches = Caches::default();
    let run = || {
        document
            .scenario
            .run(document.view, &caches, &Work::default())
            .unwrap()
            .json
    };
    assert_factor(unit(&run(), "T"), "ranged", 1.5);
    folder.write("rules.json", folder.read("rules.json").replace("+1", "+2"));
    assert_factor(unit(&run(), "T"), "ranged", 2.0);
}

#[test]
fn a_ledger_that_would_take_minutes_is_refused() {
    let mut horde = trooper("Horde", &[], &[]);
    horde["models"][0]["count"] = 100.into();
    horde["weapons"][0]["count"] = 100.into();
    horde["weapons"][0]["attacks"] = "2D6".into();
    let mut scenario = paper_scenario("Wardens", json!({}), &vec![horde; 500]);
    scenario["targets"] = json!(vec![scenario["targets"][0].clone(); 40]);
    let found = refusal(&scenario.to_string());
    assert!(found.contains("use fewer or smaller units"), "{found}");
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

#[test]
fn a_dial_or_share_that_is_folded_away_changes_nothing() {
    for catalogue in starter_armies() {
        let scenario = LedgerScenario {
            army: catalogue.name.clone(),
            ..LedgerScenario::default()
        };
        let relevance = Relevance::of(&scenario);
        let units = |more: Value| ledger(&catalogue.name, more)["units"].clone();
        let idle = Dial::ALL.iter().filter(|&&dial| !relevance.has_dial(dial));
        let dials: Value = idle.map(|&dial| (dial_words(dial).key, 1)).collect();
        assert_eq!(
            units(json!({ "dials": dials })),
            units(json!({})),
            "{}",
            catalogue.name
        );
        let idle = SHARES.iter().filter(|share| !relevance.has_share(share));
        let shares: Value = idle.map(|share| (share.key, 0.123)).collect();
        assert_eq!(
            units(json!({ "dials": "as-played", "shares": shares })),
            units(json!({ "dials": "as-played" })),
            "{}",
            catalogue.name
        );
    }
}
