//! The tree of a unit's models. As in BSData, an option for only some models is a sort of model.

use super::armoury::{Armoury, Item};
use super::composition::{Models, named_in};
use super::format::Sheet;
use super::items;
use super::nodes::{self, MOST};
use super::options::Choice;
use super::sentences::{Quota, Swap, Takers};
use super::stats;
use crate::wh40k::data::tree::Node;
use itertools::Itertools;

/// More ways to make a unit up than any real one has.
const MOST_WAYS: usize = 24;

pub(super) struct Unit<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) swaps: &'a [Swap],
    pub(super) armoury: &'a Armoury<'a>,
    /// The most models that it can have.
    pub(super) largest: Option<u32>,
}

impl Unit<'_> {
    /// All that goes under the unit, given the ways to make it up.
    pub(super) fn tree(&self, ways: Vec<Vec<Models>>) -> Vec<Node> {
        let ways = self.with_unit_wide_swaps(ways);
        if let [(_, only)] = &ways[..] {
            return self.of_way(only);
        }
        let each = ways.iter().enumerate().map(|(index, (name, way))| {
            nodes::entry("upgrade", &format!("way {index}"), name)
                .with(nodes::limits(0, 1))
                .with(self.of_way(way))
        });
        let group = nodes::group("Composition", "way 0");
        vec![group.with(nodes::limits(1, 1)).with(each)]
    }

    /// An option that all models take or none is one more way to make the unit up. Each has a name.
    fn with_unit_wide_swaps(&self, ways: Vec<Vec<Models>>) -> Vec<(String, Vec<Models>)> {
        let has_choice = ways.len() > 1;
        let name = |way: &[Models]| match way.iter().map(|own| own.most).sum::<u32>() {
            size if has_choice => format!("{size} models"),
            _ => "All models".to_owned(),
        };
        let mut named: Vec<_> = ways.into_iter().map(|way| (name(&way), way)).collect();
        for swap in self.swaps.iter().filter(|swap| swap.takers == Takers::All) {
            let earlier = named.clone();
            for (exchange, (name, way)) in swap.exchanges.iter().cartesian_product(&earlier) {
                let mut changed = way.clone();
                for index in bearers(swap, way) {
                    if let Some(mut kept) = items::without(&way[index].wargear, &exchange.gives_up)
                    {
                        (exchange.gains.iter()).for_each(|item| items::add(&mut kept, item));
                        changed[index].wargear = kept;
                    }
                }
                if changed != *way && named.len() < MOST_WAYS {
                    let gains = items::in_words(&exchange.gains);
                    named.push((format!("{name}, each with {gains}"), changed));
                }
            }
        }
        named
    }

    fn of_way(&self, way: &[Models]) -> Vec<Node> {
        let mut choices: Vec<Vec<Choice<'_>>> = vec![Vec::new(); way.len()];
        let mut of_unit = Vec::new();
        for (index, swap) in self.swaps.iter().enumerate() {
            let takers = takers(swap, way);
            match swap.takers {
                Takers::All => {}
                _ if self.armoury.is_over_its_limit() => {}
                Takers::Some(quota) if self.is_for_the_unit(swap, &takers, way) => {
                    let all = Choice::all(index, swap, &[]);
                    let each = all
                        .iter()
                        .map(|choice| self.armoury.branch(choice, &[], &[]));
                    of_unit.push(rationed("Extra wargear", swap, quota, each.collect()));
                }
                Takers::Any | Takers::Some(_) => {
                    for taker in takers {
                        choices[taker].extend(Choice::all(index, swap, &way[taker].wargear));
                    }
                }
            }
        }
        let sorts = (0..way.len()).map(|index| self.of_sort(way, index, &choices[index]));
        let most: u32 = way.iter().map(|models| models.most).sum();
        let mut all = match self.largest.filter(|&largest| largest < most) {
            Some(largest) => {
                let fewest: u32 = way.iter().map(|models| models.fewest).sum();
                let limits = nodes::limits(0, largest.max(fewest));
                vec![nodes::group("Models", "").with(limits).with(sorts)]
            }
            None => sorts.collect(),
        };
        all.append(&mut of_unit);
        all
    }

    /// Whether an option only adds something that is the same whichever of several models has it.
    fn is_for_the_unit(&self, swap: &Swap, takers: &[usize], way: &[Models]) -> bool {
        let only_adds = swap.exchanges.iter().all(|own| own.gives_up.is_empty());
        let mut gains = swap.exchanges.iter().flat_map(|own| &own.gains);
        let is_personal = gains.any(|item| self.armoury.is_personal(item));
        let is_for_several = takers.iter().any(|&index| way[index].most > 1);
        only_adds && (swap.subject.is_none() || is_for_several && !is_personal)
    }

    fn of_sort(&self, way: &[Models], index: usize, choices: &[Choice<'_>]) -> Node {
        let models = &way[index];
        let id = format!("model {index}");
        let model =
            |id: &str, name: &str, gains: &[Item], kept: &[Item], choices: &[Choice<'_>]| {
                nodes::entry("model", id, name)
                    .with(stats::of_model(self.sheet, models, way))
                    .with(stats::own_keywords(self.sheet, models, way, self.armoury))
                    .with(self.armoury.of_model(gains, kept, choices))
            };
        let limits = nodes::limits(models.fewest, models.most);
        if models.most == 1 {
            return model(&id, &models.name, &[], &models.wargear, choices).with(limits);
        }
        let (free, limited): (Vec<Choice<'_>>, Vec<Choice<'_>>) = (choices.iter())
            .partition(|choice| choice.swap.takers == Takers::Any || choice.is_follow_up());
        let armed = |choice: &Choice<'_>, others: &[Choice<'_>]| {
            if self.armoury.is_over_its_limit() {
                return None;
            }
            let goes_with_it = |other: &&Choice<'_>| choice.allows(other) && other.allows(choice);
            let others: Vec<Choice<'_>> = others.iter().filter(goes_with_it).copied().collect();
            let gains = &choice.exchange.gains;
            let kept = items::without(&models.wargear, &choice.exchange.gives_up)?;
            let name = format!("{} w/ {}", models.name, items::in_words(gains));
            let id = format!("{id} {}", choice.id());
            Some(model(&id, &name, gains, &kept, &others).with(choice.checks()))
        };
        // So that a unit can mix them, the first option that any model can take gives sorts too.
        let first = (free.iter()).find(|choice| choice.swap.picks == 1 && !choice.is_follow_up());
        let (mixed, nested): (Vec<Choice<'_>>, Vec<Choice<'_>>) =
            (free.iter()).partition(|choice| first.is_some_and(|first| choice.is_of(first)));
        let mut all = vec![model(&id, &models.name, &[], &models.wargear, &nested)];
        all.extend((mixed.iter()).filter_map(|choice| {
            let most = choice.swap.most_alike.map_or(models.most, |(most, _)| most);
            Some(armed(choice, &nested)?.with(nodes::limits(0, most)))
        }));
        let mut later = &limited[..];
        for choices in limited.chunk_by(Choice::is_of) {
            let swap = choices[0].swap;
            // One model can take two options that are each for a few.
            later = &later[choices.len()..];
            let others = [&free[..], later].concat();
            if let Takers::Some(quota) = swap.takers {
                let each = choices.iter().filter_map(|choice| armed(choice, &others));
                all.push(rationed("Limited option", swap, quota, each.collect()));
            }
        }
        nodes::group(&models.name, &id).with(limits).with(all)
    }
}

