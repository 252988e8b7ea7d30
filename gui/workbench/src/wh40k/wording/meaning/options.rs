//! The options of a rule: which one is being read, whether it is free, and what it is called.

use super::scope::Scope;
use crate::wh40k::units::ClauseSpec;
use itertools::Itertools;

/// Starts the name of an option that the rule does not name.
const UNNAMED: char = '#';
/// Stands between the name of an option and that of a choice within it.
const WITHIN: char = '\u{1}';
/// Starts the name of a row of a table.
const ROW: &str = "On a ";

#[derive(Default)]
pub(super) struct Options {
    /// The limits of the sentence that offered them, if the sections or items to come are options.
    pub(super) offer: Option<Scope>,
    /// The name that the rule gives the option being read.
    named: String,
    /// Whether that is an item of a list, which ends with its line.
    is_an_item: bool,
    /// The unnamed option being read, which may be one within the named.
    unnamed: String,
    /// Whether the named option has offered a choice of its own.
    has_inner_offer: bool,
    count: usize,
}

impl Options {
    /// The option that is being read, or nothing.
    pub(super) fn current(&self) -> String {
        within(&self.named, &self.unnamed)
    }

    pub(super) fn is_in_named(&self) -> bool {
        !self.named.is_empty()
    }

    /// Whether it is one of the sections or items that were offered, and no choice within a sentence.
    pub(super) fn is_in_offered(&self) -> bool {
        self.offer.is_some() && !self.current().is_empty()
    }

    pub(super) fn start_named(&mut self, name: &str, is_an_item: bool) {
        self.is_an_item = is_an_item;
        name.clone_into(&mut self.named);
        self.unnamed.clear();
        self.has_inner_offer = false;
    }

    pub(super) fn start_unnamed(&mut self) {
        self.unnamed = self.next_unnamed();
    }

    /// A line that is no item ends the list, and any option that was an item of it.
    pub(super) fn end_list(&mut self) {
        self.unnamed.clear();
        if self.is_an_item {
            self.named.clear();
        }
    }

    /// Takes note that the items to come are options, within the named one if there is any.
    pub(super) fn make_offer(&mut self, scope: &Scope) {
        if self.is_in_named() {
            self.has_inner_offer = true;
        } else {
            self.offer = Some(scope.clone());
        }
    }

    /// Whether an item of a list, with no name of its own, is an option.
    pub(super) fn takes_items(&self) -> bool {
        if self.is_in_named() {
            self.has_inner_offer
        } else {
            self.offer.is_some()
        }
    }

    fn next_unnamed(&mut self) -> String {
        self.count += 1;
        format!("{UNNAMED}{}", self.count)
    }

    /// A new option for one of the things that a sentence offers.
    pub(super) fn one_in_sentence(&mut self) -> String {
        let inner = self.next_unnamed();
        within(&self.current(), &inner)
    }

    /// The option for some faces of a die, since only one row of a table holds at a time.
    pub(super) fn row(&self, (lowest, highest): (u8, u8)) -> String {
        let faces = match highest {
            _ if lowest == highest => lowest.to_string(),
            6 => format!("{lowest}+"),
            _ => format!("{lowest}-{highest}"),
        };
        within(&self.current(), &format!("{ROW}{faces}"))
    }
}

fn within(outer: &str, inner: &str) -> String {
    let parts = [outer, inner].into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(&WITHIN.to_string())
}

/// A rule has one row of options, so each choice within an option gets all that the option itself gives.
pub(super) fn flattened(clauses: Vec<ClauseSpec>) -> Vec<ClauseSpec> {
    let options: Vec<String> = clauses
        .iter()
        .map(|clause| clause.option.clone())
        .unique()
        .collect();
    let is_within = |inner: &str, outer: &str| {
        (inner.strip_prefix(outer)).is_some_and(|rest| rest.starts_with(WITHIN))
    };
    let mut flat = Vec::new();
    for clause in clauses {
        let innermost = options.iter().filter(|option| {
            is_within(option, &clause.option)
                && !options.iter().any(|other| is_within(other, option))
        });
        let copies: Vec<ClauseSpec> = innermost
            .map(|option| ClauseSpec {
                option: option.clone(),
                ..clause.clone()
            })
            .collect();
        flat.extend(if copies.is_empty() {
            vec![clause]
        } else {
            copies
        });
    }
    flat
}

/// Calls each unnamed option by what it gives. A table with one row has nothing to choose.
pub(super) fn name_the_unnamed(clauses: &mut [ClauseSpec]) {
    let options: Vec<String> = (clauses.iter().map(|clause| clause.option.clone()))
        .filter(|option| !option.is_empty())
        .unique()
        .collect();
    for (index, option) in options.iter().enumerate() {
        let first = clauses.iter().find(|clause| clause.option == *option);
        let gifts = first.map(ClauseSpec::gifts_in_words).unwrap_or_default();
        let named = option.split(WITHIN).map(|part| {
            if part.starts_with(UNNAMED) {
                &*gifts
            } else {
                part
            }
        });
        let mut name = named.unique().join(", ");
        if options.len() == 1 && name.starts_with(ROW) {
            name.clear();
        } else if name != *option && clauses.iter().any(|clause| clause.option == name) {
            name = format!("{name} ({})", index + 1);
        }
        for clause in clauses.iter_mut().filter(|clause| clause.option == *option) {
            clause.option.clone_from(&name);
        }
    }
}
