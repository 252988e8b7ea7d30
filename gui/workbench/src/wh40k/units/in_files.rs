//! Finds the units of a scenario that has not been read into types yet.

use crate::base::{Outcome, names};
use crate::files;
use serde_json::{Map, Value};

/// Some keys with their values, as a file has them.
pub(crate) type Table = Map<String, Value>;

/// Something done to a table. Its problem is placed within that table.
pub(crate) type Visit<'v> = dyn FnMut(&mut Table) -> Outcome<()> + 'v;

/// The keys that hold a unit, or several.
const UNITS: [&str; 7] = [
    "attacker",
    "target",
    "attackers",
    "targets",
    "unit",
    "leaders",
    "supporters",
];
/// The keys that hold tables with units in them.
const HOLDERS: [&str; 5] = ["matrix", "army", "enemy", "list", "units"];

/// Visits each unit below a table, however deep.
pub(crate) fn for_each_unit(table: &mut Table, visit: &mut Visit<'_>) -> Outcome<()> {
    for (key, value) in table {
        let folded = names::fold(key);
        let is_unit = UNITS.contains(&folded.as_str());
        if is_unit || HOLDERS.contains(&folded.as_str()) {
            for_each_table(key, value, &mut |inner| {
                if is_unit {
                    visit(inner)?;
                }
                for_each_unit(inner, visit)
            })?;
        }
    }
    Ok(())
}

/// Visits the table that a key holds, or each of its list of tables.
pub(crate) fn for_each_in(table: &mut Table, key: &str, visit: &mut Visit<'_>) -> Outcome<()> {
    files::value_mut(table, key).map_or(Ok(()), |value| for_each_table(key, value, visit))
}

fn for_each_table(key: &str, value: &mut Value, visit: &mut Visit<'_>) -> Outcome<()> {
    let is_a_list = value.is_array();
    for (index, item) in files::items_mut(value).iter_mut().enumerate() {
        if let Value::Object(table) = item {
            visit(table).map_err(|problem| match is_a_list {
                true => problem.inside(format!("{key}[{index}]")),
                false => problem.inside(key),
            })?;
        }
    }
    Ok(())
}
