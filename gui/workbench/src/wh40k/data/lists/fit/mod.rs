//! The last step: fits a listed unit to its datasheet.
//!
//! `notes` takes out what is no model or wargear, `resolve` names the rest in the datasheet's
//! `vocabulary`, `requests` adds it up, `search` finds the nearest legal selection for each of the
//! `readings`, and `outcome` builds the unit and says what did not fit.

mod attempt;
mod notes;
mod outcome;
mod readings;
mod regroup;
mod requests;
mod resolve;
mod search;
mod starter;
mod vocabulary;
mod weapons;

pub(super) use notes::{Attachment, Notes};
pub(super) use search::Effort;

use super::finder::{Finder, Found};
use super::listed::{Form, Item, Listed};
use super::text::words::{self, Counting};
use super::text::{self, tokens};
use crate::base::names::{self, Likeness};
use crate::report::format;
use crate::wh40k::data::bsdata::{OptionKind, UnitOption};
use crate::wh40k::units::{Entry, Rule, UnitCard};
use itertools::Itertools;
use readings::Stated;
use resolve::Resolver;
use vocabulary::Vocabulary;

/// The largest real unit has under 100.
const MOST_ITEMS: usize = 300;

/// Fits the units of one list.
pub(super) struct Fitter<'a> {
    pub(super) finder: &'a Finder<'a>,
    pub(super) counting: Counting,
    pub(super) effort: &'a Effort,
}

