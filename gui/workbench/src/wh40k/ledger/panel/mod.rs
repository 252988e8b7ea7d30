//! Holds the ledger against a panel of outside opinion.

mod agreement;
mod grades;
mod judged;
mod placebo;

pub(crate) use agreement::Agreement;
pub(crate) use placebo::SHUFFLES;
