//! Mortal wounds that a rule deals, as files hold them.

use crate::base::Outcome;
use crate::base::limits::{counted, each};
use crate::question::is_default;
use crate::question::schema::NumberOrText;
use crate::wh40k::units::checks::checked_weapon::amount;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::rules::MortalRoll;
use wargauge_kernel::dice::Amount;

/// Some D6, and the mortal wounds that each face deals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct MortalSpec {
    /// How many dice are rolled.
    #[schemars(with = "NumberOrText")]
    pub dice: String,
    /// Whether they are rolled for each model that gains the rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_model: bool,
    /// The mortal wounds for a 1, a 2 and so on up to 6.
    #[schemars(with = "Vec<NumberOrText>")]
    pub faces: Vec<String>,
    /// A cap on the total.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<u8>,
}

impl MortalSpec {
    /// So many mortal wounds, whatever is rolled.
    pub(crate) fn certain(wounds: &str) -> Self {
        Self {
            dice: "1".to_owned(),
            per_model: false,
            faces: vec![wounds.to_owned(); 6],
            most: None,
        }
    }

    pub(crate) fn to_kernel(&self) -> Outcome<MortalRoll> {
        counted("faces", &self.faces, 6..=6)?;
        let faces = each("faces", &self.faces, |wounds| amount("", wounds))?;
        let by_face: [Amount; 6] = std::array::from_fn(|face| faces[face]);
        let mut roll = MortalRoll::new(amount("dice", &self.dice)?, by_face);
        if self.per_model {
            roll = roll.per_model();
        }
        if let Some(most) = self.most {
            roll = roll.at_most(most);
        }
        let effects: Vec<_> = roll.effects().collect();
        roll.weapon(1).with_effects(&effects).check()?;
        Ok(roll)
    }

    pub(crate) fn words(&self) -> String {
        let rows = (1..=6).zip(&self.faces).chunk_by(|&(_, wounds)| wounds);
        let mut table = Vec::new();
        for (wounds, faces) in rows.into_iter().filter(|(wounds, _)| *wounds != "0") {
            let faces: Vec<u8> = faces.map(|(face, _)| face).collect();
            table.push(match faces[..] {
                [1, .., 6] => wounds.clone(),
                [first, .., 6] => format!("{wounds} on {first}+"),
                [first, .., last] => format!("{wounds} on {first}-{last}"),
                _ => format!("{wounds} on a {}", faces[0]),
            });
        }
        let dice = match (self.dice.as_str(), self.per_model) {
            ("1", false) => String::new(),
            ("1", true) => ", for each model".to_owned(),
            (dice, false) => format!(", {dice} times"),
            (dice, true) => format!(", {dice} times for each model"),
        };
        let cap = self.most.map(|most| format!(", up to {most} in all"));
        let cap = cap.unwrap_or_default();
        format!("Mortal wounds, {}{dice}{cap}", table.join(", "))
    }
}
