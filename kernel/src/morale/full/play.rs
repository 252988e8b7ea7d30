//! The order of a round, for a replay and for a sample alike.

use super::check::Resolve;
use super::modifiers::best_standard;
use super::rolls::{Quick, Real, Rolls};
use super::strikes::Offers;
use super::turn::Turn;
use super::{Battle, Company, Fate, Member, Rule, Squad};
use crate::Error;
use crate::dice::Generator;
use crate::memory::claim;
use crate::morale::clock::first_pulse;
use crate::morale::{Event, ROUNDS};

use rand_core::Rng;

/// How many pulses of a round come before its upkeep, and how many after.
#[derive(Clone, Copy)]
pub(super) struct Pulses {
    pub(super) early: u32,
    pub(super) late: u32,
}

impl Pulses {
    /// Without a morale phase, the upkeep comes after the round's first pulse, as in the classic model.
    pub(super) fn of(round: u32, has_phase: bool) -> Self {
        let all = first_pulse(round + 1) - first_pulse(round).max(1);
        let early = if round > 0 && !has_phase { 1 } else { 0 };
        Self {
            early,
            late: all - early,
        }
    }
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
                // The standard may fall, so it is added afresh whenever morale is needed.
                let standard = i32::from(best_standard(squad.units.iter()));
                let morale = (battle.starting_morale(place, unit) - standard) as i16;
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

    pub(super) fn restart(&mut self) {
        self.round = 0;
        self.companies.fill(Company::EMPTY);
        self.each(&mut Quick(Generator::new(0)), |turn, _| {
            for member in turn.members.iter_mut() {
                let kind = turn.squad.units.get(usize::from(member.kind));
                let is_berserk = kind.is_some_and(|unit| unit.starts_berserk());
                member.restart(if is_berserk {
                    Fate::Berserk
                } else {
                    Fate::Standing
                });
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
        self.play_round(&mut Real { rng, observe });
    }

    pub(super) fn play_round(&mut self, rolls: &mut impl Rolls) {
        if self.is_over() {
            return;
        }
        let rules = self.battle.rules;
        let has_phase = rules.has(Rule::MoralePhase);
        let decays_first = rules.has(Rule::DecayFirst);
        let Pulses { early, late } = Pulses::of(self.round, has_phase);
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
            match resolve {
                Resolve::Firm => turn.check_if_due(None),
                Resolve::Shaken | Resolve::Broken => turn.check_for_army_losses(),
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
        let is_fled_commander =
            |(squad, company): (&Squad<'_>, &Company)| squad.leader.is_some() && company.routed > 0;
        let has_lost_commander = self
            .battle
            .squads
            .iter()
            .zip(self.companies.iter())
            .any(is_fled_commander);
        if self.round == 0 || has_lost_commander {
            self.rout_leaderless(rolls);
        }
        if self.resolve() == Resolve::Broken {
            self.each(rolls, |turn, _| turn.leave(Event::ArmyBroken));
        }
    }

    fn rout_leaderless(&mut self, rolls: &mut impl Rolls) {
        let mut is_gone = [false; Battle::MAX_SQUADS];
        for (gone, company) in is_gone.iter_mut().zip(self.companies.iter()) {
            *gone = company.routed > 0;
        }
        self.each(rolls, |turn, _| {
            let mut leaders = turn.battle.leaders_of(turn.squad);
            if turn.battle.needs_leader(turn.squad)
                && leaders.all(|leader| is_gone.get(leader) == Some(&true))
            {
                turn.leave(Event::Leaderless);
            }
        });
    }

    /// Visits each squad that has anyone left.
    fn each<R: Rolls>(&mut self, rolls: &mut R, mut visit: impl FnMut(&mut Turn<'_, R>, &Offers)) {
        let battle = &self.battle;
        let mut rest = &mut *self.members;
        let squads = battle.squads.iter().zip(self.companies.iter_mut());
        for (place, (squad, company)) in squads.enumerate() {
            let Some(members) = rest.split_off_mut(..squad.size() as usize) else {
                return;
            };
            if company.routed + company.dead < squad.size() && battle.plays(place, squad) {
                let mut turn = Turn {
                    battle,
                    place,
                    squad,
                    round: self.round,
                    members,
                    company,
                    rolls,
                };
                visit(&mut turn, &self.offers);
            }
        }
    }
}
