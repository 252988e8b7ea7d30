//! Invulnerable saves, Feel No Pain and damage reduction.

use super::text::{plain, roll_in};
use crate::base::names;
use crate::wh40k::units::{ChangeKind, EffectSpec};
use wargauge_kernel::attack::Condition;

const INVULNERABLE: &str = "invulnerable save";
const FEEL_NO_PAIN: &str = "feel no pain";

const OWN_OPENINGS: [&str; 2] = ["this model has", "the bearer has"];
const UNIT_OPENINGS: [&str; 8] = [
    "this unit has",
    "models in this unit have",
    "all models in this unit have",
    "the bearer's unit has",
    "models in the bearer's unit have",
    "all models in the bearer's unit have",
    "this model's unit has",
    "models in this model's unit have",
];
/// A sentence with one of these holds only sometimes.
const CONDITIONAL: [&str; 5] = ["while", "until", "once per", "if ", "each time"];

/// An invulnerable save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    pub(crate) needs: u8,
    /// The only attacks that it holds against.
    pub(crate) limit: Option<Condition>,
}

/// Whether an ability speaks of every model in its unit, though one model may carry it.
pub(crate) fn is_for_whole_unit(text: &str) -> bool {
    let text = plain(text);
    UNIT_OPENINGS
        .iter()
        .any(|opening| text.starts_with(opening))
}

/// The clauses in which a text gives its own unit something lasting. An aura has none.
/// A text that is `named` for what it gives may call its model anything.
fn lasting_clauses(text: &str, named: bool) -> Vec<&str> {
    let is_own = |sentence: &str| {
        OWN_OPENINGS
            .iter()
            .chain(&UNIT_OPENINGS)
            .any(|opening| sentence.starts_with(opening))
    };
    let mut clauses = Vec::new();
    for (place, sentence) in text.split(['.', '\n']).map(str::trim).enumerate() {
        let goes_on = !clauses.is_empty() && sentence.starts_with("this invulnerable save");
        // What follows a sentence that was passed over may depend on it.
        if !(is_own(sentence) || goes_on || named && place == 0) {
            if sentence.is_empty() || named {
                continue;
            }
            break;
        }
        let parts = split_clauses(sentence);
        let is_conditional = |clause: &&str| CONDITIONAL.iter().any(|word| clause.contains(word));
        clauses.extend(
            parts
                .into_iter()
                .take_while(|clause| named && place == 0 || !is_conditional(clause)),
        );
    }
    clauses
}

/// Splits at each `and` or comma that starts something new, so `mortal wounds and psychic attacks` stays whole.
fn split_clauses(sentence: &str) -> Vec<&str> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for (place, _) in sentence.match_indices([',', ' ']) {
        let rest = sentence[place..].trim_start_matches([',', ' ']);
        let Some(next) = rest
            .strip_prefix("and ")
            .or(rest.strip_prefix("or "))
            .or(sentence[place..].strip_prefix(", "))
        else {
            continue;
        };
        let is_new = ["a ", "an ", "the ", "each time", "has ", "have "]
            .iter()
            .any(|opening| next.starts_with(opening))
            || next.starts_with(|letter: char| letter.is_ascii_digit());
        if is_new && place > start + 1 {
            clauses.push(&sentence[start..place]);
            start = place;
        }
    }
    clauses.push(&sentence[start..]);
    clauses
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

/// The invulnerable saves that an ability gives this model. `others` are the unit's other models.
pub(crate) fn invulnerable_saves(
    name: &str,
    text: &str,
    model: &str,
    others: &[&str],
) -> Vec<Save> {
    if !name.contains("nvulnerable") && !text.contains("nvulnerable") {
        return Vec::new();
    }
    let name = plain(name);
    let text = plain(text);
    let (about, excluded) = text.split_once("excluding").unwrap_or((&text, ""));
    let mentions = |words: &str, model: &str| names::fold(words).contains(&names::fold(model));
    let names_model = |model: &str| mentions(&name, model) || mentions(about, model);
    if mentions(excluded, model)
        || !names_model(model) && others.iter().any(|other| names_model(other))
    {
        return Vec::new();
    }

    let is_named = name.starts_with(INVULNERABLE);
    let mut saves = Vec::new();
    for clause in lasting_clauses(&text, is_named) {
        let goes_on =
            !saves.is_empty() && limit(clause).is_some() && !clause.contains(FEEL_NO_PAIN);
        if (clause.contains(INVULNERABLE) || goes_on)
            && let Some(needs) = roll_in(clause)
        {
            saves.push(Save {
                needs,
                limit: limit(clause),
            });
        }
    }
    if saves.is_empty()
        && is_named
        && let Some(needs) = roll_in(&name).or(roll_in(&text))
    {
        saves.push(Save {
            needs,
            limit: limit(&text),
        });
    }
    saves
}

/// Each Feel No Pain that a text gives, with the words that follow it.
fn feel_no_pain_clauses(text: &str, is_named: bool) -> Vec<(u8, &str)> {
    let clauses = lasting_clauses(text, is_named).into_iter();
    clauses
        .filter_map(|clause| {
            let (_, rest) = clause.split_once(FEEL_NO_PAIN)?;
            Some((roll_in(rest)?, rest))
        })
        .collect()
}

/// The unconditional Feel No Pain that a rule or an ability gives.
pub(crate) fn feel_no_pain(name: &str, text: &str) -> Option<u8> {
    if !name.starts_with("Feel No Pain") && !text.contains("Feel No Pain") {
        return None;
    }
    let name = plain(name);
    let text = plain(text);
    let is_named = name.starts_with(FEEL_NO_PAIN);
    if is_named && !text.contains("against") {
        return roll_in(&name).or(roll_in(&text));
    }
    let clauses = feel_no_pain_clauses(&text, is_named).into_iter();
    clauses
        .filter(|(_, rest)| !rest.contains("against"))
        .map(|(needs, _)| needs)
        .min()
}

/// A Feel No Pain against some attacks only, or a lessening of damage.
pub(super) fn defences(text: &str) -> Vec<EffectSpec> {
    let text = plain(text);
    let mut effects = Vec::new();
    for (needs, rest) in feel_no_pain_clauses(&text, false) {
        for (words, limit) in [
            ("mortal wounds", Condition::Mortal),
            ("psychic attacks", Condition::Psychic),
        ] {
            if rest.contains(words) {
                effects.push(
                    EffectSpec::new(ChangeKind::FeelNoPain, &format!("{needs}+")).only(limit),
                );
            }
        }
    }
    effects.extend(damage_reduction(&text));
    effects
}

fn damage_reduction(text: &str) -> Option<EffectSpec> {
    let (trigger, result) = text
        .strip_prefix("each time an attack is allocated to")?
        .split_once(',')?;
    let step = match result.trim_start() {
        result if result.starts_with("subtract 1 from") => "-1",
        result if result.starts_with("halve") => "/2",
        _ => return None,
    };
    trigger
        .contains("this")
        .then(|| EffectSpec::new(ChangeKind::AllocatedDamage, step))
}
