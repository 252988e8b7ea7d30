//! A lone unit as a Markov chain.

use super::states::{Odds, State};
use crate::dice::three_open_dice_below;
use crate::index_set::IndexSet;
use crate::morale::ROUNDS;
use crate::morale::check::Contest;
use crate::morale::full::playing::check::SquadState;
use crate::morale::full::playing::side::Pulses;
use crate::morale::full::playing::state::MoraleChange;
use crate::morale::full::playing::strikes::AURA_SQUARES;
use crate::morale::full::{Battle, Source, Squad, Switch, Trait, Unit};

/// By round, the chance that the only unit of a squad has routed.
pub(super) fn routs(
    battle: &Battle<'_>,
    index: usize,
    squad: &Squad<'_>,
    unit: &Unit,
) -> [f64; ROUNDS] {
    let morale = battle.starting_morale(index, unit);
    let mut odds = Odds::NONE;
    odds.put(State::fresh(MoraleChange::NONE), 1.0);
    let mut routed = [0.0; ROUNDS];
    for (round, routed) in (0..).zip(&mut routed) {
        let acts = |source: &Source| {
            source.is_on(round) && source.falls_on(index, squad) && !source.spares(unit)
        };
        let acting = |is_sort: fn(&Source) -> bool| {
            IndexSet::of(battle.sources, |source| is_sort(source) && acts(source))
        };
        let this_round = Round {
            battle,
            unit,
            morale,
            check_penalty: battle.check_penalty(IndexSet::of(battle.sources, |source| {
                source.is_on(round) && source.falls_on(index, squad)
            })),
            enchantments: acting(Source::is_enchantment),
            auras: acting(Source::is_aura),
            casts: acting(Source::is_cast),
        };
        this_round.play(round, &mut odds);
        *routed = odds.routed.min(1.0);
    }
    routed
}

/// A lone unit in one round, and what acts on it.
struct Round<'a> {
    battle: &'a Battle<'a>,
    unit: &'a Unit,
    morale: i32,
    check_penalty: i32,
    enchantments: IndexSet,
    auras: IndexSet,
    casts: IndexSet,
}

