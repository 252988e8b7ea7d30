//! Players' own 40k data: BSData catalogues, Game Datacards and army lists.

mod bsdata;
mod cache;
mod datacards;
mod datasheet;
mod lists;
mod outfits;
mod read;
mod summary;
mod tree;

pub use bsdata::{Library, Loadout, Part, Wargear};
pub use cache::LibraryCache;
pub use lists::Roster;
pub(crate) use outfits::Outfitter;
pub use read::{Contents, read, read_libraries, read_library, read_pasted};

/// Where players get the catalogues.
pub const WHERE_TO_GET: &str = "For every datasheet, download the zip of github.com/BSData/wh40k-11e and open it here. \
    Stratagems are in the folder 11th/gdc of github.com/game-datacards/datasources.";
