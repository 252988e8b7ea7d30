//! From attacks to the joint odds of how many wounds of each kind they score.
//!
//! A single re-roll needs no extra state. Let `all` be the odds of a batch of dice, and `clean` the
//! part in which no die could take the re-roll. Then the result is `clean + (all - clean) × one more die`.

mod mortal_table;
mod stages;
mod tally;

pub(super) use stages::Stages;

use super::grid::{Cell, Grid, Shape};
use crate::Error;
use crate::attack::Weapon;
use crate::attack::sequence::Profile;
use crate::attack::sequence::rolls::{Chances, Test};
use crate::attack::unit_effects::{Gated, Use};
use crate::attack::weapon::Delivery;
use crate::dice::series::{self, add};
use crate::memory::take_zeroed;

const NO_WOUND: Cell = Cell { row: 0, column: 0 };
const ONE_IN_ROWS: Cell = Cell { row: 1, column: 0 };
const ONE_IN_COLUMNS: Cell = Cell { row: 0, column: 1 };
const ONE_IN_BOTH: Cell = Cell { row: 1, column: 1 };

/// How wounds are counted in a grid.
#[derive(Clone, Copy)]
pub(super) struct Counting {
    /// Whether wounds that allow a save are counted in the rows. Otherwise the columns count everything.
    pub(super) two_kinds: bool,
    /// The share of such wounds that is counted. The rest are surely saved.
    pub(super) kept: f64,
    /// The most wounds from one attack.
    pub(super) per_attack: usize,
    /// The most wounds from the batch.
    pub(super) most: usize,
    /// Whether critical wounds are counted in the columns: for mortal wounds, or to be saved apart.
    pub(super) has_mortals: bool,
    /// Whether those are also saved with the other wounds.
    pub(super) saves_criticals_too: Gated<bool>,
    pub(super) has_single: bool,
    pub(super) stages: Gated<Option<Stages>>,
}

impl Counting {
    fn shape(&self, most: usize) -> Shape {
        let uses_columns = self.has_mortals || !self.two_kinds;
        Shape {
            rows: if self.two_kinds { most + 1 } else { 1 },
            columns: if uses_columns { most + 1 } else { 1 },
        }
    }

    pub(super) fn cells(&self, most: usize) -> f64 {
        let shape = self.shape(most);
        shape.rows as f64 * shape.columns as f64
    }

    /// The memory that [`wounds`] needs.
    pub(super) fn slots(&self) -> f64 {
        if let Some(stages) = self.stages.get() {
            return stages.slots(self);
        }
        let large_grids = if self.has_single { 4.0 } else { 2.0 };
        large_grids * self.cells(self.most)
            + 4.0 * self.cells(self.per_attack)
            + (self.per_attack + 1) as f64
    }

    fn add_saveable(&self, grid: &mut Grid<'_>, chance: f64) {
        let one_wound = if self.two_kinds {
            ONE_IN_ROWS
        } else {
            ONE_IN_COLUMNS
        };
        grid.add(one_wound, chance * self.kept);
        grid.add(NO_WOUND, chance * (1.0 - self.kept));
    }

    /// Adds a critical wound that is counted in the columns.
    fn add_critical(&self, grid: &mut Grid<'_>, chance: f64) {
        if self.saves_criticals_too.get() {
            grid.add(ONE_IN_BOTH, chance * self.kept);
            grid.add(ONE_IN_COLUMNS, chance * (1.0 - self.kept));
        } else {
            grid.add(ONE_IN_COLUMNS, chance);
        }
    }
}

/// The averages of a batch, and the chance that was cut off.
pub(super) struct Means {
    pub(super) attacks: f64,
    pub(super) hits: f64,
    pub(super) wounds: f64,
    pub(super) tail: f64,
}

/// The rolls from attack to wound.
pub(super) struct Rolls<'a> {
    pub(super) profile: &'a Profile,
    pub(super) weapon: &'a Weapon<'a>,
    pub(super) wound: Test,
    pub(super) lethal: bool,
}

struct Counter<'a, 'w> {
    rolls: &'a Rolls<'a>,
    counting: Counting,
    attacks: &'a [f64],
    /// The odds of how many wound rolls a critical hit leads to.
    critical_rolls: &'w [f64],
    wound_die: Grid<'w>,
    critical: Grid<'w>,
    attack: Grid<'w>,
    small_scratch: Grid<'w>,
    scratch: Grid<'w>,
    tail: f64,
}

/// The joint odds of a batch's wounds, given the odds of each number of attacks.
pub(super) fn wounds<'w>(
    rolls: &Rolls<'_>,
    counting: Counting,
    attacks: &[f64],
    mut memory: &'w mut [f64],
) -> Result<(Grid<'w>, Means), Error> {
    if let Some(table) = rolls.profile.mortal_table.get() {
        return mortal_table::wounds(&table, rolls.weapon, counting, attacks, memory);
    }
    if let Some(stages) = counting.stages.get() {
        return stages.wounds(rolls, counting, attacks, memory);
    }
    let mut counter = Counter::new(rolls, counting, attacks, &mut memory)?;
    let large = counting.shape(counting.most);
    let optional = if counting.has_single {
        large
    } else {
        Shape::EMPTY
    };
    let mut all = Grid::new(&mut memory, large)?;
    let mut clean = Grid::new(&mut memory, optional)?;
    let mut spare = Grid::new(&mut memory, optional)?;

    counter.hits(rolls.wound.chances(), &mut all, &mut spare);
    let mut single_used = 0.0;
    if rolls.wound.rerolls.single {
        counter.hits(clean_chances(&rolls.wound), &mut clean, &mut spare);
        single_used = 1.0 - clean.total();
        if !rolls.profile.leaves_unused(Use::RerollWound) {
            counter.set_wound_die(rolls.wound.without_rerolls().chances());
            all.remove(&clean);
            clean.add_product(&all, &counter.wound_die);
        }
        all = clean;
    }
    let means = Means {
        tail: counter.tail,
        ..rolls.means(attacks, single_used)
    };
    Ok((all, means))
}

