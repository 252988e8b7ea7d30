//! The data of one game, while its tables and mods are being read.

use super::armour::{self, Armour};
use super::bestiary::Bestiary;
use super::monster::{Monster, Reference, saturated};
use super::nation::Nation;
use super::register::{Named, Register};
use super::spell_row::SpellRow;
use crate::base::{Outcome, Problem};
use crate::dominions::spell_card::{MOST_EFFECTS, SpellCard};
use crate::dominions::troop::{Mount, Troop};
use wargauge_kernel::morale::Game;

const MOST_UNITS: usize = 50_000;
const MOST_OTHERS: usize = 100_000;
const MOST_WARNINGS: usize = 1_000;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) game: Game,
    /// Whether the game's own units are among them.
    pub(super) has_table: bool,
    pub(super) monsters: Register<Monster>,
    pub(super) armours: Register<Armour>,
    pub(super) spells: Register<SpellRow>,
    pub(super) nations: Register<Nation>,
    /// Whether the game's own armour is among it.
    pub(super) has_armour_table: bool,
    pub(super) unread_tables: Vec<String>,
    warnings: Vec<String>,
}

impl Draft {
    pub(super) fn new(game: Game) -> Self {
        Self {
            game,
            has_table: false,
            monsters: Register::new(),
            armours: Register::new(),
            spells: Register::new(),
            nations: Register::new(),
            has_armour_table: false,
            unread_tables: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        } else if self.warnings.len() == MOST_WARNINGS {
            self.warnings
                .push("Further warnings are left out.".to_owned());
        }
    }

    pub(super) fn check_size(&self) -> Outcome<()> {
        for (count, most, what) in [
            (self.monsters.iter().len(), MOST_UNITS, "units"),
            (self.spells.iter().len(), MOST_OTHERS, "spells"),
            (self.armours.iter().len(), MOST_OTHERS, "pieces of armour"),
        ] {
            if count > most {
                return Err(Problem::new(format!(
                    "has more than the limit of {most} {what}"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn has_armoured_units(&self) -> bool {
        self.monsters
            .iter()
            .any(|(_, monster)| !monster.armour.is_empty())
    }

    /// References are looked up only now, so a rider may come before its mount.
    pub(super) fn finish(mut self) -> Bestiary {
        let mut warnings = Vec::new();
        let monsters = self.monsters.iter();
        let units = monsters
            .map(|(id, monster)| self.troop(id, monster, &mut warnings))
            .collect();
        let spells = self
            .spells
            .iter()
            .filter_map(|(id, spell)| self.card(id, spell))
            .collect();
        for warning in warnings {
            self.warn(warning);
        }
        Bestiary {
            game: self.game,
            units,
            spells,
            nations: self
                .nations
                .iter()
                .map(|(_, nation)| nation.clone())
                .collect(),
            warnings: self.warnings,
            unread_tables: self.unread_tables,
        }
    }

    fn troop(&self, id: u32, monster: &Monster, warnings: &mut Vec<String>) -> Troop {
        let mut troop = monster.to_troop(id, self.game);
        let mut worn = Vec::new();
        for reference in &monster.armour {
            match self.armours.find(reference) {
                Some(piece) => worn.push(piece),
                None if is_slip_of_the_game(id, reference) => {}
                None if self.has_armour_table => warnings.push(format!(
                    "{} wears armour {reference}, which is not known, so it goes without.",
                    troop.name
                )),
                None => {}
            }
        }
        armour::wear(&mut troop, &worn);
        if !troop.is_mage() {
            troop.encumbrance = 0;
            troop.reinvigoration = 0;
        }
        if let Some(reference) = &monster.mount {
            match self.monsters.find(reference) {
                Some(mount) => ride(&mut troop, &mount.troop, self.game),
                None => warnings.push(format!(
                    "{} rides unit {reference}, which is not known, so it keeps its own size.",
                    troop.name
                )),
            }
        }
        troop
    }

    fn card(&self, id: u32, spell: &SpellRow) -> Option<SpellCard> {
        let next = |spell: &SpellRow| self.spells.find(spell.next.as_ref()?);
        // A mod may chain spells in a ring.
        let chain = std::iter::successors(next(spell), |spell| next(spell));
        let chain: Vec<&SpellRow> = chain.take(MOST_EFFECTS - 1).collect();
        let nations = spell
            .nations
            .iter()
            .map(|reference| match self.nations.find(reference) {
                Some(nation) => nation.name.clone(),
                None => format!("nation {reference}"),
            });
        let mut card = spell.card(id, &chain, nations.collect(), self.game)?;
        let last = chain.last().copied().unwrap_or(spell);
        if let Some(lost) = last.next.as_ref().filter(|_| card.is_simulated()) {
            card.left_out.push(format!("its further effect {lost}"));
        }
        Some(card)
    }
}

fn ride(rider: &mut Troop, mount: &Troop, game: Game) {
    rider.hit_points = rider.hit_points.max(1);
    let size = mount.unit(game).size();
    let together = rider.unit(game).riding(size, mount.hit_points);
    rider.size = Some(together.size());
    rider.hit_points = together.hit_points();
    rider.mount = Some(Mount {
        morale: saturated(mount.morale),
        hit_points: mount.hit_points,
    });
}

impl Named for Monster {
    fn name(&self) -> &str {
        &self.troop.name
    }
}

impl Named for Armour {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for SpellRow {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Nation {
    fn name(&self) -> &str {
        &self.name
    }
}

/// Dominions 6 gives its Immortal an armour that its own table lacks. No player can mend that.
fn is_slip_of_the_game(unit: u32, armour: &Reference) -> bool {
    matches!((unit, armour), (942, Reference::Id(502)))
}
