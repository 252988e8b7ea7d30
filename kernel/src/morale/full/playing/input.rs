//! What a game does to a battle between its rounds.

use super::rolls::{Real, Rolls};
use super::turn::Turn;
use crate::error::require_range;
use crate::morale::Event;
use crate::morale::full::{Fate, Member, Play, Source};
use crate::{Cause, Error};
use rand_core::Rng;

/// However often it is changed, a unit's morale stays within this of 0.
pub(crate) const MOST_MORALE: i16 = 1000;

/// Something that happens to one squad outside the battle's own rolls. Units are numbered within their squad, from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input<'s> {
    /// This unit falls.
    Death(u32),
    /// This unit runs.
    Rout(u32),
    /// This unit takes a wound that troubles the squad, and loses no hit points.
    Wound(u32),
    /// This unit loses so many hit points, after its protection.
    Damage(u32, u16),
    /// Every unit's morale changes by this much, for good.
    Morale(i8),
    /// A spell with an area is cast at the squad, as often as its count says. In events, its
    /// index is the one after the battle's last source.
    Cast(&'s Source),
}

impl Play<'_> {
    /// Applies something that happened to the squad at an index, which is numbered as in events.
    ///
    /// It counts as part of the coming round. Under [`Switch::MoralePhase`](crate::morale::full::Switch::MoralePhase)
    /// any check that it forces is rolled at the end of that round, and otherwise at once.
    ///
    /// # Errors
    /// If the battle is over, the squad or the unit is not on the field, or the source is no sound cast.
    pub fn apply(
        &mut self,
        squad: usize,
        input: Input<'_>,
        rng: &mut impl Rng,
        observe: impl FnMut(usize, Event),
    ) -> Result<(), Error> {
        if self.is_over() {
            return Err(Cause::BattleIsOver.error());
        }
        let of_casters = squad.checked_sub(self.army.battle.squads.len());
        let casters = self.casters.as_ref().filter(|_| of_casters.is_some());
        let ended = self.ended(&casters.unwrap_or(&self.army).battle);
        let (side, index) = match (&mut self.casters, of_casters) {
            (Some(casters), Some(index)) => (casters, index),
            _ => (&mut self.army, squad),
        };
        side.begin_round(self.round, ended);
        let mut rolls = Real { rng, observe };
        let (mut turn, _) = side
            .turn(index, &mut rolls)
            .ok_or(Cause::NotOnTheField.error())?;
        turn.undergo(input)
    }
}

impl<R: Rolls> Turn<'_, R> {
    fn undergo(&mut self, input: Input<'_>) -> Result<(), Error> {
        match input {
            Input::Death(unit) => self.happen_to(unit, |turn, unit, _| turn.kill(unit)),
            Input::Rout(unit) => {
                self.happen_to(unit, |turn, unit, _| turn.lose(unit, Fate::Routed))
            }
            Input::Wound(unit) => self.happen_to(unit, |turn, unit, _| turn.wound(unit, true)),
            Input::Damage(unit, damage) => self.happen_to(unit, |turn, unit, member| {
                turn.lose_hit_points(unit, member, damage)
            }),
            Input::Morale(change) => {
                require_range!("a change of morale", change, -99, 99);
                for member in self.members.iter_mut() {
                    member.morale =
                        (member.morale + i16::from(change)).clamp(-MOST_MORALE, MOST_MORALE);
                }
                self.recount();
                Ok(())
            }
            Input::Cast(source) if source.is_cast() => {
                source.check(usize::MAX)?;
                (0..source.count).for_each(|_| self.cast(self.battle.sources.len(), source));
                Ok(())
            }
            Input::Cast(_) => Err(Cause::NotACast.error()),
        }
    }

    /// Lets something happen to a unit in the line, as a hit would.
    fn happen_to(
        &mut self,
        unit: u32,
        happen: impl FnOnce(&mut Self, usize, Member),
    ) -> Result<(), Error> {
        let unit = unit as usize;
        let member = self.members.get(unit).filter(|member| member.is_present());
        let member = *member.ok_or(Cause::NotOnTheField.error())?;
        happen(self, unit, member);
        self.check_at_hit(unit);
        Ok(())
    }

    fn lose_hit_points(&mut self, unit: usize, member: Member, damage: u16) {
        let left = member.hit_points.saturating_sub(damage);
        if let (Some(kind), Some(own)) = (self.kind(&member), self.members.get_mut(unit)) {
            own.hit_points = left;
            self.bleed(kind, unit, left.into(), damage.into());
        }
    }
}
