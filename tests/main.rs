//! Tests of the whole product, in one binary so that it links once.

mod armies;
mod attack;
mod battle;
mod command_line;
mod dice;
mod dominions;
mod fixtures;
mod forms;
mod fuzz;
mod importing;
mod ledger;
mod limits;
mod manual;
mod reading;
mod real_data;
mod safety;
mod samples;
mod spells;
mod support;
mod window;
