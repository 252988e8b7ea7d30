//! Blows, and all that comes before their damage.

use super::hits::{Hit, Zone};
use super::soldier::State;
use super::world::{World, mount, own};
use crate::troops::fire;
use wargauge_kernel::morale::full::field::{Quality, Strength, Weapon, Who};
use wargauge_kernel::morale::full::{Stat, Trait};

type Arm = (usize, Weapon<'static>);

fn only_if(applies: bool, amount: i32) -> i32 {
    if applies { amount } else { 0 }
}

impl World {
    fn melee_weapons(&self, who: Who) -> Vec<Arm> {
        let mut weapons = self.weapons(who);
        weapons.retain(|(_, weapon)| !weapon.is_missile());
        weapons
    }

    /// The lengths of the weapons that he wields.
    fn wielded(&self, who: Who) -> Vec<i32> {
        let weapons = self.melee_weapons(who).into_iter().map(|arm| arm.1);
        let wielded = weapons.filter(|weapon| !weapon.is(Quality::Intrinsic));
        wielded.map(|weapon| weapon.length().into()).collect()
    }

    fn is_rider(&self, who: Who) -> bool {
        !who.is_mount && self.soldier(who).mount.is_some()
    }

    pub fn encumbrance(&self, who: Who) -> i32 {
        let life = self.life(who);
        let armour = life.stat(Stat::ArmourEncumbrance) / if self.is_rider(who) { 2 } else { 1 };
        let further_weapons = (self.wielded(who).len() as i32 - 1).max(0);
        let own = life.stat(Stat::Encumbrance);
        only_if(own > 0, own + armour + further_weapons)
    }

    fn attack_skill(&self, who: Who, weapon: &Weapon<'_>, on: Who) -> i32 {
        let (life, lengths) = (self.life(who), self.wielded(who));
        let clumsiness = (lengths.iter().sum::<i32>() - life.stat(Stat::Ambidexterity)).max(0);
        life.skill(life.stat(Stat::Attack) + i32::from(weapon.attack()) + life.rage())
            - life.fatigue / 20
            - self.life(on).stat(Stat::Blur)
            - only_if(lengths.len() > 1, clumsiness)
            - only_if(weapon.is(Quality::TwoHanded) && self.is_rider(who), 3)
            + only_if(
                weapon.is(Quality::Flail) && self.life(on).unit.parry() > 0,
                2,
            )
    }

    pub fn unharassed_defence(&self, who: Who) -> i32 {
        let life = self.life(who);
        let weapons = self.melee_weapons(who);
        let of_weapons: i32 = weapons.iter().map(|arm| i32::from(arm.1.defence())).sum();
        let defence = life.skill(life.stat(Stat::Defence) + of_weapons - life.rage())
            + only_if(who.is_mount, self.soldier(who).own.stat(Stat::SkilledRider))
            - life.fatigue / 10
            - only_if(self.soldier(who).state == State::Fleeing, 4);
        only_if(!life.is_helpless(), defence.max(0))
    }

    fn defence(&self, who: Who) -> i32 {
        let life = self.life(who);
        let harassment = life.harassment.round() as i32 - life.stat(Stat::Unsurroundable);
        (self.unharassed_defence(who) - harassment.max(0)).max(0)
    }

    fn morale_of(&self, who: Who) -> i32 {
        if who.is_mount {
            self.life(who).unit.morale() + self.soldier(who).own.stat(Stat::SkilledRider)
        } else {
            self.soldier(who).current_morale()
        }
    }

    fn length(&self, who: Who, weapon: &Weapon<'_>) -> i32 {
        i32::from(weapon.length()) + only_if(self.size_of(who) >= 6, 1)
    }

    pub fn melee(&mut self, unit: usize) -> u32 {
        for who in [own(unit), mount(unit)] {
            if !self.is_alive(who) || self.life(who).is_helpless() {
                continue;
            }
            let attacker = self.life(who).unit;
            let is_itself = |world: &Self| world.is_alive(who) && world.life(who).unit == attacker;
            for arm in self.melee_weapons(who) {
                let Some(square) = self.dice.pick(&self.front_of(unit)) else {
                    break;
                };
                let victim = self.pick_by_size(square).unwrap();
                let reach = self.soldiers[unit].size() + i32::from(arm.1.length());
                let on = self.rider_or_mount(victim, Some(reach));
                for _ in 0..arm.1.blows() {
                    if is_itself(self) && self.is_alive(on) {
                        self.swing(who, arm, on);
                    }
                }
            }
            if self.is_alive(who) {
                self.tire(who, self.encumbrance(who));
            }
        }
        self.dice.between(7000, 8000) as u32
    }

    /// Which of the two is struck, by a blow of this reach or by a missile.
    pub fn rider_or_mount(&mut self, unit: usize, reach: Option<i32>) -> Who {
        let soldier = &self.soldiers[unit];
        let size = soldier.size();
        let by_bulk = 25 * (size - soldier.own_size() - 2).clamp(0, 3);
        let chance = match reach {
            None => 50,
            Some(reach) if size >= reach + 2 => 100,
            Some(reach) => (30 + 10 * (size - reach)).max(10),
        };
        if soldier.mount.is_some() && (self.dice.percent(by_bulk) || self.dice.percent(chance)) {
            mount(unit)
        } else {
            own(unit)
        }
    }

    fn swing(&mut self, by: Who, (slot, weapon): Arm, on: Who) {
        let awe = self.life(on).stat(Stat::Awe);
        let feels_awe = awe > 0 && !self.life(by).unit.is(Trait::Mindless);
        if feels_awe && !self.dice.holds(self.morale_of(by), 10 + awe) {
            return;
        }
        let attacker = self.life(by).unit;
        let has_fallen = |world: &Self| !world.is_alive(by) || world.life(by).unit != attacker;
        if self.is_repelled(by, &weapon, own(on.unit.into())) || has_fallen(self) {
            return;
        }
        let flames = self.life(on).stat(Stat::FireShield) - i32::from(weapon.length());
        if flames > 0 {
            self.strike(by, &Hit::area(fire(flames as u16)));
            if has_fallen(self) {
                return;
            }
        }
        let lead = self.attack_skill(by, &weapon, on) + self.dice.drn()
            - (self.defence(on) + self.dice.drn());
        self.life_mut(on).harassment += 1.0;
        if lead <= 0 {
            return;
        }
        let mut hit = self.blow(by, &weapon, on);
        hit.force += self.charge(by, &weapon, on);
        hit.is_on_shield = lead <= self.life(on).parry();
        let life = self.life_mut(by);
        life.uses[slot] = life.uses[slot].saturating_add(1);
        self.strike_with_parts(on, hit, weapon.parts());
    }

    fn is_repelled(&mut self, attacker: Who, weapon: &Weapon<'_>, defender: Who) -> bool {
        let longest = (self.melee_weapons(defender).into_iter().map(|arm| arm.1))
            .rev()
            .max_by_key(Weapon::length);
        let Some(longest) = longest else {
            return false;
        };
        let longer_by = self.length(defender, &longest) - self.length(attacker, weapon);
        let is_able =
            !self.life(defender).is_helpless() && self.soldier(defender).state == State::Fighting;
        if longer_by <= 0 || !is_able {
            return false;
        }
        let penalty = (2.0 * self.life(defender).repels).round() as i32;
        let lead = self.attack_skill(defender, &longest, attacker) - penalty + self.dice.drn()
            - (self.defence(attacker) + self.dice.drn());
        self.life_mut(defender).repels += 1.0;
        self.life_mut(attacker).harassment += 1.0;
        if lead <= 0 {
            return false;
        }
        if !self
            .dice
            .holds(self.morale_of(attacker) - longer_by, 10 + lead / 2)
        {
            return true;
        }
        let mut hit = self.blow(defender, &longest, attacker);
        hit.damage = hit.damage.capped();
        self.strike(attacker, &hit);
        false
    }

    fn blow(&mut self, by: Who, weapon: &Weapon<'_>, on: Who) -> Hit {
        let (size, target) = (self.soldier(by).size(), self.size_of(on));
        let shortfall = target - size - i32::from(weapon.length());
        Hit {
            force: self.force(by, weapon),
            zone: self.zone(size >= target + 2, shortfall),
            ..Hit::area(weapon.parts()[0].damage().unwrap())
        }
    }

    pub fn force(&self, who: Who, weapon: &Weapon<'_>) -> i32 {
        let strength = self.life(who).strength();
        let added = match weapon.strength() {
            Strength::Full if weapon.is(Quality::TwoHanded) => strength * 5 / 4,
            Strength::Full => strength,
            Strength::Half => strength / 2,
            Strength::Third => strength / 3,
            Strength::None => 0,
        };
        added - i32::from(weapon.damage_penalty())
    }

    /// Rolls again until it has a part that is within reach.
    pub fn zone(&mut self, is_from_above: bool, shortfall: i32) -> Zone {
        loop {
            let (zone, allowed) = match self.dice.below(10) {
                0..5 => (Zone::Torso, 1),
                5 | 6 => (Zone::Limb, 2),
                7 => (Zone::Head, 0),
                8 if is_from_above => (Zone::Head, 0),
                _ => (Zone::Limb, i32::MAX),
            };
            if shortfall <= allowed {
                return zone;
            }
        }
    }

    fn charge(&mut self, by: Who, weapon: &Weapon<'_>, on: Who) -> i32 {
        if !weapon.is(Quality::Charge) || self.life(by).has_charged {
            return 0;
        }
        self.life_mut(by).has_charged = true;
        let flies = |who: Who| self.soldier(who).legs().unit.is(Trait::Flying);
        let soldier = self.soldier(by);
        let bonus = if flies(by) {
            2 * soldier.size()
        } else {
            only_if(
                !flies(on),
                soldier.size() + soldier.legs().stat(Stat::Speed) / 4,
            )
        };
        bonus.min(self.life(by).strength() / if weapon.is(Quality::Heavy) { 1 } else { 2 })
    }
}
