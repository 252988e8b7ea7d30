//! Follows the parts of one sentence, and drafts the clauses that it gives.

use super::cast::{Position, Reference, Side, Volley};
use super::drafts::UNNAMED;
use super::giving::{self, failed_save, is_for_models};
use super::scope::{Frame, Scope};
use super::{Doubt, Reader, mortals};
use crate::wh40k::units::ChangeSpec;
use crate::wh40k::wording::syntax::{
    Gift, Giving, Item, Limit, Part, Party, Role, Statement, Subject,
};

/// A subject, found in the cast.
#[derive(Clone, Debug)]
pub(super) enum Holder {
    Party(Reference),
    Attacks(Volley),
}

impl Reader {
    pub(super) fn follow(&mut self, parts: &[Part], mut has_given: bool) -> Result<(), Doubt> {
        let mut has_joined = has_given;
        let mut case_start = self.drafts.count();
        let mut is_instead = false;
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Limit(limit) => {
                    if has_given && has_joined {
                        self.end_case(case_start, std::mem::take(&mut is_instead))?;
                        case_start = self.drafts.count();
                        self.scope.close_case();
                        has_given = false;
                    }
                    // The last trigger ends before the conditions of the next one begin.
                    if starts_a_trigger(parts, index) {
                        self.scope.close_trigger();
                    }
                    self.scope.open(limit, &mut self.cast);
                }
                Part::Statement(statement, trailing) => {
                    if has_given && has_joined && stands_alone(statement) {
                        self.scope.close_trigger();
                    }
                    self.state(statement, trailing, &parts[index + 1..])?;
                    has_given = true;
                    has_joined = false;
                }
                Part::Join => has_joined = true,
                Part::Instead => is_instead = true,
                Part::Also => {}
            }
        }
        self.end_case(case_start, is_instead)
    }

    fn end_case(&mut self, start: usize, is_instead: bool) -> Result<(), Doubt> {
        if self.drafts.count() == start {
            return Ok(());
        }
        if is_instead {
            return self.drafts.replace(self.last_case.min(start), start);
        }
        self.last_case = self.last_case.min(start);
        Ok(())
    }

    fn state(
        &mut self,
        statement: &Statement,
        trailing: &[Limit],
        later: &[Part],
    ) -> Result<(), Doubt> {
        match statement {
            Statement::Gives(giving) => return self.give(giving, trailing, later),
            Statement::Suffers {
                party,
                wounds,
                most,
            } => {
                let victim = self.cast.find(party, Position::Condition);
                let scope = self.with(trailing);
                match self.cast.side(victim.index) {
                    _ if self.cast.assumed.contains(&victim.index) => return Err(Doubt::WhoGains),
                    // What a rule costs its own side is no part of any attack.
                    Some(Side::Own) => self.scope.frames.extend(cost_frame(&scope)),
                    Some(Side::Enemy) => {
                        let mut row = mortals::row(&victim, wounds, *most, &scope, &self.cast)?;
                        row.clause.option.clone_from(&self.option);
                        self.drafts.add_row(row)?;
                    }
                    None => return Err(Doubt::WhoGains),
                }
            }
            Statement::Offers(abilities) => self.offered.clone_from(abilities),
            Statement::Delegates(party) => {
                let to = self.cast.find(party, Position::Subject);
                if self.cast.side(to.index) != Some(Side::Own) {
                    return Err(Doubt::WhoGains);
                }
                let to = self.cast.whole(&to);
                if to.role != Role::Owner {
                    self.cast.delegate(&to);
                }
                self.section = self.scope.clone();
            }
            Statement::Names(party, keyword) => {
                let named = [&party.keywords[..], &party.models].concat();
                if let [test] = &named[..] {
                    self.aliases.push((keyword.clone(), test.clone()));
                }
                self.note(std::slice::from_ref(party));
            }
            Statement::Aside {
                changes_roll,
                is_choice,
                is_harmless,
                mentions,
            } => {
                self.changes_roll |= changes_roll;
                if self.scope.trigger().is_some() && !is_harmless {
                    return Err(Doubt::NoSuchEffect);
                }
                self.note(mentions);
                self.scope.frames.extend(is_choice.then_some(Frame::Fact));
            }
        }
        Ok(())
    }

    /// Adds the parties that some words bring up to the cast. A unit that is picked with no side is an enemy.
    pub(super) fn note(&mut self, mentions: &[Party]) {
        for party in mentions {
            let mut party = party.clone();
            if party.role == Role::Anyone && party.states.is_empty() {
                continue;
            }
            if party.role == Role::Anyone {
                party.role = Role::Enemy;
            }
            let found = self.cast.find(&party, Position::Condition);
            self.holders = vec![Holder::Party(Reference {
                more: Party::default(),
                ..found
            })];
        }
    }

    fn with(&mut self, trailing: &[Limit]) -> Scope {
        let mut scope = self.scope.clone();
        for limit in trailing {
            scope.open(limit, &mut self.cast);
        }
        scope
    }

    fn give(&mut self, giving: &Giving, trailing: &[Limit], later: &[Part]) -> Result<(), Doubt> {
        let has_trigger = self.scope.trigger().is_some()
            || failed_save(&self.scope).is_some()
            || trailing
                .iter()
                .any(|limit| matches!(limit, Limit::Trigger(_)));
        let subjects = match &giving.subjects[..] {
            [] if !has_trigger => shared_subjects(later),
            own => own,
        };
        let mut holders: Vec<Holder> = subjects
            .iter()
            .map(|subject| self.holder(subject))
            .collect();
        let scope = self.with(trailing);
        if !has_trigger {
            holders = self.with_antecedents(holders);
            self.holders.clone_from(&holders);
        }

        let items = self.items(giving)?;
        let is_choice = giving.is_choice || items.len() > giving.items.len();
        for item in &items {
            let is_open = is_choice && (giving.is_choice || !giving.items.contains(item));
            let option = if is_open {
                self.unnamed_option()?
            } else {
                self.option.clone()
            };
            if let Gift::Change(ChangeSpec::Ability(name)) = &item.gift {
                let bare = name.trim_end_matches(|letter: char| !letter.is_lowercase());
                bare.clone_into(&mut self.cast.last_ability);
            }
            if item.gift == Gift::NoSaveReroll {
                self.bars_save_rerolls = true;
                continue;
            }
            for volley in self.volleys(item, &holders, &scope) {
                if let Some(mut clause) = giving::clause(&item.gift, &volley, &scope, &self.cast)? {
                    clause.option.clone_from(&option);
                    self.drafts.add(clause);
                }
            }
        }
        Ok(())
    }

    /// Options within an option are more than a rule can hold.
    fn unnamed_option(&mut self) -> Result<String, Doubt> {
        if !self.option.is_empty() {
            return Err(Doubt::NoSuchEffect);
        }
        Ok(self.next_option())
    }

    pub(super) fn next_option(&mut self) -> String {
        self.unnamed_options += 1;
        format!("{UNNAMED}{}", self.unnamed_options)
    }

    /// The items, with each ability that was offered in place of `that ability`.
    fn items(&mut self, giving: &Giving) -> Result<Vec<Item>, Doubt> {
        let mut items = Vec::new();
        for item in &giving.items {
            if item.gift != Gift::Chosen {
                items.push(item.clone());
                continue;
            }
            if self.offered.is_empty() {
                return Err(Doubt::NoSuchEffect);
            }
            let offered = std::mem::take(&mut self.offered);
            items.extend(offered.iter().map(|name| Item::ability(name)));
        }
        Ok(items)
    }

    fn holder(&mut self, subject: &Subject) -> Holder {
        match subject {
            Subject::Party(party) => Holder::Party(self.cast.find(party, Position::Subject)),
            Subject::Attacks(attacks) => {
                let maker = self.scope.maker(&self.cast);
                Holder::Attacks(self.cast.find_attacks(attacks, maker))
            }
        }
    }

    /// With no trigger, `those weapons` and a missing subject go back to the last one.
    fn with_antecedents(&self, holders: Vec<Holder>) -> Vec<Holder> {
        let last_subject = self.cast.subject.map(|index| Reference {
            index,
            more: Party::default(),
        });
        let earlier = self
            .holders
            .first()
            .cloned()
            .or(last_subject.map(Holder::Party));
        let is_overwatch = self.scope.has(|frame| *frame == Frame::Overwatch);
        let earlier = if is_overwatch {
            Some(Holder::Party(giving::own_unit()))
        } else {
            earlier
        };
        if holders.is_empty() {
            return Vec::from_iter(earlier);
        }
        let completed = |holder| match (holder, &earlier) {
            (Holder::Attacks(own), Some(earlier)) if own.by.is_none() && own.at.is_none() => {
                let mut volley = match earlier {
                    Holder::Attacks(volley) => volley.clone(),
                    Holder::Party(party) => Volley {
                        by: Some(party.clone()),
                        ..Volley::default()
                    },
                };
                volley.narrow(&own);
                Holder::Attacks(volley)
            }
            (holder, _) => holder,
        };
        holders.into_iter().map(completed).collect()
    }

    /// Each sort of attack that an item is for.
    fn volleys(&mut self, item: &Item, holders: &[Holder], scope: &Scope) -> Vec<Volley> {
        let failed = failed_save(scope).map(|party| Volley {
            at: Some(party.clone()),
            ..Volley::default()
        });
        let mut volleys = scope
            .trigger()
            .map_or(vec![failed.unwrap_or_default()], <[_]>::to_vec);
        // An attack `with that weapon` is by whoever had it.
        if let Some(Holder::Attacks(earlier)) =
            self.holders.first().filter(|_| scope.trigger().is_some())
        {
            for volley in volleys
                .iter_mut()
                .filter(|volley| volley.by.is_none() && volley.at.is_none())
            {
                volley.narrow(earlier);
            }
        }
        let held: Vec<Volley> = holders
            .iter()
            .map(|holder| as_volley(holder, &item.gift))
            .collect();
        volleys = narrowed(volleys, &held);
        for frame in &scope.frames {
            if let Frame::Only(only) = frame {
                volleys = narrowed_keeping(volleys, only, &self.cast);
            }
        }
        let maker = volleys.first().and_then(|volley| self.cast.maker(volley));
        let only: Vec<Volley> = item
            .only
            .iter()
            .map(|only| self.cast.find_attacks(only, maker))
            .collect();
        narrowed(volleys, &only)
    }
}

