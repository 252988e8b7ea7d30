//! A table with numbers aligned right, sorted by a click on a heading. Only visible rows cost anything.

use crate::theme::{GAP, PAD, ROW, TIGHT};
use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{
    Align, Align2, Color32, Layout, Rect, Role, ScrollArea, Sense, TextStyle, TextWrapMode, Ui,
    UiBuilder, WidgetInfo, WidgetText, vec2,
};
use wargauge_workbench::report::{Cell, Table};

/// A row's button comes first, so that it never scrolls out of view.
const BUTTON_WIDTH: f32 = 58.0;
/// Text columns give way down to this width before the table scrolls sideways.
const NARROWEST_TEXT: f32 = 120.0;
/// Column widths come from this many rows at each end.
const MEASURED_ROWS: usize = 40;

/// The column to sort by, and whether the order is reversed.
type Sorting = Option<(usize, bool)>;

struct Column {
    width: f32,
    numeric: bool,
    /// Keeps text away from a number aligned right before it.
    indent: f32,
}

pub(crate) fn show(ui: &mut Ui, table: &Table, mut button: Option<RowButton<'_>>) {
    if !table.title.is_empty() {
        ui.weak(&table.title);
    }
    let button_width = if button.is_some() { BUTTON_WIDTH } else { 0.0 };
    let (columns, header_height) = measure(ui, table, ui.available_width() - button_width);
    let width = columns.iter().map(|column| column.width).sum::<f32>() + button_width;
    let id = ui.scope_id().with(&table.columns);
    let mut sorting: Sorting = ui.data(|data| data.get_temp(id)).flatten();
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
            let (top, _) = ui.allocate_exact_size(vec2(width, header_height), Sense::hover());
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
                let texts: Vec<String> = row.iter().map(Cell::shown).collect();
                let cells = cell_areas(area.with_min_x(area.left() + button_width), &columns)
                    .zip(&columns)
                    .zip(&texts);
                let cut: Vec<&str> = cells
                    .filter(|((area, column), text)| {
                        cell(ui, *area, column, text, ui.visuals().text_color())
                    })
                    .map(|(_, text)| text.as_str())
                    .collect();
                let response = ui.interact(area, id.with(index), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, texts.join(", ")));
                if !cut.is_empty() {
                    response.on_hover_text_at_pointer(cut.join("\n"));
                }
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

fn measure(ui: &Ui, table: &Table, room: f32) -> (Vec<Column>, f32) {
    let width = |text: &str| {
        WidgetText::from(text)
            .into_galley(ui, Some(TextWrapMode::Extend), 0.0, TextStyle::Body)
            .size()
            .x
            .ceil()
            + PAD
    };
    let rows = || {
        table.rows.iter().take(MEASURED_ROWS).chain(
            table
                .rows
                .iter()
                .skip(MEASURED_ROWS)
                .rev()
                .take(MEASURED_ROWS),
        )
    };
    let cells: Vec<f32> = (0..table.columns.len())
        .map(|column| {
            rows()
                .map(|row| width(&row[column].shown()))
                .fold(0.0, f32::max)
        })
        .collect();
    let whole: Vec<f32> = table
        .columns
        .iter()
        .zip(&cells)
        .map(|(name, cells)| cells.max(width(name)))
        .collect();
    let wraps = whole.iter().sum::<f32>() > room;
    let two_lines = |name: &str| {
        name.match_indices(' ')
            .map(|(at, _)| width(&name[..at]).max(width(&name[at + 1..])))
            .fold(width(name), f32::min)
            + TIGHT
    };
    let widths = if wraps {
        table
            .columns
            .iter()
            .zip(&cells)
            .map(|(name, cells)| cells.max(two_lines(name)))
            .collect()
    } else {
        whole
    };
    let indent = |index: usize| {
        if index > 0 && table.is_numeric(index - 1) && !table.is_numeric(index) {
            PAD
        } else {
            0.0
        }
    };
    let mut columns: Vec<Column> = widths
        .into_iter()
        .enumerate()
        .map(|(index, width)| Column {
            width: width + indent(index),
            numeric: table.is_numeric(index),
            indent: indent(index),
        })
        .collect();

    let spare = room - 1.0 - columns.iter().map(|column| column.width).sum::<f32>();
    let give = |column: &Column| {
        if column.numeric {
            0.0
        } else {
            (column.width - NARROWEST_TEXT).max(0.0)
        }
    };
    let (slack, count) = (
        columns.iter().map(give).sum::<f32>().max(1.0),
        columns.len() as f32,
    );
    for column in &mut columns {
        column.width += if spare >= 0.0 {
            (spare / count).min(4.0 * PAD + column.width)
        } else {
            give(column) * (spare / slack).max(-1.0)
        };
    }
    (columns, if wraps { 1.6 * ROW } else { ROW })
}

fn header(ui: &mut Ui, table: &Table, columns: &[Column], row: Rect, sorting: &mut Sorting) {
    for (index, (area, name)) in cell_areas(row, columns).zip(&table.columns).enumerate() {
        let response = ui
            .interact(area, ui.scope_id().with(("heading", index)), Sense::click())
            .on_hover_text("Click to sort");
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {name}")));
        let order = sorting
            .filter(|&(column, _)| column == index)
            .map(|(_, reversed)| reversed);
        if response.clicked() {
            *sorting = (order != Some(true)).then_some((index, order.is_some()));
        }
        if response.hovered() || response.has_focus() || order.is_some() {
            ui.painter()
                .rect_filled(area, TIGHT, ui.visuals().selection.bg_fill);
        }
        cell(
            ui,
            area,
            &columns[index],
            name,
            ui.visuals().weak_text_color(),
        );
    }
}

fn cell_areas(row: Rect, columns: &[Column]) -> impl Iterator<Item = Rect> {
    columns.iter().scan(row.left(), move |left, column| {
        *left += column.width;
        Some(Rect::from_x_y_ranges(
            *left - column.width..=*left,
            row.y_range(),
        ))
    })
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
    let (side, was_cut) = (
        if column.numeric {
            Align2::RIGHT_CENTER
        } else {
            Align2::LEFT_CENTER
        },
        galley.elided,
    );
    ui.painter().galley(
        side.pos_in_rect(&area) - vec2(0.0, galley.size().y / 2.0),
        galley,
        colour,
    );
    was_cut
}

/// The rows with their places in the table. Numbers sort from the highest, and text from A.
fn sorted(table: &Table, sorting: Sorting) -> Vec<(usize, &[Cell])> {
    let mut rows: Vec<(usize, &[Cell])> =
        table.rows.iter().map(Vec::as_slice).enumerate().collect();
    if let Some((column, reversed)) = sorting {
        let key = |row: &[Cell]| row[column].value().unwrap_or(f64::NEG_INFINITY);
        rows.sort_by(|(_, a), (_, b)| match (&a[column], &b[column]) {
            (Cell::Text(a), Cell::Text(b)) => a.cmp(b),
            _ => key(b).total_cmp(&key(a)),
        });
        if reversed {
            rows.reverse();
        }
    }
    rows
}

/// Draws a button at the start of a table's row.
pub(crate) type RowButton<'a> = Box<dyn FnMut(&mut Ui, &[Cell]) + 'a>;
