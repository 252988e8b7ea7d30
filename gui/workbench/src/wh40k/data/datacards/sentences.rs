//! Reads a datasheet's wargear options from their sentences.

use super::armoury::{Armoury, Item};
use super::items::{self, MOST_COPIES, number, number_after};
use crate::wh40k::wording::readable;
use itertools::Itertools;

const BULLET: char = '•';
/// More than any real option has.
const MOST_EXCHANGES: usize = 60;

/// One thing that a model can do with its wargear.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Exchange {
    /// A count of 0 stands for every copy that the model has.
    pub(super) gives_up: Vec<Item>,
    pub(super) gains: Vec<Item>,
    /// Whether a model that picks several can have only one of this.
    pub(super) is_unique: bool,
}

/// How many of a unit's models can take an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Takers {
    Any,
    /// Every model or none.
    All,
    Some(Quota),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Quota {
    pub(super) takers: u32,
    /// There are that many for each full number of this many models.
    pub(super) for_every: Option<u32>,
    /// The sizes of unit that have it.
    pub(super) sizes: (u32, u32),
}

impl Quota {
    /// Each size of unit up to which there are no more than so many takers.
    pub(super) fn steps(self) -> Vec<(u32, u32)> {
        const MOST_STEPS: u32 = 7;
        let mut steps = match self.for_every {
            Some(models) => (0..MOST_STEPS)
                .map(|step| ((step + 1) * models - 1, step * self.takers))
                .collect(),
            None => vec![(u32::MAX, self.takers)],
        };
        steps.extend(self.sizes.0.checked_sub(1).map(|too_small| (too_small, 0)));
        steps
    }
}

/// One option of a datasheet.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Swap {
    /// The words that say which models can take it, or nothing if it is the unit's.
    pub(super) subject: Option<String>,
    pub(super) takers: Takers,
    pub(super) exchanges: Vec<Exchange>,
    /// How many of the exchanges one model can make.
    pub(super) picks: u32,
    /// A model picks once for each of this that it has.
    pub(super) for_each: Option<Item>,
    /// What a model must have to take it, and what it must not.
    pub(super) needs: Vec<Item>,
    pub(super) bars: Vec<Item>,
    /// How many models can make the same exchange, and the size of unit at which twice as many can.
    pub(super) most_alike: Option<(u32, Option<u32>)>,
}

/// The options in a text. `usual` is all that the unit's models start with.
pub(super) fn read(text: &str, usual: &[Item], armoury: &Armoury<'_>) -> Vec<Swap> {
    // A star after an item points to a footnote, and one after a space starts that.
    let star = if text.contains("duplicates of") {
        " (no duplicates)"
    } else {
        ""
    };
    let text = text.replace(" *", ". ").replace('*', star);
    let text = readable(&text).to_lowercase().replace('\n', " ");
    let text = text.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let (head, list) = text.split_once([':', ';']).unwrap_or((text, ""));
    let reader = Reader { usual, armoury };
    if split_at_verb(head).is_some() {
        return Vec::from_iter(reader.swap(head, list));
    }
    // A condition may stand over several whole sentences.
    let condition = Some(head).filter(|head| head.starts_with("if ") || head.starts_with("for "));
    let sentences = list.split(BULLET).take(MOST_EXCHANGES);
    let swap = |sentence: &str| match condition {
        Some(condition) => reader.swap(&format!("{condition}, {}", sentence.trim()), ""),
        None => reader.swap(sentence.trim(), ""),
    };
    sentences.filter_map(swap).collect()
}

/// A sentence around its verb.
struct Parts<'t> {
    /// Who, and on what condition.
    who: &'t str,
    given_up: &'t str,
    gained: &'t str,
}

fn split_at_verb(head: &str) -> Option<Parts<'_>> {
    let split = |text, marks: &[&str]| {
        let found = marks.iter().filter_map(|mark| str::split_once(text, mark));
        found.min_by_key(|(before, _)| before.len())
    };
    let (before, after) = head.split_once(" can ")?;
    let added = ["be equipped with", "be equipped", "have"];
    let after = after.trim_start_matches("each ");
    let replaced = (after.strip_prefix("replace ")).and_then(|rest| split(rest, &[" with"]));
    let have_replaced = [" can be replaced with", " replaced with", " replaced "];
    let replaced = replaced.or_else(|| split(after.strip_prefix("have ")?, &have_replaced));
    let (who, given_up, gained) = if let Some((given_up, gained)) = replaced {
        (before, given_up, gained)
    } else if let Some(gained) = after.strip_prefix("be replaced with") {
        let (who, given_up) = owner_and_owned(before)?;
        (who, given_up, gained)
    } else {
        let gained = added.iter().find_map(|verb| after.strip_prefix(verb))?;
        (before, "", gained)
    };
    Some(Parts {
        who,
        given_up,
        gained,
    })
}

