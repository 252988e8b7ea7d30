//! Paths and schools of magic, as files and forms have them.

use crate::question::is_default;
use crate::question::schema::Choice;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{Element, Levels, Path};

/// Declares a table with a number for each variant of an enum, and that variant's name on screen.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident of $number:ty, by $key:ident { $($variant:ident $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(default)]
        #[schemars(deny_unknown_fields)]
        pub struct $name {
            $(#[serde(skip_serializing_if = "is_default")] $field: $number,)*
        }

        impl $name {
            /// Each of its keys, with its name and its number.
            pub fn entries(&mut self) -> Vec<($key, &'static str, &mut $number)> {
                vec![$(($key::$variant, stringify!($variant), &mut self.$field)),*]
            }

            /// The number of one key.
            pub fn of(mut self, key: $key) -> $number {
                let found = self.entries().into_iter().find(|entry| entry.0 == key);
                found.map_or(0, |(_, _, number)| *number)
            }

            /// Sets the number of one key.
            pub fn set(&mut self, key: $key, number: $number) {
                for entry in self.entries().into_iter().filter(|entry| entry.0 == key) {
                    *entry.2 = number;
                }
            }

            /// The name of a key.
            pub fn title(key: $key) -> &'static str {
                let mut table = Self::default();
                let found = table.entries().into_iter().find(|entry| entry.0 == key);
                found.map_or("", |(_, title, _)| title)
            }
        }
    };
}

table! {
    /// Levels or gems, by path.
    Paths of u8, by Path {
        Fire fire, Air air, Water water, Earth earth, Astral astral,
        Death death, Nature nature, Glamour glamour, Blood blood, Holy holy,
    }
}

table! {
    /// Resistances, by element. A vulnerability is negative.
    Resistances of i8, by Element {
        Fire fire, Cold cold, Shock shock, Poison poison, Acid acid,
    }
}

table! {
    /// The level researched in each school.
    Research of u8, by School {
        Conjuration conjuration, Alteration alteration, Evocation evocation,
        Construction construction, Enchantment enchantment, Thaumaturgy thaumaturgy, Blood blood,
    }
}

impl Paths {
    /// The letters by which players know the paths, in the order of [`Path::ALL`].
    const LETTERS: &str = "FAWESDNGBH";

    /// The letter of a path.
    pub fn letter(path: Path) -> &'static str {
        let index = Path::ALL.iter().position(|&other| other == path);
        index.map_or("", |index| &Self::LETTERS[index..=index])
    }

    /// Adds to the number of one path.
    pub fn add(&mut self, path: Path, more: u8) {
        self.set(path, self.of(path).saturating_add(more));
    }

    /// As players write it: `F3 A1`.
    pub fn short(self) -> String {
        let known = Path::ALL.iter().filter(|&&path| self.of(path) > 0);
        known
            .map(|&path| format!("{}{}", Self::letter(path), self.of(path)))
            .join(" ")
    }

    pub(super) fn levels(self) -> Levels {
        Path::ALL.iter().fold(Levels::NONE, |levels, &path| {
            levels.with(path, self.of(path))
        })
    }
}

/// A school of magic, in the order of the tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "they have the games' names")]
pub enum School {
    Conjuration,
    Alteration,
    #[default]
    Evocation,
    Construction,
    Enchantment,
    Thaumaturgy,
    Blood,
    Divine,
}

impl School {
    pub(super) const ALL: [Self; 8] = [
        Self::Conjuration,
        Self::Alteration,
        Self::Evocation,
        Self::Construction,
        Self::Enchantment,
        Self::Thaumaturgy,
        Self::Blood,
        Self::Divine,
    ];

    /// Its name.
    pub fn title(self) -> &'static str {
        if self == Self::Divine {
            "Divine"
        } else {
            Research::title(self)
        }
    }
}

/// A path that a mage may have rolled when he was recruited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct RandomPath {
    /// The percentage of such mages who have it.
    pub percent: u8,
    /// The levels that it gives.
    pub levels: u8,
    /// The paths that it may be.
    #[schemars(with = "Vec<Choice<Path>>")]
    pub among: Vec<Path>,
    /// The one that this mage has, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Path>>")]
    pub chosen: Option<Path>,
}
