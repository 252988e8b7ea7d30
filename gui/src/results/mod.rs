//! Shows any report: its verdict, plots, tables and small print.

pub(crate) mod battlefield;
mod columns;
mod painted;
mod plot;
pub(crate) mod table;
mod thumbnail;

pub(crate) use table::RowButton;
pub(crate) use thumbnail::thumbnail;

use crate::theme::{GAP, HEADLINE, LONG_HEADLINE, PAD, ROW, WIDE};
use crate::widgets::{hint, text_width, unfolding, warning};
use eframe::egui::{FontId, Label, RichText, TextStyle, Ui};
use wargauge_workbench::report::{Bounds, Chart, Marks, Report, figure, format};

/// Below this width, plots go one above the other.
const SIDE_BY_SIDE: f32 = 560.0;
const WARNINGS_IN_VIEW: usize = 2;

/// What the player has done with the plots.
#[derive(Default)]
pub(crate) struct PlotInput {
    /// For each plot, the part that it is zoomed to.
    pub(crate) zooms: Vec<Option<Bounds>>,
    /// The row and column of a heat map's cell that has just been clicked.
    pub(crate) clicked_cell: Option<[usize; 2]>,
}

/// Shows what a report says in words, the answer first and largest. `beside` adds to that line.
pub(crate) fn answer(ui: &mut Ui, report: &Report, beside: impl FnOnce(&mut Ui)) {
    let mut style = TextStyle::Heading;
    if !report.headline.is_empty() {
        let width = text_width(ui, &report.headline, FontId::proportional(HEADLINE));
        let fits = width <= ui.available_width();
        let size = if fits { HEADLINE } else { LONG_HEADLINE };
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&report.headline).size(size));
            beside(ui);
        });
        style = TextStyle::Body;
    }
    ui.vertical(|ui| {
        // Room for two lines keeps the plot still while the sentence changes under a slider.
        let has_room = report.charts.is_empty() || !report.headline.is_empty();
        let lines = if has_room { 1.0 } else { 2.0 };
        ui.set_min_height(lines * ui.text_style_height(&style));
        ui.add(Label::new(RichText::new(&report.verdict).text_style(style)).wrap());
    });
    for note in &report.notes {
        ui.label(note);
    }
    warnings(ui, &report.warnings);
    ui.add_space(GAP);
}

/// Shows a report's plots, tables and small print, which aim to fit in `height`. With `cell_help`,
/// a heat map's cells can be clicked.
pub(crate) fn figures(
    ui: &mut Ui,
    report: &Report,
    height: f32,
    mut button: Option<RowButton<'_>>,
    cell_help: Option<&str>,
) -> PlotInput {
    let table_rows: usize = report
        .tables
        .iter()
        .map(|table| table.rows.len() + 1 + usize::from(!table.title.is_empty()))
        .sum();
    let free = height - 2.0 * WIDE - PAD;
    let chart_height = (free - table_rows as f32 * ROW).max(free * 0.62);
    let plot_input = charts(ui, &report.charts, chart_height, cell_help);

    for (index, shown) in report.tables.iter().enumerate() {
        ui.add_space(if index == 0 { GAP } else { PAD });
        ui.push_id(index, |ui| table::show(ui, shown, button.take()));
    }
    if !report.method.is_empty() {
        ui.add_space(GAP);
        hint(ui, &report.method);
    }
    plot_input
}

fn charts(ui: &mut Ui, charts: &[Chart], height: f32, cell_help: Option<&str>) -> PlotInput {
    let mut plot_input = PlotInput::default();
    let mut show = |ui: &mut Ui, chart: &Chart, height: f32, keeps_level: bool| {
        let height = head(ui, chart, height, keeps_level);
        let mut zoom = None;
        match chart.marks {
            Marks::Lines(_) | Marks::Columns(_) => zoom = plot::show(ui, chart, height),
            Marks::Heat(_) => plot_input.clicked_cell = painted::show(ui, chart, height, cell_help),
            Marks::Bars(..) | Marks::Points(_) | Marks::Field(_) | Marks::Battlefield(_) => {
                painted::show(ui, chart, height, None);
            }
        }
        plot_input.zooms.push(zoom);
    };
    if charts.len() > 1 && ui.available_width() >= SIDE_BY_SIDE {
        let any_legend = charts.iter().any(Chart::has_legend);
        ui.columns(charts.len(), |columns| {
            for (ui, chart) in columns.iter_mut().zip(charts) {
                show(ui, chart, height, any_legend);
            }
        });
    } else {
        for chart in charts {
            show(ui, chart, height / charts.len() as f32, false);
        }
    }
    plot_input
}

fn warnings(ui: &mut Ui, warnings: &[String]) {
    let list = |ui: &mut Ui, texts: &[String]| {
        for text in texts {
            warning(ui, text);
        }
    };
    let (first, rest) = warnings.split_at(warnings.len().min(WARNINGS_IN_VIEW));
    list(ui, first);
    if !rest.is_empty() {
        let title = format!("More warnings: {}", format::count(rest.len() as i64));
        unfolding(ui, &title, |ui| list(ui, rest));
    }
}

/// Shows a chart's title and legend, and gives the height that is left for its marks. It
/// `keeps_level` with a neighbour by having a legend too.
fn head(ui: &mut Ui, chart: &Chart, height: f32, keeps_level: bool) -> f32 {
    let top = ui.cursor().top();
    ui.add(Label::new(RichText::new(&chart.title).weak()).truncate());
    plot::legend(ui, chart, keeps_level);
    (height - (ui.cursor().top() - top)).max(figure::least_height(chart, ui.available_width()))
}
