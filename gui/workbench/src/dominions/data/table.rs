//! The community's unit table, `BaseU.csv`. Columns are found by name.

use super::columns::{self, Bearing};
use super::draft::Draft;
use super::magic::random_path;
use super::monster::{Monster, saturated};
use super::row::number;
use super::stat::Stat;
use crate::base::{Outcome, Problem, names};
use crate::files;
use csv::StringRecord;
use wargauge_kernel::morale::Game;

/// The most times that one random path is rolled. The games have 3.
const MOST_ROLLS: i32 = 10;

pub(super) fn read(text: &str) -> Outcome<Draft> {
    let Some((columns, header, rows)) = files::sheet(text, Columns::find) else {
        return Err(Problem::new(
            "is not a unit table: it has no header row with the columns id, name, mor and size",
        ));
    };
    let mut draft = Draft::new(columns.game());
    for row in rows {
        let (line, record) = row?;
        if record.len() + 1 < header.len() {
            draft.warn(format!(
                "Line {line} has {} of the header's {} cells.",
                record.len(),
                header.len()
            ));
        }
        add_unit(
            &mut draft,
            &columns,
            &Row {
                header: &header,
                record,
            },
        )
        .map_err(|problem| problem.on_line(line))?;
        draft.check_size()?;
        draft.has_table = true;
    }
    if !draft.has_table {
        return Err(Problem::new("has no units below its header"));
    }
    Ok(draft)
}

/// The indices of the columns that are read.
struct Columns {
    id: usize,
    name: usize,
    morale: usize,
    size: usize,
    stats: Vec<(usize, Stat)>,
    /// Those of abilities that are not simulated, with words for them.
    left_out: Vec<(usize, String)>,
    /// For each random path: its chance, how often it is rolled, its levels and its mask.
    randoms: Vec<[Option<usize>; 4]>,
}

impl Columns {
    /// The columns of a row, if it is the header.
    fn find(header: &StringRecord) -> Option<Self> {
        let titled = |title: &str| header.iter().position(|cell| names::same(cell, title));
        let stats = header
            .iter()
            .enumerate()
            .filter_map(|(column, title)| Some((column, Stat::of_column(&names::fold(title))?)));
        Some(Self {
            id: titled("id")?,
            name: titled("name")?,
            morale: titled("mor")?,
            size: titled("size")?,
            stats: stats.collect(),
            left_out: header
                .iter()
                .enumerate()
                .filter_map(|(column, title)| Some((column, left_out(&names::fold(title))?)))
                .collect(),
            randoms: (1..=6)
                .map(|nth| {
                    ["rand", "nbr", "link", "mask"].map(|title| titled(&format!("{title}{nth}")))
                })
                .collect(),
        })
    }

    /// Only Dominions 6 has mounts.
    fn game(&self) -> Game {
        let has_mounts = self
            .stats
            .iter()
            .any(|(_, stat)| matches!(stat, Stat::Mount));
        if has_mounts { Game::Dom6 } else { Game::Dom5 }
    }
}

/// Words for the ability of a column with this folded title, if it may bear on a battle and is not simulated.
fn left_out(title: &str) -> Option<String> {
    let kind = title.trim_end_matches(|letter: char| letter.is_ascii_digit());
    if ["id", "name", "rand", "nbr", "link", "mask"].contains(&kind)
        || Stat::of_column(title).is_some()
    {
        return None;
    }
    match columns::of_unit(title) {
        Bearing::LeftOut(words) => Some(words.to_owned()),
        Bearing::Unknown => Some(columns::unknown(title)),
        Bearing::None | Bearing::Spell => None,
    }
}

struct Row<'a> {
    header: &'a StringRecord,
    record: StringRecord,
}

impl Row<'_> {
    fn cell(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default()
    }

    fn number(&self, column: usize) -> Outcome<i32> {
        // Nearly every cell is a plain number, and there are a quarter of a million.
        let cell = self.cell(column);
        cell.parse()
            .or_else(|_| number(cell))
            .map_err(|problem| self.fault(column, &problem.cause))
    }

    /// A cell that may be empty, or have no column.
    fn number_or(&self, column: Option<usize>, otherwise: i32) -> Outcome<i32> {
        match column.filter(|&column| !self.cell(column).is_empty()) {
            Some(column) => self.number(column),
            None => Ok(otherwise),
        }
    }

    fn fault(&self, column: usize, cause: &str) -> Problem {
        Problem::at(&self.header[column], cause)
    }
}

fn add_unit(draft: &mut Draft, columns: &Columns, row: &Row<'_>) -> Outcome<()> {
    for required in [columns.id, columns.name, columns.morale, columns.size] {
        if row.cell(required).is_empty() {
            return Err(row.fault(required, "is empty"));
        }
    }
    let mut monster = Monster::human(row.cell(columns.name), 0, draft.game);
    for &(column, stat) in &columns.stats {
        // An empty cell leaves a human's stat, but stands for no slot.
        if !row.cell(column).is_empty() || matches!(stat, Stat::Slots(_)) {
            monster
                .set(stat, row.number_or(Some(column), 0)?)
                .map_err(|cause| row.fault(column, &cause))?;
        }
    }
    for (column, words) in &columns.left_out {
        let cell = row.cell(*column);
        if !cell.is_empty() && row.number(*column).is_ok_and(|value| value != 0) {
            monster.left_out.insert(words.clone());
        }
    }
    for &[chance, times, levels, mask] in &columns.randoms {
        let percent = saturated(row.number_or(chance, 0)?);
        if percent > 0 {
            let levels = saturated(row.number_or(levels, 1)?);
            let random = random_path(row.number_or(mask, 0)?, percent, levels, draft.game);
            let times = row.number_or(times, 1)?.clamp(0, MOST_ROLLS) as usize;
            monster.troop.random_paths.extend(vec![random; times]);
        }
    }
    let Ok(id) = u32::try_from(row.number(columns.id)?) else {
        return Err(row.fault(columns.id, "cannot be negative"));
    };
    if draft.monsters.get(id).is_some() {
        return Err(row.fault(columns.id, &format!("{id} is given twice")));
    }
    draft.monsters.put(id, monster);
    Ok(())
}
