//! What one wound does to a vector of odds.
//!
//! While a batch has a single re-roll of a save or of damage to spend, its vector has a layer for
//! each set of re-rolls spent.

use super::states::{Run, States, Tally};
use crate::Error;
use crate::attack::lineup::Row;
use crate::attack::sequence::Profile;
use crate::dice::series::{add, add_scaled, at, part, part_mut};
use crate::memory::{take, take_zeroed};

/// The damage rolls that a table of losses covers.
#[derive(Clone, Copy)]
enum Rolled {
    /// All, once the single re-roll is out of the question.
    Usual,
    /// Those good enough to keep the single re-roll.
    Kept,
    /// The others, rolled again.
    Again,
}

/// Which layers a batch's vectors have. Each mask is a bit of a layer's number, or 0.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    save_spent: usize,
    damage_spent: usize,
}

impl Layers {
    pub(super) fn new(single_save: bool, single_damage: bool) -> Self {
        Self {
            save_spent: single_save.into(),
            damage_spent: usize::from(single_damage) << u8::from(single_save),
        }
    }

    pub(super) fn count(self) -> usize {
        (self.save_spent | self.damage_spent) + 1
    }

    fn tables(self) -> &'static [Rolled] {
        if self.damage_spent == 0 {
            &[Rolled::Usual]
        } else {
            &[Rolled::Usual, Rolled::Kept, Rolled::Again]
        }
    }
}

/// The wounds that one model loses to one unsaved attack.
struct Loss<'w> {
    /// By wounds lost, up to the model's own.
    exactly: &'w [f64],
    at_least: &'w [f64],
    damage: f64,
    ignored: f64,
}

fn table_length(row: &Row) -> usize {
    2 * (row.model_wounds() + 1) + 2
}

/// The losses of every row to one kind of wound, ordinary or mortal.
pub(super) struct Strike<'a> {
    states: &'a States<'a>,
    layers: Layers,
    tables: &'a [f64],
    most_damage: usize,
}

impl<'a> Strike<'a> {
    pub(super) fn slots(states: &States<'_>, layers: Layers, profile: &Profile) -> usize {
        layers.tables().len() * states.lineup.rows.iter().map(table_length).sum::<usize>()
            + profile.most_damage() as usize
            + 1
    }

    pub(super) fn new<'w: 'a>(
        states: &'a States<'a>,
        layers: Layers,
        profile: &Profile,
        mortal: bool,
        memory: &mut &'w mut [f64],
    ) -> Result<Self, Error> {
        let most_damage = profile.most_damage() as usize;
        let tables = take_zeroed(
            memory,
            Self::slots(states, layers, profile) - most_damage - 1,
        )?;
        let damage = take(memory, most_damage + 1)?;
        let mut unfilled = &mut *tables;
        for row in &states.lineup.rows {
            let lost = f64::from(profile.feel_no_pain(&row.model, mortal) - 1) / 6.0;
            for &rolled in layers.tables() {
                damage_odds(profile, rolled, mortal, damage);
                tabulate(
                    damage,
                    lost,
                    row.model_wounds(),
                    take(&mut unfilled, table_length(row))?,
                )?;
            }
        }
        Ok(Self {
            states,
            layers,
            tables,
            most_damage,
        })
    }

    /// Adds to `after` what a wound makes of `before`, if each row fails to save it with a given chance.
    pub(super) fn apply(
        &self,
        before: &[f64],
        after: &mut [f64],
        precision_reach: usize,
        failure: impl Fn(&Row) -> f64,
        may_reroll_save: bool,
    ) {
        let width = self.states.width();
        let count = self.states.count;
        for layer in 0..self.layers.count() {
            let source = part(before, layer * width, width);
            let mut tables = self.tables;
            add_scaled(
                part_mut(after, layer * width + count, width - count),
                part(source, count, width),
                1.0,
            );
            for row in &self.states.lineup.rows {
                let own = tables
                    .split_off(..table_length(row) * self.layers.tables().len())
                    .unwrap_or_default();
                let mut go = |to: usize, chance: f64, rolled: Option<Rolled>| {
                    if chance > 0.0 {
                        self.shift(
                            row,
                            precision_reach,
                            rolled.map(|rolled| self.loss(own, row, rolled)),
                            chance,
                            source,
                            part_mut(after, to * width, width),
                        );
                    }
                };
                let mut fails = failure(row);
                let mut to = layer;
                go(layer, 1.0 - fails, None);
                if may_reroll_save && self.layers.save_spent & !layer != 0 {
                    to |= self.layers.save_spent;
                    go(to, fails * (1.0 - fails), None);
                    fails *= fails;
                }
                if self.layers.damage_spent & !layer == 0 {
                    go(to, fails, Some(Rolled::Usual));
                } else {
                    go(to, fails, Some(Rolled::Kept));
                    go(to | self.layers.damage_spent, fails, Some(Rolled::Again));
                }
            }
        }
    }

