//! Sets Game Datacards beside BSData. BSData's own entries win, and these fill in what it lacks.

use super::Cards;
use crate::base::names::{self, Likeness};
use crate::wh40k::data::datasheet::only_points;
use crate::wh40k::units::{Catalogue, Detachment, Rule, Status, UnitCard};

/// Adds each army to the catalogue of its name and edition, or as a new one. Gives the lines to warn of.
pub(crate) fn merge(all: Vec<Cards>, catalogues: &mut Vec<Catalogue>) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut parents = Vec::new();
    let mut special_prices = Vec::new();
    for cards in all {
        special_prices.extend(cards.special_prices);
        let index = index_of(&cards.catalogue.name, cards.catalogue.edition, catalogues);
        // Where every link is there, a datasheet that the catalogue lacks only has another name in it.
        let takes_units = index.is_none_or(|index| !catalogues[index].missing.is_empty());
        if takes_units {
            warnings.extend(cards.notes);
        }
        match index {
            Some(index) => fill(&mut catalogues[index], cards.catalogue, takes_units),
            None => catalogues.push(cards.catalogue),
        }
        if let Some(parent) = cards.parent {
            parents.push((index.unwrap_or(catalogues.len() - 1), parent));
        }
    }
    // A chapter with no file here names its parent only by a link that leads nowhere.
    for (index, catalogue) in catalogues.iter().enumerate() {
        let absent = catalogue
            .missing
            .iter()
            .filter(|name| !name.contains("Library"));
        parents.extend(absent.map(|name| (index, name.clone())));
    }
    for (child, parent) in parents {
        if let Some(parent) = index_of(&parent, catalogues[child].edition, catalogues) {
            adopt(child, parent, catalogues);
        }
    }
    for (name, army, points) in special_prices {
        let armies = catalogues.iter_mut().filter(|own| own.is_called(&army));
        let detachments = armies.flat_map(|own| &mut own.detachments);
        for detachment in detachments.filter(|own| own.points > 0 && names::same(&own.name, &name))
        {
            detachment.points = points;
        }
    }
    warnings
}

fn index_of(name: &str, edition: u8, catalogues: &[Catalogue]) -> Option<usize> {
    let is_it = |own: &Catalogue| !own.is_library && own.edition == edition && own.is_called(name);
    catalogues.iter().position(is_it)
}

fn fill(own: &mut Catalogue, mut cards: Catalogue, takes_units: bool) {
    for detachment in std::mem::take(&mut cards.detachments) {
        (own.second_enhancements).extend_from_slice(&detachment.enhancements);
        add_detachment(own, detachment);
    }
    rearm(own, &cards);
    for mut unit in cards.units {
        unit.catalogue.clone_from(&own.name);
        let name = names::singular(&unit.name);
        let is_known = (own.units.iter()).any(|known| names::singular(&known.name) == name);
        if takes_units && !is_known {
            own.units.push(unit);
        } else {
            own.second_opinions.push(unit);
        }
    }
    own.second_opinions.extend(cards.second_opinions);
}

/// Replaces the units that lack a stat, some wargear or an ability, where another source has them whole.
fn rearm(own: &mut Catalogue, other: &Catalogue) {
    for unit in (own.units.iter_mut()).filter(|unit| own.incomplete.contains(&unit.id)) {
        let name = names::singular(&unit.name);
        let is_it = |whole: &&UnitCard| {
            names::singular(&whole.name) == name
                && whole.is_legends() == unit.is_legends()
                && !other.incomplete.contains(&whole.id)
        };
        if let Some(whole) = other.units.iter().find(is_it) {
            *unit = UnitCard {
                catalogue: unit.catalogue.clone(),
                ..whole.clone()
            };
        }
    }
}

