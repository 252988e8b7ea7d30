//! Models and units.

use super::keywords::KeywordTest;
use super::unit_effects::Gated;
use crate::Error;
#[cfg(feature = "unit-rules")]
use crate::accessors::builders;
use crate::accessors::getters;
use crate::error::require_range;

/// The roll needed for something that never succeeds.
pub(super) const NEVER: u8 = 7;

/// The keywords that the core rules treat apart in shooting and in hazards.
pub(super) const LARGE: &str = "MONSTER/VEHICLE";

const fn or_never(needs: Option<u8>) -> u8 {
    match needs {
        Some(needs) => needs,
        None => NEVER,
    }
}

pub(super) const fn unless_never(needs: u8) -> Option<u8> {
    if needs == NEVER { None } else { Some(needs) }
}

/// Checks a face that a roll needs.
pub(super) fn check_face(face: u8) -> Result<(), Error> {
    require_range!("the roll needed", face, 2, 6);
    Ok(())
}

/// Like models in a unit.
///
/// ```
/// use wargauge_kernel::attack::{Model, Unit};
///
/// // Five models with T5, a 2+ save, 3 wounds and a 4+ invulnerable save.
/// const ELITES: [Model; 1] = [Model::new(5, 5, 2, 3).with_invulnerable(Some(4))];
/// let unit = Unit::new(&ELITES).with_keywords(&["Infantry"]);
/// assert!(unit.wounds() == 15 && unit.is("non-MONSTER/VEHICLE"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub(crate) count: u16,
    pub(super) toughness: u8,
    pub(super) save: u8,
    pub(crate) wounds: u16,
    pub(super) invulnerable: u8,
    pub(super) feel_no_pain: u8,
    pub(super) character: bool,
    /// Unless it is set, the characters are taken to be the leaders.
    leader: Option<bool>,
    /// Whether they are known to be no MONSTER or VEHICLE, whatever the rest of the unit is.
    pub(super) is_small: Gated<bool>,
    /// Their index in their unit, once that is lined up. Their own defences are found by it.
    pub(super) row: Gated<u8>,
    #[cfg(feature = "unit-rules")]
    fragile_invulnerable: bool,
    #[cfg(feature = "unit-rules")]
    wounds_lost: u16,
}

impl Model {
    /// A filler for memory that is still to be written.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// Models with this T, Sv and W. A save of 7 is none.
    pub const fn new(count: u16, toughness: u8, save: u8, wounds: u16) -> Self {
        Self {
            count,
            toughness,
            save,
            wounds,
            invulnerable: NEVER,
            feel_no_pain: NEVER,
            character: false,
            leader: None,
            is_small: Gated::of(false),
            row: Gated::of(0),
            #[cfg(feature = "unit-rules")]
            fragile_invulnerable: false,
            #[cfg(feature = "unit-rules")]
            wounds_lost: 0,
        }
    }

    /// Sets their invulnerable save.
    pub const fn with_invulnerable(self, invulnerable: Option<u8>) -> Self {
        Self {
            invulnerable: or_never(invulnerable),
            ..self
        }
    }

    /// Sets their Feel No Pain.
    pub const fn with_feel_no_pain(self, feel_no_pain: Option<u8>) -> Self {
        Self {
            feel_no_pain: or_never(feel_no_pain),
            ..self
        }
    }

    /// Sets whether they are characters, who are hit last except by Precision.
    pub const fn with_character(self, character: bool) -> Self {
        Self { character, ..self }
    }

    /// Sets whether they came with an attached leader, so that their Toughness counts only once the
    /// bodyguards are dead. Unless this is set, characters did and other models did not.
    pub const fn with_leader(self, leader: bool) -> Self {
        Self {
            leader: Some(leader),
            ..self
        }
    }

    /// Whether they came with an attached leader.
    pub const fn is_leader(&self) -> bool {
        match self.leader {
            Some(leader) => leader,
            None => self.character,
        }
    }

    /// The same models, as leaders or as bodyguards unless [`with_leader`](Self::with_leader) has said otherwise.
    pub(super) fn joining_as(self, leader: bool) -> Self {
        if self.leader.is_some() || self.character == leader {
            self
        } else {
            self.with_leader(leader)
        }
    }

    getters! {
        /// How many there are.
        count: u16,
        /// Their Toughness.
        toughness: u8,
        /// Their Save; 7 is none.
        save: u8,
        /// The Wounds of each.
        wounds: u16,
    }

