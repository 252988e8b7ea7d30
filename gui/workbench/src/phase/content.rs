//! The units, types, terrains and events of a battle, as files and forms hold them.

use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::phase::{Factor, Morale, Rules, SpecialEvent, Terrain, Unit};

/// The name of the terrain that stands for any.
pub const RANDOM: &str = "random";

/// A kind of soldier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct UnitEntry {
    /// Its name.
    pub name: String,
    /// The name of its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// Its strength in attack.
    pub attack: u16,
    /// Its strength in defence.
    #[serde(alias = "defense")]
    pub defence: u16,
}

/// A terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct TerrainEntry {
    /// Its name.
    pub name: String,
    /// The factor on the attacker.
    pub attacker: f64,
    /// The factor on the defender.
    pub defender: f64,
}

/// A special event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct EventEntry {
    /// Its name.
    pub name: String,
    /// The factor on the side that it befalls.
    pub factor: f64,
}

impl UnitEntry {
    fn from_kernel(unit: &Unit<'_>, types: &[&str]) -> Self {
        Self {
            name: unit.name().into(),
            unit_type: types[unit.unit_type()].into(),
            attack: unit.attack(),
            defence: unit.defence(),
        }
    }

    fn to_kernel(&self, types: &[&str]) -> Outcome<Unit<'_>> {
        let unit_type = names::position("unit type", &self.unit_type, types, |name| name)
            .map_err(|cause| Problem::at("type", cause))?;
        let attack = within("attack", self.attack, 0..=Unit::MAX_STAT)?;
        let defence = within("defence", self.defence, 0..=Unit::MAX_STAT)?;
        Ok(Unit::new(&self.name, unit_type as u8, attack, defence))
    }
}

impl TerrainEntry {
    fn from_kernel(terrain: &Terrain<'_>) -> Self {
        Self {
            name: terrain.name().into(),
            attacker: terrain.factor(true).value(),
            defender: terrain.factor(false).value(),
        }
    }

    fn to_kernel(&self) -> Outcome<Terrain<'_>> {
        let attacker = factor("attacker", self.attacker)?;
        let defender = factor("defender", self.defender)?;
        Ok(Terrain::new(&self.name, attacker, defender))
    }
}

impl EventEntry {
    pub(super) fn from_kernel(event: &SpecialEvent<'_>) -> Self {
        Self {
            name: event.name().into(),
            factor: event.factor().value(),
        }
    }

    fn to_kernel(&self) -> Outcome<SpecialEvent<'_>> {
        Ok(SpecialEvent::new(
            &self.name,
            factor("factor", self.factor)?,
        ))
    }
}

/// All that a battle is made of. A list that a file leaves out is the standard one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Content {
    /// The names of the unit types.
    pub types: Vec<String>,
    /// The units.
    pub units: Vec<UnitEntry>,
    /// The terrains.
    pub terrains: Vec<TerrainEntry>,
    /// The special events.
    pub events: Vec<EventEntry>,
}

impl Default for Content {
    fn default() -> Self {
        let rules = Rules::STANDARD;
        let units = rules.units().iter();
        let terrains = rules.terrains().iter();
        Self {
            types: rules.types().iter().map(|&name| name.into()).collect(),
            units: units
                .map(|unit| UnitEntry::from_kernel(unit, rules.types()))
                .collect(),
            terrains: terrains.map(TerrainEntry::from_kernel).collect(),
            events: rules.events().iter().map(EventEntry::from_kernel).collect(),
        }
    }
}

/// The lists that the kernel's rules borrow.
pub(super) struct Lists<'a> {
    pub(super) types: Vec<&'a str>,
    pub(super) units: Vec<Unit<'a>>,
    pub(super) terrains: Vec<Terrain<'a>>,
    pub(super) events: Vec<SpecialEvent<'a>>,
}

impl Content {
    pub(super) fn lists(&self) -> Outcome<Lists<'_>> {
        let types: Vec<&str> = self.types.iter().map(String::as_str).collect();
        counted("types", &types, 1..=16)?;
        counted("units", &self.units, 1..=1000)?;
        counted("terrains", &self.terrains, 1..=100)?;
        counted("events", &self.events, 0..=32)?;
        distinct("types", types.iter().copied())?;
        distinct("units", self.units.iter().map(|unit| unit.name.as_str()))?;
        let terrains = self.terrains.iter().map(|terrain| terrain.name.as_str());
        distinct("terrains", terrains.chain([RANDOM]))?;
        Ok(Lists {
            units: each("units", &self.units, |unit| unit.to_kernel(&types))?,
            terrains: each("terrains", &self.terrains, TerrainEntry::to_kernel)?,
            events: each("events", &self.events, EventEntry::to_kernel)?,
            types,
        })
    }
}

fn distinct<'a>(place: &str, all: impl Iterator<Item = &'a str>) -> Outcome<()> {
    match all.duplicates_by(|name| names::fold(name)).next() {
        Some(name) => Err(Problem::at(place, format!("the name \"{name}\" is taken"))),
        None => Ok(()),
    }
}

fn factor(key: &str, value: f64) -> Outcome<Factor> {
    whole_parts(key, within(key, value, 0.0..=100.0)?, 3).map(Factor::thousandths)
}

pub(super) fn morale(key: &str, value: f64) -> Outcome<Morale> {
    whole_parts(key, within(key, value, 0.0..=1000.0)?, 2).map(Morale::hundredths)
}

fn whole_parts(key: &str, value: f64, decimals: i32) -> Outcome<u32> {
    let parts = value * 10f64.powi(decimals);
    if (parts - parts.round()).abs() < 1e-6 {
        Ok(parts.round() as u32)
    } else {
        Err(Problem::at(
            key,
            format!("can have {decimals} decimals at most, not {value}"),
        ))
    }
}
