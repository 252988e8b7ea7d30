//! A mage on the field, and the spells of his script.

use super::weapon::check_parts;
use crate::Error;
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::morale::full::{Buff, Buffs, Cost, Lack, Mage, Source};

/// One spell as one mage casts it: its parts have his level and his penetration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Casting<'a> {
    cost: Cost,
    parts: &'a [Source],
    range: u8,
    precision: i8,
    time: u16,
    by_extra_levels: &'a [Self],
}

impl<'a> Casting<'a> {
    /// A spell with this precision never scatters, and strikes the very unit that it is aimed at.
    pub const NEVER_MISSES: i8 = 100;
    /// The longest casting time, in percent of a round.
    pub const MAX_TIME: u16 = 800;

    /// A spell that reaches anywhere. It takes a round, or longer if it takes gems. With no parts, it only costs him.
    pub const fn new(cost: Cost, parts: &'a [Source]) -> Self {
        let gems = cost.gems as u16;
        let time = match gems {
            0 => 100,
            _ if cost.is_cast_once => 175 + 25 * gems,
            1 | 2 if !matches!(parts.first(), Some(part) if part.covers_the_field()) => {
                100 + 25 * gems
            }
            _ => 125 + 25 * gems,
        };
        Self {
            cost,
            parts,
            range: u8::MAX,
            precision: 0,
            by_extra_levels: &[],
            time: if time > Self::MAX_TIME {
                Self::MAX_TIME
            } else {
                time
            },
        }
    }

    /// Gives it the casting time of an evocation, which is shorter if it takes no gems.
    pub const fn of_evocation(self) -> Self {
        if self.cost.gems == 0 {
            self.with_time(75)
        } else {
            self
        }
    }

    /// Gives it the casting time of the Blood school, which is longer.
    pub const fn of_blood(self) -> Self {
        let time = self.time.saturating_add(25);
        self.with_time(if time > Self::MAX_TIME {
            Self::MAX_TIME
        } else {
            time
        })
    }

    /// The spell as a mage casts it now.
    pub(super) fn as_cast_by(&self, mage: &Mage) -> &Self {
        let extra = mage.level(&self.cost).saturating_sub(self.cost.level());
        let versions = self.by_extra_levels;
        versions
            .get(usize::from(extra))
            .or(versions.last())
            .unwrap_or(self)
    }

    /// The spell, and its versions for other levels.
    pub(super) fn versions(&self) -> impl Iterator<Item = &Self> {
        core::iter::once(self).chain(self.by_extra_levels)
    }

    /// The buffs that it may give its own caster.
    pub fn buffs_on_caster(&self) -> Buffs {
        let reaches_him = |part: &&Source| part.is_for_friends() || part.strikes_both_sides();
        let is_round_him =
            self.range == 0 || self.parts.first().is_some_and(Source::covers_the_field);
        let parts = self
            .parts
            .iter()
            .filter(|part| is_round_him && !part.spares_caster)
            .filter(reaches_him);
        parts.fold(Buffs::NONE, |all, part| all.and(part.buffs()))
    }

    builders! {
        /// Gives it a version for 0, 1, 2 and more levels beyond those that it needs, for a mage whose level
        /// may change in the battle. Their parts and ranges take the place of its own, and the last serves for any higher level.
        with_extra_levels(by_extra_levels: &'a [Self]),
        /// Sets how many squares it reaches. At 0 it falls round the caster.
        with_range(range: u8),
        /// Sets what it adds to his precision.
        with_precision(precision: i8),
        /// Sets its casting time, in percent of a round. It goes off half way.
        with_time(time: u16),
    }

    getters! {
        /// What it asks of its caster.
        cost: Cost,
        /// What it does, in the way of a [weapon's](super::Weapon) parts.
        parts: &'a [Source],
        /// How many squares it reaches.
        range: u8,
        /// What it adds to his precision.
        precision: i8,
        /// Its casting time, in percent of a round.
        time: u16,
        /// Its versions for other levels.
        by_extra_levels: &'a [Self],
    }
}

/// A commander who casts. He repeats the last spell of his script while it does any good, unless his order is to
/// attack or retreat. With no script, he chooses among the spells that he [knows](Self::knowing).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caster<'a> {
    squad: usize,
    mage: Mage,
    script: &'a [Casting<'a>],
    openings: &'a [Casting<'a>],
    known: &'a [Casting<'a>],
    buffs: Buffs,
    haste: u8,
    is_singer: bool,
    distance: u8,
    target: Option<usize>,
}

impl<'a> Caster<'a> {
    /// The most spells that he casts for nothing as the battle begins.
    pub const MAX_OPENINGS: usize = 3;
    /// The most spells that he chooses among.
    pub const MAX_KNOWN: usize = 240;
    pub(super) const FIRST_OPENING: u8 = Mage::MAX_SCRIPT as u8;
    pub(super) const FIRST_KNOWN: u8 = Self::FIRST_OPENING + Self::MAX_OPENINGS as u8;

