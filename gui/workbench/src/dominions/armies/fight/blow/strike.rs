//! One weapon against one kind of unit, with the names that people know them by.

use crate::base::Outcome;
use crate::dominions::armies::battles::field::CheckedField;
use serde::Serialize;
use wargauge_kernel::morale::full::Unit;
use wargauge_kernel::morale::full::field::{Armoury, Blow};

/// A kind of unit.
pub(super) struct Fighter<'a> {
    pub(super) name: String,
    pub(super) unit: &'a Unit,
    pub(super) is_commander: bool,
}

/// What a swing or a shot does, if nothing stops it first.
#[derive(Serialize)]
pub(super) struct Effect {
    pub(super) clean: f64,
    pub(super) shield: f64,
    pub(super) harm: f64,
    pub(super) mean_damage: f64,
    pub(super) kill: f64,
}

impl Effect {
    fn of(blow: &Blow) -> Self {
        let odds = blow.odds();
        Self {
            clean: blow.clean(),
            shield: blow.shield(),
            harm: odds.harm(),
            mean_damage: odds.mean_damage(),
            kill: odds.kill(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct OnMount {
    pub(super) name: String,
    /// The chance that the blow goes to it.
    pub(super) chance: f64,
    #[serde(flatten)]
    pub(super) effect: Effect,
}

#[derive(Serialize)]
pub(super) struct Strike {
    pub(super) attacker: String,
    pub(super) weapon: String,
    pub(super) target: String,
    #[serde(flatten)]
    pub(super) effect: Effect,
    pub(super) awed: f64,
    pub(super) repelled: f64,
    /// The swings or shots of one action.
    pub(super) attacks: u8,
    /// Whether a hit goes on to do more than is counted here.
    pub(super) has_later_effects: bool,
    pub(super) mount: Option<OnMount>,
    #[serde(skip)]
    pub(super) is_missile: bool,
    /// How many of the attacker and the target are commanders.
    #[serde(skip)]
    pub(super) commanders: usize,
}

impl Strike {
    /// The attacker's `nth` weapon, where its mount's follow its own.
    pub(super) fn new(
        field: &CheckedField,
        armoury: &Armoury<'_>,
        attacker: &Fighter<'_>,
        nth: usize,
        target: &Fighter<'_>,
    ) -> Outcome<Self> {
        let blow = Blow::new(armoury, attacker.unit, nth, target.unit, field.assumptions)?;
        let weapon = &armoury.weapons()[usize::from(blow.weapon())];
        let mount = blow.on_mount().zip(target.unit.mount());
        Ok(Self {
            attacker: attacker.name.clone(),
            weapon: field.weapon_name(blow.weapon()).to_owned(),
            target: target.name.clone(),
            effect: Effect::of(&blow),
            awed: blow.awed(),
            repelled: blow.repelled(),
            attacks: weapon.blows(),
            has_later_effects: weapon.parts().len() > 1,
            mount: mount.map(|(on_mount, shape)| OnMount {
                name: field.shape_name(shape).to_owned(),
                chance: blow.mount_chance(),
                effect: Effect::of(&on_mount),
            }),
            is_missile: weapon.is_missile(),
            commanders: usize::from(attacker.is_commander) + usize::from(target.is_commander),
        })
    }

    /// Whose weapon it is, and which.
    pub(super) fn title(&self) -> String {
        format!("{}'s {}", self.attacker, self.weapon)
    }
}
