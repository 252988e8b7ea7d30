//! A mod's blocks about nations, and about the sites at which they recruit.

use super::blocks::{Mod, Topic};
use super::commands::Command;
use super::reading::{Reading, Subject, add_within};
use crate::base::Outcome;
use crate::dominions::data::draft::Draft;
use crate::dominions::data::monster::{Monster, Reference, fitted};
use crate::dominions::data::nation::{NationRow, Recruit, Role, Site};
use crate::dominions::data::register::Register;
use wargauge_kernel::morale::Game;

/// The most recruits in one list.
const MOST_RECRUITS: usize = 500;
/// The most capital sites, and the most realms, of one nation.
const MOST_HOMES: usize = 20;
/// How the commands for local recruits start, as `#forestrec` and `#coastfortcom` do.
const PLACES: [&str; 15] = [
    "plain", "forest", "mountain", "swamp", "waste", "farm", "cave", "drip", "coast", "sea",
    "deep", "kelp", "foreign", "uw", "land",
];

pub(super) fn read(reading: &mut Reading<'_>, source: &Mod<'_>) -> Outcome<()> {
    reading.read::<Site>(source)?;
    if source.disables_old_nations {
        for nation in reading.draft.nations.values_mut() {
            if nation.is_of_table {
                nation.era = Some(NationRow::DISABLED);
            }
        }
    }
    if let Some(last) = reading.read::<NationRow>(source)? {
        reading.draft.last_changed_nation = Some(last);
    }
    Ok(())
}

impl Subject for NationRow {
    const TOPIC: Topic = Topic::Nation;
    const NOUN: &str = "nation";
    const TAKES_ID: bool = false;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.nations
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.nations
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_nation_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 120 } else { 150 }
    }

    fn blank(name: String, _: Game) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Mods also fill the unused ids among the game's own nations.
    fn can_start_at(_: u32, _: &Draft) -> bool {
        true
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        match command.name.as_str() {
            "name" => self.name = command.text()?,
            "epithet" => self.epithet = command.text().unwrap_or_default(),
            "era" => self.era = Some(command.number(0)?),
            "clearrec" => self.recruits.clear(),
            "clearsites" => self.sites.clear(),
            "clearnation" => {
                self.local_recruits.clear();
                self.sites.clear();
                self.realms.clear();
            }
            "startsite" => {
                if let Some((id, _)) = reading.named::<Site>(command)? {
                    add_within(&mut self.sites, id, MOST_HOMES)?;
                }
            }
            "homerealm" => add_within(&mut self.realms, command.number(0)?, MOST_HOMES)?,
            "addrecunit" | "addforeignunit" => {
                add_recruit(&mut self.recruits, Role::Troop, None, command, reading)?;
            }
            "addreccom" | "addforeigncom" => {
                add_recruit(&mut self.recruits, Role::Commander, None, command, reading)?;
            }
            name => {
                if let Some(role) = role_of_local_recruit(name) {
                    add_recruit(&mut self.local_recruits, role, None, command, reading)?;
                }
            }
        }
        Ok(())
    }
}

/// Older mods number these commands, as in `#coastunit1`.
fn role_of_local_recruit(command: &str) -> Option<Role> {
    let rest = PLACES
        .iter()
        .find_map(|index| command.strip_prefix(index))?;
    match rest.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
        "rec" | "fortrec" | "unit" => Some(Role::Troop),
        "com" | "fortcom" => Some(Role::Commander),
        _ => None,
    }
}

impl Subject for Site {
    const TOPIC: Topic = Topic::Site;
    const NOUN: &str = "site";
    const TAKES_ID: bool = true;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.sites
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.sites
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_site_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 1500 } else { 1700 }
    }

    fn blank(name: String, _: Game) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Without their table, all of the game's own sites are left out.
    fn warns_of_unknown(draft: &Draft) -> bool {
        draft.has_site_table
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        let favoured = self.favoured_nation;
        let mut add =
            |role, only_for| add_recruit(&mut self.recruits, role, only_for, command, reading);
        match command.name.as_str() {
            "homemon" | "mon" => add(Role::Troop, None)?,
            "homecom" | "com" => add(Role::Commander, None)?,
            "natmon" if favoured.is_some() => add(Role::Troop, favoured)?,
            "natcom" if favoured.is_some() => add(Role::Commander, favoured)?,
            "nat" => self.favoured_nation = Some(fitted(command.number(0)?)?),
            "copysite" => reading.copy(self, command)?,
            "clear" => *self = Self::blank(self.name.clone(), reading.draft.game),
            "name" => self.name = command.text()?,
            _ => {}
        }
        Ok(())
    }
}

/// Adds the unit that a command names. An id that is not known stays, for a later mod to fill.
fn add_recruit(
    list: &mut Vec<Recruit>,
    role: Role,
    only_for: Option<u32>,
    command: &Command<'_>,
    reading: &Reading<'_>,
) -> Result<(), String> {
    // These stand for no unit.
    if matches!(command.number(0), Ok(0 | -1)) {
        return Ok(());
    }
    let reference = reading.link::<Monster>(command)?;
    if let Reference::Id(unit) = reference {
        let recruit = Recruit {
            unit,
            role,
            only_for,
        };
        add_within(list, recruit, MOST_RECRUITS)?;
    }
    match reading.draft.monsters.find(&reference) {
        Some(_) => Ok(()),
        None => Err(reading.unknown::<Monster>(&reference)),
    }
}
