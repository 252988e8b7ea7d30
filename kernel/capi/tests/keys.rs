//! C names the kernel's Dominions enums by their keys or their numbers, so the header must list them as they are.

use wargauge_kernel::morale::full::field::{Assumption, Quality, Roll, Status, Strength};
use wargauge_kernel::morale::full::{
    Blessing, Buff, Cloud, Condition, Formation, Harm, Order, Stat, Target, Trait, Ward,
};

/// The header's text, with its comments unwrapped.
fn header() -> String {
    let words = include_str!("../include/wargauge.h").split_whitespace();
    words
        .filter(|&word| word != "//")
        .collect::<Vec<_>>()
        .join(" ")
}

macro_rules! keys {
    ($($name:ident),*) => { [$($name::ALL.iter().map(|variant| variant.key()).collect::<Vec<_>>()),*] };
}

#[test]
fn the_header_lists_every_key() {
    let header = header();
    for keys in keys![
        Assumption, Blessing, Buff, Cloud, Condition, Formation, Harm, Order, Quality, Stat,
        Strength, Target, Trait
    ] {
        let list = format!("`{}`", keys.join("`, `"));
        assert!(
            header.contains(&list),
            "a doc in src/dominions must list {list}"
        );
    }
}

#[test]
fn the_header_gives_the_numbers_of_events_and_figures() {
    let header = header();
    for keys in keys![Condition, Harm, Roll, Status, Ward] {
        let numbered = keys
            .iter()
            .enumerate()
            .map(|(number, key)| format!("{number} `{key}`"));
        let list = numbered.collect::<Vec<_>>().join(", ");
        assert!(
            header.contains(&list),
            "a doc in src/dominions must list {list}"
        );
    }
}

#[test]
fn the_header_names_the_blessings_that_are_not_simulated() {
    let left_out = Blessing::ALL.iter().filter(|effect| !effect.is_simulated());
    let keys: Vec<&str> = left_out.map(|effect| effect.key()).collect();
    assert!(header().contains(&format!("only in part: `{}`.", keys.join("`, `"))));
}
