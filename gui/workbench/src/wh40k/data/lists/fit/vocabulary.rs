//! The names that a datasheet knows, and which of them a listed name means.

use crate::base::names::{self, Likeness};
use crate::wh40k::data::bsdata::{Availability, Offer, Sort};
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
    offer: usize,
}

pub(super) struct Vocabulary<'a> {
    pub(super) offers: &'a [Offer],
    terms: Vec<Term>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(offers: &'a [Offer]) -> Self {
        let mut terms = Vec::new();
        for (place, offer) in offers.iter().enumerate() {
            if lineage(offers, place).all(|above| offers[above].availability != Availability::Never)
                || offer.sort == Sort::Enhancement
            {
                terms.extend(
                    names_of(offer, place == 0)
                        .into_iter()
                        .map(|(name, role)| Term {
                            key: names::singular(name),
                            name: name.to_owned(),
                            role,
                            offer: place,
                        }),
                );
            }
        }
        terms.retain(|term| !term.key.is_empty());
        // Where a name has several roles, the first one counts.
        terms.sort_by_key(|term| term.role);
        Self { offers, terms }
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
            .any(|term| term.role == Role::Wargear && !self.offer_of(term).weapons.is_empty());
        let named: Vec<usize> = namesakes()
            .filter(|term| term.role == Role::Wargear || term.role == Role::Mention && !is_weapon)
            .map(|term| term.offer)
            .unique()
            .collect();
        let holds_another = |offer: usize| {
            named.iter().any(|&other| {
                other != offer && lineage(self.offers, other).any(|above| above == offer)
            })
        };
        let carries_it = |offer: usize| {
            self.offers[offer]
                .weapons
                .iter()
                .any(|row| names::singular(row.weapon_name()) == key)
        };
        named
            .iter()
            .copied()
            .filter(|&offer| carries_it(offer) || !holds_another(offer))
            .collect()
    }

    /// The weapons that the unit has unless it chooses others.
    pub(super) fn default_weapons(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| {
            let is_default = lineage(self.offers, term.offer).all(|place| {
                let offer = &self.offers[place];
                offer.usual > 0
                    || offer.fills_group
                    || offer.sort == Sort::Group
                    || offer.parent.is_none()
            });
            term.role == Role::Wargear && is_default && !self.offer_of(term).weapons.is_empty()
        })
    }

    /// The weapons that every bundle of a name holds, and how many of each.
    pub(super) fn weapons_in(&self, bundle_key: &str) -> Vec<(&Term, u32)> {
        let contents = |offer: usize| -> Vec<(String, u32)> {
            let children = self.offers[offer]
                .children
                .clone()
                .map(|child| &self.offers[child]);
            children
                .filter(|child| {
                    child.sort == Sort::Wargear && child.limits.min > 0 && !child.weapons.is_empty()
                })
                .map(|child| {
                    (
                        names::singular(&child.name),
                        child.limits.min.min(MOST_IN_A_BUNDLE),
                    )
                })
                .collect()
        };
        let each: Vec<_> = self.giving(bundle_key).into_iter().map(contents).collect();
        let common = each
            .first()
            .into_iter()
            .flatten()
            .filter(|content| each.iter().all(|other| other.contains(content)));
        common
            .filter(|(key, _)| key != bundle_key)
            .filter_map(|(key, count)| {
                Some((
                    self.terms
                        .iter()
                        .find(|term| term.key == *key && term.role == Role::Wargear)?,
                    *count,
                ))
            })
            .collect()
    }

    pub(super) fn offer_of(&self, term: &Term) -> &'a Offer {
        &self.offers[term.offer]
    }
}

/// An option and those above it.
pub(super) fn lineage(offers: &[Offer], place: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(place), |&place| offers[place].parent)
}

fn names_of(offer: &Offer, is_root: bool) -> Vec<(&str, Role)> {
    let name = offer.name.as_str();
    let mut all = match offer.sort {
        Sort::Group => return vec![(name, Role::Group)],
        Sort::Enhancement => return vec![(name, Role::Enhancement)],
        Sort::Model | Sort::Reserve => {
            vec![(name, Role::Model), (without_wargear(name), Role::Model)]
        }
        Sort::Wargear if is_root => vec![(name, Role::Model)],
        Sort::Wargear => vec![(name, Role::Wargear)],
    };
    let own_role = all[0].1;
    all.extend(offer.aliases.iter().map(|alias| (alias.as_str(), own_role)));
    all.extend(
        offer
            .profiles
            .iter()
            .map(|profile| (profile.name.as_str(), Role::Model)),
    );
    for weapon in &offer.weapons {
        all.push((weapon.weapon_name(), Role::Wargear));
    }
    all.extend(
        offer
            .abilities
            .iter()
            .map(|ability| (ability.as_str(), Role::Mention)),
    );
    if !is_root {
        // `Hammer and shield` may be one option, with no entry for the shield.
        let contents = match offer.sort {
            Sort::Wargear => name,
            _ => name[without_wargear(name).len()..]
                .trim_start_matches(" w/")
                .trim_start_matches(" with "),
        };
        all.extend(
            joined_parts(contents)
                .into_iter()
                .map(|part| (part, Role::Mention)),
        );
    }
    all
}