/// A test's chances, less the failures that could take the single re-roll.
fn clean_chances(test: &Test) -> Chances {
    let chances = test.chances();
    Chances {
        failure: chances.failure - test.single_chance(),
        ..chances
    }
}

const ALWAYS: Chances = Chances {
    failure: 0.0,
    success: 1.0,
    critical: 0.0,
};

impl Rolls<'_> {
    fn means(&self, attacks: &[f64], single_wound_used: f64) -> Means {
        let mean = series::mean(attacks);
        let mut hit = ALWAYS;
        let mut reroll = ALWAYS;
        let mut single_used = 0.0;
        if let Some(test) = self.profile.hit {
            hit = test.chances();
            if test.single_chance() > 0.0 {
                reroll = test.without_rerolls().chances();
                single_used = chance_of_any(attacks, test.single_chance());
            }
        }
        let criticals = mean * hit.critical + single_used * reroll.critical;
        let hits = mean * hit.passing()
            + single_used * reroll.passing()
            + criticals * self.profile.abilities.sustained_hits.mean();
        let lethal = if self.lethal { criticals } else { 0.0 };
        let wounds = match self.weapon.delivery {
            Delivery::Mortal => hits * self.weapon.damage.mean(),
            Delivery::MortalOnOne => hits,
            Delivery::Ranged | Delivery::Melee => {
                lethal
                    + (hits - lethal) * self.wound.chances().passing()
                    + single_wound_used * self.wound.without_rerolls().chances().passing()
            }
        };
        Means {
            attacks: mean,
            hits,
            wounds,
            tail: 0.0,
        }
    }
}

/// The chance that something happens to at least one of a random number of dice.
fn chance_of_any(dice: &[f64], each: f64) -> f64 {
    let mut none = 0.0;
    for chance in dice.iter().rev() {
        none = none * (1.0 - each) + chance;
    }
    1.0 - none
}

impl<'a, 'w> Counter<'a, 'w> {
    fn new(
        rolls: &'a Rolls<'a>,
        counting: Counting,
        attacks: &'a [f64],
        memory: &mut &'w mut [f64],
    ) -> Result<Self, Error> {
        let critical_rolls = take_zeroed(memory, counting.per_attack + 1)?;
        let own_roll = usize::from(!rolls.lethal);
        let sustained_hits = rolls.profile.abilities.sustained_hits;
        sustained_hits
            .for_each(|extra, chance| add(critical_rolls, extra as usize + own_roll, chance));
        let small = counting.shape(counting.per_attack);
        Ok(Self {
            rolls,
            counting,
            attacks,
            critical_rolls,
            wound_die: Grid::new(memory, small)?,
            critical: Grid::new(memory, small)?,
            attack: Grid::new(memory, small)?,
            small_scratch: Grid::new(memory, small)?,
            scratch: Grid::new(memory, counting.shape(counting.most))?,
            tail: 0.0,
        })
    }

    /// Fills `all` with the wounds of the batch, if each wound roll has these chances.
    fn hits(&mut self, wound: Chances, all: &mut Grid<'w>, spare: &mut Grid<'w>) {
        self.set_wound_die(wound);
        let test = self.rolls.profile.hit;
        let hit = test.map_or(ALWAYS, |test| test.chances());
        self.set_attack(hit);
        self.tail += all.repeat(&self.attack, self.attacks, &mut self.scratch);
        if let Some(test) = test.filter(|test| test.rerolls.single) {
            self.set_attack(clean_chances(&test));
            self.tail += spare.repeat(&self.attack, self.attacks, &mut self.scratch);
            if !self.rolls.profile.leaves_unused(Use::RerollHit) {
                self.set_attack(test.without_rerolls().chances());
                all.remove(spare);
                spare.add_product(all, &self.attack);
            }
            core::mem::swap(all, spare);
        }
    }

    fn set_wound_die(&mut self, wound: Chances) {
        let die = &mut self.wound_die;
        let weapon = self.rolls.weapon;
        die.clear();
        match weapon.delivery {
            Delivery::Mortal => weapon.damage.for_each(|wounds, chance| {
                die.add(
                    Cell {
                        row: 0,
                        column: wounds as usize,
                    },
                    chance,
                )
            }),
            Delivery::MortalOnOne => die.add(ONE_IN_COLUMNS, 1.0),
            Delivery::Ranged | Delivery::Melee => {
                let mortal = if self.counting.has_mortals {
                    wound.critical
                } else {
                    0.0
                };
                die.add(NO_WOUND, wound.failure.max(0.0));
                self.counting.add_critical(die, mortal);
                self.counting
                    .add_saveable(die, wound.success + (wound.critical - mortal));
            }
        }
    }

    fn set_attack(&mut self, hit: Chances) {
        self.attack.clear();
        self.attack.add(NO_WOUND, hit.failure.max(0.0));
        self.attack.add_scaled(&self.wound_die, hit.success);
        if hit.critical > 0.0 {
            self.critical.repeat(
                &self.wound_die,
                self.critical_rolls,
                &mut self.small_scratch,
            );
            self.small_scratch.clear();
            if self.rolls.lethal {
                self.counting
                    .add_saveable(&mut self.small_scratch, hit.critical)
            } else {
                self.small_scratch.add(NO_WOUND, hit.critical)
            }
            self.attack.add_product(&self.critical, &self.small_scratch);
        }
    }
}
