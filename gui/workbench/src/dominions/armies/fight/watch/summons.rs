//! Names the units that join an army during a battle.
//!
//! The kernel numbers its places for them after both armies, and a place may be filled again.

use crate::dominions::armies::battles::field::CheckedField;
use crate::report::{Banner, Roster, Side, Soldier};
use wargauge_kernel::morale::full::field::{Event, Play};

const SUMMONS: &str = "Summons";

/// Adds a squad to each army for those who join it, with so many places.
pub(super) fn make_room(roster: &mut Roster, places: usize) {
    for side in Side::BOTH.into_iter().filter(|_| places > 0) {
        let place = Soldier {
            name: SUMMONS.to_owned(),
            squad: roster.squads.len(),
            size: 1,
        };
        roster.units.extend(std::iter::repeat_n(place, places));
        roster.squads.push(Banner {
            name: SUMMONS.to_owned(),
            side,
            is_commander: false,
            in_army: None,
        });
    }
}

/// A unit that has filled a place.
#[derive(Clone)]
pub(super) struct Arrival {
    pub(super) unit: usize,
    name: String,
    size: u8,
}

impl Arrival {
    pub(super) fn enter(&self, roster: &mut Roster) {
        let soldier = &mut roster.units[self.unit];
        soldier.name.clone_from(&self.name);
        soldier.size = self.size;
    }
}

/// Numbers those who join each army, in the order of their coming.
#[derive(Default)]
pub(super) struct Arrivals {
    so_far: [usize; 2],
}

impl Arrivals {
    /// One for each summoning among the events that have just been played.
    pub(super) fn among(
        &mut self,
        events: &[Event],
        play: &Play<'_>,
        field: &CheckedField,
    ) -> Vec<Arrival> {
        let mut figures = None;
        let mut arrivals = Vec::new();
        for event in events {
            let Event::Summoned { unit, .. } = *event else {
                continue;
            };
            let unit = usize::from(unit);
            let figure = figures.get_or_insert_with(|| play.figures().collect::<Vec<_>>())[unit];
            let kind = figure
                .shape()
                .map_or("Charmed enemy", |shape| field.shape_name(shape));
            let number = &mut self.so_far[figure.army()];
            *number += 1;
            arrivals.push(Arrival {
                unit,
                name: format!("{kind} +{number}"),
                size: figure.size(),
            });
        }
        arrivals
    }
}
