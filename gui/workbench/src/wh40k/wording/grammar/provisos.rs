//! What the player must check, in our own words, where a condition is none that a scenario knows.

use super::basics::{Input, contains};
use crate::wh40k::units::ClauseSpec;
use crate::wh40k::wording::tokens::written;
use crate::wh40k::wording::vocabulary::is_name_word;

/// For a condition of no sort that is known.
pub(in crate::wh40k::wording) const SOME_CONDITION: &str = "its condition is met";
pub(in crate::wh40k::wording) const POSITIONS: &str = "the units stand where it asks";
pub(in crate::wh40k::wording) const HAS_HIT: &str = ClauseSpec::HAS_HIT;
pub(in crate::wh40k::wording) const TEST: &str = "the test goes as it asks";
const MOVE: &str = "the move that it asks for is made";
pub(super) const COST: &str = "its cost is paid";

/// The words that show each sort of condition. The first that fits is taken.
const SORTS: [(&str, &str); 21] = [
    ("closest", "the target is the closest"),
    ("disembarked|disembarks", "the unit has just disembarked"),
    ("embarked", "it has those passengers"),
    (
        "set_up|ingress|reserves|deep_strike",
        "the unit has just arrived",
    ),
    (
        "destroyed|destroys|destroy",
        "the loss that it asks for has happened",
    ),
    ("hit_by|hits|scored|by_one_or_more_of_those", HAS_HIT),
    ("moved over|across", "it has moved over the enemy"),
    ("spend|spent|discard|expend|sacrifice", COST),
    ("fails|failed|passed|passes|test", TEST),
    (
        "suffers|suffered|lost|loses",
        "the harm that it asks for has been done",
    ),
    (
        "first|second|third|fourth|fifth battle round|rounds",
        "it is the right battle round",
    ),
    ("objective|objectives", "the objective is as it asks"),
    ("terrain", "the terrain is as it asks"),
    ("is|are equipped", "it has that wargear"),
    ("normal", MOVE),
    ("fall|falls|fell back", "the unit falls back"),
    ("fall-back", "the unit falls back"),
    (
        "move|moves|moved|charge|charged|advance|advances|advanced",
        MOVE,
    ),
    ("affected by this ability", "the unit was picked for it"),
    ("not an attached", "the unit is not led"),
    ("attached|bodyguard", "the unit is led"),
];

/// What to check for some words that were passed over, as it would follow "if".
pub(in crate::wh40k::wording) fn proviso(said: Input<'_>) -> String {
    if let Some((_, proviso)) = SORTS.iter().find(|(words, _)| contains(said, words)) {
        return (*proviso).to_owned();
    }
    if contains(said, "within|visible|range|engaged") {
        return POSITIONS.to_owned();
    }
    term_in(said).map_or(SOME_CONDITION.to_owned(), |term| format!("{term} applies"))
}

/// The first name that is neither a keyword nor a phase, such as that of another rule.
fn term_in(said: Input<'_>) -> Option<String> {
    let is_part = |index: usize| {
        said.get(index).is_some_and(|token| {
            let is_a_phase = token.is("command|movement|shooting|fight|stratagem");
            token.is_capital() && !token.is_marked && is_name_word(token) && !is_a_phase
        })
    };
    let start = (1..said.len()).find(|&index| is_part(index))?;
    let is_inside = |index: usize| is_part(index) || said[index].is("of") && is_part(index + 1);
    let end = (start..said.len()).find(|&index| !is_inside(index));
    Some(written(&said[start..end.unwrap_or(said.len())]))
}
