//! Plays one battle, and keeps what it looked like.

use super::narrator::{Line, Narrator};
use super::summons::{Arrival, Arrivals};
use crate::base::Outcome;
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::memory::OwnedMemory;
use crate::dominions::log::Log;
use crate::question::Work;
use crate::report::{
    Battlefield, Delivery, FRAMES_IN_A_ROUND, Piece, PieceState, Roster, Shot, Side,
};
use itertools::Itertools;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::field::{Event, Field, Figure, Play, Square, Status};

const TICKS_IN_A_FRAME: u32 = Field::TICKS_PER_ROUND / FRAMES_IN_A_ROUND as u32;
/// The blows that a frame keeps, and as many missiles and spells. More would only hide the units.
const MOST_SHOTS: usize = 400;

/// What fixes one battle.
#[derive(Clone)]
pub(super) struct Seeded {
    pub(super) field: CheckedField,
    pub(super) roster: Arc<Roster>,
    pub(super) seed: u64,
    /// Its number among the trials of that seed.
    pub(super) trial: u64,
}

/// What differs from frame to frame.
struct Frame {
    pieces: Vec<Piece>,
    shots: Vec<Shot>,
    /// Those who have been summoned since the frame before.
    arrivals: Vec<Arrival>,
}

/// A whole battle.
pub(super) struct Recording {
    size: [u16; 2],
    frames: Vec<Frame>,
    pub(super) winner: Option<Side>,
    /// Each army's dead at the end. A rider counts though his mount lives.
    pub(super) dead: [usize; 2],
}

impl Seeded {
    /// Shows `visit` each frame's number, the battle then, and the events since the frame before.
    fn play(
        &self,
        mut visit: impl FnMut(usize, &Play<'_>, &[Event]) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<()> {
        self.field.with_kernel(|kernel| {
            let mut memory = OwnedMemory::new(kernel);
            let mut play = Play::new(kernel, memory.lend())?;
            let mut generator = Generator::for_trial(self.seed, self.trial);
            let mut events = Vec::new();
            let mut frame = 0;
            while visit(frame, &play, &events)?.is_continue() && !play.is_over() {
                events.clear();
                play.advance(TICKS_IN_A_FRAME, &mut generator, |event| events.push(event));
                frame += 1;
            }
            Ok(())
        })
    }

    /// Plays it to its end, or to the frame `last`.
    pub(super) fn record(&self, last: usize, work: &Work) -> Outcome<Recording> {
        let rows = self.field.with_kernel(|kernel| Ok(kernel.rows()))?;
        let mut recording = Recording {
            size: [Field::COLUMNS.into(), rows.into()],
            frames: Vec::new(),
            winner: None,
            dead: [0; 2],
        };
        let mut arrivals = Arrivals::default();
        self.play(|frame, play, events| {
            work.go_on()?;
            let pieces = play.figures().map(piece).collect_vec();
            let shots = self.shots(events, &pieces);
            recording.frames.push(Frame {
                pieces,
                shots,
                arrivals: arrivals.among(events, play, &self.field),
            });
            recording.winner = play.winner().map(|army| Side::BOTH[army]);
            if play.is_over() {
                let dead = play
                    .figures()
                    .filter(|figure| !figure.is_summoned())
                    .filter(|figure| figure.status() == Status::Dead || figure.is_riderless());
                dead.for_each(|figure| recording.dead[figure.army()] += 1);
            }
            Ok(going_on_if(frame < last))
        })?;
        Ok(recording)
    }

    /// The events of some frames in words. With a `unit`, only those that it has a part in.
    pub(super) fn lines(
        &self,
        frames: RangeInclusive<usize>,
        unit: Option<usize>,
    ) -> Outcome<Log<Line>> {
        let mut narrator = Narrator::new(&self.field, &self.roster);
        let mut log = Log::new();
        let mut arrivals = Arrivals::default();
        self.play(|frame, play, events| {
            let mut arrivals = arrivals.among(events, play, &self.field).into_iter();
            for &event in events {
                if matches!(event, Event::Summoned { .. })
                    && let Some(arrival) = arrivals.next()
                {
                    narrator.admit(&arrival);
                }
                let is_wanted = frames.contains(&frame)
                    && unit.is_none_or(|unit| narrator.involves(event, unit));
                if is_wanted && let Some(line) = narrator.line(round_of(frame), event) {
                    log.record(line);
                }
                narrator.follow(event);
            }
            Ok(going_on_if(frame < *frames.end()))
        })?;
        Ok(log)
    }

    fn shots(&self, events: &[Event], pieces: &[Piece]) -> Vec<Shot> {
        let place = |unit: u16| pieces[usize::from(unit)].square;
        let shot = |event: &Event| {
            let (unit, from, to, delivery) = match *event {
                Event::Swing { by, on, .. } => {
                    (by.unit, place(by.unit), place(on.unit), Delivery::Blow)
                }
                Event::Shot { by, from, to, .. } => {
                    (by.unit, square(from), square(to), Delivery::Missile)
                }
                Event::Cast { unit, from, to, .. } => {
                    (unit, square(from), square(to), Delivery::Spell)
                }
                _ => return None,
            };
            let side = self.roster.squads[self.roster.units[usize::from(unit)].squad].side;
            Some(Shot {
                from,
                to,
                side,
                delivery,
            })
        };
        let all = events.iter().filter_map(shot).unique();
        let (blows, ranged): (Vec<Shot>, Vec<Shot>) =
            all.partition(|shot| shot.delivery == Delivery::Blow);
        let kept = [blows, ranged]
            .into_iter()
            .flat_map(|shots| shots.into_iter().take(MOST_SHOTS));
        kept.collect()
    }
}

impl Recording {
    pub(super) fn last_frame(&self) -> usize {
        self.frames.len() - 1
    }

