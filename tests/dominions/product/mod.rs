mod armies;
mod battle_form;
mod battle_views;
mod battle_window;
mod mods;
mod real_data;
mod spell_tables;
mod spells;
