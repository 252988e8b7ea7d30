//! An army's values at one setting of the dials.

use itertools::Itertools;
use wargauge_kernel::army_rules::{Boons, Lines, Weights};

pub(crate) struct Valuation {
    pub(crate) units: Vec<UnitValue>,
    /// One for each of the army's rules.
    pub(crate) participants: Vec<Participants>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct UnitValue {
    /// As its catalogue or its list gives it, with no rule.
    pub(crate) datasheet: Lines,
    /// The datasheet and all the parts.
    pub(crate) lines: Lines,
    pub(crate) parts: Vec<Part>,
    /// The price of the loadout that is valued.
    pub(crate) points: f64,
    pub(crate) value: f64,
    /// How much of that is from the mission.
    pub(crate) from_mission: f64,
    pub(crate) per_point: f64,
    pub(crate) percentile: f64,
    /// Why it is not ranked, if it is not.
    pub(crate) apart: Option<&'static str>,
    pub(crate) bodyguard: Option<Companion>,
    pub(crate) cargo: Option<Companion>,
    /// The abilities that were counted and happen to add nothing.
    pub(crate) also_counted: Vec<String>,
}

/// A unit that another is valued with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Companion {
    pub(crate) index: usize,
    pub(crate) models: u32,
}

/// What one rule adds to one unit.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) lines: Lines,
}

/// The units and boons that take part in one of the army's rules, by their indices.
#[derive(Clone, Default)]
pub(crate) struct Participants {
    pub(crate) enablers: Vec<usize>,
    pub(crate) receivers: Vec<usize>,
    pub(crate) boons: Boons,
}

impl UnitValue {
    /// Notes a part that is in its lines already. Parts of one name are told as one.
    pub(crate) fn explain(&mut self, name: &str, lines: Lines) {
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
    pub(crate) fn add(&mut self, name: &str, lines: Lines) {
        self.lines += lines;
        self.explain(name, lines);
    }
}

impl Valuation {
    /// Weighs each unit's lines, and ranks the units.
    pub(crate) fn new(
        mut units: Vec<UnitValue>,
        participants: Vec<Participants>,
        weights: &Weights,
    ) -> Self {
        for unit in &mut units {
            unit.value = unit.lines.value(weights);
            unit.per_point = unit.value / unit.points;
        }
        let mut ranked = (units.iter_mut())
            .filter(|unit| unit.apart.is_none())
            .collect_vec();
        let per_point = ranked.iter().map(|unit| unit.per_point).collect_vec();
        for (unit, percentile) in ranked.iter_mut().zip(percentiles(&per_point)) {
            unit.percentile = percentile;
        }
        Self {
            units,
            participants,
        }
    }

    /// The indices of the units that are ranked, best value for its points first.
    pub(crate) fn ranked(&self) -> Vec<usize> {
        let per_point = |index: usize| self.units[index].per_point;
        (self.units.iter().positions(|unit| unit.apart.is_none()))
            .sorted_by(|&one, &other| per_point(other).total_cmp(&per_point(one)))
            .collect()
    }

    /// The indices of the units that are not ranked.
    pub(crate) fn apart(&self) -> Vec<usize> {
        self.units
            .iter()
            .positions(|unit| unit.apart.is_some())
            .collect()
    }

    /// Each unit's value for its points. One that is listed apart is not recommended, and counts as 0.
    pub(crate) fn per_point(&self) -> Vec<f64> {
        let counted = |unit: &UnitValue| unit.apart.map_or(unit.per_point, |_| 0.0);
        self.units.iter().map(counted).collect()
    }
}

/// The rank of each value from 0 to 100. Ties share the middle of their ranks.
pub(crate) fn percentiles(values: &[f64]) -> Vec<f64> {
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
