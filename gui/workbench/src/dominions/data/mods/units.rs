//! A mod's blocks about units.

use super::blocks::Topic;
use super::commands::Command;
use super::reading::{Reading, Subject, add_within};
use crate::dominions::data::armour::Armour;
use crate::dominions::data::columns::{self, Bearing};
use crate::dominions::data::draft::Draft;
use crate::dominions::data::magic::{PathGroup, random_path};
use crate::dominions::data::monster::{Monster, fitted, saturated};
use crate::dominions::data::register::Register;
use crate::dominions::data::stat::Stat;
use crate::dominions::data::weapon_row::WeaponRow;
use crate::dominions::magic::{Paths, RandomPath};
use crate::dominions::troop::Slots;
use wargauge_kernel::morale::Game;

/// The most weapons, pieces of armour or random paths, that a mod may give one unit.
const MOST_PIECES: usize = 20;
/// The number with which `#magicskill` asks for any path at random.
const ANY_PATH: i32 = 50;

/// A level of leadership that a command names, as `#goodleader` and `#goodmagicleader` do.
struct Tier {
    word: &'static str,
    dom6: u16,
    dom5: u16,
}

impl Tier {
    const fn new(word: &'static str, dom6: u16, dom5: u16) -> Self {
        Self { word, dom6, dom5 }
    }

    fn leadership(&self, game: Game) -> u16 {
        if game == Game::Dom5 {
            self.dom5
        } else {
            self.dom6
        }
    }
}

const USUAL_TIER: Tier = Tier::new("ok", 50, 40);
const TIERS: [Tier; 6] = [
    Tier::new("no", 0, 0),
    Tier::new("poor", 10, 10),
    USUAL_TIER,
    Tier::new("good", 100, 80),
    Tier::new("expert", 150, 120),
    Tier::new("superior", 200, 160),
];

impl Subject for Monster {
    const TOPIC: Topic = Topic::Unit;
    const NOUN: &str = "unit";
    const TAKES_ID: bool = true;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.monsters
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.monsters
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 3500 } else { 5000 }
    }

    fn blank(name: String, game: Game) -> Self {
        Self::human(&name, USUAL_TIER.leadership(game), game)
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        let game = reading.draft.game;
        match command.name.as_str() {
            "name" => self.troop.name = command.text()?,
            "copystats" => *self = copy_of_named(command, reading)?,
            "clear" => *self = Self::blank(self.troop.name.clone(), game),
            "clearspec" => self.clear_abilities(game),
            "clearmagic" => {
                self.troop.paths = Paths::default();
                self.troop.random_paths.clear();
            }
            "clearweapons" => self.weapons.clear(),
            "weapon" => {
                let weapon = reading.link::<WeaponRow>(command)?;
                add_within(&mut self.weapons, weapon, MOST_PIECES)?;
            }
            "itemslots" if game == Game::Dom6 => {
                self.troop.slots = slots_of_bits(command.number(0)?)
            }
            "cleararmor" => self.armour.clear(),
            "armor" => {
                let piece = reading.link::<Armour>(command)?;
                add_within(&mut self.armour, piece, MOST_PIECES)?;
            }
            "magicskill" => give_magic(self, command, game)?,
            "custommagic" => {
                // Each hundred percent is a level.
                let chance = command.number(1)?;
                let levels = saturated((chance / 100).max(1));
                let percent = saturated(chance.min(100));
                let random = random_path(command.number(0)?, percent, levels, game);
                add_within(&mut self.troop.random_paths, random, MOST_PIECES)?;
            }
            "magicboost" => {
                let number = command.number(0)?;
                let paths = PathGroup::numbered(number, game).ok_or_else(|| no_path(number))?;
                self.set(Stat::Boost(paths), command.number(1)?)?;
            }
            "mountmnr" if command.number(0).is_err() => {
                self.mount = Some(reading.link::<Self>(command)?);
            }
            "coridermnr" if command.number(0).is_err() => {
                self.co_rider = Some(reading.link::<Self>(command)?);
            }
            "secondshape" | "secondtmpshape" if command.number(0).is_err() => {
                self.second_shape = Some(reading.link::<Self>(command)?);
            }
            "command" => self.extra_leadership.ordinary = command.number(0)?,
            "undcommand" => self.extra_leadership.undead = command.number(0)?,
            "magiccommand" => self.extra_leadership.magic = command.number(0)?,
            "almostliving" => {
                return Err(
                    "is not simulated: the unit still needs its own kind of leadership".to_owned(),
                );
            }
            _ => set_stat(self, command, game)?,
        }
        Ok(())
    }
}

