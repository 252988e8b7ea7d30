//! A checked battle, and the numbers of its checks, which playing and solving share.

use super::check::{Contest, INDIVIDUAL_DIFFICULTY, INTACT_BONUS, average_morale};
use super::{Game, Spell};
use crate::accessors::getters;
use crate::error::require_range;

use crate::{Error, dice};

/// Who the spells fall on: a lone commander, or a squad of like units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Troops {
    pub(super) morale: i32,
    pub(super) size: u32,
    pub(super) per_square: u32,
}

impl Troops {
    /// The highest morale.
    pub const MAX_MORALE: i32 = 99;
    /// The largest squad.
    pub const MAX_SIZE: u32 = 1000;
    /// The most units in a square.
    pub const MAX_PER_SQUARE: u32 = 20;

    /// A lone unit.
    pub const fn commander(morale: i32) -> Self {
        Self::squad(morale, 1)
    }

    /// A squad that stands three to a square. A squad of one is a commander.
    pub const fn squad(morale: i32, size: u32) -> Self {
        Self {
            morale,
            size,
            per_square: 3,
        }
    }

    /// Sets how many units share a square.
    pub const fn with_per_square(self, per_square: u32) -> Self {
        Self { per_square, ..self }
    }

    getters! {
        /// Their morale.
        morale: i32,
        /// How many they are.
        size: u32,
        /// How many share a square.
        per_square: u32,
    }
}

/// Spells cast on troops for rounds 0 to 100. It can be built in a `const`.
///
/// ```
/// use wargauge_kernel::morale::{Battle, Game, Spell, Troops};
///
/// let rain = [Spell::blood_rain(Game::Dom6)];
/// let curve = Battle::new(Game::Dom6, &rain, Troops::commander(14))?.exact_routs();
/// assert!(curve.is_some_and(|curve| (curve.routed()[10] - 0.778).abs() < 0.001));
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battle<'a> {
    pub(super) game: Game,
    pub(super) spells: &'a [Spell],
    pub(super) troops: Troops,
    check_penalty: i32,
}

impl<'a> Battle<'a> {
    /// The most spells at once.
    pub const MAX_SPELLS: usize = 64;

    /// Checks a battle. Within a square, the spells strike in the order given.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first number of the troops or a spell that is out of range.
    pub const fn new(game: Game, spells: &'a [Spell], troops: Troops) -> Result<Self, Error> {
        require_range!("morale", troops.morale, 0, Troops::MAX_MORALE);
        require_range!("squad size", troops.size, 1, Troops::MAX_SIZE);
        require_range!(
            "units per square",
            troops.per_square,
            1,
            Troops::MAX_PER_SQUARE
        );
        require_range!("the number of spells", spells.len(), 0, Self::MAX_SPELLS);
        let mut unchecked = spells;
        let mut check_penalty = 0;
        while let [spell, rest @ ..] = unchecked {
            if let Err(error) = spell.check() {
                return Err(error);
            }
            check_penalty += spell.check_penalty as i32;
            unchecked = rest;
        }
        Ok(Self {
            game,
            spells,
            troops,
            check_penalty,
        })
    }

    getters! {
        /// Whose rules apply.
        game: Game,
        /// The spells, in striking order.
        spells: &'a [Spell],
        /// Who the spells fall on.
        troops: Troops,
    }

    /// How many [`Member`](super::Member) slots playing or sampling this battle needs.
    pub const fn members_needed(&self) -> usize {
        self.troops.size as usize
    }

    pub(super) fn is_lone(&self) -> bool {
        self.troops.size == 1
    }

    pub(super) fn current_morale(&self, malus: u8) -> i32 {
        self.troops.morale - i32::from(malus)
    }

    /// The chance that a strike by a spell that can be resisted is not.
    pub(super) fn unresisted(&self, malus: u8) -> f64 {
        1.0 - dice::three_open_dice_below(self.current_morale(malus))
    }

    pub(super) fn individual_check(&self, malus: u8) -> Contest {
        Contest {
            own: self.current_morale(malus),
            against: INDIVIDUAL_DIFFICULTY,
        }
    }

    /// The check of the whole squad or lone unit, given the sum of its members' maluses.
    pub(super) fn standard_check(&self, total_malus: u32) -> Contest {
        let size = self.troops.size.max(1);
        let average = average_morale(size as i32 * self.troops.morale - total_malus as i32, size);
        let bonus = if self.is_lone() {
            self.game.lone_bonus()
        } else {
            INTACT_BONUS
        };
        // Routed units keep counting, so the squad is always whole.
        Contest::standard(average + bonus - self.check_penalty, size, size)
    }
}
