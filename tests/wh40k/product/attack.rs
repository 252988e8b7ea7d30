//! The Attack screen.

use crate::support::Folder;
use crate::wh40k::common::attack::{VOLLEY, slain};
use crate::window::Window;

#[test]
fn abilities_read_as_printed_and_unknown_ones_are_reported() {
    assert!(
        (slain(&VOLLEY.replace("[] }", "'Twin Linked, ANTI-INFANTRY 2+' }")) - 4.0 * 35.0 / 36.0)
            .abs()
            < 1e-12
    );
    let folder = Folder::with("it.toml", VOLLEY.replace("[] }", "['Lethal Hit'] }"));
    let run = folder.run(&["run", "it.toml", "--format", "json"]);
    assert!(run.errors.contains(
        "Gun: not simulated: unknown weapon ability \"Lethal Hit\"; did you mean \"Lethal Hits\"?"
    ));
    assert!(run.output.contains("not simulated"));
}

#[test]
fn results_follow_picks_ticks_and_typing() {
    let mut window = Window::open();
    window
        .click("Attack")
        .pick("Pick attacker", "Massed rifles 130 pts")
        .pick("Pick target", "Power armour 170 pts");
    let wounds = |window: &Window| window.number("/wounds_lost/mean");
    assert!((wounds(&window) - 40.0 / 18.0).abs() < 1e-9);
    assert!((wounds(window.click("Cover")) - 40.0 / 27.0).abs() < 1e-9);
    assert!(
        (wounds(window.click("For the attacker").click("+1 to hit")) - 40.0 / 18.0).abs() < 1e-9
    );
    assert!((wounds(window.enter("Attacks", "1")) - 20.0 / 18.0).abs() < 1e-9);

    let before = wounds(&window);
    assert_eq!(
        window.click("What helps most?").report().json["helps"][0]["wounds_gained"]
            .as_f64()
            .map(|gain| (gain / before * 100.0).round()),
        Some(100.0)
    );
    assert!(
        window
            .click("Matrix")
            .click("Per 100 points")
            .shows("for every 100 spent")
    );
}
