//! Mods: `.dm` files of commands. Only blocks about units, spells and armour are read.

mod commands;
mod instruction;
mod lengths;
mod others;

pub(super) use lengths::check_names;

use super::draft::Draft;
use super::monster::{Monster, Reference, fitted};
use crate::base::{Outcome, Problem};
use crate::dominions::magic::Paths;
use commands::{Command, Commands};
use instruction::{Boundary, Change};
use std::collections::{BTreeSet, HashSet};
use wargauge_kernel::morale::Game;

/// The most pieces of armour, and the most random paths, that a mod may give one unit.
const MOST_PIECES: usize = 20;
const TOO_MANY: &str = "is past the limit of 20 for one unit";

pub(super) fn is_mod(text: &str) -> bool {
    Commands::new(text)
        .flatten()
        .any(|command| command.name == "modname" || opens_block(&command))
}

fn opens_unit(command: &Command<'_>) -> bool {
    Boundary::of(command).is_some_and(Boundary::opens_unit)
}

fn opens_block(command: &Command<'_>) -> bool {
    opens_unit(command) || others::opens_block(command)
}

pub(super) fn game_of(text: &str) -> Option<Game> {
    let command = Commands::new(text)
        .flatten()
        .find(|command| command.name == "domversion")?;
    Some(if command.number(0)? < 6 {
        Game::Dom5
    } else {
        Game::Dom6
    })
}

/// Lower ids are kept for the game's own units.
fn first_mod_id(game: Game) -> u32 {
    if game == Game::Dom5 { 3500 } else { 5000 }
}

pub(super) fn apply(draft: &mut Draft, text: &str, file_name: &str) -> Outcome<()> {
    // A first reading tells what a unit is that the mod copies before it has defined it.
    let mut preview = draft.clone();
    Reader::new(&mut preview, None, text, file_name).read()?;
    Reader::new(draft, Some(&preview), text, file_name).read()?;
    others::apply(draft, text, file_name)?;
    if !Commands::new(text)
        .flatten()
        .any(|command| opens_block(&command))
    {
        return Err(Problem::new(
            "has no #newmonster or #selectmonster, and no #newspell or #selectspell, so it changes no unit or spell",
        ));
    }
    Ok(())
}

struct Reader<'a> {
    draft: &'a mut Draft,
    /// The units as they are at the end of the mod.
    preview: Option<&'a Draft>,
    text: &'a str,
    file_name: &'a str,
    /// The unit whose block is open.
    open: Option<u32>,
    next_id: u32,
    /// The ids that the mod gives out itself, which an unnumbered unit must not take.
    numbered: HashSet<u32>,
    /// Ids that were selected while empty, and have not been made into anything since.
    unfilled: BTreeSet<u32>,
}

impl<'a> Reader<'a> {
    fn new(
        draft: &'a mut Draft,
        preview: Option<&'a Draft>,
        text: &'a str,
        file_name: &'a str,
    ) -> Self {
        let numbered = Commands::new(text)
            .flatten()
            .filter(|command| Boundary::of(command) == Some(Boundary::NewUnit))
            .filter_map(|command| u32::try_from(command.number(0)?).ok())
            .collect();
        Self {
            next_id: first_mod_id(draft.game),
            draft,
            preview,
            text,
            file_name,
            open: None,
            numbered,
            unfilled: BTreeSet::new(),
        }
    }

    fn read(mut self) -> Outcome<()> {
        for command in Commands::new(self.text) {
            let command = command?;
            if let Err(cause) = self.obey(&command) {
                self.warn(&command, &cause);
            }
            self.draft.check_size()?;
        }
        let file = self.file_name;
        if self.open.is_some() {
            self.draft
                .warn(format!("{file}: the last unit has no #end."));
        }
        for id in self.unfilled {
            self.draft.warn(format!(
                "{file}: unit {id} is selected, but is not known and gets no name, so it starts as a human. If it is another mod's, open that one first."
            ));
        }
        Ok(())
    }

    fn warn(&mut self, command: &Command<'_>, cause: &str) {
        self.draft.warn(format!(
            "{}, line {}: #{} {cause}.",
            self.file_name, command.line, command.name
        ));
    }

    fn obey(&mut self, command: &Command<'_>) -> Result<(), String> {
        if command.has_stray_start {
            return Err("does not start its line, so it is left out".to_owned());
        }
        if command.has_second_command && (self.open.is_some() || opens_unit(command)) {
            self.warn(
                command,
                "has another command after it on its line, which is left out",
            );
        }
        if let Some(boundary) = Boundary::of(command) {
            return self.cross(boundary, command);
        }
        if let Some(id) = self.open
            && let Some(change) = Change::of(command, self.draft.game)?
        {
            self.change(id, change, command)?;
        }
        Ok(())
    }

