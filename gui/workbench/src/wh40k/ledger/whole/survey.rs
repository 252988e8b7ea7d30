//! Measures every unit of an army whole.
//!
//! What units do for each other is measured on their sensible loadouts, with the abilities that are
//! always on and with no army rule.

use super::leaders::{self, Pairing};
use super::loadouts::{self, Loadouts};
use super::mission;
use super::support::{self, MeasuredBuff};
use super::transports::{self, Ride};
use super::{Prepared, WholeUnit};
use crate::base::Outcome;
use crate::wh40k::data::Outfitter;
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::lines::abilities;
use crate::wh40k::ledger::lines::appraisal::Appraiser;
use crate::wh40k::ledger::sources::Sources;
use crate::wh40k::units::UnitCard;
use itertools::Itertools;
use wargauge_kernel::army_rules::MissionPart;

/// The most units that a leader is tried with.
const MOST_BODYGUARDS: usize = 24;

/// What one unit does for others.
struct Synergies {
    pairings: Vec<Pairing>,
    buffs: Vec<MeasuredBuff>,
    ride: Option<Ride>,
}

struct Measurer<'m, 'a> {
    sources: &'m Sources<'m>,
    army: &'m LedgerArmy,
    appraiser: &'m Appraiser<'a>,
}

/// Measures every unit of an army, on all cores.
pub(crate) fn measure(
    sources: &Sources<'_>,
    army: &LedgerArmy,
    appraiser: &Appraiser<'_>,
) -> Outcome<Vec<WholeUnit>> {
    let measurer = Measurer {
        sources,
        army,
        appraiser,
    };
    let indices: Vec<usize> = (0..army.members.len()).collect();
    let loadouts = sources.work.map(&indices, |&index| {
        measurer.loadouts(index).map_err(army.inside(index))
    })?;
    let synergies = sources.work.map(&indices, |&index| {
        measurer
            .synergies(index, &loadouts)
            .map_err(army.inside(index))
    })?;
    let whole = loadouts
        .into_iter()
        .zip(synergies)
        .map(|(loadouts, synergies)| WholeUnit {
            mission: mission_of(loadouts.sensible.card()),
            sensible: loadouts.sensible,
            pairings: synergies.pairings,
            buffs: synergies.buffs,
            ride: synergies.ride,
        });
    Ok(whole.collect())
}

fn mission_of(card: &UnitCard) -> Vec<(MissionPart, Vec<String>)> {
    let parts = MissionPart::ALL.iter();
    let own = parts.filter_map(|&part| Some((part, mission::reasons(card, part)?)));
    own.collect()
}

impl Measurer<'_, '_> {
    /// A list's units keep their own loadouts.
    fn loadouts(&self, index: usize) -> Outcome<Loadouts> {
        let card = &self.army.members[index].card;
        if self.army.is_a_list {
            return Ok(Loadouts {
                sensible: Prepared::new(self.army, self.appraiser, card.clone())?,
                largest: None,
            });
        }
        let outfitter = Outfitter::new(self.sources.library(), self.army.catalogue, card);
        loadouts::fit(self.army, self.appraiser, &outfitter, card)
    }

    fn synergies(&self, index: usize, all: &[Loadouts]) -> Outcome<Synergies> {
        let own = &all[index].sensible;
        let members = &self.army.members;
        let is_friend = |&other: &usize| {
            other != index
                && members[other].is_ally == members[index].is_ally
                && members[other].apart.is_none()
        };
        let others: Vec<usize> = (0..all.len()).filter(is_friend).collect();

        let is_a_boon = |card: &UnitCard, name: &str| self.army.is_army_rule(card, name);
        let mut pairings = Vec::new();
        for other in self.bodyguards(index, &others) {
            let bodyguard = all[other].largest();
            let pairing = leaders::pair(self.appraiser, own, bodyguard, other, is_a_boon)?;
            pairings.push(pairing);
        }
        let mut buffs = Vec::new();
        for buff in abilities::buffs(own.card()) {
            if !is_a_boon(own.card(), &buff.rule.name) {
                let friends = others.iter().map(|&other| all[other].largest());
                let measured = support::measure(self.appraiser, &buff, own.card(), friends)?;
                buffs.push(measured);
            }
        }
        let cargoes = others
            .iter()
            .flat_map(|&other| all[other].all().map(move |cargo| (other, cargo)));
        Ok(Synergies {
            pairings,
            buffs,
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
