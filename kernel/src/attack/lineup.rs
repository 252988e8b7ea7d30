//! The order in which a unit loses its wounds.
//!
//! A wounded model is always finished first, so the bodyguards lose their wounds in one fixed
//! order and the characters in another. Two counts therefore say everything about a unit's harm.

use super::unit_effects::{Gated, Wear, check_fragile_saves};
use super::{Edition, Model, Unit};
use crate::Error;
use crate::error::require_range;
use core::ops::Range;

pub(super) const MOST_ROWS: usize = 24;
const MOST_WOUNDS: u32 = 2000;
const WRONG_NUMBER_OF_ROWS: Error = Error::OutOfRange {
    what: "the number of kinds of model",
    min: 1,
    max: MOST_ROWS as i64,
};

/// The wounds lost by bodyguards and by characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Harm {
    pub(super) guards: usize,
    pub(super) characters: usize,
}

impl Harm {
    pub(super) fn wounds(self) -> usize {
        self.guards + self.characters
    }

    /// Counts more wounds of this model's kind.
    pub(super) fn add(&mut self, model: &Model, wounds: usize) {
        if model.character {
            self.characters += wounds;
        } else {
            self.guards += wounds;
        }
    }

    /// The wounds of this model's kind.
    fn of(self, model: &Model) -> usize {
        if model.character {
            self.characters
        } else {
            self.guards
        }
    }
}

/// Like models, and where their wounds start in their own order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) model: Model,
    /// Its index in the unit as given.
    pub(super) source: u8,
    /// Its index in the line-up.
    pub(super) index: u8,
    start: u16,
}

impl Row {
    pub(super) fn wounds(&self) -> Range<usize> {
        let start = usize::from(self.start);
        start..start + usize::from(self.model.count) * self.model_wounds()
    }

    pub(super) fn model_wounds(&self) -> usize {
        usize::from(self.model.wounds).max(1)
    }

    /// The row with the saves that it has left.
    pub(super) fn worn(&self, wear: Wear) -> Self {
        Self {
            model: wear.on(&self.model),
            ..*self
        }
    }

