//! Reads the XML encoding.

use super::node::{Key, List, MOST_NODES, Node};
use crate::base::{Outcome, Problem};
use std::sync::Arc;

const DEEPEST: usize = 120;

pub(super) fn parse(text: &str) -> Outcome<Option<Node>> {
    if is_too_deep(text) {
        return Err(Problem::new(format!("is nested more than {DEEPEST} deep")));
    }
    let options = roxmltree::ParsingOptions {
        nodes_limit: MOST_NODES,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| Problem::new(format!("not valid XML: {error}")))?;
    let root = document.root_element();
    Ok(List::named(root.tag_name().name()).map(|list| convert(root, list)))
}

fn convert(element: roxmltree::Node<'_, '_>, list: List) -> Node {
    let mut node = Node::new(list);
    for attribute in element.attributes() {
        if let Some(key) = Key::named(attribute.name()) {
            node.set(key, attribute.value());
        }
    }
    if list == List::Characteristics {
        node.set(Key::Text, element.text().unwrap_or_default());
    }
    for wrapper in element.children() {
        if wrapper.has_tag_name("description") {
            node.set(Key::Description, wrapper.text().unwrap_or_default());
        }
        let Some(list) = List::named(wrapper.tag_name().name()) else {
            continue;
        };
        for item in wrapper.children().filter(roxmltree::Node::is_element) {
            node.children.push(Arc::new(convert(item, list)));
        }
    }
    node
}

/// The parser recurses, so the depth is measured first.
fn is_too_deep(text: &str) -> bool {
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !closes_itself(tag) {
            depth += 1;
        }
        if depth > DEEPEST {
            return true;
        }
    }
    false
}

/// Whether a tag ends in `/>`. A `>` in quotes does not end it.
fn closes_itself(tag: &str) -> bool {
    let mut quote = None;
    for (index, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return tag[..index].ends_with('/'),
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(opening), _) if opening == byte => quote = None,
            _ => {}
        }
    }
    false
}
