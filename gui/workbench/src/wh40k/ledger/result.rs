//! The ledger's JSON result, which is the same in every view.

use super::army::LedgerArmy;
use super::panel::Agreement;
use super::valuation::Valuation;
use super::views::rituals::Casting;
use super::views::rules::RuleSummary;
use serde::{Serialize, Serializer};
use wargauge_kernel::army_rules::{Lines, Weights};

#[derive(Serialize)]
pub(super) struct LedgerResult<'a> {
    pub(super) army: &'a str,
    pub(super) edition: u8,
    pub(super) units: Vec<UnitResult<'a>>,
    pub(super) rules: Vec<RuleSummary<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) panel: Option<&'a Agreement>,
    pub(super) warnings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rituals: Option<Vec<Casting>>,
}

#[derive(Serialize)]
pub(super) struct UnitResult<'a> {
    name: &'a str,
    points: u32,
    copies: f64,
    #[serde(flatten)]
    lines: LinesResult,
    per_point: f64,
    percentile: f64,
    lean: f64,
    datasheet: LinesResult,
    not_modelled: Vec<&'a str>,
    #[serde(serialize_with = "as_table")]
    parts: Vec<(&'a str, LinesResult)>,
}

#[derive(Clone, Copy, Serialize)]
struct LinesResult {
    kill: f64,
    ranged: f64,
    melee: f64,
    soak: f64,
    score: f64,
    spawn: f64,
    support: f64,
    value: f64,
}

impl LinesResult {
    fn new(lines: &Lines, weights: &Weights) -> Self {
        Self {
            kill: lines.kill(),
            ranged: lines.ranged,
            melee: lines.melee,
            soak: lines.soak,
            score: lines.score,
            spawn: lines.spawn,
            support: lines.support,
            value: lines.value(weights),
        }
    }
}

/// A table by the name of the rule, in the rules' order.
fn as_table<S: Serializer>(
    parts: &[(&str, LinesResult)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(parts.iter().copied())
}

/// Every unit, the best for its points first.
pub(super) fn units<'a>(
    army: &'a LedgerArmy,
    valuation: &Valuation,
    weights: &Weights,
) -> Vec<UnitResult<'a>> {
    let mut units = Vec::new();
    for place in valuation.ranked() {
        let member = &army.members[place];
        let unit = &valuation.units[place];
        let parts = unit.parts.iter().map(|part| {
            let rule = army.rules.rules[part.rule].name.as_str();
            (rule, LinesResult::new(&part.lines, weights))
        });
        units.push(UnitResult {
            name: &member.label,
            points: member.card.points,
            copies: member.copies,
            lines: LinesResult::new(&unit.lines, weights),
            per_point: unit.per_point,
            percentile: unit.percentile,
            lean: unit.lines.lean(),
            datasheet: LinesResult::new(&unit.datasheet, weights),
            not_modelled: army.not_modelled(member),
            parts: parts.collect(),
        });
    }
    units
}
