//! Where an army's commanders and squads stand. They go by their index among the army's names.

use super::army::Army;
use crate::dominions::orders::OrdersSpec;
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::full::Orders;

/// From the middle of the zone outwards, with room for a box of about 40 at each.
const ROWS: [u8; 5] = [20, 16, 24, 12, 28];
const COLUMNS_OF_INFANTRY: [u8; 3] = [19, 23, 27];
const COLUMNS_OF_ARCHERS: [u8; 3] = [15, 19, 23];
const COLUMNS_OF_COMMANDERS: [u8; 2] = [12, 10];

impl Army {
    /// The orders of a commander or a squad.
    pub fn orders(&self, group: usize) -> Option<&OrdersSpec> {
        let commanders = self.commanders.iter().map(|commander| &commander.orders);
        let squads = self.squads.iter().map(|squad| &squad.orders);
        commanders.chain(squads).nth(group)
    }

    /// The same, to change them.
    pub fn orders_mut(&mut self, group: usize) -> Option<&mut OrdersSpec> {
        let commanders = self
            .commanders
            .iter_mut()
            .map(|commander| &mut commander.orders);
        let squads = self.squads.iter_mut().map(|squad| &mut squad.orders);
        commanders.chain(squads).nth(group)
    }

    /// The column and row of its centre: its own, or else the usual ones.
    pub fn place(&self, group: usize) -> [u8; 2] {
        let usual = if group < self.commanders.len() {
            Orders::PLACE_OF_A_COMMANDER
        } else {
            Orders::PLACE_OF_A_SQUAD
        };
        let own = self.orders(group).and_then(|orders| orders.place);
        own.unwrap_or(usual.into())
    }

    /// Moves it as near to a column and a row as the deployment zone allows.
    pub fn set_place(&mut self, group: usize, [column, row]: [u8; 2]) {
        let (columns, rows) = (Orders::COLUMNS, Orders::ROWS);
        if let Some(orders) = self.orders_mut(group) {
            orders.place = Some([
                column.clamp(*columns.start(), *columns.end()),
                row.clamp(*rows.start(), *rows.end()),
            ]);
        }
    }

    /// Finds room for each that has no place, and would stand where an earlier one does.
    pub(super) fn spread_out(&mut self) {
        for group in 0..self.commanders.len() + self.squads.len() {
            let is_crowded = (0..group).any(|earlier| self.place(earlier) == self.place(group));
            if is_crowded
                && self
                    .orders(group)
                    .is_some_and(|orders| orders.place.is_none())
            {
                self.find_room(group);
            }
        }
    }

    /// Moves it to the first free place that suits its kind, if there is one.
    pub(super) fn find_room(&mut self, group: usize) {
        let columns: &[u8] = match group.checked_sub(self.commanders.len()) {
            None => &COLUMNS_OF_COMMANDERS,
            Some(squad) if self.squads[squad].units.iter().any(is_archer) => &COLUMNS_OF_ARCHERS,
            Some(_) => &COLUMNS_OF_INFANTRY,
        };
        let others = (0..self.commanders.len() + self.squads.len()).filter(|&other| other != group);
        let taken: Vec<[u8; 2]> = others.map(|other| self.place(other)).collect();
        let is_free = |[column, row]: &[u8; 2]| {
            let is_near =
                |other: &[u8; 2]| column.abs_diff(other[0]) < 2 && row.abs_diff(other[1]) < 3;
            !taken.iter().any(is_near)
        };
        let mut places = columns
            .iter()
            .flat_map(|&column| ROWS.map(|row| [column, row]));
        if let Some(place) = places
            .find(is_free)
            .filter(|&place| place != self.place(group))
        {
            self.set_place(group, place);
        }
    }
}

/// Those who only throw things stand with the infantry.
fn is_archer(troop: &Troop) -> bool {
    troop.weapons.iter().any(|weapon| weapon.range > 0)
}
