//! One weapon line, from the odds before it to the odds after.

use super::counts::{self, Counting, Rolls};
use super::grid::Grid;
use super::sorted::{Filling, Sorted};
use super::states::{States, Tally};
use super::strike::{Layers, Strike};
use crate::Error;
use crate::attack::lineup::{Harm, Row};
use crate::attack::sequence::Profile;
use crate::attack::sequence::rolls::Test;
use crate::attack::weapon::Delivery;
use crate::attack::{Change, Edition, Reroll, Roll, Volley, Weapon};
use crate::dice::series::{add, add_scaled, at, part, part_mut, set_scaled};
use crate::memory::{take, take_zeroed};

/// How a batch's saves are handled.
#[derive(Clone, Copy, PartialEq)]
enum Saves {
    /// Every wound fails with the same chance, so only the failures are counted.
    Alike,
    /// Each wound is rolled against whoever is next.
    InTurn,
    /// The dice are resolved from the lowest face up.
    Sorted,
}

/// What a batch needs to know of the target as it begins. States that agree are solved together.
#[derive(Clone, Copy, PartialEq)]
struct Opening {
    toughness: u8,
    precision_reach: usize,
    /// The save of the first model, where that affects a choice.
    first_save: Test,
}

pub(super) struct Batch<'a> {
    volley: &'a Volley<'a>,
    weapon: &'a Weapon<'a>,
    states: &'a States<'a>,
    profile: Profile,
    most_attacks: usize,
    saves: Saves,
    layers: Layers,
    counting: Counting,
}

/// What the parts of a firing share.
struct Firing<'a> {
    attacks: &'a [f64],
    ordinary: &'a Strike<'a>,
    mortal: &'a Strike<'a>,
    later: Option<&'a [f64]>,
}

