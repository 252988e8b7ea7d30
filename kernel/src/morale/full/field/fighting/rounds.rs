//! What happens at the start of a round, on a pulse, and at the end of a round.

use super::roller::Roller;
use crate::index_set::IndexSet;
use crate::morale::full::Order;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::field::state::life::Fading;
use crate::morale::full::field::{Assumption, Field, Play, Who};

/// Each unit first acts before this tick.
const FIRST_TICKS: u32 = 1000;
/// After so many rounds, enchantments and rage end, the attacker routs, and the defender routs.
const ROUNDS_OF_MAGIC: u32 = 100;
const ROUNDS_OF_THE_ATTACKER: u32 = 150;
const ROUNDS_OF_THE_DEFENDER: u32 = 170;

impl Play<'_> {
    #[inline(never)]
    pub(crate) fn begin_round(&mut self, rolls: &mut impl Roller) {
        let round = self.clock.round();
        if round == 0 {
            self.begin_battle(rolls);
        }
        if self.field.is_standing() {
            for team in Team::BOTH {
                self.suffer_standing(team, rolls);
                self.cast_sources(team, rolls);
            }
            return self.bands.iter_mut().for_each(|band| band.is_busy = true);
        }
        self.forget_targets();
        for team in Team::BOTH {
            self.sides[team.index()].begin_round(round, IndexSet::NONE);
            let troops = self
                .bands
                .iter()
                .filter(|band| band.side == team && !band.is_commander);
            let centre = self.grid.centre(troops.clone().map(|band| band.units()));
            let are_aloft =
                centre.is_none() && troops.into_iter().any(|band| self.any_fights(band.units()));
            for band in self.bands.iter_mut().filter(|band| band.side == team) {
                if !are_aloft {
                    band.troops = centre.unwrap_or(Spot::NOWHERE);
                }
                band.is_busy = band.caster != NOBODY
                    || band.is_leaderless
                    || band.orders.order() == Order::Retreat
                    || round < band.orders.hold().into();
            }
            self.cast_sources(team, rolls);
        }
    }

    /// Books everyone's first action. Of armies that stand, only the first one's mages act.
    fn begin_battle(&mut self, rolls: &mut impl Roller) -> Option<()> {
        rolls.seed_mages();
        // Of those who are due together, the last to be booked acts first. A coin says which army that is.
        let bands = self.bands.len() as u16;
        let first = rolls.below(2) as u16 * self.sides[0].companies.len() as u16;
        for index in (first..bands).chain(0..first) {
            let band = self.band(index)?;
            let acts =
                !self.field.is_standing() || (band.caster != NOBODY && band.side == Team::Left);
            for unit in band.units().filter(|_| acts) {
                let due = rolls.below(FIRST_TICKS);
                self.body_mut(unit)?.due = due;
                self.clock.book(unit, due);
            }
            self.choose_target(index, rolls);
        }
        self.follow_enchantments(false, rolls);
        rolls.use_dice_of_mages(true);
        for caster in self.field.casters() {
            self.open_battle(caster, rolls);
        }
        rolls.use_dice_of_mages(false);
        Some(())
    }

    #[inline(never)]
    pub(crate) fn pulse(&mut self, rolls: &mut impl Roller) {
        if self.clock.round() < ROUNDS_OF_MAGIC || self.field.is_standing() {
            for team in Team::BOTH {
                self.pulse_sources(team, rolls);
            }
            rolls.use_dice_of_mages(true);
            for caster in self.field.casters() {
                self.pulse_enchantments(caster, rolls);
            }
            rolls.use_dice_of_mages(false);
        }
        let bands = if self.field.is_standing() {
            0
        } else {
            self.bands.len() + self.summons.len()
        };
        for index in 0..bands as u16 {
            let frightening = self.band(index).filter(|band| band.has_fear);
            for unit in frightening.map_or(0..0, |band| band.units()) {
                self.pulse_fear(unit, rolls);
            }
        }
    }

    /// Ends the round with this number.
    #[inline(never)]
    pub(crate) fn end_round(&mut self, round: u32, rolls: &mut impl Roller) {
        let played = round + 1;
        let is_morale_first = self.assumes(Assumption::MoraleFirst);
        if is_morale_first {
            self.check_both_armies(played, rolls);
        }
        if self.clouds.are_possible() {
            self.spread_clouds(rolls);
        }
        for unit in self.everyone() {
            self.end_round_of(unit, played, rolls);
        }
        if !is_morale_first {
            self.check_both_armies(played, rolls);
        }
        if !self.field.casters().is_empty() || self.kinds.len() > self.first_buffed.into() {
            self.follow_magic(
                played >= ROUNDS_OF_MAGIC && !self.field.is_standing(),
                rolls,
            );
        }
        if played as usize >= Field::MAX_ROUNDS {
            for unit in self.everyone() {
                self.vanish(unit, rolls);
            }
        }
    }

    #[inline]
    fn end_round_of(&mut self, unit: u16, played: u32, rolls: &mut impl Roller) -> Option<()> {
        let does_penalty_last = self.assumes(Assumption::RepelPenaltyLasts);
        let body = self.body_mut(unit).filter(|body| body.is_on_field())?;
        if does_penalty_last {
            body.lives[0].repels = Fading::NONE;
        }
        if body.is_mounted() {
            self.keep_up(Who::mount(unit), rolls);
        }
        self.keep_up(Who::unit(unit), rolls);
        (played >= ROUNDS_OF_MAGIC).then(|| self.calm(Who::unit(unit), rolls))?
    }

    fn check_both_armies(&mut self, played: u32, rolls: &mut impl Roller) {
        for team in Team::BOTH {
            let is_defending = (team == Team::Left) == self.field.is_first_defending();
            let limit = if is_defending {
                ROUNDS_OF_THE_DEFENDER
            } else {
                ROUNDS_OF_THE_ATTACKER
            };
            self.check_morale(team, played >= limit, rolls);
        }
    }
}
