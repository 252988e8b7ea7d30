//! The ledger's JSON result, which is the same in every view.

use super::fielded::Fielded;
use super::left_out::not_modelled;
use super::panel::Agreement;
use super::valuation::Valuer;
use super::values::{Companion, Valuation};
use super::views::rituals::Casting;
use super::views::rules::RuleSummary;
use serde::{Serialize, Serializer};
use wargauge_kernel::army_rules::{Lines, Weights};

#[derive(Serialize)]
pub(super) struct LedgerResult<'a> {
    pub(super) army: &'a str,
    pub(super) edition: u8,
    pub(super) detachments: &'a [String],
    pub(super) units: Vec<UnitResult<'a>>,
    pub(super) apart: Vec<UnitResult<'a>>,
    pub(super) rules: Vec<RuleSummary<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) panel: Option<&'a Agreement>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rituals: Option<Vec<Casting>>,
}

#[derive(Serialize)]
pub(super) struct UnitResult<'a> {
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

pub(super) struct UnitResults<'a> {
    valuer: &'a Valuer<'a>,
    valuation: &'a Valuation,
    fielded: Vec<Fielded<'a>>,
}

impl<'a> UnitResults<'a> {
    pub(super) fn new(valuer: &'a Valuer<'a>, valuation: &'a Valuation) -> Self {
        Self {
            valuer,
            valuation,
            fielded: valuer.as_fielded(),
        }
    }

    /// The units at these places.
    pub(super) fn of(&self, places: Vec<usize>) -> Vec<UnitResult<'a>> {
        places.into_iter().map(|place| self.unit(place)).collect()
    }

    fn unit(&self, place: usize) -> UnitResult<'a> {
        let army = &self.valuer.army;
        let weights = &self.valuer.sources.scenario.weights;
        let member = &army.members[place];
        let card = self.fielded[place].card();
        let unit = &self.valuation.units[place];
        let name_of = |companion: Companion| army.members[companion.place].label.as_str();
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
            not_modelled: not_modelled(army, place, card, unit),
            parts: parts.collect(),
        }
    }
}
