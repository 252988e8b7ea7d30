//! A checked unit as the kernel's party: its members, its arms and its rules.

use super::checked::CheckedUnit;
use super::checked_rules::CheckedRule;
use super::checked_weapon::CheckedWeapon;
use wargauge_kernel::attack::rules::{Arm, Choice, Party, Phase, Rule, Switch};
use wargauge_kernel::attack::{Member, Unit};

/// One unit of an engagement, with the lists that its party borrows.
#[derive(Clone)]
pub(super) struct Side<'a> {
    pub(super) unit: &'a CheckedUnit<'a>,
    pub(super) rules: Vec<Rule<'a>>,
    /// The free choices that have been made for it.
    pub(super) choices: Vec<Choice>,
    /// The indices of the rules that are used only because another is on.
    pub(super) followers: Vec<usize>,
    members: Vec<Member<'a>>,
    supporters: Vec<Member<'a>>,
    arms: Vec<Arm<'a>>,
}

impl<'a> Side<'a> {
    pub(super) fn new(unit: &'a CheckedUnit<'a>) -> Self {
        let friend = |(name, keywords): &'a (&str, Vec<&str>)| {
            Member::new(Unit::new(&[]).with_keywords(keywords)).with_name(name)
        };
        Self {
            unit,
            rules: unit.rules.iter().map(CheckedRule::to_kernel).collect(),
            choices: Vec::new(),
            followers: Vec::new(),
            members: members(unit),
            supporters: unit.supporters.iter().map(friend).collect(),
            arms: unit
                .weapons
                .iter()
                .map(|weapon| arm(weapon, unit))
                .collect(),
        }
    }

    /// Uses these rules, in place of those that followed another before.
    pub(super) fn set_followers(&mut self, followers: Vec<usize>) {
        for (indices, switch) in [
            (&self.followers, Switch::Usual),
            (&followers, Switch::Used(0)),
        ] {
            for &index in indices {
                self.rules[index] = self.rules[index].with_switch(switch);
            }
        }
        self.followers = followers;
    }

    pub(super) fn party(&self) -> Party<'_, 'a> {
        let party = Party::new(&self.members, &self.rules)
            .with_arms(&self.arms)
            .with_supporters(&self.supporters)
            .with_models_lost(self.unit.models_lost);
        self.choices.iter().copied().fold(party, Party::with_choice)
    }
}

fn members<'a>(unit: &'a CheckedUnit<'a>) -> Vec<Member<'a>> {
    let members = unit.members.iter().map(|member| {
        Member::new(member.unit())
            .with_name(member.card.plain_name())
            .with_kinds(&member.kinds)
            .with_defences(&member.defences)
            .with_stealth(unit.has_stealth)
    });
    let mut members: Vec<Member<'a>> = members.collect();
    // The unit's lists already hold what its leaders add.
    members[0] = members[0]
        .with_effects(&unit.effects)
        .with_defences(&unit.defences);
    members
}

fn arm<'a>(weapon: &'a CheckedWeapon<'a>, unit: &CheckedUnit<'_>) -> Arm<'a> {
    let phase = if weapon.row.melee {
        Phase::Melee
    } else {
        Phase::Shooting
    };
    Arm::new(weapon.member, &weapon.row.name, weapon.weapon())
        .with_mode_group(weapon.mode_group)
        .with_phase(phase)
        .with_bearer(unit.members[weapon.member].bearer_of(weapon.row))
}
