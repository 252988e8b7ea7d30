//! Reads the JSON encoding straight into nodes, with no tree in between.

use super::node::{Key, List, MOST_NODES, Node};
use crate::base::{Outcome, Problem};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::sync::Arc;

pub(super) fn parse(text: &str) -> Outcome<Option<Node>> {
    let mut outside = Node::new(List::Catalogue);
    let mut nodes = 0;
    let mut reader = serde_json::Deserializer::from_str(text);
    let read = Member {
        parent: &mut outside,
        key: None,
        list: Some(List::Catalogue),
        nodes: &mut nodes,
    }
    .deserialize(&mut reader);
    read.and_then(|()| reader.end())
        .map_err(|error| Problem::new(format!("not valid JSON: {error}")))?;
    // The file's outer object holds the root under a key that says what it is.
    Ok(last_child(outside).and_then(last_child))
}

fn last_child(mut node: Node) -> Option<Node> {
    Arc::into_inner(node.children.pop()?)
}

/// Adds a JSON value to its parent: a scalar under its key, and objects to their list.
struct Member<'a> {
    parent: &'a mut Node,
    key: Option<Key>,
    list: Option<List>,
    nodes: &'a mut u32,
}

impl<'de> DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.key.is_none() && self.list.is_none() {
            deserializer.deserialize_ignored_any(IgnoredAny).map(drop)
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

macro_rules! scalars_as_text {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E: serde::de::Error>(self, value: $type) -> Result<(), E> {
            self.visit_str(&value.to_string())
        }
    )*};
}

impl<'de> Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars_as_text!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64)
    );

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        if let Some(key) = self.key {
            self.parent.set(key, text);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items
            .next_element_seed(Member {
                parent: self.parent,
                key: None,
                list: self.list,
                nodes: self.nodes,
            })?
            .is_some()
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        *self.nodes += 1;
        if *self.nodes > MOST_NODES {
            return Err(serde::de::Error::custom(
                "it has more than two million entries",
            ));
        }
        let mut node = Node::new(self.list.unwrap_or(List::Catalogue));
        while let Some(Name(key, list)) = entries.next_key()? {
            entries.next_value_seed(Member {
                parent: &mut node,
                key,
                list,
                nodes: self.nodes,
            })?;
        }
        if self.list.is_some() {
            self.parent.children.push(Arc::new(node));
        }
        Ok(())
    }
}

/// What a JSON key means, found without copying it.
struct Name(Option<Key>, Option<List>);

impl<'de> serde::Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Self(None, None))
    }
}

impl Visitor<'_> for Name {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(Key::named(text), List::named(text)))
    }
}
