//! What every other folder stands on: problems, limits, names, jobs and sampling.

mod job;
pub(crate) mod limits;
mod monitor;
pub mod names;
mod problem;
pub(crate) mod sampling;
mod worker;

pub use job::{Job, Update};
pub use limits::LONGEST_NAME;
pub use monitor::{Monitor, use_threads};
pub use problem::{Outcome, Pointer, Problem};
pub use sampling::{CONFIDENCE_95, Effort};
pub use worker::Worker;
