//! What a mod's command asks for.

use super::commands::Command;
use crate::dominions::data::magic::{numbered_path, random_path};
use crate::dominions::data::monster::{Reference, Stat, fitted, saturated};
use crate::dominions::magic::RandomPath;
use wargauge_kernel::morale::Game;

/// A level of leadership that a command names, as `#goodleader` and `#goodmagicleader` do.
struct Tier {
    word: &'static str,
    dom6: u16,
    dom5: u16,
}

impl Tier {
    fn leadership(&self, game: Game) -> u16 {
        if game == Game::Dom5 {
            self.dom5
        } else {
            self.dom6
        }
    }
}

const USUAL_TIER: Tier = Tier {
    word: "ok",
    dom6: 50,
    dom5: 40,
};
const TIERS: [Tier; 6] = [
    Tier {
        word: "no",
        dom6: 0,
        dom5: 0,
    },
    Tier {
        word: "poor",
        dom6: 10,
        dom5: 10,
    },
    USUAL_TIER,
    Tier {
        word: "good",
        dom6: 100,
        dom5: 80,
    },
    Tier {
        word: "expert",
        dom6: 150,
        dom5: 120,
    },
    Tier {
        word: "superior",
        dom6: 200,
        dom5: 160,
    },
];

/// The leadership of a new unit.
pub(super) fn usual_leadership(game: Game) -> u16 {
    USUAL_TIER.leadership(game)
}

/// A command that opens or closes a block.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Boundary {
    NewUnit,
    SelectUnit,
    /// The start of an item, a spell or anything else that is no unit.
    OtherBlock,
    End,
}

impl Boundary {
    pub(super) fn of(command: &Command<'_>) -> Option<Self> {
        match command.name.as_str() {
            "newmonster" => Some(Self::NewUnit),
            "selectmonster" => Some(Self::SelectUnit),
            "end" => Some(Self::End),
            name if name.starts_with("new") || name.starts_with("select") => Some(Self::OtherBlock),
            _ => None,
        }
    }

    pub(super) fn opens_unit(self) -> bool {
        matches!(self, Self::NewUnit | Self::SelectUnit)
    }
}

/// A command inside a unit's block.
pub(super) enum Change {
    Name(String),
    CopyStats(Reference),
    Clear,
    ClearAbilities,
    ClearMagic,
    ClearArmour,
    Armour(Reference),
    RandomPath(RandomPath),
    Mount(Reference),
    ExtraLeadership(i32),
    ExtraUndeadLeadership(i32),
    ExtraMagicLeadership(i32),
    Set(Stat, i32),
}

impl Change {
    /// What a command changes, or nothing if it has no bearing on spells, or what is wrong with it.
    pub(super) fn of(command: &Command<'_>, game: Game) -> Result<Option<Self>, String> {
        let change = match command.name.as_str() {
            "name" => Self::Name(name(command)?),
            "copystats" => Self::CopyStats(reference(command)?),
            "clear" => Self::Clear,
            "clearspec" => Self::ClearAbilities,
            "clearmagic" => Self::ClearMagic,
            "cleararmor" => Self::ClearArmour,
            "armor" => Self::Armour(reference(command)?),
            "custommagic" => {
                // Each hundred percent is a level.
                let chance = number(command, 1)?;
                let levels = saturated((chance / 100).max(1));
                let percent = saturated(chance.min(100));
                Self::RandomPath(random_path(number(command, 0)?, percent, levels, game))
            }
            "mountmnr" if command.number(0).is_none() => Self::Mount(reference(command)?),
            "command" => Self::ExtraLeadership(number(command, 0)?),
            "undcommand" => Self::ExtraUndeadLeadership(number(command, 0)?),
            "magiccommand" => Self::ExtraMagicLeadership(number(command, 0)?),
            "magicskill" => match numbered_path(number(command, 0)?, game) {
                Some(path) => Self::Set(Stat::Path(path), number(command, 1)?),
                None => return Ok(None),
            },
            "berserk" if command.number(0).is_none() => return Err(LACKS_NUMBER.to_owned()),
            "almostliving" => {
                return Err(
                    "is not simulated: the unit still needs its own kind of leadership".to_owned(),
                );
            }
            _ => return Self::of_stat(command, game),
        };
        Ok(Some(change))
    }

    fn of_stat(command: &Command<'_>, game: Game) -> Result<Option<Self>, String> {
        for tier in &TIERS {
            if let Some(kind) = command.name.strip_prefix(tier.word)
                && kind.ends_with("leader")
                && let Some(stat) = Stat::named(kind)
            {
                return Ok(Some(Self::Set(stat, tier.leadership(game).into())));
            }
        }
        let Some(stat) = Stat::named(&command.name) else {
            return Ok(None);
        };
        let is_flag = matches!(stat, Stat::Ability(_) | Stat::Resists(_));
        let value = if is_flag {
            command.number(0).unwrap_or(1)
        } else {
            number(command, 0)?
        };
        Ok(Some(Self::Set(stat, value)))
    }
}

pub(super) const LACKS_NUMBER: &str = "lacks its number";

pub(super) fn name(command: &Command<'_>) -> Result<String, String> {
    Ok(command.text.ok_or("lacks its name")?.trim().to_owned())
}

pub(super) fn number(command: &Command<'_>, place: usize) -> Result<i32, String> {
    command.number(place).ok_or_else(|| LACKS_NUMBER.to_owned())
}

/// The unit, spell or armour that a command names.
pub(super) fn reference(command: &Command<'_>) -> Result<Reference, String> {
    match (command.number(0), command.text) {
        (Some(id), _) => fitted(id).map(Reference::Id),
        (None, Some(name)) => Ok(Reference::Name(name.to_owned())),
        (None, None) => Err(LACKS_NUMBER.to_owned()),
    }
}
