//! What may still save a unit after the damage roll, by dice and by exact odds.

use super::damage::{Dice, Wound};
use crate::dice::die;
use crate::keyed::keyed_enum;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::{Damage, Edge, Stat, Trait, Unit};
use rand_core::Rng;

/// The ethereal and the lucky are struck once in so many times.
const ONCE_IN: u32 = 4;
/// Damage of this amount stands for death, against which luck does nothing.
const INSTANT_DEATH: u16 = 999;

keyed_enum! {
    /// What has stopped a hit.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[expect(missing_docs, reason = "they have the game's names")]
    pub enum Ward {
        AirShield = "air-shield",
        MirrorImage = "mirror-image",
        Ethereal = "ethereal",
        TwistFate = "twist-fate",
        Luck = "luck",
    }
}

impl Damage {
    /// Rolls a unit's wards against a damage roll. It has these hit points left, and perhaps a twist of fate to spend.
    #[inline]
    pub(crate) fn wound(
        &self,
        unit: &Unit,
        dice: Dice,
        hit_points: u16,
        has_twist_fate: &mut bool,
        rng: &mut impl Rng,
    ) -> Result<Wound, Ward> {
        if self.may_pass_through(unit) && die(rng, ONCE_IN) > 1 {
            return Err(Ward::Ethereal);
        }
        let force = protective_force(unit);
        let lessened = if force > 0 && die(rng, 2) == 1 {
            force
        } else {
            0
        };
        let wound = self.wound_of(unit, dice, lessened, hit_points);
        if *has_twist_fate && wound.damage > 0 && self.harm().takes_hit_points() {
            *has_twist_fate = false;
            return Err(Ward::TwistFate);
        }
        if self.tests_luck(unit, wound) && die(rng, ONCE_IN) > 1 {
            return Err(Ward::Luck);
        }
        Ok(wound)
    }

    /// Visits each wound that a damage roll may give an unhurt unit, with its chance.
    pub(crate) fn each_wound(&self, unit: &Unit, dice: Dice, mut visit: impl FnMut(f64, Wound)) {
        let struck_if = |may_escape: bool| {
            if may_escape {
                1.0 / f64::from(ONCE_IN)
            } else {
                1.0
            }
        };
        let solid = struck_if(self.may_pass_through(unit));
        let force = protective_force(unit);
        let ways = if force > 0 { 2 } else { 1 };
        for way in 0..ways {
            let wound = self.wound_of(unit, dice, way * force, unit.own_hit_points());
            let unlucky = struck_if(self.tests_luck(unit, wound));
            visit(solid * unlucky / f64::from(ways), wound);
        }
    }

    /// A limb takes half of a unit's hit points at most, and a slash of as much takes a head off.
    #[inline]
    fn wound_of(&self, unit: &Unit, dice: Dice, lessened: u32, hit_points: u16) -> Wound {
        let mut damage = self.dealt(unit, dice).saturating_sub(lessened);
        if !self.harm().takes_hit_points() {
            return Wound {
                damage,
                kills: false,
            };
        }
        let whole = u32::from(unit.own_hit_points());
        let zone = dice.impact.zone;
        if zone == Zone::Limb {
            damage = damage.min((whole / 2).max(1));
        }
        let beheads = zone == Zone::Head && dice.edge == Some(Edge::Slash) && 2 * damage >= whole;
        Wound {
            damage,
            kills: beheads || damage >= hit_points.into(),
        }
    }

    fn may_pass_through(&self, unit: &Unit) -> bool {
        self.is_mundane() && unit.is(Trait::Ethereal)
    }

    fn tests_luck(&self, unit: &Unit, wound: Wound) -> bool {
        let is_lucky =
            unit.is(Trait::Lucky) && !unit.is(Trait::Undead) && !unit.is(Trait::Inanimate);
        is_lucky && wound.kills && self.amount() < INSTANT_DEATH
    }
}

fn protective_force(unit: &Unit) -> u32 {
    unit.value(Stat::ProtectiveForce).max(0) as u32
}
