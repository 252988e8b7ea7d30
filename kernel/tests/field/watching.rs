//! Watches battles, and checks what was seen against its odds.

use crate::harness::{MOMENT, ROUND, Slots, dice_of};
use wargauge_kernel::morale::full::field::{Event, Field, Figure, Play, Roll};

/// One battle, moment by moment.
pub struct Film {
    /// Each with the tick at which its moment began.
    pub events: Vec<(u32, Event)>,
    /// The deployment, and then the end of each moment.
    pub frames: Vec<Vec<Figure>>,
}

impl Film {
    /// The first rounds of a trial.
    pub fn of(field: &Field<'_>, trial: u64, rounds: u32) -> Self {
        let (mut slots, mut dice) = (Slots::of(field), dice_of(trial));
        let mut play = Play::new(field, slots.lend()).unwrap();
        let (mut events, mut frames) = (Vec::new(), vec![play.figures().collect()]);
        while !play.is_over() && play.round() < rounds {
            let tick = play.tick();
            play.advance(MOMENT, &mut dice, |event| events.push((tick, event)));
            frames.push(play.figures().collect());
        }
        Self { events, frames }
    }

    /// Everyone after so many rounds.
    pub fn after(&self, rounds: u32) -> &[Figure] {
        &self.frames[(rounds * ROUND / MOMENT) as usize]
    }

    pub fn last(&self) -> &[Figure] {
        self.frames.last().unwrap()
    }

    /// One unit in every frame.
    pub fn follow(&self, unit: usize) -> impl Iterator<Item = Figure> {
        self.frames.iter().map(move |frame| frame[unit])
    }

    pub fn ticks_of(&self, counts: impl Fn(Event) -> bool) -> Vec<u32> {
        let counted = self.events.iter().filter(|(_, event)| counts(*event));
        counted.map(|&(tick, _)| tick).collect()
    }

    /// The ticks from each such event to the next.
    pub fn gaps(&self, counts: impl Fn(Event) -> bool) -> Vec<u32> {
        let ticks = self.ticks_of(counts);
        ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    pub fn count(&self, counts: impl Fn(Event) -> bool) -> usize {
        self.ticks_of(counts).len()
    }
}

/// The events of the first rounds of each of some trials.
pub fn battles(field: &Field<'_>, trials: u64, rounds: u32) -> Vec<Vec<Event>> {
    let mut slots = Slots::of(field);
    let battle = |trial| {
        let mut events = Vec::new();
        let mut play = Play::new(field, slots.lend()).unwrap();
        play.advance(rounds * ROUND, &mut dice_of(trial), |event| {
            events.push(event)
        });
        events
    };
    (0..trials).map(battle).collect()
}

/// What `read` makes of those events, in all of the trials.
pub fn seen<T>(
    field: &Field<'_>,
    trials: u64,
    rounds: u32,
    read: impl Fn(Event) -> Option<T>,
) -> Vec<T> {
    let events = battles(field, trials, rounds).into_iter().flatten();
    events.filter_map(read).collect()
}

/// The same, but only the first of each trial.
pub fn first_seen<T>(
    field: &Field<'_>,
    trials: u64,
    rounds: u32,
    read: impl Fn(Event) -> Option<T>,
) -> Vec<T> {
    let first = |events: Vec<Event>| events.into_iter().find_map(&read);
    battles(field, trials, rounds)
        .into_iter()
        .filter_map(first)
        .collect()
}

pub fn count(field: &Field<'_>, trials: u64, rounds: u32, counts: impl Fn(Event) -> bool) -> usize {
    seen(field, trials, rounds, |event| counts(event).then_some(())).len()
}

pub fn is_swing_by(unit: u16) -> impl Fn(Event) -> bool {
    move |event| matches!(event, Event::Swing { by, .. } if by.unit == unit)
}

pub fn is_shot(event: Event) -> bool {
    matches!(event, Event::Shot { .. })
}

pub fn is_cast(event: Event) -> bool {
    matches!(event, Event::Cast { .. })
}

pub fn passes(asked: Roll) -> impl Fn(Event) -> Option<bool> {
    move |event| match event {
        Event::Roll { roll, passed, .. } if roll == asked => Some(passed),
        _ => None,
    }
}

/// The two totals of a damage roll, and what got through.
pub fn damage_roll(event: Event) -> Option<(i32, i32, u32)> {
    match event {
        Event::Damage {
            attack,
            defence,
            damage,
            ..
        } => Some((attack, defence, damage)),
        _ => None,
    }
}

pub fn hit_points_lost(event: Event) -> Option<u32> {
    match event {
        Event::Hurt { lost, .. } => Some(lost),
        _ => None,
    }
}

/// The defence of whoever the first unit swings at, with its dice.
pub fn defence_rolled(event: Event) -> Option<i32> {
    match event {
        Event::Swing { by, defence, .. } if by.unit == 0 => Some(defence),
        _ => None,
    }
}

/// The mean of a DRN.
pub const DRN: f64 = 8.0;

pub fn mean<T: Copy + Into<f64>>(values: &[T]) -> f64 {
    values.iter().map(|&value| value.into()).sum::<f64>() / values.len() as f64
}

/// There must be a hundred values at least, with a mean within four standard errors of this.
#[track_caller]
pub fn assert_mean<T: Copy + Into<f64>>(values: &[T], expected: f64) {
    assert!(values.len() >= 100, "only {} values", values.len());
    let (mean, count) = (mean(values), values.len() as f64);
    let squares = values.iter().map(|&value| (value.into() - mean).powi(2));
    let error = squares.sum::<f64>().sqrt() / count;
    assert!(
        (mean - expected).abs() <= 4.0 * error + 1e-9,
        "{mean} ± {error}, and not {expected}"
    );
}

#[track_caller]
pub fn assert_close(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value}, and not {expected}"
    );
}
