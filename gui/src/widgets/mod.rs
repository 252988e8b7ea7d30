//! The few widgets that every screen is made of.

mod form;
mod inputs;

pub(crate) use form::{alert, field, hint, section, tick, unfolding};
pub(crate) use inputs::{choice, member, number, number_list, optional, percentage, sampling, segments, slider};
