//! Puts units and items together from the weapons, armour, mounts and shapes that they name.

use super::armour::{self, Armour};
use super::columns::UNLISTED_POWERS;
use super::item_row::ItemRow;
use super::monster::{Monster, Reference};
use super::register::Register;
use super::weapon_row::WeaponRow;
use crate::base::{Outcome, Problem, names};
use crate::dominions::item::Item;
use crate::dominions::troop::{Troop, WeaponSpec};
use std::collections::{BTreeMap, HashSet};
use wargauge_kernel::morale::Game;

/// Each unit holds its own copy of its mount, its shapes, their weapons and those weapons' effects. The game has some 20,000.
const MOST_COPIES: usize = 1_000_000;

/// Everything that a unit or an item may name.
pub(super) struct Parts<'a> {
    pub(super) game: Game,
    pub(super) monsters: &'a Register<Monster>,
    pub(super) armours: &'a Register<Armour>,
    pub(super) weapons: &'a Register<WeaponRow>,
    /// Whether the game's own are among them, so that an unknown one is worth a warning.
    pub(super) has_armour_table: bool,
    pub(super) has_weapon_table: bool,
}

pub(super) struct Assembly<'a> {
    parts: Parts<'a>,
    /// Each weapon by its id, or words for one that is not simulated.
    specs: BTreeMap<u32, Result<WeaponSpec, String>>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(parts: Parts<'a>) -> Self {
        let rows = parts.weapons.iter();
        Self {
            specs: rows
                .map(|(id, row)| (id, row.spec(parts.weapons)))
                .collect(),
            parts,
            warnings: Vec::new(),
        }
    }

    /// The weapons that are simulated.
    pub(super) fn weapons(&self) -> Vec<WeaponSpec> {
        self.specs.values().flatten().cloned().collect()
    }

    /// Every unit, by rising id.
    pub(super) fn units(&mut self) -> Outcome<Vec<Troop>> {
        let mut units = Vec::new();
        let mut copies = 0;
        for (id, monster) in self.parts.monsters.iter() {
            let unit = self.unit(id, monster);
            copies += unit.pieces();
            if copies > MOST_COPIES {
                return Err(Problem::new(format!(
                    "the units of the tables and mods have more than the limit of {MOST_COPIES} shapes, weapons and effects in all"
                )));
            }
            units.push(unit);
        }
        Ok(units)
    }

    fn unit(&mut self, id: u32, monster: &Monster) -> Troop {
        self.warn_of_unknown_parts(id, monster);
        let mount = monster
            .mount
            .as_ref()
            .and_then(|mount| self.parts.monsters.entry(mount));
        let mut troop = self.body(id, monster, mount.is_some());
        if let Some((id, mount)) = mount {
            let mut ridden = self.body(id, mount, true);
            if mount.next_shape(id).is_some() {
                ridden.left_out.push("other shapes".to_owned());
            }
            troop.hit_points = troop.hit_points.max(1);
            if ridden.size > troop.size {
                troop.rider_size = std::mem::replace(&mut troop.size, ridden.size);
            }
            troop.mount = Some(Box::new(ridden));
        }
        self.add_shapes(&mut troop, id, monster);
        if self.parts.game == Game::Dom6 {
            let companions = mount.map_or(0, |(_, mount)| self.price_of_companions(monster, mount));
            let (as_troop, as_commander) = monster.gold(companions);
            troop.gold = as_troop;
            troop.commander_gold = Some(as_commander).filter(|&gold| gold != as_troop);
        }
        troop
    }

    /// A unit with its weapons and armour, but with no mount, further shape or price.
    fn body(&self, id: u32, monster: &Monster, is_mounted: bool) -> Troop {
        let mut troop = monster.to_troop(id, self.parts.game);
        let pieces = monster
            .armour
            .iter()
            .filter_map(|piece| self.parts.armours.find(piece));
        troop.armour = armour::worn(&pieces.collect::<Vec<_>>());
        if self.parts.game == Game::Dom5 {
            // Its armies do not fight, and the rest bears only on that.
            troop.left_out.clear();
            return troop;
        }
        for reference in &monster.weapons {
            match self.weapon(reference, is_mounted) {
                Some(Ok(weapon)) if troop.weapons.len() < Troop::MOST_WEAPONS => {
                    troop.weapons.push(weapon)
                }
                Some(Ok(weapon)) => troop.left_out.push(format!("its further {}", weapon.name)),
                Some(Err(words)) if !troop.left_out.contains(&words) => troop.left_out.push(words),
                Some(Err(_)) | None => {}
            }
        }
        if troop.weapons.is_empty() && self.parts.has_weapon_table {
            troop.weapons = troop.wielded();
        }
        troop
    }

    /// A weapon or words for it, unless its owner does not use it.
    fn weapon(
        &self,
        reference: &Reference,
        is_mounted: bool,
    ) -> Option<Result<WeaponSpec, String>> {
        match self.parts.weapons.entry(reference) {
            Some((id, row)) => self
                .specs
                .get(&id)
                .filter(|_| row.is_used(is_mounted))
                .cloned(),
            None if self.parts.has_weapon_table => {
                Some(Err(format!("its unknown weapon {reference}")))
            }
            None => Some(Err(
                "the weapons of weapons.csv, which is missing".to_owned()
            )),
        }
    }

    fn add_shapes(&self, troop: &mut Troop, id: u32, monster: &Monster) {
        let mut seen = vec![id];
        let mut next = monster.next_shape(id);
        while let Some(reference) = next {
            match self.parts.monsters.entry(&reference) {
                // A mod may chain shapes in a ring.
                Some((id, shape)) if !seen.contains(&id) && seen.len() <= Troop::MOST_SHAPES => {
                    troop.shapes.push(self.body(id, shape, false));
                    seen.push(id);
                    next = shape.next_shape(id);
                }
                Some(_) | None => {
                    return troop
                        .left_out
                        .push(format!("its further shape {reference}"));
                }
            }
        }
    }

    fn price_of_companions(&self, rider: &Monster, mount: &Monster) -> i32 {
        let co_rider = rider
            .co_rider
            .as_ref()
            .and_then(|other| self.parts.monsters.find(other));
        let mounts = mount.price.own().saturating_mul(rider.mounts.max(1).into());
        let co_riders = co_rider.unwrap_or(rider).price.own();
        mounts.saturating_add(co_riders.saturating_mul(rider.riders.saturating_sub(1).into()))
    }

    fn warn_of_unknown_parts(&mut self, id: u32, monster: &Monster) {
        let (parts, name) = (&self.parts, monster.troop.name.trim());
        for piece in monster.armour.iter().filter(|_| parts.has_armour_table) {
            if parts.armours.find(piece).is_none() && !is_slip_of_the_game(id, piece) {
                self.warnings.push(format!(
                    "{name} wears armour {piece}, which is not known, so it goes without."
                ));
            }
        }
        for weapon in monster.weapons.iter().filter(|_| parts.has_weapon_table) {
            if parts.weapons.find(weapon).is_none() {
                self.warnings.push(format!(
                    "{name} has weapon {weapon}, which is not known, so it goes without."
                ));
            }
        }
        if let Some(mount) = monster
            .mount
            .as_ref()
            .filter(|mount| parts.monsters.find(mount).is_none())
        {
            self.warnings.push(format!(
                "{name} rides unit {mount}, which is not known, so it keeps its own size."
            ));
        }
    }

    /// Every item. Scenarios know one only by its name, so a later namesake has its id added.
    pub(super) fn items(&self, rows: &Register<ItemRow>) -> Vec<Item> {
        let mut taken = HashSet::new();
        let mut items = Vec::new();
        for (id, row) in rows.iter() {
            let mut item = self.item(id, row);
            if !taken.insert(names::fold(&item.name)) {
                item.name = format!("{} ({id})", item.name);
            }
            items.push(item);
        }
        items
    }

    fn item(&self, id: u32, row: &ItemRow) -> Item {
        let mut item = Item {
            id: Some(id),
            name: row.item.name.trim().to_owned(),
            left_out: row.left_out.iter().cloned().collect(),
            ..row.item.clone()
        };
        for (name, power) in UNLISTED_POWERS {
            if item.name == name && item.left_out.is_empty() {
                item.left_out.push(power.to_owned());
            }
        }
        let weapon = row.weapon.as_ref();
        match weapon.and_then(|weapon| {
            self.weapon(weapon, false)
                .or_else(|| self.weapon(weapon, true))
        }) {
            Some(Ok(weapon)) => item.weapon = Some(weapon),
            Some(Err(words)) => item.left_out.push(words),
            None => {}
        }
        if let Some(reference) = &row.armour {
            item.armour = self.parts.armours.find(reference).map(Armour::piece);
            if item.armour.is_none() {
                item.left_out
                    .push(format!("its unknown armour {reference}"));
            }
        }
        item
    }
}

/// Dominions 6 gives its Immortal an armour that its own table lacks. No player can mend that.
fn is_slip_of_the_game(unit: u32, armour: &Reference) -> bool {
    matches!((unit, armour), (942, Reference::Id(502)))
}
