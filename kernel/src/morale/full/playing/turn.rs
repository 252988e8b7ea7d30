//! What fear and checks do to one squad.

use super::check::{FEAR_PROBLEMS, SMALL_SQUAD_DIE, SquadState, counts_lesser_problems};
use super::rolls::{RollKey, RollKind, Rolls};
use super::state::MoraleChange;
use crate::index_set::IndexSet;
use crate::morale::check::{Contest, average_morale};
use crate::morale::full::army::modifiers::best_standard;
use crate::morale::full::{Battle, Company, Fate, Member, Rules, Squad, Switch, Trait, Unit};
use crate::morale::{Check, Event, Spell};
use rand_core::Rng;

/// The chance in a round that a mindless unit without a leader dissolves.
pub(crate) const DISSOLVE_CHANCE: f64 = 0.33;

/// One squad in one round. Units are indices in `members`.
pub(crate) struct Turn<'t, R> {
    pub(crate) battle: &'t Battle<'t>,
    pub(crate) rules: Rules,
    /// Its index in events. The casters' squads follow the others.
    pub(crate) index: usize,
    /// The sources that are in force, and can fall on it.
    pub(crate) acting: IndexSet,
    pub(crate) squad: &'t Squad<'t>,
    pub(crate) round: u32,
    /// How many whole quarters of the army were there when the round began.
    pub(crate) army_quarters: u32,
    pub(crate) members: &'t mut [Member],
    pub(crate) company: &'t mut Company,
    pub(crate) rolls: &'t mut R,
}

impl<'t, R: Rolls> Turn<'t, R> {
    pub(crate) fn has(&self, rule: Switch) -> bool {
        self.rules.has(rule)
    }

    pub(crate) fn tell(&mut self, event: Event) {
        self.rolls.tell(self.index, event);
    }

