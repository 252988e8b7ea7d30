//! Statements that give nothing, but that later words go back to: picks, terms and asides.

use super::cast::{Holder, Position, Reference, Side};
use super::scope::{Frame, Scope};
use super::states::PICKED;
use super::{Doubt, Reader};
use crate::wh40k::units::Timing;
use crate::wh40k::wording::grammar::HAS_HIT;
use crate::wh40k::wording::syntax::{Aside, Attacks, Party, Role, State};
use crate::wh40k::wording::vocabulary::are_core_keywords;
use wargauge_kernel::attack::Condition;

impl Reader {
    /// An enemy that is picked on the way to attacking is the one that is attacked. Any other pick is the player's.
    pub(super) fn pick(&mut self, party: &Party) {
        let mut party = party.clone();
        if party.role == Role::Anyone {
            // A faction's keywords are those of one's own army.
            let is_ours = party
                .tests()
                .iter()
                .any(|test| !are_core_keywords(test) && !test.starts_with("non-"));
            party.role = if is_ours { Role::Friend } else { Role::Enemy };
        }
        let is_enemy = party.role == Role::Enemy;
        let state = match is_enemy {
            true if party.is_in_doubt() => State::Other(String::new()),
            true if self.scope.is_at_attack(&self.cast) => State::Picked(self.scope.moment()),
            true => State::Other(PICKED.to_owned()),
            false => State::Other("the unit was picked for it".to_owned()),
        };
        // Only a unit that has attacked has hit anything.
        let was_hit = party.states.contains(&State::Other(HAS_HIT.to_owned()));
        let after_attacks = match self.scope.moment().filter(|_| was_hit) {
            Some(Condition::Melee) => Some(State::Since(Timing::AfterFighting)),
            Some(_) => Some(State::Since(Timing::AfterShooting)),
            None => None,
        };
        party.states.push(state);
        party.states.extend(since(&self.scope).or(after_attacks));
        let found = self.bring_up(&party);
        if is_enemy {
            self.cast.picked = Some(found);
        }
        self.has_chosen = true;
    }

    pub(super) fn pick_weapon(&mut self, weapons: &Attacks) {
        let mut picked = self.cast.find_attacks(weapons, Some(Side::Own));
        picked.is_one_weapon = true;
        self.cast.last_weapons = Some(picked.clone());
        self.holders = vec![Holder::Attacks(picked)];
        self.has_chosen = true;
    }

    /// Takes note of what a unit is, if the rule has a word of its own for it.
    pub(super) fn define(&mut self, party: &Party, term: &str) {
        let found = self.cast.find(party, Position::Condition);
        let mut meaning = self.cast.whole(&found);
        for frame in &self.scope.frames {
            match frame {
                Frame::About(about) if about.index == found.index => meaning.narrow(&about.more),
                Frame::Provided(proviso) => meaning.states.push(State::Other(proviso.clone())),
                Frame::Phase(_) | Frame::OwnShooting | Frame::Timing(_) | Frame::BeforeBattle => {}
                _ if meaning
                    .states
                    .iter()
                    .any(|state| matches!(state, State::Picked(_))) => {}
                _ => meaning.states.push(State::Other(String::new())),
            }
        }
        meaning.states.extend(since(&self.scope));
        // With nothing to say when it holds, the word itself is all that the player has to go by.
        if !meaning.states.is_empty() {
            self.cast.define(term, meaning);
        }
        self.holders = vec![Holder::Party(found)];
    }

    pub(super) fn pass_over(&mut self, aside: &Aside) -> Result<(), Doubt> {
        self.changes_roll |= aside.changes_roll;
        if self.scope.trigger().is_some() && !aside.is_harmless {
            return Err(Doubt::NoSuchEffect);
        }
        self.note(&aside.mentions);
        self.scope
            .frames
            .extend(aside.proviso.clone().map(Frame::Provided));
        self.has_chosen = aside.offers_options;
        Ok(())
    }

    /// Adds the parties that some words bring up to the cast. A unit with no side that is described is an enemy.
    /// `It` goes back to the owner, if the words are about that.
    pub(super) fn note(&mut self, mentions: &[Party]) {
        let mut found = Vec::new();
        for party in mentions {
            match party.role {
                Role::Anyone if party.states.is_empty() => {}
                Role::Anyone => found.push(self.bring_up(&Party {
                    role: Role::Enemy,
                    ..party.clone()
                })),
                _ => found.push(self.bring_up(party)),
            }
        }
        if let Some(&first) = found.first().filter(|&&first| self.cast.is_own(first)) {
            self.cast.subject = Some(first);
        }
    }

    fn bring_up(&mut self, party: &Party) -> usize {
        let index = self.cast.find(party, Position::Condition).index;
        self.holders = vec![Holder::Party(Reference {
            index,
            more: Party::default(),
        })];
        index
    }
}

/// A mark keeps the moment at which it was made.
fn since(scope: &Scope) -> Option<State> {
    scope.latest(|frame| match frame {
        &Frame::Timing(timing) => Some(State::Since(timing)),
        _ => None,
    })
}
