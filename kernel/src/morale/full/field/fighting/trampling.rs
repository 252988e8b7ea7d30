//! Walking over smaller enemies.

use super::roller::Roller;
use crate::dice::open_die;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::clock::ROUND;
use crate::morale::full::field::ground::grid::nth_neighbour;
use crate::morale::full::field::ground::spot::Direction;
use crate::morale::full::field::skill::Fighter;
use crate::morale::full::field::state::life::{Fading, Life};
use crate::morale::full::field::{Assumption, Event, Play, Roll, Who};
use crate::morale::full::{Armour, Damage, Trait};

/// What a trampler adds its size to.
const TRAMPLE_DAMAGE: u16 = 7;
/// The chance that it uses its weapons too.
const PERCENT_WITH_WEAPONS: i32 = 25;

impl Play<'_> {
    /// Tramples a square beside it on which all are smaller, if there is one.
    #[inline(never)]
    pub(crate) fn trample(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        let body = *self.body(unit).filter(|body| body.pace > 0)?;
        let by = Who {
            unit,
            is_mount: body.is_mounted(),
        };
        let beside = self.grid.neighbourhood(body.team.enemy(), body.spot) & self.next_to;
        let is_small =
            |bit: u32| self.are_all_up_to(body.size - 1, body.spot.step(Direction::of_bit(bit)));
        let bits = (0..9).filter(|&bit| beside >> bit & 1 == 1 && is_small(bit));
        let squares = Some(bits.fold(0u32, |squares, bit| squares | 1 << bit))
            .filter(|&squares| squares != 0)?;
        let spot = nth_neighbour(body.spot, squares, rolls.below(squares.count_ones()));

        let cooldown = if self.assumes(Assumption::SlowTrample) {
            ROUND
        } else {
            ROUND / 3
        };
        let crowd = self.grid.crowd(spot);
        let is_awed = |&other: &u16| self.is_awed(by, Who::unit(other), rolls) == Some(true);
        if crowd.iter().any(is_awed) {
            return Some(cooldown);
        }
        rolls.report(Event::Trample {
            unit,
            square: spot.square(),
        });
        for &other in &crowd {
            self.tread_on(by, other, rolls);
        }
        if let Some(trampler) = self.fighter(by) {
            let encumbrance = trampler.encumbrance();
            self.barge_in(unit, spot, rolls);
            self.tire(by, encumbrance, rolls);
        }
        if rolls.percent(PERCENT_WITH_WEAPONS) {
            self.use_all_weapons(unit, rolls);
        }
        Some(cooldown)
    }

    fn tread_on(&mut self, by: Who, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let on = Who {
            unit,
            is_mount: self.body(unit)?.is_mounted(),
        };
        let (trampler, target) = (self.fighter(by)?, self.fighter(on)?);
        let unharassed = Life {
            harassment: Fading::NONE,
            ..*target.life
        };
        let own = Fighter {
            life: &unharassed,
            ..target
        }
        .defence(0, self.field.assumptions());
        let against = rolls.two_drn().0 + open_die(rolls.rng()) as i32;
        let passed = own > against;
        rolls.report(Event::Roll {
            roll: Roll::Trample,
            who: on,
            other: Some(by.unit),
            own,
            against,
            passed,
        });
        let amount = (TRAMPLE_DAMAGE + u16::from(trampler.body.size))
            >> u32::from(trampler.is(Trait::Ethereal));
        let damage = Damage::new(amount).with_armour(Armour::Piercing).mundane();
        let impact = target.impact(Zone::Whole, 0);
        let is_solid = !target.is(Trait::Ethereal);
        let is_wounded =
            !passed && self.roll_damage(Some(by.unit), on, &damage, impact, false, rolls)? > 0;
        if !is_wounded && is_solid {
            self.hurt(Some(by.unit), on, 1, rolls);
        }
        Some(())
    }
}
