//! Reads the text forms of the GW app, WTC and New Recruit. Indentation is often lost, so it is never relied on.

use super::lookup::{Listed, ListedItem};
use crate::base::{Outcome, Problem, names};
use regex_lite::Regex;
use std::sync::LazyLock;

const MOST_BYTES: usize = 200_000;
const HEADINGS: [&str; 15] = [
    "character",
    "epichero",
    "battleline",
    "dedicatedtransport",
    "otherdatasheet",
    "alliedunit",
    "attachedunit",
    "infantry",
    "vehicle",
    "monster",
    "mounted",
    "beast",
    "fortification",
    "swarm",
    "aircraft",
];

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are constant, and tested")
}

static PRICED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:char\d+: *)?(?:(\d+)x +)?(.*?) *[(\[](\d[\d., ]*?) *(?:pts?|points?|punkte|puntos|punti|pkt)[)\]] *(:.*)?$",
    )
});
static COUNTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(\d+) ?[x×] +(.*)$"));
static WITH: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(\d+) with +(.*)$"));
static EXTRA_PRICE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i) *[(\[]\+?\d+ *(?:pts?|points?)[)\]]$"));

#[derive(Default)]
pub(crate) struct TextList {
    pub(crate) title: String,
    /// The faction, the detachment and the like.
    pub(crate) details: Vec<String>,
    pub(crate) total: Option<u32>,
    pub(crate) limit: Option<u32>,
    pub(crate) is_eleventh: bool,
    pub(crate) units: Vec<Listed>,
    pub(crate) warnings: Vec<String>,
    attached: Option<usize>,
    in_configuration: bool,
}

pub(crate) fn read(text: &str) -> Outcome<TextList> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new(
            "is too long for an army list: the limit is 200,000 characters",
        ));
    }
    let lines: Vec<String> = text
        .lines()
        .map(|line| {
            line.replace(['\u{a0}', '\u{202f}', '\t'], " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    let mut list = TextList::default();
    // A title or a battle size looks like a unit, but has no wargear and is priced like the whole army.
    let price = |line: &String| {
        PRICED
            .captures(line)
            .filter(|found| found.get(1).is_none() && found.get(4).is_none() && !is_bullet(line))
            .map(|found| number(&found[3]))
    };
    let first_gear = lines
        .iter()
        .position(|line| {
            is_bullet(line)
                || COUNTED.is_match(line)
                || WITH.is_match(line)
                || line.contains("):")
                || line.contains("]:")
        })
        .unwrap_or(lines.len());
    let later: u64 = lines
        .iter()
        .skip(first_gear)
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| PRICED.captures(line))
        .map(|found| u64::from(number(&found[3])))
        .sum();
    let last_before_gear = lines[..first_gear]
        .iter()
        .rposition(|line| !line.is_empty())
        .filter(|_| {
            lines
                .get(first_gear)
                .is_some_and(|line| !PRICED.is_match(line))
        });
    // A list that was edited by hand can cost more than it says, but no unit comes before its battle size.
    let size_line = lines[..first_gear].iter().position(|line| {
        PRICED
            .captures(line)
            .is_some_and(|found| is_battle_size(&found[2]))
    });
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.is_empty())
    {
        let is_army_priced = |points: &u32| {
            Some(index) <= size_line
                || u64::from(*points) >= later.max(if first_gear == lines.len() { 500 } else { 1 })
        };
        match price(line)
            .filter(|_| {
                index < first_gear && Some(index) != last_before_gear && list.units.is_empty()
            })
            .filter(is_army_priced)
        {
            Some(points) => list.army_line(line, points),
            None => list.line(index + 1, line),
        }
    }
    Ok(list)
}

fn is_battle_size(name: &str) -> bool {
    ["strikeforce", "incursion", "onslaught", "combatpatrol"].contains(&names::fold(name).as_str())
}

fn number(text: &str) -> u32 {
    text.chars()
        .filter_map(|digit| digit.to_digit(10))
        .fold(0, |sum: u32, digit| {
            sum.saturating_mul(10).saturating_add(digit)
        })
}

const BULLETS: [char; 7] = ['•', '◦', '-', '*', '·', '▪', '○'];

fn is_bullet(line: &str) -> bool {
    line.starts_with(BULLETS)
}

impl TextList {
    fn army_line(&mut self, line: &str, points: u32) {
        let name = PRICED
            .captures(line)
            .map_or(String::new(), |found| found[2].to_owned());
        if name.contains("++") {
            self.total = Some(points);
        } else if is_battle_size(&name) || self.total.is_some() {
            self.limit = Some(points);
        } else {
            (self.title, self.total) = (name, Some(points));
        }
    }

