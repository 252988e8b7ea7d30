//! A saved army as other data would have it. It is written out and read again, which finds its
//! wargear by name, whatever has become of the catalogue's ids and options.

use super::from_text::{self, Prices};
use super::roster::Roster;
use crate::base::{Outcome, Problem, names};
use crate::wh40k::data::bsdata::Library;
use crate::wh40k::units::{Army, Corrections, Entry, ModelRow, UnitCard, differences};
use itertools::Itertools;

/// Game Datacards has at most two prices for a datasheet, besides the one in use.
const MOST_OPINIONS: usize = 2;

/// An army with the data's stats, rules and prices.
#[derive(Clone, Debug, PartialEq)]
pub struct Refreshed {
    /// The army as it would be.
    pub army: Army,
    /// The name of each unit or detachment that would change, and its changes.
    pub changes: Vec<(String, Vec<String>)>,
    /// The units that came from a catalogue and are not in this data. They stay as they are.
    pub missing: Vec<String>,
    /// The units that keep their price because the data has it too, each with the data's other price.
    pub disputed: Vec<(String, u32)>,
}

impl Refreshed {
    /// Compares an army with the data. Its sizes, wargear, leaders, switches and own effects stay.
    /// Its rules are read anew, but for those that have a correction.
    pub fn new(army: &Army, library: &Library, corrections: &Corrections) -> Outcome<Self> {
        let mut refreshed = Self {
            army: army.clone(),
            changes: Vec::new(),
            missing: Vec::new(),
            disputed: Vec::new(),
        };
        let (indices, mut asked) = known_part(army, library);
        read_kept_lines(&mut asked, library)?;
        let mut fresh = Army::default();
        if !indices.is_empty() {
            let roster = read_again(&asked.to_text(), indices.len(), library, Prices::OfTheData)?;
            fresh = roster.army;
            fresh.edition = Some(roster.edition);
            fresh.for_each_rule(&mut |rule| corrections.apply(rule));
            refreshed.take_detachments(&fresh);
            name_models_plainly(&mut asked);
            for opinion in 0..MOST_OPINIONS {
                let is_agreed = |(nth, &own)| fresh.price(nth) == army.price(own);
                if !library.has_datacards() || indices.iter().enumerate().all(is_agreed) {
                    break;
                }
                let prices = Prices::OfOpinion(opinion);
                let second = read_again(&asked.to_text(), indices.len(), library, prices)?;
                refreshed.keep_disputed_prices(army, &indices, &mut fresh, &second.army);
            }
        }
        let mut fresh_units = indices.iter().zip(fresh.units).peekable();
        for index in 0..army.units.len() {
            let found = fresh_units.next_if(|&(&own, _)| own == index);
            match found.filter(|(_, entry)| !entry.unit.models.is_empty()) {
                Some((_, entry)) => refreshed.take_unit(army, index, entry),
                None if army.units[index].unit.id.is_empty() => {}
                None => refreshed.missing.push(army.label(index)),
            }
        }
        if !refreshed.changes.is_empty() && refreshed.missing.is_empty() {
            refreshed.army.edition = fresh.edition;
            refreshed.army.import_warnings.clear();
        }
        Ok(refreshed)
    }

    /// Neither source says how old its prices are, so where they differ, one that agrees with the list is believed.
    fn keep_disputed_prices(
        &mut self,
        army: &Army,
        indices: &[usize],
        fresh: &mut Army,
        second: &Army,
    ) {
        for (nth, &index) in indices.iter().enumerate() {
            let own = army.price(index);
            if fresh.price(nth) != own && second.price(nth) == own {
                self.disputed.push((army.label(index), fresh.price(nth)));
                let entry = &mut fresh.units[nth];
                entry.unit.points = own;
                entry.stated_price = true;
                let others = &second.units[nth].enhancements;
                for (own, other) in entry.enhancements.iter_mut().zip(others) {
                    own.points = other.points;
                }
            }
        }
    }

    fn take_detachments(&mut self, fresh: &Army) {
        let mut detachments = self.army.detachments.clone();
        for own in &mut detachments {
            let mut offered = fresh.detachments.iter();
            let Some(new) = offered.find(|new| names::same(&new.name, &own.name)) else {
                continue;
            };
            let lines = differences::of_detachments(own, new);
            if !lines.is_empty() {
                self.changes.push((own.name.clone(), lines));
                *own = new.clone();
            }
        }
        if detachments != self.army.detachments {
            self.army.set_detachments(detachments);
        }
    }

