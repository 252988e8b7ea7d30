mod armies;
mod battle_spells;
mod commanders;
mod real_data;
mod spell_answers;
mod spells;
mod troop_tables;
mod troops;
