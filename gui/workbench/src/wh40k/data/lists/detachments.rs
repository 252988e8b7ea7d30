//! Gives an imported list its detachments, and its units their rules and enhancements.

use crate::base::names::{self, Likeness};
use crate::wh40k::units::{Army, Catalogue, Detachment};
use itertools::Itertools;

/// What a list says that may name its detachments.
#[derive(Debug, Default)]
pub(crate) struct Mentions {
    /// What it calls its detachments, with several in one text.
    pub(crate) stated: Vec<String>,
    /// The other lines of its header.
    pub(crate) others: Vec<String>,
    /// The player's own words, which count only where nothing else names one.
    pub(crate) title: String,
}

/// Gives a warning for each detachment that the data lacks, and leaves one on each unit whose enhancement it lacks.
pub(super) fn equip(army: &mut Army, mentions: &Mentions, catalogue: &Catalogue) -> Vec<String> {
    let offered = &catalogue.detachments;
    let mut chosen: Vec<&Detachment> = Vec::new();
    let mut unknown: Vec<&str> = Vec::new();
    for text in &mentions.stated {
        chosen.extend(named_in(text, offered));
        for name in unexplained(text, &chosen.clone(), catalogue) {
            let is_it = |own: &&Detachment| names::likeness(name, &own.name) >= Likeness::Misspelt;
            match offered.iter().find(is_it) {
                Some(misspelt) => chosen.push(misspelt),
                None => unknown.push(name),
            }
        }
    }
    if mentions.stated.is_empty() {
        chosen.extend(
            mentions
                .others
                .iter()
                .flat_map(|text| named_in(text, offered)),
        );
    }
    if chosen.is_empty() || !unknown.is_empty() {
        // A list in another language names a detachment by what it takes from it.
        let known = chosen.len();
        let implied = by_enhancements(army, &chosen, offered);
        if implied.len() >= unknown.len() {
            unknown.clear();
        }
        chosen.extend(implied);
        if known == 0 {
            let in_title = named_in(&mentions.title, offered);
            if chosen.iter().all(|own| in_title.contains(own)) {
                chosen.extend(in_title);
            }
        }
    }
    let chosen = chosen.into_iter().unique_by(|own| &own.name);
    army.set_detachments(chosen.cloned().collect());
    if offered.is_empty() {
        return Vec::new();
    }
    for entry in &mut army.units {
        for name in entry.find_enhancement_rules(&army.detachments, offered) {
            let unit = &entry.unit.name;
            let warning = format!(
                "{name}, on {unit}, is in no detachment of the data, so its rule is left out."
            );
            entry.import_warnings.push(warning);
        }
    }
    let army = catalogue.army();
    let warning =
        |name| format!("{name} is no detachment of {army} in the data, so its rules are left out.");
    unknown.into_iter().map(warning).collect()
}

/// The detachments whose names stand in a text, in its order. Of two that overlap, the longer is meant.
fn named_in<'c>(text: &str, offered: &'c [Detachment]) -> Vec<&'c Detachment> {
    let mut rest = names::fold(text);
    let folded = offered.iter().map(|own| (names::fold(&own.name), own));
    let mut found = Vec::new();
    for (name, detachment) in folded.sorted_by_key(|(name, _)| std::cmp::Reverse(name.len())) {
        if let Some(start) = rest.find(&name).filter(|_| !name.is_empty()) {
            rest = rest.replace(&name, &" ".repeat(name.len()));
            found.push((start, detachment));
        }
    }
    found.sort_by_key(|&(start, _)| start);
    found.into_iter().map(|(_, own)| own).collect()
}

/// The names in a list of detachments that are none of those `found`. What is in brackets is a remark.
fn unexplained<'t>(text: &'t str, found: &[&Detachment], army: &Catalogue) -> Vec<&'t str> {
    let is_explained = |name: &&str| {
        let own = names::fold(name);
        let overlaps = |known: &&Detachment| {
            let known = names::fold(&known.name);
            known.contains(&own) || own.contains(&known)
        };
        !name.contains(char::is_alphabetic) || army.is_called(name) || found.iter().any(overlaps)
    };
    let outside = text.split([')', ']']).map(names::untagged);
    let names = outside.flat_map(super::text::words::joined_parts);
    names.filter(|name| !is_explained(name)).collect()
}

/// The only detachments that have the enhancements which those `chosen` lack.
fn by_enhancements<'c>(
    army: &Army,
    chosen: &[&Detachment],
    offered: &'c [Detachment],
) -> Vec<&'c Detachment> {
    let taken = army.units.iter().flat_map(|entry| &entry.enhancements);
    let names = taken.map(|enhancement| &enhancement.name);
    let only_source = |name: &String| {
        let sources = offered.iter().filter(|own| own.enhancement(name).is_some());
        sources.exactly_one().ok()
    };
    names
        .filter(|name| chosen.iter().all(|own| own.enhancement(name).is_none()))
        .filter_map(only_source)
        .unique_by(|own| &own.name)
        .collect()
}
