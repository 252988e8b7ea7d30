//! What a volley does to a target from every state that earlier volleys could leave it in.

use super::Solver;
use super::states::States;
use super::track::{Spent, Track};
use crate::attack::Volley;
use crate::attack::lineup::{Harm, Lineup};
use crate::attack::once_plan::OncePlan;
use crate::attack::sequence::Profile;
use crate::attack::unit_effects::{Gated, Uses};
use crate::dice::series::{add, at, part, part_mut, set_scaled};
use crate::memory::{claim, take_zeroed};
use crate::{Cause, Error};

/// What is left of some like models of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survivors {
    /// Their index in [`Unit::models`](crate::attack::Unit::models).
    pub row: usize,
    /// How many there are.
    pub count: u16,
    /// The wounds that the next of them has lost.
    pub wounds_lost: u16,
}

/// Works out the rows of a table. Its volley may be at only what is left of the track's target.
struct Tabulator<'a> {
    solver: Solver<'a>,
    track: Track,
    /// What the track's target has lost that the volley's no longer has.
    gone: Harm,
}

impl<'a> Tabulator<'a> {
    fn new(volley: &'a Volley<'a>, lineup: &'a Lineup, track: Track) -> Result<Self, Error> {
        let mut solver = Solver::new(volley, lineup);
        let own = solver.track();
        let unfit = Cause::DifferentTargets.error();
        let gone = without(track.total, own.total).ok_or(unfit)?;
        let has_guarded_loss = gone.characters > 0 && own.total.guards > 0;
        if (own.is_precise || has_guarded_loss) && !track.is_precise
            || track.wears.and(own.wears) != track.wears
            || own.dice.without(track.dice) != Uses::NONE
        {
            return Err(unfit);
        }
        let is_precise = track.is_precise && lineup.has_guarded_characters();
        solver.states = States::new(lineup, is_precise, Gated::new(|| track.wears));
        if track.dice != Uses::NONE {
            solver.plan = Gated::of(OncePlan::new(volley, lineup, &solver.pools, track.dice));
        }
        Ok(Self {
            solver,
            track,
            gone,
        })
    }

    /// The harm to the volley's own target in a state, unless it has lost too little for that.
    fn harm(&self, state: usize) -> Option<Harm> {
        without(self.track.harm(state), self.gone)
    }

    fn slain(&self, state: usize) -> u32 {
        let lineup = self.solver.states.lineup;
        self.harm(state).map_or(0, |harm| lineup.slain(harm) as u32)
    }

    /// An earlier wanted state whose row is this one's too, but for its end.
    fn earlier_twin(&self, state: usize, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let track = &self.track;
        let unmarked = track.state(track.harm(state), 0, track.spent(state));
        let twins = [
            (unmarked < state).then_some(unmarked),
            self.one_model_earlier(state),
        ];
        twins.into_iter().flatten().find(|&twin| is_wanted(twin))
    }

    /// Like models are lost alike, unless there are then fewer for Blast.
    fn one_model_earlier(&self, state: usize) -> Option<usize> {
        let volley = self.solver.volley;
        let [row] = self.solver.states.lineup.rows.as_slice() else {
            return None;
        };
        let wounds = if row.model.count == 1 {
            1
        } else {
            row.model_wounds()
        };
        let mut harm = self.harm(state)?;
        harm = Harm {
            guards: harm.guards.saturating_sub(wounds),
            characters: harm.characters.saturating_sub(wounds),
        };
        let earlier = self.state(harm, self.track.marks_in(state), state);
        let is_a_model_apart =
            self.track.wounds_lost(earlier) + wounds == self.track.wounds_lost(state);
        // On a grid, a character's wounds are not next to each other.
        let is_in_line = !(self.track.is_precise && row.model.character);
        let counts_models = volley.weapons.iter().any(|weapon| {
            let abilities = Profile::new(volley, weapon).abilities;
            abilities.blast > 0 || abilities.cleave > 0
        });
        let fives = |state: usize| volley.target.size().saturating_sub(self.slain(state)) / 5;
        let has_same_dice = !counts_models || fives(state) == fives(earlier);
        (is_a_model_apart && is_in_line && has_same_dice).then_some(earlier)
    }

