//! The dice of a field, and whoever watches them.

use crate::dice::drn_of;
use crate::morale::check::Contest;
use crate::morale::full::field::{Event, Roll, Who};
use crate::morale::full::playing::rolls::{Real, Rolls};
use crate::morale::{self, Check};
use rand_core::Rng;

/// The rolls of an army's morale, and those of a field besides.
pub(crate) trait Roller: Rolls {
    fn report(&mut self, event: Event);

    #[inline(always)]
    fn bits(&mut self) -> u64 {
        self.rng().next_u64()
    }

    /// Two DRNs, from one draw.
    #[inline]
    fn two_drn(&mut self) -> (i32, i32) {
        let bits = self.bits();
        (drn_of(bits as u32), drn_of((bits >> 32) as u32))
    }

    /// Whether something with a chance of so many percent happens. No chance takes no draw.
    #[inline]
    fn percent(&mut self, chance: i32) -> bool {
        chance > 0 && (self.below(100) as i32) < chance
    }

    /// Rolls a contest and reports it. It gives the margin, which passes from 0.
    #[inline]
    fn margin(&mut self, roll: Roll, who: Who, other: Option<u16>, contest: Contest) -> i32 {
        let (own, against) = self.two_drn();
        let (own, against) = (contest.own + own, contest.against + against);
        let passed = own >= against;
        self.report(Event::Roll {
            roll,
            who,
            other,
            own,
            against,
            passed,
        });
        own - against
    }

    /// One of some choices, by their weights.
    #[inline]
    fn weighted<T: Copy>(&mut self, choices: [(T, u32); 4]) -> T {
        let drawn = self.below(choices.iter().map(|&(_, weight)| weight).sum());
        let mut passed = 0;
        let mut index = 0;
        for (_, weight) in choices {
            passed += weight;
            index += usize::from(passed <= drawn);
        }
        choices[index % 4].0
    }
}

/// A sample rolls as a replay does, with an observer that does nothing.
pub(crate) struct Watched<'r, R, O> {
    pub(crate) rng: &'r mut R,
    pub(crate) observe: O,
}

impl<R: Rng, O: FnMut(Event)> Watched<'_, R, O> {
    fn of_morale(&mut self) -> Real<'_, R, impl FnMut(usize, morale::Event)> {
        let observe = &mut self.observe;
        Real {
            rng: &mut *self.rng,
            observe: move |squad, event| observe(Event::Morale { squad, event }),
        }
    }
}

impl<R: Rng, O: FnMut(Event)> Rolls for Watched<'_, R, O> {
    #[inline]
    fn rng(&mut self) -> &mut impl Rng {
        self.rng
    }

    #[inline]
    fn tell(&mut self, squad: usize, event: morale::Event) {
        // The field tells of deaths itself, and a round's upkeep is no news.
        if !matches!(event, morale::Event::Death { .. } | morale::Event::Upkeep) {
            self.report(Event::Morale { squad, event });
        }
    }

    fn passes(&mut self, squad: usize, unit: u32, check: Check, contest: Contest) -> bool {
        self.of_morale().passes(squad, unit, check, contest)
    }

    fn come_under(
        &mut self,
        squad: usize,
        total: i32,
        event: impl FnOnce(i32, bool) -> morale::Event,
    ) -> bool {
        self.of_morale().come_under(squad, total, event)
    }
}

impl<R: Rng, O: FnMut(Event)> Roller for Watched<'_, R, O> {
    #[inline]
    fn report(&mut self, event: Event) {
        (self.observe)(event);
    }
}
