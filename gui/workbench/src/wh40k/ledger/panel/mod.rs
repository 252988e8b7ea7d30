//! Holds the ledger against a panel of outside opinion.

mod agreement;
mod grades;
mod judged;
mod placebo;

pub(super) use agreement::Agreement;
pub(super) use placebo::SHUFFLES;
