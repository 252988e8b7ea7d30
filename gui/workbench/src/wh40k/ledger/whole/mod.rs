//! What the ledger knows of a whole unit: its loadout, and what it does for others.

pub(super) mod leaders;
pub(super) mod loadouts;
pub(super) mod support;
pub(super) mod transports;

use super::version::Version;
use crate::wh40k::units::UnitCard;
use leaders::Pairing;
use support::Gift;
use transports::Ride;
use wargauge_kernel::army_rules::{Lines, MissionPart};

/// A loadout, with its lines when the abilities that are always on are on.
pub(super) struct Prepared {
    pub(super) version: Version,
    pub(super) lines: Lines,
}

impl Prepared {
    pub(super) fn card(&self) -> &UnitCard {
        &self.version.card
    }
}

/// One unit, measured whole.
pub(super) struct WholeUnit {
    pub(super) sensible: Prepared,
    /// Its parts of the mission, each with the abilities that give it.
    pub(super) mission: Vec<(MissionPart, Vec<String>)>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) gifts: Vec<Gift>,
    pub(super) ride: Option<Ride>,
}
