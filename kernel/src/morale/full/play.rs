//! The order of a round, for a replay and for a sample alike.

use super::check::Resolve;
use super::modifiers::best_standard;
use super::rolls::{Quick, Real, Rolls};
use super::strikes::Offers;
use super::turn::Turn;
use super::{Battle, Company, Fate, Member, Rule, Spread};
use crate::dice::Generator;
use crate::memory::claim;
use crate::morale::clock::first_pulse;
use crate::morale::{Event, ROUNDS};
use crate::{Cause, Error};
use core::ops::Range;
use rand_core::Rng;

/// How many pulses of a round come before its upkeep, and how many after. Without a morale phase,
/// the upkeep comes after the round's first pulse, as in the classic model.
pub(super) fn pulses_of(round: u32, has_phase: bool) -> [u32; 2] {
    let all = first_pulse(round + 1) - first_pulse(round).max(1);
    let early = u32::from(round > 0 && !has_phase);
    [early, all - early]
}

/// A battle in progress.
#[derive(Debug)]
pub struct Play<'a> {
    battle: Battle<'a>,
    members: &'a mut [Member],
    companies: &'a mut [Company],
    offers: Offers,
    weight: u64,
    round: u32,
}

impl<'a> Play<'a> {
    /// Lines the army up before round 0.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer members than [`Battle::members_needed`], or fewer companies than squads.
    pub fn new(
        battle: &Battle<'a>,
        members: &'a mut [Member],
        companies: &'a mut [Company],
    ) -> Result<Self, Error> {
        let members = claim(members, battle.members_needed())?;
        let companies = claim(companies, battle.squads.len())?;
        let mut slots = members.iter_mut();
        let mut weight = 0;
        for (place, squad) in battle.squads.iter().enumerate() {
            let mut squares = 0;
            for (kind, unit) in (0..).zip(squad.units) {
                let morale = (battle.starting_morale(place, unit)
                    - i32::from(best_standard(squad.units.iter())))
                    as i16;
                let per_square = unit.per_square(battle.rules.game).max(1);
                let is_fearless = unit.is_fearless(battle.rules);
                for (number, slot) in (0..unit.count).zip(&mut slots) {
                    *slot = Member {
                        morale,
                        kind,
                        is_fearless,
                        square: (squares + number / per_square) as u16,
                        ..Member::EMPTY
                    };
                }
                squares += unit.count.div_ceil(per_square);
                weight += u64::from(unit.count) * unit.weight(battle.rules.game);
            }
        }
        let mut play = Self {
            battle: *battle,
            members,
            companies,
            offers: Offers::new(battle),
            weight,
            round: 0,
        };
        play.restart();
        Ok(play)
    }

    fn restart(&mut self) {
        self.round = 0;
        self.companies.fill(Company::EMPTY);
        self.each(&mut Quick(Generator::new(0)), |turn, _| {
            for member in turn.members.iter_mut() {
                let is_berserk = turn
                    .squad
                    .units
                    .get(usize::from(member.kind))
                    .is_some_and(|unit| unit.starts_berserk());
                let Member {
                    morale,
                    square,
                    kind,
                    is_fearless,
                    ..
                } = *member;
                *member = Member {
                    morale,
                    square,
                    kind,
                    is_fearless,
                    fate: if is_berserk {
                        Fate::Berserk
                    } else {
                        Fate::Standing
                    },
                    ..Member::EMPTY
                };
            }
            turn.recount();
        });
    }

    /// The coming round, from 0.
    pub const fn round(&self) -> u32 {
        self.round
    }

    /// Whether all have gone, or round 100 has been played.
    pub fn is_over(&self) -> bool {
        let gone: u32 = self
            .companies
            .iter()
            .map(|company| company.routed + company.dead)
            .sum();
        self.round as usize == ROUNDS || gone as usize == self.members.len()
    }

    /// The units of every squad, one squad after another.
    pub const fn members(&self) -> &[Member] {
        self.members
    }

    /// The squads and commanders.
    pub const fn companies(&self) -> &[Company] {
        self.companies
    }

    /// Plays one round, and shows `observe` each event with its squad's place. It does nothing once
    /// the battle is over.
    pub fn step(&mut self, rng: &mut impl Rng, observe: impl FnMut(usize, Event)) {
        self.play_round(&mut Real(rng, observe));
    }

