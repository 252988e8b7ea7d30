//! The spells and troops of a simple scenario: reading, changing, checking and naming them.

use crate::base::limits::within;
use crate::base::{Outcome, Problem};
use crate::dominions::armies::{
    Army, CompareBy, DominionsScenario, SourceSet, SourceSpec, SquadSpec,
};
use crate::dominions::game::game_title;
use crate::dominions::model::Model;
use crate::dominions::troop::Troop;
use crate::report::format;
use itertools::Itertools;
use wargauge_kernel::morale::full::Known;
use wargauge_kernel::morale::{Spell, Troops};

/// It is the same in both games.
pub(super) const HUMANS_PER_SQUARE: u32 = 3;

impl DominionsScenario {
    /// The commander or the squad of a simple scenario.
    pub fn troops(&self) -> Troops {
        let units = self.army.squads.iter().flat_map(|squad| &squad.units);
        let first = units.chain(self.army.troops()).next();
        first.map_or(Troops::squad(0, 0), |troop| {
            Troops::squad(troop.morale, troop.count)
                .with_per_square(troop.per_square.unwrap_or(HUMANS_PER_SQUARE))
        })
    }

    /// Makes these troops the whole army.
    pub fn set_troops(&mut self, troops: Troops) {
        let troop = |name| Troop {
            count: troops.size(),
            per_square: Some(troops.per_square()).filter(|&own| own != HUMANS_PER_SQUARE),
            ..Troop::new(name, troops.morale())
        };
        self.army = Army::default();
        if troops.size() == 1 {
            self.army.commanders.push(troop("Commander").into());
        } else {
            self.army.squads.push(SquadSpec {
                units: vec![troop("Troops")],
                ..SquadSpec::default()
            });
        }
    }

    /// The spells of a simple scenario, in the order in which they strike.
    pub fn enchantments(&self) -> Vec<Known> {
        let known = self.sources().filter_map(SourceSpec::described);
        known.map(|known| known.item).collect()
    }

    /// Makes these spells the only set. Blood Rain strikes first.
    pub fn set_enchantments(&mut self, mut spells: Vec<Known>) {
        spells.sort_by_key(|&spell| spell != Known::BloodRain);
        self.sets = vec![SourceSet::of(
            spells.into_iter().map(SourceSpec::known).collect(),
        )];
    }

    pub(super) fn sources(&self) -> impl DoubleEndedIterator<Item = &SourceSpec> {
        self.sets.iter().flat_map(|set| &set.sources)
    }

    /// The same question with nothing that only a simple scenario has.
    pub(super) fn as_army(&self) -> Self {
        let mut army = self.clone();
        let simple = army.simple.take().unwrap_or_default();
        for set in &mut army.sets {
            set.name = self.spells_title();
            for source in &mut set.sources {
                // Blood Rain never strikes in Dominions 5.
                let strikes = source
                    .base(self.kernel_rules())
                    .is_ok_and(|base| base.spell().hit_rate() > 0.0);
                source.hit_rate = simple.hit_rate.filter(|_| strikes);
                let is_winds = source
                    .described()
                    .is_some_and(|known| known.item == Known::WailingWinds);
                source.malus_cap = simple.malus_cap.filter(|_| is_winds);
            }
        }
        army
    }

    /// What the curves of a simple scenario differ in.
    pub fn compared_by(&self) -> Option<CompareBy> {
        Some(self.simple.as_ref()?.compare.as_ref()?.by)
    }

    /// Places each fault at its key in the short spelling.
    pub(super) fn check_simple(&self) -> Outcome<()> {
        let troops = self.troops();
        within("morale", troops.morale(), 0..=Troops::MAX_MORALE)?;
        within("squad_size", troops.size(), 1..=Troops::MAX_SIZE)?;
        within(
            "per_square",
            troops.per_square(),
            1..=Troops::MAX_PER_SQUARE,
        )?;
        if let Some(simple) = &self.simple {
            within("hit_rate", simple.hit_rate.unwrap_or(0.0), 0.0..=1.0)?;
            within(
                "malus_cap",
                simple.malus_cap.unwrap_or(0),
                0..=Spell::MAX_MALUS,
            )?;
        }
        let is_short = |spell: &Known| matches!(spell, Known::WailingWinds | Known::BloodRain);
        if !self.enchantments().iter().all(is_short) {
            let cause =
                "may only be wailing-winds and blood-rain; others need kind = \"dominions\"";
            return Err(Problem::at("spells", cause));
        }
        if let Some(title) = self.sources().map(SourceSpec::title).duplicates().next() {
            return Err(Problem::at("spells", format!("{title} is listed twice")));
        }
        self.budget()?;
        Ok(())
    }

    pub(super) fn spells_title(&self) -> String {
        match self.sources().rev().map(SourceSpec::title).join(" + ") {
            titles if titles.is_empty() => "No spell".to_owned(),
            titles => titles,
        }
    }

    pub(super) fn troops_title(&self) -> String {
        match self.troops().size() {
            1 => "commander".to_owned(),
            size => format!("squad of {size}"),
        }
    }

    /// The hit rate and the malus cap in words, where they are not the game's own.
    pub(super) fn changed_stats(&self, percent: fn(f64) -> String) -> Vec<String> {
        let Some(simple) = &self.simple else {
            return Vec::new();
        };
        let hit_rate = simple
            .hit_rate
            .map(|rate| format!("hit rate {}", percent(rate)));
        let cap = simple.malus_cap.map(|cap| format!("malus cap {cap}"));
        hit_rate.into_iter().chain(cap).collect()
    }

    /// The setting in words, leaving out the part that varies.
    pub(super) fn description(&self, varied: Option<CompareBy>) -> String {
        let is_fixed = |part: CompareBy| varied != Some(part);
        let troops = self.troops();
        let mut parts = Vec::new();
        if is_fixed(CompareBy::Spells) {
            parts.push(self.spells_title());
        }
        if is_fixed(CompareBy::SquadSize) {
            parts.push(self.troops_title());
        }
        if is_fixed(CompareBy::Morale) {
            parts.push(format!("morale {}", troops.morale()));
        }
        if is_fixed(CompareBy::PerSquare) && troops.size() > 1 {
            parts.push(format!("{} per square", troops.per_square()));
        }
        parts.extend(self.changed_stats(|rate| format!("{}%", format::short(100.0 * rate))));
        if is_fixed(CompareBy::Game) {
            parts.push(game_title(self.rules).to_owned());
        }
        if let Some(model) = Model::of(self.kernel_rules()).filter(|&model| model != Model::Study) {
            parts.push(format!("by {}", model.phrase()));
        }
        parts.join(", ")
    }
}
