//! The single conditions of a clause, and how two clauses are kept from holding at once.

use crate::wh40k::units::{ClauseSpec, Timing};
use crate::wh40k::wording::grammar::SOME_CONDITION;
use crate::wh40k::wording::syntax::negated;
use wargauge_kernel::attack::rules::Fact;
use wargauge_kernel::attack::{Condition, Conditions};

/// One condition of a clause.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Check {
    When(Condition),
    Fact(Fact),
    Unit(String),
    Models(String),
    Enemy(String),
    Weapons(String),
    Contains(String),
    Near(String),
    LedBy(String),
    Leading,
    Since(Timing),
    /// The switch, with what the player must check before using it, if there is anything.
    Provided(String),
}

const AND: &str = " & ";

fn parts<'t>(joined: &'t str, separator: &'t str) -> impl Iterator<Item = &'t str> {
    joined.split(separator).filter(|part| !part.is_empty())
}

fn append(joined: &mut String, separator: &str, more: &str) {
    for part in parts(more, separator) {
        if parts(joined, separator).all(|own| !own.eq_ignore_ascii_case(part)) {
            *joined += if joined.is_empty() { "" } else { separator };
            *joined += part;
        }
    }
}

fn push_once<T: PartialEq>(all: &mut Vec<T>, one: T) {
    if !all.contains(&one) {
        all.push(one);
    }
}

impl Check {
    pub(super) fn add_to(&self, clause: &mut ClauseSpec) {
        match self {
            &Self::When(when) => push_once(&mut clause.when, when),
            &Self::Fact(fact) => push_once(&mut clause.needs, fact),
            Self::Unit(test) => append(&mut clause.unit, AND, test),
            Self::Models(test) => append(&mut clause.models, AND, test),
            Self::Enemy(test) => append(&mut clause.enemy, AND, test),
            Self::Weapons(test) => append(&mut clause.weapons, AND, test),
            Self::Contains(test) => append(&mut clause.contains, AND, test),
            Self::Near(test) => append(&mut clause.near, AND, test),
            Self::LedBy(test) => append(&mut clause.led_by, AND, test),
            Self::Leading => clause.leading = true,
            &Self::Since(timing) => clause.timing = Some(timing),
            Self::Provided(proviso) => {
                clause.switch = true;
                if clause.provided == SOME_CONDITION && !proviso.is_empty() {
                    clause.provided.clear();
                }
                if proviso != SOME_CONDITION || clause.provided.is_empty() {
                    append(&mut clause.provided, " and ", proviso);
                }
            }
        }
    }

    /// The check that passes exactly where this one fails, if a clause can hold it.
    pub(super) fn opposite(&self) -> Option<Self> {
        Some(match self {
            Self::When(Condition::Melee) => Self::When(Condition::Ranged),
            Self::When(Condition::Ranged) => Self::When(Condition::Melee),
            Self::When(Condition::Stronger) => Self::When(Condition::NotStronger),
            Self::When(Condition::NotStronger) => Self::When(Condition::Stronger),
            Self::When(Condition::Weaker) => Self::When(Condition::NotWeaker),
            Self::When(Condition::NotWeaker) => Self::When(Condition::Weaker),
            Self::When(Condition::Psychic) => Self::When(Condition::NotPsychic),
            Self::When(Condition::NotPsychic) => Self::When(Condition::Psychic),
            // Each gun answers that for itself.
            Self::When(Condition::HalfRange) => return None,
            &Self::When(when) if Conditions::SITUATIONS.has(when) => Self::Fact(Fact::Not(when)),
            &Self::Fact(Fact::Not(when)) => Self::When(when),
            Self::Fact(fact) => Self::Fact(fact.opposite()?),
            Self::Unit(test) => Self::Unit(negated(test)),
            Self::Models(test) => Self::Models(negated(test)),
            Self::Enemy(test) => Self::Enemy(negated(test)),
            Self::Weapons(test) => Self::Weapons(negated(test)),
            Self::When(_)
            | Self::Contains(_)
            | Self::Near(_)
            | Self::LedBy(_)
            | Self::Leading
            | Self::Since(_)
            | Self::Provided(_) => return None,
        })
    }
}

