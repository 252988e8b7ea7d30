//! What one wound does where the target's defences wear out, or a save can be set to 6.
//!
//! The 6 goes to the first die that fails. Sorted dice are in order, so that is the lowest, which
//! then belongs at the end: it is skipped, and [`Landing::land_six`] resolves it after the others.

use super::{Landing, Rolled, SaveReroll, table_length, wound};
use crate::attack::lineup::Row;
use crate::attack::sequence::{Profile, SavingThrow, WoundKind};
use crate::attack::solve::states::{States, Step};
use crate::attack::unit_effects::{Gated, LimitedUses, Wear};
use crate::dice::series::{add, add_scaled, at, part, part_mut, set_scaled};

/// How a landing's wounds are saved.
#[derive(Clone, Copy)]
pub(super) enum Saving {
    /// Mortal wounds wear nothing out.
    Never,
    Throw {
        throw: SavingThrow,
        limited: LimitedUses,
    },
}

impl Saving {
    /// How they are saved, unless the shorter way will do.
    pub(super) fn of(states: &States<'_>, profile: &Profile, kind: WoundKind) -> Option<Self> {
        let limited = profile.limited.get();
        (states.can_wear() || limited.six_to_save).then_some(match kind {
            WoundKind::Mortal => Self::Never,
            WoundKind::Ordinary => Self::Throw {
                throw: profile.save,
                limited,
            },
        })
    }
}

/// The states of one layer and one wear in which a row takes the next wound.
struct Source<'s> {
    /// The row, with the saves that it has left.
    row: Row,
    /// Its tables of losses.
    tables: &'s [f64],
    layer: usize,
    wear: Wear,
    precision_reach: usize,
    /// The odds of each harm.
    odds: &'s [f64],
}

impl Landing<'_> {
    /// The same landing for wounds that are saved differently.
    pub(crate) fn with_throw(&self, throw: SavingThrow) -> Self {
        let saving = match self.saving.get() {
            Some(Saving::Throw { limited, .. }) => Some(Saving::Throw { throw, limited }),
            other => other,
        };
        Self {
            saving: Gated::new(|| saving),
            ..*self
        }
    }

    /// Resolves the 6 in the layers of a vector that skipped a sorted die. It fails only where no
    /// save is possible. `scratch` has room for the vector.
    pub(crate) fn land_six(&self, vector: &mut [f64], precision_reach: usize, scratch: &mut [f64]) {
        let Some(Saving::Throw { throw, .. }) = self.saving.get() else {
            return;
        };
        let width = self.states.width();
        let skipped = (0..self.layers.count()).filter(|&layer| self.layers.has_spent_six(layer));
        set_scaled(scratch, vector, 1.0);
        for layer in skipped.clone() {
            part_mut(vector, layer * width, width).fill(0.0);
        }
        let fails = |row: &Row| f64::from(throw.test(&row.model).needs > 6);
        for layer in skipped {
            let reroll = SaveReroll::Barred;
            self.apply_worn(layer, scratch, vector, precision_reach, &fails, reroll);
        }
    }

    /// As [`apply`](Self::apply), for one layer of `before`.
    pub(super) fn apply_worn(
        &self,
        layer: usize,
        before: &[f64],
        after: &mut [f64],
        precision_reach: usize,
        failure: &dyn Fn(&Row) -> f64,
        save_reroll: SaveReroll,
    ) {
        let states = self.states;
        let funnel = layer * states.width() + states.count;
        let steps = states.width() - states.count;
        add_scaled(
            part_mut(after, funnel, steps),
            part(before, funnel, steps),
            1.0,
        );

        let wears = states.wears.get();
        for wear in (0..wears.count()).map(|number| wears.wear(number)) {
            let odds = part(before, self.first_state(layer, wear), states.harms);
            if odds.iter().all(|&chance| chance == 0.0) {
                continue;
            }
            let mut tables = self.tables;
            for row in &states.lineup.rows {
                let length = table_length(row) * self.layers.tables().len();
                let source = Source {
                    row: row.worn(wear),
                    tables: tables.split_off(..length).unwrap_or_default(),
                    layer,
                    wear,
                    precision_reach,
                    odds,
                };
                self.save(&source, failure(&source.row), save_reroll, after);
            }
        }
    }

    /// Follows a wound through the save, the single re-roll and the 6.
    fn save(&self, source: &Source<'_>, mut fails: f64, reroll: SaveReroll, after: &mut [f64]) {
        let Source {
            mut layer, wear, ..
        } = *source;
        self.spare(source, 1.0 - fails, layer, wear, after);
        let Some(Saving::Throw { throw, limited }) = self.saving.get() else {
            return self.deal(source, fails, layer, wear, after);
        };

        let test = throw.test(&source.row.model);
        // Only sorted dice are barred from the re-roll here: they have had it already.
        let is_sorted = reroll == SaveReroll::Barred;
        if !is_sorted && test.rerolls.single && self.layers.has_save_reroll(layer) {
            layer |= self.layers.save_spent;
            self.spare(source, fails * (1.0 - fails), layer, wear, after);
            fails *= fails;
        }
        if self.layers.has_six(layer) && (is_sorted || test.needs <= 6) {
            let layer = layer | self.layers.six_spent.get();
            self.spare(source, fails, layer, wear, after);
            return;
        }

        let failed = wear.fail_save(
            &source.row.model,
            limited.nullified_saves_of(&source.row.model),
        );
        if failed.is_nullified {
            let unsaved = self.spare(source, fails, layer, failed.wear, after);
            let step = self.states.step(Step::Unsaved);
            add(after, layer * self.states.width() + step, unsaved);
        } else {
            self.deal(source, fails, layer, failed.wear, after);
        }
    }

    /// Moves a share of the source, unhurt, to a layer and a wear. Gives that share's chance.
    fn spare(
        &self,
        source: &Source<'_>,
        share: f64,
        layer: usize,
        wear: Wear,
        after: &mut [f64],
    ) -> f64 {
        let mut moved = 0.0;
        if share > 0.0 {
            let after = part_mut(after, self.first_state(layer, wear), self.states.harms);
            self.states
                .runs(&source.row, source.precision_reach, |run| {
                    for step in 0..run.models * run.wounds {
                        let state = run.first + step * run.stride;
                        let chance = share * at(source.odds, state);
                        add(after, state, chance);
                        moved += chance;
                    }
                });
        }
        moved
    }

    /// Moves a share of the source on by the damage of a wound, to a layer and a wear.
    fn deal(&self, source: &Source<'_>, share: f64, layer: usize, wear: Wear, after: &mut [f64]) {
        if share <= 0.0 {
            return;
        }
        let mut roll = |layer: usize, rolled: Rolled| {
            let loss = self.loss(source.tables, &source.row, rolled);
            let harms = part_mut(after, self.first_state(layer, wear), self.states.harms);
            let mut struck = 0.0;
            self.states
                .runs(&source.row, source.precision_reach, |run| {
                    struck += wound(run, &loss, share, source.odds, harms);
                });
            let width = self.states.width();
            self.count(&loss, struck, part_mut(after, layer * width, width));
        };
        if self.layers.has_damage_reroll(layer) {
            roll(layer, Rolled::Kept);
            roll(layer | self.layers.damage_spent, Rolled::Again);
        } else {
            roll(layer, Rolled::Usual);
        }
    }

    /// Where the odds of a layer and a wear begin in a vector.
    fn first_state(&self, layer: usize, wear: Wear) -> usize {
        layer * self.states.width() + self.states.wears.get().number(wear) * self.states.harms
    }
}
