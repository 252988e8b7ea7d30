//! The units that a rule has brought up, and which of them `that unit` means.

use crate::wh40k::wording::syntax::{Attacks, Party, Role, State, Tests};
use wargauge_kernel::attack::Condition;

/// One of the cast, with what one phrase adds to it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reference {
    pub(super) index: usize,
    pub(super) more: Party,
}

/// Some attacks, with their parties found in the cast.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Volley {
    pub(super) by: Option<Reference>,
    pub(super) at: Option<Reference>,
    pub(super) when: Vec<Condition>,
    pub(super) weapons: Tests,
    pub(super) are_allocated: bool,
}

impl Volley {
    /// Adds what another phrase says of it. Of two that name a party, the later is meant.
    pub(super) fn narrow(&mut self, more: &Self) {
        for (own, more) in [(&mut self.by, &more.by), (&mut self.at, &more.at)] {
            if more.is_some() {
                own.clone_from(more);
            }
        }
        self.when.extend(&more.when);
        self.weapons.extend(more.weapons.iter().cloned());
        self.are_allocated |= more.are_allocated;
    }
}

pub(super) const OWNER: usize = 0;
pub(super) const OWN_UNIT: usize = 1;
/// The owner's unit, spoken of as one that it leads.
pub(super) const LED_UNIT: usize = 2;
/// Whoever is on the other side of an attack.
pub(super) const OPPONENT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Own,
    Enemy,
}

/// Where in a sentence a party is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// In a condition, or in words that say nothing of dice.
    Condition,
    /// As the subject of a statement, or the maker of an attack.
    Subject,
    /// At the other end of an attack from a party on this side.
    Facing(Side),
}

struct Mention {
    index: usize,
    sentence: usize,
    is_attacked: bool,
}

pub(super) struct Cast {
    pub(super) parties: Vec<Party>,
    mentions: Vec<Mention>,
    sentence: usize,
    /// What `it` means.
    pub(super) subject: Option<usize>,
    /// What `the target` means.
    target: Option<usize>,
    leader: Option<usize>,
    /// The places of the parties that are taken for friends only because the rule gives them no side.
    pub(super) assumed: Vec<usize>,
    /// The weapon ability that was last given.
    pub(super) last_ability: String,
}

impl Cast {
    pub(super) fn new() -> Self {
        let roles = [Role::Owner, Role::OwnUnit, Role::OwnUnit, Role::Enemy];
        Self {
            parties: roles.map(Party::new).into(),
            mentions: Vec::new(),
            sentence: 0,
            subject: None,
            target: None,
            leader: None,
            assumed: Vec::new(),
            last_ability: String::new(),
        }
    }

    pub(super) fn start_sentence(&mut self) {
        self.sentence += 1;
    }

    /// Makes `this unit` and `this model` mean any of the army's that is like this.
    pub(super) fn delegate(&mut self, to: &Party) {
        let mut unit = Party::new(Role::OwnUnit);
        unit.narrow(to);
        self.parties[OWN_UNIT] = unit.clone();
        unit.models.append(&mut unit.keywords);
        self.parties[OWNER] = unit;
    }

    pub(super) fn side(&self, index: usize) -> Option<Side> {
        match self.parties[index].role {
            Role::Enemy | Role::EarlierEnemy => Some(Side::Enemy),
            Role::Owner
            | Role::OwnUnit
            | Role::Friend
            | Role::OtherFriend
            | Role::EarlierFriend => Some(Side::Own),
            Role::Anyone | Role::Earlier | Role::Subject | Role::Target => None,
        }
    }

    /// All that is known of a party, with what a reference adds.
    pub(super) fn whole(&self, reference: &Reference) -> Party {
        let mut party = self.parties[reference.index].clone();
        party.narrow(&reference.more);
        party
    }

    pub(super) fn mention(&mut self, index: usize, position: Position) {
        self.mentions.push(Mention {
            index,
            sentence: self.sentence,
            is_attacked: position == Position::Facing(Side::Own),
        });
        if !matches!(position, Position::Facing(Side::Own)) {
            self.subject = Some(index);
        }
    }

