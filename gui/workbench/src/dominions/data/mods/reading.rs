//! What all blocks share: they make or select something, and then change it.

use super::blocks::{Block, Mod, Topic};
use super::commands::Command;
use crate::base::Outcome;
use crate::dominions::data::draft::Draft;
use crate::dominions::data::monster::{Monster, Reference, fitted};
use crate::dominions::data::register::{Named, Register};
use std::collections::HashSet;
use wargauge_kernel::morale::Game;

/// Something that a block can be about.
pub(super) trait Subject: Named + Clone {
    const TOPIC: Topic;
    /// What one is called in a warning.
    const NOUN: &str;
    /// Whether its `#new…` may give its id.
    const TAKES_ID: bool;

    fn register(draft: &Draft) -> &Register<Self>;
    fn register_mut(draft: &mut Draft) -> &mut Register<Self>;
    /// Whether the game's own are known.
    fn has_table(draft: &Draft) -> bool;
    /// Lower ids are kept for the game's own.
    fn first_mod_id(game: Game) -> u32;
    /// A new one, as the game starts it.
    fn blank(name: String, game: Game) -> Self;
    /// Obeys one command of its block, or says what is wrong with that.
    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String>;

    /// Whether selecting this empty id starts a new one there.
    fn can_start_at(id: u32, draft: &Draft) -> bool {
        Self::has_table(draft) || id >= Self::first_mod_id(draft.game)
    }

    /// Whether to warn of one that is not known.
    fn warns_of_unknown(_: &Draft) -> bool {
        true
    }
}

/// The data of a game, while one mod is changing it.
pub(super) struct Reading<'a> {
    pub(super) draft: &'a mut Draft,
    pub(super) file_name: &'a str,
    /// The units as they are at the end of the mod, once that is known.
    pub(super) final_units: Option<Register<Monster>>,
}

