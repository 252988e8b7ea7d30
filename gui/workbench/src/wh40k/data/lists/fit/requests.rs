//! Adds up what a list asks of a unit: how many models, and how much of each piece of wargear.

use super::resolve::{Meaning, Resolved};
use super::vocabulary::{Role, Term, Vocabulary};
use crate::base::names::{self, Likeness};
use crate::wh40k::data::bsdata::{OptionKind, UnitOption};
use crate::wh40k::data::lists::listed::Form;
use crate::wh40k::data::lists::text::words::Counting;
use crate::wh40k::wording::without_wargear;
use itertools::Itertools;
use std::collections::HashMap;

const MOST_OF_ONE: u32 = 1000;

/// One way to read the numbers of a unit's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    pub(super) inline: Counting,
    /// Whether wargear on lines of its own is for each model above it, as people often type it.
    pub(super) lines_per_model: bool,
    /// Whether a counted line is a model if it names nothing on the datasheet, or both a model and wargear.
    pub(super) unknowns_are_models: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Weapon,
    /// An option with no weapon of its own.
    Gear,
    /// Something that the datasheet only mentions. It steers the fit, and fails only if the unit has none.
    Mention,
    Model,
}

/// How many of one model or one piece of wargear a list asks for.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) name: String,
    pub(super) key: String,
    pub(super) kind: Kind,
    pub(super) count: u32,
    /// Fewer than `count`, where wargear follows a whole unit's name and may be for one model.
    pub(super) at_least: u32,
    /// Whether the list gives it a number, which is then for one model or for the whole unit.
    pub(super) is_counted: bool,
    /// The options that each give one.
    pub(super) options: Vec<usize>,
    /// The requests of the models that it is listed under.
    pub(super) bearers: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Requests {
    pub(super) all: Vec<Request>,
    /// The models that the items add up to.
    pub(super) models: u32,
    /// The models of lines such as `5 with`, where no line names them.
    pub(super) bearers: u32,
    /// Whether the unit's own line has a weapon, and so may stand for one more model.
    pub(super) has_own_weapon: bool,
    pub(super) unknown: Vec<Resolved>,
    /// The unknown names that this reading counts as models.
    pub(super) taken_for_models: Vec<String>,
}

/// What the items of one parent are under.
#[derive(Clone, Copy)]
struct Above {
    /// The number of models or bundles that each of them is for.
    times: u32,
    bearer: Option<usize>,
    is_unit: bool,
}

impl Above {
    /// For the items under a model, a bundle or a label.
    fn part(times: u32, bearer: Option<usize>) -> Self {
        Self {
            times,
            bearer,
            is_unit: false,
        }
    }
}

struct Adder<'a> {
    vocabulary: &'a Vocabulary<'a>,
    reading: Reading,
    requests: Requests,
    /// In a list that has lost its indentation, wargear belongs to the last model named.
    last_model: Option<usize>,
}

