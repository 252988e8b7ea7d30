//! One datasheet. It is put in the form of a BSData entry, so that both sources have one model of options.

use super::armoury::{Armoury, Item};
use super::format::{ArmyFile, MOST_PARTS, Sheet};
use super::models::Unit;
use super::{composition, items, nodes, sentences, stats};
use crate::base::{Outcome, names};
use crate::wh40k::data::totals::Totals;
use crate::wh40k::data::tree::{Key, List, Node, POINTS};
use crate::wh40k::units::Size;
use crate::wh40k::wording::{Readings, leading_number};
use itertools::Itertools;

/// More than any real datasheet has.
const MOST_OPTIONS: usize = 40;

/// What ends the id of a datasheet at its other prices.
pub(super) const AT_OTHER_PRICES: &str = " at other prices";

/// Some datasheets have a second price for a size, and the data does not say in which armies.
/// The entry has the usual prices, and a second entry the others.
pub(super) fn entries(
    sheet: &Sheet,
    file: &ArmyFile,
    readings: &Readings,
    totals: &Totals,
) -> Outcome<Vec<Node>> {
    let id = if sheet.id.is_empty() {
        &sheet.name
    } else {
        &sheet.id
    };
    let [usual, other] = sizes(sheet);
    let mut versions = vec![(id.to_string(), &usual)];
    versions.extend((other != usual).then(|| (format!("{}{AT_OTHER_PRICES}", &**id), &other)));
    let mut entries = Vec::new();
    for (id, sizes) in versions {
        let armoury = Armoury::of(sheet, readings);
        entries.push(entry(sheet, file, &id, sizes, &armoury));
        totals.options.add(armoury.work())?;
    }
    Ok(entries)
}

fn entry(sheet: &Sheet, file: &ArmyFile, id: &str, sizes: &[Size], armoury: &Armoury<'_>) -> Node {
    let numbers: Vec<u32> = sizes.iter().map(|size| size.models).collect();
    let ways = composition::read(sheet, &numbers, armoury);
    let usual: Vec<Item> = ways[0].iter().flat_map(|own| own.wargear.clone()).collect();
    let texts = sheet.wargear.iter().take(MOST_OPTIONS);
    let swaps = texts.flat_map(|text| sentences::read(text, &usual, armoury));
    let swaps: Vec<_> = swaps.take(MOST_OPTIONS).collect();

    let make_up = composition::text_of(sheet);
    let unit = Unit {
        sheet,
        swaps: &swaps,
        armoury,
        largest: items::number_after(&make_up, "maximum of ").or(numbers.last().copied()),
    };
    let has_psykers = (ways.iter().flatten()).any(|models| stats::is_psyker(models, armoury));
    let entry = nodes::entry("unit", id, &sheet.name)
        .with(abilities(sheet, &make_up))
        .with(rules(sheet, file))
        .with(keywords(sheet, has_psykers))
        .with(prices(sheet, sizes))
        .with(unit.tree(ways))
        .with(left_over(armoury));
    let blank = usual.iter().filter(|item| armoury.is_blank(item));
    let blank: Vec<&str> = blank.map(|item| item.name.as_str()).unique().collect();
    let name = &*sheet.name;
    let doubt = if !blank.is_empty() {
        let blank = names::listed(&blank);
        format!("The data of {name} has no profile for its {blank}")
    } else if armoury.is_over_its_limit() {
        format!("{name} has too many options, and some are left out")
    } else {
        return entry;
    };
    entry.and(Key::Doubt, &doubt)
}

/// Wargear that no sentence mentions is never offered, but a list can name it.
fn left_over(armoury: &Armoury<'_>) -> Vec<Node> {
    let entry = |item: Item| {
        let never = nodes::test("force", "a list that names it", "atLeast", 1);
        (armoury.entry(&item, &format!("other {}", item.key())))
            .and(Key::Hidden, "true")
            .with([nodes::modifier("set", "hidden", false).with([never])])
    };
    armoury.left_over().into_iter().map(entry).collect()
}

