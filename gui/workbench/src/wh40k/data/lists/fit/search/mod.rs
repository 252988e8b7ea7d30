//! Finds the legal selection that comes nearest to a list's requests.
//!
//! It works up the tree of options. For each it lists the ways to take it, each known by how much
//! of every request it meets, and keeps the cheapest way to each such tally. So like models that are
//! armed differently are found as readily as a lone hero's choices.

mod costs;

use super::requests::{Kind, Request};
use super::vocabulary::lineage;
use crate::wh40k::data::bsdata::{Availability, OptionKind, UnitOption};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The ways that are kept for each number of models.
const KEPT_WAYS: usize = 48;
/// No unit has more models, and no model more of an option.
const MOST_MODELS: u32 = 60;
const MOST_COPIES: u32 = 24;

/// Bounds the search for one list. Once it is spent, only the likeliest way is followed.
pub(crate) struct Effort(Cell<u64>);

impl Effort {
    /// A few seconds of work.
    pub(crate) fn for_one_list() -> Self {
        Self(Cell::new(8_000_000))
    }

    fn spend(&self, steps: usize) {
        self.0.set(self.0.get().saturating_sub(steps as u64));
    }

    fn kept_ways(&self) -> usize {
        if self.0.get() == 0 { 1 } else { KEPT_WAYS }
    }
}

/// Some like copies of an option, and what each has under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Taken {
    pub(super) option: usize,
    pub(super) count: u32,
    pub(super) parts: Vec<Taken>,
}

/// How a way was made. Ways share their parts, so that joining two costs little.
enum Plan {
    Nothing,
    Both(Rc<Plan>, Rc<Plan>),
    One { option: usize, under: Rc<Plan> },
}

/// What a way comes to. Two with the same tally can stand in for each other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    models: u32,
    /// The selections that count against the limits of the group around it.
    selections: u32,
    /// How much of each request it meets.
    met: Vec<u16>,
}

#[derive(Clone)]
struct Way {
    tally: Tally,
    cost: u32,
    plan: Rc<Plan>,
}

