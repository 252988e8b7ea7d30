//! A datasheet's models and the wargear that they start with, which this source gives only in sentences.

use super::armoury::{Armoury, Item};
use super::format::{MOST_PARTS, Sheet};
use super::items;
use crate::base::names;
use crate::wh40k::wording::{leading_number, readable};
use itertools::Itertools;

const EQUIPPED: &str = "equipped with";
/// More than any real datasheet has of sorts of model, or of ways to make the unit up.
const MOST_SORTS: usize = 16;
const MOST_MODELS: u32 = 60;

/// Like models with like wargear.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Models {
    pub(super) name: String,
    pub(super) fewest: u32,
    pub(super) most: u32,
    pub(super) wargear: Vec<Item>,
}

impl Models {
    fn new(name: &str, fewest: u32, most: u32) -> Self {
        Self {
            name: name.to_owned(),
            fewest: fewest.min(MOST_MODELS),
            most: most.max(fewest).min(MOST_MODELS),
            wargear: Vec::new(),
        }
    }
}

/// The ways to make the unit up, of which there is at least one. `sizes` are those that have a price.
pub(super) fn read(sheet: &Sheet, sizes: &[u32], armoury: &Armoury<'_>) -> Vec<Vec<Models>> {
    let text = text_of(sheet);
    let lines: Vec<&str> = text.lines().take(MOST_PARTS).collect();
    let ways = lines.split(|line| names::same(line, "or"));
    let mut ways: Vec<Vec<Models>> = ways.take(MOST_SORTS).map(listed_models).collect();
    ways.retain(|way| way.iter().any(|models| models.fewest > 0));
    if ways.is_empty() {
        let size = |size: Option<&u32>| size.copied().unwrap_or(1).max(1);
        let models = Models::new(&sheet.name, size(sizes.first()), size(sizes.last()));
        ways.push(vec![models]);
    }
    if let ([way], Some(&smallest)) = (&mut ways[..], sizes.first()) {
        allow_size(way, smallest);
    }
    for way in &mut ways {
        equip(way, &lines, armoury);
        if way.iter().all(|models| models.wargear.is_empty()) {
            equip_from_options(way, sheet, armoury);
        }
        equip_from_abilities(way, sheet, armoury);
    }
    ways
}

/// A size that has a price is allowed, though the lines may ask for more of the commonest model.
fn allow_size(way: &mut [Models], size: u32) {
    let excess = way
        .iter()
        .map(|own| own.fewest)
        .sum::<u32>()
        .saturating_sub(size);
    let commonest = way.iter_mut().max_by_key(|own| own.fewest);
    if let Some(models) = commonest.filter(|own| own.most > own.fewest && own.fewest > excess) {
        models.fewest -= excess;
    }
}

/// Either field may hold the lines of the other.
pub(super) fn text_of(sheet: &Sheet) -> String {
    let lines = sheet.composition.iter().chain([&sheet.loadout]);
    readable(&lines.map(|line| &**line).join("\n"))
}

/// Reads lines such as `4-9 Raiders` and `1 Boss and 9 Diggers`.
fn listed_models(lines: &[&str]) -> Vec<Models> {
    let mut all: Vec<Models> = Vec::new();
    for line in lines {
        let line = line.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        if !line.starts_with(char::is_numeric) || line.contains(EQUIPPED) {
            continue;
        }
        let line = line.split(" - ").next().unwrap_or_default();
        for word in line.split(' ') {
            match (leading_number(word), all.last_mut()) {
                (Some(fewest), _) if !word.contains(char::is_alphabetic) => {
                    let mut ends = word.rsplit(|letter: char| !letter.is_ascii_digit());
                    let most = ends.find_map(leading_number).unwrap_or(fewest);
                    all.push(Models::new("", fewest, most));
                }
                (_, Some(models)) => models.name = format!("{} {word}", models.name),
                (_, None) => {}
            }
        }
    }
    for models in &mut all {
        let name = models.name.trim_end_matches(" and");
        let name = name.trim_end_matches(" models").trim_end_matches(" model");
        models.name = name.trim_matches([' ', ',', '.']).to_owned();
    }
    all.truncate(MOST_SORTS);
    all
}

