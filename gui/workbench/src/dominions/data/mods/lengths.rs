//! Holds the strings of a mod against the limit on a name.

use super::commands::commands;
use crate::base::{Outcome, limits};

/// How the names of the commands end whose string is a description. Any other string is a name.
const DESCRIBING: [&str; 8] = [
    "descr",
    "description",
    "details",
    "summary",
    "brief",
    "msg",
    "portent",
    "cure",
];

pub(in crate::dominions::data) fn check_names(text: &str) -> Outcome<()> {
    for command in commands(text) {
        let is_describing = DESCRIBING.iter().any(|end| command.name.ends_with(end));
        let name = command.text().ok().filter(|_| !is_describing);
        limits::name(&command.name)
            .and(limits::name(&name.unwrap_or_default()))
            .map_err(|problem| problem.on_line(command.line))?;
    }
    Ok(())
}
