//! The rules of the attack sequence, one file for each step. Playing and solving share them.

mod abilities;
mod attacks;
mod damage;
mod eligibility;
mod hit_roll;
mod lethal_hits;
mod modifiers;
pub(super) mod rolls;
mod saving_throw;
mod wound_roll;

pub(super) use attacks::Attacks;
pub(super) use damage::{Damage, WoundKind};
pub(super) use saving_throw::SavingThrow;

use super::lineup::Lineup;
use super::unit_effects::{Extras, Gated, LimitedUses, MortalTable, Overrides, Wears};
use super::weapon::{Delivery, MOST_ATTACKS};
use super::{Ability, Change, Condition, Conditions, Edition, Effect, Roll, Volley, Weapon};
use crate::dice::Amount;
use crate::error::require_range;
use crate::{Cause, Error};
use abilities::Abilities;
use hit_roll::HitChanges;
use lethal_hits::LethalHits;
use rolls::Test;
use wound_roll::WoundRoll;

/// A weapon's attacks with every ability, effect and situation applied.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub(super) can_attack: bool,
    pub(super) abilities: Abilities,
    pub(super) attacks: Attacks,
    /// `None` hits without a roll.
    pub(super) hit: Option<Test>,
    pub(super) lethal_hits: LethalHits,
    pub(super) wound: WoundRoll,
    pub(super) save: SavingThrow,
    pub(super) damage: Damage,
    /// The save against critical wounds, if they have one of their own.
    pub(super) critical_save: Gated<Option<SavingThrow>>,
    pub(super) limited: Gated<LimitedUses>,
    pub(super) mortal_table: Gated<Option<MortalTable>>,
}

impl Profile {
    pub(super) fn new(volley: &Volley<'_>, weapon: &Weapon<'_>) -> Self {
        let conditions = conditions(volley, weapon);
        match Extras::of(volley, weapon, conditions) {
            Some(extras) => Self::with_extras(volley, weapon, conditions, Some(&extras)),
            None => Self::with_extras(volley, weapon, conditions, None),
        }
    }

    // Inlined, so that weapons without extras get a copy that never asks about them.
    #[inline(always)]
    fn with_extras(
        volley: &Volley<'_>,
        weapon: &Weapon<'_>,
        conditions: Conditions,
        extras: Option<&Extras>,
    ) -> Self {
        let mut profile = Self::as_printed(weapon, volley.edition);
        // Whether these hold is not known until the dice are rolled, so both cases are prepared.
        let possible = conditions
            .and(Condition::Stronger)
            .and(Condition::NotStronger)
            .and(Condition::Mortal);
        if let Some(extras) = extras {
            profile.save.reprint(&extras.overrides);
            profile.limited = Gated::new(|| extras.limited);
            profile.mortal_table = Gated::new(|| extras.mortal_table);
        }
        let overrides = extras.map(|extras| &extras.overrides);
        let mut hit_changes = HitChanges::NONE;
        for effect in volley.effects_on(weapon, possible) {
            if overrides.is_some_and(|it| it.ignored.include(effect.change, weapon)) {
                continue;
            }
            if !weapon.is_mortal() || matches!(effect.change, Change::FeelNoPain(_)) {
                profile.apply(effect, &mut hit_changes, volley.edition);
            }
        }
        #[cfg(feature = "unit-rules")]
        if !volley.is_in_range(weapon) {
            profile.can_attack = false;
        }
        if weapon.is_mortal() {
            return profile;
        }

        let attack = Circumstances {
            volley,
            conditions,
            abilities: profile.abilities,
            overrides: Gated::new(|| overrides.copied().unwrap_or_default()),
        };
        profile.can_attack &= eligibility::allows(&attack);
        profile.attacks.apply_abilities(&attack);
        profile.hit = hit_roll::test(weapon.skill, hit_changes, &attack);
        profile.lethal_hits = LethalHits::new(&attack);
        profile.wound.apply_abilities(&attack);
        profile.critical_save = Gated::new(|| profile.save.against_criticals(&attack));
        profile.save.apply_situation(&attack);
        profile.damage.apply_abilities(&attack);
        profile
    }

