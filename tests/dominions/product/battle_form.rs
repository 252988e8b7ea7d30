//! Starting a battle in the window, and building its armies.

use super::battle_window::{battle, opened, own, scenario};
use crate::support::Folder;
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use wargauge_kernel::morale::full::{Blessing, Formation, Order, Target};
use wargauge_workbench::scenario::Kind;

fn undo(window: &mut Window) -> &mut Window {
    window.press(Modifiers::COMMAND, Key::Z)
}

/// Waits for a rough answer, which comes long before the example's final one.
fn first_estimate(window: &mut Window) {
    window.0.run_steps(3);
    while !window.shows("% to win") {
        assert!(window.0.state().is_busy(), "the work ended with no answer");
        window.0.run_steps(2);
    }
}

#[test]
fn one_click_starts_a_battle_and_one_comes_back() {
    let mut window = Window::open();
    let opening = window.slide("Morale", 9.0).document();
    assert_eq!(opening.scenario.kind(), Kind::Morale);
    window.0.get_by_label("Fight a battle").click();
    first_estimate(&mut window);
    assert!(scenario(&window).fight && !window.shows("When do they break?"));
    assert_eq!(window.click("Spells alone").document(), opening);
}

#[test]
fn four_views_have_tabs_and_those_that_need_a_mage_are_not_offered() {
    let mut window = battle();
    for tab in ["Who wins?", "Watch it", "Best spell", "How many do I need?"] {
        assert!(window.shows(tab), "{tab}");
    }
    assert!(!window.shows("One blow") && window.click("More views").shows("One blow"));
    for absent in ["What morale holds?", "Best script", "What beats me?"] {
        assert!(!window.shows(absent), "{absent}");
    }
}

#[test]
fn the_search_starts_a_battle_from_any_screen() {
    let mut window = Window::open();
    window.click("Dice").press(Modifiers::COMMAND, Key::K);
    window.0.event(Event::Text("fight a battle".to_owned()));
    window.settle().0.key_press(Key::Enter);
    first_estimate(&mut window);
    assert!(scenario(&window).fight);
}

#[test]
fn armies_are_kept_when_they_stop_fighting() {
    let mut window = battle();
    let fighting = scenario(window.enter("Number of Principe", "31"));
    let standing = scenario(window.click("Spells alone"));
    assert!(!standing.fight && window.shows("Best spell"));
    assert_eq!(standing.caster, fighting.caster);
    assert_eq!(scenario(window.click("Fight a battle")), fighting);
}

#[test]
fn an_army_is_built_from_a_nations_units_and_its_totals_follow() {
    let mut window = battle();
    window
        .click("Nation: MA Pythium")
        .enter("Search nations", "jotun")
        .click("Clear");
    assert!(window.shows("Your army: 0 units, 0 gold") && window.shows("Your army: is empty"));
    window
        .click("Add a commander")
        .enter("Search units", "herse")
        .click("Add a squad");
    assert!(window.shows("MA Jotunheim") && window.shows(" gold"));
    window.enter("Search units", "huskarl");
    let army = own(&window);
    let (squad, herse) = (&army.squads[0], &army.commanders[0].troop);
    assert_eq!(squad.commander.as_ref(), Some(&herse.name));
    window.enter(&format!("Number of {}", squad.title()), "7");
    let gold = 7 * squad.units[0].gold + herse.gold_as_commander();
    assert!(window.shows(&format!("Your army: 8 units, {gold} gold")));
    assert_eq!(window.number("/outcomes/0/own_units"), 8.0);
}

#[test]
fn a_count_is_one_drag_and_one_step_of_undo() {
    let mut window = battle();
    let before = window.number("/outcomes/0/own_units");
    window.drag("Number of Principe", [50.0, 0.0]);
    assert!(window.number("/outcomes/0/own_units") >= before + 10.0);
    assert_eq!(undo(&mut window).number("/outcomes/0/own_units"), before);
}

#[test]
fn a_ready_army_takes_either_side_and_the_sides_swap() {
    let mut window = battle();
    window
        .click_part("Enemy army:")
        .click("Ready army")
        .click("Barbarians");
    let barbarians = scenario(&window).army;
    assert_eq!(barbarians.nation, "Independents");
    let legion = own(&window);
    window.click("Swap sides");
    assert_eq!((own(&window), scenario(&window).army), (barbarians, legion));
}

#[test]
fn a_squad_takes_orders_and_corrections() {
    let mut window = battle();
    window
        .click("Principe")
        .pick("Formation", "Double line")
        .pick("Order", "Guard commander")
        .pick("Target", "Archers")
        .enter("Rounds to hold", "2")
        .click("Stats and weapons")
        .enter("Strength", "10")
        .enter("Weapon's damage, before strength", "21")
        .click("Add a weapon")
        .enter("Search weapons", "maul");
    let squad = &own(&window).squads[0];
    let orders = squad.orders;
    assert_eq!(
        (orders.formation, orders.order, orders.target, orders.hold),
        (Formation::DoubleLine, Order::Guard, Target::Archers, 2)
    );
    let unit = &squad.units[0];
    assert_eq!((unit.strength, unit.weapons[0].damage), (10, 21));
    assert!(window.view("One blow").shows("Maul"));
}

