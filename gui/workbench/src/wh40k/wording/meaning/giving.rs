//! Turns one gift of a statement into a clause.

use super::Doubt;
use super::cast::{Cast, OWN_UNIT, Reference, Side, Volley};
use super::checks::{Check, known_checks, without};
use super::limiting::{Ends, limited};
use super::scope::{Frame, Scope};
use crate::wh40k::units::{ChangeSpec, ClauseSpec, EffectSpec, Trait, step_of};
use crate::wh40k::wording::syntax::{Gift, Party};
use wargauge_kernel::attack::rules::{Fact, Recipient};
use wargauge_kernel::attack::{Ability, Adjust, Change, Condition, Reroll, Roll};

/// Whether a gift is a model's, as a save is, and not an attack's.
pub(super) fn is_for_models(gift: &Gift) -> bool {
    match gift {
        Gift::Change(change) => matches!(
            change.plain(),
            Some(
                Change::Toughness(_)
                    | Change::Save(_)
                    | Change::SaveRoll(_)
                    | Change::SaveUpTo(_)
                    | Change::SetSave(_)
                    | Change::Invulnerable(_)
                    | Change::FeelNoPain(_)
                    | Change::Reroll(Roll::Save, _)
                    | Change::SetDieToSix(Roll::Save)
            )
        ),
        Gift::Trait(_)
        | Gift::Wounds(_)
        | Gift::NoCover
        | Gift::NoInvulnerable
        | Gift::SeenOnlyWithin(_)
        | Gift::LoneOperative(_)
        | Gift::NoSaveReroll => true,
        Gift::Chosen
        | Gift::AllOffered
        | Gift::RerollOfThat
        | Gift::SixForThat
        | Gift::MoreRapidFire(_)
        | Gift::Again(_)
        | Gift::Carries(_) => false,
    }
}

/// The clauses that give something to the attacks of a volley, or to their target: one for each way
/// in which its conditions can hold.
pub(super) fn clauses(
    gift: &Gift,
    volley: &Volley,
    scope: &Scope,
    cast: &Cast,
) -> Result<Vec<ClauseSpec>, Doubt> {
    let is_defence = cast.maker(volley).ok_or(Doubt::WhoGains)? == Side::Enemy;
    let (recipient, enemy) = match is_defence {
        true => (volley.at.as_ref(), volley.by.as_ref()),
        false => (volley.by.as_ref(), volley.at.as_ref()),
    };
    let is_on = |party: Option<&Reference>, side| {
        party.is_none_or(|party| cast.side(party.index) == Some(side))
    };
    if !is_on(recipient, Side::Own) || !is_on(enemy, Side::Enemy) {
        return Err(Doubt::WhoGains);
    }
    let ends = Ends {
        recipient,
        enemy,
        is_defence,
    };
    let ways = limited(&ends, volley, scope, cast)?;
    if let Gift::Carries(weapon) = gift {
        return Ok(unarmed(weapon, &ways));
    }
    let is_own = recipient.is_some_and(|own| cast.is_own(own.index));
    let given = |mut clause: ClauseSpec| {
        if is_defence && !clause.weapons.is_empty() {
            return Err(Doubt::NoSuchEffect);
        }
        if scope.has(|frame| matches!(frame, Frame::Critical { .. })) {
            return on_critical(gift, is_defence, clause, scope);
        }
        match (gift, is_defence) {
            (Gift::Change(change), _) => {
                let mut effect = EffectSpec::new(as_meant(change, volley, scope)?);
                if scope.has(|frame| {
                    matches!(
                        frame,
                        Frame::Rolling {
                            is_invulnerable: true,
                            ..
                        }
                    )
                }) {
                    effect = effect.only(Condition::Invulnerable);
                }
                add_effect(effect, is_defence, is_own, &mut clause)?;
            }
            (Gift::NoInvulnerable, true) if scope.failed_save().is_some() => {
                clause = ClauseSpec {
                    who: clause.who,
                    traits: vec![Trait::FragileInvulnerable],
                    ..ClauseSpec::default()
                };
            }
            _ => add_other(gift, is_defence, &mut clause)?,
        }
        clause.to_kernel(None).map_err(|_| Doubt::NoSuchEffect)?;
        Ok(clause)
    };
    ways.into_iter().map(given).collect()
}

