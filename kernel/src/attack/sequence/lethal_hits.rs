//! Lethal Hits: a critical hit wounds without a roll.

use super::Circumstances;
use super::rolls::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LethalHits {
    Absent,
    Always,
    /// In 11th edition the attacker may roll anyway, in the hope of a Devastating Wound.
    IfBetter,
}

impl LethalHits {
    pub(super) fn new(attack: &Circumstances<'_>) -> Self {
        if !attack.abilities.lethal_hits {
            Self::Absent
        } else if attack.abilities.devastating_wounds && !attack.is_tenth() {
            Self::IfBetter
        } else {
            Self::Always
        }
    }

    /// Whether critical hits skip this wound roll, given the save of the model that is hit first.
    pub(crate) fn are_taken(self, wound: &Test, first_save: &Test) -> bool {
        match self {
            Self::Absent => false,
            Self::Always => true,
            Self::IfBetter => {
                let wound = wound.chances();
                let unsaved = first_save.chances().failure;
                let unsaved_if_rolled = wound.critical + wound.success * unsaved;
                // The margin keeps rounding from deciding an exact tie.
                unsaved_if_rolled <= unsaved + 1e-12
            }
        }
    }

    pub(crate) fn are_a_choice(self) -> bool {
        self == Self::IfBetter
    }
}
