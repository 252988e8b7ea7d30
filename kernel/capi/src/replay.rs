//! The events of something that was played with real dice.

use crate::failure::Outcome;
use crate::memory::Memory;
use crate::reading::c_struct;

/// One event. It has no `size`. Skip any kind that you do not know.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgEvent {
    /// One of the `WG_EVENT_` constants, which say what the values are. Required.
    pub kind: i32,
    /// The round of a morale battle, the tick on a field, or the phase of a phase battle. Required.
    pub step: i32,
    /// Its numbers. Units, squares, spells, weapons, rows and sides are numbered from 0. Required.
    pub values: [i32; 6],
}

impl WgEvent {
    pub(crate) fn new(kind: i32, step: u32, given: &[i32]) -> Self {
        let mut values = [0; 6];
        for (slot, &value) in values.iter_mut().zip(given) {
            *slot = value;
        }
        Self {
            kind,
            step: step as i32,
            values,
        }
    }
}

/// Every event, in order. A seed gives the same ones in every release.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgReplay {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many there are.
    pub count: u32,
    /// The events. Its length is `count`.
    pub events: *const WgEvent,
}
c_struct!(WgReplay);

/// Plays twice: once to count the events, and once to keep them.
pub(crate) fn record(
    memory: &mut Memory<'_>,
    mut play: impl FnMut(&mut dyn FnMut(WgEvent)) -> Outcome<()>,
) -> Outcome<WgReplay> {
    let mut count = 0usize;
    play(&mut |_| count = count.saturating_add(1))?;
    let events = memory.filled(count, WgEvent::new(0, 0, &[]))?;
    let mut slots = events.iter_mut();
    play(&mut |event| {
        if let Some(slot) = slots.next() {
            *slot = event;
        }
    })?;
    Ok(WgReplay {
        size: 0,
        count: count as u32,
        events: events.as_ptr(),
    })
}
