//! An army as it is described, and as it stands in a battle.

use super::clash::{Fortune, Losses, Role};
use super::rules::MOST_TYPES;
use super::{Factor, Morale, Rules};
use crate::accessors::getters;
use crate::dice::die;
use crate::error::require_range;
use crate::{Cause, Error};
use rand_core::Rng;

/// A number of one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Regiment {
    unit: u16,
    pub(super) amount: u32,
}

impl Regiment {
    /// A regiment whose unit is an index in the rules' list of units.
    pub const fn new(unit: u16, amount: u32) -> Self {
        Self { unit, amount }
    }

    /// Its unit's index in the rules' list.
    pub const fn unit(&self) -> usize {
        self.unit as usize
    }

    /// Its troops.
    pub const fn amount(&self) -> u32 {
        self.amount
    }
}

/// The units of one type, from which a random army picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choices {
    first: u16,
    count: u16,
    /// Whether they follow one another in the rules' list, which saves a search.
    are_adjacent: bool,
}

impl Choices {
    pub(super) const fn by_type(rules: &Rules<'_>) -> [Self; MOST_TYPES] {
        const NONE: Choices = Choices {
            first: 0,
            count: 0,
            are_adjacent: true,
        };
        let mut all = [NONE; MOST_TYPES];
        let mut rest = rules.units;
        let mut index = 0;
        while let [unit, others @ ..] = rest {
            let own = &mut all[unit.unit_type() % MOST_TYPES];
            let first = if own.count == 0 { index } else { own.first };
            *own = Self {
                first,
                count: own.count + 1,
                are_adjacent: first + own.count == index,
            };
            rest = others;
            index += 1;
        }
        all
    }

    /// The index of a random unit of this type in the rules' list.
    #[inline(always)]
    fn pick(&self, rules: &Rules<'_>, unit_type: usize, rng: &mut impl Rng) -> u16 {
        let skipped = die(rng, self.count.into()) as u16 - 1;
        let mut of_type = (0..)
            .zip(rules.units)
            .filter(|(_, unit)| unit.unit_type() == unit_type);
        if self.are_adjacent {
            self.first + skipped
        } else {
            of_type.nth(skipped.into()).map_or(0, |(index, _)| index)
        }
    }
}

/// One side of a battle: given regiments, or a random army that is drawn anew for each battle.
///
/// ```
/// use wargauge_kernel::phase::{Army, Regiment, Rules};
///
/// // Spearmen and knights, by their indices among the standard units.
/// let regiments = [Regiment::new(0, 600), Regiment::new(2, 200)];
/// let army = Army::of(&regiments);
/// army.check(&Rules::STANDARD)?;
/// assert_eq!(army.size(), 800);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Army<'a> {
    regiments: &'a [Regiment],
    random_size: u32,
    pub(super) morale: Morale,
}

impl<'a> Army<'a> {
    /// The most troops.
    pub const MAX_SIZE: u32 = 1_000_000_000;

    /// An army of these regiments, at most one of each unit type.
    pub const fn of(regiments: &'a [Regiment]) -> Self {
        Self {
            regiments,
            random_size: 0,
            morale: Morale::FULL,
        }
    }

    /// An army of this size, split at random between one random unit of each type.
    pub const fn random(size: u32) -> Self {
        Self {
            random_size: size,
            ..Self::of(&[])
        }
    }

    /// Sets its starting morale.
    pub const fn with_morale(self, morale: Morale) -> Self {
        Self { morale, ..self }
    }

    getters! {
        /// Its regiments. A random army has none.
        regiments: &'a [Regiment],
        /// Its starting morale.
        morale: Morale,
    }

    /// Whether it is drawn anew for each battle.
    pub const fn is_random(&self) -> bool {
        self.random_size > 0
    }

    /// Its troops.
    pub const fn size(&self) -> u64 {
        let mut rest = self.regiments;
        let mut size = self.random_size as u64;
        while let [regiment, others @ ..] = rest {
            rest = others;
            size = size.saturating_add(regiment.amount as u64);
        }
        size
    }

    /// Its total attack and total defence, or `None` if it is random.
    pub fn totals(&self, rules: &Rules<'_>) -> Option<[u64; 2]> {
        if self.is_random() {
            return None;
        }
        Some([
            total(self.regiments, rules, Role::Attacker),
            total(self.regiments, rules, Role::Defender),
        ])
    }

