//! Every JSON key that a release gave is still given. The lists in `fixtures/released` are never edited.

use crate::support::{Folder, repository};
use serde_json::Value;
use std::collections::BTreeSet;

/// Each key's path, with `[]` for any place in a list.
fn gather_keys(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    match value {
        Value::Object(table) => {
            for (key, inner) in table {
                let path = format!("{path}/{key}");
                gather_keys(inner, &path, keys);
                keys.insert(path);
            }
        }
        Value::Array(items) => {
            for item in items {
                gather_keys(item, &format!("{path}[]"), keys);
            }
        }
        _ => {}
    }
}

/// A block is a command, whose paths are from the repository, and then the keys of its result.
#[test]
fn every_key_of_the_first_release_is_still_given() {
    let blocks = include_str!("../../../fixtures/released/v1-json-keys.txt").split("\n\n");
    for block in blocks {
        let mut lines = block.lines();
        let command = lines.next().unwrap();
        let in_repository = |word: &str| {
            if word.contains('/') {
                repository().join(word).display().to_string()
            } else {
                word.to_owned()
            }
        };
        let words: Vec<String> = command.split(' ').map(in_repository).collect();
        let result = Folder::new().json(&words.iter().map(String::as_str).collect::<Vec<_>>());
        let mut keys = BTreeSet::new();
        gather_keys(&result, "", &mut keys);
        let lost: Vec<&str> = lines.filter(|key| !keys.contains(*key)).collect();
        assert_eq!(lost, [""; 0], "{command}");
    }
}
