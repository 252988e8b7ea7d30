//! The parts of captions that the 40k kinds share.

use super::cards::card::UnitCard;
use super::rules::conditions::condition_title;
use crate::report::{Caption, format};
use wargauge_kernel::attack::Condition;

pub(crate) fn of_edition(subject: impl Into<String>, edition: impl std::fmt::Display) -> Caption {
    Caption::new(subject, format!("Warhammer 40,000, {edition}th edition"))
}

pub(crate) fn add_situation(caption: &mut Caption, situation: &[Condition]) {
    if situation.is_empty() {
        caption.add("Situation: in the open, and nothing special");
    }
    caption.list("Situation", situation.iter().copied().map(condition_title));
}

/// Its size, its price and its losses, as far as it has any.
pub(crate) fn add_strength(caption: &mut Caption, title: &str, unit: &UnitCard) {
    let models: u32 = unit.members().map(UnitCard::size).sum();
    let lost: i64 = unit.members().map(|own| own.wounds_gone() as i64).sum();
    let parts = [
        (models > 0).then(|| format::plural(models as usize, "model")),
        (unit.led_points() > 0).then(|| format::plural(unit.led_points() as usize, "point")),
        (lost > 0).then(|| format!("{} lost", format::plural(lost as usize, "wound"))),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if !parts.is_empty() {
        caption.add(format!("{title}: {}", parts.join(", ")));
    }
}
