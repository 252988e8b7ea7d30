//! Army lists: `structured` ones, which carry their own stats, and `text`, which has names only
//! and needs a `fit` to each unit's datasheet.

mod attaching;
mod detachments;
mod finder;
mod fit;
mod from_text;
mod listed;
mod refresh;
mod roster;
mod rosterizer;
mod structured;
mod text;

pub use refresh::Refreshed;
pub use roster::Roster;
pub(super) use rosterizer::is_rosterizer;
pub(super) use structured::from_tree;

use super::bsdata::Library;
use crate::base::Outcome;
use from_text::Prices;

pub(super) fn from_text(text: &str, library: Option<&Library>) -> Outcome<Roster> {
    if is_rosterizer(text) {
        return from_text::read(&rosterizer::as_text(text)?, library, Prices::AsStated);
    }
    from_text::read(text, library, Prices::AsStated)
}
