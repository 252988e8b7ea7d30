//! A checked unit as the kernel's party: its members, its arms and its rules.

use super::checked::CheckedUnit;
use super::checked_rules::CheckedRule;
use super::checked_weapon::CheckedWeapon;
use wargauge_kernel::attack::Member;
use wargauge_kernel::attack::rules::{Arm, Party, Phase, Rule};

/// One unit of an engagement, with the lists that its party borrows.
#[derive(Clone)]
pub(super) struct Side<'a> {
    pub(super) unit: &'a CheckedUnit<'a>,
    pub(super) rules: Vec<Rule<'a>>,
    members: Vec<Member<'a>>,
    arms: Vec<Arm<'a>>,
}

impl<'a> Side<'a> {
    pub(super) fn new(unit: &'a CheckedUnit<'a>) -> Self {
        Self {
            unit,
            rules: unit.rules.iter().map(CheckedRule::to_kernel).collect(),
            members: members(unit),
            arms: unit.weapons.iter().map(arm).collect(),
        }
    }

    pub(super) fn party(&self) -> Party<'_, 'a> {
        Party::new(&self.members, &self.rules)
            .with_arms(&self.arms)
            .with_models_lost(self.unit.models_lost)
    }
}

fn members<'a>(unit: &'a CheckedUnit<'a>) -> Vec<Member<'a>> {
    let members = unit.members.iter().map(|member| {
        Member::new(member.unit())
            .with_name(member.card.plain_name())
            .with_stealth(unit.has_stealth)
    });
    let mut members: Vec<Member<'a>> = members.collect();
    // The unit's lists already hold what its leaders add.
    members[0] = members[0]
        .with_effects(&unit.effects)
        .with_defences(&unit.defences);
    members
}

fn arm<'a>(weapon: &'a CheckedWeapon<'a>) -> Arm<'a> {
    let phase = if weapon.row.melee {
        Phase::Melee
    } else {
        Phase::Shooting
    };
    Arm::new(weapon.member, &weapon.row.name, weapon.weapon())
        .with_mode_group(weapon.mode_group)
        .with_phase(phase)
}
