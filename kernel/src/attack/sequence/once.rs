//! A batch's part in the changes to a single die that the whole volley shares.

use super::Profile;
use super::rolls::Quantity;
use crate::attack::unit_effects::{Gated, Use, Uses};

/// The default is none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Once {
    /// Those that the batch may use.
    pub(crate) offered: Uses,
    /// Of those, the solver counts only the cases in which these stay unused.
    pub(crate) unused: Uses,
}

impl Profile {
    /// Records which of its changes to a single die are shared. Those that no die can take are dropped.
    pub(super) fn share(&mut self, shared: Uses) {
        let offered = shared.iter().filter(|&one| self.can_take(one)).collect();
        self.once = Gated::of(Once {
            offered: shared,
            unused: Uses::NONE,
        });
        self.offer_only(offered);
    }

    fn can_take(&self, one: Use) -> bool {
        match one {
            Use::RerollAttacks => self.attacks.rolled.has_single(),
            Use::RerollHit => self.hit.is_some_and(|test| test.rerolls.single),
            Use::RerollWound => self.wound.has_single_reroll(),
            Use::RerollSave => self.save.rerolls.single && !self.save.has_conflicting_rerolls(),
            Use::ChangeDamage => self.damage.rolled.has_single(),
            Use::SixToHit => self.hit.is_some(),
            Use::SixToWound | Use::SixToSave => true,
        }
    }

    /// Takes away its other shared changes, which are used up or kept back.
    #[inline(always)]
    pub(crate) fn offer_only(&mut self, uses: Uses) {
        let once = self.once.get();
        if once.offered == Uses::NONE {
            return;
        }
        for one in once.offered.without(uses).iter() {
            self.withhold(one);
        }
        self.once = Gated::of(Once {
            offered: once.offered.only(uses),
            ..once
        });
    }

    fn withhold(&mut self, one: Use) {
        let withhold_from = |quantity: &mut Quantity| {
            quantity.rerolls.single = false;
            quantity.one_die = Gated::default();
        };
        let mut limited = self.limited.get();
        match one {
            Use::RerollAttacks => withhold_from(&mut self.attacks.rolled),
            Use::ChangeDamage => withhold_from(&mut self.damage.rolled),
            Use::RerollHit => {
                if let Some(test) = &mut self.hit {
                    test.rerolls.single = false;
                }
            }
            Use::RerollWound => self.wound.withhold_single_reroll(),
            Use::RerollSave => {
                self.save = self.save.without_single_reroll();
                self.critical_save = Gated::of(
                    self.critical_save
                        .get()
                        .map(|throw| throw.without_single_reroll()),
                );
            }
            Use::SixToHit => limited.six_to_hit = false,
            Use::SixToWound => limited.six_to_wound = false,
            Use::SixToSave => limited.six_to_save = false,
        }
        self.limited = Gated::of(limited);
    }

    /// Has the solver count only the cases in which these stay unused.
    pub(crate) fn leave_unused(&mut self, unused: Uses) {
        self.once = Gated::of(Once {
            unused,
            ..self.once.get()
        });
    }

    #[inline(always)]
    pub(crate) fn leaves_unused(&self, one: Use) -> bool {
        self.once.get().unused.has(one)
    }

    /// Whether a critical hit does more than another hit.
    pub(crate) fn counts_critical_hits(&self) -> bool {
        self.abilities.lethal_hits || self.abilities.sustained_hits.max() > 0
    }

    /// Whether a critical wound does more than another wound.
    pub(crate) fn counts_critical_wounds(&self) -> bool {
        self.has_mortal_criticals() || self.critical_save.get().is_some()
    }
}
