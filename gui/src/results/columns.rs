//! Shares a table's width out among its columns.

use crate::theme::{PAD, ROW, TIGHT};
use eframe::egui::{Rect, TextStyle, TextWrapMode, Ui, WidgetText};
use wargauge_workbench::report::Table;

/// Text columns give way down to this width before the table scrolls sideways.
const NARROWEST_TEXT: f32 = 100.0;
/// Column widths come from this many rows at each end.
const MEASURED_ROWS: usize = 40;

pub(super) struct Column {
    pub(super) width: f32,
    pub(super) numeric: bool,
    /// Keeps text away from a number aligned right before it.
    pub(super) indent: f32,
}

impl Column {
    /// How much narrower it can be made.
    fn slack(&self) -> f32 {
        if self.numeric {
            0.0
        } else {
            (self.width - NARROWEST_TEXT).max(0.0)
        }
    }
}

pub(super) struct Columns {
    all: Vec<Column>,
    pub(super) header_height: f32,
}

impl Columns {
    pub(super) fn measure(ui: &Ui, table: &Table, room: f32) -> Self {
        let cells: Vec<f32> = (0..table.columns.len())
            .map(|column| widest_cell(ui, table, column))
            .collect();
        let on_one_line: f32 = table
            .columns
            .iter()
            .zip(&cells)
            .map(|(name, cells)| cells.max(width(ui, name)))
            .sum();
        let wraps = on_one_line > room;

        let mut all: Vec<Column> = Vec::new();
        for (index, name) in table.columns.iter().enumerate() {
            let heading = if wraps {
                width_on_two_lines(ui, name)
            } else {
                width(ui, name)
            };
            let numeric = table.is_numeric(index);
            let follows_number = all.last().is_some_and(|before| before.numeric);
            let indent = if follows_number && !numeric { PAD } else { 0.0 };
            all.push(Column {
                width: cells[index].max(heading) + indent,
                numeric,
                indent,
            });
        }
        let mut columns = Self {
            all,
            header_height: if wraps { 1.6 * ROW } else { ROW },
        };
        columns.fit(room);
        columns
    }

    /// Widens every column to fill the room, or narrows those of text to get into it.
    fn fit(&mut self, room: f32) {
        let spare = room - 1.0 - self.width();
        let slack = self.all.iter().map(Column::slack).sum::<f32>().max(1.0);
        let count = self.all.len() as f32;
        for column in &mut self.all {
            if spare >= 0.0 {
                column.width += (spare / count).min(4.0 * PAD + column.width);
            } else {
                column.width += column.slack() * (spare / slack).max(-1.0);
            }
        }
    }

    pub(super) fn width(&self) -> f32 {
        self.all.iter().map(|column| column.width).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Column> {
        self.all.iter()
    }

    /// Each column, with its part of a row.
    pub(super) fn in_row(&self, row: Rect) -> impl Iterator<Item = (&Column, Rect)> {
        let mut right = row.left();
        self.all.iter().map(move |column| {
            let left = right;
            right += column.width;
            (column, Rect::from_x_y_ranges(left..=right, row.y_range()))
        })
    }
}

fn width(ui: &Ui, text: &str) -> f32 {
    let galley =
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Extend), 0.0, TextStyle::Body);
    galley.size().x.ceil() + PAD
}

/// The width of a heading that is broken at its best space.
fn width_on_two_lines(ui: &Ui, name: &str) -> f32 {
    let breaks = name
        .match_indices(' ')
        .map(|(at, _)| width(ui, &name[..at]).max(width(ui, &name[at + 1..])));
    breaks.fold(width(ui, name), f32::min) + TIGHT
}

fn widest_cell(ui: &Ui, table: &Table, column: usize) -> f32 {
    let first = table.rows.iter().take(MEASURED_ROWS);
    let last = table
        .rows
        .iter()
        .skip(MEASURED_ROWS)
        .rev()
        .take(MEASURED_ROWS);
    first
        .chain(last)
        .map(|row| width(ui, &row[column].shown()))
        .fold(0.0, f32::max)
}
