//! What a transport can carry, from its wording.

use super::conduct::Phrases;
use super::text::leading_number;
use crate::base::names;
use crate::wh40k::units::UnitCard;

/// What a transport with no wording is taken to hold.
const USUAL_MODELS: u32 = 12;
/// The room of a transport that carries one unit of any size.
const ANY_UNIT: u32 = 1000;

/// A transport's room, and whom it is for.
pub(crate) struct Capacity {
    models: u32,
    /// The words that name who can ride.
    riders: String,
    /// The words that name who cannot.
    barred: String,
    /// The words that name bulky models, each with the room of one.
    bulky: Vec<(String, u32)>,
}

impl Capacity {
    pub(crate) fn of(transport: &UnitCard) -> Option<Self> {
        let mut worded = transport.rules.iter().map(Phrases::of);
        let read = worded.find_map(|phrases| Self::read(phrases.after("transport capacity of ")?));
        read.or_else(|| {
            transport.is("Transport").then(|| Self {
                models: USUAL_MODELS,
                riders: "infantry".to_owned(),
                barred: "jump pack, terminator".to_owned(),
                bulky: Vec::new(),
            })
        })
    }

    fn read(text: &str) -> Option<Self> {
        let number: u32 = leading_number(text)?;
        let first = text.split('.').next().unwrap_or_default();
        let (riders, excluded) = first.split_once("excluding").unwrap_or((first, ""));
        let barred = text.split("cannot transport").skip(1);
        let barred = barred.filter_map(|rest| rest.split('.').next());
        let bulky = text.split("each ").filter_map(|part| {
            let (who, room) = part.split_once(" takes up the space of ")?;
            Some((who.to_owned(), leading_number(room)?))
        });
        Some(Self {
            models: if number == 1 && riders.ends_with("unit") {
                ANY_UNIT
            } else {
                number
            },
            riders: riders.to_owned(),
            barred: barred.chain([excluded]).collect::<Vec<_>>().join(", "),
            bulky: bulky.collect(),
        })
    }

    /// Whether the whole of a unit can ride.
    pub(crate) fn holds(&self, unit: &UnitCard) -> bool {
        let room_of_one = (self.bulky.iter())
            .filter(|(who, _)| names_any(who, unit))
            .map(|(_, room)| *room)
            .max();
        unit.is("Infantry")
            && self.admits(unit)
            && !names_any(&self.barred, unit)
            && unit.size().saturating_mul(room_of_one.unwrap_or(1)) <= self.models
    }

    /// One of the alternatives must be made of the unit's keywords, or else be its name.
    fn admits(&self, unit: &UnitCard) -> bool {
        let listed = self
            .riders
            .trim_start_matches(char::is_numeric)
            .replace(" or ", ",");
        listed.split([',', ':', '/']).any(|rider| {
            let keywords = rider
                .split("model")
                .next()
                .unwrap_or_default()
                .trim_end_matches("unit");
            !keywords.trim().is_empty() && unit.qualifies(keywords)
        })
    }
}

/// Whether some words hold one of the keywords that tell a unit from the rest of its army.
fn names_any(words: &str, unit: &UnitCard) -> bool {
    let said = names::stems(words);
    let telling = unit
        .keywords
        .iter()
        .filter(|keyword| !names::same(keyword, "Infantry"));
    telling
        .map(|keyword| names::stems(keyword))
        .any(|stems| !stems.is_empty() && said.windows(stems.len()).any(|run| run == stems))
}