pub(super) struct Search<'a> {
    options: &'a [UnitOption],
    requests: &'a [Request],
    size: Option<u32>,
    names_weapons: bool,
    /// For each option, the requests that it meets one of.
    meets: Vec<Vec<usize>>,
    /// For each option, how much is asked of it and of what is under it.
    requested: Vec<u32>,
    effort: &'a Effort,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        options: &'a [UnitOption],
        requests: &'a [Request],
        size: Option<u32>,
        effort: &'a Effort,
    ) -> Self {
        let mut meets = vec![Vec::new(); options.len()];
        let mut requested = vec![0u32; options.len()];
        for (index, request) in requests.iter().enumerate() {
            for &option in &request.options {
                meets[option].push(index);
                requested[option] = requested[option].max(request.count);
            }
        }
        for (index, option) in options.iter().enumerate().rev() {
            if let Some(parent) = option.parent {
                requested[parent] = requested[parent].saturating_add(requested[index]);
            }
        }
        let names_weapons = requests.iter().any(|request| request.kind == Kind::Weapon);
        Self {
            options,
            requests,
            size,
            names_weapons,
            meets,
            requested,
            effort,
        }
    }

    /// The best selection, as one copy of the unit itself.
    pub(super) fn best(&self) -> Taken {
        let best = self
            .one_copy(0, None)
            .into_iter()
            .min_by_key(|way| self.final_cost(way));
        let root = best.and_then(|way| unfolded(&way.plan).pop());
        root.unwrap_or(Taken {
            option: 0,
            count: 1,
            parts: Vec::new(),
        })
    }

    fn nothing(&self) -> Way {
        Way {
            tally: Tally {
                models: 0,
                selections: 0,
                met: vec![0; self.requests.len()],
            },
            cost: 0,
            plan: Rc::new(Plan::Nothing),
        }
    }

    /// The ways to take any allowed number of an option. `bearer` is the request of the model above it.
    fn ways(&self, index: usize, bearer: Option<usize>) -> Vec<Way> {
        let option = &self.options[index];
        let is_requested = self.requested[index] > 0;
        let is_on_offer = match option.availability {
            Availability::Open => option.kind != OptionKind::Enhancement,
            Availability::Locked => is_requested,
            Availability::Never => false,
        };
        if !is_on_offer {
            return vec![self.nothing()];
        }
        let min = if option.availability == Availability::Open {
            option.limits.min
        } else {
            0
        };
        if option.kind == OptionKind::Group {
            let mut ways = self.under(index, bearer, option.limits.max);
            // Where the data asks for more than it offers, the most that it offers has to do.
            let reached = ways
                .iter()
                .map(|way| way.tally.selections)
                .max()
                .unwrap_or(0);
            ways.retain(|way| way.tally.selections >= min.min(reached));
            return ways;
        }

        let most = self.most_worth_trying(index).min(option.limits.max);
        let least = min.min(most);
        let one = if most > 0 {
            self.one_copy(index, bearer)
        } else {
            Vec::new()
        };
        let mut all = Vec::new();
        let mut copies = vec![self.nothing()];
        for count in 0..=most {
            if count >= least {
                all.extend(copies.iter().map(|way| Way {
                    cost: way.cost + self.cost_of_count(option, count),
                    ..way.clone()
                }));
            }
            if count == most {
                break;
            }
            let more = self.joined(&copies, &one, u32::MAX);
            if more.is_empty() {
                break;
            }
            copies = more;
        }
        // A size too small for the datasheet leaves as many as fit.
        if all.is_empty() { copies } else { all }
    }

    fn most_worth_trying(&self, index: usize) -> u32 {
        let option = &self.options[index];
        if option.kind == OptionKind::Model {
            return self
                .size
                .unwrap_or(MOST_MODELS)
                .max(option.limits.min)
                .min(MOST_MODELS);
        }
        let groups = (lineage(self.options, index).skip(1))
            .map(|above| &self.options[above])
            .take_while(|above| above.kind == OptionKind::Group);
        let to_fill = groups.map(|group| group.limits.min).max().unwrap_or(0);
        let holds_options = u32::from(!option.children.is_empty() && option.weapons.is_empty());
        self.requested[index]
            .max(option.usual)
            .max(option.limits.min)
            .max(to_fill)
            .max(holds_options)
            .min(MOST_COPIES)
    }

    /// The ways to take exactly one of an option, with what is under it.
    fn one_copy(&self, index: usize, bearer: Option<usize>) -> Vec<Way> {
        let option = &self.options[index];
        let own_line = self.meets[index]
            .iter()
            .copied()
            .find(|&request| self.requests[request].kind == Kind::Model);
        let bearer = if option.kind == OptionKind::Model {
            own_line
        } else {
            bearer
        };

        let mut itself = self.nothing();
        itself.cost = self.cost_of_one(index, bearer);
        itself.tally.models = u32::from(option.kind == OptionKind::Model);
        for &request in &self.meets[index] {
            itself.tally.met[request] = 1.min(self.requests[request].count as u16);
        }
        let mut ways = self.joined(&self.under(index, bearer, u32::MAX), &[itself], u32::MAX);
        for way in &mut ways {
            way.tally.selections = 1;
            way.plan = Rc::new(Plan::One {
                option: index,
                under: Rc::clone(&way.plan),
            });
        }
        self.pruned(ways)
    }

    /// The ways to take the options under an option or a group, at most `room` in all.
    fn under(&self, index: usize, bearer: Option<usize>, room: u32) -> Vec<Way> {
        let is_group = self.options[index].kind == OptionKind::Group;
        let mut ways = vec![self.nothing()];
        for child in self.options[index].children.clone() {
            let mut more = self.ways(child, bearer);
            if !is_group {
                for way in &mut more {
                    way.tally.selections = 0;
                }
            }
            let joined = self.joined(&ways, &more, room);
            // Limits that contradict each other must not leave the unit with nothing.
            if !joined.is_empty() {
                ways = joined;
            }
        }
        ways
    }

    /// Every way to take one of `these` and one of `those`.
    fn joined(&self, these: &[Way], those: &[Way], room: u32) -> Vec<Way> {
        self.effort.spend(these.len() * those.len());
        let mut ways = Vec::new();
        for one in these {
            for other in those {
                let selections = one.tally.selections + other.tally.selections;
                let models = one.tally.models + other.tally.models;
                if selections <= room && models <= MOST_MODELS {
                    ways.push(self.sum(one, other));
                }
            }
        }
        // A way with too many models is kept only if there is no other.
        let fewest = ways.iter().map(|way| way.tally.models).min().unwrap_or(0);
        let most = self.size.map_or(MOST_MODELS, |size| size.max(fewest));
        ways.retain(|way| way.tally.models <= most);
        self.pruned(ways)
    }

    fn sum(&self, one: &Way, other: &Way) -> Way {
        let mut cost = one.cost.saturating_add(other.cost);
        let mut met = one.tally.met.clone();
        for (index, request) in self.requests.iter().enumerate() {
            let sum = met[index] + other.tally.met[index];
            met[index] = sum.min(request.count as u16);
            cost =
                cost.saturating_add(u32::from(sum - met[index]) * costs::of_one_too_many(request));
        }
        let tally = Tally {
            models: one.tally.models + other.tally.models,
            selections: one.tally.selections + other.tally.selections,
            met,
        };
        Way {
            tally,
            cost,
            plan: Rc::new(Plan::Both(Rc::clone(&one.plan), Rc::clone(&other.plan))),
        }
    }

    /// The cheapest way to each tally, and of those the likeliest for each number of models.
    fn pruned(&self, mut ways: Vec<Way>) -> Vec<Way> {
        ways.sort_by(|one, other| one.tally.cmp(&other.tally).then(one.cost.cmp(&other.cost)));
        ways.dedup_by(|later, earlier| later.tally == earlier.tally);
        let kept = self.effort.kept_ways();
        if ways.len() <= kept {
            return ways;
        }
        ways.sort_by_cached_key(|way| self.prospect(way));
        let mut seen: BTreeMap<(u32, u32), usize> = BTreeMap::new();
        ways.retain(|way| {
            let count = seen
                .entry((way.tally.models, way.tally.selections))
                .or_default();
            *count += 1;
            *count <= kept
        });
        ways
    }
}

/// A plan as a tree, with like copies counted together.
fn unfolded(plan: &Plan) -> Vec<Taken> {
    let mut taken: Vec<Taken> = Vec::new();
    let mut waiting = vec![plan];
    while let Some(plan) = waiting.pop() {
        match plan {
            Plan::Nothing => {}
            Plan::Both(first, second) => waiting.extend([&**second, &**first]),
            Plan::One { option, under } => {
                let parts = unfolded(under);
                match taken
                    .iter_mut()
                    .find(|other| other.option == *option && other.parts == parts)
                {
                    Some(like) => like.count += 1,
                    None => taken.push(Taken {
                        option: *option,
                        count: 1,
                        parts,
                    }),
                }
            }
        }
    }
    taken.sort_by_key(|taken| taken.option);
    taken
}
