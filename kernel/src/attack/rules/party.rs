//! A unit with its leaders and their rules: which clauses hold, and whom they reach.

use super::clause::{Clause, Grant, Recipient};
use super::losses::Losses;
use super::mortal_roll::MortalRoll;
use super::phrases::{has_keywords, is_made_of, is_weapon, passes};
use super::rule::{Owner, Rule, Switch};
use crate::attack::{Adjust, Change, Condition, Conditions, Effect, Model, Strength, Unit, Weapon};

/// A bodyguard, its leaders and the rules of them all, facing one enemy in one situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party<'p, 'a> {
    members: &'p [Unit<'p>],
    rules: &'p [Rule<'a>],
    enemy: Unit<'p>,
    situation: Conditions,
    models_lost: u32,
    enemy_models_lost: u32,
}

/// A clause that holds.
#[derive(Clone, Copy)]
struct Held<'a> {
    /// The place of its rule.
    place: usize,
    rule: Rule<'a>,
    clause: &'a Clause<'a>,
}

impl<'a> Held<'a> {
    fn is_forced(&self) -> bool {
        matches!(self.rule.switch, Switch::On(_))
    }

    /// Its effect, with the conditions that are still to be decided for each attack.
    fn limited(&self, effect: Effect<'a>) -> Effect<'a> {
        let when = effect.when.with(self.clause.when);
        Effect {
            when: when.without(Conditions::SITUATIONS),
            ..effect
        }
    }
}

impl<'p, 'a> Party<'p, 'a> {
    /// The first member is the bodyguard, or a unit on its own, and any others lead it.
    pub const fn new(members: &'p [Unit<'p>], rules: &'p [Rule<'a>]) -> Self {
        Self {
            members,
            rules,
            enemy: Unit::new(&[]),
            situation: Conditions::NONE,
            models_lost: 0,
            enemy_models_lost: 0,
        }
    }

    /// Sets the unit that it attacks or is attacked by.
    pub const fn against(self, enemy: Unit<'p>) -> Self {
        Self { enemy, ..self }
    }

    /// Sets what is true on the table, as for a [`Volley`](crate::attack::Volley).
    pub const fn with_situation(self, situation: Conditions) -> Self {
        Self { situation, ..self }
    }

    /// Sets how many models it and its enemy have lost so far. Those are not among their models.
    pub const fn with_models_lost(self, own: u32, enemy: u32) -> Self {
        Self {
            models_lost: own,
            enemy_models_lost: enemy,
            ..self
        }
    }

    /// The bodyguard and its leaders.
    pub const fn members(&self) -> &'p [Unit<'p>] {
        self.members
    }

    /// The rules of them all.
    pub const fn rules(&self) -> &'p [Rule<'a>] {
        self.rules
    }

    /// The other unit.
    pub const fn enemy(&self) -> Unit<'p> {
        self.enemy
    }

    /// What is true on the table.
    pub const fn situation(&self) -> Conditions {
        self.situation
    }

    /// The effects that the rules put on one member's weapon, which has this name.
    pub fn effects_on(
        self,
        member: usize,
        name: &'p str,
        weapon: Weapon<'p>,
    ) -> impl Iterator<Item = Effect<'a>> {
        let reaches = move |held: &Held<'a>| self.reaches(held, member);
        self.held_once(reaches)
            .filter_map(move |held| match held.clause.grant {
                Grant::Attack(effect) if is_weapon(name, &weapon, held.clause.weapons) => {
                    Some(held.limited(effect))
                }
                _ => None,
            })
    }

    /// The mortal wounds that it deals before it attacks in melee, or else before it shoots: the place
    /// of each rule, its roll, and how many models gain it.
    pub fn mortal_wounds(self, is_melee: bool) -> impl Iterator<Item = (usize, MortalRoll, u16)> {
        let other_phase = if is_melee {
            Condition::Ranged
        } else {
            Condition::Melee
        };
        let reaches = move |held: &Held<'a>| self.reached(*held).next().is_some();
        self.held_once(reaches).filter_map(move |held| {
            let Grant::MortalWounds(roll) = held.clause.grant else {
                return None;
            };
            let sizes = self.reached(held).map(|member| member.size());
            let models = u16::try_from(sizes.fold(0, u32::saturating_add)).unwrap_or(u16::MAX);
            (!held.clause.when.has(other_phase)).then_some((held.place, roll, models))
        })
    }

    /// The effects on attacks against it. Each guards the whole unit; see [`model`](Self::model) for the rest.
    pub fn defences(self) -> impl Iterator<Item = Effect<'a>> {
        self.held_once(move |held| self.guards_unit(held))
            .filter_map(|held| match held.clause.grant {
                Grant::Defence(effect) => Some(held.limited(effect)),
                _ => None,
            })
    }

    /// The situation of an attack on it, with the cover and Stealth that its rules give.
    pub fn situation_as_target(self) -> Conditions {
        let all_have = |grant: Grant<'a>| {
            (0..self.members.len()).all(|member| {
                self.held()
                    .any(|held| held.clause.grant == grant && self.reaches(&held, member))
            })
        };
        self.situation
            .and_if(all_have(Grant::Cover), Condition::Cover)
            .and_if(all_have(Grant::Stealth), Condition::Stealth)
    }

    /// One member's model, with the changes to its Wounds and the defences that are its alone.
    pub fn model(self, member: usize, mut model: Model) -> Model {
        for held in self.held_once(move |held| self.reaches(held, member)) {
            match held.clause.grant {
                Grant::Wounds(adjust) => model.wounds = adjusted(model.wounds, adjust),
                Grant::FragileInvulnerable if model.count == 1 => {
                    model = model.with_fragile_invulnerable(true);
                }
                Grant::Defence(effect) if !self.guards_unit(&held) => {
                    model = guarded(model, held.limited(effect)).unwrap_or(model);
                }
                _ => {}
            }
        }
        model
    }

    /// The places of the rules with a defence that guards only some models, and that no stat of a
    /// model can stand for. Those defences are not counted. A place may come more than once.
    pub fn left_out(self) -> impl Iterator<Item = usize> {
        self.held().filter_map(move |held| {
            let Grant::Defence(effect) = held.clause.grant else {
                return None;
            };
            let guards_some = !self.guards_unit(&held) && self.reached(held).next().is_some();
            let is_a_stat = guarded(Model::new(1, 1, 7, 1), held.limited(effect)).is_some();
            (guards_some && !is_a_stat).then_some(held.place)
        })
    }

    /// The clauses of the rule at a place that hold now and reach some member.
    pub fn clauses_in_force(self, place: usize) -> impl Iterator<Item = &'a Clause<'a>> {
        self.held()
            .filter(move |held| held.place == place && self.reached(*held).next().is_some())
            .map(|held| held.clause)
    }

    fn held(self) -> impl Iterator<Item = Held<'a>> {
        let all = self.rules.iter().enumerate().flat_map(|(place, &rule)| {
            rule.clauses.iter().map(move |clause| Held {
                place,
                rule,
                clause,
            })
        });
        all.filter(move |held| self.holds(held))
    }

    /// The clauses that hold and pass a test, without those that an earlier copy of their rule gives.
    fn held_once(self, test: impl Fn(&Held<'a>) -> bool + Copy) -> impl Iterator<Item = Held<'a>> {
        self.held().filter(move |held| {
            let mut earlier = self.rules.iter().enumerate().take(held.place);
            let is_given_by = |(place, &rule): (usize, &Rule<'a>)| {
                let copy = Held {
                    place,
                    rule,
                    ..*held
                };
                rule.name == held.rule.name
                    && rule.clauses.contains(held.clause)
                    && self.holds(&copy)
                    && test(&copy)
            };
            test(held) && !earlier.any(is_given_by)
        })
    }

    fn holds(&self, held: &Held<'a>) -> bool {
        let clause = held.clause;
        let is_chosen = match held.rule.switch {
            Switch::Off => false,
            Switch::Usual => {
                held.rule.owner != Owner::Supporter
                    && !clause.needs_switch
                    && clause.option.is_none()
            }
            Switch::On(option) => clause.option.is_none_or(|own| own == option),
        };
        // A friend nearby may well lead a unit of its own.
        let is_leading = held.rule.owner != Owner::Member(0);
        let keywords = self.members.iter().flat_map(Unit::keywords).copied();
        is_chosen
            && (is_leading || !clause.needs_leading)
            && (held.is_forced() || self.is_true_of_table(held))
            && has_keywords(self.enemy.keywords(), clause.enemy)
            && passes(clause.unit, |phrase| is_made_of(phrase, keywords.clone()))
    }

    fn is_true_of_table(&self, held: &Held<'a>) -> bool {
        let clause = held.clause;
        let when = match clause.grant {
            Grant::Attack(effect) | Grant::Defence(effect) => clause.when.with(effect.when),
            _ => clause.when,
        };
        let unmet = when.without(self.situation);
        let mut leaders = self.members.iter().skip(1);
        let is_led = clause.led_by.is_empty()
            || leaders.any(|leader| has_keywords(leader.keywords(), clause.led_by));
        let has_happened = |losses| self.has_happened(losses, held.rule.owner);
        is_led
            && unmet.without(Conditions::SITUATIONS) == unmet
            && clause.losses.is_none_or(has_happened)
    }

    fn has_happened(&self, losses: Losses, owner: Owner) -> bool {
        let own = || Strength::of_members(self.members, self.models_lost);
        let enemy = || Strength::of(&self.enemy, self.enemy_models_lost);
        match (losses, owner) {
            (Losses::BelowStartingStrength, _) => own().is_below_starting(),
            (Losses::BelowHalfStrength, _) => own().is_below_half(),
            (Losses::EnemyBelowStartingStrength, _) => enemy().is_below_starting(),
            (Losses::EnemyBelowHalfStrength, _) => enemy().is_below_half(),
            (Losses::WoundsAtMost(most), Owner::Member(index)) => {
                let owner = self.members.get(index);
                owner.is_some_and(|owner| owner.wounds_left() <= u32::from(most))
            }
            (Losses::WoundsAtMost(_), Owner::Supporter) => false,
        }
    }

    fn reaches(&self, held: &Held<'a>, member: usize) -> bool {
        let is_in_reach = match (held.clause.recipient, held.rule.owner) {
            (Recipient::Model, owner) => owner == Owner::Member(member),
            (Recipient::Unit, owner) => owner != Owner::Supporter,
            (Recipient::Friends, _) => true,
            (Recipient::OtherFriends, owner) => owner == Owner::Supporter,
        };
        let qualifies = |unit: &Unit<'_>| has_keywords(unit.keywords(), held.clause.models);
        is_in_reach && self.members.get(member).is_some_and(qualifies)
    }

    fn reached(self, held: Held<'a>) -> impl Iterator<Item = &'p Unit<'p>> {
        let members = self.members.iter().enumerate();
        members.filter_map(move |(member, unit)| self.reaches(&held, member).then_some(unit))
    }

    /// A led unit is wounded on its bodyguard's Toughness, so a change to that counts for all.
    fn guards_unit(&self, held: &Held<'a>) -> bool {
        let is_toughness = matches!(held.clause.grant,
            Grant::Defence(effect) if matches!(effect.change, Change::Toughness(_)));
        self.reached(*held).count() == self.members.len() || is_toughness && self.reaches(held, 0)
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
