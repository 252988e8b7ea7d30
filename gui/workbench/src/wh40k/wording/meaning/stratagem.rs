//! A stratagem's WHEN and TARGET, which limit all of its effect.

use super::Reader;
use super::cast::{OPPONENT, OWN_UNIT, Position, Side, Volley};
use super::giving::own_unit;
use super::scope::Frame;
use crate::wh40k::wording::grammar;
use crate::wh40k::wording::syntax::{Limit, Part, Party, Role, State};
use crate::wh40k::wording::tokens::{Token, has};
use itertools::Itertools;
use wargauge_kernel::attack::Condition;

impl Reader {
    pub(super) fn read_when(&mut self, tokens: &[Token<'_>]) {
        self.is_a_reaction |=
            grammar::contains(tokens, "your opponent 's") && !has(tokens, "fight");
        let frames = &mut self.section.frames;
        let phase = grammar::phase_in(tokens);
        frames.push(Frame::Phase(phase));
        frames.extend(grammar::is_own_shooting(tokens).then_some(Frame::OwnShooting));
        // All that is left of the turn is the fight.
        if grammar::contains(tokens, "enemy unit ends a charge move") {
            frames.push(Frame::Only(Volley {
                when: vec![Condition::Melee],
                ..Volley::default()
            }));
        }
        if !has(tokens, "shooting|fight|any") {
            frames.push(Frame::Earlier);
        }
        frames.extend(grammar::timing_in(tokens).map(Frame::Timing));
        frames.extend(has(tokens, "overwatch").then_some(Frame::Overwatch));
        if has(tokens, "failed|fails") && has(tokens, "saving|save") {
            frames.push(Frame::FailedSave(own_unit()));
        }
        let Some(start) = tokens
            .iter()
            .position(|token| token.is("just|when|after|if"))
        else {
            return;
        };
        let event = &tokens[start..];
        let parts = grammar::sentence(event).unwrap_or_default();
        let limits = parts.iter().map(|part| match part {
            Part::Limit(Limit::Either(_)) => None,
            Part::Limit(limit) => Some(limit),
            _ => None,
        });
        match limits
            .collect::<Option<Vec<_>>>()
            .filter(|limits| !limits.is_empty())
        {
            Some(limits) => limits.into_iter().for_each(|limit| self.note_event(limit)),
            None => {
                self.section.provide(&grammar::proviso(event));
                self.note(&grammar::mentions(event));
            }
        }
    }

    /// The parties of the event are kept as they are described, for the target to go back to.
    fn note_event(&mut self, limit: &Limit) {
        match limit {
            Limit::Party(party) | Limit::FailedSave(party) => {
                self.cast.find(party, Position::Condition);
            }
            Limit::Trigger(attacks) => {
                self.cast.find_trigger(attacks);
            }
            Limit::Provided(proviso, party) => {
                self.section.provide(proviso);
                self.note(party.as_slice());
            }
            _ => {}
        }
    }

    /// A stratagem's friendly target is what it calls `your unit`.
    pub(super) fn read_target(&mut self, tokens: &[Token<'_>]) {
        self.is_a_reaction |= grammar::contains(tokens, "was just destroyed");
        if grammar::contains(tokens, "you can only select") {
            self.section.provide(&grammar::proviso(tokens));
        }
        if self.cast.is_delegated || tokens.first().is_some_and(|first| first.is("you")) {
            return;
        }
        let mut friends = Vec::new();
        let mut places = Vec::new();
        for mut party in grammar::mentions(tokens) {
            if party.role == Role::Anyone {
                party.role = Role::Friend;
            }
            let found = self.cast.find(&party, Position::Condition);
            if self.cast.side(found.index) == Some(Side::Own) {
                friends.push(self.cast.whole(&found));
                places.push(found.index);
            }
        }
        let has_several = tokens
            .windows(2)
            .any(|pair| pair[0].is("and|or") && pair[1].is("one|up|a"));
        let target = match &friends[..] {
            [] => return,
            [_, _, ..] if has_several => {
                let needs_both = tokens
                    .windows(2)
                    .any(|pair| pair[0].is("and") && pair[1].is("one|a"));
                if needs_both {
                    self.section.provide("its other target is at hand");
                }
                let either = any_of(&friends);
                // `Those units` are then whichever were targeted, and not the last that were named.
                for place in places
                    .into_iter()
                    .filter(|&place| place > OPPONENT && !needs_both)
                {
                    self.cast.parties[place] = Party {
                        role: Role::Friend,
                        ..either.clone()
                    };
                }
                either
            }
            [first, ..] => first.clone(),
        };
        // These must be so even where the stratagem helps another unit.
        for state in &target.states {
            match state {
                State::Other(proviso) => self.section.provide(proviso),
                State::NearFriend(test, inches) => self.cast.name_near_friends(test, *inches),
                _ => {}
            }
        }
        self.only = target.tests();
        self.cast.delegate(&target);
        self.cast.subject = Some(OWN_UNIT);
        self.holders.clear();
    }
}

/// A unit that has the keywords of any of these.
fn any_of(friends: &[Party]) -> Party {
    let named = friends
        .iter()
        .map(|friend| friend.tests().into_iter().next());
    let named: Option<Vec<String>> = named.collect();
    let test = named.map(|named| named.iter().unique().join("/"));
    Party {
        keywords: Vec::from_iter(test.filter(|test| !test.contains("non-"))),
        ..Party::in_state(State::Other(String::new()))
    }
}
