//! Works out who gains from a statement, and under which conditions.

use super::Doubt;
use super::cast::{Cast, LED_UNIT, OPPONENT, OWN_UNIT, Reference, Volley};
use super::checks::{Check, simplified};
use super::scope::{Frame, Scope};
use super::states::{End, MOST_WAYS, both};
use crate::wh40k::units::{ClauseSpec, Timing};
use crate::wh40k::wording::grammar::SOME_CONDITION;
use crate::wh40k::wording::syntax::{Party, Role, State};
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::{Fact, OneOf, Recipient};

/// The two ends of the attacks that a statement changes.
pub(super) struct Ends<'r> {
    pub(super) recipient: Option<&'r Reference>,
    pub(super) enemy: Option<&'r Reference>,
    /// Whether the recipient is the one attacked.
    pub(super) is_defence: bool,
}

/// A clause that gives nothing yet, for each way in which a statement's limits can hold.
pub(super) fn limited(
    ends: &Ends<'_>,
    volley: &Volley,
    scope: &Scope,
    cast: &Cast,
) -> Result<Vec<ClauseSpec>, Doubt> {
    let whole =
        |party: Option<&Reference>, role| party.map_or(Party::new(role), |party| cast.whole(party));
    let mut recipient = whole(ends.recipient, Role::Friend);
    let mut enemy = whole(ends.enemy, Role::Enemy);
    let index = ends.recipient.map(|recipient| recipient.index);
    let phases = volley.when.iter().copied().chain(scope.phase());
    let mut checks: Vec<Check> = phases.map(Check::When).collect();
    checks.extend(volley.weapons.iter().cloned().map(Check::Weapons));
    checks.extend((index == Some(LED_UNIT)).then_some(Check::Leading));
    if !ends.is_defence && scope.rules_out_overwatch() {
        checks.push(Check::Fact(Fact::Not(Condition::Overwatch)));
    }

    for frame in &scope.frames {
        let Frame::About(about) = frame else {
            checks.extend(check_of(frame, scope, cast));
            continue;
        };
        checks.extend((about.index == LED_UNIT).then_some(Check::Leading));
        let is_recipients = index.is_some_and(|index| {
            index == about.index || cast.is_own(index) && about.index <= LED_UNIT
        });
        if is_recipients {
            recipient.narrow(&about.more);
        } else if about.index == OPPONENT || ends.enemy.is_some_and(|own| own.index == about.index)
        {
            enemy.narrow(&about.more);
        } else {
            checks.extend(checks_of_another(about, cast));
        }
    }

    // What an army's rule does to the attacker, with no more said of it, guards the unit that is attacked.
    if index.is_none()
        && ends.is_defence
        && enemy.states.is_empty()
        && cast.is_shared
        && cast.is_own(OWN_UNIT)
    {
        recipient.narrow(&cast.parties[OWN_UNIT]);
    }
    let is_friend = !index.is_some_and(|index| cast.is_own(index));
    let owners = cast.parties[OWN_UNIT].tests().join(" & ");
    let own_end = End {
        is_enemy: false,
        attacks: !ends.is_defence,
        is_friend,
        owners: (cast.is_shared && is_friend).then_some(&owners),
    };
    let far_end = End {
        is_enemy: true,
        attacks: ends.is_defence,
        ..own_end
    };
    // Where a rule says nothing of who gains from what befalls an enemy, that enemy must be singled out.
    if ends.recipient.is_none() && enemy.states.is_empty() && !cast.is_shared {
        checks.push(Check::Provided(String::new()));
    }
    let ways = both(
        &vec![checks],
        &both(&own_end.ways(&recipient), &far_end.ways(&enemy)),
    );
    if ways.len() > MOST_WAYS {
        return Err(Doubt::NoSuchEffect);
    }
    let clause_of = |way: Vec<Check>| {
        let mut clause = ClauseSpec {
            one_of: volley.is_one_weapon.then_some(OneOf::Weapon),
            ..ClauseSpec::default()
        };
        way.iter().for_each(|check| check.add_to(&mut clause));
        let is_for_others = clause.switch || !enemy.states.is_empty() || is_in_aura(&recipient);
        clause.who = who(recipient.role, is_for_others, cast.is_shared);
        clause.switch |= recipient.role == Role::OtherFriend && cast.is_shared;
        // The unit that holds an army's rule is not the one whose attacks made the mark.
        let follows_attacks =
            |timing: &mut Timing| matches!(timing, Timing::AfterShooting | Timing::AfterFighting);
        let is_anothers = cast.is_shared && is_friend && !ends.is_defence;
        if is_anothers && clause.timing.take_if(follows_attacks).is_some() {
            Check::Provided("another unit has attacked first".to_owned()).add_to(&mut clause);
        }
        simplified(clause)
    };
    Ok(ways.into_iter().filter_map(clause_of).collect())
}

fn check_of(frame: &Frame, scope: &Scope, cast: &Cast) -> Option<Check> {
    let switch = || Check::Provided(String::new());
    match frame {
        Frame::LedBy(test) => Some(Check::LedBy(test.clone())),
        Frame::Until { .. } => (!scope.has_known_cause(cast)).then(switch),
        Frame::Earlier => (!scope.follows_a_move(cast)).then(switch),
        Frame::Provided(proviso) => Some(Check::Provided(proviso.clone())),
        Frame::LimitedUse(_) => Some(switch()),
        Frame::Faces(..) => Some(Check::Provided("the die falls so".to_owned())),
        &Frame::Timing(timing) => Some(Check::Since(timing)),
        Frame::Overwatch => Some(Check::When(Condition::Overwatch)),
        Frame::About(_)
        | Frame::Either(_)
        | Frame::Trigger(_)
        | Frame::Only(_)
        | Frame::Phase(_)
        | Frame::OwnShooting
        | Frame::BeforeBattle
        | Frame::ForEach(_)
        | Frame::AtMost(_)
        | Frame::Roll { .. }
        | Frame::RollBonus(..)
        | Frame::Rolling { .. }
        | Frame::FailedSave(_)
        | Frame::Critical { .. } => None,
    }
}

/// For a condition on a party that is at neither end of the attack.
fn checks_of_another(about: &Reference, cast: &Cast) -> Vec<Check> {
    if about.index <= LED_UNIT && about.more.states.is_empty() {
        let asks_for_keywords = about.index != LED_UNIT && !about.more.tests().is_empty();
        return Vec::from_iter(
            asks_for_keywords.then(|| Check::Provided(SOME_CONDITION.to_owned())),
        );
    }
    let party = cast.whole(about);
    let is_owners = about.index <= LED_UNIT;
    let check = |state: &State| match state {
        State::Contains(test) if is_owners => Check::Contains(test.clone()),
        State::Other(proviso) if !proviso.is_empty() => Check::Provided(proviso.clone()),
        _ => Check::Provided(SOME_CONDITION.to_owned()),
    };
    let mut checks: Vec<Check> = party.states.iter().map(check).collect();
    checks.extend((!is_owners).then(|| Check::Provided(String::new())));
    checks
}

fn is_in_aura(party: &Party) -> bool {
    let is_near = |state: &State| matches!(state, State::NearOwner(_) | State::Within(_));
    party.states.iter().any(is_near)
}

/// A rule of the whole army names friends, and is put on each unit as its own.
fn who(role: Role, is_for_others: bool, is_shared: bool) -> Recipient {
    match role {
        Role::Owner => Recipient::Model,
        Role::OtherFriend if !is_shared => Recipient::OtherFriends,
        Role::Friend if is_for_others && !is_shared => Recipient::Friends,
        _ => Recipient::Unit,
    }
}
