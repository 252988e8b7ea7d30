//! The rules of both units as a form lists them, each with what switching it would change.

use super::means::Means;
use super::standing::{self, RuleLine, Standing};
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::units::{Budget, Engagement, Role, Rule};
use itertools::Itertools;
use wargauge_kernel::attack::rules::{Owner, Switch};

/// One of a rule's options, or the rule itself if it has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Toggle {
    /// The index of the option.
    pub option: usize,
    /// Whether it is switched on.
    pub is_on: bool,
    /// What else must be true for it, each as it would follow "if".
    pub needs: Vec<String>,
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
    /// The option, the weapon or the model that the unit has chosen for itself, or nothing.
    pub choice: String,
    /// Why it does nothing, in a sentence, or nothing.
    pub reason: String,
    /// What can be switched. If it is ruled out, that is only by the player's word.
    pub toggles: Vec<Toggle>,
}

pub(super) fn listed(engagement: &Engagement<'_>) -> Vec<Listed> {
    let mut all = Vec::new();
    for role in Role::ALL {
        let lines = standing::lines(engagement, role);
        all.extend(lines.iter().map(|line| entry(line, role)));
    }
    all
}

fn entry(line: &RuleLine<'_>, role: Role) -> Listed {
    let checked = line.rule;
    let toggle = |option: u8| {
        let offer = line.offers.iter().find(|offer| offer.option == option);
        Toggle {
            option: option.into(),
            is_on: line.switch.option() == Some(option),
            needs: offer.map(|offer| offer.needs.clone()).unwrap_or_default(),
            wounds: None,
            wipe: None,
        }
    };
    let offered = line.offers.iter().map(|offer| offer.option);
    // A tick that counts, or that the facts rule out, must stay where it can be cleared.
    let keeps_tick = matches!(line.standing, Standing::SwitchedOn | Standing::RuledOut);
    let ticked = line.switch.option().filter(|_| keeps_tick);
    let options = offered
        .chain(ticked.or(line.forced_option))
        .sorted()
        .dedup();
    Listed {
        role,
        rule: checked.spec.clone(),
        owner: match checked.owner {
            Owner::Member(0) => String::new(),
            Owner::Member(_) | Owner::Supporter => checked.card.plain_name().to_owned(),
        },
        is_built_in: checked.is_built_in,
        standing: line.standing,
        choice: line.choice.clone(),
        reason: line.reason.clone(),
        toggles: options.map(toggle).collect(),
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
        .filter(|listed| listed.standing <= Standing::Available)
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
                with(Switch::Used(toggle.option as u8))?
            };
            toggle.wounds = Some(then.wounds - without.wounds);
            toggle.wipe = Some(then.wipe - without.wipe);
        }
    }
    Ok(())
}
