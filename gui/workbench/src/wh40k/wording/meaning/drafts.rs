//! The clauses of a rule so far, and what `instead` does to them.

use super::Doubt;
use super::checks::{known_checks, without};
use super::mortals::{self, Rows};
use super::options;
use crate::wh40k::units::{ChangeSpec, ClauseSpec, EffectSpec, MortalSpec, step_of};
use crate::wh40k::wording::grammar::TEST;
use itertools::Itertools;
use wargauge_kernel::attack::{Adjust, Change, Reroll};

/// A clause that gives one thing.
#[derive(Clone)]
struct Draft {
    clause: ClauseSpec,
    /// The step as the rule states it. The clause holds only what it adds to a step that it replaces.
    stated: Option<i8>,
    roll: Option<usize>,
}

#[derive(Default)]
pub(super) struct Drafts {
    all: Vec<Draft>,
    /// Mortal wounds on the rule's own unit, with how many drafts came before them.
    self_harm: Option<(usize, MortalSpec)>,
}

fn effect_of(clause: &ClauseSpec) -> Option<&EffectSpec> {
    clause.effects.first().or(clause.defences.first())
}

/// What a clause adds to a stat or a roll, if that is what it does.
pub(super) fn bonus_of(clause: &ClauseSpec) -> Option<i8> {
    match step_of(effect_of(clause)?.change.plain()?)? {
        Adjust::Add(more) => Some(more),
        Adjust::Set(_) | Adjust::Multiply(_) | Adjust::Divide(_) => None,
    }
}

/// Makes a clause add this much to its stat or roll.
pub(super) fn set_bonus(clause: &mut ClauseSpec, more: i8) {
    for effect in clause.effects.iter_mut().chain(&mut clause.defences) {
        if let ChangeSpec::Plain(change) = &mut effect.change {
            *change = with_bonus(*change, more);
        }
    }
}

/// Whether a clause gives more if it holds twice. Of two abilities, saves or re-rolls only one counts.
pub(super) fn adds_up(clause: &ClauseSpec) -> bool {
    let step = effect_of(clause).and_then(|effect| step_of(effect.change.plain()?));
    step.or(clause.wounds)
        .is_some_and(|step| !matches!(step, Adjust::Set(_)))
}

/// Whether a clause gives only an effect that another gives already, and that counts once anyway.
fn is_repeat(earlier: &ClauseSpec, clause: &ClauseSpec) -> bool {
    !adds_up(clause)
        && clause
            .effects
            .first()
            .is_some_and(|effect| earlier.effects.contains(effect))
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
        Change::SaveRoll(_) => Change::SaveRoll(more),
        Change::CriticalWoundAp(_) => Change::CriticalWoundAp(more),
        other => other,
    }
}

/// Whether two clauses change the same thing, so that one can be a better form of the other.
fn are_of_a_kind(one: &ClauseSpec, other: &ClauseSpec) -> bool {
    let (Some(own), Some(theirs)) = (effect_of(one), effect_of(other)) else {
        return one.mortal_wounds.is_some() && other.mortal_wounds.is_some();
    };
    let are_alike = match (&own.change, &theirs.change) {
        (ChangeSpec::Ability(own), ChangeSpec::Ability(theirs)) => {
            own.split(' ').next() == theirs.split(' ').next()
        }
        (own, theirs) => own.written().0 == theirs.written().0,
    };
    are_alike && one.effects.len() == other.effects.len()
}