    fn take_unit(&mut self, before: &Army, index: usize, fresh: Entry) {
        let old = self.army.units[index].clone();
        let mut unit = with_own_parts(fresh.unit, &old.unit);
        unit.set_detachment_rules(&self.army.detachments);
        let warnings = fresh.import_warnings.iter();
        self.army.units[index] = Entry {
            unit,
            number: old.number,
            leading: old.leading,
            warlord: old.warlord,
            import_notes: Vec::new(),
            import_warnings: warnings.map(|text| without_line(text).to_owned()).collect(),
            listed_as: String::new(),
            ..fresh
        };
        let new = &self.army.units[index];
        let prices = [before.price(index), self.army.price(index)];
        let mut lines = differences::of_units(&old.unit, &new.unit, prices);
        if lines.is_empty() {
            self.army.units[index] = old;
        } else {
            lines.extend(new.import_warnings.iter().cloned());
            self.changes.push((before.label(index), lines));
        }
    }
}

/// The indices of the units that the data has, and an army of them alone, under the data's names.
fn known_part(army: &Army, library: &Library) -> (Vec<usize>, Army) {
    let cards = || library.catalogues().iter().flat_map(|own| &own.units);
    let mut indices = Vec::new();
    let mut known = Army {
        units: Vec::new(),
        name: String::new(),
        notes: Vec::new(),
        ..army.clone()
    };
    for (index, entry) in army.units.iter().enumerate() {
        let own = &entry.unit;
        let name = names::singular(&own.name);
        let by_id = cards().find(|card| !own.id.is_empty() && card.id == own.id);
        let Some(card) = by_id.or_else(|| cards().find(|card| names::singular(&card.name) == name))
        else {
            continue;
        };
        let mut entry = entry.clone();
        entry.unit.name.clone_from(&card.name);
        // A price of 0 is looked up.
        entry.enhancements.iter_mut().for_each(|own| own.points = 0);
        indices.push(index);
        known.units.push(entry);
    }
    (indices, known)
}

/// Another source has other names for a `Trooper w/ gun`, and would count his gun twice.
fn name_models_plainly(army: &mut Army) {
    for entry in &mut army.units {
        for ModelRow { name, .. } in &mut entry.unit.models {
            name.truncate(name.find(" w/").unwrap_or(name.len()));
        }
    }
}

/// Gives each unit that was pasted before the data came the size and wargear that its list had.
fn read_kept_lines(army: &mut Army, library: &Library) -> Outcome<()> {
    let heading = army.heading_lines().join("\n");
    let kept = (army.units.iter_mut()).filter(|entry| !entry.listed_as.is_empty());
    let kept: Vec<&mut Entry> = kept.collect();
    if kept.is_empty() {
        return Ok(());
    }
    let units = kept.iter().map(|entry| &entry.listed_as).join("\n\n");
    let text = format!("{heading}\n\nOTHER DATASHEETS\n\n{units}");
    let roster = read_again(&text, kept.len(), library, Prices::AsStated)?;
    for (entry, read) in kept.into_iter().zip(roster.army.units) {
        entry.unit = read.unit;
    }
    Ok(())
}

fn read_again(text: &str, units: usize, library: &Library, prices: Prices) -> Outcome<Roster> {
    let roster = from_text::read(text, Some(library), prices)?;
    if roster.army.units.len() != units {
        return Err(Problem::new("its units could not be matched to the data"));
    }
    Ok(roster)
}

/// The player never sees the text whose lines are numbered.
fn without_line(warning: &str) -> &str {
    let numbered = warning.strip_prefix("Line ");
    let parts = numbered.and_then(|rest| rest.split_once(": "));
    parts.map_or(warning, |(_, cause)| cause)
}

/// The data's unit, with what only the player can have given the old one.
fn with_own_parts(mut unit: UnitCard, old: &UnitCard) -> UnitCard {
    let own_defences = old.defences.iter().filter(|effect| {
        let is_of_an_ability = !effect.name.is_empty() && old.has(&effect.name);
        !is_of_an_ability && !unit.defences.contains(effect)
    });
    unit.defences
        .extend(own_defences.cloned().collect::<Vec<_>>());
    // Namesakes are paired in their order.
    let mut old_rows: Vec<&ModelRow> = old.models.iter().collect();
    for row in &mut unit.models {
        if let Some(index) = old_rows.iter().position(|own| own.name == row.name) {
            let own = old_rows.remove(index);
            row.models_lost = own.models_lost.min(row.count);
            row.wounds_lost = own.wounds_lost.min(row.wounds.saturating_sub(1));
        }
    }
    for row in &mut unit.weapons {
        if let Some(own) = old.weapons.iter().find(|own| own.is_profile_of(row)) {
            row.effects.clone_from(&own.effects);
        }
    }
    UnitCard {
        name: old.name.clone(),
        effects: old.effects.clone(),
        used: old.used.clone(),
        active: old.active.clone(),
        inactive: old.inactive.clone(),
        leaders: old.leaders.clone(),
        supporters: old.supporters.clone(),
        ..unit
    }
}
