//! The community's unit table, `BaseU.csv`. Columns are found by name.

use super::{Draft, Monster};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::Troop;
use crate::files;
use std::collections::BTreeMap;
use wargauge_kernel::morale::Game;

pub(super) fn read(text: &str) -> Outcome<Draft> {
    let required = |record: &csv::StringRecord| {
        let [id, name, morale, size] = ["id", "name", "mor", "size"]
            .map(|title| record.iter().position(|cell| names::same(cell, title)));
        Some([id?, name?, morale?, size?])
    };
    let no_header = || {
        Problem::new(
            "is not a unit table: it has no header row with the columns id, name, mor and size",
        )
    };
    let (required, header, rows) = files::sheet(text, required).ok_or_else(no_header)?;
    let blank = Monster {
        troop: Troop {
            leadership: Some(0),
            ..Troop::new("", 10)
        },
        mount: None,
    };
    let mut columns: Vec<(usize, String)> = header.iter().map(names::fold).enumerate().collect();
    columns.retain(|(_, key)| blank.clone().set(key, Some(1)).is_some());
    let game = if columns.iter().any(|(_, key)| key == "mountmnr") {
        Game::Dom6
    } else {
        Game::Dom5
    };

    let mut draft = Draft {
        game,
        monsters: BTreeMap::new(),
        warnings: Vec::new(),
    };
    for row in rows {
        let (line, record) = row?;
        let cell = |column: usize| record.get(column).unwrap_or_default();
        let fault = |column: usize, cause: &str| Problem::at(&header[column], cause).on_line(line);
        let number = |column: usize| {
            let whole = files::from_tree::<i32>(&cell(column).trim_end_matches(",0").into());
            whole.map_err(|problem| fault(column, &problem.cause))
        };
        if let Some(&empty) = required.iter().find(|&&column| cell(column).is_empty()) {
            return Err(fault(empty, "is empty"));
        }
        if record.len() + 1 < header.len() {
            draft.warn(format!(
                "Line {line} has {} of the header's {} cells.",
                record.len(),
                header.len()
            ));
        }
        let mut monster = blank.clone();
        monster.troop.name = cell(required[1]).to_owned();
        for (column, key) in columns
            .iter()
            .filter(|(column, _)| !cell(*column).is_empty())
        {
            monster
                .set(key, Some(number(*column)?))
                .transpose()
                .map_err(|cause| fault(*column, &cause))?;
        }
        draft.has_room()?;
        let id = u32::try_from(number(required[0])?)
            .map_err(|_| fault(required[0], "cannot be negative"))?;
        if draft.monsters.insert(id, monster).is_some() {
            return Err(fault(required[0], &format!("{id} is given twice")));
        }
    }
    if draft.monsters.is_empty() {
        Err(Problem::new("has no units below its header"))
    } else {
        Ok(draft)
    }
}
