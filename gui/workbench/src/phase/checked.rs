//! A battle scenario, checked and turned into the kernel's terms.

use super::content::{self, Lists, RANDOM, UnitEntry};
use super::scenario::{Attacker, BattleScenario};
use crate::base::limits::each;
use crate::base::{Effort, Outcome, Problem, names};
use crate::question::budget::Budget;
use wargauge_kernel::phase::{Army, Battle, Morale, Regiment, Rules, Side};

/// An army that owns its regiments.
#[derive(Clone)]
pub(super) struct CheckedArmy {
    pub(super) regiments: Vec<Regiment>,
    random_size: Option<u32>,
    morale: Morale,
}

impl CheckedArmy {
    /// Reads one side's army, and warns of regiments that stay out.
    fn new(
        scenario: &BattleScenario,
        side: Side,
        lists: &Lists<'_>,
        warnings: &mut Vec<String>,
    ) -> Outcome<Self> {
        let entry = &scenario.armies[side as usize];
        if entry.size.is_some() && !entry.regiments.is_empty() {
            return Err(Problem::new("give either a size or regiments, not both"));
        }
        let army = Self {
            regiments: regiments(scenario, side, lists, warnings)?,
            random_size: entry.size,
            morale: match entry.morale {
                Some(morale) => content::morale("morale", morale)?,
                None => Morale::FULL,
            },
        };
        if let Err(error) = army.kernel().check(&rules(lists)) {
            let mut cause = format!("{error} ({})", scenario.army_name(side));
            if army.size() == 0 {
                for warning in warnings {
                    cause += &format!(". {}", warning.trim_end_matches('.'));
                }
            }
            return Err(Problem::new(cause));
        }
        Ok(army)
    }

    fn kernel(&self) -> Army<'_> {
        let army = match self.random_size {
            Some(size) => Army::random(size),
            None => Army::of(&self.regiments),
        };
        army.with_morale(self.morale)
    }

    pub(super) fn size(&self) -> u64 {
        self.kernel().size()
    }

    /// The same mix of units at another size.
    pub(super) fn resized(&self, size: u32) -> Self {
        let old_size = self.size();
        let mut regiments = Vec::new();
        // Rounding the running sum, and not each regiment, keeps the total right.
        let mut old_sum = 0;
        let mut new_sum = 0;
        for regiment in &self.regiments {
            old_sum += u64::from(regiment.amount());
            let scaled_sum = (old_sum * u64::from(size) + old_size / 2) / old_size;
            regiments.push(Regiment::new(
                regiment.unit() as u16,
                (scaled_sum - new_sum) as u32,
            ));
            new_sum = scaled_sum;
        }
        Self {
            regiments,
            random_size: self.random_size.map(|_| size),
            morale: self.morale,
        }
    }
}

fn regiments(
    scenario: &BattleScenario,
    side: Side,
    lists: &Lists<'_>,
    warnings: &mut Vec<String>,
) -> Outcome<Vec<Regiment>> {
    let mut regiments = Vec::new();
    let mut enlisted: Vec<&UnitEntry> = Vec::new();
    let entries = &scenario.armies[side as usize].regiments;
    let units = &scenario.content.units;
    each("regiments", entries, |entry| {
        let unit = names::find("unit", &entry.unit, units, |unit| &unit.name)
            .map_err(|cause| Problem::at("unit", cause))?;
        let UnitEntry {
            name, unit_type, ..
        } = unit;
        let Some(index) = lists.units.iter().position(|valid| valid.name() == name) else {
            let army = scenario.army_name(side);
            warnings.push(format!(
                "{army}: {name} stays out, because {unit_type} is switched off."
            ));
            return Ok(());
        };
        let has_same_type = |other: &&&UnitEntry| names::same(&other.unit_type, unit_type);
        if let Some(UnitEntry { name: other, .. }) = enlisted.iter().find(has_same_type) {
            return Err(Problem::new(format!(
                "{name} and {other} are both {unit_type}; an army has one regiment of each type"
            )));
        }
        enlisted.push(unit);
        regiments.push(Regiment::new(index as u16, entry.amount));
        Ok(())
    })?;
    Ok(regiments)
}

pub(super) struct CheckedBattle<'a> {
    pub(super) scenario: &'a BattleScenario,
    /// Only the units of valid types are listed.
    lists: Lists<'a>,
    rout_at: Morale,
    terrain: Option<usize>,
    armies: [CheckedArmy; 2],
    pub(super) budget: Budget,
    pub(super) seed: u64,
    pub(super) warnings: Vec<String>,
}

