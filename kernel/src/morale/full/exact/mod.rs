//! The squads whose fate can be calculated: lone units, as a Markov chain, and those that only rout with their leaders.

use super::check::{HEAVY_FEAR, Plight, SMALL_SQUAD_DIE, counts_lesser_problems};
use super::play::pulses_of;
use super::source::Reach;
use super::state::Nerve;
use super::strikes::AURA_SQUARES;
use super::{Battle, Rule, Source, Squad, Trait, Unit};
use crate::Error;
use crate::dice::three_open_dice_below;
use crate::memory::claim;
use crate::morale::battle::Contest;
use crate::morale::spell::MALUS_LEVELS;
use crate::morale::{ROUNDS, RoutCurve};
use core::array;

/// Every order of more enchantments than this would take too long to follow.
const MOST_SHUFFLED: usize = 4;
const STATES: usize = 8 * (MALUS_LEVELS + 1);

#[derive(Clone, Copy)]
struct State {
    nerve: Nerve,
    has_checked_alone: bool,
    /// Whether it has been hit since upkeep, which has made it check or will in the morale phase.
    was_hit: bool,
}

impl State {
    const START: Self = Self {
        nerve: Nerve::STEADY,
        has_checked_alone: false,
        was_hit: false,
    };

    fn at(index: usize) -> Self {
        let nerve = Nerve {
            malus: (index / 8) as i8 - 1,
            is_heartened: index & 4 != 0,
        };
        Self {
            nerve,
            has_checked_alone: index & 2 != 0,
            was_hit: index & 1 != 0,
        }
    }

    fn index(self) -> usize {
        let flags = usize::from(self.nerve.is_heartened) * 4
            + usize::from(self.has_checked_alone) * 2
            + usize::from(self.was_hit);
        ((self.nerve.malus + 1) as usize).min(MALUS_LEVELS) * 8 + flags
    }
}

/// The chance of each state, and of having routed. The rest has gone berserk.
#[derive(Clone)]
struct Odds {
    standing: [f64; STATES],
    routed: f64,
}

impl Odds {
    const NONE: Self = Self {
        standing: [0.0; STATES],
        routed: 0.0,
    };

    fn put(&mut self, state: State, chance: f64) {
        self.standing[state.index()] += chance;
    }

    /// Lets `step` share out the chance of each state anew.
    fn advance(&mut self, mut step: impl FnMut(&mut Self, State, f64)) {
        let before = core::mem::replace(&mut self.standing, [0.0; STATES]);
        for (index, &chance) in before
            .iter()
            .enumerate()
            .filter(|&(_, &chance)| chance > 0.0)
        {
            step(self, State::at(index), chance);
        }
    }
}

/// A lone unit in one round.
struct Lone<'l> {
    battle: &'l Battle<'l>,
    unit: &'l Unit,
    morale: i32,
    check_penalty: i32,
}

