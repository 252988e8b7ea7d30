//! Reads rules from their wording: `tokens`, then `layout`, `grammar` and `meaning`.
//!
//! A wording is read here once, into a typed rule. Nothing else looks at it again.

mod during;
mod grammar;
mod layout;
mod meaning;
mod pasted;
mod patterns;
mod reading;
mod readings;
mod report;
mod sheet;
mod syntax;
mod text;
mod tokens;
mod vocabulary;

pub use pasted::read_pasted_rule;
pub(crate) use reading::Reading;
pub use reading::read_rule;
pub(crate) use readings::Readings;
pub use report::rule_report;
pub(crate) use sheet::{Save, phase_of_save, starts_off_the_table};
pub(crate) use text::{leading_number, without_wargear};
pub(crate) use tokens::readable;
