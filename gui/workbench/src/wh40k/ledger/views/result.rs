//! The ledger's JSON result, which is the same in every view.

use super::left_out::not_modelled;
use super::rituals::Casting;
use super::rules::RuleSummary;
use crate::wh40k::ledger::panel::Agreement;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::{Companion, Valuation};
use serde::{Serialize, Serializer};
use wargauge_kernel::army_rules::{Lines, Weights};

#[derive(Serialize)]
pub(crate) struct LedgerResult<'a> {
    pub(crate) army: &'a str,
    pub(crate) edition: u8,
    pub(crate) detachments: &'a [String],
    pub(crate) units: Vec<UnitResult<'a>>,
    pub(crate) apart: Vec<UnitResult<'a>>,
    pub(crate) rules: Vec<RuleSummary<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) panel: Option<&'a Agreement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rituals: Option<Vec<Casting>>,
}

#[derive(Serialize)]
pub(crate) struct UnitResult<'a> {
    name: &'a str,
    points: u32,
    copies: f64,
    character: bool,
    models: u32,
    loadout: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bodyguard: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cargo: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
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

/// The results of the units with these indices.
pub(crate) fn unit_results<'a>(
    valuer: &'a Valuer<'a>,
    valuation: &'a Valuation,
    indices: Vec<usize>,
) -> Vec<UnitResult<'a>> {
    let army = &valuer.army;
    let weights = &valuer.sources.scenario.weights;
    let setups = valuer.current_setups();
    let result = |index: usize| {
        let member = &army.members[index];
        let card = setups[index].card();
        let unit = &valuation.units[index];
        let name_of = |companion: Companion| army.members[companion.index].label.as_str();
        let parts = (unit.parts.iter())
            .map(|part| (part.name.as_str(), LinesResult::new(&part.lines, weights)));
        UnitResult {
            name: &member.label,
            points: unit.points.round() as u32,
            copies: member.copies,
            character: card.is("Character"),
            models: card.size(),
            loadout: card.loadout_in_words(),
            bodyguard: unit.bodyguard.map(name_of),
            cargo: unit.cargo.map(name_of),
            reason: unit.apart,
            lines: LinesResult::new(&unit.lines, weights),
            per_point: unit.per_point,
            percentile: unit.percentile,
            lean: unit.lines.lean(),
            datasheet: LinesResult::new(&unit.datasheet, weights),
            not_modelled: not_modelled(army, index, card, unit),
            parts: parts.collect(),
        }
    };
    indices.into_iter().map(result).collect()
}
