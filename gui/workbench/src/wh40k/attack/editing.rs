//! The changes that a player makes to an attack as a whole: its two units, and their sides.

use super::AttackScenario;
use crate::base::Outcome;
use crate::wh40k::units::{EffectSpec, Phase, Role, Setting, UnitCard};
use wargauge_kernel::attack::Condition;

impl AttackScenario {
    /// One of the two units.
    pub fn unit_mut(&mut self, role: Role) -> &mut UnitCard {
        match role {
            Role::Attacker => &mut self.attacker,
            Role::Target => &mut self.target,
        }
    }

    /// Makes a unit the attacker, at its usual distance and in the phase in which it does the target
    /// more harm. In melee it has charged.
    pub fn set_attacker(&mut self, mut unit: UnitCard) {
        self.weapons = std::mem::take(&mut unit.weapons);
        self.attacker = unit;
        self.set_distance(self.usual_distance().map(|(inches, _)| inches));
        self.set_charged(true);
        self.phase = self
            .has_both_phases()
            .then(|| self.better_phase().unwrap_or(Phase::Shooting));
        self.set_charged(self.fights());
    }

    /// Makes a unit the target. A distance that the player has not changed follows it.
    pub fn set_target(&mut self, unit: UnitCard) {
        let was_usual = self.is_at_usual_distance();
        self.target = unit;
        if was_usual {
            self.distance = self.usual_distance().map(|(inches, _)| inches);
        }
    }

    fn fights(&self) -> bool {
        match self.phase {
            Some(phase) => phase == Phase::Melee,
            None => self.led_weapons().any(|weapon| weapon.melee),
        }
    }

    fn set_charged(&mut self, has_charged: bool) {
        self.situation.retain(|&own| own != Condition::Charged);
        self.situation
            .extend(has_charged.then_some(Condition::Charged));
    }

    fn better_phase(&self) -> Outcome<Phase> {
        self.engaged(|engagement, _| {
            let share_in = |phase| {
                let setting = Setting {
                    phase: Some(phase),
                    ..engagement.setting()
                };
                engagement.with_setting(setting).share_destroyed()
            };
            let is_melee = share_in(Phase::Melee)? > share_in(Phase::Shooting)?;
            Ok(if is_melee {
                Phase::Melee
            } else {
                Phase::Shooting
            })
        })
    }

    /// Why the two units cannot change sides, if they cannot.
    pub fn bar_to_swapping(&self) -> Option<&'static str> {
        if self.target.led_weapons().next().is_none() {
            Some("The target has no weapons.")
        } else if self
            .attacker
            .members()
            .all(|member| member.models.is_empty())
        {
            Some("The attacker has no models.")
        } else {
            None
        }
    }

    /// Has the target attack the attacker, from where it stands and in the same phase if it can.
    /// Effects stay with the unit that they were for, and situations that were of one side go.
    pub fn swap_sides(&mut self) {
        let usual_defences = EffectSpec::defences();
        for effect in self.effects.drain(..) {
            if usual_defences.contains(&effect) {
                self.target.defences.push(effect);
            } else {
                self.attacker.effects.push(effect);
            }
        }
        let phase = if self.fights() {
            Phase::Melee
        } else {
            Phase::Shooting
        };
        self.attacker.weapons = std::mem::take(&mut self.weapons);
        std::mem::swap(&mut self.attacker, &mut self.target);
        self.weapons = std::mem::take(&mut self.attacker.weapons);
        self.phase = self.has_both_phases().then_some(phase);
        self.situation = (self.situation.iter())
            .filter_map(|&own| match own {
                Condition::OnObjective => Some(Condition::TargetOnObjective),
                Condition::TargetOnObjective => Some(Condition::OnObjective),
                Condition::Engaged => Some(own),
                _ => None,
            })
            .collect();
    }

    /// Uses the attacker's rule that "What helps most?" calls so, or else adds the usual effect of that name.
    pub fn take_advice(&mut self, advice: &str) {
        let name = advice
            .strip_suffix(" CP)")
            .and_then(|rest| rest.rsplit_once(" ("));
        let name = name.map_or(advice, |(name, _)| name);
        let listed = self.rules().unwrap_or_default();
        let mut own = listed.iter().filter(|own| own.role == Role::Attacker);
        match own.find_map(|own| Some((&own.rule, own.rule.option_called(name)?))) {
            Some((rule, option)) => self.attacker.use_rule(rule, option),
            None => {
                let mut boosts = EffectSpec::boosts().into_iter();
                let boost = boosts.find(|boost| boost.words() == advice);
                self.effects
                    .extend(boost.filter(|own| !self.effects.contains(own)));
            }
        }
    }
}
