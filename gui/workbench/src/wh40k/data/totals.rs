//! Limits on all the 40k files that are opened together, however they are split among paths, folders and zips.

use super::tree::{Key, List, Node};
use crate::base::Outcome;
use crate::base::limits::Total;
use crate::wh40k::units::UnitCard;
use std::collections::HashMap;

/// The most that they may hold, unpacked.
pub(crate) const TOTAL_LIMIT_MB: usize = 384;

pub(crate) struct Totals {
    pub(super) bytes: Total,
    pub(super) catalogues: Total,
    pub(super) datasheets: Total,
    /// The options and profiles that the sentences of Game Datacards give.
    pub(super) options: Total,
    /// XML elements and JSON objects. With their values, they are what takes the memory.
    entries: Total,
    values: Total,
    /// Many datasheets can link one rule, and each gets a copy.
    wordings: Total,
}

impl Totals {
    pub(super) fn new() -> Self {
        Self {
            bytes: Total::megabytes(TOTAL_LIMIT_MB, "catalogues"),
            catalogues: Total::of(1000, "catalogues"),
            datasheets: Total::of(20_000, "datasheets"),
            options: Total::of(300_000, "wargear options"),
            entries: Total::of(2_000_000, "entries"),
            values: Total::of(12_000_000, "values"),
            wordings: Total::megabytes(64, "rules on datasheets"),
        }
    }

    /// Counts what parsing an XML or JSON text would make, before it is made.
    pub(super) fn add_markup(&self, text: &str) -> Outcome<()> {
        let count = |mark: char| text.matches(mark).count();
        if text.trim_start().starts_with('<') {
            self.entries.add(count('<') - text.matches("</").count())?;
            self.values.add(count('='))
        } else {
            self.entries.add(count('{'))?;
            self.values.add(count(','))
        }
    }

    /// Counts the wording that each link to a rule or a profile would have read again, before any is read.
    pub(super) fn add_links(&self, roots: &[Node]) -> Outcome<()> {
        let mut lengths = HashMap::new();
        let mut targets = Vec::new();
        for root in roots {
            measure(root, &mut lengths, &mut targets);
        }
        let mut linked = targets.iter().filter_map(|target| lengths.get(target));
        linked.try_for_each(|&length| self.wordings.add(length))
    }

    pub(super) fn add_datasheet(&self, unit: &UnitCard) -> Outcome<()> {
        self.datasheets.add(1)?;
        let lengths = unit.rules.iter().map(|rule| rule.text.len());
        self.wordings.add(lengths.sum())
    }

    /// Fails once the files that have been read are past a limit.
    pub(super) fn check(&self) -> Outcome<()> {
        let totals = [
            &self.bytes,
            &self.catalogues,
            &self.datasheets,
            &self.entries,
            &self.values,
        ];
        totals.into_iter().try_for_each(Total::check)
    }
}

/// The length of all the wording in a node. Notes it for every id, and notes what each link points at.
fn measure<'a>(
    node: &'a Node,
    lengths: &mut HashMap<&'a str, usize>,
    targets: &mut Vec<&'a str>,
) -> usize {
    let mut length = node.get(Key::Text).len() + node.get(Key::Description).len();
    for child in &node.children {
        length += measure(child, lengths, targets);
    }
    if node.list == List::InfoLinks {
        targets.push(node.get(Key::Target));
    } else if let Some(id) = node.given(Key::Id).filter(|_| length > 0) {
        lengths.insert(id, length);
    }
    length
}
