//! Whom a squad goes for, and what a unit does on its turn.

use super::soldier::{Place, Soldier, State};
use super::world::{World, distance};
use crate::harness::ROUND;
use wargauge_kernel::morale::full::{Order, Stat, Target, Trait};

const IDLE: u32 = 1875;

impl World {
    pub fn choose_targets(&mut self) {
        for soldier in &mut self.soldiers {
            soldier.enemy = None;
        }
        for squad in 0..self.bands.len() {
            if self.round == 0 {
                self.bands[squad].target = self.ordered_target(squad);
                self.bands[squad].keeps_target = self.bands[squad].target.is_some();
            }
            if !self.bands[squad].keeps_target {
                self.bands[squad].target = self.closest_squad(squad);
            }
        }
    }

    fn ordered_target(&mut self, squad: usize) -> Option<usize> {
        let mut enemies = self.fighters(1 - self.bands[squad].army);
        enemies.retain(|&enemy| {
            let soldier = &self.soldiers[enemy];
            match self.bands[squad].orders.target() {
                Target::Closest => false,
                Target::Random => true,
                Target::Archers => self.longest_range(enemy) >= 20,
                Target::Cavalry => soldier.mount.is_some() || soldier.own.stat(Stat::Speed) >= 18,
                Target::Fliers => soldier.legs().unit.is(Trait::Flying),
                Target::Large | Target::Rear => unimplemented!("the twin has no such target"),
            }
        });
        Some(self.soldiers[self.dice.pick(&enemies)?].squad)
    }

    /// The enemies on the ground who fight, or else those who run.
    pub fn quarry(&self, army: usize) -> Vec<usize> {
        let is_chase = self.fighters(1 - army).is_empty();
        self.all(|one| one.army != army && one.is_on_ground() && one.has_run() == is_chase)
    }

    fn centre(&self, units: &[usize]) -> Option<Place> {
        let places = units.iter().map(|&one| self.soldiers[one].place);
        let (x, y) = places.fold((0, 0), |sum, place| (sum.0 + place.0, sum.1 + place.1));
        let mean = |sum: i32| (f64::from(sum) / units.len() as f64).round() as i32;
        (!units.is_empty()).then(|| (mean(x), mean(y)))
    }

    fn closest_squad(&mut self, squad: usize) -> Option<usize> {
        let members = self.all(|one| one.squad == squad && one.state == State::Fighting);
        let centre = self.centre(&members)?;
        let quarry = self.quarry(self.bands[squad].army);
        let nearest = self.least(&quarry, |one| distance(centre, one.place))?;
        Some(self.soldiers[nearest].squad)
    }

    /// The members of a squad's target.
    pub fn targets(&mut self, squad: usize) -> Vec<usize> {
        let mut quarry = self.quarry(self.bands[squad].army);
        let is_target =
            |world: &Self, one: usize| Some(world.soldiers[one].squad) == world.bands[squad].target;
        if !quarry.iter().any(|&one| is_target(self, one)) {
            self.bands[squad].target = self.closest_squad(squad);
            self.bands[squad].keeps_target = false;
        }
        quarry.retain(|&one| is_target(self, one));
        quarry
    }

    /// Where the enemy is whom a unit goes for.
    fn goal(&mut self, unit: usize) -> Option<Place> {
        let Soldier {
            army,
            squad,
            place,
            enemy,
            ..
        } = self.soldiers[unit];
        let mut enemies = self.quarry(army);
        if !enemy.is_some_and(|enemy| enemies.contains(&enemy)) {
            if !self.soldiers[unit].own.is_berserk {
                enemies = self.targets(squad);
            }
            self.soldiers[unit].enemy = self.least(&enemies, |one| distance(place, one.place));
        }
        Some(self.soldiers[self.soldiers[unit].enemy?].place)
    }

    /// Takes a unit's turn, and gives the ticks until its next.
    pub fn act(&mut self, unit: usize) -> u32 {
        let Soldier {
            is_airborne,
            state,
            place,
            ..
        } = self.soldiers[unit];
        if is_airborne && state == State::Fighting {
            let goal = self.goal(unit).unwrap_or(place);
            self.come_down(unit, goal);
        }
        if self.soldiers[unit].is_casting {
            return self.finish_spell(unit);
        }
        let ticks = self.try_to_act(unit).unwrap_or(IDLE);
        let soldier = &self.soldiers[unit];
        if soldier.own.unit.is(Trait::Quick) && !soldier.is_casting {
            ticks / 2
        } else {
            ticks
        }
    }

