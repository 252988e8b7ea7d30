//! A report as a picture that stands alone, in SVG or PNG.

use super::fonts::TEXT_SIZE;
use super::page::Page;
use super::palette::Palette;
use super::picture::Picture;
use super::svg::Lettering;
use crate::base::{Outcome, Problem};
use crate::files;
use crate::report::{Bounds, Report};
use std::path::Path;

const MOST_NOTES: usize = 12;

/// How a report looks on screen.
#[derive(Clone)]
pub struct Look {
    /// Its colours.
    pub palette: &'static Palette,
    /// For each plot, the part that the player has zoomed to, if any.
    pub zooms: Vec<Option<Bounds>>,
}

impl Look {
    /// Light, with nothing zoomed.
    pub const PLAIN: Self = Self {
        palette: &Palette::LIGHT,
        zooms: Vec::new(),
    };
}

/// Writes the picture to a file, as SVG or PNG by its name.
pub fn export(report: &Report, look: &Look, path: &Path) -> Outcome<()> {
    let bytes = match files::extension(path).as_str() {
        "svg" => svg(report, look).map(String::into_bytes),
        "png" => picture(report, look).and_then(|picture| picture.to_png()),
        _ => Err(Problem::new("a plot's name must end in .svg or .png")),
    };
    files::write_atomically(path, &bytes.map_err(|problem| problem.in_file(path))?)
}

/// The question and the answer, the plots, and beneath them what was counted and how.
pub fn svg(report: &Report, look: &Look) -> Outcome<String> {
    drawing(report, look, Lettering::Text)
}

/// The same in pixels, at twice the size.
pub fn picture(report: &Report, look: &Look) -> Outcome<Picture> {
    Picture::of_svg(&drawing(report, look, Lettering::Outlines)?, 2)
}

fn drawing(report: &Report, look: &Look, lettering: Lettering) -> Outcome<String> {
    if !report.has_picture() {
        return Err(Problem::new("this view has no plot"));
    }
    let palette = look.palette;
    let mut page = Page::new(palette, lettering);
    page.paragraph(&report.caption.subject, 21.0, palette.accent);
    page.paragraph(&report.caption.paragraph(), TEXT_SIZE, palette.faint);
    page.paragraph(&report.verdict, 17.0, palette.ink);
    for warning in report.main_warnings() {
        page.paragraph(&warning, TEXT_SIZE, palette.warning);
    }
    if let Some(table) = report.tables.first()
        && (report.caption.needs_table || report.charts.is_empty())
    {
        page.table(table);
    }
    page.charts(&report.charts, &look.zooms);
    for note in report.notes.iter().take(MOST_NOTES) {
        page.paragraph(note, TEXT_SIZE, palette.ink);
    }
    let method = format!("{} Made with Wargauge.", report.method);
    page.paragraph(&method, TEXT_SIZE, palette.faint);
    Ok(page.into_svg())
}

impl Report {
    /// Whether there is a plot to draw, or else a table.
    pub fn has_picture(&self) -> bool {
        !self.charts.is_empty() || !self.tables.is_empty()
    }
}
