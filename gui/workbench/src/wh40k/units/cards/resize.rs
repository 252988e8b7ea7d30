//! Changes the size of a unit that no catalogue can rebuild.

use super::card::UnitCard;
use super::rows::WeaponRow;
use itertools::Itertools;

const MOST_IN_A_ROW: u32 = 1000;

impl UnitCard {
    /// The same unit with another number of models. Its largest row of models, and the weapons
    /// that most of the unit carries, make up the difference. Special weapons shrink with the unit.
    pub fn resized(&self, models: u32) -> Self {
        let mut unit = self.clone();
        let Some(largest) = self.commonest_row() else {
            return unit;
        };
        let troopers = &self.models[largest];
        let scale = Scale {
            before: self.size().max(1),
            after: models,
        };
        for row in &mut unit.models {
            row.count = scale.shrunk(row.count) as u16;
        }
        let others = unit.size() - scale.shrunk(troopers.count);
        let troopers = Scale {
            before: u32::from(troopers.count).max(1),
            after: models.saturating_sub(others).clamp(1, MOST_IN_A_ROW),
        };
        unit.models[largest].count = troopers.after as u16;
        let counts: Vec<u16> = unit.models.iter().map(|row| row.count).collect();
        for weapon in &mut unit.weapons {
            let on_bearers = weapon.count_on_bearers(&self.models, &counts);
            let count = on_bearers.unwrap_or_else(|| self.weapons_after(weapon, scale, troopers));
            weapon.count = count.min(MOST_IN_A_ROW) as u16;
        }
        unit.points = match self.sizes.iter().find(|size| size.models >= models) {
            Some(size) => size.points,
            None => {
                (u64::from(self.points) * u64::from(unit.size()) / u64::from(scale.before)) as u32
            }
        };
        unit
    }

    fn weapons_after(&self, weapon: &WeaponRow, unit: Scale, troopers: Scale) -> u32 {
        let is_special = |weapon: &WeaponRow| 2 * u32::from(weapon.count) <= troopers.before;
        if is_special(weapon) {
            return unit.shrunk(weapon.count);
        }
        let count = u32::from(weapon.count);
        let each = count / troopers.before;
        if each > 0 {
            return (count + each * troopers.after).saturating_sub(each * troopers.before);
        }
        // The models that left with special weapons had none of these.
        let specials_given_up: u32 = self
            .weapons
            .iter()
            .filter(|other| other.melee == weapon.melee && is_special(other))
            .unique_by(|other| other.weapon_name())
            .map(|other| u32::from(other.count) - unit.shrunk(other.count))
            .sum();
        (count + troopers.after + specials_given_up)
            .saturating_sub(troopers.before)
            .min(troopers.after)
    }
}

/// A number of models, before and after.
#[derive(Clone, Copy)]
struct Scale {
    before: u32,
    after: u32,
}

impl Scale {
    /// A count in proportion, rounded up. It never grows.
    fn shrunk(self, count: u16) -> u32 {
        (u32::from(count) * self.after.clamp(1, self.before)).div_ceil(self.before)
    }
}
