//! Reads the stats and the names that datasheets print.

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
