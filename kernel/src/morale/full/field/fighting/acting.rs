//! What a unit does when its clock comes round. Each action gives the ticks that it takes.

use super::roller::Roller;
use crate::morale::full::field::ground::NOBODY;
use crate::morale::full::field::ground::clock::{Clock, ROUND};
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::{Assumption, Band, Event, Play, Roll, Who};
use crate::morale::full::{Armour, Condition, Damage, Element, Order, Trait};

/// A unit with nothing to do looks round again after this long.
pub(crate) const IDLE: u32 = ROUND / 4;
/// In half squares: a unit that keeps its distance backs away from a target this near.
const KEPT_DISTANCE: u32 = 16;
/// In half squares: a guard stays this near its commander.
const GUARDING_DISTANCE: u32 = 4;
/// The columns by which a commander stays behind his troops.
const COLUMNS_BEHIND: i32 = 5;
/// What a DRN and a unit's strength, magic resistance or morale must reach to get it out of each hold.
const HOLDS: [(Condition, i32); 5] = [
    (Condition::Netted, 22),
    (Condition::Entangled, 19),
    (Condition::Gripped, 23),
    (Condition::Fettered, 21),
    (Condition::FireBound, 21),
];

const FIRE_OF_BONDS: Damage = Damage::new(3)
    .with_armour(Armour::Negating)
    .with_element(Element::Fire);

