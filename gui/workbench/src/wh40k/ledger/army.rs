//! An army's units and its rules: the list that the ledger values.

use super::lines::abilities::{self, Attachment};
use super::lines::version::Version;
use super::sources::Sources;
use crate::base::{Outcome, Problem, names};
use crate::wh40k::built_in::army_rules::{ArmyRules, BoonSpec};
use crate::wh40k::units::{Army, Catalogue, Corrections, Tag, UnitCard};
use itertools::Itertools;
use std::borrow::Cow;

/// The size of the reference list, in which every datasheet has the same number of copies.
const REFERENCE_POINTS: f64 = 2000.0;

/// A unit in the ledger.
pub(crate) struct Member {
    pub(crate) label: String,
    pub(crate) card: UnitCard,
    pub(crate) copies: f64,
    /// The index of its bodyguard.
    pub(crate) leads: Option<usize>,
    pub(crate) is_ally: bool,
    /// Why it cannot be ranked with the others, if it cannot.
    pub(crate) apart: Option<&'static str>,
}

pub(crate) struct LedgerArmy {
    pub(crate) name: String,
    pub(crate) edition: u8,
    pub(crate) members: Vec<Member>,
    pub(crate) rules: ArmyRules,
    /// The index of its catalogue.
    pub(crate) catalogue: Option<usize>,
    /// Whether it is the user's list, and not the reference list.
    pub(crate) is_a_list: bool,
    /// The names of the detachments whose rules its units have.
    pub(crate) detachments: Vec<String>,
    /// Its members have them already.
    pub(crate) corrections: Corrections,
    pub(crate) warnings: Vec<String>,
}

impl LedgerArmy {
    /// The user's list, or else the reference list of the army with this name.
    pub(crate) fn new(sources: &Sources<'_>, name: &str, list: Option<&Army>) -> Outcome<Self> {
        let index = sources.find(name);
        let catalogue = index.map(|index| &sources.catalogues()[index]);
        let army_name = catalogue.map_or(Catalogue::army_in(name), Catalogue::army);
        let rules = sources.rules_of(army_name);
        let mut army = Self {
            name: army_name.to_owned(),
            edition: catalogue.map_or(11, |catalogue| catalogue.edition),
            members: Vec::new(),
            warnings: rule_warnings(sources, army_name, &rules),
            rules,
            catalogue: index,
            is_a_list: list.is_some(),
            detachments: Vec::new(),
            corrections: sources.scenario.corrections.clone(),
        };
        match (list, index) {
            (Some(list), _) => army.take_list(list),
            (None, Some(index)) => army.take_reference_list(sources, index),
            (None, None) => return Err(sources.unknown_army(name)),
        }
        if army.members.is_empty() {
            let cause = format!(
                "{} has no units with stats and points here. {}",
                army.name,
                army.warnings.join(" ")
            );
            return Err(Problem::at("army", cause));
        }
        army.correct_members();
        // An army's rules do nothing for the unit that an ally leads.
        for ally in army.members.iter_mut().filter(|member| member.is_ally) {
            ally.leads = None;
        }
        Ok(army)
    }

    /// Marks a problem as being in one of its units.
    pub(crate) fn inside(&self, unit: usize) -> impl Fn(Problem) -> Problem {
        move |problem| problem.inside(&self.members[unit].label)
    }

    /// Gives every unit the rules of one of the army's detachments.
    pub(crate) fn take_detachment(&mut self, sources: &Sources<'_>, name: &str) -> Outcome<()> {
        let offered = self
            .catalogue
            .map_or(&[][..], |index| &sources.catalogues()[index].detachments);
        let chosen = names::find("detachment", name, offered, |own| &own.name)
            .map_err(|cause| Problem::at("detachment", cause))?;
        for member in self.members.iter_mut().filter(|member| !member.is_ally) {
            member
                .card
                .set_detachment_rules(std::slice::from_ref(chosen));
        }
        self.detachments = vec![chosen.name.clone()];
        self.correct_members();
        Ok(())
    }

    fn correct_members(&mut self) {
        for member in &mut self.members {
            member
                .card
                .for_each_rule(&mut |rule| self.corrections.apply(rule));
        }
    }

