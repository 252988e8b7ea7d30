//! The events of a played battle, in words.

use crate::report::format;
use wargauge_kernel::morale::{Check, Event};

/// A big squad rolls hundreds of thousands of times, and nobody reads that far.
pub(crate) const MOST_LOGGED: usize = 20_000;

/// The names that events refer to.
pub(crate) struct Cast<'a> {
    pub(crate) spells: &'a [&'a str],
    /// What the unit is called, if it stands alone.
    pub(crate) lone: Option<&'a str>,
}

pub(crate) fn left_out(events: usize) -> Vec<String> {
    (events > 0)
        .then(|| {
            format!(
                "The log leaves out the last {}.",
                format::plural(events, "event")
            )
        })
        .into_iter()
        .collect()
}

pub(crate) fn words(event: Event, cast: &Cast<'_>) -> String {
    let who = |unit: u32| {
        cast.lone
            .map_or_else(|| format!("Unit {}", unit + 1), str::to_owned)
    };
    let rolled = |unit: u32, did: &str, roll: i32, morale: i32| {
        format!("{} {did}: rolled {roll}, needing under {morale}", who(unit))
    };
    match event {
        Event::Strike { spell, square, .. } => format!(
            "{} strikes square {}",
            cast.spells[spell as usize],
            square + 1
        ),
        Event::Resistance {
            unit,
            roll,
            morale,
            resisted,
            ..
        } => rolled(
            unit,
            if resisted {
                "resists"
            } else {
                "fails to resist"
            },
            roll,
            morale,
        ),
        Event::Rage {
            unit,
            roll,
            morale,
            berserk,
            ..
        } => rolled(
            unit,
            if berserk {
                "goes berserk"
            } else {
                "stays calm"
            },
            roll,
            morale,
        ),
        Event::Shaken { unit, malus, .. } => format!("{} is shaken: malus {malus}", who(unit)),
        Event::Check {
            unit,
            check,
            own,
            against,
            passed,
            ..
        } => {
            let (subject, name) = match check {
                Check::Individual => (who(unit), "an individual check"),
                Check::MagicResistance => (who(unit), "a magic resistance roll"),
                _ => (
                    cast.lone.unwrap_or("The squad").to_owned(),
                    "a morale check",
                ),
            };
            format!(
                "{subject} {} {name}: {own} against {against}",
                if passed { "passes" } else { "fails" }
            )
        }
        Event::Rout { unit, .. } => format!("{} routs", who(unit)),
        Event::Heartened { unit, .. } => format!("{} takes heart", who(unit)),
        Event::Wounded { unit, .. } => format!("{} is wounded", who(unit)),
        Event::Death { unit, .. } => format!("{} falls", who(unit)),
        Event::Leaderless => "No commander is left to lead the squad".to_owned(),
        Event::ArmyBroken => "The army has lost too much, and breaks".to_owned(),
        _ => "Recovery: maluses fade and checks come back".to_owned(),
    }
}
