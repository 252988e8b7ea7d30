//! A report's plots as an SVG or PNG file.

use super::canvas::{Anchor, Shape};
use super::canvas::{Canvas, TEXT_SIZE, fitted, text_width, wrapped};
use super::layout::{least_height, most_height, shapes};
use super::palette::{Dash, Palette, Rgb};
use super::picture::Picture;
use super::svg::{element, hex};
use crate::base::{Outcome, Problem};
use crate::files;
use crate::report::{Chart, Marks, Report};
use std::path::Path;

const WIDTH: f32 = 900.0;
const MARGIN: f32 = 24.0;

/// Writes the plots to a file, as SVG or PNG by its name.
pub fn export(report: &Report, palette: &Palette, path: &Path) -> Outcome<()> {
    let bytes = match files::extension(path).as_str() {
        "svg" => svg(report, palette).map(String::into_bytes),
        "png" => picture(report, palette).and_then(|picture| picture.to_png()),
        _ => Err(Problem::new("a plot's name must end in .svg or .png")),
    };
    files::write_atomically(path, &bytes.map_err(|problem| problem.in_file(path))?)
}

/// The plots one above the other, with the verdict and the method beneath.
pub fn svg(report: &Report, palette: &Palette) -> Outcome<String> {
    if report.charts.is_empty() {
        return Err(Problem::new("this view has no plot"));
    }
    let width = WIDTH - 2.0 * MARGIN;
    let mut page = Canvas {
        width,
        height: MARGIN,
        palette,
        shapes: Vec::new(),
    };
    let mut body = String::new();
    for chart in &report.charts {
        paragraph(&mut page, &chart.title, 17.0, palette.ink);
        legend(&mut page, chart);
        let height = least_height(chart, width)
            .max(if report.charts.len() > 1 {
                300.0
            } else {
                420.0
            })
            .min(most_height(chart, width));
        body += &group(page.height, &shapes(chart, [width, height], palette));
        page.height += height + 16.0;
    }
    paragraph(&mut page, &report.verdict, 14.0, palette.ink);
    paragraph(&mut page, &report.method, TEXT_SIZE, palette.faint);
    let height = (page.height + MARGIN / 2.0).ceil();
    let paper = hex(palette.paper);
    let words = group(0.0, &page.shapes);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"Ubuntu, sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"{paper}\"/>\n{body}{words}</svg>\n"
    ))
}

/// The SVG drawn at twice its size.
pub fn picture(report: &Report, palette: &Palette) -> Outcome<Picture> {
    Picture::of_svg(&svg(report, palette)?, 2)
}

fn paragraph(page: &mut Canvas<'_>, text: &str, size: f32, colour: Rgb) {
    for line in wrapped(text, page.width * TEXT_SIZE / size) {
        page.text(
            [0.0, page.height + size / 2.0],
            &line,
            Anchor::Start,
            size,
            colour,
        );
        page.height += size * 1.4;
    }
    page.height += 6.0;
}

fn legend(page: &mut Canvas<'_>, chart: &Chart) {
    let mut x = 0.0;
    for (index, series) in chart.series().iter().enumerate() {
        let name = fitted(&series.name, page.width - 60.0);
        if x + 44.0 + text_width(&name) > page.width {
            x = 0.0;
            page.height += 20.0;
        }
        let y = page.height + 6.0;
        let colour = page.palette.series(index);
        if matches!(chart.marks, Marks::Lines(_)) {
            page.shapes.push(Shape::Line {
                points: vec![[x, y], [x + 32.0, y]],
                colour,
                width: 2.2,
                dash: Dash::of_series(index),
            });
        } else {
            page.fill(
                [x + 20.0, y - 6.0],
                [x + 32.0, y + 6.0],
                colour,
                String::new(),
            );
        }
        page.label([x + 38.0, y], &name, Anchor::Start);
        x += 56.0 + text_width(&name);
    }
    if !chart.series().is_empty() {
        page.height += 24.0;
    }
}

fn group(top: f32, shapes: &[Shape]) -> String {
    let elements: String = shapes.iter().map(|shape| element(shape) + "\n").collect();
    format!("<g transform=\"translate({MARGIN} {top:.1})\">\n{elements}</g>\n")
}
