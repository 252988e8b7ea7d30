//! A unit as the table and mods describe it, before its abilities are added up.

use super::gold::Price;
use super::magic::{self, Boost};
use super::stat::{Ability, Stat};
use crate::base::limits::within;
use crate::dominions::troop::Troop;
use std::collections::BTreeSet;
use std::fmt;
use wargauge_kernel::morale::full::{Element, Path, Trait};
use wargauge_kernel::morale::{Game, Troops};

/// This resistance stands for an inborn one, as it meant immunity in the early games.
const INBORN: i32 = 100;
const INBORN_RESISTANCE: i8 = 15;
/// That of a unit which also gives off the element, or has no life for poison to harm.
const STRONG_INBORN_RESISTANCE: i8 = 25;

/// What an attacker loses against the invisible.
const INVISIBILITY: u8 = 9;

/// Words for a spell that a unit casts as the battle begins, until that spell is found.
pub(super) const OPENING_SPELL: &str = "the spell that it brings to battle";

/// How a file names a unit, a spell or the like.
#[derive(Clone)]
pub(super) enum Reference {
    Id(u32),
    Name(String),
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "{id}"),
            Self::Name(name) => write!(f, "\"{name:.40}\""),
        }
    }
}

/// What a mod adds to each kind of leadership, whatever its tier.
#[derive(Clone, Default)]
pub(super) struct ExtraLeadership {
    pub(super) ordinary: i32,
    pub(super) undead: i32,
    pub(super) magic: i32,
}

#[derive(Clone)]
pub(super) struct Monster {
    /// Its name and plain stats.
    pub(super) troop: Troop,
    pub(super) mount: Option<Reference>,
    pub(super) extra_leadership: ExtraLeadership,
    pub(super) armour: Vec<Reference>,
    pub(super) weapons: Vec<Reference>,
    /// How many ride together, and how many mounts carry them. 0 is 1.
    pub(super) riders: u8,
    pub(super) mounts: u8,
    pub(super) co_rider: Option<Reference>,
    pub(super) second_shape: Option<Reference>,
    pub(super) opening_spell: Option<Reference>,
    pub(super) price: Price,
    /// Words for its abilities that are not simulated.
    pub(super) left_out: BTreeSet<String>,
    has_glamour: bool,
    is_unseen: bool,
    abilities: BTreeSet<Ability>,
    boosts: Vec<Boost>,
    /// The elements to which it has an inborn resistance.
    inborn: Vec<Element>,
}

impl Monster {
    /// A human with no abilities.
    pub(super) fn human(name: &str, leadership: u16, game: Game) -> Self {
        Self {
            troop: Troop {
                size: Some(Troop::human_size(game)),
                leadership: Some(leadership),
                ..Troop::new(name, 10)
            },
            mount: None,
            extra_leadership: ExtraLeadership::default(),
            armour: Vec::new(),
            abilities: BTreeSet::new(),
            boosts: Vec::new(),
            weapons: Vec::new(),
            riders: 0,
            mounts: 0,
            co_rider: None,
            second_shape: None,
            opening_spell: None,
            price: Price::default(),
            left_out: BTreeSet::new(),
            has_glamour: false,
            is_unseen: false,
            inborn: Vec::new(),
        }
    }

