//! What `wargauge rule` prints.

use crate::report::{self, Report};
use crate::wh40k::units::{Rule, Status};

/// How a rule was read.
pub fn rule_report(rule: &Rule) -> Report {
    let verdict = match rule.status {
        Status::Applied => "counts by default.",
        Status::Switch => "counts when it is switched on.",
        Status::NoDice => "changes no attack, save or damage roll.",
        Status::Unread => "is not understood, so nothing of it is applied.",
    };
    let is_unread = rule.status == Status::Unread;
    let has_lines = !is_unread && !rule.clauses.is_empty();
    let rows = rule.reading().into_iter().filter(|_| has_lines);
    let table = report::Table::new(
        "",
        ["Reading"],
        rows.map(|line| vec![report::Cell::Text(line)]),
    );
    Report {
        verdict: format!("{} {verdict}", rule.name),
        method: "Read from its wording.".to_owned(),
        tables: Vec::from_iter(has_lines.then_some(table)),
        warnings: if is_unread {
            rule.reading()
        } else {
            Vec::new()
        },
        json: report::to_json(rule),
        ..Report::default()
    }
}
