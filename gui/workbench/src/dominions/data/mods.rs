//! Mods: `.dm` files of one `#command` to a line. Only blocks about units are read.

use super::{Draft, Monster};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::Troop;
use std::collections::HashMap;
use wargauge_kernel::morale::Game;

/// The leadership of each tier, by the word for it, in Dominions 6 and 5.
const TIERS: [(&str, i32, i32); 6] = [
    ("no", 0, 0),
    ("poor", 10, 10),
    ("ok", 50, 40),
    ("good", 100, 80),
    ("expert", 150, 120),
    ("superior", 200, 160),
];
const FIRST_MOD_ID_IN_DOM5: u32 = 3500;

struct Command<'a> {
    line: usize,
    name: String,
    has_stray_start: bool,
    /// The number that its arguments start with.
    number: Option<i32>,
    text: Option<&'a str>,
}

/// The commands in order, ending in a problem if a string is never closed.
fn commands(mut rest: &str) -> impl Iterator<Item = Outcome<Command<'_>>> {
    let mut next_line = 1;
    std::iter::from_fn(move || {
        loop {
            let (line, whole) = (next_line, rest.split_inclusive('\n').next()?);
            let code = whole.split("--").next().unwrap_or_default();
            let (mut end, mut text) = (whole.len(), None);
            let (before, command) = code.split_once('#').unzip();
            if let Some(open) = code.find('"').filter(|_| command.is_some()) {
                let Some(close) = rest[open + 1..].find('"').map(|length| open + 1 + length) else {
                    rest = "";
                    return Some(Err(Problem::new("a string is never closed").on_line(line)));
                };
                (end, text) = (
                    rest[close..]
                        .find('\n')
                        .map_or(rest.len(), |length| close + length + 1),
                    Some(&rest[open + 1..close]),
                );
            }
            next_line += rest[..end].matches('\n').count();
            rest = &rest[end..];
            if let Some(command) = command {
                let (name, arguments) = command.split_at(
                    command
                        .find(|letter: char| !letter.is_alphanumeric())
                        .unwrap_or(command.len()),
                );
                let digits = arguments
                    .trim_start()
                    .split(|letter: char| !letter.is_ascii_digit() && !"+-".contains(letter))
                    .next();
                return Some(Ok(Command {
                    line,
                    has_stray_start: before.is_some_and(|before| !before.trim().is_empty()),
                    name: name.to_lowercase(),
                    number: digits.and_then(|digits| digits.parse().ok()),
                    text,
                }));
            }
        }
    })
}

pub(super) fn is_mod(text: &str) -> bool {
    commands(text)
        .flatten()
        .any(|command| ["modname", "newmonster", "selectmonster"].contains(&command.name.as_str()))
}

pub(super) fn game_of(text: &str) -> Option<Game> {
    let version = commands(text)
        .flatten()
        .find(|command| command.name == "domversion")?
        .number?;
    Some(if version < 6 { Game::Dom5 } else { Game::Dom6 })
}

struct Reader<'d> {
    draft: &'d mut Draft,
    /// The unit whose block is open.
    open: Option<u32>,
    next_free: u32,
    /// The lowest id that has had each folded name.
    ids: HashMap<String, u32>,
}

pub(super) fn apply(draft: &mut Draft, text: &str, file_name: &str) -> Outcome<()> {
    let highest = draft.monsters.keys().next_back().copied().unwrap_or(0);
    let next_free = if draft.game == Game::Dom5 {
        FIRST_MOD_ID_IN_DOM5
    } else {
        highest + 1
    };
    let ids = draft
        .monsters
        .iter()
        .rev()
        .map(|(&id, monster)| (names::fold(&monster.troop.name), id))
        .collect();
    let (mut reader, mut is_about_units) = (
        Reader {
            draft,
            open: None,
            next_free,
            ids,
        },
        false,
    );
    for command in commands(text) {
        let command = command?;
        reader.draft.has_room()?;
        is_about_units |= ["newmonster", "selectmonster"].contains(&command.name.as_str());
        if let Err(cause) = reader.obey(&command) {
            reader.draft.warn(format!(
                "{file_name}, line {}: #{} {cause}.",
                command.line, command.name
            ));
        }
    }
    if reader.open.is_some() {
        reader
            .draft
            .warn(format!("{file_name}: the last unit has no #end."));
    }
    if is_about_units {
        Ok(())
    } else {
        Err(Problem::new(
            "has no #newmonster or #selectmonster, so it changes no unit",
        ))
    }
}

