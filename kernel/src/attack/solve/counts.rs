//! From weapons to the joint odds of how many wounds of each kind they score.
//!
//! A single re-roll needs no extra state. Let `all` be the odds of a batch of dice, and `clean` the
//! part in which no die could take the re-roll. Then the result is `clean + (all - clean) × one more die`.

use super::grid::{Grid, Shape};
use crate::Error;
use crate::attack::Weapon;
use crate::attack::sequence::Profile;
use crate::attack::sequence::rolls::{Chances, Test};
use crate::attack::weapon::Delivery;
use crate::dice::series::{self, add, add_scaled, part};
use crate::memory::{take, take_zeroed};

/// Fills `odds` with those of the batch's number of attacks. It needs four times as much scratch.
pub(super) fn attacks(
    profile: &Profile,
    weapon: &Weapon<'_>,
    odds: &mut [f64],
    mut scratch: &mut [f64],
) -> Result<(), Error> {
    let length = odds.len();
    let count = u32::from(weapon.count);
    let quantity = &profile.attacks;
    let fewest = profile.attacks_for(weapon.attacks.min());
    let most = profile.attacks_for(weapon.attacks.max());
    odds.fill(0.0);
    if fewest == most && profile.rapid_fire.min() == profile.rapid_fire.max() {
        add(odds, length - 1, 1.0);
        return Ok(());
    }
    let one = take(&mut scratch, length)?;
    let [mut all, mut above, spare] = [
        take(&mut scratch, length)?,
        take(&mut scratch, length)?,
        take(&mut scratch, length)?,
    ];
    // The odds of the batch's total, in which no roll below `floor` could take the single re-roll.
    let mut sum_from = |floor: i32, sum: &mut [f64]| {
        one.fill(0.0);
        quantity.for_each(
            |total| total >= floor,
            |total, chance| add(one, profile.attacks_for(total) as usize, chance),
        );
        series::power(sum, part(one, 0, most as usize + 1), count, spare);
    };
    sum_from(i32::MIN, all);
    for lowest in
        (weapon.attacks.min()..weapon.attacks.max()).filter(|&total| quantity.takes_single(total))
    {
        sum_from(lowest + 1, above);
        for (all, above) in all.iter_mut().zip(&*above) {
            *all = (*all - above).max(0.0);
        }
        let without_it = part(all, profile.attacks_for(lowest) as usize, length);
        weapon.attacks.for_each(|total, chance| {
            add_scaled(
                series::part_mut(odds, profile.attacks_for(total) as usize, length),
                without_it,
                chance,
            )
        });
        core::mem::swap(&mut all, &mut above);
    }
    add_scaled(odds, all, 1.0);
    if profile.rapid_fire.max() > 0 {
        one.fill(0.0);
        profile
            .rapid_fire
            .for_each(|extra, chance| add(one, extra as usize, chance));
        series::power(
            all,
            part(one, 0, profile.rapid_fire.max() as usize + 1),
            count,
            spare,
        );
        series::set_scaled(above, odds, 1.0);
        odds.fill(0.0);
        series::add_convolution(odds, above, all);
    }
    Ok(())
}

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
    pub(super) has_mortals: bool,
    pub(super) has_single: bool,
}

impl Counting {
    fn shape(&self, most: usize) -> Shape {
        [
            if self.two_kinds { most + 1 } else { 1 },
            if self.has_mortals || !self.two_kinds {
                most + 1
            } else {
                1
            },
        ]
    }

    pub(super) fn cells(&self, most: usize) -> f64 {
        self.shape(most).map(|side| side as f64).iter().product()
    }

    /// The memory that [`wounds`] needs.
    pub(super) fn slots(&self) -> f64 {
        (if self.has_single { 4.0 } else { 2.0 }) * self.cells(self.most)
            + 4.0 * self.cells(self.per_attack)
            + (self.per_attack + 1) as f64
    }

    fn add_saveable(&self, grid: &mut Grid<'_>, chance: f64) {
        grid.add(
            if self.two_kinds { [1, 0] } else { [0, 1] },
            chance * self.kept,
        );
        grid.add([0, 0], chance * (1.0 - self.kept));
    }
}

/// The averages of a batch, and the chance that was cut off.
#[derive(Default)]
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

