//! Tests of the whole product, in one binary so that it links once.

mod armies;
mod attack;
mod battle;
mod command_line;
mod dice;
mod dominions;
mod fixtures;
mod importing;
mod ledger;
mod reading;
mod real_data;
mod spells;
mod support;
mod window;
