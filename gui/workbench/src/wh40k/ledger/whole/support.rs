//! What a unit's auras, gifts and marks add to its friends.

use super::Prepared;
use crate::base::Outcome;
use crate::wh40k::ledger::abilities::Help;
use crate::wh40k::ledger::appraisal::Appraiser;
use crate::wh40k::units::UnitCard;
use itertools::Itertools;
use wargauge_kernel::army_rules::Lines;

/// A help is measured on so many of the friends that it suits best.
const MOST_FRIENDS: usize = 6;
/// Few armies have a dearer unit to help, so the gain of one is scaled down to this price.
const DEAREST_FRIEND: f64 = 250.0;

/// One help of a unit, measured.
pub(in crate::wh40k::ledger) struct Gift {
    pub(in crate::wh40k::ledger) name: String,
    pub(in crate::wh40k::ledger) is_for_one: bool,
    /// How many friends can have it.
    pub(in crate::wh40k::ledger) friends: usize,
    /// What it adds to each of those that it suits best, at its share of the time.
    pub(in crate::wh40k::ledger) gains: Vec<Lines>,
}

pub(in crate::wh40k::ledger) fn measure<'p>(
    appraiser: &Appraiser<'_>,
    help: &Help,
    giver: &UnitCard,
    friends: impl Iterator<Item = &'p Prepared>,
) -> Outcome<Gift> {
    let supporter = UnitCard {
        name: giver.name.clone(),
        rules: vec![help.rule.clone()],
        ..UnitCard::default()
    };
    let scale = |friend: &Prepared| {
        let is_chosen = appraiser.basis.is_a_list;
        if is_chosen {
            1.0
        } else {
            (DEAREST_FRIEND / f64::from(friend.card().points)).min(1.0)
        }
    };
    let promise = |friend: &Prepared| promise(help, &friend.lines) * scale(friend);
    let best = friends
        .filter(|friend| supporter.can_support(friend.card()))
        .sorted_by(|one, other| promise(other).total_cmp(&promise(one)));

    let friends = best.len();
    let mut gains = Vec::new();
    for friend in best.take(MOST_FRIENDS) {
        let mut form = friend.version.lasting();
        form.card.active.push(help.rule.name.clone());
        form.card.supporters.push(supporter.clone());
        let gain = appraiser.lines_of(&form)? - friend.lines;
        gains.push(gain * (scale(friend) * help.frequency.share()));
    }
    Ok(Gift {
        name: help.rule.name.clone(),
        is_for_one: help.is_for_one,
        friends,
        gains,
    })
}

/// The lines of a friend that a help can change.
fn promise(help: &Help, lines: &Lines) -> f64 {
    use wargauge_kernel::attack::Condition::{Melee, Ranged};
    let clauses = || help.rule.clauses.iter();
    let is_unless =
        |other| clauses().any(|clause| clause.attacks() && !clause.when.contains(&other));
    let counted = [
        (is_unless(Melee), lines.ranged),
        (is_unless(Ranged), lines.melee),
        (clauses().any(|clause| clause.defends()), lines.soak),
    ];
    counted
        .into_iter()
        .filter(|(counts, _)| *counts)
        .map(|(_, line)| line)
        .sum()
}
