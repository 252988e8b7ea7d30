//! A mod's blocks about spells.

use super::blocks::{Block, Mod, Topic};
use super::commands::Command;
use super::reading::{Reading, Subject, add_within};
use crate::base::{Outcome, names};
use crate::dominions::data::draft::Draft;
use crate::dominions::data::effect_number::JUMPS;
use crate::dominions::data::mask::Mask;
use crate::dominions::data::monster::Monster;
use crate::dominions::data::monster::Reference;
use crate::dominions::data::nation::NationRow;
use crate::dominions::data::register::Register;
use crate::dominions::data::spell_row::SpellRow;
use crate::dominions::scaled::Scaled;
use crate::dominions::spell_card::SpellCard;
use crate::dominions::spell_effect::Bolts;
use std::collections::HashMap;
use wargauge_kernel::morale::Game;

/// An effect from this number on is a ritual, and from a tenth of it lasts for some rounds.
const RITUAL_EFFECT: i32 = 10_000;
/// The school of a spell that nobody can research.
const NO_SCHOOL: i32 = -1;
/// Stands for the nation that was changed last.
const LAST_NATION: i32 = -1;
/// The most nations, realms or gods that one spell may name.
const MOST_NAMED: usize = 200;

pub(super) fn read(reading: &mut Reading<'_>, source: &Mod<'_>) -> Outcome<()> {
    if source.clears_spells {
        reading.draft.built_in_spells.clear();
        for spell in reading.draft.spells.values_mut() {
            spell.school = NO_SCHOOL;
        }
    }
    // Without the spell table, only the built-in spell of that name can be meant.
    for block in source.about(Topic::Spell).filter(|block| removes(block)) {
        if let Ok(Reference::Name(name)) = block.opening.reference() {
            reading.draft.drop_built_in_spell(&name);
        }
    }
    let earlier = reading.draft.warnings.len();
    reading.read::<SpellRow>(source)?;
    let draft = &mut *reading.draft;
    draft
        .spell_warnings
        .extend_from_slice(&draft.warnings[earlier..]);
    Ok(())
}

fn removes(block: &Block<'_>) -> bool {
    let mut commands = block.commands.iter();
    let school = commands.rfind(|command| command.name == "school");
    school.is_some_and(|school| school.number(0) == Ok(NO_SCHOOL))
}

impl Subject for SpellRow {
    const TOPIC: Topic = Topic::Spell;
    const NOUN: &str = "spell";
    const TAKES_ID: bool = false;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.spells
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.spells
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_spell_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 1300 } else { 1500 }
    }

    /// Fire 1, for 10 damage. It cannot be cast until it is given a school.
    fn blank(name: String, _: Game) -> Self {
        Self {
            name,
            school: NO_SCHOOL,
            paths: [(Some(0), 1), (None, 1)],
            fatigue: 20,
            effect: Some(2),
            argument: 10,
            range: Scaled::coded(5025),
            ..Self::default()
        }
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        let first = || command.number(0);
        let which_path = || match first()? {
            place @ (0 | 1) => Ok(place as usize),
            _ => Err("must start with 0 or 1".to_owned()),
        };
        match command.name.as_str() {
            "copyspell" => reading.copy(self, command)?,
            "clear" => *self = Self::blank(self.name.clone(), reading.draft.game),
            "name" => self.name = command.text()?,
            "school" => self.school = first()?,
            "researchlevel" => self.research = first()?,
            "path" => self.paths[which_path()?].0 = Some(command.number(1)?),
            "pathlevel" => self.paths[which_path()?].1 = command.number(1)?,
            "effect" => set_effect(self, first()?),
            "damage" => self.argument = command.long_number(0)? as i64,
            "spec" => self.mask = Mask(command.long_number(0)? as u64),
            "nreff" => self.bolts = Bolts::coded(first()?.into()),
            "range" => self.range = Scaled::coded(first()?.into()),
            "aoe" => set_area(self, first()?),
            "precision" => self.precision = first()?,
            "aibadlvl" => self.chosen_below = first()?,
            "ainocast" => self.only_scripted = first()? != 0,
            "maxbounces" => _ = self.attributes.insert(JUMPS, first()?.into()),
            "damagemon" => {
                let unit = command.reference()?;
                let id = reading.draft.monsters.id_of(&unit);
                self.argument = id.ok_or_else(|| reading.unknown::<Monster>(&unit))?.into();
            }
            "casttime" => self.casting_time = Some(first()?),
            "fatiguecost" => {
                self.gems = first()? / 100;
                self.fatigue = first()? % 100;
            }
            "nextspell" if first().is_ok_and(|id| id <= 0) => self.next = None,
            "nextspell" => self.next = Some(reading.link::<Self>(command)?),
            "restricted" => add_within(&mut self.nations, nation(command, reading)?, MOST_NAMED)?,
            "notfornation" => add_within(&mut self.not_for, nation(command, reading)?, MOST_NAMED)?,
            "homerealm" => add_within(&mut self.realms, first()?, MOST_NAMED)?,
            "godpathspell" => add_within(&mut self.god_paths, first()?, MOST_NAMED)?,
            "onlymnr" | "reqspellsinger" | "reqtaskmaster" | "reqseduce" | "reqplant" => {
                self.needs_special_caster = true;
            }
            _ => {}
        }
        Ok(())
    }
}

