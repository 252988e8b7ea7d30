//! What the core rules ask of single models and weapons of a party.

use super::arm::Arm;
use super::clause::Grant;
use super::party::{Party, Place};
use super::phrases::is_model;
use crate::attack::unit::LARGE;
use crate::attack::unit_effects::Gated;
use crate::attack::{Change, Edition, Effect, Model};

impl<'p, 'a> Party<'p, 'a> {
    /// Whether some of its models are a MONSTER or a VEHICLE, and these are not.
    fn is_small_among_large(&self, place: Place) -> bool {
        let is_large = |place: Place| {
            let member = self.members.get(place.member);
            member.is_some_and(|member| is_model(member, place.row, "", LARGE))
        };
        let mut others = self.places().filter(|&other| other != place);
        // The first test is the quickest, and ends the matter for most units.
        self.members.iter().any(|member| member.unit().is_large())
            && !is_large(place)
            && others.any(is_large)
    }

    /// Its [`models`](Self::models), of which each knows whether it is a MONSTER or a VEHICLE.
    pub(crate) fn sized_models(self) -> impl Iterator<Item = Model> {
        self.rows()
            .zip(self.models())
            .map(move |(place, mut model)| {
                model.is_small = Gated::of(self.is_small_among_large(place));
                model
            })
    }

    /// An arm that knows the same of its bearer.
    pub(crate) fn sized_arm(&self, mut arm: Arm<'a>) -> Arm<'a> {
        let place = self.place_of(&arm).filter(|_| arm.weapon.is_ranged());
        arm.weapon.has_small_bearer =
            Gated::of(place.is_some_and(|place| self.is_small_among_large(place)));
        arm
    }

    /// The [effects on an arm](Self::effects_on) that an edition lets it have.
    pub(crate) fn effects_allowed_on(
        self,
        arm: Arm<'p>,
        edition: Edition,
    ) -> impl Iterator<Item = Effect<'a>> {
        let has_fixed_attacks = arm.weapon.has_fixed_attacks(edition);
        self.named_effects_on(arm)
            .filter_map(move |(rule, effect)| {
                let is_barred =
                    has_fixed_attacks && is_for_attacks(&effect) && !self.names_weapon(rule, &arm);
                (!is_barred).then_some(effect)
            })
    }

    /// Whether a rule asks for a weapon by its name to modify its Attacks.
    fn names_weapon(self, rule: &str, arm: &Arm<'_>) -> bool {
        self.clauses().any(|held| {
            let test = held.clause.weapons.trim();
            let is_a_name =
                !test.is_empty() && !test.starts_with(['[']) && !test.starts_with("non-");
            held.rule.name == rule
                && is_a_name
                && matches!(&held.clause.grant, Grant::Attack(effect) if is_for_attacks(effect))
                && self.reaches_arm(held.rule.owner, held.clause, arm)
        })
    }
}

fn is_for_attacks(effect: &Effect<'_>) -> bool {
    matches!(effect.change, Change::Attacks(_))
}
