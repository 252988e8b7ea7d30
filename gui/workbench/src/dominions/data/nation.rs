//! A nation, and the units that it recruits.

use serde::Serialize;
use std::collections::BTreeSet;

/// A nation in one era.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Nation {
    /// Its number in the nation table.
    pub id: u32,
    /// Its era and its name, such as `MA Ulm`.
    pub name: String,
    /// The ids of its commanders.
    pub commanders: BTreeSet<u32>,
    /// The ids of its troops.
    pub troops: BTreeSet<u32>,
}

impl Nation {
    pub(super) fn recruit(&mut self, unit: u32, role: Role) {
        match role {
            Role::Commander => self.commanders.insert(unit),
            Role::Troop => self.troops.insert(unit),
        };
    }

    /// Whether it recruits the unit with this id.
    pub fn recruits(&self, unit: u32) -> bool {
        self.commanders.contains(&unit) || self.troops.contains(&unit)
    }
}

/// What a unit is recruited as.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Commander,
    Troop,
}
