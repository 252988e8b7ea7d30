//! Follows the parts of one sentence, and drafts the clauses that it gives.

use super::cast::{Cast, Holder, LED_UNIT, Position, Reference, Side, Volley};
use super::checks::kept_apart;
use super::drafts::adds_up;
use super::giving::{self, is_for_models};
use super::mortals::{self, Harm};
use super::scaling::scaled;
use super::scope::{Frame, Scope};
use super::states::MOST_WAYS;
use super::{Doubt, Reader};
use crate::wh40k::units::{ChangeSpec, ClauseSpec};
use crate::wh40k::wording::syntax::{
    Gift, Giving, Item, Limit, Part, Party, Role, Statement, Subject,
};
use wargauge_kernel::attack::{Change, Reroll, Roll};

impl Reader {
    pub(super) fn follow(&mut self, parts: &[Part], mut has_given: bool) -> Result<(), Doubt> {
        let mut has_joined = has_given;
        let mut case_start = self.drafts.count();
        let mut is_instead = false;
        for (index, part) in parts.iter().enumerate() {
            match part {
                // What was chosen for nothing is taken to have been.
                Part::Limit(Limit::IfDone) if self.has_chosen => {}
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
                Part::Or => {
                    self.end_case(case_start, std::mem::take(&mut is_instead))?;
                    case_start = self.drafts.count();
                }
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
                let victim = &match party.role {
                    Role::OwnUnit => giving::own_unit(),
                    _ => self.cast.find(party, Position::Condition),
                };
                let scope = self.with(trailing);
                let most = *most;
                self.suffer(
                    &Harm {
                        victim,
                        wounds,
                        most,
                    },
                    &scope,
                )?;
            }
            Statement::Offers(abilities) => {
                self.offered.clone_from(abilities);
                self.has_chosen = true;
            }
            Statement::Delegates(party) => self.delegate(party)?,
            Statement::Names(party, keyword) => {
                if let [test] = &party.tests()[..] {
                    self.aliases.push((keyword.clone(), test.clone()));
                }
                self.note(std::slice::from_ref(party));
            }
            Statement::Calls(party, term) => {
                self.scope = self.with(trailing);
                self.define(party, term);
            }
            Statement::Picks(party) => {
                self.pick(party);
                self.scope = self.with(trailing);
            }
            Statement::PicksWeapon(weapons) => self.pick_weapon(weapons),
            Statement::Aside(aside) => self.pass_over(aside)?,
        }
        Ok(())
    }

    fn suffer(&mut self, harm: &Harm<'_>, scope: &Scope) -> Result<(), Doubt> {
        if self.cast.is_own(harm.victim.index)
            && let Some(roll) = mortals::self_harm(harm, scope)
        {
            self.drafts.note_self_harm(roll);
        }
        match self.cast.side(harm.victim.index) {
            _ if self.cast.assumed.contains(&harm.victim.index) => return Err(Doubt::WhoGains),
            // What a rule does to its own side is a cost, if it is certain.
            Some(Side::Own) if scope.faces().is_some() => {}
            Some(Side::Own) => {
                // What follows hangs on taking that risk, and not on how it turned out.
                self.scope
                    .frames
                    .pop_if(|frame| matches!(frame, Frame::Provided(_)));
                self.scope.provide("");
            }
            Some(Side::Enemy)
                if scope.has(|frame| *frame == Frame::Critical { is_wound: true }) =>
            {
                let wounds = harm.wounds.parse().map_err(|_| Doubt::NoSuchEffect)?;
                let item = Item::change(Change::CriticalWoundMortals(wounds));
                for mut clause in self.clauses(&item, &[], scope)? {
                    clause.option = self.options.current();
                    self.drafts.add(clause);
                }
            }
            Some(Side::Enemy) => {
                let mut rows = mortals::rows(harm, scope, &self.cast)?;
                for clause in rows
                    .clauses
                    .iter_mut()
                    .filter(|clause| clause.option.is_empty())
                {
                    clause.option = self.options.current();
                }
                self.drafts.add_rows(rows)?;
            }
            None => return Err(Doubt::WhoGains),
        }
        Ok(())
    }

    /// Makes what follows a rule of this party's.
    fn delegate(&mut self, party: &Party) -> Result<(), Doubt> {
        let to = self.cast.find(party, Position::Subject);
        self.cast.side(to.index).ok_or(Doubt::WhoGains)?;
        let mut whole = self.cast.whole(&to);
        self.section = self.scope.clone();
        if whole.role == Role::Owner {
            return Ok(());
        }
        // What was said of the party is now said of the owner.
        self.section.frames.retain(|frame| match frame {
            Frame::About(about) if about.index == to.index && about.index != LED_UNIT => {
                whole.narrow(&about.more);
                false
            }
            _ => true,
        });
        self.cast.delegate(&whole);
        Ok(())
    }

    fn with(&mut self, trailing: &[Limit]) -> Scope {
        let mut scope = self.scope.clone();
        for limit in trailing {
            scope.open(limit, &mut self.cast);
        }
        scope
    }

