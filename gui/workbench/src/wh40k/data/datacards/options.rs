//! The tree of one model's wargear: what it always has, and what it can exchange or add.

use super::armoury::{Armoury, Item};
use super::items;
use super::nodes::{self, MOST};
use super::sentences::{Exchange, Swap, Takers};
use crate::wh40k::data::tree::Node;

/// One exchange of one option.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub(super) swap: &'a Swap,
    pub(super) exchange: &'a Exchange,
    /// The indices of both, which make its id.
    indices: (usize, usize),
    /// Whether it is for wargear that the model gets only from another option.
    is_follow_up: bool,
}

impl<'a> Choice<'a> {
    /// The exchanges of an option, for a model that starts with some wargear.
    pub(super) fn all(index: usize, swap: &'a Swap, usual: &[Item]) -> Vec<Self> {
        let exchanges = swap.exchanges.iter().enumerate();
        let choice = |(own, exchange): (usize, &'a Exchange)| Self {
            swap,
            exchange,
            indices: (index, own),
            is_follow_up: items::without(usual, &exchange.gives_up).is_none(),
        };
        exchanges.map(choice).collect()
    }

    pub(super) fn id(&self) -> String {
        format!("{}.{}", self.indices.0, self.indices.1)
    }

    pub(super) fn is_of(&self, other: &Self) -> bool {
        self.indices.0 == other.indices.0
    }

    pub(super) fn is_follow_up(&self) -> bool {
        self.is_follow_up
    }

    /// Whether a model that has taken this can take another too.
    pub(super) fn allows(&self, other: &Self) -> bool {
        let is_gained = |item: &Item| items::count_of(&other.exchange.gains, &item.name) > 0;
        !self.swap.bars.iter().any(is_gained)
            && !self.swap.needs.iter().any(|item| other.takes(item))
    }

    fn takes(&self, item: &Item) -> bool {
        (self.exchange.gives_up.iter()).any(|own| own.name == item.name)
    }

    /// Whether it takes more than one piece away from some wargear at once.
    fn is_joint(&self, wargear: &[Item]) -> bool {
        match &self.exchange.gives_up[..] {
            [] => false,
            [one] if one.count == 0 => items::count_of(wargear, &one.name) > 1,
            [one] => one.count > 1,
            _ => true,
        }
    }

    /// The faults of taking it against its conditions, or more often than the unit may.
    pub(super) fn checks(&self) -> Vec<Node> {
        let swap = self.swap;
        let mut checks = Vec::new();
        let is_given_up = |item: &&Item| self.takes(item);
        for item in swap.needs.iter().filter(|item| !is_given_up(item)) {
            let test = nodes::test("model-or-unit", &item.key(), "atMost", 0);
            checks.push(nodes::error(&format!("{{this}} needs {}", item.name), test));
        }
        for item in &swap.bars {
            let test = nodes::test("model", &item.key(), "atLeast", 1);
            let message = format!("{{this}} cannot go with {}", item.name);
            checks.push(nodes::error(&message, test));
        }
        let mark = format!("option {}", self.indices.0);
        let is_over =
            |scope, takers: u32| nodes::test(scope, &mark, "greaterThan", takers * swap.picks);
        let used_up =
            |test| nodes::error("{this} is taken more often than its option allows", test);
        let first = &swap.exchanges[0].gives_up;
        if swap.exchanges.iter().any(|own| own.gives_up != *first) {
            checks.push(used_up(is_over("model", 1)));
        }
        if let Takers::Some(quota) = swap.takers {
            for (largest, takers) in quota.steps() {
                let is_that_small = nodes::test("unit", "model", "atMost", largest);
                checks.push(used_up(is_over("unit", takers)).with([is_that_small]));
            }
        }
        checks.push(nodes::mark(&mark));
        checks
    }
}

