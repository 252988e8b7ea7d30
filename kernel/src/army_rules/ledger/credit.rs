//! Brings one rule in, and shares its gain out between its receivers and its enablers.

use super::{MOST_RULES, Settlement, budget};
use crate::army_rules::rule::Mechanism;
use crate::army_rules::{Credit, Lines, Rule, Weights};

impl Settlement<'_> {
    /// Sets each entry's part to what this rule adds.
    pub(super) fn bring_in(&mut self, index: usize, rule: &Rule<'_>) {
        let mut enablers = 0.0;
        for unit in 0..self.army.len() {
            enablers += self.enabler_count(index, rule, unit) * self.copies(unit);
        }
        let presence = if rule.enablers.is_some() {
            (enablers - f64::from(rule.slot)).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let strength = self.dial(rule) * presence;
        self.strengths[index % MOST_RULES] = strength;
        if strength == 0.0 {
            return;
        }

        // What is owed to the enablers, as Support.
        let mut owed = 0.0;
        match rule.mechanism {
            Mechanism::Grant(points) => owed = strength * rule.share * points,
            Mechanism::Budget { sources, costs } => {
                budget::spend(self, index, rule, sources, costs, strength * rule.share)
            }
            Mechanism::Mix
            | Mechanism::Aura
            | Mechanism::Improves(_)
            | Mechanism::Multiplier(_) => {}
        }
        let credited = if enablers == 0.0 {
            0.0
        } else {
            self.credited_share(rule)
        };
        for unit in 0..self.army.len() {
            owed += self.add_gain(index, rule, unit, credited);
        }
        if owed == 0.0 {
            return;
        }
        for unit in 0..self.army.len() {
            let share = self.enabler_count(index, rule, unit) / enablers;
            if let Some(entry) = self.entries.get_mut(unit) {
                entry.part.support += owed * share;
            }
        }
    }

    /// The share of the receivers' gain that goes to the enablers.
    fn credited_share(&self, rule: &Rule<'_>) -> f64 {
        match rule.credit {
            Credit::Receivers => 0.0,
            Credit::Enablers => 1.0,
            Credit::EnablersBy(dial) => self.ledger.dials.get(dial),
        }
    }

    /// Adds to a unit's part what it keeps of its gain, and gives the value of the rest.
    fn add_gain(&mut self, index: usize, rule: &Rule<'_>, unit: usize, credited: f64) -> f64 {
        let gain = self.gain_from(index, rule, unit);
        let copies = self.copies(unit);
        let is_budget = matches!(rule.mechanism, Mechanism::Budget { .. });
        let keeps_all = !is_budget && self.entry(unit).enables.has(index);
        let moved = if keeps_all { 0.0 } else { credited };
        let without_support = Weights {
            support: 0.0,
            ..self.ledger.weights
        };
        let Some(entry) = self.entries.get_mut(unit) else {
            return 0.0;
        };
        let whole = entry.part + gain;
        entry.part = Lines {
            support: whole.support,
            ..whole * (1.0 - moved)
        };
        moved * copies * whole.value(&without_support)
    }

    /// How many enablers of a rule one such unit counts as.
    fn enabler_count(&self, index: usize, rule: &Rule<'_>, unit: usize) -> f64 {
        if !self.entry(unit).enables.has(index) {
            return 0.0;
        }
        match (rule.twice, self.army.get(unit)) {
            (Some(twice), Some(subject)) if twice.matches(subject) => 2.0,
            _ => 1.0,
        }
    }

    fn gain_from(&mut self, index: usize, rule: &Rule<'_>, unit: usize) -> Lines {
        let entry = self.entry(unit);
        match rule.mechanism {
            Mechanism::Mix | Mechanism::Aura => self.gain_from_mix(index, rule, unit),
            Mechanism::Improves(earlier) => self.gain_from_better_odds(index, rule, earlier, unit),
            Mechanism::Multiplier(factor) if entry.enables.has(index) => {
                let own = entry.datasheet.value(&self.ledger.weights);
                Lines {
                    support: (factor - 1.0) * self.strength(index) * own,
                    ..Lines::ZERO
                }
            }
            Mechanism::Multiplier(_) | Mechanism::Budget { .. } | Mechanism::Grant(_) => {
                Lines::ZERO
            }
        }
    }
}