impl Requests {
    /// `size` is the number of models that the unit's own line stands for.
    pub(super) fn of(
        items: &[Resolved],
        size: u32,
        reading: Reading,
        vocabulary: &Vocabulary<'_>,
    ) -> Self {
        let mut adder = Adder {
            vocabulary,
            reading,
            requests: Self::default(),
            last_model: None,
        };
        let unit = Above {
            times: size,
            bearer: None,
            is_unit: true,
        };
        adder.add_all(items, unit);
        let mut requests = adder.requests;
        requests.share_out_models(vocabulary.options);
        requests.cover_bundles(vocabulary);
        requests
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Request> + Clone {
        self.all.iter().filter(move |request| request.kind == kind)
    }

    pub(super) fn names_weapons(&self) -> bool {
        self.of_kind(Kind::Weapon).next().is_some()
    }

    /// A list may spell out only some of its bundles. What the others always hold is requested as well.
    fn cover_bundles(&mut self, vocabulary: &Vocabulary<'_>) {
        let mut held: HashMap<&str, u32> = HashMap::new();
        for bundle in self.of_kind(Kind::Gear) {
            for (content, each) in vocabulary.weapons_in(&bundle.key) {
                let total = held.entry(&content.key).or_default();
                *total = total.saturating_add(bundle.at_least.saturating_mul(each));
            }
        }
        for request in self
            .all
            .iter_mut()
            .filter(|request| request.kind == Kind::Weapon)
        {
            let implied = held
                .get(request.key.as_str())
                .map_or(0, |&total| total.min(MOST_OF_ONE));
            request.count = request.count.max(implied);
            request.at_least = request.at_least.max(implied);
        }
    }

    /// Gives each model of the datasheet to the listed model that it is most like.
    fn share_out_models(&mut self, options: &[UnitOption]) {
        let lines = (self.all.iter())
            .positions(|request| request.kind == Kind::Model)
            .collect_vec();
        let models = (options.iter())
            .positions(|option| option.kind == OptionKind::Model)
            .collect_vec();
        for &model in &models {
            let scores = lines
                .iter()
                .map(|&line| (resemblance(&self.all[line].name, &options[model]), line));
            if let Some((1.., line)) = scores.rev().max_by_key(|&(score, _)| score) {
                self.all[line].options.push(model);
            }
        }
        // `Ancient` is the model with the Ancient's banner, though that is called a Paladin too.
        for &line in &lines {
            if !self.all[line].options.is_empty() {
                continue;
            }
            let name = self.all[line].name.clone();
            let Some(&model) = models
                .iter()
                .find(|&&model| names::likeness(&name, &options[model].name) >= Likeness::Shorter)
            else {
                continue;
            };
            for &other in &lines {
                if self.all[other].options.len() > 1 {
                    self.all[other].options.retain(|&option| option != model);
                }
            }
            self.all[line].options.push(model);
        }
    }
}

/// How much a listed name is like a model, from 0 for not at all.
fn resemblance(name: &str, model: &UnitOption) -> u8 {
    if names::likeness(name, &model.name) == Likeness::Same {
        return 20;
    }
    // A name that says what the model carries means no model that carries something else.
    let by_name = 3 * names::likeness(name, without_wargear(&model.name)) as u8;
    let by_name = if without_wargear(name) == name {
        by_name
    } else {
        by_name.min(1)
    };
    let by_profile = model
        .profiles
        .iter()
        .map(|profile| 2 * names::likeness(name, &profile.name) as u8)
        .max();
    by_name.max(by_profile.unwrap_or(0))
}

impl Adder<'_> {
    fn add_all(&mut self, items: &[Resolved], above: Above) {
        for (index, item) in items.iter().enumerate() {
            let is_on_shared_line = item.count.is_none()
                && items.iter().filter(|other| other.line == item.line).count() > 1;
            let may_be_model = self.reading.unknowns_are_models
                && item.form == Form::Line
                && (item.count.is_some() || !item.parts.is_empty());
            match &item.meaning {
                // Exporters repeat a model's name among its own wargear.
                Meaning::Model if is_on_shared_line && item.parts.is_empty() => {}
                Meaning::Model
                    if !above.is_unit && item.form != Form::Line && above.bearer.is_some() =>
                {
                    self.add_all(&item.parts, above)
                }
                // What is listed under a model is no further model, however like one it sounds.
                Meaning::Model
                    if above.bearer.is_some()
                        && item.parts.is_empty()
                        && !self.vocabulary.has_model(&item.name) =>
                {
                    self.requests.unknown.push(item.clone())
                }
                Meaning::Model => self.add_model(item),
                Meaning::Unknown if may_be_model && above.is_unit && !item.is_another_weapon => {
                    self.requests.taken_for_models.push(item.name.clone());
                    self.add_model(item)
                }
                Meaning::Wargear(term)
                    if may_be_model && self.is_a_model_too(term, &items[index + 1..]) =>
                {
                    self.add_model(item)
                }
                Meaning::Wargear(term) => {
                    self.add_wargear(item, term, above);
                    self.add_unlisted_contents(item, term, items, above);
                }
                Meaning::Label | Meaning::Unknown => self.add_label(item, above),
            }
        }
    }

    /// Whether a model has this name, and no weapon would be lost by reading it so.
    fn is_a_model_too(&self, term: &Term, later: &[Resolved]) -> bool {
        let is_named_again = later
            .iter()
            .any(|item| names::singular(&item.name) == term.key);
        self.vocabulary.has_model(&term.name)
            && (is_named_again || self.vocabulary.option_of(term).weapons.is_empty())
    }

    fn add_model(&mut self, item: &Resolved) {
        let count = item.count.unwrap_or(1).min(MOST_OF_ONE);
        let only_groups_models = !item.parts.is_empty()
            && item
                .parts
                .iter()
                .all(|part| matches!(part.meaning, Meaning::Model) && part.count.is_some());
        let is_reserve = self.vocabulary.options.iter().any(|option| {
            option.kind == OptionKind::Reserve && names::same(&option.name, &item.name)
        });
        if only_groups_models || is_reserve {
            return self.add_all(&item.parts, Above::part(count, None));
        }
        let request = self.request(&item.name, &names::singular(&item.name), Kind::Model);
        self.requests.all[request].count += count;
        self.requests.models += count;
        self.last_model = Some(request);
        self.add_all(&item.parts, Above::part(count, Some(request)));
    }

