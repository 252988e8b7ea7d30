//! One unit attacking another.

use super::checked::CheckedUnit;
use super::game::Phase;
use crate::base::Outcome;
use wargauge_kernel::attack::{
    self, Carried, Condition, Conditions, Edition, Effect, Odds, Volley, Weapon, WeaponChoice,
};

/// Some copies of one of the attacker's weapon rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fired {
    pub(crate) row: usize,
    pub(crate) count: u16,
}

/// An attacker and a target, in a situation.
#[derive(Clone)]
pub(crate) struct Engagement<'a> {
    pub(crate) attacker: &'a CheckedUnit<'a>,
    pub(crate) target: &'a CheckedUnit<'a>,
    pub(crate) edition: Edition,
    pub(crate) situation: Conditions,
    effects: Vec<Effect<'a>>,
}

impl<'a> Engagement<'a> {
    /// An engagement in which both units' own effects apply.
    pub(crate) fn new(
        attacker: &'a CheckedUnit<'a>,
        target: &'a CheckedUnit<'a>,
        edition: Edition,
        situation: Conditions,
    ) -> Self {
        let situation = if target.card.has("Stealth") {
            situation.and(Condition::Stealth)
        } else {
            situation
        };
        Self {
            attacker,
            target,
            edition,
            situation,
            effects: [&attacker.effects[..], &target.defences].concat(),
        }
    }

    pub(crate) fn with_effects(mut self, more: &[Effect<'a>]) -> Self {
        self.effects.extend(more);
        self
    }

    /// The name of one of the attacker's weapon rows.
    pub(crate) fn weapon_title(&self, row: usize) -> String {
        self.attacker.weapons[row].row.title(row)
    }

    pub(crate) fn weapons(&self, fired: &[Fired]) -> Vec<Weapon<'a>> {
        fired
            .iter()
            .map(|fired| {
                self.attacker.weapons[fired.row]
                    .weapon()
                    .with_count(fired.count)
            })
            .collect()
    }

    pub(crate) fn volley<'v>(&'v self, weapons: &'v [Weapon<'v>]) -> Volley<'v> {
        let volley = Volley::new(weapons, self.target.unit()).with_attacker(self.attacker.unit());
        volley
            .with_edition(self.edition)
            .with_situation(self.situation)
            .with_effects(&self.effects)
    }

    /// Solves the attack of these weapons, and reads from its odds.
    pub(crate) fn solve<T>(
        &self,
        fired: &[Fired],
        read: impl FnOnce(&Odds<'_>) -> T,
    ) -> Outcome<T> {
        solve(&self.volley(&self.weapons(fired)), read)
    }

    pub(crate) fn mean_wounds(&self, fired: &[Fired]) -> Outcome<f64> {
        self.solve(fired, |odds| odds.wounds_lost().mean())
    }

    /// The share of the target's wounds that the best weapons of a phase take.
    pub(crate) fn share_destroyed(&self, phase: Option<Phase>) -> Outcome<f64> {
        Ok(self.mean_wounds(&self.choose(phase)?)? / f64::from(self.target.unit().wounds()))
    }

    /// What Hazardous weapons cost the attacker, if it has models and any such weapons fire.
    pub(crate) fn hazards<T>(
        &self,
        fired: &[Fired],
        read: impl FnOnce(&Odds<'_>) -> T,
    ) -> Outcome<Option<T>> {
        let hazards = self.volley(&self.weapons(fired)).hazards();
        // Without the attacker's models, one tough model shows the mortal wounds themselves.
        let stand_in = [attack::Model::new(1, 1, 7, 1000)];
        let own = if self.attacker.card.models.is_empty() {
            attack::Unit::new(&stand_in)
        } else {
            self.attacker.unit()
        };
        let volley = Volley::new(&hazards, own).with_effects(&self.attacker.defences);
        solve(&volley, |odds| {
            (odds.funnel().attacks > 0.0).then(|| read(odds))
        })
    }

    /// The weapons that attack, in their listed order. With no phase, that is every row, but only
    /// the best mode of each weapon.
    pub(crate) fn choose(&self, phase: Option<Phase>) -> Outcome<Vec<Fired>> {
        let weapons = &self.attacker.weapons;
        let rows: Vec<usize> = (0..weapons.len())
            .filter(|&row| phase.is_none_or(|phase| phase.uses(weapons[row].row)))
            .collect();
        let mut carried: Vec<Carried<'_>> = rows
            .iter()
            .map(|&row| {
                Carried::new(weapons[row].weapon(), 0.0).with_mode_group(weapons[row].mode_group)
            })
            .collect();

        let choice = WeaponChoice::new(self.volley(&[]));
        let mut memory = vec![0.0; choice.memory_needed(&carried)?];
        match phase {
            Some(_) => choice.best_together(&mut carried, &mut memory)?,
            None => choice.best_modes(&mut carried, &mut memory)?,
        }

        let mut fired = Vec::new();
        for (row, carried) in rows.into_iter().zip(carried) {
            // A replay numbers the rows, so one that was typed with no weapons keeps its place.
            let is_empty_row =
                phase.is_none() && carried.weapon().count() == 0 && carried.mode_group().is_none();
            if carried.used() > 0 || is_empty_row {
                fired.push(Fired {
                    row,
                    count: carried.used(),
                });
            }
        }
        Ok(fired)
    }
}

pub(crate) fn solve<T>(volley: &Volley<'_>, read: impl FnOnce(&Odds<'_>) -> T) -> Outcome<T> {
    let mut memory = vec![0.0; volley.memory_needed()?];
    Ok(read(&volley.solve(&mut memory)?))
}
