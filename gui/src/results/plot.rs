//! Lines and columns, which can be zoomed and read by hovering.

use crate::theme::{self, GAP, PAD, TIGHT, colour};
use crate::widgets;
use eframe::egui::{
    Color32, Pos2, Rect, Role, Sense, Shape, Stroke, TextStyle, TextWrapMode, Ui, WidgetInfo,
    WidgetText, vec2,
};
use egui_plot::{
    Bar, BarChart, FilledArea, GridInput, GridMark, Line, LineStyle, Plot, PlotBounds, PlotUi,
    VLine,
};
use wargauge_workbench::report::figure::{self, Dash};
use wargauge_workbench::report::{Bounds, Chart, Marks, Scale, Series};

const LINE_WIDTH: f32 = 2.4;
const SAMPLE_WIDTH: f32 = 30.0;

/// Gives the part in view, if the player has zoomed or dragged it.
pub(super) fn show(ui: &mut Ui, chart: &Chart, height: f32) -> Option<Bounds> {
    let palette = theme::palette(ui);
    let [[left, right], [bottom, top]] = chart.bounds();
    let id = ui.scope_id().with((&chart.x.label, &chart.y.label));
    let zoom: Option<Bounds> = ui.data(|data| data.get_temp(id.with("zoom"))).flatten();
    let label_length = chart.x.scale.tick(right.round()).len() as f32;
    let labels_across = ui.available_width() / (22.0 + 12.0 * label_length);
    // Room for half of the last tick's label.
    let margin = (right - left) * f64::from((4.0 * label_length / ui.available_width()).max(0.012));
    let usual = [
        [left - margin, right + margin],
        [bottom - 0.01 * (top - bottom), top],
    ];
    let wanted @ [[x_from, x_to], [y_from, y_to]] = zoom.unwrap_or(usual);
    let x_label = match zoom {
        Some(_) => format!("{} (double-click to zoom back)", chart.x.label),
        None => chart.x_label(),
    };
    let plot = Plot::new(&chart.y.label)
        .id(id)
        .height(height)
        .x_axis_label(x_label)
        .y_axis_label(&chart.y.label)
        .x_axis_formatter(|mark, _| chart.x.scale.tick(mark.value))
        .y_axis_formatter(|mark, _| chart.y.scale.tick(mark.value))
        .x_grid_spacer(grid(chart.x.scale, labels_across))
        .y_grid_spacer(grid(chart.y.scale, height / 44.0))
        .grid_spacing(1.0..=2.0)
        .grid_color(colour(palette.grid))
        .y_axis_min_width(44.0)
        .allow_double_click_reset(false)
        .allow_scroll(false)
        .show_x(false)
        .show_y(false);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([x_from, y_from], [x_to, y_to]));
        for (index, series) in chart.series().iter().enumerate() {
            draw(plot, chart, series, index, colour(palette.series(index)));
        }
        let pointer = plot
            .pointer_coordinate()
            .filter(|_| plot.response().hovered())?;
        let xs = chart
            .series()
            .iter()
            .flat_map(|series| &series.points)
            .map(|point| point[0]);
        let nearest = xs.min_by(|a, b| (a - pointer.x).abs().total_cmp(&(b - pointer.x).abs()))?;
        plot.vline(
            VLine::new("", nearest)
                .color(colour(palette.faint))
                .width(1.0),
        );
        Some(nearest)
    });
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Plot of {}", chart.title)));
    let [x_from, y_from] = shown.transform.bounds().min();
    let [x_to, y_to] = shown.transform.bounds().max();
    let now = [[x_from, x_to], [y_from, y_to]];
    let is_moved = (zoom.is_some() || now != wanted) && !shown.response.double_clicked();
    let zoom = is_moved.then_some(now);
    ui.data_mut(|data| data.insert_temp(id.with("zoom"), zoom));
    if let Some(x) = shown.inner {
        shown
            .response
            .on_hover_ui_at_pointer(|ui| values_at(ui, chart, x));
    }
    zoom
}

