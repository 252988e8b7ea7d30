//! The Turn screen, and losses on the Attack screen.

use crate::support::Folder;
use crate::wh40k::common::turn::{at, scenario, target};
use crate::wh40k::product::whole_units::lamplighters_with_options;
use crate::window::Window;
use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use wargauge_workbench::scenario::Scenario;

#[test]
fn every_legal_loadout_is_rated_and_the_dominated_are_folded() {
    let folder = lamplighters_with_options();
    let mut squad = folder.json(&["import", "cards", "--search", "wick"])["units"][0].clone();
    squad["rules"] = json!([]);
    let run = |view: &str| {
        let more = json!({ "view": view, "catalogues": "cards", "phase": "melee" });
        folder.write(
            "it.json",
            scenario(
                std::slice::from_ref(&squad),
                &[target("X", 100, 1, 90)],
                more,
            ),
        );
        folder.json(&["run", "it.json"])
    };
    let result = run("loadouts");
    // With no maul, one or two, the other 6, 5 or 4 models have any number of twigs.
    let all = result["loadouts"].as_array().unwrap();
    assert_eq!((all.len(), &result["complete"]), (7 + 6 + 5, &json!(true)));
    assert_eq!(all[0]["wargear"], json!(["2 × Maul", "4 × Pole"]));
    assert!(all[1..].iter().all(|loadout| loadout["dominated"] == true));
    let swaps = run("swaps");
    assert_eq!(swaps["swaps"][0]["loadout"], "6 models: 2 × Maul, 4 × Pole");
    assert!(at(&swaps, "/swaps/0/share") > at(&swaps, "/best_share"));
}

fn steps(window: &Window) -> usize {
    window.report().json["plan"].as_array().unwrap().len()
}

#[test]
fn a_bad_roll_is_entered_and_the_rest_is_planned_again() {
    let mut window = Window::open();
    let before = window.click("Turn").document();
    assert_eq!(
        (steps(&window), &window.report().json["method"]),
        (5, &"exact".into())
    );
    let first = window.report().json["plan"][0].clone();
    let target = first["target"].as_str().unwrap();
    window
        .click("Step 1 is rolled")
        .enter(&format!("Wounds off {target}"), "1")
        .click("Plan the rest");
    assert_eq!(steps(&window), 4);
    assert!(window.shows(&format!("{} · done", first["attacker"].as_str().unwrap())));
    assert!(window.shows(&format!("{target} · ")) && window.shows("This is the rest of the turn."));
    assert_eq!(steps(window.click("Next turn")), 5);
    window
        .press(Modifiers::COMMAND, Key::Z)
        .press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.document(), before);
}

#[test]
fn a_target_that_must_die_and_one_out_of_sight_change_the_plan() {
    let mut window = Window::open();
    let free = window.click("Turn").number("/targets/2/wipe");
    assert!(
        free < 0.9
            && window
                .click("Mob")
                .click("Must die")
                .number("/targets/2/wipe")
                >= 0.9
    );
    assert_eq!(
        steps(
            window
                .click("Walker")
                .click("Can shoot: 4 of 4")
                .click("None")
        ),
        4
    );
    assert_eq!(steps(window.click("Remove")), 4);
    assert!(!window.shows("Walker"));
}

#[test]
fn the_two_lists_come_from_the_armies_screen() {
    let mut window = Window::open();
    let attackers = window
        .click("Armies")
        .click("Against the enemy")
        .report()
        .json["attackers"]
        .clone();
    let first = window.click("Plan a turn").report().json["plan"][0]["attacker"].clone();
    assert!(
        attackers.to_string().contains(
            first
                .as_str()
                .unwrap()
                .trim_end_matches(char::is_numeric)
                .trim()
        )
    );
    assert!(window.click("Enough to kill").number("/sets/0/wipe") > 0.0);
    assert!(window.click("Swaps").shows("Your best answer takes"));
}

#[test]
fn one_slider_sets_the_losses_of_a_unit() {
    let mut window = Window::open();
    let whole = window.click("Attack").number("/wipe");
    let slider = window
        .0
        .get_all_by_role_and_label(Role::Slider, "Wounds lost")
        .last();
    slider.unwrap().set_value_accesskit(7.0);
    assert!(
        window.settle().number("/wipe") > whole
            && window.shows("3 of 5 models left, one on 2 wounds")
    );
}

#[test]
fn a_rolled_step_asks_what_precision_and_a_once_only_defence_did() {
    let rifle = json!({ "count": 1, "attacks": 6, "strength": 4, "ap": 0, "damage": 1, "abilities": ["Precision"] });
    let snipers = json!({ "name": "Snipers", "points": 50, "weapons": [rifle] });
    let mut mob = target("Mob", 100, 5, 2);
    mob["leaders"] = json!([target("Boss", 100, 1, 4)]);
    mob["defences"] = json!([{ "name": "Ward", "change": "nullify-failed-saves", "value": "2" }]);
    let folder = Folder::with("it.json", scenario(&[snipers], &[mob], json!({})));
    let mut window = Window::at_home(&folder.path(""), Some("it.json"));
    window
        .click("Step 1 is rolled")
        .enter("Wounds off Mob", "4")
        .enter("Uses of Ward by Mob", "1")
        .click("Plan the rest");
    let Scenario::Turn(turn) = window.document().scenario else {
        panic!("it is a turn");
    };
    let mob = &turn.targets[0];
    assert_eq!(
        [mob, &mob.leaders[0]].map(|own| own.models[0].models_lost),
        [0, 1]
    );
    assert_eq!(turn.spent.len(), 1);
}
