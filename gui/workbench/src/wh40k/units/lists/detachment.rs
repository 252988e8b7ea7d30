//! A detachment, and the rules that it gives the units of an army.

use crate::base::names;
use crate::question::is_default;
use crate::wh40k::units::cards::card::UnitCard;
use crate::wh40k::units::rules::rule::{Rule, Source, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A detachment's rules, enhancements and stratagems.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Detachment {
    /// Its name.
    pub name: String,
    /// The name of the catalogue that it came from.
    #[serde(skip_serializing_if = "is_default")]
    pub catalogue: String,
    /// Its price in detachment points, which 10th edition lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub points: u32,
    /// The rules that its units have.
    pub rules: Vec<Rule>,
    /// The enhancements that it offers.
    pub enhancements: Vec<Rule>,
    /// Its stratagems.
    pub stratagems: Vec<Rule>,
}

impl Detachment {
    /// Its enhancement of this name.
    pub fn enhancement(&self, name: &str) -> Option<&Rule> {
        enhancement_among(&self.enhancements, name)
    }
}

/// The enhancement of this name. Tags such as `(Aura)` do not count, and nor does a slip of spelling.
pub(crate) fn enhancement_among<'r>(
    rules: impl IntoIterator<Item = &'r Rule>,
    name: &str,
) -> Option<&'r Rule> {
    const LEAST_LIKENESS: f64 = 0.85;
    let wanted = names::fold(names::untagged(name));
    let likeness = |rule: &Rule| {
        strsim::normalized_levenshtein(&wanted, &names::fold(names::untagged(&rule.name)))
    };
    let alike = rules.into_iter().map(|rule| (likeness(rule), rule));
    // Of equals, the first.
    let (likeness, rule) = alike.min_by(|one, other| other.0.total_cmp(&one.0))?;
    (likeness >= LEAST_LIKENESS).then_some(rule)
}

impl UnitCard {
    /// Gives it the rules of some detachments, in place of those of any others.
    pub fn set_detachment_rules(&mut self, detachments: &[Detachment]) {
        self.rules.retain(|rule| rule.source != Source::Detachment);
        let rules = detachments.iter().flat_map(|detachment| &detachment.rules);
        for rule in rules {
            // A roster may have put it on the unit's own datasheet.
            self.rules
                .retain(|own| own.source != Source::Army || own.name != rule.name);
            self.rules.push(rule.clone());
        }
    }

    /// Gives it those stratagems of some detachments that it can use on dice, in place of any others.
    pub fn set_stratagems(&mut self, detachments: &[Detachment]) {
        self.rules.retain(|rule| rule.source != Source::Stratagem);
        let all = detachments.iter().flat_map(|chosen| &chosen.stratagems);
        let usable: Vec<Rule> = all
            .filter(|rule| rule.status != Status::NoDice && self.qualifies_when_led(&rule.only))
            .cloned()
            .collect();
        self.rules.extend(usable);
    }
}
