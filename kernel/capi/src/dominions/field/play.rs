//! One battle on a field, with every roll and where everyone stands.

use super::events::flatten_on_field;
use super::setup::{WgField, slots};
use super::stock::Labels;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::memory::Memory;
use crate::reading::{c_struct, narrow, or_usual, read};
use crate::replay::WgEvent;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::Condition;
use wargauge_kernel::morale::full::field::{self, Field, Figure, Play};

/// What to keep of a battle on a field. A round has 7,500 ticks, and time passes 125 ticks at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgWatch {
    /// `sizeof` this struct.
    pub size: u32,
    /// Which of the seed's trials it is, from 0.
    pub trial: u32,
    /// The tick before which nothing is kept.
    pub from: i32,
    /// The tick at which it stops; 0 is the battle's end. `WG_ZERO` gives the deployment.
    pub until: i32,
    /// The ticks from one frame to the next, starting at `from`. There is always a frame where it stops.
    pub frame_ticks: i32,
    /// Not 0 to keep no events.
    pub no_events: WgFlag,
}
c_struct!(WgWatch);

/// One unit, as an onlooker sees it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFigure {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its army, 0 or 1.
    pub army: i32,
    /// Its squad's number on the field.
    pub squad: i32,
    /// The index of its kind in that squad.
    pub kind: i32,
    /// How many times it has changed shape.
    pub shape: i32,
    /// The column, from 0 to 79, where it is, or where it fell, left or took off.
    pub column: i32,
    /// Its row.
    pub row: i32,
    /// Its size, or its mount's.
    pub unit_size: i32,
    /// What has become of it: 0 `fighting`, 1 `fleeing`, 2 `fled`, 3 `dead`, 4 `unsummoned`.
    pub status: i32,
    /// The hit points that it has.
    pub hit_points: i32,
    /// Those that it has unhurt.
    pub full_hit_points: i32,
    /// Its mount's, or 0 if it has none.
    pub mount_hit_points: i32,
    /// Those that its mount has unhurt.
    pub mount_full_hit_points: i32,
    /// Its fatigue.
    pub fatigue: i32,
    /// The poison that has yet to harm it.
    pub poison: i32,
    /// A bit for each state that it is in, by its number in the event `inflicted`.
    pub conditions: u32,
    /// Not 0 if it is unconscious, asleep, paralysed or held.
    pub helpless: WgFlag,
    /// Not 0 if it has gone berserk.
    pub berserk: WgFlag,
    /// Not 0 if it is flying from one square to another.
    pub airborne: WgFlag,
    /// Not 0 if it is a mount whose rider has died. Events then have it under the unit's own number.
    pub riderless: WgFlag,
    /// Not 0 if it was summoned, raised or charmed. Its squad is then that of whoever did so.
    pub summoned: WgFlag,
}
c_struct!(WgFigure);

/// The field at one moment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFrame {
    /// `sizeof` this struct.
    pub size: u32,
    /// The ticks that have passed.
    pub tick: u32,
    /// Every unit, by its number.
    pub figures: *const WgFigure,
    /// How many there are.
    pub figure_count: u32,
}
c_struct!(WgFrame);

/// One battle on a field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFilm {
    /// `sizeof` this struct.
    pub size: u32,
    /// The field's width in squares.
    pub columns: u32,
    /// Its depth.
    pub rows: u32,
    /// Not 0 if the battle is over.
    pub over: WgFlag,
    /// The army that has won, 0 or 1, or else -1.
    pub winner: i32,
    /// The frames, in order.
    pub frames: *const WgFrame,
    /// How many there are.
    pub frame_count: u32,
    /// What happened. A fighter is a unit's number, with 10,000 added for its mount, and a weapon is an index among
    /// that fighter's own. An event of morale ends in its squad's number, and counts units within that squad.
    pub events: *const WgEvent,
    /// How many there are.
    pub event_count: u32,
}
c_struct!(WgFilm);

/// Plays one battle on a field from its start. What is kept of it changes no roll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_field_play(
    context: *mut WgContext,
    scenario: *const WgField,
    watch: *const WgWatch,
    result: *mut WgFilm,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            read(scenario)?.play(read(watch)?, memory)
        })
    }
}

/// What an onlooker is shown.
enum Sight<'s, 'a> {
    Event(WgEvent),
    Frame(&'s Play<'a>),
}

/// A battle, and the part of it that is wanted.
struct Showing<'m> {
    field: Field<'m>,
    labels: Labels<'m>,
    dice: Generator,
    from: u32,
    until: u32,
    frame_ticks: u32,
    has_events: bool,
}

