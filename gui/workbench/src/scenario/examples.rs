//! The built-in scenarios.

use super::document::Document;
use crate::base::{Outcome, Problem, names};
use crate::scenario::Kind;
use std::sync::LazyLock;

/// A built-in scenario.
#[derive(Debug)]
pub struct Example {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its file.
    pub text: &'static str,
    /// Its contents.
    pub document: Document,
}

macro_rules! presets {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../presets/", $name, ".toml")))),*] };
}

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let files = presets![
        "which-fear-spell",
        "three-spell-sets",
        "blood-rain-on-commanders",
        "winds-on-low-morale",
        "both-on-medium-morale",
        "fire-soul-or-terror",
        "a-mages-best-spell",
        "winds-or-rain-on-an-army",
        "dragon-and-terror",
        "casualties-and-full-rules",
        "two-armies-fight",
        "a-thug-against-troops",
        "a-duel",
        "a-mage-in-a-battle",
        "a-communion",
        "plasma-into-terminators",
        "snipers-into-a-led-unit",
        "a-led-charge-with-its-rules",
        "three-hundred-attacks",
        "damage-dice",
        "drn-table",
        "charge-rolls",
        "a-shooting-phase",
        "enough-to-kill-a-tank",
        "world-eaters-ledger",
        "officers-ledger",
        "blessings-with-angron",
        "two-small-armies",
        "mountain-pass",
        "random-armies",
        "armies-that-break",
    ];
    let read = |(name, text)| Example {
        name,
        text,
        document: Document::parse(text).expect("a test reads every preset"),
    };
    files.map(read).into()
});

/// Every example.
pub fn all() -> &'static [Example] {
    &EXAMPLES
}

/// The examples of one kind. A screen opens on the first.
pub fn of_kind(kind: Kind) -> impl Iterator<Item = &'static Example> {
    all()
        .iter()
        .filter(move |example| example.document.scenario.kind() == kind)
}

/// The example with this name.
pub fn named(name: &str) -> Outcome<&'static Example> {
    names::find("example", name, all(), |example| example.name).map_err(Problem::new)
}
