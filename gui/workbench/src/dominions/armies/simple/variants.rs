//! Spreads a simple scenario into one labelled variant for each curve.

use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::{Compare, CompareBy, DominionsScenario};
use crate::dominions::game::game_title;
use std::collections::BTreeSet;
use wargauge_kernel::morale::{Game, Troops};

const MOST_CURVES: usize = 24;

/// The setting of one curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// Its name in the legend.
    pub label: String,
    /// A simple scenario with no comparison or pins of its own.
    pub setting: DominionsScenario,
    /// Whether it comes from the pinned list.
    pub pinned: bool,
}

impl Variant {
    fn of_pin(pin: &DominionsScenario) -> Outcome<Self> {
        if *pin != pin.setting() {
            return Err(Problem::new(
                "a pinned curve cannot have a comparison or pins of its own",
            ));
        }
        pin.check_simple()?;
        Ok(Self {
            pinned: true,
            ..pin.variant(format!("Pinned: {}", pin.description(None)))
        })
    }
}

impl DominionsScenario {
    /// The checked curves of a simple scenario: those compared, then those pinned.
    pub fn variants(&self) -> Outcome<Vec<Variant>> {
        let Some(simple) = &self.simple else {
            return Ok(Vec::new());
        };
        self.check_simple()?;
        counted("pinned", &simple.pinned, 0..=MOST_CURVES)?;
        let mut variants = match &simple.compare {
            Some(compare) => self
                .compared(compare)
                .map_err(|problem| problem.inside("compare"))?,
            None => vec![self.variant(self.spells_title())],
        };
        let mut pins = each("pinned", &simple.pinned, Variant::of_pin)?;
        // A pin that is also among the compared curves would only be drawn over itself.
        pins.retain(|pin| variants.iter().all(|shown| shown.setting != pin.setting));
        variants.extend(pins);
        Ok(variants)
    }

    /// A simple scenario as one that can hold any army and spells. A comparison of spells becomes
    /// its sets. Any other comparison, and pins, are left behind.
    pub fn grown(&self) -> Self {
        let mut grown = self.as_army();
        if self.compared_by() == Some(CompareBy::Spells) {
            let variants = self.spell_sets().into_iter();
            grown.sets = variants
                .flat_map(|variant| variant.setting.as_army().sets)
                .collect();
        }
        for set in &mut grown.sets {
            // Its name should follow what is added to it.
            set.name.clear();
        }
        grown.hide_spread = true;
        grown
    }

    /// The rows of the heat map: morale 28 down to 10, widened to take in the scenario's own.
    pub(super) fn heat_rows(&self) -> Vec<Variant> {
        let own = self.troops().morale().unsigned_abs();
        let morales: BTreeSet<u32> = (own.min(10)..=28).chain([own]).collect();
        let row = |morale: u32| Variant {
            label: morale.to_string(),
            ..self.at_morale(morale)
        };
        morales.into_iter().rev().map(row).collect()
    }

    /// The scenario without its comparison and pins.
    fn setting(&self) -> Self {
        let mut setting = self.clone();
        setting.shows_range = false;
        setting.passes_over_faults = false;
        if let Some(simple) = &mut setting.simple {
            simple.compare = None;
            simple.pinned.clear();
        }
        setting
    }

    fn variant(&self, label: String) -> Variant {
        Variant {
            label,
            setting: self.setting(),
            pinned: false,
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
            let checked = variant.setting.check_simple();
            checked.map_err(|problem| Problem::new(problem.cause))?;
            Ok(variant)
        })
    }

    fn against(&self, label: String, troops: Troops) -> Variant {
        let mut variant = self.variant(label);
        variant.setting.set_troops(troops);
        variant
    }

    fn at_morale(&self, value: u32) -> Variant {
        let own = self.troops();
        let troops = Troops::squad(value.try_into().unwrap_or(i32::MAX), own.size());
        self.against(
            format!("Morale {value}"),
            troops.with_per_square(own.per_square()),
        )
    }

    fn at_squad_size(&self, size: u32) -> Variant {
        let label = match size {
            1 => "Commander".to_owned(),
            _ => format!("Squad of {size}"),
        };
        let own = self.troops();
        self.against(
            label,
            Troops::squad(own.morale(), size).with_per_square(own.per_square()),
        )
    }

    fn at_density(&self, per_square: u32) -> Variant {
        let troops = self.troops().with_per_square(per_square);
        self.against(format!("{per_square} per square"), troops)
    }

    fn in_game(&self, game: Game) -> Variant {
        let mut variant = self.variant(game_title(game).to_owned());
        variant.setting.rules = game;
        variant
    }

    /// Each spell alone, and then all together.
    fn spell_sets(&self) -> Vec<Variant> {
        let spells = self.enchantments();
        let alone = spells
            .iter()
            .rev()
            .filter(|_| spells.len() > 1)
            .map(|&spell| {
                let mut setting = self.setting();
                setting.set_enchantments(vec![spell]);
                setting.variant(setting.spells_title())
            });
        alone.chain([self.variant(self.spells_title())]).collect()
    }
}