    /// Adds the leader that a condition has brought up, as some models of the owner's unit.
    pub(super) fn add_leader(&mut self, keywords: &Tests) {
        self.parties.push(Party {
            models: keywords.clone(),
            ..Party::new(Role::OwnUnit)
        });
        self.leader = Some(self.parties.len() - 1);
    }

    /// Finds a party in the cast, or adds it.
    pub(super) fn find(&mut self, party: &Party, position: Position) -> Reference {
        let mut more = party.clone();
        let earlier = match party.role {
            Role::Owner => Some(OWNER),
            Role::OwnUnit => Some(OWN_UNIT),
            Role::Subject => self.pronoun(position),
            Role::Earlier => self.that_unit(&std::mem::take(&mut more.keywords), position),
            Role::EarlierFriend => self.last_on(Side::Own),
            Role::Target => self.target.or(self.last_on(Side::Enemy)).or(Some(OPPONENT)),
            Role::EarlierEnemy => self.last_on(Side::Enemy).or(Some(OPPONENT)),
            Role::Anyone if !matches!(position, Position::Facing(_)) => self.marked_unit(party),
            Role::Anyone | Role::Friend | Role::OtherFriend | Role::Enemy => None,
        };
        // `The selected VEHICLE` is a friend that another rule has picked, and need not be the owner.
        if party.role == Role::Earlier
            && earlier.is_some_and(|index| self.is_other_than(index, &party.keywords))
        {
            let friend = Party {
                role: Role::Friend,
                states: vec![State::Other],
                ..party.clone()
            };
            return self.find(&friend, position);
        }
        let reference = match earlier {
            Some(index) => Reference { index, more },
            None => self.add(party, position),
        };
        self.mention(reference.index, position);
        reference
    }

    /// Whether these keywords are new to the owner or its unit, which was taken to be meant.
    fn is_other_than(&self, index: usize, hints: &Tests) -> bool {
        let known = &self.parties[index];
        let is_undescribed = known.keywords.is_empty() && known.models.is_empty();
        let is_a_mount = |hint: &String| shares_a_word(hint, "Vehicle Monster Transport");
        index <= OWN_UNIT && is_undescribed && hints.iter().any(is_a_mount)
    }

    fn add(&mut self, party: &Party, position: Position) -> Reference {
        let role = match (party.role, position) {
            (Role::Anyone | Role::Earlier, Position::Facing(Side::Own)) => Role::Enemy,
            // Rules say `enemy` where they mean one, and often leave `friendly` out.
            (Role::Anyone, _) => Role::Friend,
            (role, _) => role,
        };
        let mut added = Party {
            role,
            ..party.clone()
        };
        let is_a_guess = party.role == Role::Anyone
            && role == Role::Friend
            && party.keywords.is_empty()
            && party.models.is_empty();
        if party.role == Role::Earlier || is_a_guess {
            added.states.push(State::Other);
        }
        if party.role == Role::Anyone && role == Role::Friend {
            self.assumed.push(self.parties.len());
        }
        self.parties.push(added);
        Reference {
            index: self.parties.len() - 1,
            more: Party::default(),
        }
    }

    fn pronoun(&self, position: Position) -> Option<usize> {
        match position {
            Position::Facing(side) => self.last_facing(side),
            Position::Condition | Position::Subject => self.subject.or(Some(OWNER)),
        }
    }

    fn last_facing(&self, side: Side) -> Option<usize> {
        match side {
            Side::Own => self.last_on(Side::Enemy),
            Side::Enemy => self.last_on(Side::Own),
        }
    }

    /// A unit that the rule has singled out comes before its owner's own.
    fn last_on(&self, side: Side) -> Option<usize> {
        let all = self.mentions.iter().rev().map(|mention| mention.index);
        let mut on_side = all.filter(|&index| self.side(index) == Some(side));
        let singled_out = on_side.clone().find(|&index| index > OWN_UNIT);
        singled_out.or(on_side.next())
    }

