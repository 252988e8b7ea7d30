//! Opens the window on a battle.

use crate::support::Folder;
use crate::window::Window;
use wargauge::app::Options;
use wargauge_workbench::dominions::armies::{Army, DominionsScenario};
use wargauge_workbench::files::Syntax;
use wargauge_workbench::scenario::{Scenario, examples};

/// The window on an example, with few trials so that each edit is answered at once.
pub fn quick(example: &str) -> Window {
    let mut document = examples::named(example).unwrap().document.clone();
    if let Scenario::Dominions(scenario) = &mut document.scenario {
        scenario.trials = Some(16);
    }
    opened(&document.to_text(Syntax::Toml).unwrap())
}

/// The window on a file with this text.
pub fn opened(text: &str) -> Window {
    let folder = Folder::with("it.toml", text);
    Window::with(Options {
        file: Some(folder.path("it.toml")),
        ..Options::default()
    })
}

/// A legion of Pythium against the infantry of Ulm.
pub fn battle() -> Window {
    quick("two-armies-fight")
}

pub fn scenario(window: &Window) -> DominionsScenario {
    let Scenario::Dominions(scenario) = window.document().scenario else {
        panic!("this is no Dominions scenario")
    };
    *scenario
}

pub fn own(window: &Window) -> Army {
    scenario(window).caster.expect("the player has an army")
}