/// The indices of the models that an option names. It is for all if it names none of them.
fn bearers(swap: &Swap, way: &[Models]) -> Vec<usize> {
    let named = named_in(swap.subject.as_deref().unwrap_or_default(), way);
    if named.is_empty() {
        (0..way.len()).collect()
    } else {
        named
    }
}

/// The indices of the models that can take an option. One for a few goes to the commonest, and to single models.
fn takers(swap: &Swap, way: &[Models]) -> Vec<usize> {
    let named = bearers(swap, way);
    let is_able = |&index: &usize| {
        let has = |wanted: &[Item]| items::without(&way[index].wargear, wanted).is_some();
        swap.exchanges.iter().any(|own| has(&own.gives_up)) && has(&swap.needs)
    };
    let able: Vec<usize> = named.iter().copied().filter(is_able).collect();
    let mut able = if able.is_empty() { named } else { able };
    if matches!(swap.takers, Takers::Some(_)) {
        let commonest = able
            .iter()
            .copied()
            .rev()
            .max_by_key(|&index| way[index].most);
        able.retain(|&index| way[index].most == 1 || Some(index) == commonest);
    }
    able
}

/// A group of options, of which the unit has as many as its size allows.
fn rationed(name: &str, swap: &Swap, quota: Quota, options: Vec<Node>) -> Node {
    let takers = quota.takers * swap.picks;
    let size = |comparison, models| nodes::test("unit", "model", comparison, models);
    let mut limits = Vec::from(nodes::limits(0, quota.for_every.map_or(takers, |_| 0)));
    limits.extend(quota.for_every.map(|models| {
        nodes::modifier("increment", MOST, takers).with([nodes::for_every("unit", "model", models)])
    }));
    let (smallest, largest) = quota.sizes;
    if smallest > 0 {
        limits.push(nodes::modifier("set", MOST, 0).with([size("lessThan", smallest)]));
    }
    if largest < u32::MAX {
        limits.push(nodes::modifier("set", MOST, 0).with([size("greaterThan", largest)]));
    }
    let limited = |option: Node| {
        let Some((most, doubled_at)) = swap.most_alike else {
            return option;
        };
        let doubled =
            |models| nodes::modifier("set", MOST, 2 * most).with([size("atLeast", models)]);
        let option = option.with(nodes::limits(0, most));
        option.with(doubled_at.map(doubled))
    };
    let options = options.into_iter().map(limited);
    nodes::group(name, "").with(limits).with(options)
}
