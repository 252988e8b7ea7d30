//! Mods: `.dm` files of commands. Blocks about weapons, armour, units, sites, nations, spells and items are read.

mod armour;
mod blocks;
mod commands;
mod items;
mod lengths;
mod nations;
mod reading;
mod spells;
mod units;
mod weapons;

pub(super) use lengths::check_names;
pub(super) use spells::tell_apart;

use super::armour::Armour;
use super::draft::Draft;
use super::item_row::ItemRow;
use super::monster::Monster;
use super::register::Register;
use super::weapon_row::WeaponRow;
use crate::base::{Outcome, Problem};
use blocks::{Mod, Topic};
use commands::commands;
use reading::Reading;
use wargauge_kernel::morale::Game;

pub(super) fn is_mod(text: &str) -> bool {
    commands(text).any(|command| command.name == "modname" || Topic::opened_by(&command).is_some())
}

pub(super) fn game_of(text: &str) -> Option<Game> {
    let command = commands(text).find(|command| command.name == "domversion")?;
    // Some write 5.50 as 550.
    Some(match command.number(0).ok()? {
        ..6 | 100..600 => Game::Dom5,
        _ => Game::Dom6,
    })
}

/// The topics are read in the game's order, whatever their order in the file.
pub(super) fn apply(draft: &mut Draft, text: &str, file_name: &str) -> Outcome<()> {
    let source = Mod::parse(text)?;
    if source.is_idle() {
        return Err(Problem::new(
            "has no #newmonster, #selectspell or the like, so it changes no unit, spell, weapon, armour, item, site or nation",
        ));
    }
    let mut reading = Reading {
        final_units: Some(final_units(draft.clone(), &source)?),
        draft,
        file_name,
    };
    reading.read::<WeaponRow>(&source)?;
    reading.read::<Armour>(&source)?;
    reading.read::<Monster>(&source)?;
    nations::read(&mut reading, &source)?;
    spells::read(&mut reading, &source)?;
    reading.read::<ItemRow>(&source).map(drop)
}

/// A first reading tells what a unit is that the mod copies before it has defined it.
fn final_units(mut draft: Draft, source: &Mod<'_>) -> Outcome<Register<Monster>> {
    let mut reading = Reading {
        draft: &mut draft,
        file_name: "",
        final_units: None,
    };
    reading.read::<Monster>(source)?;
    Ok(draft.monsters)
}
