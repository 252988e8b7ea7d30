//! The dice of a field, and whoever watches them.

use crate::dice::{Generator, drn_of};
use crate::morale::check::Contest;
use crate::morale::full::field::{Event, Roll, Who};
use crate::morale::full::playing::rolls::{Real, Rolls};
use crate::morale::{self, Check};
use core::convert::Infallible;
use rand_core::{Rng, TryRng};

/// The rolls of an army's morale, and those of a field besides.
pub(crate) trait Roller: Rolls {
    fn report(&mut self, event: Event);

    /// Gives the mages new dice.
    fn seed_mages(&mut self);

    /// Rolls the mages' dice from now on, or the battle's.
    fn use_dice_of_mages(&mut self, is_on: bool);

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
    dice: TwoGenerators<'r, R>,
    observe: O,
}

struct TwoGenerators<'r, R> {
    of_battle: &'r mut R,
    of_mages: Generator,
    is_for_mages: bool,
}

impl<R: Rng> TryRng for TwoGenerators<'_, R> {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        if self.is_for_mages {
            core::hint::cold_path();
            return self.of_mages.try_next_u64();
        }
        self.of_battle.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.of_battle.try_fill_bytes(bytes)
    }
}

impl<'r, R: Rng, O: FnMut(Event)> Watched<'r, R, O> {
    pub(crate) fn new(of_battle: &'r mut R, of_mages: Generator, observe: O) -> Self {
        Self {
            dice: TwoGenerators {
                of_battle,
                of_mages,
                is_for_mages: false,
            },
            observe,
        }
    }

    pub(crate) fn dice_of_mages(self) -> Generator {
        self.dice.of_mages
    }

    fn of_morale(&mut self) -> Real<'_, TwoGenerators<'r, R>, impl FnMut(usize, morale::Event)> {
        let observe = &mut self.observe;
        Real {
            rng: &mut self.dice,
            observe: move |squad, event| observe(Event::Morale { squad, event }),
        }
    }
}

impl<R: Rng, O: FnMut(Event)> Rolls for Watched<'_, R, O> {
    #[inline]
    fn rng(&mut self) -> &mut impl Rng {
        &mut self.dice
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

    fn seed_mages(&mut self) {
        self.dice.of_mages = Generator::new(self.dice.of_battle.next_u64());
    }

    #[inline]
    fn use_dice_of_mages(&mut self, is_on: bool) {
        self.dice.is_for_mages = is_on;
    }
}
