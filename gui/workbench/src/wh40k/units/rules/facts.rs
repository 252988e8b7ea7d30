//! The facts of the table that clauses need, and what they count, in files and in a player's words.

use super::conditions::condition_title;
use crate::base::names;
use crate::question::is_default;
use crate::question::schema::Choice;
use crate::report::format;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::{Count, Fact, Need, Phase, Scale};

/// A fact, as it would follow "if".
pub fn fact_in_words(fact: Fact) -> String {
    let models = |count: u16, or: &str| format!("{count} or {or} models");
    match fact {
        Fact::BelowStartingStrength => "it is below starting strength".to_owned(),
        Fact::AtStartingStrength => "it is at starting strength".to_owned(),
        Fact::BelowHalfStrength => "it is below half strength".to_owned(),
        Fact::NotBelowHalfStrength => "it is not below half strength".to_owned(),
        Fact::EnemyBelowStartingStrength => "the enemy is below starting strength".to_owned(),
        Fact::EnemyAtStartingStrength => "the enemy is at starting strength".to_owned(),
        Fact::EnemyBelowHalfStrength => "the enemy is below half strength".to_owned(),
        Fact::EnemyNotBelowHalfStrength => "the enemy is not below half strength".to_owned(),
        Fact::AtMostHalfStrength => "it is at or below half strength".to_owned(),
        Fact::AboveHalfStrength => "it is above half strength".to_owned(),
        Fact::EnemyAtMostHalfStrength => "the enemy is at or below half strength".to_owned(),
        Fact::EnemyAboveHalfStrength => "the enemy is above half strength".to_owned(),
        Fact::WoundsAtMost(most) => format!("it has {most} or fewer wounds left"),
        Fact::Within(inches) => format!("the enemy is within {inches}\""),
        Fact::Beyond(inches) => format!("the enemy is over {inches}\" away"),
        Fact::ModelsAtLeast(least) => format!("it has {}", models(least, "more")),
        Fact::ModelsAtMost(most) => format!("it has {}", models(most, "fewer")),
        Fact::EnemyModelsAtLeast(least) => format!("the enemy has {}", models(least, "more")),
        Fact::EnemyModelsAtMost(most) => format!("the enemy has {}", models(most, "fewer")),
        Fact::EnemyToughnessAtLeast(least) => format!("the enemy has Toughness {least} or more"),
        Fact::EnemyToughnessAtMost(most) => format!("the enemy has Toughness {most} or less"),
        Fact::Alone => "no friend is near".to_owned(),
        Fact::EnemyAlone => "the enemy has no friend near".to_owned(),
        Fact::Not(situation) => situation_in_words(situation, false),
    }
}

/// What a clause needs, as it would follow "if".
pub(crate) fn need_in_words(need: Need<'_>) -> String {
    match need {
        Need::After(Phase::Shooting) => "it has already shot".to_owned(),
        Need::After(Phase::Melee) => "it has already fought".to_owned(),
        Need::Leading => "it leads a unit".to_owned(),
        Need::Fact(fact) => fact_in_words(fact),
        Need::Situation(situation) => situation_in_words(situation, true),
        Need::Unit(test) => format!("the unit is {test}"),
        Need::Enemy(test) => format!("the enemy is {test}"),
        Need::Leader(test) => format!("it is led by {test}"),
        Need::Contains(test) => format!("it contains {test}"),
        Need::Near(test) => format!("a friendly {test} unit is near"),
    }
}

fn situation_in_words(situation: Condition, holds: bool) -> String {
    let (subject, rest) = match situation {
        Condition::Cover => ("the target is", "in cover"),
        Condition::HalfRange => ("the target is", "within half range"),
        Condition::LongRange => ("the target is", "at long range"),
        Condition::Stationary => ("the attacker has", "stood still"),
        Condition::Charged => ("the attacker has", "charged"),
        Condition::Advanced => ("the attacker has", "advanced"),
        Condition::Engaged => ("the attacker is", "engaged"),
        Condition::TargetEngaged => ("the target is", "engaged with another unit"),
        Condition::Damaged => ("the attacker is", "Damaged"),
        Condition::Overwatch => ("it is", "Overwatch"),
        Condition::Unseen => ("the target is", "out of sight"),
        Condition::Spotted => ("the target is", "seen by a friend"),
        Condition::OnObjective => ("the attacker is", "on an objective"),
        Condition::TargetOnObjective => ("the target is", "on an objective"),
        Condition::Battleshocked => ("the target is", "battle-shocked"),
        other => ("there is", condition_title(other)),
    };
    format!("{subject} {}{rest}", if holds { "" } else { "not " })
}

pub(super) fn facts_to_text<S: Serializer>(
    facts: &[Fact],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(facts.iter().map(Fact::to_string))
}

pub(super) fn facts_from_text<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Fact>, D::Error> {
    let written = Vec::<String>::deserialize(deserializer)?;
    let facts = written
        .iter()
        .map(|text| read_fact(text).map_err(de::Error::custom));
    facts.collect()
}

/// Its words may be joined by spaces or underscores too, and a distance may have its inch mark.
fn read_fact(text: &str) -> Result<Fact, String> {
    let words = text.split(|letter: char| letter.is_whitespace() || "-_\"".contains(letter));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let with_space_at = |index: usize| {
        let (key, rest) = words.split_at(index);
        format!("{} {}", key.join("-"), rest.join("-")).parse().ok()
    };
    let mut numbers = text
        .split_whitespace()
        .filter_map(|word| word.trim_matches('"').parse::<f64>().ok());
    if numbers.any(|number| number < 0.0 || number.fract() != 0.0) {
        return Err(format!(
            "the number in \"{text}\" must be whole, and 0 or more"
        ));
    }
    (1..=words.len()).find_map(with_space_at).ok_or_else(|| {
        let examples: Vec<String> = Fact::KINDS.iter().map(Fact::to_string).collect();
        names::unknown("fact", text, examples.iter().map(String::as_str))
    })
}

/// How many times over a clause gives its bonus, or rolls for its mortal wounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct ScaleSpec {
    /// What is counted.
    #[schemars(with = "Choice<Count>")]
    pub count: Count,
    /// How many make one time, rounding down.
    #[serde(default = "one")]
    pub every: u8,
    /// The most times.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<u8>,
}

fn one() -> u8 {
    1
}

impl ScaleSpec {
    pub(super) fn to_kernel(self) -> Scale {
        let scale = Scale::new(self.count, self.every);
        self.most.map_or(scale, |most| scale.at_most(most))
    }

    pub(super) fn words(self) -> String {
        let (thing, whose) = match self.count {
            Count::Models => ("model", "in the unit"),
            Count::EnemyModels => ("model", "of the enemy"),
            Count::ModelsLost => ("model", "lost"),
            Count::WoundsLost => ("wound", "lost"),
            Count::WoundsLeft => ("wound", "left"),
        };
        let things = match self.every {
            1 => thing.to_owned(),
            every => format::plural(every.into(), thing),
        };
        let cap = self.most.map(|most| format!(", up to {most} times"));
        format!("for every {things} {whose}{}", cap.unwrap_or_default())
    }
}
