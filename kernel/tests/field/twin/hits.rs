//! The damage roll, what may still stop it, wounds and death.

use super::soldier::{Life, State};
use super::world::{World, own, shape};
use wargauge_kernel::morale::full::field::Who;
use wargauge_kernel::morale::full::{Armour, Damage, Edge, Element, Harm, Source, Stat, Trait};

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Everywhere,
    Head,
    Torso,
    Limb,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub damage: Damage,
    pub force: i32,
    pub zone: Zone,
    pub is_on_shield: bool,
}

impl Hit {
    pub fn area(damage: Damage) -> Self {
        Self {
            damage,
            force: 0,
            zone: Zone::Everywhere,
            is_on_shield: false,
        }
    }

    /// Damage does not tell its edge, but adding the one that it has changes nothing.
    fn has(&self, edge: Edge) -> bool {
        self.damage.with_edge(edge) == self.damage
    }

    pub fn base(&self) -> i32 {
        let base = i32::from(self.damage.amount()) + self.force;
        if self.has(Edge::Blunt) && self.zone == Zone::Head {
            base * 5 / 4
        } else {
            base
        }
    }

    pub fn protection(&self, life: &Life) -> i32 {
        let mut natural = i32::from(life.unit.natural_protection()) + life.rage();
        if self.damage.is_mundane() {
            natural = natural.max(life.stat(Stat::Invulnerability));
        }
        let layered = |armour: u8| {
            let (natural, armour) = (f64::from(natural), f64::from(armour));
            natural + armour - natural * armour / 40.0
        };
        let head = layered(life.unit.head_armour());
        let body = layered(life.unit.body_armour());
        let mut whole = match self.zone {
            Zone::Everywhere => (9.0 * body + head) / 10.0,
            Zone::Head => head,
            Zone::Torso | Zone::Limb => body,
        }
        .round() as i32;
        if self.is_on_shield {
            whole += life.stat(Stat::ShieldProtection) * life.shield / 100;
        }
        let pierced = if self.has(Edge::Pierce) {
            whole * 15 / 100
        } else {
            0
        };
        match self.damage.armour() {
            None => whole - pierced,
            Some(Armour::Piercing) => whole / 2 - pierced,
            Some(Armour::Negating) => 0,
        }
    }
}

impl World {
    pub fn roll_damage(&mut self, on: Who, hit: &Hit) -> i32 {
        let (attack_roll, protection_roll) = (self.dice.drn(), self.dice.drn());
        let life = self.life(on);
        let bypass_roll = match life.fatigue {
            ..50 => 2,
            50..100 => 3,
            100.. => 4,
        };
        let mut protection = hit.protection(life);
        if protection_roll <= bypass_roll {
            protection = protection * 3 / 4;
        }
        let mut resistance = hit
            .damage
            .element()
            .map_or(0, |element| life.resistance(element));
        if hit.damage.harm() == Harm::Fatigue {
            resistance *= 2;
        }
        let lead = hit.base() + attack_roll - protection - resistance - protection_roll;
        let mut damage = lead.max(0) * (100 - 2 * resistance).max(0) / 100;
        if hit.has(Edge::Slash) {
            damage = damage * 5 / 4;
        }
        if hit.damage.capped() == hit.damage {
            damage = damage.min(1);
        }
        if hit.is_on_shield {
            self.batter_shield(on, hit, attack_roll);
        }
        damage
    }

    /// A weapon's hit, and then its later parts.
    pub fn strike_with_parts(&mut self, on: Who, hit: Hit, parts: &[Source]) {
        let images = self.life(on).images;
        if self.dice.below(images + 1) > 0 {
            self.life_mut(on).images -= 1;
            return;
        }
        let has_wounded = self.strike(on, &hit);
        for part in &parts[1..] {
            if has_wounded || !part.needs_wound() {
                self.strike(on, &Hit::area(part.damage().unwrap()));
            }
        }
    }

