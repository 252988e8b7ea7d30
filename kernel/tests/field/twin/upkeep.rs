//! The end of a round: clouds, lasting harm, regeneration and rest.

use super::hits::Hit;
use super::world::World;
use wargauge_kernel::morale::full::field::Who;
use wargauge_kernel::morale::full::{Armour, Damage, Element, Harm, Stat};

fn percent_rounded_up(amount: i32, percent: i32) -> i32 {
    (amount * percent + 99) / 100
}

impl World {
    pub fn end_round(&mut self) {
        self.lay_clouds();
        self.breathe_clouds();
        for unit in self.all(|one| one.is_on_field()) {
            for who in self.lives(unit) {
                self.suffer(who);
                if self.is_alive(who) {
                    self.recover(who);
                }
            }
        }
        for army in 0..2 {
            self.check_morale(army);
        }
    }

    fn lay_clouds(&mut self) {
        for unit in self.all(|one| one.is_on_ground()) {
            let auras = [
                (Stat::HeatAura, 1, 0),
                (Stat::ChillAura, -1, 0),
                (Stat::PoisonAura, 0, 1),
            ];
            for (aura, heat, poison) in auras {
                let mut left = self.soldiers[unit].own.stat(aura);
                for square in self.area(self.soldiers[unit].place, 8 * left as usize) {
                    let cloud = self.clouds.entry(square).or_default();
                    let thicker = (cloud.0 + heat, cloud.1 + poison);
                    if left > 0 && thicker.0.abs() <= 2 && thicker.1 <= 2 {
                        *cloud = thicker;
                        left -= 1;
                    }
                }
            }
        }
    }

    fn breathe_clouds(&mut self) {
        let hit = |amount: i32, element: Element, harm: Harm| {
            let damage = Damage::new(amount as u16).with_armour(Armour::Negating);
            Hit::area(damage.with_element(element).with_harm(harm))
        };
        for unit in self.all(|one| one.is_on_ground()) {
            let cloud = self.clouds.get(&self.soldiers[unit].place);
            let (heat, poison) = cloud.copied().unwrap_or_default();
            for who in self.lives(unit) {
                if heat != 0 {
                    let element = if heat > 0 {
                        Element::Fire
                    } else {
                        Element::Cold
                    };
                    self.strike(who, &hit(heat.abs() + 1, element, Harm::Fatigue));
                }
                if poison > 0 {
                    self.strike(who, &hit(poison, Element::Poison, Harm::Wounds));
                }
            }
        }
        for (heat, poison) in self.clouds.values_mut() {
            *heat -= heat.signum();
            *poison -= poison.signum();
        }
    }

    /// A round of poison, burning and bleeding.
    pub fn suffer(&mut self, who: Who) {
        let mut life = self.life(who).clone();
        let mut damage = percent_rounded_up(life.poison, 10);
        life.poison -= damage;
        if life.is_burning {
            damage += (self.dice.between(1, self.size_of(who)) + 1) / 2;
            life.is_burning = !self.dice.percent(25 + life.resistance(Element::Fire));
        }
        let bleeds = life.is_bleeding;
        if bleeds {
            damage += percent_rounded_up(life.whole(), 5);
            life.is_bleeding = !self.dice.percent(10 + life.stat(Stat::Regeneration));
        }
        *self.life_mut(who) = life;
        if bleeds {
            self.tire(who, 10);
        }
        self.lose(who, damage);
    }

    fn recover(&mut self, who: Who) {
        self.tire(who, (self.life(who).rage() + 1) / 2);
        let life = self.life_mut(who);
        let healed = percent_rounded_up(life.whole(), life.stat(Stat::Regeneration));
        life.hit_points = (life.hit_points + healed).min(life.whole());
        let rest = if life.is_helpless() { 5 } else { 1 };
        life.fatigue = (life.fatigue - rest - life.stat(Stat::Reinvigoration)).max(0);
    }
}
