//! Reads rules from their wording: `tokens`, then `layout`, `grammar` and `meaning`.

mod capacity;
mod conduct;
mod grammar;
mod layout;
mod leaders;
mod meaning;
mod mustering;
mod reading;
mod readings;
mod report;
mod saves;
mod syntax;
mod text;
mod tokens;
mod vocabulary;

pub(crate) use capacity::Capacity;
pub(crate) use conduct::Phrases;
pub use reading::{read_pasted_rule, read_rule};
pub(crate) use readings::Readings;
pub use report::rule_report;
pub(crate) use saves::{Save, feel_no_pain, invulnerable_saves, is_for_whole_unit, limit};
pub(crate) use text::{leading_number, without_wargear};
pub(crate) use tokens::readable;

use crate::base::names;
use crate::wh40k::units::{EffectSpec, UnitCard};
use text::plain;

/// Takes what can be simulated from one of a unit's abilities. `kind` is its profile's type.
pub(crate) fn read_ability(
    name: &str,
    kind: &str,
    text: &str,
    unit: &mut UnitCard,
    readings: &Readings,
) {
    unit.shares_leading |= leaders::allows_a_second(text);
    if names::same(name, "Leader") || names::same(name, "Support") {
        unit.leads.extend(leaders::bodyguards(text));
    } else if text.contains("can be attached to") {
        unit.led_as
            .extend(leaders::led_as(&plain(text)).unwrap_or_default());
    } else if kind == "Orders" || names::same(name, "Orders") {
        if let Some(orders) = leaders::orders(text) {
            unit.orders = Some(orders);
        }
    } else if text.contains("Feel No Pain") || text.contains("Damage characteristic") {
        for effect in saves::defences(name, text, readings) {
            unit.defences.push(EffectSpec {
                name: name.to_owned(),
                ..effect
            });
        }
    }
}

/// Whether an ability keeps its own model off the table until another model is destroyed.
pub(crate) fn starts_off_the_table(text: &str) -> bool {
    if !text.contains("isembark") {
        return false;
    }
    let text = plain(text);
    let first = text.split('.').next().unwrap_or_default();
    let Some((trigger, result)) = first.split_once("is destroyed") else {
        return false;
    };
    !trigger.contains("this model") && result.contains("this model") && result.contains("disembark")
}
