//! What a volley does to a target from every state that earlier volleys could leave it in.

use super::Solver;
use super::states::States;
use crate::attack::Volley;
use crate::attack::lineup::Lineup;
use crate::attack::sequence::Profile;
use crate::dice::series::{add, add_scaled, part, part_mut, set_scaled};
use crate::memory::{claim, take_zeroed};
use crate::{Cause, Error};

/// The states that a target can be in. The first is as it stands, and in the last it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    guards: usize,
    characters: usize,
    /// Whether characters can be hurt while bodyguards live.
    is_precise: bool,
}

impl Track {
    /// The track that serves the volleys of both.
    ///
    /// # Errors
    /// If they are not of one target.
    pub const fn and(self, other: Self) -> Result<Self, Error> {
        if self.guards != other.guards || self.characters != other.characters {
            return Err(Cause::DifferentTargets.error());
        }
        Ok(Self {
            is_precise: self.is_precise || other.is_precise,
            ..self
        })
    }

    /// The number of states.
    pub const fn states(&self) -> usize {
        if self.is_precise {
            (self.guards + 1) * (self.characters + 1)
        } else {
            self.guards + self.characters + 1
        }
    }

    /// The wounds that have been lost in a state.
    pub const fn wounds_lost(&self, state: usize) -> usize {
        if self.is_precise {
            let width = self.guards.saturating_add(1);
            state % width + state / width
        } else {
            state
        }
    }

    /// The length of a table: for each state, the odds of going to it and to each later one.
    pub const fn table_length(&self) -> usize {
        self.states().saturating_mul(self.states() + 1) / 2
    }

    /// Where a state's row starts in a table.
    const fn row_start(&self, state: usize) -> usize {
        state * self.states() - state * state.saturating_sub(1) / 2
    }
}

impl<'a> Solver<'a> {
    fn on(volley: &'a Volley<'a>, lineup: &'a Lineup, track: Track) -> Result<Self, Error> {
        let mut solver = Self::new(volley, lineup);
        if solver.track().and(track)? != track {
            return Err(Cause::DifferentTargets.error());
        }
        solver.states = States::new(lineup, track.is_precise, solver.states.wears);
        Ok(solver)
    }

    fn track(&self) -> Track {
        let total = self.states.lineup.total;
        Track {
            guards: total.guards,
            characters: total.characters,
            is_precise: self.states.harms > total.wounds() + 1,
        }
    }

    /// An earlier state whose row is this one's too, but for its end. Like models are lost alike,
    /// unless there are then fewer for Blast.
    fn earlier_twin(&self, state: usize) -> Option<usize> {
        let [row] = self.states.lineup.rows.as_slice() else {
            return None;
        };
        let period = if row.model.count == 1 {
            1
        } else {
            row.model_wounds()
        };
        let earlier = state.checked_sub(period)?;
        let counts_models = self.volley.weapons.iter().any(|weapon| {
            let abilities = Profile::new(self.volley, weapon).abilities;
            abilities.blast > 0 || abilities.cleave > 0
        });
        let fives = |state: usize| self.volley.target.size().saturating_sub(self.slain(state)) / 5;
        (!counts_models || fives(state) == fives(earlier)).then_some(earlier)
    }

    fn slain(&self, state: usize) -> u32 {
        self.states.lineup.slain(self.states.harm(state)) as u32
    }
}

impl Volley<'_> {
    /// The states that this volley can leave its target in.
    ///
    /// # Errors
    /// If a stat is out of range.
    pub fn track(&self) -> Result<Track, Error> {
        Ok(Solver::new(self, &self.checked()?).track())
    }

    /// How many slots [`tabulate`](Self::tabulate) needs besides its table.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed), or if the track does not serve this volley.
    pub fn memory_to_tabulate(&self, track: Track) -> Result<usize, Error> {
        Ok(Solver::on(self, &self.checked()?, track)?.needs()?.slots)
    }

    /// A bound on the arithmetic of [`tabulate`](Self::tabulate), as [`steps_needed`](Self::steps_needed) counts it.
    ///
    /// # Errors
    /// As [`memory_to_tabulate`](Self::memory_to_tabulate).
    pub fn steps_to_tabulate(&self, track: Track) -> Result<u64, Error> {
        let lineup = self.checked()?;
        let solver = Solver::on(self, &lineup, track)?;
        let solved = (0..track.states() - 1).filter(|&state| solver.earlier_twin(state).is_none());
        Ok(solver.needs()?.steps.saturating_mul(solved.count() as u64))
    }

    /// Fills a table of [`Track::table_length`] for a [`Strike`](crate::attack::turn::Strike).
    /// Blast counts the models that are left. Defences that wear out are whole again for each volley.
    ///
    /// # Errors
    /// As [`memory_to_tabulate`](Self::memory_to_tabulate), or if the table or the memory is too small.
    pub fn tabulate(
        &self,
        track: Track,
        table: &mut [f64],
        memory: &mut [f64],
    ) -> Result<(), Error> {
        let lineup = self.checked()?;
        let solver = Solver::on(self, &lineup, track)?;
        let memory = claim(memory, solver.needs()?.slots)?;
        let table = claim(table, track.table_length())?;
        table.fill(0.0);
        for state in 0..track.states() {
            let length = track.states() - state;
            let Some((done, rest)) = table.split_at_mut_checked(track.row_start(state)) else {
                break;
            };
            let row = part_mut(rest, 0, length);
            if length == 1 {
                add(row, 0, 1.0);
            } else if let Some(earlier) = solver.earlier_twin(state) {
                let twin = part(done, track.row_start(earlier), track.states() - earlier);
                set_scaled(row, twin, 1.0);
                add(row, length - 1, part(twin, length, twin.len()).iter().sum());
            } else {
                let volley = Volley {
                    slain_before: solver.slain(state),
                    ..*self
                };
                fill_row(&Solver::on(&volley, &lineup, track)?, state, row, memory)?;
            }
        }
        Ok(())
    }
}

fn fill_row<'a>(
    solver: &'a Solver<'a>,
    state: usize,
    row: &mut [f64],
    mut memory: &mut [f64],
) -> Result<(), Error> {
    let vector = take_zeroed(&mut memory, solver.states.width())?;
    add(vector, state, 1.0);
    solver.fire(vector, memory)?;
    for wear in 0..solver.states.wears.get().count() {
        add_scaled(
            row,
            part(vector, wear * solver.states.harms + state, row.len()),
            1.0,
        );
    }
    Ok(())
}
