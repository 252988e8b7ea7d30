//! Spreads a scenario into one labelled variant for each curve.

use super::{MoraleScenario, SpellName, game_title};
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::report::format;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::Game;

const MOST_CURVES: usize = 24;

/// What differs between the curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CompareBy {
    /// Each spell alone, and all together.
    Spells,
    /// The troops' morale.
    Morale,
    /// The number of units.
    SquadSize,
    /// Units in each square.
    #[serde(alias = "density")]
    PerSquare,
    /// Dominions 6 and 5.
    #[serde(alias = "rules")]
    Game,
}

impl CompareBy {
    /// The values used when the scenario lists none. It is empty if this is not a number.
    pub fn usual_values(self) -> &'static [u32] {
        match self {
            Self::Morale => &[10, 12, 14, 16, 18, 20, 22, 24, 26, 28],
            Self::SquadSize => &[1, 5, 10, 30, 100],
            Self::PerSquare => &[1, 2, 3, 5],
            Self::Spells | Self::Game => &[],
        }
    }
}

/// A comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Compare {
    /// What to vary.
    pub by: CompareBy,
    /// The values to give it, in place of the usual ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<u32>,
}

/// The setting of one curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// Its name in the legend.
    pub label: String,
    /// A scenario with no comparison or pins of its own.
    pub setting: MoraleScenario,
    /// Whether it comes from the pinned list.
    pub pinned: bool,
}

impl MoraleScenario {
    /// The checked curves of the scenario: those compared, then those pinned.
    pub fn variants(&self) -> Outcome<Vec<Variant>> {
        self.check()?;
        counted("pinned", &self.pinned, 0..=MOST_CURVES)?;
        let mut variants = match &self.compare {
            Some(compare) => self
                .compared(compare)
                .map_err(|problem| problem.inside("compare"))?,
            None => vec![self.variant(self.spells_title(), |_| {})],
        };
        let pins = each("pinned", &self.pinned, |setting| {
            if setting.compare.is_some() || !setting.pinned.is_empty() {
                return Err(Problem::new(
                    "a pinned curve cannot have a comparison or pins of its own",
                ));
            }
            setting.check()?;
            Ok(Variant {
                label: format!("Pinned: {}", setting.description(None)),
                setting: setting.clone(),
                pinned: true,
            })
        })?;
        // A pin that is also among the compared curves would only be drawn over itself.
        let fresh: Vec<Variant> = pins
            .into_iter()
            .filter(|pin| variants.iter().all(|shown| shown.setting != pin.setting))
            .collect();
        variants.extend(fresh);
        Ok(variants)
    }

    /// The rows of the heat map: morale 10 to 28, widened to take in the scenario's own.
    pub(super) fn heat_rows(&self) -> Vec<Variant> {
        let row = |morale: i32| self.variant(morale.to_string(), |setting| setting.morale = morale);
        let mut morales: Vec<i32> = (self.morale.min(10)..=28).chain([self.morale]).collect();
        morales.sort_unstable();
        morales.dedup();
        morales.into_iter().rev().map(row).collect()
    }

    fn compared(&self, compare: &Compare) -> Outcome<Vec<Variant>> {
        counted("values", &compare.values, 0..=MOST_CURVES)?;
        let usual = compare.by.usual_values();
        if usual.is_empty() && !compare.values.is_empty() {
            return Err(Problem::at(
                "values",
                "only morale, squad size and units per square take values",
            ));
        }
        let numbered = |label: fn(u32) -> String, set: fn(&mut Self, u32)| {
            each(
                "values",
                if compare.values.is_empty() {
                    usual
                } else {
                    &compare.values
                },
                |&value| {
                    let variant = self.variant(label(value), |setting| set(setting, value));
                    variant
                        .setting
                        .check()
                        .map(|()| variant)
                        .map_err(|problem| Problem::new(problem.cause))
                },
            )
        };
        match compare.by {
            CompareBy::Morale => numbered(
                |value| format!("Morale {value}"),
                |setting, value| setting.morale = value.try_into().unwrap_or(i32::MAX),
            ),
            CompareBy::SquadSize => numbered(
                |size| {
                    if size == 1 {
                        "Commander".to_owned()
                    } else {
                        format!("Squad of {size}")
                    }
                },
                |setting, size| setting.squad_size = size,
            ),
            CompareBy::PerSquare => numbered(
                |value| format!("{value} per square"),
                |setting, value| setting.per_square = value,
            ),
            CompareBy::Game => Ok([Game::Dom6, Game::Dom5]
                .map(|game| {
                    self.variant(game_title(game).to_owned(), |setting| setting.rules = game)
                })
                .into()),
            CompareBy::Spells => {
                let alone = self
                    .striking_order()
                    .into_iter()
                    .rev()
                    .map(|spell| vec![spell])
                    .filter(|_| self.spells.len() > 1);
                let with = |spells: Vec<SpellName>| {
                    let variant = self.variant(String::new(), |setting| setting.spells = spells);
                    Variant {
                        label: variant.setting.spells_title(),
                        ..variant
                    }
                };
                Ok(alone.chain([self.spells.clone()]).map(with).collect())
            }
        }
    }

    fn variant(&self, label: String, change: impl FnOnce(&mut Self)) -> Variant {
        let mut setting = Self {
            compare: None,
            pinned: Vec::new(),
            spells: self.striking_order(),
            ..self.clone()
        };
        change(&mut setting);
        setting.spells.sort();
        Variant {
            label,
            setting,
            pinned: false,
        }
    }

    /// The setting in words, leaving out the part that varies.
    pub fn description(&self, varied: Option<CompareBy>) -> String {
        let unless = |part: CompareBy, words: String| (varied != Some(part)).then_some(words);
        let parts = [
            unless(CompareBy::Spells, self.spells_title()),
            unless(CompareBy::SquadSize, self.troops_title()),
            unless(CompareBy::Morale, format!("morale {}", self.morale)),
            unless(
                CompareBy::PerSquare,
                format!("{} per square", self.per_square),
            )
            .filter(|_| self.squad_size > 1),
            self.hit_rate
                .map(|rate| format!("hit rate {}%", format::short(100.0 * rate))),
            self.malus_cap.map(|cap| format!("malus cap {cap}")),
            unless(CompareBy::Game, game_title(self.rules).to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
