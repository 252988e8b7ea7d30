//! Mages, whose spells are all plain areas of damage that take no gems.

use super::hits::Hit;
use super::soldier::{Place, Soldier};
use super::world::{World, distance, own};
use crate::harness::ROUND;
use wargauge_kernel::morale::full::field::Casting;
use wargauge_kernel::morale::full::{Mage, Stat};

impl World {
    fn next_spell(&self, unit: usize) -> Option<(Mage, Casting<'static>)> {
        let soldier = &self.soldiers[unit];
        let mut casters = self.field.casters().iter();
        let caster = casters.find(|caster| caster.squad() == soldier.squad)?;
        let step = soldier.spells_cast.min(caster.script().len() - 1);
        Some((caster.mage(), caster.script()[step]))
    }

    /// The square in range on which the first part would do most. The tests' mages face a dozen at most.
    fn aim(&mut self, unit: usize, spell: &Casting<'_>) -> Option<Place> {
        let Soldier { army, place, .. } = self.soldiers[unit];
        let hit = Hit::area(spell.parts()[0].damage().unwrap());
        let worth = |square: Place| -> i32 {
            let lives = self.on(square).into_iter().map(|one| self.life(own(one)));
            lives
                .map(|life| (hit.base() - hit.protection(life)).min(life.hit_points + 5))
                .sum()
        };
        let squares = self
            .quarry(army)
            .into_iter()
            .map(|one| self.soldiers[one].place);
        let in_range = squares.filter(|&at| distance(place, at) <= 2 * i32::from(spell.range()));
        let options: Vec<_> = in_range.map(|at| (at, worth(at))).collect();
        Some(self.dice.least(&options, |(_, worth)| -worth)?.0)
    }

    pub fn begin_spell(&mut self, unit: usize) -> Option<u32> {
        let (_, spell) = self.next_spell(unit)?;
        self.aim(unit, &spell)?;
        self.soldiers[unit].is_casting = true;
        Some(ROUND / 2 - 500 + self.dice.between(0, 1000) as u32)
    }

    pub fn finish_spell(&mut self, unit: usize) -> u32 {
        self.soldiers[unit].is_casting = false;
        let (mage, spell) = self.next_spell(unit).unwrap();
        let Some(aim) = self.aim(unit, &spell) else {
            return ROUND / 2;
        };
        let soldier = &mut self.soldiers[unit];
        soldier.spells_cast += 1;
        soldier.own.fatigue = (soldier.own.fatigue + mage.fatigue(&spell.cost()) as i32).min(200);
        let precision = soldier.own.stat(Stat::Precision) + i32::from(spell.precision());
        let centre = self.scatter(self.soldiers[unit].place, aim, precision);
        for part in spell.parts() {
            for square in self.area(centre, part.squares().unwrap() as usize) {
                for victim in self.on(square) {
                    for who in self.lives(victim) {
                        self.strike(who, &Hit::area(part.damage().unwrap()));
                    }
                }
            }
        }
        ROUND / 2
    }

    pub fn disturb(&mut self, unit: usize, damage: i32) {
        let chance = 25 + 100 * damage / self.life(own(unit)).whole();
        if self.soldiers[unit].is_casting && self.dice.percent(chance) {
            self.soldiers[unit].is_casting = false;
        }
    }
}
