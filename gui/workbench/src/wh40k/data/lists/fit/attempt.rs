//! One reading of a unit's items, fitted to its datasheet.

use super::requests::{Kind, Request, Requests};
use super::search::{Effort, Search, Taken};
use super::vocabulary::lineage;
use crate::base::names;
use crate::wh40k::data::bsdata::{OptionKind, UnitOption, path_below};
use crate::wh40k::units::Choices;

pub(super) struct Attempt {
    pub(super) requests: Requests,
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
        options: &[UnitOption],
        requests: Requests,
        size: Option<u32>,
        effort: &Effort,
    ) -> Self {
        let taken = Search::new(options, &requests.all, size, effort).best();
        let mut totals = vec![0; options.len()];
        add_up(&taken, 1, &mut totals);
        let models =
            (options.iter().zip(&totals)).filter(|(option, _)| option.kind == OptionKind::Model);
        let models = models.map(|(_, total)| total).sum::<u32>().max(1);
        let is_named_bundle = |index: usize| {
            requests.all.iter().any(|request| {
                matches!(request.kind, Kind::Weapon | Kind::Gear)
                    && request.options.contains(&index)
            })
        };
        let is_implied = (0..options.len())
            .map(|index| {
                options[index].kind == OptionKind::Model
                    || lineage(options, index).skip(1).any(is_named_bundle)
            })
            .collect();
        Self {
            requests,
            size,
            taken,
            totals,
            is_implied,
            models,
        }
    }

    /// How many of what is requested the selection has.
    pub(super) fn given(&self, request: &Request) -> u32 {
        request
            .options
            .iter()
            .map(|&option| self.totals[option])
            .sum()
    }

    pub(super) fn missing(&self, request: &Request) -> u32 {
        match request.kind {
            Kind::Weapon | Kind::Gear => request.at_least.saturating_sub(self.given(request)),
            Kind::Mention => (!request.options.is_empty() && self.given(request) == 0).into(),
            Kind::Model => 0,
        }
    }

    pub(super) fn surplus(&self, request: &Request) -> u32 {
        match request.kind {
            Kind::Weapon => {
                let loose = request
                    .options
                    .iter()
                    .filter(|&&option| !self.is_implied[option]);
                loose
                    .map(|&option| self.totals[option])
                    .sum::<u32>()
                    .saturating_sub(request.count)
            }
            Kind::Gear | Kind::Mention | Kind::Model => 0,
        }
    }

    /// The requests with each number as the whole unit's, where it has turned out not to be each model's.
    pub(super) fn with_plain_totals(&self) -> Option<Requests> {
        let is_total =
            |request: &Request| request.is_counted && self.given(request) < request.count;
        let has_too_many =
            |request: &Request| is_total(request) && self.given(request) > request.at_least;
        self.requests.all.iter().any(has_too_many).then(|| {
            let mut requests = self.requests.clone();
            for request in requests.all.iter_mut().filter(|request| is_total(request)) {
                request.count = request.at_least;
            }
            requests
        })
    }

    /// How far it is from the list. With 0, nothing needs a warning but what is unknown.
    pub(super) fn misfit(&self) -> u32 {
        let miscount = self.size.map_or(0, |size| size.abs_diff(self.models));
        let wargear: u32 = self
            .requests
            .all
            .iter()
            .map(|request| self.missing(request) + self.surplus(request))
            .sum();
        miscount.saturating_mul(3).saturating_add(wargear)
    }

    /// The weapons taken that the list names neither themselves, nor by a bundle or a model that
    /// always has them. Each is an option's index, and its total.
    pub(super) fn unnamed_weapons(&self, options: &[UnitOption]) -> Vec<(usize, u32)> {
        self.unnamed(options, |option| !option.weapons.is_empty())
    }

    /// The same of any sort of option.
    pub(super) fn unnamed(
        &self,
        options: &[UnitOption],
        is_wanted: fn(&UnitOption) -> bool,
    ) -> Vec<(usize, u32)> {
        let is_named = |index: usize| {
            self.requests.all.iter().any(|request| {
                let names_its_wargear = request.kind != Kind::Model
                    || request.name.contains("w/")
                        && names::same(&request.name, &options[index].name);
                names_its_wargear
                    && request.kind != Kind::Mention
                    && request.options.contains(&index)
            })
        };
        let is_on_table = |index: usize| {
            lineage(options, index).all(|above| options[above].kind != OptionKind::Reserve)
        };
        let taken = self
            .totals
            .iter()
            .copied()
            .enumerate()
            .filter(|&(index, total)| total > 0 && is_wanted(&options[index]));
        taken
            .filter(|&(index, _)| is_on_table(index) && !lineage(options, index).any(is_named))
            .collect()
    }

    /// The count of every option taken, by its path.
    pub(super) fn choices(&self, options: &[UnitOption]) -> Choices {
        let mut choices = Choices::new();
        add_choices(&self.taken.parts, "", options, &mut choices);
        choices
    }
}

fn add_up(taken: &Taken, times: u32, totals: &mut [u32]) {
    let total = times.saturating_mul(taken.count).min(100_000);
    totals[taken.option] += total;
    for part in &taken.parts {
        add_up(part, total, totals);
    }
}

fn add_choices(parts: &[Taken], parent_path: &str, options: &[UnitOption], choices: &mut Choices) {
    for (index, part) in parts.iter().enumerate() {
        let variant = parts[..=index]
            .iter()
            .filter(|other| other.option == part.option)
            .count();
        let path = path_below(parent_path, &options[part.option].step, variant as u32);
        add_choices(&part.parts, &path, options, choices);
        choices.insert(path, part.count);
    }
}
