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
    let words = name
        .split('[')
        .next()
        .unwrap_or(name)
        .split([' ', '-', '\u{a0}', '\u{2011}'])
        .map(fold);
    let one = |word: String| {
        word.strip_suffix("ies").map_or_else(
            || {
                word.trim_end_matches(['s', 'z'])
                    .trim_end_matches('e')
                    .to_owned()
            },
            |stem| format!("{stem}y"),
        )
    };
    words
        .filter(|word| !["and", "the"].contains(&word.as_str()))
        .map(one)
        .collect::<String>()
        .replace("armor", "armour")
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
    let exact = items.iter().position(|item| name_of(item) == name);
    let loose = || {
        Some(fold(name))
            .filter(|wanted| !wanted.is_empty())
            .and_then(|wanted| items.iter().position(|item| fold(name_of(item)) == wanted))
    };
    exact
        .or_else(loose)
        .ok_or_else(|| unknown(what, name, items.iter().map(&name_of)))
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
