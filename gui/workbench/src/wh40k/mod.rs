//! Warhammer 40,000. A folder imports only those above it in this list.

pub mod units;

mod wording;

pub mod data;

pub mod attack;

pub mod army;

pub mod blessings;

pub mod ledger;
