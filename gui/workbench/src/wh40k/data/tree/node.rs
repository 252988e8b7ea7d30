//! One node of a catalogue or a roster, and the keys that Wargauge reads.

use crate::base::{Outcome, limits};
use std::sync::Arc;

/// The id of the points cost, in both editions.
pub(crate) const POINTS: &str = "51b2-306e-1021-d207";

/// The largest real catalogue has under 100,000.
pub(super) const MOST_NODES: u32 = 2_000_000;

/// Declares an enum, with the spelling of each variant in the files.
macro_rules! spelled {
    ($(#[$doc:meta])* enum $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant,)*
        }

        impl $name {
            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

spelled! {
    /// A root, or a list of nodes inside another.
    enum List {
        Catalogue = "catalogue",
        GameSystem = "gameSystem",
        Roster = "roster",
        CatalogueLinks = "catalogueLinks",
        Entries = "selectionEntries",
        Groups = "selectionEntryGroups",
        EntryLinks = "entryLinks",
        SharedEntries = "sharedSelectionEntries",
        SharedGroups = "sharedSelectionEntryGroups",
        SharedProfiles = "sharedProfiles",
        SharedRules = "sharedRules",
        SharedInfoGroups = "sharedInfoGroups",
        Profiles = "profiles",
        Rules = "rules",
        InfoGroups = "infoGroups",
        InfoLinks = "infoLinks",
        CategoryLinks = "categoryLinks",
        CategoryEntries = "categoryEntries",
        Costs = "costs",
        Constraints = "constraints",
        Modifiers = "modifiers",
        ModifierGroups = "modifierGroups",
        Conditions = "conditions",
        ConditionGroups = "conditionGroups",
        LocalConditionGroups = "localConditionGroups",
        Repeats = "repeats",
        Characteristics = "characteristics",
        Forces = "forces",
        Selections = "selections",
        Categories = "categories",
        Associations = "associations",
        CostLimits = "costLimits",
    }
}

spelled! {
    /// A value of a node.
    enum Key {
        Id = "id",
        Name = "name",
        Type = "type",
        Target = "targetId",
        Hidden = "hidden",
        Value = "value",
        Field = "field",
        Scope = "scope",
        Child = "childId",
        Deep = "includeChildSelections",
        TypeName = "typeName",
        TypeId = "typeId",
        Text = "$text",
        Description = "description",
        Join = "join",
        Affects = "affects",
        DefaultEntry = "defaultSelectionEntryId",
        DefaultAmount = "defaultAmount",
        Library = "library",
        ImportRoots = "importRootEntries",
        System = "gameSystemId",
        Repeats = "repeats",
        RoundUp = "roundUp",
        Min = "min",
        Argument = "arg",
        Number = "number",
        To = "to",
        CatalogueName = "catalogueName",
        SystemName = "gameSystemName",
        Group = "group",
        Doubt = "wargaugeDoubt",
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    /// The list that it is in, or for a root what it is.
    pub(crate) list: List,
    values: Vec<(Key, Box<str>)>,
    pub(crate) children: Vec<Arc<Node>>,
}

impl Node {
    pub(super) fn new(list: List) -> Self {
        Self {
            list,
            values: Vec::new(),
            children: Vec::new(),
        }
    }

    /// A node that is made here, and not read from a file.
    pub(crate) fn of<'a>(list: List, values: impl IntoIterator<Item = (Key, &'a str)>) -> Self {
        let values = values.into_iter();
        values.fold(Self::new(list), |node, (key, value)| node.and(key, value))
    }

    /// The same with one more value.
    pub(crate) fn and(mut self, key: Key, value: &str) -> Self {
        self.set(key, value);
        self
    }

    /// The same with more children.
    pub(crate) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children.into_iter().map(Arc::new));
        self
    }

    /// Most flags are false, and absent reads as false.
    pub(super) fn set(&mut self, key: Key, value: &str) {
        if value != "false" || key == Key::Value {
            self.values.push((key, value.into()));
        }
    }

    /// Refuses a name or a text that is too long, here or below.
    pub(super) fn check_lengths(&self) -> Outcome<()> {
        for (key, value) in &self.values {
            // A modifier's value may become a name, or a rule's wording.
            let is_text = matches!(key, Key::Text | Key::Description)
                || *key == Key::Value && !matches!(self.get(Key::Field), "name" | "annotation");
            if is_text {
                limits::text(value)?;
            } else {
                limits::name(value)?;
            }
        }
        let mut children = self.children.iter();
        children.try_for_each(|child| child.check_lengths())
    }

    pub(crate) fn get(&self, key: Key) -> &str {
        self.given(key).unwrap_or_default()
    }

    /// A value that is there, even if it is empty.
    pub(crate) fn given(&self, key: Key) -> Option<&str> {
        self.values
            .iter()
            .find(|(own, _)| *own == key)
            .map(|(_, value)| &**value)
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

    pub(crate) fn has(&self, list: List) -> bool {
        self.all(list).next().is_some()
    }

    pub(crate) fn is_profile(&self) -> bool {
        matches!(self.list, List::Profiles | List::SharedProfiles)
    }

    /// Its cost in points. Other kinds of cost are ignored.
    pub(crate) fn points(&self) -> Option<f64> {
        self.all(List::Costs)
            .find(|cost| cost.get(Key::TypeId) == POINTS || cost.name() == "pts")?
            .number(Key::Value)
    }
}
