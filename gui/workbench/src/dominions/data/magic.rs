//! A unit's magic paths, and the leadership and fear that they give it.

use crate::dominions::troop::Troop;
use wargauge_kernel::morale::Game;

/// A unit that has no fear of its own gains some from this level of Death.
const FRIGHTFUL_DEATH_LEVEL: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Path {
    Fire,
    Air,
    Water,
    Earth,
    Astral,
    Death,
    Nature,
    Glamour,
    Blood,
}

/// What one level of a path adds to each kind of leadership.
#[derive(Default)]
struct Gift {
    ordinary: u16,
    undead: u16,
    magic: u16,
}

impl Path {
    /// The path with this number in a mod. Higher numbers are holy and random paths.
    pub(super) fn numbered(number: i32, game: Game) -> Option<Self> {
        let mut paths = vec![
            Self::Fire,
            Self::Air,
            Self::Water,
            Self::Earth,
            Self::Astral,
            Self::Death,
            Self::Nature,
        ];
        if game != Game::Dom5 {
            paths.push(Self::Glamour);
        }
        paths.push(Self::Blood);
        paths.get(usize::try_from(number).ok()?).copied()
    }

    fn gift(self, game: Game) -> Gift {
        let step = if game == Game::Dom5 { 5 } else { 10 };
        let mut gift = Gift::default();
        match self {
            Self::Death => gift.undead = if game == Game::Dom5 { 30 } else { 50 },
            Self::Astral => gift.magic = 2 * step,
            Self::Fire => {
                gift.ordinary = step;
                gift.magic = step;
            }
            Self::Blood => {
                gift.undead = step;
                gift.magic = step;
            }
            Self::Air | Self::Water | Self::Earth | Self::Nature | Self::Glamour => {
                gift.magic = step
            }
        }
        gift
    }

    /// Adds to a unit what this many levels give.
    pub(super) fn empower(self, troop: &mut Troop, level: u8, game: Game) {
        // Magic lets a leader lead more, but makes no leader.
        if let Some(leadership @ 1..) = &mut troop.leadership {
            let gift = self.gift(game);
            let level = u16::from(level);
            *leadership = leadership.saturating_add(level * gift.ordinary);
            troop.undead_leadership = troop.undead_leadership.saturating_add(level * gift.undead);
            troop.magic_leadership = troop.magic_leadership.saturating_add(level * gift.magic);
        }
        if self == Self::Death && (troop.fear > 0 || level >= FRIGHTFUL_DEATH_LEVEL) {
            troop.fear = troop.fear.saturating_add(level);
        }
    }
}
