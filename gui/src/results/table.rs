//! A table with numbers aligned right, sorted by a click on a heading. Only visible rows are painted.

use super::columns::{Column, Columns};
use crate::theme::{GAP, ROW, TIGHT};
use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Color32, Galley, Id, Layout, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};
use std::collections::HashMap;
use std::sync::Arc;
use wargauge_workbench::report::{Cell, Table};

/// A row's button comes first, so that it never scrolls out of view.
const LEAST_BUTTON_WIDTH: f32 = 58.0;
/// In a table of up to this many rows, long text wraps. Beyond, measuring every row would slow the frame.
const MOST_WRAPPED_ROWS: usize = 200;
const MOST_LINES: usize = 8;

/// The column that the rows are sorted by.
#[derive(Clone, Copy)]
struct Sorting {
    column: usize,
    is_reversed: bool,
}

pub(crate) fn show(ui: &mut Ui, table: &Table, mut button: Option<RowButton<'_>>) {
    if !table.title.is_empty() {
        ui.weak(&table.title);
    }
    let id = ui.scope_id().with(&table.columns);
    // The buttons get the room that the widest of them has taken so far.
    let width_id = id.with("width of buttons");
    let known_width = ui.data(|data| data.get_temp(width_id));
    let button_width = match button {
        Some(_) => known_width.unwrap_or(LEAST_BUTTON_WIDTH),
        None => 0.0,
    };
    let mut needed_width = button_width;
    let columns = Columns::measure(ui, table, ui.available_width() - button_width);
    let width = columns.width() + button_width;
    let mut sorting: Option<Sorting> = ui.data(|data| data.get_temp(id)).flatten();
    // egui would draw the bar of a table below the fold across whatever is in view.
    let is_in_view = ui.cursor().top() < ui.clip_rect().bottom();
    let bar = if is_in_view {
        ScrollBarVisibility::VisibleWhenNeeded
    } else {
        ScrollBarVisibility::AlwaysHidden
    };
    ScrollArea::horizontal()
        .scroll_bar_visibility(bar)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (top, _) =
                ui.allocate_exact_size(vec2(width, columns.header_height), Sense::hover());
            let headings = top.with_min_x(top.left() + button_width);
            header(ui, table, &columns, headings, &mut sorting);
            let lines = if table.rows.len() <= MOST_WRAPPED_ROWS {
                MOST_LINES
            } else {
                1
            };
            let mut rows = sorted(table, sorting);
            if button.is_some() {
                keep_still(ui, id.with("order"), button_width, &mut rows);
            }
            let heights: Vec<f32> = rows
                .iter()
                .map(|(_, row)| row_height(ui, row, &columns, lines))
                .collect();
            let (body, _) =
                ui.allocate_exact_size(vec2(width, heights.iter().sum()), Sense::hover());
            let mut corner = body.min;
            for (position, ((index, row), height)) in rows.into_iter().zip(heights).enumerate() {
                let area = Rect::from_min_size(corner, vec2(width, height));
                corner = area.left_bottom();
                // A row just out of view is drawn too, so that Tab can reach its button.
                if !ui.is_rect_visible(area.expand(ROW)) {
                    continue;
                }
                if position % 2 == 0 {
                    ui.painter()
                        .rect_filled(area, TIGHT, ui.visuals().faint_bg_color);
                }
                let response = ui.interact(area, id.with(index), Sense::hover());
                let cells = area.with_min_x(area.left() + button_width);
                let reason = |column| table.reasons.get(&[index, column]);
                row_cells(ui, row, reason, &columns, cells, lines, response);
                if let Some(button) = &mut button {
                    let slot = UiBuilder::new()
                        .id_salt(index)
                        .max_rect(area.shrink2(vec2(TIGHT, 0.0)))
                        .layout(Layout::left_to_right(Align::Center));
                    let mut slot = ui.new_child(slot);
                    button(&mut slot, row);
                    needed_width = needed_width.max((slot.min_rect().width() + TIGHT).floor());
                }
            }
        });
    ui.data_mut(|data| data.insert_temp(id, sorting));
    if needed_width > button_width {
        ui.data_mut(|data| data.insert_temp(width_id, needed_width));
        ui.ctx().request_repaint();
    }
}

/// While the pointer is at the rows' buttons, the rows stay in the order that they had, so that a
/// sharper result does not put another one under it. A row is known by its first cell.
fn keep_still(ui: &Ui, id: Id, width: f32, rows: &mut [(usize, &[Cell])]) {
    let name = |row: &[Cell]| row.first().map(Cell::shown).unwrap_or_default();
    let buttons = Rect::from_min_size(ui.cursor().min, vec2(width, f32::INFINITY));
    if !ui.rect_contains_pointer(buttons) {
        return ui.data_mut(|data| data.remove::<HashMap<String, usize>>(id));
    }
    ui.data_mut(|data| {
        let positions = data.get_temp_mut_or_insert_with(id, || {
            let names = rows.iter().map(|(_, row)| name(row));
            names.zip(0..).collect::<HashMap<String, usize>>()
        });
        // Namesakes cannot be told apart, and other rows have no place in that order.
        if positions.len() == rows.len() {
            rows.sort_by_cached_key(|(_, row)| positions.get(&name(row)).copied());
        }
    });
}

