//! Players' own 40k data: BSData catalogues and army lists.

mod cache;
mod catalogue;
mod datasheet;
mod prose;
mod read;
mod roster;
mod summary;
mod tree;
mod weapon;

pub use cache::LibraryCache;
pub use catalogue::{Choices, Library, Loadout, Wargear};
pub use read::{Contents, read, read_library, read_pasted};
pub use roster::Roster;

/// Where players get the catalogues.
pub const WHERE_TO_GET: &str =
    "For every datasheet, download the zip of github.com/BSData/wh40k-11e and open it here.";
