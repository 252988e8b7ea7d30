//! The facts of the table decide which rules count, and what advice may be given.

use crate::support::solve;
use crate::wh40k::common::duel::{better_aim, duel, gun, models, rule, sword};
use serde_json::{Value, json};
use wargauge_workbench::report::Report;

pub(super) fn report(scenario: &Value) -> Report {
    solve(&scenario.to_string())
}

pub(super) fn wounds(scenario: &Value) -> f64 {
    let mean = report(scenario).json["wounds_lost"]["mean"].as_f64();
    (mean.unwrap() * 1e6).round() / 1e6
}

/// What the result says of a rule, or null.
pub(super) fn standing(scenario: &Value, name: &str) -> Value {
    let rules = report(scenario).json["rules"].clone();
    let mut rules = rules.as_array().unwrap().iter();
    rules.find(|rule| rule["name"] == name).cloned().into()
}

fn with_rule(phase: &str, rule: Value, more: Value) -> Value {
    let mut scenario = duel(phase, more);
    scenario["attacker"]["rules"] = json!([rule]);
    scenario
}

fn stratagem(name: &str, mut limits: Value) -> Value {
    limits["switch"] = true.into();
    json!({ "name": name, "status": "switch", "source": "stratagem", "cost": 1, "clauses": [better_aim(limits)] })
}

/// What "What helps most?" says of one of the attacker's own options, or null.
fn advice(scenario: &Value, name: &str) -> Value {
    let mut scenario = scenario.clone();
    scenario["view"] = "helps".into();
    let options = report(&scenario).json["options"].clone();
    let mut options = options.as_array().unwrap().iter();
    options.find(|own| own["effect"] == name).cloned().into()
}

#[test]
fn a_fact_is_true_false_or_unknown() {
    let close = || rule("Close", &[better_aim(json!({ "needs": ["within 9"] }))]);
    let at = |inches: Value| with_rule("shooting", close(), json!({ "distance": inches }));
    assert_eq!(wounds(&at(json!(9))), 12.0);
    assert_eq!(standing(&at(json!(9)), "Close")["standing"], "applied");

    assert_eq!(wounds(&at(json!(9.5))), 9.0);
    let far = standing(&at(json!(9.5)), "Close");
    assert_eq!(far["standing"], "ruled-out");
    assert_eq!(far["reason"], "Only if the enemy is within 9\".");

    let unknown = with_rule("shooting", close(), json!({}));
    assert_eq!(wounds(&unknown), 9.0);
    assert_eq!(standing(&unknown, "Close")["standing"], "available");
    assert_eq!(
        standing(&unknown, "Close")["needs"],
        json!(["the enemy is within 9\""])
    );

    assert_eq!(
        wounds(&with_rule("melee", close(), json!({ "distance": 20 }))),
        12.0
    );
}

#[test]
fn used_keeps_to_the_facts_and_active_is_the_players_word() {
    let big_game = stratagem("Big Game", json!({ "needs": ["enemy-models-at-least 10"] }));
    let with = |key: &str| {
        with_rule(
            "shooting",
            big_game.clone(),
            json!({ "attacker": { key: ["Big Game"] } }),
        )
    };
    assert_eq!(
        [wounds(&with("used")), wounds(&with("active"))],
        [9.0, 12.0]
    );
    let said = report(&with("used")).warnings.join(" ");
    assert!(
        said.contains("Only if the enemy has 10 or more models"),
        "{said}"
    );
}

#[test]
fn advice_is_legal_and_says_what_it_needs() {
    let aim = stratagem(
        "Aim",
        json!({ "needs": ["within 9"], "provided": "it is in a ruin" }),
    );
    let at = |more| with_rule("shooting", aim.clone(), more);
    assert_eq!(advice(&at(json!({ "distance": 10 })), "Aim"), Value::Null);
    assert_eq!(
        advice(&at(json!({ "distance": 9 })), "Aim")["needs"],
        json!(["it is in a ruin"])
    );
    let unknown = advice(&at(json!({})), "Aim");
    assert_eq!(
        unknown["needs"],
        json!(["the enemy is within 9\"", "it is in a ruin"])
    );
    assert!((unknown["wounds_gained"].as_f64().unwrap() - 3.0).abs() < 1e-9);
}

#[test]
fn the_cheapest_stratagems_are_legal_too() {
    let cheapest = |needs: &str| {
        let frail = json!({ "models": [{ "count": 1, "toughness": 4, "save": 7, "wounds": 10 }] });
        let more = json!({ "view": "helps", "target": frail });
        let scenario = with_rule(
            "shooting",
            stratagem("Aim", json!({ "needs": [needs] })),
            more,
        );
        report(&scenario).json["cheapest"].clone()
    };
    assert_eq!(cheapest("within 9")["stratagems"], json!(["Aim"]));
    assert_eq!(
        cheapest("within 9")["needs"],
        json!(["the enemy is within 9\""])
    );
    assert_ne!(
        cheapest("below-half-strength")["stratagems"],
        json!(["Aim"])
    );
}

