//! Groups a mod's commands into blocks, each about one unit, spell or the like.

use super::commands::{Command, commands};
use crate::base::{Outcome, Problem};

/// The largest public mods have some 150,000 lines.
const MOST_COMMANDS: usize = 2_000_000;

/// What a block is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Weapon,
    Armour,
    Item,
    Unit,
    Site,
    Nation,
    Spell,
    /// An event or anything else that is not read.
    Other,
}

impl Topic {
    /// That of the block which a command opens, if it opens one.
    pub(super) fn opened_by(command: &Command<'_>) -> Option<Self> {
        let name = command.name.as_str();
        match name.strip_prefix("new").or(name.strip_prefix("select"))? {
            "armor" => Some(Self::Armour),
            "monster" => Some(Self::Unit),
            "site" => Some(Self::Site),
            "nation" => Some(Self::Nation),
            "spell" => Some(Self::Spell),
            "weapon" => Some(Self::Weapon),
            "item" => Some(Self::Item),
            "event" | "merc" | "nametype" | "poptype" | "bless" | "sound" | "template" => {
                Some(Self::Other)
            }
            _ => None,
        }
    }
}

pub(super) struct Block<'a> {
    pub(super) topic: Topic,
    /// Its `#new…` or `#select…`.
    pub(super) opening: Command<'a>,
    pub(super) commands: Vec<Command<'a>>,
    pub(super) has_end: bool,
}

impl Block<'_> {
    pub(super) fn is_new(&self) -> bool {
        self.opening.name.starts_with("new")
    }
}

#[derive(Default)]
pub(super) struct Mod<'a> {
    pub(super) blocks: Vec<Block<'a>>,
    pub(super) clears_spells: bool,
    pub(super) disables_old_nations: bool,
}

impl<'a> Mod<'a> {
    pub(super) fn parse(text: &'a str) -> Outcome<Self> {
        let mut parsed = Self::default();
        for (count, command) in commands(text).enumerate() {
            if count == MOST_COMMANDS {
                return Err(Problem::new(format!(
                    "has more than the limit of {MOST_COMMANDS} commands"
                )));
            }
            parsed.add(command);
        }
        Ok(parsed)
    }

    fn add(&mut self, command: Command<'a>) {
        if let Some(topic) = Topic::opened_by(&command) {
            self.blocks.push(Block {
                topic,
                opening: command,
                commands: Vec::new(),
                has_end: false,
            });
            return;
        }
        let open = self.blocks.last_mut().filter(|block| !block.has_end);
        match (command.name.as_str(), open) {
            ("clearallspells", _) => self.clears_spells = true,
            ("disableoldnations", _) => self.disables_old_nations = true,
            ("end", Some(block)) => block.has_end = true,
            (_, Some(block)) => block.commands.push(command),
            (_, None) => {}
        }
    }

    pub(super) fn about(&self, topic: Topic) -> impl Iterator<Item = &Block<'a>> {
        self.blocks.iter().filter(move |block| block.topic == topic)
    }

    /// Whether it has nothing that is read.
    pub(super) fn is_idle(&self) -> bool {
        !self.clears_spells
            && !self.disables_old_nations
            && self.blocks.iter().all(|block| block.topic == Topic::Other)
    }
}
