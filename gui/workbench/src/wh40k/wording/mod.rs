//! The few stats that datasheets give only in sentences. No sentence is kept.

use crate::base::names;
use crate::wh40k::data::datasheet::{Profile, leading_number};
use crate::wh40k::units::{ChangeKind, EffectSpec, LedAs, Orders, UnitCard};
use wargauge_kernel::attack::Condition;

/// A text in lower case, without its markup.
fn plain(text: &str) -> String {
    text.replace(['*', '^'], "")
        .replace('\u{a0}', " ")
        .trim()
        .to_lowercase()
}

/// The first roll such as `4+` in a text.
fn roll_in(text: &str) -> Option<u8> {
    text.as_bytes()
        .windows(2)
        .find(|pair| (b'2'..=b'6').contains(&pair[0]) && pair[1] == b'+')
        .map(|pair| pair[0] - b'0')
}

/// `Plague Marine` for `Plague Marine w/ boltgun`.
pub(crate) fn without_wargear(name: &str) -> &str {
    [" w/", " with ", " ("]
        .iter()
        .fold(name, |name, mark| name.split(mark).next().unwrap_or(name))
}

/// Whether a sentence gives the unit something of its own, and not an aura or something for a while.
fn is_own_and_lasting(text: &str) -> bool {
    let openings = [
        "this model has",
        "the bearer has",
        "models in this unit have",
        "this unit has",
        "all models in this unit have",
    ];
    openings.iter().any(|opening| text.starts_with(opening))
        && !["while", "until", "once per", "if "]
            .iter()
            .any(|word| text.split('.').next().unwrap_or(text).contains(word))
}

/// Whether a save holds only against ranged attacks, or only against melee ones.
pub(crate) fn limit(text: &str) -> Option<Condition> {
    let text = text.to_lowercase();
    match (text.contains("ranged"), text.contains("melee")) {
        (true, false) => Some(Condition::Ranged),
        (false, true) => Some(Condition::Melee),
        _ => None,
    }
}

pub(crate) fn add_limited_save(unit: &mut UnitCard, needs: u8, limit: Condition) {
    let effect = EffectSpec {
        when: vec![limit],
        ..EffectSpec::new(ChangeKind::Invulnerable, &format!("{needs}+"))
    };
    if !unit.defences.contains(&effect) {
        unit.defences.push(effect);
    }
}

/// The invulnerable save that an ability gives this model, and its limit. `others` are the unit's other models.
pub(crate) fn invulnerable(
    ability: &Profile<'_>,
    model: &str,
    others: &[&str],
) -> Option<(u8, Option<Condition>)> {
    if !ability.name.contains("nvulnerable") && !ability.text().contains("nvulnerable") {
        return None;
    }
    let (name, text) = (plain(&ability.name), plain(ability.text()));
    let mentions = |model: &str| {
        [&name, &text]
            .iter()
            .any(|words| names::fold(words).contains(&names::fold(model)))
    };
    let is_for_another = !mentions(model) && others.iter().any(|other| mentions(other));
    let clause = text
        .split_inclusive(['.', ','])
        .find(|clause| clause.contains("invulnerable save"))
        .unwrap_or(&text);
    let needs = if name.starts_with("invulnerable save") {
        roll_in(&name).or(roll_in(&text))
    } else {
        roll_in(clause).filter(|_| is_own_and_lasting(&text))
    };
    needs
        .filter(|_| !is_for_another)
        .map(|needs| (needs, limit(clause)))
}

/// The unconditional Feel No Pain that a rule or an ability gives.
pub(crate) fn feel_no_pain(name: &str, text: &str) -> Option<u8> {
    if !name.starts_with("Feel No Pain") && !text.contains("Feel No Pain") {
        return None;
    }
    let (name, text) = (plain(name), plain(text));
    let stated = || {
        roll_in(
            text.split_once("feel no pain")
                .map_or(&text, |(_, rest)| rest),
        )
        .filter(|_| !text.contains("against"))
    };
    if name.starts_with("feel no pain") {
        roll_in(&name)
            .filter(|_| !text.contains("against"))
            .or_else(stated)
    } else {
        stated().filter(|_| is_own_and_lasting(&text))
    }
}

