//! What every other folder stands on: problems, limits, names, jobs and sampling.

pub mod job;
pub mod names;
pub(crate) mod problem;
pub(crate) mod sampling;
pub mod work;

pub use problem::{Outcome, Problem};
pub use sampling::Effort;
