//! Which entries a search finds, and in what order.

use frizbee::{Config, Matcher, Pattern, PatternConfig};
use wargauge_workbench::base::names::fold;

/// A word may have one wrong letter for each this many.
const LETTERS_PER_TYPO: usize = 4;
const MOST_TYPOS: usize = 2;
/// A fuzzy match that scores less for each letter typed is only letters scattered through a long name.
/// A letter in its place scores 16.
const LEAST_SCORE_PER_LETTER: usize = 14;
/// No name is as long as this, so a longer text is not matched fuzzily.
const MOST_LETTERS: usize = 200;

/// What an entry is found by, without case, accents or punctuation.
pub(super) struct Terms {
    name: String,
    detail: String,
    /// The name and the detail with a space between words, since a word's first letter counts for more.
    words: String,
}

impl Terms {
    pub(super) fn new(name: &str, detail: &str) -> Self {
        Self {
            name: fold(name),
            detail: fold(detail),
            words: folded_words(&format!("{name} {detail}")).join(" "),
        }
    }

    fn rank(&self, whole: &str, words: &[String]) -> Option<Rank> {
        let in_name = |word: &String| self.name.contains(word);
        let anywhere = |word: &String| in_name(word) || self.detail.contains(word);
        if self.name == whole {
            Some(Rank::Exact)
        } else if self.name.starts_with(whole) {
            Some(Rank::Prefix)
        } else if words.iter().all(in_name) {
            Some(Rank::WordsInName)
        } else {
            words
                .iter()
                .all(anywhere)
                .then_some(Rank::WordsInNameOrDetail)
        }
    }
}

/// How well an entry matches, from the best to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exact,
    Prefix,
    WordsInName,
    WordsInNameOrDetail,
}

/// The indices of the entries that a text finds, the best first. Equals keep their order.
/// Near misses are offered only if no entry has the words as they were typed.
pub(super) fn find(text: &str, entries: &[&Terms]) -> Vec<usize> {
    let words = folded_words(text);
    let whole = words.concat();
    let mut found: Vec<(Rank, usize)> = (entries.iter().enumerate())
        .filter_map(|(index, terms)| Some((terms.rank(&whole, &words)?, index)))
        .collect();
    if found.is_empty() {
        return near_misses(&words, entries);
    }
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}

/// The entries that have all the words in any order, if some letters are left out or wrong.
fn near_misses(words: &[String], entries: &[&Terms]) -> Vec<usize> {
    let letters = words.concat().chars().count();
    if letters > MOST_LETTERS {
        return Vec::new();
    }
    let pattern = |word: &String| {
        let typos = (word.chars().count() / LETTERS_PER_TYPO).min(MOST_TYPOS);
        Pattern::new(word, PatternConfig::default()).max_typos(Some(typos as u16))
    };
    let patterns: Vec<Pattern> = words.iter().map(pattern).collect();
    let texts: Vec<&str> = entries.iter().map(|terms| terms.words.as_str()).collect();
    let best_first = Matcher::from_patterns(&patterns, &Config::default()).match_list(&texts);
    (best_first.into_iter())
        .filter(|found| usize::from(found.score) >= LEAST_SCORE_PER_LETTER * letters)
        .map(|found| found.index as usize)
        .collect()
}

fn folded_words(text: &str) -> Vec<String> {
    let words = text.split_whitespace().map(fold);
    words.filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 7] = [
        "Assault Terminators",
        "Terminator Squad",
        "Terminator",
        "Termagants",
        "Falling Fires",
        "Märshal",
        "死翼騎士",
    ];

    fn found(text: &str) -> Vec<&'static str> {
        let terms = NAMES.map(|name| Terms::new(name, "Wardens, 11th"));
        let indices = find(text, &terms.each_ref()).into_iter();
        indices.map(|index| NAMES[index]).collect()
    }

    #[test]
    fn exact_and_prefix_matches_come_first() {
        let best = ["Terminator", "Terminator Squad", "Assault Terminators"];
        assert_eq!(found("terminator"), best);
        assert_eq!(found(""), NAMES);
    }

    #[test]
    fn letters_may_be_wrong_swapped_or_left_out() {
        for (text, name) in [
            ("termegants", "Termagants"),
            ("faling fiers", "Falling Fires"),
            ("sqd term", "Terminator Squad"),
            ("marshall", "Märshal"),
            ("死騎士", "死翼騎士"),
        ] {
            assert_eq!(found(text).first(), Some(&name), "{text}");
        }
    }

    #[test]
    fn what_is_like_no_name_finds_nothing() {
        for text in [
            "zzzz",
            "dragon",
            &"terminator".repeat(1000),
            &"é".repeat(200),
        ] {
            assert_eq!(found(text), [""; 0], "{text}");
        }
    }
}
