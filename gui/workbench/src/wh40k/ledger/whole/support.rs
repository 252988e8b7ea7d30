//! What a unit's auras, buffs and marks add to its friends.

use super::Prepared;
use crate::base::Outcome;
use crate::wh40k::ledger::lines::abilities::Buff;
use crate::wh40k::ledger::lines::appraisal::Appraiser;
use crate::wh40k::units::UnitCard;
use itertools::Itertools;
use wargauge_kernel::army_rules::Lines;

/// A buff is measured on so many of the friends that it suits best.
const MOST_FRIENDS: usize = 6;
/// Few armies have a dearer unit to help, so the gain of one is scaled down to this price.
const DEAREST_FRIEND: f64 = 250.0;

/// One buff of a unit, measured.
pub(crate) struct MeasuredBuff {
    pub(crate) name: String,
    pub(crate) is_for_one: bool,
    /// How many friends can have it.
    pub(crate) friends: usize,
    /// What it adds to each of those that it suits best, at its share of the time.
    pub(crate) gains: Vec<Lines>,
}

pub(crate) fn measure<'p>(
    appraiser: &Appraiser<'_>,
    buff: &Buff,
    giver: &UnitCard,
    friends: impl Iterator<Item = &'p Prepared>,
) -> Outcome<MeasuredBuff> {
    let supporter = UnitCard {
        name: giver.name.clone(),
        rules: vec![buff.rule.clone()],
        ..UnitCard::default()
    };
    let scale = |friend: &Prepared| {
        if appraiser.basis.is_a_list {
            1.0
        } else {
            (DEAREST_FRIEND / f64::from(friend.card().points)).min(1.0)
        }
    };
    let at_stake = |friend: &Prepared| at_stake(buff, &friend.lines) * scale(friend);
    let best = friends
        .filter(|friend| supporter.can_support(friend.card()))
        .sorted_by(|one, other| at_stake(other).total_cmp(&at_stake(one)));

    let friends = best.len();
    let mut gains = Vec::new();
    for friend in best.take(MOST_FRIENDS) {
        let mut form = friend.version.lasting();
        form.card.used.push(buff.rule.name.clone());
        form.card.supporters.push(supporter.clone());
        let gain = appraiser.lines_of(&form)? - friend.lines;
        gains.push(gain * (scale(friend) * buff.share));
    }
    Ok(MeasuredBuff {
        name: buff.rule.name.clone(),
        is_for_one: buff.is_for_one,
        friends,
        gains,
    })
}

/// The sum of a friend's lines that a buff can change, which ranks the friends before they are measured.
fn at_stake(buff: &Buff, lines: &Lines) -> f64 {
    use wargauge_kernel::attack::Condition::{Melee, Ranged};
    let clauses = || buff.rule.clauses.iter();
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
