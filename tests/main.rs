//! Tests of the whole product, in one binary so that it links once.

mod answers;
mod armies;
mod attack;
mod battle;
mod battle_spells;
mod catalogues;
mod command_line;
mod datacards;
mod dice;
mod dominions;
mod edits;
mod fixtures;
mod forms;
mod fuzz;
mod importing;
mod ledger;
mod limits;
mod lists;
mod manual;
mod reading;
mod real_data;
mod real_rules;
mod real_spells;
mod released;
mod round_trip;
mod rules;
mod rules_window;
mod safety;
mod samples;
mod spell_answers;
mod spell_tables;
mod spells;
mod spells_window;
mod support;
mod turn;
mod turn_window;
mod whole_units;
mod window;
mod wording;

#[path = "../kernel/tests/property/mod.rs"]
mod property;