    fn that_unit(&self, hints: &Tests, position: Position) -> Option<usize> {
        if let Position::Facing(side) = position {
            return self.last_facing(side);
        }
        let is_hinted = |mention: &&Mention| {
            let party = &self.parties[mention.index];
            let mut own = party.keywords.iter().chain(&party.models);
            own.any(|own| hints.iter().any(|hint| shares_a_word(own, hint)))
        };
        let may_be = |mention: &&Mention| {
            mention.index != OWNER
                && self.side(mention.index).is_some()
                && !(mention.is_attacked && position == Position::Subject)
        };
        let latest = self.mentions.iter().rev();
        let mut here = latest
            .clone()
            .filter(|mention| mention.sentence == self.sentence)
            .filter(may_be);
        let is_leader = |&leader: &usize| {
            let mut own = self.parties[leader].models.iter();
            own.any(|own| hints.iter().any(|hint| shares_a_word(own, hint)))
        };
        if let Some(leader) = self.leader.filter(is_leader) {
            return Some(leader);
        }
        let found = (latest.clone().find(is_hinted))
            .or(here.clone().find(|mention| mention.index != OWN_UNIT))
            .or(here.next())
            .or(latest
                .clone()
                .filter(may_be)
                .find(|mention| mention.index != OWN_UNIT))
            .or(latest.clone().find(may_be));
        let own = if hints.is_empty() { OWN_UNIT } else { OWNER };
        let has_own = self
            .mentions
            .iter()
            .any(|mention| mention.index <= OWN_UNIT);
        found
            .map(|mention| mention.index)
            .or(has_own.then_some(own))
    }

    /// `While a unit is shaken` goes on about the unit that an earlier sentence picked.
    fn marked_unit(&self, party: &Party) -> Option<usize> {
        let mut earlier = self.mentions.iter().rev();
        let picked =
            earlier.find(|mention| mention.index > OPPONENT && mention.sentence < self.sentence)?;
        let is_unnamed = party.keywords.is_empty() && party.models.is_empty();
        (is_unnamed && party.states.contains(&State::Other)).then_some(picked.index)
    }

    pub(super) fn find_attacks(&mut self, attacks: &Attacks, maker: Option<Side>) -> Volley {
        let mut by = None;
        let mut at = None;
        match (&attacks.by, &attacks.at) {
            (Some(maker), Some(target))
                if maker.role == Role::Anyone && target.role != Role::Anyone =>
            {
                let target = self.find(target, Position::Condition);
                by = Some(self.find(maker, self.facing(&target)));
                at = Some(target);
            }
            (Some(party), target) => {
                let is_enemy = party.role == Role::Anyone && maker == Some(Side::Enemy);
                let maker = self.find(
                    party,
                    if is_enemy {
                        Position::Facing(Side::Own)
                    } else {
                        Position::Subject
                    },
                );
                let facing = self.facing(&maker);
                at = target.as_ref().map(|target| self.find(target, facing));
                by = Some(maker);
            }
            (None, Some(target)) => {
                let position = maker.map_or(Position::Subject, Position::Facing);
                at = Some(self.find(target, position));
            }
            (None, None) => {}
        }
        if by.is_some() || at.is_some() {
            self.target = at.as_ref().map(|target| target.index);
        }
        Volley {
            by,
            at,
            when: attacks.when.clone(),
            weapons: attacks.weapons.clone(),
            are_allocated: attacks.are_allocated,
        }
    }

    fn facing(&self, other: &Reference) -> Position {
        self.side(other.index)
            .map_or(Position::Condition, Position::Facing)
    }

    /// The side that makes some attacks, as far as they tell.
    pub(super) fn maker(&self, volley: &Volley) -> Option<Side> {
        let of_target = |target: &Reference| match self.side(target.index)? {
            Side::Own => Some(Side::Enemy),
            Side::Enemy => Some(Side::Own),
        };
        match &volley.by {
            Some(maker) => self.side(maker.index),
            None => volley.at.as_ref().and_then(of_target),
        }
    }
}

fn shares_a_word(one: &str, other: &str) -> bool {
    let mut words = one.split([' ', '/']);
    words.any(|word| {
        other
            .split([' ', '/'])
            .any(|same| same.eq_ignore_ascii_case(word))
    })
}