    fn add_wargear(&mut self, item: &Resolved, term: &Term, above: Above) {
        let options = self.vocabulary.giving(&term.key);
        let has_weapon = options
            .iter()
            .any(|&option| !self.vocabulary.options[option].weapons.is_empty());
        let kind = match term.role {
            Role::Wargear if has_weapon => Kind::Weapon,
            Role::Wargear => Kind::Gear,
            Role::Mention | Role::Enhancement | Role::Model | Role::Group => Kind::Mention,
        };
        let total = self.total(item, above);
        let is_on_unit_line = above.is_unit && item.form == Form::Inline;
        self.requests.has_own_weapon |= is_on_unit_line && kind == Kind::Weapon;

        let bearer = above.bearer.or(self.last_model);
        let index = self.request(&term.name, &term.key, kind);
        let request = &mut self.requests.all[index];
        // `Lances` is two where the datasheet's name is `Lance`, if it allows two.
        let is_plural =
            item.count.is_none() && names::fold(&item.name) == names::fold(&term.name) + "s";
        let most = if is_plural { total.max(2) } else { total };
        request.count = (request.count + most).min(MOST_OF_ONE);
        request.is_counted |= item.count.is_some();
        request.at_least += if is_on_unit_line || above.is_unit && item.form == Form::Bracketed {
            item.count.unwrap_or(1).min(total)
        } else {
            total
        };
        request.options = options;
        request.bearers.extend(bearer);

        // `Gun (Gun)` is one gun, and `2 Guns (2x Gun)` two.
        let is_repeat =
            |part: &Resolved| matches!(&part.meaning, Meaning::Wargear(own) if own.key == term.key);
        let repeat = item.parts.iter().find(|part| is_repeat(part));
        // In `2x Guns (2x Gun)`, the first number is part of the bundle's name.
        let times = match (repeat, item.count) {
            (Some(part), Some(count @ 2..))
                if part.count == item.count
                    && part.form == Form::Bracketed
                    && self.reading.inline == Counting::PerModel =>
            {
                total / count
            }
            _ => total,
        };
        if repeat.is_some() {
            request.count = request.count.saturating_sub(total);
            request.at_least = request.at_least.saturating_sub(total);
        }
        self.add_all(&item.parts, Above::part(times, above.bearer));
    }

    /// A bundle's weapons come on top of other models' like weapons, unless they are listed with it.
    fn add_unlisted_contents(
        &mut self,
        bundle: &Resolved,
        term: &Term,
        siblings: &[Resolved],
        above: Above,
    ) {
        let contents = self.vocabulary.weapons_in(&term.key);
        let is_listed = |content: &Term| {
            siblings.iter().any(
                |item| matches!(&item.meaning, Meaning::Wargear(own) if own.key == content.key),
            )
        };
        if term.role != Role::Wargear
            || !bundle.parts.is_empty()
            || contents.iter().any(|(content, _)| is_listed(content))
        {
            return;
        }
        let bundles = self.total(bundle, above);
        let is_for_one_or_all = above.is_unit && bundle.form == Form::Inline && above.times > 1;
        for (content, each) in contents {
            let index = self.request(&content.name, &content.key, Kind::Weapon);
            let request = &mut self.requests.all[index];
            request.options = self.vocabulary.giving(&content.key);
            request.count = (request.count + bundles * each).min(MOST_OF_ONE);
            request.at_least += if is_for_one_or_all {
                each
            } else {
                (bundles * each).min(MOST_OF_ONE)
            };
        }
    }

    fn add_label(&mut self, item: &Resolved, above: Above) {
        if matches!(item.meaning, Meaning::Unknown) {
            self.requests.unknown.push(item.clone());
        }
        let times = match item.form {
            Form::Bearers => item.count.unwrap_or(1).min(MOST_OF_ONE),
            _ if item.count.is_some() || item.form == Form::Inline => self.total(item, above),
            _ if above.is_unit => 1,
            Form::Line | Form::Loose | Form::Inline | Form::Bracketed => above.times,
        };
        if item.form == Form::Bearers && above.is_unit {
            self.requests.bearers += times;
            self.requests.has_own_weapon = true;
        }
        let bearer = above.bearer.or(self.last_model);
        self.add_all(&item.parts, Above::part(times, bearer));
    }

    /// How many of an item the whole unit has.
    fn total(&self, item: &Resolved, above: Above) -> u32 {
        let is_per_model = match item.form {
            Form::Inline | Form::Bracketed => {
                item.count.is_none() || self.reading.inline == Counting::PerModel
            }
            Form::Line | Form::Loose | Form::Bearers => self.reading.lines_per_model,
        };
        let times = if is_per_model { above.times } else { 1 };
        item.count
            .unwrap_or(1)
            .saturating_mul(times)
            .min(MOST_OF_ONE)
    }

    /// The index of a request, which is made if it is new.
    fn request(&mut self, name: &str, key: &str, kind: Kind) -> usize {
        let all = &mut self.requests.all;
        all.iter()
            .position(|request| request.key == key && request.kind == kind)
            .unwrap_or_else(|| {
                all.push(Request {
                    name: name.to_owned(),
                    key: key.to_owned(),
                    kind,
                    count: 0,
                    at_least: 0,
                    is_counted: false,
                    options: Vec::new(),
                    bearers: Vec::new(),
                });
                all.len() - 1
            })
    }
}
