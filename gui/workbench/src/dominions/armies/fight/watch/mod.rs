//! "Watch it": one seeded battle, frame by frame, with its rolls on request.

mod film;
mod narrator;
pub(in crate::dominions::armies) mod standing;
mod summons;

use super::roster;
use crate::base::Outcome;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::question::Work;
use crate::report::{
    self, Axis, Banner, Battlefield, Chart, FRAMES_IN_A_ROUND, Film, Marks, Piece, PieceState,
    Report, Rolls, Scale, Side, Table, format,
};
use film::{Recording, Seeded, round_of};
use narrator::Line;
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

#[derive(Serialize)]
struct WatchResult<'a> {
    seed: u64,
    battle: u64,
    winner: Option<Side>,
    rounds: usize,
    own_dead: usize,
    enemy_dead: usize,
    round: usize,
    columns: u16,
    rows: u16,
    squads: &'a [Banner],
    units: Vec<UnitResult<'a>>,
    events: &'a [Line],
}

#[derive(Serialize)]
struct UnitResult<'a> {
    /// Its number in events.
    unit: usize,
    name: &'a str,
    squad: usize,
    #[serde(flatten)]
    piece: Piece,
}

struct Watched {
    battle: Seeded,
    recording: Recording,
    opening: usize,
}

fn seeded(scenario: &DominionsScenario, field: CheckedField) -> Outcome<Seeded> {
    let mut roster = roster::of(scenario, &field);
    summons::make_room(
        &mut roster,
        field.with_kernel(|kernel| Ok(kernel.room_for_summons()))?,
    );
    Ok(Seeded {
        roster: Arc::new(roster),
        field,
        seed: scenario.seed(),
        trial: scenario.battle.into(),
    })
}

/// Both armies before anybody moves.
pub(super) fn deployment(
    scenario: &DominionsScenario,
    field: CheckedField,
) -> Outcome<Battlefield> {
    let battle = seeded(scenario, field)?;
    Ok(battle
        .record(0, &Work::default())?
        .battlefield(0, &battle.roster))
}

pub(super) fn report(
    scenario: &DominionsScenario,
    field: CheckedField,
    work: &Work,
) -> Outcome<Report> {
    let battle = seeded(scenario, field)?;
    let recording = battle.record(usize::MAX, work)?;
    let end_of_round = (scenario.round as usize + 1) * FRAMES_IN_A_ROUND;
    let film = Watched {
        opening: end_of_round.min(recording.last_frame()),
        battle,
        recording,
    };
    let round = round_of(film.opening);
    let log = film
        .battle
        .lines(round * FRAMES_IN_A_ROUND + 1..=film.opening, None)?;
    let mut report = film.still(film.opening);
    report.tables = vec![narrator::table("", &log.entries)];
    if log.entries.is_empty() {
        report
            .notes
            .push(format!("Round {round} has no rolls to show."));
    }
    report.warnings.extend(log.warnings());
    report.json = film.json(&log.entries);
    report.film = Some(Arc::new(film));
    Ok(report)
}

impl Watched {
    fn last_round(&self) -> usize {
        round_of(self.recording.last_frame())
    }

    fn headline(&self) -> &'static str {
        match self.recording.winner {
            Some(Side::Own) => "You win",
            Some(Side::Enemy) => "The enemy wins",
            None => "Nobody wins",
        }
    }

    fn verdict(&self) -> String {
        let [own, enemy] = Side::BOTH.map(|side| {
            let units = self.battle.field.sides[side.index()].size();
            let dead = self.recording.dead[side.index()];
            let [dead, units] = [dead as i64, units.into()].map(format::count);
            format!("{dead} of {} {units}", side.whose())
        });
        format!(
            "{} this one battle, in round {}. The dead are {own}, and {enemy}.",
            self.headline(),
            self.last_round()
        )
    }

    fn json(&self, events: &[Line]) -> serde_json::Value {
        let field = self.frame(self.opening);
        let units = field.roster.units.iter().zip(&field.pieces).enumerate();
        let units = units.filter(|(_, (_, piece))| piece.state != PieceState::Unsummoned);
        let units = units.map(|(unit, (soldier, &piece))| UnitResult {
            unit,
            name: &soldier.name,
            squad: soldier.squad,
            piece,
        });
        let [own_dead, enemy_dead] = self.recording.dead;
        report::to_json(&WatchResult {
            seed: self.battle.seed,
            battle: self.battle.trial,
            winner: self.recording.winner,
            rounds: self.last_round() + 1,
            own_dead,
            enemy_dead,
            round: round_of(self.opening),
            columns: field.size[0],
            rows: field.size[1],
            squads: &field.roster.squads,
            units: units.collect(),
            events,
        })
    }
}

impl Film for Watched {
    fn frames(&self) -> usize {
        self.recording.last_frame() + 1
    }

    fn opening(&self) -> usize {
        self.opening
    }

    fn frame(&self, index: usize) -> Battlefield {
        self.recording.battlefield(index, &self.battle.roster)
    }

    fn rolls(&self, wanted: Rolls) -> Outcome<Table> {
        let (mut title, log) = match wanted {
            Rolls::Frame(frame) => (
                self.frame(frame).moment,
                self.battle.lines(frame..=frame, None)?,
            ),
            Rolls::Unit(unit) => {
                let soldier = self.battle.roster.units.get(unit);
                let name = soldier.map_or(String::new(), |soldier| soldier.name.clone());
                (name, self.battle.lines(0..=usize::MAX, Some(unit))?)
            }
        };
        for warning in log.warnings() {
            title += &format!(". {warning}");
        }
        Ok(narrator::table(&title, &log.entries))
    }

    fn still(&self, index: usize) -> Report {
        let field = self.frame(index);
        let [own, enemy] =
            Side::BOTH.map(|side| format::count(field.count(side, PieceState::Fighting) as i64));
        let chart = Chart {
            title: format!(
                "{}: {own} of yours and {enemy} of the enemy's can fight",
                field.moment
            ),
            x: Axis::new("Column", Scale::Whole),
            y: Axis::new("Row", Scale::Whole),
            marks: Marks::Battlefield(field),
        };
        let Seeded { seed, trial, .. } = self.battle;
        Report {
            headline: self.headline().to_owned(),
            verdict: self.verdict(),
            method: format!(
                "Battle {trial} of seed {seed}, which is one of many that could happen. Rounds count from 0."
            ),
            charts: vec![chart],
            warnings: self.battle.field.warnings.clone(),
            ..Report::default()
        }
    }
}

impl fmt::Debug for Watched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a battle of {} frames", self.frames())
    }
}
