//! The clauses of a rule so far, and what `instead` does to them.

use super::Doubt;
use super::mortals::{self, Row};
use crate::wh40k::units::{ChangeSpec, ClauseSpec, EffectSpec, step_of};
use wargauge_kernel::attack::{Adjust, Change};

/// Starts the name of an option that the rule does not name.
pub(super) const UNNAMED: char = '#';

/// A clause that gives one thing.
struct Draft {
    clause: ClauseSpec,
    /// The step as the rule states it. The clause holds only what it adds to a step that it replaces.
    stated: Option<i8>,
    roll: Option<usize>,
}

#[derive(Default)]
pub(super) struct Drafts {
    all: Vec<Draft>,
}

fn effect_of(clause: &ClauseSpec) -> Option<&EffectSpec> {
    clause.effects.first().or(clause.defences.first())
}

/// What a clause adds to a stat or a roll, if that is what it does.
fn bonus_of(clause: &ClauseSpec) -> Option<i8> {
    match step_of(effect_of(clause)?.change.plain()?)? {
        Adjust::Add(more) => Some(more),
        Adjust::Set(_) | Adjust::Multiply(_) | Adjust::Divide(_) => None,
    }
}

/// The change that adds this much to the same stat or roll.
fn with_bonus(change: Change, more: i8) -> Change {
    match change {
        Change::Attacks(_) => Change::Attacks(Adjust::Add(more)),
        Change::Strength(_) => Change::Strength(Adjust::Add(more)),
        Change::Toughness(_) => Change::Toughness(Adjust::Add(more)),
        Change::Damage(_) => Change::Damage(Adjust::Add(more)),
        Change::AllocatedDamage(_) => Change::AllocatedDamage(Adjust::Add(more)),
        Change::Skill(_) => Change::Skill(more),
        Change::Hit(_) => Change::Hit(more),
        Change::Wound(_) => Change::Wound(more),
        Change::Ap(_) => Change::Ap(more),
        Change::Save(_) => Change::Save(more),
        Change::CriticalWoundAp(_) => Change::CriticalWoundAp(more),
        other => other,
    }
}

/// Whether two clauses change the same thing, so that one can be a better form of the other.
fn are_of_a_kind(one: &ClauseSpec, other: &ClauseSpec) -> bool {
    let (Some(own), Some(theirs)) = (effect_of(one), effect_of(other)) else {
        return false;
    };
    let are_alike = match (&own.change, &theirs.change) {
        (ChangeSpec::Ability(own), ChangeSpec::Ability(theirs)) => {
            own.split(' ').next() == theirs.split(' ').next()
        }
        (own, theirs) => own.written().0 == theirs.written().0,
    };
    are_alike && one.effects.len() == other.effects.len()
}

fn tests(test: &str) -> impl Iterator<Item = &str> {
    test.split(" & ").filter(|part| !part.is_empty())
}

impl Drafts {
    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn has_a_table(&self) -> bool {
        self.all.iter().any(|draft| draft.roll.is_some())
    }

    pub(super) fn add(&mut self, clause: ClauseSpec) {
        self.all.push(Draft {
            stated: bonus_of(&clause),
            clause,
            roll: None,
        });
    }

    pub(super) fn add_row(&mut self, row: Row) -> Result<(), Doubt> {
        let is_its_table = |draft: &&mut Draft| row.roll.is_some() && draft.roll == row.roll;
        if let Some(table) = self.all.iter_mut().find(is_its_table) {
            return mortals::merge(&mut table.clause, &row.clause);
        }
        self.all.push(Draft {
            clause: row.clause,
            stated: None,
            roll: row.roll,
        });
        Ok(())
    }

