//! What the effects of unit rules do to one weapon's attacks.

use super::{CriticalWounds, ModelRows, MortalTable, Uses};
use crate::attack::sequence::rolls::OneDie;
use crate::attack::{Adjust, Change, Model, Weapon};
#[cfg(not(feature = "unit-rules"))]
use crate::attack::{Conditions, Volley};
use crate::dice::Amount;

/// All that they do. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    pub(crate) overrides: Overrides,
    pub(crate) limited: LimitedUses,
    pub(crate) criticals: CriticalWounds,
    pub(crate) mortal_table: Option<MortalTable>,
    /// The changes to a single die that are shared with the rest of the volley.
    pub(crate) once: Uses,
    /// The target's rows that have defences of their own.
    pub(crate) guarded_rows: ModelRows,
}

/// The effects that only change what a roll needs or deals.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides {
    pub(crate) skill: Option<u8>,
    pub(crate) ap: Option<i8>,
    pub(crate) save: Option<u8>,
    pub(crate) overwatch_hit: Option<u8>,
    /// The faces from which a roll that passes is critical.
    pub(crate) critical_if_hit: Option<u8>,
    pub(crate) critical_if_wound: Option<u8>,
    pub(crate) attacks_die: Option<OneDie>,
    pub(crate) damage_die: Option<OneDie>,
    pub(crate) ignored: IgnoredPenalties,
}

/// The effects that can be used only so often, so that the dice are no longer independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LimitedUses {
    pub(crate) six_to_hit: bool,
    pub(crate) six_to_wound: bool,
    pub(crate) six_to_save: bool,
    /// A failed save deals no damage while the volley has had fewer such saves than this.
    pub(crate) nullified_saves: u8,
    /// The same for the models of some rows, where it is more.
    pub(crate) own_nullified_saves: u8,
    pub(crate) nullifying_rows: ModelRows,
}

impl LimitedUses {
    pub(crate) fn nullified_saves_of(&self, model: &Model) -> u8 {
        if self.nullifying_rows.has(model.row.get().into()) {
            self.most_nullified_saves()
        } else {
            self.nullified_saves
        }
    }

    pub(crate) fn most_nullified_saves(&self) -> u8 {
        self.nullified_saves.max(self.own_nullified_saves)
    }
}

/// The stats and rolls whose penalties are ignored.
#[derive(Clone, Copy, Default)]
pub(crate) struct IgnoredPenalties {
    pub(crate) skill: bool,
    pub(crate) hit: bool,
    pub(super) wound: bool,
    pub(super) strength: bool,
    pub(super) ap: bool,
    pub(super) damage: bool,
}

/// With the feature, `changes` has these.
#[cfg(not(feature = "unit-rules"))]
impl Extras {
    #[inline(always)]
    pub(crate) fn are_possible(_: &Volley<'_>, _: &Weapon<'_>) -> bool {
        false
    }

    #[inline(always)]
    pub(crate) fn of(_: &Volley<'_>, _: &Weapon<'_>, _: Conditions) -> Option<Self> {
        None
    }
}

impl IgnoredPenalties {
    /// Whether a change is such a penalty. The hit roll sorts out its own, since the situation
    /// adds to them.
    pub(crate) fn include(&self, change: Change, weapon: &Weapon<'_>) -> bool {
        match change {
            Change::Wound(more) => self.wound && more < 0,
            Change::Ap(better) => self.ap && better < 0,
            Change::Strength(adjust) => self.strength && lowers(adjust, weapon.strength),
            Change::Damage(adjust) | Change::AllocatedDamage(adjust) => {
                self.damage && lowers(adjust, weapon.damage)
            }
            _ => false,
        }
    }
}

fn lowers(adjust: Adjust, printed: Amount) -> bool {
    match adjust {
        Adjust::Set(value) => f64::from(value) < printed.mean(),
        Adjust::Multiply(_) => false,
        Adjust::Add(more) => more < 0,
        Adjust::Divide(_) => true,
    }
}
