//! Finds the legal selection that comes nearest to a list's wishes.
//!
//! It works up the tree of options. For each it lists the ways to take it, each known by how much
//! of every wish it meets, and keeps the cheapest way to each such tally. So like models that are
//! armed differently are found as readily as a lone hero's choices.

use super::vocabulary::lineage;
use super::wishes::{Want, Wish};
use crate::wh40k::data::bsdata::{Availability, Offer, Sort};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

// What each departure from the list costs. Each outweighs several of the next.
const WRONG_SIZE: u32 = 100_000;
const MISSING_WEAPON: u32 = 2000;
const MISSING_GEAR: u32 = 1200;
const SURPLUS: u32 = 400;
const MISSING_MODEL_OR_MENTION: u32 = 250;
const UNNAMED_OPTION: u32 = 100;
const UNNAMED_DEFAULT_WEAPON: u32 = 30;
const UNUSUAL_MODEL: u32 = 8;
const UNDER_ANOTHER_MODEL: u32 = 4;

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

    fn final_cost(&self, way: &Way) -> u64 {
        let miscount = self
            .size
            .map_or(0, |size| size.abs_diff(way.tally.models.max(1)));
        let mut cost = u64::from(way.cost) + u64::from(miscount) * u64::from(WRONG_SIZE);
        for (wish, &met) in self.wishes.iter().zip(&way.tally.met) {
            cost += u64::from(wish.count - u32::from(met)) * u64::from(worth(wish));
        }
        cost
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

    fn cost_of_count(&self, offer: &Offer, count: u32) -> u32 {
        // A list that names no weapon means the default ones.
        let left_out = if self.names_weapons && !offer.weapons.is_empty() {
            0
        } else {
            offer.usual.saturating_sub(count)
        };
        let beyond = count.saturating_sub(offer.usual.max(1));
        // Models share what they can take twice, where nothing says who has it.
        let hoarded = if offer.sort == Sort::Wargear {
            beyond
        } else {
            0
        };
        2 * left_out.min(MOST_COPIES) + hoarded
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

    fn cost_of_one(&self, place: usize, bearer: Option<usize>) -> u32 {
        let offer = &self.offers[place];
        let is_default = offer.usual > 0 || offer.fills_group;
        let mut wargear = self.meets[place]
            .iter()
            .map(|&wish| &self.wishes[wish])
            .filter(|wish| wish.want != Want::Model)
            .peekable();
        let is_named = wargear.peek().is_some();
        let is_misplaced = |wish: &Wish| {
            bearer.is_some_and(|bearer| !wish.bearers.is_empty() && !wish.bearers.contains(&bearer))
        };
        let mut cost = if wargear.any(is_misplaced) {
            UNDER_ANOTHER_MODEL
        } else {
            0
        };
        if offer.sort == Sort::Model {
            cost += if is_default { 1 } else { UNUSUAL_MODEL };
        } else if is_named {
            // The list asks for it.
        } else if !is_default {
            cost += if offer.weapons.is_empty() && !offer.children.is_empty() {
                UNUSUAL_MODEL
            } else {
                UNNAMED_OPTION
            };
        } else if self.names_weapons && !offer.weapons.is_empty() {
            cost += UNNAMED_DEFAULT_WEAPON;
        } else if offer.weapons.is_empty()
            && offer.children.is_empty()
            && self.is_on_unusual_model(place)
        {
            // A model with a shield must not be chosen merely for having fewer weapons.
            cost += UNNAMED_OPTION;
        }
        cost
    }

    fn is_on_unusual_model(&self, place: usize) -> bool {
        lineage(self.offers, place)
            .map(|above| &self.offers[above])
            .any(|above| {
                above.parent.is_some()
                    && above.sort == Sort::Model
                    && above.usual == 0
                    && !above.fills_group
            })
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
            let each = match wish.want {
                Want::Weapon => SURPLUS,
                Want::Gear | Want::Mention => UNNAMED_OPTION,
                Want::Model => UNUSUAL_MODEL,
            };
            cost = cost.saturating_add(u32::from(sum - met[place]) * each);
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

    /// Lower is likelier. What is rarely wished counts most, since common wargear is easy to add later.
    fn prospect(&self, way: &Way) -> i64 {
        let met = self.wishes.iter().zip(&way.tally.met);
        let gain: u32 = met
            .map(|(wish, &met)| u32::from(met) * SURPLUS / (2 * wish.count.max(1)))
            .sum();
        i64::from(way.cost) - i64::from(gain)
    }
}

fn worth(wish: &Wish) -> u32 {
    match wish.want {
        // Wargear that may be for one model or for all is taken as often as it is free to be.
        _ if wish.at_least < wish.count && wish.want != Want::Model => MISSING_MODEL_OR_MENTION,
        Want::Weapon => MISSING_WEAPON,
        Want::Gear => MISSING_GEAR,
        Want::Mention | Want::Model => MISSING_MODEL_OR_MENTION,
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
