//! The edition and the phase, as files name them.

use super::cards::rows::WeaponRow;
use crate::base::{Outcome, Problem};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Edition, rules};

/// Which of a unit's weapons attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// The best of its guns that the rules allow together.
    #[serde(alias = "ranged")]
    Shooting,
    /// The best of its melee weapons that the rules allow together.
    #[serde(alias = "fight")]
    Melee,
}

impl Phase {
    pub(crate) fn to_kernel(self) -> rules::Phase {
        match self {
            Self::Shooting => rules::Phase::Shooting,
            Self::Melee => rules::Phase::Melee,
        }
    }

    /// Whether a weapon attacks in this phase.
    pub fn uses(self, weapon: &WeaponRow) -> bool {
        match self {
            Self::Shooting => !weapon.melee,
            Self::Melee => weapon.melee,
        }
    }

    /// Whether some weapons leave a choice between the phases.
    pub fn is_a_choice_for<'w>(weapons: impl IntoIterator<Item = &'w WeaponRow>) -> bool {
        !weapons.into_iter().map(|weapon| weapon.melee).all_equal()
    }
}

pub(crate) fn edition(number: u8) -> Outcome<Edition> {
    match number {
        11 => Ok(Edition::Eleventh),
        10 => Ok(Edition::Tenth),
        other => Err(Problem::at(
            "edition",
            format!("must be 10 or 11, not {other}"),
        )),
    }
}

pub(crate) fn newest_edition() -> u8 {
    11
}
