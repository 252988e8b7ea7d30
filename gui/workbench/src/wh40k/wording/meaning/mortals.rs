//! Turns `suffers D3 mortal wounds` into a row of a table.

use super::Doubt;
use super::cast::{Cast, OWN_UNIT, Reference, Volley};
use super::checks::{Check, kept_apart, without};
use super::giving::own_unit;
use super::limiting::{Ends, limited};
use super::scope::{Frame, Scope, Times};
use crate::wh40k::units::{ClauseSpec, MortalSpec, ScaleSpec};
use crate::wh40k::wording::grammar::TEST;
use crate::wh40k::wording::syntax::State;
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::{Count, Fact};

/// What a party suffers.
pub(super) struct Harm<'h> {
    pub(super) victim: &'h Reference,
    pub(super) wounds: &'h str,
    pub(super) most: Option<u8>,
}

/// Mortal wounds on some faces of a roll: a clause for each case that the roll has.
pub(super) struct Rows {
    /// The number of the roll, if there is one.
    pub(super) roll: Option<usize>,
    pub(super) clauses: Vec<ClauseSpec>,
}

pub(super) fn rows(harm: &Harm<'_>, scope: &Scope, cast: &Cast) -> Result<Rows, Doubt> {
    let roll = scope.latest(|frame| match frame {
        Frame::Roll {
            dice,
            times,
            number,
        } => Some((dice.as_str(), times, *number)),
        _ => None,
    });
    let is_per_attack = scope.has(|frame| {
        matches!(
            frame,
            Frame::Trigger(_) | Frame::Critical { .. } | Frame::FailedSave(_)
        )
    });
    if is_per_attack || roll.is_some() != scope.faces().is_some() {
        return Err(Doubt::NoSuchEffect);
    }
    let (dice, times, _) = roll.unwrap_or(("1", &Times::Once, 0));
    let for_each = scope.latest(|frame| match frame {
        Frame::ForEach(times) => Some(times),
        _ => None,
    });
    let times = match (times, for_each) {
        (times, None) | (Times::Once, Some(times)) => times,
        _ => return Err(Doubt::NoSuchEffect),
    };
    let (lowest, highest) = scope.faces().unwrap_or((1, 6));
    let mut clauses = Vec::new();
    for (bonus, mut clause) in cases(harm.victim, scope, cast)? {
        let on_face = |face: i8| {
            let result = face.saturating_add(bonus).clamp(0, 6).unsigned_abs();
            if (lowest..=highest).contains(&result) {
                harm.wounds
            } else {
                "0"
            }
            .to_owned()
        };
        clause.mortal_wounds = Some(MortalSpec {
            dice: dice.to_owned(),
            per_model: matches!(times, Times::OwnModels(_)),
            faces: (1..=6).map(on_face).collect(),
            most: harm.most,
        });
        match times {
            Times::Once => {}
            &Times::Every(count, every) => {
                clause.for_each = Some(ScaleSpec {
                    count,
                    every,
                    most: None,
                })
            }
            Times::OwnModels(tests) => Check::Models(tests.join(" & ")).add_to(&mut clause),
            Times::EnemyUnits(_) | Times::Unknown => return Err(Doubt::NoSuchEffect),
        }
        clause.to_kernel(None).map_err(|_| Doubt::NoSuchEffect)?;
        clauses.push(clause);
    }
    let roll = roll.map(|(_, _, number)| number);
    Ok(Rows { roll, clauses })
}

/// What a rule does to its own unit, unless that hangs on something that only the player knows.
pub(super) fn self_harm(harm: &Harm<'_>, scope: &Scope) -> Option<MortalSpec> {
    let mut roll = MortalSpec::certain(harm.wounds);
    if let Some((lowest, highest)) = scope.faces() {
        let faces = (1..).zip(&mut roll.faces);
        for (_, wounds) in faces.filter(|(face, _)| !(lowest..=highest).contains(face)) {
            "0".clone_into(wounds);
        }
    }
    let is_unsure = scope.has(|frame| match frame {
        Frame::Provided(proviso) => proviso == TEST,
        Frame::Roll { dice, times, .. } => {
            scope.faces().is_some() && (dice != "1" || *times != Times::Once)
        }
        other => matches!(other, Frame::Trigger(_) | Frame::ForEach(_)),
    });
    (!is_unsure).then_some(roll)
}