    /// A loadout that comes fresh from a catalogue, with the player's corrections.
    pub(crate) fn corrected<'c>(&self, card: &'c UnitCard) -> Cow<'c, UnitCard> {
        let mut card = Cow::Borrowed(card);
        if card.rules.iter().any(|rule| self.corrections.has(rule)) {
            card.to_mut()
                .for_each_rule(&mut |rule| self.corrections.apply(rule));
        }
        card
    }

    /// A note of the corrections that bear on its units, if any do.
    pub(crate) fn note_of_corrections(&self) -> Option<String> {
        let rules = self
            .members
            .iter()
            .flat_map(|member| abilities::counted(&member.card));
        let corrected = rules.filter(|rule| self.corrections.has(rule));
        let corrected = corrected.map(|rule| &rule.name).unique().collect_vec();
        (!corrected.is_empty())
            .then(|| format!("Read as you corrected: {}.", names::listed(&corrected)))
    }

    /// Where the rules name no faction, the army's is the commonest among its units.
    fn settle_faction<'a>(&mut self, units: impl Iterator<Item = &'a UnitCard>) {
        if !self.rules.factions.is_empty() {
            return;
        }
        let counts = units.flat_map(|unit| &unit.faction).counts();
        if let Some((faction, _)) = counts
            .into_iter()
            .max_by_key(|&(faction, count)| (count, faction))
        {
            self.rules.factions.push(faction.clone());
        }
    }

    fn is_own_faction(&self, faction: &str) -> bool {
        self.rules
            .factions
            .iter()
            .any(|own| names::same(own, faction))
    }

    fn has_own_faction(&self, unit: &UnitCard) -> bool {
        unit.faction
            .iter()
            .any(|faction| self.is_own_faction(faction))
    }

    fn has_only_own_factions(&self, unit: &UnitCard) -> bool {
        !unit.faction.is_empty()
            && unit
                .faction
                .iter()
                .all(|faction| self.is_own_faction(faction))
    }

    fn take_list(&mut self, list: &Army) {
        self.detachments = list
            .detachments
            .iter()
            .map(|own| own.name.clone())
            .collect();
        self.edition = list.edition.unwrap_or(self.edition);
        self.settle_faction(list.units.iter().map(|entry| &entry.unit));
        let mut valued = Vec::new();
        for (index, entry) in list.units.iter().enumerate() {
            if entry.unit.models.is_empty() || list.price(index) == 0 {
                self.warnings.push(format!(
                    "{} has no stats or no points, so it is left out.",
                    list.label(index)
                ));
            } else {
                valued.push(index);
            }
        }
        for &index in &valued {
            let card = UnitCard {
                points: list.price(index),
                ..list.units[index].unit.clone()
            };
            let bodyguard = list.bodyguard_of(index);
            self.members.push(Member {
                label: list.label(index),
                copies: 1.0,
                leads: valued.iter().position(|&other| Some(other) == bodyguard),
                is_ally: !card.faction.is_empty() && !self.has_own_faction(&card),
                apart: reason_apart(&card),
                card,
            });
        }
    }

    fn take_reference_list(&mut self, sources: &Sources<'_>, index: usize) {
        let catalogue = &sources.catalogues()[index];
        self.settle_faction(catalogue.units.iter());
        for missing in &catalogue.missing {
            self.warnings.push(format!(
                "{} links \"{missing}\", which is missing, so some datasheets or their weapons may be too.",
                self.name
            ));
        }
        if !catalogue.missing.is_empty() {
            self.warnings.extend(sources.skipped());
        }
        for unit in &catalogue.units {
            self.offer(sources, unit, self.has_own_faction(unit));
        }
        let imported = sources.imported_by(index);
        for unit in imported.into_iter().flat_map(|other| &other.units) {
            if !self.rules.without.iter().any(|barred| barred.matches(unit)) {
                self.offer(sources, unit, self.has_only_own_factions(unit));
            }
        }
        self.share_out_copies();
        self.attach_leaders();
    }

    /// Lists a datasheet, if it is wanted and is not there yet.
    fn offer(&mut self, sources: &Sources<'_>, unit: &UnitCard, is_own: bool) {
        let takes_allies = sources.scenario.allies && sources.library().is_some();
        let is_wanted =
            (is_own || takes_allies) && (sources.scenario.legends || !unit.is_legends());
        let can_be_valued = unit.points > 0 && !unit.models.is_empty();
        if is_wanted && can_be_valued && self.members.iter().all(|member| member.label != unit.name)
        {
            self.members.push(Member {
                label: unit.name.clone(),
                card: unit.clone(),
                copies: 1.0,
                leads: None,
                is_ally: !is_own,
                apart: reason_apart(unit),
            });
        }
    }

    fn share_out_copies(&mut self) {
        let own = self.members.iter().filter(|member| !member.is_ally);
        let points: f64 = own.map(|member| f64::from(member.card.points)).sum();
        let copies = REFERENCE_POINTS / points.max(1.0);
        for member in &mut self.members {
            member.copies = if member.card.is("Epic Hero") {
                copies.min(1.0)
            } else {
                copies
            };
        }
    }

    /// A leader whose boon goes to its unit needs one. It takes the least led that it can join.
    fn attach_leaders(&mut self) {
        for index in 0..self.members.len() {
            let leader = &self.members[index].card;
            let shares_it = |boon: &BoonSpec| boon.shared && boon.receivers.matches(leader);
            if !self.rules.boons.iter().any(shares_it) {
                continue;
            }
            let members = || self.members.iter();
            let leaders_of =
                |&own: &usize| members().filter(|other| other.leads == Some(own)).count();
            let bodyguards =
                members().positions(|member| !member.is_ally && leader.can_lead(&member.card));
            self.members[index].leads = bodyguards.min_by_key(leaders_of);
        }
    }

    /// A loadout of one of its units, without the abilities that its army rules bring in.
    pub(crate) fn version_of(&self, card: UnitCard) -> Version {
        let abilities = abilities::own(&card, Attachment::Alone).into_iter();
        let own = abilities.filter(|ability| !self.is_army_rule(&card, &ability.rule.name));
        let own = own.collect();
        Version::new(card, own)
    }

    /// Whether the army's rules stand for one of a unit's abilities.
    pub(crate) fn is_army_rule(&self, unit: &UnitCard, ability: &str) -> bool {
        let mut known = vec!["Orders"];
        let boons = self.rules.boons.iter().map(|boon| boon.stands_for.as_str());
        known.extend(boons.filter(|name| !name.is_empty()));
        for rule in &self.rules.rules {
            known.push(&rule.name);
            known.extend(rule.name.split(':').next());
            let mut filters = vec![&rule.receivers];
            filters.extend(&rule.enablers);
            filters.extend(rule.sources.iter().flat_map(|source| &source.enablers));
            for filter in filters {
                known.extend(filter.abilities.iter().map(String::as_str));
            }
        }
        // An ability that works through the army rule is counted by the boon that names its unit.
        let is_named_by_a_boon = || {
            self.rules
                .boons
                .iter()
                .any(|boon| !boon.receivers.names.is_empty() && boon.receivers.matches(unit))
        };
        let rule = unit.rules.iter().find(|rule| rule.name == ability);
        let needs_the_army_rule = rule.is_some_and(|rule| rule.is(Tag::NeedsArmyRule));
        known.iter().any(|name| names::same(name, ability))
            || (needs_the_army_rule && is_named_by_a_boon())
    }
}

