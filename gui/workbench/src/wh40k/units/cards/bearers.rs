//! Which of a unit's models carry which of its weapons, and which of them have a rule.

use super::card::UnitCard;
use super::rows::{ModelRow, WeaponRow};
use crate::base::names;
use crate::wh40k::units::rules::rule::Rule;
use itertools::Itertools;
use wargauge_kernel::attack::rules::Recipient;

impl ModelRow {
    /// Its name without the wargear that a catalogue may add to it.
    pub(crate) fn plain_name(&self) -> &str {
        without_wargear(&self.name)
    }

    /// What a weapon's `bearer` calls this row: its name, with its keywords in brackets if a namesake
    /// among `all` has others.
    pub(crate) fn as_bearer(&self, all: &[Self]) -> String {
        let is_confused = |other: &Self| other.name == self.name && other.keywords != self.keywords;
        if all.iter().any(is_confused) {
            self.name_with_keywords()
        } else {
            self.name.clone()
        }
    }

    fn name_with_keywords(&self) -> String {
        if self.keywords.is_empty() {
            return self.name.clone();
        }
        format!("{} ({})", self.name, self.keywords)
    }

    /// How exactly a weapon's `bearer` names this row, if it does at all. More is better.
    fn match_with(&self, bearer: &str) -> Option<u8> {
        let from_loosest = [
            names::same(self.plain_name(), without_wargear(bearer)),
            names::same(&self.name, bearer),
            names::same(&self.name_with_keywords(), bearer),
        ];
        let best = from_loosest.iter().rposition(|&agrees| agrees)?;
        Some(best as u8)
    }
}

fn without_wargear(name: &str) -> &str {
    name.split(" w/").next().unwrap_or_default().trim()
}

impl WeaponRow {
    /// The indices of the rows of models that its `bearer` names. There are none if it names nobody.
    pub(crate) fn bearers_among<'m>(
        &self,
        rows: impl IntoIterator<Item = &'m ModelRow>,
    ) -> Vec<usize> {
        if self.bearer.trim().is_empty() {
            return Vec::new();
        }
        let rows = rows.into_iter().enumerate();
        let named = rows.filter_map(|(index, row)| Some((index, row.match_with(&self.bearer)?)));
        let best = named.max_set_by_key(|&(_, exactness)| exactness);
        best.into_iter().map(|(index, _)| index).collect()
    }

    /// How many of it there are once the rows of a unit have other `counts`, if it names its bearers.
    pub(super) fn count_on_bearers(&self, rows: &[ModelRow], counts: &[u16]) -> Option<u32> {
        let bearers = self.bearers_among(rows);
        let before: u32 = bearers.iter().map(|&row| u32::from(rows[row].count)).sum();
        let after: u32 = bearers.iter().map(|&row| u32::from(counts[row])).sum();
        (before > 0).then(|| share(self.count.into(), after, before))
    }
}

/// A part of a count, rounded up.
pub(super) fn share(count: u32, part: u32, whole: u32) -> u32 {
    (u64::from(count) * u64::from(part)).div_ceil(whole.max(1).into()) as u32
}

impl UnitCard {
    /// The index of its largest row of models, which has the weapons that name no bearer. Of equals, the first.
    pub(crate) fn commonest_row(&self) -> Option<usize> {
        let rows = self.models.iter().enumerate().rev();
        rows.max_by_key(|(_, row)| row.count)
            .map(|(index, _)| index)
    }

    /// An enhancement as this unit has it. Where a character comes with other models, only he is its bearer.
    pub(crate) fn as_its_enhancement(&self, rule: &Rule) -> Rule {
        let mut rule = rule.clone();
        if !self.models.iter().map(|row| row.character).all_equal() {
            rule.keep_to_models("Character");
        }
        rule
    }
}

impl Rule {
    /// Keeps what it gives its owner to those of the owner's models that have a keyword.
    pub(crate) fn keep_to_models(&mut self, keyword: &str) {
        for clause in &mut self.clauses {
            if clause.who != Recipient::Model {
                continue;
            }
            clause.models = match clause.models.as_str() {
                "" => keyword.to_owned(),
                others => format!("{others} & {keyword}"),
            };
        }
    }
}
