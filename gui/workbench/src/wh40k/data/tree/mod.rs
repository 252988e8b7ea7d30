//! BattleScribe's data model, read from XML or JSON into one tree. Unknown keys are passed over.

mod json;
mod node;
mod system;
mod xml;

pub(crate) use node::{Key, List, Node, POINTS};
pub(crate) use system::{edition_in, edition_of, system_of};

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

/// Reads a catalogue, a game system or a roster.
pub(crate) fn parse(text: &str) -> Outcome<Node> {
    let text = text.trim_start();
    let root = if text.starts_with('<') {
        xml::parse(text)?
    } else {
        json::parse(text)?
    };
    let root = root
        .filter(|root| matches!(root.list, List::Catalogue | List::GameSystem | List::Roster))
        .ok_or_else(|| Problem::new("is neither a BSData catalogue nor a roster"))?;
    system::refuse_other_games(&root)?;
    Ok(root)
}