    fn try_to_act(&mut self, unit: usize) -> Option<u32> {
        let soldier = &self.soldiers[unit];
        if soldier.own.is_helpless() {
            return Some(ROUND);
        }
        if soldier.state == State::Fleeing {
            return Some(self.flee(unit));
        }
        let orders = self.bands[soldier.squad].orders;
        let is_berserk = soldier.own.is_berserk;
        if !self.front_of(unit).is_empty() {
            if self.dice.percent(50)
                && let Some(ticks) = self.begin_spell(unit)
            {
                return Some(ticks);
            }
            return Some(self.trample(unit).unwrap_or_else(|| self.melee(unit)));
        }
        if is_berserk {
            return self.attack(unit);
        }
        if let Some(ticks) = self.begin_spell(unit) {
            return Some(ticks);
        }
        let order = self.order_of(unit);
        if self.round < orders.hold().into() {
            return (orders.order() != Order::Fire).then(|| self.shoot(unit, 0..=255))?;
        }
        match order {
            Order::Attack => self.shoot(unit, 0..=19).or_else(|| self.attack(unit)),
            Order::KeepDistance if self.longest_range(unit) > 0 => {
                let (place, goal) = (self.soldiers[unit].place, self.goal(unit)?);
                let home = self.home(unit);
                if distance(place, goal) <= 2 * 8
                    && !self.open_steps(unit, home, &[-1, 0, 1]).is_empty()
                {
                    return Some(self.walk(unit, home));
                }
                self.fire(unit)
            }
            Order::Fire | Order::KeepDistance => self.fire(unit),
            Order::StayBehind => self.shoot(unit, 0..=255).or_else(|| self.follow(unit)),
            Order::Guard => self.guard(unit),
            Order::Cast => None,
            Order::None | Order::Retreat | Order::AdvanceAndCast => {
                unimplemented!("the twin has no such order")
            }
        }
    }

    fn order_of(&self, unit: usize) -> Order {
        let band = &self.bands[self.soldiers[unit].squad];
        match band.orders.order() {
            Order::None if band.is_commander => Order::StayBehind,
            Order::None if self.longest_range(unit) >= 20 => Order::Fire,
            Order::None => Order::Attack,
            order => order,
        }
    }

    fn fire(&mut self, unit: usize) -> Option<u32> {
        if self.longest_range(unit) == 0 {
            return self.attack(unit);
        }
        self.shoot(unit, 0..=255).or_else(|| {
            let goal = self.goal(unit)?;
            Some(self.walk(unit, goal))
        })
    }

    fn attack(&mut self, unit: usize) -> Option<u32> {
        let goal = self.goal(unit)?;
        let soldier = &self.soldiers[unit];
        if soldier.legs().unit.is(Trait::Flying) && distance(soldier.place, goal) > 2 * 3 {
            return Some(self.take_off(unit));
        }
        Some(self.walk(unit, goal))
    }

    fn follow(&mut self, unit: usize) -> Option<u32> {
        let Soldier { army, place, .. } = self.soldiers[unit];
        let mut troops = self.fighters(army);
        troops.retain(|&one| !self.bands[self.soldiers[one].squad].is_commander);
        let Some(centre) = self.centre(&troops) else {
            return self.attack(unit);
        };
        let forwards = if army == 0 { 1 } else { -1 };
        let is_left_behind = (centre.0 - place.0) * forwards > 5;
        is_left_behind.then(|| self.walk(unit, (centre.0 - 5 * forwards, centre.1)))
    }

    fn guard(&mut self, unit: usize) -> Option<u32> {
        let commander = self.bands[self.soldiers[unit].squad].commander;
        let his = |one: &Soldier| Some(one.squad) == commander && one.state == State::Fighting;
        let Some(post) = self.centre(&self.all(his)) else {
            return self.attack(unit);
        };
        (distance(self.soldiers[unit].place, post) > 2 * 2).then(|| self.walk(unit, post))
    }
}