fn add_other(gift: &Gift, is_defence: bool, clause: &mut ClauseSpec) -> Result<(), Doubt> {
    match (gift, is_defence) {
        (Gift::NoCover, false) => clause.effects = vec![EffectSpec::ability("Ignores Cover")],
        (&Gift::MoreRapidFire(more), false) => {
            let more = EffectSpec::new(Change::Attacks(Adjust::Add(more)));
            clause.effects = vec![more.only(Condition::HalfRange)];
        }
        (&Gift::Again(phase), false) => {
            clause.again = true;
            Check::When(phase).add_to(clause);
            Check::Provided(String::new()).add_to(clause);
        }
        (&Gift::Trait(held), true) => clause.traits = vec![held],
        (&Gift::Wounds(step), true) => clause.wounds = Some(step),
        (&Gift::SeenOnlyWithin(inches), true) => {
            clause.traits = vec![Trait::Hidden];
            Check::Fact(Fact::Beyond(inches)).add_to(clause);
        }
        (&Gift::LoneOperative(inches), true) => {
            add_other(&Gift::SeenOnlyWithin(inches), is_defence, clause)?;
            if clause.who == Recipient::Model {
                Check::Fact(Fact::ModelsAtMost(1)).add_to(clause);
            }
        }
        _ => return Err(Doubt::NoSuchEffect),
    }
    Ok(())
}