    fn give(&mut self, giving: &Giving, trailing: &[Limit], later: &[Part]) -> Result<(), Doubt> {
        // An attack that sets off a second one is only its occasion.
        if giving
            .items
            .iter()
            .any(|item| matches!(item.gift, Gift::Again(_)))
        {
            for frame in &mut self.scope.frames {
                if matches!(frame, Frame::Trigger(_)) {
                    *frame = Frame::Provided("it has been attacked".to_owned());
                }
            }
        }
        let has_trigger = self.scope.trigger().is_some()
            || self.scope.failed_save().is_some()
            || trailing
                .iter()
                .any(|limit| matches!(limit, Limit::Trigger(_)));
        let subjects = match &giving.subjects[..] {
            [] if !has_trigger => shared_subjects(later),
            own => own,
        };
        let maker = self.scope.maker(&self.cast);
        let mut holders: Vec<Holder> = (subjects.iter())
            .map(|subject| self.cast.holder(subject, maker))
            .collect();
        let scope = self.with(&[trailing, &giving.limits].concat());
        if let Some((rolls, Some(roller))) = scope.rolling().filter(|_| !has_trigger) {
            self.holders = vec![match (rolls, roller) {
                ([Roll::Save], Holder::Party(saver)) => Holder::Attacks(Volley {
                    at: Some(saver.clone()),
                    ..Volley::default()
                }),
                _ => roller.clone(),
            }];
        }
        if !has_trigger {
            holders = self.with_antecedents(holders);
            self.holders.clone_from(&holders);
        }

        for (item, is_a_choice) in self.items(giving, &scope)? {
            let option = match scope.faces() {
                _ if is_a_choice => self.options.one_in_sentence(),
                Some(faces) => self.options.row(faces),
                None => self.options.current(),
            };
            if let Gift::Change(ChangeSpec::Ability(name)) = &item.gift {
                let bare = name.trim_end_matches(|letter: char| !letter.is_lowercase());
                bare.clone_into(&mut self.cast.last_ability);
            }
            if item.gift == Gift::NoSaveReroll {
                self.bars_save_rerolls = true;
                continue;
            }
            for mut clause in self.clauses(&item, &holders, &scope)? {
                clause.option.clone_from(&option);
                clause.free = !option.is_empty() && !clause.switch && self.is_choice_free(&scope);
                for clause in scaled(clause, &scope, self.most_spent)? {
                    self.drafts.add(clause);
                }
            }
        }
        Ok(())
    }

    /// Whether the unit makes a choice for itself, on its way to attacking or being attacked.
    fn is_choice_free(&self, scope: &Scope) -> bool {
        let is_settled_earlier =
            scope.has(|frame| matches!(frame, Frame::BeforeBattle | Frame::Roll { .. }));
        let offer = self
            .options
            .offer
            .as_ref()
            .filter(|_| self.options.is_in_offered());
        let is_offered_in_time = offer.is_none_or(|offer| offer.is_at_attack(&self.cast));
        is_offered_in_time && !is_settled_earlier && !scope.outlasts_phase()
    }

    /// The clauses that give an item: some for each sort of attack, which never add up.
    fn clauses(
        &mut self,
        item: &Item,
        holders: &[Holder],
        scope: &Scope,
    ) -> Result<Vec<ClauseSpec>, Doubt> {
        let alternatives = scope.alternatives();
        if alternatives.len() > MOST_WAYS {
            return Err(Doubt::NoSuchEffect);
        }
        let mut by_volley: Vec<Vec<ClauseSpec>> = Vec::new();
        for scope in &alternatives {
            for (index, volley) in self.volleys(item, holders, scope).iter().enumerate() {
                by_volley.resize(by_volley.len().max(index + 1), Vec::new());
                by_volley[index].extend(giving::clauses(&item.gift, volley, scope, &self.cast)?);
            }
        }
        let apart = by_volley
            .into_iter()
            .map(|ways| match ways.iter().any(adds_up) {
                true => kept_apart(ways).ok_or(Doubt::NoSuchEffect),
                false => Ok(ways),
            });
        Ok(apart.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The items, with what `that ability` and `that roll` stand for, and whether each is one of a choice.
    fn items(&mut self, giving: &Giving, scope: &Scope) -> Result<Vec<(Item, bool)>, Doubt> {
        let rolls = scope.rolling().map_or(&[][..], |(rolls, _)| rolls);
        let is_limited = scope.has(|frame| matches!(frame, Frame::LimitedUse(_)));
        let dice = if is_limited {
            Reroll::Single
        } else {
            Reroll::Failures
        };
        let mut items = Vec::new();
        for item in &giving.items {
            let meant: Vec<Item> = match item.gift {
                Gift::Chosen => self
                    .offered
                    .drain(..)
                    .map(|name| Item::ability(&name))
                    .collect(),
                Gift::AllOffered => std::mem::take(&mut self.last_choice),
                Gift::RerollOfThat if rolls.is_empty() => {
                    self.changes_roll |= scope.has(|frame| matches!(frame, Frame::Roll { .. }));
                    continue;
                }
                Gift::RerollOfThat => (rolls.iter())
                    .map(|&roll| Item::change(Change::Reroll(roll, dice)))
                    .collect(),
                Gift::SixForThat => (rolls.iter())
                    .map(|&roll| Item::change(Change::SetDieToSix(roll)))
                    .collect(),
                _ => vec![item.clone()],
            };
            if meant.is_empty() {
                return Err(Doubt::NoSuchEffect);
            }
            let is_a_choice = giving.is_choice || meant.len() > 1 && item.gift != Gift::AllOffered;
            if is_a_choice {
                self.last_choice.extend(meant.iter().cloned());
            }
            items.extend(meant.into_iter().map(|item| (item, is_a_choice)));
        }
        Ok(items)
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
        let failed = scope.failed_save().map(|party| Volley {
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
fn narrowed_keeping(mut volleys: Vec<Volley>, only: &Volley, cast: &Cast) -> Vec<Volley> {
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
            Part::Statement(..) | Part::Limit(_) | Part::Or | Part::Instead | Part::Also => break,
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
