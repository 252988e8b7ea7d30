//! Shows any report: its verdict, plots, tables and small print.

mod painted;
mod plot;
pub(crate) mod table;
mod thumbnail;

pub(crate) use table::RowButton;
pub(crate) use thumbnail::thumbnail;

use crate::theme::{GAP, PAD, ROW, WIDE};
use crate::widgets::{hint, unfolding};
use eframe::egui::{Label, RichText, Ui};
use wargauge_workbench::report::{Chart, Marks, Report, figure, format};

/// Below this width, plots go one above the other.
const SIDE_BY_SIDE: f32 = 560.0;

/// Shows a report that aims to fit in `height`.
pub(crate) fn show(ui: &mut Ui, report: &Report, height: f32, mut button: Option<RowButton<'_>>) {
    let top = ui.cursor().top();
    ui.vertical(|ui| {
        // Room for two lines keeps the plot still while the sentence changes under a slider.
        ui.set_min_height(
            if report.charts.is_empty() { 1.0 } else { 2.0 }
                * ui.text_style_height(&eframe::egui::TextStyle::Heading),
        );
        ui.add(Label::new(RichText::new(&report.verdict).heading()).wrap());
    });
    report.notes.iter().for_each(|note| drop(ui.label(note)));
    warnings(ui, &report.warnings);
    ui.add_space(GAP);

    let table_rows: usize = report
        .tables
        .iter()
        .map(|table| table.rows.len() + 1 + usize::from(!table.title.is_empty()))
        .sum();
    let free = height - (ui.cursor().top() - top) - 2.0 * WIDE - PAD;
    let chart_height = (free - table_rows as f32 * ROW).max(free * 0.62);
    if report.charts.len() > 1 && ui.available_width() >= SIDE_BY_SIDE {
        let any_legend = report.charts.iter().any(plot::has_legend);
        ui.columns(report.charts.len(), |columns| {
            columns
                .iter_mut()
                .zip(&report.charts)
                .for_each(|(ui, shown)| chart(ui, shown, chart_height, any_legend));
        });
    } else {
        report
            .charts
            .iter()
            .for_each(|shown| chart(ui, shown, chart_height / report.charts.len() as f32, false));
    }
    for (index, shown) in report.tables.iter().enumerate() {
        ui.add_space(if index == 0 { GAP } else { PAD });
        ui.push_id(index, |ui| table::show(ui, shown, button.take()));
    }
    if !report.method.is_empty() {
        ui.add_space(GAP);
        hint(ui, &report.method);
    }
}

fn warnings(ui: &mut Ui, warnings: &[String]) {
    let list = |ui: &mut Ui| {
        warnings
            .iter()
            .for_each(|warning| drop(ui.colored_label(ui.visuals().warn_fg_color, warning)))
    };
    if warnings.len() > 2 {
        unfolding(
            ui,
            &format!("Warnings: {}", format::count(warnings.len() as i64)),
            list,
        )
    } else {
        list(ui)
    }
}

/// A chart `keeps_level` with a neighbour by having a legend too.
fn chart(ui: &mut Ui, chart: &Chart, height: f32, keeps_level: bool) {
    let top = ui.cursor().top();
    ui.add(Label::new(RichText::new(&chart.title).weak()).truncate());
    plot::legend(ui, chart, keeps_level);
    let height =
        (height - (ui.cursor().top() - top)).max(figure::least_height(chart, ui.available_width()));
    match chart.marks {
        Marks::Lines(_) | Marks::Columns(_) => plot::show(ui, chart, height),
        Marks::Bars(..) | Marks::Heat(_) | Marks::Points(_) | Marks::Field(_) => {
            painted::show(ui, chart, height)
        }
    }
}
