//! Players' own 40k data: BSData catalogues, Game Datacards and army lists.

mod bsdata;
mod cache;
mod datacards;
mod datasheet;
mod lists;
mod outfits;
mod read;
mod summary;
mod totals;
mod tree;

pub use bsdata::{Library, Loadout, Part, Wargear};
pub use cache::LibraryCache;
pub use lists::{Refreshed, Roster};
pub(crate) use outfits::Outfitter;
pub use read::{CATALOGUE_EXTENSIONS, Contents, read, read_libraries, read_library, read_pasted};
#[cfg(feature = "download")]
pub(crate) use totals::TOTAL_LIMIT_MB;