impl Lone<'_> {
    fn standard_failure(&self, nerve: Nerve) -> f64 {
        let rules = self.battle.rules;
        let average = rules.share_of_average(self.morale + nerve.change());
        let bonus = Plight {
            size: 1,
            alive: 1,
            problems: 1,
            average,
        }
        .bonus(rules, || 1);
        bonus.map_or(0.0, |bonus| {
            Contest::standard(average + bonus - self.check_penalty, 1, 1).failure()
        })
    }

    fn suffer(&self, odds: &mut Odds, source: &Source, hit_chance: f64) {
        let spell = &source.spell;
        let rules = self.battle.rules;
        let reaches = hit_chance * source.negation(self.unit).map_or(1.0, Contest::failure);
        odds.advance(|odds, state, chance| {
            if source.is_prayer {
                return odds.put(
                    State {
                        nerve: state.nerve.heartened(rules.game),
                        ..state
                    },
                    chance,
                );
            }
            let under = three_open_dice_below(self.morale + state.nerve.change());
            let mut struck = chance * reaches * if spell.resistible { 1.0 - under } else { 1.0 };
            odds.put(state, chance - struck);
            if source.wounds && self.unit.is(Trait::Berserker) {
                struck *= 1.0 - under;
            }
            let nerve = Nerve {
                malus: spell.raise_signed(state.nerve.malus),
                ..state.nerve
            };
            let mut holds = struck;
            if spell.individual_check && !state.has_checked_alone {
                holds *= 1.0
                    - Contest {
                        own: self.morale + nerve.change(),
                        against: source.difficulty,
                    }
                    .failure();
            }
            if !state.was_hit && !rules.has(Rule::MoralePhase) {
                holds *= 1.0 - self.standard_failure(nerve);
            }
            odds.routed += struck - holds;
            odds.put(
                State {
                    nerve,
                    has_checked_alone: state.has_checked_alone | spell.individual_check,
                    was_hit: true,
                },
                holds,
            );
        });
    }

    /// The mean over every order of the enchantments in a set.
    fn shuffled(&self, odds: &mut Odds, set: u32) {
        let mut mean = Odds::NONE;
        let orders = f64::from(set.count_ones());
        for (index, source) in (0..u32::BITS)
            .zip(self.battle.sources)
            .filter(|(index, _)| set >> index & 1 == 1)
        {
            let mut after = odds.clone();
            let rest = set & !(1 << index);
            self.suffer(&mut after, source, source.hit_rate());
            if rest != 0 {
                self.shuffled(&mut after, rest);
            }
            for (sum, part) in mean.standing.iter_mut().zip(after.standing) {
                *sum += part / orders;
            }
            mean.routed += after.routed / orders;
        }
        *odds = mean;
    }

    fn pulse<'s>(&self, odds: &mut Odds, acting: impl Iterator<Item = (u32, &'s Source)> + Clone) {
        let enchantments = acting.clone().filter(|(_, source)| source.hit_rate() > 0.0);
        let set = enchantments
            .clone()
            .fold(0u32, |set, (index, _)| set | 1 << (index % u32::BITS));
        if self.battle.rules.has(Rule::RandomOrder) && set.count_ones() > 1 {
            self.shuffled(odds, set);
        } else {
            enchantments.for_each(|(_, source)| self.suffer(odds, source, source.hit_rate()));
        }
        for (_, source) in acting.filter(|(_, source)| source.pulse_24ths() > 0) {
            let mean = source.pulse_24ths();
            let on_its_square = 1.0 / f64::from(AURA_SQUARES);
            let whole = if self.battle.rules.has(Rule::AuraPerSquare) {
                0
            } else {
                mean / 24
            };
            for _ in 0..source.count {
                for _ in 0..whole {
                    self.suffer(odds, source, on_its_square);
                }
                self.suffer(
                    odds,
                    source,
                    (f64::from(mean - 24 * whole) / 24.0 * on_its_square).min(1.0),
                );
            }
        }
    }

    fn decay(&self, odds: &mut Odds) {
        odds.advance(|odds, state, chance| {
            for heads in [false, true] {
                odds.put(
                    State {
                        nerve: state.nerve.decayed(self.battle.rules.game, heads),
                        ..state
                    },
                    chance / 2.0,
                );
            }
        });
    }

    /// Ends the time between two upkeeps, with the morale phase if there is one.
    fn upkeep(&self, odds: &mut Odds) {
        let has_phase = self.battle.rules.has(Rule::MoralePhase);
        let decays_first = has_phase && self.battle.rules.has(Rule::DecayFirst);
        if decays_first {
            self.decay(odds);
        }
        odds.advance(|odds, state, chance| {
            let routed = if has_phase && state.was_hit {
                chance * self.standard_failure(state.nerve)
            } else {
                0.0
            };
            odds.routed += routed;
            odds.put(
                State {
                    nerve: state.nerve,
                    ..State::START
                },
                chance - routed,
            );
        });
        if !decays_first {
            self.decay(odds);
        }
    }
}

