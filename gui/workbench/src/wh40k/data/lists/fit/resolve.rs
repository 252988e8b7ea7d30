//! Decides what each item of a unit is: a model, some wargear, or nothing that the datasheet has.

use super::vocabulary::{Role, Term, Vocabulary};
use crate::base::names::{self, Likeness};
use crate::wh40k::data::lists::listed::{Form, Item};
use crate::wh40k::data::lists::text::tokens;
use crate::wh40k::data::lists::text::words::joined_parts;
use crate::wh40k::wording::without_wargear;
use itertools::Itertools;
use std::collections::HashSet;

const WARGEAR: [Role; 2] = [Role::Wargear, Role::Mention];
/// No name in a catalogue has more commas.
const MOST_JOINED: usize = 3;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Model,
    /// Wargear, by the datasheet's name for it.
    Wargear(Term),
    /// It only groups its parts.
    Label,
    Unknown,
}

/// An item, with what it means.
#[derive(Clone, Debug)]
pub(super) struct Resolved {
    pub(super) name: String,
    pub(super) line: Option<usize>,
    pub(super) form: Form,
    pub(super) count: Option<u32>,
    pub(super) meaning: Meaning,
    /// Whether its name is unknown here, and a weapon's on another datasheet.
    pub(super) is_another_weapon: bool,
    pub(super) parts: Vec<Resolved>,
}

