//! The rules of both units as a form lists them, each with what switching it would change.

use super::means::Means;
use super::standing::{self, RuleLine, Standing};
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::units::{Budget, Engagement, Role, Rule};
use wargauge_kernel::attack::rules::{Owner, Switch};

/// One of a rule's options, or the rule itself if it has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Toggle {
    /// The index of the option.
    pub option: usize,
    /// Whether it is switched on.
    pub is_on: bool,
    /// The mean wounds that the target loses with it, less those without. It is `None` until worked out.
    pub wounds: Option<f64>,
    /// The same for the chance to destroy the target.
    pub wipe: Option<f64>,
}

/// A rule of one of the two units.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// Whose side it is on.
    pub role: Role,
    /// The rule.
    pub rule: Rule,
    /// The name of the leader or supporter that has it, or nothing for the unit's own.
    pub owner: String,
    /// Whether it is one of Wargauge's own, which no file holds.
    pub is_built_in: bool,
    /// What it does in this attack.
    pub standing: Standing,
    /// What can be switched.
    pub toggles: Vec<Toggle>,
}

pub(super) fn listed(engagement: &Engagement<'_>) -> Vec<Listed> {
    let mut all = Vec::new();
    for role in [Role::Attacker, Role::Target] {
        let lines = standing::lines(engagement, role);
        all.extend(lines.iter().map(|line| entry(line, role)));
    }
    all
}

fn entry(line: &RuleLine<'_>, role: Role) -> Listed {
    let checked = line.rule;
    let toggle = |&option: &u8| Toggle {
        option: option.into(),
        is_on: checked.switch.option() == Some(option),
        wounds: None,
        wipe: None,
    };
    Listed {
        role,
        rule: checked.spec.clone(),
        owner: match checked.owner {
            Owner::Member(0) => String::new(),
            Owner::Member(_) | Owner::Supporter => checked.card.plain_name().to_owned(),
        },
        is_built_in: checked.is_built_in,
        standing: line.standing,
        toggles: line.useful_options.iter().map(toggle).collect(),
    }
}

/// Works out what each toggle changes.
pub(super) fn weigh(all: &mut [Listed], engagement: &Engagement<'_>, work: &Work) -> Outcome<()> {
    let toggles: usize = all.iter().map(|listed| listed.toggles.len()).sum();
    let cost = engagement
        .cost_of_choosing()?
        .saturating_mul(2 * toggles as u64);
    Budget::of_a_view().reserve(cost, "use fewer attacks or a smaller target")?;
    let now = Means::of(engagement, &engagement.choose()?)?;
    for listed in all
        .iter_mut()
        .filter(|listed| listed.standing != Standing::TurnedOff)
    {
        let with = |switch| {
            work.go_on()?;
            let switched = engagement.with_switch(listed.role, &listed.rule.name, switch);
            Means::of(&switched, &switched.choose()?)
        };
        let is_on = listed.standing == Standing::SwitchedOn;
        let without = if is_on { with(Switch::Usual)? } else { now };
        for toggle in &mut listed.toggles {
            let then = if toggle.is_on {
                now
            } else {
                with(Switch::On(toggle.option as u8))?
            };
            toggle.wounds = Some(then.wounds - without.wounds);
            toggle.wipe = Some(then.wipe - without.wipe);
        }
    }
    Ok(())
}
