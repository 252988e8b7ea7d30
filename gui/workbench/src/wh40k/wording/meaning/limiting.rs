//! Works out who gains from a statement, and under which conditions.

use super::cast::{Cast, LED_UNIT, OPPONENT, Reference, Volley};
use super::scope::{Frame, Scope};
use crate::wh40k::units::ClauseSpec;
use crate::wh40k::wording::syntax::{Party, Role, State, Tests};
use itertools::Itertools;
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::Fact;
use wargauge_kernel::attack::rules::Recipient;

/// The two ends of the attacks that a statement changes.
pub(super) struct Ends<'r> {
    pub(super) recipient: Option<&'r Reference>,
    pub(super) enemy: Option<&'r Reference>,
    /// Whether the recipient is the one attacked.
    pub(super) is_defence: bool,
}

/// A clause with its limits, which gives nothing yet.
pub(super) fn limited(ends: &Ends<'_>, volley: &Volley, scope: &Scope, cast: &Cast) -> ClauseSpec {
    let whole =
        |party: Option<&Reference>, role| party.map_or(Party::new(role), |party| cast.whole(party));
    let mut recipient = whole(ends.recipient, Role::Friend);
    let mut enemy = whole(ends.enemy, Role::Enemy);
    let index = ends.recipient.map(|recipient| recipient.index);
    let mut clause = ClauseSpec {
        leading: index == Some(LED_UNIT),
        when: volley.when.iter().copied().chain(scope.phase()).collect(),
        weapons: joined(&volley.weapons),
        ..ClauseSpec::default()
    };

    for frame in &scope.frames {
        match frame {
            Frame::About(about) => {
                clause.leading |= about.index == LED_UNIT;
                let is_recipients = index.is_some_and(|index| {
                    index == about.index || index <= LED_UNIT && about.index <= LED_UNIT
                });
                let is_enemys = about.index == OPPONENT
                    || ends.enemy.is_some_and(|enemy| enemy.index == about.index);
                if is_recipients {
                    recipient.narrow(&about.more);
                } else if is_enemys {
                    enemy.narrow(&about.more);
                } else {
                    clause.switch |= about.index > LED_UNIT || !about.more.states.is_empty();
                }
            }
            Frame::LedBy(tests) => clause.led_by = joined(tests),
            Frame::Until { .. } => clause.switch |= !scope.has_known_cause(cast),
            Frame::Fact | Frame::LimitedUse(_) | Frame::Faces(..) => clause.switch = true,
            &Frame::Timing(timing) => clause.timing = Some(timing),
            Frame::Overwatch => clause.when.push(Condition::Overwatch),
            Frame::Trigger(_)
            | Frame::Only(_)
            | Frame::Phase(_)
            | Frame::Roll { .. }
            | Frame::FailedSave(_)
            | Frame::Critical { .. } => {}
        }
    }
    add_states(&recipient, !ends.is_defence, &mut clause);
    add_states(&enemy, ends.is_defence, &mut clause);
    clause.switch |= ends.recipient.is_none();
    clause.who = who(&recipient, clause.switch);
    clause.unit = joined(&recipient.keywords);
    clause.models = joined(&recipient.models);
    clause.enemy = joined(&[enemy.keywords, enemy.models].concat());
    clause.when = clause
        .when
        .iter()
        .copied()
        .unique_by(|&when| when as u8)
        .collect();
    clause
}

fn add_states(party: &Party, attacks: bool, clause: &mut ClauseSpec) {
    let is_enemy = party.role == Role::Enemy;
    for &state in &party.states {
        match (state, attacks) {
            (State::Charged, true) => clause.when.push(Condition::Charged),
            (State::Stationary, true) => clause.when.push(Condition::Stationary),
            (State::OnObjective, true) => clause.when.push(Condition::OnObjective),
            (State::OnObjective, false) => clause.when.push(Condition::TargetOnObjective),
            (State::Shocked, false) => clause.when.push(Condition::Battleshocked),
            (State::InCover, false) => clause.when.push(Condition::Cover),
            (State::HalfRange, _) => clause.when.push(Condition::HalfRange),
            (State::Engaged, _) if is_enemy && clause.when.contains(&Condition::Melee) => {}
            (State::BelowStartingStrength, _) if is_enemy => {
                wait_for(Fact::EnemyBelowStartingStrength, clause);
            }
            (State::BelowHalfStrength, _) if is_enemy => {
                wait_for(Fact::EnemyBelowHalfStrength, clause);
            }
            (State::BelowStartingStrength, _) => wait_for(Fact::BelowStartingStrength, clause),
            (State::BelowHalfStrength, _) => wait_for(Fact::BelowHalfStrength, clause),
            (State::WoundsAtMost(most), _) if party.role == Role::Owner => {
                wait_for(Fact::WoundsAtMost(most), clause);
            }
            // A unit is always in reach of its own aura, and supporters wait for a switch anyway.
            (State::Near, _) if party.role == Role::Friend => {}
            _ => clause.switch = true,
        }
    }
}

fn wait_for(fact: Fact, clause: &mut ClauseSpec) {
    if !clause.needs.contains(&fact) {
        clause.needs.push(fact);
    }
}

/// A rule of the whole army names friends, and is put on each unit as its own.
fn who(recipient: &Party, is_on_a_switch: bool) -> Recipient {
    match recipient.role {
        Role::Owner => Recipient::Model,
        Role::OtherFriend => Recipient::OtherFriends,
        Role::Friend if is_on_a_switch || recipient.states.contains(&State::Near) => {
            Recipient::Friends
        }
        _ => Recipient::Unit,
    }
}

pub(super) fn joined(tests: &Tests) -> String {
    tests.iter().unique().join(" & ")
}
