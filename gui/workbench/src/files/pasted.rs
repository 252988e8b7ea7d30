//! Undoes what chats and web pages do to a text. Every line keeps its number.

use itertools::Itertools;

const FENCES: [&str; 2] = ["```", "~~~"];

fn is_fence(line: &str) -> bool {
    FENCES
        .iter()
        .any(|fence| line.trim_start().starts_with(fence))
}

pub(super) fn has_fence(text: &str) -> bool {
    text.lines().any(is_fence)
}

/// The text inside its first code fence, if it has one, with plain spaces and quotes and no quote bars.
pub(super) fn tidied(text: &str) -> String {
    let text = text.replace(
        ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'],
        "",
    );
    let text = text.replace(
        |letter: char| letter.is_whitespace() && !letter.is_ascii(),
        " ",
    );
    let is_quoted = text
        .lines()
        .all(|line| line.trim().is_empty() || line.starts_with('>'));
    let quote_bars: &[char] = if is_quoted { &['>'] } else { &[] };
    let unquoted = text.lines().map(|line| line.trim_start_matches(quote_bars));
    let mut lines: Vec<&str> = unquoted.collect();

    if let Some(opening) = lines.iter().position(|line| is_fence(line)) {
        let closing = (opening + 1..lines.len())
            .find(|&index| lines[index].trim_end().ends_with("```") || is_fence(lines[index]));
        if let Some(closing) = closing {
            lines.truncate(closing + 1);
            lines[closing] = lines[closing].trim_end().trim_end_matches(['`', '~']);
        }
        // The fence may name a language, or be followed by the first line.
        let after_fence = lines[opening].trim().trim_start_matches(['`', '~']);
        lines[opening] = if after_fence.contains(['=', '{', ':']) {
            after_fence.trim_end_matches('`')
        } else {
            ""
        };
        lines[..opening].fill("");
    }
    lines.into_iter().map(with_plain_quotes).join("\n")
}

/// Curly quotes inside plain ones are part of a name.
fn with_plain_quotes(line: &str) -> String {
    if line.contains('"') {
        return line.to_owned();
    }
    if line.contains(['“', '”', '„']) {
        return line.replace(['“', '”', '„'], "\"");
    }
    if line.contains('‘') && !line.contains('\'') {
        line.replace(['‘', '’'], "'")
    } else {
        line.to_owned()
    }
}
