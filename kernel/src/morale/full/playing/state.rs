//! The working memory of a battle. What it held before never affects a result.

use crate::accessors::getters;
use crate::index_set::IndexSet;
use crate::morale::Game;

/// What fear and prayers have done to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoraleChange {
    /// The morale that fear has taken. In Dominions 6 a prayer takes 1 off it, down to -1.
    pub(crate) malus: i8,
    /// Whether it has the +1 of a prayer in Dominions 5, which fear does not use up.
    pub(crate) is_heartened: bool,
}

impl MoraleChange {
    pub(crate) const NONE: Self = Self {
        malus: 0,
        is_heartened: false,
    };

    pub(crate) const fn total(self) -> i32 {
        self.is_heartened as i32 - self.malus as i32
    }

    pub(crate) fn heartened(self, game: Game) -> Self {
        match game {
            Game::Dom6 => Self {
                malus: (self.malus - 1).max(-1),
                ..self
            },
            Game::Dom5 => Self {
                is_heartened: true,
                ..self
            },
        }
    }

    #[inline]
    pub(crate) fn decayed(self, game: Game, heads: bool) -> Self {
        // A prayer does not decay.
        let prayer = self.malus.min(0);
        let fear = game.decay(self.malus.max(0) as u8, heads);
        Self {
            malus: prayer + fear as i8,
            ..self
        }
    }
}

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// In the line.
    Standing,
    /// In the line, and never to leave it alive.
    Berserk,
    /// Gone. Mindless units that dissolve count as routed.
    Routed,
    /// Fallen.
    Dead,
}

/// Working memory for one unit.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// With every modifier but the squad's standard.
    pub(crate) morale: i16,
    pub(crate) change: MoraleChange,
    /// The morale problems that the rest of the squad does not share.
    pub(crate) problems: u32,
    pub(crate) square: u16,
    pub(crate) hit_points: u16,
    pub(crate) kind: u8,
    /// How many of its kind fill a square.
    pub(crate) per_square: u8,
    pub(crate) fate: Fate,
    pub(crate) is_fearless: bool,
    pub(crate) has_checked: bool,
    /// Whether it is struck, and counts in the squad's check.
    pub(crate) counts: bool,
}

impl Member {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        morale: 0,
        change: MoraleChange::NONE,
        problems: 0,
        square: 0,
        hit_points: 0,
        kind: 0,
        per_square: 1,
        fate: Fate::Standing,
        is_fearless: false,
        has_checked: false,
        counts: true,
    };

    /// The morale that fear has taken, less any that a prayer has given.
    pub const fn malus(&self) -> i32 {
        -self.change.total()
    }

    /// Its morale with every modifier but its squad's standard, before fear and prayers.
    pub const fn base_morale(&self) -> i32 {
        self.morale as i32
    }

    /// Its square in its squad, from 0.
    pub const fn square(&self) -> u32 {
        self.square as u32
    }

    getters! {
        /// The hit points that damage has left it.
        hit_points: u16,
        /// Where it is.
        fate: Fate,
    }

    /// Forgets all that has happened to it.
    pub(crate) fn restart(&mut self, fate: Fate, hit_points: u16) {
        *self = Self {
            hit_points,
            per_square: self.per_square,
            morale: self.morale,
            square: self.square,
            kind: self.kind,
            is_fearless: self.is_fearless,
            fate,
            ..Self::EMPTY
        };
    }

    /// Its morale now, beside a standard of this value.
    #[inline]
    pub(crate) fn morale(&self, standard: i32) -> i32 {
        i32::from(self.morale) + standard + self.change.total()
    }

    pub(crate) fn can_flee(&self) -> bool {
        self.fate == Fate::Standing && !self.is_fearless
    }

    pub(crate) fn is_present(&self) -> bool {
        matches!(self.fate, Fate::Standing | Fate::Berserk)
    }
}

/// What does not change about a squad during a battle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The index of its first member.
    pub(crate) first: u32,
    pub(crate) size: u32,
    /// The sources that can fall on it.
    pub(crate) sources: IndexSet,
    pub(crate) is_played: bool,
    pub(crate) has_standard: bool,
    pub(crate) is_beyond_leadership: bool,
}

/// Working memory for one squad or commander.
#[derive(Clone, Copy, Debug)]
pub struct Company {
    pub(crate) layout: Layout,
    pub(crate) routed: u32,
    pub(crate) dead: u32,
    /// The members that a failed check would take.
    pub(crate) wavering: u32,
    /// The members that count, and the sum of their morale as the average takes it.
    pub(crate) alive: u32,
    pub(crate) morale_sum: i32,
    pub(crate) shared_problems: u32,
    pub(crate) most_own_problems: u32,
    /// This squad's part of the army's losses, in quarter hit points.
    pub(crate) lost_weight: u64,
    pub(crate) standard: i8,
    /// This round's die for a small squad, or 0 until it is needed.
    pub(crate) small_squad_die: u8,
    pub(crate) has_checked: bool,
    /// Whether fear has struck it since its problems were cleared.
    pub(crate) is_afraid: bool,
    /// Whether its mindless units are dissolving.
    pub(crate) is_abandoned: bool,
    /// Those of the routed who went for want of a leader, and those who went with a broken army.
    pub(crate) leaderless: u32,
    pub(crate) swept_away: u32,
}

impl Company {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        layout: Layout {
            first: 0,
            size: 0,
            sources: IndexSet::NONE,
            is_played: false,
            has_standard: false,
            is_beyond_leadership: false,
        },
        is_afraid: false,
        is_abandoned: false,
        leaderless: 0,
        swept_away: 0,
        routed: 0,
        dead: 0,
        wavering: 0,
        alive: 0,
        morale_sum: 0,
        shared_problems: 0,
        most_own_problems: 0,
        lost_weight: 0,
        standard: 0,
        small_squad_die: 0,
        has_checked: false,
    };

    getters! {
        /// How many of its units have routed.
        routed: u32,
        /// How many of its units have fallen.
        dead: u32,
    }

    /// How many of its units are still in the line.
    pub(crate) const fn present(&self) -> u32 {
        self.layout.size - self.routed - self.dead
    }
}
