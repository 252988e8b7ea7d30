//! Small things that every reader of wording needs.

/// A text in lower case, without its markup.
pub(super) fn plain(text: &str) -> String {
    let text = text
        .replace(['*', '^'], "")
        .replace('\u{a0}', " ")
        .replace('’', "'");
    text.trim().to_lowercase()
}

/// The first roll such as `4+` in a text.
pub(super) fn roll_in(text: &str) -> Option<u8> {
    let is_roll = |pair: &&[u8]| (b'2'..=b'6').contains(&pair[0]) && pair[1] == b'+';
    text.as_bytes()
        .windows(2)
        .find(is_roll)
        .map(|pair| pair[0] - b'0')
}

/// The whole number that a stat such as `6"`, `3+` or `20+"` starts with.
pub(crate) fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim()
        .split(|letter: char| !letter.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// `Plague Marine` for `Plague Marine w/ boltgun`.
pub(crate) fn without_wargear(name: &str) -> &str {
    let end = [" w/", " with ", " ("]
        .iter()
        .filter_map(|mark| name.find(mark))
        .min();
    &name[..end.unwrap_or(name.len())]
}