/// Adds its id to the name of a mod's spell, where one mage could have another of that name.
pub(in crate::dominions::data) fn tell_apart(cards: &mut [SpellCard], game: Game) {
    let mut namesakes: HashMap<String, Vec<usize>> = HashMap::new();
    for index in 0..cards.len() {
        let earlier = namesakes
            .entry(names::fold(&cards[index].name))
            .or_default();
        let clashes = |&other: &usize| share_a_nation(&cards[other], &cards[index]);
        match cards[index]
            .id
            .filter(|&id| id >= SpellRow::first_mod_id(game))
        {
            Some(id) if earlier.iter().take(MOST_NAMED).any(clashes) => {
                cards[index].name = format!("{} ({id})", cards[index].name);
            }
            _ => earlier.push(index),
        }
    }
}

fn share_a_nation(one: &SpellCard, other: &SpellCard) -> bool {
    let has = |spell: &SpellCard, nation: &String| {
        (spell.nations.is_empty() || spell.nations.contains(nation))
            && !spell.not_for.contains(nation)
    };
    let mut named = one.nations.iter().chain(&other.nations).peekable();
    named.peek().is_none() || named.any(|nation| has(one, nation) && has(other, nation))
}

fn nation(command: &Command<'_>, reading: &mut Reading<'_>) -> Result<Reference, String> {
    if command.number(0) != Ok(LAST_NATION) {
        let nation = reading.link::<NationRow>(command)?;
        if reading.draft.has_nation_table && reading.draft.nations.find(&nation).is_none() {
            reading.warn(command, &reading.unknown::<NationRow>(&nation));
        }
        return Ok(nation);
    }
    let last = reading.draft.last_changed_nation.map(Reference::Id);
    last.ok_or_else(|| "-1 means the nation that a mod changed last, but none has".to_owned())
}

fn set_effect(spell: &mut SpellRow, code: i32) {
    spell.is_ritual = code >= RITUAL_EFFECT;
    spell.lingers = code % RITUAL_EFFECT >= RITUAL_EFFECT / 10;
    spell.effect = Some(code % (RITUAL_EFFECT / 10));
}

/// Five codes stand for shares of the battlefield.
fn set_area(spell: &mut SpellRow, code: i32) {
    spell.battlefield_percent = match code {
        666 => 100,
        663 => 50,
        665 => 25,
        664 => 10,
        662 => 5,
        _ => 0,
    };
    let squares = if spell.battlefield_percent > 0 {
        0
    } else {
        code
    };
    spell.area = Scaled::coded(squares.into());
}
