//! The items of a unit that are neither models nor wargear: its role, its enhancements, its keywords.

use super::vocabulary::{Role, Vocabulary};
use crate::base::names;
use crate::wh40k::data::lists::listed::{Form, Item};
use crate::wh40k::data::lists::text::{tokens, words};
use crate::wh40k::units::Enhancement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attachment {
    Leader,
    Bodyguard,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub(crate) warlord: bool,
    pub(crate) enhancements: Vec<Enhancement>,
    pub(crate) keywords: Vec<String>,
    pub(crate) attachment: Option<Attachment>,
    /// The names of the units that it says it leads, or is led by.
    pub(crate) joined_with: Vec<String>,
}

impl Notes {
    /// Takes the notes out of some items, at any depth, and gives back the rest.
    pub(super) fn take_from(&mut self, items: &[Item], vocabulary: &Vocabulary<'_>) -> Vec<Item> {
        let mut rest = Vec::new();
        for item in items {
            if self.read(item, vocabulary) {
                // The lines under a note are only indented further.
                let mut lines = item.parts.clone();
                lines.retain(|part| !matches!(part.form, Form::Inline | Form::Bracketed));
                rest.extend(self.take_from(&lines, vocabulary));
                rest.extend(chosen_option(item, vocabulary));
            } else if item.value.is_some() && is_only_a_label(item, vocabulary) {
                rest.extend(self.take_from(&item.parts, vocabulary));
            } else {
                rest.push(Item {
                    parts: self.take_from(&item.parts, vocabulary),
                    ..item.clone()
                });
            }
        }
        rest
    }

    /// Says whether the item is a note.
    fn read(&mut self, item: &Item, vocabulary: &Vocabulary<'_>) -> bool {
        let name = item.name.as_str();
        if words::WARLORD.has(name) {
            self.warlord = true;
        } else if vocabulary.has_model_or_wargear(name) {
            return false;
        } else if let Some(other) = words::after_joining(name) {
            let other = item.value.as_deref().unwrap_or(other);
            self.joined_with
                .extend(other.split([',', '+']).map(|name| name.trim().to_owned()));
        } else if words::MADE_A_CHARACTER.has(name) {
            self.keywords.push("Character".to_owned());
        } else if let Some(mark) = mark_of_chaos(name).filter(|_| item.value.is_none()) {
            self.keywords.push(mark.to_owned());
        } else if let Some(role) = role_in(name).filter(|_| words::ATTACHED.is_in(name)) {
            self.attachment = Some(role);
        } else if let Some(value) = &item.value {
            return self.read_labelled(item, value, vocabulary);
        } else if is_enhancement(item, vocabulary) {
            self.add_enhancement(&item.full_name, item.points, vocabulary);
        } else {
            return false;
        }
        true
    }

    fn read_labelled(&mut self, item: &Item, value: &str, vocabulary: &Vocabulary<'_>) -> bool {
        let label = item.name.as_str();
        let first = item.inline_parts().next();
        let first_name = first.map_or("", |part| part.name.as_str());
        if words::ENHANCEMENT.has(label)
            || first.is_some_and(|part| is_enhancement(part, vocabulary)) && item.count.is_none()
        {
            self.add_enhancements(item, value, vocabulary);
        } else if words::KEYWORD.is_in(label) {
            let values = item.inline_parts();
            self.keywords
                .extend(values.map(|part| words::in_english(&part.name).to_owned()));
        } else if let Some(role) = role_called(first_name) {
            self.attachment = Some(role);
        } else if names::same(label, "attached") {
            self.joined_with.push(value.to_owned());
        } else {
            return words::REPEATS.has(label) || words::ATTACHED.is_in(label);
        }
        true
    }

    /// One name may have a comma in it, so a value is several only if each part is known or priced.
    fn add_enhancements(&mut self, item: &Item, value: &str, vocabulary: &Vocabulary<'_>) {
        let parts: Vec<&Item> = item.inline_parts().collect();
        if parts.len() == 1 || parts.iter().all(|part| is_enhancement(part, vocabulary)) {
            for part in parts {
                self.add_enhancement(&part.full_name, part.points, vocabulary);
            }
        } else {
            let price = tokens::price(value);
            self.add_enhancement(
                price.map_or(value, |price| price.before),
                price.map(|price| price.points),
                vocabulary,
            );
        }
    }

    fn add_enhancement(&mut self, name: &str, points: Option<u32>, vocabulary: &Vocabulary<'_>) {
        let known = enhancement_price(name, vocabulary);
        let points = points.or(known).unwrap_or(0);
        if !self.enhancements.iter().any(|other| other.name == name) {
            self.enhancements.push(Enhancement {
                name: name.to_owned(),
                points,
            });
        }
    }
}

/// The price of the enhancement with a name, which may end in a tag such as `(Aura)`.
fn enhancement_price(name: &str, vocabulary: &Vocabulary<'_>) -> Option<u32> {
    let untagged = tokens::bracketed(name).map_or(name, |(before, _)| before);
    let term = [name, untagged]
        .into_iter()
        .find_map(|name| vocabulary.exact(name, &[Role::Enhancement]))?;
    Some(vocabulary.option_of(term).points)
}

/// Whatever has a price and is not on the datasheet is an enhancement, though the catalogue lack it.
fn is_enhancement(item: &Item, vocabulary: &Vocabulary<'_>) -> bool {
    if vocabulary.has_model_or_wargear(&item.name) {
        return false;
    }
    let is_priced_extra = item.points.is_some()
        && item.count.is_none()
        && !item.has_wargear()
        && vocabulary
            .nearest(&item.name, &[Role::Wargear, Role::Model], |_| true)
            .is_none();
    is_priced_extra || enhancement_price(&item.full_name, vocabulary).is_some()
}

fn mark_of_chaos(name: &str) -> Option<&str> {
    let mark = name
        .split_once(" of ")
        .filter(|(mark, _)| names::same(mark, "mark"));
    Some(mark.map_or(name, |(_, god)| god)).filter(|god| words::MARKS_OF_CHAOS.has(god))
}

fn role_called(name: &str) -> Option<Attachment> {
    if words::BODYGUARD.has(name) {
        Some(Attachment::Bodyguard)
    } else {
        words::LEADER.has(name).then_some(Attachment::Leader)
    }
}

/// The role that ends a line such as `Attached as Support`.
fn role_in(line: &str) -> Option<Attachment> {
    role_called(line.rsplit_once(' ')?.1)
}

/// A label such as `Wargear:`, or the name of a group of options, says nothing itself.
fn is_only_a_label(item: &Item, vocabulary: &Vocabulary<'_>) -> bool {
    let is_group = vocabulary
        .exact(&item.name, &[Role::Wargear, Role::Model, Role::Group])
        .is_some_and(|term| term.role == Role::Group);
    item.count.is_none() && (is_group || words::WARGEAR.has(&item.name))
}

/// A keyword such as a god's mark may be an option too, which changes stats.
fn chosen_option(note: &Item, vocabulary: &Vocabulary<'_>) -> Option<Item> {
    let value = note
        .value
        .as_deref()
        .filter(|_| words::KEYWORD.is_in(&note.name))?;
    let term = vocabulary.exact(value, &[Role::Wargear])?;
    vocabulary
        .option_of(term)
        .weapons
        .is_empty()
        .then(|| Item::new(value, Form::Line, note.line))
}
