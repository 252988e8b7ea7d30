//! A battle's views in the window.

use super::battle_window::{battle, quick, scenario};
use crate::support::Folder;
use crate::window::Window;
use eframe::egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use wargauge_workbench::dominions::armies::ASSUMPTIONS;
use wargauge_workbench::report::{PieceState, Rolls, Side};

fn frame(window: &Window) -> usize {
    let slider = window.0.get_by_role_and_label(Role::Slider, "Moment");
    slider.accesskit_node().numeric_value().unwrap() as usize
}

#[test]
fn a_battle_plays_pauses_and_stops_at_its_end() {
    let mut window = battle();
    let unedited = window.click("Watch it").document();
    let film = window.report().film.clone().unwrap();
    assert_eq!(frame(&window), 0);
    let paused = frame(window.click("Play").click("Pause"));
    assert!(paused > 0 && frame(window.settle()) == paused);
    assert!(window.shows(&film.frame(paused).moment));

    window.click("4×").click("Play").0.run_steps(film.frames());
    let last = film.frames() - 1;
    assert!(frame(&window) == last && window.shows("Play"));
    let dead = film.frame(last).count(Side::Enemy, PieceState::Dead);
    assert!(window.shows(&format!("{dead} dead")));
    assert_eq!(window.document(), unedited);

    window.click("1×").click("Another battle").click("Pause");
    let other = window.report().film.clone().unwrap();
    assert!(frame(&window) < last);
    assert_ne!(other.frame(last).pieces, film.frame(last).pieces);
}

#[test]
fn the_rolls_of_a_moment_are_shown_on_request() {
    let mut window = battle();
    let film = window.click("Watch it").report().film.clone().unwrap();
    let busy = (0..film.frames()).find(|&index| !film.frame(index).shots.is_empty());
    let busy = busy.unwrap();
    let rolls = film.rolls(Rolls::Frame(busy)).unwrap();
    let first = rolls.rows[0].last().unwrap().shown();
    assert!(!window.slide("Moment", busy as f64).shows(&first));
    assert!(window.click("Rolls of this moment").shows(&first));
    assert!(!window.click("Rolls of this moment").shows(&first));
}

#[test]
fn a_unit_is_named_under_the_pointer_and_gives_its_rolls_on_a_click() {
    let mut window = quick("a-duel");
    let film = window.click("Watch it").report().film.clone().unwrap();
    let field = window.0.get_by_label("The battlefield").rect();
    let description = film.frame(0).describe(0);
    // The two stand in one row, and the player's is on the left.
    let mut points = (0..100).map(|step| field.left_center() + vec2(4.0 * step as f32, 0.0));
    let found = points.find(|&point| {
        window.0.hover_at(point);
        window.0.run_steps(4);
        window.shows(&description)
    });
    let point = found.expect("the unit is described");
    window.0.drag_at(point);
    window.0.drop_at(point);
    let rolls = film.rolls(Rolls::Unit(0)).unwrap();
    assert!(
        window
            .settle()
            .shows(&rolls.rows[0].last().unwrap().shown())
    );

    window.0.get_by_label("The battlefield").focus();
    window.settle().press(Modifiers::NONE, Key::ArrowRight);
    assert!(window.shows(&film.frame(0).describe(1).replace('\n', ". ")));
}

#[test]
fn the_picture_of_a_battle_is_of_the_moment_in_view() {
    let (folder, mut window) = (Folder::new(), battle());
    window
        .click("Watch it")
        .slide("Moment", 12.0)
        .press(Modifiers::COMMAND, Key::E)
        .enter_path(&folder.path("field.svg"));
    let moment = window.report().film.as_ref().unwrap().frame(12).moment;
    let picture = std::fs::read_to_string(folder.path("field.svg")).unwrap();
    assert!(picture.contains(&moment), "{moment}");
}

#[test]
fn the_size_that_is_found_is_applied_and_undone() {
    let mut window = quick("a-thug-against-troops");
    let before = window.enter("Chance to win", "50").document();
    let advice = window.report().advice.clone().unwrap();
    let size = window.report().json["size"].clone();
    window.click(&advice.label);
    assert_eq!(size, scenario(&window).army.squads[0].units[0].count);
    assert_ne!(window.document(), before);
    assert_eq!(window.press(Modifiers::COMMAND, Key::Z).document(), before);
}

#[test]
fn a_squad_of_either_side_is_solved_for() {
    let mut window = battle();
    window
        .view("How many do I need?")
        .pick("Squad", "Enemy Black Knight");
    let vary = scenario(&window).vary.unwrap();
    assert_eq!((vary.side, &*vary.squad), (Side::Enemy, "Black Knight"));
    assert!(window.report().verdict.contains("Black Knight"));
}

#[test]
fn one_blow_is_turned_round() {
    let mut window = battle();
    assert!(!window.view("One blow").shows("Lance"));
    assert!(window.click("The enemy's weapons").shows("Lance"));
}

#[test]
fn an_assumption_is_switched_beside_its_sway() {
    let mut window = quick("a-duel");
    let name = window.view("Assumptions").report().tables[0].rows[0][0].shown();
    let assumption = ASSUMPTIONS.iter().find(|one| one.name == name).unwrap();
    assert_eq!(scenario(window.click(&name)).assumptions, [assumption.item]);
    assert_eq!(scenario(window.click(&name)).assumptions, []);
}

#[test]
fn every_view_draws_at_any_size_and_a_duel_has_no_size_to_find() {
    let mut window = quick("a-mage-in-a-battle");
    for view in window.document().scenario.views() {
        window.view(view.title());
        for size in [[1024.0, 640.0], [512.0, 320.0], [1440.0, 900.0]] {
            window.0.set_size(size.into());
            window.settle();
            assert!(window.shows(&window.report().headline), "{view:?}");
        }
    }
    let mut window = quick("a-thug-against-troops");
    window
        .click_part("Enemy army:")
        .click("Remove Heavy Infantry");
    window.click("More views");
    assert!(!window.shows("How many do I need?") && window.shows("% to win"));
}
