//! One unit attacking another.

use super::CheckedUnit;
use crate::base::{Outcome, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{
    self, Carried, Condition, Conditions, Edition, Effect, Odds, Volley, Weapon,
};

/// Which of a unit's weapons attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// The best of its weapons that the rules allow together.
    #[serde(alias = "ranged")]
    Shooting,
    /// The best of its melee weapons that the rules allow together.
    #[serde(alias = "fight")]
    Melee,
}

pub(crate) fn edition(number: u8) -> Outcome<Edition> {
    match number {
        11 => Ok(Edition::Eleventh),
        10 => Ok(Edition::Tenth),
        other => Err(Problem::at(
            "edition",
            format!("must be 10 or 11, not {other}"),
        )),
    }
}

/// Some copies of one of the attacker's weapon rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fired {
    pub(crate) row: usize,
    pub(crate) count: u16,
}

#[derive(Clone)]
pub(crate) struct Engagement<'a> {
    pub(crate) attacker: &'a CheckedUnit<'a>,
    pub(crate) target: &'a CheckedUnit<'a>,
    pub(crate) edition: Edition,
    pub(crate) situation: Conditions,
    effects: Vec<Effect<'a>>,
}

impl<'a> Engagement<'a> {
    /// A engagement in which both units' own effects apply.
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
        let whole = |row: usize| Fired {
            row,
            count: weapons[row].row.count,
        };
        let worth = |row: usize| self.mean_wounds(&[whole(row)]);
        let Some(phase) = phase else {
            let worths = (0..weapons.len())
                .map(|row| weapons[row].mode_group.map_or(Ok(0.0), |_| worth(row)))
                .collect::<Outcome<Vec<f64>>>()?;
            let beats = |one: usize, other: usize| {
                weapons[one].mode_group.is_some()
                    && weapons[one].mode_group == weapons[other].mode_group
                    && (worths[one], other) > (worths[other], one)
            };
            return Ok((0..weapons.len())
                .filter(|&row| !(0..weapons.len()).any(|rival| beats(rival, row)))
                .map(whole)
                .collect());
        };
        let rows: Vec<usize> = (0..weapons.len())
            .filter(|&row| weapons[row].row.melee == (phase == Phase::Melee))
            .collect();
        if rows.len() <= 1 || self.attacker.card.models.is_empty() {
            return Ok(self
                .choose(None)?
                .into_iter()
                .filter(|fired| rows.contains(&fired.row))
                .collect());
        }
        let carry = |&row: &usize| {
            Ok(Carried::new(weapons[row].weapon(), worth(row)?)
                .with_mode_group(weapons[row].mode_group))
        };
        let mut carried = rows.iter().map(carry).collect::<Outcome<Vec<_>>>()?;
        attack::choose_weapons(&self.attacker.unit(), &mut carried);
        Ok(rows
            .into_iter()
            .zip(carried)
            .map(|(row, carried)| Fired {
                row,
                count: carried.used(),
            })
            .filter(|fired| fired.count > 0)
            .collect())
    }
}

pub(crate) fn solve<T>(volley: &Volley<'_>, read: impl FnOnce(&Odds<'_>) -> T) -> Outcome<T> {
    let mut memory = vec![0.0; volley.memory_needed()?];
    Ok(read(&volley.solve(&mut memory)?))
}