/// The options that a datasheet's wargear gives.
impl Armoury<'_> {
    /// All that goes under a model which has just gained some wargear, and kept some.
    pub(super) fn of_model(
        &self,
        gains: &[Item],
        kept: &[Item],
        choices: &[Choice<'_>],
    ) -> Vec<Node> {
        self.add_work(1);
        if self.is_over_its_limit() {
            return Vec::new();
        }
        let (additions, exchanges): (Vec<Choice<'_>>, Vec<Choice<'_>>) =
            (choices.iter()).partition(|choice| choice.exchange.gives_up.is_empty());
        let mut all = self.after_gaining(gains, kept, &exchanges);
        all.extend(
            additions
                .chunk_by(Choice::is_of)
                .map(|own| self.additions(own)),
        );
        all
    }

    /// What was gained stays, unless an option is about exactly that.
    fn after_gaining(&self, gains: &[Item], kept: &[Item], choices: &[Choice<'_>]) -> Vec<Node> {
        let mut wargear = kept.to_vec();
        let mut all = Vec::new();
        for item in gains {
            if choices
                .iter()
                .any(|own| own.is_follow_up && own.takes(item))
            {
                items::add(&mut wargear, item);
            } else {
                all.push(self.fixed(item, &format!("+{}", item.key())));
            }
        }
        all.extend(self.exchangeable(&wargear, choices));
        all
    }

    fn fixed(&self, item: &Item, id: &str) -> Node {
        let limits = nodes::limits(item.count, item.count);
        self.entry(item, id).with(limits)
    }

    fn exchangeable(&self, wargear: &[Item], choices: &[Choice<'_>]) -> Vec<Node> {
        let is_open = |choice: &&Choice<'_>| {
            !self.is_over_its_limit()
                && items::without(wargear, &choice.exchange.gives_up).is_some()
        };
        let open: Vec<Choice<'_>> = choices.iter().filter(is_open).copied().collect();
        let joint: Vec<Choice<'_>> = (open.iter().copied())
            .filter(|choice| choice.is_joint(wargear))
            .collect();
        let Some(first) = joint.first() else {
            return wargear
                .iter()
                .map(|item| self.slot(item, &open, choices))
                .collect();
        };
        let (tied, free) = tied_to(first, wargear, &joint);
        let mut all = vec![self.joint_slot(first, &tied, choices)];
        all.extend(self.exchangeable(&free, choices));
        all
    }

    /// Some like pieces, each of which stays or gives way to another.
    fn slot(&self, item: &Item, open: &[Choice<'_>], all: &[Choice<'_>]) -> Node {
        let mut own = open.iter().filter(|choice| choice.takes(item)).peekable();
        if own.peek().is_none() {
            return self.fixed(item, &item.key());
        }
        let follow_ups = all.iter().filter(|choice| choice.is_follow_up);
        let alternatives = own.map(|choice| {
            let others: Vec<Choice<'_>> = (follow_ups.clone().copied())
                .filter(|other| !other.is_of(choice))
                .collect();
            let most = choice.swap.picks.min(item.count);
            self.branch(choice, &[], &others)
                .with(nodes::limits(0, most))
        });
        let usual = self.entry(item, &item.key());
        nodes::group(&item.name, &item.key())
            .with(nodes::limits(item.count, item.count))
            .with([usual.with(nodes::limits(0, item.count))])
            .with(alternatives)
    }

    /// Some wargear that options take away together, unless the model passes them by.
    fn joint_slot(&self, first: &Choice<'_>, tied: &[Item], choices: &[Choice<'_>]) -> Node {
        let left_by = |choice: &Choice<'_>| items::without(tied, &choice.exchange.gives_up);
        let is_rival = |choice: &&Choice<'_>| left_by(choice) == left_by(first);
        let (rivals, others): (Vec<Choice<'_>>, Vec<Choice<'_>>) =
            choices.iter().partition(is_rival);
        let kept = left_by(first).unwrap_or_default();
        let id = format!("not {}", first.id());
        self.add_work(1);
        let usual =
            nodes::entry("upgrade", &id, "Usual wargear").with(self.exchangeable(tied, &others));
        let branches = rivals
            .iter()
            .map(|choice| self.branch(choice, &kept, &others));
        let all = std::iter::once(usual).chain(branches);
        nodes::group(&items::in_words(tied), &id)
            .with(nodes::limits(1, 1))
            .with(all.map(|branch| branch.with(nodes::limits(0, 1))))
    }

    /// The option that gives what an exchange gains, with what the model has `kept` beside it.
    pub(super) fn branch(&self, choice: &Choice<'_>, kept: &[Item], others: &[Choice<'_>]) -> Node {
        self.add_work(1);
        let gains = &choice.exchange.gains;
        let is_final = |item: &Item| !others.iter().any(|own| own.is_follow_up && own.takes(item));
        let entry = match &gains[..] {
            [only] if only.count == 1 && kept.is_empty() && is_final(only) => {
                self.entry(only, &choice.id())
            }
            _ => nodes::entry("upgrade", &choice.id(), &items::in_words(gains))
                .with(self.after_gaining(gains, kept, others)),
        };
        entry.with(choice.checks())
    }

    /// The exchanges of one option that takes nothing away.
    fn additions(&self, choices: &[Choice<'_>]) -> Node {
        let swap = choices[0].swap;
        let each = choices.iter().map(|choice| {
            let is_single = choice.exchange.is_unique && swap.for_each.is_none();
            let most = if is_single { 1 } else { items::MOST_COPIES };
            self.branch(choice, &[], &[]).with(nodes::limits(0, most))
        });
        let group = nodes::group("Extra wargear", "").with(each);
        match &swap.for_each {
            None => group.with(nodes::limits(0, swap.picks)),
            Some(item) => {
                let repeat = nodes::for_every("model", &item.key(), 1);
                let growth = nodes::modifier("increment", MOST, 1).with([repeat]);
                group.with(nodes::limits(0, 0)).with([growth])
            }
        }
    }
}

/// The wargear that an exchange ties together, by itself or through those that overlap it, and the rest.
fn tied_to(first: &Choice<'_>, wargear: &[Item], joint: &[Choice<'_>]) -> (Vec<Item>, Vec<Item>) {
    let (mut tied, mut free): (Vec<Item>, Vec<Item>) =
        wargear.iter().cloned().partition(|item| first.takes(item));
    let is_tied = |item: &Item, tied: &[Item]| {
        let mut own = joint.iter().filter(|choice| choice.takes(item));
        own.any(|choice| tied.iter().any(|other| choice.takes(other)))
    };
    while let Some(index) = free.iter().position(|item| is_tied(item, &tied)) {
        tied.push(free.remove(index));
    }
    (tied, free)
}