    fn play_round(&mut self, rolls: &mut impl Rolls) {
        if self.is_over() {
            return;
        }
        let rules = self.battle.rules;
        let has_phase = rules.has(Rule::MoralePhase);
        let decays_first = rules.has(Rule::DecayFirst);
        let [early, late] = pulses_of(self.round, has_phase);
        self.each(rolls, |turn, offers| {
            if turn.company.wavering > 0 {
                if early > 0 {
                    turn.pulses(early, offers);
                    turn.refresh();
                    turn.decay();
                }
                turn.casts();
                turn.pulses(late, offers);
            }
            turn.take_casualties();
        });
        let resolve = self.resolve();
        self.each(rolls, |turn, _| {
            if turn.company.wavering == 0 {
                return;
            }
            if has_phase && decays_first {
                turn.decay();
            }
            if resolve == Resolve::Firm {
                turn.check_if_due(None)
            } else {
                turn.check(0, 0)
            }
            if has_phase && turn.company.wavering > 0 {
                turn.refresh();
                if !decays_first {
                    turn.decay();
                }
            }
        });
        self.abandon(rolls);
        self.round += 1;
    }

    fn resolve(&self) -> Resolve {
        let lost = self
            .companies
            .iter()
            .map(|company| company.lost_weight)
            .sum();
        if self.battle.rules.has(Rule::ArmyRout) {
            Resolve::after(lost, self.weight)
        } else {
            Resolve::Firm
        }
    }

    /// Routs the squads that have no leader, and then all if the army has broken.
    fn abandon(&mut self, rolls: &mut impl Rolls) {
        fn leave(turn: &mut Turn<'_, impl Rolls>, reason: Event) {
            let is_standing = |member: &Member| member.fate == Fate::Standing;
            if turn.members.iter().any(is_standing) {
                turn.tell(reason);
                turn.rout(is_standing);
            }
        }
        let is_there = |(squad, company): (&super::Squad<'_>, &Company)| {
            squad.leader.is_none() || company.routed == 0
        };
        if self.round == 0
            || !self
                .battle
                .squads
                .iter()
                .zip(self.companies.iter())
                .all(is_there)
        {
            let mut is_gone = [false; Battle::MAX_SQUADS];
            for (gone, company) in is_gone.iter_mut().zip(self.companies.iter()) {
                *gone = company.routed > 0;
            }
            self.each(rolls, |turn, _| {
                let mut leaders = turn.battle.leaders_of(turn.squad);
                if turn.battle.needs_leader(turn.squad)
                    && leaders.all(|leader| is_gone.get(leader) == Some(&true))
                {
                    leave(turn, Event::Leaderless);
                }
            });
        }
        if self.resolve() == Resolve::Broken {
            self.each(rolls, |turn, _| leave(turn, Event::ArmyBroken));
        }
    }

    /// Visits each squad that has anyone left.
    fn each<R: Rolls>(&mut self, rolls: &mut R, mut visit: impl FnMut(&mut Turn<'_, R>, &Offers)) {
        let battle = &self.battle;
        let mut rest = &mut *self.members;
        for (place, (squad, company)) in battle
            .squads
            .iter()
            .zip(self.companies.iter_mut())
            .enumerate()
        {
            let Some(members) = rest.split_off_mut(..squad.size() as usize) else {
                return;
            };
            if company.routed + company.dead < squad.size() && battle.plays(place, squad) {
                visit(
                    &mut Turn {
                        battle,
                        place,
                        squad,
                        round: self.round,
                        members,
                        company,
                        rolls,
                    },
                    &self.offers,
                );
            }
        }
    }
}

impl Battle<'_> {
    /// Plays the trials with these numbers and adds them to `spreads`. However the numbers are split
    /// between calls, the merged spreads are the same.
    ///
    /// Each round takes one spread for each squad and then one for the whole army. Give spreads for
    /// as many rounds as you want, up to [`ROUNDS`].
    ///
    /// # Errors
    /// If memory is short, as for [`Play::new`], or a spread would reach 2^32 trials.
    pub fn sample(
        &self,
        seed: u64,
        trials: Range<u64>,
        members: &mut [Member],
        companies: &mut [Company],
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let per_round = self.squads.len().saturating_add(1);
        if spreads.is_empty()
            || !spreads.len().is_multiple_of(per_round)
            || spreads.len() / per_round > ROUNDS
        {
            return Err(Cause::WrongNumberOfSpreads.error());
        }
        let mut play = Play::new(self, members, companies)?;
        spreads
            .iter_mut()
            .try_for_each(|spread| spread.count_trials(trials.end.saturating_sub(trials.start)))?;
        for trial in trials {
            let mut rolls = Quick(Generator::for_trial(seed, trial));
            play.restart();
            for spreads in spreads.chunks_mut(per_round) {
                play.play_round(&mut rolls);
                let mut routed = 0;
                let mut dead = 0;
                for ((squad, company), spread) in self
                    .squads
                    .iter()
                    .zip(play.companies())
                    .zip(spreads.iter_mut())
                {
                    spread.record(company.routed, company.dead, squad.size());
                    routed += company.routed;
                    dead += company.dead;
                }
                if let Some(army) = spreads.last_mut() {
                    army.record(routed, dead, self.members_needed() as u32);
                }
            }
        }
        Ok(())
    }
}