impl Battle<'_> {
    /// Sets each squad's place in `curves` to its exact curve, or to `None` if it must be sampled.
    ///
    /// Unless losses can break the army, commanders are exact. So are single units, and squads that
    /// nothing but the loss of their leaders can rout, if they take no casualties.
    ///
    /// # Errors
    /// [`Error::Memory`] if there are fewer curves than squads.
    pub fn exact_routs(&self, curves: &mut [Option<RoutCurve>]) -> Result<(), Error> {
        let curves = claim(curves, self.squads.len())?;
        for (place, (squad, curve)) in self.squads.iter().zip(curves.iter_mut()).enumerate() {
            *curve = self.own_routs(place, squad).map(RoutCurve::exact);
        }
        for (place, squad) in self
            .squads
            .iter()
            .enumerate()
            .filter(|(_, squad)| self.needs_leader(squad))
        {
            let abandoned =
                self.leaders_of(squad)
                    .try_fold([1.0; ROUNDS], |mut all_gone, leader| {
                        for (all, one) in all_gone
                            .iter_mut()
                            .zip(curves.get(leader)?.as_ref()?.routed)
                        {
                            *all *= one;
                        }
                        Some(all_gone)
                    });
            let leavers: u32 = squad
                .units
                .iter()
                .filter(|unit| !unit.starts_berserk())
                .map(|unit| unit.count)
                .sum();
            let share = f64::from(leavers) / f64::from(squad.size());
            let Some(curve) = curves.get_mut(place) else {
                continue;
            };
            *curve = curve.take().zip(abandoned).map(|(own, abandoned)| {
                RoutCurve::exact(array::from_fn(|round| {
                    own.routed[round] + (1.0 - own.routed[round]) * abandoned[round] * share
                }))
            });
        }
        Ok(())
    }

    /// A squad's routs if its leaders stayed.
    fn own_routs(&self, place: usize, squad: &Squad<'_>) -> Option<[f64; ROUNDS]> {
        let sources = || {
            self.sources
                .iter()
                .filter(|source| source.falls_on(place, squad))
        };
        let may_rage = sources().any(|source| source.wounds)
            && squad.units.iter().any(|unit| unit.is(Trait::Berserker));
        let is_bloodied =
            squad.leader.is_none() && (self.death_rate + self.wound_rate > 0.0 || may_rage);
        if self.losses_spread() || is_bloodied || !self.plays(place, squad) {
            return None;
        }
        let threats = || {
            sources().filter(|source| {
                !source.is_prayer
                    && (source.hit_rate() > 0.0
                        || source.pulse_24ths() > 0
                        || matches!(source.reach, Reach::Cast(1..)))
            })
        };
        if threats().next().is_none() || squad.units.iter().all(|unit| unit.is_fearless(self.rules))
        {
            return Some([0.0; ROUNDS]);
        }
        if let ([unit], 1) = (squad.units, squad.size()) {
            let is_quick = !self.rules.has(Rule::RandomOrder)
                || sources().filter(|source| source.hit_rate() > 0.0).count() <= MOST_SHUFFLED;
            return is_quick.then(|| self.lone_routs(place, squad, unit));
        }
        let hits_in_a_round: u32 = threats()
            .map(|source| {
                if source.hit_rate() > 0.0 {
                    24
                } else {
                    source.count
                }
            })
            .sum();
        let most_problems = 2 * hits_in_a_round * (squad.size() + 1);
        let is_small = self.rules.has(Rule::SmallSquads) && squad.size() <= SMALL_SQUAD_DIE;
        let lesser_can_tell = counts_lesser_problems(self.rules, squad.size())
            && (is_small || most_problems >= HEAVY_FEAR || self.rules.has(Rule::ProblemsLinger));
        let is_feared = threats().any(|source| {
            source.spell.causes_problems
                || source.spell.individual_check
                || source.pulse_24ths() > 0
        });
        (!is_feared && !lesser_can_tell).then_some([0.0; ROUNDS])
    }

    fn lone_routs(&self, place: usize, squad: &Squad<'_>, unit: &Unit) -> [f64; ROUNDS] {
        let mut odds = Odds::NONE;
        let morale = self.starting_morale(place, unit);
        let has_phase = self.rules.has(Rule::MoralePhase);
        odds.put(State::START, 1.0);
        array::from_fn(|round| {
            let round = round as u32;
            let lone = Lone {
                battle: self,
                unit,
                morale,
                check_penalty: self.check_penalty(place, squad, round),
            };
            let acting = self
                .acting(place, squad, round)
                .filter(|(_, source)| !source.spares(unit));
            let [early, late] = pulses_of(round, has_phase);
            if early > 0 {
                lone.pulse(&mut odds, acting.clone());
                lone.upkeep(&mut odds);
            }
            for (_, source) in acting
                .clone()
                .filter(|(_, source)| matches!(source.reach, Reach::Cast(1..)))
            {
                for _ in 0..source.count {
                    lone.suffer(&mut odds, source, 1.0);
                }
            }
            for _ in 0..late {
                lone.pulse(&mut odds, acting.clone());
            }
            if has_phase {
                lone.upkeep(&mut odds);
            }
            odds.routed.min(1.0)
        })
    }
}