impl Reader<'_> {
    fn blank(&self, name: &str) -> Monster {
        Monster {
            troop: Troop {
                size: Some(Troop::human_size(self.draft.game)),
                ..Troop::new(name, 10)
            },
            mount: None,
        }
    }

    /// The known unit that a command names.
    fn named(&self, command: &Command<'_>) -> Result<u32, String> {
        let id = command
            .number
            .map(i32::unsigned_abs)
            .or_else(|| self.ids.get(&names::fold(command.text?)).copied());
        let asked = command
            .number
            .map(|id| id.to_string())
            .or(command.text.map(|name| format!("\"{name:.40}\"")))
            .ok_or("lacks its number")?;
        id.filter(|id| self.draft.monsters.contains_key(id))
            .ok_or(format!(
                "names unit {asked}, which is not known; open the unit table too"
            ))
    }

    fn obey(&mut self, command: &Command<'_>) -> Result<(), String> {
        let name = command.name.as_str();
        if command.has_stray_start {
            return Err("does not start its line, so it is left out".to_owned());
        }
        if name == "end" || name.starts_with("new") || name.starts_with("select") {
            let was_open = self.open.take().is_some();
            self.open_block(command)?;
            return if was_open && name != "end" {
                Err("comes before the last unit's #end".to_owned())
            } else {
                Ok(())
            };
        }
        let Some(id) = self.open else { return Ok(()) };
        let mut monster = self.draft.monsters[&id].clone();
        self.change(&mut monster, command)?;
        if name == "name" {
            self.ids
                .entry(names::fold(&monster.troop.name))
                .or_insert(id);
        }
        self.draft.monsters.insert(id, monster);
        Ok(())
    }

    fn open_block(&mut self, command: &Command<'_>) -> Result<(), String> {
        match command.name.as_str() {
            "selectmonster" => self.open = Some(self.named(command)?),
            "newmonster" => {
                while self.draft.monsters.contains_key(&self.next_free) {
                    self.next_free += 1;
                }
                let id = command.number.map_or(self.next_free, i32::unsigned_abs);
                self.draft
                    .monsters
                    .insert(id, self.blank(&format!("Unit {id}")));
                self.open = Some(id);
            }
            _ => {}
        }
        Ok(())
    }

    fn change(&self, monster: &mut Monster, command: &Command<'_>) -> Result<(), String> {
        let (name, troop) = (command.name.as_str(), &monster.troop);
        let tier = TIERS.iter().find_map(|&(word, dom6, dom5)| {
            let kind = name
                .strip_prefix(word)
                .filter(|kind| kind.ends_with("leader"))?;
            Some((
                kind,
                if self.draft.game == Game::Dom5 {
                    dom5
                } else {
                    dom6
                },
            ))
        });
        let more = |now: u16| {
            command
                .number
                .map(|number| number.saturating_add(now.into()).max(0))
        };
        let (key, value) = match name {
            "name" => {
                return command
                    .text
                    .map(|text| monster.troop.name = text.trim().to_owned())
                    .ok_or("lacks its name".to_owned());
            }
            "copystats" => {
                return self
                    .named(command)
                    .map(|id| *monster = self.draft.monsters[&id].clone());
            }
            "clear" | "clearspec" => {
                let &Troop {
                    morale,
                    size,
                    hit_points,
                    magic_resistance,
                    leadership,
                    ..
                } = troop;
                let blank = self.blank(&troop.name);
                let plain = Troop {
                    morale,
                    size,
                    hit_points,
                    magic_resistance,
                    leadership,
                    ..blank.troop.clone()
                };
                *monster = if name == "clear" {
                    blank
                } else {
                    Monster {
                        troop: plain,
                        ..blank
                    }
                };
                return Ok(());
            }
            "mountmnr" if command.number.is_none() => {
                ("mountmnr", Some(self.named(command)? as i32))
            }
            "berserk" if command.number.is_none() => return Err("lacks its number".to_owned()),
            "command" => (
                "leader",
                more(troop.leadership.unwrap_or(Troop::USUAL_LEADERSHIP)),
            ),
            "undcommand" => ("undeadleader", more(troop.undead_leadership)),
            "magiccommand" => ("magicleader", more(troop.magic_leadership)),
            _ => tier.map_or((name, command.number), |(kind, leadership)| {
                (kind, Some(leadership))
            }),
        };
        monster.set(key, value).unwrap_or(Ok(()))
    }
}
