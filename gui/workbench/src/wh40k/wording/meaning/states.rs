//! The checks that stand for what is said of a party.

use super::checks::Check;
use crate::wh40k::wording::grammar::{POSITIONS, SOME_CONDITION};
use crate::wh40k::wording::syntax::{ENGAGEMENT_RANGE, Party, Role, State};
use itertools::Itertools;
use wargauge_kernel::attack::Condition;
use wargauge_kernel::attack::rules::Fact;

/// The ways in which something can hold. Each is some checks that must all pass.
pub(super) type Ways = Vec<Vec<Check>>;

/// More than any real rule has, and few enough that a wording cannot make them explode.
pub(super) const MOST_WAYS: usize = 16;

fn one(check: Check) -> Ways {
    vec![vec![check]]
}

fn provided(proviso: &str) -> Check {
    Check::Provided(proviso.to_owned())
}

/// The ways in which two things hold together. One more than [`MOST_WAYS`] shows that there are too many.
pub(super) fn both(some: &Ways, others: &Ways) -> Ways {
    let pairs = some.iter().cartesian_product(others).take(MOST_WAYS + 1);
    pairs
        .map(|(one, other)| [&one[..], other].concat())
        .collect()
}

/// Which end of an attack a party is at.
#[derive(Clone, Copy)]
pub(super) struct End<'e> {
    pub(super) is_enemy: bool,
    pub(super) attacks: bool,
    /// Whether it is a friend that the rule's owner helps, and not the owner's own unit.
    pub(super) is_friend: bool,
    /// In a rule of the whole army that helps other units than its owners, the test of those owners.
    pub(super) owners: Option<&'e str>,
}

