//! The units of a list as a match-up has them.

use crate::wh40k::units::{Army, UnitCard};

/// Copies of a unit are shown once, with their number.
pub(super) fn distinct(army: &Army) -> Vec<UnitCard> {
    grouped(army).into_iter().map(Copies::into_card).collect()
}

pub(super) fn grouped(army: &Army) -> Vec<Copies> {
    let mut groups: Vec<Copies> = Vec::new();
    for index in army.fighting_places() {
        let mut first = army.fielded(index);
        // From here on it is known by the name and the price of all its members.
        first.name = first.led_title("Unnamed");
        first.points = first.led_points();
        let name = first.name.replacen(
            &army.label(index),
            army.units[index].unit.title("Unnamed"),
            1,
        );
        let unnumbered = UnitCard {
            name,
            ..first.clone()
        };
        match groups
            .iter_mut()
            .find(|copies| copies.unnumbered == unnumbered)
        {
            Some(copies) => copies.count += 1,
            None => groups.push(Copies {
                index,
                first,
                unnumbered,
                count: 1,
            }),
        }
    }
    groups
}

/// Units that differ in nothing but their number in the list.
pub(super) struct Copies {
    /// Where the first of them is in the list.
    pub(super) index: usize,
    pub(super) first: UnitCard,
    unnumbered: UnitCard,
    count: usize,
}

impl Copies {
    fn into_card(self) -> UnitCard {
        if self.count == 1 {
            return self.first;
        }
        UnitCard {
            name: format!("{} (×{})", self.unnumbered.name, self.count),
            ..self.unnumbered
        }
    }
}
