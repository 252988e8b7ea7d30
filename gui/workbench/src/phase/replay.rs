//! One seeded battle, phase by phase.

use super::checked::CheckedBattle;
use super::content::EventEntry;
use crate::base::Outcome;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::phase::{Event, Fight, Force, MAX_PHASES, Side, Terrain};

#[derive(Serialize)]
pub(super) struct ReplayResult<'a> {
    seed: u64,
    winner: Side,
    attacker: Side,
    terrain: &'a str,
    rows: Vec<PhaseResult<'a>>,
}

#[derive(Serialize)]
struct PhaseResult<'a> {
    phase: usize,
    stronger: Option<Side>,
    armies: [ArmyResult<'a>; 2],
}

#[derive(Serialize)]
struct ArmyResult<'a> {
    morale: f64,
    regiments: Vec<RegimentResult<'a>>,
    modifiers: Modifiers,
}

#[derive(Serialize)]
struct RegimentResult<'a> {
    unit: &'a str,
    amount: u32,
}

#[derive(Serialize)]
struct Modifiers {
    terrain: f64,
    events: Vec<EventEntry>,
    morale: Option<f64>,
    roll: Option<u8>,
}

pub(super) fn report(battle: &CheckedBattle<'_>) -> Outcome<Report> {
    let replay = Replay::play(battle)?;
    Ok(Report {
        verdict: replay.verdict(),
        method: format!(
            "One battle rolled from seed {}. Each row shows the troops and morale after its phase, and the modifiers used in it.",
            battle.seed
        ),
        charts: vec![
            replay.chart("Troops", Scale::Whole, |force| force.troops().into()),
            replay.chart("Morale", Scale::Number, |force| force.morale().value()),
        ],
        tables: vec![replay.table(Side::First), replay.table(Side::Second)],
        numbers: Some(replay.numbers()),
        warnings: battle.warnings.clone(),
        json: report::to_json(&replay.result()),
        ..Report::default()
    })
}

/// The battle at its start or after a phase.
struct Moment<'a> {
    fight: Fight<'a>,
    clash: Option<Clash>,
}

#[derive(Clone, Copy)]
struct Clash {
    rolls: [u8; 2],
    stronger: Side,
    /// Each side's morale as it rolled.
    morale: [f64; 2],
}

pub(super) struct Replay<'a> {
    battle: &'a CheckedBattle<'a>,
    moments: Vec<Moment<'a>>,
    terrain: Terrain<'a>,
    attacker: Side,
    winner: Side,
}

impl<'a> Replay<'a> {
    pub(super) fn play(battle: &'a CheckedBattle<'a>) -> Outcome<Self> {
        let mut generator = Generator::new(battle.seed);
        let mut fight = Fight::new(&battle.kernel()?, &mut generator);
        let mut moments = vec![Moment {
            fight: fight.clone(),
            clash: None,
        }];
        loop {
            let morale = Side::BOTH.map(|side| fight.force(side).morale().value());
            let mut clash = None;
            fight.step(&mut generator, |event| {
                if let Event::Clash {
                    rolls, stronger, ..
                } = event
                {
                    clash = Some(Clash {
                        rolls,
                        stronger,
                        morale,
                    });
                }
            });
            moments.push(Moment {
                fight: fight.clone(),
                clash,
            });
            if let Some(winner) = fight.winner() {
                return Ok(Self {
                    battle,
                    moments,
                    terrain: battle.rules().terrains()[fight.terrain()],
                    attacker: fight.attacker(),
                    winner,
                });
            }
        }
    }

    fn verdict(&self) -> String {
        let end = &self.moments[self.moments.len() - 1].fight;
        let left = end.force(self.winner).troops();
        let how = if left == 0 {
            "as the defender, though both sides fell".to_owned()
        } else if end.phases() == MAX_PHASES && self.winner != self.attacker {
            "by holding out".to_owned()
        } else {
            format!("with {} left", format::plural(left as usize, "troop"))
        };
        format!(
            "Victory for {} after {}, {how}. Attacker: {}. Terrain: {}.",
            self.battle.name(self.winner),
            format::plural(end.phases(), "phase"),
            self.battle.name(self.attacker),
            self.terrain.name()
        )
    }

