//! What a party's rules give it when it is attacked.

use super::arm::Phase;
use super::clause::Grant;
use super::party::{Party, Place, RuleClause};
use super::rule::Rule;
use crate::attack::sequence::Modifiers;
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::{Gated, ModelRows};
use crate::attack::{Change, Condition, Conditions, Edition, Effect, LedUnit, Model};

impl<'p, 'a> Party<'p, 'a> {
    /// The effects on attacks against it. Those that guard only some of its [`models`](Self::models)
    /// are [limited to their rows](Effect::for_row), unless they are in those models' stats.
    pub fn defences(self) -> impl Iterator<Item = Effect<'a>> {
        self.named_defences().map(|(_, effect)| effect)
    }

    /// The same, each with the name of its rule.
    pub fn named_defences(self) -> impl Iterator<Item = (&'a str, Effect<'a>)> {
        self.each_once(move |held| self.guards_any(held))
            .filter_map(move |held| {
                let effect = self.defence(&held)?;
                let effect = if self.guards_unit(&held) {
                    effect
                } else {
                    let rows = self.rows_where(|place| self.is_guarded_by_a_copy(&held, place));
                    for_rows(effect, rows).filter(|_| !is_a_stat(effect))?
                };
                Some((held.rule.name, effect))
            })
    }

    /// The [`defences`](crate::attack::Member::defences) of its members. The bodyguard's guard the
    /// whole unit, but for an invulnerable save, which is its models' own. A leader's guard that leader.
    pub(crate) fn member_defences(self) -> impl Iterator<Item = Effect<'a>> {
        self.members
            .iter()
            .enumerate()
            .flat_map(move |(index, member)| {
                member.defences().iter().filter_map(move |&effect| {
                    let is_shared = index == 0 && !matches!(effect.change, Change::Invulnerable(_));
                    if is_shared || self.rows().all(|place| place.member == index) {
                        return Some(effect);
                    }
                    for_rows(effect, self.rows_where(|place| place.member == index))
                })
            })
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

    /// The indices of the rules with a defence that guards only some models, and that acts before
    /// the model is known, as a change to the hit roll does. Those defences are not counted. An
    /// index may come more than once.
    pub fn left_out(self) -> impl Iterator<Item = usize> {
        self.clauses().filter_map(move |held| {
            let effect = self.defence(&held)?;
            let guards_some =
                self.rows().any(|place| self.guards(&held, place)) && !self.guards_unit(&held);
            let is_counted = is_a_stat(effect) || effect.change.acts_on_one_model();
            (guards_some && !is_counted).then_some(held.rule_index)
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
        let mut stats = Stats::NONE;
        for held in self.each_once(is_given) {
            match held.clause.grant {
                Grant::Wounds(adjust) => stats.wounds.add(adjust),
                Grant::FragileInvulnerable if model.count == 1 => {
                    model = model.with_fragile_invulnerable(true);
                }
                Grant::Defence(_) if !self.guards_unit(&held) => {
                    let effect = self.defence(&held);
                    stats = effect
                        .and_then(|effect| stats.with(effect))
                        .unwrap_or(stats);
                }
                _ => {}
            }
        }
        stats.on(model)
    }

    /// The rows that can be attacked, in the order of [`models`](Self::models).
    pub(super) fn rows(&self) -> impl Iterator<Item = Place> + use<'p, 'a> {
        let members = self.members.iter().enumerate();
        members.flat_map(|(member, own)| {
            (0..own.unit().models().len()).map(move |row| Place { member, row })
        })
    }

    fn guards(&self, held: &RuleClause<'a>, place: Place) -> bool {
        self.reaches(held.rule.owner, held.clause, place)
    }

    fn guards_any(&self, held: &RuleClause<'a>) -> bool {
        self.defence(held).is_some() && self.places().any(|place| self.guards(held, place))
    }

    /// Whether a defence reaches some models, from its own rule or from another member's copy of that.
    fn is_guarded_by_a_copy(&self, held: &RuleClause<'a>, place: Place) -> bool {
        let gives_it = |&rule: &Rule<'a>| {
            let copy = RuleClause { rule, ..*held };
            rule.name == held.rule.name
                && rule.clauses.contains(held.clause)
                && self.guards(&copy, place)
                && self.defence(&copy) == self.defence(held)
        };
        self.guards(held, place) || self.rules.iter().any(gives_it)
    }

    fn rows_where(&self, test: impl Fn(Place) -> bool) -> ModelRows {
        let rows = self.rows().enumerate().filter(|&(_, place)| test(place));
        rows.fold(ModelRows::NONE, |rows, (row, _)| rows.and(row))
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
                .all(|place| self.is_guarded_by_a_copy(held, place)),
            None => self.places().all(|place| self.guards(held, place)),
        }
    }
}

/// An effect for only some rows, if there are any and it can be limited so.
fn for_rows(effect: Effect<'_>, rows: ModelRows) -> Option<Effect<'_>> {
    let limited = Effect {
        rows: Gated::of(rows),
        ..effect
    };
    (!rows.is_empty() && effect.change.acts_on_one_model()).then_some(limited)
}

fn is_a_stat(effect: Effect<'_>) -> bool {
    Stats::NONE.with(effect).is_some()
}

/// What rules change about the stats of some models. The order of the changes does not matter.
#[derive(Clone, Copy)]
struct Stats {
    toughness: Modifiers,
    wounds: Modifiers,
    save: Option<u8>,
    better_save: i32,
    invulnerable: u8,
    feel_no_pain: u8,
}

impl Stats {
    const NONE: Self = Self {
        toughness: Modifiers::none(Edition::Eleventh),
        wounds: Modifiers::none(Edition::Eleventh),
        save: None,
        better_save: 0,
        invulnerable: NEVER,
        feel_no_pain: NEVER,
    };

    /// The same with one more defence, if a stat can stand for it.
    fn with(mut self, effect: Effect<'_>) -> Option<Self> {
        if effect != Effect::new(effect.change) {
            return None;
        }
        match effect.change {
            Change::Invulnerable(needs) => self.invulnerable = self.invulnerable.min(needs),
            Change::FeelNoPain(needs) => self.feel_no_pain = self.feel_no_pain.min(needs),
            Change::SetSave(needs) => self.save = Some(needs.min(self.save.unwrap_or(needs))),
            Change::Save(better) => {
                self.better_save = self.better_save.saturating_add(better.into())
            }
            Change::Toughness(adjust) => self.toughness.add(adjust),
            _ => return None,
        }
        Some(self)
    }

    /// A stat that nothing changes stays as it is, so that one out of range is still refused.
    fn on(self, mut model: Model) -> Model {
        if self.toughness != Self::NONE.toughness {
            model.toughness = self.toughness.apply(model.toughness.into()).clamp(1, 100) as u8;
        }
        if self.wounds != Self::NONE.wounds {
            model.wounds = self.wounds.apply(model.wounds.into()).clamp(1, 1000) as u16;
        }
        model.save = self.save.unwrap_or(model.save);
        if self.better_save != 0 {
            model.save = i32::from(model.save)
                .saturating_sub(self.better_save)
                .clamp(2, 7) as u8;
        }
        if self.invulnerable < NEVER {
            model.invulnerable = model.invulnerable.min(self.invulnerable);
        }
        if self.feel_no_pain < NEVER {
            model.feel_no_pain = model.feel_no_pain.min(self.feel_no_pain);
        }
        model
    }
}