    /// Sets a stat, or says why the value does not fit. A value of 0 takes an ability away.
    pub(super) fn set(&mut self, stat: Stat, value: i32) -> Result<(), String> {
        let troop = &mut self.troop;
        match stat {
            Stat::Morale => troop.morale = between(value, 0, Troops::MAX_MORALE)?,
            Stat::Size => troop.size = Some(between(value, 1, 10)? as u8),
            Stat::HitPoints => troop.hit_points = fitted(value)?,
            Stat::MagicResistance => troop.magic_resistance = fitted(value)?,
            Stat::Fear => troop.fear = fitted(value)?,
            Stat::Dread => troop.dread = fitted(value)?,
            Stat::Standard => troop.standard = fitted(value)?,
            Stat::FormationFighter => troop.formation_fighter = fitted(value)?,
            Stat::Leadership => troop.leadership = Some(fitted(value)?),
            Stat::UndeadLeadership => troop.undead_leadership = fitted(value)?,
            Stat::MagicLeadership => troop.magic_leadership = fitted(value)?,
            Stat::Inspirational => troop.inspirational = fitted(value)?,
            Stat::Taskmaster => troop.taskmaster = fitted(value)?,
            Stat::Beastmaster => troop.beastmaster = fitted(value)?,
            Stat::Mount if value == 0 => self.mount = None,
            Stat::Mount => self.mount = Some(Reference::Id(fitted(value)?)),
            Stat::CoRider => self.co_rider = unit_named(value),
            Stat::Riders => self.riders = saturated(value),
            Stat::Mounts => self.mounts = saturated(value),
            Stat::SecondShape => {
                self.second_shape = unit_named(value);
                self.left_out
                    .extend((value < 0).then(|| "its random second shape".to_owned()));
            }
            Stat::ShrinksAt => troop.shrinks_at = fitted(value.max(0))?,
            Stat::Figure(figure) | Stat::Flag(figure) => *figure(troop) = saturated(value),
            Stat::Berserk => troop.berserk = saturated(value),
            Stat::Spellsinger => troop.spellsinger = value != 0,
            Stat::FastCasting => troop.fast_casting = saturated(value).min(Troop::FASTEST_CASTING),
            Stat::StartsWith(buff) => set_member(&mut troop.starts_with, buff, value != 0),
            Stat::OpeningSpell => self.opening_spell = unit_named(value),
            Stat::Glamour => self.has_glamour = value != 0,
            Stat::Invisible => troop.blur = if value == 0 { 0 } else { INVISIBILITY },
            Stat::Unseen => self.is_unseen = value != 0,
            Stat::Slots(slots) => *slots(&mut troop.slots) = saturated(value),
            Stat::MonthsToRecruit => self.price.is_slow = value > 1,
            Stat::OnlyCrowns => troop.slots.only_crowns = value != 0,
            Stat::BaseCost => self.price.base = value,
            Stat::ResearchBonus => self.price.research_bonus = value,
            Stat::PricedSkill(skill) => *skill(&mut self.price) = value > 0,
            Stat::Resistance(element) => {
                let is_inborn = value == INBORN && element != Element::Acid;
                set_member(&mut self.inborn, element, is_inborn);
                troop.resistances.set(element, value.clamp(-100, 100) as i8);
            }
            Stat::Resists(edge) => set_member(&mut troop.resists, edge, value != 0),
            Stat::Aura(Element::Fire) => troop.heat_aura = saturated(value),
            Stat::Aura(Element::Cold) => troop.chill_aura = saturated(value),
            Stat::Aura(Element::Poison) => troop.poison_aura = saturated(value),
            Stat::Aura(Element::Shock | Element::Acid) => {}
            Stat::Boost(paths) => {
                let levels = fitted(value)?;
                self.boosts.retain(|boost| boost.paths != paths);
                self.boosts.push(Boost { paths, levels });
            }
            Stat::Armour | Stat::Weapon if value <= 0 => {}
            Stat::Weapon => self.weapons.push(Reference::Id(fitted(value)?)),
            Stat::Armour => self.armour.push(Reference::Id(fitted(value)?)),
            Stat::Path(path) => troop.paths.set(path, fitted(value)?),
            Stat::Ability(ability) if value == 0 => {
                self.abilities.remove(&ability);
            }
            Stat::Ability(ability) => {
                self.abilities.insert(ability);
            }
        }
        Ok(())
    }

    /// Keeps only its name, its basic stats, its gear, its base cost, its tiers of leadership and its paths.
    pub(super) fn clear_abilities(&mut self, game: Game) {
        let old = std::mem::replace(self, Self::human("", 0, game));
        self.troop = Troop {
            name: old.troop.name,
            morale: old.troop.morale,
            size: old.troop.size,
            hit_points: old.troop.hit_points,
            magic_resistance: old.troop.magic_resistance,
            strength: old.troop.strength,
            attack: old.troop.attack,
            defence: old.troop.defence,
            precision: old.troop.precision,
            speed: old.troop.speed,
            natural_protection: old.troop.natural_protection,
            base_encumbrance: old.troop.base_encumbrance,
            leadership: old.troop.leadership,
            undead_leadership: old.troop.undead_leadership,
            magic_leadership: old.troop.magic_leadership,
            paths: old.troop.paths,
            random_paths: old.troop.random_paths,
            slots: old.troop.slots,
            ..Troop::default()
        };
        self.armour = old.armour;
        self.weapons = old.weapons;
        self.price.base = old.price.base;
    }

