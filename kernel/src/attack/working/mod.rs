//! The numbers that one weapon's dice are held against, for showing how a result comes about.

mod figure;

pub use figure::Figure;

use super::lineup::{Harm, Lineup};
use super::once_plan::OncePlan;
use super::pool::Pools;
use super::sequence::rolls::{Quantity, Rerolls, Test};
use super::sequence::{Bar, Blow, Profile, SaveKind, WoundKind};
use super::unit::unless_never;
use super::unit_effects::Uses;
use super::weapon::Delivery;
use super::{Reroll, Volley, Weapon};
use crate::accessors::getters;
use crate::dice::Amount;
use figure::Tally;

/// What a D6 must show, unmodified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needed {
    face: u8,
    critical: Option<u8>,
    reroll: Option<Reroll>,
    changes_one_die: bool,
}

impl Needed {
    getters! {
        /// The lowest face that passes.
        face: u8,
        /// The lowest face that is critical, if any is.
        critical: Option<u8>,
        /// The widest re-roll that it has.
        reroll: Option<Reroll>,
        /// Whether one die may also be re-rolled, or set to 6.
        changes_one_die: bool,
    }

    fn new(test: Test, has_six: bool) -> Self {
        Self {
            face: test.needs,
            critical: unless_never(test.critical),
            reroll: widest(test.rerolls),
            changes_one_die: test.rerolls.single || has_six,
        }
    }
}

fn widest(rerolls: Rerolls) -> Option<Reroll> {
    let kinds = [
        (rerolls.non_criticals, Reroll::NonCriticals),
        (rerolls.failures, Reroll::Failures),
        (rerolls.lowest > 1, Reroll::OnesAndTwos),
        (rerolls.lowest > 0, Reroll::Ones),
        (rerolls.single, Reroll::Single),
    ];
    kinds
        .into_iter()
        .find_map(|(has, kind)| has.then_some(kind))
}

/// One weapon's attacks on the models that are hit first, with every ability, effect and situation applied.
///
/// ```
/// use wargauge_kernel::attack::{Model, Unit, Volley, Weapon};
/// use wargauge_kernel::dice::Amount;
///
/// let gun = Weapon::ranged(Amount::dice(1, 6), 3, Amount::fixed(8), -2, Amount::fixed(2));
/// let elites = [Model::new(5, 5, 3, 3).with_invulnerable(Some(4))];
/// let working = Volley::new(&[], Unit::new(&elites)).working(&gun);
/// assert_eq!(working.attacks().to_string(), "D6");
/// assert_eq!(working.wound().map(|needed| needed.face()), Some(3));
/// assert!(working.is_invulnerable());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Working {
    bar: Option<Bar>,
    attacks: Figure,
    hit: Option<Needed>,
    sustained_hits: Amount,
    has_lethal_hits: bool,
    strength: Figure,
    toughness: u32,
    wound: Option<Needed>,
    has_devastating_wounds: bool,
    ap: i32,
    save: Option<Needed>,
    is_invulnerable: bool,
    damage: Figure,
    feel_no_pain: Option<u8>,
}

impl Working {
    const INVALID: Self = Self {
        bar: Some(Bar::Invalid),
        attacks: Figure::ZERO,
        hit: None,
        sustained_hits: Amount::fixed(0),
        has_lethal_hits: false,
        strength: Figure::ZERO,
        toughness: 0,
        wound: None,
        has_devastating_wounds: false,
        ap: 0,
        save: None,
        is_invulnerable: false,
        damage: Figure::ZERO,
        feel_no_pain: None,
    };

    getters! {
        /// Why the weapon may not attack. The other numbers are then as they would be if it could.
        bar: Option<Bar>,
        /// The attacks of one weapon, with Blast, Cleave and Rapid Fire.
        attacks: Figure,
        /// The hit roll, or the roll that deals mortal wounds. `None` needs no roll.
        hit: Option<Needed>,
        /// The further hits that a critical hit scores.
        sustained_hits: Amount,
        /// Whether critical hits wound without a roll. They do not where rolling is better.
        has_lethal_hits: bool,
        /// The Strength that is used.
        strength: Figure,
        /// The Toughness that is used.
        toughness: u32,
        /// The wound roll, for the middle value of a random Strength. Mortal wounds have none.
        wound: Option<Needed>,
        /// Whether critical wounds allow no save.
        has_devastating_wounds: bool,
        /// The Armour Penetration, 0 or less.
        ap: i32,
        /// The saving throw, or `None` if no face passes.
        save: Option<Needed>,
        /// Whether that is an invulnerable save.
        is_invulnerable: bool,
        /// The damage of a failed save, or the mortal wounds of a die that deals any.
        damage: Figure,
        /// The roll for Feel No Pain against that damage.
        feel_no_pain: Option<u8>,
    }
}

