//! The units that a rule has brought up, and which of them `that unit` means.

use crate::wh40k::wording::syntax::{Attacks, Party, Role, SameAs, State, Subject, Tests, negated};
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
    /// Whether the player picks one of the weapons.
    pub(super) is_one_weapon: bool,
}

/// A subject, found in the cast.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Holder {
    Party(Reference),
    Attacks(Volley),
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
        self.is_one_weapon |= more.is_one_weapon;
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
    /// Some models of the owner's unit that a condition has named, and whether `that model` still means them.
    named_model: Option<(usize, bool)>,
    /// Friends that a condition has said to be near, which only their keywords go back to.
    near_friends: Option<usize>,
    /// What `that weapon` means.
    pub(super) last_weapons: Option<Volley>,
    /// The sentence that named them.
    weapons_sentence: usize,
    /// What `such an attack` means.
    last_trigger: Option<Volley>,
    /// The rule's own words for how a unit stands, each with what such a unit is.
    terms: Vec<(String, Party)>,
    /// The enemy that was last picked.
    pub(super) picked: Option<usize>,
    rolls: usize,
    /// Whether the rule belongs to an army, and not to a model.
    pub(super) is_shared: bool,
    /// Whether it has said which units `this unit` means.
    pub(super) is_delegated: bool,
    pub(super) has_named_overwatch: bool,
    /// The places of the parties that are taken for friends only because the rule gives them no side.
    pub(super) assumed: Vec<usize>,
    /// The weapon ability that was last given.
    pub(super) last_ability: String,
}

impl Cast {
    pub(super) fn new(is_shared: bool) -> Self {
        let roles = [Role::Owner, Role::OwnUnit, Role::OwnUnit, Role::Enemy];
        Self {
            parties: roles.map(Party::new).into(),
            mentions: Vec::new(),
            sentence: 0,
            subject: None,
            target: None,
            named_model: None,
            near_friends: None,
            last_weapons: None,
            weapons_sentence: 0,
            last_trigger: None,
            terms: Vec::new(),
            picked: None,
            rolls: 0,
            is_shared,
            is_delegated: false,
            has_named_overwatch: false,
            assumed: Vec::new(),
            last_ability: String::new(),
        }
    }

    pub(super) fn start_sentence(&mut self) {
        self.sentence += 1;
        self.forget_model();
    }

    fn forget_model(&mut self) {
        self.named_model = self.named_model.map(|(index, _)| (index, false));
    }

    /// A number that no other roll of the rule has.
    pub(super) fn next_roll(&mut self) -> usize {
        self.rolls += 1;
        self.rolls
    }

    /// Whether a party is the owner, or all or some of its unit.
    pub(super) fn is_own(&self, index: usize) -> bool {
        matches!(self.parties[index].role, Role::Owner | Role::OwnUnit)
    }

    /// The last friend that was named by its keywords.
    pub(super) fn last_named_friend(&self) -> Option<usize> {
        let mut all = self.mentions.iter().rev().map(|mention| mention.index);
        all.find(|&index| {
            let party = &self.parties[index];
            party.role == Role::Friend && !party.tests().is_empty()
        })
    }

    /// A word that is explained twice holds in either way.
    pub(super) fn define(&mut self, term: &str, party: Party) {
        let mut terms = self.terms.iter_mut();
        match terms.find(|(own, _)| own.eq_ignore_ascii_case(term)) {
            Some((_, known)) => {
                *known = Party {
                    role: known.role,
                    ..Party::any_of(vec![std::mem::take(known), party])
                };
            }
            None => self.terms.push((term.to_owned(), party)),
        }
    }

    pub(super) fn is_a_term(&self, words: &str) -> bool {
        self.terms
            .iter()
            .any(|(term, _)| term.eq_ignore_ascii_case(words))
    }

    /// A party with the rule's own words for it spelled out, as far as the rule has explained them.
    fn spelled_out(&self, party: &Party) -> Party {
        let mut plain = Party {
            states: Vec::new(),
            ..party.clone()
        };
        for state in &party.states {
            let meaning = match state {
                State::Called(term) => self.meaning_of(term, party.role),
                _ => None,
            };
            let Some(meaning) = meaning else {
                plain.states.push(state.clone());
                continue;
            };
            plain.narrow(meaning);
            if plain.role == Role::Anyone {
                plain.role = meaning.role;
            }
        }
        plain
    }

    /// A name such as `the quarry` that is not explained is that of the enemy that was picked.
    fn meaning_of(&self, term: &str, role: Role) -> Option<&Party> {
        let mut terms = self.terms.iter();
        let defined = terms.find(|(own, _)| own.eq_ignore_ascii_case(term));
        let picked = self
            .picked
            .filter(|_| role == Role::Enemy && term.starts_with("the "));
        (defined.map(|(_, party)| party)).or(picked.map(|index| &self.parties[index]))
    }

