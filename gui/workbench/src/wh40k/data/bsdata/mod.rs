//! BSData catalogues: their links, and the datasheets that they add up to.

mod conditions;
mod detachments;
mod fill;
mod hosting;
mod index;
mod library;
mod limits;
mod loadout;
mod options;
mod picks;
mod scope;
mod selection;
mod sheet;
mod sizes;

pub(crate) use library::DataFile;
pub use library::Library;
pub use loadout::{Loadout, Part, Wargear};
pub(crate) use options::{Availability, OptionKind, UnitOption};
pub(crate) use selection::path_below;
pub(crate) use sheet::Datasheet;
