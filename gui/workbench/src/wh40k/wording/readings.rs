//! Reads each distinct rule once, however many units have it.

use super::mustering;
use super::reading::read_rule;
use crate::wh40k::units::{Rule, Source};
use std::collections::HashMap;
use std::sync::Mutex;

/// The name and the source that a text was read with, and what it gave.
type Known = (String, Source, Rule);

/// The rules that have been read from one set of data.
#[derive(Default)]
pub(crate) struct Readings {
    /// By their text.
    known: Mutex<HashMap<String, Vec<Known>>>,
}

impl Readings {
    pub(crate) fn rule(&self, name: &str, text: &str, source: Source) -> Rule {
        let find = |all: &Vec<(String, Source, Rule)>| {
            let same = all
                .iter()
                .find(|(own, from, _)| own == name && *from == source);
            same.map(|(_, _, rule)| rule.clone())
        };
        if let Some(rule) = self
            .known
            .lock()
            .ok()
            .and_then(|known| find(known.get(text)?))
        {
            return rule;
        }
        let mut rule = read_rule(name, text, source);
        if matches!(source, Source::Detachment | Source::Enhancement) {
            rule.mustering = mustering::read(text);
        }
        if let Ok(mut known) = self.known.lock() {
            let entry = (name.to_owned(), source, rule.clone());
            known.entry(text.to_owned()).or_default().push(entry);
        }
        rule
    }
}
