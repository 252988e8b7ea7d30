//! The sheet that an exported picture is written on, from the top down.

use super::canvas::{Anchor, Canvas, Shape};
use super::fonts::TEXT_SIZE;
use super::layout::{least_height, most_height, zoomed_shapes};
use super::palette::{Palette, Rgb};
use super::svg::{Lettering, element, hex};
use super::text::{fitted, text_width, wrapped_in};
use crate::report::{Bounds, Cell, Chart, Marks, Table, format};

const WIDTH: f32 = 900.0;
const MARGIN: f32 = 24.0;
const INNER_WIDTH: f32 = WIDTH - 2.0 * MARGIN;
const MOST_LINES: usize = 12;
const MOST_ROWS: usize = 30;
const LINE_HEIGHT: f32 = 16.0;
const COLUMN_GAP: f32 = 16.0;

pub(super) struct Page<'a> {
    palette: &'a Palette,
    lettering: Lettering,
    /// How far down it has been filled.
    height: f32,
    body: String,
}

impl<'a> Page<'a> {
    pub(super) fn new(palette: &'a Palette, lettering: Lettering) -> Self {
        Self {
            palette,
            lettering,
            height: MARGIN,
            body: String::new(),
        }
    }

    pub(super) fn into_svg(self) -> String {
        let height = (self.height + MARGIN / 2.0).ceil();
        let paper = hex(self.palette.paper);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             font-family=\"Ubuntu, sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"{paper}\"/>\n{}</svg>\n",
            self.body
        )
    }

    /// An empty block, whose height grows as it is filled.
    fn block(&self, width: f32) -> Canvas<'a> {
        Canvas::new([width, 0.0], self.palette)
    }

    fn draw_at(&mut self, [left, top]: [f32; 2], shapes: &[Shape]) {
        let (x, y) = (MARGIN + left, self.height + top);
        self.body += &format!("<g transform=\"translate({x:.1} {y:.1})\">\n");
        let elements = shapes.iter().map(|shape| element(shape, self.lettering));
        for element in elements.filter(|element| !element.is_empty()) {
            self.body += &(element + "\n");
        }
        self.body += "</g>\n";
    }

    fn append(&mut self, block: &Canvas<'_>) {
        self.draw_at([0.0, 0.0], &block.shapes);
        self.height += block.height;
    }

    pub(super) fn paragraph(&mut self, text: &str, size: f32, colour: Rgb) {
        if !text.is_empty() {
            let mut block = self.block(INNER_WIDTH);
            paragraph(&mut block, text, size, colour);
            self.append(&block);
        }
    }

    /// Two plots on number axes stand side by side, as in the window.
    pub(super) fn charts(&mut self, charts: &[Chart], zooms: &[Option<Bounds>]) {
        let is_plane = |chart: &Chart| matches!(chart.marks, Marks::Lines(_) | Marks::Columns(_));
        let is_pair = charts.len() == 2 && charts.iter().all(is_plane);
        let across = if is_pair { 2 } else { 1 };
        let width = (INNER_WIDTH + MARGIN) / across as f32 - MARGIN;
        let usual_height = if charts.len() > 1 { 300.0 } else { 380.0 };
        for (row, charts) in charts.chunks(across).enumerate() {
            self.height += 8.0;
            let heads: Vec<Canvas<'_>> =
                charts.iter().map(|chart| self.head(chart, width)).collect();
            let top = heads.iter().map(|head| head.height).fold(0.0, f32::max);
            let mut tallest: f32 = 0.0;
            for (column, (chart, head)) in charts.iter().zip(&heads).enumerate() {
                let left = column as f32 * (width + MARGIN);
                let height = least_height(chart, width)
                    .max(usual_height)
                    .min(most_height(chart, width));
                let zoom = zooms.get(row * across + column).copied().flatten();
                self.draw_at([left, 0.0], &head.shapes);
                let marks = zoomed_shapes(chart, [width, height], self.palette, zoom);
                self.draw_at([left, top], &marks);
                tallest = tallest.max(height);
            }
            self.height += top + tallest + 10.0;
        }
    }

    /// A chart's title and legend.
    fn head(&self, chart: &Chart, width: f32) -> Canvas<'a> {
        let mut block = self.block(width);
        paragraph(&mut block, &chart.title, 14.0, self.palette.faint);
        if chart.has_legend() {
            legend(&mut block, chart);
        }
        block
    }

    pub(super) fn table(&mut self, table: &Table) {
        self.height += 8.0;
        self.paragraph(&table.title, 14.0, self.palette.faint);
        let rows = table.rows.iter().take(MOST_ROWS);
        let mut texts = vec![table.columns.clone()];
        texts.extend(rows.map(|row| row.iter().map(Cell::shown).collect()));
        let widths = column_widths(&texts);
        let mut block = self.block(INNER_WIDTH);
        table_row(&mut block, table, &texts[0], &widths, self.palette.faint);
        for row in &texts[1..] {
            table_row(&mut block, table, row, &widths, self.palette.ink);
        }
        block.height += 8.0;
        self.append(&block);
        if let rest @ 1.. = table.rows.len().saturating_sub(MOST_ROWS) {
            let more = format!("And {}.", format::plural(rest, "more row"));
            self.paragraph(&more, TEXT_SIZE, self.palette.faint);
        }
    }
}

