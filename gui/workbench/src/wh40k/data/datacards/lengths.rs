//! Holds every text of a Game Datacards file against the limit on a name, or on a longer text.

use crate::base::Outcome;
use crate::base::limits::{self, each};

/// The keys that hold sentences. Any other text is a name or a stat.
const TEXT_KEYS: [&str; 12] = [
    "text",
    "description",
    "when",
    "target",
    "effect",
    "restrictions",
    "composition",
    "loadout",
    "leader",
    "transport",
    "wargear",
    "info",
];

/// A value of the file.
pub(super) trait Lengths {
    /// Refuses any text in it that is too long. The value stands under `key`.
    fn check_lengths(&self, _key: &str) -> Outcome<()> {
        Ok(())
    }
}

impl Lengths for u32 {}

impl Lengths for bool {}

impl Lengths for String {
    fn check_lengths(&self, key: &str) -> Outcome<()> {
        if TEXT_KEYS.contains(&key) {
            limits::text(self)
        } else {
            limits::name(self)
        }
    }
}

impl<T: Lengths> Lengths for Option<T> {
    fn check_lengths(&self, key: &str) -> Outcome<()> {
        self.iter().try_for_each(|value| value.check_lengths(key))
    }
}

impl<T: Lengths> Lengths for Vec<T> {
    fn check_lengths(&self, key: &str) -> Outcome<()> {
        each("", self, |item| item.check_lengths(key)).map(drop)
    }
}

/// Makes a table check the values under these keys.
macro_rules! check_keys {
    ($table:ident: $($key:ident),*) => {
        impl Lengths for $table {
            fn check_lengths(&self, _: &str) -> Outcome<()> {
                $(self.$key
                    .check_lengths(stringify!($key))
                    .map_err(|problem| problem.inside(stringify!($key)))?;)*
                Ok(())
            }
        }
    };
}

pub(super) use check_keys;
