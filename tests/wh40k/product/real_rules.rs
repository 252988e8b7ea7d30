//! The rules in real data, which is not ours to ship. See `real_data.rs`.

use crate::support::{Folder, reference};
use serde_json::Value;
use std::collections::BTreeMap;

/// Whether each distinct rule is read, by its source and then by its name and wording.
type Tally = BTreeMap<String, BTreeMap<String, bool>>;

fn count(imported: &Value, tally: &mut Tally) {
    for holder in ["units", "detachments"]
        .iter()
        .flat_map(|key| imported[key].as_array().unwrap())
    {
        for rule in ["rules", "enhancements", "stratagems"]
            .iter()
            .filter_map(|key| holder[key].as_array())
            .flatten()
        {
            let source = rule["source"].as_str().unwrap_or("ability");
            let key = format!("{} {}", rule["name"], rule["text"]);
            tally
                .entry(source.to_owned())
                .or_default()
                .insert(key, rule["status"] != "unread");
        }
    }
}

#[test]
#[ignore = "needs the real data"]
fn nine_in_ten_rules_of_each_sort_are_read() {
    let mut tally = Tally::new();
    for folder in ["data/bsdata-11e", "data/datacards-11e"] {
        count(
            &Folder::new().json(&["import", reference(folder).to_str().unwrap()]),
            &mut tally,
        );
    }
    let share = |source: &str| {
        let (all, read) = (
            tally[source].len(),
            tally[source].values().filter(|&&is_read| is_read).count(),
        );
        println!(
            "{source}: {read} of {all}, {:.1}%",
            100.0 * read as f64 / all as f64
        );
        read as f64 / all as f64
    };
    share("army");
    let shares = ["ability", "enhancement", "detachment", "stratagem"].map(share);
    assert!(shares.iter().all(|&share| share >= 0.9), "{shares:?}");
}
