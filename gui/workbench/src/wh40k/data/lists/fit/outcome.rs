//! Builds the unit that was found, and says wherever it departs from the list or the datasheet.
//!
//! The list's own counts always stand. A warning means that the player should look; a note, that
//! the datasheet filled in what the list left out.

use super::attempt::Attempt;
use super::resolve::{Meaning, Resolved, Resolver};
use super::weapons;
use super::wishes::Want;
use crate::base::names;
use crate::report::format;
use crate::wh40k::data::bsdata::{Datasheet, Offer};
use crate::wh40k::data::lists::listed::Form;
use crate::wh40k::data::lists::text::not_understood;
use crate::wh40k::units::{Entry, Gear, UnitCard};
use itertools::Itertools;

pub(super) fn build(
    datasheet: Datasheet<'_>,
    offers: &[Offer],
    attempt: &Attempt,
    entry: &mut Entry,
) {
    entry.choices = datasheet.choices_for(&attempt.choices(offers));
    let loadout = datasheet.loadout(None, &entry.choices);
    entry.unit = loadout.unit;
    entry.loadout_faults = loadout.faults;
    let name = entry.unit.name.clone();

    let size = attempt.size.unwrap_or(attempt.models);
    let has_wrong_size = size != entry.unit.size();
    if has_wrong_size {
        let listed = format::plural(size as usize, "model");
        entry.import_warnings.push(format!("{name} is listed with {listed}, and the nearest that its datasheet allows is {}. It is kept as listed.", entry.unit.size()));
        entry.unit = entry.unit.resized(size);
    }

    let mut misfits = Vec::new();
    for wish in &attempt.wishes.all {
        let given = attempt.given(wish);
        let is_misfit = attempt.missing(wish) + attempt.surplus(wish) > 0;
        if is_misfit {
            misfits.push(format!(
                "{} × {} ({given} by the datasheet)",
                wish.at_least, wish.name
            ));
        }
        if wish.want == Want::Weapon && given > wish.count && !is_misfit && !has_wrong_size {
            entry.import_notes.push(format!(
                "{} × {} added from the datasheet",
                given - wish.count,
                wish.name
            ));
        }
        if wish.want == Want::Weapon && (is_misfit || has_wrong_size) {
            let count = if has_wrong_size && given == attempt.models {
                wish.count
            } else {
                given.clamp(wish.at_least.min(wish.count), wish.count)
            };
            weapons::set_count(&mut entry.unit, wish, offers, count);
        }
    }
    if !misfits.is_empty() && !has_wrong_size {
        entry.import_warnings.push(format!(
            "{} could not be fitted to {name}. Its weapons are kept as listed, so check its stats.",
            names::listed(&misfits)
        ));
    }
    warn_of_other_models(offers, attempt, entry);
    account_for_unnamed_weapons(offers, attempt, entry);
}

/// Like models may be named in any way, but one with other stats must not stand in for another.
fn warn_of_other_models(offers: &[Offer], attempt: &Attempt, entry: &mut Entry) {
    let profiles = || offers.iter().flat_map(|offer| &offer.profiles);
    if !entry.import_warnings.is_empty()
        || profiles()
            .map(|row| (row.toughness, row.save, row.wounds))
            .all_equal()
    {
        return;
    }
    for wish in attempt
        .wishes
        .all
        .iter()
        .filter(|wish| wish.want == Want::Model && !wish.offers.is_empty())
    {
        let given = attempt.given(wish);
        if given < wish.count && profiles().any(|row| names::singular(&row.name) == wish.key) {
            entry.import_warnings.push(format!("{} × {} could not be fitted to {}, which has {given} and other models for the rest.", wish.count, wish.name, entry.unit.name));
        }
    }
}