impl Volley<'_> {
    /// The numbers of a weapon's attacks in this volley, as they stand before any harm is done.
    pub fn working(&self, weapon: &Weapon<'_>) -> Working {
        match weapon.check().and_then(|()| self.checked()) {
            Ok(lineup) if weapon.is_mortal() => self.working_of_mortal_wounds(weapon, &lineup),
            Ok(lineup) => self.working_of_attacks(weapon, &lineup),
            Err(_) => Working::INVALID,
        }
    }

    fn working_of_attacks(&self, weapon: &Weapon<'_>, lineup: &Lineup) -> Working {
        let mut profile = Profile::new(self, weapon);
        if let Some(offered) = self.offers_to(weapon, &profile, lineup) {
            profile.offer_only(offered);
        }
        let first = lineup.first(profile.abilities.precision, self.edition);
        let limited = profile.limited.get();
        let toughness = lineup.toughness(Harm::default());
        let wound = profile.wound.test(weapon.strength.mean() as i32, toughness);
        let save = profile.save.test(&first.model);
        let can_save = unless_never(save.needs).is_some();
        let damage = profile.damage_to(first, Blow::Ordinary, self, weapon);
        let kind = WoundKind::Ordinary;
        Working {
            bar: profile.bar,
            attacks: attacks(&profile),
            hit: profile
                .hit
                .map(|test| Needed::new(test, limited.six_to_hit)),
            sustained_hits: profile.abilities.sustained_hits,
            has_lethal_hits: profile.lethal_hits.are_taken(&wound, &save),
            strength: Figure::new(
                &Quantity::new(weapon.strength),
                Amount::fixed(0),
                |total, _| profile.wound.strength(total),
            ),
            toughness: profile.wound.toughness(toughness),
            wound: Some(Needed::new(wound, limited.six_to_wound)),
            has_devastating_wounds: profile.abilities.devastating_wounds,
            ap: profile.save.ap(),
            save: can_save.then(|| Needed::new(save, limited.six_to_save)),
            is_invulnerable: can_save && profile.save.best(&first.model).kind != SaveKind::Armour,
            damage: Figure::new(&damage.roll_for(kind), damage.melta, |total, melta| {
                damage.for_total(total, melta, kind)
            }),
            feel_no_pain: unless_never(damage.feel_no_pain(&first.model, kind)),
        }
    }

    /// The volley's changes to a single die that go to a weapon's batch, if the weapon is among its own.
    fn offers_to(&self, weapon: &Weapon<'_>, profile: &Profile, lineup: &Lineup) -> Option<Uses> {
        if profile.once.get().offered == Uses::NONE {
            return None;
        }
        let row = self.weapons.iter().position(|own| own == weapon)?;
        let pools = Pools::new(self, lineup);
        let pool = pools.iter().find(|pool| pool.has_row(row))?;
        Some(OncePlan::new(self, lineup, &pools, Uses::NONE).offers(pool.index))
    }

    fn working_of_mortal_wounds(&self, row: &Weapon<'_>, lineup: &Lineup) -> Working {
        let profile = Profile::new(self, row);
        let first = lineup.first(false, self.edition);
        let table = profile
            .mortal_table
            .get()
            .filter(|_| row.delivery == Delivery::Mortal);
        let table = table.unwrap_or_default();
        let needs = table.needs(row);
        let amounts = (needs..=6).filter_map(|face| table.wounds_on(face, row));
        let mut damage = Tally::default();
        for amount in amounts.clone() {
            amount.for_each(|wounds, chance| damage.add(wounds as u32, chance));
        }
        let dice = amounts
            .map(Some)
            .reduce(|one, other| one.filter(|_| one == other));
        let dealt = profile.damage_to(first, Blow::Ordinary, self, row);
        let hit = Needed {
            face: needs,
            critical: None,
            reroll: None,
            changes_one_die: false,
        };
        Working {
            bar: profile.bar,
            attacks: attacks(&profile),
            hit: (needs > 1).then_some(hit),
            damage: damage.figure(dice.flatten()),
            feel_no_pain: unless_never(dealt.feel_no_pain(&first.model, WoundKind::Mortal)),
            ..Working::INVALID
        }
    }
}

fn attacks(profile: &Profile) -> Figure {
    let each = &profile.attacks;
    if each.are_none() {
        return Figure::ZERO;
    }
    Figure::new(&each.rolled, each.rapid_fire, |total, more| {
        each.for_total(total).saturating_add(more as u32)
    })
}