#[test]
fn a_commander_takes_items_and_a_script_and_says_what_does_not_fit() {
    let mut window = battle();
    let give = |window: &mut Window| {
        window
            .click("Give an item")
            .enter("Search items", "frost brand");
    };
    give(window.click("Centurion"));
    assert!(window.shows("With them:") && window.0.state().report().is_some());
    give(&mut window);
    give(&mut window);
    assert!(!window.shows("With them:") && window.0.state().report().is_none());
    window
        .click("Take off Frost Brand")
        .click("Take off Frost Brand")
        .click("Magic")
        .click("Paths: none")
        .enter("Fire level", "3")
        .click("Script a spell")
        .enter("Search spells", "fireball");
    let centurion = &own(&window).commanders[0];
    assert_eq!(centurion.items, ["Frost Brand"]);
    assert_eq!(centurion.script, ["Fireball"]);
    assert!(window.0.state().report().is_some());
}

#[test]
fn a_blessing_is_put_together_by_search() {
    let mut window = battle();
    window.click("Blessing: no effects");
    for _ in 0..3 {
        window
            .click("Add an effect")
            .enter("Search effects", "attack skill");
    }
    window.click("Take Attack skill out of the blessing");
    assert_eq!(own(&window).blessing, [Blessing::AttackSkill; 2]);
    assert!(window.shows("2 × Attack skill"));
}

#[test]
fn squads_are_dragged_on_the_map_in_one_step_and_stay_in_their_zone() {
    let mut window = battle();
    let start = window.document().scenario;
    let label = "Place of your Principe";
    let before = window.0.get_by_label(label).rect().center();
    window.drag(label, [25.0, -20.0]);
    let moved = window.0.get_by_label(label).rect().center() - before;
    assert!(
        (moved.x - 25.0).abs() < 6.0 && (moved.y + 20.0).abs() < 6.0,
        "{moved:?}"
    );
    assert_eq!(undo(&mut window).document().scenario, start);

    // The enemy's front is on his left.
    window.drag("Place of the enemy's Black Knight", [-150.0, 200.0]);
    assert_eq!(
        scenario(&window).army.squads[2].orders.place,
        Some([27, 28])
    );
    assert!(window.shows("Number of Black Knight"));
}

#[test]
fn the_arrow_keys_move_a_commander_by_squares() {
    let mut window = battle();
    let [column, row] = own(&window).place(0);
    window.0.get_by_label("Place of your Centurion").focus();
    window.settle();
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp] {
        window.press(Modifiers::NONE, key);
    }
    assert_eq!(own(&window).place(0), [column + 2, row - 1]);
}

#[test]
fn an_edited_battle_is_saved_and_the_command_line_agrees() {
    let (folder, mut window) = (Folder::new(), battle());
    window
        .drag("Place of your Velite", [20.0, 20.0])
        .click("Centurion")
        .click("Give an item")
        .enter("Search items", "regeneration")
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S)
        .enter_path(&folder.path("battle.toml"));
    let result = folder.json(&["run", "battle.toml"]);
    assert_eq!(result["outcomes"], window.report().json["outcomes"]);
}

#[test]
fn dominions_5_says_that_it_has_no_weapon_tables() {
    let mut window = Window::open();
    window.pick("Game", "Dominions 5");
    window.0.get_by_label("Fight a battle").click();
    window.0.run_steps(2);
    assert!(window.shows("so this battle is in Dominions 6"));

    let mut window = battle();
    window.click("Settings").pick("Game", "Dominions 5");
    assert!(window.shows("Dominions 5 has no weapon tables"));
    assert!(window.0.state().report().is_none());
    assert!(window.click("Fight in Dominions 6").shows("% to win"));
}

#[test]
fn a_squad_that_another_surrounds_can_be_picked_up() {
    let mut window = opened(
        "version = 2\nkind = 'dominions'\nrules = 'dom6'\nfight = true\ntrials = 2\nview = 'blow'
        army.squads = [{ units = [{ id = 687, count = 27 }] }, { units = [{ id = 686, count = 60 }] }]
        army.commanders = [{ id = 683 }]",
    );
    window.drag("Place of the enemy's Principe", [0.0, -30.0]);
    let places = scenario(&window).army.squads.into_iter();
    let is_placed: Vec<bool> = places.map(|squad| squad.orders.place.is_some()).collect();
    assert_eq!(is_placed, [true, false]);
    assert_eq!(own(&window).squads[0].orders.place, None);
}

#[test]
fn the_squad_that_is_solved_for_goes_with_its_army() {
    let mut window = battle();
    window
        .view("How many do I need?")
        .pick("Squad", "Your Velite")
        .click("Ready army")
        .click("Barbarians");
    assert!(window.report().verdict.contains("Barbarian"));
}
