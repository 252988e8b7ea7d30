//! What one wound does to a vector of odds.
//!
//! While a batch has a single re-roll of a save or of damage to spend, its vector has a layer for
//! each set of re-rolls spent. A save that can be set to 6 counts as one more re-roll.

mod worn;

use super::states::{Run, States, Step};
use crate::Error;
use crate::attack::lineup::Row;
use crate::attack::sequence::{Damage, Profile, WoundKind};
use crate::attack::unit_effects::{Gated, Use, Uses};
use crate::dice::series::{self, add, add_scaled, at, part, part_mut};
use crate::memory::{take, take_zeroed};
use worn::Saving;

/// The damage rolls that a table of losses covers.
#[derive(Clone, Copy, PartialEq)]
enum Rolled {
    /// All, once the single re-roll is out of the question.
    Usual,
    /// Those good enough to keep the single re-roll.
    Kept,
    /// The others, rolled again.
    Again,
}

/// Whether a wound may take the batch's single re-roll of a save.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SaveReroll {
    Allowed,
    Barred,
}

/// Which layers a batch's vectors have. Each mask is a bit of a layer's number, or 0.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    save_spent: usize,
    damage_spent: usize,
    six_spent: Gated<usize>,
}

impl Layers {
    pub(super) fn new(single_save: bool, single_damage: bool, six_to_save: bool) -> Self {
        let save_spent = usize::from(single_save);
        let next_bit = if single_save { 0b10 } else { 0b01 };
        let damage_spent = if single_damage { next_bit } else { 0 };
        let last_bit = (save_spent | damage_spent) + 1;
        Self {
            save_spent,
            damage_spent,
            six_spent: Gated::new(|| if six_to_save { last_bit } else { 0 }),
        }
    }

    fn has_save_reroll(self, layer: usize) -> bool {
        self.save_spent & !layer != 0
    }

    fn has_damage_reroll(self, layer: usize) -> bool {
        self.damage_spent & !layer != 0
    }

    fn has_six(self, layer: usize) -> bool {
        self.six_spent.get() & !layer != 0
    }

    fn has_spent_six(self, layer: usize) -> bool {
        self.six_spent.get() & layer != 0
    }

    #[inline(always)]
    pub(super) fn has_spent_any(self, layer: usize, uses: Uses) -> bool {
        let has_spent = |one, mask: usize| uses.has(one) && layer & mask != 0;
        has_spent(Use::RerollSave, self.save_spent)
            || has_spent(Use::ChangeDamage, self.damage_spent)
            || has_spent(Use::SixToSave, self.six_spent.get())
    }

    pub(super) fn count(self) -> usize {
        (self.save_spent | self.damage_spent | self.six_spent.get()) + 1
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

/// A table holds the fields of a [`Loss`], one after another.
fn table_length(row: &Row) -> usize {
    2 * (row.model_wounds() + 1) + 2
}

/// The losses of every row to one kind of wound, ordinary or mortal.
pub(super) struct Landing<'a> {
    states: &'a States<'a>,
    layers: Layers,
    tables: &'a [f64],
    most_damage: usize,
    /// Set where a wound takes the longer way of `worn`.
    saving: Gated<Option<Saving>>,
}

impl<'a> Landing<'a> {
    pub(super) fn slots(states: &States<'_>, layers: Layers, profile: &Profile) -> usize {
        layers.tables().len() * states.lineup.rows.iter().map(table_length).sum::<usize>()
            + profile.most_damage() as usize
            + 1
    }

    pub(super) fn new<'w: 'a>(
        states: &'a States<'a>,
        layers: Layers,
        profile: &Profile,
        kind: WoundKind,
        damage_to: &dyn Fn(&Row) -> Damage,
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
            let dealt = damage_to(row);
            let feel_no_pain = dealt.feel_no_pain(&row.model, kind);
            let lost = f64::from(feel_no_pain - 1) / 6.0;
            for &rolled in layers.tables() {
                damage_odds(&dealt, rolled, kind, damage);
                let table = take(&mut unfilled, table_length(row))?;
                tabulate(damage, lost, row.model_wounds(), table)?;
            }
        }
        Ok(Self {
            states,
            layers,
            tables,
            most_damage,
            saving: Gated::new(|| Saving::of(states, profile, kind)),
        })
    }

