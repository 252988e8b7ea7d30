//! Figures that grow with a caster's level.

/// A figure that grows with the caster's level in the spell's first path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Scaled {
    pub(super) base: u16,
    pub(super) per_level: u16,
}

impl Scaled {
    pub(super) fn new(base: u16, per_level: u16) -> Self {
        Self { base, per_level }
    }

    pub(super) fn small_at(self, level: u8) -> u8 {
        self.at(level).try_into().unwrap_or(u8::MAX)
    }

    pub(super) fn at(self, level: u8) -> u16 {
        self.base
            .saturating_add(self.per_level.saturating_mul(level.into()))
    }
}

/// A caster's level in a spell's first path.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    pub(super) own: u8,
    /// How much of it is beyond the spell's need.
    pub(super) spare: u8,
}
