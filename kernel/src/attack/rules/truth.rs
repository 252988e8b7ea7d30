//! Whether the table gives a party what a clause needs: yes, no, or not known.

use super::arm::Phase;
use super::fact::Fact;
use super::need::{BY_DISTANCE, Need, Truth};
use super::party::Party;
use super::phrases::{qualifies, qualify};
use super::rule::{Owner, Switch};
use super::scale::Count;
use super::strength::Strength;
use crate::attack::{Condition, Conditions, Distance, Member};

/// Units are engaged at up to so many inches. It is less in 10th edition.
const ENGAGEMENT_RANGE: u16 = 2;

/// The situations that are known to be false unless they are given. An attack is an ordinary one, made
/// without a charge and off any objective. Of the other situations, nothing is known.
const FALSE_UNLESS_GIVEN: Conditions = Conditions::NONE
    .and(Condition::Charged)
    .and(Condition::OnObjective)
    .and(Condition::TargetOnObjective)
    .and(Condition::Advanced)
    .and(Condition::Engaged)
    .and(Condition::TargetEngaged)
    .and(Condition::Overwatch)
    .and(Condition::Unseen);

impl Truth {
    const fn of(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }

    const fn for_certain(holds: bool) -> Self {
        if holds { Self::True } else { Self::Impossible }
    }

    /// Whether a rule that is switched so counts with a need that stands like this.
    pub fn allows(self, switch: Switch) -> bool {
        match switch {
            Switch::Off => false,
            Switch::Usual => self == Self::True,
            Switch::Used(_) => self <= Self::Unknown,
            Switch::On(_) => self <= Self::False,
        }
    }
}

impl Party<'_, '_> {
    /// What is known, in one phase, of something that a rule of this owner needs.
    pub fn truth(&self, need: Need<'_>, owner: Owner, phase: Phase) -> Truth {
        // Nothing is known of where a supporter stands, or of what it is a part of.
        let is_own = owner != Owner::Supporter;
        match need {
            Need::After(earlier) => {
                let is_later = (earlier, phase) == (Phase::Shooting, Phase::Melee);
                Truth::for_certain(is_later || !is_own)
            }
            Need::Leading => Truth::for_certain(owner != Owner::Member(0)),
            Need::Fact(Fact::Within(_) | Fact::Beyond(_) | Fact::WoundsAtMost(_))
            | Need::Contains(_)
                if !is_own =>
            {
                Truth::Unknown
            }
            Need::Fact(fact) => self.truth_of_fact(fact, owner, phase),
            Need::Situation(situation) => self.truth_of_situation(situation, phase),
            Need::Unit(test) => Truth::for_certain(qualify(self.members, test)),
            Need::Enemy(test) => Truth::for_certain(qualify(self.enemy, test)),
            Need::Leader(test) => {
                let mut leaders = self.members.iter().skip(1);
                Truth::of(leaders.any(|leader| qualifies(leader, test)))
            }
            Need::Contains(test) => Truth::of(self.places().any(|place| self.passes(place, test))),
            Need::Near(test) => {
                let mut friends = self.supporters.iter();
                Truth::of(qualify(self.members, test) || friends.any(|one| qualifies(one, test)))
            }
        }
    }

    pub(super) fn count(&self, count: Count) -> u32 {
        match count {
            Count::Models => size(self.members),
            Count::EnemyModels => size(self.enemy),
            Count::ModelsLost => self.models_lost,
            Count::WoundsLeft => {
                let left = self
                    .members
                    .iter()
                    .map(|member| member.unit().wounds_left());
                left.fold(0, u32::saturating_add)
            }
            Count::WoundsLost => {
                let units = self.members.iter().map(|member| member.unit());
                let lost = units.map(|unit| unit.wounds() - unit.wounds_left());
                lost.fold(0, u32::saturating_add)
            }
        }
    }

    /// How far away the enemy is in a phase, if that is known.
    pub(super) fn gap(&self, phase: Phase) -> Option<Distance> {
        if phase == Phase::Melee || self.situation.has(Condition::Engaged) {
            return Some(Distance::ENGAGED);
        }
        self.distance
    }

