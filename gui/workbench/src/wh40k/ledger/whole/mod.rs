//! What the ledger knows of a whole unit: its loadout, and what it does for others.

pub(crate) mod credits;
pub(crate) mod leaders;
pub(crate) mod loadouts;
pub(crate) mod mission;
pub(crate) mod support;
pub(crate) mod survey;
pub(crate) mod transports;

use super::lines::version::Version;
use super::values::Companion;
use crate::wh40k::units::UnitCard;
use leaders::Pairing;
use support::MeasuredBuff;
use transports::Ride;
use wargauge_kernel::army_rules::{Lines, MissionPart};

/// A loadout, with its lines when the abilities that are always on are on.
pub(crate) struct Prepared {
    pub(crate) version: Version,
    pub(crate) lines: Lines,
}

impl Prepared {
    /// As the bodyguard or the cargo of another. `index` is its own in the army.
    fn as_companion(&self, index: usize) -> Companion {
        Companion {
            index,
            models: self.card().size(),
        }
    }

    pub(crate) fn card(&self) -> &UnitCard {
        &self.version.card
    }
}

/// One unit, measured whole.
pub(crate) struct WholeUnit {
    pub(crate) sensible: Prepared,
    /// Its parts of the mission, each with the abilities that give it.
    pub(crate) mission: Vec<(MissionPart, Vec<String>)>,
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) buffs: Vec<MeasuredBuff>,
    pub(crate) ride: Option<Ride>,
}
