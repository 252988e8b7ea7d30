//! What a party's rules give it when it is attacked.

use super::arm::Phase;
use super::clause::Grant;
use super::party::{Party, Place, RuleClause};
use crate::attack::{Adjust, Change, Condition, Conditions, Effect, LedUnit, Model};

impl<'p, 'a> Party<'p, 'a> {
    /// The effects on attacks against it. Each guards the whole unit; see [`models`](Self::models) for the rest.
    pub fn defences(self) -> impl Iterator<Item = Effect<'a>> {
        self.named_defences().map(|(_, effect)| effect)
    }

    /// The same, each with the name of its rule.
    pub fn named_defences(self) -> impl Iterator<Item = (&'a str, Effect<'a>)> {
        self.each_once(move |held| self.defence(held).is_some() && self.guards_unit(held))
            .filter_map(move |held| Some((held.rule.name, self.defence(&held)?)))
    }

    /// The situation of an attack on it, with the cover and Stealth that its rules give.
    pub fn situation_as_target(self) -> Conditions {
        let all_have = |grant: Grant<'a>| {
            let has_it = |place| {
                self.clauses().any(|held| {
                    held.clause.grant == grant
                        && self.holds(&held.rule, held.clause, Phase::Shooting)
                        && self.guards(&held, place)
                })
            };
            self.rows().next().is_some() && self.rows().all(has_it)
        };
        self.situation
            .and_if(all_have(Grant::Cover), Condition::Cover)
            .and_if(all_have(Grant::Stealth), Condition::Stealth)
    }

    /// Its models as [`LedUnit::models`] gives them, with the changes to their Wounds and the
    /// defences that guard only some of them.
    pub fn models(self) -> impl Iterator<Item = Model> {
        let models = self.rows().zip(LedUnit::models(&self.led_unit()));
        models.map(move |(place, model)| self.model(place, model))
    }

    /// The indices of the rules with a defence that guards only some models, and that no stat of a
    /// model can stand for. Those defences are not counted. An index may come more than once.
    pub fn left_out(self) -> impl Iterator<Item = usize> {
        self.clauses().filter_map(move |held| {
            let effect = self.defence(&held)?;
            let guards_some =
                !self.guards_unit(&held) && self.rows().any(|place| self.guards(&held, place));
            let is_a_stat = guarded(Model::new(1, 1, 7, 1), effect).is_some();
            (guards_some && !is_a_stat).then_some(held.rule_index)
        })
    }

    /// The defence that a clause gives now. If it holds in only one phase, it is limited to that.
    fn defence(&self, held: &RuleClause<'a>) -> Option<Effect<'a>> {
        let Grant::Defence(effect) = held.clause.grant else {
            return None;
        };
        let phases = Phase::ALL.into_iter();
        let mut phases = phases.filter(|&phase| self.holds(&held.rule, held.clause, phase));
        let first = phases.next()?;
        let effect = self.limited(held, effect);
        Some(match phases.next() {
            Some(_) => effect,
            None => effect.when(first.condition()),
        })
    }

    fn model(self, place: Place, mut model: Model) -> Model {
        let is_given = move |held: &RuleClause<'a>| {
            let holds = |phase| self.holds(&held.rule, held.clause, phase);
            held.clause.grant.is_defence()
                && Phase::ALL.into_iter().any(holds)
                && self.guards(held, place)
        };
        for held in self.each_once(is_given) {
            match held.clause.grant {
                Grant::Wounds(adjust) => model.wounds = adjusted(model.wounds, adjust),
                Grant::FragileInvulnerable if model.count == 1 => {
                    model = model.with_fragile_invulnerable(true);
                }
                Grant::Defence(_) if !self.guards_unit(&held) => {
                    let effect = self.defence(&held);
                    model = (effect.and_then(|effect| guarded(model, effect))).unwrap_or(model);
                }
                _ => {}
            }
        }
        model
    }

    /// The rows that can be attacked, in the order of [`models`](Self::models).
    fn rows(&self) -> impl Iterator<Item = Place> + use<'p, 'a> {
        let members = self.members.iter().enumerate();
        members.flat_map(|(member, own)| {
            (0..own.unit().models().len()).map(move |row| Place { member, row })
        })
    }

    fn guards(&self, held: &RuleClause<'a>, place: Place) -> bool {
        self.reaches(held.rule.owner, held.clause, place)
    }

    /// A led unit is wounded on its bodyguard's Toughness, so a change to that counts for all.
    fn guards_unit(&self, held: &RuleClause<'a>) -> bool {
        let is_toughness = matches!(held.clause.grant,
            Grant::Defence(effect) if matches!(effect.change, Change::Toughness(_)));
        let has_bodyguard = self.rows().any(|place| place.member == 0);
        let counts = |place: &Place| !(is_toughness && has_bodyguard) || place.member == 0;
        // A unit with no models is asked what guards it only for its own hazards.
        match self.rows().next() {
            Some(_) => self
                .rows()
                .filter(counts)
                .all(|place| self.guards(held, place)),
            None => self.places().all(|place| self.guards(held, place)),
        }
    }
}

/// The model with a defence in its stats, if one of them can stand for it.
fn guarded(mut model: Model, effect: Effect<'_>) -> Option<Model> {
    if effect != Effect::new(effect.change) {
        return None;
    }
    match effect.change {
        Change::Invulnerable(needs) => model.invulnerable = model.invulnerable.min(needs),
        Change::FeelNoPain(needs) => model.feel_no_pain = model.feel_no_pain.min(needs),
        Change::SetSave(needs) => model.save = needs,
        Change::Save(better) => model.save = model.save.saturating_sub_signed(better).clamp(2, 7),
        Change::Toughness(adjust) => {
            model.toughness = adjusted(model.toughness.into(), adjust).min(100) as u8;
        }
        _ => return None,
    }
    Some(model)
}

fn adjusted(value: u16, adjust: Adjust) -> u16 {
    let value = match adjust {
        Adjust::Set(to) => to.into(),
        Adjust::Multiply(factor) => value.saturating_mul(factor.into()),
        Adjust::Add(more) => value.saturating_add_signed(more.into()),
        Adjust::Divide(divisor) => value.div_ceil(u16::from(divisor).max(1)),
    };
    value.clamp(1, 1000)
}
