//! Compares a new download with the data in use, so that a mishap at its source does not cost the player that data.

use super::DataSet;
use crate::base::{Outcome, Problem};
use crate::dominions::data::read_units;
use crate::question::Work;
use crate::report::format;
use crate::wh40k::data::read_library;
use std::path::Path;

/// What the files from one repository give.
struct Census {
    /// How many there are of each sort of thing.
    counts: [(&'static str, usize); 3],
    unread_files: Vec<String>,
}

impl DataSet {
    /// What would be lost if the files in `new` replaced those in `old`, in words.
    /// Each repository is judged alone, because the other would fill its gaps.
    pub(super) fn loss(self, new: &Path, old: &Path) -> Outcome<Option<String>> {
        for (index, source) in self.sources().iter().enumerate() {
            let (new, old) = (new.join(source.kept_in), old.join(source.kept_in));
            let loss = match (self.census(&new), self.census(&old)) {
                // The first source has the units.
                (Err(problem), _) if index == 0 => return Err(Problem::new(unreadable(&problem))),
                (Err(problem), Ok(_)) => Some(unreadable(&problem)),
                (Ok(after), Ok(before)) => {
                    lost_file(&after, &before, &old).or_else(|| lost_most(&after, &before))
                }
                (_, Err(_)) => None,
            };
            if loss.is_some() {
                return Ok(loss);
            }
        }
        Ok(None)
    }

    fn census(self, folder: &Path) -> Outcome<Census> {
        if self.is_40k() {
            catalogue_census(folder)
        } else {
            table_census(folder)
        }
    }
}

fn catalogue_census(folder: &Path) -> Outcome<Census> {
    let library = read_library(folder, &Work::default())?;
    let units = library.opened().flat_map(|army| &army.units);
    let detachments = || library.opened().flat_map(|army| &army.detachments);
    let stratagems = detachments().flat_map(|detachment| &detachment.stratagems);
    Ok(Census {
        counts: [
            (
                "datasheet",
                units.filter(|unit| !unit.models.is_empty()).count(),
            ),
            ("detachment", detachments().count()),
            ("stratagem", stratagems.count()),
        ],
        unread_files: library.unread_files().to_vec(),
    })
}

fn table_census(folder: &Path) -> Outcome<Census> {
    let game = read_units(&[folder.to_owned()])?.pop();
    let game = game.ok_or_else(|| Problem::new("they hold no units"))?;
    Ok(Census {
        counts: [
            ("unit", game.units.len()),
            ("battle spell", game.spells.len()),
            ("nation", game.nations.len()),
        ],
        unread_files: game.unread_tables,
    })
}

fn unreadable(problem: &Problem) -> String {
    format!("the new files cannot be read ({})", problem.cause)
}

/// A file that could never be read does not hold up the rest.
fn lost_file(after: &Census, before: &Census, old: &Path) -> Option<String> {
    let was_read = |name: &&String| old.join(name).exists() && !before.unread_files.contains(name);
    let name = after.unread_files.iter().find(was_read)?;
    Some(format!("the new {name} is missing or cannot be read"))
}

fn lost_most(after: &Census, before: &Census) -> Option<String> {
    let mut pairs = after.counts.into_iter().zip(before.counts);
    let ((thing, now), (_, earlier)) = pairs.find(|((_, now), (_, earlier))| 2 * now < *earlier)?;
    Some(format!(
        "the new files have {}, where yours have {}",
        format::plural(now, thing),
        format::count(earlier as i64)
    ))
}
