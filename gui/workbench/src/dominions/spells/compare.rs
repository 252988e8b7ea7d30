//! Spreads a scenario into one labelled variant for each curve.

use super::scenario::{Compare, CompareBy, MoraleScenario, SpellName};
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::dominions::game::game_title;
use std::collections::BTreeSet;
use wargauge_kernel::morale::Game;

const MOST_CURVES: usize = 24;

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

impl Variant {
    fn compared(label: String, setting: MoraleScenario) -> Self {
        Self {
            label,
            setting,
            pinned: false,
        }
    }

    fn of_spells(setting: MoraleScenario) -> Self {
        Self::compared(setting.spells_title(), setting)
    }

    fn of_pin(setting: &MoraleScenario) -> Outcome<Self> {
        if setting.compare.is_some() || !setting.pinned.is_empty() {
            return Err(Problem::new(
                "a pinned curve cannot have a comparison or pins of its own",
            ));
        }
        setting.check()?;
        Ok(Self {
            label: format!("Pinned: {}", setting.description(None)),
            setting: setting.clone(),
            pinned: true,
        })
    }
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
            None => vec![Variant::of_spells(self.setting())],
        };
        let mut pins = each("pinned", &self.pinned, Variant::of_pin)?;
        // A pin that is also among the compared curves would only be drawn over itself.
        pins.retain(|pin| variants.iter().all(|shown| shown.setting != pin.setting));
        variants.extend(pins);
        Ok(variants)
    }

    /// The rows of the heat map: morale 28 down to 10, widened to take in the scenario's own.
    pub(super) fn heat_rows(&self) -> Vec<Variant> {
        let mut morales: BTreeSet<i32> = (self.morale.min(10)..=28).collect();
        morales.insert(self.morale);
        let row = |morale: i32| {
            Variant::compared(
                morale.to_string(),
                Self {
                    morale,
                    ..self.setting()
                },
            )
        };
        morales.into_iter().rev().map(row).collect()
    }

    /// The scenario without its comparison and pins.
    pub(super) fn setting(&self) -> Self {
        Self {
            compare: None,
            pinned: Vec::new(),
            shows_range: false,
            spells: self.striking_order(),
            ..self.clone()
        }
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
        let values = if compare.values.is_empty() {
            usual
        } else {
            &compare.values
        };
        match compare.by {
            CompareBy::Morale => self.at_values(values, Self::at_morale),
            CompareBy::SquadSize => self.at_values(values, Self::at_squad_size),
            CompareBy::PerSquare => self.at_values(values, Self::at_density),
            CompareBy::Game => Ok(vec![self.in_game(Game::Dom6), self.in_game(Game::Dom5)]),
            CompareBy::Spells => Ok(self.spell_sets()),
        }
    }

    fn at_values(
        &self,
        values: &[u32],
        at_value: fn(&Self, u32) -> Variant,
    ) -> Outcome<Vec<Variant>> {
        each("values", values, |&value| {
            let variant = at_value(self, value);
            // The fault is the value's, not that of the key which it went to.
            variant
                .setting
                .check()
                .map_err(|problem| Problem::new(problem.cause))?;
            Ok(variant)
        })
    }

    fn at_morale(&self, value: u32) -> Variant {
        let morale = value.try_into().unwrap_or(i32::MAX);
        Variant::compared(
            format!("Morale {value}"),
            Self {
                morale,
                ..self.setting()
            },
        )
    }

    fn at_squad_size(&self, squad_size: u32) -> Variant {
        let label = if squad_size == 1 {
            "Commander".to_owned()
        } else {
            format!("Squad of {squad_size}")
        };
        Variant::compared(
            label,
            Self {
                squad_size,
                ..self.setting()
            },
        )
    }

    fn at_density(&self, per_square: u32) -> Variant {
        Variant::compared(
            format!("{per_square} per square"),
            Self {
                per_square,
                ..self.setting()
            },
        )
    }

    fn in_game(&self, rules: Game) -> Variant {
        Variant::compared(
            game_title(rules).to_owned(),
            Self {
                rules,
                ..self.setting()
            },
        )
    }

    /// Each spell alone, and then all together.
    pub(super) fn spell_sets(&self) -> Vec<Variant> {
        let with = |spells: Vec<SpellName>| {
            Variant::of_spells(Self {
                spells,
                ..self.setting()
            })
        };
        let mut variants = Vec::new();
        if self.spells.len() > 1 {
            for spell in self.striking_order().into_iter().rev() {
                variants.push(with(vec![spell]));
            }
        }
        variants.push(with(self.striking_order()));
        variants
    }
}
