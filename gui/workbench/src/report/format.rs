//! The one way in which numbers are shown.

use crate::base::CONFIDENCE_95;

/// A share as a percentage. Only the impossible reads 0%, and only the certain 100%.
pub fn percent(share: f64) -> String {
    match share {
        ..=0.0 => "0%".to_owned(),
        1.0.. => "100%".to_owned(),
        ..0.0005 => "<0.1%".to_owned(),
        0.9995.. => ">99.9%".to_owned(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

/// The same with no decimals.
pub(super) fn whole_percent(share: f64) -> String {
    match share {
        ..=0.0 | 1.0.. => percent(share),
        ..0.005 => "<1%".to_owned(),
        0.995.. => ">99%".to_owned(),
        _ => format!("{:.0}%", 100.0 * share),
    }
}

/// A share with its 95% interval in points, such as `62.4% ± 0.3`. With no error it is a plain [`percent`].
pub fn estimate(share: f64, standard_error: f64) -> String {
    if standard_error == 0.0 {
        return percent(share);
    }
    let points = (100.0 * CONFIDENCE_95 * standard_error).max(0.1);
    let middle = 100.0 * share;
    // No sample shows that something is impossible or certain, so an interval that reaches an end is a bound.
    match (middle - points, middle + points) {
        (..=0.0, high @ ..100.0) => format!("<{high:.1}%"),
        (low @ 0.0.., 100.0..) => format!(">{low:.1}%"),
        _ => format!("{} ± {points:.1}", percent(share)),
    }
}

/// A sampled share in whole points, for a headline. Near 0 or 100% it is the far end of its interval.
pub fn rough_estimate(share: f64, standard_error: f64) -> String {
    let reach = CONFIDENCE_95 * standard_error;
    match share {
        _ if standard_error == 0.0 => whole_percent(share),
        ..0.005 => format!("<{:.0}%", (100.0 * (share + reach)).round().max(1.0)),
        0.995.. => format!(">{:.0}%", (100.0 * (share - reach)).round().min(99.0)),
        _ => whole_percent(share),
    }
}

/// A whole number with thousands separators.
pub fn count(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

/// A count and its noun, which takes an s unless there is one.
pub fn plural(number: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        count(number as i64),
        if number == 1 { "" } else { "s" }
    )
}

/// A number to fixed decimals, and never `-0.0`.
pub fn fixed(number: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", number.abs());
    if number < 0.0 && text.contains(|digit| matches!(digit, '1'..='9')) {
        format!("-{text}")
    } else {
        text
    }
}

/// A change, with its sign unless it rounds to nothing.
pub fn signed(number: f64, decimals: usize) -> String {
    let text = fixed(number, decimals);
    if number > 0.0 && text != fixed(0.0, decimals) {
        format!("+{text}")
    } else {
        text
    }
}

/// A number in as few characters as it needs, for an axis or a sentence.
pub fn short(number: f64) -> String {
    let trimmed = |number: f64| {
        fixed(number, 4)
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned()
    };
    match number.abs() {
        1e9.. => trimmed(number / 1e9) + "B",
        1e6.. => trimmed(number / 1e6) + "M",
        1e3.. if number.fract() == 0.0 => count(number as i64),
        _ => trimmed(number),
    }
}

/// A name in at most `most` letters. Its middle goes, since like units differ at the end.
pub fn shortened(name: &str, most: usize) -> String {
    let length = name.chars().count();
    if length <= most {
        return name.to_owned();
    }
    let kept = most.saturating_sub(1);
    let tail = if kept < 12 { 0 } else { kept / 2 };
    name.chars()
        .take(kept - tail)
        .chain(['…'])
        .chain(name.chars().skip(length - tail))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_certainty() {
        assert_eq!(
            [0.0, 1e-12, 0.6244, 0.99996, 1.0].map(percent),
            ["0%", "<0.1%", "62.4%", ">99.9%", "100%"]
        );
        assert_eq!(
            [
                estimate(0.624, 0.0015),
                estimate(1.0, 1e-6),
                estimate(0.9999, 0.004),
                estimate(0.0, 0.004)
            ],
            ["62.4% ± 0.3", ">99.9%", ">99.2%", "<0.8%"]
        );
        assert_eq!(
            [(0.624, 0.01), (1.0, 0.001), (1.0, 0.1), (0.0, 0.001)]
                .map(|(share, error)| rough_estimate(share, error)),
            ["62%", ">99%", ">80%", "<1%"]
        );
    }

    #[test]
    fn numbers_are_short_and_signed_sensibly() {
        assert_eq!(
            [0.0, 20.0, 0.25, -1500.0, 2.5e6].map(short),
            ["0", "20", "0.25", "-1,500", "2.5M"]
        );
        assert_eq!(
            [-0.001, 0.001, 0.5].map(|change| signed(change, 1)),
            ["0.0", "0.0", "+0.5"]
        );
    }
}
