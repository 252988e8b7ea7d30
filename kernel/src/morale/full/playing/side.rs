//! One army in a battle, and the order of its round.

use super::check::ArmyState;
use super::rolls::{Quick, Rolls};
use super::state::Layout;
use super::strikes::SourcesByReach;
use super::turn::Turn;
use crate::dice::Generator;
use crate::index_set::IndexSet;
use crate::morale::Event;
use crate::morale::clock::first_pulse;
use crate::morale::full::army::modifiers::best_standard;
use crate::morale::full::{Battle, Company, Fate, Member, Squad, Switch};

/// How many pulses of a round come before its upkeep, and how many after.
#[derive(Clone, Copy)]
pub(crate) struct Pulses {
    pub(crate) early: u32,
    pub(crate) late: u32,
}

impl Pulses {
    /// Without a morale phase, the upkeep comes after the round's first pulse, as in the classic model.
    pub(crate) fn of(round: u32, has_phase: bool) -> Self {
        let all = first_pulse(round + 1) - first_pulse(round).max(1);
        let early = if round > 0 && !has_phase { 1 } else { 0 };
        Self {
            early,
            late: all - early,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Side<'a> {
    pub(crate) battle: Battle<'a>,
    pub(crate) members: &'a mut [Member],
    pub(crate) companies: &'a mut [Company],
    by_reach: SourcesByReach,
    pub(crate) weight: u64,
    /// What it has lost beyond its dead, in quarter hit points. Only a field counts wounds and flight.
    pub(crate) other_losses: u64,
    /// The index in events of its first squad.
    first_index: usize,
    round: u32,
    army_quarters: u32,
    /// The sources that act in this round.
    in_force: IndexSet,
    /// How many commanders had gone when the squads last looked for a leader.
    commanders_gone: Option<usize>,
}

impl<'a> Side<'a> {
    /// Gives every unit the morale that it starts with, which a buff may have changed.
    pub(crate) fn line_up_again(&mut self) {
        for ((index, squad), company) in self.battle.squads.iter().enumerate().zip(&*self.companies)
        {
            let slots = self
                .members
                .get_mut(company.layout.first as usize..)
                .unwrap_or_default();
            line_up(&self.battle, index, squad, slots);
        }
    }

    /// Lines an army up, in memory of just its size.
    pub(crate) fn new(
        battle: &Battle<'a>,
        members: &'a mut [Member],
        companies: &'a mut [Company],
        first_index: usize,
    ) -> Self {
        let mut first = 0;
        for (index, (squad, company)) in battle.squads.iter().zip(&mut *companies).enumerate() {
            company.layout = Layout {
                first,
                size: squad.size(),
                sources: IndexSet::of(battle.sources, |source| source.falls_on(index, squad)),
                is_played: battle.plays(index, squad),
                has_standard: squad.units.iter().any(|unit| unit.standard != 0),
                is_beyond_leadership: battle.is_beyond_leadership(index),
            };
            let slots = members.get_mut(first as usize..).unwrap_or_default();
            line_up(battle, index, squad, slots);
            first += squad.size();
        }
        Self {
            battle: *battle,
            members,
            companies,
            by_reach: SourcesByReach::new(battle),
            weight: battle.weight(),
            other_losses: 0,
            first_index,
            round: 0,
            army_quarters: 0,
            in_force: IndexSet::NONE,
            commanders_gone: None,
        }
    }

    pub(crate) fn restart(&mut self) {
        self.commanders_gone = None;
        self.other_losses = 0;
        for company in self.companies.iter_mut() {
            *company = Company {
                layout: company.layout,
                ..Company::EMPTY
            };
        }
        self.each(&mut Quick(Generator::new(0)), |turn, _| {
            for member in turn.members.iter_mut() {
                if let Some(kind) = turn.squad.units.get(usize::from(member.kind)) {
                    let fate = if kind.starts_berserk() {
                        Fate::Berserk
                    } else {
                        Fate::Standing
                    };
                    member.restart(fate, kind.own_hit_points());
                }
            }
            turn.recount();
        });
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.companies.iter().all(|company| company.present() == 0)
    }

    pub(crate) fn has_lost(&self, index: usize) -> bool {
        let company = self.companies.get(index);
        company.is_some_and(|company| company.present() == 0)
    }

    /// Whether it had commanders and all have gone, or had troops and all have gone.
    pub(crate) fn has_routed(&self) -> bool {
        [true, false].into_iter().any(|are_commanders| {
            let mut groups = self.groups(are_commanders).peekable();
            groups.peek().is_some() && groups.all(|company| company.present() == 0)
        })
    }

    /// Its commanders, or else its squads.
    fn groups(&self, are_commanders: bool) -> impl Iterator<Item = &Company> {
        let all = self.battle.squads.iter().zip(self.companies.iter());
        all.filter(move |(squad, _)| squad.leader.is_some() == are_commanders)
            .map(|(_, company)| company)
    }

    /// Plays a round without the sources that have `ended`.
    pub(crate) fn play_round(&mut self, round: u32, ended: IndexSet, rolls: &mut impl Rolls) {
        self.begin_round(round, ended);
        self.suffer(rolls);
        self.end_round(rolls);
    }

    /// The round's checks, and the routs that no check can resist.
    pub(crate) fn end_round(&mut self, rolls: &mut impl Rolls) {
        self.check_morale(rolls);
        self.abandon(rolls);
    }

    #[inline(always)]
    pub(crate) fn begin_round(&mut self, round: u32, ended: IndexSet) {
        self.round = round;
        let present: u32 = self.companies.iter().map(Company::present).sum();
        self.army_quarters = 4 * present / (self.members.len() as u32).max(1);
        self.in_force =
            IndexSet::of(self.battle.sources, |source| source.is_on(round)).without(ended);
    }

    /// The round's casts, pulses and casualties.
    pub(crate) fn suffer<R: Rolls>(&mut self, rolls: &mut R) {
        let has_phase = self.battle.rules.has(Switch::MoralePhase);
        let Pulses { early, late } = Pulses::of(self.round, has_phase);
        let roaming = self.in_force.and(self.by_reach.roaming_casts);
        // Seeded replays fix the order of the rolls: one squad's after another's. Casts that pick
        // their own squad come between every squad's early pulses and the rest of its round.
        let mut has_begun = false;
        if !roaming.is_empty() {
            self.each(rolls, |turn, by_reach| begin(turn, by_reach, early));
            self.share_out(roaming, rolls);
            has_begun = true;
        }
        self.each(rolls, |turn, by_reach| {
            if turn.is_exposed(by_reach) {
                if !has_begun {
                    begin(turn, by_reach, early);
                }
                turn.casts(by_reach);
                turn.pulses(late, by_reach);
            }
            turn.take_casualties();
        });
    }

    /// Gives each cast of these sources to the squad of a random unit.
    fn share_out(&mut self, sources: IndexSet, rolls: &mut impl Rolls) {
        let battle = self.battle;
        for (source_index, source) in battle.sources_at(sources) {
            for _ in 0..source.count {
                if let Some(index) = self.random_target(rolls)
                    && let Some((mut turn, _)) = self.turn(index, rolls)
                {
                    turn.cast(source_index, source);
                }
            }
        }
    }

    fn random_target(&self, rolls: &mut impl Rolls) -> Option<usize> {
        let groups = || self.battle.squads.iter().zip(self.companies.iter());
        let has_troops =
            groups().any(|(squad, company)| squad.leader.is_none() && company.present() > 0);
        let weight = |(squad, company): (&Squad<'_>, &Company)| {
            let is_shielded = has_troops && squad.leader.is_some();
            if is_shielded { 0 } else { company.present() }
        };
        let drawn = rolls.below(groups().map(weight).sum());
        let mut passed = 0;
        groups().position(|group| {
            passed += weight(group);
            passed > drawn
        })
    }

    fn check_morale(&mut self, rolls: &mut impl Rolls) {
        let has_phase = self.battle.rules.has(Switch::MoralePhase);
        let decays_first = self.battle.rules.has(Switch::DecayFirst);
        let army_state = self.army_state();
        self.each(rolls, |turn, _| {
            if turn.company.wavering == 0 {
                return;
            }
            if has_phase && decays_first {
                turn.decay();
            }
            match army_state {
                ArmyState::Firm => turn.check_if_due(None),
                ArmyState::Shaken | ArmyState::Broken => turn.check_for_army_losses(),
            }
            if has_phase && turn.company.wavering > 0 {
                turn.refresh();
                if !decays_first {
                    turn.decay();
                }
            }
        });
    }

    pub(crate) fn weight_of_dead(&self) -> u64 {
        self.companies
            .iter()
            .map(|company| company.lost_weight)
            .sum()
    }

    fn army_state(&self) -> ArmyState {
        if self.battle.rules.has(Switch::ArmyRout) {
            ArmyState::after(self.weight_of_dead() + self.other_losses, self.weight)
        } else {
            ArmyState::Firm
        }
    }

    /// Routs the squads that have no leader, and then all if the army has broken.
    fn abandon(&mut self, rolls: &mut impl Rolls) {
        if self.battle.rules.has(Switch::MindlessLinger) {
            self.each(rolls, |turn, _| {
                if turn.company.is_abandoned {
                    turn.company.leaderless += turn.dissolve();
                }
            });
        }
        let gone = self.groups(true).filter(|company| company.present() == 0);
        let gone = Some(gone.count());
        if gone != self.commanders_gone {
            self.commanders_gone = gone;
            self.rout_leaderless(rolls);
        }
        if self.army_state() == ArmyState::Broken {
            self.each(rolls, |turn, _| {
                turn.company.swept_away += turn.leave(Event::ArmyBroken);
            });
        }
    }

    fn rout_leaderless(&mut self, rolls: &mut impl Rolls) {
        let battle = self.battle;
        for (index, squad) in battle.squads.iter().enumerate() {
            if !battle.needs_leader(squad) {
                continue;
            }
            let has_no_leader = battle.leaders_of(squad).all(|leader| self.has_lost(leader));
            if let Some((mut turn, _)) = self.turn(index, rolls)
                && (has_no_leader || turn.company.layout.is_beyond_leadership)
            {
                turn.company.leaderless += turn.leave(Event::Leaderless);
            }
        }
    }

    /// The turn of the squad at an index, if it has anyone left.
    #[inline(always)]
    pub(crate) fn turn<'t, R: Rolls>(
        &'t mut self,
        index: usize,
        rolls: &'t mut R,
    ) -> Option<(Turn<'t, R>, &'t SourcesByReach)> {
        let company = self.companies.get_mut(index)?;
        let layout = company.layout;
        if company.present() == 0 || !layout.is_played {
            return None;
        }
        let turn = Turn {
            battle: &self.battle,
            index: self.first_index + index,
            acting: self.in_force.and(layout.sources),
            squad: self.battle.squads.get(index)?,
            round: self.round,
            army_quarters: self.army_quarters,
            rules: self.battle.rules,
            members: self
                .members
                .get_mut(layout.first as usize..(layout.first + layout.size) as usize)?,
            company,
            rolls,
        };
        Some((turn, &self.by_reach))
    }

    /// Visits each squad that has anyone left.
    pub(crate) fn each<R: Rolls>(
        &mut self,
        rolls: &mut R,
        mut visit: impl FnMut(&mut Turn<'_, R>, &SourcesByReach),
    ) {
        for index in 0..self.companies.len() {
            if let Some((mut turn, by_reach)) = self.turn(index, rolls) {
                visit(&mut turn, by_reach);
            }
        }
    }
}

/// Plays the pulses that come before a round's upkeep, and that upkeep.
fn begin<R: Rolls>(turn: &mut Turn<'_, R>, by_reach: &SourcesByReach, pulses: u32) {
    if pulses > 0 {
        turn.pulses(pulses, by_reach);
        turn.refresh();
        turn.decay();
    }
}

/// Fills the first slots with the units of the squad at an index.
fn line_up(battle: &Battle<'_>, index: usize, squad: &Squad<'_>, slots: &mut [Member]) {
    // The standard may fall, so it is added afresh whenever morale is needed.
    let standard = i32::from(best_standard(squad.units.iter()));
    let mut slots = slots.iter_mut();
    let mut squares = 0;
    for (kind, unit) in (0..).zip(squad.units) {
        let per_square = unit.per_square(battle.rules.game).max(1);
        let member = Member {
            morale: (battle.starting_morale(index, unit) - standard) as i16,
            hit_points: unit.own_hit_points(),
            kind,
            per_square: per_square as u8,
            is_fearless: unit.is_fearless(battle.rules),
            ..Member::EMPTY
        };
        for (number, slot) in (0..unit.count).zip(&mut slots) {
            let square = (squares + number / per_square) as u16;
            *slot = Member { square, ..member };
        }
        squares += unit.count.div_ceil(per_square);
    }
}
