//! Warhammer 40,000. A folder imports only those above it in this list.

pub mod units;

pub mod wording;

pub mod data;

pub mod blessings;

pub mod built_in;

pub mod attack;

pub mod army;

pub mod turn;

pub mod ledger;