/// `1 boss` and `axe` for `1 boss's axe`. The weapon's own name may have an owner in it too.
fn owner_and_owned(text: &str) -> Option<(&str, &str)> {
    let start = text.find(" unit's ").map_or(0, |at| at + " unit's ".len());
    let marks = [", its ", "'s ", "' "].into_iter();
    let (at, mark) = marks
        .filter_map(|mark| Some((start + text[start..].find(mark)?, mark)))
        .min()?;
    Some((&text[..at], &text[at + mark.len()..]))
}

struct Reader<'a> {
    usual: &'a [Item],
    armoury: &'a Armoury<'a>,
}

impl Reader<'_> {
    fn swap(&self, head: &str, list: &str) -> Option<Swap> {
        let parts = split_at_verb(head)?;
        let (condition, who) = match parts.who.split_once(", ") {
            Some((condition, who)) if is_condition(condition) => (condition, who),
            _ if is_condition(parts.who) => (parts.who, "it"),
            _ => ("", parts.who),
        };
        let (copies, who) = copies_in(who);
        let (own_copies, given_up) = copies_in(parts.given_up);
        let is_each_copy = head.contains("can each be replaced") && !who.contains("models");
        let copies = copies
            .or(own_copies)
            .or(is_each_copy.then_some(Copies::Each));

        let mut swap = Swap {
            subject: subject(who, condition),
            takers: takers(who, condition),
            exchanges: Vec::new(),
            picks: 1,
            for_each: None,
            needs: Vec::new(),
            bars: Vec::new(),
            most_alike: most_alike(&format!("{head} {list}")),
        };
        self.read_conditions(who, condition, &mut swap);
        // `with an axe, or can be equipped with a gun` is a second sentence about the same models.
        let (gained, other) = parts.gained.split_once(" or can ").unzip();
        let gained = gained.unwrap_or(parts.gained);
        self.add_exchanges(given_up, copies, gained, list, &mut swap);
        if let Some(other) = other.and_then(|other| self.swap(&format!("{who} can {other}"), list))
        {
            swap.exchanges.extend(other.exchanges);
        }
        swap.exchanges.truncate(MOST_EXCHANGES);
        (!swap.exchanges.is_empty()).then_some(swap)
    }

    fn read_conditions(&self, who: &str, condition: &str, swap: &mut Swap) {
        if let Some(rest) = condition.strip_prefix("for each ") {
            let name = rest.split(" this model").next().unwrap_or_default();
            swap.for_each = items::read(name, 1, self.armoury).pop();
            return;
        }
        for text in [who, condition] {
            match text.split_once(" equipped with ") {
                Some((before, wargear)) if before.ends_with(" not") => {
                    swap.bars = items::read(&wargear.replace(" or ", ", "), 1, self.armoury);
                }
                Some((_, wargear)) => swap.needs = items::read(wargear, 1, self.armoury),
                None => {}
            }
        }
    }

    fn add_exchanges(
        &self,
        given_up: &str,
        copies: Option<Copies>,
        gained: &str,
        list: &str,
        swap: &mut Swap,
    ) {
        let alternatives = self.alternatives(gained, list);
        swap.picks = match (copies, number_after(gained, "up to ")) {
            (Some(Copies::Each), _) => MOST_COPIES,
            (_, Some(picks)) => picks.min(MOST_COPIES),
            _ if gained.contains("any of") => alternatives.len() as u32,
            _ => 1,
        };
        for side in given_up.split(" or ") {
            let mut gives_up = self.own_items(side);
            for item in &mut gives_up {
                item.count = match copies {
                    Some(Copies::Each) => 1,
                    Some(Copies::Some(count)) => count,
                    None => item.count,
                };
            }
            swap.exchanges
                .extend(alternatives.iter().map(|own| Exchange {
                    gives_up: gives_up.clone(),
                    ..own.clone()
                }));
        }
    }

    /// What a model has. A sentence may call that by an older name, or only a ranged weapon.
    fn own_items(&self, text: &str) -> Vec<Item> {
        let text = text.trim_end_matches(" it is equipped with");
        let text = text.trim_start_matches("their ").trim_start_matches("its ");
        let mut found = items::read(text, 0, self.armoury);
        for item in &mut found {
            if self.armoury.find_exactly(&item.name).is_some() {
                continue;
            }
            let likeness = |own: &&Item| {
                let by_letters = strsim::sorensen_dice(&own.name.to_lowercase(), &item.name);
                (100.0 * by_letters) as u32
            };
            let meant = match item.name.as_str() {
                "ranged weapon" => self.usual.iter().find(|own| self.armoury.is_gun(own)),
                _ => (self.usual.iter().max_by_key(likeness)).filter(|own| likeness(own) >= 60),
            };
            if let Some(meant) = meant {
                item.name.clone_from(&meant.name);
            }
        }
        found
    }

    /// Each set of wargear that can be gained, as an exchange that gives nothing up.
    fn alternatives(&self, gained: &str, list: &str) -> Vec<Exchange> {
        let gain = |text: &str| {
            let text = text.split(['.', '(']).next().unwrap_or_default();
            items::read(text, 1, self.armoury)
        };
        let exchange = |gains, is_unique| Exchange {
            gives_up: Vec::new(),
            gains,
            is_unique,
        };
        let gained = gained.trim();
        if list.trim().is_empty() || !gained.is_empty() && !gained.contains("following") {
            let one = gained.strip_prefix("up to ").and_then(number);
            let gains = gain(one.map_or(gained, |(_, name)| name));
            return Vec::from_iter((!gains.is_empty()).then(|| exchange(gains, false)));
        }
        let allows_copies = gained.contains("up to") && !gained.contains("cannot take duplicates");
        let mut listed = Vec::new();
        for line in lines_of(list) {
            let is_barred = line.contains("duplicates") || !allows_copies;
            listed.push(exchange(gain(&line), is_barred));
        }
        listed.retain(|own| !own.gains.is_empty());
        if gained.contains("two different") {
            let pairs = listed.iter().array_combinations();
            let both = |[one, other]: [&Exchange; 2]| [&one.gains[..], &other.gains].concat();
            let single = gained.split_once(", or ").map(|(first, _)| gain(first));
            let all = single.into_iter().chain(pairs.map(both));
            return all.map(|gains| exchange(gains, true)).collect();
        }
        if let Some((always, _)) = gained.split_once(" and one of the following") {
            for own in &mut listed {
                (gain(always).iter()).for_each(|item| items::add(&mut own.gains, item));
            }
        }
        listed
    }
}