/// The checks of a clause that a scenario decides.
pub(super) fn known_checks(clause: &ClauseSpec) -> Vec<Check> {
    let mut checks: Vec<Check> = clause.when.iter().copied().map(Check::When).collect();
    checks.extend(clause.needs.iter().copied().map(Check::Fact));
    for (test, check) in [
        (&clause.unit, Check::Unit as fn(_) -> _),
        (&clause.models, Check::Models),
        (&clause.enemy, Check::Enemy),
        (&clause.weapons, Check::Weapons),
        (&clause.contains, Check::Contains),
        (&clause.near, Check::Near),
        (&clause.led_by, Check::LedBy),
    ] {
        checks.extend(parts(test, AND).map(|part| check(part.to_owned())));
    }
    checks.extend(clause.leading.then_some(Check::Leading));
    checks
}

/// Whether some checks of the one rule out some of the other.
fn contradict(some: &[Check], others: &[Check]) -> bool {
    let mut opposites = some.iter().filter_map(Check::opposite);
    opposites.any(|opposite| others.contains(&opposite))
}

/// The clause without the checks that always pass with its others, unless it can never hold.
pub(super) fn simplified(mut clause: ClauseSpec) -> Option<ClauseSpec> {
    let checks = known_checks(&clause);
    let is_melee = clause.when.contains(&Condition::Melee);
    let is_far = |fact: &Fact| matches!(fact, Fact::Beyond(_));
    if contradict(&checks, &checks) || is_melee && clause.needs.iter().any(is_far) {
        return None;
    }
    let all = clause.needs.clone();
    let is_implied = |fact: &Fact| {
        all.iter().any(|other| match (*fact, *other) {
            (Fact::Within(own), Fact::Within(less)) => less < own,
            (Fact::ModelsAtLeast(own), Fact::ModelsAtLeast(more))
            | (Fact::EnemyModelsAtLeast(own), Fact::EnemyModelsAtLeast(more)) => more > own,
            _ => false,
        })
    };
    clause.needs.retain(|fact| !is_implied(fact));
    if is_melee {
        let is_of_guns = |fact: &Fact| {
            matches!(
                fact,
                Fact::Within(_) | Fact::Not(Condition::Unseen | Condition::Overwatch)
            )
        };
        clause.needs.retain(|fact| !is_of_guns(fact));
    }
    Some(clause)
}

/// Clauses that together hold where this one does and the other's known checks do not all pass.
/// There are none to be had if one of those checks has no opposite.
pub(super) fn without(clause: &ClauseSpec, other: &ClauseSpec) -> Option<Vec<ClauseSpec>> {
    let (own, mut further) = (known_checks(clause), known_checks(other));
    if contradict(&own, &further) {
        return Some(vec![clause.clone()]);
    }
    further.retain(|check| !own.contains(check));
    let mut rest = clause.clone();
    let mut apart = Vec::new();
    for check in further {
        let mut failing = rest.clone();
        check.opposite()?.add_to(&mut failing);
        apart.extend(simplified(failing));
        check.add_to(&mut rest);
    }
    Some(apart)
}

/// The ways in which one gift may hold, changed so that no two hold at once and add up.
pub(super) fn kept_apart(mut ways: Vec<ClauseSpec>) -> Option<Vec<ClauseSpec>> {
    let has_no_opposite = |check: &Check| check.opposite().is_none();
    ways.sort_by_key(|way| {
        (
            way.switch,
            known_checks(way)
                .into_iter()
                .filter(has_no_opposite)
                .count(),
        )
    });
    let mut apart = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let mut pieces = vec![way.clone()];
        for earlier in &ways[..index] {
            let rest = pieces.iter().map(|piece| without(piece, earlier));
            pieces = rest.collect::<Option<Vec<_>>>()?.concat();
        }
        apart.extend(pieces);
    }
    Some(apart)
}
