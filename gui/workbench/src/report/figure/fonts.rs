//! Finds fonts for the names in a picture that are in other scripts.
//!
//! The renderer mixes fonts in one piece of text only while they agree on its number of glyphs,
//! which any ligature upsets. So each piece is given one font that has all of it.

use itertools::Itertools;
use resvg::usvg::fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};
use std::collections::HashMap;

const BUNDLED: &str = "Ubuntu";
const TEXT_END: &str = "</text>";

/// The SVG with fonts named for the text that the bundled one lacks, and the fonts to draw it with.
pub(super) fn choose_for(svg: &str) -> (String, Database) {
    let mut fonts = Database::new();
    fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    fonts.set_sans_serif_family(BUNDLED);
    let letters = svg.chars().filter(|letter| !letter.is_ascii()).unique();
    let missing: Vec<char> = letters
        .filter(|&letter| family_with(&[letter], &fonts).is_none())
        .collect();
    // Looking through them takes time, so it is done only when it must be.
    if !missing.is_empty() {
        fonts.load_system_fonts();
    }
    let families: HashMap<char, &str> = missing
        .into_iter()
        .filter_map(|letter| Some((letter, family_with(&[letter], &fonts)?)))
        .collect();
    let with_fonts = |up_to_text_end: &str| {
        let (markup, text) = up_to_text_end.rsplit_once('>')?;
        text.chars().find(|letter| families.contains_key(letter))?;
        let (_, tag) = markup.rsplit_once('<')?;
        // Each piece is anchored by itself, so only text that runs on from its start can have several.
        let pieces = if tag.contains(r#"text-anchor="start""#) {
            in_pieces(text, &families)
        } else {
            piece(text, family_with(&text.chars().collect_vec(), &fonts)?)
        };
        Some(format!("{markup}>{pieces}"))
    };
    let marked = svg
        .split(TEXT_END)
        .map(|part| with_fonts(part).unwrap_or_else(|| part.to_owned()))
        .join(TEXT_END);
    (marked, fonts)
}

/// A space stays with the letter before it, which keeps Arabic and Hebrew words in their order.
fn in_pieces(text: &str, families: &HashMap<char, &str>) -> String {
    let mut family = BUNDLED;
    let runs = text.chars().chunk_by(|letter| {
        if *letter != ' ' {
            family = families.get(letter).unwrap_or(&BUNDLED);
        }
        family
    });
    let pieces = runs.into_iter();
    pieces
        .map(|(family, run)| piece(&run.collect::<String>(), family))
        .collect()
}

/// Stating its `y` is what makes it a piece of its own.
fn piece(text: &str, family: &str) -> String {
    format!(r#"<tspan y="0" font-family="'{family}'">{text}</tspan>"#)
}

/// A family whose plain face has all these letters, and whose name can stand in markup.
fn family_with<'a>(letters: &[char], fonts: &'a Database) -> Option<&'a str> {
    let has_all = |face: &FaceInfo| {
        let found = fonts.with_face_data(face.id, |data, index| {
            let glyphs = FontRef::from_index(data, index).ok()?.charmap();
            Some(letters.iter().all(|&letter| glyphs.map(letter).is_some()))
        });
        found.flatten().unwrap_or(false)
    };
    fonts
        .faces()
        .filter(|face| face.weight <= Weight::MEDIUM && face.style == Style::Normal)
        .filter_map(|face| Some((face, face.families.first()?.0.as_str())))
        .filter(|(_, family)| !family.contains(['"', '\'', '<', '&']))
        .sorted_by_key(|(face, family)| (face.monospaced, !family.contains("Sans")))
        .find_map(|(face, family)| has_all(face).then_some(family))
}
