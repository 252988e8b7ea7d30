//! A table of keys that remembers which of them a file gave, so that the rest can come from elsewhere.

use serde::{Serialize, Serializer};
use std::collections::BTreeSet;

/// The keys that a file gave. Only those that have their usual value need remembering.
#[derive(Clone, Debug, Default)]
pub struct Given(pub(super) BTreeSet<&'static str>);

/// A value that is written as `"-"` if there is none, since TOML has no null.
pub(super) struct Written<'a, T>(pub(super) &'a T);

impl<T: Serialize> Serialize for Written<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serde_json::to_value(self.0).is_ok_and(|value| value.is_null()) {
            serializer.serialize_str("-")
        } else {
            self.0.serialize(serializer)
        }
    }
}

/// Declares a struct with a usual value beside each field. A key is *given* if a file has it or if
/// it differs from that value, and only given keys are written.
macro_rules! remembering_keys {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$field_attribute:meta])* pub $field:ident: $type:ty = $usual:expr,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, schemars::JsonSchema)]
        #[schemars(deny_unknown_fields)]
        pub struct $name {
            $(
                $(#[$field_attribute])*
                #[schemars(default, skip_serializing_if = "unstated")]
                pub $field: $type,
            )*
            /// The keys that its file gave.
            #[schemars(skip)]
            pub given: Given,
        }

        /// Keeps a type's default out of the schema, since it need not be the key's usual value.
        fn unstated<T>(_: &T) -> bool {
            true
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $usual,)* given: Given::default() }
            }
        }

        impl $name {
            const KEYS: &[&str] = &[$(stringify!($field)),*];

            /// Whether its file has this key, or it has not the usual value.
            pub fn is_given(&self, key: &str) -> bool {
                self.given.0.contains(key) || match key {
                    $(stringify!($field) => {
                        let usual: $type = $usual;
                        self.$field != usual
                    })*
                    _ => false,
                }
            }

            /// Has a key count as given, and so be written, even with its usual value.
            pub fn give(&mut self, key: &'static str) {
                debug_assert!(Self::KEYS.contains(&key), "{key} is no key");
                self.given.0.insert(key);
            }

            /// Its own given keys, and the other's for the rest.
            pub(super) fn over(&self, other: &Self) -> Self {
                Self {
                    $($field: if self.is_given(stringify!($field)) { self } else { other }.$field.clone(),)*
                    given: self.given.clone(),
                }
            }

            fn has_same_values(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let mut table = serializer.serialize_map(None)?;
                $(
                    let key = stringify!($field);
                    let usual: $type = $usual;
                    if self.$field != usual {
                        table.serialize_entry(key, &self.$field)?;
                    } else if self.given.0.contains(key) {
                        table.serialize_entry(key, &Written(&self.$field))?;
                    }
                )*
                table.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{Error, MapAccess, Visitor};

                struct Keys;

                impl<'de> Visitor<'de> for Keys {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str("a table")
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<$name, A::Error> {
                        let mut read = $name::default();
                        while let Some(written) = table.next_key::<String>()? {
                            let key = match written.as_str() {
                                $(stringify!($field) => {
                                    read.$field = table.next_value()?;
                                    stringify!($field)
                                })*
                                other => return Err(A::Error::unknown_field(other, $name::KEYS)),
                            };
                            if !read.given.0.insert(key) {
                                return Err(A::Error::duplicate_field(key));
                            }
                        }
                        Ok(read)
                    }
                }

                deserializer.deserialize_struct(stringify!($name), Self::KEYS, Keys)
            }
        }
    };
}
pub(super) use remembering_keys;
