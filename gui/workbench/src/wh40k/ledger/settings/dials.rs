//! The dials: how files set them, and their names in players' words.

use crate::base::names;
use crate::files::WORD_OR_TABLE;
use crate::question::schema::Choice;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;
use wargauge_kernel::army_rules::{Dial, Dials};

const AS_PLAYED: &str = "as-played";

/// The dials of a scenario.
#[derive(Clone, Debug, PartialEq)]
pub enum DialSettings {
    /// The preset, with any dial that a later release adds.
    AsPlayed,
    /// A dial that is missing is 0.
    Each(BTreeMap<Dial, f64>),
}

impl Default for DialSettings {
    fn default() -> Self {
        Self::Each(BTreeMap::new())
    }
}

impl DialSettings {
    /// Every dial's setting.
    pub fn all(&self) -> Dials {
        match self {
            Self::AsPlayed => Dials::WHOLE_GAME,
            Self::Each(each) => {
                (each.iter()).fold(Dials::OFF, |dials, (&dial, &share)| dials.with(dial, share))
            }
        }
    }

    /// Turns one dial, and leaves the others as they are.
    pub fn set(&mut self, dial: Dial, share: f64) {
        let dials = self.all().with(dial, share);
        let each = Dial::ALL.iter().map(|&dial| (dial, dials.get(dial)));
        *self = Self::Each(each.filter(|&(_, share)| share != 0.0).collect());
    }
}

impl Serialize for DialSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::AsPlayed => serializer.serialize_str(AS_PLAYED),
            Self::Each(each) => each.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for DialSettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(WORD_OR_TABLE, Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = DialSettings;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\"{AS_PLAYED}\" or a table of dials")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<DialSettings, E> {
        if names::same(word, AS_PLAYED) {
            return Ok(DialSettings::AsPlayed);
        }
        Err(E::custom(format!(
            "expected \"{AS_PLAYED}\" or a table of dials, found \"{word}\""
        )))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<DialSettings, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(table)).map(DialSettings::Each)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        inner: D,
    ) -> Result<DialSettings, D::Error> {
        inner.deserialize_any(self)
    }
}

impl JsonSchema for DialSettings {
    fn schema_name() -> Cow<'static, str> {
        "Dials".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let table = generator.subschema_for::<BTreeMap<Choice<Dial>, f64>>();
        json_schema!({ "anyOf": [{ "const": AS_PLAYED }, table] })
    }
}

/// What is said of a dial.
pub struct DialWords {
    /// Its name on screen.
    pub title: &'static str,
    /// What it brings in.
    pub help: &'static str,
}

/// A dial's name and meaning.
pub fn dial_words(dial: Dial) -> DialWords {
    let (title, help) = match dial {
        Dial::Marks => (
            "Chosen targets",
            "The share of a unit's Kill that is aimed at the army's marked target.",
        ),
        Dial::Rounds => (
            "Each round's pick",
            "Choices that the army makes in each round, at their odds.",
        ),
        Dial::States => ("Part-time boosts", "States that hold for part of the time."),
        Dial::Aura => ("Army auras", "The army rule's auras, at their coverage."),
        Dial::Enabler => (
            "Rule enablers",
            "Support for the units that switch the army rule on.",
        ),
        Dial::Orders => ("Orders", "Orders, credited to the officers."),
        Dial::Spawn => (
            "Units that return",
            "Units that are bought back after they die.",
        ),
        Dial::Move => (
            "Advance, charge",
            "Charging after an advance, where the army rule allows it.",
        ),
        Dial::Faction => ("Army rule", "The army's own rule, at its odds."),
        Dial::Loadouts => (
            "Best loadouts",
            "A sensible legal loadout and size, in place of the datasheet's first.",
        ),
        Dial::Abilities => (
            "Abilities",
            "Each ability at its share of the time. Auras and marks count as their owner's Support.",
        ),
        Dial::Leaders => (
            "Leaders",
            "What a leader and its best bodyguard gain together, and the leader's shelter.",
        ),
        Dial::Transports => ("Transports", "What a transport gains its best cargo."),
        Dial::Mission => (
            "The mission",
            "Early positions, actions, held objectives and CP, and the cost of being hard to hide.",
        ),
        Dial::Detachment => ("Detachment rule", "The rules of the chosen detachment."),
    };
    DialWords { title, help }
}
