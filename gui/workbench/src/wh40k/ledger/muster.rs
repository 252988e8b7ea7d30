//! Finds an army's units and its rules, and the list that those rules work on.

use super::LedgerScenario;
use super::spec::{self, ArmyRules, BUILT_IN};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::data::Library;
use crate::wh40k::units::{Army, Catalogue, UnitCard, starter_armies};
use itertools::Itertools;
use std::sync::Arc;

/// The size of the reference list, in which every datasheet has the same number of copies.
const REFERENCE_POINTS: f64 = 2000.0;

/// Where units and rules come from.
pub(super) struct Shelves {
    library: Option<Arc<Library>>,
    /// The built-in rules, with the user's added.
    pub(super) rules: Vec<ArmyRules>,
}

/// A unit in the ledger.
pub(super) struct Member {
    pub(super) label: String,
    pub(super) card: UnitCard,
    pub(super) copies: f64,
    pub(super) leads: Option<usize>,
    pub(super) is_ally: bool,
}

pub(super) struct Muster {
    pub(super) name: String,
    pub(super) edition: u8,
    pub(super) members: Vec<Member>,
    pub(super) rules: ArmyRules,
    /// The list that the rules work on, in words.
    pub(super) basis: String,
    pub(super) warnings: Vec<String>,
}

impl Shelves {
    pub(super) fn open(
        scenario: &LedgerScenario,
        cache: &super::cache::LedgerCache,
        work: &Work,
    ) -> Outcome<Self> {
        let mut rules = BUILT_IN.clone();
        for own in scenario
            .rules
            .as_deref()
            .map(spec::read)
            .transpose()?
            .unwrap_or_default()
        {
            match rules
                .iter_mut()
                .find(|known| Catalogue::names_agree(&known.army, &own.army))
            {
                Some(known) => {
                    known.boons.extend(own.boons);
                    known.rules.extend(own.rules);
                }
                None => rules.push(own),
            }
        }
        Ok(Self {
            library: scenario
                .catalogues
                .as_deref()
                .map(|path| cache.library.get(path, work))
                .transpose()?,
            rules,
        })
    }

    fn all(&self) -> &[Catalogue] {
        self.library
            .as_deref()
            .map_or(starter_armies(), Library::catalogues)
    }

    pub(super) fn find(&self, name: &str) -> Outcome<usize> {
        let all = self.all();
        let loosely = || {
            all.iter()
                .positions(|shelf| {
                    names::fold(name).len() >= 4
                        && names::fold(shelf.army()).contains(&names::fold(name))
                })
                .exactly_one()
                .ok()
        };
        let found = self.library.as_ref().map_or_else(
            || {
                all.iter()
                    .position(|shelf| shelf.is_called(name))
                    .or_else(loosely)
            },
            |library| library.find_army(name, None),
        );
        found.ok_or_else(|| {
            Problem::at(
                "army",
                names::unknown(
                    "army",
                    name,
                    all.iter()
                        .filter(|shelf| !shelf.is_library)
                        .map(Catalogue::army)
                        .unique(),
                ),
            )
        })
    }

