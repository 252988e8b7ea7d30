//! A mod's blocks about armour.

use super::blocks::Topic;
use super::commands::Command;
use super::reading::{Reading, Subject};
use crate::dominions::data::armour::Armour;
use crate::dominions::data::draft::Draft;
use crate::dominions::data::register::Register;
use wargauge_kernel::morale::Game;

impl Subject for Armour {
    const TOPIC: Topic = Topic::Armour;
    const NOUN: &str = "armour";
    const TAKES_ID: bool = true;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.armours
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.armours
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_armour_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 300 } else { 400 }
    }

    fn blank(name: String, _: Game) -> Self {
        Self::for_body(name)
    }

    /// Without their table, all of the game's own pieces are left out.
    fn warns_of_unknown(draft: &Draft) -> bool {
        draft.has_armour_table
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        match command.name.as_str() {
            "copyarmor" => reading.copy(self, command)?,
            "clear" => *self = Self::for_body(self.name.clone()),
            "name" => self.name = command.text()?,
            "type" => self.set_kind(command.number(0)?),
            "prot" => self.protect(command.number(0)?),
            "protparts" => self.protect_parts(command.number(0)?, command.number(1)?),
            "def" => self.defence = command.number(0)?,
            "enc" => self.encumbrance = command.number(0)?,
            _ => {}
        }
        Ok(())
    }
}
