//! The reports of questions that have nothing to race.

use super::tryouts::Tryouts;
use crate::report::{Cell, Report, Side, Table};

impl Tryouts<'_> {
    /// It lists the commanders with their paths, where the cause is likely to be seen. Its JSON has no rows under `key`.
    pub(super) fn nothing_to_race(&self, headline: &str, verdict: String, key: &str) -> Report {
        let rows = Side::BOTH.into_iter().flat_map(|side| {
            let groups = self.field.sides[side.index()].groups.iter();
            groups
                .filter(|group| group.is_commander())
                .map(move |group| {
                    let paths = group
                        .troops
                        .iter()
                        .map(|troop| troop.paths.short())
                        .collect();
                    vec![
                        Cell::text(&group.name),
                        Cell::text(side.title()),
                        Cell::Text(paths),
                    ]
                })
        });
        Report {
            headline: headline.to_owned(),
            verdict,
            numbers: Some(Table::new("", ["Commander", "Army", "Paths"], rows)),
            json: serde_json::json!({ "mage": null, "best": null, key: [] }),
            ..Report::default()
        }
    }

    pub(super) fn without_a_mage(&self, key: &str) -> Report {
        let verdict =
            "You have no mage. Add one to your army or to a set, to see what he should cast.";
        self.nothing_to_race("No mage", verdict.to_owned(), key)
    }

    pub(super) fn without_a_spell(&self, who: &str, key: &str) -> Report {
        self.nothing_to_race(
            "No spell",
            format!("{who} has no spell that can be ranked."),
            key,
        )
    }
}