    fn loss<'t>(&self, tables: &'t [f64], row: &Row, rolled: Rolled) -> Loss<'t> {
        let table = part(
            tables,
            rolled as usize * table_length(row),
            table_length(row),
        );
        let length = row.model_wounds() + 1;
        let exactly = part(table, 0, length.min(self.most_damage + 1));
        Loss {
            exactly,
            at_least: part(table, length, length),
            damage: at(table, 2 * length),
            ignored: at(table, 2 * length + 1),
        }
    }

    /// Moves a share of the states in which a row is next: by a loss, or not at all.
    #[inline]
    fn shift(
        &self,
        row: &Row,
        precision_reach: usize,
        loss: Option<Loss<'_>>,
        share: f64,
        before: &[f64],
        after: &mut [f64],
    ) {
        let Some(loss) = loss else {
            return self.states.runs(row, precision_reach, |run| {
                for state in (0..run.models * run.wounds).map(|step| run.first + step * run.stride)
                {
                    add(after, state, share * at(before, state));
                }
            });
        };
        let mut struck = 0.0;
        self.states.runs(row, precision_reach, |run| {
            struck += wound(run, &loss, share, before, after)
        });
        for (tally, each) in [
            (Tally::Unsaved, at(loss.at_least, 0)),
            (Tally::Damage, loss.damage),
            (Tally::Ignored, loss.ignored),
        ] {
            add(after, self.states.tally(tally), struck * each);
        }
    }
}

/// Moves a share of a run's states on by a loss, and gives that share's chance.
#[inline]
fn wound(run: Run, loss: &Loss<'_>, share: f64, before: &[f64], after: &mut [f64]) -> f64 {
    let mut struck = 0.0;
    if run.stride == 0 {
        struck = share * at(before, run.first);
        add(after, run.first, struck * at(loss.at_least, 0));
        return struck;
    }
    // The models come innermost: theirs is the long loop, and no step of it waits for the one before.
    let step = run.wounds * run.stride;
    for lost in 0..run.wounds {
        let first = run.first + lost * run.stride;
        let left = run.wounds - lost;
        let chances = || {
            before
                .iter()
                .skip(first)
                .step_by(step.max(1))
                .take(run.models)
        };
        let all: f64 = chances().sum();
        if all == 0.0 {
            continue;
        }
        let outcomes = loss
            .exactly
            .iter()
            .copied()
            .take(left)
            .enumerate()
            .chain([(left, at(loss.at_least, left))]);
        for (more, odds) in outcomes.filter(|&(_, odds)| odds != 0.0) {
            let mut state = first;
            let factor = share * odds;
            for _ in 0..run.models {
                add(after, state + more * run.stride, factor * at(before, state));
                state += step;
            }
        }
        struck += share * all;
    }
    struck
}

fn damage_odds(profile: &Profile, rolled: Rolled, mortal: bool, odds: &mut [f64]) {
    odds.fill(0.0);
    let mut record = |total: i32, chance: f64| {
        profile.melta.for_each(|melta, its_chance| {
            add(
                odds,
                profile.damage_for(total, melta, mortal) as usize,
                chance * its_chance,
            )
        });
    };
    let damage = &profile.damage;
    if let Rolled::Again = rolled {
        let mut rerolled = 0.0;
        damage
            .amount
            .for_each(|total, chance| rerolled += chance * f64::from(damage.takes_single(total)));
        damage
            .amount
            .for_each(|total, chance| record(total, chance * rerolled));
    } else {
        damage.for_each(|_| matches!(rolled, Rolled::Usual), record);
    }
}

/// Fills a cleared table from the odds of the damage, each point of which is lost with the chance `lost`.
fn tabulate(damage: &[f64], lost: f64, wounds: usize, mut table: &mut [f64]) -> Result<(), Error> {
    let exactly = take(&mut table, wounds + 1)?;
    let at_least = take(&mut table, wounds + 1)?;
    for (done, &chance) in damage.iter().rev().enumerate() {
        // By Horner's rule: one more point of damage, which a dead model no longer feels.
        let mut carried = chance;
        for (index, slot) in exactly.iter_mut().enumerate().take(done + 1) {
            let moved = if index < wounds { *slot * lost } else { 0.0 };
            *slot = *slot - moved + carried;
            carried = moved;
        }
    }
    at_least
        .iter_mut()
        .zip(&*exactly)
        .rev()
        .fold(0.0, |sum, (slot, chance)| {
            *slot = sum + chance;
            *slot
        });
    let mean: f64 = damage
        .iter()
        .enumerate()
        .map(|(points, chance)| points as f64 * chance)
        .sum();
    add(table, 0, mean);
    add(table, 1, mean * (1.0 - lost));
    Ok(())
}
