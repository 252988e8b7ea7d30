//! The units of one game, while its table and mods are being read.

use super::bestiary::Bestiary;
use super::monster::{Monster, Reference};
use crate::base::{Outcome, Problem, names};
use std::collections::{BTreeMap, HashMap};
use wargauge_kernel::morale::Game;

const MOST_UNITS: usize = 50_000;
const MOST_WARNINGS: usize = 1_000;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) game: Game,
    /// Whether the game's own units are among them.
    pub(super) has_table: bool,
    monsters: BTreeMap<u32, Monster>,
    /// The lowest id that has had each folded name.
    ids: HashMap<String, u32>,
    warnings: Vec<String>,
}

impl Draft {
    pub(super) fn new(game: Game) -> Self {
        Self {
            game,
            has_table: false,
            monsters: BTreeMap::new(),
            ids: HashMap::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        } else if self.warnings.len() == MOST_WARNINGS {
            self.warnings
                .push("Further warnings are left out.".to_owned());
        }
    }

    pub(super) fn check_size(&self) -> Outcome<()> {
        if self.monsters.len() > MOST_UNITS {
            return Err(Problem::new(format!(
                "has more than the limit of {MOST_UNITS} units"
            )));
        }
        Ok(())
    }

    /// Adds a unit, or replaces the one with its id.
    pub(super) fn put(&mut self, id: u32, monster: Monster) {
        let lowest = self
            .ids
            .entry(names::fold(&monster.troop.name))
            .or_insert(id);
        *lowest = id.min(*lowest);
        self.monsters.insert(id, monster);
    }

    pub(super) fn get(&self, id: u32) -> Option<&Monster> {
        self.monsters.get(&id)
    }

    /// The id that a reference stands for, whether or not a unit has it.
    pub(super) fn id_of(&self, reference: &Reference) -> Option<u32> {
        match reference {
            Reference::Id(id) => Some(*id),
            Reference::Name(name) => self.ids.get(&names::fold(name)).copied(),
        }
    }

    pub(super) fn find(&self, reference: &Reference) -> Option<&Monster> {
        self.get(self.id_of(reference)?)
    }

    /// Mounts are looked up only now, so a rider may come before its mount.
    pub(super) fn finish(mut self) -> Bestiary {
        let mut units = Vec::new();
        let mut unknown_mounts = Vec::new();
        for (&id, monster) in &self.monsters {
            let mut troop = monster.to_troop(id, self.game);
            if let Some(reference) = &monster.mount {
                match self.find(reference) {
                    Some(mount) => {
                        let mount = mount.troop.unit(self.game);
                        let rider = troop
                            .unit(self.game)
                            .riding(mount.size(), mount.hit_points());
                        troop.size = Some(rider.size());
                        troop.hit_points = rider.hit_points();
                    }
                    None => unknown_mounts.push(format!(
                        "{} rides unit {reference}, which is not known, so it keeps its own size.",
                        troop.name
                    )),
                }
            }
            units.push(troop);
        }
        for warning in unknown_mounts {
            self.warn(warning);
        }
        Bestiary {
            game: self.game,
            units,
            warnings: self.warnings,
        }
    }
}
