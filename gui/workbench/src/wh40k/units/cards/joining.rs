//! A unit together with its leaders and supporters.

use super::card::UnitCard;
use super::rows::{ModelRow, WeaponRow};
use crate::base::names;
use crate::wh40k::units::checks::checked::CheckedUnit;
use crate::wh40k::units::rules::mustering::KeywordGift;
use crate::wh40k::units::rules::rule::Rule;
use itertools::Itertools;
use wargauge_kernel::attack::rules::{Recipient, has_keywords};

impl UnitCard {
    /// The unit itself, and then its leaders.
    pub fn members(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.leaders)
    }

    /// Its name with those of its leaders, or `fallback` in place of its own if it has none.
    pub fn led_title(&self, fallback: &str) -> String {
        let leaders = self.leaders.iter().map(|leader| leader.title("leader"));
        std::iter::once(self.title(fallback))
            .chain(leaders)
            .join(" + ")
    }

    /// Its price with that of its leaders.
    pub fn led_points(&self) -> u32 {
        self.members()
            .fold(0, |sum, member| sum.saturating_add(member.points))
    }

    /// Its weapons and those of its leaders.
    pub fn led_weapons(&self) -> impl Iterator<Item = &WeaponRow> + Clone {
        self.members().flat_map(|member| &member.weapons)
    }

    /// Whether it is some army's unit, and not just stats that were typed in.
    pub fn is_of_an_army(&self) -> bool {
        !self.faction.is_empty() || self.members().any(|member| !member.rules.is_empty())
    }

    /// What rules may call it: its keywords and its name.
    pub(crate) fn known_as(&self) -> Vec<&str> {
        let mut keywords = CheckedUnit::keywords_of(self);
        let of_some = self.models.iter().flat_map(|row| row.keywords.split(','));
        keywords.extend(of_some.map(str::trim).filter(|own| !own.is_empty()));
        keywords.push(self.plain_name());
        keywords
    }

    /// The keywords that its detachment or its enhancement gives a unit of its name with these `own` ones.
    pub(crate) fn keywords_from_rules(&self, own: &[&str]) -> Vec<&str> {
        let gifts = self.rules.iter().flat_map(|rule| &rule.mustering.keywords);
        let is_for_it =
            |gift: &&KeywordGift| has_keywords(&[own, &[self.plain_name()]].concat(), &gift.to);
        let gained = gifts.filter(is_for_it);
        gained.map(|gift| gift.keyword.as_str()).collect()
    }

    /// Whether it passes a rule's test of keywords by itself.
    pub fn qualifies(&self, test: &str) -> bool {
        has_keywords(&self.known_as(), test)
    }

    /// Whether it passes such a test with the keywords of its leaders.
    pub fn qualifies_when_led(&self, test: &str) -> bool {
        let keywords: Vec<&str> = self.members().flat_map(Self::known_as).collect();
        has_keywords(&keywords, test)
    }

    /// Whether it has a rule that it could give another unit from nearby.
    pub fn can_support(&self, other: &Self) -> bool {
        let mut clauses = self.rules.iter().flat_map(|rule| &rule.clauses);
        clauses.any(|clause| {
            let is_for_friends = matches!(clause.who, Recipient::Friends | Recipient::OtherFriends);
            let has_models = other
                .members()
                .any(|member| member.qualifies(&clause.models));
            is_for_friends
                && clause.changes_dice()
                && has_models
                && other.qualifies_when_led(&clause.unit)
        })
    }

    /// Changes each of its rules, and each of its leaders' and supporters'.
    pub fn for_each_rule(&mut self, change: &mut impl FnMut(&mut Rule)) {
        self.rules.iter_mut().for_each(&mut *change);
        for friend in self.leaders.iter_mut().chain(&mut self.supporters) {
            friend.for_each_rule(change);
        }
    }

    /// Switches a rule on, with one of its options if it has any, or back to how it usually is.
    pub fn switch(&mut self, rule: &Rule, option: Option<usize>) {
        let is_other = |name: &String| rule.option_called(name).is_none();
        self.used.retain(is_other);
        self.active.retain(is_other);
        for leader in &mut self.leaders {
            leader.used.retain(is_other);
            leader.active.retain(is_other);
        }
        let Some(option) = option else {
            return;
        };
        self.inactive.retain(is_other);
        self.make_room_for(rule);
        self.active.push(match rule.options().get(option) {
            Some(option) => rule.name_of_option(option),
            None => rule.name.clone(),
        });
    }

    /// Switches off the earliest choices from a rule's menu, until it can be chosen too.
    fn make_room_for(&mut self, rule: &Rule) {
        let Some(menu) = &rule.menu else {
            return;
        };
        let friends = self.members().chain(&self.supporters);
        let rules = friends.flat_map(|friend| &friend.rules);
        let rivals: Vec<&Rule> = rules.filter(|other| rule.competes_with(other)).collect();
        let switched = (self.members()).flat_map(|member| member.used.iter().chain(&member.active));
        let called = |name: &String| rivals.iter().find(|own| own.option_called(name).is_some());
        let chosen: Vec<Rule> = (switched.filter_map(called).map(|&own| own.clone())).collect();
        let excess = (chosen.len() + 1).saturating_sub(menu.picks.into());
        for rival in chosen.iter().take(excess) {
            self.switch(rival, None);
        }
    }

    /// Uses a rule, with one of its options if it has any, as far as the facts of the table allow.
    pub fn use_rule(&mut self, rule: &Rule, option: usize) {
        self.switch(rule, Some(option));
        self.used.extend(self.active.pop());
    }

    /// Turns all of a rule off, or lets it count again.
    pub fn turn_off(&mut self, rule: &Rule, is_off: bool) {
        self.switch(rule, None);
        let is_other = |name: &String| !names::same(name, &rule.name);
        self.inactive.retain(is_other);
        for leader in &mut self.leaders {
            leader.inactive.retain(is_other);
        }
        if is_off {
            self.inactive.push(rule.name.clone());
        }
    }

    /// Keeps the price, name and keywords true of a unit that has its leaders as rows of models,
    /// after those rows were `before`.
    pub fn follow_leaders(&mut self, before: &[ModelRow]) {
        let leaders_price = |rows: &[ModelRow]| {
            rows.iter()
                .fold(0u32, |sum, row| sum.saturating_add(row.points))
        };
        if self.models.len() == before.len() {
            return;
        }
        self.points = self
            .points
            .saturating_sub(leaders_price(before))
            .saturating_add(leaders_price(&self.models));
        if self.models.len() > before.len() {
            return;
        }
        let leaders = before.iter().filter(|row| row.points > 0);
        let Some(gone) = leaders.clone().position(|row| !self.models.contains(row)) else {
            return;
        };
        let mut parts: Vec<&str> = self.name.split(" + ").collect();
        if parts.len() == leaders.count() + 1 {
            parts.remove(gone + 1);
            self.name = parts.join(" + ");
        }
        if !self.models.iter().any(|row| row.character) {
            self.keywords
                .retain(|keyword| !names::same(keyword, "Character"));
        }
    }
}
