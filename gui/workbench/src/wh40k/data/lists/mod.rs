//! Army lists: structured ones, which carry their own stats, and text, which has names only.

mod lookup;
mod structured;
mod text;

pub(crate) use structured::from_tree;

use super::Library;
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
    fn checked(mut self, stated_total: Option<u32>) -> Outcome<Self> {
        if self.army.units.is_empty() {
            return Err(Problem::new(
                "no unit was found. Wargauge reads lists from the GW app, New Recruit and BattleScribe, and in WTC form",
            ));
        }
        if let Some(stated) = stated_total.filter(|&stated| u64::from(stated) != self.army.points())
        {
            self.warnings.push(format!(
                "The list states {} points, but its units add up to {}.",
                format::count(stated.into()),
                format::count(self.army.points() as i64)
            ));
        }
        Ok(self)
    }
}

fn refuse_too_many(units: usize) -> Outcome<()> {
    if units > MOST_UNITS {
        Err(Problem::new(format!(
            "has more than the limit of {MOST_UNITS} units"
        )))
    } else {
        Ok(())
    }
}

pub(crate) fn from_text(text: &str, library: Option<&Library>) -> Outcome<Roster> {
    let mut list = text::read(text)?;
    refuse_too_many(list.units.len())?;
    let finder = lookup::Finder::new(
        library,
        &list.details,
        list.is_eleventh.then_some(11),
        &list.units,
    );
    let mut army = Army {
        name: list.title,
        faction: finder.faction(),
        notes: list.details,
        ..Army::default()
    };
    if list.is_eleventh && finder.edition() != 11 {
        list.warnings.push(format!(
            "This is an 11th-edition list, but the stats at hand for {} are 10th edition's.",
            army.faction
        ));
    }
    for (index, listed) in list.units.iter().enumerate() {
        let (unit, choices) = finder.card(listed, &mut list.warnings);
        army.add_listed(unit);
        army.units[index].choices = choices;
    }
    for (leader, listed) in list
        .units
        .iter()
        .enumerate()
        .filter(|(_, listed)| listed.is_leader)
    {
        let bodyguard = list.units.iter().position(|other| {
            !other.is_leader && other.attached.is_some() && other.attached == listed.attached
        });
        army.units[leader].leading = bodyguard.map(|bodyguard| army.units[bodyguard].number);
    }
    Roster {
        army,
        edition: finder.edition(),
        limit: list.limit,
        warnings: list.warnings,
    }
    .checked(list.total)
}
