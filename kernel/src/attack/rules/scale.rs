//! Bonuses that grow with something that can be counted.

use crate::accessors::getters;
use crate::attack::{Adjust, Change};
use crate::keyed::keyed_enum;

keyed_enum! {
    /// Something that a rule counts.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Count {
        /// The unit's models, leaders included.
        Models = "models",
        /// The enemy's models.
        EnemyModels = "enemy-models",
        /// The models that the unit has lost.
        ModelsLost = "models-lost",
        /// The wounds that its living models have lost.
        WoundsLost = "wounds-lost",
        /// The wounds that its models have left.
        WoundsLeft = "wounds-left",
    }
}

/// How many times over a clause gives its bonus, or rolls for its mortal wounds.
///
/// ```
/// use wargauge_kernel::attack::rules::{Count, Scale};
///
/// // Once for every five models in the target, but three times at most.
/// let scale = Scale::new(Count::EnemyModels, 5).at_most(3);
/// assert_eq!([4, 14, 40].map(|models| scale.times(models)), [0, 2, 3]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    count: Count,
    every: u8,
    most: Option<u8>,
}

impl Scale {
    /// Once for every so many, rounding down. 0 counts as 1.
    pub const fn new(count: Count, every: u8) -> Self {
        Self {
            count,
            every,
            most: None,
        }
    }

    /// Caps the number of times.
    pub const fn at_most(self, most: u8) -> Self {
        Self {
            most: Some(most),
            ..self
        }
    }

    getters! {
        /// What is counted.
        count: Count,
        /// How many make one time.
        every: u8,
        /// The most times.
        most: Option<u8>,
    }

    /// The number of times that so many give.
    pub fn times(&self, counted: u32) -> u32 {
        let times = counted / u32::from(self.every.max(1));
        self.most.map_or(times, |most| times.min(most.into()))
    }
}

/// A bonus given so many times over. Any other change is the same however often it is given.
pub(super) fn scaled(change: Change, times: u32) -> Change {
    let times = i8::try_from(times).unwrap_or(i8::MAX);
    let more = |bonus: i8| bonus.saturating_mul(times);
    match change {
        Change::Attacks(Adjust::Add(bonus)) => Change::Attacks(Adjust::Add(more(bonus))),
        Change::Strength(Adjust::Add(bonus)) => Change::Strength(Adjust::Add(more(bonus))),
        Change::Toughness(Adjust::Add(bonus)) => Change::Toughness(Adjust::Add(more(bonus))),
        Change::Damage(Adjust::Add(bonus)) => Change::Damage(Adjust::Add(more(bonus))),
        Change::Skill(bonus) => Change::Skill(more(bonus)),
        Change::Hit(bonus) => Change::Hit(more(bonus)),
        Change::Wound(bonus) => Change::Wound(more(bonus)),
        Change::Ap(bonus) => Change::Ap(more(bonus)),
        Change::Save(bonus) => Change::Save(more(bonus)),
        Change::SaveRoll(bonus) => Change::SaveRoll(more(bonus)),
        other => other,
    }
}
