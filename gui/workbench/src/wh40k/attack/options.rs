//! What each switch of a unit would add, and the cheapest stratagems that reach a chance to kill.

use super::means::{Means, NOISE};
use super::standing::{self, Offer, RuleLine, Standing};
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::units::{Engagement, Role, Rule};
use itertools::Itertools;
use wargauge_kernel::attack::Edition;
use wargauge_kernel::attack::rules::Switch;

/// No turn has the CP for more stratagems on one unit.
const MOST_AT_ONCE: usize = 3;
/// A real unit has under 20 stratagems and options to try.
const MOST_STRATAGEMS: usize = 64;

/// A rule that could be switched on, with one of its options. A rule without options has option 0.
#[derive(Clone, Copy)]
pub(crate) struct SwitchOption<'a> {
    pub(crate) rule: &'a Rule,
    pub(crate) option: u8,
}

impl SwitchOption<'_> {
    pub(crate) fn title(&self) -> String {
        match self.rule.options().get(usize::from(self.option)) {
            Some(option) => self.rule.name_of_option(option),
            None => self.rule.name.clone(),
        }
    }
}

/// The attacker's switches that are off, that the known facts allow, and that bear on this attack.
pub(super) fn open_choices<'a>(engagement: &Engagement<'a>) -> Vec<SwitchOption<'a>> {
    let lines = standing::lines(engagement, Role::Attacker);
    let is_open =
        |line: &&RuleLine<'_>| matches!(line.standing, Standing::Applied | Standing::Available);
    let in_use = (lines.iter()).filter(|line| line.rule.switch.option().is_some());
    let in_use: Vec<&Rule> = in_use.map(|line| line.rule.spec).collect();
    let mut choices = Vec::new();
    for line in lines.iter().filter(is_open) {
        let rule = line.rule.spec;
        if !rule.can_join(&in_use) {
            continue;
        }
        choices.extend((line.offers.iter()).map(|offer| SwitchOption {
            rule,
            option: offer.option,
        }));
    }
    choices
}

/// What else must be true for some of those, each as it would follow "if".
pub(crate) fn needs_of(engagement: &Engagement<'_>, choices: &[SwitchOption<'_>]) -> Vec<String> {
    let mut needs = Vec::new();
    for line in standing::lines(engagement, Role::Attacker) {
        let is_chosen = |offer: &Offer| {
            let mut choices = choices.iter();
            choices.any(|own| own.rule.name == line.rule.spec.name && own.option == offer.option)
        };
        needs.extend(
            line.offers
                .into_iter()
                .filter(is_chosen)
                .flat_map(|offer| offer.needs),
        );
    }
    needs.into_iter().unique().collect()
}

pub(super) fn means_with(
    engagement: &Engagement<'_>,
    choices: &[SwitchOption<'_>],
) -> Outcome<Means> {
    let mut switched = engagement.clone();
    for choice in choices {
        switched = switched.with_switch(
            Role::Attacker,
            &choice.rule.name,
            Switch::Used(choice.option),
        );
    }
    Means::of(&switched, &switched.choose()?)
}

/// Some stratagems, and what the attack does with them.
pub(super) struct StratagemSet<'a> {
    pub(super) choices: Vec<SwitchOption<'a>>,
    pub(super) cost: u32,
    pub(super) wipe: f64,
}

/// The legal sets of stratagems that could be added, from the empty one up. The flag says
/// whether the unit has too many stratagems to try them all.
pub(crate) fn stratagem_sets<'a>(
    engagement: &Engagement<'a>,
) -> (Vec<Vec<SwitchOption<'a>>>, bool) {
    let mut stratagems = open_choices(engagement);
    stratagems.retain(|choice| choice.rule.cost.is_some());
    let has_too_many = stratagems.len() > MOST_STRATAGEMS;
    stratagems.truncate(MOST_STRATAGEMS);
    let lines = standing::lines(engagement, Role::Attacker);
    let in_use = lines
        .iter()
        .filter(|line| line.standing == Standing::SwitchedOn);
    let taken = in_use
        .filter(|line| line.rule.spec.takes_the_phase())
        .count();
    let is_legal = |set: &Vec<SwitchOption<'a>>| {
        let more = set
            .iter()
            .filter(|choice| choice.rule.takes_the_phase())
            .count();
        let fits = engagement.edition == Edition::Tenth || more == 0 || taken + more == 1;
        fits && set.iter().map(|choice| &choice.rule.name).all_unique()
    };
    let sets = (0..=MOST_AT_ONCE).flat_map(|size| stratagems.iter().copied().combinations(size));
    (sets.filter(is_legal).collect(), has_too_many)
}

/// The cheapest of some sets that reaches a chance to destroy the target, or else the set that comes
/// nearest. Other switches stay as they are.
pub(super) fn cheapest<'a>(
    engagement: &Engagement<'a>,
    sets: Vec<Vec<SwitchOption<'a>>>,
    chance: f64,
    work: &Work,
) -> Outcome<StratagemSet<'a>> {
    let wipes = work.map(&sets, |set| Ok(means_with(engagement, set)?.wipe))?;

    let mut all: Vec<StratagemSet<'a>> = (sets.into_iter().zip(wipes))
        .map(|(choices, wipe)| StratagemSet {
            cost: choices
                .iter()
                .filter_map(|choice| choice.rule.cost)
                .map(u32::from)
                .sum(),
            choices,
            wipe,
        })
        .collect();
    all.sort_by(|one, other| {
        one.cost
            .cmp(&other.cost)
            .then(other.wipe.total_cmp(&one.wipe))
    });
    let best = all.iter().map(|set| set.wipe).fold(0.0, f64::max);
    let index = all
        .iter()
        .position(|set| set.wipe >= chance.min(best) - NOISE);
    Ok(all.swap_remove(index.unwrap_or(0)))
}
