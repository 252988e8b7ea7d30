//! The one search box.

use crate::support::repository;
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers};
use wargauge::app::Options;
use wargauge_workbench::scenario::{Kind, Scenario};

fn search<'a>(window: &'a mut Window, text: &str) -> &'a mut Window {
    window.press(Modifiers::COMMAND, Key::K);
    window.0.event(Event::Text(text.to_owned()));
    window.settle()
}

fn go(window: &mut Window, text: &str) -> Scenario {
    search(window, text)
        .press(Modifiers::NONE, Key::Enter)
        .document()
        .scenario
}

#[test]
fn it_finds_commands_views_and_examples() {
    let mut window = Window::open();
    assert_eq!(go(&mut window, "ledger").kind(), Kind::Ledger);
    go(&mut window, "FUNNEL");
    assert_eq!(window.document().view.key(), "funnel");
    assert_eq!(go(&mut window, "example drn").kind(), Kind::Dice);
    assert!(search(&mut window, "zzzz").shows("Nothing matches"));
    window
        .press(Modifiers::NONE, Key::Enter)
        .press(Modifiers::NONE, Key::Escape);
    go(&mut window, "paste list");
    assert!(window.shows("Army list"));
}

#[test]
fn a_40k_unit_attacks_or_is_attacked() {
    let mut window = Window::with(Options {
        file: Some(repository().join("tests/samples")),
        ..Options::default()
    });
    go(&mut window, "squad wardens");
    search(&mut window, "marshal").press(Modifiers::SHIFT, Key::Enter);
    let Scenario::Attack(attack) = window.document().scenario else {
        panic!("another screen is in view")
    };
    assert_eq!(
        [attack.attacker.name, attack.target.name],
        ["Warden Squad", "Märshal"]
    );
}

#[test]
fn a_spell_is_cast_and_a_dominions_unit_joins_the_enemy() {
    let mut window = Window::open();
    window.click("Dice");
    let Scenario::Dominions(before) = go(&mut window, "falling fires") else {
        panic!("another screen is in view")
    };
    assert_eq!(
        before.sets.last().unwrap().mages[0].script,
        ["Falling Fires"]
    );
    search(&mut window, "typical dominions").press(Modifiers::NONE, Key::ArrowDown);
    let Scenario::Dominions(after) = window.click("As enemy").document().scenario else {
        panic!("another screen is in view")
    };
    assert_eq!(after.army.squads.len(), before.army.squads.len() + 1);
    let undone = window.press(Modifiers::COMMAND, Key::Z).document().scenario;
    assert_eq!(undone, Scenario::Dominions(before));
}
