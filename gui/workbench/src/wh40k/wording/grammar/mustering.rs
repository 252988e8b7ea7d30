//! What an enhancement or a detachment's rule changes about how a list may be built.

use super::basics::{Input, before, contains, following, items, skip};
use crate::wh40k::units::{KeywordGift, Mustering};
use crate::wh40k::wording::tokens::written;

const SEPARATORS: &str = ",|/|or|and";

pub(in crate::wh40k::wording) fn mustering(tokens: Input<'_>) -> Mustering {
    let mut mustering = Mustering::default();
    for sentence in tokens.split(|token| matches!(token.word, "\n" | ".")) {
        mustering
            .leads
            .extend(bodyguards(sentence).unwrap_or_default());
        mustering
            .keywords
            .extend(gifts(sentence).unwrap_or_default());
    }
    mustering
}

/// `A` and `B` for `the bearer can be attached to an A or B unit`.
fn bodyguards(sentence: Input<'_>) -> Option<Vec<String>> {
    let whom = following(sentence, "bearer|this_model can be attached to").next()?;
    contains(whom, "unit|units").then(|| items(before(whom, "unit|units"), SEPARATORS))
}

/// Reads `A or B units from your army have the K keyword`, and `Friendly A/B units have K` in capitals.
fn gifts(sentence: Input<'_>) -> Option<Vec<KeywordGift>> {
    const HAVE: &str = "units|unit|models from_your_army? have|gain";
    let marks = sentence.iter().take_while(|token| !token.is_word()).count();
    let mut sentence = &sentence[marks..];
    skip(&mut sentence, "friendly");
    let mut what = following(sentence, HAVE).next()?;
    let who = before(sentence, HAVE);
    let keywords = if skip(&mut what, "the") {
        contains(what, "keyword|keywords").then(|| before(what, "keyword|keywords"))?
    } else {
        let is_shouted = |letter: char| letter.is_uppercase() || letter == ' ';
        written(what).chars().all(is_shouted).then_some(what)?
    };
    let is_plain = who.first()?.is_capital() && !contains(who, "(|,|:|bearer|have|gain");
    let is_lasting = !contains(what, "while|if|until");
    let gift = |keyword| KeywordGift {
        to: items(who, SEPARATORS).join("/"),
        keyword,
    };
    (is_plain && is_lasting).then(|| items(keywords, ",|and").into_iter().map(gift).collect())
}

/// Whether an enhancement is for whole units, and not only for characters.
pub(in crate::wh40k::wording) fn is_an_upgrade(name: Input<'_>, text: Input<'_>) -> bool {
    contains(name, "( upgrade )") || contains(before(text, "."), "unit only")
}
