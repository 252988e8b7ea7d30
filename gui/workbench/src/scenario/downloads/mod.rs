//! The games' public data files, fetched on request and kept in the settings folder.

#[cfg(feature = "download")]
mod connection;
#[cfg(feature = "download")]
mod host;
#[cfg(feature = "download")]
mod losses;
mod record;
#[cfg(feature = "download")]
mod sources;
#[cfg(feature = "download")]
mod staging;
#[cfg(feature = "download")]
mod update;

#[cfg(feature = "download")]
pub use host::usual_address;
pub use record::Record;
#[cfg(feature = "download")]
pub use update::{OnLoss, Updated};

use crate::base::{Outcome, Problem, names};
use std::path::{Path, PathBuf};

/// All the files of one game, which are replaced together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DataSet {
    /// BSData's 11th edition, and Game Datacards for its stratagems.
    Eleventh,
    /// BSData's 10th edition.
    Tenth,
    /// The inspector's units, spells and nations.
    Dominions6,
    /// The inspector's units.
    Dominions5,
}

impl DataSet {
    /// Each game's newer set first.
    pub const ALL: [Self; 4] = [
        Self::Eleventh,
        Self::Tenth,
        Self::Dominions6,
        Self::Dominions5,
    ];

    /// Its name on the command line, and that of its folder.
    pub fn key(self) -> &'static str {
        match self {
            Self::Eleventh => "wh40k-11e",
            Self::Tenth => "wh40k-10e",
            Self::Dominions6 => "dom6",
            Self::Dominions5 => "dom5",
        }
    }

    /// Its name on screen.
    pub fn title(self) -> &'static str {
        match self {
            Self::Eleventh => "40k 11th edition",
            Self::Tenth => "40k 10th edition",
            Self::Dominions6 => "Dominions 6",
            Self::Dominions5 => "Dominions 5",
        }
    }

    /// Whose files they are.
    pub fn credit(self) -> &'static str {
        match self {
            Self::Eleventh => "BSData's catalogues, and Game Datacards for the stratagems",
            Self::Tenth => "BSData's catalogues",
            Self::Dominions6 => "The Dominions 6 inspector's units, spells and nations",
            Self::Dominions5 => "The Dominions 5 inspector's units",
        }
    }

    /// The set with this key.
    pub fn named(key: &str) -> Outcome<Self> {
        names::find("game", key, &Self::ALL, |set| set.key())
            .copied()
            .map_err(Problem::new)
    }

    /// Whether it holds 40k catalogues, and not Dominions tables.
    pub fn is_40k(self) -> bool {
        matches!(self, Self::Eleventh | Self::Tenth)
    }

    /// Where it is kept. A scenario can name this folder as its `catalogues` or among its `tables`.
    pub fn folder(self, home: &Path) -> PathBuf {
        crate::files::absolute(home).join("data").join(self.key())
    }

    /// The set that is kept at a path.
    pub fn at(path: &Path, home: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.folder(home) == path)
    }
}
