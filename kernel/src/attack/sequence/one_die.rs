//! Changes to just one die of a total, such as the lower die of a 2D6.

use super::rolls::{OneDie, Quantity};
use crate::dice::Amount;
use crate::dice::series::raised;

/// A total as it stands after the re-rolls of whole totals.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    pub(crate) total: i32,
    pub(crate) lowest_die: i32,
    pub(crate) was_rerolled: bool,
}

impl Quantity {
    /// Lets one die be changed. A 6 is better than the re-roll of a total, and that than one of a die.
    pub(super) fn allow(&mut self, change: Option<OneDie>) {
        if change == Some(OneDie::Six) {
            self.rerolls.single = false;
        }
        if !self.rerolls.single && self.amount.dice_count() > 0 {
            self.one_die = super::Gated::new(|| change);
        }
    }

    /// Shows `each` every way that a total can stand, with its chance.
    pub(crate) fn for_each_shown(&self, each: &mut dyn FnMut(Shown, f64)) {
        let mut rerolled = 0.0;
        self.amount
            .for_each(|total, chance| rerolled += chance * f64::from(self.is_rerolled(total)));
        for_each_with_lowest(self.amount, |total, lowest_die, chance| {
            let shown = |was_rerolled| Shown {
                total,
                lowest_die,
                was_rerolled,
            };
            if !self.is_rerolled(total) {
                each(shown(false), chance);
            }
            each(shown(true), chance * rerolled);
        });
    }
}

impl OneDie {
    /// Whether a total has a die that is worth it. No die is re-rolled twice.
    pub(crate) fn is_wanted(self, quantity: &Quantity, shown: Shown) -> bool {
        let is_low = if quantity.amount.dice_count() == 1 {
            quantity.is_low(shown.total)
        } else {
            2 * shown.lowest_die <= quantity.amount.sides().into()
        };
        is_low && (self == Self::Six || !shown.was_rerolled)
    }

    /// The total once its lowest die has been changed.
    pub(crate) fn outcome(self, quantity: &Quantity, shown: Shown) -> Amount {
        let sides = quantity.amount.sides();
        let die = match self {
            Self::Reroll => Amount::dice(1, sides),
            Self::Six => Amount::fixed(sides.into()),
        };
        die.plus((shown.total - shown.lowest_die) as i16)
    }
}

/// Shows `each` every total with its lowest die, and the chance of the two together.
fn for_each_with_lowest(amount: Amount, mut each: impl FnMut(i32, i32, f64)) {
    let (dice, sides) = (amount.dice_count(), amount.sides());
    let face = 1.0 / f64::from(sides);
    for lowest in 1..=sides {
        // The cases differ in how many dice show more than the lowest.
        let higher_faces = sides - lowest;
        let floor = i16::from(dice).saturating_mul(lowest.into());
        let mut ways = 1.0;
        for higher in 0..if higher_faces == 0 { 1 } else { dice } {
            let chance =
                ways * raised(face, dice.into()) * raised(higher_faces.into(), higher.into());
            let totals = Amount::dice(higher, higher_faces)
                .plus(floor)
                .plus(amount.bonus());
            totals.for_each(|total, share| each(total, lowest.into(), chance * share));
            ways *= f64::from(dice - higher) / (f64::from(higher) + 1.0);
        }
    }
}