/// A weapon that a unit has only at times is among its others, and makes no attacks at any other time.
fn unarmed(weapon: &str, armed: &[ClauseSpec]) -> Vec<ClauseSpec> {
    let always = ClauseSpec {
        weapons: weapon.to_owned(),
        effects: vec![EffectSpec::new(Change::Attacks(Adjust::Set(0)))],
        ..ClauseSpec::default()
    };
    match armed {
        [way] if !way.switch && known_checks(way).len() == 1 => {
            without(&always, way).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn on_critical(
    gift: &Gift,
    is_defence: bool,
    mut clause: ClauseSpec,
    scope: &Scope,
) -> Result<ClauseSpec, Doubt> {
    let (Gift::Change(change), false) = (gift, is_defence) else {
        return Err(Doubt::NoSuchEffect);
    };
    let is_precision = change.gives(Ability::Precision);
    if !scope.has(|frame| *frame == Frame::Critical { is_wound: true }) {
        clause.critical_precision = true;
        return is_precision.then_some(clause).ok_or(Doubt::NoSuchEffect);
    }
    let change = match change.plain() {
        None if is_precision => Change::CriticalWoundPrecision,
        Some(Change::Ap(more)) => Change::CriticalWoundAp(more),
        Some(Change::SetAp(ap)) => Change::CriticalWoundSetAp(ap),
        Some(Change::Damage(Adjust::Add(more @ 1..))) => Change::CriticalWoundDamage(more),
        Some(mortals @ Change::CriticalWoundMortals(_)) => mortals,
        _ => return Err(Doubt::NoSuchEffect),
    };
    clause.effects = vec![EffectSpec::new(change)];
    clause.to_kernel(None).map_err(|_| Doubt::NoSuchEffect)?;
    Ok(clause)
}

/// The change that a statement makes, given how often and to which attacks it is said to happen.
fn as_meant(stated: &ChangeSpec, volley: &Volley, scope: &Scope) -> Result<ChangeSpec, Doubt> {
    let change = stated.plain();
    let uses = scope.frames.iter().filter_map(|frame| match frame {
        Frame::LimitedUse(uses) => Some(*uses),
        _ => None,
    });
    let uses = uses.max();
    let is_limited = uses.is_some();
    if change == Some(Change::Damage(Adjust::Set(0))) {
        // The defender sees the save before choosing the attack, and so chooses one that failed.
        let is_once = is_limited || scope.has(|frame| matches!(frame, Frame::Provided(_)));
        let lasts = scope.has(|frame| matches!(frame, Frame::Until { .. }));
        let is_after_save = scope
            .rolling()
            .is_some_and(|(rolls, _)| rolls == [Roll::Save]);
        let is_known = volley.are_allocated || is_after_save || scope.failed_save().is_some();
        return match is_once && is_known && (is_limited || !lasts) {
            true => Ok(Change::NullifyFailedSaves(uses.unwrap_or(1)).into()),
            false => Err(Doubt::NoSuchEffect),
        };
    }
    if scope.failed_save().is_some() {
        return Err(Doubt::NoSuchEffect);
    }
    // A limited use with no duration changes one attack, and not all of them.
    let lasts = scope.has(|frame| matches!(frame, Frame::Until { .. } | Frame::Phase(_)));
    let sets_a_six = matches!(change, Some(Change::SetDieToSix(_)));
    let is_for_one_die = sets_a_six || matches!(change, Some(Change::Reroll(_, Reroll::Single)));
    let is_per_attack = scope.trigger().is_some() || matches!(change, Some(Change::Reroll(..)));
    let is_for_one_attack = is_limited && is_per_attack && !lasts;
    let is_stray_hit = matches!(change, Some(Change::OverwatchHit(_)))
        && !volley.when.contains(&Condition::Overwatch)
        && !scope.has(|frame| *frame == Frame::Overwatch);
    let is_for_each_attack = is_for_one_die && scope.trigger().is_some() && !is_limited;
    if is_for_one_attack && !is_for_one_die || is_stray_hit || is_for_each_attack && sets_a_six {
        return Err(Doubt::NoSuchEffect);
    }
    Ok(match change {
        Some(Change::Damage(step)) if volley.are_allocated => Change::AllocatedDamage(step).into(),
        // One die of each attack is all its dice.
        Some(Change::Reroll(roll, _)) if is_for_each_attack => {
            Change::Reroll(roll, Reroll::Failures).into()
        }
        _ => stated.clone(),
    })
}

/// A rule that would help the enemy has most likely been misread.
fn add_effect(
    mut effect: EffectSpec,
    is_defence: bool,
    is_own: bool,
    clause: &mut ClauseSpec,
) -> Result<(), Doubt> {
    let change = effect.change.plain();
    let step = change.and_then(step_of);
    let is_hazard = effect.change.gives(Ability::Hazardous);
    let is_for_target = is_for_models(&Gift::Change(effect.change.clone()))
        || matches!(change, Some(Change::NullifyFailedSaves(_)));
    let is_worse = is_hazard || matches!(step, Some(Adjust::Add(..0) | Adjust::Divide(_)));
    let is_either =
        matches!(step, Some(Adjust::Set(_))) || matches!(change, Some(Change::SetAp(_)));
    let helps_attacker = is_worse == is_for_target;
    let is_own_drawback = is_worse && (is_own || is_hazard) && is_for_target == is_defence;
    if helps_attacker == is_defence && !is_either && !is_own_drawback {
        return Err(Doubt::WhoGains);
    }
    if is_defence && matches!(change, Some(Change::Damage(Adjust::Add(0..)))) {
        return Err(Doubt::WhoGains);
    }
    // Only Feel No Pain stops mortal wounds, so that condition is the effect's own.
    if let Some(index) = clause
        .when
        .iter()
        .position(|&when| when == Condition::Mortal)
    {
        effect.when.push(clause.when.remove(index));
        clause
            .when
            .retain(|when| !matches!(when, Condition::Melee | Condition::Ranged));
    }
    if is_defence {
        clause.defences.push(effect);
    } else {
        clause.effects.push(effect);
    }
    Ok(())
}

pub(super) fn own_unit() -> Reference {
    Reference {
        index: OWN_UNIT,
        more: Party::default(),
    }
}
