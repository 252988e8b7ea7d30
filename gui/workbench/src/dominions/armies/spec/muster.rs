//! Builds armies: recruits units, and finds them leaders.

use super::army::{Army, SquadSpec};
use super::scenario::DominionsScenario;
use crate::dominions::commander::Commander;
use crate::dominions::data::{Bestiary, Nation, ReadyArmy, built_in_bestiary};
use crate::dominions::troop::Troop;
use crate::report::Side;
use itertools::Itertools;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Leader, Leadership};

const USUAL_SQUAD_SIZE: u32 = 20;

impl Army {
    /// Adds a squad of this unit. It goes under the first commander who has room for it, or else
    /// under nobody in particular.
    pub fn add_squad(&mut self, troop: Troop) {
        self.add_units(Troop {
            count: USUAL_SQUAD_SIZE,
            ..troop
        });
    }

    fn add_units(&mut self, troop: Troop) {
        let has_room = |&index: &usize| self.has_room(index, &troop);
        let commander = (0..self.commanders.len()).find(has_room);
        self.squads.push(SquadSpec {
            commander: commander.map(|index| self.commander_names().swap_remove(index)),
            units: vec![troop],
            ..SquadSpec::default()
        });
        self.find_room(self.commanders.len() + self.squads.len() - 1);
    }

    /// Adds one of this unit as a commander.
    pub fn add_commander(&mut self, troop: Troop) {
        let one = Troop { count: 1, ..troop };
        self.commanders.push(Commander::of_unit(&one, ""));
        self.find_room(self.commanders.len() - 1);
    }

    /// An army of a nation's first few kinds of troops, each under its best leader. One who can
    /// lead the whole squad comes first, and then one without magic.
    pub fn of_nation(bestiary: &Bestiary, nation: &Nation) -> Self {
        const SQUADS: usize = 3;
        let mut army = Self {
            nation: nation.name.clone(),
            ..Self::default()
        };
        let troops = nation.troops.iter().filter_map(|&id| bestiary.unit(id));
        for troop in troops.unique_by(|troop| &troop.name).take(SQUADS) {
            let kind = leadership_needed(troop);
            let leadership = |commander: &Troop| u32::from(commander.leader().of_kind(kind));
            let commanders = nation.commanders.iter().filter_map(|&id| bestiary.unit(id));
            let able = commanders.filter(|commander| leadership(commander) > 0);
            let best = able.max_by_key(|commander| {
                let most = leadership(commander);
                (most >= USUAL_SQUAD_SIZE, !commander.is_mage(), most)
            });
            let troop = Troop {
                count: best.map_or(u32::MAX, leadership).min(USUAL_SQUAD_SIZE),
                ..troop.clone()
            };
            army.add_squad_under(troop, best);
        }
        army
    }

    /// One of the built-in armies, with every unit's stats.
    pub fn ready(ready: &ReadyArmy) -> Self {
        let unit = |id: u32| built_in_bestiary().unit(id);
        let commanders = ready.commanders.iter().filter_map(|commander| {
            Some(Commander {
                items: commander.items.clone(),
                ..Commander::of_unit(unit(commander.id)?, "")
            })
        });
        let mut army = Self {
            nation: ready.nation.clone(),
            commanders: commanders.collect(),
            ..Self::default()
        };
        army.spread_out();
        for squad in &ready.squads {
            if let Some(troop) = squad.id.and_then(unit) {
                army.add_units(Troop {
                    count: squad.count,
                    ..troop.clone()
                });
            }
        }
        army
    }

    /// Adds a squad under the last commander if he is of this sort and has room, and else under a new one.
    fn add_squad_under(&mut self, troop: Troop, commander: Option<&Troop>) {
        if let Some(commander) = commander {
            let is_last = |last: &Commander| last.troop.id == commander.id;
            if !self.commanders.last().is_some_and(is_last)
                || !self.has_room(self.commanders.len() - 1, &troop)
            {
                self.add_commander(commander.clone());
            }
        }
        self.squads.push(SquadSpec {
            commander: commander.and_then(|_| self.commander_names().pop()),
            units: vec![troop],
            ..SquadSpec::default()
        });
        self.find_room(self.commanders.len() + self.squads.len() - 1);
    }

    /// Whether the commander at an index can lead these units as one more squad.
    fn has_room(&self, commander: usize, troop: &Troop) -> bool {
        let name = self.commander_names().swap_remove(commander);
        let squads = self.squads.iter();
        let led = squads.filter(|squad| squad.commander.as_ref() == Some(&name));
        let kind = leadership_needed(troop);
        let troops = led.clone().flat_map(|squad| &squad.units).chain([troop]);
        let alike = troops.filter(|other| leadership_needed(other) == kind);
        let needed: u64 = alike.map(|other| u64::from(other.count)).sum();
        let most = self.commanders[commander].troop.leader().of_kind(kind);
        led.count() < Leader::MAX_SQUADS.into() && needed <= most.into()
    }
}

/// It is the same in both games.
fn leadership_needed(troop: &Troop) -> Leadership {
    Leadership::needed_by(&troop.unit(Game::Dom6))
}

impl DominionsScenario {
    /// Has the armies fight. A simple scenario grows first, and a player with no army gets one like the enemy's.
    pub fn start_fight(&mut self) {
        if self.simple.is_some() {
            *self = self.grown();
        }
        self.fight = true;
        if self.caster.is_none() {
            self.caster = Some(self.army.clone());
        }
        self.caster
            .iter_mut()
            .chain([&mut self.army])
            .for_each(Army::spread_out);
    }

    /// Makes the enemy's army the player's, and his the enemy's. Each still attacks or defends as
    /// it did. The sets stay the player's, and whatever named a squad of the enemy's or changed a commander is cleared.
    pub fn swap_sides(&mut self) {
        let Some(caster) = &mut self.caster else {
            return;
        };
        std::mem::swap(caster, &mut self.army);
        self.defends = !self.defends;
        for reference in self.enemy_references() {
            *reference = None;
        }
        for set in &mut self.sets {
            set.changes.clear();
        }
        if let Some(vary) = &mut self.vary {
            vary.side = match vary.side {
                Side::Own => Side::Enemy,
                Side::Enemy => Side::Own,
            };
        }
    }
}