/// The limits of each case of a roll, with what is added to it there.
fn cases(victim: &Reference, scope: &Scope, cast: &Cast) -> Result<Vec<(i8, ClauseSpec)>, Doubt> {
    let usual = limits(victim, scope, cast)?;
    let bonus = scope.latest(|frame| match frame {
        Frame::RollBonus(more, frames) => Some(Some((*more, frames))),
        Frame::Roll { .. } => Some(None),
        _ => None,
    });
    // With no roll of the rule's own, the bonus is to some test.
    let has_roll = scope.has(|frame| matches!(frame, Frame::Roll { .. }));
    let Some((more, frames)) = bonus.flatten().filter(|_| has_roll) else {
        return Ok(usual.into_iter().map(|clause| (0, clause)).collect());
    };
    let [usual] = &usual[..] else {
        return Err(Doubt::NoSuchEffect);
    };
    if let [Frame::ForEach(times)] = &frames[..] {
        return by_size(usual, more, times);
    }
    let mut narrower = scope.clone();
    narrower.frames.extend(frames.iter().cloned());
    let [mut raised] = <[_; 1]>::try_from(limits_with(victim, scope, &narrower, cast)?)
        .map_err(|_| Doubt::NoSuchEffect)?;
    let is_decided = (raised.switch, &raised.provided) == (usual.switch, &usual.provided);
    let rest = without(usual, &raised)
        .filter(|_| is_decided)
        .unwrap_or_else(|| {
            // Only the player knows which case it is, and so chooses.
            raised.option = format!("{more:+} to the roll");
            vec![ClauseSpec {
                option: "The roll as it is".to_owned(),
                free: !usual.switch,
                ..usual.clone()
            }]
        });
    let rest = rest.into_iter().map(|clause| (0, clause));
    // The bare name of a rule takes its first option, and a switch the last of opposite cases.
    Ok(match raised.option.is_empty() {
        true => rest.chain([(more, raised)]).collect(),
        false => [(more, raised)].into_iter().chain(rest).collect(),
    })
}

/// A case for each size of unit, up to that from which every die counts as a 6.
fn by_size(usual: &ClauseSpec, more: i8, times: &Times) -> Result<Vec<(i8, ClauseSpec)>, Doubt> {
    const TIERS: i8 = 5;
    let &Times::Every(Count::Models, every @ 1..) = times else {
        return Err(Doubt::NoSuchEffect);
    };
    let tier = |tier: i8| {
        let least = u16::from(tier.unsigned_abs()) * u16::from(every);
        let mut clause = usual.clone();
        clause
            .needs
            .extend((tier > 0).then_some(Fact::ModelsAtLeast(least)));
        let most = least + u16::from(every) - 1;
        clause
            .needs
            .extend((tier < TIERS).then_some(Fact::ModelsAtMost(most)));
        (more.saturating_mul(tier), clause)
    };
    Ok((0..=TIERS).map(tier).collect())
}

fn limits(victim: &Reference, scope: &Scope, cast: &Cast) -> Result<Vec<ClauseSpec>, Doubt> {
    limits_with(victim, scope, scope, cast)
}

/// Only mortal wounds at the end of a charge count without a switch. `occasion` says whether these are.
fn limits_with(
    victim: &Reference,
    occasion: &Scope,
    scope: &Scope,
    cast: &Cast,
) -> Result<Vec<ClauseSpec>, Doubt> {
    let charger = occasion.latest(|frame| match frame {
        Frame::About(about) if about.index != victim.index => {
            let has_charged = cast.whole(about).states.contains(&State::Charged);
            has_charged.then_some(about.index)
        }
        _ => None,
    });
    let dealer = Reference {
        index: charger.map_or(OWN_UNIT, |index| index.max(OWN_UNIT)),
        ..own_unit()
    };
    let volley = Volley {
        when: Vec::from_iter(charger.map(|_| Condition::Melee)),
        ..Volley::default()
    };
    let ends = Ends {
        recipient: Some(&dealer),
        enemy: Some(victim),
        is_defence: false,
    };
    let mut scope = scope.clone();
    scope
        .frames
        .retain(|frame| !matches!(frame, Frame::Faces(..)));
    if charger.is_none() {
        scope.provide("");
    }
    let ways = scope.alternatives();
    let ways = ways.iter().map(|way| limited(&ends, &volley, way, cast));
    kept_apart(ways.collect::<Result<Vec<_>, _>>()?.concat()).ok_or(Doubt::NoSuchEffect)
}

/// Adds a row to the table of its roll. The two must have no face in common.
pub(super) fn merge(table: &mut MortalSpec, row: &MortalSpec) -> Result<(), Doubt> {
    for (own, more) in table.faces.iter_mut().zip(&row.faces) {
        match (own.as_str(), more.as_str()) {
            (_, "0") => {}
            ("0", _) => own.clone_from(more),
            _ => return Err(Doubt::NoSuchEffect),
        }
    }
    table.most = table.most.or(row.most);
    Ok(())
}
