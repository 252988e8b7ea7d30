//! The units, types, terrains and events of a battle, as files and forms hold them.

use super::{BattleScenario, RANDOM};
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::phase::{Factor, Morale, Rules, SpecialEvent, Terrain, Unit};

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
        let unit = |unit: &Unit<'_>| UnitEntry {
            name: unit.name().into(),
            unit_type: rules.types()[unit.unit_type()].into(),
            attack: unit.attack(),
            defence: unit.defence(),
        };
        let terrain = |terrain: &Terrain<'_>| TerrainEntry {
            name: terrain.name().into(),
            attacker: terrain.factor(true).value(),
            defender: terrain.factor(false).value(),
        };
        Self {
            types: rules.types().iter().map(|&name| name.into()).collect(),
            units: rules.units().iter().map(unit).collect(),
            terrains: rules.terrains().iter().map(terrain).collect(),
            events: rules
                .events()
                .iter()
                .map(|event| EventEntry {
                    name: event.name().into(),
                    factor: event.factor().value(),
                })
                .collect(),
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
        distinct(
            "terrains",
            self.terrains
                .iter()
                .map(|terrain| terrain.name.as_str())
                .chain([RANDOM]),
        )?;
        let units = each("units", &self.units, |unit| {
            let unit_type = names::position("unit type", &unit.unit_type, &types, |name| name)
                .map_err(|cause| Problem::at("type", cause))?;
            let [attack, defence] = [("attack", unit.attack), ("defence", unit.defence)]
                .map(|(key, stat)| within(key, stat, 0..=Unit::MAX_STAT));
            Ok(Unit::new(&unit.name, unit_type as u8, attack?, defence?))
        })?;
        let terrains = each("terrains", &self.terrains, |terrain| {
            Ok(Terrain::new(
                &terrain.name,
                factor("attacker", terrain.attacker)?,
                factor("defender", terrain.defender)?,
            ))
        })?;
        let events = each("events", &self.events, |event| {
            Ok(SpecialEvent::new(
                &event.name,
                factor("factor", event.factor)?,
            ))
        })?;
        Ok(Lists {
            types,
            units,
            terrains,
            events,
        })
    }
}

fn distinct<'a>(place: &str, all: impl Iterator<Item = &'a str>) -> Outcome<()> {
    all.duplicates_by(|name| names::fold(name))
        .next()
        .map_or(Ok(()), |name| {
            Err(Problem::at(place, format!("the name \"{name}\" is taken")))
        })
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

impl BattleScenario {
    /// Follows an edit that renamed one unit, type or terrain, so that whatever named it still does.
    pub fn follow_renaming(&mut self, before: &Content) {
        fn follow<'a, T>(
            before: &[T],
            after: &[T],
            name: fn(&T) -> &String,
            mentions: impl Iterator<Item = &'a mut String>,
        ) {
            let changed = before
                .iter()
                .zip(after)
                .map(|(old, new)| (name(old), name(new)))
                .filter(|(old, new)| old != new);
            // If two had the same name, their mentions cannot be told apart.
            if let Ok((old, new)) = changed.exactly_one()
                && before.len() == after.len()
                && before
                    .iter()
                    .filter(|entry| names::same(name(entry), old))
                    .count()
                    == 1
            {
                mentions
                    .filter(|mention| names::same(mention, old))
                    .for_each(|mention| mention.clone_from(new));
            }
        }
        let Content {
            types,
            units,
            terrains,
            ..
        } = &mut self.content;
        follow(
            &before.units,
            units,
            |unit| &unit.name,
            self.armies
                .iter_mut()
                .flat_map(|army| &mut army.regiments)
                .map(|regiment| &mut regiment.unit),
        );
        follow(
            &before.terrains,
            terrains,
            |terrain| &terrain.name,
            [&mut self.terrain].into_iter(),
        );
        follow(
            &before.types,
            types,
            |name| name,
            units
                .iter_mut()
                .map(|unit| &mut unit.unit_type)
                .chain(self.valid_unit_types.iter_mut().flatten()),
        );
    }
}