#[test]
fn a_free_choice_is_made_in_the_best_way_and_named() {
    let option = |name: &str, change: &str| json!({ "option": name, "free": true, "effects": [{ "change": change, "value": "+1" }] });
    let stance = rule("Stance", &[option("Crane", "ap"), option("Bull", "wound")]);
    let scenario = with_rule("melee", stance.clone(), json!({}));
    assert_eq!(wounds(&scenario), 12.0);
    assert_eq!(standing(&scenario, "Stance")["choice"], "Bull");
    assert!(report(&scenario).notes[0].contains("Stance (Bull)"));
    assert_eq!(advice(&scenario, "Stance: Crane"), Value::Null);
    let overruled = with_rule(
        "melee",
        stance,
        json!({ "attacker": { "used": ["Stance: Crane"] } }),
    );
    assert_eq!(wounds(&overruled), 9.0);
    assert_eq!(standing(&overruled, "Stance")["standing"], "switched-on");
}

#[test]
fn a_rule_for_one_weapon_goes_to_the_best() {
    let mut cannon = gun("Cannon", 24);
    cannon["damage"] = 2.into();
    let charge = rule("Overload", &[better_aim(json!({ "one_of": "weapon" }))]);
    let scenario = with_rule(
        "shooting",
        charge,
        json!({ "weapons": [gun("Rifle", 24), cannon] }),
    );
    assert_eq!(wounds(&scenario), 9.0 + 24.0);
    assert_eq!(standing(&scenario, "Overload")["choice"], "for the Cannon");
}

#[test]
fn a_rule_that_reaches_nothing_is_a_warning() {
    let said = |clauses: &[Value]| {
        let scenario = with_rule("shooting", rule("Burn", clauses), json!({}));
        report(&scenario).warnings.join(" ")
    };
    let for_flamers = better_aim(json!({ "weapons": "Flamer" }));
    assert!(said(std::slice::from_ref(&for_flamers)).contains("Burn reaches nothing"));
    assert!(said(&[better_aim(json!({ "unit": "Pyre Guard" }))]).contains("Pyre Guard units"));
    // The other loadout's half of a rule is no surprise, and nor is the other phase's.
    assert_eq!(
        said(&[for_flamers, better_aim(json!({ "weapons": "Rifle" }))]),
        ""
    );
    assert_eq!(said(&[better_aim(json!({ "weapons": "Sword" }))]), "");
}

#[test]
fn distance_decides_range_and_half_range_for_each_gun() {
    let mut carbine = gun("Carbine", 12);
    carbine["abilities"] = json!(["Melta 1"]);
    let at = |inches: f64| {
        duel(
            "shooting",
            json!({ "distance": inches, "weapons": [gun("Rifle", 24), carbine] }),
        )
    };
    assert_eq!(
        [6.0, 6.1, 12.0, 12.1, 24.0, 25.0].map(|inches| wounds(&at(inches))),
        [27.0, 18.0, 18.0, 9.0, 9.0, 0.0]
    );
    assert_eq!(report(&at(20.0)).warnings, [""; 0]);
    let verdict = report(&at(25.0)).verdict;
    assert_eq!(
        verdict,
        "Nothing is in range: the target is 25\" away, and the longest gun reaches 24\"."
    );
}

#[test]
fn a_lone_operative_cannot_be_shot_from_afar_unless_it_is_led() {
    let at = |inches: u32, ability: &str| {
        duel(
            "shooting",
            json!({ "distance": inches, "target": { "abilities": [ability] } }),
        )
    };
    assert_eq!(
        [12, 13].map(|inches| wounds(&at(inches, "Lone Operative"))),
        [9.0, 0.0]
    );
    assert_eq!(
        [18, 19].map(|inches| wounds(&at(inches, "Lone Operative 18\""))),
        [9.0, 0.0]
    );
    assert!(
        report(&at(13, "Lone Operative"))
            .verdict
            .starts_with("A Lone Operative cannot")
    );
    let mut led = at(13, "Lone Operative");
    led["target"]["leaders"] = json!([{ "models": models(1) }]);
    assert_eq!(wounds(&led), 9.0);
}

#[test]
fn explosives_are_thrown_only_where_they_may_be() {
    let gain = |more: Value| {
        let mut scenario = duel("shooting", more);
        scenario["attacker"]["keywords"] = json!(["Explosives"]);
        let without = wounds(&scenario);
        scenario["attacker"]["used"] = json!(["Explosives"]);
        (wounds(&scenario) - without).round()
    };
    assert_eq!(
        [
            gain(json!({})),
            gain(json!({ "distance": 8 })),
            gain(json!({ "distance": 9 }))
        ],
        [3.0, 3.0, 0.0]
    );
    for situation in ["advanced", "overwatch", "engaged"] {
        assert_eq!(
            gain(json!({ "situation": [situation] })),
            0.0,
            "{situation}"
        );
    }
}