impl End<'_> {
    pub(super) fn ways(self, party: &Party) -> Ways {
        let (keywords, models) = (party.keywords.iter().cloned(), party.models.iter().cloned());
        let tests = match self.is_enemy {
            true => keywords.chain(models).map(Check::Enemy).collect(),
            false => keywords
                .map(Check::Unit)
                .chain(models.map(Check::Models))
                .collect(),
        };
        let states = party.states.iter().map(|state| self.of_state(state, party));
        states.fold(vec![tests], |all, ways| both(&all, &ways))
    }

    fn subject(self) -> &'static str {
        if self.is_enemy {
            "the enemy"
        } else {
            "the unit"
        }
    }

    /// A situation that a scenario knows only of the attacker, or only of the target.
    fn situation(self, when: Condition, is_known: bool, otherwise: &str) -> Ways {
        match is_known {
            true => one(Check::When(when)),
            false => one(provided(&format!("{} {otherwise}", self.subject()))),
        }
    }

    fn of_state(self, state: &State, party: &Party) -> Ways {
        let always = || vec![Vec::new()];
        match state {
            State::Charged => self.situation(Condition::Charged, self.attacks, "has charged"),
            State::Stationary => self.situation(Condition::Stationary, self.attacks, "stood still"),
            State::Advanced => self.situation(Condition::Advanced, self.attacks, "has advanced"),
            State::Shocked => {
                self.situation(Condition::Battleshocked, !self.attacks, "is battle-shocked")
            }
            State::InCover => self.situation(Condition::Cover, !self.attacks, "is in cover"),
            State::OnObjective if self.attacks => one(Check::When(Condition::OnObjective)),
            State::OnObjective => one(Check::When(Condition::TargetOnObjective)),
            State::HalfRange => one(Check::When(Condition::HalfRange)),
            // A pick may be made where the attack is not.
            State::Visible if self.is_enemy && !self.attacks && !party.is_in_doubt() => {
                one(Check::Fact(Fact::Not(Condition::Unseen)))
            }
            State::SeenByAttacker if self.is_enemy && !self.attacks => {
                one(Check::Fact(Fact::Not(Condition::Unseen)))
            }
            State::SeenByOwner if !self.is_friend && !was_picked_earlier(party) => {
                self.of_state(&State::SeenByAttacker, party)
            }
            State::Visible | State::SeenByAttacker | State::SeenByOwner => always(),
            State::AnyOther => one(provided(SOME_CONDITION)),
            State::EngagedWith(_) if self.is_enemy => one(provided(POSITIONS)),
            State::EngagedWith(test) => vec![vec![
                Check::Enemy(test.clone()),
                Check::Fact(Fact::Within(ENGAGEMENT_RANGE)),
            ]],
            State::Within(_)
            | State::NearOwner(_)
            | State::NearEnemy(_)
            | State::NearFriend(..) => self.of_distance(state),
            State::Contains(test) if self.is_enemy => one(Check::Enemy(test.clone())),
            State::Contains(test) => one(Check::Contains(test.clone())),
            &State::Fact(fact) => one(self
                .of_fact(fact, party)
                .map_or(provided(SOME_CONDITION), Check::Fact)),
            &State::Toughness(0, most) if self.is_enemy => {
                one(Check::Fact(Fact::EnemyToughnessAtMost(most)))
            }
            &State::Toughness(least, _) if self.is_enemy => {
                one(Check::Fact(Fact::EnemyToughnessAtLeast(least)))
            }
            State::Toughness(..) => one(provided("the unit has that Toughness")),
            State::Called(term) if term == "attached" && !self.is_enemy => {
                one(Check::LedBy("Character".to_owned()))
            }
            State::Called(term) => one(provided(&format!("{} is {term}", self.subject()))),
            &State::Picked(phase) => self.of_pick(phase, party),
            &State::Since(timing) => one(Check::Since(timing)),
            State::Not(state) => self.of_opposite(state, party),
            State::Either(ways) => {
                let ways = ways.iter().flat_map(|way| self.ways(way));
                ways.take(MOST_WAYS + 1).collect()
            }
            State::Other(proviso) => one(provided(proviso)),
        }
    }

    fn of_distance(self, state: &State) -> Ways {
        let within = |inches| Check::Fact(Fact::Within(inches));
        // The unit that attacks may itself be the one that the enemy must be near.
        let near_such_a_unit = |test: &str, inches| {
            let elsewhere = provided(&format!("the enemy is near another {test} unit"));
            vec![
                vec![Check::Unit(test.to_owned()), within(inches)],
                vec![elsewhere],
            ]
        };
        match (state, self.is_enemy, self.owners) {
            (&State::NearOwner(inches), true, Some(owners)) if !owners.is_empty() => {
                near_such_a_unit(owners, inches)
            }
            (State::NearFriend(test, inches), true, _) => near_such_a_unit(test, *inches),
            (&(State::Within(inches) | State::NearOwner(inches)), true, _)
            | (&State::NearEnemy(inches), false, _) => one(within(inches)),
            (State::NearFriend(test, _), false, _) => one(Check::Near(test.clone())),
            (&State::Within(inches), false, _) if !self.is_friend => one(within(inches)),
            // A unit is always in reach of its own aura, and supporters wait for a switch anyway.
            (State::Within(_) | State::NearOwner(_), false, None) => vec![Vec::new()],
            (State::Within(_) | State::NearOwner(_), false, Some(owners)) if !owners.is_empty() => {
                one(Check::Near(owners.to_owned()))
            }
            _ => one(provided(POSITIONS)),
        }
    }

    fn of_fact(self, fact: Fact, party: &Party) -> Option<Fact> {
        Some(match fact {
            Fact::WoundsAtMost(_) if party.role != Role::Owner => return None,
            _ if !self.is_enemy => fact,
            Fact::BelowStartingStrength => Fact::EnemyBelowStartingStrength,
            Fact::AtStartingStrength => Fact::EnemyAtStartingStrength,
            Fact::BelowHalfStrength => Fact::EnemyBelowHalfStrength,
            Fact::NotBelowHalfStrength => Fact::EnemyNotBelowHalfStrength,
            Fact::AtMostHalfStrength => Fact::EnemyAtMostHalfStrength,
            Fact::AboveHalfStrength => Fact::EnemyAboveHalfStrength,
            Fact::ModelsAtLeast(least) => Fact::EnemyModelsAtLeast(least),
            Fact::ModelsAtMost(most) => Fact::EnemyModelsAtMost(most),
            Fact::Alone => Fact::EnemyAlone,
            _ => return None,
        })
    }

    /// A unit picks the enemy that it is about to attack or is fighting. It cannot know who will shoot at it.
    fn of_pick(self, phase: Option<Condition>, party: &Party) -> Ways {
        let picked = provided(PICKED);
        let is_at_hand =
            |state: &State| matches!(state, State::Within(..=2) | State::NearOwner(..=2));
        if self.attacks && !party.states.iter().any(is_at_hand) {
            return one(picked);
        }
        let Some(phase) = phase.map(Check::When) else {
            return vec![Vec::new()];
        };
        let later = phase.opposite().into_iter().chain([picked]).collect();
        vec![vec![phase], later]
    }

    fn of_opposite(self, state: &State, party: &Party) -> Ways {
        // Nothing says that an attacker is shaken, so it is taken to be as fit as it is whole.
        if *state == State::Shocked && self.attacks {
            return vec![Vec::new()];
        }
        let ways = self.of_state(state, party);
        let opposite = match (&ways[..], state) {
            (_, State::Called(term)) => {
                Some(provided(&format!("{} is not {term}", self.subject())))
            }
            ([checks], _) if checks.len() == 1 => checks[0].opposite(),
            _ => None,
        };
        one(opposite.unwrap_or(provided(SOME_CONDITION)))
    }
}

fn was_picked_earlier(party: &Party) -> bool {
    party.states.iter().any(|state| match state {
        State::Other(proviso) => proviso == PICKED,
        other => matches!(other, State::Since(_)),
    })
}

/// What the player must check of a unit that was not picked on the way to attacking it.
pub(super) const PICKED: &str = "the enemy was picked for it";
