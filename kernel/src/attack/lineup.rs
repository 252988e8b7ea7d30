//! The order in which a unit loses its wounds.
//!
//! A wounded model is always finished first, so the bodyguards lose their wounds in one fixed
//! order and the characters in another. Two counts therefore say everything about a unit's harm.

use super::{Edition, Model, Unit};
use crate::Error;
use crate::error::require_range;
use core::ops::Range;

pub(super) const MOST_ROWS: usize = 24;
const MOST_WOUNDS: u32 = 2000;

/// The wounds lost by bodyguards and by characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Harm {
    pub(super) guards: usize,
    pub(super) characters: usize,
}

/// Like models, and where their wounds start in their own order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) model: Model,
    /// Its place in the unit as given.
    pub(super) source: u8,
    /// Its place in the line-up.
    pub(super) place: u8,
    start: u16,
}

impl Row {
    pub(super) fn wounds(&self) -> Range<usize> {
        usize::from(self.start)
            ..usize::from(self.start) + usize::from(self.model.count) * self.model_wounds()
    }

    pub(super) fn model_wounds(&self) -> usize {
        usize::from(self.model.wounds).max(1)
    }

    fn lost(&self, harm: Harm) -> usize {
        let lost = if self.model.character {
            harm.characters
        } else {
            harm.guards
        };
        lost.min(self.wounds().end)
            .saturating_sub(self.start.into())
    }

    fn is_alive(&self, harm: Harm) -> bool {
        self.lost(harm) < self.wounds().len()
    }

    /// The wounds that its next model has left, or 0 if all are dead.
    pub(super) fn wounds_left(&self, harm: Harm) -> usize {
        if self.is_alive(harm) {
            self.model_wounds() - self.lost(harm) % self.model_wounds()
        } else {
            0
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lineup {
    /// Bodyguards, then characters.
    pub(super) rows: heapless::Vec<Row, MOST_ROWS>,
    /// Stands in for a dead unit, so that wasted attacks can still be counted.
    pub(super) last: Row,
    pub(super) total: Harm,
}

impl Lineup {
    pub(super) fn new(unit: &Unit<'_>, edition: Edition) -> Result<Self, Error> {
        require_range!(
            "the number of kinds of model",
            unit.models.len(),
            1,
            MOST_ROWS
        );
        unit.models.iter().try_for_each(Model::check)?;
        require_range!("the unit's wounds", unit.wounds(), 1, MOST_WOUNDS);
        // In 11th edition, bodyguards with the same wounds and saves form one group.
        let figures = |model: &Model| {
            (
                model.character,
                model.wounds,
                model.save,
                model.invulnerable,
            )
        };
        let rank = |&(source, model): &(usize, &Model)| {
            let group = unit
                .models
                .iter()
                .position(|other| figures(other) == figures(model));
            (
                model.character,
                group
                    .filter(|_| edition == Edition::Eleventh && !model.character)
                    .unwrap_or(source),
                source,
            )
        };
        let mut rows = heapless::Vec::<Row, MOST_ROWS>::new();
        let mut total = Harm::default();
        let mut previous = None;
        while let Some(next) = unit
            .models
            .iter()
            .enumerate()
            .filter(|entry| Some(rank(entry)) > previous)
            .min_by_key(rank)
        {
            let (source, &model) = next;
            let end = if model.character {
                &mut total.characters
            } else {
                &mut total.guards
            };
            let row = Row {
                model,
                source: source as u8,
                place: rows.len() as u8,
                start: *end as u16,
            };
            *end = row.wounds().end;
            previous = Some(rank(&next));
            rows.push(row)
                .map_err(|_| Error::Invalid("the unit has too many kinds of model"))?;
        }
        let last = *rows
            .last()
            .ok_or(Error::Invalid("the unit has no models"))?;
        Ok(Self { rows, last, total })
    }

    pub(super) fn has_guarded_characters(&self) -> bool {
        self.total.guards > 0 && self.total.characters > 0
    }

    /// Characters come first while they have lost fewer wounds than this.
    pub(super) fn precision_reach(&self, harm: Harm, precision: bool, edition: Edition) -> usize {
        if !precision || !self.has_guarded_characters() || harm.characters == self.total.characters
        {
            0
        } else if edition == Edition::Tenth {
            self.total.characters
        } else {
            harm.characters + self.next(harm, self.total.characters).wounds_left(harm)
        }
    }

    /// The models that take the next wound.
    pub(super) fn next(&self, harm: Harm, precision_reach: usize) -> &Row {
        let is_precise = harm.characters < precision_reach;
        self.rows
            .iter()
            .find(|row| row.is_alive(harm) && (row.model.character || !is_precise))
            .unwrap_or(&self.last)
    }

    /// The highest Toughness among living bodyguards, or else among the characters.
    pub(super) fn toughness(&self, harm: Harm) -> u8 {
        let guarded = harm.guards < self.total.guards;
        let living = self
            .rows
            .iter()
            .filter(|row| row.is_alive(harm) && row.model.character != guarded);
        living
            .map(|row| row.model.toughness)
            .max()
            .unwrap_or(self.last.model.toughness)
    }

    pub(super) fn slain(&self, harm: Harm) -> usize {
        self.rows
            .iter()
            .map(|row| row.lost(harm) / row.model_wounds())
            .sum()
    }
}
