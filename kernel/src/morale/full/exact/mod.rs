//! The squads whose fate can be calculated: lone units, and those that only rout with their leaders.

mod lone_unit;
mod states;

use super::playing::check::{HEAVY_FEAR, SMALL_SQUAD_DIE, counts_lesser_problems};
use super::{Battle, HitEffect, Source, Squad, Switch, Trait};
use crate::Error;
use crate::memory::claim;
use crate::morale::{ROUNDS, RoutCurve};

/// Every order of more enchantments than this would take too long to follow.
const MOST_SHUFFLED: usize = 4;
const MOST_PULSES_IN_A_ROUND: u32 = 24;
const NEVER_ROUTS: [f64; ROUNDS] = [0.0; ROUNDS];

impl Battle<'_> {
    /// Sets each squad's entry in `curves` to its exact curve, or to `None` if it must be sampled.
    ///
    /// Unless [fates are linked](Self::are_fates_linked) or a caster may leave, commanders under plain
    /// fear are exact. So are single units, and squads that nothing but the loss of their leaders can
    /// rout, if they take no casualties.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer curves than squads.
    pub fn exact_routs(&self, curves: &mut [Option<RoutCurve>]) -> Result<(), Error> {
        let curves = claim(curves, self.squads.len())?;
        for (index, (squad, curve)) in self.squads.iter().zip(curves.iter_mut()).enumerate() {
            *curve = self.own_routs(index, squad).map(RoutCurve::exact);
        }
        for (index, squad) in self.squads.iter().enumerate() {
            if !self.needs_leader(squad) {
                continue;
            }
            let leaderless = self.leaderless(index, squad, curves);
            match (curves.get_mut(index), leaderless) {
                (Some(Some(curve)), Some(leaderless)) => add_desertion(curve, squad, &leaderless),
                (Some(curve), None) => *curve = None,
                (Some(None) | None, _) => {}
            }
        }
        Ok(())
    }

    /// By round, the chance that all who could lead a squad have routed, if that is known exactly.
    fn leaderless(
        &self,
        index: usize,
        squad: &Squad<'_>,
        curves: &[Option<RoutCurve>],
    ) -> Option<[f64; ROUNDS]> {
        let mut all_gone = [1.0; ROUNDS];
        let is_led = !self.is_beyond_leadership(index);
        for leader in self.leaders_of(squad).filter(|_| is_led) {
            let curve = curves.get(leader)?.as_ref()?;
            for (all, one) in all_gone.iter_mut().zip(&curve.routed) {
                *all *= one;
            }
        }
        let lingers = self.rules.has(Switch::MindlessLinger)
            && squad.units.iter().any(|unit| unit.is(Trait::Mindless));
        (!lingers || all_gone == NEVER_ROUTS).then_some(all_gone)
    }

    /// A squad's routs if its leaders stayed.
    fn own_routs(&self, index: usize, squad: &Squad<'_>) -> Option<[f64; ROUNDS]> {
        let sources = || {
            self.sources
                .iter()
                .filter(|source| source.falls_on(index, squad))
        };
        let threats = || sources().filter(|source| is_threat(source));

        let may_rage = sources().any(|source| source.wounds())
            && squad.units.iter().any(|unit| unit.is(Trait::Berserker));
        let is_bloodied =
            squad.leader.is_none() && (self.death_rate + self.wound_rate > 0.0 || may_rage);
        let may_die = !sources().all(only_changes_morale)
            || (squad.leader.is_some() && self.commander_death_rate > 0.0);
        if self.are_fates_linked() || is_bloodied || may_die || !self.plays(index, squad) {
            return None;
        }
        let is_fearless = squad.units.iter().all(|unit| unit.is_fearless(self.rules));
        if is_fearless || threats().next().is_none() {
            return Some(NEVER_ROUTS);
        }
        if let [unit] = squad.units
            && unit.count == 1
        {
            let enchantments = sources().filter(|source| source.is_enchantment()).count();
            let is_quick = !self.rules.has(Switch::RandomOrder) || enchantments <= MOST_SHUFFLED;
            let is_plain = self.casters.is_none()
                && sources().all(|source| source.bolts == 1 && source.missile_bonus.is_none())
                && !(self.rules.has(Switch::FearStrikesMounts) && unit.mount_morale.is_some());
            return (is_quick && is_plain).then(|| lone_unit::routs(self, index, squad, unit));
        }
        let frighten_troubles = !self.rules.has(Switch::FrightenForcesNoCheck);
        let troubling = threats().filter(|source| frighten_troubles || source.wounds());
        let hits_in_a_round = troubling.map(most_hits_in_a_round).sum();
        if threats().any(is_fear) || self.lesser_hits_can_force_check(squad, hits_in_a_round) {
            return None;
        }
        Some(NEVER_ROUTS)
    }

    fn lesser_hits_can_force_check(&self, squad: &Squad<'_>, hits_in_a_round: u32) -> bool {
        // A hit may wound too, and strike a mount too.
        let most_problems = hits_in_a_round.saturating_mul(3 * (squad.size() + 1));
        let is_small = self.rules.has(Switch::SmallSquads) && squad.size() <= SMALL_SQUAD_DIE;
        hits_in_a_round > 0
            && counts_lesser_problems(self.rules, squad.size())
            && (is_small || most_problems >= HEAVY_FEAR || self.rules.has(Switch::ProblemsLinger))
    }
}

/// Whether its effects are among those that the exact solutions follow.
fn only_changes_morale(source: &Source) -> bool {
    use HitEffect::{Hearten, Shake, Wound};
    matches!(source.effects(), [Hearten] | [Shake(_)] | [Wound, Shake(_)])
}

fn is_threat(source: &Source) -> bool {
    !source.is_prayer() && (source.is_enchantment() || source.is_aura() || source.is_cast())
}

fn is_fear(source: &Source) -> bool {
    source.spell().causes_problems || source.spell().individual_check || source.is_aura()
}

fn most_hits_in_a_round(source: &Source) -> u32 {
    if source.is_enchantment() {
        MOST_PULSES_IN_A_ROUND
    } else {
        source.count * u32::from(source.bolts)
    }
}

/// Once a squad is leaderless, all but the berserk leave.
fn add_desertion(curve: &mut RoutCurve, squad: &Squad<'_>, leaderless: &[f64; ROUNDS]) {
    let leavers = squad.units.iter().filter(|unit| !unit.starts_berserk());
    let share = f64::from(leavers.map(|unit| unit.count).sum::<u32>()) / f64::from(squad.size());
    for (routed, leaderless) in curve.routed.iter_mut().zip(leaderless) {
        *routed += (1.0 - *routed) * leaderless * share;
    }
}
