//! A mod's blocks about magic items.

use super::blocks::Topic;
use super::commands::Command;
use super::reading::{Reading, Subject};
use crate::dominions::data::armour::Armour;
use crate::dominions::data::draft::Draft;
use crate::dominions::data::item_row::{ItemRow, KINDS, Power};
use crate::dominions::data::magic::PathGroup;
use crate::dominions::data::register::Register;
use crate::dominions::data::weapon_row::WeaponRow;
use wargauge_kernel::morale::Game;

impl Subject for ItemRow {
    const TOPIC: Topic = Topic::Item;
    const NOUN: &str = "item";
    const TAKES_ID: bool = false;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.items
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.items
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_item_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 500 } else { 700 }
    }

    fn blank(name: String, _: Game) -> Self {
        let mut row = Self::default();
        row.item.name = name;
        row
    }

    /// Without their table, all of the game's own items are left out.
    fn warns_of_unknown(draft: &Draft) -> bool {
        draft.has_item_table
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        let game = reading.draft.game;
        let is_by_name = command.number(0).is_err();
        match command.name.as_str() {
            "copyitem" => reading.copy(self, command)?,
            "clear" => *self = Self::blank(self.item.name.clone(), game),
            "name" => self.item.name = command.text()?,
            "type" => {
                let number = command.number(0)?;
                let kind = (1..).zip(KINDS).find(|&(nth, _)| nth == number);
                let (_, (_, kind)) = kind.ok_or_else(|| format!("has no type {number}"))?;
                self.item.kind = kind;
            }
            "weapon" if is_by_name => self.weapon = Some(reading.link::<WeaponRow>(command)?),
            "armor" if is_by_name => self.armour = Some(reading.link::<Armour>(command)?),
            "magicboost" => {
                let number = command.number(0)?;
                let group = PathGroup::numbered(number, game);
                for path in group
                    .ok_or_else(|| format!("has no path {number} in this game"))?
                    .paths(game)
                {
                    self.set(Power::Boost(path), command.number(1)?);
                }
            }
            other => match Power::named(other) {
                Some(power) if power.is_flag() => self.set(power, command.number(0).unwrap_or(1)),
                Some(power) => self.set(power, command.number(0)?),
                None => {
                    let spell = command.reference().map(|spell| spell.to_string());
                    self.leave_out(other, spell.unwrap_or_default().trim_matches('"'), false);
                }
            },
        }
        Ok(())
    }
}
