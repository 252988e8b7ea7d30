//! A nation, and the units that it recruits.

use super::monster::Monster;
use super::register::{Named, Register};
use crate::base::names;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

/// A nation in one era.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Nation {
    /// Its number in the nation table or a mod.
    pub id: u32,
    /// Its era and its name, such as `MA Ulm`. No two nations have the same.
    pub name: String,
    /// The ids of its commanders.
    pub commanders: BTreeSet<u32>,
    /// The ids of its troops.
    pub troops: BTreeSet<u32>,
}

impl Nation {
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

#[derive(Clone, Copy)]
pub(super) struct Recruit {
    pub(super) unit: u32,
    pub(super) role: Role,
    /// The one nation that a site offers it to.
    pub(super) only_for: Option<u32>,
}

impl Recruit {
    pub(super) fn new(unit: u32, role: Role) -> Self {
        Self {
            unit,
            role,
            only_for: None,
        }
    }
}

/// A magic site.
#[derive(Clone, Default)]
pub(super) struct Site {
    pub(super) name: String,
    pub(super) recruits: Vec<Recruit>,
    /// The nation that a mod's next `#natmon` or `#natcom` is for.
    pub(super) favoured_nation: Option<u32>,
}

/// A nation as the tables and mods describe it.
#[derive(Clone, Default)]
pub(super) struct NationRow {
    /// Without its era.
    pub(super) name: String,
    pub(super) epithet: String,
    pub(super) era: Option<i32>,
    pub(super) is_of_table: bool,
    /// Those of any fort, and of any province without one.
    pub(super) recruits: Vec<Recruit>,
    /// Those of one terrain, of the coast or of the sea.
    pub(super) local_recruits: Vec<Recruit>,
    /// The ids of its capital's sites.
    pub(super) sites: Vec<u32>,
    pub(super) realms: Vec<i32>,
}

impl NationRow {
    /// The era of the independents, of unused ids and of a nation that a mod has taken out.
    pub(super) const DISABLED: i32 = 0;

    /// Its era and its name, if it can be played.
    fn title(&self) -> Option<String> {
        let era = match self.era {
            Some(1) => "EA ",
            Some(2) => "MA ",
            Some(3) => "LA ",
            Some(_) => return None,
            None => "",
        };
        Some(format!("{era}{}", self.name.trim()))
    }
}

/// The nations that can be played, by rising id, with those of their recruits that are known.
pub(super) fn playable(
    rows: &Register<NationRow>,
    sites: &Register<Site>,
    units: &Register<Monster>,
) -> Vec<Nation> {
    let mut taken = HashSet::new();
    let mut nations = Vec::new();
    for (id, row) in rows.iter() {
        let Some(title) = row.title() else {
            continue;
        };
        // Scenarios know a nation only by its name, so namesakes must be told apart.
        let with_epithet = format!("{title}, {}", row.epithet.trim());
        let with_id = format!("{title} ({id})");
        let name = [title, with_epithet]
            .into_iter()
            .find(|name| taken.insert(names::fold(name)));
        let mut nation = Nation {
            id,
            name: name.unwrap_or(with_id),
            ..Nation::default()
        };
        let capital = row.sites.iter().filter_map(|&site| sites.get(site));
        let recruits = capital
            .flat_map(|site| &site.recruits)
            .chain(&row.recruits)
            .chain(&row.local_recruits)
            .filter(|recruit| recruit.only_for.is_none_or(|only| only == id))
            .filter(|recruit| units.get(recruit.unit).is_some());
        for recruit in recruits {
            match recruit.role {
                Role::Commander => nation.commanders.insert(recruit.unit),
                Role::Troop => nation.troops.insert(recruit.unit),
            };
        }
        nations.push(nation);
    }
    nations
}

impl Named for NationRow {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Site {
    fn name(&self) -> &str {
        &self.name
    }
}
