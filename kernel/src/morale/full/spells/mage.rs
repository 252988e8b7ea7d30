//! What a mage can cast, what it costs him, and how long he keeps it up.

use super::buff::Buffs;
use super::magic::{Levels, Path};
use crate::accessors::{builders, getters};

const FATIGUE_OF_A_GEM: u32 = 100;
pub(crate) const UNCONSCIOUS_AT: u32 = 100;
pub(crate) const MOST_FATIGUE: u32 = 200;
const RECOVERY_AWAKE: u32 = 1;
const RECOVERY_UNCONSCIOUS: u32 = 5;

/// What is left of any unit's fatigue after a round's rest.
#[inline]
pub(crate) fn rested(fatigue: u32, reinvigoration: u32) -> u32 {
    let usual = if fatigue < UNCONSCIOUS_AT {
        RECOVERY_AWAKE
    } else {
        RECOVERY_UNCONSCIOUS
    };
    fatigue.saturating_sub(usual + reinvigoration)
}

/// What a spell asks of its caster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    path: Path,
    level: u8,
    second: Option<(Path, u8)>,
    fatigue: u16,
    pub(crate) gems: u8,
    pub(crate) is_cast_once: bool,
}

impl Cost {
    /// A spell of this path and level, with the listed fatigue apart from that of its gems.
    pub const fn new(path: Path, level: u8, fatigue: u16) -> Self {
        Self {
            path,
            level,
            second: None,
            fatigue,
            gems: 0,
            is_cast_once: false,
        }
    }

    /// Sets a second path that it needs, which does not scale it.
    pub const fn with_second_path(self, path: Path, level: u8) -> Self {
        Self {
            second: Some((path, level)),
            ..self
        }
    }

    /// Sets the gems of its first path that it takes. Each adds 100 to the listed fatigue.
    pub const fn with_gems(self, gems: u8) -> Self {
        Self { gems, ..self }
    }

    /// Marks an enchantment, which is not repeated at the end of a script.
    pub const fn cast_once(self) -> Self {
        Self {
            is_cast_once: true,
            ..self
        }
    }

    getters! {
        /// The path that scales it.
        path: Path,
        /// The level that it needs in that path.
        level: u8,
    }
}

/// Why a mage cannot cast a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// His level is too low.
    Level {
        /// The path.
        path: Path,
        /// The level that the spell needs.
        needed: u8,
        /// His level.
        has: u8,
    },
    /// He has too few gems left.
    Gems {
        /// The path of the gems.
        path: Path,
        /// The gems that the spell takes.
        needed: u8,
        /// The gems that he has left.
        has: u8,
    },
}

/// A caster. Against an army that stands, he casts one spell in each round in which he is awake.
///
/// ```
/// use wargauge_kernel::morale::full::{Cost, Levels, Mage, Path};
///
/// let terror = Cost::new(Path::Death, 3, 20);
/// let mage = Mage::new(Levels::NONE.with(Path::Death, 3)).with_encumbrance(3);
/// assert_eq!(mage.fatigue(&terror), 23);
/// // He passes out after five casts.
/// let script = [terror];
/// assert_eq!(mage.casts(&script).take_while(Option::is_some).count(), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mage {
    levels: Levels,
    gems: Levels,
    encumbrance: u8,
    reinvigoration: u8,
    penetration: u8,
}

impl Mage {
    /// The most spells in a script.
    pub const MAX_SCRIPT: usize = 5;

    /// A mage with these levels, boosters included, and no gems or encumbrance.
    pub const fn new(levels: Levels) -> Self {
        Self {
            levels,
            gems: Levels::NONE,
            encumbrance: 0,
            reinvigoration: 0,
            penetration: 0,
        }
    }

    builders! {
        /// Sets the gems that he carries. Blood slaves count as gems of Blood.
        with_gems(gems: Levels),
        /// Sets what each cast adds to his fatigue: his own encumbrance, and twice his armour's.
        with_encumbrance(encumbrance: u8),
        /// Sets the fatigue that he sheds in a round, beyond the usual.
        with_reinvigoration(reinvigoration: u8),
        /// Sets his bonus to penetration, as from items.
        with_penetration(penetration: u8),
    }

    getters! {
        /// His levels.
        levels: Levels,
    }

