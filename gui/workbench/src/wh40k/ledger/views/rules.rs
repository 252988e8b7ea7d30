//! An army's rules: what each one holds, and how much of it the ledger applies.

use super::common::rules_worth;
use crate::base::Outcome;
use crate::report::{Cell, Report, Table, format};
use crate::wh40k::built_in::army_rules::{ArmyRules, BoonSpec, Mechanism, RuleSpec};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::settings::dials::dial_words;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::{Participants, Valuation};
use serde::Serialize;
use wargauge_kernel::army_rules::{Bearing, Dial, Dials};

#[derive(Serialize)]
pub(crate) struct RuleSummary<'a> {
    #[serde(skip)]
    spec: &'a RuleSpec,
    name: &'a str,
    shape: &'a str,
    dial: Option<Dial>,
    enablers: Vec<&'a str>,
    receivers: Vec<&'a str>,
    effects_held: usize,
    /// Those that reach a unit of this army.
    effects_applied: usize,
    not_applied: &'a [String],
}

pub(crate) fn summaries<'a>(army: &'a LedgerArmy, valuation: &Valuation) -> Vec<RuleSummary<'a>> {
    let rules = army.rules.rules.iter().zip(&valuation.participants);
    rules
        .map(|(spec, participants)| RuleSummary::new(army, spec, participants))
        .collect()
}

impl<'a> RuleSummary<'a> {
    fn new(army: &'a LedgerArmy, spec: &'a RuleSpec, participants: &Participants) -> Self {
        // A rule that works without any boon is one effect in itself.
        let own = usize::from(spec.mechanism != Mechanism::List && participants.boons.is_empty());
        let mut held = own + spec.not_applied.len();
        let mut reaching = own;
        for (index, boon) in army.rules.boons.iter().enumerate() {
            if !participants.boons.has(index) {
                continue;
            }
            held += effects_in(boon);
            if participants
                .receivers
                .iter()
                .any(|&unit| boon.receivers.matches(&army.members[unit].card))
            {
                reaching += effects_in(boon);
            }
        }
        let needs_enablers = spec.enablers.is_some() || spec.officers.is_some();
        let is_off = needs_enablers && participants.enablers.is_empty();
        let labels = |units: &[usize]| {
            units
                .iter()
                .map(|&unit| army.members[unit].label.as_str())
                .collect()
        };
        Self {
            spec,
            name: &spec.name,
            shape: &spec.shape,
            dial: spec.dial,
            enablers: labels(&participants.enablers),
            receivers: labels(&participants.receivers),
            effects_held: held,
            effects_applied: if is_off { 0 } else { reaching },
            not_applied: &spec.not_applied,
        }
    }

    fn words(&self) -> String {
        let mut words = format!("{}. {}", self.name, self.spec.text);
        if !self.enablers.is_empty() {
            words += &format!(" Enablers: {}.", self.enablers.join(", "));
        }
        if !self.not_applied.is_empty() {
            words += &format!(" Not applied: {}.", self.not_applied.join("; "));
        }
        words
    }

    fn row(&self) -> Vec<Cell> {
        vec![
            Cell::text(self.name),
            Cell::text(self.shape),
            Cell::text(dial_of(self.spec)),
            Cell::Count(self.enablers.len() as i64),
            Cell::Count(self.receivers.len() as i64),
            Cell::Count(self.effects_held as i64),
            Cell::Count(self.effects_applied as i64),
        ]
    }
}

fn effects_in(boon: &BoonSpec) -> usize {
    boon.clause.effects.len()
        + boon.clause.defences.len()
        + changes_in(&boon.bearing)
        + usize::from(boon.clause.mortal_wounds.is_some())
        + usize::from(boon.returns.is_some())
}

fn changes_in(bearing: &Bearing) -> usize {
    let changes = [
        bearing.movement != 0,
        bearing.leadership != 0,
        bearing.objective_control != 0,
        bearing.shock_dice != 0,
        bearing.charge_bonus != 0,
        bearing.reroll_charge,
        bearing.reroll_advance,
        bearing.charge_after_advance,
        bearing.shoot_after_advance,
        bearing.deep_strike,
    ];
    changes.into_iter().filter(|&is_changed| is_changed).count()
}

fn dial_of(rule: &RuleSpec) -> &'static str {
    match rule.dial {
        Some(dial) => dial_words(dial).title,
        None if rule.mechanism == Mechanism::List => "none",
        None => "baseline",
    }
}

pub(crate) fn report(valuer: &Valuer<'_>, valuation: &Valuation) -> Outcome<Report> {
    let army = &valuer.army;
    let rules = summaries(army, valuation);
    let worth = rules_worth(army, valuation, &valuer.value(Dials::OFF)?);
    let columns = [
        "Rule",
        "Shape",
        "Dial",
        "Enablers",
        "Receivers",
        "Effects held",
        "Applied",
    ];
    Ok(Report {
        verdict: verdict(&army.name, &rules) + &worth,
        method: "Shapes: a, every unit alike; b, by keyword or range; c, a resource or a choice; d, not dice.".to_owned(),
        notes: rules.iter().map(RuleSummary::words).collect(),
        tables: vec![Table::new("", columns, rules.iter().map(RuleSummary::row)), every_army(&valuer.sources.rules)],
        ..Report::default()
    })
}

fn verdict(army: &str, rules: &[RuleSummary<'_>]) -> String {
    let held: usize = rules.iter().map(|rule| rule.effects_held).sum();
    let applied: usize = rules.iter().map(|rule| rule.effects_applied).sum();
    format!(
        "{army} has {}, and {applied} of their {} are applied here.",
        format::plural(rules.len(), "rule"),
        format::plural(held, "effect")
    )
}

fn every_army(armies: &[ArmyRules]) -> Table {
    let mut rows = Vec::new();
    for army in armies {
        for rule in &army.rules {
            rows.push(vec![
                Cell::text(&army.army),
                Cell::text(&rule.name),
                Cell::text(&rule.shape),
                Cell::text(dial_of(rule)),
            ]);
        }
    }
    Table::new(
        "Every army's rules",
        ["Army", "Rule", "Shape", "Dial"],
        rows,
    )
}