    fn as_printed(weapon: &Weapon<'_>, edition: Edition) -> Self {
        let damage = match weapon.delivery {
            // They land one at a time.
            Delivery::Mortal => Amount::fixed(1),
            Delivery::Ranged | Delivery::Melee | Delivery::MortalOnOne => weapon.damage,
        };
        Self {
            can_attack: true,
            abilities: Abilities::default(),
            attacks: Attacks::new(weapon.attacks, edition),
            hit: (weapon.skill > 0).then(|| Test::needing(weapon.skill.into())),
            lethal_hits: LethalHits::Absent,
            wound: WoundRoll::new(edition),
            save: SavingThrow::new(weapon.ap),
            damage: Damage::new(damage, edition),
            critical_save: Gated::default(),
            limited: Gated::default(),
            mortal_table: Gated::default(),
        }
    }

    /// Hands an effect to the step that it changes.
    fn apply(&mut self, effect: &Effect<'_>, hit: &mut HitChanges, edition: Edition) {
        let when = effect.when;
        match effect.change {
            Change::Gain(ability) => self.abilities.gain(ability),
            Change::CannotAttack => self.can_attack = false,

            Change::Attacks(adjust) => self.attacks.modifiers.add(adjust),
            Change::Reroll(Roll::Attacks, reroll) => self.attacks.rolled.rerolls.add(reroll),

            Change::Skill(better) => hit.skill.add(better),
            Change::Hit(more) => hit.roll.add(more),
            Change::CriticalHit(face) => hit.critical = hit.critical.min(face),
            Change::Reroll(Roll::Hit, reroll) => hit.rerolls.add(reroll),

            Change::Strength(adjust) => self.wound.strength.add(adjust),
            Change::Toughness(adjust) => self.wound.toughness.add(adjust),
            Change::Wound(more) => self.wound.add_modifier(more, when),
            Change::CriticalWound(face) => self.wound.add_critical(face, when),
            Change::Reroll(Roll::Wound, reroll) => self.wound.add_reroll(reroll, when),

            Change::Ap(better) => self.save.improve_ap(better),
            Change::Save(better) => self.save.improve_armour(better),
            Change::SaveUpTo(best) => self.save.improve_armour_up_to(best),
            Change::Invulnerable(needs) => self.save.add_invulnerable(needs),
            Change::Reroll(Roll::Save, reroll) => self.save.rerolls.add(reroll),

            Change::Damage(adjust) => self.damage.modify(adjust),
            Change::AllocatedDamage(adjust) => self.damage.modify_when_allocated(adjust, edition),
            Change::FeelNoPain(needs) => self.damage.add_feel_no_pain(needs, when),
            Change::Reroll(Roll::Damage, reroll) => self.damage.rolled.rerolls.add(reroll),

            // `Extras` has read the rest.
            #[cfg(feature = "unit-rules")]
            Change::MortalWoundsFrom(..)
            | Change::MostMortalWounds(_)
            | Change::IgnorePenalties(_)
            | Change::SetSkill(_)
            | Change::SetAp(_)
            | Change::SetSave(_)
            | Change::OverwatchHit(_)
            | Change::NullifyFailedSaves(_)
            | Change::SetDieToSix(_)
            | Change::CriticalWoundAp(_) => {}
            // The volley measures with it.
            #[cfg(feature = "unit-rules")]
            Change::Range(_) => {}
        }
    }

    /// The most attacks that a weapon row can make, if the kernel can resolve them.
    pub(super) fn most_attacks(&self, weapon: &Weapon<'_>) -> Result<usize, Error> {
        let most = if self.has_attacks(weapon) {
            self.attacks.most().saturating_mul(weapon.count.into())
        } else {
            0
        };
        require_range!("the most attacks of one weapon line", most, 0, MOST_ATTACKS);
        require_range!("damage after modifiers", self.damage.most(), 0, 1000);
        if self.save.rerolls.single && self.save.rerolls.ones {
            return Err(Cause::ConflictingSaveRerolls.error());
        }
        Ok(most as usize)
    }

