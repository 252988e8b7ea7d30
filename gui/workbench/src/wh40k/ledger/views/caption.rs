//! What a ledger is about.

use crate::report::{Caption, Report, format};
use crate::wh40k::ledger::settings::dials::{DialSettings, dial_words};
use crate::wh40k::ledger::settings::scenario::LedgerScenario;
use crate::wh40k::units::{Catalogue, captions};
use wargauge_kernel::army_rules::Dial;

/// The army and its edition are settled while solving, and so are taken from the result.
pub(crate) fn of(scenario: &LedgerScenario, report: &Report) -> Caption {
    let army = Catalogue::army_in(report.json["army"].as_str().unwrap_or_default());
    let subject = format!("What the units of {army} are worth");
    let mut caption = captions::of_edition(subject, &report.json["edition"]);
    caption.add(match (&scenario.list, scenario.catalogues.first()) {
        (Some(_), _) => "The units of one list",
        (None, Some(_)) => "The army's datasheets",
        (None, None) => "A few starter units only",
    });
    let detachments = report.json["detachments"].as_array().into_iter().flatten();
    caption.list("Detachment", detachments.filter_map(|name| name.as_str()));
    let dials = scenario.dials.all();
    let turned: Vec<String> = (Dial::ALL.iter())
        .map(|&dial| (dial_words(dial).title, dials.get(dial)))
        .filter(|&(_, share)| share > 0.0)
        .map(|(title, share)| format!("{title} {}", format::short(share)))
        .collect();
    if scenario.dials == DialSettings::AsPlayed {
        caption.add("As played: whole units, with every rule at its odds");
    } else if turned.is_empty() {
        caption.add("Baseline: datasheets alone");
    } else {
        caption.list("Dials", turned);
    }
    let has_own_weights = scenario.weights != Default::default()
        || scenario.mission != Default::default()
        || scenario.battlefield != Default::default()
        || !scenario.shares.is_empty();
    let changed = [
        (has_own_weights, "weights"),
        (scenario.targets.is_some(), "targets"),
        (scenario.attackers.is_some(), "attackers"),
        (scenario.rules.is_some(), "army rules"),
    ];
    let changed = changed.into_iter().filter(|&(is_own, _)| is_own);
    caption.list("Not the usual", changed.map(|(_, name)| name));
    caption
}
