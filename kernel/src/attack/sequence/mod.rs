//! The rules of the attack sequence, one file for each step. Playing and solving share them.

mod abilities;
mod attacks;
mod conditions;
mod damage;
mod eligibility;
mod hit_roll;
mod lethal_hits;
mod modifiers;
mod once;
pub(super) mod one_die;
mod own_defences;
pub(super) mod rolls;
mod saving_throw;
mod wound_roll;

pub(super) use attacks::Attacks;
pub(super) use damage::{Damage, WoundKind};
pub use eligibility::Bar;
pub(super) use saving_throw::SavingThrow;
#[cfg(feature = "unit-rules")]
pub(super) use {abilities::better, modifiers::Modifiers, saving_throw::SaveKind};

use super::lineup::Lineup;
use super::unit_effects::{
    CriticalWounds, Extras, Gated, LimitedUses, MortalTable, Overrides, Use, Wears,
};
use super::weapon::{Delivery, MOST_ATTACKS};
use super::{Change, Condition, Conditions, Edition, Effect, Roll, Volley, Weapon};
use crate::dice::Amount;
use crate::error::require_range;
use crate::{Cause, Error};
use abilities::Abilities;
use hit_roll::HitChanges;
use lethal_hits::LethalHits;
use once::Once;
use own_defences::OwnDefences;
use rolls::Test;
use wound_roll::WoundRoll;

/// What a wound that gets through comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blow {
    Ordinary,
    /// A critical wound that is resolved apart from the others.
    Critical,
    /// One of the mortal wounds that a critical wound deals besides.
    ExtraMortal,
}

/// A weapon's attacks with every ability, effect and situation applied.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    /// Why it may not attack.
    pub(super) bar: Option<Bar>,
    pub(super) abilities: Abilities,
    pub(super) attacks: Attacks,
    /// `None` hits without a roll.
    pub(super) hit: Option<Test>,
    pub(super) lethal_hits: LethalHits,
    pub(super) wound: WoundRoll,
    pub(super) save: SavingThrow,
    pub(super) damage: Damage,
    pub(super) criticals: Gated<CriticalWounds>,
    /// The save against critical wounds, if they are saved apart from the others.
    pub(super) critical_save: Gated<Option<SavingThrow>>,
    pub(super) limited: Gated<LimitedUses>,
    pub(super) mortal_table: Gated<Option<MortalTable>>,
    pub(super) once: Gated<Once>,
    pub(super) own_defences: Gated<OwnDefences>,
}

impl Profile {
    pub(super) fn new(volley: &Volley<'_>, weapon: &Weapon<'_>) -> Self {
        let conditions = conditions::of(volley, weapon);
        match Extras::of(volley, weapon, conditions) {
            Some(extras) => {
                let mut profile = Self::with_extras(volley, weapon, conditions, Some(&extras));
                if !extras.guarded_rows.is_empty() {
                    profile.add_own_defences(extras.guarded_rows, volley, weapon);
                }
                if !weapon.is_mortal() {
                    profile.share(extras.once);
                }
                profile
            }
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
        let possible = conditions.with(Conditions::OF_DICE);
        if let Some(extras) = extras {
            profile.save.reprint(&extras.overrides);
            profile.limited = Gated::new(|| extras.limited);
            profile.mortal_table = Gated::new(|| extras.mortal_table);
            profile.criticals = Gated::new(|| extras.criticals);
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
            profile.bar = profile.bar.or(Some(Bar::OutOfRange));
        }
        if weapon.is_mortal() {
            return profile;
        }

        let mut criticals = profile.criticals.get();
        criticals.are_precise &= !profile.abilities.precision;
        profile.abilities.devastating_wounds &= !criticals.end_attack;
        profile.criticals = Gated::new(|| criticals);

        let attack = Circumstances {
            volley,
            conditions,
            abilities: profile.abilities,
            overrides: Gated::new(|| overrides.copied().unwrap_or_default()),
        };
        profile.bar = (profile.bar).or(eligibility::bar(&attack, || {
            weapon.has_large_bearer(&volley.attacker)
        }));
        if weapon.has_fixed_attacks(volley.edition) {
            profile.attacks.ignore_shared_modifiers(weapon, &attack);
        }
        profile.attacks.apply_abilities(&attack);
        profile.hit = hit_roll::test(weapon.skill, hit_changes, &attack);
        profile.lethal_hits = LethalHits::new(&attack);
        profile.wound.apply_abilities(&attack);
        profile.critical_save = Gated::new(|| {
            profile
                .save
                .against_criticals(weapon.ap, &criticals, &attack)
        });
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
            bar: None,
            abilities: Abilities::default(),
            attacks: Attacks::new(weapon.attacks, edition),
            hit: (weapon.skill > 0).then(|| Test::needing(weapon.skill.into())),
            lethal_hits: LethalHits::Absent,
            wound: WoundRoll::new(edition),
            save: SavingThrow::new(weapon.ap),
            damage: Damage::new(damage, edition),
            criticals: Gated::default(),
            critical_save: Gated::default(),
            limited: Gated::default(),
            mortal_table: Gated::default(),
            once: Gated::default(),
            own_defences: Gated::default(),
        }
    }