pub(super) struct Resolver<'a> {
    vocabulary: &'a Vocabulary<'a>,
    /// The keys that the list names exactly. A name that is only like one means something else.
    claimed: HashSet<String>,
    is_another_weapon: &'a dyn Fn(&str) -> bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(
        vocabulary: &'a Vocabulary<'a>,
        items: &[Item],
        is_another_weapon: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        let mut resolver = Self {
            vocabulary,
            claimed: HashSet::new(),
            is_another_weapon,
        };
        resolver.claim(items);
        resolver
    }

    fn claim(&mut self, items: &[Item]) {
        for item in items {
            self.claimed.insert(names::singular(&item.name));
            self.claim(&item.parts);
        }
    }

    pub(super) fn resolve(&self, items: &[Item]) -> Vec<Resolved> {
        let mut resolved = Vec::new();
        let mut rest = items;
        while !rest.is_empty() {
            let (item, used) = match (self.rejoined(rest), summary_length(rest)) {
                (Some(rejoined), _) => rejoined,
                (None, 0) => (rest[0].clone(), 1),
                (None, summary) => {
                    rest = &rest[summary..];
                    continue;
                }
            };
            rest = &rest[used..];
            if self.starts_next_model(&resolved, &item, rest) {
                resolved.push(self.as_meaning(&item, Meaning::Model));
            } else {
                resolved.extend(self.one(&item, rest));
            }
        }
        resolved
    }

    /// `Gun and axe` may name both a model and a champion's bundle. Where a list has lost its
    /// indentation, it is the model if the one before already has its wargear.
    fn starts_next_model(&self, earlier: &[Resolved], item: &Item, later: &[Item]) -> bool {
        let is_bare_model =
            |item: &Resolved| matches!(item.meaning, Meaning::Model) && item.parts.is_empty();
        let last_has_wargear =
            earlier.iter().any(is_bare_model) && !earlier.last().is_some_and(is_bare_model);
        last_has_wargear
            && item.parts.is_empty()
            && self.vocabulary.has_model(&item.name)
            && self.is_spelled_out(&self.pieces(item), item, later)
    }

    /// The first few items as one, where the datasheet has a name with commas in it.
    fn rejoined(&self, items: &[Item]) -> Option<(Item, usize)> {
        let on_one_line = items
            .iter()
            .take(MOST_JOINED)
            .take_while(|item| item.line == items[0].line)
            .count();
        (2..=on_one_line).rev().find_map(|used| {
            let name = items[..used].iter().map(|item| &item.name).join(", ");
            let term = self
                .vocabulary
                .exact(&name, &[Role::Wargear, Role::Model])?;
            let item = Item {
                count: items[0].count,
                full_name: name.clone(),
                name,
                ..items[used - 1].clone()
            };
            // After a colon or in brackets, `Gun, Axe` is two weapons, though a champion's bundle is called so too.
            let is_each_known = items[..used].iter().all(|piece| {
                matches!(piece.form, Form::Inline | Form::Bracketed)
                    && piece.parts.is_empty()
                    && self
                        .vocabulary
                        .exact(&piece.name, &[Role::Wargear])
                        .is_some()
            });
            (term.name.contains(',') && !is_each_known).then_some((item, used))
        })
    }

    /// What an item stands for. `later` are the items that follow it.
    fn one(&self, item: &Item, later: &[Item]) -> Vec<Resolved> {
        if item.form == Form::Bearers {
            return vec![self.as_meaning(item, Meaning::Label)];
        }
        if item.full_name != item.name
            && item.parts.iter().any(|part| part.form == Form::Bracketed)
            && let Some(meaning) = self.exactly(&item.full_name, item)
        {
            let mut whole = Item {
                name: item.full_name.clone(),
                ..item.clone()
            };
            whole.parts.retain(|part| part.form != Form::Bracketed);
            return vec![self.as_meaning(&whole, meaning)];
        }
        // A model may be called after the one weapon that follows it.
        let is_repeated = later
            .first()
            .is_some_and(|next| next.line != item.line && names::same(&next.name, &item.name));
        let whole = |meaning| vec![self.as_meaning(item, meaning)];
        if is_repeated && self.vocabulary.has_model(&item.name) {
            return whole(Meaning::Model);
        }
        if let Some(meaning) = self.exactly(&item.name, item) {
            return whole(meaning);
        }
        let pieces = self.pieces(item);
        if self.is_model_named_for_its_wargear(&pieces, later) {
            return whole(Meaning::Model);
        }
        if self.is_spelled_out(&pieces, item, later) {
            return whole(Meaning::Label);
        }
        let is_exact = |piece: &Item| self.exactly(&piece.name, piece).is_some();
        let is_all_known = !pieces.is_empty() && pieces.iter().all(is_exact);
        if is_all_known && !(item.has_wargear() && pieces.len() > 1) {
            return self.resolve(&pieces);
        }
        let is_known = |piece: &Item| is_exact(piece) || self.by_likeness(piece).is_some();
        match self.by_likeness(item) {
            // A name that has another's words and more may be two things.
            Some((meaning, likeness))
                if likeness > Likeness::Longer
                    || pieces.is_empty()
                    || matches!(meaning, Meaning::Model) && item.has_wargear() =>
            {
                whole(meaning)
            }
            _ if !item.has_wargear() && pieces.iter().any(is_known) => self.resolve(&pieces),
            _ if item.has_wargear() && item.count.is_some() => whole(Meaning::Model),
            _ => {
                whole((self.left_to_fill(item).cloned()).map_or(Meaning::Unknown, Meaning::Wargear))
            }
        }
    }

    /// The one default weapon that the list does not name, and that this item is partly called after.
    fn left_to_fill(&self, item: &Item) -> Option<&Term> {
        let is_named = |term: &Term| self.claimed.contains(&term.key);
        // In a list that names no weapon of the datasheet, every one is left to fill.
        if item.form == Form::Loose || !self.vocabulary.default_weapons().any(is_named) {
            return None;
        }
        self.vocabulary
            .default_weapons()
            .filter(|term| !is_named(term) && self.may_be_renamed(&item.name, &term.name))
            .unique_by(|term| &term.key)
            .exactly_one()
            .ok()
    }

    /// Another datasheet's weapon needs more in common, or a heavy flamer would pass for a heavy bolter.
    pub(super) fn may_be_renamed(&self, name: &str, weapon: &str) -> bool {
        let words = names::stems(name);
        let weapon_words = names::stems(weapon);
        let shared: Vec<&String> = words
            .iter()
            .filter(|word| weapon_words.contains(word))
            .collect();
        if (self.is_another_weapon)(name) {
            let is_same_sort = words.last() == weapon_words.last();
            is_same_sort && shared.len() > 1 && names::likeness(name, weapon) == Likeness::Unlike
        } else {
            shared
                .iter()
                .any(|word| word.len() > 3 && *word != "weapon")
        }
    }

    fn as_meaning(&self, item: &Item, meaning: Meaning) -> Resolved {
        let mut parts = self.resolve(&item.parts);
        // A remark such as `(Aura)` names nothing.
        parts.retain(|part| {
            part.form != Form::Bracketed
                || part.count.is_some()
                || !matches!(part.meaning, Meaning::Unknown)
        });
        // A model's name may sum up in brackets the wargear that follows it.
        if matches!(meaning, Meaning::Model) && item.has_wargear() {
            parts.retain(|part| part.form != Form::Bracketed);
        }
        let mut name = item.name.clone();
        if matches!(meaning, Meaning::Unknown)
            && let Some(value) = &item.value
        {
            // It is reported as one line, and not piece by piece.
            name = format!("{name}: {value}");
            parts.retain(|part| {
                part.form != Form::Inline || !matches!(part.meaning, Meaning::Unknown)
            });
        }
        Resolved {
            name,
            line: item.line,
            form: item.form,
            count: item.count,
            is_another_weapon: matches!(meaning, Meaning::Unknown)
                && (self.is_another_weapon)(&item.name),
            meaning,
            parts,
        }
    }

    fn exactly(&self, name: &str, item: &Item) -> Option<Meaning> {
        let wargear = self.vocabulary.exact(name, &WARGEAR);
        let is_model = self.vocabulary.has_model(name);
        match wargear {
            Some(term) if !is_model || term.role == Role::Wargear && !item.has_wargear() => {
                Some(Meaning::Wargear(term.clone()))
            }
            _ if is_model => Some(Meaning::Model),
            _ => self
                .vocabulary
                .exact(name, &[Role::Group])
                .filter(|_| item.has_wargear() && item.count.is_none())
                .map(|_| Meaning::Label),
        }
    }

    fn by_likeness(&self, item: &Item) -> Option<(Meaning, Likeness)> {
        let model = self
            .vocabulary
            .nearest(&item.name, &[Role::Model], |_| true);
        let is_free = |term: &Term| {
            !self.claimed.contains(&term.key)
                || names::likeness(&item.name, &term.name) == Likeness::Misspelt
        };
        let wargear = self
            .vocabulary
            .nearest(&item.name, &WARGEAR, is_free)
            .filter(|&(term, likeness)| {
                let is_weapon = !self.vocabulary.option_of(term).weapons.is_empty();
                // A longer name than a weapon's or an ability's may be another weapon, unless it only adds its owner.
                let may_hide_a_weapon = is_weapon || term.role == Role::Mention;
                let without_owner = item
                    .name
                    .split_once(['\'', '’'])
                    .map(|(_, rest)| names::singular(rest));
                likeness > Likeness::Longer
                    || !may_hide_a_weapon
                    || without_owner.as_ref() == Some(&term.key)
                    || term.role == Role::Wargear && !(self.is_another_weapon)(&item.name)
            });
        let has_model_shape = item.has_wargear();
        match (model, wargear) {
            (Some((_, as_model)), Some((term, as_wargear)))
                if has_model_shape || as_model > as_wargear || is_owner(&item.name, &term.name) =>
            {
                Some((Meaning::Model, as_model))
            }
            (_, Some((term, likeness))) if !has_model_shape || likeness == Likeness::Misspelt => {
                Some((Meaning::Wargear(term.clone()), likeness))
            }
            // `Runtherd tools` has the words of a model's name, and is no model.
            (Some((_, likeness)), _) if has_model_shape || likeness > Likeness::Longer => {
                Some((Meaning::Model, likeness))
            }
            _ => None,
        }
    }

    /// The names that a text joins. One of the joints may be inside a name, as in `Axe and teeth and claws`.
    fn joined_names<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let mut spans = Vec::new();
        let mut searched = 0;
        for part in joined_parts(text) {
            let start = searched + text[searched..].find(part).unwrap_or(0);
            searched = start + part.len();
            spans.push(start..searched);
        }
        let mut names = Vec::new();
        let mut rest = &spans[..];
        while let Some(first) = rest.first() {
            let pair = rest.get(1).map(|second| &text[first.start..second.end]);
            let is_one_name =
                |name: &&str| spans.len() > 2 && self.vocabulary.exact(name, &WARGEAR).is_some();
            let pair = pair.filter(is_one_name);
            names.push(pair.unwrap_or(&text[first.clone()]));
            rest = &rest[if pair.is_some() { 2 } else { 1 }..];
        }
        names
    }

    /// The things that an item joins with "and", or counts with a plain number. Any other has none.
    fn pieces(&self, item: &Item) -> Vec<Item> {
        let mut pieces = Vec::new();
        for text in self.joined_names(&item.name) {
            let (own, name) = tokens::counted_in_any_way(text);
            // `2x A and 1x B` counts each; `2x 2 A` and `2x A and B` count the whole.
            let is_counted_apart = !pieces.is_empty() && tokens::counted(text).0.is_some();
            let count = match (item.count, own) {
                (Some(whole), Some(own)) if !is_counted_apart => Some(whole.saturating_mul(own)),
                (whole, own) => own.or(whole),
            };
            pieces.push(Item {
                count,
                ..Item::new(name, item.form, item.line)
            });
        }
        match &pieces[..] {
            [only] if only.name == item.name => Vec::new(),
            [only] => vec![Item {
                parts: item.parts.clone(),
                ..only.clone()
            }],
            _ => pieces,
        }
    }

    /// Whether a line such as `Veteran w/ knife` is followed by that knife, and so is only a model.
    fn is_model_named_for_its_wargear(&self, pieces: &[Item], later: &[Item]) -> bool {
        let is_model = |item: &Item| self.vocabulary.has_model(without_wargear(&item.name));
        let [model, wargear @ ..] = pieces else {
            return false;
        };
        let follows = |piece: &Item| {
            let mut own = later.iter().take_while(|item| !is_model(item));
            own.any(|item| names::likeness(&piece.name, &item.name) >= Likeness::Shorter)
        };
        is_model(model) && !wargear.is_empty() && wargear.iter().all(follows)
    }

    /// Whether a bundle is followed by its contents, and so adds nothing to them.
    fn is_spelled_out(&self, pieces: &[Item], bundle: &Item, later: &[Item]) -> bool {
        let contents = if bundle.parts.is_empty() {
            &later[..pieces.len().min(later.len())]
        } else {
            &bundle.parts[..]
        };
        let is_among_contents = |piece: &Item| {
            contents.iter().any(|item| {
                names::likeness(&piece.name, &item.name) >= Likeness::Shorter
                    && (!bundle.parts.is_empty()
                        || item.count.unwrap_or(1) == piece.count.unwrap_or(1))
            })
        };
        !pieces.is_empty() && pieces.iter().all(is_among_contents)
    }
}

/// Whether some wargear is called after this bearer, as a `Herald's standard` is.
fn is_owner(name: &str, wargear: &str) -> bool {
    wargear
        .split_once(['\'', '’'])
        .is_some_and(|(owner, _)| names::same(owner, name))
}

/// The items of a first line such as `Axe, Gun, and Shield`, if the next lines name each again.
fn summary_length(items: &[Item]) -> usize {
    let on_first_line = items
        .iter()
        .take_while(|item| item.line == items[0].line)
        .count();
    let (summary, later) = items.split_at(on_first_line);
    let next = || later.iter().take(on_first_line);
    let is_named_again = |item: &Item| {
        item.parts.is_empty()
            && next().any(|other| names::singular(&other.name) == names::singular(&item.name))
    };
    let has_lines_of_their_own = next().map(|item| item.line).all_unique();
    if on_first_line > 1 && has_lines_of_their_own && summary.iter().all(is_named_again) {
        on_first_line
    } else {
        0
    }
}
