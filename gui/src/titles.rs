//! What each screen is called.

use wargauge_workbench::scenario::{Kind, Scenario};

/// The kind that stands for a kind's screen. Spells holds either of the two kinds of Dominions.
pub(crate) fn screen_of(kind: Kind) -> Kind {
    if kind == Kind::Dominions {
        Kind::Morale
    } else {
        kind
    }
}

/// The screens, in the order of the side bar.
pub(crate) fn screens() -> impl Iterator<Item = Kind> {
    Kind::ALL
        .iter()
        .copied()
        .filter(|&kind| screen_of(kind) == kind)
}

/// A screen's name in the side bar.
pub(crate) fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Morale | Kind::Dominions => "Spells",
        Kind::Attack => "Attack",
        Kind::Army => "Armies",
        Kind::Turn => "Turn",
        Kind::Ledger => "Ledger",
        Kind::Blessings => "Blessings",
        Kind::Battle => "Battle",
        Kind::Dice => "Dice",
    }
}

/// The heading of a scenario's form.
pub(crate) fn heading(scenario: &Scenario) -> &'static str {
    match scenario {
        Scenario::Dominions(scenario) if scenario.fight => "Dominions battle",
        other => name(other.kind()),
    }
}

/// What a screen is for.
pub(crate) fn purpose(kind: Kind) -> &'static str {
    match kind {
        Kind::Morale | Kind::Dominions => "Dominions: what spells do, and who wins a battle",
        Kind::Attack => "40k: the exact odds of an attack",
        Kind::Army => "40k: build or paste a list, and compare it",
        Kind::Turn => "40k: who should attack what",
        Kind::Ledger => "40k: what units are worth, rules included",
        Kind::Blessings => "40k: the odds of Blessings of Khorne",
        Kind::Battle => "Two armies fight in phases: who wins?",
        Kind::Dice => "The exact odds of any roll",
    }
}

/// The heading that a screen stands under.
pub(crate) fn game(kind: Kind) -> &'static str {
    match kind {
        Kind::Morale | Kind::Dominions => "Dominions",
        Kind::Attack | Kind::Army | Kind::Turn | Kind::Ledger | Kind::Blessings => "40k",
        Kind::Battle | Kind::Dice => "Other",
    }
}

/// The kinds under each heading, in order.
pub(crate) fn by_game() -> impl Iterator<Item = (&'static str, &'static [Kind])> {
    Kind::ALL
        .chunk_by(|&one, &next| game(one) == game(next))
        .map(|kinds| (game(kinds[0]), kinds))
}
