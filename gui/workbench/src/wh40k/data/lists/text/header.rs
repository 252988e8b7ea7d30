//! What a list says about the army as a whole.

use super::tokens::{self, Line};
use super::words;
use crate::base::names;
use crate::wh40k::data::tree::edition_in;

#[derive(Debug, Default)]
pub(crate) struct Header {
    pub(crate) title: String,
    /// The prices that it states for the army.
    pub(crate) totals: Vec<u32>,
    pub(crate) limit: Option<u32>,
    pub(crate) edition: Option<u8>,
    /// The faction, the detachment and the like.
    pub(crate) details: Vec<String>,
    /// Every piece of its text, any of which may name the army. These are not kept, since a
    /// player's name may be among them.
    pub(crate) clues: Vec<String>,
    has_title_line: bool,
}

impl Header {
    /// Reads a line that belongs to no unit.
    pub(super) fn read(&mut self, line: &Line) {
        let text = line.text.as_str();
        self.gather_clues(text);
        let price = tokens::price(text);
        let setting = tokens::labelled(text).filter(|(label, _)| tokens::price(label).is_none());
        if price.is_none()
            && text.len() < 40
            && let Some(edition) = edition_in(text)
        {
            self.edition = Some(edition);
        } else if let Some((label, value)) = setting
            && self.read_setting(label, value, line)
        {
            // The setting has been taken in.
        } else if let Some(price) = price {
            self.read_price(price.before, price.points, line.has_heading_marks);
        } else if self.has_title_line && setting.is_none() && !line.has_heading_marks {
            self.details.push(text.to_owned());
        }
    }

    /// Says whether the label is a known one.
    fn read_setting(&mut self, label: &str, value: &str, line: &Line) -> bool {
        if words::TOTAL.has(label) {
            self.totals.push(tokens::number(value));
        } else if words::LIMIT.has(label) {
            let stated = tokens::bracketed(value).map_or(value, |(_, inside)| inside);
            self.limit = Some(tokens::number(stated))
                .filter(|&limit| limit > 0)
                .or(self.limit);
        } else if words::TITLE.has(label) {
            self.title = value.to_owned();
        } else if words::ARMY_LABELS.is_in(label) && tokens::price(value).is_none() {
            let is_shouted = line.has_heading_marks;
            self.details
                .push(if is_shouted { value } else { &line.text }.to_owned());
        } else {
            // A tournament header's other lines repeat the body, or name the player.
            return line.has_heading_marks;
        }
        true
    }

    fn read_price(&mut self, name: &str, points: u32, has_heading_marks: bool) {
        let is_limit = words::BATTLE_SIZES.has(name)
            || self.has_title_line && !has_heading_marks && points.is_multiple_of(250);
        if is_limit {
            self.limit = Some(points);
        } else if has_heading_marks
            && (self.has_title_line || names::fold(name).starts_with("armyroster"))
        {
            self.totals.push(points);
        } else if !self.has_title_line {
            self.has_title_line = true;
            self.title = name.to_owned();
            self.totals.push(points);
        }
    }

    /// A name can stand alone, after a label, in brackets, or between dashes in a title.
    fn gather_clues(&mut self, text: &str) {
        self.clues.push(text.to_owned());
        for piece in text.split([':', '(', ')', '[', ']', ',', '|', '/']) {
            self.clues.push(piece.trim().to_owned());
            if piece.contains(" - ") {
                self.clues.extend(
                    piece
                        .split(" - ")
                        .map(|part| part.trim_matches([' ', '-']).to_owned()),
                );
            }
        }
    }
}