/// The lines of a list. One that has lost its bullets has a line for each count.
fn lines_of(list: &str) -> Vec<String> {
    if list.contains(BULLET) {
        let lines = list.split(BULLET).skip(1);
        return lines.take(MOST_EXCHANGES).map(str::to_owned).collect();
    }
    let mut lines: Vec<String> = Vec::new();
    for word in list.split_whitespace() {
        match lines.last_mut() {
            Some(line) if number(word).is_none() || line.ends_with(" and") => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.truncate(MOST_EXCHANGES);
    lines
}

/// The source has one `lf` for `If`.
fn is_condition(text: &str) -> bool {
    ["if ", "lf ", "for "]
        .iter()
        .any(|start| text.starts_with(start))
}

/// Which of a model's like weapons an option replaces, where that is not all of them at once.
#[derive(Clone, Copy)]
enum Copies {
    Each,
    Some(u32),
}

/// Takes `each of`, `any number of` or `2 of` from before a model's own weapons.
fn copies_in(text: &str) -> (Option<Copies>, &str) {
    let is_of_one_model = |rest: &str| {
        let starts = ["this model", "the ", "their ", "its "];
        starts.iter().any(|start| rest.starts_with(start)) && !rest.starts_with("the models")
    };
    match text.split_once(" of ") {
        Some((which, rest)) if is_of_one_model(rest) => match number(which) {
            Some((count, "")) => (Some(Copies::Some(count)), rest),
            None if ["each", "any number"].contains(&which) => (Some(Copies::Each), rest),
            _ => (None, text),
        },
        _ if text.ends_with(" it is equipped with") => {
            (Some(Copies::Each), text.trim_start_matches("each "))
        }
        _ => (None, text),
    }
}

fn subject(who: &str, condition: &str) -> Option<String> {
    // `If the Boss has an axe, it can` is about the Boss, and `For every 5 models, it can` about the unit.
    let is_about_size = condition.starts_with("for every") || condition.contains("contains");
    let who = match who {
        "it" if is_about_size => return None,
        "this unit" => return None,
        "it" if condition.starts_with("for each") => "this model",
        "it" => condition,
        _ => who,
    };
    let ends = [" equipped ", " in this unit"].into_iter();
    let end = ends.filter_map(|end| who.find(end)).min();
    Some(who[..end.unwrap_or(who.len())].to_owned())
}

fn takers(who: &str, condition: &str) -> Takers {
    let stated = (number_after(who, "up to ").or(number_after(who, "up ")))
        .or(number_after(who, ""))
        .or((who.starts_with("a ") || who.starts_with("an ")).then_some(1));
    let for_every = number_after(condition, "for every ");
    let size = number_after(condition, "contains only ").or(number_after(condition, "contains "));
    let is_unit =
        ["it", "this unit"].contains(&who) && (who != "it" || for_every.or(size).is_some());
    let Some(takers) = stated.or((is_unit || size.is_some()).then_some(1)) else {
        return if who.starts_with("all ") {
            Takers::All
        } else {
            Takers::Any
        };
    };
    let sizes = match size {
        Some(size) if condition.contains("or fewer") || condition.contains("only") => (0, size),
        size => (size.unwrap_or(0), u32::MAX),
    };
    Takers::Some(Quota {
        takers,
        for_every: for_every.filter(|&models| models > 0),
        sizes,
    })
}

fn most_alike(text: &str) -> Option<(u32, Option<u32>)> {
    if text.contains("more than once") || text.contains("duplicates are not") {
        let unless = text.split_once("unless").map_or("", |(_, rest)| rest);
        return Some((1, number_after(unless, "contains ")));
    }
    text.contains("more than twice").then_some((2, None))
}
