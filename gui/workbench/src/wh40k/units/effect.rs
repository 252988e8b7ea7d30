//! Effects as files and forms hold them.

use super::change::ChangeKind;
use super::conditions::condition_title;
use crate::base::{Outcome, Problem, names};
use crate::files;
use crate::question::is_default;
use crate::question::schema::{Choice, NumberOrText};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Ability, Adjust, Change, Condition, Effect, Reroll, Roll};

/// A change and its conditions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct EffectSpec {
    /// What it is called, or nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// What it changes.
    pub change: ChangeKind,
    /// How: a number, a step such as `x2`, a re-roll or an ability.
    #[schemars(with = "NumberOrText")]
    pub value: String,
    /// Conditions that must all hold.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Condition>>")]
    pub when: Vec<Condition>,
    /// Keywords of the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: String,
    /// Keywords of the attacker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: String,
}

impl EffectSpec {
    /// An effect with no conditions.
    pub fn new(change: ChangeKind, value: &str) -> Self {
        Self {
            name: String::new(),
            change,
            value: value.to_owned(),
            when: Vec::new(),
            against: String::new(),
            by: String::new(),
        }
    }

    /// The usual ways to make an attack better.
    pub fn boosts() -> Vec<Self> {
        use ChangeKind::*;
        vec![
            Self::new(Hit, "+1"),
            Self::new(Wound, "+1"),
            Self::new(Ap, "+1"),
            Self::new(Strength, "+1"),
            Self::new(Attacks, "+1"),
            Self::new(Damage, "+1"),
            Self::new(RerollHits, "ones"),
            Self::new(RerollHits, "failures"),
            Self::new(RerollHits, "non-criticals"),
            Self::new(RerollHits, "single"),
            Self::new(RerollWounds, "ones"),
            Self::new(RerollWounds, "failures"),
            Self::new(RerollWounds, "non-criticals"),
            Self::new(RerollDamage, "failures"),
            Self::new(RerollAttacks, "failures"),
            Self::new(Ability, "Lethal Hits"),
            Self::new(Ability, "Sustained Hits 1"),
            Self::new(Ability, "Devastating Wounds"),
            Self::new(Ability, "Ignores Cover"),
            Self::new(CriticalHit, "5+"),
        ]
    }

    /// The usual ways to blunt an attack.
    pub fn defences() -> Vec<Self> {
        use ChangeKind::*;
        vec![
            Self::new(Hit, "-1"),
            Self::new(Wound, "-1"),
            Self::new(Ap, "-1"),
            Self::new(Damage, "-1"),
            Self::new(Damage, "/2"),
            Self::new(FeelNoPain, "5+"),
            Self::new(Invulnerable, "4+"),
            Self::new(RerollSaves, "ones"),
            Self::new(RerollSaves, "single"),
            Self::new(FeelNoPain, "4+").only(Condition::Mortal),
            Self::new(FeelNoPain, "4+").only(Condition::Psychic),
        ]
    }

