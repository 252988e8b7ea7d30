//! A table with numbers aligned right, sorted by a click on a heading. Only visible rows cost anything.

use super::columns::{Column, Columns};
use crate::theme::{GAP, ROW, TIGHT};
use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{
    Align, Align2, Color32, Layout, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui,
    UiBuilder, WidgetInfo, vec2,
};
use wargauge_workbench::report::{Cell, Table};

/// A row's button comes first, so that it never scrolls out of view.
const BUTTON_WIDTH: f32 = 58.0;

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
    let button_width = if button.is_some() { BUTTON_WIDTH } else { 0.0 };
    let columns = Columns::measure(ui, table, ui.available_width() - button_width);
    let width = columns.width() + button_width;
    let id = ui.scope_id().with(&table.columns);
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
            header(
                ui,
                table,
                &columns,
                top.with_min_x(top.left() + button_width),
                &mut sorting,
            );
            let (body, _) =
                ui.allocate_exact_size(vec2(width, ROW * table.rows.len() as f32), Sense::hover());
            for (place, (index, row)) in sorted(table, sorting).into_iter().enumerate() {
                let area =
                    Rect::from_min_size(body.min + vec2(0.0, ROW * place as f32), vec2(width, ROW));
                // A row just out of view is drawn too, so that Tab can reach its button.
                if !ui.is_rect_visible(area.expand(ROW)) {
                    continue;
                }
                if place % 2 == 0 {
                    ui.painter()
                        .rect_filled(area, TIGHT, ui.visuals().faint_bg_color);
                }
                let response = ui.interact(area, id.with(index), Sense::hover());
                row_cells(
                    ui,
                    row,
                    &columns,
                    area.with_min_x(area.left() + button_width),
                    response,
                );
                if let Some(button) = &mut button {
                    let slot = UiBuilder::new()
                        .id_salt(index)
                        .max_rect(area.shrink2(vec2(TIGHT, 0.0)))
                        .layout(Layout::left_to_right(Align::Center));
                    button(&mut ui.new_child(slot), row);
                }
            }
        });
    ui.data_mut(|data| data.insert_temp(id, sorting));
}

/// Paints a row. Whatever had to be cut is shown on hover.
fn row_cells(ui: &Ui, row: &[Cell], columns: &Columns, area: Rect, response: Response) {
    let texts: Vec<String> = row.iter().map(Cell::shown).collect();
    let mut cut = Vec::new();
    for ((column, area), text) in columns.in_row(area).zip(&texts) {
        if cell(ui, area, column, text, ui.visuals().text_color()) {
            cut.push(text.as_str());
        }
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
            *sorting = match own {
                None => Some(Sorting {
                    column: index,
                    is_reversed: false,
                }),
                Some(own) if !own.is_reversed => Some(Sorting {
                    is_reversed: true,
                    ..own
                }),
                Some(_) => None,
            };
        }
        if response.hovered() || response.has_focus() || own.is_some() {
            ui.painter()
                .rect_filled(area, TIGHT, ui.visuals().selection.bg_fill);
        }
        cell(ui, area, column, name, ui.visuals().weak_text_color());
    }
}

/// Paints a cell, and says whether its text had to be cut.
fn cell(ui: &Ui, area: Rect, column: &Column, text: &str, colour: Color32) -> bool {
    let area = area
        .with_min_x(area.left() + column.indent)
        .shrink2(vec2(GAP / 2.0, 0.0));
    let mut job = eframe::egui::text::LayoutJob::simple(
        text.to_owned(),
        TextStyle::Body.resolve(ui.style()),
        colour,
        area.width(),
    );
    job.wrap.max_rows = if area.height() > ROW * 1.5 { 2 } else { 1 };
    job.wrap.break_anywhere = job.wrap.max_rows == 1;
    job.halign = if column.numeric {
        Align::Max
    } else {
        Align::Min
    };
    let galley = ui.painter().layout_job(job);
    let side = if column.numeric {
        Align2::RIGHT_CENTER
    } else {
        Align2::LEFT_CENTER
    };
    let was_cut = galley.elided;
    ui.painter().galley(
        side.pos_in_rect(&area) - vec2(0.0, galley.size().y / 2.0),
        galley,
        colour,
    );
    was_cut
}

/// The rows with their places in the table. Numbers sort from the highest, and text from A.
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
