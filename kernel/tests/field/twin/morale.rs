//! Fear, rage, the checks of squads and the rout of armies.

use super::soldier::{Life, Soldier, State};
use super::world::{World, around};
use wargauge_kernel::morale::full::{Stat, Trait};

impl World {
    /// Those of a squad who count in its checks.
    pub fn members(&self, squad: usize) -> Vec<usize> {
        self.all(|one| one.squad == squad && one.state == State::Fighting && !one.is_riderless)
    }

    /// A wound or a death is a problem for the whole squad, and another for its victim.
    pub fn trouble(&mut self, victim: usize) {
        if self.soldiers[victim].state != State::Fighting || self.soldiers[victim].is_riderless {
            return;
        }
        for member in self.members(self.soldiers[victim].squad) {
            self.soldiers[member].problems += 1;
        }
        self.soldiers[victim].problems += 1;
    }

    pub fn enrage(&mut self, unit: usize) {
        let soldier = &mut self.soldiers[unit];
        let is_able = soldier.state == State::Fighting && !soldier.own.is_helpless();
        if is_able && soldier.own.unit.is(Trait::Berserker) {
            soldier.own.is_berserk |= self.dice.three_open() < soldier.current_morale();
        }
    }

    pub fn spread_fear(&mut self) {
        for bearer in self.all(|one| one.is_on_ground() && one.own.stat(Stat::Fear) >= 5) {
            let Soldier { army, place, .. } = self.soldiers[bearer];
            let fear = self.soldiers[bearer].own.stat(Stat::Fear);
            let pulses = (fear + 6) / 24 + i32::from(self.dice.below(24) < (fear + 6) % 24);
            for _ in 0..pulses {
                let square = self.dice.pick(&around(place, 1)).unwrap();
                for victim in self.on(square) {
                    if self.soldiers[victim].army != army {
                        self.frighten(victim, fear / 5);
                    }
                }
            }
        }
    }

    fn frighten(&mut self, victim: usize, strength: i32) {
        let soldier = &mut self.soldiers[victim];
        if soldier.state != State::Fighting {
            return;
        }
        soldier.malus = soldier.malus.max(strength);
        self.bands[soldier.squad].has_felt_fear = true;
        let must_check = !std::mem::replace(&mut soldier.has_checked, true);
        if must_check && !self.dice.holds(soldier.current_morale(), 6) {
            self.rout(victim);
        }
    }

    fn rout(&mut self, unit: usize) {
        let soldier = &mut self.soldiers[unit];
        if !soldier.is_fearless() {
            soldier.state = State::Fleeing;
            soldier.is_casting = false;
            self.bands[soldier.squad].has_seen_rout = true;
        }
    }

    /// The share of an army's hit points that it has lost.
    fn losses(&self, army: usize) -> f64 {
        let left = |one: &Soldier| {
            let of_mount = |mount: &Life| f64::from(mount.hit_points) / 4.0;
            if !one.is_on_field() || one.is_riderless {
                0.0
            } else {
                f64::from(one.own.hit_points) + one.mount.as_ref().map_or(0.0, of_mount)
            }
        };
        let own = || self.soldiers.iter().filter(|one| one.army == army);
        let lost: f64 = own().map(|one| (one.weight - left(one)).max(0.0)).sum();
        lost / own().map(|one| one.weight).sum::<f64>()
    }

    pub fn check_morale(&mut self, army: usize) {
        let losses = self.losses(army);
        let squads: Vec<_> = (0..self.bands.len())
            .filter(|&squad| self.bands[squad].army == army)
            .collect();
        for &squad in &squads {
            if self.must_check(squad, losses) && !self.squad_holds(squad) {
                for member in self.members(squad) {
                    self.rout(member);
                }
            }
            self.bands[squad].has_felt_fear = false;
        }
        let commanders = || {
            squads
                .iter()
                .filter(|&&squad| self.bands[squad].is_commander)
        };
        let is_leaderless =
            commanders().count() > 0 && commanders().all(|&squad| self.members(squad).is_empty());
        let is_out_of_time = self.round + 1 >= [150, 170][army];
        if losses >= 0.75 || is_leaderless || is_out_of_time {
            for unit in self.fighters(army) {
                self.rout(unit);
            }
        }
        self.send_mounts_away(army);
        for soldier in self.soldiers.iter_mut().filter(|one| one.army == army) {
            soldier.problems = 0;
            soldier.has_checked = false;
            if soldier.malus > 0 && self.dice.percent(50) {
                soldier.malus -= 1;
            }
            soldier.own.is_berserk &= self.round + 1 < 100;
            if self.round + 1 >= 200 && soldier.is_on_field() {
                soldier.state = State::Dead;
            }
        }
    }

    /// A riderless mount runs once any of its squad has, or when nobody else fights.
    fn send_mounts_away(&mut self, army: usize) {
        let fighters = self.fighters(army);
        let are_alone = fighters.iter().all(|&one| self.soldiers[one].is_riderless);
        for unit in fighters {
            let Soldier {
                squad,
                is_riderless,
                ..
            } = self.soldiers[unit];
            if is_riderless && (are_alone || self.bands[squad].has_seen_rout) {
                self.soldiers[unit].state = State::Fleeing;
            }
        }
    }

    fn starting_size(&self, squad: usize) -> i32 {
        self.all(|one| one.squad == squad).len() as i32
    }

    fn must_check(&mut self, squad: usize, army_losses: f64) -> bool {
        let members = self.members(squad);
        let Some(problems) = members.iter().map(|&one| self.soldiers[one].problems).max() else {
            return false;
        };
        let (left, start) = (members.len() as i32, self.starting_size(squad));
        self.bands[squad].has_felt_fear
            || army_losses >= 0.5
            || (problems > left / 2 && left <= start * 80 / 100)
            || (problems > 0 && left <= start * 30 / 100)
            || (problems > 0 && problems >= left / 2 && left <= self.dice.between(1, 4))
    }

    fn squad_holds(&mut self, squad: usize) -> bool {
        let members = self.members(squad);
        let (left, start) = (members.len() as i32, self.starting_size(squad));
        let morale = |&one: &usize| (self.soldiers[one].morale - self.soldiers[one].malus).min(30);
        let mean = (left / 2 + members.iter().map(morale).sum::<i32>()) / left;
        self.dice.holds(mean + (start / 2 + 5 * left) / start, 14)
    }
}
