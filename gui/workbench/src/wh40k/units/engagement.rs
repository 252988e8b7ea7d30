//! One unit attacking another.

use super::arms::{Arm, Guard, RuledSide};
use super::checked::CheckedUnit;
use super::game::Phase;
use crate::base::Outcome;
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::rules::{Switch, best_for_single_die};
use wargauge_kernel::attack::{
    self, Carried, Condition, Conditions, Edition, Effect, Odds, Unit, Volley, Weapon, WeaponChoice,
};

/// Some copies of one of the attacker's weapon rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fired {
    pub(crate) row: usize,
    pub(crate) count: u16,
}

/// One of the two units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The one that attacks.
    Attacker,
    /// The one that is attacked.
    Target,
}

/// An attacker and a target, in a situation.
#[derive(Clone)]
pub(crate) struct Engagement<'a> {
    pub(crate) attacker: &'a CheckedUnit<'a>,
    pub(crate) target: &'a CheckedUnit<'a>,
    pub(crate) edition: Edition,
    pub(crate) situation: Conditions,
    attacker_rules: RuledSide<'a>,
    target_rules: RuledSide<'a>,
    /// What [`Fired`] counts rows of.
    pub(crate) arms: Vec<Arm<'a>>,
    guard: Guard<'a>,
    /// Those that were typed in. The guard has them too, after those of the target's rules.
    effects: Vec<Effect<'a>>,
}

impl<'a> Engagement<'a> {
    /// An engagement in which both units' own effects and rules apply.
    pub(crate) fn new(
        attacker: &'a CheckedUnit<'a>,
        target: &'a CheckedUnit<'a>,
        edition: Edition,
        situation: Conditions,
    ) -> Self {
        let situation = if target.has_stealth {
            situation.and(Condition::Stealth)
        } else {
            situation
        };
        let attacker_rules = RuledSide::new(attacker, target);
        let target_rules = RuledSide::new(target, attacker);
        let engagement = Self {
            attacker,
            target,
            edition,
            situation,
            arms: attacker_rules.arms(target, situation),
            guard: target_rules.guard(attacker, situation),
            attacker_rules,
            target_rules,
            effects: Vec::new(),
        };
        engagement
            .with_effects(&attacker.effects)
            .with_effects(&target.defences)
    }

    pub(crate) fn with_effects(mut self, more: &[Effect<'a>]) -> Self {
        self.effects.extend(more);
        self.guard.defences.extend(more);
        self
    }

    /// The same engagement with one unit's rule, and any copies of it, switched another way.
    pub(crate) fn with_switch(mut self, role: Role, name: &str, switch: Switch) -> Self {
        let side = match role {
            Role::Attacker => &mut self.attacker_rules,
            Role::Target => &mut self.target_rules,
        };
        for rule in side.rules.iter_mut().filter(|rule| rule.name() == name) {
            *rule = rule.with_switch(switch);
        }
        self.arms = self.attacker_rules.arms(self.target, self.situation);
        self.guard = self.target_rules.guard(self.attacker, self.situation);
        self.guard.defences.extend(&self.effects);
        self
    }

    /// One unit with its rules as they are switched, and the other unit.
    pub(crate) fn sides(&self, role: Role) -> (&RuledSide<'a>, &'a CheckedUnit<'a>) {
        match role {
            Role::Attacker => (&self.attacker_rules, self.target),
            Role::Target => (&self.target_rules, self.attacker),
        }
    }

    /// The target, with what its rules make of its models.
    pub(crate) fn target_unit(&self) -> Unit<'_> {
        Unit::new(&self.guard.models).with_keywords(self.target.unit().keywords())
    }

    /// The name of one of the attacker's rows, or its place if it has none.
    pub(crate) fn weapon_title(&self, row: usize) -> String {
        match self.attacker.weapons.get(row) {
            Some(weapon) => weapon.row.title(row),
            None => self.arms[row].name().to_owned(),
        }
    }

    pub(crate) fn weapons(&self, fired: &[Fired]) -> Vec<Weapon<'_>> {
        let arms = || fired.iter().map(|fired| &self.arms[fired.row]);
        let mut weapons: Vec<Weapon<'_>> = arms().map(Arm::weapon).collect();
        let takers: Vec<(usize, Weapon<'_>)> = (arms().enumerate())
            .filter_map(|(place, arm)| Some((place, arm.with_single_dice()?)))
            .collect();
        if let Some(best) = best_for_single_die(takers.iter().map(|&(_, weapon)| weapon)) {
            let (place, weapon) = takers[best];
            weapons[place] = weapon;
        }
        let counted = weapons.into_iter().zip(fired);
        counted
            .map(|(weapon, fired)| weapon.with_count(fired.count))
            .collect()
    }