    /// Their invulnerable save.
    pub const fn invulnerable(&self) -> Option<u8> {
        unless_never(self.invulnerable)
    }

    /// Their Feel No Pain.
    pub const fn feel_no_pain(&self) -> Option<u8> {
        unless_never(self.feel_no_pain)
    }

    /// Whether they are characters.
    pub const fn is_character(&self) -> bool {
        self.character
    }

    /// Checks their stats, as solving or playing a volley does.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first stat that is out of range.
    pub const fn check(&self) -> Result<(), Error> {
        require_range!("count", self.count, 1, 1000);
        require_range!("toughness", self.toughness, 1, 100);
        require_range!("save", self.save, 2, NEVER);
        require_range!("wounds", self.wounds, 1, 1000);
        require_range!("invulnerable", self.invulnerable, 2, NEVER);
        require_range!("feel_no_pain", self.feel_no_pain, 2, NEVER);
        #[cfg(feature = "unit-rules")]
        if self.wounds_lost >= self.wounds {
            return Err(Error::OutOfRange {
                what: "wounds_lost",
                min: 0,
                max: self.wounds as i64 - 1,
            });
        }
        Ok(())
    }

    /// Whether their invulnerable save is fragile, which takes the feature `unit-rules`.
    #[inline(always)]
    pub(super) const fn is_fragile(&self) -> bool {
        #[cfg(feature = "unit-rules")]
        return self.fragile_invulnerable;
        #[cfg(not(feature = "unit-rules"))]
        false
    }
}

#[cfg(feature = "unit-rules")]
impl Model {
    builders! {
        /// Sets the wounds that one of them has already lost. That one is hit first, and odds count only new losses.
        with_wounds_lost(wounds_lost: u16),
        /// Sets whether its own invulnerable save is fragile: never re-rolled, and lost for the rest of
        /// the volley once the model fails a saving throw. One model of a unit can have such a save.
        with_fragile_invulnerable(fragile_invulnerable: bool),
    }

    /// The wounds that one of them has already lost.
    pub const fn wounds_lost(&self) -> u16 {
        self.wounds_lost
    }

    /// Whether its own invulnerable save is lost once it fails a saving throw.
    pub const fn has_fragile_invulnerable(&self) -> bool {
        self.fragile_invulnerable
    }
}

/// A unit, with any leaders attached to it. [`Model`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit<'a> {
    pub(crate) models: &'a [Model],
    pub(crate) keywords: &'a [&'a str],
}

impl<'a> Unit<'a> {
    /// A unit of these models, in the order in which the defender gives them up.
    pub const fn new(models: &'a [Model]) -> Self {
        Self {
            models,
            keywords: &[],
        }
    }

    /// Sets its keywords.
    pub const fn with_keywords(self, keywords: &'a [&'a str]) -> Self {
        Self { keywords, ..self }
    }

    getters! {
        /// Its models.
        models: &'a [Model],
        /// Its keywords.
        keywords: &'a [&'a str],
    }

    /// The number of its models.
    pub fn size(&self) -> u32 {
        self.models
            .iter()
            .fold(0, |sum, model| sum.saturating_add(model.count.into()))
    }

    /// The wounds of all its models.
    pub fn wounds(&self) -> u32 {
        self.models.iter().fold(0, |sum, model| {
            sum.saturating_add(u32::from(model.count) * u32::from(model.wounds))
        })
    }

    /// The same, less those that its models have already lost.
    #[cfg(feature = "unit-rules")]
    pub fn wounds_left(&self) -> u32 {
        let lost = self.models.iter().map(|model| u32::from(model.wounds_lost));
        lost.fold(self.wounds(), u32::saturating_sub)
    }

    /// Whether its keywords pass a test such as `INFANTRY`, `MONSTER/VEHICLE` or `non-WULFEN`.
    pub fn is(&self, keywords: &str) -> bool {
        KeywordTest::new(keywords).passes(self.keywords)
    }

    pub(super) fn is_large(&self) -> bool {
        self.is(LARGE)
    }

    /// Whether each of its models is a MONSTER or a VEHICLE.
    pub(super) fn is_all_large(&self) -> bool {
        self.is_large() && !self.models.iter().any(|model| model.is_small.get())
    }
}