pub(super) fn wounds<'w>(
    rolls: &Rolls<'_>,
    counting: Counting,
    attacks: &[f64],
    mut memory: &'w mut [f64],
) -> Result<(Grid<'w>, Means), Error> {
    let small = counting.shape(counting.per_attack);
    let large = counting.shape(counting.most);
    let critical_rolls = take_zeroed(&mut memory, counting.per_attack + 1)?;
    rolls.profile.abilities.sustained.for_each(|extra, chance| {
        add(
            critical_rolls,
            extra as usize + usize::from(!rolls.lethal),
            chance,
        )
    });
    let mut grid = |shape| Grid::new(&mut memory, shape);
    let wound_die = grid(small)?;
    let critical = grid(small)?;
    let attack = grid(small)?;
    let small_scratch = grid(small)?;
    let scratch = grid(large)?;
    let mut counter = Counter {
        rolls,
        counting,
        attacks,
        critical_rolls,
        wound_die,
        critical,
        attack,
        small_scratch,
        scratch,
        tail: 0.0,
    };
    let optional = if counting.has_single { large } else { [0, 0] };
    let mut all = grid(large)?;
    let mut clean = grid(optional)?;
    let mut spare = grid(optional)?;

    let wound = rolls.wound.chances();
    let mut single_used = 0.0;
    counter.hits(wound, &mut all, &mut spare);
    if rolls.wound.rerolls.single && !rolls.weapon.is_mortal() {
        counter.hits(
            Chances {
                failure: wound.failure - rolls.wound.single_chance(),
                ..wound
            },
            &mut clean,
            &mut spare,
        );
        single_used = 1.0 - clean.total();
        counter.set_wound_die(rolls.wound.final_roll().chances());
        all.remove(&clean);
        clean.add_product(&all, &counter.wound_die);
        all = clean;
    }
    Ok((
        all,
        Means {
            tail: counter.tail,
            ..rolls.means(attacks, single_used)
        },
    ))
}

const ALWAYS: Chances = Chances {
    failure: 0.0,
    success: 1.0,
    critical: 0.0,
};

impl Rolls<'_> {
    fn means(&self, attacks: &[f64], single_wound_used: f64) -> Means {
        let mean: f64 = attacks
            .iter()
            .enumerate()
            .map(|(count, chance)| count as f64 * chance)
            .sum();
        let (hit, reroll) = self.profile.hit.map_or((ALWAYS, ALWAYS), |test| {
            (test.chances(), test.final_roll().chances())
        });
        let stands = 1.0 - self.profile.hit.map_or(0.0, |test| test.single_chance());
        let single_used = if stands < 1.0 {
            1.0 - attacks
                .iter()
                .rev()
                .fold(0.0, |sum, chance| sum * stands + chance)
        } else {
            0.0
        };
        let criticals = mean * hit.critical + single_used * reroll.critical;
        let hits = mean * hit.passing()
            + single_used * reroll.passing()
            + criticals * self.profile.abilities.sustained.mean();
        let lethal = if self.lethal { criticals } else { 0.0 };
        let wounds = match self.weapon.delivery {
            Delivery::Mortal => hits * self.weapon.damage.mean(),
            Delivery::MortalOnOne => hits,
            _ => {
                lethal
                    + (hits - lethal) * self.wound.chances().passing()
                    + single_wound_used * self.wound.final_roll().chances().passing()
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

impl<'w> Counter<'_, 'w> {
    /// Fills `all` with the wounds of the batch, if each wound roll has these chances.
    fn hits(&mut self, wound: Chances, all: &mut Grid<'w>, spare: &mut Grid<'w>) {
        self.set_wound_die(wound);
        let test = self.rolls.profile.hit;
        let hit = test.map_or(ALWAYS, |test| test.chances());
        self.set_attack(hit);
        self.tail += all.repeat(&self.attack, self.attacks, &mut self.scratch);
        if let Some(test) = test.filter(|test| test.rerolls.single) {
            self.set_attack(Chances {
                failure: hit.failure - test.single_chance(),
                ..hit
            });
            self.tail += spare.repeat(&self.attack, self.attacks, &mut self.scratch);
            self.set_attack(test.final_roll().chances());
            all.remove(spare);
            spare.add_product(all, &self.attack);
            core::mem::swap(all, spare);
        }
    }

    fn set_wound_die(&mut self, wound: Chances) {
        let die = &mut self.wound_die;
        let weapon = self.rolls.weapon;
        die.clear();
        match weapon.delivery {
            Delivery::Mortal => weapon
                .damage
                .for_each(|wounds, chance| die.add([0, wounds as usize], chance)),
            Delivery::MortalOnOne => die.add([0, 1], 1.0),
            Delivery::Ranged | Delivery::Melee => {
                let mortal = if self.counting.has_mortals {
                    wound.critical
                } else {
                    0.0
                };
                die.add([0, 0], wound.failure.max(0.0));
                die.add([0, 1], mortal);
                self.counting
                    .add_saveable(die, wound.success + (wound.critical - mortal));
            }
        }
    }

    fn set_attack(&mut self, hit: Chances) {
        self.attack.clear();
        self.attack.add([0, 0], hit.failure.max(0.0));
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
                self.small_scratch.add([0, 0], hit.critical)
            }
            self.attack.add_product(&self.critical, &self.small_scratch);
        }
    }
}