fn reason_apart(unit: &UnitCard) -> Option<&'static str> {
    if unit.is("Fortification") {
        Some("It is a fortification.")
    } else if unit.rules.iter().any(|rule| rule.is(Tag::MustJoin)) {
        Some("It cannot be fielded alone.")
    } else {
        None
    }
}

fn rule_warnings(sources: &Sources<'_>, army: &str, rules: &ArmyRules) -> Vec<String> {
    let mut warnings = Vec::new();
    if rules.rules.is_empty() {
        warnings.push(format!(
            "No army rule is modelled for {army}, so this is its baseline ledger."
        ));
    }
    let in_file = &sources.armies_in_file;
    if !in_file.is_empty()
        && !in_file
            .iter()
            .any(|name| Catalogue::names_agree(name, army))
    {
        warnings.push(format!(
            "Your rules file has nothing for {army}, only for {}.",
            names::listed(in_file)
        ));
    }
    for name in rules.boons.iter().map(|boon| &boon.name).duplicates() {
        warnings.push(format!(
            "Two boons are called \"{name}\", and rules only get the first."
        ));
    }
    for name in rules.rules.iter().map(|rule| &rule.name).duplicates() {
        warnings.push(format!(
            "Two rules are called \"{name}\". Both count, but their parts cannot be told apart."
        ));
    }
    warnings
}
