//! Dominions units, from the community's unit table and from mods.

mod mods;
mod table;

use crate::base::{Outcome, Problem, limits, names};
use crate::dominions::armies::Troop;
use crate::dominions::spells::game_title;
use crate::files;
use crate::report::{Cell, Report, Table, format};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Trait;

/// Where players get the table.
pub const WHERE_TO_GET_UNITS: &str = "For every unit, open gamedata/BaseU.csv of github.com/larzm42/dom6inspector or dom5inspector, and then any mods.";

const LIMIT_MB: u64 = 32;
const MOST_UNITS: usize = 50_000;
const MOST_WARNINGS: usize = 1_000;

/// A unit as the data has it, apart from its mount.
#[derive(Clone)]
struct Monster {
    troop: Troop,
    mount: Option<u32>,
}

/// The units of one game.
pub struct Bestiary {
    /// The game.
    pub game: Game,
    /// The units, by rising id.
    pub units: Vec<Troop>,
    /// What was not understood.
    pub warnings: Vec<String>,
}

struct Draft {
    game: Game,
    monsters: BTreeMap<u32, Monster>,
    warnings: Vec<String>,
}

impl Monster {
    /// Sets a figure or a trait by the name of its column or command. It is `None` if that has no bearing on morale.
    fn set(&mut self, key: &str, value: Option<i32>) -> Option<Result<(), String>> {
        fn put<T: TryFrom<i32>>(field: &mut T, value: Option<i32>) -> Result<(), String> {
            let value = value.ok_or("lacks its number")?;
            T::try_from(value)
                .map(|value| *field = value)
                .map_err(|_| format!("{value} is out of range"))
        }
        let troop = &mut self.troop;
        let within = |low: i32, high: i32| {
            limits::within("", value.ok_or("lacks its number")?, low..=high)
                .map_err(|problem| problem.cause)
        };
        let added = match key {
            "mor" => return Some(within(0, 99).map(|morale| troop.morale = morale)),
            "size" => return Some(within(1, 10).map(|size| troop.size = Some(size as u8))),
            "leader" => return Some(put(troop.leadership.get_or_insert(0), value)),
            "mountmnr" => {
                return Some(
                    within(0, i32::MAX).map(|id| self.mount = (id > 0).then_some(id as u32)),
                );
            }
            "hp" => return Some(put(&mut troop.hit_points, value)),
            "mr" => return Some(put(&mut troop.magic_resistance, value)),
            "fear" => return Some(put(&mut troop.fear, value)),
            "dread" => return Some(put(&mut troop.dread, value)),
            "standard" => return Some(put(&mut troop.standard, value)),
            "formationfighter" => return Some(put(&mut troop.formation_fighter, value)),
            "undeadleader" => return Some(put(&mut troop.undead_leadership, value)),
            "magicleader" => return Some(put(&mut troop.magic_leadership, value)),
            "inspirational" => return Some(put(&mut troop.inspirational, value)),
            "taskmaster" => return Some(put(&mut troop.taskmaster, value)),
            "beastmaster" => return Some(put(&mut troop.beastmaster, value)),
            "berserk" => Trait::Berserker,
            "undead" => Trait::Undead,
            "demon" => Trait::Demon,
            "magicbeing" => Trait::MagicBeing,
            "inanimate" => Trait::Inanimate,
            "animal" => Trait::Animal,
            "slave" => Trait::Slave,
            "undisciplined" => Trait::Undisciplined,
            "skirmisher" => Trait::Skirmisher,
            "blind" | "spiritsight" | "truesight" => Trait::IgnoresDread,
            _ => return None,
        };
        if value != Some(0) && !troop.traits.contains(&added) {
            troop.traits.push(added);
            troop.traits.sort();
        }
        Some(Ok(()))
    }
}

impl Draft {
    fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            ..MOST_WARNINGS => self.warnings.push(warning),
            MOST_WARNINGS => self
                .warnings
                .push("Further warnings are left out.".to_owned()),
            _ => {}
        }
    }

    fn has_room(&self) -> Outcome<()> {
        if self.monsters.len() < MOST_UNITS {
            Ok(())
        } else {
            Err(Problem::new(format!(
                "has more than the limit of {MOST_UNITS} units"
            )))
        }
    }

    fn finish(mut self) -> Bestiary {
        let numbered = |(id, monster): (u32, Monster)| {
            (
                Troop {
                    id: Some(id),
                    ..monster.troop
                },
                monster.mount,
            )
        };
        let mut units: Vec<(Troop, Option<u32>)> = std::mem::take(&mut self.monsters)
            .into_iter()
            .map(numbered)
            .collect();
        let figures: BTreeMap<_, _> = units
            .iter()
            .map(|(troop, _)| (troop.id, troop.unit(self.game)))
            .collect();
        for (troop, mount) in units.iter_mut().filter(|(_, mount)| mount.is_some()) {
            match figures.get(mount) {
                Some(mount) => {
                    let rider = troop
                        .unit(self.game)
                        .riding(mount.size(), mount.hit_points());
                    (troop.size, troop.hit_points) = (Some(rider.size()), rider.hit_points());
                }
                None => self.warn(format!(
                    "{} rides unit {}, which is not known, so it keeps its own size.",
                    troop.name,
                    mount.unwrap_or(0)
                )),
            }
        }
        Bestiary {
            game: self.game,
            units: units.into_iter().map(|(troop, _)| troop).collect(),
            warnings: self.warnings,
        }
    }
}

