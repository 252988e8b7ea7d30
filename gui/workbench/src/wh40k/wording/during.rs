//! Finds the clauses that wait only for another rule.

use crate::wh40k::units::Rule;

/// The words that an army rule explains, each with that rule's name.
const EXPLAINED: [(&str, &str); 2] = [
    ("the enemy is Afflicted", "Nurgle's Gift"),
    ("the enemy is the Oath of Moment target", "Oath of Moment"),
];

pub(super) fn name_awaited_rules(rule: &mut Rule) {
    for clause in rule.clauses.iter_mut().filter(|clause| clause.switch) {
        let proviso = clause.provided.as_str();
        let explained = EXPLAINED.iter().find(|(words, _)| *words == proviso);
        let named = proviso
            .strip_suffix(" applies")
            .filter(|term| !term.contains(" and "));
        let awaited = explained.map(|&(_, name)| name).or(named);
        clause.during = awaited.unwrap_or_default().to_owned();
    }
}
