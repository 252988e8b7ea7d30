//! The events of a played battle, and their wording.

use crate::report::format;
use serde::Serialize;
use serde_json::Value;
use wargauge_kernel::morale::full::Member;
use wargauge_kernel::morale::{Check, Event};

/// A big squad rolls hundreds of thousands of times, and nobody reads that far.
const MOST_LOGGED: usize = 20_000;

/// The first entries of a battle, and a count of the rest.
pub(super) struct Log<Entry> {
    pub(super) entries: Vec<Entry>,
    left_out: usize,
}

impl<Entry> Log<Entry> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            left_out: 0,
        }
    }

    pub(super) fn record(&mut self, entry: Entry) {
        if self.entries.len() < MOST_LOGGED {
            self.entries.push(entry);
        } else {
            self.left_out += 1;
        }
    }

    pub(super) fn map<Other>(self, change: impl FnMut(Entry) -> Other) -> Log<Other> {
        Log {
            entries: self.entries.into_iter().map(change).collect(),
            left_out: self.left_out,
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        if self.left_out == 0 {
            return Vec::new();
        }
        let events = format::plural(self.left_out, "event");
        vec![format!("The log leaves out the last {events}.")]
    }
}

impl<Entry> Default for Log<Entry> {
    fn default() -> Self {
        Self::new()
    }
}

/// An event of an army that stands.
#[derive(Serialize)]
pub(super) struct Told {
    #[serde(flatten)]
    pub(super) keys: Value,
    /// The index of its group, where the casters' follow the army's.
    pub(super) squad: usize,
    /// The event in words.
    pub(super) text: String,
}

/// An army that stands, after some rounds of one battle.
#[derive(Default)]
pub(super) struct Played {
    pub(super) members: Vec<Member>,
    /// How many had routed by the end of each round.
    pub(super) routed: Vec<u32>,
    pub(super) dead: u32,
    /// The events of the last round.
    pub(super) log: Log<Told>,
}

/// How a replay was obtained.
pub(super) fn method(seed: u64) -> String {
    format!("One battle rolled from seed {seed}. Another seed gives another battle.")
}

/// The names that events refer to.
pub(super) struct Names<'a> {
    pub(super) spells: &'a [&'a str],
    /// What the unit is called, if it stands alone.
    pub(super) lone_unit: Option<&'a str>,
}

impl Names<'_> {
    /// An event in words.
    pub(super) fn describe(&self, event: Event) -> String {
        match event {
            Event::Strike { spell, square, .. } => format!(
                "{} strikes square {}",
                self.spells[spell as usize],
                square + 1
            ),
            Event::Resistance {
                unit,
                roll,
                morale,
                resisted,
                ..
            } => {
                let result = if resisted {
                    "resists"
                } else {
                    "fails to resist"
                };
                self.roll_under(unit, result, roll, morale)
            }
            Event::Rage {
                unit,
                roll,
                morale,
                berserk,
                ..
            } => {
                let result = if berserk {
                    "goes berserk"
                } else {
                    "stays calm"
                };
                self.roll_under(unit, result, roll, morale)
            }
            Event::Shaken { unit, malus, .. } => {
                format!("{} is shaken: malus {malus}", self.unit(unit))
            }
            Event::Check {
                unit,
                check,
                own,
                against,
                passed,
                ..
            } => {
                format!(
                    "{}: {own} against {against}",
                    self.check(unit, check, passed)
                )
            }
            Event::Rout { unit, .. } => format!("{} routs", self.unit(unit)),
            Event::Heartened { unit, .. } => format!("{} takes heart", self.unit(unit)),
            Event::Wounded { unit, .. } => format!("{} is wounded", self.unit(unit)),
            Event::Death { unit, .. } => format!("{} falls", self.unit(unit)),
            Event::Damage {
                unit,
                attack,
                defence,
                damage,
                hit_points,
                ..
            } => format!(
                "{} takes {damage} damage, and has {hit_points} HP left: {attack} against {defence}",
                self.unit(unit)
            ),
            Event::Leaderless => "No commander is left to lead the squad".to_owned(),
            Event::ArmyBroken => "The army has lost too much, and breaks".to_owned(),
            Event::Upkeep => "Recovery: maluses fade and checks come back".to_owned(),
        }
    }

    fn unit(&self, unit: u32) -> String {
        match self.lone_unit {
            Some(name) => name.to_owned(),
            None => format!("Unit {}", unit + 1),
        }
    }

    fn roll_under(&self, unit: u32, result: &str, roll: i32, morale: i32) -> String {
        format!(
            "{} {result}: rolled {roll}, needing under {morale}",
            self.unit(unit)
        )
    }

    fn check(&self, unit: u32, check: Check, passed: bool) -> String {
        let result = if passed { "passes" } else { "fails" };
        match check {
            Check::Individual => format!("{} {result} an individual check", self.unit(unit)),
            Check::MagicResistance => {
                format!("{} {result} a magic resistance roll", self.unit(unit))
            }
            Check::Parry => format!("{} {result} a roll to avoid the missile", self.unit(unit)),
            Check::Mount => format!("{}'s mount {result} an individual check", self.unit(unit)),
            Check::Standard => format!(
                "{} {result} a morale check",
                self.lone_unit.unwrap_or("The squad")
            ),
        }
    }
}
