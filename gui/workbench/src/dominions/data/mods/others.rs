//! A mod's blocks about spells and armour.

use super::commands::{Command, Commands};
use super::instruction::{Boundary, LACKS_NUMBER, name, number, reference};
use crate::base::Outcome;
use crate::dominions::data::armour::Armour;
use crate::dominions::data::draft::Draft;
use crate::dominions::data::monster::Reference;
use crate::dominions::data::register::{Named, Register};
use crate::dominions::data::spell_row::{Scaled, SpellRow};

/// Lower ids are kept for the game's own.
const FIRST_MOD_SPELL: u32 = 2000;
const FIRST_MOD_ARMOUR: u32 = 400;
/// An effect from this number on is a ritual, and from a tenth of it lasts for some rounds.
const RITUAL_EFFECT: i32 = 10_000;
const MOST_NATIONS: usize = 200;

/// The block that is open, with what it has come to so far.
enum Block {
    Spell(u32, SpellRow),
    Armour(u32, Armour),
}

pub(super) fn opens_block(command: &Command<'_>) -> bool {
    ["newspell", "selectspell", "newarmor", "selectarmor"].contains(&command.name.as_str())
}

pub(super) fn apply(draft: &mut Draft, text: &str, file_name: &str) -> Outcome<()> {
    let mut open = None;
    // The reader of units has warned of these.
    for command in Commands::new(text)
        .flatten()
        .filter(|command| !command.has_stray_start)
    {
        let obeyed = if Boundary::of(&command).is_some() {
            close(open.take(), draft);
            start(&command, draft).map(|block| open = block)
        } else {
            change(&mut open, &command, draft)
        };
        let has_second = command.has_second_command && open.is_some();
        let second = has_second
            .then(|| "has another command after it on its line, which is left out".to_owned());
        for cause in obeyed.err().into_iter().chain(second) {
            draft.warn(format!(
                "{file_name}, line {}: #{} {cause}.",
                command.line, command.name
            ));
        }
        draft.check_size()?;
    }
    if open.is_some() {
        draft.warn(format!("{file_name}: the last block has no #end."));
    }
    close(open, draft);
    Ok(())
}

fn close(block: Option<Block>, draft: &mut Draft) {
    match block {
        Some(Block::Spell(id, spell)) => draft.spells.put(id, spell),
        Some(Block::Armour(id, piece)) => draft.armours.put(id, piece),
        None => {}
    }
}

fn start(command: &Command<'_>, draft: &Draft) -> Result<Option<Block>, String> {
    Ok(Some(match command.name.as_str() {
        "newspell" => {
            let id = draft.spells.next_id(FIRST_MOD_SPELL);
            Block::Spell(id, blank_spell(format!("Spell {id}")))
        }
        "selectspell" => match reference(command)? {
            // As in the game, selecting an empty id starts a spell there.
            Reference::Id(id @ FIRST_MOD_SPELL..) if draft.spells.get(id).is_none() => {
                Block::Spell(id, blank_spell(format!("Spell {id}")))
            }
            _ => {
                let (id, spell) = named(&draft.spells, command, "spell")?;
                Block::Spell(id, spell)
            }
        },
        "newarmor" => {
            let given = command.number(0).and_then(|id| id.try_into().ok());
            let id = given.unwrap_or_else(|| draft.armours.next_id(FIRST_MOD_ARMOUR));
            Block::Armour(id, Armour::default())
        }
        "selectarmor" if draft.has_armour_table => {
            let (id, piece) = named(&draft.armours, command, "armour")?;
            Block::Armour(id, piece)
        }
        _ => return Ok(None),
    }))
}

/// It cannot be cast until it is given a school and a path.
fn blank_spell(name: String) -> SpellRow {
    SpellRow {
        name,
        school: -1,
        paths: [(None, 1); 2],
        fatigue: 20,
        effect: Some(0),
        ..SpellRow::default()
    }
}

/// The id and a copy of what a command names.
fn named<T: Named + Clone>(
    all: &Register<T>,
    command: &Command<'_>,
    what: &str,
) -> Result<(u32, T), String> {
    let reference = reference(command)?;
    let found = all.id_of(&reference).zip(all.find(&reference).cloned());
    found.ok_or_else(|| format!("names {what} {reference}, which is not known"))
}

fn change(open: &mut Option<Block>, command: &Command<'_>, draft: &Draft) -> Result<(), String> {
    match open {
        Some(Block::Spell(_, spell)) => change_spell(spell, command, draft),
        Some(Block::Armour(_, piece)) => change_armour(piece, command, draft),
        None => Ok(()),
    }
}

fn change_spell(spell: &mut SpellRow, command: &Command<'_>, draft: &Draft) -> Result<(), String> {
    let first = || number(command, 0);
    let long = || command.long_number(0).ok_or(LACKS_NUMBER);
    let which_path = || match first()? {
        place @ (0 | 1) => Ok(place as usize),
        _ => Err("must start with 0 or 1".to_owned()),
    };
    match command.name.as_str() {
        "copyspell" => *spell = named(&draft.spells, command, "spell")?.1,
        "clear" => *spell = blank_spell(spell.name.clone()),
        "name" => spell.name = name(command)?,
        "school" => spell.school = first()?,
        "researchlevel" => spell.research = first()?,
        "path" => spell.paths[which_path()?].0 = Some(number(command, 1)?),
        "pathlevel" => spell.paths[which_path()?].1 = number(command, 1)?,
        "effect" => {
            let effect = first()?;
            spell.is_ritual = effect >= RITUAL_EFFECT;
            spell.lingers = effect % RITUAL_EFFECT >= RITUAL_EFFECT / 10;
            spell.effect = Some(effect % (RITUAL_EFFECT / 10));
        }
        "damage" => spell.argument = long()? as i64,
        "spec" => spell.mask = long()? as u64,
        "nreff" => spell.bolts = Scaled::coded(first()?.into()),
        "range" => spell.range = Scaled::coded(first()?.into()),
        "aoe" => set_area(spell, first()?),
        "precision" => spell.precision = first()?,
        "fatiguecost" => {
            spell.gems = first()? / 100;
            spell.fatigue = first()? % 100;
        }
        "nextspell" if command.number(0) == Some(0) => spell.next = None,
        "nextspell" => spell.next = Some(reference(command)?),
        "restricted" if spell.nations.len() < MOST_NATIONS => {
            spell.nations.push(reference(command)?)
        }
        "onlymnr" => spell.requires = Some("a particular kind of caster"),
        _ => {}
    }
    Ok(())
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

fn change_armour(piece: &mut Armour, command: &Command<'_>, draft: &Draft) -> Result<(), String> {
    match command.name.as_str() {
        "copyarmor" if draft.has_armour_table => {
            *piece = named(&draft.armours, command, "armour")?.1
        }
        "name" => piece.name = name(command)?,
        "type" => {
            piece.kind = number(command, 0)?;
            // The protection may have been given first.
            piece.protect(piece.zones.into_iter().max().unwrap_or(0).into());
        }
        "prot" => piece.protect(number(command, 0)?),
        "def" => piece.defence = number(command, 0)?,
        "enc" => piece.encumbrance = number(command, 0)?,
        _ => {}
    }
    Ok(())
}