/// The table in a folder, or the path itself.
fn table_at(path: &Path) -> PathBuf {
    let inside = ["BaseU.csv", "gamedata/BaseU.csv"].map(|name| path.join(name));
    inside
        .into_iter()
        .find(|inside| inside.is_file())
        .unwrap_or_else(|| path.to_owned())
}

/// Whether a path is for [`read_units`]. Only the start of a file is looked at.
pub fn holds_units(path: &Path) -> bool {
    let (path, signs) = (
        table_at(path),
        ["#modname", "#newmonster", "#selectmonster", "idnamewpn1"],
    );
    let start = files::start_of(&path)
        .unwrap_or_default()
        .replace([',', ';', '"'], "");
    path.is_file()
        && (["csv", "tsv", "dm"].contains(&files::extension(&path).as_str())
            || signs.iter().any(|sign| start.contains(sign)))
}

/// Reads unit tables, and then applies mods in order. A later table replaces an earlier one of its
/// game. A mod goes to the game that it names, or else to the last table's.
pub fn read_units(paths: &[PathBuf]) -> Outcome<Vec<Bestiary>> {
    let (mut drafts, mut all_mods): (Vec<Draft>, Vec<_>) = Default::default();
    for path in paths.iter().map(|path| table_at(path)) {
        let text = files::read_text(&path, LIMIT_MB)?;
        if mods::is_mod(&text) || files::extension(&path) == "dm" {
            all_mods.push((path, text));
        } else {
            let draft = table::read(&text).map_err(|problem| problem.in_file(&path))?;
            drafts.retain(|other| other.game != draft.game);
            drafts.push(draft);
        }
    }
    for (path, text) in all_mods {
        let game = mods::game_of(&text)
            .or(drafts.last().map(|draft| draft.game))
            .unwrap_or_default();
        let place = drafts
            .iter()
            .position(|draft| draft.game == game)
            .unwrap_or_else(|| {
                drafts.push(Draft {
                    game,
                    monsters: BTreeMap::new(),
                    warnings: Vec::new(),
                });
                drafts.len() - 1
            });
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        mods::apply(&mut drafts[place], &text, &name).map_err(|problem| problem.in_file(&path))?;
    }
    Ok(drafts.into_iter().map(Draft::finish).collect())
}

/// The units whose id is the search, or whose name has it.
pub fn search<'a>(units: &'a [Troop], wanted: &str) -> impl Iterator<Item = &'a Troop> + use<'a> {
    let (id, wanted) = (
        wanted.trim().trim_start_matches('#').parse().ok(),
        names::fold(wanted),
    );
    units.iter().filter(move |troop| {
        if id.is_some() {
            troop.id == id
        } else {
            wanted.is_empty() || names::fold(&troop.name).contains(&wanted)
        }
    })
}

impl Bestiary {
    /// The units that a search finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        let found: Vec<(&Troop, u32)> = search(&self.units, wanted)
            .map(|troop| (troop, troop.unit(self.game).per_square(self.game)))
            .collect();
        let row = |&(troop, per_square): &(&Troop, u32)| {
            let figures =
                [troop.morale.into(), per_square.into(), troop.fear.into()].map(Cell::Count);
            [
                Cell::Text(troop.id.unwrap_or(0).to_string()),
                Cell::text(&troop.name),
            ]
            .into_iter()
            .chain(figures)
            .collect()
        };
        let entry = |&(troop, per_square): &(&Troop, u32)| {
            let mut entry = json!(troop);
            entry["per_square"] = per_square.into();
            entry
        };
        Report {
            verdict: format!(
                "Read {} of {}, with {}.",
                format::plural(self.units.len(), "unit"),
                game_title(self.game),
                format::plural(self.warnings.len(), "warning")
            ),
            method: format!("{} listed.", format::plural(found.len(), "unit")),
            tables: vec![Table::new(
                "",
                ["Id", "Unit", "Morale", "Per square", "Fear"],
                found.iter().map(row),
            )],
            json: json!({ "rules": self.game, "units": found.iter().map(entry).collect::<Value>(), "warnings": self.warnings }),
            warnings: self.warnings.clone(),
            ..Report::default()
        }
    }
}
