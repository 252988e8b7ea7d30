//! Compares names as people type them.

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
    let untagged = name.split('[').next().unwrap_or(name);
    let mut joined = String::new();
    for word in untagged.split([' ', '-', '\u{a0}', '\u{2011}']).map(fold) {
        if word != "and" && word != "the" {
            joined += &stem(&word);
        }
    }
    joined.replace("armor", "armour")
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

/// Whether two names fold to the same.
pub fn same(one: &str, other: &str) -> bool {
    one == other || fold(one) == fold(other)
}

/// Says that a name is unknown, and suggests the nearest known one.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
    let name: String = name.chars().take(80).collect();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&fold(&name), &fold(candidate));
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(nearest) if likeness(nearest) > 0.75 => {
            format!("unknown {what} \"{name}\"; did you mean \"{nearest}\"?")
        }
        Some(_) if known.len() <= MOST_LISTED => format!(
            "unknown {what} \"{name}\"; use one of: {}",
            known.join(", ")
        ),
        _ => format!("unknown {what} \"{name}\""),
    }
}

/// The place of the item with this name, or the message for an unknown one.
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

/// Joins words as prose does: "a, b and c".
pub fn listed(words: &[impl AsRef<str>]) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
