//! BattleScribe's data model, read from XML or JSON into one tree. Unknown keys are passed over.

mod json;
mod node;
mod system;
mod xml;

pub(crate) use node::{Key, List, Node, POINTS};
pub(crate) use system::{edition_in, edition_of, other_game, system_of};

use crate::base::{Outcome, Problem};

/// Whether a text is XML or JSON, and not a list in words.
pub(crate) fn is_markup(text: &str) -> bool {
    let text = text.trim();
    let is_xml = text.starts_with('<') && text.ends_with('>')
        || ["<?xml", "<roster", "<catalogue", "<gameSystem"]
            .iter()
            .any(|start| text.starts_with(start));
    let is_json = text
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    is_xml || is_json
}

/// A text with its comments blanked out, if they are all that keeps it from being JSON.
pub(crate) fn without_comments(text: String) -> String {
    if is_markup(&text) || !text.trim_start().starts_with(['/', '#', '{']) {
        return text;
    }
    let mut blanked = text.clone();
    match json_strip_comments::strip(&mut blanked) {
        Ok(()) if is_markup(&blanked) => blanked,
        Ok(()) | Err(_) => text,
    }
}

/// Whether a text can be BattleScribe's. JSON without the key of a root is another program's file.
pub(crate) fn may_have_root(text: &str) -> bool {
    text.trim_start().starts_with('<') || has_root_key(text)
}

/// Whether some JSON has the key of a catalogue, a game system or a roster.
pub(crate) fn has_root_key(text: &str) -> bool {
    let keys = ["\"catalogue\"", "\"gameSystem\"", "\"roster\""];
    keys.iter().any(|key| text.contains(key))
}

/// Reads a catalogue, a game system or a roster.
pub(crate) fn parse(text: &str) -> Outcome<Node> {
    let text = text.trim_start();
    let root = if text.starts_with('<') {
        xml::parse(text)?
    } else {
        json::parse(text)?
    };
    let root = root
        .filter(|_| may_have_root(text))
        .filter(|root| matches!(root.list, List::Catalogue | List::GameSystem | List::Roster))
        .ok_or_else(|| Problem::new("is neither a BSData catalogue nor a roster"))?;
    root.check_lengths()?;
    system::refuse_other_games(&root)?;
    Ok(root)
}