/// Its sizes at their usual prices, which are the lower, and at the others, which may be those of an ally.
fn sizes(sheet: &Sheet) -> [Vec<Size>; 2] {
    let listed = sheet.points.iter().take(MOST_PARTS);
    let sizes = listed
        .filter(|price| price.detachment.is_empty())
        .filter_map(|price| {
            let size = Size {
                models: leading_number(&price.models)?,
                points: leading_number(&price.cost)?,
            };
            Some((size, !price.keyword.is_empty()))
        });
    let sorted: Vec<(Size, bool)> = sizes
        .sorted_by_key(|&(size, is_for_allies)| (size.models, is_for_allies, size.points))
        .collect();
    let (mut usual, mut other) = (Vec::new(), Vec::new());
    for prices in sorted.chunk_by(|one, next| one.0.models == next.0.models) {
        let ((lowest, _), (highest, is_for_allies)) = (prices[0], prices[prices.len() - 1]);
        // A far lower price is for as many models of a cheaper sort, such as beasts.
        let is_of_other_models =
            !is_for_allies && highest.points.saturating_sub(lowest.points) > lowest.points / 4;
        usual.push(if is_of_other_models { highest } else { lowest });
        other.push(if is_of_other_models { lowest } else { highest });
    }
    [usual, other]
}

/// A unit pays for the smallest size that holds it, and more as a later copy.
fn prices(sheet: &Sheet, sizes: &[Size]) -> Vec<Node> {
    let mut prices = vec![nodes::cost(sizes.first().map_or(0, |size| size.points))];
    for [smaller, size] in sizes.array_windows() {
        let is_larger = nodes::test("unit", "model", "greaterThan", smaller.models);
        prices.push(nodes::modifier("set", POINTS, size.points).with([is_larger]));
    }
    if let Some(surcharge) = &sheet.additional_cost {
        let copies = [
            (Key::Type, "atLeast"),
            (Key::Value, &surcharge.after_selections),
        ];
        let is_later = Node::of(List::LocalConditionGroups, copies);
        if leading_number::<u32>(&surcharge.after_selections).is_some() {
            prices.push(nodes::modifier("increment", POINTS, &*surcharge.cost).with([is_later]));
        }
    }
    prices
}

fn abilities(sheet: &Sheet, make_up: &str) -> Vec<Node> {
    let abilities = &sheet.abilities;
    let own = abilities.other.iter().chain(&abilities.special);
    let mut all: Vec<(&str, &str, &str)> = own
        .map(|own| (&*own.name, "Abilities", &*own.description))
        .collect();
    for group in &abilities.primarch {
        let each = group.abilities.iter();
        all.extend(each.map(|own| (&*own.name, &*group.name, &*own.description)));
    }
    let damaged = abilities
        .damaged
        .as_ref()
        .map_or("", |own| &own.description);
    let second_leader = make_up.lines().find(|line| line.contains("two Leader"));
    let others = [
        ("Damaged", damaged),
        ("Leader", &sheet.leader),
        ("Transport", &sheet.transport),
        ("Attached Unit", second_leader.unwrap_or_default()),
    ];
    let others = others.into_iter().filter(|(_, text)| !text.is_empty());
    all.extend(others.map(|(name, text)| (name, "Abilities", text)));
    let profile = |(name, kind, text)| nodes::ability(name, kind, text);
    all.into_iter().take(MOST_PARTS).map(profile).collect()
}

/// Its core abilities and army rules. Only the army's have a wording.
fn rules(sheet: &Sheet, file: &ArmyFile) -> Vec<Node> {
    let named = sheet.abilities.core.iter().chain(&sheet.abilities.faction);
    let damaged = sheet.abilities.damaged.iter();
    let by_range = damaged
        .filter(|own| own.description.is_empty() && !own.range.is_empty())
        .map(|own| {
            Node::of(
                List::Rules,
                [(Key::Name, &*format!("Damaged: {}", &*own.range))],
            )
        });
    let rules = named.take(MOST_PARTS).map(|ability| {
        let rule = Node::of(List::Rules, [(Key::Name, &*ability.name)]);
        match (file.rules.army.iter()).find(|card| names::same(&card.name, &ability.name)) {
            Some(card) => rule.and(Key::Description, &card.wording()),
            None => rule,
        }
    });
    rules.chain(by_range).collect()
}

/// Where some models are known to be its psykers, they have that keyword themselves.
fn keywords(sheet: &Sheet, has_psykers: bool) -> Vec<Node> {
    let own = sheet.keywords.iter().map(|keyword| keyword.to_string());
    let own = own.filter(|keyword| !(has_psykers && names::same(keyword, stats::PSYKER)));
    let factions = sheet
        .factions
        .iter()
        .map(|own| format!("Faction: {}", &**own));
    let all = own.chain(factions).take(MOST_PARTS);
    all.map(|keyword| nodes::keyword(&keyword)).collect()
}
