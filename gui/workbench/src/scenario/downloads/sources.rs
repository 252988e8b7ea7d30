//! Where each set's files are published.

use super::DataSet;
use crate::dominions::data::is_read_table;
use crate::files;
use crate::wh40k::data::CATALOGUE_EXTENSIONS;
use std::path::Path;

/// A folder of a public repository.
pub(super) struct Source {
    pub(super) repository: &'static str,
    pub(super) folder: &'static str,
    /// Where its files go in the set's own folder.
    pub(super) kept_in: &'static str,
    pub(super) is_wanted: fn(&Path) -> bool,
}

const fn bsdata(repository: &'static str) -> Source {
    Source {
        repository,
        folder: "",
        kept_in: "bsdata",
        is_wanted: is_catalogue,
    }
}

const fn inspector(repository: &'static str, is_wanted: fn(&Path) -> bool) -> Source {
    Source {
        repository,
        folder: "gamedata",
        kept_in: "gamedata",
        is_wanted,
    }
}

const DATACARDS: Source = Source {
    repository: "game-datacards/datasources",
    folder: "11th/gdc",
    kept_in: "datacards",
    is_wanted: is_catalogue,
};

fn is_catalogue(name: &Path) -> bool {
    CATALOGUE_EXTENSIONS.contains(&files::extension(name).as_str())
}

fn is_unit_table(name: &Path) -> bool {
    name == Path::new("BaseU.csv")
}

impl DataSet {
    pub(super) fn sources(self) -> Vec<Source> {
        match self {
            Self::Eleventh => vec![bsdata("BSData/wh40k-11e"), DATACARDS],
            Self::Tenth => vec![bsdata("BSData/wh40k-10e")],
            Self::Dominions6 => vec![inspector("larzm42/dom6inspector", is_read_table)],
            Self::Dominions5 => vec![inspector("larzm42/dom5inspector", is_unit_table)],
        }
    }
}