    fn truth_of_situation(&self, situation: Condition, phase: Phase) -> Truth {
        let is_given = |situation| self.situation.has(situation);
        match situation {
            _ if is_given(situation) => Truth::True,
            Condition::Engaged if phase == Phase::Melee => Truth::True,
            Condition::Stationary if is_given(Condition::Advanced) => Truth::Impossible,
            Condition::Advanced if is_given(Condition::Stationary) => Truth::Impossible,
            // The effect keeps the condition, and each gun answers it.
            _ if BY_DISTANCE.has(situation) && self.distance.is_some() => Truth::True,
            _ if FALSE_UNLESS_GIVEN.has(situation) => Truth::False,
            _ => Truth::Unknown,
        }
    }

    fn truth_of_fact(&self, fact: Fact, owner: Owner, phase: Phase) -> Truth {
        let own = || Strength::of(self.members, self.models_lost);
        let enemy = || Strength::of(self.enemy, self.enemy_models_lost);
        let gap = self.gap(phase);
        Truth::of(match fact {
            Fact::BelowStartingStrength => own().is_below_starting(),
            Fact::AtStartingStrength => !own().is_below_starting(),
            Fact::BelowHalfStrength => own().is_below_half(),
            Fact::NotBelowHalfStrength => !own().is_below_half(),
            Fact::EnemyBelowStartingStrength => enemy().is_below_starting(),
            Fact::EnemyAtStartingStrength => !enemy().is_below_starting(),
            Fact::EnemyBelowHalfStrength => enemy().is_below_half(),
            Fact::EnemyNotBelowHalfStrength => !enemy().is_below_half(),
            Fact::AtMostHalfStrength => !own().is_above_half(),
            Fact::AboveHalfStrength => own().is_above_half(),
            Fact::EnemyAtMostHalfStrength => !enemy().is_above_half(),
            Fact::EnemyAboveHalfStrength => enemy().is_above_half(),
            Fact::WoundsAtMost(most) => self.member_of(owner).is_some_and(|member| {
                let unit = member.unit();
                !unit.models().is_empty() && unit.wounds_left() <= u32::from(most)
            }),
            Fact::Within(inches) => match gap {
                Some(gap) => gap.is_within(inches),
                // Units that shoot at each other are not engaged unless the situation says so.
                None if inches <= ENGAGEMENT_RANGE => false,
                None => return Truth::Unknown,
            },
            Fact::Beyond(inches) => match gap {
                Some(Distance::ENGAGED) => return Truth::Impossible,
                Some(gap) => !gap.is_within(inches),
                None if inches <= ENGAGEMENT_RANGE => true,
                None => return Truth::Unknown,
            },
            Fact::ModelsAtLeast(least) => size(self.members) >= u32::from(least),
            Fact::ModelsAtMost(most) => size(self.members) <= u32::from(most),
            Fact::EnemyModelsAtLeast(least) => size(self.enemy) >= u32::from(least),
            Fact::EnemyModelsAtMost(most) => size(self.enemy) <= u32::from(most),
            Fact::EnemyToughnessAtLeast(least) => toughness(self.enemy) >= least,
            Fact::EnemyToughnessAtMost(most) => toughness(self.enemy) <= most,
            Fact::Alone => self.supporters.is_empty(),
            Fact::EnemyAlone => self.is_enemy_alone,
            Fact::Not(situation) => {
                let is_engaged = situation == Condition::Engaged && phase == Phase::Melee;
                return Truth::for_certain(!self.situation.has(situation) && !is_engaged);
            }
        })
    }

    fn member_of(&self, owner: Owner) -> Option<&Member<'_>> {
        match owner {
            Owner::Member(index) => self.members.get(index),
            Owner::Supporter => None,
        }
    }
}

/// The models of a bodyguard and its leaders together.
fn size(members: &[Member<'_>]) -> u32 {
    let each = members.iter().map(|member| member.unit().size());
    each.fold(0, u32::saturating_add)
}

/// The highest Toughness of the bodyguard, or of its leaders once it is gone.
fn toughness(members: &[Member<'_>]) -> u16 {
    let highest = |member: &Member<'_>| {
        let models = member.unit().models().iter();
        models.map(|model| model.toughness()).max()
    };
    let of_bodyguard = members.first().and_then(highest);
    let of_unit = of_bodyguard.or_else(|| members.iter().filter_map(highest).max());
    of_unit.unwrap_or(0).into()
}
