//! What a battle starts from.

use super::army::Choices;
use super::rules::MOST_TYPES;
use super::{Army, Rules, Side};
use crate::Error;
use crate::accessors::getters;
use crate::error::require_range;

/// Two checked armies. Unless they are fixed, the terrain and the attacker are random in each
/// battle. It can be built in a `const`.
///
/// ```
/// use wargauge_kernel::phase::{Army, Battle, Rules, Side, Tally};
///
/// let raid = Battle::new(Rules::STANDARD, [Army::random(100), Army::random(5_000)])?.with_attacker(Side::First);
/// let mut tally = Tally::new(7);
/// raid.sample(0..1_000, &mut tally)?;
/// assert!(tally.wins(Side::Second).value() > 0.5);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battle<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) armies: [Army<'a>; 2],
    pub(super) choices: [Choices; MOST_TYPES],
    pub(super) terrain: Option<usize>,
    pub(super) attacker: Option<Side>,
}

impl<'a> Battle<'a> {
    /// Checks the rules and the armies.
    ///
    /// # Errors
    /// If a number of the rules is out of range, or as [`Army::check`].
    pub const fn new(rules: Rules<'a>, armies: [Army<'a>; 2]) -> Result<Self, Error> {
        // `?` is not `const`.
        if let Err(error) = rules.check() {
            return Err(error);
        }
        if let Err(error) = armies[0].check(&rules) {
            return Err(error);
        }
        if let Err(error) = armies[1].check(&rules) {
            return Err(error);
        }
        Ok(Self {
            rules,
            armies,
            choices: Choices::by_type(&rules),
            terrain: None,
            attacker: None,
        })
    }

    /// Fixes the terrain, by its index in the rules' list.
    ///
    /// # Errors
    /// If there is no such terrain.
    pub const fn with_terrain(self, terrain: usize) -> Result<Self, Error> {
        require_range!("the terrain", terrain, 0, self.rules.terrains.len() - 1);
        Ok(Self {
            terrain: Some(terrain),
            ..self
        })
    }

    /// Fixes who attacks.
    pub const fn with_attacker(self, attacker: Side) -> Self {
        Self {
            attacker: Some(attacker),
            ..self
        }
    }

    getters! {
        /// The rules.
        rules: Rules<'a>,
        /// The armies, in the order of [`Side::BOTH`].
        armies: [Army<'a>; 2],
        /// The terrain's index in the rules' list, if it is fixed.
        terrain: Option<usize>,
        /// Who attacks, if that is fixed.
        attacker: Option<Side>,
    }
}