impl<'a> Batch<'a> {
    /// If `waits`, its Devastating Wounds land after later weapons.
    pub(super) fn new(
        volley: &'a Volley<'a>,
        weapon: &'a Weapon<'a>,
        states: &'a States<'a>,
        waits: bool,
    ) -> Result<Self, Error> {
        let profile = Profile::new(volley, weapon);
        let most_attacks = profile.most_attacks(weapon)?;
        let lineup = states.lineup;
        let differ = lineup
            .rows
            .iter()
            .any(|row| profile.save_test(&row.model) != profile.save_test(&lineup.last.model));
        let single_save = profile.save_rerolls().single;
        let saves = match (differ && !weapon.is_mortal(), volley.edition) {
            (true, Edition::Eleventh) => Saves::Sorted,
            (false, _) if !single_save => Saves::Alike,
            _ => Saves::InTurn,
        };
        let devastating = profile.abilities.devastating;
        let is_single = |effect: &crate::attack::Effect<'_>| {
            matches!(
                effect.change,
                Change::Reroll(Roll::Hit | Roll::Wound, Reroll::Single)
            )
        };
        let has_single = weapon.effects.iter().chain(volley.effects).any(is_single);
        let per_attack = if weapon.delivery == Delivery::Mortal {
            weapon.damage.max().max(1)
        } else {
            1 + profile.abilities.sustained.max()
        } as usize;
        let counting = Counting {
            two_kinds: saves == Saves::Sorted
                || devastating
                    && (waits || saves == Saves::InTurn || !profile.mortals_are_ordinary()),
            kept: 1.0,
            per_attack,
            most: (most_attacks + 2 * usize::from(has_single)) * per_attack,
            has_mortals: devastating,
            has_single,
        };
        let layers = Layers::new(
            single_save && saves == Saves::InTurn,
            profile.damage.has_single(),
        );
        Ok(Self {
            volley,
            weapon,
            states,
            profile,
            most_attacks,
            saves,
            layers,
            counting,
        })
    }

    fn layered_width(&self) -> usize {
        self.layers.count() * self.states.width()
    }

    /// How many tables with a vector for each number of saves it needs.
    fn tables(&self) -> usize {
        usize::from(self.counting.two_kinds)
            + usize::from(self.saves == Saves::Sorted && self.profile.save_rerolls().single)
    }

    pub(super) fn slots(&self) -> f64 {
        let vectors =
            (4 + self.tables() * (self.counting.most + 1)) as f64 * self.layered_width() as f64;
        let attacks = (self.most_attacks + 1) as f64;
        attacks
            + (4.0 * attacks).max(
                2.0 * Strike::slots(self.states, self.layers, &self.profile) as f64
                    + vectors
                    + self.counting.slots(),
            )
    }

    /// A generous count of the arithmetic.
    pub(super) fn steps(&self) -> f64 {
        let most = self.counting.most as f64;
        let cells = self.counting.cells(self.counting.most);
        let vector = self.layered_width() as f64;
        let widest = self
            .states
            .lineup
            .rows
            .iter()
            .map(Row::model_wounds)
            .max()
            .unwrap_or(1);
        let strike = 8.0 * vector * (1 + widest.min(self.profile.most_damage() as usize)) as f64;
        let bands = self.states.lineup.rows.len().min(6) as f64;
        let sorting = if self.saves == Saves::Sorted {
            most * most / 2.0
                * strike
                * bands
                * if self.tables() > 1 {
                    bands * bands
                } else {
                    1.0
                }
        } else {
            0.0
        };
        let counting =
            self.most_attacks as f64 * cells * self.counting.cells(self.counting.per_attack) / 4.0;
        let waiting = if self.volley.edition == Edition::Tenth && self.counting.two_kinds {
            most * vector * vector / 8.0
        } else {
            0.0
        };
        let strengths =
            f64::from((self.weapon.strength.max() - self.weapon.strength.min() + 1).min(5));
        strengths * bands * (counting + sorting + waiting + cells * vector + most * strike)
    }

    /// Fills `after`, and gives the chance cut off. `before` is used up. `later` is the matrix of
    /// the weapons that follow, if they are to be included.
    pub(super) fn fire(
        &self,
        before: &mut [f64],
        after: &mut [f64],
        later: Option<&[f64]>,
        mut memory: &mut [f64],
    ) -> Result<f64, Error> {
        let count = self.states.count;
        let width = self.states.width();
        after.fill(0.0);
        if self.most_attacks == 0 {
            self.add_through(later, before, after);
            return Ok(0.0);
        }
        let attacks = take(&mut memory, self.most_attacks + 1)?;
        counts::attacks(&self.profile, self.weapon, attacks, memory)?;
        let ordinary = Strike::new(
            self.states,
            self.layers,
            &self.profile,
            self.weapon.is_mortal(),
            &mut memory,
        )?;
        let is_distinct = self.counting.two_kinds && self.counting.has_mortals;
        let mortal = is_distinct
            .then(|| Strike::new(self.states, self.layers, &self.profile, true, &mut memory))
            .transpose()?;
        let firing = Firing {
            attacks,
            ordinary: &ordinary,
            mortal: mortal.as_ref().unwrap_or(&ordinary),
            later,
        };

        add_scaled(
            part_mut(after, count, width),
            part(before, count, width),
            1.0,
        );
        let mut tail = 0.0f64;
        while let Some(first) = part(before, 0, count)
            .iter()
            .position(|&chance| chance != 0.0)
        {
            let opening = self.opening(self.states.harm(first));
            let mut memory = &mut *memory;
            let start = take_zeroed(&mut memory, self.layered_width())?;
            for (state, chance) in before.iter_mut().enumerate().take(count).skip(first) {
                if *chance != 0.0
                    && (self.states.lineup.rows.len() == 1
                        || self.opening(self.states.harm(state)) == opening)
                {
                    add(start, state, core::mem::take(chance));
                }
            }
            tail = tail.max(self.fire_at(&firing, opening, start, after, memory)?);
        }
        Ok(tail)
    }

    fn opening(&self, harm: Harm) -> Opening {
        let lineup = self.states.lineup;
        let precision_reach =
            lineup.precision_reach(harm, self.profile.abilities.precision, self.volley.edition);
        let rerolls = self.profile.save_rerolls();
        let matters = self.profile.lethal_hits_are_a_choice()
            || self.saves == Saves::Sorted && (rerolls.failures || rerolls.single);
        let first = if matters {
            lineup.next(harm, precision_reach)
        } else {
            &lineup.last
        };
        Opening {
            toughness: lineup.toughness(harm),
            precision_reach,
            first_save: self.profile.save_test(&first.model),
        }
    }

    /// Strength is rolled once for the batch. Its values that wound alike are solved together.
    fn fire_at(
        &self,
        firing: &Firing<'_>,
        opening: Opening,
        start: &[f64],
        after: &mut [f64],
        memory: &mut [f64],
    ) -> Result<f64, Error> {
        let mut tests = heapless::Vec::<(Test, f64), 6>::new();
        self.weapon.strength.for_each(|strength, chance| {
            let test =
                self.profile
                    .wound_test(self.volley, self.weapon, strength, opening.toughness);
            match tests.iter_mut().find(|(other, _)| *other == test) {
                Some((_, sum)) => *sum += chance,
                // The wound table has five rows, so there is always room.
                None => drop(tests.push((test, chance))),
            }
        });
        let sorted = (self.saves == Saves::Sorted)
            .then(|| Sorted::new(self.states.lineup, &self.profile, opening.first_save));
        let kept = sorted.as_ref().map_or(
            if self.saves == Saves::Alike {
                opening.first_save.chances().failure.min(1.0)
            } else {
                1.0
            },
            Sorted::kept,
        );
        let mass = start.iter().sum::<f64>();
        let mut tail = 0.0f64;
        for &(wound, chance) in &tests {
            let mut memory = &mut *memory;
            let rolls = Rolls {
                profile: &self.profile,
                weapon: self.weapon,
                wound,
                lethal: self.profile.takes_lethal_hits(&wound, &opening.first_save),
            };
            let grid_memory = take(&mut memory, self.counting.slots() as usize)?;
            let (wounds, means) = counts::wounds(
                &rolls,
                Counting {
                    kept,
                    ..self.counting
                },
                firing.attacks,
                grid_memory,
            )?;
            let landed = self.land(firing, opening, sorted.as_ref(), &wounds, start, memory)?;
            for layer in 0..self.layers.count() {
                let layer = part_mut(landed, layer * self.states.width(), self.states.width());
                for odds in layer.iter_mut() {
                    *odds *= chance;
                }
                self.add_through(
                    firing.later.filter(|_| !self.counting.two_kinds),
                    layer,
                    after,
                );
            }
            for (tally, mean) in [
                (Tally::Attacks, means.attacks),
                (Tally::Hits, means.hits),
                (Tally::Wounds, means.wounds),
            ] {
                add(after, self.states.tally(tally), mass * chance * mean);
            }
            tail = tail.max(means.tail);
        }
        Ok(tail)
    }

    /// Lands the grid's rows of saveable wounds, then its columns by Horner's rule.
    fn land<'w>(
        &self,
        firing: &Firing<'_>,
        opening: Opening,
        sorted: Option<&Sorted<'_>>,
        wounds: &Grid<'_>,
        start: &[f64],
        mut memory: &'w mut [f64],
    ) -> Result<&'w mut [f64], Error> {
        let width = start.len();
        let reach = opening.precision_reach;
        let two_kinds = self.counting.two_kinds;
        let failure = |row: &Row| {
            if self.saves == Saves::Alike {
                1.0
            } else {
                self.profile
                    .save_test(&row.model)
                    .chances()
                    .failure
                    .min(1.0)
            }
        };
        let mut landed = take_zeroed(&mut memory, width)?;
        let scratch = take(&mut memory, 2 * width)?;
        let table = take_zeroed(&mut memory, if two_kinds { wounds.rows * width } else { 0 })?;
        if let Some(sorted) = sorted {
            sorted.fill(
                &mut Filling {
                    strike: firing.ordinary,
                    precision_reach: reach,
                    start,
                    lines: wounds.rows,
                    scratch,
                },
                table,
                memory,
            );
        } else if two_kinds {
            set_scaled(table, start, 1.0);
            for saves in 1..wounds.rows {
                if let Some((before, after)) =
                    part_mut(table, (saves - 1) * width, 2 * width).split_at_mut_checked(width)
                {
                    firing.ordinary.apply(before, after, reach, failure, true);
                }
            }
        }
        let (mut next, saved) = scratch.split_at_mut_checked(width).unwrap_or_default();
        for column in (0..wounds.columns).rev() {
            if two_kinds {
                next.fill(0.0);
                saved.fill(0.0);
                for row in 0..wounds.rows {
                    add_scaled(
                        saved,
                        part(table, row * width, width),
                        at(wounds.row(row), column),
                    );
                }
                for offset in (0..self.layers.count()).map(|layer| layer * self.states.width()) {
                    self.add_through(
                        firing.later,
                        part(saved, offset, self.states.width()),
                        part_mut(next, offset, self.states.width()),
                    );
                }
                firing.mortal.apply(landed, next, reach, |_| 1.0, false);
            } else {
                set_scaled(next, start, at(wounds.row(0), column));
                firing.ordinary.apply(landed, next, reach, failure, true);
            }
            core::mem::swap(&mut landed, &mut next);
        }
        Ok(landed)
    }

    /// Adds a vector to `sum`, after the later weapons if there are any.
    fn add_through(&self, later: Option<&[f64]>, vector: &[f64], sum: &mut [f64]) {
        let Some(matrix) = later else {
            return add_scaled(sum, vector, 1.0);
        };
        let count = self.states.count;
        let width = self.states.width();
        for (state, &chance) in vector
            .iter()
            .enumerate()
            .take(count)
            .filter(|(_, chance)| **chance != 0.0)
        {
            add_scaled(sum, part(matrix, state * width, width), chance);
        }
        add_scaled(part_mut(sum, count, width), part(vector, count, width), 1.0);
    }
}
