//! Turns a list's text into an army, by way of each unit's datasheet.

use super::finder::Finder;
use super::fit::{self, Effort, Fitter};
use super::listed::{Listed, Section};
use super::roster::{self, Roster};
use super::{attaching, detachments, text};
use crate::base::{Outcome, Problem, limits};
use crate::wh40k::data::bsdata::Library;
use crate::wh40k::units::{Army, Rule, enhancement_among};
use itertools::Itertools;

/// Whose prices an imported list has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prices {
    AsStated,
    OfTheData,
    /// Those of each datasheet's second opinion with this index, where it has one.
    OfOpinion(usize),
}

pub(super) fn read(text: &str, library: Option<&Library>, prices: Prices) -> Outcome<Roster> {
    let mut finder = Finder::new(library);
    let text = &*text::unfolded(text, &|name| finder.prices(name));
    let mut list = text::read(text, &|name| finder.prices(name))?;
    let header = list.header;
    limits::name(&header.title)?;
    list.units.iter().try_for_each(Listed::check_names)?;
    if let Some(edition) = header.edition.filter(|edition| ![10, 11].contains(edition)) {
        return Err(Problem::new(format!(
            "is for edition {edition}; Wargauge reads the 10th and 11th"
        )));
    }
    roster::check_number_of_units(list.units.len())?;
    finder.choose_army(&header.clues, header.edition, &list.units);

    if let Prices::OfOpinion(index) = prices {
        finder.opinion = Some(index);
    }
    if prices != Prices::AsStated {
        list.units.iter_mut().for_each(|unit| unit.points = None);
    }

    let mut army = Army {
        name: header.title,
        notes: header.details.into_iter().unique().collect(),
        ..Army::default()
    };
    if let Some(catalogue) = finder.army() {
        army.faction = catalogue.name.clone();
        army.notes.retain(|note| !catalogue.is_called(note));
        if let Some(stated) = header.edition.filter(|&stated| stated != catalogue.edition) {
            let article = if stated == 11 { "an" } else { "a" };
            list.warnings.push(format!("This is {article} {stated}th-edition list, but the stats at hand for {} are {}th edition's.", catalogue.name, catalogue.edition));
        }
    }

    list.warnings
        .extend(headings_like_units(&list.units, text, &finder));
    let fitter = Fitter {
        finder: &finder,
        counting: list.counting,
        effort: &Effort::for_one_list(),
    };
    let notes: Vec<fit::Notes>;
    (army.units, notes) = list.units.iter().map(|listed| fitter.fit(listed)).unzip();
    keep_lines_of_unmatched(&mut army, &list.units, text);
    army.renumber();
    if let Some(catalogue) = finder.army() {
        if finder.opinion.is_some() {
            price_enhancements(&mut army, &catalogue.second_enhancements);
        }
        let warnings = detachments::equip(&mut army, &header.detachments, catalogue);
        list.warnings.extend(warnings);
    }
    // An enhancement may say whom its bearer can lead, so this comes last.
    list.warnings
        .extend(attaching::attach(&mut army, &list.units, &notes));
    let roster = Roster {
        army,
        edition: finder.edition(),
        limit: header.limit,
        warnings: list.warnings,
    };
    Ok(roster.checked(&header.totals))
}

/// A misspelt unit with no price looks like a heading in the player's own words.
fn headings_like_units(units: &[Listed], text: &str, finder: &Finder<'_>) -> Vec<String> {
    let doubt = |section: Section| {
        let Section::Named(line) = section else {
            return None;
        };
        let like = &finder.find(text.lines().nth(line - 1)?.trim())?.card.name;
        let mut members = units.iter().filter(|unit| unit.section == section);
        let is_a_member = members.any(|unit| {
            finder
                .find(&unit.name)
                .is_some_and(|own| own.card.name == *like)
        });
        (!is_a_member).then(|| {
            format!("Line {line} is read as a heading. If it means {like}, give it its price.")
        })
    };
    let sections = units.iter().map(|unit| unit.section).unique();
    sections.filter_map(doubt).collect()
}

fn price_enhancements(army: &mut Army, offered: &[Rule]) {
    for entry in &mut army.units {
        for taken in &mut entry.enhancements {
            if let Some(rule) = enhancement_among(offered, &taken.name) {
                let others = entry.unit.points.saturating_sub(taken.points);
                entry.unit.points = others.saturating_add(rule.points);
                taken.points = rule.points;
            }
        }
    }
}

/// A starter unit has only some of its wargear, and a unit with no stats has none.
fn keep_lines_of_unmatched(army: &mut Army, listed: &[Listed], text: &str) {
    let lines: Vec<&str> = text.lines().collect();
    for (entry, listed) in army.units.iter_mut().zip(listed) {
        if entry.unit.id.is_empty() {
            entry.listed_as = lines[listed.lines.start - 1..listed.lines.end - 1].join("\n");
        }
    }
}
