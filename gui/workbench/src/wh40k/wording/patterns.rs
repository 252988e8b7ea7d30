//! Matches the fixed phrases of the grammar's `words` against tokens.

use super::tokens::{LONG_LIST, Token};

type Input<'t> = &'t [Token<'t>];

pub(super) fn starts_with(input: Input<'_>, pattern: &str) -> bool {
    after(pattern, input).is_some()
}

pub(super) fn contains(tokens: Input<'_>, pattern: &str) -> bool {
    (0..tokens.len()).any(|start| starts_with(&tokens[start..], pattern))
}

/// Patterns are taken as bytes, which are split far quicker than text.
pub(super) fn after<'t>(pattern: &str, mut input: Input<'t>) -> Option<Input<'t>> {
    // Most tries fail, on a word that the pattern has nowhere.
    let is_absent = |token: &Token<'_>| pattern.len() >= LONG_LIST && !pattern.contains(token.word);
    if !pattern.ends_with('?') && input.first().is_none_or(is_absent) {
        return None;
    }
    for slot in pattern.as_bytes().split(|&byte| byte == b' ') {
        let optional = slot.strip_suffix(b"?");
        let mut fillings = optional.unwrap_or(slot).split(|&byte| byte == b'|');
        let filled = fillings.find_map(|filling| after_filling(filling, input));
        input = filled.or(optional.map(|_| input))?;
    }
    Some(input)
}

fn after_filling<'t>(mut filling: &[u8], mut input: Input<'t>) -> Option<Input<'t>> {
    loop {
        let (token, rest) = input.split_first()?;
        let word = token.word.as_bytes();
        if filling.first() != word.first() {
            return None;
        }
        let left = filling.strip_prefix(word)?;
        if left.is_empty() {
            return Some(rest);
        }
        filling = left.strip_prefix(b"_")?;
        input = rest;
    }
}