    fn cross(&mut self, boundary: Boundary, command: &Command<'_>) -> Result<(), String> {
        let was_open = self.open.take().is_some();
        if was_open && boundary != Boundary::End {
            self.warn(command, "comes before the last unit's #end");
        }
        self.open = match boundary {
            Boundary::NewUnit => Some(self.create(command)?),
            Boundary::SelectUnit => Some(self.select(command)?),
            Boundary::OtherBlock | Boundary::End => None,
        };
        Ok(())
    }

    fn human(&self, name: &str) -> Monster {
        let game = self.draft.game;
        Monster::human(name, instruction::usual_leadership(game), game)
    }

    fn start_unit(&mut self, id: u32) {
        self.draft
            .monsters
            .put(id, self.human(&format!("Unit {id}")));
    }

    fn create(&mut self, command: &Command<'_>) -> Result<u32, String> {
        let id = match command.number(0) {
            Some(number) => fitted(number)?,
            None => self.free_id(),
        };
        if let Some(replaced) = self.draft.monsters.get(id) {
            let cause = format!("replaces unit {id}, {:.40}", replaced.troop.name);
            self.warn(command, &cause);
        }
        self.start_unit(id);
        Ok(id)
    }

    fn free_id(&mut self) -> u32 {
        while self.draft.monsters.get(self.next_id).is_some()
            || self.numbered.contains(&self.next_id)
        {
            self.next_id += 1;
        }
        self.next_id
    }

    /// As in the game, selecting an empty id starts a unit there.
    fn select(&mut self, command: &Command<'_>) -> Result<u32, String> {
        let reference = instruction::reference(command)?;
        let id = self
            .draft
            .monsters
            .id_of(&reference)
            .ok_or_else(|| self.unknown(&reference))?;
        if self.draft.monsters.get(id).is_none() {
            let may_be_the_games_own = !self.draft.has_table && id < first_mod_id(self.draft.game);
            if may_be_the_games_own {
                return Err(self.unknown(&reference));
            }
            self.start_unit(id);
            self.unfilled.insert(id);
        }
        Ok(id)
    }

    fn unknown(&self, reference: &Reference) -> String {
        let advice = if self.draft.has_table {
            ""
        } else {
            "; open the unit table too"
        };
        format!("names unit {reference}, which is not known{advice}")
    }

    fn change(&mut self, id: u32, change: Change, command: &Command<'_>) -> Result<(), String> {
        let Some(mut monster) = self.draft.monsters.get(id).cloned() else {
            return Ok(());
        };
        match change {
            Change::Name(name) => {
                monster.troop.name = name;
                self.unfilled.remove(&id);
            }
            Change::CopyStats(original) => {
                monster = self.copy_of(&original, command)?;
                self.unfilled.remove(&id);
            }
            Change::Clear => monster = self.human(&monster.troop.name),
            Change::ClearAbilities => monster.clear_abilities(),
            Change::ClearMagic => {
                monster.troop.paths = Paths::default();
                monster.troop.random_paths.clear();
            }
            Change::ClearArmour => monster.armour.clear(),
            Change::Armour(_) if monster.armour.len() >= MOST_PIECES => {
                return Err(TOO_MANY.to_owned());
            }
            Change::Armour(piece) => monster.armour.push(piece),
            Change::RandomPath(_) if monster.troop.random_paths.len() >= MOST_PIECES => {
                return Err(TOO_MANY.to_owned());
            }
            Change::RandomPath(random) => monster.troop.random_paths.push(random),
            Change::Mount(mount) => monster.mount = Some(mount),
            Change::ExtraLeadership(extra) => monster.extra_leadership.ordinary = extra,
            Change::ExtraUndeadLeadership(extra) => monster.extra_leadership.undead = extra,
            Change::ExtraMagicLeadership(extra) => monster.extra_leadership.magic = extra,
            Change::Set(stat, value) => monster.set(stat, value)?,
        }
        self.draft.monsters.put(id, monster);
        Ok(())
    }

    fn copy_of(&mut self, original: &Reference, command: &Command<'_>) -> Result<Monster, String> {
        if let Some(monster) = self.draft.monsters.find(original) {
            return Ok(monster.clone());
        }
        let later = self
            .preview
            .and_then(|preview| preview.monsters.find(original));
        let later = later.ok_or_else(|| self.unknown(original))?;
        let cause = format!(
            "names unit {original}, which comes further down; its stats are taken from there, but the game may not do so"
        );
        self.warn(command, &cause);
        Ok(later.clone())
    }
}
