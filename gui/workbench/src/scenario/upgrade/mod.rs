//! Brings what was saved in format version 1 up to date, as it is opened. No other code knows of
//! that format.
//!
//! Each step leaves alone what is already in today's form, since today's keys are accepted under
//! either number. It also leaves alone what it cannot read, so that the reader names the fault.

mod dominions;
mod wh40k;

use super::kinds::Kind;
use crate::base::Outcome;
use crate::wh40k::units::Corrections;
use crate::wh40k::wording::Readings;
use serde_json::{Map, Value};

/// Upgrades the keys of a scenario, which are without those that all kinds share.
pub(super) fn scenario(kind: Kind, keys: &mut Map<String, Value>) -> Outcome<()> {
    if matches!(kind, Kind::Morale | Kind::Dominions) {
        dominions::scenario(keys);
    }
    if kind.has_40k_units() {
        wh40k::scenario(keys)?;
    }
    Ok(())
}

/// Upgrades the corrections in the settings, whose first version had no number.
pub(super) fn corrections(version: Option<u32>, corrections: &mut Corrections) {
    if version.is_none() {
        let readings = Readings::default();
        corrections.for_each_rule(|rule| wh40k::rule(rule, &readings));
    }
}
