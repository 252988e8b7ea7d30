//! What a phase battle's result is about.

use super::scenario::{Attacker, BattleScenario};
use crate::report::{Caption, format};
use wargauge_kernel::phase::Side;

pub(super) fn of(scenario: &BattleScenario) -> Caption {
    let [first, second] = [Side::First, Side::Second].map(|side| scenario.army_name(side));
    let mut caption = Caption::new(format!("{first} against {second}"), "A phase battle");
    caption.add(format!("Terrain: {}", scenario.terrain));
    let attacker = match scenario.attacker {
        Attacker::First => first,
        Attacker::Second => second,
        Attacker::Random => "either",
    };
    caption.add(format!("Attacker: {attacker}"));
    if !scenario.special_events {
        caption.add("No special events");
    }
    for (name, army) in [first, second].into_iter().zip(&scenario.armies) {
        let random = army
            .size
            .map(|size| format!("{} random troops", format::count(size.into())));
        let regiments = army.regiments.iter();
        let regiments =
            regiments.map(|own| format!("{} {}", format::count(own.amount.into()), own.unit));
        let morale = army
            .morale
            .map(|morale| format!("morale {}", format::short(morale)));
        caption.list(name, random.into_iter().chain(regiments).chain(morale));
    }
    caption
}
