//! The switches that losses turn on: Damaged profiles, and rules for units below their strength.

use super::checked::CheckedUnit;
use super::rule::{Rule, Source};
use wargauge_kernel::attack::Strength;

impl CheckedUnit<'_> {
    fn strength(&self) -> Strength {
        Strength::of(&self.unit(), self.models_lost)
    }

    pub(super) fn has_losses(&self) -> bool {
        self.strength().is_below_starting() || self.unit().wounds_left() < self.unit().wounds()
    }
}

/// Whether the losses of a rule's owner or of its enemy are all that it waits for. A rule with a
/// step for each level of strength waits for the lower.
pub(super) fn is_triggered(
    rule: &Rule,
    wounds_left: u32,
    own: &CheckedUnit<'_>,
    enemy: &CheckedUnit<'_>,
) -> bool {
    let text = format!("{} {}", rule.name, rule.text).to_lowercase();
    let text = text
        .replace(['\u{a0}', '\u{2011}', '-', '–'], " ")
        .replace(['*', '^'], "");
    let waits_for_more = ["once per", "not below", "objective", "within", "select"];
    if matches!(rule.source, Source::Army | Source::Stratagem)
        || waits_for_more.iter().any(|words| text.contains(words)) && !text.starts_with("damaged")
    {
        return false;
    }
    if let Some((before, _)) = text.split_once(" wounds remaining") {
        let most = before
            .rsplit(' ')
            .next()
            .and_then(|number| number.parse::<u32>().ok());
        return text.starts_with("damaged") && most.is_some_and(|most| wounds_left <= most);
    }
    let Some((before, _)) = text.split_once("below ") else {
        return false;
    };
    let is_about_enemy = ["targets a", "enemy unit is", "target is", "target of"]
        .iter()
        .any(|words| before.contains(words));
    let strength = if is_about_enemy { enemy } else { own }.strength();
    if text.contains("below half strength") {
        strength.is_below_half()
    } else {
        text.contains("starting strength") && strength.is_below_starting()
    }
}
