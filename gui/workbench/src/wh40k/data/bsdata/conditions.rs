//! Modifiers, and the conditions under which they apply. The army is taken to be one ordinary
//! force with nothing else selected, which switches campaign and detachment modifiers off.

use super::scope::Entry;
use super::selection::{ROOT, Selection, Slot};
use crate::wh40k::data::tree::{Key, List, Node};

/// The id of the force "Army Roster", in both editions.
const ARMY_ROSTER: &str = "bb9d-299a-ed60-2d8a";
const MOST_REPEATS: f64 = 1000.0;

impl<'a> Selection<'a> {
    /// Each modifier of `owner` that is wanted and holds for a slot, with how many times it applies.
    pub(crate) fn modifiers(
        &self,
        owner: Entry<'a>,
        slot: usize,
        wanted: impl Fn(&Node) -> bool,
    ) -> Vec<(&'a Node, f64)> {
        let mut found = Vec::new();
        for part in owner.parts() {
            self.gather_modifiers(part, slot, &wanted, &mut found);
        }
        found
    }

    /// Those of them that work on one of its own fields.
    pub(super) fn changes_to(
        &self,
        owner: Entry<'a>,
        slot: usize,
        field: &str,
    ) -> Vec<(&'a Node, f64)> {
        self.modifiers(owner, slot, |modifier| changes(modifier, field))
    }

