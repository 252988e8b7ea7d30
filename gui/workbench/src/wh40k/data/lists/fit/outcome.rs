//! Builds the unit that was found, and says wherever it departs from the list or the datasheet.
//!
//! The list's own counts always stand. A warning means that the player should look; a note, that
//! the datasheet filled in what the list left out.

use super::attempt::Attempt;
use super::requests::Kind;
use super::resolve::{Meaning, Resolved, Resolver};
use super::weapons;
use crate::base::names;
use crate::report::format;
use crate::wh40k::data::bsdata::{Datasheet, UnitOption};
use crate::wh40k::data::lists::listed::Form;
use crate::wh40k::data::lists::text::not_understood;
use crate::wh40k::units::{Entry, Gear, UnitCard};
use itertools::Itertools;

pub(super) fn build(
    datasheet: Datasheet<'_>,
    options: &[UnitOption],
    attempt: &Attempt,
    entry: &mut Entry,
) {
    entry.choices = datasheet.choices_for(&attempt.choices(options));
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
    for request in &attempt.requests.all {
        let given = attempt.given(request);
        let is_misfit = attempt.missing(request) + attempt.surplus(request) > 0;
        if is_misfit {
            misfits.push(format!(
                "{} × {} ({given} by the datasheet)",
                request.at_least, request.name
            ));
        }
        if request.kind == Kind::Weapon && given > request.count && !is_misfit && !has_wrong_size {
            entry.import_notes.push(format!(
                "{} × {} added from the datasheet",
                given - request.count,
                request.name
            ));
        }
        if request.kind == Kind::Weapon && (is_misfit || has_wrong_size) {
            let count = if has_wrong_size && given == attempt.models {
                request.count
            } else {
                given.clamp(request.at_least.min(request.count), request.count)
            };
            weapons::set_count(&mut entry.unit, request, options, count);
        }
    }
    if !misfits.is_empty() && !has_wrong_size {
        entry.import_warnings.push(format!(
            "{} could not be fitted to {name}. Its weapons are kept as listed, so check its stats.",
            names::listed(&misfits)
        ));
    }
    warn_of_other_models(options, attempt, entry);
    account_for_unnamed_weapons(options, attempt, entry);
}

/// Like models may be named in any way, but one with other stats must not stand in for another.
fn warn_of_other_models(options: &[UnitOption], attempt: &Attempt, entry: &mut Entry) {
    let profiles = || options.iter().flat_map(|option| &option.profiles);
    if !entry.import_warnings.is_empty()
        || profiles()
            .map(|row| (row.toughness, row.save, row.wounds))
            .all_equal()
    {
        return;
    }
    for request in attempt.requests.of_kind(Kind::Model) {
        let given = attempt.given(request);
        let has_profile = profiles().any(|row| names::singular(&row.name) == request.key);
        if !request.options.is_empty() && given < request.count && has_profile {
            entry.import_warnings.push(format!("{} × {} could not be fitted to {}, which has {given} and other models for the rest.", request.count, request.name, entry.unit.name));
        }
    }
}

fn account_for_unnamed_weapons(options: &[UnitOption], attempt: &Attempt, entry: &mut Entry) {
    if !attempt.requests.names_weapons() {
        entry
            .import_notes
            .push("the list names no weapons, so it has the datasheet's".to_owned());
        return;
    }
    let mut named = attempt.requests.of_kind(Kind::Weapon);
    let has_unfitted_weapon = named.any(|request| attempt.missing(request) > 0);
    let mut kept = Vec::new();
    for (index, total) in attempt.unnamed_weapons(options) {
        let option = &options[index];
        let is_fixed = option.limits.min > 0;
        if has_unfitted_weapon && !is_fixed {
            // It only held the place of a weapon that the datasheet does not allow.
            weapons::remove(&mut entry.unit, &option.weapons, total);
        } else {
            kept.push(option.name.as_str());
        }
    }
    let requests = &attempt.requests.all;
    for (index, _) in attempt.unnamed(options, UnitOption::is_gear) {
        if !requests
            .iter()
            .any(|request| request.options.contains(&index))
        {
            kept.push(&options[index].name);
        }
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
    options: &[UnitOption],
    attempt: &mut Attempt,
    entry: &mut Entry,
) {
    for (index, total) in attempt.unnamed_weapons(options) {
        let weapon = &options[index].name;
        let unknown = &mut attempt.requests.unknown;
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
        let prefix = item
            .line
            .map_or(String::new(), |line| format!("Line {line}: "));
        let (name, unit) = (&item.name, &entry.unit.name);
        let warning = match (item.form, item.line) {
            // A remark after a unit's price.
            (Form::Bracketed, _) if item.count.is_none() => continue,
            (Form::Loose, Some(line)) => not_understood(line, &item.name),
            _ if has_catalogue => format!("{prefix}{name} is not on the datasheet of {unit}."),
            _ => format!(
                "{prefix}{name} is not on the datasheet of {unit}, as far as the starter armies have it."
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
