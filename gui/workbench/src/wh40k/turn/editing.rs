//! The changes that a player makes to a turn: its units, what they can reach, and what has happened.

use super::once_only;
use super::scenario::{
    Gap, RuleOnTarget, TurnPhase, TurnScenario, is_among, is_called, is_part_of,
};
use super::step::{Rolled, Step};
use crate::wh40k::built_in;
use crate::wh40k::units::{Army, Phase, UnitCard};
use itertools::Itertools;

/// The army rule that is taken to be the mark, where a list has it.
const USUAL_MARK: &str = "Oath of Moment";

impl TurnScenario {
    /// Starts a turn between two lists. An empty list leaves its side as it is.
    pub fn take_lists(&mut self, own: &Army, enemy: &Army) {
        for (side, army) in [(&mut self.attackers, own), (&mut self.targets, enemy)] {
            let mut units = army.fighting_units();
            for unit in &mut units {
                let of_army = army
                    .active
                    .iter()
                    .filter(|name| !name.starts_with(USUAL_MARK));
                unit.active.extend(of_army.cloned());
            }
            if !units.is_empty() {
                *side = units;
            }
        }
        self.phase.get_or_insert(TurnPhase::Shooting);
        self.mark = self
            .marks()
            .into_iter()
            .find(|name| name == USUAL_MARK)
            .unwrap_or_default();
        self.must_die.clear();
        if !enemy.fighting_units().is_empty() {
            self.spent.clear();
        }
        self.start_next_turn();
        self.forget_absent_units();
    }

    /// The rules that could be the mark.
    pub fn marks(&self) -> Vec<String> {
        let switches = self.attackers.iter().flat_map(built_in::army_switches);
        let names = switches.filter_map(|rule| Some(rule.name.split(':').next()?.to_owned()));
        names.unique().collect()
    }

    /// Lets every unit attack again. Losses stay, and so do the uses of what is once in a battle.
    pub fn start_next_turn(&mut self) {
        let names = self.target_names();
        self.spent.retain(|spent| {
            let mut targets = self.targets.iter().zip(&names);
            targets.any(|(card, name)| {
                spent.is_on(name) && once_only::is_gone_for_good(card, &spent.rule)
            })
        });
        self.marks_made.clear();
        self.used_in_melee.clear();
        self.done.clear();
        self.fought.clear();
        self.used.clear();
        self.marked.clear();
        self.out_of_reach.clear();
    }

    /// Drops whatever names a unit or a mark that the turn no longer has.
    pub fn forget_absent_units(&mut self) {
        let (attackers, targets) = (self.attacker_names(), self.target_names());
        self.done.retain(|name| is_among(&attackers, name));
        self.fought.retain(|name| is_among(&attackers, name));
        self.must_die.retain(|name| is_among(&targets, name));
        self.spent.retain(|own| is_among(&targets, &own.target));
        self.marks_made
            .retain(|own| is_among(&targets, &own.target));
        self.out_of_reach
            .retain(|gap| is_among(&attackers, &gap.attacker) && is_among(&targets, &gap.target));
        for (name, side) in [
            (&mut self.marked, &targets),
            (&mut self.target, &targets),
            (&mut self.unit, &attackers),
        ] {
            if !is_among(side, name) {
                name.clear();
            }
        }
        if !self.attackers.iter().any(|unit| has_mark(unit, &self.mark)) {
            self.mark.clear();
        }
    }

    /// Gives every unit the name that the scenario calls it by, so that removing one renames no other.
    pub fn settle_names(&mut self) {
        let names = self.attacker_names().into_iter().chain(self.target_names());
        for (unit, name) in self
            .attackers
            .iter_mut()
            .chain(&mut self.targets)
            .zip(names)
        {
            unit.name = name;
        }
    }

    /// Sets whether an attacker can attack a target in a phase.
    pub fn set_reach(&mut self, attacker: &str, target: &str, phase: Option<Phase>, reaches: bool) {
        let mut barred: Vec<Option<Phase>> = [Phase::Shooting, Phase::Melee]
            .map(Some)
            .into_iter()
            .filter(|&own| match phase.is_none() || own == phase {
                true => !reaches,
                false => !self.reaches(attacker, target, own),
            })
            .collect();
        if barred.len() == 2 {
            barred = vec![None];
        }
        self.out_of_reach
            .retain(|gap| !gap.is_between(attacker, target));
        self.out_of_reach
            .extend(barred.into_iter().map(|phase| Gap {
                attacker: attacker.to_owned(),
                target: target.to_owned(),
                phase,
            }));
    }

    /// Sets whether an attacker has had its attack of a phase.
    pub fn set_attacked(&mut self, attacker: &str, phase: Option<Phase>, has_attacked: bool) {
        let list = if phase == Some(Phase::Melee) {
            &mut self.fought
        } else {
            &mut self.done
        };
        set_member(list, attacker, has_attacked);
    }

    /// Sets whether a target comes before all else.
    pub fn set_must_kill(&mut self, target: &str, must_die: bool) {
        set_member(&mut self.must_die, target, must_die);
    }

    /// Notes what came of a step of a plan. A bare number is the wounds that its target lost.
    pub fn record(&mut self, plan: &[Step], step: &Step, rolled: impl Into<Rolled>) {
        let rolled: Rolled = rolled.into();
        let names = self.target_names();
        if let Some(index) = names.iter().position(|name| *name == step.target) {
            let target = &mut self.targets[index];
            let precise = rolled.character_wounds(step);
            let too_many = target.lose_character_wounds(precise);
            target.lose_wounds(rolled.wounds - precise + too_many);
        }
        let on_target = |rule: &String| RuleOnTarget {
            rule: rule.clone(),
            target: step.target.clone(),
        };
        for (index, defence) in step.once_only.iter().enumerate() {
            let uses = 0..rolled.uses_of(step, index);
            self.spent.extend(uses.map(|_| on_target(&defence.name)));
        }
        if !rolled.missed {
            self.marks_made
                .extend(step.leaves_marks.iter().map(on_target));
        }
        self.set_attacked(&step.attacker, step.phase, true);
        self.command_points = self.command_points.saturating_sub(step.command_points);
        let used = match step.phase {
            Some(Phase::Melee) => &mut self.used_in_melee,
            Some(Phase::Shooting) | None => &mut self.used,
        };
        used.extend(step.stratagem.clone());
        // The mark is chosen before any dice are rolled.
        if let Some(marked) = plan.iter().find(|step| step.marked) {
            self.marked.clone_from(&marked.target);
        }
    }
}

fn has_mark(unit: &UnitCard, mark: &str) -> bool {
    let own = unit
        .members()
        .chain(&unit.supporters)
        .flat_map(|member| member.rules.clone());
    own.chain(built_in::army_switches(unit))
        .any(|rule| is_part_of(&rule.name, mark))
}

fn set_member(list: &mut Vec<String>, name: &str, is_member: bool) {
    list.retain(|own| !is_called(own, name));
    list.extend(is_member.then(|| name.to_owned()));
}
