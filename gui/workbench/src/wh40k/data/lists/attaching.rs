//! Joins a text list's leaders to their units.

use super::fit::{Attachment, Notes};
use super::listed::Listed;
use crate::base::names::{self, Likeness};
use crate::wh40k::units::Army;

/// `listed` and `notes` have one entry for each of the army's units. Gives what could not be joined.
pub(super) fn attach(army: &mut Army, listed: &[Listed], notes: &[Notes]) -> Vec<String> {
    let mut warnings = Vec::new();
    for leader in 0..listed.len() {
        let bodyguard = match (&notes[leader].leading, listed[leader].attached) {
            (Some(name), _) => {
                let found = named_bodyguard(army, leader, name);
                if found.is_none() {
                    warnings.push(format!(
                        "{} is attached to {name}, which is not in the list.",
                        listed[leader].name
                    ));
                }
                found
            }
            (None, Some(number)) => {
                let parts: Vec<usize> = (0..listed.len())
                    .filter(|&place| listed[place].attached == Some(number))
                    .collect();
                let is_leader = match notes[leader].attachment {
                    Some(attachment) => attachment == Attachment::Leader,
                    None => army.units[leader].unit.is("Character"),
                };
                bodyguard_among(army, &parts, notes)
                    .filter(|&bodyguard| is_leader && bodyguard != leader)
            }
            (None, None) => None,
        };
        army.units[leader].leading = bodyguard.map(|bodyguard| army.units[bodyguard].number);
    }
    warnings
}

/// The part of an attached unit that is called its bodyguard, or else its only one that is no character.
fn bodyguard_among(army: &Army, parts: &[usize], notes: &[Notes]) -> Option<usize> {
    let called = parts
        .iter()
        .copied()
        .find(|&place| notes[place].attachment == Some(Attachment::Bodyguard));
    let may_be =
        |place: usize| notes[place].attachment.is_none() && !army.units[place].unit.is("Character");
    let others: Vec<usize> = parts
        .iter()
        .copied()
        .filter(|&place| may_be(place))
        .collect();
    match others[..] {
        [only] => called.or(Some(only)),
        _ => called,
    }
}

/// The unit of this name, as in `Boyz` or `Boyz 2`. Among copies, one that has no such leader yet.
fn named_bodyguard(army: &Army, leader: usize, name: &str) -> Option<usize> {
    let others = || {
        (0..army.units.len())
            .filter(|&place| place != leader && army.units[place].leading.is_none())
    };
    let numbered = name.replace(['[', ']', '#'], " ");
    if let Some(exact) = others().find(|&place| {
        army.label(place) != army.units[place].unit.name
            && names::same(&army.label(place), &numbered)
    }) {
        return Some(exact);
    }
    let likeness = |place: usize| names::likeness(name, &army.units[place].unit.name);
    let best = others()
        .map(likeness)
        .max()
        .filter(|&best| best != Likeness::Unlike)?;
    others()
        .filter(|&place| likeness(place) == best)
        .min_by_key(|&place| army.leaders_of(place).count())
}
