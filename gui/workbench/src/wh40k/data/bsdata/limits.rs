//! How few and how many of an option a unit may take.

use super::conditions::{arithmetic, changes, tests_instance};
use super::scope::Entry;
use super::selection::{Limits, ROOT, Selection};
use crate::wh40k::data::tree::{Key, List, Node};
use itertools::Itertools;

/// A repeat that depends on the rest of the unit is taken to apply up to this often.
const LIKELY_REPEATS: f64 = 20.0;

/// A modifier, with the groups that guard it.
struct Guarded<'a> {
    modifier: &'a Node,
    guards: Vec<&'a Node>,
}

impl Guarded<'_> {
    fn any_test(&self, test: &dyn Fn(&Node) -> bool) -> bool {
        self.guards.iter().any(|guard| any_test(guard, test))
    }
}

impl<'a> Selection<'a> {
    /// An option's limits, with the unit as it is now.
    pub(super) fn limits(&self, slot: usize) -> Limits {
        let entry = self.slots[slot].entry;
        tightest(entry, |constraint, listed| {
            self.modified(entry, slot, constraint.get(Key::Id), listed)
        })
    }

    /// The widest that an option's limits can be, whatever else the unit takes.
    pub(super) fn widest_limits(&self, slot: usize) -> Limits {
        let entry = self.slots[slot].entry;
        let mut limits = tightest(entry, |constraint, listed| {
            self.widest_value(slot, constraint, listed)
        });
        let can_be_displaced = modifiers_of(entry, "hidden")
            .iter()
            .any(|hiding| self.depends_on_choices(hiding, slot));
        if can_be_displaced {
            limits.min = 0;
        }
        limits
    }

    fn widest_value(&self, slot: usize, constraint: &Node, listed: f64) -> f64 {
        let is_max = constraint.get(Key::Type) == "max";
        let mut value = listed;
        for guarded in modifiers_of(self.slots[slot].entry, constraint.get(Key::Id)) {
            let modifier = guarded.modifier;
            if !self.depends_on_choices(&guarded, slot) {
                let times = self.times(modifier, slot);
                if times > 0.0 && guarded.guards.iter().all(|guard| self.holds(guard, slot)) {
                    value = arithmetic(modifier, times, value).unwrap_or(value);
                }
                continue;
            }
            let repeats = modifier.has(List::Repeats);
            let times = if repeats { LIKELY_REPEATS } else { 1.0 };
            let other = arithmetic(modifier, times, value).unwrap_or(value);
            let lifts_the_limit = other < 0.0 && modifier.get(Key::Type) == "set";
            value = match is_max {
                true if value < 0.0 || lifts_the_limit => -1.0,
                true => value.max(other),
                false => value.min(other),
            };
        }
        value
    }

    /// Whether a modifier counts anything in the unit, other than a size that is known.
    fn depends_on_choices(&self, guarded: &Guarded<'_>, slot: usize) -> bool {
        guarded.any_test(&|test| {
            let within = self.scoped(test.get(Key::Scope), slot);
            let counts_size = within == Some(ROOT) && test.get(Key::Child) == "model";
            let is_known = tests_instance(test) || counts_size && self.assumed_models.is_some();
            within.is_some() && !is_known
        })
    }

    /// Whether a detachment or another choice can bring a hidden option out.
    pub(super) fn can_be_shown(&self, slot: usize) -> bool {
        let modifiers = modifiers_of(self.slots[slot].entry, "hidden");
        modifiers
            .iter()
            .any(|guarded| guarded.any_test(&|test| !tests_instance(test)))
    }

    /// How many of an option the data suggests. Some data lists a minimum only for that, and then
    /// lifts it with a modifier.
    pub(super) fn suggested(&self, slot: usize) -> u32 {
        let entry = self.slots[slot].entry;
        let amount = entry
            .parts()
            .rev()
            .find_map(|part| part.number(Key::DefaultAmount));
        let mut suggested = amount.unwrap_or(0.0);
        for constraint in entry
            .all(List::Constraints)
            .filter(|constraint| constraint.get(Key::Type) == "min")
        {
            let listed = constraint.number(Key::Value).unwrap_or(0.0);
            let is_always_lifted = || {
                modifiers_of(entry, constraint.get(Key::Id))
                    .iter()
                    .any(|lifting| !lifting.any_test(&|_| true))
            };
            if listed > suggested && (self.takes_listed_minimums || is_always_lifted()) {
                suggested = listed;
            }
        }
        suggested as u32
    }

    /// A line for each limit that the selection breaks, and each error that its data raises.
    pub(super) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (slot, option) in self.slots.iter().enumerate() {
            if option.hidden || option.parent.is_none_or(|parent| self.total(parent) == 0) {
                continue;
            }
            let name = self.name_of(slot);
            let taken = self.taken(slot);
            let Limits { min, max } = option.limits;
            if taken < min {
                faults.push(format!("{name}: {taken} taken, and at least {min} needed"));
            } else if taken > max {
                faults.push(format!("{name}: {taken} taken, and at most {max} allowed"));
            } else if taken > 0 {
                for (error, _) in self.changes_to(option.entry, slot, "error") {
                    faults.push(error.get(Key::Value).replace("{this}", name));
                }
            }
        }
        faults.into_iter().unique().collect()
    }
}

/// The tightest of an entry's constraints on a loadout, each at the value that `value_of` gives it.
fn tightest(entry: Entry<'_>, value_of: impl Fn(&Node, f64) -> f64) -> Limits {
    let mut limits = Limits::NONE;
    for constraint in entry.all(List::Constraints) {
        let limits_the_army = matches!(constraint.get(Key::Scope), "force" | "roster");
        if constraint.get(Key::Field) != "selections" || limits_the_army {
            continue;
        }
        // A negative value is no limit.
        let value = value_of(constraint, constraint.number(Key::Value).unwrap_or(-1.0));
        match constraint.get(Key::Type) {
            "min" => limits.min = limits.min.max(value as u32),
            "max" if value >= 0.0 => limits.max = limits.max.min(value as u32),
            _ => {}
        }
    }
    limits
}

/// Every modifier of one field of an entry, whether it holds or not.
fn modifiers_of<'a>(entry: Entry<'a>, field: &str) -> Vec<Guarded<'a>> {
    let mut found = Vec::new();
    for part in entry.parts() {
        gather(part, field, &[], &mut found);
    }
    found
}

fn gather<'a>(holder: &'a Node, field: &str, guards: &[&'a Node], found: &mut Vec<Guarded<'a>>) {
    for modifier in holder
        .all(List::Modifiers)
        .filter(|modifier| changes(modifier, field))
    {
        found.push(Guarded {
            modifier,
            guards: [guards, &[modifier]].concat(),
        });
    }
    for group in holder.all(List::ModifierGroups) {
        gather(group, field, &[guards, &[group]].concat(), found);
    }
}

/// Whether any condition or repeat on a node passes a test.
fn any_test(guard: &Node, test: &dyn Fn(&Node) -> bool) -> bool {
    let mut own = guard.all(List::Conditions).chain(guard.all(List::Repeats));
    own.any(test)
        || guard
            .all(List::ConditionGroups)
            .any(|group| any_test(group, test))
}
