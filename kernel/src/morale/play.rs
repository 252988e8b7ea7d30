//! One battle with real dice. Replays depend on the order of its draws, so that never changes.

use super::check::Problems;
use super::clock::{LAST_PULSE, first_pulse, round_of};
use super::member::total_malus;
use super::{Battle, Check, Event, Member, Spell};
use crate::Error;
use crate::dice::{self, Threshold};
use crate::memory::claim;
use rand_core::Rng;

/// A battle in progress.
///
/// ```
/// use wargauge_kernel::dice::Generator;
/// use wargauge_kernel::morale::{Battle, Event, Game, Member, Replay, Spell, Troops};
///
/// let spells = [Spell::wailing_winds(Game::Dom6)];
/// let battle = Battle::new(Game::Dom6, &spells, Troops::squad(8, 6))?;
/// let (mut members, mut generator, mut routs) = ([Member::EMPTY; 6], Generator::new(1), 0);
/// let mut play = Replay::new(&battle, &mut members)?;
/// while !play.is_over() {
///     play.step(&mut generator, |event| routs += u32::from(matches!(event, Event::Rout { .. })));
/// }
/// assert_eq!(routs, 6);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Debug)]
pub struct Replay<'a> {
    battle: Battle<'a>,
    members: &'a mut [Member],
    pulses_played: u32,
    standing: u32,
    problems: Problems,
    standard_spent: bool,
}

impl<'a> Replay<'a> {
    /// Lines the troops up before the first pulse.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer members than [`Battle::members_needed`].
    pub fn new(battle: &Battle<'a>, members: &'a mut [Member]) -> Result<Self, Error> {
        let members = claim(members, battle.members_needed())?;
        members.fill(Member::EMPTY);
        let standing = battle.troops.size;
        let problems = Problems::default();
        Ok(Self {
            battle: *battle,
            members,
            pulses_played: 0,
            standing,
            problems,
            standard_spent: false,
        })
    }

    /// Whether all have routed or the spells have ended.
    pub const fn is_over(&self) -> bool {
        self.standing == 0 || self.pulses_played == LAST_PULSE
    }

    /// The number of the coming pulse, from 1.
    pub const fn pulse(&self) -> u32 {
        self.pulses_played + 1
    }

    /// The round of the coming pulse, from 0.
    pub const fn round(&self) -> u32 {
        round_of(self.pulse())
    }

    /// The units, in the order in which they fill their squares.
    pub const fn members(&self) -> &[Member] {
        self.members
    }

    /// Plays one pulse, and the upkeep that may follow it. It does nothing once the battle is over.
    pub fn step(&mut self, rng: &mut impl Rng, mut observe: impl FnMut(Event)) {
        if self.is_over() {
            return;
        }
        let has_upkeep = self.pulse() == first_pulse(self.round());
        self.pulses_played += 1;
        let size = self.battle.troops.size;
        let per_square = self.battle.troops.per_square.max(1);
        for square in 0..size.div_ceil(per_square) {
            for (index, spell) in (0..).zip(self.battle.spells) {
                if spell.hit_rate == 0.0 || !Threshold::new(spell.hit_rate).happens(rng) {
                    continue;
                }
                observe(Event::Strike {
                    spell: index,
                    square,
                });
                for unit in square * per_square..size.min((square + 1) * per_square) {
                    self.strike(spell, unit, rng, &mut observe);
                    if self.standing == 0 {
                        return;
                    }
                }
            }
        }
        if has_upkeep {
            self.upkeep(rng);
            observe(Event::Upkeep);
        }
    }

    #[inline]
    fn upkeep(&mut self, rng: &mut impl Rng) {
        for member in self.members.iter_mut() {
            member.upkeep(self.battle.game, dice::die(rng, 2) == 2);
        }
        self.problems = Problems::default();
        self.standard_spent = false;
    }

    fn strike(
        &mut self,
        spell: &Spell,
        unit: u32,
        rng: &mut impl Rng,
        observe: &mut impl FnMut(Event),
    ) {
        let Some(member) = self.members.get_mut(unit as usize) else {
            return;
        };
        let morale = self.battle.current_morale(member.malus);
        if spell.resistible && resists(unit, morale, rng, observe) {
            return;
        }
        member.malus = spell.raise(member.malus);
        observe(Event::Shaken {
            unit,
            malus: member.malus,
        });

        if spell.individual_check && !member.checked && !member.has_routed() {
            member.checked = true;
            let check = self.battle.individual_check(member.malus);
            if !check.roll(Check::Individual, unit, rng, observe) {
                member.standing = 0.0;
                self.standing -= 1;
                observe(Event::Rout { unit });
            }
        }

        self.problems
            .add(spell.causes_problems, &mut member.strikes);
        let is_due =
            self.battle.is_lone() || (spell.causes_problems && self.problems.force_check());
        if !is_due || self.standard_spent {
            return;
        }
        // The check is spent even if the struck unit has run, and so does not roll it.
        self.standard_spent = true;
        if !member.has_routed() {
            let check = self.battle.standard_check(total_malus(self.members));
            if !check.roll(Check::Standard, unit, rng, observe) {
                self.rout_all(observe);
            }
        }
    }

    fn rout_all(&mut self, observe: &mut impl FnMut(Event)) {
        for (unit, member) in (0..).zip(self.members.iter_mut()) {
            if !member.has_routed() {
                member.standing = 0.0;
                observe(Event::Rout { unit });
            }
        }
        self.standing = 0;
    }
}

fn resists(unit: u32, morale: i32, rng: &mut impl Rng, observe: &mut impl FnMut(Event)) -> bool {
    let roll = (dice::drn(rng) + dice::open_die(rng)) as i32;
    let resisted = roll < morale;
    observe(Event::Resistance {
        unit,
        roll,
        morale,
        resisted,
    });
    resisted
}