fn account_for_unnamed_weapons(offers: &[Offer], attempt: &Attempt, entry: &mut Entry) {
    if !attempt.wishes.names_weapons() {
        entry
            .import_notes
            .push("the list names no weapons, so it has the datasheet's".to_owned());
        return;
    }
    let has_unfitted_weapon = attempt
        .wishes
        .all
        .iter()
        .any(|wish| wish.want == Want::Weapon && attempt.missing(wish) > 0);
    let mut kept = Vec::new();
    for (place, total) in attempt.unnamed_weapons(offers) {
        let offer = &offers[place];
        let is_fixed = offer.limits.min > 0;
        if has_unfitted_weapon && !is_fixed {
            // It only held the place of a weapon that the datasheet does not allow.
            weapons::remove(&mut entry.unit, &offer.weapons, total);
        } else {
            kept.push(offer.name.as_str());
        }
    }
    let is_mentioned = |place: usize| {
        attempt
            .wishes
            .all
            .iter()
            .any(|wish| wish.offers.contains(&place))
    };
    for (place, _) in attempt.unnamed(offers, Offer::is_gear) {
        kept.extend((!is_mentioned(place)).then_some(offers[place].name.as_str()));
    }
    let kept: Vec<&str> = kept
        .into_iter()
        .unique_by(|name| names::singular(name))
        .collect();
    if !kept.is_empty() {
        entry
            .import_notes
            .push(format!("{} added from the datasheet", names::listed(&kept)));
    }
}

/// An unknown item is no longer so where the fit had to take as many of a weapon with a like name.
pub(super) fn note_renamed(
    resolver: &Resolver<'_>,
    offers: &[Offer],
    attempt: &mut Attempt,
    entry: &mut Entry,
) {
    for (place, total) in attempt.unnamed_weapons(offers) {
        let weapon = &offers[place].name;
        let unknown = &mut attempt.wishes.unknown;
        let renamed = unknown.iter().position(|item| {
            item.count == Some(total) && resolver.may_be_renamed(&item.name, weapon)
        });
        if let Some(renamed) = renamed {
            let item = unknown.remove(renamed);
            entry
                .import_notes
                .push(format!("{} read as {weapon}", item.name));
        }
    }
}

/// Some catalogues let a unit have fewer models than any size that has a price.
pub(super) fn warn_if_under_strength(card: &UnitCard, entry: &mut Entry) {
    let size = entry.unit.size();
    if let Some(least) = card.sizes.iter().map(|size| size.models).min()
        && size < least.div_ceil(2)
        && entry.import_warnings.is_empty()
    {
        let listed = format::plural(size as usize, "model");
        let name = &card.name;
        entry.import_warnings.push(format!("{name} is listed with {listed}, and its smallest size is {least}. It is kept as listed."));
    }
}

/// Warns of each item that names nothing on the datasheet. `has_catalogue` is false for a starter unit.
pub(super) fn warn_of_unknown(unknown: &[Resolved], has_catalogue: bool, entry: &mut Entry) {
    for item in unknown.iter().unique_by(|item| names::singular(&item.name)) {
        let place = item
            .line
            .map_or(String::new(), |line| format!("Line {line}: "));
        let warning = match (item.form, item.line) {
            // A remark after a unit's price.
            (Form::Bracketed, _) if item.count.is_none() => continue,
            (Form::Loose, Some(line)) => not_understood(line, &item.name),
            _ if has_catalogue => format!(
                "{place}{} is not on the datasheet of {}.",
                item.name, entry.unit.name
            ),
            _ => format!(
                "{place}{} is not on the datasheet of {}, as far as the starter armies have it.",
                item.name, entry.unit.name
            ),
        };
        entry.import_warnings.push(warning);
        if item.form != Form::Loose && !entry.unit.has(&item.name) {
            entry.unit.abilities.push(item.name.clone());
            // So that it is still there when the list is written out, or meets data that has it.
            entry.unit.wargear.push(Gear {
                name: item.name.clone(),
                count: item.count.unwrap_or(1),
            });
        }
    }
}

/// Notes each piece of wargear that was matched by likeness.
pub(super) fn note_spellings(items: &[Resolved], entry: &mut Entry) {
    for item in items {
        if let Meaning::Wargear(term) = &item.meaning
            && names::singular(&item.name) != term.key
        {
            let note = format!("{} read as {}", item.name, term.name);
            if !entry.import_notes.contains(&note) {
                entry.import_notes.push(note);
            }
        }
        note_spellings(&item.parts, entry);
    }
}