    /// Makes the clauses from `start` on stand in for those from `replaced` up to it.
    pub(super) fn replace(&mut self, replaced: usize, start: usize) -> Result<(), Doubt> {
        let (earlier, later) = self.all.split_at_mut(start);
        let earlier = &mut earlier[replaced..];
        let mut has_replaced = false;
        for new in later.iter_mut() {
            let is_its_like = |old: &&mut Draft| are_of_a_kind(&old.clause, &new.clause);
            if let Some(old) = earlier.iter_mut().rfind(is_its_like) {
                improve(old, new)?;
                has_replaced = true;
            }
        }
        if has_replaced || start == 0 {
            return Ok(());
        }
        // Something of another kind can only take its place against other enemies.
        let new = later.first().ok_or(Doubt::Instead)?;
        let are_all_apart = earlier.iter_mut().all(|old| keep_apart(old, new));
        (are_all_apart && !earlier.is_empty())
            .then_some(())
            .ok_or(Doubt::Instead)
    }

    /// The finished clauses. Those with the same limits are joined, and unnamed options named.
    pub(super) fn finish(self) -> Vec<ClauseSpec> {
        let mut clauses: Vec<ClauseSpec> = Vec::new();
        for Draft { clause, .. } in self.all {
            let is_plain = |clause: &ClauseSpec| {
                clause.wounds.is_none()
                    && clause.mortal_wounds.is_none()
                    && !clause.critical_precision
            };
            let like = clauses
                .iter_mut()
                .find(|like| is_plain(&clause) && like.limits() == clause.limits());
            match like {
                Some(like) => {
                    like.effects.extend(clause.effects);
                    like.defences.extend(clause.defences);
                    like.traits.extend(clause.traits);
                }
                None => clauses.push(clause),
            }
        }
        for index in 0..clauses.len() {
            let unnamed = clauses[index].option.clone();
            if unnamed.starts_with(UNNAMED) {
                let name = clauses[index].gifts_in_words();
                let is_taken = clauses.iter().any(|clause| clause.option == name);
                let name = if is_taken {
                    format!("{name} ({})", index + 1)
                } else {
                    name
                };
                for clause in clauses.iter_mut().filter(|clause| clause.option == unnamed) {
                    clause.option.clone_from(&name);
                }
            }
        }
        clauses
    }
}

/// Of two re-rolls, saves or abilities the better counts anyway. Steps add up, so the new one gives the difference.
fn improve(old: &mut Draft, new: &mut Draft) -> Result<(), Doubt> {
    let (Some(old_step), Some(new_step)) = (old.stated, new.stated) else {
        return match old.stated.is_some() || new.stated.is_some() {
            true => Err(Doubt::Instead),
            false => Ok(()),
        };
    };
    if keep_apart(old, new) {
        return Ok(());
    }
    let is_implied =
        |own: &str, more: &str| tests(own).all(|test| tests(more).any(|same| same == test));
    let (before, after) = (&old.clause, &mut new.clause);
    if !is_implied(&before.enemy, &after.enemy) || !is_implied(&before.unit, &after.unit) {
        return Err(Doubt::Instead);
    }
    after.switch |= before.switch;
    if after.needs.is_empty() {
        after.needs.clone_from(&before.needs);
    }
    let difference = new_step.checked_sub(old_step).ok_or(Doubt::Instead)?;
    for effect in after.effects.iter_mut().chain(&mut after.defences) {
        if let ChangeSpec::Plain(change) = &mut effect.change {
            *change = with_bonus(*change, difference);
        }
    }
    Ok(())
}

/// Where only one test of the enemy tells two cases apart, keeps the old one from the new one's enemies.
fn keep_apart(old: &mut Draft, new: &Draft) -> bool {
    let (before, after) = (&mut old.clause, &new.clause);
    let mut added = tests(&after.enemy).filter(|&test| tests(&before.enemy).all(|own| own != test));
    let (Some(test), None) = (added.next(), added.next()) else {
        return false;
    };
    let same_otherwise = ClauseSpec {
        enemy: before.enemy.clone(),
        ..after.limits()
    };
    if same_otherwise != before.limits() {
        return false;
    }
    let negated = crate::wh40k::wording::syntax::negated(test);
    before.enemy = tests(&before.enemy)
        .chain([&*negated])
        .collect::<Vec<_>>()
        .join(" & ");
    true
}
