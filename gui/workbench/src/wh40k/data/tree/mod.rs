//! BattleScribe's data model, read from XML or JSON into one tree. Unknown keys are passed over.

use crate::base::{Outcome, Problem};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::sync::Arc;

const DEEPEST: usize = 120;
/// The largest real catalogue has under 100,000.
const MOST_NODES: u32 = 2_000_000;

macro_rules! named {
    ($name:ident: $($variant:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant),* }

        impl $name {
            fn named(name: &str) -> Option<Self> {
                match name { $($text => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

named!(List: Catalogue "catalogue" GameSystem "gameSystem" Roster "roster" CatalogueLinks "catalogueLinks"
    Entries "selectionEntries" Groups "selectionEntryGroups" EntryLinks "entryLinks" SharedEntries "sharedSelectionEntries"
    SharedGroups "sharedSelectionEntryGroups" SharedProfiles "sharedProfiles" SharedRules "sharedRules"
    SharedInfoGroups "sharedInfoGroups" Profiles "profiles" Rules "rules" InfoGroups "infoGroups" InfoLinks "infoLinks"
    CategoryLinks "categoryLinks" CategoryEntries "categoryEntries" Costs "costs" Constraints "constraints" Modifiers "modifiers"
    ModifierGroups "modifierGroups" Conditions "conditions" ConditionGroups "conditionGroups"
    LocalConditionGroups "localConditionGroups" Repeats "repeats" Characteristics "characteristics" Forces "forces"
    Selections "selections" Categories "categories" Associations "associations" CostLimits "costLimits");

named!(Key: Id "id" Name "name" Type "type" Target "targetId" Hidden "hidden" Value "value" Field "field" Scope "scope"
    Child "childId" Deep "includeChildSelections" TypeName "typeName" TypeId "typeId" Text "$text" Join "join" Affects "affects"
    DefaultEntry "defaultSelectionEntryId" DefaultAmount "defaultAmount" Library "library" ImportRoots "importRootEntries"
    System "gameSystemId" Repeats "repeats" RoundUp "roundUp" Min "min" Argument "arg" Number "number" To "to"
    CatalogueName "catalogueName");

#[derive(Debug)]
pub(crate) struct Node {
    /// The list that it is in, or for a root what it is.
    pub(crate) list: List,
    values: Vec<(Key, Box<str>)>,
    pub(crate) children: Vec<Arc<Node>>,
}

impl Node {
    fn new(list: List) -> Self {
        Self {
            list,
            values: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Most flags are false, and absent reads as false.
    fn set(&mut self, key: Key, value: &str) {
        if value != "false" || key == Key::Value {
            self.values.push((key, value.into()));
        }
    }

    pub(crate) fn get(&self, key: Key) -> &str {
        self.values
            .iter()
            .find(|(own, _)| *own == key)
            .map_or("", |(_, value)| value)
    }

    pub(crate) fn name(&self) -> &str {
        self.get(Key::Name).trim()
    }

    pub(crate) fn is(&self, key: Key) -> bool {
        self.get(key) == "true"
    }

    pub(crate) fn number(&self, key: Key) -> Option<f64> {
        self.get(key)
            .split(',')
            .next()?
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    pub(crate) fn all(&self, list: List) -> impl Iterator<Item = &Self> + Clone {
        self.children
            .iter()
            .map(Arc::as_ref)
            .filter(move |child| child.list == list)
    }

    /// Its cost in points. Other kinds of cost are ignored.
    pub(crate) fn points(&self) -> Option<f64> {
        self.all(List::Costs)
            .find(|cost| cost.get(Key::TypeId) == POINTS || cost.name() == "pts")?
            .number(Key::Value)
    }
}

/// The id of the points cost, in both editions.
pub(crate) const POINTS: &str = "51b2-306e-1021-d207";

/// The edition of a game system's id.
pub(crate) fn edition_of(system: &str) -> u8 {
    if system == "sys-352e-adc2-7639-d6a9" {
        10
    } else {
        11
    }
}

pub(crate) fn is_markup(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('<') && text.trim_end().ends_with('>')
        || ["<?xml", "<roster", "<catalogue", "<gameSystem"]
            .iter()
            .any(|start| text.starts_with(start))
        || text
            .strip_prefix('{')
            .is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// Reads a catalogue, a game system or a roster.
pub(crate) fn parse(text: &str) -> Outcome<Node> {
    let text = text.trim_start();
    let root = if text.starts_with('<') {
        from_xml(text)?
    } else {
        from_json(text)?
    };
    root.filter(|root| matches!(root.list, List::Catalogue | List::GameSystem | List::Roster))
        .ok_or_else(|| Problem::new("is neither a BSData catalogue nor a roster"))
}

fn from_xml(text: &str) -> Outcome<Option<Node>> {
    fn convert(element: roxmltree::Node<'_, '_>, list: List) -> Node {
        let mut node = Node::new(list);
        element.attributes().for_each(|attribute| {
            Key::named(attribute.name())
                .into_iter()
                .for_each(|key| node.set(key, attribute.value()))
        });
        if list == List::Characteristics {
            node.set(Key::Text, element.text().unwrap_or_default());
        }
        for (wrapper, list) in element
            .children()
            .filter_map(|child| Some((child, List::named(child.tag_name().name())?)))
        {
            node.children.extend(
                wrapper
                    .children()
                    .filter(roxmltree::Node::is_element)
                    .map(|item| Arc::new(convert(item, list))),
            );
        }
        node
    }
    if xml_is_too_deep(text) {
        return Err(Problem::new(format!("is nested more than {DEEPEST} deep")));
    }
    let options = roxmltree::ParsingOptions {
        nodes_limit: MOST_NODES,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| Problem::new(format!("not valid XML: {error}")))?;
    Ok(List::named(document.root_element().tag_name().name())
        .map(|list| convert(document.root_element(), list)))
}

/// The parser recurses, so the depth is measured first.
fn xml_is_too_deep(text: &str) -> bool {
    let mut depth = 0usize;
    text.split('<').skip(1).any(|tag| {
        let mut quote = None;
        let end = tag.bytes().position(|byte| {
            quote = if quote == Some(byte) {
                None
            } else {
                quote.or(Some(byte).filter(|byte| b"\"'".contains(byte)))
            };
            byte == b'>' && quote.is_none()
        });
        match tag.as_bytes().first() {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'?' | b'!') => {}
            _ => depth += usize::from(!end.is_some_and(|end| tag[..end].ends_with('/'))),
        }
        depth > DEEPEST
    })
}

fn from_json(text: &str) -> Outcome<Option<Node>> {
    let (mut outside, mut nodes) = (Node::new(List::Catalogue), 0);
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
    Ok(outside
        .children
        .pop()
        .and_then(Arc::into_inner)
        .and_then(|mut wrapper| wrapper.children.pop())
        .and_then(Arc::into_inner))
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
        self.key
            .into_iter()
            .for_each(|key| self.parent.set(key, text));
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
        self.parent
            .children
            .extend(self.list.map(|_| Arc::new(node)));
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
