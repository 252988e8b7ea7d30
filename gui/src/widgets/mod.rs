//! The few widgets that every screen is made of.

mod form;
mod inputs;
mod list;

pub(crate) use form::{
    alert, field, hint, named, page, section, section_with, stats, tick, turn_pages, unfolding,
};
pub(crate) use inputs::{
    choice, line, member, number, number_list, optional, percentage, sampling, segments, slider,
    word_list,
};
pub(crate) use list::{cards, some_cards};
