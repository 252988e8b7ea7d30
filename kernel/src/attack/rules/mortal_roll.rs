//! Mortal wounds that a rule deals on a roll.

use crate::accessors::getters;
use crate::attack::{Change, Effect, Weapon};
use crate::dice::Amount;

/// Some D6, and the mortal wounds that each face deals.
///
/// ```
/// use wargauge_kernel::attack::rules::MortalRoll;
/// use wargauge_kernel::dice::Amount;
///
/// // One D6 for each model, and a mortal wound for each 4+, up to six in all.
/// let by_face = [0, 0, 0, 1, 1, 1].map(Amount::fixed);
/// let impact = MortalRoll::new(Amount::fixed(1), by_face).per_model().at_most(6);
/// assert_eq!(impact.weapon(10).count(), 10);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MortalRoll {
    dice: Amount,
    by_face: [Amount; 6],
    is_per_model: bool,
    most: Option<u8>,
}

impl MortalRoll {
    /// Five more rows of its table, and a cap.
    pub(crate) const MOST_EFFECTS: usize = 6;

    /// Rolls this many dice. `by_face` has the mortal wounds for a 1, a 2 and so on.
    pub const fn new(dice: Amount, by_face: [Amount; 6]) -> Self {
        Self {
            dice,
            by_face,
            is_per_model: false,
            most: None,
        }
    }

    /// Rolls the dice once for each model that gains the rule.
    pub const fn per_model(self) -> Self {
        Self {
            is_per_model: true,
            ..self
        }
    }

    /// Caps the total.
    pub const fn at_most(self, most: u8) -> Self {
        Self {
            most: Some(most),
            ..self
        }
    }

    getters! {
        /// How many dice are rolled.
        dice: Amount,
        /// The mortal wounds for a 1, a 2 and so on.
        by_face: [Amount; 6],
        /// Whether the dice are rolled for each model.
        is_per_model: bool,
        /// The cap on the total.
        most: Option<u8>,
    }

    /// The weapon that stands for it when so many models gain it. It needs [`effects`](Self::effects).
    pub fn weapon(&self, models: u16) -> Weapon<'static> {
        let mut faces = (1..=6).zip(self.by_face);
        let (face, wounds) = faces
            .find(|(_, wounds)| wounds.max() > 0)
            .unwrap_or((6, Amount::fixed(0)));
        let needs = if face == 1 { 0 } else { face };
        let count = if self.is_per_model { models } else { 1 };
        Weapon::mortal_wounds(self.dice, needs, wounds).with_count(count)
    }

    /// The effects on that weapon: the higher rows of its table, and its cap.
    pub fn effects<'e>(&self) -> impl Iterator<Item = Effect<'e>> + use<'e> {
        let by_face = self.by_face;
        let first = by_face.iter().position(|wounds| wounds.max() > 0);
        let steps = (2..=6u8).zip(by_face).zip(by_face.into_iter().skip(1));
        steps
            .skip(first.unwrap_or(by_face.len()))
            .filter(|((_, below), wounds)| below != wounds)
            .map(|((face, _), wounds)| Change::MortalWoundsFrom(face, wounds))
            .chain(self.most.map(Change::MostMortalWounds))
            .map(Effect::new)
    }
}
