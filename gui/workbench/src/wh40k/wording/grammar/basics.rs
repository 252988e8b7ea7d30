//! Fixed phrases, numbers, and runs of words that are passed over.

use crate::wh40k::wording::patterns::after;
pub(in crate::wh40k::wording) use crate::wh40k::wording::patterns::{contains, starts_with};
use crate::wh40k::wording::tokens::{Token, written};
use crate::wh40k::wording::vocabulary::{is_about_dice, is_name_word};
use wargauge_kernel::dice::Amount;
use winnow::combinator::{alt, eof, fail, peek, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::any;

pub(super) type Input<'t> = &'t [Token<'t>];
pub(super) type Parsed<T> = winnow::Result<T, EmptyError>;

/// A fixed phrase. Its slots have spaces between them. A slot lists what may fill it with `|`, joins
/// several words with `_`, and ends in `?` if it may be empty. The first filling that fits is taken.
pub(super) fn words<'t>(pattern: &'static str) -> impl Parser<Input<'t>, (), EmptyError> + Copy {
    move |input: &mut Input<'t>| {
        *input = after(pattern, input).ok_or(EmptyError)?;
        Ok(())
    }
}

/// The tokens before the first place where a phrase starts, or all of them if it is nowhere.
pub(in crate::wh40k::wording) fn before<'t>(tokens: Input<'t>, pattern: &str) -> Input<'t> {
    let end = (0..tokens.len()).find(|&start| starts_with(&tokens[start..], pattern));
    &tokens[..end.unwrap_or(tokens.len())]
}

/// What follows each place where a phrase stands.
pub(super) fn following<'t>(tokens: Input<'t>, pattern: &str) -> impl Iterator<Item = Input<'t>> {
    (0..tokens.len()).filter_map(move |start| after(pattern, &tokens[start..]))
}

/// The items of a list such as `A, B or C`, as they were written.
pub(super) fn items(tokens: Input<'_>, separators: &str) -> Vec<String> {
    let items = tokens.split(|token| token.is(separators));
    let bare = items.map(|item| after("a|an", item).unwrap_or(item));
    bare.filter(|item| !item.is_empty()).map(written).collect()
}

/// Passes over a phrase if it is there, and says whether it was.
pub(super) fn skip(input: &mut Input<'_>, pattern: &'static str) -> bool {
    words(pattern).parse_next(input).is_ok()
}

/// A count, in figures or in words.
pub(super) fn number(input: &mut Input<'_>) -> Parsed<u8> {
    const NAMES: [&str; 12] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    any.verify_map(|token: Token<'_>| {
        let named = (1..).zip(NAMES).find(|&(_, name)| name == token.word);
        let in_figures = token.word.parse().ok();
        let in_figures = in_figures.filter(|_| !token.word.starts_with('+'));
        named.map(|(count, _)| count).or(in_figures)
    })
    .parse_next(input)
}

/// A number with its sign, such as `+1`.
pub(super) fn signed(input: &mut Input<'_>) -> Parsed<i8> {
    any.verify(|token: &Token<'_>| token.word.starts_with(['+', '-']))
        .verify_map(|token: Token<'_>| token.word.trim_end_matches('"').parse().ok())
        .parse_next(input)
}

/// The face that a roll such as `4+` needs.
pub(super) fn needed(input: &mut Input<'_>) -> Parsed<u8> {
    let in_short = any.verify_map(|token: Token<'_>| token.word.strip_suffix('+')?.parse().ok());
    let in_words = (number, words("or more|higher|better")).map(|(face, ())| face);
    alt((in_short, in_words))
        .verify(|face| (2..=6).contains(face))
        .parse_next(input)
}

/// A number or some dice.
pub(super) fn amount(input: &mut Input<'_>) -> Parsed<String> {
    let dice = any
        .verify(|token: &Token<'_>| {
            token.word.contains('d') && token.word.parse::<Amount>().is_ok()
        })
        .map(|token: Token<'_>| token.word.to_uppercase());
    alt((number.map(|count| count.to_string()), dice)).parse_next(input)
}

/// A distance such as `6"`.
pub(super) fn inches(input: &mut Input<'_>) -> Parsed<u16> {
    let marked = any.verify_map(|token: Token<'_>| token.word.strip_suffix('"')?.parse().ok());
    let in_words = terminated(number, words("inches|'s_'s")).map(u16::from);
    alt((marked, in_words)).parse_next(input)
}

/// Succeeds at the end of a clause, and takes nothing.
pub(super) fn clause_end(input: &mut Input<'_>) -> Parsed<()> {
    if starts_with(input, ", or") {
        return fail(input);
    }
    peek(alt((eof.void(), words(",|;|:|.|)")))).parse_next(input)
}

/// At least one token, up to the first index at which `ends` holds. Brackets are passed over whole.
/// It fails if any of them speaks of dice, so that nothing that matters is ever passed over.
pub(super) fn without_dice<'t>(
    input: &mut Input<'t>,
    ends: impl Fn(Input<'t>, usize) -> bool,
) -> Parsed<Input<'t>> {
    let all = *input;
    let mut depth = 0u32;
    let mut length = 0;
    while let Some(token) = all.get(length) {
        if depth == 0 && (token.is(")") || length > 0 && ends(all, length)) {
            break;
        }
        if is_about_dice(all, length) {
            return fail(input);
        }
        depth = depth + u32::from(token.is("(")) - u32::from(token.is(")"));
        length += 1;
    }
    if length == 0 || all[0].is(",|;|:") {
        return fail(input);
    }
    *input = &all[length..];
    Ok(&all[..length])
}

/// Whether the token at an index ends a clause. A comma in a list of names does not.
pub(super) fn is_clause_end(tokens: Input<'_>, index: usize) -> bool {
    let goes_on = is_between_names(tokens, index)
        || starts_with(&tokens[index..], ", or|second|third|fourth|fifth");
    tokens[index].is(";|:") || tokens[index].is(",") && !goes_on
}

pub(super) fn is_between_names(tokens: Input<'_>, index: usize) -> bool {
    let is_named = |index: usize| tokens.get(index).is_some_and(Token::is_capital);
    index > 0 && is_named(index - 1) && is_named(index + 1) && is_name_word(&tokens[index + 1])
}

/// Something that may be listed: `A, B and C`. Gives the items, and whether an `or` is among them.
pub(super) fn listed<'t, T>(
    mut item: impl Parser<Input<'t>, T, EmptyError>,
) -> impl Parser<Input<'t>, (Vec<T>, bool), EmptyError> {
    move |input: &mut Input<'t>| {
        let mut items = vec![item.parse_next(input)?];
        let mut has_or = false;
        loop {
            let mut rest = *input;
            let has_comma = skip(&mut rest, ",|/|;");
            let has_and = skip(&mut rest, "and_/_or|and");
            let is_or = skip(&mut rest, "or");
            match item.parse_next(&mut rest) {
                Ok(next) if has_comma || has_and || is_or => items.push(next),
                _ => return Ok((items, has_or)),
            }
            has_or |= is_or;
            *input = rest;
        }
    }
}
