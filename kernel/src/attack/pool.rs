//! Identical attacks are one pool, however they are split into weapon rows.
//!
//! Attacks are identical if they have the same skill, Strength, AP and Damage, and the same
//! abilities and effects apply to them. A pool is resolved as one batch, in the place of its first row.

use super::lineup::Lineup;
use super::sequence::{Attacks, Profile};
use super::volley::MOST_WEAPONS;
use super::{Edition, Volley, Weapon};
use crate::Error;

/// Some of a volley's weapon rows, as bits by their indices.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Rows(u64);

impl Rows {
    const NONE: Self = Self(0);

    fn one(index: usize) -> Self {
        Self(1 << (index % MOST_WEAPONS))
    }

    fn has(self, index: usize) -> bool {
        self.0 & Self::one(index).0 != 0
    }

    fn insert(&mut self, others: Self) {
        self.0 |= others.0;
    }

    fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn are_adjacent(self) -> bool {
        self.0.leading_zeros() + self.count() + self.0.trailing_zeros() == u64::BITS
    }
}

/// How a checked volley's rows fall into pools.
pub(super) struct Pools<'a> {
    volley: &'a Volley<'a>,
    /// The rows that are in the pool of an earlier one.
    joined: Rows,
}

impl<'a> Pools<'a> {
    pub(super) fn new(volley: &'a Volley<'a>, lineup: &Lineup) -> Self {
        let mut joined = Rows::NONE;
        for (index, weapon) in volley.weapons.iter().enumerate() {
            if joined.has(index) {
                continue;
            }
            let later = later_identical_rows(volley, index, weapon);
            if later == Rows::NONE {
                continue;
            }
            let mut all = later;
            all.insert(Rows::one(index));
            // Where the odds are the same either way, each row stays a batch, as its replay has it.
            if !all.are_adjacent() || splitting_matters(volley, lineup, all) {
                joined.insert(later);
            }
        }
        Self { volley, joined }
    }

    /// The pools, in firing order.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Pool<'a>> {
        let rows = self.volley.weapons.iter().enumerate();
        rows.filter(|&(index, _)| !self.joined.has(index))
            .map(|(index, weapon)| self.pool(index, weapon))
    }

    fn pool(&self, index: usize, weapon: &'a Weapon<'a>) -> Pool<'a> {
        let mut later = Rows::NONE;
        if self.joined != Rows::NONE {
            later = Rows(later_identical_rows(self.volley, index, weapon).0 & self.joined.0);
        }
        Pool {
            volley: self.volley,
            index,
            weapon,
            later,
        }
    }
}

/// The attacks of one batch.
#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    volley: &'a Volley<'a>,
    /// The index of its first row.
    pub(super) index: usize,
    /// Its first row, which stands for all in everything but the number of attacks.
    pub(super) weapon: &'a Weapon<'a>,
    later: Rows,
}

/// Those weapons of a pool that roll their number of attacks alike.
pub(super) struct Group {
    /// The index of its first row.
    pub(super) index: usize,
    pub(super) each: Attacks,
    pub(super) weapons: u32,
}

impl Pool<'_> {
    #[cfg(feature = "unit-rules")]
    pub(super) fn has_row(&self, index: usize) -> bool {
        self.index == index || self.later.has(index)
    }

    pub(super) fn is_one_row(&self) -> bool {
        self.later == Rows::NONE
    }

    /// The most attacks of all its rows, given the profile of the first.
    pub(super) fn most_attacks(&self, profile: &Profile) -> Result<usize, Error> {
        let mut most = profile.most_attacks(self.weapon)?;
        for (_, weapon) in rows_of(self.volley, self.later) {
            most += Profile::new(self.volley, weapon).most_attacks(weapon)?;
        }
        Ok(most)
    }

    /// Its groups in order, given the profile of the first row.
    pub(super) fn groups(&self, profile: &Profile) -> impl Iterator<Item = Group> {
        let mut next = Some(Group {
            index: self.index,
            each: profile.attacks,
            weapons: self.weapon.count.into(),
        });
        let mut left = self.later;
        let offered = profile.once.get().offered;
        core::iter::from_fn(move || {
            let mut group = next.take()?;
            let rows = core::mem::replace(&mut left, Rows::NONE);
            for (index, weapon) in rows_of(self.volley, rows) {
                let mut profile = Profile::new(self.volley, weapon);
                profile.offer_only(offered);
                let each = profile.attacks;
                let weapons = u32::from(weapon.count);
                if each == group.each {
                    group.weapons += weapons;
                } else if next.is_none() {
                    next = Some(Group {
                        index,
                        each,
                        weapons,
                    });
                } else {
                    left.insert(Rows::one(index));
                }
            }
            Some(group)
        })
    }
}

fn rows_of<'a>(volley: &Volley<'a>, rows: Rows) -> impl Iterator<Item = (usize, &'a Weapon<'a>)> {
    volley
        .weapons
        .iter()
        .enumerate()
        .filter(move |&(index, _)| rows.has(index))
}

fn later_identical_rows(volley: &Volley<'_>, index: usize, weapon: &Weapon<'_>) -> Rows {
    let mut rows = Rows::NONE;
    for (later, other) in volley.weapons.iter().enumerate().skip(index + 1) {
        if have_same_stats(weapon, other) && resolve_alike(volley, weapon, other) {
            rows.insert(Rows::one(later));
        }
    }
    rows
}

/// Mortal wounds are no attacks, so they are never pooled.
fn have_same_stats(one: &Weapon<'_>, other: &Weapon<'_>) -> bool {
    !one.is_mortal()
        && one.delivery == other.delivery
        && one.skill == other.skill
        && one.strength == other.strength
        && one.ap == other.ap
        && one.damage == other.damage
}

fn resolve_alike(volley: &Volley<'_>, one: &Weapon<'_>, other: &Weapon<'_>) -> bool {
    let first = Profile::new(volley, one);
    let second = Profile::new(volley, other);
    first.has_attacks(one)
        && second.has_attacks(other)
        && first.resolves_like(&second)
        && first.damages_rows_like(&second, volley, [one, other])
}

/// Whether anything is decided once for each batch, so that two in a row are not the same as one.
fn splitting_matters(volley: &Volley<'_>, lineup: &Lineup, rows: Rows) -> bool {
    lineup.has_mixed_toughness()
        || rows_of(volley, rows).any(|(_, weapon)| {
            let profile = Profile::new(volley, weapon);
            let saves_differ = profile.save.differs_within(lineup);
            let sorts_saves = saves_differ && volley.edition == Edition::Eleventh;
            let mortals_wait = profile.abilities.devastating_wounds
                && (saves_differ || !profile.treats_mortals_alike());
            let picks_character = profile.abilities.precision && lineup.has_guarded_characters();
            let rolls_strength = weapon.strength.min() < weapon.strength.max();
            sorts_saves
                || mortals_wait
                || picks_character
                || rolls_strength
                || profile.has_single_reroll()
                || profile.has_ordered_dice(lineup)
        })
}