    /// Makes `this unit` and `this model` mean any of the army's that is like this.
    pub(super) fn delegate(&mut self, to: &Party) {
        let mut unit = Party::new(if to.role == Role::Enemy {
            to.role
        } else {
            Role::OwnUnit
        });
        unit.narrow(to);
        self.is_delegated = true;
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
            Role::Anyone
            | Role::Attacker
            | Role::Earlier
            | Role::Subject
            | Role::EarlierModel
            | Role::Target => None,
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

    /// Adds the models that a condition has brought up, such as a leader, as some of the owner's unit.
    pub(super) fn name_model(&mut self, test: &str) {
        self.parties.push(Party {
            models: vec![test.to_owned()],
            ..Party::new(Role::OwnUnit)
        });
        self.named_model = Some((self.parties.len() - 1, true));
    }

    /// Adds the friends that the owner has been said to be near.
    pub(super) fn name_near_friends(&mut self, test: &str, inches: u16) {
        self.near_friends = Some(self.parties.len());
        self.parties.push(Party {
            keywords: vec![test.to_owned()],
            states: vec![State::NearOwner(inches)],
            ..Party::new(Role::OtherFriend)
        });
    }

    /// Finds the party of a condition.
    pub(super) fn find_described(&mut self, party: &Party) -> Reference {
        let found = self.find(party, Position::Condition);
        for state in &party.states {
            match state {
                State::Contains(test) if self.is_own(found.index) => self.name_model(test),
                State::NearFriend(test, inches) if self.is_own(found.index) => {
                    self.name_near_friends(test, *inches);
                }
                _ => {}
            }
        }
        found
    }

    /// Finds a party that is only counted, and that no later word goes back to.
    pub(super) fn find_aside(&mut self, party: &Party) -> Reference {
        let (mentions, subject) = (self.mentions.len(), self.subject);
        let found = self.find(party, Position::Condition);
        self.mentions.truncate(mentions);
        self.subject = subject;
        found
    }

    /// What `this unit` or `your WARDENS unit` means. In a rule of the army it is a friend that was named.
    fn own_unit(&self, party: &Party) -> usize {
        let own = &self.parties[OWN_UNIT];
        let has_keywords = |other: &Party| {
            let tests = other.tests();
            (party.hints.iter()).all(|hint| tests.iter().any(|test| shares_a_word(test, hint)))
        };
        let is_another = if self.is_delegated {
            !has_keywords(own)
        } else {
            self.is_shared
        };
        let mut friends = self
            .last_named_friend()
            .into_iter()
            .chain(self.near_friends);
        let friend = friends.find(|&friend| is_another && has_keywords(&self.parties[friend]));
        friend.unwrap_or(OWN_UNIT)
    }

    /// Finds a party in the cast, or adds it.
    pub(super) fn find(&mut self, party: &Party, position: Position) -> Reference {
        // No attack of ours targets our own unit, so those keywords are a name for an enemy.
        if let (Role::OwnUnit, [name], Position::Facing(Side::Own)) =
            (party.role, &party.hints[..], position)
        {
            let enemy = Party {
                role: Role::Enemy,
                ..Party::in_state(State::Called(format!("the {name} unit")))
            };
            return self.find(&enemy, position);
        }
        let party = &self.spelled_out(party);
        let more = party.clone();
        let earlier = match party.role {
            Role::Owner => Some(OWNER),
            Role::OwnUnit => Some(self.own_unit(party)),
            Role::Subject => self.pronoun(position),
            Role::EarlierModel => match self.named_model {
                Some((index, true)) => Some(index),
                _ => self.described_model(position),
            },
            Role::Earlier => self.that_unit(&party.hints, position),
            Role::EarlierFriend => self.last_on(Side::Own),
            Role::Target => self.target.or(self.last_on(Side::Enemy)).or(Some(OPPONENT)),
            Role::Attacker if let Some(own) = self.own_attacker() => Some(own),
            Role::EarlierEnemy | Role::Attacker => self.last_on(Side::Enemy).or(Some(OPPONENT)),
            Role::Anyone if !matches!(position, Position::Facing(_)) => self.marked_unit(party),
            Role::Anyone | Role::Friend | Role::OtherFriend | Role::Enemy => None,
        };
        // `The selected VEHICLE` is a friend that another rule has picked, and need not be the owner.
        if party.role == Role::Earlier
            && earlier.is_some_and(|index| self.is_other_than(index, &party.hints))
        {
            let friend = Party {
                role: Role::Friend,
                states: vec![State::Other(String::new())],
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
        added.keywords.append(&mut added.hints);
        let is_a_guess = party.role == Role::Anyone
            && role == Role::Friend
            && party.keywords.is_empty()
            && party.models.is_empty();
        if party.role == Role::Earlier || is_a_guess {
            added.states.push(State::Other(String::new()));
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

    /// The friend that makes the attacks that were last spoken of, if a friend does.
    fn own_attacker(&self) -> Option<usize> {
        let maker = self.last_trigger.as_ref()?.by.as_ref()?.index;
        (self.side(maker) == Some(Side::Own)).then_some(maker)
    }

    /// In a rule of the army, `such models` are the friends that it named, whoever has come up since.
    fn described_model(&self, position: Position) -> Option<usize> {
        let last = self.pronoun(position)?;
        let is_a_bystander =
            self.side(last) == Some(Side::Own) && self.parties[last].tests().is_empty();
        let is_of_the_army = self.is_shared && !self.is_delegated;
        let named = self.last_named_friend();
        named
            .filter(|_| is_a_bystander && is_of_the_army)
            .or(Some(last))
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
        let is_named = |&index: &usize| {
            let tests = self.parties[index].tests();
            (tests.iter()).any(|own| hints.iter().any(|hint| shares_a_word(own, hint)))
        };
        let model = self.named_model.map(|(index, _)| index);
        if let Some(named) = model.into_iter().chain(self.near_friends).find(is_named) {
            return Some(named);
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
        (is_unnamed && party.is_in_doubt()).then_some(picked.index)
    }

    pub(super) fn holder(&mut self, subject: &Subject, maker: Option<Side>) -> Holder {
        match subject {
            Subject::Party(party) => Holder::Party(self.find(party, Position::Subject)),
            Subject::Attacks(attacks) => Holder::Attacks(self.find_attacks(attacks, maker)),
        }
    }

    /// Finds the attacks of an `each time`, which is what later words for attacks go back to.
    pub(super) fn find_trigger(&mut self, all: &[Attacks]) -> Vec<Volley> {
        let found: Vec<Volley> = all.iter().map(|one| self.find_attacks(one, None)).collect();
        for target in found.iter().filter_map(|one| one.at.as_ref()) {
            self.spell_out_any_other(target.index);
        }
        if all
            .iter()
            .all(|one| !one.are_weapons && one.same_as.is_none())
        {
            self.last_weapons = None;
        }
        if all.iter().any(|one| {
            one.by
                .as_ref()
                .is_some_and(|by| by.role != Role::EarlierModel)
        }) {
            self.forget_model();
        }
        if let Some(first) = found.first() {
            if first.at.is_none() && self.maker(first) == Some(Side::Own) {
                self.target = Some(OPPONENT);
            }
            self.last_trigger = Some(first.clone());
        }
        found
    }

    /// `Any other unit` is one without the keywords of the last trigger's target.
    fn spell_out_any_other(&mut self, index: usize) {
        let last = self.last_trigger.as_ref().and_then(|last| last.at.as_ref());
        let Some(last) = last.map(|last| self.whole(last)) else {
            return;
        };
        let party = &mut self.parties[index];
        if let ([test], [], [State::AnyOther]) =
            (&last.tests()[..], &last.states[..], &party.states[..])
        {
            party.keywords.push(negated(test));
            party.states.clear();
        }
    }

    /// `Those weapons` are all of one bearer's that a sentence has named.
    fn remember_weapons(&mut self, volley: &Volley) {
        let mut named = Volley {
            at: None,
            ..volley.clone()
        };
        if let Some(last) = &self.last_weapons
            && self.weapons_sentence == self.sentence
            && (&last.by, &last.when) == (&named.by, &named.when)
            && let ([earlier], [name]) = (&last.weapons[..], &mut named.weapons[..])
            && earlier != name
            && !earlier.starts_with("non-")
            && !name.starts_with("non-")
        {
            *name = format!("{earlier}/{name}");
        }
        self.last_weapons = Some(named);
        self.weapons_sentence = self.sentence;
    }

    pub(super) fn find_attacks(&mut self, attacks: &Attacks, maker: Option<Side>) -> Volley {
        let earlier = match attacks.same_as {
            Some(SameAs::LastWeapons) => self.last_weapons.clone(),
            Some(SameAs::LastTrigger) => self.last_trigger.clone(),
            Some(SameAs::AllButLastWeapons) => self.last_weapons.as_ref().map(|last| Volley {
                weapons: last.weapons.iter().map(|test| negated(test)).collect(),
                ..Volley::default()
            }),
            None => None,
        };
        let mut volley = earlier.unwrap_or_default();
        let own = self.find_ends(attacks, self.maker(&volley).or(maker));
        volley.narrow(&own);
        if attacks.are_weapons {
            self.remember_weapons(&volley);
        }
        volley
    }

    fn find_ends(&mut self, attacks: &Attacks, maker: Option<Side>) -> Volley {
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
            is_one_weapon: false,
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