    fn gather_modifiers(
        &self,
        holder: &'a Node,
        slot: usize,
        wanted: &dyn Fn(&Node) -> bool,
        found: &mut Vec<(&'a Node, f64)>,
    ) {
        for modifier in holder.all(List::Modifiers) {
            if wanted(modifier) && self.holds(modifier, slot) {
                let times = self.times(modifier, slot);
                found.extend((times > 0.0).then_some((modifier, times)));
            }
        }
        for group in holder.all(List::ModifierGroups) {
            let is_relevant =
                group.all(List::Modifiers).any(wanted) || group.has(List::ModifierGroups);
            if is_relevant && self.holds(group, slot) {
                self.gather_modifiers(group, slot, wanted, found);
            }
        }
    }

    /// How many times a modifier applies, once it holds.
    pub(super) fn times(&self, modifier: &Node, slot: usize) -> f64 {
        let repeats = modifier
            .all(List::Repeats)
            .map(|repeat| self.repeats(repeat, slot));
        repeats
            .reduce(|sum, more| sum + more)
            .unwrap_or(1.0)
            .min(MOST_REPEATS)
    }

    /// A number after the modifiers on one field of `owner`.
    pub(crate) fn modified(&self, owner: Entry<'a>, slot: usize, field: &str, listed: f64) -> f64 {
        let modifiers = self.changes_to(owner, slot, field).into_iter();
        modifiers.fold(listed, |value, (modifier, times)| {
            arithmetic(modifier, times, value).unwrap_or(value)
        })
    }

    pub(crate) fn is_hidden(&self, owner: Entry<'a>, slot: usize) -> bool {
        match self.changes_to(owner, slot, "hidden").last() {
            Some((modifier, _)) => modifier.is(Key::Value),
            None => owner.parts().any(|part| part.is(Key::Hidden)),
        }
    }

    pub(super) fn holds(&self, guarded: &Node, slot: usize) -> bool {
        let mut tests = guarded.children.iter().filter_map(|test| match test.list {
            List::Conditions => Some(self.condition(test, slot)),
            List::ConditionGroups => Some(self.holds(test, slot)),
            // These count the earlier copies of the datasheet.
            List::LocalConditionGroups => Some(compare(test, self.copies_before.into())),
            _ => None,
        });
        match (guarded.list, guarded.get(Key::Type)) {
            (List::ConditionGroups, "or") => tests.any(|holds| holds),
            (List::ConditionGroups, "count") => {
                tests.filter(|&holds| holds).count() as f64
                    >= guarded.number(Key::Min).unwrap_or(1.0)
            }
            _ => tests.all(|holds| holds),
        }
    }

    fn condition(&self, condition: &Node, slot: usize) -> bool {
        let kind = condition.get(Key::Type);
        let scope = condition.get(Key::Scope);
        let wanted = condition.get(Key::Child);
        if !tests_instance(condition) {
            return compare(condition, self.count(condition, slot));
        }
        let is_instance = match scope {
            "primary-catalogue" => wanted == self.scope.primary_id,
            "force" | "roster" => wanted == ARMY_ROSTER,
            "ancestor" => self
                .lineage(slot)
                .skip(1)
                .any(|above| self.matches(above, wanted)),
            _ => self
                .scoped(scope, slot)
                .is_some_and(|found| self.matches(found, wanted)),
        };
        is_instance == (kind == "instanceOf")
    }

    fn repeats(&self, repeat: &Node, slot: usize) -> f64 {
        let each = repeat.number(Key::Value).filter(|&each| each > 0.0);
        let ratio = self.count(repeat, slot) / each.unwrap_or(1.0);
        let steps = if repeat.is(Key::RoundUp) {
            ratio.ceil()
        } else {
            ratio.floor()
        };
        steps * repeat.number(Key::Repeats).unwrap_or(1.0)
    }

    /// The selection that a scope names, seen from a slot.
    pub(crate) fn scoped(&self, scope: &str, slot: usize) -> Option<usize> {
        let mut lineage = self.lineage(slot);
        match scope {
            "self" | "" => Some(slot),
            "parent" => lineage.skip(1).find(|&above| !self.is_group(above)),
            "root-entry" | "ancestor" => Some(ROOT),
            "model-or-unit" => {
                lineage.find(|&above| matches!(self.slots[above].entry.kind(), "model" | "unit"))
            }
            "unit" | "model" | "upgrade" => {
                lineage.find(|&above| self.slots[above].entry.kind() == scope)
            }
            id => lineage.find(|&above| self.slots[above].entry.has_id(id)),
        }
    }

    pub(crate) fn matches(&self, slot: usize, wanted: &str) -> bool {
        let entry = self.slots[slot].entry;
        wanted == "any"
            || entry.kind() == wanted
            || entry.has_id(wanted)
            || entry
                .all(List::CategoryLinks)
                .any(|link| link.get(Key::Target) == wanted)
    }

    fn count(&self, test: &Node, slot: usize) -> f64 {
        let wanted = test.get(Key::Child);
        let scope = test.get(Key::Scope);
        let deep = test.is(Key::Deep);
        match test.get(Key::Field) {
            "selections" => {}
            "forces" => return f64::from(wanted == ARMY_ROSTER || wanted == "any"),
            _ => return 0.0,
        }
        match (self.scoped(scope, slot), self.assumed_models) {
            (Some(ROOT), Some(models)) if wanted == "model" => models.into(),
            (Some(within), _) => self.count_under(within, wanted, deep, false),
            // The unit is all that its force has.
            (None, _) if matches!(scope, "force" | "roster" | "parent") => {
                self.count_in_one(ROOT, wanted, deep, false)
            }
            (None, _) => 0.0,
        }
    }

    /// What one copy of an entry counts for: itself, and if the count is `deep`, what is under it.
    fn count_in_one(&self, slot: usize, wanted: &str, deep: bool, in_wanted_group: bool) -> f64 {
        let own = f64::from(in_wanted_group || self.matches(slot, wanted));
        if deep {
            own + self.count_under(slot, wanted, true, false)
        } else {
            own
        }
    }

    /// A group is never a selection itself: asking for one counts what is in it.
    fn count_under(&self, slot: usize, wanted: &str, deep: bool, in_wanted_group: bool) -> f64 {
        let mut sum = 0.0;
        for child in self.children(slot) {
            let Slot { entry, count, .. } = self.slots[child];
            if count > 0 && entry.is_group() {
                sum +=
                    self.count_under(child, wanted, deep, in_wanted_group || entry.has_id(wanted));
            } else if count > 0 {
                sum += f64::from(count) * self.count_in_one(child, wanted, deep, in_wanted_group);
            }
        }
        sum
    }
}

/// Whether a modifier works on this field of its own owner.
pub(super) fn changes(modifier: &Node, field: &str) -> bool {
    modifier.get(Key::Field) == field && modifier.get(Key::Affects).is_empty()
}

/// Whether a condition asks what something is, and not how many are taken.
pub(super) fn tests_instance(condition: &Node) -> bool {
    matches!(condition.get(Key::Type), "instanceOf" | "notInstanceOf")
}

fn compare(test: &Node, count: f64) -> bool {
    let value = test.number(Key::Value).unwrap_or(0.0);
    match test.get(Key::Type) {
        "atLeast" => count >= value,
        "atMost" => count <= value,
        "greaterThan" => count > value,
        "lessThan" => count < value,
        "equalTo" => count == value,
        "notEqualTo" => count != value,
        _ => false,
    }
}

/// What a modifier makes of a number, if it is one that works on numbers.
pub(crate) fn arithmetic(modifier: &Node, times: f64, value: f64) -> Option<f64> {
    let operand = modifier.number(Key::Value)?;
    match modifier.get(Key::Type) {
        "set" => Some(operand),
        "increment" => Some(value + operand * times),
        "decrement" => Some(value - operand * times),
        "multiply" => Some(value * operand),
        "divide" if operand != 0.0 => Some(value / operand),
        "floor" => Some(value.max(operand)),
        "ceil" => Some(value.min(operand)),
        _ => None,
    }
}
