//! Walking, flying, running away and trampling.

use super::hits::Hit;
use super::soldier::{Place, Soldier, State};
use super::world::{COLUMNS, World, around, distance, is_inside, mount, own};
use crate::harness::ROUND;
use std::f64::consts::FRAC_PI_4;
use wargauge_kernel::morale::full::{Armour, Damage, Stat, Trait};

/// The step from a square that is so many eighths of a turn from the direction of a goal.
fn step(from: Place, goal: Place, turn: i32) -> Place {
    let bearing = f64::from(goal.1 - from.1).atan2(f64::from(goal.0 - from.0));
    let angle = ((bearing / FRAC_PI_4).round() + f64::from(turn)) * FRAC_PI_4;
    let (x, y) = (angle.cos().round(), angle.sin().round());
    (from.0 + x as i32, from.1 + y as i32)
}

impl World {
    fn has_room(&self, unit: usize, place: Place) -> bool {
        let soldier = &self.soldiers[unit];
        let is_enemy = |one: &Soldier| one.army != soldier.army && one.is_on_ground();
        is_inside(place)
            && self.size_on(place) + soldier.size() <= 10
            && !(self.soldiers.iter()).any(|one| one.place == place && is_enemy(one))
    }

    fn time_to_walk(&mut self, unit: usize, half_squares: i32) -> u32 {
        let ticks = 5000 * half_squares / self.soldiers[unit].legs().stat(Stat::Speed);
        self.dice.between(ticks * 9 / 10, ticks * 11 / 10) as u32
    }

    /// A place far beyond a unit's own edge.
    pub fn home(&self, unit: usize) -> Place {
        let Soldier { army, place, .. } = self.soldiers[unit];
        (if army == 0 { -100 } else { COLUMNS + 100 }, place.1)
    }

    pub fn open_steps(&self, unit: usize, goal: Place, turns: &[i32]) -> Vec<Place> {
        let steps = turns
            .iter()
            .map(|&turn| step(self.soldiers[unit].place, goal, turn));
        steps.filter(|&to| self.has_room(unit, to)).collect()
    }

    pub fn walk(&mut self, unit: usize, goal: Place) -> u32 {
        let Soldier { place, waited, .. } = self.soldiers[unit];
        let options = self.open_steps(unit, goal, &[-1, 0, 1]);
        let Some(to) = self.dice.least(&options, |to| distance(to, goal)) else {
            let ticks = self.time_to_walk(unit, 2);
            self.soldiers[unit].waited += ticks;
            if waited + ticks >= ROUND && distance(place, goal) > 2 * 3 {
                let sides = self.open_steps(unit, goal, &[-2, 2]);
                self.soldiers[unit].place = self.dice.pick(&sides).unwrap_or(place);
            }
            return ticks;
        };
        self.soldiers[unit].place = to;
        self.soldiers[unit].waited = 0;
        self.time_to_walk(unit, distance(place, to))
    }

    pub fn take_off(&mut self, unit: usize) -> u32 {
        self.soldiers[unit].is_airborne = true;
        self.soldiers[unit].enemy = None;
        self.tire(own(unit), self.encumbrance(own(unit)));
        3750
    }

    pub fn come_down(&mut self, unit: usize, goal: Place) {
        let mut options = around(goal, 3);
        options.retain(|&place| self.has_room(unit, place));
        let landing = self.dice.least(&options, |place| distance(place, goal));
        self.soldiers[unit].place = landing.unwrap();
        self.soldiers[unit].is_airborne = false;
    }

    pub fn flee(&mut self, unit: usize) -> u32 {
        let Soldier {
            army,
            place,
            is_airborne,
            ..
        } = self.soldiers[unit];
        let edge = if army == 0 { 0 } else { COLUMNS - 1 };
        if place.0 == edge || is_airborne {
            self.leave(unit);
            return 0;
        }
        if self.soldiers[unit].legs().unit.is(Trait::Flying) {
            return self.take_off(unit);
        }
        self.walk(unit, self.home(unit))
    }

    fn leave(&mut self, unit: usize) {
        self.soldiers[unit].state = State::Fled;
        let lingers =
            |one: &Soldier| one.own.poison > 0 || one.own.is_burning || one.own.is_bleeding;
        while self.soldiers[unit].state == State::Fled && lingers(&self.soldiers[unit]) {
            self.suffer(own(unit));
        }
    }

    pub fn trample(&mut self, unit: usize) -> Option<u32> {
        let size = self.soldiers[unit].size();
        if !self.soldiers[unit].legs().unit.is(Trait::Trampling) {
            return None;
        }
        let mut squares = self.front_of(unit);
        squares
            .retain(|&place| (self.on(place).iter()).all(|&one| self.soldiers[one].size() < size));
        let square = self.dice.pick(&squares)?;
        for victim in self.on(square) {
            let is_mounted = self.soldiers[victim].mount.is_some();
            let who = if is_mounted {
                mount(victim)
            } else {
                own(victim)
            };
            let fails = self.unharassed_defence(who) <= self.dice.three_open();
            let crush = Damage::new(7 + size as u16).with_armour(Armour::Piercing);
            let damage = if fails {
                self.roll_damage(who, &Hit::area(crush.mundane()))
            } else {
                0
            };
            self.draw_blood(who, damage);
            self.lose(who, damage.max(1));
            let mut aside = around(square, 1);
            aside.retain(|&place| place != square && self.has_room(victim, place));
            self.soldiers[victim].place = self.dice.pick(&aside).unwrap_or(square);
        }
        if self.on(square).is_empty() {
            self.soldiers[unit].place = square;
        }
        self.tire(own(unit), self.encumbrance(own(unit)));
        if self.dice.percent(25) && !self.front_of(unit).is_empty() {
            self.melee(unit);
        }
        Some(2500)
    }
}
