//! An imported army list.

use crate::base::{Outcome, Problem};
use crate::report::format;
use crate::wh40k::units::Army;

const MOST_UNITS: usize = 300;

/// An imported army list.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    /// Its units.
    pub army: Army,
    /// The edition of its stats.
    pub edition: u8,
    /// The points limit that it states.
    pub limit: Option<u32>,
    /// Everything that could not be read or matched.
    pub warnings: Vec<String>,
}

impl Roster {
    /// Gathers its units' warnings, and warns if its price is none of those that the list states.
    pub(super) fn checked(mut self, stated_totals: &[u32]) -> Self {
        for entry in &self.army.units {
            self.warnings.extend(entry.import_warnings.iter().cloned());
        }
        let points = self.army.points();
        let is_priced_by_list = self.army.units.iter().all(|entry| entry.stated_price);
        if let Some(&stated) = stated_totals.first()
            && is_priced_by_list
            && !stated_totals
                .iter()
                .any(|&stated| u64::from(stated) == points)
        {
            self.warnings.push(format!(
                "The list states {} points, but its units add up to {}.",
                format::count(stated.into()),
                format::count(points as i64)
            ));
        }
        self
    }
}

pub(super) fn check_number_of_units(units: usize) -> Outcome<()> {
    match units {
        0 => Err(Problem::new(
            "no unit was found. Wargauge reads lists from the GW app, New Recruit and BattleScribe, and in WTC form",
        )),
        1..=MOST_UNITS => Ok(()),
        _ => Err(Problem::new(format!(
            "has more than the limit of {MOST_UNITS} units"
        ))),
    }
}