    /// The same under some buffs, and as the master of so many slaves, who give him a level for each doubling.
    pub fn boosted(self, buffs: Buffs, slaves: u32) -> Self {
        let mut levels = buffs.raise(self.levels);
        for &path in Path::ALL {
            if levels.of(path) > 0 {
                let gain = slaves.checked_ilog2().unwrap_or(0) as u8;
                levels = levels.with(path, levels.of(path).saturating_add(gain));
            }
        }
        Self { levels, ..self }
    }

    /// The level that scales a spell. He spends a spare gem for one more, if the spell needs that.
    pub const fn level(&self, cost: &Cost) -> u8 {
        self.levels.of(cost.path) + self.spare_gems(cost)
    }

    /// The gems that a cast takes.
    pub const fn gems_for(&self, cost: &Cost) -> u8 {
        cost.gems + self.spare_gems(cost)
    }

    /// With a spare gem he spends no more at a time than his level.
    const fn spare_gems(&self, cost: &Cost) -> u8 {
        let level = self.levels.of(cost.path);
        let is_one_short = level < cost.level && cost.level - level == 1;
        (is_one_short && cost.gems < level && cost.gems < self.gems.of(cost.path)) as u8
    }

    /// What keeps him from casting a spell now, if anything does.
    pub fn lack(&self, cost: &Cost) -> Option<Lack> {
        for (path, needed) in [(cost.path, cost.level)].into_iter().chain(cost.second) {
            let has = self.levels.of(path);
            if has < needed && (path != cost.path || self.level(cost) < needed) {
                return Some(Lack::Level { path, needed, has });
            }
        }
        let has = self.gems.of(cost.path);
        (has < cost.gems).then_some(Lack::Gems {
            path: cost.path,
            needed: cost.gems,
            has,
        })
    }

    /// The first spell of a script that he could not cast when its turn came, and why.
    pub fn fault(&self, script: &[Cost]) -> Option<(usize, Lack)> {
        let mut mage = *self;
        for (index, cost) in script.iter().enumerate() {
            if let Some(lack) = mage.lack(cost) {
                return Some((index, lack));
            }
            mage.spend(cost);
        }
        None
    }

    /// The fatigue of one cast.
    pub fn fatigue(&self, cost: &Cost) -> u32 {
        let listed = u32::from(cost.fatigue) + FATIGUE_OF_A_GEM * u32::from(cost.gems);
        listed / (1 + u32::from(self.extra_levels(cost))) + u32::from(self.encumbrance)
    }

    /// His side of the roll against magic resistance, for a spell that starts from `base`.
    pub const fn penetration(&self, cost: &Cost, base: u8) -> u8 {
        base.saturating_add(self.penetration)
            .saturating_add(self.extra_levels(cost) / 2)
    }

    /// For each round from 0, the index in the script of the spell that he casts, if he casts one.
    /// The last is repeated while his gems last. It never ends.
    pub fn casts<'s>(&self, script: &'s [Cost]) -> impl Iterator<Item = Option<usize>> + use<'s> {
        let mut mage = *self;
        let mut fatigue = 0;
        let mut done: usize = 0;
        core::iter::repeat_with(move || {
            let index = done.min(script.len().saturating_sub(1));
            let is_awake = fatigue < UNCONSCIOUS_AT;
            let cast = script.get(index).filter(|cost| {
                let is_in_force = cost.is_cast_once && done > index;
                is_awake && !is_in_force && mage.lack(cost).is_none()
            });
            if let Some(cost) = cast {
                fatigue = (fatigue + mage.fatigue(cost)).min(MOST_FATIGUE);
                mage.spend(cost);
                done = done.saturating_add(1);
            }
            fatigue = rested(fatigue, mage.reinvigoration.into());
            cast.map(|_| index)
        })
    }

    const fn extra_levels(&self, cost: &Cost) -> u8 {
        self.level(cost).saturating_sub(cost.level)
    }

    pub(crate) fn spend(&mut self, cost: &Cost) {
        self.give_up(cost.path, self.gems_for(cost));
    }

    pub(crate) fn give_up(&mut self, path: Path, gems: u8) {
        self.gems = self
            .gems
            .with(path, self.gems.of(path).saturating_sub(gems));
    }
}
