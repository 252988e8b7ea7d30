//! Measures every unit of an army whole.
//!
//! What units do for each other is measured on their sensible loadouts, with the abilities that are
//! always on and with no army rule.

use super::appraisal::Appraiser;
use super::army::LedgerArmy;
use super::sources::Sources;
use super::whole::leaders::{self, Pairing};
use super::whole::support::{self, Gift};
use super::whole::transports::{self, Ride};
use super::whole::{Prepared, WholeUnit, loadouts};
use super::{abilities, mission};
use crate::base::Outcome;
use crate::wh40k::data::Outfitter;
use crate::wh40k::units::UnitCard;
use itertools::Itertools;
use wargauge_kernel::army_rules::MissionPart;

/// The most units that a leader is tried with.
const MOST_BODYGUARDS: usize = 24;

/// A unit's loadouts.
struct Loadouts {
    sensible: Prepared,
    largest: Option<Prepared>,
}

impl Loadouts {
    fn all(&self) -> impl Iterator<Item = &Prepared> {
        [&self.sensible].into_iter().chain(&self.largest)
    }

    fn largest(&self) -> &Prepared {
        self.largest.as_ref().unwrap_or(&self.sensible)
    }
}

/// What one unit does for others.
struct Bonds {
    pairings: Vec<Pairing>,
    gifts: Vec<Gift>,
    ride: Option<Ride>,
}

struct Measurer<'m, 'a> {
    sources: &'m Sources<'m>,
    army: &'m LedgerArmy,
    appraiser: &'m Appraiser<'a>,
}

/// Measures every unit of an army, on all cores.
pub(super) fn measure(
    sources: &Sources<'_>,
    army: &LedgerArmy,
    appraiser: &Appraiser<'_>,
) -> Outcome<Vec<WholeUnit>> {
    let measurer = Measurer {
        sources,
        army,
        appraiser,
    };
    let places: Vec<usize> = (0..army.members.len()).collect();
    let loadouts = sources.work.map(&places, |&place| {
        measurer.loadouts(place).map_err(army.inside(place))
    })?;
    let bonds = sources.work.map(&places, |&place| {
        measurer.bonds(place, &loadouts).map_err(army.inside(place))
    })?;
    let whole = loadouts
        .into_iter()
        .zip(bonds)
        .map(|(loadouts, bonds)| WholeUnit {
            mission: mission_of(loadouts.sensible.card()),
            sensible: loadouts.sensible,
            pairings: bonds.pairings,
            gifts: bonds.gifts,
            ride: bonds.ride,
        });
    Ok(whole.collect())
}

fn mission_of(card: &UnitCard) -> Vec<(MissionPart, Vec<String>)> {
    let parts = MissionPart::ALL.iter();
    let own = parts.filter_map(|&part| Some((part, mission::reasons(card, part)?)));
    own.collect()
}

impl Measurer<'_, '_> {
    fn prepared(&self, card: UnitCard) -> Outcome<Prepared> {
        let version = self.army.version_of(card);
        let lines = self.appraiser.lines_of(&version.lasting())?;
        Ok(Prepared { version, lines })
    }

    /// A list's units keep their own loadouts.
    fn loadouts(&self, place: usize) -> Outcome<Loadouts> {
        let card = &self.army.members[place].card;
        if self.army.is_a_list {
            return Ok(Loadouts {
                sensible: self.prepared(card.clone())?,
                largest: None,
            });
        }
        let outfitter = Outfitter::new(self.sources.library(), self.army.catalogue, card);
        let fitted = loadouts::fit(self.appraiser, &outfitter, card)?;
        Ok(Loadouts {
            sensible: self.prepared(fitted.sensible)?,
            largest: fitted.largest.map(|card| self.prepared(card)).transpose()?,
        })
    }

    fn bonds(&self, place: usize, all: &[Loadouts]) -> Outcome<Bonds> {
        let own = &all[place].sensible;
        let members = &self.army.members;
        let is_company = |&other: &usize| {
            other != place
                && members[other].is_ally == members[place].is_ally
                && members[other].apart.is_none()
        };
        let others: Vec<usize> = (0..all.len()).filter(is_company).collect();

        let is_a_boon = |card: &UnitCard, name: &str| self.army.is_army_rule(card, name);
        let mut pairings = Vec::new();
        for bodyguard in self.bodyguards(place, &others) {
            pairings.push(leaders::pair(
                self.appraiser,
                own,
                all[bodyguard].largest(),
                bodyguard,
                is_a_boon,
            )?);
        }
        let mut gifts = Vec::new();
        for help in abilities::helps(own.card()) {
            if !is_a_boon(own.card(), &help.rule.name) {
                let friends = others.iter().map(|&other| all[other].largest());
                gifts.push(support::measure(
                    self.appraiser,
                    &help,
                    own.card(),
                    friends,
                )?);
            }
        }
        let cargoes = others
            .iter()
            .flat_map(|&other| all[other].all().map(move |cargo| (other, cargo)));
        Ok(Bonds {
            pairings,
            gifts,
            ride: transports::best_ride(self.appraiser, own, cargoes)?,
        })
    }

    /// A leader that a list has attached keeps its unit.
    fn bodyguards(&self, leader: usize, others: &[usize]) -> Vec<usize> {
        let members = &self.army.members;
        if let Some(attached) = members[leader].leads.filter(|_| self.army.is_a_list) {
            return vec![attached];
        }
        if members[leader].card.leads.is_empty() {
            return Vec::new();
        }
        let is_free = |&other: &usize| {
            !self.army.is_a_list || members.iter().all(|member| member.leads != Some(other))
        };
        let open = others.iter().copied().filter(is_free);
        open.filter(|&other| members[leader].card.can_lead(&members[other].card))
            .take(MOST_BODYGUARDS)
            .collect_vec()
    }
}
