mod armies;
mod mods;
mod real_data;
mod spell_tables;
mod spells;