    /// The commander at this index on the field, where the second army's squads follow the first's.
    ///
    /// He sheds fatigue by his unit's reinvigoration, and not by the mage's.
    pub const fn new(squad: usize, mage: Mage, script: &'a [Casting<'a>]) -> Self {
        Self {
            squad,
            mage,
            script,
            openings: &[],
            known: &[],
            buffs: Buffs::NONE,
            haste: 0,
            is_singer: false,
            distance: 20,
            target: None,
        }
    }

    builders! {
        /// Sets the spells that he chooses among, if he has no script. He spends no gems on them, and so casts no enchantment.
        knowing(known: &'a [Casting<'a>]),
        /// Sets the spells that he casts for nothing as the battle begins, as some items have him do.
        opening_with(openings: &'a [Casting<'a>]),
        /// Sets the buffs that he starts with, such as an item's place in a communion.
        starting_with(buffs: Buffs),
        /// Sets the percentage that his casting times are shorter by.
        with_haste(haste: u8),
        /// Sets whether he sings his spells, for half of the fatigue.
        singing(is_singer: bool),
        /// Sets how many squares he is from [an army that stands](super::Field::standing). He comes closer for a spell that needs it.
        at_distance(distance: u8),
        /// Has him aim only at the enemy squad with this index on the field, while any of it is left.
        aiming_at(target: Option<usize>),
    }

    getters! {
        /// His index among the field's squads and commanders.
        squad: usize,
        /// His levels, gems and encumbrance.
        mage: Mage,
        /// What he casts.
        script: &'a [Casting<'a>],
        /// What he chooses among, if he has no script.
        known: &'a [Casting<'a>],
        /// What he casts as the battle begins.
        openings: &'a [Casting<'a>],
        /// The buffs that he starts with.
        buffs: Buffs,
        /// The percentage that his casting times are shorter by.
        haste: u8,
        /// Whether he sings his spells.
        is_singer: bool,
        /// How far he is from an army that stands.
        distance: u8,
        /// The squad that he aims at.
        target: Option<usize>,
    }

    /// The spell with this number in an event: his script's are 0 to 4, his openings 5 to 7, and those that he knows from 8.
    pub fn casting(&self, step: u8) -> Option<&'a Casting<'a>> {
        match step {
            ..Self::FIRST_OPENING => self.script.get(usize::from(step)),
            Self::FIRST_OPENING..Self::FIRST_KNOWN => {
                self.openings.get(usize::from(step - Self::FIRST_OPENING))
            }
            Self::FIRST_KNOWN.. => self.known.get(usize::from(step - Self::FIRST_KNOWN)),
        }
    }

    /// The first spell of his script that he could not cast when its turn came, and why. He has the boosts of his own
    /// earlier spells and these `others`, and so many slaves once he is a master.
    pub fn fault(&self, others: Buffs, slaves: u32) -> Option<(usize, Lack)> {
        let mut mage = self.mage;
        let openings = self.openings.iter().map(Casting::buffs_on_caster);
        let mut buffs = openings.fold(self.buffs.and(others), Buffs::and);
        for (index, casting) in self.script.iter().enumerate() {
            let is_master = CIRCLES.iter().any(|circle| buffs.has(circle.master));
            let boosted = mage.boosted(buffs, if is_master { slaves } else { 0 });
            if let Some(lack) = boosted.lack(&casting.cost) {
                return Some((index, lack));
            }
            mage.give_up(casting.cost.path(), boosted.gems_for(&casting.cost));
            buffs = buffs.and(casting.buffs_on_caster());
        }
        None
    }

    /// Every part of every spell that he may cast, at every level.
    pub(super) fn parts(&self) -> impl Iterator<Item = &'a Source> + use<'a> {
        let castings = self.script.iter().chain(self.openings).chain(self.known);
        castings
            .flat_map(Casting::versions)
            .flat_map(|casting| casting.parts)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require_range!(
            "the spells of a script",
            self.script.len(),
            0,
            Mage::MAX_SCRIPT
        );
        require_range!(
            "the spells of a mage's opening",
            self.openings.len(),
            0,
            Self::MAX_OPENINGS
        );
        require_range!(
            "the spells that a mage knows",
            self.known.len(),
            0,
            Self::MAX_KNOWN
        );
        require_range!("a mage's haste", self.haste, 0, 90);
        for casting in self.script.iter().chain(self.openings).chain(self.known) {
            require_range!("a casting time", casting.time, 10, Casting::MAX_TIME);
            casting
                .versions()
                .try_for_each(|version| check_parts(version.parts))?;
        }
        Ok(())
    }
}

/// A communion, a sabbath or a chorus. An army may have one of each.
#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub(super) master: Buff,
    pub(super) slave: Buff,
}

pub(super) const CIRCLES: [Circle; 3] = [
    Circle {
        master: Buff::CommunionMaster,
        slave: Buff::CommunionSlave,
    },
    Circle {
        master: Buff::SabbathMaster,
        slave: Buff::SabbathSlave,
    },
    Circle {
        master: Buff::ChorusMaster,
        slave: Buff::ChorusSlave,
    },
];