    /// Hands an effect to the step that it changes.
    fn apply(&mut self, effect: &Effect<'_>, hit: &mut HitChanges, edition: Edition) {
        let when = effect.when;
        match effect.change {
            Change::Gain(ability) => self.abilities.gain(ability),
            Change::CannotAttack => self.bar = Some(Bar::Forbidden),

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
            #[cfg(feature = "unit-rules")]
            Change::SaveRoll(more) => self.save.add_to_roll(more),
            Change::Invulnerable(needs) => self.save.add_invulnerable(needs),
            Change::Reroll(Roll::Save, reroll) => self.save.add_reroll(reroll, when),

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
            | Change::RerollOneDie(_)
            | Change::CriticalIfHit(_)
            | Change::CriticalIfWound(_)
            | Change::CriticalWoundAp(_)
            | Change::CriticalWoundSetAp(_)
            | Change::CriticalWoundDamage(_)
            | Change::CriticalWoundPrecision
            | Change::CriticalWoundMortals(_)
            | Change::CriticalWoundMortalsInstead(_) => {}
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
        require_range!("damage after modifiers", self.most_damage(), 0, 1000);
        if self.save.has_conflicting_rerolls() {
            return Err(Cause::ConflictingSaveRerolls.error());
        }
        Ok(most as usize)
    }

    /// The most damage of any one wound.
    pub(super) fn most_damage(&self) -> u32 {
        let extra_mortal = u32::from(self.criticals.get().has_mortals());
        let to_guarded = self.own_defences.get().most_damage;
        (self.damage_of(Blow::Critical).most())
            .max(extra_mortal)
            .max(to_guarded)
    }

    /// Whether a mortal wound that gets through does just what an ordinary one does, to every model.
    pub(super) fn treats_mortals_alike(&self) -> bool {
        self.damage.treats_mortals_alike() && !self.own_defences.get().treat_mortals_apart
    }

    /// The damage to models that have no defences of their own.
    fn damage_of(&self, blow: Blow) -> Damage {
        let criticals = self.criticals.get();
        match blow {
            Blow::Critical if criticals.more_damage > 0 => self.damage.plus(criticals.more_damage),
            Blow::Ordinary | Blow::Critical => self.damage,
            Blow::ExtraMortal => self.damage.of_one_mortal_wound(),
        }
    }

    /// Whether critical wounds are saved with the others, and deal their damage as those do.
    pub(super) fn saves_criticals_alike(&self) -> bool {
        !self.abilities.devastating_wounds
            && self.critical_save.get().is_none()
            && !self.criticals.get().end_attack
    }

    /// Whether critical wounds deal mortal wounds.
    pub(super) fn has_mortal_criticals(&self) -> bool {
        self.abilities.devastating_wounds || self.criticals.get().has_mortals()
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
            && self.critical_save == other.critical_save
            && self.criticals == other.criticals
            && self.limited == other.limited
            && self.once.get().offered == other.once.get().offered
            // One die cannot be shared between different rolls for attacks.
            && (!self.once.get().offered.has(Use::RerollAttacks) || self.attacks == other.attacks)
    }

    /// Whether an effect of unit rules makes one die depend on those before it.
    #[inline(always)]
    pub(super) fn has_ordered_dice(&self, lineup: &Lineup) -> bool {
        self.limited != Gated::default()
            || self.criticals != Gated::default()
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
        self.bar.is_none() && weapon.count > 0 && !self.attacks.are_none()
    }
}

impl Volley<'_> {
    /// Whether a weapon may attack in this situation.
    pub fn can_use(&self, weapon: &Weapon<'_>) -> bool {
        Profile::new(self, weapon).bar.is_none()
    }

    /// The ways in which its weapons can wear out the target's defences.
    pub(super) fn wears(&self, lineup: &Lineup) -> Wears {
        let nullified = self
            .weapons
            .iter()
            .filter(|weapon| Extras::are_possible(self, weapon))
            .map(|weapon| {
                Profile::new(self, weapon)
                    .limited
                    .get()
                    .most_nullified_saves()
            });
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
