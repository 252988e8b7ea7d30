//! Chooses each datasheet's loadout and size.

use super::Prepared;
use crate::base::Outcome;
use crate::wh40k::data::Outfitter;
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::lines::abilities::{self, Attachment};
use crate::wh40k::ledger::lines::appraisal::Appraiser;
use crate::wh40k::ledger::lines::version::form_of;
use crate::wh40k::units::{Source, UnitCard};
use itertools::Itertools;
use wargauge_kernel::army_rules::Weights;

/// A datasheet's best loadouts.
pub(crate) struct Loadouts {
    /// At the size that is worth most for its points.
    pub(crate) sensible: Prepared,
    /// At its largest, which a leader may prefer, if that is another size.
    pub(crate) largest: Option<Prepared>,
}

impl Loadouts {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Prepared> {
        [&self.sensible].into_iter().chain(&self.largest)
    }

    pub(crate) fn largest(&self) -> &Prepared {
        self.largest.as_ref().unwrap_or(&self.sensible)
    }
}

impl Prepared {
    pub(crate) fn new(
        army: &LedgerArmy,
        appraiser: &Appraiser<'_>,
        card: UnitCard,
    ) -> Outcome<Self> {
        let version = army.version_of(card);
        let lines = appraiser.lines_of(&version.lasting())?;
        Ok(Self { version, lines })
    }
}

/// The usual weights decide, so that moving one does not change what a unit carries.
pub(crate) fn fit(
    army: &LedgerArmy,
    appraiser: &Appraiser<'_>,
    outfitter: &Outfitter<'_>,
    first: &UnitCard,
) -> Outcome<Loadouts> {
    let mut per_point = |card: &UnitCard| {
        if card.points == 0 || card.models.is_empty() {
            return Ok(0.0);
        }
        let card = &army.corrected(card);
        let own = abilities::own(card, Attachment::Alone);
        let form = form_of(card, own.iter().filter(|ability| ability.is_lasting()));
        Ok(appraiser.lines_of(&form)?.value(&Weights::USUAL) / f64::from(card.points))
    };
    let sizes = outfitter.sizes();
    let mut found = Vec::new();
    for size in [sizes[0], sizes[sizes.len() - 1]].into_iter().dedup() {
        let (card, score) = outfitter.best(size, &mut per_point)?;
        let mut card = army.corrected(&card).into_owned();
        card.rules.retain(|rule| rule.source != Source::Detachment);
        let of_detachment = first
            .rules
            .iter()
            .filter(|rule| rule.source == Source::Detachment);
        card.rules.extend(of_detachment.cloned());
        if score > 0.0 {
            found.push((card, score));
        }
    }
    let best = found
        .iter()
        .position_max_by(|one, other| one.1.total_cmp(&other.1));
    let sensible = best.map_or_else(|| first.clone(), |best| found[best].0.clone());
    let largest = found.pop().map(|(card, _)| card);
    let largest = largest.filter(|largest| largest.size() > sensible.size());
    let prepared = |card| Prepared::new(army, appraiser, card);
    Ok(Loadouts {
        sensible: prepared(sensible)?,
        largest: largest.map(prepared).transpose()?,
    })
}