    /// Tells whether it did damage.
    pub fn strike(&mut self, on: Who, hit: &Hit) -> bool {
        if !self.is_alive(on) {
            return false;
        }
        let unit = self.life(on).unit;
        if hit.damage.is_mundane() && unit.is(Trait::Ethereal) && self.dice.percent(75) {
            return false;
        }
        let mut damage = self.roll_damage(on, hit);
        if self.dice.percent(50) {
            damage = (damage - self.life(on).stat(Stat::ProtectiveForce)).max(0);
        }
        if hit.damage.harm() == Harm::Fatigue {
            self.tire(on, damage);
            return damage > 0;
        }
        if damage > 0 && std::mem::take(&mut self.life_mut(on).has_twist_fate) {
            return false;
        }
        if hit.damage.element() == Some(Element::Poison) {
            self.life_mut(on).poison += damage;
            return damage > 0;
        }
        let (left, whole) = (self.life(on).hit_points, self.life(on).whole());
        if hit.zone == Zone::Limb {
            damage = damage.min(whole / 2);
        }
        if hit.zone == Zone::Head && hit.has(Edge::Slash) && 2 * damage >= whole {
            damage = damage.max(left);
        }
        if damage >= left && unit.is(Trait::Lucky) && self.dice.percent(75) {
            return false;
        }
        let is_fire = hit.damage.element() == Some(Element::Fire);
        let can_burn =
            is_fire && self.life(on).resistance(Element::Fire) < 10 && !unit.is(Trait::Ethereal);
        if can_burn && self.dice.percent(4 * hit.base()) {
            self.life_mut(on).is_burning = true;
        }
        if hit.damage.element().is_none() {
            self.draw_blood(on, damage);
        }
        self.lose(on, damage);
        damage > 0
    }

    fn batter_shield(&mut self, on: Who, hit: &Hit, attack_roll: i32) {
        let bonus = 50 * i32::from(hit.has(Edge::Slash)) + 25 * i32::from(hit.has(Edge::Blunt));
        let blow = (hit.base() + attack_roll) * (100 + bonus) / 100;
        let breaks_again = self.dice.percent(25);
        let life = self.life_mut(on);
        let sturdiness = life.stat(Stat::ShieldProtection);
        if blow >= 5 * sturdiness || (blow >= 3 * sturdiness && life.shield < 100 && breaks_again) {
            life.shield = 50;
        } else if blow >= 3 * sturdiness {
            life.shield = life.shield.min(80);
        }
    }

    pub fn draw_blood(&mut self, on: Who, damage: i32) {
        let life = self.life(on);
        let is_living = !life.unit.is(Trait::Undead) && !life.unit.is(Trait::Inanimate);
        if is_living && self.dice.below(4 * life.whole()) < damage {
            self.life_mut(on).is_bleeding = true;
        }
    }

    pub fn lose(&mut self, on: Who, damage: i32) {
        if damage == 0 || !self.is_alive(on) {
            return;
        }
        let unit = usize::from(on.unit);
        let life = self.life_mut(on);
        life.hit_points -= damage;
        let (left, whole) = (life.hit_points, life.whole());
        if left <= 0 {
            return self.fall(on);
        }
        if !on.is_mount {
            self.disturb(unit, damage);
            self.enrage(unit);
            if 5 * left <= 4 * whole || self.members(self.soldiers[unit].squad).len() <= 4 {
                self.trouble(unit);
            }
        }
    }

    fn fall(&mut self, who: Who) {
        let unit = usize::from(who.unit);
        if let Some(next) = self.life(who).unit.next_shape() {
            *self.life_mut(who) = Life::new(shape(&self.field, next));
        } else if who.is_mount {
            let height = self.soldiers[unit].size() - self.soldiers[unit].own_size();
            self.soldiers[unit].mount = None;
            let fall = Damage::new(height as u16).with_armour(Armour::Negating);
            self.strike(own(unit), &Hit::area(fall));
        } else {
            self.trouble(unit);
            let soldier = &mut self.soldiers[unit];
            match soldier
                .mount
                .take()
                .filter(|_| soldier.state != State::Fled)
            {
                Some(mount) => {
                    soldier.morale = mount.unit.morale();
                    soldier.own = mount;
                    soldier.is_riderless = true;
                    if soldier.morale < 12 {
                        soldier.state = State::Fleeing;
                    }
                }
                None => soldier.state = State::Dead,
            }
        }
    }

    pub fn tire(&mut self, who: Who, fatigue: i32) {
        let life = self.life_mut(who);
        let excess = (life.fatigue + fatigue - 200).max(0);
        life.fatigue = (life.fatigue + fatigue).min(200);
        life.is_berserk &= !life.is_helpless();
        let damage = excess / 50 + i32::from(self.dice.below(50) < excess % 50);
        self.lose(who, damage);
    }
}
