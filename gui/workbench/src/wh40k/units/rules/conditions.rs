//! The conditions of an attack, in a player's words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::Phase;

/// The situations that most attacks need a thought for.
pub const USUAL_SITUATIONS: &[Condition] = &[
    Condition::Cover,
    Condition::HalfRange,
    Condition::Stationary,
    Condition::Charged,
];

/// The other situations.
pub const RARE_SITUATIONS: &[Condition] = &[
    Condition::Stealth,
    Condition::Advanced,
    Condition::Engaged,
    Condition::TargetEngaged,
    Condition::PlungingFire,
    Condition::Damaged,
    Condition::Overwatch,
    Condition::Unseen,
    Condition::Spotted,
    Condition::LongRange,
    Condition::SplitAttacks,
    Condition::OnObjective,
    Condition::TargetOnObjective,
    Condition::Battleshocked,
];

/// The conditions that a player's own effect is offered.
pub const EFFECT_CONDITIONS: &[Condition] = &[
    Condition::Ranged,
    Condition::Melee,
    Condition::Psychic,
    Condition::NotPsychic,
    Condition::Mortal,
    Condition::RapidFire,
    Condition::Anti,
    Condition::Stronger,
    Condition::NotStronger,
    Condition::Weaker,
    Condition::NotWeaker,
    Condition::DamageOne,
    Condition::PrintedDamageOne,
    Condition::Invulnerable,
    Condition::HalfRange,
    Condition::Stationary,
    Condition::Charged,
    Condition::Cover,
    Condition::OnObjective,
    Condition::TargetOnObjective,
    Condition::Battleshocked,
];

/// A condition's name on screen.
pub fn condition_title(condition: Condition) -> &'static str {
    match condition {
        Condition::Cover => "Cover",
        Condition::HalfRange => "Half range",
        Condition::Stationary => "Stationary",
        Condition::Charged => "Charged",
        Condition::Stealth => "Stealth",
        Condition::Advanced => "Advanced",
        Condition::Engaged => "Engaged",
        Condition::TargetEngaged => "Target engaged",
        Condition::PlungingFire => "Plunging Fire",
        Condition::Damaged => "Damaged",
        Condition::Overwatch => "Overwatch",
        Condition::Unseen => "Out of sight",
        Condition::Spotted => "Spotted",
        Condition::LongRange => "Long range",
        Condition::SplitAttacks => "Split attacks",
        Condition::OnObjective => "On an objective",
        Condition::TargetOnObjective => "Target on an objective",
        Condition::Battleshocked => "Target battle-shocked",
        Condition::Melee => "Melee",
        Condition::Ranged => "Ranged",
        Condition::Psychic => "Psychic",
        Condition::RapidFire => "Rapid Fire weapons",
        Condition::Anti => "Anti weapons",
        Condition::Stronger => "Strength above Toughness",
        Condition::NotStronger => "Strength up to Toughness",
        Condition::Weaker => "Strength below Toughness",
        Condition::NotWeaker => "Strength at least Toughness",
        Condition::Mortal => "Mortal wounds",
        Condition::NotPsychic => "Not psychic",
        Condition::DamageOne => "Damage 1",
        Condition::PrintedDamageOne => "Unmodified Damage 1",
        Condition::Invulnerable => "Invulnerable saves",
    }
}

/// What a condition means.
pub fn condition_help(condition: Condition) -> &'static str {
    match condition {
        Condition::Cover => {
            "Ranged attacks have BS worse by 1. In 10th edition the armour save is better by 1 instead."
        }
        Condition::HalfRange => "Switches on Rapid Fire and Melta.",
        Condition::Stationary => {
            "Switches on Heavy. In 11th edition the unit may have moved up to 3\"."
        }
        Condition::Charged => "Switches on Lance.",
        Condition::Stealth => "Counts as cover. In 10th edition it is -1 to hit instead.",
        Condition::Advanced => "Only Assault weapons fire.",
        Condition::Engaged => {
            "The attacker shoots at the unit it is fighting: pistols only, or a monster or vehicle at -1 to hit."
        }
        Condition::TargetEngaged => {
            "A monster or vehicle that is fighting someone else is shot at -1 to hit. Others cannot be shot."
        }
        Condition::PlungingFire => "BS is better by 1. In 10th edition it is +1 AP instead.",
        Condition::Damaged => "The attacker has few wounds left, and is -1 to hit.",
        Condition::Overwatch => {
            "Only unmodified sixes hit. In 11th edition they are not critical, and there are no re-rolls."
        }
        Condition::Unseen => "Only Indirect Fire weapons fire, and they hit poorly.",
        Condition::Spotted => "A friend sees the target, which helps stationary Indirect Fire.",
        Condition::LongRange => "Far enough for Conversion.",
        Condition::SplitAttacks => "Melee attacks go to several targets, so Cleave adds none.",
        Condition::OnObjective => {
            "The attacker is on an objective. Only effects that ask for it care."
        }
        Condition::TargetOnObjective => "Only effects that ask for it care.",
        Condition::Battleshocked => "Only effects that ask for it care.",
        Condition::Melee => "Melee attacks only.",
        Condition::Ranged => "Ranged attacks only.",
        Condition::Psychic => "Psychic attacks only.",
        Condition::RapidFire => "Only weapons with Rapid Fire.",
        Condition::Anti => "Only weapons with an Anti ability.",
        Condition::Stronger | Condition::NotStronger | Condition::Weaker | Condition::NotWeaker => {
            "Only for the wound roll."
        }
        Condition::NotPsychic => "All but psychic attacks.",
        Condition::DamageOne => "Only attacks whose Damage is 1 after modifiers.",
        Condition::PrintedDamageOne => "Only weapons whose printed Damage is 1.",
        Condition::Invulnerable => "Only for re-rolls of saves.",
        Condition::Mortal => "Only for Feel No Pain.",
    }
}

/// The moment of a turn from which a clause holds, where that is not the attack itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    /// The Command phase.
    CommandPhase,
    /// The Movement phase.
    MovementPhase,
    /// When its owner has shot, so that it does not help those shots.
    AfterShooting,
    /// When its owner has fought.
    AfterFighting,
}

impl Timing {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::CommandPhase => "from the Command phase",
            Self::MovementPhase => "from the Movement phase",
            Self::AfterShooting => "after shooting",
            Self::AfterFighting => "after fighting",
        }
    }

    /// The phase whose attacks it follows.
    pub(super) fn follows(self) -> Option<Phase> {
        match self {
            Self::CommandPhase | Self::MovementPhase => None,
            Self::AfterShooting => Some(Phase::Shooting),
            Self::AfterFighting => Some(Phase::Melee),
        }
    }
}