    pub(super) fn muster(
        &self,
        scenario: &LedgerScenario,
        name: &str,
        list: Option<&Army>,
    ) -> Outcome<Muster> {
        let place = self.find(name);
        let shelf = if list.is_some() {
            place.ok()
        } else {
            Some(place?)
        }
        .map(|place| (place, &self.all()[place]));
        let name = shelf
            .map_or(Catalogue::army_in(name), |(_, shelf)| shelf.army())
            .to_owned();
        let mut rules = self
            .rules
            .iter()
            .find(|rules| Catalogue::names_agree(&rules.army, &name))
            .cloned()
            .unwrap_or_default();
        let mut warnings: Vec<String> = rules
            .rules
            .is_empty()
            .then(|| {
                format!("No army rule is modelled for {name}, so this is its baseline ledger.")
            })
            .into_iter()
            .collect();
        if rules.factions.is_empty() {
            let own: Vec<&UnitCard> = list.map_or_else(
                || shelf.iter().flat_map(|(_, shelf)| &shelf.units).collect(),
                |list| list.units.iter().map(|entry| &entry.unit).collect(),
            );
            rules.factions.extend(
                own.iter()
                    .flat_map(|unit| &unit.faction)
                    .counts()
                    .into_iter()
                    .max_by_key(|&(name, count)| (count, name))
                    .map(|(name, _)| name.clone()),
            );
        }
        let is_listed =
            |keyword: &String| rules.factions.iter().any(|own| names::same(own, keyword));
        let (mut members, basis) = match (list, shelf) {
            (Some(list), _) => (
                from_list(list, &mut warnings, |unit| {
                    unit.faction.is_empty() || unit.faction.iter().any(is_listed)
                }),
                "your list",
            ),
            (None, shelf) => {
                let (place, shelf) = shelf.ok_or_else(|| Problem::at("army", "is not known"))?;
                warnings.extend(shelf.missing.iter().map(|missing| {
                    format!("{name} links \"{missing}\", which is missing, so some datasheets may be too.")
                }));
                let others: Vec<usize> = if self.library.is_some() {
                    shelf.imports.clone()
                } else {
                    (0..self.all().len())
                        .filter(|&other| other != place)
                        .collect()
                };
                let own = shelf
                    .units
                    .iter()
                    .map(|unit| (unit, unit.faction.iter().any(is_listed)));
                let imported = others
                    .iter()
                    .flat_map(|&other| &self.all()[other].units)
                    .map(|unit| {
                        (
                            unit,
                            !unit.faction.is_empty() && unit.faction.iter().all(is_listed),
                        )
                    });
                let is_wanted = |&(unit, is_own): &(&UnitCard, bool)| {
                    (is_own || scenario.allies && self.library.is_some())
                        && (scenario.legends || !unit.is_legends())
                        && unit.points > 0
                        && !unit.models.is_empty()
                };
                (
                    reference_list(
                        own.chain(imported)
                            .filter(is_wanted)
                            .unique_by(|(unit, _)| &unit.name)
                            .collect(),
                        &rules,
                    ),
                    "every datasheet in equal numbers, scaled to 2,000 points",
                )
            }
        };
        members
            .iter_mut()
            .for_each(|member| member.leads = member.leads.filter(|_| !member.is_ally));
        if members.is_empty() {
            return Err(Problem::at(
                "army",
                format!(
                    "{name} has no units with figures and points here. {}",
                    warnings.join(" ")
                ),
            ));
        }
        let edition = list
            .and_then(|list| list.edition)
            .or(shelf.map(|(_, shelf)| shelf.edition))
            .unwrap_or(11);
        Ok(Muster {
            name,
            edition,
            members,
            rules,
            basis: basis.to_owned(),
            warnings,
        })
    }
}

fn from_list(
    list: &Army,
    warnings: &mut Vec<String>,
    is_own: impl Fn(&UnitCard) -> bool,
) -> Vec<Member> {
    let (valued, bare): (Vec<usize>, Vec<usize>) = (0..list.units.len())
        .partition(|&index| !list.units[index].unit.models.is_empty() && list.price(index) > 0);
    warnings.extend(bare.into_iter().map(|index| {
        format!(
            "{} has no figures or no points, so it is left out.",
            list.label(index)
        )
    }));
    let member = |&index: &usize| {
        let card = UnitCard {
            points: list.price(index),
            ..list.units[index].unit.clone()
        };
        let leads = list
            .bodyguard_of(index)
            .and_then(|bodyguard| valued.iter().position(|&other| other == bodyguard));
        Member {
            label: list.label(index),
            is_ally: !is_own(&card),
            card,
            copies: 1.0,
            leads,
        }
    };
    valued.iter().map(member).collect()
}

fn reference_list(units: Vec<(&UnitCard, bool)>, rules: &ArmyRules) -> Vec<Member> {
    let copies = REFERENCE_POINTS
        / units
            .iter()
            .filter(|(_, is_own)| *is_own)
            .map(|(unit, _)| f64::from(unit.points))
            .sum::<f64>()
            .max(1.0);
    let member = |&(unit, is_own): &(&UnitCard, bool)| Member {
        label: unit.name.clone(),
        card: unit.clone(),
        copies: if unit.is("Epic Hero") {
            copies.min(1.0)
        } else {
            copies
        },
        leads: None,
        is_ally: !is_own,
    };
    let mut members: Vec<Member> = units.iter().map(member).collect();
    // A leader whose boon goes to its unit needs one. It takes the least led that it can join.
    for leader in (0..units.len()).filter(|&place| {
        rules
            .boons
            .iter()
            .any(|boon| boon.shared && boon.receivers.matches(units[place].0))
    }) {
        let bodyguards = units
            .iter()
            .positions(|(unit, is_own)| *is_own && units[leader].0.can_lead(unit));
        members[leader].leads = bodyguards.min_by_key(|&bodyguard| {
            members
                .iter()
                .filter(|member| member.leads == Some(bodyguard))
                .count()
        });
    }
    members
}