    fn lost(&self, harm: Harm) -> usize {
        let own = self.wounds();
        harm.of(&self.model).min(own.end).saturating_sub(own.start)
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

/// Where a row stands in the line-up. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_character: bool,
    /// The index of the first row of its group.
    group: usize,
    source: usize,
}

/// In 11th edition, bodyguards with the same wounds and saves form one group.
fn are_one_group(one: &Model, other: &Model, edition: Edition) -> bool {
    edition == Edition::Eleventh
        && !one.character
        && !other.character
        && one.wounds == other.wounds
        && one.save == other.save
        && one.invulnerable == other.invulnerable
}

/// The row with the lowest rank above `previous`.
fn next_in_line<'a>(
    unit: &Unit<'a>,
    edition: Edition,
    previous: Option<Rank>,
) -> Option<(Rank, &'a Model)> {
    let ranked = unit.models.iter().enumerate().map(|(source, model)| {
        let first_alike = unit
            .models
            .iter()
            .position(|other| are_one_group(model, other, edition));
        let rank = Rank {
            is_character: model.character,
            group: first_alike.unwrap_or(source),
            source,
        };
        (rank, model)
    });
    ranked
        .filter(|&(rank, _)| previous.is_none_or(|previous| rank > previous))
        .min_by_key(|&(rank, _)| rank)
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
        if !(1..=MOST_ROWS).contains(&unit.models.len()) {
            return Err(WRONG_NUMBER_OF_ROWS);
        }
        unit.models.iter().try_for_each(Model::check)?;
        check_fragile_saves(unit)?;
        require_range!("the unit's wounds", unit.wounds(), 1, MOST_WOUNDS);
        let mut rows = heapless::Vec::<Row, MOST_ROWS>::new();
        let mut total = Harm::default();
        let mut previous = None;
        // A selection sort: the rows are few, and a library sort has paths to a panic.
        while let Some((rank, &(mut model))) = next_in_line(unit, edition, previous) {
            model.row = Gated::of(rank.source as u8);
            let row = Row {
                model,
                source: rank.source as u8,
                index: rows.len() as u8,
                start: total.of(&model) as u16,
            };
            total.add(&model, row.wounds().len());
            previous = Some(rank);
            rows.push(row).map_err(|_| WRONG_NUMBER_OF_ROWS)?;
        }
        let last = *rows.last().ok_or(WRONG_NUMBER_OF_ROWS)?;
        let lineup = Self { rows, last, total };
        #[cfg(feature = "unit-rules")]
        if unit.models.iter().any(|model| model.wounds_lost() > 0) {
            return lineup.with_wounded_first(edition);
        }
        Ok(lineup)
    }

    /// Each wounded model becomes a row of its own, with the wounds that it has left. Among the
    /// bodyguards and among the characters those come first, and then the rest of their groups.
    #[cfg(feature = "unit-rules")]
    fn with_wounded_first(&self, edition: Edition) -> Result<Self, Error> {
        let mut lineup = Self {
            rows: heapless::Vec::new(),
            last: self.last,
            total: Harm::default(),
        };
        for is_character in [false, true] {
            let own = self
                .rows
                .iter()
                .filter(|row| row.model.character == is_character);
            let wounded = own.clone().filter(|row| row.model.wounds_lost() > 0);
            for row in wounded.clone() {
                lineup.append(row, 1, row.model.wounds - row.model.wounds_lost())?;
            }
            let follows_them = |row: &&Row| {
                (wounded.clone()).any(|other| are_one_group(&row.model, &other.model, edition))
            };
            let others = own.clone().filter(|row| !follows_them(row));
            for row in own.filter(follows_them).chain(others) {
                let unhurt = row.model.count - u16::from(row.model.wounds_lost() > 0);
                lineup.append(row, unhurt, row.model.wounds)?;
            }
        }
        Ok(lineup)
    }

    /// Adds some of a row's models, with so many wounds each.
    #[cfg(feature = "unit-rules")]
    fn append(&mut self, from: &Row, count: u16, wounds: u16) -> Result<(), Error> {
        if count == 0 {
            return Ok(());
        }
        let mut model = from.model.with_wounds_lost(0);
        model.count = count;
        model.wounds = wounds;
        self.last = Row {
            model,
            source: from.source,
            index: self.rows.len() as u8,
            start: self.total.of(&model) as u16,
        };
        self.total.add(&model, self.last.wounds().len());
        self.rows.push(self.last).map_err(|_| WRONG_NUMBER_OF_ROWS)
    }

    pub(super) fn has_guarded_characters(&self) -> bool {
        self.total.guards > 0 && self.total.characters > 0
    }

    /// The model whose invulnerable save is fragile.
    #[inline(always)]
    pub(super) fn fragile_model(&self) -> Option<&Model> {
        let mut models = self.rows.iter().map(|row| &row.model);
        models.find(|model| model.is_fragile())
    }

    pub(super) fn has_mixed_toughness(&self) -> bool {
        self.rows
            .iter()
            .any(|row| row.model.toughness != self.last.model.toughness)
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

    /// The models that take a volley's first wound.
    pub(super) fn first(&self, precision: bool, edition: Edition) -> &Row {
        let unhurt = Harm::default();
        self.next(unhurt, self.precision_reach(unhurt, precision, edition))
    }

    /// The highest Toughness among living bodyguards, or else among the leaders' models.
    pub(super) fn toughness(&self, harm: Harm) -> u8 {
        let living = self.rows.iter().filter(|row| row.is_alive(harm));
        let highest = living
            .map(|row| (!row.model.is_leader(), row.model.toughness))
            .max();
        highest.map_or(self.last.model.toughness, |(_, toughness)| toughness)
    }

    pub(super) fn slain(&self, harm: Harm) -> usize {
        self.rows
            .iter()
            .map(|row| row.lost(harm) / row.model_wounds())
            .sum()
    }
}