    /// A frame, or the last if there are fewer.
    pub(super) fn battlefield(&self, index: usize, roster: &Arc<Roster>) -> Battlefield {
        let index = index.min(self.last_frame());
        let Frame { pieces, shots, .. } = &self.frames[index];
        let mut roster = Arc::clone(roster);
        for arrival in self.frames[..=index]
            .iter()
            .flat_map(|frame| &frame.arrivals)
        {
            arrival.enter(Arc::make_mut(&mut roster));
        }
        let round = round_of(index);
        let moment = match index % FRAMES_IN_A_ROUND {
            _ if index == 0 => "Deployment".to_owned(),
            _ if index == self.last_frame() => format!("The end, in round {round}"),
            0 => format!("End of round {round}"),
            part => format!("Round {round}, {part}/{FRAMES_IN_A_ROUND}"),
        };
        Battlefield {
            size: self.size,
            moment,
            roster,
            pieces: pieces.clone(),
            shots: shots.clone(),
        }
    }
}

/// The round, from 0, that a frame ends a part of.
pub(super) fn round_of(frame: usize) -> usize {
    frame.saturating_sub(1) / FRAMES_IN_A_ROUND
}

fn going_on_if(has_more: bool) -> ControlFlow<()> {
    if has_more {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

fn square(square: Square) -> [u16; 2] {
    [square.column.into(), square.row.into()]
}

fn piece(figure: Figure) -> Piece {
    let (hit_points, full_hit_points) = figure.hit_points();
    let state = match figure.status() {
        Status::Fighting if figure.is_helpless() => PieceState::Helpless,
        Status::Fighting => PieceState::Fighting,
        Status::Fleeing => PieceState::Routing,
        Status::Fled => PieceState::Fled,
        Status::Unsummoned => PieceState::Unsummoned,
        Status::Dead => PieceState::Dead,
    };
    Piece {
        square: square(figure.square()),
        state,
        fatigue: figure.fatigue(),
        hit_points,
        full_hit_points,
    }
}