impl Round<'_> {
    fn has(&self, rule: Switch) -> bool {
        self.battle.rules.has(rule)
    }

    fn sources(&self, indices: IndexSet) -> impl Iterator<Item = (usize, &Source)> {
        self.battle
            .sources
            .iter()
            .enumerate()
            .filter(move |&(index, _)| indices.has(index))
    }

    fn play(&self, round: u32, odds: &mut Odds) {
        let has_phase = self.has(Switch::MoralePhase);
        let pulses = Pulses::of(round, has_phase);
        if pulses.early > 0 {
            self.pulse(odds);
            self.upkeep(odds);
        }
        for (_, source) in self.sources(self.casts) {
            for _ in 0..source.count {
                if source.is_prayer() {
                    self.hearten(odds, source.accuracy);
                } else {
                    self.suffer(odds, source, source.accuracy);
                }
            }
        }
        for _ in 0..pulses.late {
            self.pulse(odds);
        }
        if has_phase {
            self.upkeep(odds);
        }
    }

    fn pulse(&self, odds: &mut Odds) {
        if self.has(Switch::RandomOrder) && self.enchantments.count() > 1 {
            self.suffer_in_any_order(odds, self.enchantments);
        } else {
            for (_, source) in self.sources(self.enchantments) {
                self.suffer(odds, source, source.hit_rate());
            }
        }
        for (_, source) in self.sources(self.auras) {
            self.suffer_aura(odds, source);
        }
    }

    /// The mean over every order of some enchantments.
    fn suffer_in_any_order(&self, odds: &mut Odds, enchantments: IndexSet) {
        let mut mean = Odds::NONE;
        for (first, source) in self.sources(enchantments) {
            let mut after = odds.clone();
            self.suffer(&mut after, source, source.hit_rate());
            let mut rest = enchantments;
            rest.remove(first);
            if !rest.is_empty() {
                self.suffer_in_any_order(&mut after, rest);
            }
            mean.add_case(&after, enchantments.count().into());
        }
        *odds = mean;
    }

    fn suffer_aura(&self, odds: &mut Odds, source: &Source) {
        let mean = source.pulse_24ths();
        let on_its_square = 1.0 / f64::from(AURA_SQUARES);
        let sure_pulses = if self.has(Switch::AuraPerSquare) {
            0
        } else {
            mean / 24
        };
        let extra_pulse = f64::from(mean - 24 * sure_pulses) / 24.0;
        for _ in 0..source.count {
            for _ in 0..sure_pulses {
                self.suffer(odds, source, on_its_square);
            }
            self.suffer(odds, source, (extra_pulse * on_its_square).min(1.0));
        }
    }

    fn hearten(&self, odds: &mut Odds, lands: f64) {
        odds.advance(|odds, state, chance| {
            let change = state.change.heartened(self.battle.rules.game);
            odds.put(State { change, ..state }, chance * lands);
            odds.put(state, chance * (1.0 - lands));
        });
    }

    fn suffer(&self, odds: &mut Odds, source: &Source, hit_chance: f64) {
        let (spell, wounds) = (source.spell(), source.wounds());
        let reaches = hit_chance * source.penetration_chance(self.unit);
        let forces_check = spell.causes_problems
            || !self.has(Switch::FrightenForcesNoCheck)
            || (wounds && !self.has(Switch::WoundsIgnored));
        odds.advance(|odds, state, chance| {
            // One roll of this kind resists a spell, and another sends a berserker into a rage.
            let fails_roll = 1.0 - three_open_dice_below(self.morale + state.change.total());
            let mut struck = chance * reaches;
            if spell.resistible {
                struck *= fails_roll;
            }
            odds.put(state, chance - struck);
            if wounds && self.unit.is(Trait::Berserker) {
                struck *= fails_roll;
            }

            let change = MoraleChange {
                malus: spell.raise_signed(state.change.malus),
                ..state.change
            };
            let mut holds = struck;
            if spell.individual_check && !state.has_checked_alone {
                let check = Contest {
                    own: self.morale + change.total(),
                    against: source.difficulty,
                };
                holds *= 1.0 - check.failure();
            }
            if forces_check && !state.was_hit && !self.has(Switch::MoralePhase) {
                holds *= 1.0 - self.standard_failure(change);
            }
            odds.routed += struck - holds;
            let after = State {
                change,
                has_checked_alone: state.has_checked_alone || spell.individual_check,
                was_hit: state.was_hit || forces_check,
            };
            odds.put(after, holds);
        });
    }

    fn standard_failure(&self, change: MoraleChange) -> f64 {
        let rules = self.battle.rules;
        let average = rules.share_of_average(self.morale + change.total());
        let squad_state = SquadState {
            size: 1,
            alive: 1,
            problems: 1,
            average,
            is_afraid: false,
        };
        // No face of the small squad's die spares a lone unit.
        let Some(bonus) = squad_state.bonus(rules, || 1) else {
            return 0.0;
        };
        Contest::standard(
            average + bonus - self.check_penalty,
            squad_state.alive,
            squad_state.size,
        )
        .failure()
    }

    fn decay(&self, odds: &mut Odds) {
        odds.advance(|odds, state, chance| {
            for heads in [false, true] {
                let change = state.change.decayed(self.battle.rules.game, heads);
                odds.put(State { change, ..state }, chance / 2.0);
            }
        });
    }

    /// Ends the time between two upkeeps, with the morale phase if there is one.
    fn upkeep(&self, odds: &mut Odds) {
        let has_phase = self.has(Switch::MoralePhase);
        let decays_first = has_phase && self.has(Switch::DecayFirst);
        if decays_first {
            self.decay(odds);
        }
        odds.advance(|odds, state, chance| {
            let routed = if has_phase && state.was_hit {
                chance * self.standard_failure(state.change)
            } else {
                0.0
            };
            odds.routed += routed;
            odds.put(State::fresh(state.change), chance - routed);
        });
        if !decays_first {
            self.decay(odds);
        }
    }
}
