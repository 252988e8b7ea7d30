//! Finds a font for each letter of a picture.
//!
//! The renderer's own search gives up on a line that has a ligature, such as "fi", in one font only.

use itertools::Itertools;
use resvg::usvg::fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};
use std::collections::HashMap;

/// The SVG with a font named for each letter that the bundled one lacks, and the fonts to draw it with.
pub(super) fn choose_for(svg: &str) -> (String, Database) {
    let mut fonts = Database::new();
    fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    fonts.set_sans_serif_family("Ubuntu");
    let letters = svg.chars().filter(|letter| !letter.is_ascii()).unique();
    let missing: Vec<char> = letters
        .filter(|&letter| family_with(letter, &fonts).is_none())
        .collect();
    // Looking through them takes time, so it is done only for a name in another script.
    if !missing.is_empty() {
        fonts.load_system_fonts();
    }
    let families: HashMap<char, &str> = missing
        .into_iter()
        .filter_map(|letter| Some((letter, family_with(letter, &fonts)?)))
        .collect();
    // Only the words of a picture have such letters, and none of its markup.
    let mut marked = String::new();
    for (family, run) in &svg.chars().chunk_by(|letter| families.get(letter)) {
        let run: String = run.collect();
        marked += &match family {
            Some(family) => format!("<tspan font-family=\"'{family}'\">{run}</tspan>"),
            None => run,
        };
    }
    (marked, fonts)
}

/// The first family whose plain face has a letter, and whose name can stand in markup.
fn family_with(letter: char, fonts: &Database) -> Option<&str> {
    let has_letter = |face: &&FaceInfo| {
        let glyph = fonts.with_face_data(face.id, |data, index| {
            FontRef::from_index(data, index).ok()?.charmap().map(letter)
        });
        glyph.flatten().is_some()
    };
    fonts
        .faces()
        .filter(|face| face.weight <= Weight::MEDIUM && face.style == Style::Normal)
        .filter(has_letter)
        .filter_map(|face| Some(face.families.first()?.0.as_str()))
        .find(|family| !family.contains(['"', '\'', '<', '&']))
}
