//! Effects as files and forms hold them.

use crate::base::{Outcome, Problem, names};
use crate::files;
use crate::question::is_default;
use crate::question::schema::{Choice, NumberOrText};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Ability, Adjust, Change, Condition, Effect, Reroll, Roll};

macro_rules! change_kinds {
    ($($kind:ident $title:literal $example:literal),* $(,)?) => {
        /// What an effect changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum ChangeKind { $(#[doc = $title] $kind),* }

        impl ChangeKind {
            /// Each kind, with its name on screen and a typical value.
            pub const ALL: &[(Self, &str, &str)] = &[$((Self::$kind, $title, $example)),*];
        }
    };
}

change_kinds! {
    Ability "Weapon ability" "Lethal Hits",
    Attacks "Attacks" "+1",
    Skill "BS or WS" "+1",
    Hit "Hit roll" "+1",
    CriticalHit "Critical hits on" "5+",
    Strength "Strength" "+1",
    Toughness "Toughness" "-1",
    Wound "Wound roll" "+1",
    CriticalWound "Critical wounds on" "5+",
    Ap "AP" "+1",
    Save "Save" "+1",
    SaveUpTo "+1 Save, up to" "3+",
    Invulnerable "Invulnerable save" "5+",
    Damage "Damage" "+1",
    AllocatedDamage "Damage once allocated" "-1",
    FeelNoPain "Feel No Pain" "5+",
    RerollAttacks "Re-roll attacks" "failures",
    RerollHits "Re-roll hits" "ones",
    RerollWounds "Re-roll wounds" "ones",
    RerollSaves "Re-roll saves" "ones",
    RerollDamage "Re-roll damage" "failures",
}

impl ChangeKind {
    /// The roll that it re-rolls, if it is a re-roll.
    pub fn rerolled(self) -> Option<Roll> {
        match self {
            Self::RerollAttacks => Some(Roll::Attacks),
            Self::RerollHits => Some(Roll::Hit),
            Self::RerollWounds => Some(Roll::Wound),
            Self::RerollSaves => Some(Roll::Save),
            Self::RerollDamage => Some(Roll::Damage),
            _ => None,
        }
    }
}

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
        let steps = [Hit, Wound, Ap, Strength, Attacks, Damage].map(|change| (change, "+1"));
        let rerolls = [
            (RerollHits, "ones"),
            (RerollHits, "failures"),
            (RerollHits, "non-criticals"),
            (RerollHits, "single"),
            (RerollWounds, "ones"),
            (RerollWounds, "failures"),
            (RerollWounds, "non-criticals"),
            (RerollDamage, "failures"),
            (RerollAttacks, "failures"),
        ];
        let abilities = [
            "Lethal Hits",
            "Sustained Hits 1",
            "Devastating Wounds",
            "Ignores Cover",
        ]
        .map(|name| (Ability, name));
        steps
            .into_iter()
            .chain(rerolls)
            .chain(abilities)
            .chain([(CriticalHit, "5+")])
            .map(|(change, value)| Self::new(change, value))
            .collect()
    }

    /// The usual ways to blunt an attack.
    pub fn defences() -> Vec<Self> {
        use ChangeKind::*;
        let plain = [
            (Hit, "-1"),
            (Wound, "-1"),
            (Ap, "-1"),
            (Damage, "-1"),
            (Damage, "/2"),
            (FeelNoPain, "5+"),
            (Invulnerable, "4+"),
            (RerollSaves, "ones"),
            (RerollSaves, "single"),
        ];
        let limited = [Condition::Mortal, Condition::Psychic].map(|only| Self {
            when: vec![only],
            ..Self::new(FeelNoPain, "4+")
        });
        plain
            .into_iter()
            .map(|(change, value)| Self::new(change, value))
            .chain(limited)
            .collect()
    }

    /// The effect in a player's words.
    pub fn words(&self) -> String {
        use ChangeKind::*;
        let title = ChangeKind::ALL
            .iter()
            .find(|entry| entry.0 == self.change)
            .map_or("", |entry| entry.1);
        let value = if self.value.parse::<u8>().is_ok() {
            format!("+{}", self.value.trim_start_matches('+'))
        } else {
            self.value.clone()
        };
        let mut words = match (
            self.change,
            self.parse::<Reroll>()
                .ok()
                .filter(|_| self.change.rerolled().is_some()),
        ) {
            (RerollHits, Some(Reroll::NonCriticals)) => "Fish for critical hits".to_owned(),
            (RerollWounds, Some(Reroll::NonCriticals)) => "Fish for critical wounds".to_owned(),
            (_, Some(Reroll::Ones)) => format!("{title} of 1"),
            (_, Some(Reroll::Single)) => format!("{title} (one die)"),
            (_, Some(_)) => title.to_owned(),
            (Ability, _) => self.value.clone(),
            (Hit, _) => format!("{value} to hit"),
            (Wound, _) => format!("{value} to wound"),
            (CriticalHit | CriticalWound | SaveUpTo | Invulnerable | FeelNoPain, _) => {
                format!("{title} {}+", self.value.trim_matches('+'))
            }
            _ if value == "/2" => format!("Half {title}"),
            _ => format!("{value} {title}"),
        };
        let keywords = [("against", &self.against), ("by", &self.by)]
            .into_iter()
            .filter(|(_, keywords)| !keywords.is_empty());
        let limits: Vec<String> = self
            .when
            .iter()
            .map(|&when| condition_title(when).0.to_lowercase())
            .chain(keywords.map(|(how, keywords)| format!("{how} {keywords}")))
            .collect();
        if !limits.is_empty() {
            words += &format!(" ({})", limits.join(", "));
        }
        words
    }

    /// The checked effect.
    pub fn to_kernel(&self) -> Outcome<Effect<'_>> {
        let effect = self
            .unconditional()
            .map_err(|problem| problem.inside("value"))?
            .against(self.against.trim());
        let effect = self
            .when
            .iter()
            .copied()
            .fold(effect.by(self.by.trim()), Effect::when);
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
            Attacks => Change::Attacks(self.adjust()?),
            Skill => Change::Skill(self.parse()?),
            Hit => Change::Hit(self.parse()?),
            CriticalHit => Change::CriticalHit(self.parse()?),
            Strength => Change::Strength(self.adjust()?),
            Toughness => Change::Toughness(self.adjust()?),
            Wound => Change::Wound(self.parse()?),
            CriticalWound => Change::CriticalWound(self.parse()?),
            Ap => Change::Ap(self.parse()?),
            Save => Change::Save(self.parse()?),
            SaveUpTo => Change::SaveUpTo(self.parse()?),
            Invulnerable => Change::Invulnerable(self.parse()?),
            Damage => Change::Damage(self.adjust()?),
            AllocatedDamage => Change::AllocatedDamage(self.adjust()?),
            FeelNoPain => Change::FeelNoPain(self.parse()?),
            RerollAttacks | RerollHits | RerollWounds | RerollSaves | RerollDamage => {
                Change::Reroll(self.change.rerolled().unwrap_or(Roll::Hit), self.parse()?)
            }
        }))
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Outcome<T> {
        files::from_tree(&self.value.as_str().into())
    }

    fn adjust(&self) -> Outcome<Adjust> {
        let number = |signs: &[char]| {
            self.value
                .trim()
                .strip_prefix(signs)?
                .trim()
                .parse::<u8>()
                .ok()
        };
        let step = number(&['x', 'X', '×', '*'])
            .map(Adjust::Multiply)
            .or(number(&['/']).map(Adjust::Divide))
            .or(number(&['=']).map(Adjust::Set));
        step.or(self.parse().ok().map(Adjust::Add)).ok_or_else(|| {
            Problem::new(format!(
                "expected a step such as +1, -1, x2, /2 or =0, found \"{}\"",
                self.value
            ))
        })
    }
}

