//! Gives an imported list its detachments, and its units their rules and enhancements.

use crate::base::names;
use crate::wh40k::units::{Army, Catalogue, Detachment};

/// `clues` are the pieces of the list's header, any of which may name one detachment or several.
pub(super) fn equip(army: &mut Army, clues: &[String], catalogue: &Catalogue) {
    let offered = &catalogue.detachments;
    let mut chosen: Vec<&Detachment> = Vec::new();
    // The title is the player's own words, so it counts only where nothing else names one.
    let (titles, others): (Vec<_>, Vec<_>) = clues.iter().partition(|clue| {
        !army.name.is_empty() && (clue.contains(&army.name) || army.name.contains(*clue))
    });
    for clue in others {
        chosen.extend(named_in(clue, offered));
    }
    if chosen.is_empty() {
        chosen.extend(by_enhancements(army, offered));
    }
    if chosen.is_empty() {
        chosen.extend(titles.iter().flat_map(|clue| named_in(clue, offered)));
    }
    let mut detachments: Vec<Detachment> = Vec::new();
    for detachment in chosen {
        if !detachments.iter().any(|own| own.name == detachment.name) {
            detachments.push(detachment.clone());
        }
    }
    army.set_detachments(detachments);
    for entry in &mut army.units {
        entry.find_enhancement_rules(&army.detachments, offered);
    }
}

/// The detachments whose names stand in a text. Of two that overlap, the longer is meant.
fn named_in<'c>(clue: &str, offered: &'c [Detachment]) -> Vec<&'c Detachment> {
    let mut rest = names::fold(clue);
    let mut by_length: Vec<(String, &Detachment)> = offered
        .iter()
        .map(|own| (names::fold(&own.name), own))
        .collect();
    by_length.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    let mut found = Vec::new();
    for (name, detachment) in by_length {
        if !name.is_empty() && rest.contains(&name) {
            rest = rest.replace(&name, " ");
            found.push(detachment);
        }
    }
    found
}

/// A list in another language names its detachment only by what it takes from it.
fn by_enhancements<'c>(army: &Army, offered: &'c [Detachment]) -> Vec<&'c Detachment> {
    let taken = army.units.iter().flat_map(|entry| &entry.enhancements);
    let only_source = |name: &str| {
        let mut sources = offered.iter().filter(|own| own.enhancement(name).is_some());
        sources.next().filter(|_| sources.next().is_none())
    };
    taken
        .filter_map(|enhancement| only_source(&enhancement.name))
        .collect()
}
