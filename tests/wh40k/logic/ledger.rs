//! The ledger on the starter armies.

use crate::support::{refusal, solve};
use crate::wh40k::common::ledger::{
    assert_factor, ledger, more_attacks, paper_scenario, trooper, unit, with_own_rules,
};
use serde_json::{Value, json};
use wargauge_kernel::army_rules::Dial;
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::Caches;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::wh40k::ledger::{LedgerScenario, Relevance, SHARES};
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

/// A list against one kind of target, T4 with a 4+ save, and one kind of attacker, a trooper's blades at Strength 5.
pub fn on_paper(army: &str, dials: Value, units: &[Value]) -> Value {
    solve(&paper_scenario(army, dials, units).to_string()).json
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
fn a_dial_or_share_that_is_folded_away_changes_nothing() {
    for catalogue in starter_armies() {
        let scenario = LedgerScenario {
            army: catalogue.name.clone(),
            ..LedgerScenario::default()
        };
        let relevance = Relevance::of(&scenario);
        let units = |more: Value| ledger(&catalogue.name, more)["units"].clone();
        let idle = Dial::ALL.iter().filter(|&&dial| !relevance.has_dial(dial));
        let dials: Value = idle.map(|&dial| (dial.key(), 1)).collect();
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
