//! Turns a tree into typed values, forgiving how things are spelled but never what they mean.
//!
//! Keys and choices match in any letter case and with any separator, numbers may be quoted, and a
//! single value stands for a list of one. An unknown key is an error, and every error has its place.

use crate::base::{Outcome, Problem, names};
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;
use std::fmt::Display;

/// The name by which a type asks for a word or else a table, whichever the file has.
pub(crate) const WORD_OR_TABLE: &str = "word or table";

/// Reads a typed value from a tree.
pub fn from_tree<T: DeserializeOwned>(tree: &Value) -> Outcome<T> {
    T::deserialize(Lenient(tree))
}

impl de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        match found {
            de::Unexpected::UnitVariant => {
                Self::new("this choice needs a value: write { choice = 4 }")
            }
            _ => Self::new(format!("invalid type: {found}, expected {expected}")),
        }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("the key \"{key}\" is missing"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::at(key, "is given twice")
    }
}

#[derive(Clone, Copy)]
struct Lenient<'a>(&'a Value);

impl<'a> Lenient<'a> {
    fn entries(self, keys: Option<&'static [&'static str]>) -> Outcome<Entries<'a>> {
        let table = self.0.as_object().ok_or_else(|| self.expected("a table"))?;
        Ok(Entries {
            entries: table.iter(),
            keys,
            pending: None,
        })
    }

    fn expected(self, what: impl Display) -> Problem {
        let found = match self.0 {
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a table".to_owned(),
            Value::Null => "nothing".to_owned(),
            scalar => scalar.to_string().chars().take(60).collect(),
        };
        Problem::new(format!("expected {what}, found {found}"))
    }

    fn text(self) -> Option<String> {
        match self.0 {
            Value::String(text) => Some(text.clone()),
            // A spreadsheet writes 2 as 2.0, which would not parse as dice.
            Value::Number(number) if number.is_f64() => {
                number.as_f64().map(|real| real.to_string())
            }
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn number(self) -> Option<f64> {
        let text = self.text()?.trim().replace('\u{2212}', "-");
        let number = match text.strip_suffix('%') {
            Some(percentage) => percentage.trim_end().parse::<f64>().ok()? / 100.0,
            None => text.parse().ok()?,
        };
        number.is_finite().then_some(number)
    }

    fn whole(self) -> Option<i128> {
        let text = self.text()?;
        // Datasheets print a save as 3+ and a range as 24".
        if let Ok(printed) = text.trim().trim_end_matches(['+', '"']).parse() {
            return Some(printed);
        }
        // In quotes, 1.000 may be one or a thousand.
        let decimals = text.trim().rsplit_once('.').map(|(_, tail)| tail.len());
        if self.0.is_string() && decimals == Some(3) {
            return None;
        }
        let number = self.number()?;
        (number.fract() == 0.0).then_some(number as i128)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            let whole = self.whole().ok_or_else(|| self.expected("a whole number"))?;
            let Ok(fitted) = <$type>::try_from(whole) else {
                let fault = match whole {
                    1.. => "is too large",
                    _ if <$type>::MIN == 0 => "cannot be negative",
                    _ => "is too small",
                };
                return Err(Problem::new(format!("{fault}: {}", self.0)));
            };
            visitor.$visit(fitted)
        }
    )*};
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.0.deserialize_any(visitor).map_err(Problem::new)
    }

    whole_numbers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_f64(
            self.number()
                .ok_or_else(|| self.expected("a number such as 0.5"))?,
        )
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let word = self.text().map(|text| text.trim().to_lowercase());
        visitor.visit_bool(match (self.0, word.as_deref()) {
            (Value::Bool(value), _) => *value,
            (_, Some("true" | "yes" | "on" | "1")) => true,
            (_, Some("false" | "no" | "off" | "0")) => false,
            _ => return Err(self.expected("true or false")),
        })
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_string(self.text().ok_or_else(|| self.expected("text"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let word = self.0.as_str().map(str::trim);
        if self.0.is_null() || matches!(word, Some("N/A" | "n/a" | "-")) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        match (name, self.0) {
            (WORD_OR_TABLE, Value::String(word)) => visitor.visit_str(word),
            (WORD_OR_TABLE, _) => self.deserialize_map(visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        let items = match self.0 {
            Value::Array(items) => items.as_slice(),
            Value::Null => &[],
            single => std::slice::from_ref(single),
        };
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Outcome<V::Value> {
        match self.0 {
            Value::Array(items) if items.len() == length => self.deserialize_seq(visitor),
            Value::Array(items) => Err(Problem::new(format!(
                "must have {length} entries, not {}",
                items.len()
            ))),
            _ => Err(self.expected(format!("a list of {length}"))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        visitor.visit_map(self.entries(Some(keys))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        // A choice with a value is a table of one key.
        if self.0.as_object().is_some_and(|table| table.len() == 1) {
            return visitor.visit_enum(MapAccessDeserializer::new(self.entries(Some(choices))?));
        }
        let text = self
            .text()
            .ok_or_else(|| self.expected(format!("one of {}", choices.join(", "))))?;
        let choice =
            names::find("choice", &text, choices, |choice| choice).map_err(Problem::new)?;
        visitor.visit_enum(StrDeserializer::new(choice))
    }

    serde::forward_to_deserialize_any!(f32 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any);
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Problem;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Outcome<Option<T::Value>> {
        let Some((index, item)) = self.0.next() else {
            return Ok(None);
        };
        seed.deserialize(Lenient(item))
            .map(Some)
            .map_err(|problem| problem.inside(format!("[{index}]")))
    }
}

struct Entries<'a> {
    entries: serde_json::map::Iter<'a>,
    /// The keys allowed, or `None` for any.
    keys: Option<&'static [&'static str]>,
    pending: Option<(&'a str, &'a Value)>,
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Outcome<Option<K::Value>> {
        let Some((written, value)) = self.entries.next() else {
            return Ok(None);
        };
        let key = match self.keys {
            Some(keys) => *names::find("key", written, keys, |key| key)
                .map_err(|cause| Problem::at(written, cause))?,
            None => written.as_str(),
        };
        self.pending = Some((key, value));
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Outcome<V::Value> {
        let (key, value) = self
            .pending
            .take()
            .ok_or_else(|| Problem::new("a value has no key"))?;
        seed.deserialize(Lenient(value))
            .map_err(|problem| problem.inside(key))
    }
}
