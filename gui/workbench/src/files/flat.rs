//! Reads one table as two values: a struct, and the keys that another type adds to it.
//!
//! serde's own `flatten` buffers the table first, which would lose the forgiving spellings and the
//! place of each error.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

/// Keys that stand in the same table as those of a struct.
pub(crate) trait AddedKeys {
    /// Reads the value of a key if it is one of these, and says whether it was.
    fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, table: &mut A) -> Result<bool, A::Error>;
}

/// The keys of a struct, and then some more.
pub(crate) fn keys_of<T: DeserializeOwned>(more: &[&'static str]) -> Vec<&'static str> {
    let mut keys = Vec::new();
    // The probe always fails, once it has been told the keys.
    drop(T::deserialize(KeyProbe(&mut keys)));
    keys.extend(more);
    keys
}

/// Reads a struct from a table that may have any of `keys`, and leaves the rest to `added`.
pub(crate) fn read_flat<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
    keys: &'static [&'static str],
    added: &mut impl AddedKeys,
) -> Result<T, D::Error> {
    deserializer.deserialize_struct("table", keys, FlatVisitor(added, PhantomData))
}

struct FlatVisitor<'a, Added, T>(&'a mut Added, PhantomData<T>);

impl<'de, Added: AddedKeys, T: DeserializeOwned> Visitor<'de> for FlatVisitor<'_, Added, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(StructEntries {
            table,
            added: self.0,
            given: Vec::new(),
        }))
    }
}

/// The entries of a table that belong to the struct.
struct StructEntries<'a, A, Added> {
    table: A,
    added: &'a mut Added,
    /// The added keys that have been read.
    given: Vec<String>,
}

impl<'de, A: MapAccess<'de>, Added: AddedKeys> MapAccess<'de> for StructEntries<'_, A, Added> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.table.next_key::<String>()? {
            if !self.added.read(&key, &mut self.table)? {
                return seed.deserialize(StrDeserializer::new(&key)).map(Some);
            }
            if self.given.contains(&key) {
                return Err(de::Error::custom(format!("\"{key}\" is given twice")));
            }
            self.given.push(key);
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.table.next_value_seed(seed)
    }
}

/// Notes the keys that a struct asks for.
struct KeyProbe<'a>(&'a mut Vec<&'static str>);

impl<'de> Deserializer<'de> for KeyProbe<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is nothing to read"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.0.extend(keys);
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any!(
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    );
}