    /// Checks it against the rules, as [`Battle::new`](super::Battle::new) does.
    ///
    /// # Errors
    /// If it is empty or too large, or has an unknown unit or two regiments of one type.
    pub const fn check(&self, rules: &Rules<'_>) -> Result<(), Error> {
        if self.size() == 0 {
            return Err(Cause::EmptyArmy.error());
        }
        require_range!("an army's total of troops", self.size(), 1, Self::MAX_SIZE);
        if self.morale.0 > Morale::HIGHEST.0 {
            return Err(Error::OutOfRange {
                what: "morale",
                min: 0,
                max: 1000,
            });
        }
        let mut rest = self.regiments;
        let mut types_seen = 0u32;
        while let [regiment, others @ ..] = rest {
            if regiment.unit() >= rules.units.len() {
                return Err(Cause::UnknownUnit.error());
            }
            let its_type = 1 << (rules.units[regiment.unit()].unit_type() % MOST_TYPES);
            if types_seen & its_type != 0 {
                return Err(Cause::RepeatedUnitType.error());
            }
            rest = others;
            types_seen |= its_type;
        }
        Ok(())
    }

    pub(super) fn deploy(
        &self,
        rules: &Rules<'_>,
        by_type: &[Choices; MOST_TYPES],
        rng: &mut impl Rng,
    ) -> Force {
        let mut force = Force {
            regiments: [Regiment::default(); MOST_TYPES],
            count: 0,
            morale: self.morale,
            fortune: Fortune::NEUTRAL,
        };
        self.draw(rules, by_type, rng, |regiment| force.enlist(regiment));
        force
    }

    /// Shows `enlist` the regiments of one battle, empty ones too.
    #[inline(always)]
    pub(super) fn draw(
        &self,
        rules: &Rules<'_>,
        by_type: &[Choices; MOST_TYPES],
        rng: &mut impl Rng,
        mut enlist: impl FnMut(Regiment),
    ) {
        if !self.is_random() {
            return self.regiments.iter().copied().for_each(enlist);
        }
        let mut picks = [0u16; MOST_TYPES];
        let mut count = 0;
        for (unit_type, choices) in by_type.iter().enumerate().take(rules.types.len()) {
            if choices.count > 0 {
                let pick = choices.pick(rules, unit_type, rng);
                // Each pick takes a random index, and whoever stood there goes last: a fair shuffle.
                let index = (die(rng, count as u32 + 1) as usize - 1) % MOST_TYPES;
                picks[count % MOST_TYPES] = picks[index];
                picks[index] = pick;
                count += 1;
            }
        }
        let mut unassigned = self.random_size;
        for (index, &unit) in picks.iter().enumerate().take(count) {
            let amount = if index + 1 == count {
                unassigned
            } else {
                die(rng, unassigned + 1) - 1
            };
            unassigned -= amount;
            enlist(Regiment { unit, amount });
        }
    }
}

fn total(regiments: &[Regiment], rules: &Rules<'_>, role: Role) -> u64 {
    let mut total = 0u64;
    for regiment in regiments {
        let stat = rules
            .units
            .get(regiment.unit())
            .map_or(0, |unit| match role {
                Role::Attacker => unit.attack,
                Role::Defender => unit.defence,
            });
        total = total.saturating_add(u64::from(regiment.amount) * u64::from(stat));
    }
    total
}

/// An army in a battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Force {
    pub(super) regiments: [Regiment; MOST_TYPES],
    pub(super) count: usize,
    pub(super) morale: Morale,
    pub(super) fortune: Fortune,
}

impl Force {
    /// Its regiments. One that was empty at the start is left out; one that has fallen stays.
    pub fn regiments(&self) -> &[Regiment] {
        self.regiments.get(..self.count).unwrap_or_default()
    }

    /// Its troops.
    pub fn troops(&self) -> u32 {
        self.regiments().iter().map(Regiment::amount).sum()
    }

    /// Its morale.
    pub const fn morale(&self) -> Morale {
        self.morale
    }

    /// Whether the event at this index in the rules' list has befallen it.
    pub const fn has_event(&self, event: usize) -> bool {
        self.fortune.has(event)
    }

    pub(super) fn enlist(&mut self, regiment: Regiment) {
        if regiment.amount > 0
            && let Some(slot) = self.regiments.get_mut(self.count)
        {
            *slot = regiment;
            self.count += 1;
        }
    }

    pub(super) fn undergo(&mut self, event: usize, rules: &Rules<'_>) {
        self.fortune.undergo(event, rules);
    }

    /// Its strength, in units that only a ratio needs.
    pub(super) fn strength(
        &self,
        rules: &Rules<'_>,
        role: Role,
        terrain: Factor,
        roll: u8,
    ) -> u128 {
        let total = total(self.regiments(), rules, role);
        self.fortune.strength(total, terrain, self.morale, roll)
    }

    /// Takes losses in the share `enemy / both` of the strengths. `both` is not 0.
    pub(super) fn suffer(&mut self, enemy: u128, both: u128) {
        let losses = Losses::new(enemy, both, self.morale);
        for regiment in self.regiments.iter_mut().take(self.count) {
            let lost = u64::from(regiment.amount) * u64::from(losses.ten_thousandths);
            regiment.amount -= ((lost + 5_000) / 10_000) as u32;
        }
        self.morale.0 -= losses.morale;
    }
}