fn row_height(ui: &Ui, row: &[Cell], columns: &Columns, lines: usize) -> f32 {
    if lines == 1 {
        return ROW;
    }
    let texts = columns
        .iter()
        .zip(row)
        .filter(|(column, _)| !column.numeric);
    texts
        .map(|(column, own)| laid_out(ui, column, &own.shown(), lines).size().y + TIGHT)
        .fold(ROW, f32::max)
}

/// Paints a row. A cell's reason, or whatever had to be cut, is shown on hover.
fn row_cells<'t>(
    ui: &Ui,
    row: &[Cell],
    reason: impl Fn(usize) -> Option<&'t String>,
    columns: &Columns,
    area: Rect,
    lines: usize,
    response: Response,
) {
    let texts: Vec<String> = row.iter().map(Cell::shown).collect();
    let mut cut = Vec::new();
    for (index, ((column, area), text)) in columns.in_row(area).zip(&texts).enumerate() {
        let galley = laid_out(ui, column, text, if column.numeric { 1 } else { lines });
        if galley.elided {
            cut.push(text.as_str());
        }
        let Some(reason) = reason(index) else {
            paint(ui, area, column, galley, ui.visuals().text_color());
            continue;
        };
        paint(ui, area, column, galley, ui.visuals().hyperlink_color);
        let cell = ui.interact(area, response.id.with(index), Sense::hover());
        cell.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{text}: {reason}")));
        cell.on_hover_text(reason);
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, texts.join(", ")));
    if !cut.is_empty() {
        response.on_hover_text_at_pointer(cut.join("\n"));
    }
}

fn header(ui: &mut Ui, table: &Table, columns: &Columns, row: Rect, sorting: &mut Option<Sorting>) {
    for (index, (column, area)) in columns.in_row(row).enumerate() {
        let name = &table.columns[index];
        let id = ui.scope_id().with(("heading", index));
        let response = ui
            .interact(area, id, Sense::click())
            .on_hover_text("Click to sort");
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {name}")));
        let own = sorting.filter(|sorting| sorting.column == index);
        if response.clicked() {
            // The first click sorts, the second reverses, and the third brings the table's own order back.
            let was_reversed = own.is_some_and(|own| own.is_reversed);
            *sorting = (!was_reversed).then_some(Sorting {
                column: index,
                is_reversed: own.is_some(),
            });
        }
        if response.hovered() || response.has_focus() || own.is_some() {
            ui.painter()
                .rect_filled(area, TIGHT, ui.visuals().selection.bg_fill);
        }
        let lines = if area.height() > ROW { 2 } else { 1 };
        let galley = laid_out(ui, column, name, lines);
        paint(ui, area, column, galley, ui.visuals().weak_text_color());
    }
}

fn laid_out(ui: &Ui, column: &Column, text: &str, lines: usize) -> Arc<Galley> {
    let mut job = LayoutJob::simple(
        text.to_owned(),
        TextStyle::Body.resolve(ui.style()),
        Color32::PLACEHOLDER,
        column.width - column.indent - GAP,
    );
    job.wrap.max_rows = lines;
    job.wrap.break_anywhere = lines == 1;
    job.halign = if column.numeric {
        Align::Max
    } else {
        Align::Min
    };
    ui.painter().layout_job(job)
}

fn paint(ui: &Ui, area: Rect, column: &Column, galley: Arc<Galley>, colour: Color32) {
    let x = if column.numeric {
        area.right() - GAP / 2.0
    } else {
        area.left() + column.indent + GAP / 2.0
    };
    let y = area.center().y - galley.size().y / 2.0;
    ui.painter().galley(pos2(x, y), galley, colour);
}

/// The rows with their indices in the table. Numbers sort from the highest, and text from A.
fn sorted(table: &Table, sorting: Option<Sorting>) -> Vec<(usize, &[Cell])> {
    let mut rows: Vec<(usize, &[Cell])> =
        table.rows.iter().map(Vec::as_slice).enumerate().collect();
    if let Some(Sorting {
        column,
        is_reversed,
    }) = sorting
    {
        let key = |row: &[Cell]| row[column].value().unwrap_or(f64::NEG_INFINITY);
        rows.sort_by(|(_, a), (_, b)| match (&a[column], &b[column]) {
            (Cell::Text(a), Cell::Text(b)) => a.cmp(b),
            _ => key(b).total_cmp(&key(a)),
        });
        if is_reversed {
            rows.reverse();
        }
    }
    rows
}

/// Draws a button at the start of a table's row.
pub(crate) type RowButton<'a> = Box<dyn FnMut(&mut Ui, &[Cell]) + 'a>;