    /// Adds to `after` what a wound makes of `before`, if each row fails to save it with a given chance.
    pub(super) fn apply(
        &self,
        before: &[f64],
        after: &mut [f64],
        precision_reach: usize,
        failure: impl Fn(&Row) -> f64,
        save_reroll: SaveReroll,
    ) {
        if self.saving.get().is_some() {
            for layer in 0..self.layers.count() {
                self.apply_worn(layer, before, after, precision_reach, &failure, save_reroll);
            }
            return;
        }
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
                let mut move_to = |layer: usize, share: f64, damage: Option<Rolled>| {
                    if share <= 0.0 {
                        return;
                    }
                    let after = part_mut(after, layer * width, width);
                    match damage {
                        None => self.keep(row, precision_reach, share, source, after),
                        Some(rolled) => {
                            let loss = self.loss(own, row, rolled);
                            self.shift(row, precision_reach, &loss, share, source, after);
                        }
                    }
                };
                let mut fails = failure(row);
                let mut to = layer;
                move_to(layer, 1.0 - fails, None);
                if save_reroll == SaveReroll::Allowed && self.layers.has_save_reroll(layer) {
                    to |= self.layers.save_spent;
                    move_to(to, fails * (1.0 - fails), None);
                    fails *= fails;
                }
                if self.layers.has_damage_reroll(layer) {
                    move_to(to, fails, Some(Rolled::Kept));
                    move_to(to | self.layers.damage_spent, fails, Some(Rolled::Again));
                } else {
                    move_to(to, fails, Some(Rolled::Usual));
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

    /// Keeps a share of the states in which a row is next as they are.
    #[inline]
    fn keep(
        &self,
        row: &Row,
        precision_reach: usize,
        share: f64,
        before: &[f64],
        after: &mut [f64],
    ) {
        self.states.runs(row, precision_reach, |run| {
            for step in 0..run.models * run.wounds {
                let state = run.first + step * run.stride;
                add(after, state, share * at(before, state));
            }
        });
    }

    /// Moves a share of the states in which a row is next on by a loss.
    #[inline]
    fn shift(
        &self,
        row: &Row,
        precision_reach: usize,
        loss: &Loss<'_>,
        share: f64,
        before: &[f64],
        after: &mut [f64],
    ) {
        let mut struck = 0.0;
        self.states.runs(row, precision_reach, |run| {
            struck += wound(run, loss, share, before, after);
        });
        self.count(loss, struck, after);
    }

    /// Adds a loss that has this chance to the funnel.
    #[inline]
    fn count(&self, loss: &Loss<'_>, struck: f64, after: &mut [f64]) {
        let unsaved = at(loss.at_least, 0);
        add(after, self.states.step(Step::Unsaved), struck * unsaved);
        add(after, self.states.step(Step::Damage), struck * loss.damage);
        add(
            after,
            self.states.step(Step::Ignored),
            struck * loss.ignored,
        );
    }
}

/// Moves a share of a run's states on by a loss, and gives that share's chance.
#[inline(always)]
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
        let chances = before.iter().skip(first).step_by(step.max(1));
        let all: f64 = chances.take(run.models).sum();
        if all == 0.0 {
            continue;
        }
        let survived = loss.exactly.iter().copied().take(left).enumerate();
        let slain = (left, at(loss.at_least, left));
        for (more, odds) in survived.chain([slain]).filter(|&(_, odds)| odds != 0.0) {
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

fn damage_odds(damage: &Damage, rolled: Rolled, kind: WoundKind, odds: &mut [f64]) {
    odds.fill(0.0);
    let mut record = |total: i32, chance: f64| {
        damage.melta.for_each(|melta, its_chance| {
            let dealt = damage.for_total(total, melta, kind);
            add(odds, dealt as usize, chance * its_chance);
        });
    };
    let dice = &damage.roll_for(kind);
    if let Some(change) = dice.one_die.get() {
        return dice.for_each_shown(&mut |shown, chance| match (
            rolled,
            change.is_wanted(dice, shown),
        ) {
            (Rolled::Usual, _) | (Rolled::Kept, false) => record(shown.total, chance),
            (Rolled::Again, true) => {
                (change.outcome(dice, shown)).for_each(|total, share| record(total, chance * share))
            }
            (Rolled::Kept, true) | (Rolled::Again, false) => {}
        });
    }
    match rolled {
        Rolled::Usual | Rolled::Kept => dice.for_each(|_| rolled == Rolled::Usual, record),
        Rolled::Again => {
            let mut rerolled = 0.0;
            dice.amount.for_each(|total, chance| {
                if dice.takes_single(total) {
                    rerolled += chance;
                }
            });
            dice.amount
                .for_each(|total, chance| record(total, chance * rerolled));
        }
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
    let mut sum = 0.0;
    for (slot, chance) in at_least.iter_mut().zip(&*exactly).rev() {
        sum += chance;
        *slot = sum;
    }
    let mean = series::mean(damage);
    add(table, 0, mean);
    add(table, 1, mean * (1.0 - lost));
    Ok(())
}
