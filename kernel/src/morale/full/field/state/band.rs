//! One squad or commander on the field.

use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::{Levels, Mage, Orders};
use core::ops::Range;

/// What a squad has lost and killed in one battle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deeds {
    pub(crate) dead: u32,
    pub(crate) fled: u32,
    pub(crate) gold_dead: u32,
    pub(crate) gold_fled: u32,
    pub(crate) kills: u32,
    pub(crate) gold_killed: u32,
    pub(crate) friends_killed: u32,
}

impl Deeds {
    pub(crate) const NONE: Self = Self {
        dead: 0,
        fled: 0,
        gold_dead: 0,
        gold_fled: 0,
        kills: 0,
        gold_killed: 0,
        friends_killed: 0,
    };
}

/// How far a mage has come in his script.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// He, with the gems that he has left.
    pub(crate) mage: Mage,
    /// The spells that he has cast or passed over.
    pub(crate) done: u8,
    /// A bit for each spell of his script or his opening whose enchantment is in force.
    pub(crate) in_force: u8,
    /// A bit for each circle that he has been a master of, since it was last broken.
    pub(crate) circles: u8,
    /// The number of the spell that he is preparing.
    pub(crate) preparing: Option<u8>,
}

impl Progress {
    pub(crate) const fn new(mage: Mage) -> Self {
        Self {
            mage,
            done: 0,
            in_force: 0,
            circles: 0,
            preparing: None,
        }
    }
}

/// Working memory for one squad or commander on a field.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// The numbers of its units run from `first` up to `end`.
    pub(crate) first: u16,
    pub(crate) end: u16,
    pub(crate) side: Team,
    /// Its index in its own army.
    pub(crate) index: u16,
    pub(crate) is_commander: bool,
    /// The index on the field of its commander.
    pub(crate) commander: u16,
    /// Its index among the field's casters.
    pub(crate) caster: u16,
    pub(crate) orders: Orders,
    pub(crate) has_fear: bool,

    /// The marks of its target's units, from one up to the other.
    pub(crate) prey: (u16, u16),
    /// Whether that is the target that it was ordered to take, and not just the closest.
    pub(crate) has_chosen_prey: bool,
    /// Whether it has a spell to cast, is holding, or has lost its leaders: anything but following its order.
    pub(crate) is_busy: bool,
    /// Whether its mindless units have nobody to lead them.
    pub(crate) is_leaderless: bool,
    /// Where the troops that it stays behind were, when the round began.
    pub(crate) troops: Spot,
    /// How many of its company's routs the field has acted on.
    pub(crate) routs_seen: u32,
    /// For summons, who have no company: how many there have been, and their morale problems in this round.
    pub(crate) summoned: u32,
    pub(crate) problems: u32,
    pub(crate) progress: Progress,
    pub(crate) deeds: Deeds,
}

impl Band {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        first: 0,
        end: 0,
        side: Team::Left,
        index: 0,
        is_commander: false,
        commander: NOBODY,
        caster: NOBODY,
        orders: Orders::NONE,
        has_fear: false,
        prey: (0, 0),
        has_chosen_prey: false,
        is_busy: false,
        is_leaderless: false,
        troops: Spot::NOWHERE,
        routs_seen: 0,
        summoned: 0,
        problems: 0,
        progress: Progress::new(Mage::new(Levels::NONE)),
        deeds: Deeds::NONE,
    };

    pub(crate) const fn units(&self) -> Range<u16> {
        self.first..self.end
    }
}