    fn line(&mut self, at: usize, line: &str) {
        let (folded, bare) = (names::fold(line), line.trim_start_matches(BULLETS).trim());
        self.is_eleventh |= ["detachmentpoint", "forcedisposition", "attachedunit"]
            .iter()
            .any(|sign| folded.contains(sign));
        let heading = folded
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .trim_end_matches('s');
        if line.starts_with(['+', '&']) && self.units.is_empty() {
            self.tournament_header(line.trim_start_matches(['+', '&', ' ']));
        } else if line.starts_with("## ")
            || line.starts_with("# ++")
            || !is_bullet(line) && HEADINGS.contains(&heading)
        {
            self.in_configuration = folded.starts_with("configuration");
            self.attached = (heading == "attachedunit"
                && folded.ends_with(|letter: char| letter.is_ascii_digit()))
            .then_some(at);
        } else if folded.starts_with("exportedwith") || folded.starts_with("createdwith") {
            // The exporter's signature says nothing about the army.
        } else if let Some(found) = PRICED.captures(line).filter(|_| {
            !is_bullet(line) && !self.in_configuration && !folded.starts_with("enhancement")
        }) {
            let models = found.get(1).map(|count| number(count.as_str()));
            let mut unit = Listed {
                name: found[2].to_owned(),
                points: number(&found[3]),
                models,
                attached: self.attached,
                ..Listed::default()
            };
            add_gear(
                &mut unit,
                found.get(4).map_or("", |gear| &gear.as_str()[1..]),
                models.unwrap_or(1),
                at,
            );
            unit.has_unlisted_model = models.is_none() && !unit.items.is_empty();
            self.units.push(unit);
        } else if !self
            .units
            .last_mut()
            .is_some_and(|unit| unit_line(unit, bare, is_bullet(line), at))
        {
            if self.units.is_empty() && (self.total.is_some() || self.in_configuration) {
                self.details.push(bare.to_owned());
            } else {
                self.warnings.push(format!(
                    "Line {at} was not understood: {}",
                    line.chars().take(120).collect::<String>()
                ));
            }
        }
    }

    fn tournament_header(&mut self, line: &str) {
        let Some((key, value)) = line.split_once(':') else {
            return;
        };
        match names::fold(key).as_str() {
            "totalarmypoints" => self.total = Some(number(value)),
            "factionkeyword" | "detachment" | "forcedisposition" => {
                self.details.push(value.trim().to_owned())
            }
            // The body repeats the rest, apart from the player's name, which is not kept.
            _ => {}
        }
    }
}

/// Adds a line to its unit, if it is of a form that can belong to one.
fn unit_line(unit: &mut Listed, line: &str, is_bullet: bool, at: usize) -> bool {
    let (label, rest) = line
        .split_once(':')
        .map_or((line, None), |(label, rest)| (label, Some(rest.trim())));
    match (names::fold(label).as_str(), rest, COUNTED.captures(label)) {
        ("enhancement" | "enhancements", Some(name), _) => unit
            .enhancements
            .push(EXTRA_PRICE.replace(name, "").into_owned()),
        ("attachedas", Some(role), _) => {
            unit.is_leader = !names::fold(role).starts_with("bodyguard")
        }
        (_, Some(gear), Some(found)) => {
            unit.items.push(ListedItem {
                name: found[2].to_owned(),
                count: number(&found[1]),
                is_model: true,
                line: Some(at),
            });
            add_gear(unit, gear, number(&found[1]), at);
        }
        (_, None, Some(_)) => add_item(unit, line, 1, at),
        _ if WITH.is_match(line) || is_bullet && !line.is_empty() => add_gear(unit, line, 1, at),
        _ => return false,
    }
    true
}

/// Adds wargear that each of some models has. `5 with …` overrides their number.
fn add_gear(unit: &mut Listed, gear: &str, models: u32, at: usize) {
    let (models, gear) = WITH
        .captures(gear.trim())
        .and_then(|found| Some((number(&found[1]), found.get(2)?.as_str())))
        .unwrap_or((models, gear));
    let mut depth = 0i32;
    let outside_brackets = |letter: char| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        letter == ',' && depth <= 0
    };
    gear.split(outside_brackets)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .for_each(|item| add_item(unit, item, models, at));
}

fn add_item(unit: &mut Listed, item: &str, times: u32, at: usize) {
    let name = EXTRA_PRICE.replace(item, "");
    let is_priced = name.len() < item.len();
    let (count, name) = COUNTED
        .captures(&name)
        .map_or((1, name.to_string()), |found| {
            (number(&found[1]), found[2].to_owned())
        });
    let count = count.saturating_mul(times);
    match name
        .strip_suffix(')')
        .and_then(|open| open.split_once(" ("))
    {
        // A bundle lists what is in it.
        Some((_, contents))
            if !contents.contains('(')
                && (contents.contains(',') || COUNTED.is_match(contents)) =>
        {
            add_gear(unit, contents, count, at)
        }
        _ if names::same(&name, "Warlord") => {}
        _ => {
            unit.enhancements.extend(is_priced.then(|| name.clone()));
            unit.items.push(ListedItem {
                name,
                count,
                is_model: false,
                line: Some(at),
            });
        }
    }
}
