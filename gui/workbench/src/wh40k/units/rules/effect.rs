//! An effect: a change to an attack, and its conditions.

use super::change::ChangeSpec;
use super::change_kind::ChangeKind;
use super::conditions::condition_title;
use crate::base::Outcome;
use crate::question::is_default;
use crate::question::schema::{Choice, NumberOrText};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Adjust, Change, Condition, Effect, Reroll, Roll};

/// A change and its conditions. It owns the keywords that the kernel's [`Effect`] borrows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "WrittenEffect", into = "WrittenEffect")]
pub struct EffectSpec {
    /// What it is called, or nothing.
    pub name: String,
    /// What it does.
    pub change: ChangeSpec,
    /// Conditions that must all hold.
    pub when: Vec<Condition>,
    /// Keywords of the target.
    pub against: String,
    /// Keywords of the attacker.
    pub by: String,
}

/// A change and its conditions.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct WrittenEffect {
    /// What it is called, or nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    /// What it changes.
    change: ChangeKind,
    /// How: a number, a step such as `x2`, a re-roll or an ability.
    #[schemars(with = "NumberOrText")]
    value: String,
    /// Conditions that must all hold.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Condition>>")]
    when: Vec<Condition>,
    /// Keywords of the target.
    #[serde(default, skip_serializing_if = "is_default")]
    against: String,
    /// Keywords of the attacker.
    #[serde(default, skip_serializing_if = "is_default")]
    by: String,
}

impl From<WrittenEffect> for EffectSpec {
    fn from(written: WrittenEffect) -> Self {
        Self {
            name: written.name,
            change: ChangeSpec::read(written.change, &written.value),
            when: written.when,
            against: written.against,
            by: written.by,
        }
    }
}

impl From<EffectSpec> for WrittenEffect {
    fn from(effect: EffectSpec) -> Self {
        let (change, value) = effect.change.written();
        Self {
            name: effect.name,
            change,
            value,
            when: effect.when,
            against: effect.against,
            by: effect.by,
        }
    }
}

impl EffectSpec {
    /// An effect with no conditions.
    pub fn new(change: impl Into<ChangeSpec>) -> Self {
        Self {
            name: String::new(),
            change: change.into(),
            when: Vec::new(),
            against: String::new(),
            by: String::new(),
        }
    }

    /// An effect that gives a weapon ability.
    pub fn ability(printed: &str) -> Self {
        Self::new(ChangeSpec::read(ChangeKind::Ability, printed))
    }

    /// The usual ways to make an attack better.
    pub fn boosts() -> Vec<Self> {
        vec![
            Self::new(Change::Hit(1)),
            Self::new(Change::Wound(1)),
            Self::new(Change::Ap(1)),
            Self::new(Change::Strength(Adjust::Add(1))),
            Self::new(Change::Attacks(Adjust::Add(1))),
            Self::new(Change::Damage(Adjust::Add(1))),
            Self::new(Change::Reroll(Roll::Hit, Reroll::Ones)),
            Self::new(Change::Reroll(Roll::Hit, Reroll::Failures)),
            Self::new(Change::Reroll(Roll::Hit, Reroll::NonCriticals)),
            Self::new(Change::Reroll(Roll::Hit, Reroll::Single)),
            Self::new(Change::Reroll(Roll::Wound, Reroll::Ones)),
            Self::new(Change::Reroll(Roll::Wound, Reroll::Failures)),
            Self::new(Change::Reroll(Roll::Wound, Reroll::NonCriticals)),
            Self::new(Change::Reroll(Roll::Damage, Reroll::Failures)),
            Self::new(Change::Reroll(Roll::Attacks, Reroll::Failures)),
            Self::ability("Lethal Hits"),
            Self::ability("Sustained Hits 1"),
            Self::ability("Devastating Wounds"),
            Self::ability("Ignores Cover"),
            Self::new(Change::CriticalHit(5)),
        ]
    }

    /// The usual changes to one weapon's rolls.
    pub fn weapon_modifiers() -> Vec<Self> {
        let changes = [
            Change::Hit(1),
            Change::Hit(-1),
            Change::Wound(1),
            Change::Wound(-1),
            Change::CriticalHit(5),
            Change::Reroll(Roll::Hit, Reroll::Ones),
            Change::Reroll(Roll::Hit, Reroll::Failures),
            Change::Reroll(Roll::Wound, Reroll::Ones),
            Change::Reroll(Roll::Wound, Reroll::Failures),
        ];
        changes.map(Self::new).into()
    }

    /// The usual ways to blunt an attack.
    pub fn defences() -> Vec<Self> {
        vec![
            Self::new(Change::Hit(-1)),
            Self::new(Change::Wound(-1)),
            Self::new(Change::Ap(-1)),
            Self::new(Change::Damage(Adjust::Add(-1))),
            Self::new(Change::Damage(Adjust::Divide(2))),
            Self::new(Change::FeelNoPain(5)),
            Self::new(Change::Invulnerable(4)),
            Self::new(Change::Reroll(Roll::Save, Reroll::Ones)),
            Self::new(Change::Reroll(Roll::Save, Reroll::Single)),
            Self::new(Change::FeelNoPain(4)).only(Condition::Mortal),
            Self::new(Change::FeelNoPain(4)).only(Condition::Psychic),
        ]
    }

    /// The same effect with one more condition.
    pub fn only(mut self, condition: Condition) -> Self {
        self.when.push(condition);
        self
    }

    /// Whether, as a lasting defence, it is like a stat of the datasheet: a cut in the damage that is
    /// allocated, or Feel No Pain against mortal wounds or psychic attacks.
    pub(crate) fn is_like_a_stat(&self) -> bool {
        matches!(
            (self.change.plain(), &self.when[..]),
            (
                Some(Change::FeelNoPain(_)),
                [Condition::Mortal | Condition::Psychic]
            ) | (
                Some(Change::AllocatedDamage(
                    Adjust::Add(..0) | Adjust::Divide(_)
                )),
                []
            )
        )
    }

    /// The effect in a player's words.
    pub fn words(&self) -> String {
        let mut limits: Vec<String> = self
            .when
            .iter()
            .map(|&when| condition_title(when).to_lowercase())
            .collect();
        if !self.against.is_empty() {
            limits.push(format!("against {}", self.against));
        }
        if !self.by.is_empty() {
            limits.push(format!("by {}", self.by));
        }
        if limits.is_empty() {
            return self.change.words();
        }
        format!("{} ({})", self.change.words(), limits.join(", "))
    }

    /// The checked effect.
    pub fn to_kernel(&self) -> Outcome<Effect<'_>> {
        let always = self.change.to_kernel();
        let mut effect = always.map_err(|problem| problem.inside("value"))?;
        effect = effect.against(self.against.trim()).by(self.by.trim());
        for &condition in &self.when {
            effect = effect.when(condition);
        }
        effect.check()?;
        Ok(effect)
    }
}