/// Whether a run of limits starts at an index, and has a trigger in it.
fn starts_a_trigger(parts: &[Part], index: usize) -> bool {
    let is_limit = |part: &&Part| matches!(part, Part::Limit(_));
    let mut run = parts[index..].iter().take_while(is_limit);
    parts[..index].last().filter(is_limit).is_none()
        && run.any(|part| matches!(part, Part::Limit(Limit::Trigger(_))))
}

/// Mortal wounds that a player takes on for certain are a cost.
fn cost_frame(scope: &Scope) -> Option<Frame> {
    (!scope.has(|frame| matches!(frame, Frame::Faces(..)))).then_some(Frame::Fact)
}

fn as_volley(holder: &Holder, gift: &Gift) -> Volley {
    match holder {
        Holder::Attacks(volley) => volley.clone(),
        Holder::Party(party) if is_for_models(gift) => Volley {
            at: Some(party.clone()),
            ..Volley::default()
        },
        Holder::Party(party) => Volley {
            by: Some(party.clone()),
            ..Volley::default()
        },
    }
}

/// Each volley, narrowed in each of some ways.
fn narrowed(volleys: Vec<Volley>, ways: &[Volley]) -> Vec<Volley> {
    if ways.is_empty() {
        return volleys;
    }
    let mut all = Vec::new();
    for volley in &volleys {
        for way in ways {
            let mut volley = volley.clone();
            volley.narrow(way);
            all.push(volley);
        }
    }
    all
}

