//! Players' own 40k data: BSData catalogues and army lists.

mod cache;
mod bsdata;
pub(crate) mod datasheet;
mod read;
mod lists;
mod summary;
mod tree;

pub use cache::LibraryCache;
pub use bsdata::{Choices, Library, Loadout, Wargear};
pub use read::{Contents, read, read_library, read_pasted};
pub use lists::Roster;

/// Where players get the catalogues.
pub const WHERE_TO_GET: &str =
    "For every datasheet, download the zip of github.com/BSData/wh40k-11e and open it here.";
