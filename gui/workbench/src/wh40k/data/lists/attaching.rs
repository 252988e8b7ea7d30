//! Joins a text list's leaders to their units.

use super::fit::{Attachment, Notes};
use super::listed::{Listed, Section};
use super::text::tokens;
use crate::base::names::{self, Likeness};
use crate::wh40k::units::Army;
use itertools::Itertools;

/// `listed` and `notes` have one entry for each of the army's units. Gives what could not be joined.
pub(super) fn attach(army: &mut Army, listed: &[Listed], notes: &[Notes]) -> Vec<String> {
    let mut joiner = Joiner { army, notes };
    let mut warnings = Vec::new();
    let indices: Vec<usize> = (0..listed.len()).collect();
    // A leader's own line comes first, since a bodyguard's only repeats it.
    let (leaders, others): (Vec<usize>, Vec<usize>) =
        indices.iter().partition(|&&index| joiner.is_leader(index));
    for index in leaders.into_iter().chain(others) {
        for name in &notes[index].joined_with {
            if !joiner.join_by_name(index, name) {
                let unit = &listed[index].name;
                warnings.push(format!(
                    "{unit} is attached to {name}, which is not in the list."
                ));
            }
        }
    }
    for (section, members) in indices
        .into_iter()
        .into_group_map_by(|&index| listed[index].section)
    {
        joiner.join_section(&members, section);
    }
    for (index, notes) in notes.iter().enumerate() {
        if notes.attachment == Some(Attachment::Leader)
            && notes.joined_with.is_empty()
            && army.units[index].leading.is_none()
        {
            let unit = &listed[index].name;
            warnings.push(format!(
                "{unit} is listed as a leader, but with no unit to lead."
            ));
        }
    }
    warnings
}

struct Joiner<'a> {
    army: &'a mut Army,
    notes: &'a [Notes],
}

impl Joiner<'_> {
    fn is_leader(&self, index: usize) -> bool {
        let unit = &self.army.units[index].unit;
        match self.notes[index].attachment {
            Some(attachment) => attachment == Attachment::Leader,
            None => unit.is("Character") || !unit.leads.is_empty(),
        }
    }

    fn can_lead(&self, leader: usize, bodyguard: usize) -> bool {
        let units = &self.army.units;
        units[leader].unit.can_lead(&units[bodyguard].unit)
    }

    fn join(&mut self, leader: usize, bodyguard: usize) {
        let number = self.army.units[bodyguard].number;
        self.army.units[leader].leading.get_or_insert(number);
    }

    /// Either part of an attached unit may name the other. Says whether the list has that one.
    fn join_by_name(&mut self, index: usize, name: &str) -> bool {
        let Some(other) = self.unit_called(name, index) else {
            return false;
        };
        let is_led = self.is_leader(other) && !self.is_leader(index)
            || self.can_lead(other, index) && !self.can_lead(index, other);
        if is_led {
            self.join(other, index);
        } else {
            // One leader may name another, and then joins the same unit.
            self.join(index, self.army.bodyguard_of(other).unwrap_or(other));
        }
        true
    }

    /// The unit that `asker` calls `Boyz`, `Boyz[2]` or `10x Boyz`.
    fn unit_called(&self, name: &str, asker: usize) -> Option<usize> {
        let army = &*self.army;
        let name = tokens::without_reference(name);
        let name = tokens::price(name).map_or(name, |price| price.before);
        let others = (0..army.units.len()).filter(|&index| index != asker);
        let numbered = name.replace(['[', ']', '#'], " ");
        let is_that_copy = |&index: &usize| {
            let copy = format!(
                "{} {}",
                army.units[index].unit.name,
                army.copy_number(index)
            );
            names::singular(&copy) == names::singular(&numbered)
        };
        if let Some(exact) = others.clone().find(is_that_copy) {
            return Some(exact);
        }
        let (size, name) = tokens::counted_in_any_way(name);
        let likeness = |index: usize| names::likeness(name, &army.units[index].unit.name);
        let alike = others.filter(|&index| likeness(index) != Likeness::Unlike);
        // The earlier tests outweigh the later. Of equals, the first is meant.
        alike.rev().max_by_key(|&index| {
            let is_free =
                army.leaders_of(index).next().is_none() && army.bodyguard_of(index).is_none();
            (
                likeness(index),
                army.bodyguard_of(index) == Some(asker),
                size == Some(army.units[index].unit.size()),
                self.can_lead(asker, index),
                is_free,
            )
        })
    }

    /// Joins the units under one heading, as far as the heading or their own lines say that they are attached.
    fn join_section(&mut self, members: &[usize], section: Section) {
        let has_role = |index: &usize| self.notes[*index].attachment.is_some();
        let stated: Vec<usize> = members.iter().copied().filter(has_role).collect();
        let pairs = match section {
            Section::Attached(_) | Section::Numbered(_) => {
                let mut pairs = self.pairs(members);
                // Where the next heading has been lost, more units stand under this one than are attached.
                let is_one_unit = members
                    .iter()
                    .filter(|&&index| !self.is_leader(index))
                    .count()
                    <= 1;
                pairs.retain(|&[leader, bodyguard]| {
                    let unit = &self.army.units[leader].unit;
                    let may_lead = !unit.leads.is_empty() || unit.id.is_empty();
                    has_role(&leader) || is_one_unit && may_lead || self.can_lead(leader, bodyguard)
                });
                pairs
            }
            // A player may name an attached unit. Nothing else has only leaders and units that they can lead.
            Section::Named(_) if stated.is_empty() => {
                let pairs = self.pairs(members);
                let is_paired = |index: &usize| pairs.iter().any(|pair| pair.contains(index));
                let is_legal = |&[leader, bodyguard]: &[usize; 2]| self.can_lead(leader, bodyguard);
                if !members.iter().all(is_paired) || !pairs.iter().all(is_legal) {
                    return;
                }
                pairs
            }
            Section::Named(_) | Section::Plain(_) => self.pairs(&stated),
        };
        for [leader, bodyguard] in pairs {
            self.join(leader, bodyguard);
        }
    }

    /// Each leader with its bodyguard. Leaders stand before theirs, unless a bodyguard comes first of all.
    fn pairs(&self, members: &[usize]) -> Vec<[usize; 2]> {
        let (mut leaders, mut bodyguards): (Vec<usize>, Vec<usize>) =
            members.iter().partition(|&&index| self.is_leader(index));
        if bodyguards.is_empty() {
            // A bodyguard may be able to lead too.
            let is_led = |&index: &usize| {
                let is_stated = self.notes[index].attachment.is_some();
                !is_stated
                    && leaders
                        .iter()
                        .any(|&other| other != index && self.can_lead(other, index))
            };
            bodyguards = leaders.iter().copied().filter(is_led).collect();
            leaders.retain(|index| !bodyguards.contains(index));
        }
        let leaders_come_first = leaders.first() < bodyguards.first();
        let pair = |&leader: &usize| {
            let before = bodyguards.iter().rfind(|&&index| index < leader);
            let after = bodyguards.iter().find(|&&index| index > leader);
            let near = if leaders_come_first {
                [after, before]
            } else {
                [before, after]
            };
            let near = near.into_iter().flatten();
            let bodyguard = near.find_or_first(|&&index| self.can_lead(leader, index))?;
            Some([leader, *bodyguard])
        };
        leaders.iter().filter_map(pair).collect()
    }
}
