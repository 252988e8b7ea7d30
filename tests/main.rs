//! Tests of the whole product, in one binary so that it links once.

mod attack;
mod battle;
mod command_line;
mod dice;
mod fixtures;
mod reading;
mod spells;
mod support;
mod window;
