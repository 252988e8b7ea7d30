//! Reads the changes that the feature `unit-rules` adds.

use super::extras::IgnoredPenalties;
use super::{Extras, MortalTable, Use, Uses};
use crate::attack::sequence::better;
use crate::attack::sequence::rolls::OneDie;
use crate::attack::weapon::Delivery;
use crate::attack::{Change, Conditions, Effect, Roll, Stat, Volley, Weapon};

impl Extras {
    /// Whether a weapon meets any such effect, even one whose conditions do not hold.
    #[inline]
    pub(crate) fn are_possible(volley: &Volley<'_>, weapon: &Weapon<'_>) -> bool {
        has_any(weapon.effects) || has_any(volley.effects)
    }

    /// Those that apply to a weapon under these conditions.
    #[inline]
    pub(crate) fn of(volley: &Volley<'_>, weapon: &Weapon<'_>, when: Conditions) -> Option<Self> {
        Self::are_possible(volley, weapon).then(|| read(volley, weapon, when))
    }
}

/// A quick look, which spares most weapons [`read`].
#[inline]
fn has_any(effects: &[Effect<'_>]) -> bool {
    effects.iter().any(|effect| {
        effect.is_once()
            || !effect.rows.get().is_empty()
            || matches!(
                effect.change,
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
                    | Change::CriticalWoundMortalsInstead(_)
            )
    })
}

/// Gathers those that apply to a weapon under these conditions.
fn read(volley: &Volley<'_>, weapon: &Weapon<'_>, conditions: Conditions) -> Extras {
    let mut extras = Extras::default();
    let conditions = conditions.with(Conditions::OF_DICE);
    let mut for_each_batch = Uses::NONE;
    for effect in volley.effects_on(weapon, conditions) {
        match Use::of(effect.change) {
            Some(one) if effect.is_once() => extras.once = extras.once.and(one),
            Some(one) => for_each_batch = for_each_batch.and(one),
            None => {}
        }
        match weapon.delivery {
            Delivery::Ranged | Delivery::Melee => read_for_attacks(&mut extras, effect.change),
            Delivery::Mortal => read_for_mortal_wounds(&mut extras.mortal_table, effect.change),
            Delivery::MortalOnOne => {}
        }
    }
    // A batch changes one die of a roll at most, so where it has its own it leaves the shared one.
    extras.once = extras.once.without(for_each_batch);
    if volley.struck_row.get().is_none() {
        for effect in volley.effects_on_any_row(weapon, conditions) {
            extras.guarded_rows = extras.guarded_rows.with(effect.rows.get());
        }
    }
    // Precision picks nobody in a unit whose models are all characters, or none.
    let has = |character| (volley.target.models.iter()).any(|model| model.character == character);
    extras.criticals.are_precise &= has(true) && has(false);
    extras
}

/// Of two values that replace the same stat the better counts, as with `Adjust::Set`.
fn read_for_attacks(extras: &mut Extras, change: Change) {
    let Extras {
        overrides,
        limited,
        criticals,
        ..
    } = extras;
    match change {
        Change::IgnorePenalties(stat) => ignore(&mut overrides.ignored, stat),
        Change::SetSkill(skill) => keep_lower(&mut overrides.skill, skill),
        Change::SetAp(ap) => keep_lower(&mut overrides.ap, ap),
        Change::SetSave(save) => keep_lower(&mut overrides.save, save),
        Change::OverwatchHit(face) => keep_lower(&mut overrides.overwatch_hit, face),
        Change::CriticalWoundAp(better) => {
            criticals.better_ap = criticals.better_ap.saturating_add(better);
        }
        Change::CriticalWoundSetAp(ap) => keep_lower(&mut criticals.set_ap, ap),
        Change::CriticalWoundDamage(more) => {
            criticals.more_damage = criticals.more_damage.saturating_add(more);
        }
        Change::CriticalWoundPrecision => criticals.are_precise = true,
        Change::CriticalWoundMortals(wounds) => {
            criticals.mortals = better(criticals.mortals, wounds)
        }
        Change::CriticalWoundMortalsInstead(wounds) => {
            criticals.mortals = better(criticals.mortals, wounds);
            criticals.end_attack = true;
        }
        Change::CriticalIfHit(face) => keep_lower(&mut overrides.critical_if_hit, face),
        Change::CriticalIfWound(face) => keep_lower(&mut overrides.critical_if_wound, face),
        Change::RerollOneDie(Roll::Attacks) => overrides.attacks_die = Some(OneDie::Reroll),
        Change::RerollOneDie(Roll::Damage) => {
            overrides.damage_die = overrides.damage_die.or(Some(OneDie::Reroll));
        }
        Change::SetDieToSix(Roll::Damage) => overrides.damage_die = Some(OneDie::Six),
        Change::NullifyFailedSaves(saves) => {
            limited.nullified_saves = limited.nullified_saves.max(saves);
        }
        Change::SetDieToSix(Roll::Hit) => limited.six_to_hit = true,
        Change::SetDieToSix(Roll::Wound) => limited.six_to_wound = true,
        Change::SetDieToSix(Roll::Save) => limited.six_to_save = true,
        _ => {}
    }
}

fn read_for_mortal_wounds(table: &mut Option<MortalTable>, change: Change) {
    match change {
        Change::MortalWoundsFrom(face, wounds) => {
            let lines = &mut table.get_or_insert_default().from;
            if let Some(line) = lines.get_mut(usize::from(face.saturating_sub(1))) {
                *line = Some(better(line.unwrap_or(wounds), wounds));
            }
        }
        Change::MostMortalWounds(most) => keep_lower(&mut table.get_or_insert_default().most, most),
        _ => {}
    }
}

fn ignore(ignored: &mut IgnoredPenalties, stat: Stat) {
    match stat {
        Stat::Skill => ignored.skill = true,
        Stat::Hit => ignored.hit = true,
        Stat::Wound => ignored.wound = true,
        Stat::Strength => ignored.strength = true,
        Stat::Ap => ignored.ap = true,
        Stat::Damage => ignored.damage = true,
    }
}

fn keep_lower<T: Copy + Ord>(lowest: &mut Option<T>, value: T) {
    *lowest = Some(value.min(lowest.unwrap_or(value)));
}
