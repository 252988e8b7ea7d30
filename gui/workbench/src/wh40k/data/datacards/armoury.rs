//! Every weapon and every piece of wargear on a datasheet, found by the names that its sentences use.

use super::format::{Ability, MOST_PARTS, Sheet, Weapon};
use super::nodes;
use crate::base::names::{self, Likeness};
use crate::wh40k::data::tree::{Key, Node};
use crate::wh40k::units::{ClauseSpec, Source};
use crate::wh40k::wording::{Readings, leading_number, readable};
use itertools::Itertools;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use wargauge_kernel::attack::rules::Recipient;
use wargauge_kernel::attack::{Adjust, Change};

/// Options that overlap multiply, so a datasheet's tree has a bound, which no real one nears.
const MOST_WORK: usize = 5000;

/// Some of one piece of wargear, by the datasheet's name for it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) count: u32,
}

impl Item {
    /// Its id among a model's wargear, and the mark by which tests count it.
    pub(super) fn key(&self) -> String {
        names::singular(&self.name)
    }
}

/// One name. It may be both a gun's and a melee weapon's.
#[derive(Default)]
struct Piece<'a> {
    name: String,
    gun: Option<&'a Weapon>,
    melee: Option<&'a Weapon>,
    ability: Option<&'a Ability>,
    price: u32,
}

impl Piece<'_> {
    fn is_weapon(&self) -> bool {
        self.gun.is_some() || self.melee.is_some()
    }
}

pub(super) struct Armoury<'a> {
    pieces: Vec<Piece<'a>>,
    readings: &'a Readings,
    /// The pieces that are in the tree already.
    placed: RefCell<HashSet<String>>,
    /// How many options and profiles have been made.
    work: Cell<usize>,
}

impl<'a> Armoury<'a> {
    pub(super) fn of(sheet: &'a Sheet, readings: &'a Readings) -> Self {
        let mut armoury = Self {
            pieces: Vec::new(),
            readings,
            placed: RefCell::default(),
            work: Cell::new(0),
        };
        // A second entry of one name and kind is another model's copy of it.
        for gun in sheet.ranged_weapons.iter().take(MOST_PARTS) {
            armoury.piece_for(weapon_name(gun)).gun.get_or_insert(gun);
        }
        for melee in sheet.melee_weapons.iter().take(MOST_PARTS) {
            let piece = armoury.piece_for(weapon_name(melee));
            piece.melee.get_or_insert(melee);
        }
        for ability in sheet.abilities.wargear.iter().take(MOST_PARTS) {
            armoury.piece_for(names::untagged(&ability.name)).ability = Some(ability);
        }
        let groups = sheet.wargear_options.iter();
        let listed: Vec<_> = groups
            .flat_map(|group| &group.options)
            .take(MOST_PARTS)
            .collect();
        armoury.take_names(&listed.iter().map(|own| &*own.name).unique().collect_vec());
        for option in listed {
            let piece = armoury.piece_for(&option.name);
            piece.price = piece.price.max(leading_number(&option.cost).unwrap_or(0));
        }
        armoury
    }

