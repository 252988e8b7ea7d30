use crate::attack::{Edition, Unit};

/// The size of a game, which sets the limits of an army list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleSize {
    /// Up to 1,000 points.
    Incursion,
    /// Up to 2,000 points.
    StrikeForce,
    /// More than that.
    Onslaught,
}

impl BattleSize {
    /// The size of a game with this points limit.
    pub const fn of(points: u32) -> Self {
        match points {
            ..=1000 => Self::Incursion,
            1001..=2000 => Self::StrikeForce,
            _ => Self::Onslaught,
        }
    }

    /// How many units of one datasheet an army may have.
    pub fn most_copies(self, unit: &Unit<'_>, edition: Edition) -> u32 {
        let usual = if self == Self::Incursion && edition == Edition::Eleventh {
            2
        } else {
            3
        };
        if unit.is("EPIC HERO") {
            1
        } else if unit.is("BATTLELINE/DEDICATED TRANSPORT") {
            2 * usual
        } else {
            usual
        }
    }

    /// Assigned Agents: each keyword, and how many Agents of the Imperium with it another Imperium army may add.
    pub fn agent_allowances(self) -> impl Iterator<Item = (&'static str, u32)> {
        let (usual, requisitioned) = match self {
            Self::Incursion => (1, 1),
            Self::StrikeForce => (2, 1),
            Self::Onslaught => (3, 2),
        };
        [
            ("Retinue", usual),
            ("Character", usual),
            ("Requisitioned", requisitioned),
        ]
        .into_iter()
    }
}
