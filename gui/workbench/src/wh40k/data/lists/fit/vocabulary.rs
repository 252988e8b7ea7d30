//! The names that a datasheet knows, and which of them a listed name means.

use crate::base::names::{self, Likeness};
use crate::wh40k::data::bsdata::{Availability, OptionKind, UnitOption};
use crate::wh40k::data::lists::text::words::joined_parts;
use crate::wh40k::wording::without_wargear;
use itertools::Itertools;

const MOST_IN_A_BUNDLE: u32 = 24;

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// An option, or a weapon that one gives.
    Wargear,
    /// An ability, or some of the words of an option's name. No limit is stated for it.
    Mention,
    Enhancement,
    Model,
    Group,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) name: String,
    /// The singular of its name.
    pub(super) key: String,
    pub(super) role: Role,
    option: usize,
}

pub(super) struct Vocabulary<'a> {
    pub(super) options: &'a [UnitOption],
    terms: Vec<Term>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(options: &'a [UnitOption]) -> Self {
        let mut terms = Vec::new();
        for (index, option) in options.iter().enumerate() {
            let is_never = |above: usize| options[above].availability == Availability::Never;
            if lineage(options, index).any(is_never) && option.kind != OptionKind::Enhancement {
                continue;
            }
            for (name, role) in names_of(option, index == 0) {
                terms.push(Term {
                    key: names::singular(name),
                    name: name.to_owned(),
                    role,
                    option: index,
                });
            }
        }
        terms.retain(|term| !term.key.is_empty());
        // Where a name has several roles, the first one counts.
        terms.sort_by_key(|term| term.role);
        Self { options, terms }
    }

    /// The term with this very name, in one of some roles.
    pub(super) fn exact(&self, name: &str, roles: &[Role]) -> Option<&Term> {
        let key = names::singular(name);
        self.terms
            .iter()
            .find(|term| term.key == key && roles.contains(&term.role))
    }

    pub(super) fn has_model(&self, name: &str) -> bool {
        self.exact(name, &[Role::Model]).is_some()
    }

    pub(super) fn has_model_or_wargear(&self, name: &str) -> bool {
        self.exact(name, &[Role::Wargear, Role::Model]).is_some()
    }

    /// The term that is most like a name, among those that `is_free` accepts. Of two that are as
    /// like, the one with fewer other words; if that leaves two, neither.
    pub(super) fn nearest(
        &self,
        name: &str,
        roles: &[Role],
        is_free: impl Fn(&Term) -> bool,
    ) -> Option<(&Term, Likeness)> {
        let terms = self
            .terms
            .iter()
            .filter(|term| roles.contains(&term.role) && is_free(term))
            .unique_by(|term| &term.key);
        let words = names::stems(name).len();
        let best = terms
            .map(|term| (term, names::likeness(name, &term.name)))
            .filter(|&(_, likeness)| likeness != Likeness::Unlike)
            .max_set_by_key(|&(term, likeness)| {
                (
                    likeness,
                    term.role == Role::Wargear,
                    std::cmp::Reverse(names::stems(&term.name).len().abs_diff(words)),
                )
            });
        match best[..] {
            [only] => Some(only),
            // Which model it is does not hang on its name alone.
            [first, ..] if first.0.role == Role::Model => Some(first),
            _ => None,
        }
    }

    /// The options that each give one of a term. A bundle gives nothing that is inside it.
    pub(super) fn giving(&self, key: &str) -> Vec<usize> {
        let namesakes = || self.terms.iter().filter(|term| term.key == key);
        // `Blades and claw` may be one weapon, and then gives none of the weapon `Blades`.
        let is_weapon = namesakes()
            .any(|term| term.role == Role::Wargear && !self.option_of(term).weapons.is_empty());
        let named: Vec<usize> = namesakes()
            .filter(|term| term.role == Role::Wargear || term.role == Role::Mention && !is_weapon)
            .map(|term| term.option)
            .unique()
            .collect();
        let holds_another = |option: usize| {
            named.iter().any(|&other| {
                other != option && lineage(self.options, other).any(|above| above == option)
            })
        };
        let carries_it = |option: usize| {
            self.options[option]
                .weapons
                .iter()
                .any(|row| names::singular(row.weapon_name()) == key)
        };
        named
            .iter()
            .copied()
            .filter(|&option| carries_it(option) || !holds_another(option))
            .collect()
    }

    /// The weapons that the unit has unless it chooses others.
    pub(super) fn default_weapons(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| {
            let is_default = lineage(self.options, term.option).all(|index| {
                let option = &self.options[index];
                option.is_default() || option.kind == OptionKind::Group || option.parent.is_none()
            });
            term.role == Role::Wargear && is_default && !self.option_of(term).weapons.is_empty()
        })
    }

    /// The weapons that every bundle of a name holds, and how many of each.
    pub(super) fn weapons_in(&self, bundle_key: &str) -> Vec<(&Term, u32)> {
        let contents = |option: usize| -> Vec<(String, u32)> {
            let children = &self.options[self.options[option].children.clone()];
            let fixed = children.iter().filter(|child| {
                child.kind == OptionKind::Wargear
                    && child.limits.min > 0
                    && !child.weapons.is_empty()
            });
            let count = |child: &UnitOption| child.limits.min.min(MOST_IN_A_BUNDLE);
            fixed
                .map(|child| (names::singular(&child.name), count(child)))
                .collect()
        };
        let each: Vec<_> = self.giving(bundle_key).into_iter().map(contents).collect();
        let mut weapons = Vec::new();
        for content @ (key, count) in each.first().into_iter().flatten() {
            if key != bundle_key && each.iter().all(|other| other.contains(content)) {
                let is_it = |term: &&Term| term.key == *key && term.role == Role::Wargear;
                weapons.extend(self.terms.iter().find(is_it).map(|term| (term, *count)));
            }
        }
        weapons
    }

    pub(super) fn option_of(&self, term: &Term) -> &'a UnitOption {
        &self.options[term.option]
    }
}

/// An option and those above it.
pub(super) fn lineage(options: &[UnitOption], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| options[index].parent)
}

fn names_of(option: &UnitOption, is_root: bool) -> Vec<(&str, Role)> {
    let name = option.name.as_str();
    let mut all = match option.kind {
        OptionKind::Group => return vec![(name, Role::Group)],
        OptionKind::Enhancement => return vec![(name, Role::Enhancement)],
        OptionKind::Model | OptionKind::Reserve => {
            vec![(name, Role::Model), (without_wargear(name), Role::Model)]
        }
        OptionKind::Wargear if is_root => vec![(name, Role::Model)],
        OptionKind::Wargear => vec![(name, Role::Wargear)],
    };
    let own_role = all[0].1;
    all.extend(
        option
            .aliases
            .iter()
            .map(|alias| (alias.as_str(), own_role)),
    );
    for profile in &option.profiles {
        all.push((&profile.name, Role::Model));
    }
    for weapon in &option.weapons {
        all.push((weapon.weapon_name(), Role::Wargear));
    }
    for ability in &option.abilities {
        all.push((ability, Role::Mention));
    }
    if !is_root {
        // `Hammer and shield` may be one option, with no entry for the shield.
        let contents = match option.kind {
            OptionKind::Wargear => name,
            _ => name[without_wargear(name).len()..]
                .trim_start_matches(" w/")
                .trim_start_matches(" with "),
        };
        for part in joined_parts(contents) {
            all.push((part, Role::Mention));
        }
    }
    all
}
