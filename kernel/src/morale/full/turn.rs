//! What hits, wounds and checks do to one squad.

use super::check::{FEAR_PROBLEMS, Plight, SMALL_SQUAD_DIE, counts_lesser_problems};
use super::modifiers::best_standard;
use super::rolls::Rolls;
use super::state::Nerve;
use super::{Battle, Company, Fate, Member, Rule, Source, Squad, Trait, Unit};
use crate::morale::check::{Contest, average_morale};
use crate::morale::{Check, Event};
use rand_core::Rng;

/// One squad in one round. Units are places in `members`.
pub(super) struct Turn<'t, R> {
    pub(super) battle: &'t Battle<'t>,
    pub(super) place: usize,
    pub(super) squad: &'t Squad<'t>,
    pub(super) round: u32,
    pub(super) members: &'t mut [Member],
    pub(super) company: &'t mut Company,
    pub(super) rolls: &'t mut R,
}

impl<'t, R: Rolls> Turn<'t, R> {
    pub(super) fn has(&self, rule: Rule) -> bool {
        self.battle.rules.has(rule)
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.rolls.tell(self.place, event);
    }

    fn kind(&self, member: &Member) -> Option<&'t Unit> {
        self.squad.units.get(usize::from(member.kind))
    }

    fn morale(&self, member: &Member) -> i32 {
        i32::from(member.morale) + i32::from(self.company.standard) + member.nerve.change()
    }

    fn share_of_average(&self, member: &Member) -> i32 {
        self.battle.rules.share_of_average(self.morale(member))
    }

    /// Works the company's running sums out afresh.
    pub(super) fn recount(&mut self) {
        if self.squad.units.iter().any(|unit| unit.standard != 0) {
            let present = self.members.iter().filter(|member| member.is_present());
            self.company.standard = best_standard(present.filter_map(|member| self.kind(member)));
        }
        let mut alive = 0;
        let mut wavering = 0;
        let mut sum = 0;
        let mut most = 0;
        for member in self.members.iter() {
            let counts = u32::from(member.counts);
            alive += counts;
            wavering += u32::from(member.can_flee());
            sum += counts as i32 * self.share_of_average(member);
            most = most.max(counts * member.problems);
        }
        *self.company = Company {
            alive,
            wavering,
            morale_sum: sum,
            most_own_problems: most,
            ..*self.company
        };
    }

    #[inline]
    fn set_nerve(&mut self, unit: usize, nerve: Nerve) {
        let Some(member) = self.members.get_mut(unit) else {
            return;
        };
        let before = *member;
        member.nerve = nerve;
        self.company.morale_sum +=
            self.share_of_average(&Member { nerve, ..before }) - self.share_of_average(&before);
    }

    #[inline]
    pub(super) fn hit(&mut self, source: &Source, kind: &Unit, unit: usize) {
        let Some(&member) = self.members.get(unit).filter(|member| member.counts) else {
            return;
        };
        let number = unit as u32;
        let spell = &source.spell;
        if source.is_prayer {
            self.set_nerve(unit, member.nerve.heartened(self.battle.rules.game));
            return self.tell(Event::Heartened { unit: number });
        }
        if self.resists(source, kind, number, self.morale(&member)) {
            return;
        }
        if source.wounds {
            self.wound(unit);
        }
        let malus = spell.raise_signed(member.nerve.malus);
        self.set_nerve(
            unit,
            Nerve {
                malus,
                ..member.nerve
            },
        );
        self.tell(Event::Shaken {
            unit: number,
            malus: malus.max(0) as u8,
        });
        if spell.individual_check {
            self.individual_check(unit, source.difficulty);
        }
        self.add_problems(unit, spell.causes_problems);
        if !self.has(Rule::MoralePhase) {
            self.check_if_due(Some(unit));
        }
    }

    /// Rolls magic resistance and then morale, as far as the source allows them.
    #[inline(always)]
    fn resists(&mut self, source: &Source, kind: &Unit, unit: u32, morale: i32) -> bool {
        if let Some(contest) = source.negation(kind)
            && self
                .rolls
                .passes(self.place, unit, Check::MagicResistance, contest)
        {
            return true;
        }
        let event = |roll, resisted| Event::Resistance {
            unit,
            roll,
            morale,
            resisted,
        };
        source.spell.resistible && self.rolls.come_under(self.place, morale, event)
    }

    #[inline]
    fn individual_check(&mut self, unit: usize, against: i32) {
        let Some(member) = self
            .members
            .get_mut(unit)
            .filter(|member| member.can_flee() && !member.has_checked)
        else {
            return;
        };
        member.has_checked = true;
        let member = *member;
        let contest = Contest {
            own: self.morale(&member),
            against,
        };
        if !self
            .rolls
            .passes(self.place, unit as u32, Check::Individual, contest)
        {
            self.lose(unit, Fate::Routed);
        }
    }

    #[inline]
    fn add_problems(&mut self, unit: usize, is_fear: bool) {
        let counts = counts_lesser_problems(self.battle.rules, self.members.len() as u32);
        let amount = if is_fear {
            FEAR_PROBLEMS
        } else {
            counts.into()
        };
        self.company.shared_problems = self.company.shared_problems.saturating_add(amount);
        if let Some(member) = self.members.get_mut(unit).filter(|member| member.counts) {
            member.problems = member.problems.saturating_add(amount);
            self.company.most_own_problems = self.company.most_own_problems.max(member.problems);
        }
    }

    fn wound(&mut self, unit: usize) {
        let Some(&member) = self.members.get(unit) else {
            return;
        };
        let number = unit as u32;
        let morale = self.morale(&member);
        self.tell(Event::Wounded { unit: number });
        if !self.has(Rule::WoundsIgnored) {
            self.add_problems(unit, false);
        }
        let is_berserker = self
            .kind(&member)
            .is_some_and(|kind| kind.is(Trait::Berserker));
        if !is_berserker || member.fate != Fate::Standing {
            return;
        }
        let event = |roll, berserk| Event::Rage {
            unit: number,
            roll,
            morale,
            berserk,
        };
        if self.rolls.come_under(self.place, morale, event)
            && let Some(member) = self.members.get_mut(unit)
        {
            self.company.wavering -= u32::from(member.can_flee());
            member.fate = Fate::Berserk;
        }
    }

    pub(super) fn take_casualties(&mut self) {
        let death_rate = self.battle.death_rate;
        let wound_rate = self.battle.wound_rate;
        if self.squad.leader.is_some() || death_rate + wound_rate == 0.0 {
            return;
        }
        for unit in 0..self.members.len() {
            if !self.members.get(unit).is_some_and(Member::is_present) {
                continue;
            }
            if self.rolls.happens(death_rate) {
                self.lose(unit, Fate::Dead);
                if !self.has(Rule::WoundsIgnored) {
                    self.add_problems(unit, false);
                }
            } else if wound_rate > 0.0 && self.rolls.happens(wound_rate) {
                self.wound(unit);
            }
        }
    }

    /// Takes one unit out of the line.
    fn lose(&mut self, unit: usize, fate: Fate) {
        let Some(before) = self.remove(unit, fate) else {
            return;
        };
        let had_most = before.problems > 0 && before.problems == self.company.most_own_problems;
        if had_most || self.kind(&before).is_some_and(|kind| kind.standard != 0) {
            self.recount();
        }
    }

    /// The part of losing a unit that does not look at the others. It gives the unit as it was.
    fn remove(&mut self, unit: usize, fate: Fate) -> Option<Member> {
        let is_dead = fate == Fate::Dead;
        let stays = !self.has(Rule::FledLeave);
        let member = self.members.get_mut(unit)?;
        let before = *member;
        member.fate = fate;
        member.counts = stays && !is_dead;
        if !member.counts {
            self.company.alive -= 1;
            self.company.morale_sum -= self.share_of_average(&before);
        }
        self.company.wavering -= u32::from(before.can_flee());
        if is_dead {
            self.company.dead += 1;
        } else {
            self.company.routed += 1;
        }
        if is_dead || self.has(Rule::FledAreLosses) {
            self.company.lost_weight += self.kind(&before)?.weight(self.battle.rules.game);
        }
        self.tell(if is_dead {
            Event::Death { unit: unit as u32 }
        } else {
            Event::Rout { unit: unit as u32 }
        });
        Some(before)
    }

    /// Routs all who have not gone berserk, for a reason that no check can resist.
    pub(super) fn leave(&mut self, reason: Event) {
        let is_standing = |member: &Member| member.fate == Fate::Standing;
        if self.members.iter().any(is_standing) {
            self.tell(reason);
            self.rout(is_standing);
        }
    }

    fn rout(&mut self, leaves: fn(&Member) -> bool) {
        for unit in 0..self.members.len() {
            if self.members.get(unit).is_some_and(leaves) {
                self.remove(unit, Fate::Routed);
            }
        }
        self.recount();
    }

    /// At a hit, the check is spent but not rolled if the struck unit has run.
    pub(super) fn check_if_due(&mut self, struck: Option<usize>) {
        if self.company.has_checked {
            return;
        }
        let company = &mut *self.company;
        let plight = Plight {
            size: self.members.len() as u32,
            alive: company.alive,
            problems: company
                .shared_problems
                .saturating_add(company.most_own_problems),
            average: average_morale(company.morale_sum, company.alive),
        };
        let die = || {
            if company.small_squad_die == 0 {
                company.small_squad_die = self.rolls.below(SMALL_SQUAD_DIE) as u8 + 1;
            }
            company.small_squad_die.into()
        };
        let Some(bonus) = plight.bonus(self.battle.rules, die) else {
            return;
        };
        let victim = struck.and_then(|unit| self.members.get(unit));
        if victim.is_none_or(Member::is_present) {
            self.check(struck, bonus);
        }
        self.company.has_checked = true;
    }

    /// An army that has lost half of its hit points checks with no bonus.
    pub(super) fn check_for_army_losses(&mut self) {
        if !self.company.has_checked {
            self.company.has_checked = true;
            self.check(None, 0);
        }
    }

    fn check(&mut self, struck: Option<usize>, bonus: i32) {
        if self.company.wavering == 0 {
            return;
        }
        let alive = self.company.alive;
        let penalty = self
            .battle
            .check_penalty(self.place, self.squad, self.round);
        let morale = average_morale(self.company.morale_sum, alive) + bonus - penalty;
        let contest = Contest::standard(morale, alive, self.members.len() as u32);
        let unit = struck.unwrap_or(0) as u32;
        if !self
            .rolls
            .passes(self.place, unit, Check::Standard, contest)
        {
            self.rout(Member::can_flee);
        }
    }

    pub(super) fn decay(&mut self) {
        for members in self.members.chunks_mut(64) {
            let coins = self.rolls.rng().next_u64();
            for (place, member) in members.iter_mut().enumerate() {
                let heads = (coins >> (place % 64)) & 1 == 1;
                member.nerve = member.nerve.decayed(self.battle.rules.game, heads);
            }
        }
        self.recount();
        self.tell(Event::Upkeep);
    }

    /// Gives the checks back, and clears morale problems.
    pub(super) fn refresh(&mut self) {
        let problems_linger = self.has(Rule::ProblemsLinger) && !self.company.has_checked;
        for member in self.members.iter_mut() {
            member.has_checked = false;
            if !problems_linger {
                member.problems = 0;
            }
        }
        if !problems_linger {
            self.company.shared_problems = 0;
            self.company.most_own_problems = 0;
        }
        self.company.has_checked = false;
        self.company.small_squad_die = 0;
    }
}
