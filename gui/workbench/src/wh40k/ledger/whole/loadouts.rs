//! Chooses each datasheet's loadout and size.

use crate::base::Outcome;
use crate::wh40k::data::Outfitter;
use crate::wh40k::ledger::abilities::{self, Company};
use crate::wh40k::ledger::appraisal::Appraiser;
use crate::wh40k::ledger::version::form_of;
use crate::wh40k::units::{Source, UnitCard};
use itertools::Itertools;
use wargauge_kernel::army_rules::Weights;

/// A datasheet's best loadouts.
pub(in crate::wh40k::ledger) struct Fitted {
    /// At the size that is worth most for its points.
    pub(in crate::wh40k::ledger) sensible: UnitCard,
    /// At its largest, which a leader may prefer, if that is another size.
    pub(in crate::wh40k::ledger) largest: Option<UnitCard>,
}

/// The usual weights decide, so that moving one does not change what a unit carries.
pub(in crate::wh40k::ledger) fn fit(
    appraiser: &Appraiser<'_>,
    outfitter: &Outfitter<'_>,
    first: &UnitCard,
) -> Outcome<Fitted> {
    let mut per_point = |card: &UnitCard| {
        if card.points == 0 || card.models.is_empty() {
            return Ok(0.0);
        }
        let own = abilities::own(card, Company::Alone);
        let form = form_of(card, own.iter().filter(|ability| ability.is_lasting()));
        Ok(appraiser.lines_of(&form)?.value(&Weights::USUAL) / f64::from(card.points))
    };
    let sizes = outfitter.sizes();
    let mut found = Vec::new();
    for size in [sizes[0], sizes[sizes.len() - 1]].into_iter().dedup() {
        let (mut card, score) = outfitter.best(size, &mut per_point)?;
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
    Ok(Fitted {
        largest: largest.filter(|largest| largest.size() > sensible.size()),
        sensible,
    })
}
