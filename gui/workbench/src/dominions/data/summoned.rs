//! The units that spells bring.

use crate::dominions::spell_effect::Hit;
use crate::dominions::troop::Troop;
use crate::dominions::working::{Arrival, Working};
use std::cell::Cell;

pub(super) const LONGDEAD: i64 = 191;
pub(super) const SOULLESS: i64 = 197;
const BUG: i64 = 591;

/// Each spell holds its own copy of its units, with their shapes, weapons and effects. The game has some 300.
const MOST_COPIES: usize = 100_000;

/// The units of a game.
pub(super) struct Summonable<'a> {
    /// Lists by rising id, of which the first that has a unit gives it.
    lists: [&'a [Troop]; 2],
    copies: Cell<usize>,
}

impl<'a> Summonable<'a> {
    pub(super) fn new(units: &'a [Troop], built_in: &'a [Troop]) -> Self {
        Self {
            lists: [units, built_in],
            copies: Cell::new(0),
        }
    }

    /// The hit that brings the unit with this id, where a negative one stands for a group.
    pub(super) fn bring(
        &self,
        arrival: Arrival,
        id: i64,
        left_out: &mut Vec<String>,
    ) -> Option<Hit> {
        let member = match id {
            -2 => LONGDEAD,
            -3 => SOULLESS,
            -9 => BUG,
            _ => id,
        };
        let Some(unit) = u32::try_from(member).ok().and_then(|id| self.unit(id)) else {
            left_out.push(format!("a summons of the unknown unit {id}"));
            return None;
        };
        self.copies
            .set(self.copies.get().saturating_add(unit.pieces()));
        if self.copies.get() > MOST_COPIES {
            left_out.push(format!("a summons past the limit of {MOST_COPIES} shapes, weapons and effects in all spells"));
            return None;
        }
        if member != id {
            left_out.push(format!(
                "the variety of its units (each is a {})",
                unit.name
            ));
        }
        let of_unit = unit.all_left_out().into_iter();
        left_out.extend(of_unit.map(|words| format!("{words} ({})", unit.name)));
        Some(Hit::Work(Working::Bring(arrival, unit.id?)))
    }

    pub(super) fn unit(&self, id: u32) -> Option<&'a Troop> {
        self.lists.iter().find_map(|units| {
            units.get(units.binary_search_by_key(&Some(id), |unit| unit.id).ok()?)
        })
    }
}