    /// The unit on foot and unarmoured, with all that its abilities and its magic give it.
    pub(super) fn to_troop(&self, id: u32, game: Game) -> Troop {
        let mut traits: BTreeSet<Trait> =
            self.abilities.iter().map(|ability| ability.gives).collect();
        traits.extend((self.troop.berserk > 0).then_some(Trait::Berserker));
        traits.extend(
            traits
                .contains(&Trait::Blind)
                .then_some(Trait::IgnoresDread),
        );
        let extra = &self.extra_leadership;
        let mut troop = Troop {
            id: Some(id),
            own_stats: true,
            name: self.troop.name.trim().to_owned(),
            traits: traits.into_iter().collect(),
            leadership: self
                .troop
                .leadership
                .map(|tier| raised(tier, extra.ordinary)),
            undead_leadership: raised(self.troop.undead_leadership, extra.undead),
            magic_leadership: raised(self.troop.magic_leadership, extra.magic),
            air_shield: self.troop.air_shield.min(100),
            left_out: self.all_left_out(),
            ..self.troop.clone()
        };
        if self.has("spiritsight") {
            troop.darkvision = 100;
        }
        for &element in &self.inborn {
            let resistance = self.inborn_resistance(element, &troop.traits);
            troop.resistances.set(element, resistance);
        }
        magic::boost(&mut troop, &self.boosts);
        magic::empower(&mut troop, game);
        if self.has_glamour {
            troop.mirror_images = troop.paths.of(Path::Glamour).saturating_mul(2).max(1);
        }
        if self.is_unseen {
            troop.blur = INVISIBILITY;
        }
        troop
    }

    fn has(&self, key: &str) -> bool {
        self.abilities.iter().any(|ability| ability.is(key))
    }

    fn all_left_out(&self) -> Vec<String> {
        let in_part = [
            (self.has("illusion"), "being an illusion"),
            (self.opening_spell.is_some(), OPENING_SPELL),
            (self.riders > 1, "its co-riders"),
            (self.mounts > 1, "its further mounts"),
            (self.is_unseen, "being seen once it is wounded"),
        ];
        let in_part = in_part
            .into_iter()
            .filter(|&(has, _)| has)
            .map(|(_, words)| words.to_owned());
        self.left_out.iter().cloned().chain(in_part).collect()
    }

    /// The unit that it turns into in a battle, if it has this id. One that shrinks becomes the next id.
    pub(super) fn next_shape(&self, id: u32) -> Option<Reference> {
        let smaller = id.checked_add(1).filter(|_| self.troop.shrinks_at > 0);
        smaller
            .map(Reference::Id)
            .or_else(|| self.second_shape.clone())
    }

    /// Its price as a troop and as a commander, with so much for its mounts and co-riders.
    pub(super) fn gold(&self, companions: i32) -> (u16, u16) {
        let is_sacred = self
            .abilities
            .iter()
            .any(|ability| ability.gives == Trait::Sacred);
        self.price.of(&self.troop, is_sacred, companions)
    }

    fn inborn_resistance(&self, element: Element, traits: &[Trait]) -> i8 {
        let is_lifeless = traits.contains(&Trait::Undead) || traits.contains(&Trait::Inanimate);
        let aura = match element {
            Element::Fire => self.troop.heat_aura,
            Element::Cold => self.troop.chill_aura,
            Element::Poison => self.troop.poison_aura,
            Element::Shock | Element::Acid => 0,
        };
        if aura > 0 || element == Element::Poison && is_lifeless {
            STRONG_INBORN_RESISTANCE
        } else {
            INBORN_RESISTANCE
        }
    }
}

/// The unit with this id. 0 is none, and so is a negative one, which stands for a random unit of some group.
fn unit_named(id: i32) -> Option<Reference> {
    u32::try_from(id)
        .ok()
        .filter(|&id| id > 0)
        .map(Reference::Id)
}

pub(super) fn set_member<T: PartialEq>(list: &mut Vec<T>, item: T, is_member: bool) {
    list.retain(|other| *other != item);
    list.extend(is_member.then_some(item));
}

fn raised(leadership: u16, extra: i32) -> u16 {
    extra
        .saturating_add(leadership.into())
        .clamp(0, u16::MAX.into()) as u16
}

fn between(value: i32, low: i32, high: i32) -> Result<i32, String> {
    within("", value, low..=high).map_err(|problem| problem.cause)
}

/// The nearest value from 0 to 255, which is more than any of these stats needs.
pub(super) fn saturated(value: i32) -> u8 {
    value.clamp(0, u8::MAX.into()) as u8
}

/// The nearest value from -128 to 127.
pub(super) fn signed(value: i32) -> i8 {
    value.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// The value in a smaller type, or why it does not fit.
pub(super) fn fitted<T: TryFrom<N>, N: Copy + fmt::Display>(value: N) -> Result<T, String> {
    T::try_from(value).map_err(|_| format!("{value} is out of range"))
}
