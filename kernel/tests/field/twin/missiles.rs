//! Shots, and where they come down.

use super::hits::Hit;
use super::soldier::{Place, Soldier};
use super::world::{World, distance, own};
use std::ops::RangeInclusive;
use wargauge_kernel::morale::full::field::{Range, Weapon};
use wargauge_kernel::morale::full::{Armour, Stat};

impl World {
    fn range(&self, unit: usize, weapon: &Weapon<'_>) -> i32 {
        match weapon.range() {
            Range::Melee => 0,
            Range::Squares(squares) => squares.into(),
            Range::StrengthOver(divisor) => self.soldiers[unit].own.strength() / i32::from(divisor),
        }
    }

    pub fn longest_range(&self, unit: usize) -> i32 {
        let weapons = self.weapons(own(unit));
        let ranges = weapons.iter().map(|(_, weapon)| self.range(unit, weapon));
        ranges.max().unwrap_or(0)
    }

    /// Shoots a missile that has one of these ranges, if a target is within it.
    pub fn shoot(&mut self, unit: usize, ranges: RangeInclusive<i32>) -> Option<u32> {
        let Soldier { place, squad, .. } = self.soldiers[unit];
        let mut weapons = self.weapons(own(unit)).into_iter();
        let (slot, weapon) = weapons.find(|(_, weapon)| weapon.is_missile())?;
        let range = Some(self.range(unit, &weapon)).filter(|range| ranges.contains(range))?;
        let mut targets = self.targets(squad);
        targets.retain(|&one| {
            let target = &self.soldiers[one];
            target.is_on_ground() && distance(place, target.place) <= 2 * range
        });
        let aim = self.soldiers[self.dice.pick(&targets)?].place;
        let precision = self.soldiers[unit].own.stat(Stat::Precision) + i32::from(weapon.attack());
        let square = self.scatter(place, aim, precision);
        self.land(unit, &weapon, square);
        self.soldiers[unit].own.uses[slot] += 1;
        self.tire(own(unit), self.encumbrance(own(unit)));
        Some(self.dice.between(7000, 8000) as u32 * u32::from(weapon.reload()))
    }

    pub fn scatter(&mut self, from: Place, aim: Place, precision: i32) -> Place {
        let doubled = precision + (precision - 10).max(0);
        let score = match self.dice.below(100) {
            0..4 => doubled / 2,
            4..6 => doubled / 3,
            _ => doubled,
        };
        let (score, squares) = (score.max(1), distance(from, aim) / 2);
        if precision >= 75 || score / 2 - 2 >= squares {
            return aim;
        }
        let most = (self.dice.below(score) + squares * 5 / 4) / score;
        let mut square = aim;
        for _ in 0..self.dice.between(0, most) {
            square.0 += self.dice.between(-1, 1);
            square.1 += self.dice.between(-1, 1);
        }
        square
    }

    fn land(&mut self, shooter: usize, weapon: &Weapon<'_>, square: Place) {
        let Some(victim) = self.pick_by_size(square) else {
            return;
        };
        let on = self.rider_or_mount(victim, None);
        let damage = weapon.parts()[0].damage().unwrap();
        let air_shield = self.life(on).stat(Stat::AirShield);
        if damage.armour() != Some(Armour::Negating) && self.dice.percent(air_shield) {
            return;
        }
        let cover = 2 * self.life(on).parry() - self.life(on).fatigue / 20;
        if self.dice.holds(cover, self.size_on(square) / 2) {
            return;
        }
        let hit = Hit {
            force: self.force(own(shooter), weapon),
            zone: self.zone(false, 0),
            ..Hit::area(damage)
        };
        self.strike_with_parts(on, hit, weapon.parts());
    }
}
