//! A battle scenario, checked and turned into the kernel's terms.

use super::content::{self, Lists};
use super::{ArmyEntry, Attacker, BattleScenario, RANDOM};
use crate::base::limits::each;
use crate::base::{Effort, Outcome, Problem, names};
use wargauge_kernel::phase::{Army, Battle, Morale, Regiment, Rules, Side};

/// An army that owns its regiments.
#[derive(Clone)]
pub(super) struct Host {
    regiments: Vec<Regiment>,
    random_size: Option<u32>,
    morale: Morale,
}

impl Host {
    pub(super) fn army(&self) -> Army<'_> {
        self.random_size
            .map_or(Army::of(&self.regiments), Army::random)
            .with_morale(self.morale)
    }

    /// The same mix of units at another size.
    pub(super) fn resized(&self, size: u32) -> Self {
        let (whole, mut old_so_far, mut new_so_far) = (self.army().size(), 0, 0);
        let scale = |regiment: &Regiment| {
            old_so_far += u64::from(regiment.amount());
            let before = std::mem::replace(
                &mut new_so_far,
                (old_so_far * u64::from(size) + whole / 2) / whole,
            );
            Regiment::new(regiment.unit() as u16, (new_so_far - before) as u32)
        };
        Self {
            regiments: self.regiments.iter().map(scale).collect(),
            random_size: self.random_size.map(|_| size),
            morale: self.morale,
        }
    }

    pub(super) fn regiments(&self) -> &[Regiment] {
        &self.regiments
    }
}

pub(super) struct Field<'a> {
    pub(super) scenario: &'a BattleScenario,
    /// Only the units of valid types are listed.
    lists: Lists<'a>,
    rout_at: Morale,
    terrain: Option<usize>,
    pub(super) hosts: [Host; 2],
    pub(super) effort: Effort,
    pub(super) seed: u64,
    pub(super) warnings: Vec<String>,
}

impl<'a> Field<'a> {
    pub(super) fn new(scenario: &'a BattleScenario) -> Outcome<Self> {
        let (lists, mut warnings) = (valid_lists(scenario)?, Vec::new());
        let [first, second] = Side::BOTH.map(|side| {
            host(scenario, side, &lists, &mut warnings)
                .map_err(|problem| problem.inside(format!("armies[{}]", side as usize)))
        });
        let terrain = (!names::same(&scenario.terrain, RANDOM)).then(|| {
            names::position("terrain", &scenario.terrain, &lists.terrains, |terrain| {
                terrain.name()
            })
        });
        Ok(Self {
            scenario,
            rout_at: content::morale("rout_at", scenario.rout_at)?,
            terrain: terrain
                .transpose()
                .map_err(|cause| Problem::at("terrain", cause))?,
            hosts: [first?, second?],
            effort: Effort::from_keys(
                scenario.trials,
                scenario.precision,
                Effort::DEFAULT_PRECISION,
            )?,
            seed: scenario.seed.unwrap_or(Effort::DEFAULT_SEED),
            lists,
            warnings,
        })
    }

    pub(super) fn totals(scenario: &BattleScenario, side: Side) -> Option<[u64; 3]> {
        let lists = valid_lists(scenario).ok()?;
        let host = host(scenario, side, &lists, &mut Vec::new()).ok()?;
        let [attack, defence] = host.army().totals(&rules(&lists))?;
        Some([host.army().size(), attack, defence])
    }

    pub(super) fn rules(&self) -> Rules<'_> {
        rules(&self.lists)
            .with_rout_at(self.rout_at)
            .with_events(if self.scenario.special_events {
                &self.lists.events
            } else {
                &[]
            })
    }

    pub(super) fn battle(&self) -> Outcome<Battle<'_>> {
        self.battle_of([&self.hosts[0], &self.hosts[1]])
    }

    /// The battle on the scenario's ground, between these armies.
    pub(super) fn battle_of<'b>(&'b self, hosts: [&'b Host; 2]) -> Outcome<Battle<'b>> {
        let battle = Battle::new(self.rules(), hosts.map(Host::army))?;
        let battle = self
            .terrain
            .map_or(Ok(battle), |terrain| battle.with_terrain(terrain))?;
        Ok(match self.scenario.attacker {
            Attacker::First => battle.with_attacker(Side::First),
            Attacker::Second => battle.with_attacker(Side::Second),
            Attacker::Random => battle,
        })
    }

    pub(super) fn name(&self, side: Side) -> &str {
        self.scenario.army_name(side)
    }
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

fn host(
    scenario: &BattleScenario,
    side: Side,
    lists: &Lists<'_>,
    warnings: &mut Vec<String>,
) -> Outcome<Host> {
    let ArmyEntry {
        size,
        morale,
        regiments,
        ..
    } = &scenario.armies[side as usize];
    if size.is_some() && !regiments.is_empty() {
        return Err(Problem::new("give either a size or regiments, not both"));
    }
    let mut types_seen: Vec<(usize, &str)> = Vec::new();
    let regiments = each("regiments", regiments, |entry| {
        let known = names::find("unit", &entry.unit, &scenario.content.units, |unit| {
            &unit.name
        })
        .map_err(|cause| Problem::at("unit", cause))?;
        let Some(index) = lists
            .units
            .iter()
            .position(|unit| unit.name() == known.name)
        else {
            warnings.push(format!(
                "{}: {} stays out, because {} is switched off.",
                scenario.army_name(side),
                known.name,
                known.unit_type
            ));
            return Ok(None);
        };
        let unit_type = lists.units[index].unit_type();
        if let Some((_, other)) = types_seen.iter().find(|(seen, _)| *seen == unit_type) {
            return Err(Problem::new(format!(
                "{} and {other} are both {}; an army has one regiment of each type",
                known.name, known.unit_type
            )));
        }
        types_seen.push((unit_type, &known.name));
        Ok(Some(Regiment::new(index as u16, entry.amount)))
    })?;
    let morale = morale.map_or(Ok(Morale::FULL), |value| content::morale("morale", value))?;
    let host = Host {
        regiments: regiments.into_iter().flatten().collect(),
        random_size: *size,
        morale,
    };
    let why_empty = warnings
        .iter()
        .filter(|_| host.army().size() == 0)
        .map(|warning| format!(". {}", warning.trim_end_matches('.')))
        .collect::<String>();
    host.army().check(&rules(lists)).map_err(|error| {
        Problem::new(format!("{error} ({}){why_empty}", scenario.army_name(side)))
    })?;
    Ok(host)
}
