//! A report's plots as an SVG or PNG file.

use super::canvas::{Canvas, TEXT_SIZE, fitted, text_width, wrapped};
use super::{Anchor, Dash, Palette, Picture, Rgb, Shape, least_height, most_height, shapes};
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
    let (height, paper, words) = (
        (page.height + MARGIN / 2.0).ceil(),
        hex(palette.paper),
        group(0.0, &page.shapes),
    );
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
            (x, page.height) = (0.0, page.height + 20.0);
        }
        let (y, colour) = (page.height + 6.0, page.palette.series(index));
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
    page.height += if x > 0.0 { 24.0 } else { 0.0 };
}

fn group(top: f32, shapes: &[Shape]) -> String {
    let elements: String = shapes.iter().map(|shape| element(shape) + "\n").collect();
    format!("<g transform=\"translate({MARGIN} {top:.1})\">\n{elements}</g>\n")
}

fn element(shape: &Shape) -> String {
    let path = |points: &[[f32; 2]]| {
        points
            .iter()
            .map(|[x, y]| format!("{x:.1},{y:.1}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    match shape {
        Shape::Box {
            from: [x, y],
            to,
            colour,
            ..
        } => format!(
            r#"<rect x="{x:.2}" y="{y:.2}" width="{:.2}" height="{:.2}" fill="{}" shape-rendering="crispEdges"/>"#,
            to[0] - x + 0.01,
            to[1] - y + 0.01,
            hex(*colour)
        ),
        Shape::Line {
            points,
            colour,
            width,
            dash,
        } => {
            let pattern = match dash {
                Dash::Solid => String::new(),
                Dash::Dashed(length) => {
                    format!(r#" stroke-dasharray="{length} {:.1}""#, length * 0.6)
                }
                Dash::Dotted(spacing) => {
                    format!(r#" stroke-dasharray="0.8 {spacing}" stroke-linecap="round""#)
                }
            };
            format!(
                r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}"{pattern}/>"#,
                path(points),
                hex(*colour)
            )
        }
        Shape::Band {
            outline,
            colour,
            opacity,
        } => {
            format!(
                r#"<polygon points="{}" fill="{}" opacity="{opacity}"/>"#,
                path(outline),
                hex(*colour)
            )
        }
        Shape::Dot { at: [x, y], colour } => {
            format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="{}"/>"#,
                hex(*colour)
            )
        }
        Shape::Text {
            at: [x, y],
            text,
            size,
            colour,
            anchor,
        } => {
            let (side, turn) = match anchor {
                Anchor::Start => ("start", ""),
                Anchor::Middle => ("middle", ""),
                Anchor::End => ("end", ""),
                Anchor::Upright => ("middle", " rotate(-90)"),
            };
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            format!(
                r#"<text transform="translate({x:.1} {y:.1}){turn}" y="{:.1}" font-size="{size}" text-anchor="{side}" fill="{}">{text}</text>"#,
                size * 0.35,
                hex(*colour)
            )
        }
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
