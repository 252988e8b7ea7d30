//! Tests of keywords and weapons, as rules word them.

use crate::attack::keywords::{is_letter, same_words, singular, strip_words};
use crate::attack::{Ability, Change, Effect, Member, Model, ModelKind, Weapon};
use core::mem::discriminant;

/// Each byte of a phrase has a bit in a `u128`.
const LONGEST_PHRASE: usize = 127;

/// Whether some keywords pass a test. `A/B` asks for either, `non-A/B` for neither, and `&` joins
/// tests that must all pass. A phrase may run several keywords together, and may be in the plural.
///
/// ```
/// use wargauge_kernel::attack::rules::has_keywords;
///
/// let keywords = ["Infantry", "Iron Guild", "Character"];
/// assert!(has_keywords(&keywords, "Iron Guild Infantry/Mounted & non-Monsters"));
/// assert!(!has_keywords(&keywords, "Iron Guild Vehicle"));
/// ```
pub fn has_keywords(keywords: &[&str], test: &str) -> bool {
    passes(test, |phrase| is_made_of(phrase, keywords.iter().copied()))
}

/// Whether some members pass a test with all their keywords and names together.
pub(super) fn qualify(members: &[Member<'_>], test: &str) -> bool {
    let known_as = members.iter().flat_map(|member| {
        let keywords = member.unit().keywords().iter().copied();
        keywords.chain(core::iter::once(member.name()))
    });
    test.is_empty() || passes(test, |phrase| is_made_of(phrase, known_as.clone()))
}

pub(super) fn qualifies(member: &Member<'_>, test: &str) -> bool {
    qualify(core::slice::from_ref(member), test)
}

/// Whether the models of one row pass a test. They have their own name and keywords, those keywords
/// of their member that no other row claims for itself, and their `role` in an attached unit.
pub(super) fn is_model(member: &Member<'_>, row: usize, role: &str, test: &str) -> bool {
    if test.is_empty() {
        return true;
    }
    let Some(kind) = member.kinds().get(row) else {
        let keywords = member.unit().keywords().iter().copied();
        let known_as = keywords.chain([member.name(), role]);
        return passes(test, |phrase| is_made_of(phrase, known_as.clone()));
    };
    let models = member.unit().models();
    let lacks_character = models.get(row).is_some_and(|own| !own.is_character())
        && models.iter().any(Model::is_character);
    let is_claimed = |keyword: &str| {
        let mut claimed = member.kinds().iter().flat_map(own_keywords);
        claimed.any(|own| same_words(own, keyword))
            || lacks_character && same_words(keyword, "Character")
    };
    let shared = member.unit().keywords().iter().copied();
    let known_as = (shared.filter(|keyword| !is_claimed(keyword)))
        .chain(own_keywords(kind))
        .chain([member.name(), kind.name(), role]);
    passes(test, |phrase| {
        is_made_of(phrase, known_as.clone()) || is_in_name(kind.name(), phrase)
    })
}

fn own_keywords<'k>(kind: &ModelKind<'k>) -> impl Iterator<Item = &'k str> + Clone + use<'k> {
    let listed = kind.keywords().split([',']);
    listed.filter(|keyword| keyword.chars().any(is_letter))
}

/// Whether a name has a phrase in it as whole words, as `Warp Spider Exarch` has `Exarchs`.
fn is_in_name(name: &str, phrase: &str) -> bool {
    phrase.chars().any(is_letter)
        && word_starts(name).any(|rest| after_keyword(rest, phrase).is_some())
}

/// The name from the start of each of its words.
fn word_starts(name: &str) -> impl Iterator<Item = &str> {
    let mut is_word_start = true;
    name.char_indices().filter_map(move |(offset, letter)| {
        let is_start = core::mem::replace(&mut is_word_start, !is_letter(letter));
        name.get(offset..).filter(|_| is_start)
    })
}

fn passes(test: &str, matches: impl Fn(&str) -> bool) -> bool {
    let mut parts = test.split(['&']).filter(|part| part.chars().any(is_letter));
    parts.all(|part| {
        let after_non = strip_words(part, "non").filter(|rest| !rest.starts_with(is_letter));
        let has_any = after_non.unwrap_or(part).split(['/']).any(&matches);
        has_any != after_non.is_some()
    })
}

/// Whether a phrase can be cut up into these keywords.
fn is_made_of<'k>(phrase: &str, keywords: impl Iterator<Item = &'k str> + Clone) -> bool {
    if phrase.len() > LONGEST_PHRASE {
        return false;
    }
    // The offsets up to which the phrase has been accounted for.
    let mut reached = 1u128;
    for start in 0..=phrase.len() {
        let Some(rest) = phrase.get(start..).filter(|_| reached >> start & 1 == 1) else {
            continue;
        };
        if !rest.chars().any(is_letter) {
            return start > 0;
        }
        for left in keywords.clone().filter_map(|own| after_keyword(rest, own)) {
            reached |= 1 << (phrase.len() - left.len());
        }
    }
    false
}

/// What follows a whole keyword, in the singular or the plural, at the start of a phrase.
fn after_keyword<'p>(phrase: &'p str, keyword: &str) -> Option<&'p str> {
    let keyword = strip_words(keyword, "faction")
        .filter(|rest| rest.starts_with([':']))
        .unwrap_or(keyword);
    let rest = strip_words(phrase, singular(keyword))?;
    let rest = rest.strip_prefix(['s', 'S']).unwrap_or(rest);
    (!rest.starts_with(is_letter)).then_some(rest)
}

/// Whether a weapon passes a test of its name and abilities.
pub(super) fn is_weapon(name: &str, weapon: &Weapon<'_>, test: &str) -> bool {
    passes(test, |phrase| {
        if phrase.contains(['[']) {
            has_ability(weapon, phrase)
        } else {
            has_words(name, singular(phrase))
        }
    })
}

fn has_words(name: &str, words: &str) -> bool {
    word_starts(name).any(|rest| strip_words(rest, words).is_some())
}

/// An ability that takes a number is named without it.
fn has_ability(weapon: &Weapon<'_>, name: &str) -> bool {
    let named = Effect::from_ability(name.trim_matches(|letter| !is_letter(letter)));
    weapon.effects().iter().any(|effect| match effect.change() {
        Change::Gain(Ability::Anti(_)) => same_words(name, "Anti"),
        Change::Gain(Ability::Melta(_)) => same_words(name, "Melta"),
        Change::Gain(Ability::RapidFire(_)) => same_words(name, "Rapid Fire"),
        Change::Gain(Ability::SustainedHits(_)) => same_words(name, "Sustained Hits"),
        Change::Gain(own) => matches!(named.map(|named| named.change()),
            Ok(Change::Gain(wanted)) if discriminant(&wanted) == discriminant(&own)),
        _ => false,
    })
}