fn add_detachment(own: &mut Catalogue, mut more: Detachment) {
    let Some(known) = own
        .detachments
        .iter_mut()
        .find(|known| names::same(&known.name, &more.name))
    else {
        more.catalogue.clone_from(&own.name);
        return own.detachments.push(more);
    };
    for enhancement in &mut known.enhancements {
        if let Some(same) = more.enhancement(&enhancement.name)
            && says_too_little(enhancement, same)
        {
            *enhancement = Rule {
                points: enhancement.points,
                ..same.clone()
            };
        }
        // BSData often leaves who can take it to its conditions.
        if let Some(same) = more
            .enhancement(&enhancement.name)
            .filter(|_| enhancement.only.is_empty())
        {
            enhancement.only.clone_from(&same.only);
            enhancement.upgrade |= same.upgrade;
        }
    }
    for enhancement in more.enhancements {
        if known.enhancement(&enhancement.name).is_none() {
            known.enhancements.push(enhancement);
        }
    }
    // These are a copy of the official app's, which lists are built with.
    if more.points > 0 {
        known.points = more.points;
    }
    add_rules(&mut known.rules, more.rules);
    if known.stratagems.is_empty() {
        known.stratagems = more.stratagems;
    }
}

/// Takes those rules of a detachment that are missing from the `known` ones, or that they only point to.
fn add_rules(known: &mut Vec<Rule>, more: Vec<Rule>) {
    let own = known.clone();
    for rule in more {
        let is_it = |other: &Rule| is_same_rule(other, &rule);
        // A catalogue may have the parts of a rule as rules of their own.
        let is_in_parts = (own.iter()).any(|other| !is_it(other) && mentions(&rule, other));
        match own.iter().position(is_it) {
            Some(index) if says_too_little(&own[index], &rule) && !is_in_parts => {
                known[index] = rule;
                continue;
            }
            None if !is_in_parts && !own.iter().any(|other| mentions(other, &rule)) => {
                known.push(rule);
                continue;
            }
            Some(_) | None => {}
        }
        // BSData often leaves the keywords that a detachment gives to its modifiers.
        let gifts = &mut known[0].mustering.keywords;
        for gift in rule.mustering.keywords {
            if !gifts.contains(&gift) {
                gifts.push(gift);
            }
        }
    }
}

/// The sources spell some names differently, and then the wording tells.
fn is_same_rule(one: &Rule, other: &Rule) -> bool {
    const LEAST_LIKENESS: f64 = 0.8;
    let [name, other_name] = [one, other].map(|rule| names::untagged(&rule.name));
    names::likeness(name, other_name) >= Likeness::Misspelt
        || strsim::sorensen_dice(&names::fold(&one.text), &names::fold(&other.text))
            >= LEAST_LIKENESS
}

fn mentions(rule: &Rule, other: &Rule) -> bool {
    names::fold(&rule.text).contains(&names::fold(names::untagged(&other.name)))
}

/// Whether a rule only points to its wording, or is a line with no dice where the `fuller` one has some.
fn says_too_little(rule: &Rule, fuller: &Rule) -> bool {
    const LONGEST_LINE: usize = 200;
    let is_a_summary = rule.status == Status::NoDice
        && fuller.status != Status::NoDice
        && rule.text.len() <= LONGEST_LINE.min(fuller.text.len() / 2);
    (only_points(&rule.text) || is_a_summary) && !only_points(&fuller.text)
}

/// Lets one army take another's datasheets, and a chapter its parent's detachments.
fn adopt(child: usize, parent: usize, catalogues: &mut [Catalogue]) {
    let Ok([own, other]) = catalogues.get_disjoint_mut([child, parent]) else {
        return;
    };
    let faction = other.units.iter().find_map(|unit| unit.faction.first());
    let is_a_chapter = faction.is_some_and(|faction| own.units.iter().any(|unit| unit.is(faction)));
    if is_a_chapter {
        if !own.missing.is_empty() {
            rearm(own, other);
        }
        for detachment in &other.detachments {
            add_detachment(own, detachment.clone());
        }
    }
    if !own.imports.contains(&parent) {
        own.imports.push(parent);
    }
    own.missing.retain(|name| !other.is_called(name));
}