    /// Whether attacks, once they are counted, go through every step alike.
    pub(super) fn resolves_like(&self, other: &Self) -> bool {
        self.hit == other.hit
            && self.lethal_hits == other.lethal_hits
            && self.wound == other.wound
            && self.save == other.save
            && self.damage == other.damage
            && self.abilities.sustained_hits == other.abilities.sustained_hits
            && self.abilities.devastating_wounds == other.abilities.devastating_wounds
            && self.abilities.precision == other.abilities.precision
            && self.critical_save.get() == other.critical_save.get()
            && self.limited.get() == other.limited.get()
    }

    /// Whether an effect of unit rules makes one die depend on those before it.
    #[inline(always)]
    pub(super) fn has_ordered_dice(&self, lineup: &Lineup) -> bool {
        self.limited.get() != LimitedUses::default()
            || self.critical_save.get().is_some()
            || lineup.fragile_model().is_some()
    }

    /// Whether one die of some roll may be re-rolled in each batch.
    pub(super) fn has_single_reroll(&self) -> bool {
        self.attacks.rolled.has_single()
            || self.hit.is_some_and(|test| test.rerolls.single)
            || self.wound.has_single_reroll()
            || self.save.rerolls.single
            || self.damage.rolled.has_single()
    }

    pub(super) fn has_attacks(&self, weapon: &Weapon<'_>) -> bool {
        self.can_attack && weapon.count > 0 && !self.attacks.are_none()
    }
}

impl Volley<'_> {
    /// Whether a weapon may attack in this situation.
    pub fn can_use(&self, weapon: &Weapon<'_>) -> bool {
        Profile::new(self, weapon).can_attack
    }

    /// The ways in which its weapons can wear out the target's defences.
    pub(super) fn wears(&self, lineup: &Lineup) -> Wears {
        let nullified = self
            .weapons
            .iter()
            .filter(|weapon| Extras::are_possible(self, weapon))
            .map(|weapon| Profile::new(self, weapon).limited.get().nullified_saves);
        Wears {
            most_nullified: nullified.max().unwrap_or(0),
            has_fragile_save: lineup.fragile_model().is_some(),
        }
    }
}

/// What the steps may ask about an attack.
struct Circumstances<'a> {
    volley: &'a Volley<'a>,
    conditions: Conditions,
    abilities: Abilities,
    overrides: Gated<Overrides>,
}

impl Circumstances<'_> {
    fn is(&self, condition: Condition) -> bool {
        self.conditions.has(condition)
    }

    /// Whether it is a ranged attack, and the condition holds.
    fn is_shooting(&self, condition: Condition) -> bool {
        self.is(Condition::Ranged) && self.is(condition)
    }

    fn is_tenth(&self) -> bool {
        self.volley.edition == Edition::Tenth
    }

    fn target_has_cover(&self) -> bool {
        let is_covered = self.is_shooting(Condition::Cover)
            || self.is_shooting(Condition::Unseen)
            || (self.is_shooting(Condition::Stealth) && !self.is_tenth());
        is_covered && !self.abilities.ignores_cover
    }
}

/// The situation, and what follows from the weapon itself.
fn conditions(volley: &Volley<'_>, weapon: &Weapon<'_>) -> Conditions {
    #[cfg(feature = "unit-rules")]
    let situation = volley.situation_for(weapon);
    #[cfg(not(feature = "unit-rules"))]
    let situation = volley.situation;
    let basic = situation
        .and_if(weapon.is_melee(), Condition::Melee)
        .and_if(weapon.is_ranged(), Condition::Ranged);
    let has_anti = weapon
        .effects
        .iter()
        .any(|effect| matches!(effect.change, Change::Gain(Ability::Anti(_))));
    let mut conditions = basic.and_if(has_anti, Condition::Anti);
    for effect in volley.effects_on(weapon, basic) {
        let is_psychic = effect.change == Change::Gain(Ability::Psychic);
        let is_rapid_fire = matches!(effect.change, Change::Gain(Ability::RapidFire(_)));
        conditions = conditions
            .and_if(is_psychic, Condition::Psychic)
            .and_if(is_rapid_fire, Condition::RapidFire);
    }
    conditions
}