    pub(crate) fn kind(&self, member: &Member) -> Option<&'t Unit> {
        self.squad.units.get(usize::from(member.kind))
    }

    pub(crate) fn morale(&self, member: &Member) -> i32 {
        member.morale(self.company.standard.into())
    }

    pub(crate) fn roll_key(&self, roll_kind: RollKind) -> RollKey {
        let company = &*self.company;
        let quarters = 4 * company.present() / company.layout.size.max(1);
        let state = match roll_kind {
            // What a commander's rout costs depends on the troops that are left to follow him.
            _ if self.squad.leader.is_some() => self.army_quarters,
            RollKind::SquadCheck | RollKind::IndividualCheck => quarters,
            RollKind::Death => quarters / 2,
        };
        RollKey {
            index: self.index,
            round: self.round,
            roll_kind,
            state,
        }
    }

    fn share_of_average(&self, member: &Member) -> i32 {
        self.rules.share_of_average(self.morale(member))
    }

    /// Works the company's running sums out afresh.
    pub(crate) fn recount(&mut self) {
        if self.company.layout.has_standard {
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
    fn set_change(&mut self, unit: usize, change: MoraleChange) {
        let Some(member) = self.members.get_mut(unit) else {
            return;
        };
        let before = *member;
        member.change = change;
        self.company.morale_sum +=
            self.share_of_average(&Member { change, ..before }) - self.share_of_average(&before);
    }

    pub(crate) fn hearten(&mut self, unit: usize, member: &Member) {
        self.set_change(unit, member.change.heartened(self.rules.game));
        self.tell(Event::Heartened { unit: unit as u32 });
    }

    /// What fear or frighten does once it has taken hold.
    #[inline(always)]
    pub(crate) fn shake(
        &mut self,
        spell: &Spell,
        difficulty: i32,
        kind: &Unit,
        unit: usize,
        before: MoraleChange,
    ) {
        let malus = spell.raise_signed(before.malus);
        self.set_change(unit, MoraleChange { malus, ..before });
        self.tell(Event::Shaken {
            unit: unit as u32,
            malus: malus.max(0) as u8,
        });
        if spell.individual_check {
            self.individual_check(kind, unit, difficulty);
        }
        if spell.causes_problems || !self.has(Switch::FrightenForcesNoCheck) {
            self.add_problems(unit, spell.causes_problems);
            if kind.struck_mount(self.rules).is_some() {
                self.add_problems(unit, spell.causes_problems);
            }
        }
    }

    #[inline]
    fn individual_check(&mut self, kind: &Unit, unit: usize, against: i32) {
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
        let roll_key = self.roll_key(RollKind::IndividualCheck);
        let number = unit as u32;
        let mut holds = self
            .rolls
            .holds(roll_key, number, Check::Individual, contest);
        if holds && let Some(mount) = kind.struck_mount(self.rules) {
            // The mount has its own morale, and its rider's modifiers and malus.
            let own = contest.own - kind.morale + mount;
            let contest = Contest { own, against };
            holds = self.rolls.holds(roll_key, number, Check::Mount, contest);
        }
        if !holds {
            self.lose(unit, Fate::Routed);
        }
    }

    #[inline]
    pub(crate) fn add_problems(&mut self, unit: usize, is_fear: bool) {
        let counts = counts_lesser_problems(self.rules, self.members.len() as u32);
        let amount = if is_fear {
            FEAR_PROBLEMS
        } else {
            counts.into()
        };
        self.company.is_afraid |= is_fear;
        self.company.shared_problems = self.company.shared_problems.saturating_add(amount);
        if let Some(member) = self.members.get_mut(unit).filter(|member| member.counts) {
            member.problems = member.problems.saturating_add(amount);
            self.company.most_own_problems = self.company.most_own_problems.max(member.problems);
        }
    }

    /// Takes one unit out of the line.
    pub(crate) fn lose(&mut self, unit: usize, fate: Fate) {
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
        let stays = !self.has(Switch::FledLeave);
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
        if is_dead || self.has(Switch::FledAreLosses) {
            self.company.lost_weight += self.kind(&before)?.weight(self.rules);
        }
        self.tell(if is_dead {
            Event::Death { unit: unit as u32 }
        } else {
            Event::Rout { unit: unit as u32 }
        });
        Some(before)
    }

    /// Routs all who have not gone berserk, for a reason that no check can resist. It gives their number.
    pub(crate) fn leave(&mut self, reason: Event) -> u32 {
        let is_standing = |member: &Member| member.fate == Fate::Standing;
        let was_abandoned = core::mem::replace(&mut self.company.is_abandoned, true);
        if was_abandoned || !self.members.iter().any(is_standing) {
            return 0;
        }
        self.tell(reason);
        let before = self.company.routed;
        let mindless_linger = self.has(Switch::MindlessLinger);
        let kinds = self.squad.units;
        self.rout(|member| {
            let kind = kinds.get(usize::from(member.kind));
            let lingers = mindless_linger && kind.is_some_and(|kind| kind.is(Trait::Mindless));
            is_standing(member) && !lingers
        });
        self.company.routed - before
    }

    /// Sends a unit berserk, unless it has gone.
    pub(crate) fn enrage(&mut self, unit: usize) {
        if let Some(member) = self
            .members
            .get_mut(unit)
            .filter(|member| member.fate == Fate::Standing)
        {
            self.company.wavering -= u32::from(member.can_flee());
            member.fate = Fate::Berserk;
        }
    }

    /// Changes a unit's morale, as a buff does.
    pub(crate) fn add_morale(&mut self, unit: usize, change: i16) {
        let Some(member) = self.members.get_mut(unit) else {
            return;
        };
        let before = *member;
        member.morale = member.morale.saturating_add(change);
        let after = *member;
        self.company.morale_sum += self.share_of_average(&after) - self.share_of_average(&before);
    }

    /// Ends a unit's rage. If its squad has been abandoned meanwhile, it runs.
    pub(crate) fn calm(&mut self, unit: usize) {
        let member = self.members.get_mut(unit);
        let Some(member) = member.filter(|member| member.fate == Fate::Berserk) else {
            return;
        };
        member.fate = Fate::Standing;
        self.company.wavering += u32::from(member.can_flee());
        if self.company.is_abandoned {
            self.lose(unit, Fate::Routed);
        }
    }

    /// Takes some of the mindless who have stayed without a leader. It gives their number.
    pub(crate) fn dissolve(&mut self) -> u32 {
        let before = self.company.routed;
        for unit in 0..self.members.len() {
            let member = self.members.get(unit);
            if member.is_some_and(|member| member.fate == Fate::Standing)
                && self.rolls.happens(DISSOLVE_CHANCE)
            {
                self.lose(unit, Fate::Routed);
            }
        }
        self.company.routed - before
    }

    fn rout(&mut self, leaves: impl Fn(&Member) -> bool) {
        for unit in 0..self.members.len() {
            if self.members.get(unit).is_some_and(&leaves) {
                self.remove(unit, Fate::Routed);
            }
        }
        self.recount();
    }

    /// At a hit, the check is spent but not rolled if the struck unit has run.
    pub(crate) fn check_if_due(&mut self, struck: Option<usize>) {
        if self.company.has_checked {
            return;
        }
        let company = &mut *self.company;
        let squad_state = SquadState {
            size: self.members.len() as u32,
            alive: company.alive,
            problems: company
                .shared_problems
                .saturating_add(company.most_own_problems),
            average: average_morale(company.morale_sum, company.alive),
            is_afraid: company.is_afraid,
        };
        let die = || {
            if company.small_squad_die == 0 {
                company.small_squad_die = self.rolls.below(SMALL_SQUAD_DIE) as u8 + 1;
            }
            company.small_squad_die.into()
        };
        let Some(bonus) = squad_state.bonus(self.rules, die) else {
            return;
        };
        let victim = struck.and_then(|unit| self.members.get(unit));
        if victim.is_none_or(Member::is_present) {
            self.check(struck, bonus);
        }
        self.company.has_checked = true;
    }

    /// An army that has lost half of its hit points checks with no bonus.
    pub(crate) fn check_for_army_losses(&mut self) {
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
        let penalty = self.battle.check_penalty(self.acting);
        let morale = average_morale(self.company.morale_sum, alive) + bonus - penalty;
        let contest = Contest::standard(morale, alive, self.members.len() as u32);
        let unit = struck.unwrap_or(0) as u32;
        let roll_key = self.roll_key(RollKind::SquadCheck);
        if !self.rolls.holds(roll_key, unit, Check::Standard, contest) {
            self.rout(Member::can_flee);
        }
    }

    pub(crate) fn decay(&mut self) {
        let rules = self.rules;
        let standard = i32::from(self.company.standard);
        let mut sum = 0;
        for members in self.members.chunks_mut(64) {
            let mut coins = self.rolls.rng().next_u64();
            for member in members {
                member.change = member.change.decayed(rules.game, coins & 1 == 1);
                coins >>= 1;
                sum += i32::from(member.counts) * rules.share_of_average(member.morale(standard));
            }
        }
        self.company.morale_sum = sum;
        self.tell(Event::Upkeep);
    }

    /// Gives the checks back, and clears morale problems.
    pub(crate) fn refresh(&mut self) {
        let problems_linger = self.has(Switch::ProblemsLinger) && !self.company.has_checked;
        for member in self.members.iter_mut() {
            member.has_checked = false;
            if !problems_linger {
                member.problems = 0;
            }
        }
        if !problems_linger {
            self.company.shared_problems = 0;
            self.company.most_own_problems = 0;
            self.company.is_afraid = false;
        }
        self.company.has_checked = false;
        self.company.small_squad_die = 0;
    }
}
