//! Reads damaged settings piece by piece, so that a fault costs only the value that it is in.

use super::Settings;
use crate::files;
use crate::wh40k::units::Corrections;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(super) fn settings(text: &str) -> Settings {
    let mut settings = Settings::default();
    for (key, value) in pieces(text).iter().filter_map(|pair| pair.split_once(':')) {
        match crate::base::names::fold(key).as_str() {
            "theme" => settings.theme = one(value).unwrap_or_default(),
            "catalogues" => settings.catalogues = one(value),
            "datacards" => settings.datacards = one(value),
            "corrections" => settings.corrections = Corrections::from_iter(each(value)),
            "unitfiles" => settings.unit_files = each(value),
            "recent" => settings.recent = each(value),
            _ => {}
        }
    }
    settings
}

/// YAML reads JSON, and forgives a comma too many.
fn one<T: DeserializeOwned>(text: &str) -> Option<T> {
    let tree: Value = serde_saphyr::from_str(text.trim()).ok()?;
    (!tree.is_null()).then(|| files::from_tree(&tree).ok())?
}

fn each<T: DeserializeOwned>(text: &str) -> Vec<T> {
    if !text.trim_start().starts_with('[') {
        return Vec::from_iter(one(text));
    }
    pieces(text).into_iter().filter_map(one).collect()
}

/// The members of the first table or list in a text. A comma parts them, and so does the end of a line.
fn pieces(text: &str) -> Vec<&str> {
    let inside = text.split_once(['{', '[']).unwrap_or_default().1;
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut depth = 0u32;
    let mut is_quoted = false;
    let mut is_escaped = false;
    for (index, letter) in inside.char_indices() {
        // No text in JSON goes over a line's end, so one that is left open ends there.
        is_quoted &= letter != '\n';
        match letter {
            '"' if !is_escaped => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '{' | '[' => depth += 1,
            '}' | ']' if depth > 0 => depth -= 1,
            ',' | '\n' | '}' | ']' if depth == 0 => {
                pieces.push(inside[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    pieces.push(inside[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
