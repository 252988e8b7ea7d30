//! What critical wounds do that other wounds do not, apart from Devastating Wounds.

use crate::dice::Amount;

/// The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CriticalWounds {
    pub(crate) better_ap: i8,
    /// Replaces the printed AP.
    pub(crate) set_ap: Option<i8>,
    pub(crate) more_damage: i8,
    pub(crate) are_precise: bool,
    /// The mortal wounds that each deals after the batch's damage.
    pub(crate) mortals: Amount,
    /// Whether those are all that it does.
    pub(crate) end_attack: bool,
}

impl CriticalWounds {
    /// Whether they differ from other wounds in their save, their damage or the model that takes them.
    pub(crate) fn are_saved_apart(&self) -> bool {
        let differ =
            self.better_ap > 0 || self.set_ap.is_some() || self.more_damage > 0 || self.are_precise;
        differ && !self.end_attack
    }

    pub(crate) fn has_mortals(&self) -> bool {
        self.mortals.max() > 0
    }
}
