//! Finds the legal selection that comes nearest to a list's wishes.
//!
//! It works up the tree of options. For each it lists the ways to take it, each known by how much
//! of every wish it meets, and keeps the cheapest way to each such tally. So like models that are
//! armed differently are found as readily as a lone hero's choices.

mod costs;

use super::wishes::{Want, Wish};
use crate::wh40k::data::bsdata::{Availability, Offer, Sort};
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
    pub(super) offer: usize,
    pub(super) count: u32,
    pub(super) parts: Vec<Taken>,
}

/// How a way was made. Ways share their parts, so that joining two costs little.
enum Plan {
    Nothing,
    Both(Rc<Plan>, Rc<Plan>),
    One { offer: usize, under: Rc<Plan> },
}

/// What a way comes to. Two with the same tally can stand in for each other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    models: u32,
    /// The selections that count against the limits of the group around it.
    selections: u32,
    /// How much of each wish it meets.
    met: Vec<u16>,
}

#[derive(Clone)]
struct Way {
    tally: Tally,
    cost: u32,
    plan: Rc<Plan>,
}

pub(super) struct Search<'a> {
    offers: &'a [Offer],
    wishes: &'a [Wish],
    size: Option<u32>,
    names_weapons: bool,
    /// For each option, the wishes that it meets one of.
    meets: Vec<Vec<usize>>,
    /// For each option, how much is wished of it and of what is under it.
    wished: Vec<u32>,
    effort: &'a Effort,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        offers: &'a [Offer],
        wishes: &'a [Wish],
        size: Option<u32>,
        effort: &'a Effort,
    ) -> Self {
        let mut meets = vec![Vec::new(); offers.len()];
        let mut wished = vec![0u32; offers.len()];
        for (place, wish) in wishes.iter().enumerate() {
            for &offer in &wish.offers {
                meets[offer].push(place);
                wished[offer] = wished[offer].max(wish.count);
            }
        }
        for (place, offer) in offers.iter().enumerate().rev() {
            if let Some(parent) = offer.parent {
                wished[parent] = wished[parent].saturating_add(wished[place]);
            }
        }
        let names_weapons = wishes.iter().any(|wish| wish.want == Want::Weapon);
        Self {
            offers,
            wishes,
            size,
            names_weapons,
            meets,
            wished,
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
            offer: 0,
            count: 1,
            parts: Vec::new(),
        })
    }

    fn nothing(&self) -> Way {
        Way {
            tally: Tally {
                models: 0,
                selections: 0,
                met: vec![0; self.wishes.len()],
            },
            cost: 0,
            plan: Rc::new(Plan::Nothing),
        }
    }

    /// The ways to take any allowed number of an option. `bearer` is the wish of the model above it.
    fn ways(&self, place: usize, bearer: Option<usize>) -> Vec<Way> {
        let offer = &self.offers[place];
        let is_wished = self.wished[place] > 0;
        let is_on_offer = match offer.availability {
            Availability::Open => offer.sort != Sort::Enhancement,
            Availability::Locked => is_wished,
            Availability::Never => false,
        };
        if !is_on_offer {
            return vec![self.nothing()];
        }
        let min = if offer.availability == Availability::Open {
            offer.limits.min
        } else {
            0
        };
        if offer.sort == Sort::Group {
            let mut ways = self.under(place, bearer, offer.limits.max);
            // Where the data asks for more than it offers, the most that it offers has to do.
            let reached = ways
                .iter()
                .map(|way| way.tally.selections)
                .max()
                .unwrap_or(0);
            ways.retain(|way| way.tally.selections >= min.min(reached));
            return ways;
        }

        let most = self.most_worth_trying(place).min(offer.limits.max);
        let least = min.min(most);
        let one = if most > 0 {
            self.one_copy(place, bearer)
        } else {
            Vec::new()
        };
        let mut all = Vec::new();
        let mut copies = vec![self.nothing()];
        for count in 0..=most {
            if count >= least {
                all.extend(copies.iter().map(|way| Way {
                    cost: way.cost + self.cost_of_count(offer, count),
                    ..way.clone()
                }));
            }
            let more = if count < most {
                self.joined(&copies, &one, u32::MAX)
            } else {
                Vec::new()
            };
            if more.is_empty() {
                break;
            }
            copies = more;
        }
        // A size too small for the datasheet leaves as many as fit.
        if all.is_empty() { copies } else { all }
    }

    fn most_worth_trying(&self, place: usize) -> u32 {
        let offer = &self.offers[place];
        if offer.sort == Sort::Model {
            return self
                .size
                .unwrap_or(MOST_MODELS)
                .max(offer.limits.min)
                .min(MOST_MODELS);
        }
        let groups = std::iter::successors(offer.parent, |&above| self.offers[above].parent)
            .take_while(|&above| self.offers[above].sort == Sort::Group);
        let to_fill = groups
            .map(|group| self.offers[group].limits.min)
            .max()
            .unwrap_or(0);
        let holds_options = u32::from(!offer.children.is_empty() && offer.weapons.is_empty());
        self.wished[place]
            .max(offer.usual)
            .max(offer.limits.min)
            .max(to_fill)
            .max(holds_options)
            .min(MOST_COPIES)
    }

    /// The ways to take exactly one of an option, with what is under it.
    fn one_copy(&self, place: usize, bearer: Option<usize>) -> Vec<Way> {
        let offer = &self.offers[place];
        let own_line = self.meets[place]
            .iter()
            .copied()
            .find(|&wish| self.wishes[wish].want == Want::Model);
        let bearer = if offer.sort == Sort::Model {
            own_line
        } else {
            bearer
        };

        let mut itself = self.nothing();
        itself.cost = self.cost_of_one(place, bearer);
        itself.tally.models = u32::from(offer.sort == Sort::Model);
        for &wish in &self.meets[place] {
            itself.tally.met[wish] = 1.min(self.wishes[wish].count as u16);
        }
        let mut ways = self.joined(&self.under(place, bearer, u32::MAX), &[itself], u32::MAX);
        for way in &mut ways {
            way.tally.selections = 1;
            way.plan = Rc::new(Plan::One {
                offer: place,
                under: Rc::clone(&way.plan),
            });
        }
        self.pruned(ways)
    }

    /// The ways to take the options under an option or a group, at most `room` in all.
    fn under(&self, place: usize, bearer: Option<usize>, room: u32) -> Vec<Way> {
        let is_group = self.offers[place].sort == Sort::Group;
        let mut ways = vec![self.nothing()];
        for child in self.offers[place].children.clone() {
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
        for (place, wish) in self.wishes.iter().enumerate() {
            let sum = met[place] + other.tally.met[place];
            met[place] = sum.min(wish.count as u16);
            cost = cost.saturating_add(u32::from(sum - met[place]) * costs::of_one_too_many(wish));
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
            Plan::One { offer, under } => {
                let parts = unfolded(under);
                match taken
                    .iter_mut()
                    .find(|other| other.offer == *offer && other.parts == parts)
                {
                    Some(like) => like.count += 1,
                    None => taken.push(Taken {
                        offer: *offer,
                        count: 1,
                        parts,
                    }),
                }
            }
        }
    }
    taken.sort_by_key(|taken| taken.offer);
    taken
}
