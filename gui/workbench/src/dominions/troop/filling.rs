//! Takes the keys that a unit does not give from the unit with its `id`.

use super::stats::Troop;
use crate::base::Outcome;
use crate::base::limits::each;

impl Troop {
    /// Whether it, its mount or one of its shapes takes keys from the tables.
    pub fn needs_tables(&self) -> bool {
        self.table_id().is_some()
            || self.mount.as_deref().is_some_and(Self::needs_tables)
            || self.shapes.iter().any(Self::needs_tables)
    }

    /// The whole unit, which needs no table. `find` gives the unit of an id, or says why it cannot.
    pub(in crate::dominions) fn filled_by<'a>(
        &self,
        find: &impl Fn(u32) -> Outcome<&'a Self>,
    ) -> Outcome<Self> {
        let original = self.table_id().map(find).transpose();
        self.filled_from(original.map_err(|problem| problem.inside("id"))?, find)
    }

    fn filled_from<'a>(
        &self,
        original: Option<&Self>,
        find: &impl Fn(u32) -> Outcome<&'a Self>,
    ) -> Outcome<Self> {
        let mut whole = original.map_or_else(|| self.clone(), |original| self.over(original));
        whole.own_stats = whole.id.is_some();
        if original.is_some() && self.is_given("gold") && !self.is_given("commander_gold") {
            whole.commander_gold = None;
        }
        if let Some(mount) = &self.mount {
            // A mount that names no other unit is the table's own, with some keys changed.
            let filled = match mount.id {
                Some(_) => mount.filled_by(find),
                None => mount.filled_from(original.and_then(|unit| unit.mount.as_deref()), find),
            };
            whole.mount = Some(Box::new(filled.map_err(|problem| problem.inside("mount"))?));
        }
        let has_other_mount = self.mount.as_ref().is_none_or(|mount| mount.id.is_some());
        if self.is_given("mount") && has_other_mount && !self.is_given("size") {
            whole.size = whole.rider_size.take().or(whole.size);
        }
        if !self.shapes.is_empty() {
            whole.shapes = each("shapes", &self.shapes, |shape| {
                let mut filled = shape.filled_by(find)?;
                // The list has the whole chain, so the table's own is not wanted.
                filled.shapes.truncate(shape.shapes.len());
                Ok(filled)
            })?;
        }
        Ok(whole)
    }
}