fn copy_of_named(command: &Command<'_>, reading: &mut Reading<'_>) -> Result<Monster, String> {
    let original = command.reference()?;
    if let Some(monster) = reading.draft.monsters.find(&original) {
        return Ok(monster.clone());
    }
    let later = reading
        .final_units
        .as_ref()
        .and_then(|units| units.find(&original).cloned())
        .ok_or_else(|| reading.unknown::<Monster>(&original))?;
    let cause = format!(
        "names unit {original}, which comes further down; its stats are taken from there, but the game may not do so"
    );
    reading.warn(command, &cause);
    Ok(later)
}

fn give_magic(monster: &mut Monster, command: &Command<'_>, game: Game) -> Result<(), String> {
    let number = command.number(0)?;
    let level = command.number(1)?;
    let among = match PathGroup::numbered(number, game) {
        Some(PathGroup::One(path)) => return monster.set(Stat::Path(path), level),
        Some(group @ (PathGroup::Elemental | PathGroup::Sorcery)) => group,
        None if number == ANY_PATH => PathGroup::All,
        Some(PathGroup::All) | None => return Err(no_path(number)),
    };
    let random = RandomPath {
        percent: 100,
        levels: fitted(level)?,
        among: among.paths(game).collect(),
        chosen: None,
    };
    add_within(&mut monster.troop.random_paths, random, MOST_PIECES)
}

fn no_path(number: i32) -> String {
    format!("has no path {number} in this game")
}

fn slots_of_bits(bits: i32) -> Slots {
    let count =
        |first: u32, last: u32| (first..=last).filter(|bit| bits >> bit & 1 == 1).count() as u8;
    Slots {
        hands: count(1, 8),
        bows: count(9, 12),
        heads: count(13, 15),
        bodies: count(16, 16),
        feet: count(17, 17),
        misc: count(18, 23),
        only_crowns: count(24, 24) > 0,
    }
}

/// The slots of the kind of body that a command names.
fn slots_of_body(command: &str) -> Option<Slots> {
    let human = Slots::default();
    let shapeless = Slots {
        misc: human.misc,
        ..Slots::NONE
    };
    Some(match command {
        "humanoid" => human,
        "mountedhumanoid" | "naga" | "djinn" => Slots { feet: 0, ..human },
        "troglodyte" => Slots { heads: 0, ..human },
        "quadruped" | "lizard" | "snake" | "bird" => Slots {
            heads: 1,
            only_crowns: true,
            ..shapeless
        },
        "miscshape" | "noitem" => shapeless,
        _ => return None,
    })
}

/// Obeys a command that sets one stat, or names its ability if that is not simulated.
fn set_stat(monster: &mut Monster, command: &Command<'_>, game: Game) -> Result<(), String> {
    for tier in &TIERS {
        if let Some(kind) = command.name.strip_prefix(tier.word)
            && kind.ends_with("leader")
            && let Some(stat) = Stat::of_column(kind)
        {
            return monster.set(stat, tier.leadership(game).into());
        }
    }
    if let Some(slots) = slots_of_body(&command.name) {
        monster.troop.slots = slots;
    } else if command.name == "onebattlespell" && command.number(0).is_err() {
        monster.opening_spell = Some(command.reference()?);
    } else if let Some(stat) = Stat::of_command(&command.name) {
        let given = command.number(0);
        let value = if stat.is_flag() {
            given.unwrap_or(1)
        } else {
            given?
        };
        monster.set(stat, value)?;
    } else if let Bearing::LeftOut(words) = columns::of_unit(&command.name) {
        if command.number(0) == Ok(0) {
            monster.left_out.remove(words);
        } else {
            monster.left_out.insert(words.to_owned());
        }
    }
    Ok(())
}