    fn chart(&self, what: &str, scale: Scale, read: fn(&Force) -> f64) -> Chart {
        let lines = Side::BOTH.map(|side| {
            let forces = self.moments.iter().map(|moment| moment.fight.force(side));
            Series::indexed(self.battle.name(side), &forces.map(read).collect_vec())
        });
        Chart {
            title: format!("{what} by phase"),
            x: Axis::new("Phase", Scale::Whole),
            y: Axis::new(what, scale),
            marks: Marks::Lines(lines.into()),
        }
    }

    fn terrain_factor(&self, side: Side) -> f64 {
        self.terrain.factor(side == self.attacker).value()
    }

    /// The events that have befallen a side.
    fn events(&self, force: &Force) -> Vec<EventEntry> {
        let mut events = Vec::new();
        for (index, event) in self.battle.rules().events().iter().enumerate() {
            if force.has_event(index) {
                events.push(EventEntry::from_kernel(event));
            }
        }
        events
    }

    fn table(&self, side: Side) -> Table {
        let role = if side == self.attacker {
            "attacking"
        } else {
            "defending"
        };
        let mut columns = vec!["Phase", "Morale"];
        for regiment in self.moments[0].fight.force(side).regiments() {
            columns.push(self.battle.unit_name(regiment));
        }
        columns.extend(["Terrain ×", "Morale ×", "Roll ×", "Result", "Events"]);
        let rows = self.moments.iter().map(|moment| self.row(moment, side));
        let title = format!("{}, {role}", self.battle.name(side));
        Table::new(&title, columns, rows)
    }

    fn row(&self, moment: &Moment<'_>, side: Side) -> Vec<Cell> {
        let force = moment.fight.force(side);
        let mut row = vec![
            Cell::Count(moment.fight.phases() as i64),
            Cell::Number(force.morale().value(), 2),
        ];
        for regiment in force.regiments() {
            row.push(Cell::Count(regiment.amount().into()));
        }
        row.push(Cell::Number(self.terrain_factor(side), 2));
        row.extend(match moment.clash {
            Some(clash) => [
                Cell::Number(clash.morale[side as usize] / 100.0, 4),
                Cell::Count(clash.rolls[side as usize].into()),
                Cell::text(if clash.stronger == side {
                    "won"
                } else {
                    "lost"
                }),
            ],
            None => [Cell::text(""), Cell::text(""), Cell::text("")],
        });
        let events = self
            .events(force)
            .iter()
            .map(|event| format!("{} ×{}", event.name, event.factor))
            .join(", ");
        row.push(Cell::Text(events));
        row
    }

    /// Both sides' tables, side by side.
    fn numbers(&self) -> Table {
        let phases = self
            .moments
            .iter()
            .map(|moment| vec![Cell::Count(moment.fight.phases() as i64)]);
        let mut both = Table::new("", ["Phase"], phases);
        for side in Side::BOTH {
            let table = self.table(side);
            for column in &table.columns[1..] {
                both.columns
                    .push(format!("{}: {column}", self.battle.name(side)));
            }
            for (row, cells) in both.rows.iter_mut().zip(&table.rows) {
                row.extend_from_slice(&cells[1..]);
            }
        }
        both
    }

    pub(super) fn result(&self) -> ReplayResult<'_> {
        let rows = self.moments.iter().map(|moment| PhaseResult {
            phase: moment.fight.phases(),
            stronger: moment.clash.map(|clash| clash.stronger),
            armies: Side::BOTH.map(|side| self.army_result(moment, side)),
        });
        ReplayResult {
            seed: self.battle.seed,
            winner: self.winner,
            attacker: self.attacker,
            terrain: self.terrain.name(),
            rows: rows.collect(),
        }
    }

    fn army_result(&self, moment: &Moment<'_>, side: Side) -> ArmyResult<'_> {
        let force = moment.fight.force(side);
        let regiments = force.regiments().iter().map(|regiment| RegimentResult {
            unit: self.battle.unit_name(regiment),
            amount: regiment.amount(),
        });
        ArmyResult {
            morale: force.morale().value(),
            regiments: regiments.collect(),
            modifiers: Modifiers {
                terrain: self.terrain_factor(side),
                events: self.events(force),
                // Morale has two decimals, so its factor has four.
                morale: moment
                    .clash
                    .map(|clash| (clash.morale[side as usize] * 100.0).round() / 1e4),
                roll: moment.clash.map(|clash| clash.rolls[side as usize]),
            },
        }
    }
}
