//! Mortal wounds that depend on the face of the die, or that have a cap.

use crate::attack::Weapon;
use crate::dice::Amount;

/// What effects add to a row of mortal wounds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MortalTable {
    /// The amounts that begin at each face from 1 to 6.
    pub(super) from: [Option<Amount>; 6],
    pub(super) most: Option<u8>,
}

impl MortalTable {
    /// What a die deals. The row's own amount is one more line of the table.
    pub(crate) fn wounds_on(&self, face: u8, row: &Weapon<'_>) -> Option<Amount> {
        let mut wounds = None;
        for (line, amount) in (1..=face).zip(self.from) {
            let own = (line == row.skill.max(1)).then_some(row.damage);
            wounds = amount.or(own).or(wounds);
        }
        wounds
    }

    /// The lowest face that deals anything.
    pub(crate) fn needs(&self, row: &Weapon<'_>) -> u8 {
        let deals = |&face: &u8| self.wounds_on(face, row).is_some();
        (1..=6).find(deals).unwrap_or(row.skill)
    }

    /// Whether the faces of the dice matter at all.
    pub(crate) fn needs_roll(&self, row: &Weapon<'_>) -> bool {
        row.skill > 0 || self.from.iter().any(Option::is_some)
    }

    pub(crate) fn most_per_die(&self, row: &Weapon<'_>) -> usize {
        let amounts = (1..=6).filter_map(|face| self.wounds_on(face, row));
        amounts.map(Amount::max).max().unwrap_or(0) as usize
    }

    /// What is left of the row's total under the cap.
    pub(crate) fn capped(&self, wounds: u32) -> u32 {
        self.most.map_or(wounds, |most| wounds.min(most.into()))
    }
}