    /// The state with this harm to the volley's own target, these marks, and the wear of another state.
    fn state(&self, harm: Harm, marks: u8, worn_as: usize) -> usize {
        let whole = with(harm, self.gone);
        self.track.state(whole, marks, self.track.spent(worn_as))
    }

    /// Adds the odds of going from a state to each later one to its cleared row.
    fn solve_row(
        &self,
        state: usize,
        row: &mut [f64],
        mut memory: &mut [f64],
    ) -> Result<(), Error> {
        let start = self.harm(state).ok_or(Cause::DifferentTargets.error())?;
        let volley = Volley {
            slain_before: self.slain(state),
            ..*self.solver.volley
        };
        let Spent { wear, dice } = self.track.spent(state);
        let mut solver = Tabulator::new(&volley, self.solver.states.lineup, self.track)?.solver;
        let plan = solver.plan.get().without(dice);
        solver.plan = Gated::of(plan);
        let states = &solver.states;
        let vector = take_zeroed(&mut memory, states.width())?;
        let is_start = |&own: &usize| states.harm(own) == start && states.wear(own) == wear;
        add(vector, (0..states.count).find(is_start).unwrap_or(0), 1.0);
        let marks = self.track.marks_in(state);
        let mut record = |left: Uses, odds: &[f64]| {
            let dice = dice.with(plan.offered().only(self.track.dice).without(left));
            for own in (0..states.count).filter(|&own| at(odds, own) != 0.0) {
                let harm = with(states.harm(own), self.gone);
                let end = self.track.state(
                    harm,
                    marks,
                    Spent {
                        wear: states.wear(own),
                        dice,
                    },
                );
                add(row, end.saturating_sub(state), at(odds, own));
            }
        };
        if solver.is_carrying() {
            solver.fire_carrying(vector, memory, record)?;
        } else {
            solver.fire(vector, memory)?;
            record(Uses::NONE, vector);
        }
        Ok(())
    }
}

fn with(harm: Harm, more: Harm) -> Harm {
    Harm {
        guards: harm.guards + more.guards,
        characters: harm.characters + more.characters,
    }
}

fn without(harm: Harm, part: Harm) -> Option<Harm> {
    Some(Harm {
        guards: harm.guards.checked_sub(part.guards)?,
        characters: harm.characters.checked_sub(part.characters)?,
    })
}

