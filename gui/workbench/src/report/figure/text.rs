//! Measures, wraps and shortens labels.

use super::fonts::with_layout;
use crate::report::{format, printable};
use itertools::Itertools;
use std::ops::Range;

/// How far a text may overrun its room, so that one that was measured for it still fits after rounding.
const TOLERANCE: f32 = 0.5;
/// No visible letter is narrower than this.
const NARROWEST_LETTER: f32 = 2.0;

/// The width of a label on one line.
pub(super) fn text_width(text: &str) -> f32 {
    with_layout(&printable(text), None, |layout| layout.full_width())
}

/// The text, shortened if it is wider than `room`.
pub(super) fn fitted(text: &str, room: f32) -> String {
    let fits = |text: &str| text_width(text) <= room + TOLERANCE;
    if fits(text) {
        return text.to_owned();
    }
    let most = text.chars().count().min((room / NARROWEST_LETTER) as usize);
    let lengths = (1..=most).collect_vec();
    let longest = lengths.partition_point(|&length| fits(&format::shortened(text, length)));
    format::shortened(text, longest)
}

/// The text broken into lines that fit: between words, or within one that is too long for any.
pub(super) fn wrapped(text: &str, room: f32) -> Vec<String> {
    wrapped_in(text, room, usize::MAX)
}

/// The same in `most` lines at most, of which the last is shortened if it must be.
pub(super) fn wrapped_in(text: &str, room: f32, most: usize) -> Vec<String> {
    let text = printable(text).split_whitespace().join(" ");
    if text.is_empty() {
        return Vec::new();
    }
    // What cannot be shown need not be shaped.
    let most_letters = (room / NARROWEST_LETTER).max(1.0) * most.max(1) as f32;
    let text = format::shortened(&text, most_letters as usize);
    let ranges: Vec<Range<usize>> = with_layout(&text, Some(room + TOLERANCE), |layout| {
        layout.lines().map(|line| line.text_range()).collect()
    });
    let whole_lines = if ranges.len() > most {
        most.saturating_sub(1)
    } else {
        ranges.len()
    };
    let (whole, rest) = ranges.split_at(whole_lines);
    let lines = (whole.iter()).map(|range| text[range.clone()].trim_end().to_owned());
    let last = rest.first().map(|range| fitted(&text[range.start..], room));
    lines.chain(last).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_have_their_own_widths() {
        assert!(text_width("WWWW") > 3.0 * text_width("iiii"));
    }

    #[test]
    fn no_line_overruns_its_room_and_no_letter_is_lost() {
        let wide = "W".repeat(70);
        for text in [
            &wide,
            "Lord of  War\n+ 10 Ill-fitting men",
            "死翼騎士団の終結者 טנק כבד",
        ] {
            for room in [30.0, 75.0, 200.0] {
                let lines = wrapped(text, room);
                assert_eq!(
                    lines.concat().replace(' ', ""),
                    text.replace([' ', '\n'], "")
                );
                let cut = wrapped_in(text, room, 2);
                assert_eq!(cut.len(), lines.len().min(2));
                assert_eq!(cut.concat().contains('…'), lines.len() > 2);
                for line in lines.iter().chain(&cut) {
                    assert!(text_width(line) <= room + 1.0, "{line} in {room}");
                }
            }
        }
    }

    #[test]
    fn a_label_with_no_room_is_an_ellipsis() {
        for room in [0.0, -8.0, f32::NAN] {
            assert_eq!(fitted("Boyz", room), "…");
            assert_eq!(wrapped_in("Boyz", room, 1), ["…"]);
        }
    }
}
