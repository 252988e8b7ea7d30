//! Marks that a unit puts on its target once it has attacked, and that help those who attack after it.
//!
//! Every attacker is given what such a mark grants as a rule of its own, which is switched on in
//! those states of a target that have the mark.

use super::scenario::TurnScenario;
use super::scenario::is_part_of;
use crate::base::names;
use crate::wh40k::units::{
    ClauseSpec, Engagement, Period, Role, Rule, Source, Status, Tag, Timing, UnitCard,
};
use itertools::Itertools;
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::{Fact, Need, Owner, Phase, Recipient, Switch};

/// One rule that makes such a mark.
pub(super) struct LaterMark {
    /// The name of that rule.
    pub(super) name: String,
    /// What an attack on the marked target gains. It waits for its switch.
    pub(super) gift: Rule,
    /// The phase whose attacks make it.
    phase: Phase,
}

impl LaterMark {
    /// Those that any of some units can make.
    pub(super) fn all_of(attackers: &[UnitCard]) -> Vec<Self> {
        let members = attackers.iter().flat_map(UnitCard::members);
        let marks = members
            .flat_map(|member| &member.rules)
            .filter_map(Self::of);
        marks.unique_by(|mark| mark.name.clone()).collect()
    }

    /// A plan makes only the marks that cost nothing.
    fn of(rule: &Rule) -> Option<Self> {
        let has_a_cost = rule.source == Source::Stratagem
            || rule.uses.is_some_and(|uses| uses.per == Period::Battle);
        if rule.status == Status::Unread || has_a_cost || rule.is(Tag::OneFriend) {
            return None;
        }
        let phase = rule.clauses.iter().find_map(phase_of_marking)?;
        let first_option = rule.options().first().copied().unwrap_or_default();
        let granting = rule.clauses.iter().filter(|clause| {
            phase_of_marking(clause) == Some(phase)
                && (clause.option.is_empty() || clause.option == first_option)
        });
        let clauses = granting.map(|clause| gift_of(clause, phase)).collect();
        Some(Self {
            name: rule.name.clone(),
            gift: Rule::new(&format!("{} (marked)", rule.name), Source::Ability, clauses),
            phase,
        })
    }

    /// Gives a unit the gift, but for what it has of the same rule already.
    pub(super) fn offer_to(&self, unit: &mut UnitCard, scenario: &TurnScenario) {
        let is_it = |name: &String| is_part_of(name, &self.name);
        let has_it = |card: &UnitCard| card.rules.iter().any(|rule| is_it(&rule.name));
        let is_switched_on = unit.active.iter().chain(&unit.used).any(is_it)
            || !scenario.marked.is_empty() && is_it(&scenario.mark);
        if is_switched_on && unit.supporters.iter().any(has_it) {
            return;
        }
        let mut gift = self.gift.clone();
        // Only the player knows which attackers meet a further condition.
        let is_asked_for = is_switched_on || is_it(&scenario.mark);
        gift.clauses
            .retain(|clause| is_asked_for || !clause.has_proviso());
        // The owner's own copy says what it gains in a later phase.
        if self.phase == Phase::Shooting && unit.members().any(has_it) {
            gift.clauses
                .retain(|clause| !asks_for(clause, Condition::Melee));
        }
        unit.rules.push(gift);
    }

    /// Whether this attack leaves the mark on its target, as far as the facts are known.
    pub(super) fn is_made_by(&self, engagement: &Engagement<'_>) -> bool {
        let party = engagement.party(Role::Attacker);
        let mut copies = (party.rules().iter()).filter(|rule| {
            names::same(rule.name(), &self.name)
                && rule.owner() != Owner::Supporter
                && rule.switch() != Switch::Off
        });
        let is_in_phase = (engagement.phase).is_none_or(|own| own.to_kernel() == self.phase);
        is_in_phase
            && copies.any(|rule| {
                let is_met = |need: Need<'_>| {
                    let is_of_marking =
                        matches!(need, Need::Leading | Need::Contains(_) | Need::Enemy(_));
                    let truth = party.truth(need, rule.owner(), self.phase);
                    !is_of_marking || truth.allows(Switch::Used(0))
                };
                let mut marking = (rule.clauses().iter()).filter(|own| own.follows().is_some());
                marking.any(|clause| clause.needs().all(is_met))
            })
    }

    /// Whether this attack would gain from the mark, now or once its target has taken losses.
    pub(super) fn helps(&self, engagement: &Engagement<'_>) -> bool {
        let party = engagement.party(Role::Attacker);
        let mut gifts = (party.rules().iter()).filter(|rule| rule.name() == self.gift.name);
        gifts.any(|gift| {
            let mut pairs = engagement.phases().cartesian_product(gift.clauses());
            pairs.any(|(phase, clause)| {
                let may_be_met = |need: Need<'_>| {
                    let truth = party.truth(need, gift.owner(), phase);
                    matches!(need, Need::Fact(_)) || truth.allows(Switch::Used(0))
                };
                clause.is_for(phase)
                    && clause.needs().all(may_be_met)
                    && party.has_any_for(gift.owner(), clause, phase)
            })
        })
    }

    /// The same attack on a target that has the mark.
    pub(super) fn put_on<'e>(&self, engagement: &Engagement<'e>) -> Engagement<'e> {
        engagement.with_switch(Role::Attacker, &self.gift.name, Switch::Used(0))
    }

    /// When it helps, as it would follow "if".
    pub(super) fn proviso(&self) -> &str {
        let further = self.gift.clauses.iter().find(|clause| clause.has_proviso());
        further.map_or(ClauseSpec::HAS_HIT, |clause| &clause.provided)
    }
}

/// The phase after whose attacks a clause helps its owner's friends, if it is such a clause.
fn phase_of_marking(clause: &ClauseSpec) -> Option<Phase> {
    let is_for_friends = matches!(clause.who, Recipient::Friends | Recipient::OtherFriends);
    match clause
        .timing
        .filter(|_| is_for_friends && !clause.effects.is_empty())?
    {
        Timing::AfterShooting => Some(Phase::Shooting),
        Timing::AfterFighting => Some(Phase::Melee),
        Timing::CommandPhase | Timing::MovementPhase => None,
    }
}

/// A marking clause as its receiver has it, without what is asked of the marker. A mark that names
/// no phase lasts for the one in which it is made.
fn gift_of(clause: &ClauseSpec, phase: Phase) -> ClauseSpec {
    let mut gift = ClauseSpec {
        who: Recipient::Unit,
        switch: true,
        option: String::new(),
        free: false,
        leading: false,
        contains: String::new(),
        timing: None,
        effects: clause.effects.clone(),
        ..clause.limits()
    };
    gift.needs
        .retain(|fact| !matches!(fact, Fact::WoundsAtMost(_)));
    if !asks_for(&gift, Condition::Ranged) && !asks_for(&gift, Condition::Melee) {
        gift.when.push(match phase {
            Phase::Shooting => Condition::Ranged,
            Phase::Melee => Condition::Melee,
        });
    }
    gift
}

fn asks_for(clause: &ClauseSpec, condition: Condition) -> bool {
    let mut effects = clause.effects.iter();
    clause.when.contains(&condition) || effects.all(|effect| effect.when.contains(&condition))
}