/// The same, where what was known of the target still holds.
fn narrowed_keeping(
    mut volleys: Vec<Volley>,
    only: &Volley,
    cast: &super::cast::Cast,
) -> Vec<Volley> {
    for volley in &mut volleys {
        let known = volley.at.as_ref().map(|target| cast.whole(target));
        volley.narrow(only);
        if let (Some(target), Some(known), Some(_)) = (&mut volley.at, known, &only.at) {
            target.more.narrow(&known);
        }
    }
    volleys
}

/// `Add 1 to the Attacks and add 2 to the Strength of its weapons` names the weapons only once.
fn shared_subjects(later: &[Part]) -> &[Subject] {
    for part in later {
        match part {
            Part::Statement(Statement::Gives(giving), _) if !giving.subjects.is_empty() => {
                return if giving.is_had { &[] } else { &giving.subjects };
            }
            Part::Statement(Statement::Gives(_), _) | Part::Join => {}
            Part::Statement(..) | Part::Limit(_) | Part::Instead | Part::Also => break,
        }
    }
    &[]
}

/// Whether a statement names its own weapons or unit, and so is done with any trigger before it.
fn stands_alone(statement: &Statement) -> bool {
    let Statement::Gives(giving) = statement else {
        return false;
    };
    match giving.subjects.first() {
        Some(Subject::Attacks(attacks)) => attacks.by.is_some(),
        Some(Subject::Party(party)) => {
            party.role != Role::Subject
                && giving.is_had
                && giving.items.iter().all(|item| item.only.is_empty())
        }
        None => false,
    }
}