impl Drafts {
    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    /// Whether any from this index on changes dice.
    pub(super) fn change_dice_from(&self, start: usize) -> bool {
        self.all
            .iter()
            .skip(start)
            .any(|draft| draft.clause.changes_dice())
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

    /// Adds rows to the tables of their roll that have the same limits, or starts such tables.
    pub(super) fn add_rows(&mut self, Rows { roll, clauses }: Rows) -> Result<(), Doubt> {
        for clause in clauses {
            let is_its_table = |draft: &&mut Draft| {
                roll.is_some() && draft.roll == roll && draft.clause.limits() == clause.limits()
            };
            let table = self.all.iter_mut().find(is_its_table);
            match (
                table.and_then(|draft| draft.clause.mortal_wounds.as_mut()),
                &clause.mortal_wounds,
            ) {
                (Some(table), Some(row)) => mortals::merge(table, row)?,
                _ => self.all.push(Draft {
                    clause,
                    stated: None,
                    roll,
                }),
            }
        }
        Ok(())
    }

    /// Makes the clauses from `start` on stand in for those from `replaced` up to it.
    pub(super) fn replace(&mut self, replaced: usize, start: usize) -> Result<(), Doubt> {
        let mut pieces = Vec::new();
        let (earlier, later) = self.all.split_at_mut(start);
        let earlier = &mut earlier[replaced..];
        let mut has_replaced = false;
        for new in later.iter_mut() {
            let is_its_like = |old: &&mut Draft| are_of_a_kind(&old.clause, &new.clause);
            if let Some(old) = earlier.iter_mut().rfind(is_its_like) {
                improve(old, new, &mut pieces)?;
                has_replaced = true;
            }
        }
        // Something of another kind can only take its place where a scenario tells the two apart.
        if !has_replaced && start > 0 {
            let new = later
                .first()
                .filter(|_| !earlier.is_empty())
                .ok_or(Doubt::Instead)?;
            for old in earlier {
                keep_apart(old, new, &mut pieces).ok_or(Doubt::Instead)?;
            }
        }
        // They go before the new clauses, because a switch takes the last of opposite cases.
        self.all.splice(start..start, pieces);
        Ok(())
    }

    pub(super) fn note_self_harm(&mut self, roll: MortalSpec) {
        self.self_harm = Some((self.count(), roll));
    }

    /// Makes the harm a part of the attack that it pays for: what follows it, or else what came before.
    /// Harm that buys no attack is no part of one.
    pub(super) fn charge_self_harm(&mut self, buys_something: bool) {
        let Some((place, roll)) = self.self_harm.take().filter(|_| buys_something) else {
            return;
        };
        let is_a_row = !roll.faces.iter().all_equal();
        let is_bought = |draft: &Draft| {
            let clause = &draft.clause;
            clause.switch
                && clause.attacks()
                && clause.changes_dice()
                && (!is_a_row || draft.roll.is_some())
        };
        let has_later = self.all.iter().skip(place).any(is_bought);
        let bought = self.all.iter_mut().skip(if has_later { place } else { 0 });
        let mut charged: Vec<String> = Vec::new();
        for draft in bought.filter(|draft| is_bought(draft)) {
            let option = &draft.clause.option;
            if charged
                .iter()
                .all(|other| other != option && !other.is_empty() && !option.is_empty())
            {
                charged.push(option.clone());
                draft.clause.self_harm = Some(roll.clone());
            }
        }
    }

    /// Where one result of a test re-rolls ones and the other any die, the ones need no test.
    pub(super) fn free_the_least_result(&mut self) {
        let reroll = |clause: &ClauseSpec| match effect_of(clause)?.change.plain()? {
            Change::Reroll(roll, dice) if clause.provided == TEST => Some((roll, dice)),
            _ => None,
        };
        if let [.., better, least] = &mut self.all[..]
            && let Some((roll, Reroll::Ones)) = reroll(&least.clause)
            && reroll(&better.clause) == Some((roll, Reroll::Failures))
            && better.clause.limits() == least.clause.limits()
        {
            least.clause.switch = false;
            least.clause.provided.clear();
        }
    }

    /// The finished clauses. Those with the same limits are joined.
    pub(super) fn finish(self) -> Vec<ClauseSpec> {
        let mut clauses: Vec<ClauseSpec> = Vec::new();
        let drafted = self.all.into_iter().map(|draft| draft.clause).collect();
        for clause in options::flattened(drafted) {
            let is_plain = |clause: &ClauseSpec| {
                clause.wounds.is_none()
                    && clause.mortal_wounds.is_none()
                    && clause.self_harm.is_none()
                    && !clause.critical_precision
                    && !clause.again
            };
            let like = clauses
                .iter_mut()
                .find(|like| is_plain(&clause) && like.limits() == clause.limits());
            match like {
                Some(like) if is_repeat(like, &clause) => {}
                Some(like) => {
                    like.effects.extend(clause.effects);
                    like.defences.extend(clause.defences);
                    like.traits.extend(clause.traits);
                }
                None => clauses.push(clause),
            }
        }
        options::name_the_unnamed(&mut clauses);
        clauses
    }
}

/// Of two re-rolls, saves or abilities the better counts anyway. Steps add up, so the new one gives
/// the difference, unless a scenario tells the two cases apart.
fn improve(old: &mut Draft, new: &mut Draft, pieces: &mut Vec<Draft>) -> Result<(), Doubt> {
    if let (Some(table), Some(row)) = (&old.clause.mortal_wounds, &mut new.clause.mortal_wounds) {
        // The other rows of the table stay as they are.
        let unchanged = row.faces.iter_mut().zip(&table.faces);
        unchanged
            .filter(|(own, _)| *own == "0")
            .for_each(|(own, usual)| own.clone_from(usual));
        return keep_apart(old, new, pieces).ok_or(Doubt::Instead);
    }
    if old.stated.is_none() && new.stated.is_none() || keep_apart(old, new, pieces).is_some() {
        return Ok(());
    }
    let (Some(old_step), Some(new_step)) = (old.stated, new.stated) else {
        return Err(Doubt::Instead);
    };
    let (before, after) = (&old.clause, &mut new.clause);
    if new_step == old_step {
        // The same step, in more cases.
        let [further] = &without(after, before).ok_or(Doubt::Instead)?[..] else {
            return Err(Doubt::Instead);
        };
        after.clone_from(further);
        return Ok(());
    }
    for check in known_checks(before) {
        check.add_to(after);
    }
    after.switch |= before.switch;
    set_bonus(after, new_step.checked_sub(old_step).ok_or(Doubt::Instead)?);
    Ok(())
}

/// Keeps the old case from holding where the new one does, if a scenario can tell. That may take more pieces.
fn keep_apart(old: &mut Draft, new: &Draft, pieces: &mut Vec<Draft>) -> Option<()> {
    let (before, after) = (&old.clause, &new.clause);
    if (before.switch, &before.provided, &before.option)
        != (after.switch, &after.provided, &after.option)
    {
        return None;
    }
    let mut apart = without(before, after)?.into_iter();
    old.clause = apart.next()?;
    pieces.extend(apart.map(|clause| Draft {
        clause,
        ..old.clone()
    }));
    Some(())
}
