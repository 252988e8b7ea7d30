//! Shapes as SVG elements.

use super::canvas::{Anchor, Shape};
use super::fonts::{TEXT_SIZE, has_every_letter, runs, with_layout};
use super::palette::{Dash, Rgb};
use itertools::Itertools;
use parley::{GlyphRun, Layout};
use regex_lite::Regex;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::borrow::Cow;
use std::sync::LazyLock;

/// How text is written.
#[derive(Clone, Copy)]
pub(super) enum Lettering {
    /// As text, which a viewer draws with its own fonts.
    Text,
    /// As the outlines of its letters, which need no font.
    Outlines,
}

pub(super) fn element(shape: &Shape, lettering: Lettering) -> String {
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
            let mut inner = shapes.iter().map(|shape| element(shape, lettering));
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
            let (share_before, turn) = match anchor {
                Anchor::Start => (0.0, ""),
                Anchor::Middle => (0.5, ""),
                Anchor::End => (1.0, ""),
                Anchor::Upright => (0.5, " rotate(-90)"),
            };
            let text = with_numbers_in_order(text);
            let (width, letters) = with_layout(&text, None, |layout| {
                let letters = match lettering {
                    Lettering::Text => text_element(&text, layout),
                    Lettering::Outlines => runs(layout).filter_map(outlines).collect(),
                };
                (layout.full_width(), letters)
            });
            format!(
                r#"<g transform="translate({x:.1} {y:.1}){turn} scale({}) translate({:.1} {:.1})" fill="{}">{letters}</g>"#,
                size / TEXT_SIZE,
                -share_before * width,
                TEXT_SIZE * 0.35,
                hex(*colour)
            )
        }
    }
}

fn path(points: &[[f32; 2]]) -> String {
    let mut pairs = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}"));
    pairs.join(" ")
}

/// In `NAME: 10 points`, Unicode would put the number to the left of a Hebrew or Arabic name.
/// A left-to-right mark after the name keeps the number in the sentence.
fn with_numbers_in_order(text: &str) -> Cow<'_, str> {
    static NAME_THEN_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("([\u{590}-\u{8ff}])([:,] [0-9]| [(+] ?[0-9])").expect("the pattern is valid")
    });
    NAME_THEN_NUMBER.replace_all(text, "${1}\u{200e}${2}")
}

fn text_element(text: &str, layout: &Layout<()>) -> String {
    // The viewer may have a wider font, which must fit the same room.
    let length = if has_every_letter(layout) {
        let width = layout.full_width();
        format!(r#" textLength="{width:.1}" lengthAdjust="spacingAndGlyphs""#)
    } else {
        String::new()
    };
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    format!(r#"<text font-size="{TEXT_SIZE}"{length}>{text}</text>"#)
}

/// A path for each glyph, or `None` if the font cannot be read.
fn outlines(run: GlyphRun<'_, ()>) -> Option<String> {
    let font = run.run().font();
    let glyphs = FontRef::from_index(font.data.as_ref(), font.index)
        .ok()?
        .outline_glyphs();
    let variation: Vec<_> = (run.run().normalized_coords().iter())
        .map(|axis| NormalizedCoord::from_bits(axis.to_bits()))
        .collect();
    let paths = run.positioned_glyphs().filter_map(|glyph| {
        let mut pen = SvgPen::with_precision(2);
        let style = (Size::new(TEXT_SIZE), LocationRef::new(&variation));
        let outline = glyphs.get(GlyphId::new(glyph.id))?;
        outline.draw(style, &mut pen).ok()?;
        // In a font, y runs upwards.
        let (x, y) = (glyph.x, glyph.y - run.baseline());
        Some(format!(
            r#"<path transform="matrix(1 0 0 -1 {x:.2} {y:.2})" d="{pen}"/>"#
        ))
    });
    Some(paths.collect())
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
