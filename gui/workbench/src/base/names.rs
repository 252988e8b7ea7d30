//! Compares names as people type them.

use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// A name without its case, accents, spaces and punctuation: `Blood Rain` and `blood-rain` agree.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|letter| letter.to_ascii_lowercase())
            .collect();
    }
    name.nfkd()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A folded name without plurals, small words or a `[Legends]` tag, for matching army lists to datasheets.
pub fn singular(name: &str) -> String {
    stems(name).concat()
}

/// The words of a name, as [`singular`] spells them.
pub fn stems(name: &str) -> Vec<String> {
    let untagged = name.split('[').next().unwrap_or(name);
    let words = untagged
        .split([' ', '-', '\u{a0}', '\u{2010}', '\u{2011}'])
        .map(fold);
    words
        .filter(|word| !["", "and", "the"].contains(&word.as_str()))
        .map(|word| stem(&word).replace("armor", "armour"))
        .collect()
}

/// How two names of the same thing can differ, from the least to the most alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They name different things.
    Unlike,
    /// The first has all the words of the second, and more.
    Longer,
    /// The second has all the words of the first, and more.
    Shorter,
    /// They differ by a slip of spelling, or in the order of their words.
    Misspelt,
    /// They differ in nothing that [`singular`] keeps.
    Same,
}

/// How the first name is like the second.
pub fn likeness(name: &str, other: &str) -> Likeness {
    let words = stems(name);
    let other_words = stems(other);
    if words.is_empty() || other_words.is_empty() {
        return Likeness::Unlike;
    }
    let joined = words.concat();
    let other_joined = other_words.concat();
    if joined == other_joined {
        return Likeness::Same;
    }
    let is_within = |some: &[String], all: &[String]| {
        some.iter()
            .all(|word| all.iter().any(|other| is_slip_for(word, other)))
    };
    let is_split_otherwise = words.len() != other_words.len()
        && strsim::damerau_levenshtein(&joined, &other_joined) == 1;
    match (
        is_within(&words, &other_words),
        is_within(&other_words, &words),
    ) {
        (true, true) => Likeness::Misspelt,
        _ if is_split_otherwise && joined.len() > 6 => Likeness::Misspelt,
        (true, false) => Likeness::Shorter,
        (false, true) => Likeness::Longer,
        (false, false) => Likeness::Unlike,
    }
}

/// Whether two words are the same but for a letter, or two in a long word.
fn is_slip_for(word: &str, other: &str) -> bool {
    let allowed = match word.len().min(other.len()) {
        ..5 => return word == other,
        5..11 => 1,
        _ => 2,
    };
    strsim::damerau_levenshtein(word, other) <= allowed
}

/// What the singular and the plural of a folded word have in common.
fn stem(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(start) => format!("{start}y"),
        None => word
            .trim_end_matches(['s', 'z'])
            .trim_end_matches('e')
            .to_owned(),
    }
}

/// A name without what follows it in brackets.
pub(crate) fn untagged(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or(name).trim()
}

/// The last part of a path of any system. Folders can hold the player's name, so results never show them.
pub fn of_file(path: &Path) -> String {
    let path = path.to_string_lossy();
    let mut parts = path.rsplit(['/', '\\']);
    let name = parts.find(|part| !["", "."].contains(part));
    name.unwrap_or(".").to_owned()
}

/// Whether two names fold to the same.
pub fn same(one: &str, other: &str) -> bool {
    one == other || fold(one) == fold(other)
}

/// Says that a name is unknown, and suggests the nearest known one.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
    let name: String = name.chars().take(80).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let nearness = |candidate: &str| strsim::jaro_winkler(&fold(&name), &fold(candidate));
    // A tie goes to the first, since lists start with what is most used.
    let nearest = known
        .iter()
        .min_by(|a, b| nearness(b).total_cmp(&nearness(a)));
    match nearest {
        Some(nearest) if nearness(nearest) > 0.75 => {
            format!("unknown {what} \"{name}\"; did you mean \"{nearest}\"?")
        }
        Some(_) if known.len() <= MOST_LISTED => format!(
            "unknown {what} \"{name}\"; use one of: {}",
            known.join(", ")
        ),
        _ => format!("unknown {what} \"{name}\""),
    }
}

/// The index of the item with this name, or the message for an unknown one.
pub fn position<'a, T>(
    what: &str,
    name: &str,
    items: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<usize, String> {
    if let Some(exact) = items.iter().position(|item| name_of(item) == name) {
        return Ok(exact);
    }
    let wanted = fold(name);
    match items.iter().position(|item| fold(name_of(item)) == wanted) {
        Some(loose) if !wanted.is_empty() => Ok(loose),
        _ => Err(unknown(what, name, items.iter().map(&name_of))),
    }
}

/// The item with this name, or the message for an unknown one.
pub fn find<'a, T>(
    what: &str,
    name: &str,
    items: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<&'a T, String> {
    position(what, name, items, name_of).map(|index| &items[index])
}

/// A text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Joins words as prose does: "a, b and c".
pub fn listed(words: &[impl AsRef<str>]) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