    /// The same effect with one more condition.
    pub fn only(mut self, condition: Condition) -> Self {
        self.when.push(condition);
        self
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
            return self.change_in_words();
        }
        format!("{} ({})", self.change_in_words(), limits.join(", "))
    }

    fn change_in_words(&self) -> String {
        use ChangeKind::*;
        let title = self.change.title();
        let step = match self.value.parse::<u8>() {
            Ok(_) => format!("+{}", self.value.trim_start_matches('+')),
            Err(_) => self.value.clone(),
        };
        match self.change {
            Ability => self.value.clone(),
            Hit => format!("{step} to hit"),
            Wound => format!("{step} to wound"),
            SetAp => format!("{title} {}", self.value),
            IgnorePenalties => match self.value.as_str() {
                "hit" | "wound" => format!("{title} {} rolls", self.value),
                "skill" => format!("{title} BS or WS"),
                "ap" => format!("{title} AP"),
                other => format!("{title} {other}"),
            },
            SetDieToSix => format!("One {} roll becomes a 6", self.value),
            NullifyFailedSaves if self.value == "1" => {
                "The first failed save deals no damage".to_owned()
            }
            NullifyFailedSaves => format!("The first {} failed saves deal no damage", self.value),
            CriticalHit | CriticalWound | SaveUpTo | Invulnerable | FeelNoPain | SetSkill
            | SetSave | OverwatchHit => {
                format!("{title} {}+", self.value.trim_matches('+'))
            }
            Attacks | Skill | Strength | Toughness | Ap | CriticalWoundAp | Save | Damage
            | AllocatedDamage => {
                if step == "/2" {
                    format!("Half {title}")
                } else if let Some(value) = step.strip_prefix('=') {
                    format!("{title} becomes {value}")
                } else {
                    format!("{step} {title}")
                }
            }
            RerollAttacks | RerollHits | RerollWounds | RerollSaves | RerollDamage => {
                match self.parse() {
                    Ok(Reroll::NonCriticals) if self.change == RerollHits => {
                        "Fish for critical hits".to_owned()
                    }
                    Ok(Reroll::NonCriticals) if self.change == RerollWounds => {
                        "Fish for critical wounds".to_owned()
                    }
                    Ok(Reroll::Ones) => format!("{title} of 1"),
                    Ok(Reroll::Single) => format!("{title} (one die)"),
                    Ok(_) => title.to_owned(),
                    Err(_) => format!("{step} {title}"),
                }
            }
        }
    }

    /// The checked effect.
    pub fn to_kernel(&self) -> Outcome<Effect<'_>> {
        let mut effect = self
            .unconditional()
            .map_err(|problem| problem.inside("value"))?;
        effect = effect.against(self.against.trim()).by(self.by.trim());
        for &condition in &self.when {
            effect = effect.when(condition);
        }
        effect.check()?;
        Ok(effect)
    }

    fn unconditional(&self) -> Outcome<Effect<'_>> {
        use ChangeKind::*;
        Ok(Effect::new(match self.change {
            Ability => {
                return Effect::from_ability(&self.value)
                    .map_err(|_| Problem::new(unknown_ability(&self.value)));
            }
            Attacks => Change::Attacks(adjust(&self.value)?),
            Skill => Change::Skill(self.parse()?),
            Hit => Change::Hit(self.parse()?),
            CriticalHit => Change::CriticalHit(self.parse()?),
            Strength => Change::Strength(adjust(&self.value)?),
            Toughness => Change::Toughness(adjust(&self.value)?),
            Wound => Change::Wound(self.parse()?),
            CriticalWound => Change::CriticalWound(self.parse()?),
            Ap => Change::Ap(self.parse()?),
            Save => Change::Save(self.parse()?),
            SaveUpTo => Change::SaveUpTo(self.parse()?),
            Invulnerable => Change::Invulnerable(self.parse()?),
            Damage => Change::Damage(adjust(&self.value)?),
            AllocatedDamage => Change::AllocatedDamage(adjust(&self.value)?),
            FeelNoPain => Change::FeelNoPain(self.parse()?),
            SetSkill => Change::SetSkill(self.parse()?),
            SetAp => Change::SetAp(self.parse()?),
            SetSave => Change::SetSave(self.parse()?),
            IgnorePenalties => Change::IgnorePenalties(self.parse()?),
            OverwatchHit => Change::OverwatchHit(self.parse()?),
            CriticalWoundAp => Change::CriticalWoundAp(self.parse()?),
            SetDieToSix => Change::SetDieToSix(self.roll()?),
            NullifyFailedSaves => Change::NullifyFailedSaves(self.parse()?),
            RerollAttacks | RerollHits | RerollWounds | RerollSaves | RerollDamage => {
                Change::Reroll(self.change.rerolled().unwrap_or(Roll::Hit), self.parse()?)
            }
        }))
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Outcome<T> {
        files::from_tree(&self.value.as_str().into())
    }

    fn roll(&self) -> Outcome<Roll> {
        let rolls = [
            ("hit", Roll::Hit),
            ("wound", Roll::Wound),
            ("save", Roll::Save),
        ];
        let found = rolls
            .iter()
            .find(|(name, _)| names::same(name, &self.value));
        let unknown = || names::unknown("roll", &self.value, rolls.map(|(name, _)| name));
        found
            .map(|&(_, roll)| roll)
            .ok_or_else(|| Problem::new(unknown()))
    }
}

/// Reads a step such as `+1`, `x2`, `/2` or `=0`.
pub(super) fn adjust(step: &str) -> Outcome<Adjust> {
    let number_after = |signs: &[char]| step.trim().strip_prefix(signs)?.trim().parse::<u8>().ok();
    if let Some(factor) = number_after(&['x', 'X', '×', '*']) {
        return Ok(Adjust::Multiply(factor));
    }
    if let Some(divisor) = number_after(&['/']) {
        return Ok(Adjust::Divide(divisor));
    }
    if let Some(value) = number_after(&['=']) {
        return Ok(Adjust::Set(value));
    }
    files::from_tree(&step.into())
        .map(Adjust::Add)
        .map_err(|_| {
            Problem::new(format!(
                "expected a step such as +1, -1, x2, /2 or =0, found \"{step}\""
            ))
        })
}

pub(super) fn unknown_ability(printed: &str) -> String {
    names::unknown("weapon ability", printed, Ability::examples())
}
