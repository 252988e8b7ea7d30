//! Stand-ins for types that cannot describe themselves to a JSON Schema.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;
use serde::de::{self, DeserializeOwned, value::StrDeserializer};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

/// Stands for one of the kernel's enums, which know nothing of schemas.
pub(crate) struct Choice<T>(PhantomData<T>);

/// Stands for one of the kernel's tables of numbers.
pub(crate) struct NumberTable<T>(PhantomData<T>);

/// Stands for a stat such as `2` or `"D6+1"`.
pub(crate) struct NumberOrText;

/// Stands for a path or a list of them.
pub(crate) struct OneOrSeveralPaths;

fn name_of<T>() -> Cow<'static, str> {
    std::any::type_name::<T>()
        .rsplit("::")
        .next()
        .unwrap_or_default()
        .into()
}

/// Types of different games may share a name, and must not share a definition.
fn id_of<T>() -> Cow<'static, str> {
    std::any::type_name::<T>().into()
}

impl<T: DeserializeOwned> JsonSchema for Choice<T> {
    fn schema_name() -> Cow<'static, str> {
        name_of::<T>()
    }

    fn schema_id() -> Cow<'static, str> {
        id_of::<Self>()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let Variants(names) = T::deserialize(StrDeserializer::new(""))
            .err()
            .unwrap_or_default();
        json_schema!({ "type": "string", "enum": names })
    }
}

impl<T: Default + Serialize> JsonSchema for NumberTable<T> {
    fn schema_name() -> Cow<'static, str> {
        name_of::<T>()
    }

    fn schema_id() -> Cow<'static, str> {
        id_of::<Self>()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut properties = json!(T::default());
        for usual in properties
            .as_object_mut()
            .into_iter()
            .flat_map(|table| table.values_mut())
        {
            let sort = match usual {
                Value::Array(_) => "array",
                Value::Bool(_) => "boolean",
                _ => "number",
            };
            *usual = json!({ "type": sort, "default": usual });
        }
        json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
    }
}

impl JsonSchema for NumberOrText {
    fn schema_name() -> Cow<'static, str> {
        name_of::<Self>()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"] })
    }
}

impl JsonSchema for OneOrSeveralPaths {
    fn schema_name() -> Cow<'static, str> {
        name_of::<Self>()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array", "null"], "items": { "type": "string" } })
    }
}

/// An error that keeps the names which an enum would have accepted.
#[derive(Debug, Default)]
struct Variants(&'static [&'static str]);

impl de::Error for Variants {
    fn custom<T>(_: T) -> Self {
        Self::default()
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl std::error::Error for Variants {}

impl fmt::Display for Variants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}
