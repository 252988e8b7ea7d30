//! What a party's rules give it when it attacks.

use super::arm::{Arm, Phase};
use super::clause::Grant;
use super::mortal_roll::MortalRoll;
use super::party::{Party, RuleClause};
use crate::attack::{Ability, Effect};

impl<'p, 'a> Party<'p, 'a> {
    /// The effects that the rules put on one member's weapons.
    pub fn effects_on(self, arm: Arm<'p>) -> impl Iterator<Item = Effect<'a>> {
        self.named_effects_on(arm).map(|(_, effect)| effect)
    }

    /// The same, each with the name of its rule.
    pub fn named_effects_on(self, arm: Arm<'p>) -> impl Iterator<Item = (&'a str, Effect<'a>)> {
        let is_given = move |held: &RuleClause<'a>| {
            matches!(held.clause.grant, Grant::Attack(_)) && self.gives(held, &arm)
        };
        self.each_once(is_given).filter_map(move |held| {
            let Grant::Attack(effect) = held.clause.grant else {
                return None;
            };
            Some((held.rule.name, self.limited(&held, effect)))
        })
    }

    /// Whether a rule has these weapons attack a second time.
    pub fn attacks_again(self, arm: Arm<'p>) -> bool {
        let mut again = (self.clauses()).filter(|held| held.clause.grant == Grant::Again);
        again.any(|held| self.gives(&held, &arm)) && !arm.weapon.has(Ability::OneShot)
    }

    /// The mortal wounds that its rules deal in a phase. Each arm is named after its rule, and its
    /// weapon still needs the [`effects`](MortalRoll::effects) of the roll.
    pub fn mortal_wounds(self, phase: Phase) -> impl Iterator<Item = (Arm<'a>, MortalRoll)> {
        self.rolls(phase, |grant| match grant {
            Grant::MortalWounds(roll) => Some(roll),
            _ => None,
        })
    }

    /// The same for those that it suffers itself. They go in its
    /// [`hazard_volley`](crate::attack::engagement::Prepared::hazard_volley).
    pub fn self_harm(self, phase: Phase) -> impl Iterator<Item = (Arm<'a>, MortalRoll)> {
        self.rolls(phase, |grant| match grant {
            Grant::SelfHarm(roll) => Some(roll),
            _ => None,
        })
    }

    fn rolls(
        self,
        phase: Phase,
        roll_of: fn(Grant<'a>) -> Option<MortalRoll>,
    ) -> impl Iterator<Item = (Arm<'a>, MortalRoll)> {
        let is_rolled = move |held: &RuleClause<'a>| {
            roll_of(held.clause.grant).is_some()
                && self.holds(&held.rule, held.clause, phase)
                && self.has_any_for(held.rule.owner, held.clause, phase)
        };
        self.each_once(is_rolled).filter_map(move |held| {
            let roll = roll_of(held.clause.grant)?;
            let dealers = self
                .places()
                .filter(|&place| self.reaches(held.rule.owner, held.clause, place));
            let models = dealers.fold(0, |sum, place| self.models_at(place).saturating_add(sum));
            let times = u16::try_from(self.times(held.clause)).unwrap_or(u16::MAX);
            let once = roll.weapon(models);
            let arm = Arm {
                name: held.rule.name,
                weapon: once.with_count(once.count().saturating_mul(times)),
                member: None,
                mode_group: None,
                phase,
                bearer: None,
                comes_last: held.clause.follows == Some(phase),
            };
            Some((arm, roll))
        })
    }

    /// Whether a clause holds for these weapons.
    fn gives(&self, held: &RuleClause<'a>, arm: &Arm<'_>) -> bool {
        self.holds(&held.rule, held.clause, arm.phase)
            && self.reaches_arm(held.rule.owner, held.clause, arm)
            && self.is_picked(&held.rule, held.clause, arm)
    }
}
