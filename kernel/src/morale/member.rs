/// Working memory for one unit. [`Battle::members_needed`](super::Battle::members_needed) says how
/// many to provide; what they held before never affects a result.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The chance that the unit has passed its individual checks. When playing it is 1, or 0 once it has run.
    pub(super) standing: f32,
    /// What the squad's checks tell of the unit, as a factor on that chance.
    pub(super) evidence: f32,
    pub(super) strikes: u16,
    pub(super) malus: u8,
    pub(super) checked: bool,
}

impl Member {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        standing: 1.0,
        evidence: 1.0,
        strikes: 0,
        malus: 0,
        checked: false,
    };

    /// The unit's malus in a battle being played.
    pub const fn malus(&self) -> u8 {
        self.malus
    }

    /// Whether the unit has run in a battle being played.
    pub const fn has_routed(&self) -> bool {
        self.standing == 0.0
    }

    #[inline]
    pub(super) fn upkeep(&mut self, game: super::Game, heads: bool) {
        self.malus = game.decay(self.malus, heads);
        self.strikes = 0;
        self.checked = false;
    }
}

#[inline]
pub(super) fn total_malus(members: &[Member]) -> u32 {
    members.iter().map(|member| u32::from(member.malus)).sum()
}