impl<'a> CheckedBattle<'a> {
    pub(super) fn new(scenario: &'a BattleScenario) -> Outcome<Self> {
        let lists = valid_lists(scenario)?;
        let mut warnings = Vec::new();
        let mut army = |side: Side| {
            CheckedArmy::new(scenario, side, &lists, &mut warnings)
                .map_err(|problem| problem.inside(format!("armies[{}]", side as usize)))
        };
        Ok(Self {
            scenario,
            rout_at: content::morale("rout_at", scenario.rout_at)?,
            terrain: terrain(&scenario.terrain, &lists)?,
            armies: [army(Side::First)?, army(Side::Second)?],
            budget: Budget::from_keys(
                scenario.trials,
                scenario.precision,
                Effort::DEFAULT_PRECISION,
            )?,
            seed: scenario.seed.unwrap_or(Effort::DEFAULT_SEED),
            lists,
            warnings,
        })
    }

    pub(super) fn rules(&self) -> Rules<'_> {
        let events: &[_] = if self.scenario.special_events {
            &self.lists.events
        } else {
            &[]
        };
        rules(&self.lists)
            .with_rout_at(self.rout_at)
            .with_events(events)
    }

    pub(super) fn army(&self, side: Side) -> &CheckedArmy {
        &self.armies[side as usize]
    }

    pub(super) fn name(&self, side: Side) -> &str {
        self.scenario.army_name(side)
    }

    pub(super) fn unit_name(&self, regiment: &Regiment) -> &str {
        self.lists.units[regiment.unit()].name()
    }

    /// The battle as the kernel takes it.
    pub(super) fn kernel(&self) -> Outcome<Battle<'_>> {
        self.with_army(Side::First, self.army(Side::First))
    }

    /// The battle with another army on one side.
    pub(super) fn with_army<'b>(
        &'b self,
        side: Side,
        army: &'b CheckedArmy,
    ) -> Outcome<Battle<'b>> {
        let mut armies = self.armies.each_ref();
        armies[side as usize] = army;
        let mut battle = Battle::new(self.rules(), armies.map(CheckedArmy::kernel))?;
        if let Some(terrain) = self.terrain {
            battle = battle.with_terrain(terrain)?;
        }
        Ok(match self.scenario.attacker {
            Attacker::First => battle.with_attacker(Side::First),
            Attacker::Second => battle.with_attacker(Side::Second),
            Attacker::Random => battle,
        })
    }
}

/// The sums over an army's regiments.
#[derive(Clone, Copy, Debug)]
pub struct Totals {
    /// Of troops.
    pub troops: u64,
    /// Of every troop's attack.
    pub attack: u64,
    /// Of every troop's defence.
    pub defence: u64,
}

impl BattleScenario {
    /// An army's totals, unless it is random or at fault.
    pub fn totals(&self, side: Side) -> Option<Totals> {
        let lists = valid_lists(self).ok()?;
        let army = CheckedArmy::new(self, side, &lists, &mut Vec::new()).ok()?;
        let [attack, defence] = army.kernel().totals(&rules(&lists))?;
        Some(Totals {
            troops: army.size(),
            attack,
            defence,
        })
    }
}

fn terrain(name: &str, lists: &Lists<'_>) -> Outcome<Option<usize>> {
    if names::same(name, RANDOM) {
        return Ok(None);
    }
    let index = names::position("terrain", name, &lists.terrains, |terrain| terrain.name())
        .map_err(|cause| Problem::at("terrain", cause))?;
    Ok(Some(index))
}

fn rules<'l>(lists: &'l Lists<'_>) -> Rules<'l> {
    Rules::STANDARD
        .with_units(&lists.types, &lists.units)
        .with_terrains(&lists.terrains)
}

fn valid_lists(scenario: &BattleScenario) -> Outcome<Lists<'_>> {
    let mut lists = scenario
        .content
        .lists()
        .map_err(|problem| problem.inside("content"))?;
    let valid = scenario.valid_unit_types.as_deref().unwrap_or_default();
    each("valid_unit_types", valid, |name| {
        names::position("unit type", name, &lists.types, |name| name).map_err(Problem::new)
    })?;
    lists
        .units
        .retain(|unit| scenario.is_valid_type(lists.types[unit.unit_type()]));
    if lists.units.is_empty() {
        return Err(Problem::at(
            "valid_unit_types",
            "no unit type is switched on, so nobody can fight; switch on a type that has units",
        ));
    }
    Ok(lists)
}
