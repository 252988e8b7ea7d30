//! Magic paths, and levels in them.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// A path of magic, in the order of the tables of Dominions 6.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[expect(missing_docs, reason = "they have the games' names")]
    pub enum Path {
        Fire = "fire",
        Air = "air",
        Water = "water",
        Earth = "earth",
        Astral = "astral",
        Death = "death",
        Nature = "nature",
        Glamour = "glamour",
        Blood = "blood",
        Holy = "holy",
    }
}

/// A number for each path: levels, or gems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels([u8; Path::ALL.len()]);

impl Levels {
    /// 0 in every path.
    pub const NONE: Self = Self([0; Path::ALL.len()]);

    /// Sets one path.
    pub const fn with(mut self, path: Path, level: u8) -> Self {
        self.0[Self::index(path)] = level;
        self
    }

    /// The number of one path.
    pub const fn of(&self, path: Path) -> u8 {
        self.0[Self::index(path)]
    }

    /// The remainder changes nothing, but shows the optimiser that the index cannot panic.
    const fn index(path: Path) -> usize {
        path as usize % Path::ALL.len()
    }
}