    pub(crate) fn volley<'v>(&'v self, weapons: &'v [Weapon<'v>]) -> Volley<'v> {
        Volley::new(weapons, self.target_unit())
            .with_attacker(self.attacker.unit())
            .with_edition(self.edition)
            .with_situation(self.guard.situation)
            .with_effects(&self.guard.defences)
    }

    /// Solves the attack of these weapons, and reads from its odds.
    pub(crate) fn solve<T>(
        &self,
        fired: &[Fired],
        read: impl FnOnce(&Odds<'_>) -> T,
    ) -> Outcome<T> {
        solve(&self.volley(&self.weapons(fired)), read)
    }

    /// The effects on every weapon: those of the target's rules, and those that were typed in.
    pub(crate) fn effects(&self) -> &[Effect<'a>] {
        &self.guard.defences
    }

    pub(crate) fn mean_wounds(&self, fired: &[Fired]) -> Outcome<f64> {
        self.solve(fired, |odds| odds.wounds_lost().mean())
    }

    /// The share of the target's wounds that the best weapons of a phase take.
    pub(crate) fn share_destroyed(&self, phase: Option<Phase>) -> Outcome<f64> {
        Ok(self.mean_wounds(&self.choose(phase)?)? / f64::from(self.target_unit().wounds_left()))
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

    /// The weapons that attack, in their listed order, after any mortal wounds from rules. With no
    /// phase, that is every row, but only the best mode of each weapon.
    pub(crate) fn choose(&self, phase: Option<Phase>) -> Outcome<Vec<Fired>> {
        let mut fired = self.mortal_wounds(phase);
        for member in 0..self.attacker.members.len() {
            fired.extend(self.choose_for(member, phase)?);
        }
        Ok(fired)
    }

    /// Every weapon and every rule's mortal wounds in a phase, whether or not they can be used together.
    pub(crate) fn every_row_of(&self, phase: Phase) -> Vec<Fired> {
        let of_phase = self.arms.iter().positions(|arm| arm.phase == phase);
        let whole = |row: usize| Fired {
            row,
            count: self.arms[row].weapon().count(),
        };
        of_phase.map(whole).collect()
    }

    /// With no phase, a rule counts once, if any weapon attacks in a phase of its own.
    fn mortal_wounds(&self, phase: Option<Phase>) -> Vec<Fired> {
        let is_fought = |wanted: Phase| match phase {
            Some(phase) => phase == wanted,
            None => self
                .attacker
                .weapons
                .iter()
                .any(|weapon| wanted.uses(weapon.row)),
        };
        let of_rules = self
            .arms
            .iter()
            .enumerate()
            .skip(self.attacker.weapons.len());
        let mut rows: Vec<(usize, &Arm<'_>)> =
            of_rules.filter(|(_, arm)| is_fought(arm.phase)).collect();
        if phase.is_none() {
            rows = rows.into_iter().unique_by(|(_, arm)| arm.name()).collect();
        }
        let fired = rows.into_iter().map(|(row, arm)| Fired {
            row,
            count: arm.weapon().count(),
        });
        fired.collect()
    }

    fn choose_for(&self, member: usize, phase: Option<Phase>) -> Outcome<Vec<Fired>> {
        let is_at_hand = |arm: &Arm<'_>| {
            arm.member == Some(member) && phase.is_none_or(|phase| phase == arm.phase)
        };
        let rows: Vec<usize> = self.arms.iter().positions(is_at_hand).collect();
        let carry = |&row: &usize| {
            let arm = &self.arms[row];
            Carried::new(arm.weapon(), 0.0).with_mode_group(arm.mode_group.map(|(_, group)| group))
        };
        let mut carried: Vec<Carried<'_>> = rows.iter().map(carry).collect();

        let bearers = Unit::new(&self.attacker.members[member].models)
            .with_keywords(self.attacker.unit().keywords());
        let choice = WeaponChoice::new(self.volley(&[]).with_attacker(bearers));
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