impl Fitter<'_> {
    /// A listed unit as an entry of an army, and what it says of whom it leads.
    pub(super) fn fit(&self, listed: &Listed) -> (Entry, Notes) {
        let finder = self.finder;
        let mut entry = Entry::default();
        let mut notes = Notes::default();
        // A catalogue may have one datasheet for each allegiance, as a `Khorne Soul Grinder`.
        let by_keyword = || {
            let mut values = listed
                .items
                .iter()
                .filter(|item| words::KEYWORD.is_in(&item.name))
                .filter_map(|item| item.value.as_ref());
            values.find_map(|keyword| finder.find(&format!("{keyword} {}", listed.name)))
        };
        let found = finder.find(&listed.name).or_else(by_keyword);
        match found.or_else(|| finder.find_opening(&listed.name)) {
            Some(found) => {
                (entry, notes) = self.fit_either_source(&self.with_remarks(listed, found), found);
            }
            None => {
                notes.take_from(&listed.items, &Vocabulary::new(&[]));
                entry.unit.name = listed.name.clone();
                let source = if finder.has_library() {
                    "catalogue"
                } else {
                    "starter army"
                };
                entry.import_warnings.push(format!(
                    "{} is in no {source}, so it has no stats.",
                    listed.name
                ));
            }
        }
        entry.warlord = notes.warlord;
        entry.enhancements = notes.enhancements.clone();
        entry.chosen_keywords = notes.keywords.clone();
        entry.show_additions();
        entry.stated_price = listed.points.is_some();
        match listed.points {
            Some(points) => entry.unit.points = points,
            None => {
                entry.unit.points = entry.unit.points.saturating_add(enhancement_points(&notes));
                entry
                    .import_notes
                    .push("the list states no price, so it has the datasheet's".to_owned());
            }
        }
        (entry, notes)
    }

    /// A unit with whatever follows the datasheet's name in its own as items.
    fn with_remarks(&self, listed: &Listed, found: Found<'_>) -> Listed {
        let is_the_datasheet = |&(name, _): &(&str, &str)| {
            let other = self.finder.find(name);
            other.is_some_and(|other| other.card.name == found.card.name)
        };
        let mut listed = listed.clone();
        if names::likeness(&listed.name, &found.card.name) < Likeness::Misspelt
            && let Some((_, rest)) = tokens::openings(&listed.name)
                .into_iter()
                .rfind(is_the_datasheet)
            && !names::singular(&found.card.name).contains(&names::singular(rest))
        {
            for mut remark in text::remarks(rest, listed.lines.start) {
                // Another unit's name is no nickname, and must not pass without a word.
                if self.finder.prices(&remark.name).is_some() {
                    remark.form = Form::Inline;
                }
                listed.items.push(remark);
            }
        }
        listed
    }

    /// A datasheet's options, and every enhancement of the army, which Game Datacards has apart.
    fn with_enhancements(&self, options: &[UnitOption]) -> Vec<UnitOption> {
        let detachments = self
            .finder
            .army()
            .into_iter()
            .flat_map(|army| &army.detachments);
        let rules: Vec<&Rule> = detachments.flat_map(|own| &own.enhancements).collect();
        let enhancements = rules.iter().map(|rule| {
            // Where namesakes differ in price, the list's detachment settles it later.
            let namesakes = rules.iter().filter(|other| other.name == rule.name);
            UnitOption {
                points: namesakes
                    .map(|other| other.points)
                    .all_equal_value()
                    .unwrap_or(0),
                ..UnitOption::new(&rule.name, OptionKind::Enhancement)
            }
        });
        options.iter().cloned().chain(enhancements).collect()
    }

    /// The app's lists follow Game Datacards, which may have wargear that BSData does not have yet.
    fn fit_either_source(&self, listed: &Listed, found: Found<'_>) -> (Entry, Notes) {
        let fit = |found| {
            let (mut entry, mut notes) = Default::default();
            self.fit_found(listed, found, &mut entry, &mut notes);
            (entry, notes)
        };
        let first = fit(found);
        let doubts = first.0.import_warnings.len();
        let other = self.finder.second_opinion(found, 0).filter(|_| doubts > 0);
        match other.map(fit) {
            Some((mut entry, notes)) if entry.import_warnings.len() < doubts => {
                let note = "it fits the datasheet of Game Datacards and not that of BSData, so it has its stats from there";
                entry.import_notes.push(note.to_owned());
                (entry, notes)
            }
            _ => first,
        }
    }

    fn fit_found(&self, listed: &Listed, found: Found<'_>, entry: &mut Entry, notes: &mut Notes) {
        let (finder, counting) = (self.finder, self.counting);
        entry.unit = found.card.clone();
        if count_items(&listed.items) > MOST_ITEMS {
            entry.import_warnings.push(format!(
                "{} has more than the limit of {MOST_ITEMS} items under it, so they were not read.",
                listed.name
            ));
            return;
        }
        let datasheet = finder.datasheet(found);
        let options = datasheet.map_or_else(
            || starter::options(found.card),
            |datasheet| datasheet.options(None),
        );
        let vocabulary = Vocabulary::new(&options);
        let items = notes.take_from(
            &listed.items,
            &Vocabulary::new(&self.with_enhancements(&options)),
        );
        let items = regroup::regrouped(&items, &vocabulary);
        let is_another_weapon = |name: &str| finder.knows_weapon(name);
        let resolver = Resolver::new(&vocabulary, &items, &is_another_weapon);
        let items = resolver.resolve(&items);

        let price = listed
            .points
            .map(|points| points.saturating_sub(enhancement_points(notes)));
        let stated = Stated {
            count: listed.count,
            by_price: size_at(found.card, price),
        };
        let attempt = datasheet.and_then(|datasheet| {
            readings::best(
                datasheet,
                &vocabulary,
                &items,
                stated,
                counting,
                self.effort,
            )
        });
        let requests = match datasheet.zip(attempt) {
            Some((datasheet, mut attempt)) => {
                outcome::build(datasheet, &options, &attempt, entry);
                outcome::note_renamed(&resolver, &options, &mut attempt, entry);
                attempt.requests
            }
            None => {
                let (requests, size) =
                    readings::without_limits(&vocabulary, &items, stated, counting);
                entry.unit = starter::unit(found.card, &options, &requests, size);
                requests
            }
        };

        let is_size_given = listed.count > Some(1) || requests.models + requests.bearers > 0;
        if !is_size_given && !found.card.sizes.is_empty() {
            let models = format::plural(entry.unit.size() as usize, "model");
            entry.import_notes.push(format!(
                "the list states no size, so it has {models}, by its price and wargear"
            ));
        }
        if listed.count.is_some() {
            outcome::warn_if_under_strength(found.card, entry);
        }
        outcome::warn_of_unknown(&requests.unknown, finder.has_library(), entry);
        for name in &requests.taken_for_models {
            entry.import_notes.push(format!("{name} read as a model"));
        }
        outcome::note_spellings(&items, entry);
        self.warn_of_its_data(listed, found, entry);
    }

    fn warn_of_its_data(&self, listed: &Listed, found: Found<'_>, entry: &mut Entry) {
        let finder = self.finder;
        for doubt in &entry.unit.doubts {
            entry.import_warnings.push(format!("{doubt}."));
        }
        if let Some(army) = finder.guessed_army(found).filter(|_| finder.has_library()) {
            let name = &listed.name;
            entry.import_warnings.push(format!(
                "{name} is no datasheet of this army, and has the stats of that of {army}."
            ));
        } else if finder.edition_of(found) != finder.edition() && finder.has_library() {
            entry.import_warnings.push(format!(
                "{} is only in a catalogue of the {}th edition, and has its stats from there.",
                listed.name,
                finder.edition_of(found)
            ));
        }
    }
}

fn count_items(items: &[Item]) -> usize {
    items.iter().map(|item| 1 + count_items(&item.parts)).sum()
}

fn enhancement_points(notes: &Notes) -> u32 {
    notes
        .enhancements
        .iter()
        .fold(0, |sum, enhancement| sum.saturating_add(enhancement.points))
}

/// The size whose price is nearest. Of two as near, the smaller.
fn size_at(card: &UnitCard, price: Option<u32>) -> u32 {
    let nearest = price.and_then(|price| {
        card.sizes
            .iter()
            .min_by_key(|size| size.points.abs_diff(price))
    });
    nearest.map_or(card.size(), |size| size.models)
}
