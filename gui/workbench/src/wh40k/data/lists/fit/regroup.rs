//! Mends the shape of a unit's items, where only its datasheet can tell what a line is.

use super::vocabulary::{Role, Vocabulary};
use crate::base::names::{self, Likeness};
use crate::wh40k::data::lists::listed::{Form, Item};
use crate::wh40k::data::lists::text::tokens;
use std::collections::HashMap;

pub(super) fn regrouped(items: &[Item], vocabulary: &Vocabulary<'_>) -> Vec<Item> {
    let mut all = Vec::new();
    for line in items.chunk_by(|one, next| one.line.is_some() && one.line == next.line) {
        match as_models_with_wargear(line, vocabulary) {
            Some(models) => all.push(models),
            None => all.extend_from_slice(line),
        }
    }
    for item in &mut all {
        item.parts = regrouped(&item.parts, vocabulary);
    }
    without_other_modes(all, vocabulary)
}

/// Reads `6 Warriors with Axe, Gun and Shield` as `6x Warriors: Axe, Gun and Shield`.
fn as_models_with_wargear(line: &[Item], vocabulary: &Vocabulary<'_>) -> Option<Item> {
    let (first, rest) = line.split_first()?;
    let (count, text) = match (first.count, tokens::plain_count(&first.name)) {
        (None, Some(counted)) => counted,
        (Some(count), _) if !rest.is_empty() => (count, first.name.as_str()),
        _ => return None,
    };
    let is_own_line = first.form == Form::Line && !line.iter().any(Item::has_wargear);
    if !is_own_line || vocabulary.has_model(text) && text.contains(" with ") && rest.is_empty() {
        return None;
    }
    // A model's own name may have a `with` in it.
    let splits = text
        .match_indices(" with ")
        .map(|(at, joint)| (&text[..at], &text[at + joint.len()..]));
    let likeness = |name: &str| Some(vocabulary.nearest(name, &[Role::Model], |_| true)?.1);
    let (name, wargear) = splits.max_by_key(|(name, _)| likeness(name))?;
    likeness(name).filter(|&own| own > Likeness::Unlike)?;
    let first_piece = Item {
        parts: first.parts.clone(),
        ..Item::new(wargear, Form::Inline, first.line)
    };
    let inline = |item: &Item| Item {
        form: Form::Inline,
        ..item.clone()
    };
    Some(Item {
        count: Some(count),
        parts: [first_piece]
            .into_iter()
            .chain(rest.iter().map(inline))
            .collect(),
        ..Item::new(name, Form::Line, first.line)
    })
}

/// A list may name each mode of a weapon. The first stands for the weapon, and the others say nothing more.
fn without_other_modes(mut items: Vec<Item>, vocabulary: &Vocabulary<'_>) -> Vec<Item> {
    let mut first_modes: HashMap<String, String> = HashMap::new();
    items.retain_mut(|item| {
        let mode = names::singular(&item.full_name);
        let mut rows = vocabulary.options.iter().flat_map(|option| &option.weapons);
        let is_it = |name: &str, weapon: &str| {
            let before_dash = [" - ", " – "]
                .iter()
                .find_map(|dash| item.name.split_once(dash));
            names::singular(name) == mode
                || before_dash
                    .is_some_and(|(own, _)| names::singular(own) == names::singular(weapon))
        };
        let Some(row) = rows.find(|row| !row.mode_of.is_empty() && is_it(&row.name, &row.mode_of))
        else {
            return true;
        };
        item.name.clone_from(&row.mode_of);
        item.full_name.clone_from(&row.mode_of);
        *first_modes
            .entry(names::singular(&row.mode_of))
            .or_insert(mode.clone())
            == mode
    });
    items
}