    fn piece_for(&mut self, name: &str) -> &mut Piece<'a> {
        let key = names::singular(name);
        let known = (self.pieces.iter()).position(|piece| names::singular(&piece.name) == key);
        let index = known.unwrap_or_else(|| {
            self.pieces.push(Piece {
                name: name.to_owned(),
                ..Piece::default()
            });
            self.pieces.len() - 1
        });
        &mut self.pieces[index]
    }

    /// Gives pieces the names that lists print. A profile may be spelt otherwise, or called only `Melee`.
    fn take_names(&mut self, listed: &[&str]) {
        let keys: Vec<String> = listed.iter().map(|name| names::singular(name)).collect();
        let is_unlisted = |piece: &Piece<'_>| !keys.contains(&names::singular(&piece.name));
        let mut unknown = Vec::new();
        for &name in listed {
            if self.find_exactly(name).is_some() {
                continue;
            }
            let alike = self.find(name).map(str::to_owned);
            let mut free = self.pieces.iter_mut().filter(|piece| is_unlisted(piece));
            match free.find(|piece| Some(&piece.name) == alike.as_ref()) {
                Some(piece) => piece.name = name.to_owned(),
                None => unknown.push(name),
            }
        }
        let unlisted = self
            .pieces
            .iter_mut()
            .filter(|piece| piece.is_weapon() && is_unlisted(piece));
        if let (Ok(piece), [name]) = (unlisted.exactly_one(), &unknown[..])
            && (!piece.name.contains(' ')
                || names::stems(&piece.name).last() == names::stems(name).last())
        {
            piece.name = (*name).to_owned();
        }
    }

    fn piece(&self, name: &str) -> Option<&Piece<'a>> {
        self.pieces.iter().find(|piece| piece.name == name)
    }

    /// The datasheet's name for exactly this.
    pub(super) fn find_exactly(&self, name: &str) -> Option<&str> {
        let key = names::singular(name);
        let mut all = self.pieces.iter().map(|piece| piece.name.as_str());
        all.find(|own| names::singular(own) == key)
    }

    /// The datasheet's name for this, or for what is most like it.
    pub(super) fn find(&self, name: &str) -> Option<&str> {
        if let Some(found) = self.find_exactly(name) {
            return Some(found);
        }
        let key = names::singular(name);
        let nearness = |own: &str| {
            let by_letters = strsim::normalized_levenshtein(&key, &names::singular(own));
            (names::likeness(name, own), (1000.0 * by_letters) as u32)
        };
        let all = self.pieces.iter().map(|piece| piece.name.as_str());
        let nearest = all.rev().max_by_key(|own| nearness(own))?;
        let (likeness, by_letters) = nearness(nearest);
        (likeness != Likeness::Unlike || by_letters > 850).then_some(nearest)
    }

    pub(super) fn is_gun(&self, item: &Item) -> bool {
        self.piece(&item.name).is_some_and(|own| own.gun.is_some())
    }

    /// Whether the data says nothing of what it does.
    pub(super) fn is_blank(&self, item: &Item) -> bool {
        let piece = self.piece(&item.name);
        piece.is_none_or(|own| !own.is_weapon() && own.ability.is_none())
    }

    /// Whether it matters which model has it.
    pub(super) fn is_personal(&self, item: &Item) -> bool {
        let clauses = self.piece(&item.name).map(|own| self.bearers_clauses(own));
        (clauses.iter().flatten()).any(|own| own.defends() || !own.effects.is_empty())
    }

    /// Whether only a psyker can have it.
    pub(super) fn is_psychic(&self, item: &Item) -> bool {
        let piece = self.piece(&item.name).into_iter();
        let weapons = piece.flat_map(|own| [own.gun, own.melee]).flatten();
        let mut abilities = (weapons.flat_map(|own| &own.profiles)).flat_map(|own| &own.keywords);
        abilities.any(|ability| names::same(ability, "Psychic"))
    }

    fn bearers_clauses(&self, piece: &Piece<'_>) -> Vec<ClauseSpec> {
        let Some(ability) = piece.ability else {
            return Vec::new();
        };
        let rule = (self.readings).rule(&ability.name, &ability.description, Source::Ability);
        let clauses = rule.clauses.into_iter();
        clauses.filter(|own| own.who == Recipient::Model).collect()
    }

    pub(super) fn work(&self) -> usize {
        self.work.get()
    }

    pub(super) fn add_work(&self, steps: usize) {
        self.work.set(self.work() + steps);
    }

    /// Whether the datasheet's further options are left out for being too many.
    pub(super) fn is_over_its_limit(&self) -> bool {
        self.work() > MOST_WORK
    }

    /// The option that gives one of an item.
    pub(super) fn entry(&self, item: &Item, id: &str) -> Node {
        self.placed.borrow_mut().insert(item.name.clone());
        let entry = nodes::entry("upgrade", id, &item.name).with([nodes::mark(&item.key())]);
        let Some(piece) = self.piece(&item.name) else {
            return entry;
        };
        let ability =
            (piece.ability).map(|own| nodes::ability(&own.name, "Abilities", &own.description));
        let clauses = self.bearers_clauses(piece);
        let profiles = weapon_profiles(piece);
        self.add_work(
            1 + profiles.len() + piece.ability.map_or(0, |own| own.description.len() / 500),
        );
        entry
            .with(profiles)
            .with(ability)
            .with(clauses.iter().flat_map(|own| stat_changes(own, id)))
            .with(self.weapon_given_by(piece))
            .with((piece.price > 0).then(|| nodes::cost(piece.price)))
    }

    /// A drone's ability says that its bearer has one of the datasheet's guns.
    fn weapon_given_by(&self, gear: &Piece<'_>) -> Option<Node> {
        let text = readable(&gear.ability?.description);
        let given = names::singular(text.split_once("is equipped with the following")?.1);
        let weapons = self
            .pieces
            .iter()
            .filter(|own| own.is_weapon() && own.ability.is_none());
        let named = weapons.filter(|own| given.contains(&names::singular(&own.name)));
        let item = Item {
            name: named.max_by_key(|own| own.name.len())?.name.clone(),
            count: 1,
        };
        Some(self.entry(&item, &item.key()).with(nodes::limits(1, 1)))
    }

    /// One of each piece that is not in the tree yet.
    pub(super) fn left_over(&self) -> Vec<Item> {
        let placed = self.placed.borrow();
        let all = self.pieces.iter().map(|piece| piece.name.clone());
        let rest = all.filter(|name| !placed.contains(name));
        rest.map(|name| Item { name, count: 1 }).collect()
    }
}

