//! What two units' rules make of the one's weapons and of the other's defences.

use super::checked::CheckedUnit;
use super::checked_rules::CheckedRule;
use super::checked_weapon::CheckedWeapon;
use super::game::Phase;
use super::trigger::is_triggered;
use wargauge_kernel::attack::rules::{Owner, Party, Rule, Switch, is_for_single_die};
use wargauge_kernel::attack::{Conditions, Effect, Model, Unit, Weapon};

/// One row of weapons, or one rule's mortal wounds, with all that rules add to it.
#[derive(Clone)]
pub(crate) struct Arm<'a> {
    name: &'a str,
    bare: Weapon<'static>,
    effects: Vec<Effect<'a>>,
    /// The same with the effects that only one weapon of the unit can take, if there are any.
    with_single_dice: Option<Vec<Effect<'a>>>,
    /// The place of its bearer, or `None` for a rule's mortal wounds.
    pub(super) member: Option<usize>,
    pub(crate) mode_group: Option<(usize, u16)>,
    pub(super) phase: Phase,
}

impl<'a> Arm<'a> {
    fn bare(weapon: &'a CheckedWeapon<'a>) -> Self {
        Self {
            name: &weapon.row.name,
            bare: weapon.bare,
            effects: weapon.effects().into(),
            with_single_dice: None,
            member: Some(weapon.member),
            mode_group: weapon.mode_group.map(|group| (weapon.member, group)),
            phase: if weapon.row.melee {
                Phase::Melee
            } else {
                Phase::Shooting
            },
        }
    }

    pub(crate) fn name(&self) -> &'a str {
        self.name
    }

    pub(crate) fn weapon(&self) -> Weapon<'_> {
        self.bare.with_effects(&self.effects)
    }

    /// The weapon with the unit's effects on a single die, if it can take any.
    pub(super) fn with_single_dice(&self) -> Option<Weapon<'_>> {
        Some(self.bare.with_effects(self.with_single_dice.as_ref()?))
    }

    fn add(&mut self, effects: impl Iterator<Item = Effect<'a>>) {
        let (single, usual): (Vec<_>, Vec<_>) = effects.partition(is_for_single_die);
        self.effects.extend(usual);
        if !single.is_empty() {
            self.with_single_dice = Some([&self.effects[..], &single].concat());
        }
    }
}

/// One unit as the kernel's rules see it.
#[derive(Clone)]
pub(crate) struct RuledSide<'a> {
    unit: &'a CheckedUnit<'a>,
    pub(crate) rules: Vec<Rule<'a>>,
}

/// The target, with what its rules give it.
#[derive(Clone)]
pub(super) struct Guard<'a> {
    pub(super) models: Vec<Model>,
    pub(super) defences: Vec<Effect<'a>>,
    pub(super) situation: Conditions,
}

impl<'a> RuledSide<'a> {
    pub(crate) fn new(unit: &'a CheckedUnit<'a>, enemy: &CheckedUnit<'_>) -> Self {
        let has_losses = unit.has_losses() || enemy.has_losses();
        let follows_losses = |rule: &CheckedRule<'_>| {
            let Owner::Member(place) = rule.owner else {
                return false;
            };
            let wounds_left = unit.members[place].unit().wounds_left();
            rule.switch == Switch::Usual && is_triggered(rule.spec, wounds_left, unit, enemy)
        };
        let switched = |rule: &'a CheckedRule<'a>| match has_losses && follows_losses(rule) {
            true => rule.to_kernel().with_switch(Switch::On(0)),
            false => rule.to_kernel(),
        };
        Self {
            unit,
            rules: unit.rules.iter().map(switched).collect(),
        }
    }

    /// Shows `read` this side as a party that faces another.
    pub(crate) fn facing<T>(
        &self,
        enemy: &CheckedUnit<'_>,
        situation: Conditions,
        read: impl FnOnce(Party<'_, 'a>) -> T,
    ) -> T {
        let members = &self.unit.members;
        let keywords: Vec<Vec<&str>> = members
            .iter()
            .map(|member| member.card.known_as())
            .collect();
        let units: Vec<Unit<'_>> = (members.iter().zip(&keywords))
            .map(|(member, keywords)| Unit::new(&member.models).with_keywords(keywords))
            .collect();
        let enemy_keywords: Vec<&str> = enemy
            .card
            .members()
            .flat_map(|card| card.known_as())
            .collect();
        read(
            Party::new(&units, &self.rules)
                .against(enemy.unit().with_keywords(&enemy_keywords))
                .with_models_lost(self.unit.models_lost, enemy.models_lost)
                .with_situation(situation),
        )
    }

    /// Its weapons in order, and after them the mortal wounds of its rules.
    pub(super) fn arms(&self, target: &CheckedUnit<'_>, situation: Conditions) -> Vec<Arm<'a>> {
        let weapons = &self.unit.weapons;
        let mut arms: Vec<Arm<'a>> = weapons.iter().map(Arm::bare).collect();
        if self.rules.is_empty() {
            return arms;
        }
        self.facing(target, situation, |party| {
            for (arm, weapon) in arms.iter_mut().zip(weapons) {
                arm.add(party.effects_on(weapon.member, &weapon.row.name, weapon.weapon()));
            }
            for phase in [Phase::Shooting, Phase::Melee] {
                for (place, roll, models) in party.mortal_wounds(phase == Phase::Melee) {
                    arms.push(Arm {
                        name: self.rules[place].name(),
                        bare: roll.weapon(models),
                        effects: roll.effects().collect(),
                        with_single_dice: None,
                        member: None,
                        mode_group: None,
                        phase,
                    });
                }
            }
        });
        arms
    }

    pub(super) fn guard(&self, attacker: &CheckedUnit<'_>, situation: Conditions) -> Guard<'a> {
        let unit = self.unit;
        if self.rules.is_empty() {
            return Guard {
                models: unit.models.clone(),
                defences: Vec::new(),
                situation,
            };
        }
        self.facing(attacker, situation, |party| {
            let members = unit.members.iter().enumerate();
            let places =
                members.flat_map(|(place, member)| member.models.iter().map(move |_| place));
            let models = places.zip(&unit.models);
            Guard {
                models: models
                    .map(|(place, &model)| party.model(place, model))
                    .collect(),
                defences: party.defences().collect(),
                situation: party.situation_as_target(),
            }
        })
    }
}
