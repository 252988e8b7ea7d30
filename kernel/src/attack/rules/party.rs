//! A unit with its leaders and their rules: which clauses hold, and whom they reach.

use super::arm::{Arm, Phase};
use super::clause::{Clause, Grant, Recipient};
use super::losses::Losses;
use super::mortal_roll::MortalRoll;
use super::phrases::{is_made_of, is_weapon, passes};
use super::rule::{Owner, Rule, Switch};
use super::strength::Strength;
use crate::accessors::{builders, getters};
use crate::attack::{Adjust, Change, Condition, Conditions, Effect, LedUnit, Member, Model, Unit};

/// A bodyguard and its leaders with their weapons, rules and losses, facing one enemy in one
/// situation. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party<'p, 'a> {
    members: &'p [Member<'a>],
    rules: &'p [Rule<'a>],
    arms: &'p [Arm<'a>],
    models_lost: u32,
    enemy: &'p [Member<'a>],
    enemy_models_lost: u32,
    situation: Conditions,
}

/// A clause with the rule that has it.
#[derive(Clone, Copy)]
struct RuleClause<'a> {
    rule_index: usize,
    rule: Rule<'a>,
    clause: &'a Clause<'a>,
}

impl<'a> RuleClause<'a> {
    /// Whether the rule's switch lets it count.
    fn is_chosen(&self) -> bool {
        match self.rule.switch {
            Switch::Off => false,
            Switch::Usual => {
                self.rule.owner != Owner::Supporter
                    && !self.clause.needs_switch
                    && self.clause.option.is_none()
            }
            Switch::On(option) => self.clause.option.is_none_or(|own| own == option),
        }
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
    pub const fn new(members: &'p [Member<'a>], rules: &'p [Rule<'a>]) -> Self {
        Self {
            members,
            rules,
            arms: &[],
            models_lost: 0,
            enemy: &[],
            enemy_models_lost: 0,
            situation: Conditions::NONE,
        }
    }

    builders! {
        /// Gives it other rules.
        with_rules(rules: &'p [Rule<'a>]),
        /// Sets the weapons of all its members.
        with_arms(arms: &'p [Arm<'a>]),
        /// Sets how many models it has lost so far. Its members have only the models that are left.
        with_models_lost(models_lost: u32),
        /// Sets what is true on the table, as for a [`Volley`](crate::attack::Volley).
        with_situation(situation: Conditions),
    }

    /// Sets the party that it attacks or is attacked by.
    pub const fn against(self, enemy: Self) -> Self {
        Self {
            enemy: enemy.members,
            enemy_models_lost: enemy.models_lost,
            ..self
        }
    }

    getters! {
        /// The bodyguard and its leaders.
        members: &'p [Member<'a>],
        /// The rules of them all.
        rules: &'p [Rule<'a>],
        /// The weapons of them all.
        arms: &'p [Arm<'a>],
        /// How many models it has lost so far.
        models_lost: u32,
        /// The members of the other party.
        enemy: &'p [Member<'a>],
        /// What is true on the table.
        situation: Conditions,
    }

    /// The effects that the rules put on one member's weapons.
    pub fn effects_on(self, arm: Arm<'p>) -> impl Iterator<Item = Effect<'a>> {
        let reaches =
            move |held: &RuleClause<'a>| arm.member.is_some_and(|index| self.reaches(held, index));
        self.held_once(reaches).filter_map(move |held| {
            let Grant::Attack(effect) = held.clause.grant else {
                return None;
            };
            is_weapon(arm.name, &arm.weapon, held.clause.weapons).then(|| held.limited(effect))
        })
    }

    /// The mortal wounds that its rules deal before it attacks in a phase. Each arm is named after
    /// its rule, and its weapon still needs the [`effects`](MortalRoll::effects) of the roll.
    pub fn mortal_wounds(self, phase: Phase) -> impl Iterator<Item = (Arm<'a>, MortalRoll)> {
        let other_phase = match phase {
            Phase::Shooting => Condition::Melee,
            Phase::Melee => Condition::Ranged,
        };
        let reaches = move |held: &RuleClause<'a>| self.reached(*held).next().is_some();
        self.held_once(reaches).filter_map(move |held| {
            let Grant::MortalWounds(roll) = held.clause.grant else {
                return None;
            };
            let sizes = self.reached(held).map(|member| member.unit().size());
            let models = u16::try_from(sizes.fold(0, u32::saturating_add)).unwrap_or(u16::MAX);
            let arm = Arm {
                name: held.rule.name,
                weapon: roll.weapon(models),
                member: None,
                mode_group: None,
                phase,
            };
            (!held.clause.when.has(other_phase)).then_some((arm, roll))
        })
    }

    /// The effects on attacks against it. Each guards the whole unit; see [`models`](Self::models) for the rest.
    pub fn defences(self) -> impl Iterator<Item = Effect<'a>> {
        self.held_once(move |held| self.guards_unit(held))
            .filter_map(|held| {
                let Grant::Defence(effect) = held.clause.grant else {
                    return None;
                };
                Some(held.limited(effect))
            })
    }

    /// The situation of an attack on it, with the cover and Stealth that its rules give.
    pub fn situation_as_target(self) -> Conditions {
        let all_have = |grant: Grant<'a>| {
            (0..self.members.len()).all(|member| {
                self.clauses().any(|held| {
                    held.clause.grant == grant && self.holds(&held) && self.reaches(&held, member)
                })
            })
        };
        self.situation
            .and_if(all_have(Grant::Cover), Condition::Cover)
            .and_if(all_have(Grant::Stealth), Condition::Stealth)
    }

    /// Its models as [`LedUnit::models`] gives them, with the changes to their Wounds and the
    /// defences that guard only one member.
    pub fn models(self) -> impl Iterator<Item = Model> {
        let members = self.members.iter().enumerate();
        let owners =
            members.flat_map(|(index, own)| own.unit().models().iter().map(move |_| index));
        let models = owners.zip(self.led_unit().models());
        models.map(move |(member, model)| self.model(member, model))
    }

    /// The indices of the rules with a defence that guards only some models, and that no stat of a
    /// model can stand for. Those defences are not counted. An index may come more than once.
    pub fn left_out(self) -> impl Iterator<Item = usize> {
        self.held().filter_map(move |held| {
            let Grant::Defence(effect) = held.clause.grant else {
                return None;
            };
            let guards_some = !self.guards_unit(&held) && self.reached(held).next().is_some();
            let is_a_stat = guarded(Model::new(1, 1, 7, 1), held.limited(effect)).is_some();
            (guards_some && !is_a_stat).then_some(held.rule_index)
        })
    }

    /// The clauses of its rules that hold now and reach some member.
    pub fn clauses_in_force(self) -> impl Iterator<Item = &'a Clause<'a>> {
        self.held()
            .filter(move |held| self.reached(*held).next().is_some())
            .map(|held| held.clause)
    }

    pub(crate) fn led_unit(&self) -> LedUnit<'p, 'a> {
        match self.members {
            [bodyguard, leaders @ ..] => LedUnit::new(*bodyguard, leaders),
            [] => LedUnit::new(Member::new(Unit::new(&[])), &[]),
        }
    }

    /// The keywords of each member in turn.
    pub(crate) fn keywords(&self) -> impl Iterator<Item = &'a str> + use<'p, 'a> {
        let members = self.members.iter();
        members.flat_map(|member| member.unit().keywords()).copied()
    }

    /// How many grants of some kind can hold at most, as the rules are switched.
    pub(crate) fn most_grants(self, is_of_kind: impl Fn(&Grant<'a>) -> bool) -> usize {
        let chosen = self.clauses().filter(RuleClause::is_chosen);
        chosen.filter(|own| is_of_kind(&own.clause.grant)).count()
    }

    fn model(self, member: usize, mut model: Model) -> Model {
        for held in self.held_once(move |held| self.reaches(held, member)) {
            match held.clause.grant {
                Grant::Wounds(adjust) => model.wounds = adjusted(model.wounds, adjust),
                Grant::FragileInvulnerable if model.count == 1 => {
                    model = model.with_fragile_invulnerable(true);
                }
                Grant::Defence(effect) if !self.guards_unit(&held) => {
                    model = guarded(model, held.limited(effect)).unwrap_or(model);
                }
                Grant::FragileInvulnerable
                | Grant::Defence(_)
                | Grant::Attack(_)
                | Grant::Cover
                | Grant::Stealth
                | Grant::MortalWounds(_) => {}
            }
        }
        model
    }

    fn clauses(self) -> impl Iterator<Item = RuleClause<'a>> {
        let rules = self.rules.iter().enumerate();
        rules.flat_map(|(rule_index, &rule)| {
            rule.clauses.iter().map(move |clause| RuleClause {
                rule_index,
                rule,
                clause,
            })
        })
    }

    fn held(self) -> impl Iterator<Item = RuleClause<'a>> {
        self.clauses().filter(move |held| self.holds(held))
    }

    /// The clauses that hold and pass a test, without those that an earlier copy of their rule gives.
    fn held_once(
        self,
        test: impl Fn(&RuleClause<'a>) -> bool + Copy,
    ) -> impl Iterator<Item = RuleClause<'a>> {
        self.held().filter(move |held| {
            let mut earlier = self.rules.iter().enumerate().take(held.rule_index);
            let is_given_by = |(rule_index, &rule): (usize, &Rule<'a>)| {
                let copy = RuleClause {
                    rule_index,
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

    fn holds(&self, held: &RuleClause<'a>) -> bool {
        let clause = held.clause;
        // A friend nearby may well lead a unit of its own.
        let is_leading = held.rule.owner != Owner::Member(0);
        let is_forced = matches!(held.rule.switch, Switch::On(_));
        held.is_chosen()
            && (is_leading || !clause.needs_leading)
            && (is_forced || self.is_true_of_table(held))
            && qualify(self.enemy, clause.enemy)
            && qualify(self.members, clause.unit)
    }

    fn is_true_of_table(&self, held: &RuleClause<'a>) -> bool {
        let clause = held.clause;
        let mut when = clause.when;
        if let Grant::Attack(effect) | Grant::Defence(effect) = clause.grant {
            when = when.with(effect.when);
        }
        let unmet = when.without(self.situation);
        let mut leaders = self.members.iter().skip(1);
        let is_led =
            clause.led_by.is_empty() || leaders.any(|leader| qualifies(leader, clause.led_by));
        let has_happened = |losses| self.has_happened(losses, held.rule.owner);
        is_led
            && unmet.without(Conditions::SITUATIONS) == unmet
            && clause.losses.is_none_or(has_happened)
    }

    fn has_happened(&self, losses: Losses, owner: Owner) -> bool {
        let own = || Strength::of(self.members, self.models_lost);
        let enemy = || Strength::of(self.enemy, self.enemy_models_lost);
        match (losses, owner) {
            (Losses::BelowStartingStrength, _) => own().is_below_starting(),
            (Losses::BelowHalfStrength, _) => own().is_below_half(),
            (Losses::EnemyBelowStartingStrength, _) => enemy().is_below_starting(),
            (Losses::EnemyBelowHalfStrength, _) => enemy().is_below_half(),
            (Losses::WoundsAtMost(most), Owner::Member(index)) => {
                let owner = self.members.get(index);
                owner.is_some_and(|owner| owner.unit().wounds_left() <= u32::from(most))
            }
            (Losses::WoundsAtMost(_), Owner::Supporter) => false,
        }
    }

    fn reaches(&self, held: &RuleClause<'a>, member: usize) -> bool {
        let is_in_reach = match (held.clause.recipient, held.rule.owner) {
            (Recipient::Model, owner) => owner == Owner::Member(member),
            (Recipient::Unit, owner) => owner != Owner::Supporter,
            (Recipient::Friends, _) => true,
            (Recipient::OtherFriends, owner) => owner == Owner::Supporter,
        };
        let member = self.members.get(member);
        is_in_reach && member.is_some_and(|member| qualifies(member, held.clause.models))
    }

    fn reached(self, held: RuleClause<'a>) -> impl Iterator<Item = &'p Member<'a>> {
        let members = self.members.iter().enumerate();
        members.filter_map(move |(index, member)| self.reaches(&held, index).then_some(member))
    }

    /// A led unit is wounded on its bodyguard's Toughness, so a change to that counts for all.
    fn guards_unit(&self, held: &RuleClause<'a>) -> bool {
        let is_toughness = matches!(held.clause.grant,
            Grant::Defence(effect) if matches!(effect.change, Change::Toughness(_)));
        self.reached(*held).count() == self.members.len() || is_toughness && self.reaches(held, 0)
    }
}

/// Whether some members pass a test with all their keywords and names together.
fn qualify(members: &[Member<'_>], test: &str) -> bool {
    let known_as = members.iter().flat_map(|member| {
        let keywords = member.unit().keywords().iter().copied();
        keywords.chain(core::iter::once(member.name()))
    });
    test.is_empty() || passes(test, |phrase| is_made_of(phrase, known_as.clone()))
}

fn qualifies(member: &Member<'_>, test: &str) -> bool {
    qualify(core::slice::from_ref(member), test)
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