/// The lasting changes that wargear makes to its bearer's profile, as BSData states them.
fn stat_changes(clause: &ClauseSpec, id: &str) -> Vec<Node> {
    if !clause.is_lasting() || !clause.when.is_empty() {
        return Vec::new();
    }
    let mut changes = Vec::from_iter(clause.wounds.map(|step| ("W", step)));
    for effect in &clause.defences {
        match effect.change.plain() {
            Some(Change::Toughness(step)) => changes.push(("T", step)),
            // A better Save is a lower number.
            Some(Change::Save(better)) => {
                changes.push(("Sv", Adjust::Add(better.saturating_neg())))
            }
            Some(Change::SetSave(needs)) => changes.push(("Sv", Adjust::Set(needs))),
            _ => {}
        }
    }
    let modifier = |(stat, step): (&str, Adjust)| {
        let modifier = match step {
            Adjust::Set(value) => {
                let sign = if stat == "Sv" { "+" } else { "" };
                nodes::modifier("set", stat, format!("{value}{sign}"))
            }
            Adjust::Add(more) => {
                let kind = if more > 0 { "increment" } else { "decrement" };
                let amount = u32::from(more.unsigned_abs());
                nodes::modifier(kind, stat, amount).with([nodes::for_every("parent", id, 1)])
            }
            Adjust::Multiply(_) | Adjust::Divide(_) => return None,
        };
        let on_its_model = modifier.and(Key::Scope, "model");
        Some(on_its_model.and(Key::Affects, "self.profiles.Unit"))
    };
    changes.into_iter().filter_map(modifier).collect()
}

fn weapon_profiles(piece: &Piece<'_>) -> Vec<Node> {
    let mut profiles = Vec::new();
    for (weapon, kind) in [
        (piece.gun, "Ranged Weapons"),
        (piece.melee, "Melee Weapons"),
    ] {
        let Some(weapon) = weapon else { continue };
        let is_renamed = names::singular(weapon_name(weapon)) != names::singular(&piece.name);
        for own in weapon.profiles.iter().take(MOST_PARTS) {
            let abilities = own.keywords.iter().map(|keyword| &**keyword).join(", ");
            let stats = [
                ("Range", &*own.range),
                ("A", &own.attacks),
                ("BS", &own.skill),
                ("S", &own.strength),
                ("AP", &own.ap),
                ("D", &own.damage),
                ("Keywords", &abilities),
            ];
            let name = match without_kind(&own.name) {
                mode if is_renamed && weapon.profiles.len() > 1 => {
                    let mode = mode.rsplit(" – ").next().unwrap_or(mode);
                    format!("{} – {mode}", piece.name)
                }
                _ if is_renamed => piece.name.clone(),
                _ if weapon.profiles.len() == 1 => weapon_name(weapon).to_owned(),
                name => name.to_owned(),
            };
            profiles.push(nodes::profile(&name, kind, stats));
        }
    }
    profiles
}

fn weapon_name(weapon: &Weapon) -> &str {
    let first = weapon.profiles.first();
    let first = first.map_or("", |first| without_kind(&first.name));
    let has_modes = weapon.profiles.len() > 1;
    let mut dashes = [" – ", " - ", " — "].into_iter();
    let parts = dashes.find_map(|dash| first.split_once(dash));
    // A lone profile may repeat the name of its weapon.
    let parts = parts.filter(|(name, mode)| has_modes || names::same(name, mode));
    parts.map_or(first, |(name, _)| name)
}

/// A weapon that both shoots and fights has two entries, told apart by a last word.
fn without_kind(name: &str) -> &str {
    let mut endings = [" – Ranged", " – Melee"].into_iter();
    (endings.find_map(|ending| name.strip_suffix(ending))).unwrap_or(name)
}