impl Play<'_> {
    /// Lets all act who are due in this moment, and books their next turns.
    #[inline(never)]
    pub(crate) fn play_moment(&mut self, rolls: &mut impl Roller) -> Option<()> {
        let mut next = self.clock.take_first();
        loop {
            let unit = next;
            next = self.clock.next_after(unit)?;
            if let Some(cooldown) = self
                .march(unit, rolls)
                .or_else(|| self.take_turn(unit, rolls))
            {
                let body = self.bodies.get_mut(usize::from(unit))?;
                body.due = Clock::after(body.due, cooldown);
                self.clock.book(unit, body.due);
            }
        }
    }

    /// Any action. It gives nothing for a unit that has gone.
    #[inline(never)]
    fn take_turn(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        let body = self.body(unit).filter(|body| body.is_on_field())?;
        let band = self.band(body.band)?;
        let (is_busy, is_a_mage) = (band.is_busy, band.caster != NOBODY);
        rolls.use_dice_of_mages(is_a_mage);
        let cooldown = if body.is_troubled() {
            self.act_with_trouble(unit, rolls)
        } else {
            self.act(unit, rolls)
        };
        rolls.use_dice_of_mages(false);
        let body = self.bodies.get_mut(usize::from(unit))?;
        let is_closing_in = !is_busy && matches!(body.order, Order::Attack | Order::Fire);
        let walks_as_usual = body.pace > 0 && !body.flies && !body.is_quick && !body.is_troubled();
        body.is_marching = !is_a_mage
            && body.is_on_field()
            && walks_as_usual
            && (is_closing_in || body.is_fleeing());
        Some(cooldown.unwrap_or(IDLE))
    }

    #[inline(always)]
    fn act(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        let body = self.body(unit)?;
        let haste = u32::from(body.is_quick);
        let enemies = self.grid.neighbourhood(body.team.enemy(), body.spot);
        if body.is_fleeing() {
            return Some(self.flee(unit, enemies, rolls)? >> haste);
        }
        let beside = enemies & self.next_to;
        if self.band(body.band)?.is_busy
            && let Some(cooldown) = self.act_apart_from_order(unit, beside, rolls)
        {
            return Some(cooldown);
        }
        let cooldown = if beside == 0 {
            self.follow_order(unit, enemies, rolls)
        } else {
            self.fight(unit, rolls)
        };
        Some(cooldown? >> haste)
    }

    #[cold]
    fn act_with_trouble(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        if self.body(unit)?.is_airborne {
            return self.land(unit, rolls);
        }
        if core::mem::take(&mut self.body_mut(unit)?.is_exploding) {
            self.explode(unit, rolls);
        }
        self.struggle(Who::unit(unit), rolls);
        self.struggle(Who::mount(unit), rolls);
        let body = self.body_mut(unit)?;
        let is_stunned = body.own().is(Condition::Stunned);
        let is_mount_stopped = body.lives[1].is_helpless() || body.lives[1].is(Condition::Stunned);
        let is_slowed = body.lives.iter().any(|life| life.is_slowed());
        body.lives
            .iter_mut()
            .for_each(|life| life.end(Condition::Stunned));
        if is_stunned || body.own().is_helpless() {
            return Some(ROUND);
        }
        if self.is_out_of_its_mind(unit, rolls)? {
            return Some(ROUND);
        }
        let body = self.body_mut(unit)?;
        // A rider whose mount has stopped can still strike and shoot.
        let pace = body.pace;
        if is_mount_stopped {
            body.pace = 0;
        }
        let cooldown = self.act(unit, rolls);
        let body = self.body_mut(unit)?;
        if is_mount_stopped && body.pace == 0 {
            body.pace = pace;
        }
        Some(cooldown? << u32::from(is_slowed))
    }

    /// A unit that is held tries to get out, which takes its turn.
    fn struggle(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        for (condition, against) in HOLDS {
            let fighter = self.fighter(who)?;
            if !fighter.life.is(condition) || fighter.life.is_unconscious() {
                continue;
            }
            let own = rolls.two_drn().0
                + match condition {
                    Condition::Fettered => fighter.kind.unit.magic_resistance().into(),
                    Condition::FireBound => self.morale_of(who)?,
                    _ => fighter.strength(),
                };
            let passed = own >= against;
            rolls.report(Event::Roll {
                roll: Roll::Escape,
                who,
                other: None,
                own,
                against,
                passed,
            });
            if condition == Condition::FireBound {
                self.take_plain_damage(None, who, FIRE_OF_BONDS, rolls);
            }
            if passed {
                let life = self.life_mut(who)?;
                life.end(condition);
                life.conditions |= Condition::Stunned.bit();
            }
        }
        Some(())
    }

    /// Casting, retreating, holding, and the standstill of the leaderless mindless. It gives nothing if the unit is free to fight or follow its order.
    #[inline(never)]
    fn act_apart_from_order(
        &mut self,
        unit: u16,
        beside: u32,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        if let Some(cooldown) = self.work_at_script(unit, beside != 0, rolls) {
            return Some(cooldown);
        }
        if self.field.is_standing() {
            return Some(IDLE);
        }
        let fighter = self.fighter(Who::unit(unit))?;
        let band = self.band(fighter.body.band)?;
        let held_until = ROUND * u32::from(band.orders.hold());
        if fighter.body.order == Order::Retreat && self.clock.now() >= held_until {
            self.retreat(unit, rolls)?;
            return Some(0);
        }
        if beside != 0 || fighter.life.is_berserk {
            return None;
        }
        if band.is_leaderless && fighter.is(Trait::Mindless) {
            return Some(IDLE);
        }
        let left = held_until
            .checked_sub(self.clock.now())
            .filter(|&left| left > 0)?;
        // "Hold and fire" saves its missiles, and "hold and attack" shoots meanwhile.
        let shoots = band.orders.order() != Order::Fire;
        let shot = if shoots {
            self.shoot(unit, true, rolls)
        } else {
            None
        };
        Some(shot.unwrap_or(IDLE.min(left + rolls.below(1000))))
    }

    #[inline(always)]
    fn follow_order(&mut self, unit: u16, enemies: u32, rolls: &mut impl Roller) -> Option<u32> {
        let quarry = self.quarry(unit)?;
        let body = self.body(unit)?;
        let distance = body.spot.distance(quarry);
        if !matches!(body.order, Order::Attack | Order::Fire) {
            return self.follow_other_order(unit, quarry, enemies, rolls);
        }
        if distance <= body.reach.into()
            && let Some(cooldown) = self.shoot(unit, false, rolls)
        {
            return Some(cooldown);
        }
        self.close_in(unit, quarry, distance, enemies, rolls)
    }

    #[inline(never)]
    fn follow_other_order(
        &mut self,
        unit: u16,
        quarry: Spot,
        enemies: u32,
        rolls: &mut impl Roller,
    ) -> Option<u32> {
        let body = *self.body(unit)?;
        let band = *self.band(body.band)?;
        let distance = body.spot.distance(quarry);

        if body.order == Order::KeepDistance && body.reach > 0 && distance <= KEPT_DISTANCE {
            let away = body.spot_behind();
            if let Some(cooldown) = self.try_step(unit, away, enemies, rolls.bits()) {
                return Some(cooldown);
            }
        }
        let is_casting = matches!(body.order, Order::Cast | Order::AdvanceAndCast);
        if !is_casting
            && distance <= body.reach.into()
            && let Some(cooldown) = self.shoot(unit, false, rolls)
        {
            return Some(cooldown);
        }
        let commander = self
            .band(band.commander)
            .and_then(|commander| self.grid.marked(commander.first));
        let (goal, near_enough) = match (body.order, commander) {
            (Order::Guard, Some(commander)) => (commander, GUARDING_DISTANCE),
            (Order::StayBehind, _) if band.troops != Spot::NOWHERE => {
                let ahead = (band.troops.x() - body.spot.x()) * body.team.forward();
                if ahead <= COLUMNS_BEHIND || self.is_near_enough_to_cast(unit, &band, distance) {
                    return None;
                }
                (self.grid.nearest_spot(band.troops.x(), body.spot.y()), 0)
            }
            // With nobody to stay behind, a mage comes in range, and any other commander fights.
            (Order::StayBehind | Order::AdvanceAndCast, _) if band.caster != NOBODY => {
                (quarry, self.range_of_next_spell(unit)?)
            }
            (Order::Cast, _) => return None,
            _ => return self.close_in(unit, quarry, distance, enemies, rolls),
        };
        let distance = body.spot.distance(goal);
        (distance > near_enough).then(|| self.walk(unit, goal, distance, enemies, rolls))?
    }

    /// Whether a mage with a script and no order has the enemy in range, and so no need to follow the troops into danger.
    fn is_near_enough_to_cast(&self, unit: u16, band: &Band, distance: u32) -> bool {
        let caster = self.caster_of(unit);
        band.orders.order() == Order::None
            && caster.is_some_and(|caster| !caster.script().is_empty())
            && (self.range_of_next_spell(unit)).is_some_and(|range| distance <= range)
    }

    #[inline(always)]
    fn flee(&mut self, unit: u16, enemies: u32, rolls: &mut impl Roller) -> Option<u32> {
        let body = self.body(unit)?;
        if body.pace > 0 && body.is_at_its_edge() {
            self.leave_field(unit, rolls);
            return None;
        }
        if body.flies && body.pace > 0 {
            return self.take_off(unit, rolls);
        }
        let goal = body.spot_behind();
        let bits = rolls.bits();
        if let Some(cooldown) = self.try_step(unit, goal, enemies, bits) {
            return Some(cooldown);
        }
        if enemies & self.next_to != 0 && self.assumes(Assumption::CorneredStrike) {
            return self.fight(unit, rolls);
        }
        self.wait_or_step_round(unit, goal, true, bits, rolls)
    }

    /// The ticks of a strike or a shot.
    #[inline]
    pub(crate) fn strike_time(&self, rolls: &mut impl Roller) -> u32 {
        if self.assumes(Assumption::EvenStrikes) {
            ROUND
        } else {
            ROUND - 500 + rolls.below(1001)
        }
    }
}
