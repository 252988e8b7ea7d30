//! Abilities that are named for a save or for Feel No Pain, and that may have no sentence at all.

use super::basics::{Input, contains, starts_with};
use wargauge_kernel::attack::Condition;

/// The roll of an ability such as `Invulnerable Save (4+)`.
pub(in crate::wh40k::wording) fn named_save(name: Input<'_>, text: Input<'_>) -> Option<u8> {
    starts_with(name, "invulnerable save|saves").then(|| first_roll(name, text))?
}

/// The roll of an ability such as `Feel No Pain 5+`, unless it holds only against some attacks.
pub(in crate::wh40k::wording) fn named_feel_no_pain(
    name: Input<'_>,
    text: Input<'_>,
) -> Option<u8> {
    (starts_with(name, "feel no pain") && !contains(text, "against"))
        .then(|| first_roll(name, text))?
}

fn first_roll(name: Input<'_>, text: Input<'_>) -> Option<u8> {
    let mut faces =
        (name.iter().chain(text)).filter_map(|token| token.word.strip_suffix('+')?.parse().ok());
    faces.find(|face| (2..=6).contains(face))
}

/// The one sort of attack that some words name, if they do not name both.
pub(in crate::wh40k::wording) fn only_phase(tokens: Input<'_>) -> Option<Condition> {
    match (contains(tokens, "ranged"), contains(tokens, "melee")) {
        (true, false) => Some(Condition::Ranged),
        (false, true) => Some(Condition::Melee),
        (true, true) | (false, false) => None,
    }
}
