//! What a unit gives off: fear, and clouds of heat, frost and poison.

use super::hitting::{Attack, Origin};
use super::roller::Roller;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::clouds::Cloud;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::Direction;
use crate::morale::full::field::{Play, Who};
use crate::morale::full::playing::strikes::AURA_SQUARES;
use crate::morale::full::{Armour, Damage, Element, Harm, Source, Stat, Trait};

const AURAS: [(Stat, Cloud); 3] = [
    (Stat::HeatAura, Cloud::Heat),
    (Stat::ChillAura, Cloud::Frost),
    (Stat::PoisonAura, Cloud::Poison),
];

impl Play<'_> {
    /// One pulse of the fear and the dread of a unit and its mount.
    pub(super) fn pulse_fear(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let body = self
            .body(unit)
            .filter(|body| body.is_on_field() && !body.is_airborne)?;
        let (team, centre) = (body.team, body.spot);
        let enemies =
            Some(self.grid.neighbourhood(team.enemy(), centre)).filter(|&enemies| enemies != 0)?;
        for who in [Who::unit(unit), Who::mount(unit)] {
            for stat in [Stat::Fear, Stat::Dread] {
                let value = self.kind_of(who)?.unit.stat(stat).clamp(0, u8::MAX.into()) as u8;
                let mean = Source::pulse_24ths_of(value);
                if mean == 0 {
                    continue;
                }
                for _ in 0..mean / 24 + u32::from(rolls.below(24) < mean % 24) {
                    let bit = rolls.below(AURA_SQUARES);
                    if enemies >> bit & 1 == 0 {
                        continue;
                    }
                    let mut aura = Source::aura(self.field.rules(), value);
                    if stat == Stat::Dread {
                        aura = aura.sparing(Trait::IgnoresDread);
                    }
                    let attack = Attack {
                        origin: Origin {
                            unit: Some(who),
                            team,
                        },
                        parts: &[aura],
                        force: 0,
                    };
                    self.strike_square(attack, centre.step(Direction::of_bit(bit)), rolls);
                }
            }
        }
        Some(())
    }

    /// Has every aura lay its clouds, lets the clouds harm whoever stands in them, and lets them fade.
    pub(super) fn spread_clouds(&mut self, rolls: &mut impl Roller) {
        let units = 0..self.bodies.len() as u16;
        let everyone = units.flat_map(|unit| [Who::mount(unit), Who::unit(unit)]);
        for who in everyone.clone() {
            self.lay_clouds(who, rolls);
        }
        for who in everyone {
            self.breathe(who, rolls);
        }
        self.clouds.fade();
    }

    fn lay_clouds(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let kind = self.kind_of(who)?;
        let centre = self.body(who.unit).filter(|body| !body.is_airborne)?.spot;
        for (stat, cloud) in AURAS {
            let mut left = kind.unit.stat(stat);
            if left <= 0 {
                continue;
            }
            for (x, y) in spiral::around(centre, rolls.bits() as u32) {
                if self
                    .grid
                    .spot(x, y)
                    .is_some_and(|spot| self.clouds.lay(cloud, spot))
                {
                    left -= 1;
                }
                if left == 0 {
                    break;
                }
            }
        }
        Some(())
    }

    fn breathe(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let spot = self
            .fighter(who)
            .filter(|fighter| !fighter.body.is_airborne)?
            .body
            .spot;
        for (cloud, level) in self.clouds.on(spot) {
            let tiring = Damage::new(level + 1).with_harm(Harm::Fatigue);
            let damage = match cloud {
                Cloud::Heat => tiring.with_element(Element::Fire),
                Cloud::Frost => tiring.with_element(Element::Cold),
                Cloud::Poison => Damage::new(level).with_element(Element::Poison),
            };
            let impact = self.fighter(who)?.impact(Zone::Whole, 0);
            self.roll_damage(
                None,
                who,
                &damage.with_armour(Armour::Negating),
                impact,
                false,
                rolls,
            );
        }
        Some(())
    }
}
