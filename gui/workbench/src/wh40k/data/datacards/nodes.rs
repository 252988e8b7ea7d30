//! The parts that a tree of options is made of, as a BSData catalogue has them.

use crate::wh40k::data::tree::{Key, List, Node, POINTS};

/// The id of an option's upper limit, by which a modifier changes it.
pub(super) const MOST: &str = "most";

/// `kind` is `unit`, `model` or `upgrade`.
pub(super) fn entry(kind: &str, id: &str, name: &str) -> Node {
    Node::of(
        List::Entries,
        [(Key::Type, kind), (Key::Id, id), (Key::Name, name)],
    )
}

/// A group of options, which its `default` fills up.
pub(super) fn group(name: &str, default: &str) -> Node {
    Node::of(
        List::Groups,
        [(Key::Name, name), (Key::DefaultEntry, default)],
    )
}

/// How few and how many of an option are taken.
pub(super) fn limits(fewest: u32, most: u32) -> [Node; 2] {
    [("min", "fewest", fewest), ("max", MOST, most)].map(|(kind, id, value)| {
        Node::of(
            List::Constraints,
            [
                (Key::Type, kind),
                (Key::Id, id),
                (Key::Field, "selections"),
                (Key::Value, &value.to_string()),
            ],
        )
    })
}

pub(super) fn cost(points: u32) -> Node {
    Node::of(
        List::Costs,
        [(Key::TypeId, POINTS), (Key::Value, &points.to_string())],
    )
}

pub(super) fn keyword(name: &str) -> Node {
    Node::of(List::CategoryLinks, [(Key::Name, name)])
}

/// A mark by which a test counts options.
pub(super) fn mark(id: &str) -> Node {
    Node::of(List::CategoryLinks, [(Key::Target, id)])
}

/// `kind` is `set`, `increment` or `decrement`.
pub(super) fn modifier(kind: &str, field: &str, value: impl ToString) -> Node {
    Node::of(
        List::Modifiers,
        [
            (Key::Type, kind),
            (Key::Field, field),
            (Key::Value, &value.to_string()),
        ],
    )
}

/// Holds if the `scope` around an option has `atLeast` or `atMost` so many of something.
pub(super) fn test(scope: &str, counted: &str, comparison: &str, value: u32) -> Node {
    counting(List::Conditions, scope, counted, value).and(Key::Type, comparison)
}

/// Repeats a modifier for every so many of something.
pub(super) fn for_every(scope: &str, counted: &str, value: u32) -> Node {
    counting(List::Repeats, scope, counted, value)
}

fn counting(list: List, scope: &str, counted: &str, value: u32) -> Node {
    Node::of(
        list,
        [
            (Key::Field, "selections"),
            (Key::Scope, scope),
            (Key::Child, counted),
            (Key::Deep, "true"),
            (Key::Value, &value.to_string()),
        ],
    )
}

/// A fault that an option has while a test holds.
pub(super) fn error(message: &str, test: Node) -> Node {
    modifier("set", "error", message).with([test])
}

/// Each stat's name is its id too.
pub(super) fn profile<'a>(
    name: &str,
    kind: &str,
    stats: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Node {
    let stats = stats.into_iter().map(|(stat, text)| {
        let values = [(Key::Name, stat), (Key::TypeId, stat), (Key::Text, text)];
        Node::of(List::Characteristics, values)
    });
    Node::of(List::Profiles, [(Key::Name, name), (Key::TypeName, kind)]).with(stats)
}

pub(super) fn ability(name: &str, kind: &str, text: &str) -> Node {
    profile(name, kind, [("Description", text)])
}
