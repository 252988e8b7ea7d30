//! What a list says about the army as a whole.

use super::tokens::{self, Line};
use super::words;
use crate::base::names;
use crate::wh40k::data::lists::detachments::Mentions;
use crate::wh40k::data::lists::listed::{Form, Item, Listed};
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
    pub(crate) detachments: Mentions,
    /// The unit that it calls the Warlord.
    warlord: String,
    /// The enhancements that it gives out, each as in `Relic (on Char1: Boss)` or `Relic (Nob)`.
    enhancements: Vec<String>,
    has_title_line: bool,
}

impl Header {
    /// Reads a line that belongs to no unit.
    pub(super) fn read(&mut self, line: &Line) {
        let title = self.title.clone();
        self.read_by_its_form(line);
        let text = line.text.clone();
        if self.title != title {
            self.detachments.title = text;
        } else if let Some(names) = detachments_in(&text) {
            self.detachments.stated.push(names.to_owned());
        } else {
            self.detachments.others.push(text);
        }
    }

    /// Takes note of a heading that may yet name the army or a detachment.
    pub(super) fn note_names_in(&mut self, heading: &str) {
        self.gather_clues(heading);
        self.detachments.others.push(heading.to_owned());
    }

    /// Gives the units whatever only the header says of them.
    pub(super) fn hand_out(&self, units: &mut [Listed]) {
        let says = |units: &[Listed], test: &dyn Fn(&Item) -> bool| {
            let mut items = units.iter().flat_map(|unit| &unit.items);
            items.any(|item| item.has_any(test))
        };
        if !says(units, &|item| words::WARLORD.has(&item.name))
            && let Some(unit) = unit_called(&self.warlord, units)
        {
            unit.items.push(Item::new("Warlord", Form::Line, None));
        }
        for (name, bearer) in (self.enhancements.iter()).filter_map(|own| tokens::bracketed(own)) {
            let key = names::singular(names::untagged(name));
            let names_it = |item: &Item| names::singular(&item.full_name).contains(&key);
            if !says(units, &names_it)
                && let Some(unit) = unit_called(bearer.trim_start_matches("on "), units)
            {
                unit.items.push(Item {
                    value: Some(name.to_owned()),
                    parts: vec![Item::new(name, Form::Inline, None)],
                    ..Item::new("Enhancement", Form::Line, None)
                });
            }
        }
    }

    fn read_by_its_form(&mut self, line: &Line) {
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
        } else if words::WARLORD.has(label) {
            self.warlord = value.to_owned();
        } else if words::ENHANCEMENT.has(label) {
            let all = value.replace("), ", ") & ");
            self.enhancements
                .extend(all.split(" & ").map(str::to_owned));
        } else if (words::ARMY_LABELS.is_in(label) || words::DETACHMENT.is_in(label))
            && tokens::price(value).is_none()
        {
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
                let parts = piece.split(" - ");
                (self.clues).extend(parts.map(|part| part.trim_matches([' ', '-']).to_owned()));
            }
        }
    }
}

/// The names in `Detachment: A, B` and in `A and B (3 Detachment Points)`.
fn detachments_in(text: &str) -> Option<&str> {
    match (tokens::labelled(text), tokens::bracketed(text)) {
        (Some((label, names)), _) if words::DETACHMENT.is_in(label) => {
            let is_of_something_else = ["rule", "point"]
                .iter()
                .any(|word| names::fold(label).contains(word));
            (!is_of_something_else && !names.is_empty()).then_some(names)
        }
        (_, Some((names, cost))) if words::DETACHMENT.is_in(cost) => Some(names),
        _ => None,
    }
}

/// The unit that a header calls `Char1: Boss`, or only `Boss`.
fn unit_called<'u>(name: &str, units: &'u mut [Listed]) -> Option<&'u mut Listed> {
    let reference = tokens::reference(name);
    let key = names::singular(tokens::without_reference(name));
    let namesakes = units
        .iter_mut()
        .filter(|unit| names::singular(&unit.name) == key);
    namesakes.min_by_key(|unit| unit.reference != reference)
}
