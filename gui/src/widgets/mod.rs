//! The few widgets that every screen is made of.

mod form;
mod inputs;
mod list;
mod sampling;

pub(crate) use form::{
    Stat, alert, arrow_keys, error, field, focus_by_default, hint, labelled, named, page,
    removable, section, section_with, stats, text_width, tick, turn_pages, unfolding, warning,
};
pub(crate) use inputs::{
    choice, line, member, number, number_list, optional, percentage, segments, slider, typed,
    word_list,
};
pub(crate) use list::{Handle, cards, some_cards};

pub(crate) use sampling::sampling;