/// Gives out the wargear of lines such as `Every Raider is equipped with: axe; pistol`.
fn equip(way: &mut Vec<Models>, lines: &[&str], armoury: &Armoury<'_>) {
    // Those that a line has singled out stand after the others, and are no part of `every other`.
    let listed = way.len();
    for (who, what) in lines.iter().filter_map(|line| line.split_once(EQUIPPED)) {
        let who = who.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let (who, times) = without_condition(who, way.iter().map(|models| models.fewest).sum());
        // Models that a rule adds in the battle are no part of the unit as it starts.
        if times == 0 || who.contains(" added to ") {
            continue;
        }
        let list = what.split_once(". ").map_or(what, |(first, _)| first);
        let wargear = items::read(list, 1, armoury);
        let mut bearers = named_in(who, &way[..listed]);
        let optional = who.strip_prefix("A ").or(who.strip_prefix("An "));
        let stated = items::number(who).map(|(count, _)| count * times);
        match (stated, bearers.first(), optional) {
            _ if way.len() >= 2 * MOST_SORTS => {}
            (Some(count), Some(&index), _) if count < way[index].most => {
                let rest = &mut way[index];
                rest.fewest = rest.fewest.saturating_sub(count);
                rest.most -= count;
                let some = Models {
                    wargear: rest.wargear.clone(),
                    ..Models::new(&rest.name, count, count)
                };
                bearers = vec![way.len()];
                way.push(some);
            }
            (None, None, Some(name)) => {
                bearers = vec![way.len()];
                way.push(Models::new(name.trim_end_matches(" is "), 0, 1));
            }
            _ if who.contains("other model") => bearers.retain(|&own| way[own].wargear.is_empty()),
            _ => {}
        }
        for index in bearers {
            (wargear.iter()).for_each(|item| items::add(&mut way[index].wargear, item));
        }
    }
}

/// Takes a condition on the unit's size from before a line's subject, and says how many times the line counts.
fn without_condition(who: &str, size: u32) -> (&str, u32) {
    let Some((condition, subject)) = who.split_once(", ") else {
        return (who, 1);
    };
    match ["For every ", "contains "].map(|words| items::number_after(condition, words)) {
        [Some(models), _] => (subject, size / models.max(1)),
        [_, Some(models)] => (subject, (size >= models).into()),
        _ => (who, 1),
    }
}

/// A datasheet with no such lines has a group of default options for each sort of model, in order.
fn equip_from_options(way: &mut [Models], sheet: &Sheet, armoury: &Armoury<'_>) {
    let groups = sheet.wargear_options.iter();
    let defaults = groups.filter(|group| group.instruction.starts_with("Default"));
    if defaults.clone().count() == way.len() {
        for (models, group) in way.iter_mut().zip(defaults) {
            let listed = group.options.iter().map(|option| &*option.name).join("; ");
            models.wargear = items::read(&listed, 1, armoury);
        }
    }
}

/// A weapon that an ability gives is carried all along, and its rule says when it can be used.
fn equip_from_abilities(way: &mut [Models], sheet: &Sheet, armoury: &Armoury<'_>) {
    let abilities = sheet.abilities.other.iter().take(MOST_PARTS);
    for (who, what) in abilities.filter_map(|own| weapon_while_stationary(&own.description)) {
        let Some(name) = armoury.find_exactly(&what) else {
            continue;
        };
        for index in named_in(&who, way) {
            let wargear = &mut way[index].wargear;
            if items::count_of(wargear, name) == 0 {
                let name = name.to_owned();
                wargear.push(Item { name, count: 1 });
            }
        }
    }
}

/// Who has what, for `if this unit Remains Stationary, its Sergeant model is equipped with the tripod gun weapon`.
fn weapon_while_stationary(text: &str) -> Option<(String, String)> {
    if !text.contains("equipped") {
        return None;
    }
    let text = readable(text).to_lowercase();
    let (before, after) = text.split_once(" is equipped with the ")?;
    let bearer = (before.split_once("remains stationary")?.1.rsplit(", ")).next()?;
    let weapon = after.split(['.', ',', '\n']).next()?;
    let weapon = weapon.trim_end_matches(" weapon");
    Some((bearer.to_owned(), weapon.to_owned()))
}

/// The indices of the models that the start of a sentence speaks of.
pub(super) fn named_in(who: &str, all: &[Models]) -> Vec<usize> {
    let stems = |text: &str| -> Vec<String> {
        let words = names::stems(text).into_iter();
        words.map(|word| word.replace("men", "man")).collect()
    };
    let words = stems(who);
    let own: Vec<Vec<String>> = all.iter().map(|models| stems(&models.name)).collect();
    let is_within = |some: &[String], all: &[String]| some.iter().all(|word| all.contains(word));
    let named: Vec<usize> = own.iter().positions(|own| is_within(own, &words)).collect();
    if !named.is_empty() {
        // `Digger Boss` also has the words of `Digger`.
        let is_part_of_another = |index: usize| {
            let is_longer = |&other: &usize| {
                own[other].len() > own[index].len() && is_within(&own[index], &own[other])
            };
            !who.contains(" and ") && named.iter().any(is_longer)
        };
        let whole = named.iter().copied();
        return whole.filter(|&index| !is_part_of_another(index)).collect();
    }
    let shared = |index: &usize| {
        own[*index]
            .iter()
            .filter(|word| words.contains(word))
            .count()
    };
    let nearest = (0..all.len())
        .filter(|index| shared(index) > 0)
        .max_set_by_key(shared);
    if nearest.is_empty() && words.iter().any(|word| word == "model") {
        return (0..all.len()).collect();
    }
    // `Digger` is nearer to `Mole Diggers` than to `Mole Digger Boss`.
    nearest
        .into_iter()
        .min_set_by_key(|&index| own[index].len())
}
