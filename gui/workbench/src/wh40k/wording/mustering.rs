//! What an enhancement or a detachment's rule changes about how a list may be built.

use super::tokens::readable;
use crate::wh40k::units::{KeywordGift, Mustering};

pub(super) fn read(text: &str) -> Mustering {
    let mut mustering = Mustering::default();
    if !text.contains("attached to") && !text.contains(" have ") && !text.contains(" gain ") {
        return mustering;
    }
    let text = readable(text);
    for sentence in text.split(['\n', '.']) {
        mustering
            .leads
            .extend(bodyguards(sentence).unwrap_or_default());
        mustering.keywords.extend(gift(sentence));
    }
    mustering
}

/// `A` and `B` for `the bearer can be attached to an A or B unit`.
fn bodyguards(sentence: &str) -> Option<Vec<String>> {
    let (who, whom) = sentence.split_once(" can be attached to ")?;
    let is_the_bearer = who.ends_with("bearer") || who.to_lowercase().ends_with("this model");
    let whom = whom.split_once(" unit")?.0;
    is_the_bearer.then(|| alternatives(whom))
}

/// Reads `A or B units from your army have the K keyword`, and `Friendly A/B units have K` in capitals.
fn gift(sentence: &str) -> Option<KeywordGift> {
    let (who, what) = (sentence.split_once(" have ")).or(sentence.split_once(" gain "))?;
    let who = who.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let who = who
        .trim_start_matches("Friendly ")
        .trim_end_matches(" from your army");
    let mut nouns = [" units", " unit", " models"].into_iter();
    let who = nouns.find_map(|noun| who.strip_suffix(noun))?;
    let keyword = match what.strip_prefix("the ") {
        Some(rest) => rest.split_once(" keyword")?.0,
        None => what.trim(),
    };
    let is_a_keyword = what.starts_with("the ")
        || keyword
            .chars()
            .all(|letter| letter.is_uppercase() || letter == ' ');
    let is_plain = !who.contains(['(', ',', ':'])
        && !who.contains("bearer")
        && who.starts_with(char::is_uppercase);
    (is_a_keyword && is_plain && !keyword.is_empty()).then(|| KeywordGift {
        to: alternatives(who).join("/"),
        keyword: keyword.to_owned(),
    })
}

fn alternatives(text: &str) -> Vec<String> {
    let parts = text.split([',', '/']).flat_map(|part| part.split(" or "));
    let parts = parts.flat_map(|part| part.split(" and ")).map(str::trim);
    let bare = parts.map(|part| part.trim_start_matches("a ").trim_start_matches("an "));
    bare.filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}