/// Takes what can be simulated from one of a unit's abilities.
pub(crate) fn read_ability(ability: &Profile<'_>, unit: &mut UnitCard) {
    let (name, text) = (ability.name.trim(), ability.text());
    if names::same(name, "Leader") || names::same(name, "Support") {
        unit.leads.extend(bodyguards(text));
    } else if text.contains("can be attached to") {
        unit.led_as.extend(led_as(&plain(text)).unwrap_or_default());
    } else if ability.kind == "Orders" || names::same(name, "Orders") {
        unit.orders = orders(text).or(unit.orders.take());
    } else if text.contains("Feel No Pain") || text.contains("Damage characteristic") {
        unit.defences
            .extend(defences(&plain(text)).into_iter().map(|effect| EffectSpec {
                name: name.to_owned(),
                ..effect
            }));
    }
}

fn defences(text: &str) -> Vec<EffectSpec> {
    if let Some((_, rest)) = text
        .split_once("feel no pain")
        .filter(|_| is_own_and_lasting(text))
    {
        let limits = [
            ("mortal wounds", Condition::Mortal),
            ("psychic attacks", Condition::Psychic),
        ]
        .into_iter()
        .filter(|(words, _)| rest.contains(words));
        return limits
            .filter_map(|(_, limit)| {
                Some(EffectSpec {
                    when: vec![limit],
                    ..EffectSpec::new(ChangeKind::FeelNoPain, &format!("{}+", roll_in(rest)?))
                })
            })
            .collect();
    }
    let Some((trigger, result)) = text
        .strip_prefix("each time an attack is allocated to")
        .and_then(|rest| rest.split_once(','))
    else {
        return Vec::new();
    };
    let step = [("subtract 1 from", "-1"), ("halve", "/2")]
        .into_iter()
        .find(|(words, _)| result.trim_start().starts_with(words));
    step.filter(|_| trigger.contains("this"))
        .map(|(_, value)| EffectSpec::new(ChangeKind::AllocatedDamage, value))
        .into_iter()
        .collect()
}

/// The units whose leaders an ability lets in, and which kind of leader.
fn led_as(text: &str) -> Option<Vec<LedAs>> {
    let (leader, rest) = text
        .strip_prefix("if ")?
        .split_once(" can be attached to ")?;
    let bare = |words: &str| {
        words
            .trim_start_matches("a ")
            .trim_start_matches("an ")
            .trim_end_matches(" unit")
            .trim_end_matches(" model")
            .to_owned()
    };
    let leaders = leader.split(" from your army").next()?.split(" or ");
    let units = rest
        .split_once(", it can")?
        .0
        .split(',')
        .flat_map(|part| part.split(" or "))
        .map(str::trim);
    Some(
        units
            .flat_map(|unit| {
                leaders.clone().map(move |by| LedAs {
                    unit: bare(unit),
                    by: bare(by),
                })
            })
            .collect(),
    )
}

fn bodyguards(text: &str) -> Vec<String> {
    let text = text.replace(['*', '^'], "").replace('\u{a0}', " ");
    let list = text.split_once(':').map_or("", |(_, list)| list);
    let names = list.split(['\n', ',', '■', ';', '•']).map(|name| {
        name.split(". ")
            .next()
            .unwrap_or(name)
            .trim_matches([' ', '-', '.', '\t'])
    });
    // The list ends where sentences begin again.
    names
        .filter(|name| !name.is_empty())
        .take_while(|name| {
            name.split(' ').count() <= 8 && !name.starts_with("You ") && !name.starts_with("If ")
        })
        .map(str::to_owned)
        .collect()
}

fn orders(text: &str) -> Option<Orders> {
    let text = plain(text);
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let number = |word: &str| {
        leading_number(word).or(["one", "two", "three"]
            .iter()
            .position(|name| *name == word)
            .map(|index| index as u8 + 1))
    };
    let count = words
        .windows(2)
        .find_map(|pair| number(pair[0]).filter(|_| pair[1].starts_with("order")))?;
    let named = |all: &[&str]| {
        all.iter()
            .filter(|name| text.contains(&name.to_lowercase()))
            .map(|&name| name.to_owned())
            .collect()
    };
    Some(Orders {
        count,
        to: named(&["Regiment", "Squadron", "Titanic"]),
        only: named(&["Fix Bayonets", "Duty and Honour", "Move! Move! Move!"]),
    })
}
