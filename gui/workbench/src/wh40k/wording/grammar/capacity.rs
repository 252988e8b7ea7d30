//! What a transport says that it can carry.

use super::basics::{Input, Parsed, before, following, items, number, words};
use crate::wh40k::units::{Bulky, Capacity};
use winnow::combinator::preceded;
use winnow::prelude::*;

/// The room of a transport that carries one unit of any size.
const ANY_UNIT: u32 = 1000;
/// What stands between the rows of keywords in a list of models.
const SEPARATORS: &str = ",|:|/|(|)|or|model|models|unit|units|•";

/// From `transport capacity of` to the end of the rule.
pub(super) fn capacity(input: &mut Input<'_>) -> Parsed<Capacity> {
    let models = preceded(words("transport capacity of"), number).parse_next(input)?;
    let first_sentence = before(input, ".");
    let riders = before(first_sentence, "excluding");
    let excluded = following(first_sentence, "excluding");
    let refused = following(input, "cannot transport").map(|rest| before(rest, "."));
    let is_one_unit = models == 1 && riders.last().is_some_and(|last| last.is("unit"));
    Ok(Capacity {
        models: if is_one_unit { ANY_UNIT } else { models.into() },
        riders: items(riders, SEPARATORS),
        barred: (excluded.chain(refused))
            .flat_map(|list| items(list, SEPARATORS))
            .collect(),
        bulky: following(input, "each").filter_map(bulky).collect(),
    })
}

/// `A or B model takes up the space of 2 models`.
fn bulky(tokens: Input<'_>) -> Option<Bulky> {
    const TAKES: &str = "takes up the space of";
    let clause = before(tokens, "each");
    let room = number(&mut following(clause, TAKES).next()?).ok()?;
    Some(Bulky {
        who: items(before(clause, TAKES), SEPARATORS),
        room: room.into(),
    })
}
