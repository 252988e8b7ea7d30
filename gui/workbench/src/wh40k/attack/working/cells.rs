//! One weapon's figures in a player's words.

use crate::report::format;
use itertools::Itertools;
use wargauge_kernel::attack::{Bar, Figure, Needed, Reroll, Working};

/// The figures' headings, and their keys in JSON.
pub(super) const FIGURES: [(&str, &str); 5] = [
    ("Attacks", "attacks"),
    ("Hit", "hit"),
    ("Wound", "wound"),
    ("Save", "save"),
    ("Damage", "damage"),
];

/// A text for each of the [`FIGURES`].
pub(super) type Cells = [String; FIGURES.len()];

pub(super) fn of(working: &Working) -> Cells {
    if let Some(bar) = working.bar() {
        let mut cells = Cells::default();
        cells[0] = why_not(bar).to_owned();
        return cells;
    }
    [
        figure(working.attacks()),
        hit(working),
        wound(working),
        save(working),
        figure(working.damage()),
    ]
}

/// What lies behind the figure at an index, in a sentence with a space after it, or nothing.
pub(super) fn detail(working: &Working, index: usize) -> String {
    match FIGURES[index].1 {
        "wound" if working.wound().is_some() => {
            format!(
                "Strength {} against Toughness {}. ",
                working.strength(),
                working.toughness()
            )
        }
        "save" if working.wound().is_some() => format!("AP {}. ", working.ap()),
        _ => String::new(),
    }
}

fn why_not(bar: Bar) -> &'static str {
    match bar {
        Bar::OutOfRange => "Out of range",
        Bar::Advanced => "Not after advancing",
        Bar::Unseen => "Out of sight",
        Bar::Blast | Bar::Engaged | Bar::TargetEngaged => "Not in a fight",
        Bar::Forbidden | Bar::Invalid => "Cannot attack",
    }
}

fn with_notes(text: String, notes: impl IntoIterator<Item = Option<String>>) -> String {
    match notes.into_iter().flatten().join(", ") {
        notes if notes.is_empty() => text,
        notes => format!("{text} ({notes})"),
    }
}

/// Dice that are re-rolled have another mean than they look to have.
fn figure(figure: Figure) -> String {
    let is_plain =
        (figure.amount()).is_some_and(|dice| (dice.mean() - figure.mean()).abs() < 0.005);
    let mean = (!is_plain).then(|| format!("mean {}", format::fixed(figure.mean(), 1)));
    with_notes(figure.to_string(), [mean])
}

fn face(needed: Needed) -> String {
    format!("{}+", needed.face())
}

fn luck(needed: Needed) -> [Option<String>; 3] {
    let reroll = needed.reroll().and_then(|dice| match dice {
        Reroll::Ones => Some("re-roll 1s"),
        Reroll::OnesAndTwos => Some("re-roll 1s and 2s"),
        Reroll::Failures => Some("re-roll"),
        Reroll::NonCriticals => Some("fishing"),
        Reroll::Single => None,
    });
    let critical = needed.critical().filter(|&face| face < 6);
    [
        reroll.map(str::to_owned),
        needed
            .changes_one_die()
            .then(|| "one die changed".to_owned()),
        critical.map(|face| format!("critical {face}+")),
    ]
}

fn hit(working: &Working) -> String {
    let Some(needed) = working.hit() else {
        return "Auto".to_owned();
    };
    let more = working.sustained_hits();
    let on_criticals = [
        working.has_lethal_hits().then(|| "Lethal".to_owned()),
        (more.max() > 0).then(|| format!("Sustained {more}")),
    ];
    let on_criticals = on_criticals
        .into_iter()
        .filter(|_| needed.critical().is_some());
    with_notes(face(needed), luck(needed).into_iter().chain(on_criticals))
}

fn wound(working: &Working) -> String {
    let Some(needed) = working.wound() else {
        return "Mortal".to_owned();
    };
    let devastating = (working.has_devastating_wounds()).then(|| "Devastating".to_owned());
    with_notes(face(needed), luck(needed).into_iter().chain([devastating]))
}

fn save(working: &Working) -> String {
    let shrug = working.feel_no_pain().map(|face| format!("FNP {face}+"));
    let Some(needed) = working.save() else {
        return with_notes("None".to_owned(), [shrug]);
    };
    let mark = if working.is_invulnerable() { "+" } else { "" };
    with_notes(face(needed) + mark, luck(needed).into_iter().chain([shrug]))
}
