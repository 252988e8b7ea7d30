//! Reads each distinct rule once, however many units have it.

use super::reading::{Reading, read};
use crate::wh40k::units::{Rule, Source};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// One way in which a text was read.
struct Known {
    name: String,
    source: Source,
    reading: Arc<Reading>,
}

/// The rules that have been read from one set of data.
#[derive(Default)]
pub(crate) struct Readings {
    /// By their text.
    known: Mutex<HashMap<String, Vec<Known>>>,
}

impl Readings {
    pub(crate) fn rule(&self, name: &str, text: &str, source: Source) -> Rule {
        self.reading(name, text, source).rule.clone()
    }

    pub(crate) fn reading(&self, name: &str, text: &str, source: Source) -> Arc<Reading> {
        let table = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |known: &&Known| known.name == name && known.source == source;
        if let Some(known) = table().get(text).and_then(|all| all.iter().find(is_it)) {
            return Arc::clone(&known.reading);
        }
        let reading = Arc::new(read(name, text, source));
        table().entry(text.to_owned()).or_default().push(Known {
            name: name.to_owned(),
            source,
            reading: Arc::clone(&reading),
        });
        reading
    }
}