impl Solver<'_> {
    fn track(&self) -> Track {
        let total = self.states.lineup.total;
        let is_precise = self.states.harms > total.wounds() + 1;
        let dice = self.plan.get().offered().of_the_target();
        Track::new(total, is_precise, self.states.wears.get(), dice)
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

    /// Shows `each` the models of the target that are left in a state of its track, in the order in
    /// which they are lost. A row that was wounded to begin with may come twice.
    ///
    /// # Errors
    /// If a stat is out of range, or the track is of another target.
    pub fn survivors(
        &self,
        track: Track,
        state: usize,
        mut each: impl FnMut(Survivors),
    ) -> Result<(), Error> {
        let lineup = self.checked()?;
        if lineup.total != track.total {
            return Err(Cause::DifferentTargets.error());
        }
        let harm = track.harm(state);
        for row in &lineup.rows {
            let lost = if row.model.character {
                harm.characters
            } else {
                harm.guards
            };
            let own = row.wounds();
            let wounds_left = own.end.saturating_sub(lost).min(own.len());
            let source = self.target.models.get(usize::from(row.source));
            if let Some(source) = source.filter(|_| wounds_left > 0) {
                each(Survivors {
                    row: row.source.into(),
                    count: wounds_left.div_ceil(row.model_wounds()) as u16,
                    wounds_lost: source.wounds.saturating_sub(row.wounds_left(harm) as u16),
                });
            }
        }
        Ok(())
    }

    /// How many slots [`tabulate`](Self::tabulate) needs besides its table.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed), or if the track does not serve this volley.
    pub fn memory_to_tabulate(&self, track: Track) -> Result<usize, Error> {
        let lineup = self.checked()?;
        Ok(Tabulator::new(self, &lineup, track)?.solver.needs()?.slots)
    }

    /// A bound on the arithmetic of [`tabulate`](Self::tabulate), as [`steps_needed`](Self::steps_needed) counts it.
    ///
    /// # Errors
    /// As [`memory_to_tabulate`](Self::memory_to_tabulate).
    pub fn steps_to_tabulate(&self, track: Track) -> Result<u64, Error> {
        let lineup = self.checked()?;
        let tabulator = Tabulator::new(self, &lineup, track)?;
        let is_solved = |&state: &usize| tabulator.earlier_twin(state, |_| true).is_none();
        let solved = (0..track.states() - 1).filter(is_solved).count();
        Ok((tabulator.solver.needs()?.steps).saturating_mul(solved as u64))
    }

    /// Fills a table of [`Track::table_length`] for a [`Strike`](crate::attack::turn::Strike).
    /// Blast counts the models that are left, and a once-only defence that an earlier volley has used stays used.
    ///
    /// # Errors
    /// As [`memory_to_tabulate`](Self::memory_to_tabulate), or if the table or the memory is too small.
    pub fn tabulate(
        &self,
        track: Track,
        table: &mut [f64],
        memory: &mut [f64],
    ) -> Result<(), Error> {
        self.tabulate_where(track, |_| true, table, memory)
    }

    /// Fills only the rows of the wanted states. Where rules follow the target's losses or its marks,
    /// each set of states so gets a volley of its own. That volley's target may be just the
    /// [`survivors`](Self::survivors) of a state, if no wanted state has lost less than that one.
    ///
    /// # Errors
    /// As [`tabulate`](Self::tabulate), or if a wanted state has lost too little.
    pub fn tabulate_where(
        &self,
        track: Track,
        is_wanted: impl Fn(usize) -> bool,
        table: &mut [f64],
        memory: &mut [f64],
    ) -> Result<(), Error> {
        let lineup = self.checked()?;
        let tabulator = Tabulator::new(self, &lineup, track)?;
        let memory = claim(memory, tabulator.solver.needs()?.slots)?;
        let table = claim(table, track.table_length())?;
        for state in (0..track.states()).filter(|&state| is_wanted(state)) {
            let length = track.states() - state;
            let Some((done, rest)) = table.split_at_mut_checked(track.row_start(state)) else {
                break;
            };
            let row = part_mut(rest, 0, length);
            row.fill(0.0);
            if length == 1 {
                add(row, 0, 1.0);
            } else if let Some(earlier) = tabulator.earlier_twin(state, &is_wanted) {
                let twin = part(done, track.row_start(earlier), track.states() - earlier);
                set_scaled(row, twin, 1.0);
                add(row, length - 1, part(twin, length, twin.len()).iter().sum());
            } else {
                tabulator.solve_row(state, row, memory)?;
            }
        }
        Ok(())
    }

    /// Changes the rows that [`tabulate_where`](Self::tabulate_where) has filled, so that the volley
    /// leaves some marks on its target if it scores a hit. They are given as bits.
    ///
    /// # Errors
    /// As [`tabulate`](Self::tabulate).
    pub fn leave_marks(
        &self,
        track: Track,
        marks: u8,
        is_wanted: impl Fn(usize) -> bool,
        table: &mut [f64],
    ) -> Result<(), Error> {
        let lineup = self.checked()?;
        let tabulator = Tabulator::new(self, &lineup, track)?;
        let table = claim(table, track.table_length())?;
        for state in (0..track.states() - 1).filter(|&state| is_wanted(state)) {
            let volley = Volley {
                slain_before: tabulator.slain(state),
                ..*self
            };
            let row = part_mut(table, track.row_start(state), track.states() - state);
            // A volley that scores no hit leaves its target as it was.
            let missed = volley.chance_of_no_hit().min(at(row, 0));
            add(row, 0, -missed);
            track.mark_row(state, marks, row);
            add(row, 0, missed);
        }
        Ok(())
    }
}