fn grid(scale: Scale, most: f32) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input: GridInput| {
        let (low, high) = input.bounds;
        let step_size = figure::tick_step(high - low, most, scale);
        ((low / step_size).ceil() as i64..=(high / step_size) as i64)
            .map(|n| GridMark {
                value: n as f64 * step_size,
                step_size: step_size * 4.0,
            })
            .collect()
    }
}

fn draw(plot: &mut PlotUi<'_>, chart: &Chart, series: &Series, index: usize, colour: Color32) {
    if let Marks::Columns(all) = &chart.marks {
        let (offset, width) = figure::column_layout(index, all.len());
        let bars = series.points.iter().map(|&[x, y]| {
            Bar::new(x + offset, y)
                .width(width)
                .fill(colour)
                .stroke(Stroke::NONE)
        });
        return plot.bar_chart(BarChart::new(&series.name, bars.collect()).allow_hover(false));
    }
    for band in series.bands() {
        let area = FilledArea::new(&series.name, &band.xs, &band.lows, &band.highs);
        plot.add(
            area.fill_color(colour.gamma_multiply(band.opacity))
                .allow_hover(false),
        );
    }
    let line = Line::new(&series.name, series.points.clone())
        .color(colour)
        .width(LINE_WIDTH)
        .allow_hover(false);
    plot.line(line.style(match Dash::of_series(index) {
        Dash::Solid => LineStyle::Solid,
        Dash::Dashed(length) => LineStyle::Dashed { length },
        Dash::Dotted(spacing) => LineStyle::Dotted {
            spacing: spacing + LINE_WIDTH,
        },
    }));
}

fn values_at(ui: &mut Ui, chart: &Chart, x: f64) {
    let position = chart.x.scale.detail(x, 0.0);
    ui.label(format!("{}: {position}", chart.x.label));
    for (index, series) in chart.series().iter().enumerate() {
        if let Some(at) = series.points.iter().position(|point| point[0] == x) {
            let value = chart.y.scale.detail(series.points[at][1], series.error(at));
            entry(ui, chart, index, &format!("{}: {value}", series.name));
            if let Some(ends) = series.spread.get(at) {
                let [low, high] = ends.map(|end| chart.y.scale.tick(end));
                widgets::hint(ui, &format!("{low} to {high} in eight battles of ten"));
            }
        }
    }
}

pub(super) fn legend(ui: &mut Ui, chart: &Chart, keeps_level: bool) {
    if chart.has_legend() || keeps_level {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(PAD, 0.0);
            ui.spacing_mut().interact_size.y = PAD;
            ui.horizontal_wrapped(|ui| {
                for (index, series) in chart.series().iter().enumerate() {
                    entry(ui, chart, index, &series.name);
                }
            });
        });
    }
}

/// A sample of a series' line or fill, and a text.
fn entry(ui: &mut Ui, chart: &Chart, index: usize, text: &str) {
    let is_line = matches!(chart.marks, Marks::Lines(_));
    let sample = if is_line { SAMPLE_WIDTH } else { PAD };
    let room = ui.max_rect().width().max(ui.spacing().tooltip_width) - sample - GAP;
    let galley =
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), room, TextStyle::Body);
    let (area, _) =
        ui.allocate_exact_size(galley.size() + vec2(sample + GAP, TIGHT), Sense::hover());
    let start = area.left_center();
    let fill = colour(theme::palette(ui).series(index));
    let ends: [Pos2; 2] = [start, start + vec2(sample, 0.0)];
    let square = Rect::from_center_size(start + vec2(PAD / 2.0, 0.0), vec2(PAD, PAD));
    ui.painter().extend(match Dash::of_series(index) {
        _ if !is_line => vec![Shape::rect_filled(square, 2.0, fill)],
        Dash::Solid => vec![Shape::line_segment(ends, (LINE_WIDTH, fill))],
        Dash::Dashed(length) => Shape::dashed_line(&ends, (LINE_WIDTH, fill), length, length * 0.6),
        Dash::Dotted(spacing) => {
            Shape::dotted_line(&ends, fill, spacing + LINE_WIDTH, LINE_WIDTH * 0.8)
        }
    });
    ui.painter().galley(
        area.min + vec2(sample + GAP, TIGHT / 2.0),
        galley,
        ui.visuals().text_color(),
    );
}
