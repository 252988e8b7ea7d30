//! One reading of a unit's items, fitted to its datasheet.

use super::search::{Effort, Search, Taken};
use super::vocabulary::lineage;
use super::wishes::{Want, Wish, Wishes};
use crate::base::names;
use crate::wh40k::data::bsdata::{Offer, Sort, path_below};
use crate::wh40k::units::Choices;

pub(super) struct Attempt {
    pub(super) wishes: Wishes,
    /// The models that the list asks for, if it says.
    pub(super) size: Option<u32>,
    taken: Taken,
    /// How many of each option the whole unit has.
    totals: Vec<u32>,
    /// For each option, whether its weapons go without saying: a model's own, or those in a named bundle.
    is_implied: Vec<bool>,
    pub(super) models: u32,
}

impl Attempt {
    pub(super) fn new(
        offers: &[Offer],
        wishes: Wishes,
        size: Option<u32>,
        effort: &Effort,
    ) -> Self {
        let taken = Search::new(offers, &wishes.all, size, effort).best();
        let mut totals = vec![0; offers.len()];
        add_up(&taken, 1, &mut totals);
        let models = offers
            .iter()
            .zip(&totals)
            .filter(|(offer, _)| offer.sort == Sort::Model)
            .map(|(_, total)| total)
            .sum::<u32>()
            .max(1);
        let is_named_bundle = |place: usize| {
            wishes.all.iter().any(|wish| {
                matches!(wish.want, Want::Weapon | Want::Gear) && wish.offers.contains(&place)
            })
        };
        let is_implied = (0..offers.len())
            .map(|place| {
                offers[place].sort == Sort::Model
                    || lineage(offers, place).skip(1).any(is_named_bundle)
            })
            .collect();
        Self {
            wishes,
            size,
            taken,
            totals,
            is_implied,
            models,
        }
    }

    /// How many of what is wished the selection has.
    pub(super) fn given(&self, wish: &Wish) -> u32 {
        wish.offers.iter().map(|&offer| self.totals[offer]).sum()
    }

    pub(super) fn missing(&self, wish: &Wish) -> u32 {
        match wish.want {
            Want::Weapon | Want::Gear => wish.at_least.saturating_sub(self.given(wish)),
            Want::Mention => (!wish.offers.is_empty() && self.given(wish) == 0).into(),
            Want::Model => 0,
        }
    }

    pub(super) fn surplus(&self, wish: &Wish) -> u32 {
        match wish.want {
            Want::Weapon => {
                let loose = wish.offers.iter().filter(|&&offer| !self.is_implied[offer]);
                loose
                    .map(|&offer| self.totals[offer])
                    .sum::<u32>()
                    .saturating_sub(wish.count)
            }
            Want::Gear | Want::Mention | Want::Model => 0,
        }
    }

    /// The wishes with each number as the whole unit's, where it has turned out not to be each model's.
    pub(super) fn with_plain_totals(&self) -> Option<Wishes> {
        let is_total = |wish: &Wish| wish.is_counted && self.given(wish) < wish.count;
        let has_too_many = |wish: &Wish| is_total(wish) && self.given(wish) > wish.at_least;
        self.wishes.all.iter().any(has_too_many).then(|| {
            let mut wishes = self.wishes.clone();
            for wish in wishes.all.iter_mut().filter(|wish| is_total(wish)) {
                wish.count = wish.at_least;
            }
            wishes
        })
    }

    /// How far it is from the list. With 0, nothing needs a warning but what is unknown.
    pub(super) fn misfit(&self) -> u32 {
        let miscount = self.size.map_or(0, |size| size.abs_diff(self.models));
        let wargear: u32 = self
            .wishes
            .all
            .iter()
            .map(|wish| self.missing(wish) + self.surplus(wish))
            .sum();
        miscount.saturating_mul(3).saturating_add(wargear)
    }

    /// The weapons taken that the list names neither themselves, nor by a bundle or a model that
    /// always has them. Each is an option's place, and its total.
    pub(super) fn unnamed_weapons(&self, offers: &[Offer]) -> Vec<(usize, u32)> {
        self.unnamed(offers, |offer| !offer.weapons.is_empty())
    }

    /// The same of any sort of option.
    pub(super) fn unnamed(
        &self,
        offers: &[Offer],
        is_of_the_sort: fn(&Offer) -> bool,
    ) -> Vec<(usize, u32)> {
        let is_named = |place: usize| {
            self.wishes.all.iter().any(|wish| {
                let names_its_wargear = wish.want != Want::Model
                    || wish.name.contains("w/") && names::same(&wish.name, &offers[place].name);
                names_its_wargear && wish.want != Want::Mention && wish.offers.contains(&place)
            })
        };
        let is_on_table =
            |place: usize| lineage(offers, place).all(|above| offers[above].sort != Sort::Reserve);
        let taken = self
            .totals
            .iter()
            .copied()
            .enumerate()
            .filter(|&(place, total)| total > 0 && is_of_the_sort(&offers[place]));
        taken
            .filter(|&(place, _)| is_on_table(place) && !lineage(offers, place).any(is_named))
            .collect()
    }

    /// The count of every option taken, by its path.
    pub(super) fn choices(&self, offers: &[Offer]) -> Choices {
        let mut choices = Choices::new();
        add_choices(&self.taken.parts, "", offers, &mut choices);
        choices
    }
}

fn add_up(taken: &Taken, times: u32, totals: &mut [u32]) {
    let total = times.saturating_mul(taken.count).min(100_000);
    totals[taken.offer] += total;
    for part in &taken.parts {
        add_up(part, total, totals);
    }
}

fn add_choices(parts: &[Taken], parent_path: &str, offers: &[Offer], choices: &mut Choices) {
    for (place, part) in parts.iter().enumerate() {
        let variant = parts[..=place]
            .iter()
            .filter(|other| other.offer == part.offer)
            .count();
        let path = path_below(parent_path, &offers[part.offer].step, variant as u32);
        add_choices(&part.parts, &path, offers, choices);
        choices.insert(path, part.count);
    }
}