fn paragraph(block: &mut Canvas<'_>, text: &str, size: f32, colour: Rgb) {
    let room = block.width * TEXT_SIZE / size;
    for line in wrapped_in(text, room, MOST_LINES) {
        let at = [0.0, block.height + size / 2.0];
        block.text(at, &line, Anchor::Start, size, colour);
        block.height += size * 1.35;
    }
    block.height += 6.0;
}

fn legend(block: &mut Canvas<'_>, chart: &Chart) {
    let mut x = 0.0;
    for (index, series) in chart.series().iter().enumerate() {
        let name = fitted(&series.name, block.width - 60.0);
        if x + 44.0 + text_width(&name) > block.width {
            x = 0.0;
            block.height += 20.0;
        }
        let y = block.height + 6.0;
        if matches!(chart.marks, Marks::Lines(_)) {
            block.series_line(vec![[x, y], [x + 32.0, y]], index);
        } else {
            let (from, to) = ([x + 20.0, y - 6.0], [x + 32.0, y + 6.0]);
            block.fill(from, to, block.palette.series(index), String::new());
        }
        block.label([x + 38.0, y], &name, Anchor::Start);
        x += 56.0 + text_width(&name);
    }
    block.height += 24.0;
}

/// Each column's own width, with the widest cut down alike until all of them fit.
fn column_widths(rows: &[Vec<String>]) -> Vec<f32> {
    let count = rows.first().map_or(0, Vec::len);
    let wanted = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| text_width(cell)).fold(0.0, f32::max)
    };
    let wanted: Vec<f32> = (0..count).map(wanted).collect();
    let room = INNER_WIDTH - COLUMN_GAP * count as f32;
    let mut most = INNER_WIDTH;
    while most > 20.0 && wanted.iter().map(|width| width.min(most)).sum::<f32>() > room {
        most -= 4.0;
    }
    wanted.iter().map(|width| width.min(most)).collect()
}

fn table_row(block: &mut Canvas<'_>, table: &Table, row: &[String], widths: &[f32], ink: Rgb) {
    let mut left = 0.0;
    let mut tallest = 1;
    for (column, (text, &width)) in row.iter().zip(widths).enumerate() {
        let (x, anchor) = if table.is_numeric(column) {
            (left + width, Anchor::End)
        } else {
            (left, Anchor::Start)
        };
        let lines = wrapped_in(text, width, 4);
        for (line, text) in lines.iter().enumerate() {
            let y = block.height + 2.0 + (line as f32 + 0.5) * LINE_HEIGHT;
            block.text([x, y], text, anchor, TEXT_SIZE, ink);
        }
        tallest = tallest.max(lines.len());
        left += width + COLUMN_GAP;
    }
    block.height += tallest as f32 * LINE_HEIGHT + 4.0;
    block.grid_line([0.0, block.height], [left - COLUMN_GAP, block.height]);
}
