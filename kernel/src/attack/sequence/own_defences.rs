//! Defences that guard only some of the target's models.
//!
//! A profile is for the models that have none. What it makes of a guarded row is found by working
//! it out again with that row's effects.

use super::{Blow, Damage, Profile};
use crate::attack::lineup::Row;
use crate::attack::unit_effects::{Gated, ModelRows};
use crate::attack::{Model, Volley, Weapon};

/// What the guarded rows change about the damage of a weapon. Their saves are in its saving throws.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OwnDefences {
    rows: ModelRows,
    pub(super) most_damage: u32,
    pub(super) treat_mortals_apart: bool,
}

impl Profile {
    fn against_row(volley: &Volley<'_>, weapon: &Weapon<'_>, row: u8) -> Self {
        let volley = Volley {
            struck_row: Gated::of(Some(row)),
            ..*volley
        };
        Self::new(&volley, weapon)
    }

    pub(super) fn add_own_defences(
        &mut self,
        rows: ModelRows,
        volley: &Volley<'_>,
        weapon: &Weapon<'_>,
    ) {
        let mut defences = OwnDefences {
            rows,
            ..OwnDefences::default()
        };
        let mut limited = self.limited.get();
        let mut critical_save = self.critical_save.get();
        for (row, model) in guarded_models(rows, volley) {
            let own = Self::against_row(volley, weapon, row);
            self.save.set_own(row, model, &own.save);
            if let (Some(throw), Some(own)) = (&mut critical_save, own.critical_save.get()) {
                throw.set_own(row, model, &own);
            }
            let nullified = own.limited.get().nullified_saves;
            if nullified > limited.nullified_saves {
                limited.own_nullified_saves = limited.own_nullified_saves.max(nullified);
                limited.nullifying_rows = limited.nullifying_rows.and(row.into());
            }
            defences.most_damage = defences.most_damage.max(own.most_damage());
            defences.treat_mortals_apart |= !own.damage.treats_mortals_alike();
        }
        self.own_defences = Gated::of(defences);
        self.limited = Gated::of(limited);
        self.critical_save = Gated::of(critical_save);
    }

    /// The damage that the models of a row take. This is the profile of that weapon in that volley.
    #[inline(always)]
    pub(crate) fn damage_to(
        &self,
        row: &Row,
        blow: Blow,
        volley: &Volley<'_>,
        weapon: &Weapon<'_>,
    ) -> Damage {
        if !self.own_defences.get().rows.has(row.source.into()) {
            return self.damage_of(blow);
        }
        let mut own = Self::against_row(volley, weapon, row.source);
        own.damage.rolled = self.damage.rolled;
        own.damage_of(blow)
    }

    /// Whether two weapons do the same damage to each guarded row. This is the profile of the first.
    #[inline(always)]
    pub(crate) fn damages_rows_like(
        &self,
        other: &Self,
        volley: &Volley<'_>,
        weapons: [&Weapon<'_>; 2],
    ) -> bool {
        let rows = self
            .own_defences
            .get()
            .rows
            .with(other.own_defences.get().rows);
        rows.is_empty()
            || guarded_models(rows, volley).all(|(row, _)| {
                let [one, other] =
                    weapons.map(|weapon| Self::against_row(volley, weapon, row).damage);
                one == other
            })
    }
}

fn guarded_models<'a>(
    rows: ModelRows,
    volley: &Volley<'a>,
) -> impl Iterator<Item = (u8, &'a Model)> {
    let models = (0..=u8::MAX).zip(volley.target.models);
    models.filter(move |&(row, _)| rows.has(row.into()))
}