impl WgField {
    unsafe fn play(self, watch: WgWatch, memory: &mut Memory<'_>) -> Outcome<WgFilm> {
        let (field, labels) = unsafe { self.field(memory) }?;
        let showing = Showing {
            field,
            labels,
            dice: Generator::for_trial(self.seed, watch.trial.into()),
            from: narrow("from", watch.from)?,
            until: or_usual("until", watch.until, i32::MAX)?,
            frame_ticks: narrow("frame_ticks", watch.frame_ticks)?,
            has_events: watch.no_events == 0,
        };
        if showing.from > showing.until {
            return Err(Failure::Value("a from that is after until"));
        }
        showing.film(memory)
    }
}

impl Showing<'_> {
    /// Plays twice: once to count the events and frames, and once to keep them.
    fn film(&self, memory: &mut Memory<'_>) -> Outcome<WgFilm> {
        let mut slots = slots(memory, &self.field)?;
        let (mut event_count, mut frame_count) = (0usize, 0usize);
        self.show(&mut slots, &mut |sight| match sight {
            Sight::Event(_) => event_count = event_count.saturating_add(1),
            Sight::Frame(_) => frame_count += 1,
        })?;

        let units = self.field.needs().units();
        let mut events = memory.stack(event_count)?;
        let mut figures = memory.stack(frame_count.saturating_mul(units))?;
        let mut frames = memory.stack(frame_count)?;
        let (mut over, mut winner) = (false, None);
        self.show(&mut slots, &mut |sight| match sight {
            Sight::Event(event) => events.push(event),
            Sight::Frame(play) => {
                play.figures()
                    .for_each(|figure| figures.push(self.figure(&figure)));
                frames.push(WgFrame {
                    size: size_of::<WgFrame>() as u32,
                    tick: play.tick(),
                    figures: core::ptr::null(),
                    figure_count: units as u32,
                });
                (over, winner) = (play.is_over(), play.winner());
            }
        })?;
        let (frames, figures) = (frames.finish(), figures.finish().as_ptr());
        for (index, frame) in frames.iter_mut().enumerate() {
            frame.figures = figures.wrapping_add(index * units);
        }
        Ok(WgFilm {
            size: 0,
            columns: Field::COLUMNS.into(),
            rows: self.field.rows().into(),
            over: over.into(),
            winner: winner.map_or(-1, |army| army as i32),
            frames: frames.as_ptr(),
            frame_count: frame_count as u32,
            events: events.finish().as_ptr(),
            event_count: event_count as u32,
        })
    }

    fn show(
        &self,
        slots: &mut field::Memory<'_>,
        see: &mut dyn FnMut(Sight<'_, '_>),
    ) -> Outcome<()> {
        let lent = field::Memory {
            members: slots.members,
            bodies: slots.bodies,
            companies: slots.companies,
            bands: slots.bands,
            kinds: slots.kinds,
            words: slots.words,
        };
        let mut play = Play::new(&self.field, lent)?;
        let mut dice = self.dice.clone();
        let mut next_frame = self.from;
        while play.tick() < self.until && !play.is_over() {
            let tick = play.tick();
            if self.frame_ticks > 0 && tick >= next_frame {
                see(Sight::Frame(&play));
                next_frame = next_frame.saturating_add(self.frame_ticks);
            }
            // The least that it can advance, so that each event has its own tick.
            play.advance(1, &mut dice, |event| {
                if self.has_events && tick >= self.from {
                    see(Sight::Event(flatten_on_field(event, tick, self.labels)));
                }
            });
        }
        see(Sight::Frame(&play));
        Ok(())
    }

    fn figure(&self, figure: &Figure) -> WgFigure {
        let (hit_points, full_hit_points) = figure.hit_points();
        let (mount_hit_points, mount_full_hit_points) = figure.mount().unwrap_or_default();
        let conditions = Condition::ALL
            .iter()
            .filter(|&&condition| figure.is(condition));
        WgFigure {
            size: size_of::<WgFigure>() as u32,
            army: figure.army() as i32,
            squad: figure.squad() as i32,
            kind: figure.kind() as i32,
            shape: figure.shape().map_or(0, |index| self.labels.shape(index)),
            column: figure.square().column.into(),
            row: figure.square().row.into(),
            unit_size: figure.size().into(),
            status: figure.status() as i32,
            hit_points: hit_points.into(),
            full_hit_points: full_hit_points.into(),
            mount_hit_points: mount_hit_points.into(),
            mount_full_hit_points: mount_full_hit_points.into(),
            fatigue: figure.fatigue().into(),
            poison: figure.poison().into(),
            conditions: conditions.map(|&condition| 1 << condition as u32).sum(),
            helpless: figure.is_helpless().into(),
            berserk: figure.is_berserk().into(),
            airborne: figure.is_airborne().into(),
            summoned: figure.is_summoned().into(),
            riderless: figure.is_riderless().into(),
        }
    }
}