pub(super) fn unknown_ability(printed: &str) -> String {
    names::unknown("weapon ability", printed, Ability::examples())
}

/// A condition's name on screen, and what it means.
pub fn condition_title(condition: Condition) -> (&'static str, &'static str) {
    use Condition::*;
    match condition {
        Cover => (
            "Cover",
            "Ranged attacks have BS worse by 1. In 10th edition the armour save is better by 1 instead.",
        ),
        HalfRange => ("Half range", "Switches on Rapid Fire and Melta."),
        Stationary => (
            "Stationary",
            "Switches on Heavy. In 11th edition the unit may have moved up to 3\".",
        ),
        Charged => ("Charged", "Switches on Lance."),
        Stealth => (
            "Stealth",
            "Counts as cover. In 10th edition it is -1 to hit instead.",
        ),
        Advanced => ("Advanced", "Only Assault weapons fire."),
        Engaged => (
            "Engaged",
            "The attacker shoots at the unit it is fighting: pistols only, or a monster or vehicle at -1 to hit.",
        ),
        TargetEngaged => (
            "Target engaged",
            "A monster or vehicle that is fighting someone else is shot at -1 to hit. Others cannot be shot.",
        ),
        PlungingFire => (
            "Plunging Fire",
            "BS is better by 1. In 10th edition it is +1 AP instead.",
        ),
        Damaged => (
            "Damaged",
            "The attacker has few wounds left, and is -1 to hit.",
        ),
        Overwatch => (
            "Overwatch",
            "Only unmodified sixes hit, with no re-rolls or criticals.",
        ),
        Unseen => (
            "Out of sight",
            "Only Indirect Fire weapons fire, and they hit poorly.",
        ),
        Spotted => (
            "Spotted",
            "A friend sees the target, which helps stationary Indirect Fire.",
        ),
        LongRange => ("Long range", "Far enough for Conversion."),
        SplitAttacks => (
            "Split attacks",
            "Melee attacks go to several targets, so Cleave adds none.",
        ),
        OnObjective => (
            "On an objective",
            "The attacker is on an objective. Only effects that ask for it care.",
        ),
        TargetOnObjective => (
            "Target on an objective",
            "Only effects that ask for it care.",
        ),
        Battleshocked => (
            "Target battle-shocked",
            "Only effects that ask for it care.",
        ),
        Melee => ("Melee", "Melee attacks only."),
        Ranged => ("Ranged", "Ranged attacks only."),
        Psychic => ("Psychic", "Psychic attacks only."),
        RapidFire => ("Rapid Fire weapons", "Only weapons with Rapid Fire."),
        Anti => ("Anti weapons", "Only weapons with an Anti ability."),
        Stronger => ("Strength above Toughness", "Only for the wound roll."),
        NotStronger => ("Strength up to Toughness", "Only for the wound roll."),
        _ => ("Mortal wounds", "Only for Feel No Pain."),
    }
}
