//! Rules that depend on a unit's weapons, or that say which of them it can use. A wording alone does
//! not tell what they do.

use super::pick::Pick;
use super::weapon;
use crate::base::names;
use crate::wh40k::units::{ClauseSpec, EffectSpec, Rule, Source, Status, WeaponRow};
use crate::wh40k::wording::Readings;
use itertools::Itertools;
use wargauge_kernel::attack::rules::Recipient;
use wargauge_kernel::attack::{Adjust, Change};

/// More than any real model has to pick from.
const MOST_TO_PICK_FROM: usize = 5;

/// What a unit is armed with.
pub(super) struct Armed<'p, 'a> {
    /// Everything that was picked for it.
    pub(super) picks: &'p [&'p Pick<'a>],
    pub(super) weapons: Vec<&'p WeaponRow>,
    pub(super) readings: &'p Readings,
}

impl Armed<'_, '_> {
    /// Makes a rule what it is for a unit with these weapons. Says whether its condition on them is met.
    pub(super) fn settle(&self, rule: &mut Rule) -> bool {
        // Every rule is asked, and nearly none has this word.
        if !rule.text.contains("equipped") {
            return false;
        }
        if rule.status != Status::NoDice {
            return self.decide_condition(rule).unwrap_or(false);
        }
        rule.clauses.extend(self.picks_of_weapons(&rule.text));
        rule.settle_status();
        false
    }

    /// For `select up to two different Relic weapons`, a free option for each way to leave the others out.
    fn picks_of_weapons(&self, text: &str) -> Vec<ClauseSpec> {
        let Some((picks, sort)) = (text.split_once("select up to ")).and_then(|own| counted(own.1))
        else {
            return Vec::new();
        };
        let sort = names::fold(sort.trim_start_matches("different"));
        let profiles = self.picks.iter().flat_map(|pick| &pick.profiles);
        let offered: Vec<&str> = profiles
            .filter(|own| own.is_weapon() && sort.starts_with(&names::fold(own.kind)))
            .map(weapon::unmarked)
            .take(MOST_TO_PICK_FROM)
            .collect();
        let option = |taken: Vec<&str>| {
            let others = offered.iter().filter(|name| !taken.contains(name));
            ClauseSpec {
                option: names::listed(&taken),
                free: true,
                ..silencing(&others.copied().join("/"))
            }
        };
        let ways = offered.iter().copied().combinations(picks as usize);
        let ways = ways.filter(|taken| taken.len() < offered.len());
        ways.map(option).collect()
    }

    /// Reads one sentence of the form `If this model is equipped with two melee weapons, those weapons ...`.
    fn decide_condition(&self, rule: &mut Rule) -> Option<bool> {
        let sentence = rule.text.strip_prefix("If this model is equipped with ")?;
        let (condition, gift) = sentence.split_once(", ")?;
        if gift.trim_end_matches('.').contains(['.', '\n']) {
            return None;
        }
        let meant = self.weapons_named(condition);
        if meant.is_empty() {
            rule.clauses.clear();
            rule.settle_status();
            return Some(false);
        }
        let (gift, is_for_those) = with_plain_weapons(gift);
        let mut reading = self.readings.rule(&rule.name, &gift, Source::Ability);
        for clause in reading.clauses.iter_mut().filter(|_| is_for_those) {
            clause.weapons = meant.iter().map(|row| row.weapon_name()).unique().join("/");
        }
        rule.read_as(&reading);
        Some(true)
    }

    /// The weapons of `two melee weapons in addition to its fists` or `an axe and a saw`, if it has them all.
    fn weapons_named(&self, condition: &str) -> Vec<&WeaponRow> {
        let (wanted, besides) =
            (condition.split_once(" in addition to ")).unwrap_or((condition, ""));
        let mut meant = Vec::new();
        for part in wanted.split(" and ") {
            let (least, name) = counted(part).unwrap_or((1, part));
            let name = names::singular(name);
            let is_meant = |row: &&WeaponRow| {
                let own = names::singular(row.weapon_name());
                let is_of_the_sort =
                    name == names::singular("melee weapons") && row.melee || name.contains(&own);
                is_of_the_sort && !names::singular(besides).contains(&own)
            };
            let rows = self.weapons.iter().copied().filter(is_meant).collect_vec();
            // Of a weapon's modes, only the first is counted.
            let is_first_mode = |row: &&&WeaponRow| {
                let mut modes = rows
                    .iter()
                    .filter(|own| own.weapon_name() == row.weapon_name());
                modes.next().is_some_and(|first| first.name == row.name)
            };
            let counts = rows.iter().filter(is_first_mode).map(|row| row.count);
            if counts.map(u32::from).sum::<u32>() < least {
                return Vec::new();
            }
            meant.extend(rows);
        }
        meant
    }
}

/// A clause that leaves some weapons with no attacks.
fn silencing(weapons: &str) -> ClauseSpec {
    ClauseSpec {
        who: Recipient::Model,
        weapons: weapons.to_owned(),
        effects: vec![EffectSpec::new(Change::Attacks(Adjust::Set(0)))],
        ..ClauseSpec::default()
    }
}

/// The small number that some words start with, and the rest of them.
fn counted(words: &str) -> Option<(u32, &str)> {
    let (first, rest) = words.split_once(' ')?;
    let number = match first {
        "1" | "one" | "a" | "an" => 1,
        "2" | "two" => 2,
        "3" | "three" => 3,
        _ => return None,
    };
    Some((number, rest))
}

/// The end of a sentence as one of its own, with the model's melee weapons for `those two weapons`.
/// Says whether it had such words.
fn with_plain_weapons(gift: &str) -> (String, bool) {
    let around = gift.split_once("those ").and_then(|(before, rest)| {
        let mut ends = ["weapon profiles", "weapons"].into_iter();
        Some((before, ends.find_map(|end| rest.split_once(end))?.1))
    });
    let sentence = match around {
        Some((before, after)) => format!("{before}melee weapons equipped by this model{after}"),
        None => gift.to_owned(),
    };
    (names::capitalised(&sentence), around.is_some())
}