impl Reading<'_> {
    /// Obeys every block about one sort of thing, and gives the id of the last.
    pub(super) fn read<T: Subject>(&mut self, source: &Mod<'_>) -> Outcome<Option<u32>> {
        let mut free_ids = FreeIds::of::<T>(source, self.draft.game);
        let mut started = Vec::new();
        let mut last = None;
        for block in source.about(T::TOPIC) {
            let opened = if block.is_new() {
                self.create::<T>(&block.opening, &mut free_ids).map(Some)
            } else {
                self.select::<T>(&block.opening, &mut started)
            };
            match opened {
                Ok(Some((id, subject))) => {
                    self.change(id, subject, block)?;
                    last = Some(id);
                }
                Ok(None) => {}
                Err(cause) => self.warn(&block.opening, &cause),
            }
        }
        for id in started {
            self.warn_if_unnamed::<T>(id);
        }
        Ok(last)
    }

    fn create<T: Subject>(
        &mut self,
        opening: &Command<'_>,
        free_ids: &mut FreeIds,
    ) -> Result<(u32, T), String> {
        let id = match opening.long_number(0) {
            Ok(number) if T::TAKES_ID && number != 0 => fitted(number)?,
            Ok(_) | Err(_) => free_ids.first_in(T::register(self.draft)),
        };
        if let Some(replaced) = T::register(self.draft).get(id) {
            let cause = format!("replaces {} {id}, {:.40}", T::NOUN, replaced.name());
            self.warn(opening, &cause);
        }
        Ok((id, T::blank(default_name::<T>(id), self.draft.game)))
    }

    /// As in the game, selecting an empty id starts something there. That id is added to `started`.
    fn select<T: Subject>(
        &self,
        opening: &Command<'_>,
        started: &mut Vec<u32>,
    ) -> Result<Option<(u32, T)>, String> {
        if let Reference::Id(id) = opening.reference()?
            && T::register(self.draft).get(id).is_none()
            && T::can_start_at(id, self.draft)
        {
            started.push(id);
            return Ok(Some((id, T::blank(default_name::<T>(id), self.draft.game))));
        }
        self.named(opening)
    }

    fn change<T: Subject>(&mut self, id: u32, mut subject: T, block: &Block<'_>) -> Outcome<()> {
        for command in &block.commands {
            if let Err(cause) = subject.obey(command, self) {
                self.warn(command, &cause);
            }
        }
        if !block.has_end {
            self.warn(&block.opening, "has no #end");
        }
        T::register_mut(self.draft).put(id, subject);
        self.draft.check_size()
    }

    fn warn_if_unnamed<T: Subject>(&mut self, id: u32) {
        let subject = T::register(self.draft).get(id);
        if subject.is_some_and(|subject| subject.name() == default_name::<T>(id)) {
            self.draft.warn(format!(
                "{}: {} {id} is selected, but is not known and gets no name, so it starts as a new one. If it is another mod's, open that one first.",
                self.file_name,
                T::NOUN
            ));
        }
    }

    /// The id and a copy of what a command names.
    pub(super) fn named<T: Subject>(
        &self,
        command: &Command<'_>,
    ) -> Result<Option<(u32, T)>, String> {
        let reference = command.reference()?;
        let found = T::register(self.draft).entry(&reference);
        if found.is_none() && T::warns_of_unknown(self.draft) {
            return Err(self.unknown::<T>(&reference));
        }
        Ok(found.map(|(id, subject)| (id, subject.clone())))
    }

    /// Makes something a copy of what a command names.
    pub(super) fn copy<T: Subject>(
        &self,
        subject: &mut T,
        command: &Command<'_>,
    ) -> Result<(), String> {
        if let Some((_, original)) = self.named(command)? {
            *subject = original;
        }
        Ok(())
    }

    /// What a command names: by its id if it is known by now, so that a later renaming does not lose it.
    pub(super) fn link<T: Subject>(&self, command: &Command<'_>) -> Result<Reference, String> {
        let reference = command.reference()?;
        let id = T::register(self.draft).id_of(&reference);
        Ok(id.map_or(reference, Reference::Id))
    }

    pub(super) fn unknown<T: Subject>(&self, reference: &Reference) -> String {
        let advice = if self.draft.has_table {
            ""
        } else {
            "; open the unit table too"
        };
        format!("names {} {reference}, which is not known{advice}", T::NOUN)
    }

    pub(super) fn warn(&mut self, command: &Command<'_>, cause: &str) {
        self.draft.warn(format!(
            "{}, line {}: #{} {cause}.",
            self.file_name, command.line, command.name
        ));
    }
}

/// Such as `Unit 5000`.
fn default_name<T: Subject>(id: u32) -> String {
    let (first, rest) = T::NOUN.split_at(1);
    format!("{}{rest} {id}", first.to_uppercase())
}

/// Adds to a list, unless it has this many already.
pub(super) fn add_within<T>(list: &mut Vec<T>, item: T, most: usize) -> Result<(), String> {
    if list.len() >= most {
        return Err(format!("is past the limit of {most} in one list"));
    }
    list.push(item);
    Ok(())
}

/// The ids for what a mod makes without giving it one.
struct FreeIds {
    next: u32,
    /// The ids that the mod gives out itself.
    reserved: HashSet<u32>,
}

impl FreeIds {
    fn of<T: Subject>(source: &Mod<'_>, game: Game) -> Self {
        let reserved = source
            .about(T::TOPIC)
            .filter(|block| T::TAKES_ID && block.is_new())
            .filter_map(|block| u32::try_from(block.opening.number(0).ok()?).ok());
        Self {
            next: T::first_mod_id(game),
            reserved: reserved.collect(),
        }
    }

    fn first_in<T: Named>(&mut self, taken: &Register<T>) -> u32 {
        while taken.get(self.next).is_some() || self.reserved.contains(&self.next) {
            self.next += 1;
        }
        self.next
    }
}
