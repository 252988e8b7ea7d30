//! The lines under a unit, as a tree of models and wargear.

use super::tokens::{self, Line};
use crate::wh40k::data::lists::listed::{Form, Item};

/// No exporter nests deeper.
const DEEPEST: usize = 8;

/// Nests a unit's lines by their indentation, as far as they have any.
pub(super) fn nest(lines: &[&Line]) -> Vec<Item> {
    let mut top = Vec::new();
    // The columns of the items that a line can still go under, the outermost first.
    let mut open: Vec<usize> = Vec::new();
    for line in lines {
        let items = of_line(line);
        if items.first().is_some_and(|item| item.form == Form::Bearers) {
            // These follow their model's line, however they are indented.
            open.truncate(usize::from(ends_with_counted_line(&top)));
        } else if line.bullet.is_none()
            && line.column == 0
            && items
                .iter()
                .all(|item| item.form == Form::Line && !item.has_wargear())
        {
            // The app gives only the first of some wargear a bullet.
            if !open.is_empty() {
                siblings(&mut top, open.len() - 1).extend(items);
                continue;
            }
        } else {
            let outer = open
                .iter()
                .take_while(|&&column| column < line.column)
                .count();
            open.truncate(outer.min(DEEPEST));
        }
        let takes_parts = items.last().is_some_and(|item| item.form != Form::Bearers);
        siblings(&mut top, open.len()).extend(items);
        if takes_parts {
            open.push(line.column);
        }
    }
    top
}

/// A model's name may have a comma, and then only its first piece has the count.
fn ends_with_counted_line(items: &[Item]) -> bool {
    let last_line = items.last().and_then(|item| item.line);
    let mut pieces = items.iter().rev().take_while(|item| item.line == last_line);
    pieces.any(|item| item.form == Form::Line && item.count.is_some())
}

/// The items at some depth, under the last of each level above.
fn siblings(items: &mut Vec<Item>, depth: usize) -> &mut Vec<Item> {
    if depth == 0 || items.is_empty() {
        return items;
    }
    let last = items.len() - 1;
    siblings(&mut items[last].parts, depth - 1)
}

fn of_line(line: &Line) -> Vec<Item> {
    let has_number = line
        .text
        .starts_with(|letter: char| letter.is_ascii_digit());
    let form = if line.bullet.is_some() || has_number {
        Form::Line
    } else {
        Form::Loose
    };
    let number = Some(line.number);
    if let Some(("", remark)) = tokens::bracketed(&line.text) {
        return several(remark, form, number, 0);
    }
    match tokens::labelled(&line.text) {
        Some((label, value)) if bearers(&line.text).is_none() => {
            let mut item = one(label, form, number, 0);
            item.value = Some(value.to_owned());
            item.parts.extend(several(value, Form::Inline, number, 1));
            vec![item]
        }
        _ => several(&line.text, form, number, 0),
    }
}

/// The items of what stands beside a unit's name or price, with or without brackets.
pub(crate) fn remarks(text: &str, line: usize) -> Vec<Item> {
    let of_remark = |remark: &str| {
        let remark = remark.trim_matches(|letter: char| !letter.is_alphanumeric());
        match remark.strip_prefix("with ").or(remark.strip_prefix("w/")) {
            Some(wargear) => several(wargear.trim(), Form::Inline, Some(line), 1),
            None => several(remark, Form::Bracketed, Some(line), 1),
        }
    };
    text.split(['(', ')', '[', ']'])
        .flat_map(of_remark)
        .collect()
}

/// The items of a text that has commas between them.
pub(super) fn several(text: &str, form: Form, line: Option<usize>, depth: usize) -> Vec<Item> {
    let pieces = tokens::split_outside_brackets(text, &[',', ';']).into_iter();
    let mut items: Vec<Item> = Vec::new();
    for piece in pieces.filter(|piece| piece.contains(char::is_alphanumeric)) {
        if let Some((count, wargear)) = bearers(piece).filter(|_| depth < DEEPEST) {
            items.push(Item {
                count: Some(count),
                parts: vec![one(wargear, Form::Inline, line, depth + 1)],
                ..Item::new("", Form::Bearers, line)
            });
        } else if let Some(last) = items.last_mut().filter(|last| last.form == Form::Bearers) {
            last.parts.push(one(piece, Form::Inline, line, depth + 1));
        } else {
            items.push(one(piece, form, line, depth));
        }
    }
    items
}

/// `5` and the wargear, for `5 with Boltgun`.
fn bearers(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = tokens::plain_count(text)?;
    Some((count, rest.strip_prefix("with ")?))
}

fn one(text: &str, form: Form, line: Option<usize>, depth: usize) -> Item {
    let price = tokens::price(text)
        .filter(|price| price.before.matches('(').count() == price.before.matches(')').count());
    let unpriced = match price {
        Some(price) => format!("{} {}", price.before, price.after),
        None => text.to_owned(),
    };
    let (count, full_name) = tokens::counted(unpriced.trim().trim_end_matches(['*', '.', ' ']));
    let mut item = Item {
        count,
        points: price.map(|price| price.points),
        ..Item::new(full_name, form, line)
    };
    if depth >= DEEPEST {
        return item;
    }
    if let Some((label, value)) = tokens::labelled(full_name) {
        item.name = label.to_owned();
        item.value = Some(value.to_owned());
        item.parts = several(value, Form::Inline, line, depth + 1);
    } else if let Some((name, inside)) = tokens::bracketed(full_name) {
        item.name = name.to_owned();
        item.parts = several(inside, Form::Bracketed, line, depth + 1);
    }
    item
}
