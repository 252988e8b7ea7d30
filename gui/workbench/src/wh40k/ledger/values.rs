//! An army's values at one setting of the dials.

use itertools::Itertools;
use wargauge_kernel::army_rules::{Boons, Lines};

pub(super) struct Valuation {
    pub(super) units: Vec<UnitValue>,
    /// One for each of the army's rules.
    pub(super) participants: Vec<Participants>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct UnitValue {
    /// As its catalogue or its list gives it, with no rule.
    pub(super) datasheet: Lines,
    /// The datasheet and all the parts.
    pub(super) lines: Lines,
    pub(super) parts: Vec<Part>,
    /// The price of the loadout that is valued.
    pub(super) points: f64,
    pub(super) value: f64,
    /// How much of that is from the mission.
    pub(super) from_mission: f64,
    pub(super) per_point: f64,
    pub(super) percentile: f64,
    /// Why it is not ranked, if it is not.
    pub(super) apart: Option<&'static str>,
    pub(super) bodyguard: Option<Companion>,
    pub(super) cargo: Option<Companion>,
    /// The abilities that were counted and happen to add nothing.
    pub(super) also_counted: Vec<String>,
}

/// A unit that another is valued with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Companion {
    pub(super) place: usize,
    pub(super) models: u32,
}

/// What one rule adds to one unit.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) name: String,
    pub(super) lines: Lines,
}

/// The units and boons that take part in one of the army's rules, by their places.
#[derive(Clone, Default)]
pub(super) struct Participants {
    pub(super) enablers: Vec<usize>,
    pub(super) receivers: Vec<usize>,
    pub(super) boons: Boons,
}

impl UnitValue {
    /// Notes a part that is in its lines already. Parts of one name are told as one.
    pub(super) fn explain(&mut self, name: &str, lines: Lines) {
        if lines == Lines::default() {
            return self.also_counted.push(name.to_owned());
        }
        match self.parts.iter_mut().find(|part| part.name == name) {
            Some(part) => part.lines += lines,
            None => self.parts.push(Part {
                name: name.to_owned(),
                lines,
            }),
        }
    }

    /// Adds a part to its lines.
    pub(super) fn add(&mut self, name: &str, lines: Lines) {
        self.lines += lines;
        self.explain(name, lines);
    }
}

impl Valuation {
    /// The places of the units that are ranked, best value for its points first.
    pub(super) fn ranked(&self) -> Vec<usize> {
        let per_point = |place: usize| self.units[place].per_point;
        (self.units.iter().positions(|unit| unit.apart.is_none()))
            .sorted_by(|&one, &other| per_point(other).total_cmp(&per_point(one)))
            .collect()
    }

    /// The places of the units that are not ranked.
    pub(super) fn apart(&self) -> Vec<usize> {
        self.units
            .iter()
            .positions(|unit| unit.apart.is_some())
            .collect()
    }

    /// Each unit's value for its points. One that is listed apart is not recommended, and counts as 0.
    pub(super) fn per_point(&self) -> Vec<f64> {
        let counted = |unit: &UnitValue| {
            if unit.apart.is_some() {
                0.0
            } else {
                unit.per_point
            }
        };
        self.units.iter().map(counted).collect()
    }

    pub(super) fn set_percentiles(&mut self) {
        let ranked = self.ranked();
        let per_point: Vec<f64> = ranked
            .iter()
            .map(|&place| self.units[place].per_point)
            .collect();
        for (place, percentile) in ranked.into_iter().zip(percentiles(&per_point)) {
            self.units[place].percentile = percentile;
        }
    }
}

/// The rank of each value from 0 to 100. Ties share the middle of their ranks.
pub(super) fn percentiles(values: &[f64]) -> Vec<f64> {
    if values.len() < 2 {
        return vec![50.0; values.len()];
    }
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let percentile = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let not_above = sorted.partition_point(|other| other <= value);
        let rank = (below + not_above) as f64 / 2.0 - 0.5;
        100.0 * rank / (values.len() - 1) as f64
    };
    values.iter().map(percentile).collect()
}
