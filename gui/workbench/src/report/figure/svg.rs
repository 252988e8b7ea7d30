//! Shapes as SVG elements.

use super::canvas::{Anchor, Shape};
use super::palette::{Dash, Rgb};

pub(super) fn element(shape: &Shape) -> String {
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
        Shape::Cell { .. } => String::new(),
        Shape::Within {
            from: [x, y],
            to,
            shapes,
        } => {
            let (width, height) = (to[0] - x, to[1] - y);
            let inner: Vec<String> = shapes.iter().map(element).collect();
            format!(
                "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\n{}\n</svg>",
                inner.join("\n")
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
                r#"<text transform="translate({x:.1} {y:.1}){turn} translate(0 {:.1})" font-size="{size}" text-anchor="{side}" fill="{}">{text}</text>"#,
                size * 0.35,
                hex(*colour)
            )
        }
    }
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