#[test]
fn crushing_impact_hurts_its_own_unit_too() {
    let ram = json!({ "keywords": ["Vehicle"], "used": ["Crushing Impact"], "models": [{ "count": 1, "toughness": 6, "save": 3, "wounds": 20 }] });
    let scenario = duel(
        "melee",
        json!({ "situation": ["charged"], "attacker": ram }),
    );
    assert_eq!(wounds(&scenario), 11.0);
    let own = report(&scenario).json["hazardous"]["wounds_lost"].as_f64();
    assert!((own.unwrap() - 1.0).abs() < 1e-9);
}

#[test]
fn an_epic_challenge_is_made_by_one_character() {
    let mut blade = sword();
    (blade["attacks"], blade["skill"], blade["strength"]) = (1.into(), Value::Null, 8.into());
    let hero = |name: &str| json!({ "name": name, "keywords": ["Character"], "models": models(1), "weapons": [blade] });
    let chief = json!({ "models": [{ "count": 1, "toughness": 4, "save": 7, "wounds": 2 }] });
    let scenario = duel(
        "melee",
        json!({
            "attacker": { "used": ["Epic Challenge"], "leaders": [hero("Marshal"), hero("Herald")] },
            "target": { "leaders": [chief] },
        }),
    );
    assert_eq!(
        standing(&scenario, "Epic Challenge")["standing"],
        "switched-on"
    );
    assert_eq!(report(&scenario).json["characters_slain"], 0.0);
}

#[test]
fn a_bodyguards_invulnerable_save_is_not_its_leaders() {
    let dodge = json!({ "change": "invulnerable", "value": "4+", "when": ["melee"] });
    let target = json!({ "defences": [dodge], "leaders": [{ "models": models(1) }] });
    let mut scenario = duel("melee", json!({ "target": target }));
    assert_eq!(wounds(&scenario), 4.5);
    scenario["weapons"][1]["abilities"] = json!(["Precision"]);
    assert_eq!(wounds(&scenario), 9.0);
}

#[test]
fn two_re_rolls_of_one_die_say_that_only_one_counts() {
    let luck = |name| {
        rule(
            name,
            &[json!({ "effects": [{ "change": "reroll-hits", "value": "single" }] })],
        )
    };
    let said =
        |rules: Value| report(&duel("melee", json!({ "attacker": { "rules": rules } }))).warnings;
    assert_eq!(said(json!([luck("Valour")])), [""; 0]);
    assert!(
        said(json!([luck("Valour"), luck("Fate")]))[0].starts_with("Valour and Fate each re-roll")
    );
}

#[test]
fn a_rule_that_waits_only_for_another_comes_on_with_it() {
    let read =
        |text: &str| json!(wargauge_workbench::wh40k::wording::read_pasted_rule(text).unwrap());
    let call = json!({ "name": "Hurrah!", "status": "switch", "clauses": [better_aim(json!({ "switch": true }))] });
    let keen = read(
        "Keen: While the Hurrah! is active for your army, this unit's attacks have +1 to wound rolls.",
    );
    let with = |used: &[&str]| {
        duel(
            "melee",
            json!({ "attacker": { "rules": [call, keen], "used": used } }),
        )
    };
    assert_eq!(
        [wounds(&with(&[])), wounds(&with(&["Hurrah!"]))],
        [9.0, 16.0]
    );
    assert_eq!(standing(&with(&["Hurrah!"]), "Keen")["standing"], "applied");
    let gain = advice(&with(&[]), "Hurrah!")["wounds_gained"].as_f64();
    assert!((gain.unwrap() - 7.0).abs() < 1e-9);
}

#[test]
fn a_rule_follows_one_that_holds_by_itself_only_where_that_holds() {
    let aura = rule(
        "Reek (Aura)",
        &[better_aim(json!({ "needs": ["within 2"] }))],
    );
    let rot = json!({ "switch": true, "during": "Reek", "effects": [{ "change": "wound", "value": "+1" }] });
    let more = json!({ "attacker": { "rules": [aura, rule("Rot", &[rot])] } });
    assert_eq!(
        ["shooting", "melee"].map(|phase| wounds(&duel(phase, more.clone()))),
        [9.0, 16.0]
    );
}

#[test]
fn what_a_distance_leaves_open_is_said() {
    let said = |more: Value| report(&duel("shooting", more)).warnings.join(" ");
    let giant = json!({ "keywords": ["Towering"] });
    assert!(said(json!({ "distance": 12, "attacker": giant })).contains("Plunging Fire"));
    assert_eq!(said(json!({ "distance": 13, "attacker": giant })), "");
    assert!(
        said(json!({ "distance": 20, "situation": ["half-range"] }))
            .contains("Half range is ticked")
    );
    let odd = rule("Odd", &[better_aim(json!({ "needs": ["within -3"] }))]);
    assert!(
        crate::support::refusal(&with_rule("melee", odd, json!({})).to_string())
            .contains("must be whole")
    );
}
