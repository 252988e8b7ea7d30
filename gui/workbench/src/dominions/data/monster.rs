//! A unit as the table and mods describe it, before its abilities are added up.

use super::magic::{self, Boost, PathGroup};
use crate::base::limits::within;
use crate::dominions::magic::Paths;
use crate::dominions::troop::Troop;
use std::collections::BTreeSet;
use std::fmt;
use wargauge_kernel::morale::full::{Edge, Element, Path, Trait};
use wargauge_kernel::morale::{Game, Troops};

/// This resistance stands for an inborn one, as it meant immunity in the early games.
const INBORN: i32 = 100;
const INBORN_RESISTANCE: i8 = 15;
/// That of a unit which also gives off the element, or has no life for poison to harm.
const STRONG_INBORN_RESISTANCE: i8 = 25;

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

/// Something that a unit has or lacks. Several may give one trait, so each is kept apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ability {
    key: &'static str,
    gives: Trait,
}

const fn ability(key: &'static str, gives: Trait) -> Ability {
    Ability { key, gives }
}

const ABILITIES: [Ability; 15] = [
    ability("berserk", Trait::Berserker),
    ability("autoberserk", Trait::Berserker),
    ability("autobless", Trait::Blessed),
    ability("undead", Trait::Undead),
    ability("almostundead", Trait::Undead),
    ability("demon", Trait::Demon),
    ability("magicbeing", Trait::MagicBeing),
    ability("inanimate", Trait::Inanimate),
    ability("animal", Trait::Animal),
    ability("slave", Trait::Slave),
    ability("undisciplined", Trait::Undisciplined),
    ability("skirmisher", Trait::Skirmisher),
    ability("blind", Trait::IgnoresDread),
    ability("spiritsight", Trait::IgnoresDread),
    ability("truesight", Trait::IgnoresDread),
];

/// What a column of the table or a command of a mod sets.
#[derive(Clone, Copy)]
pub(super) enum Stat {
    Morale,
    Size,
    HitPoints,
    MagicResistance,
    Fear,
    Dread,
    Standard,
    FormationFighter,
    Leadership,
    UndeadLeadership,
    MagicLeadership,
    Inspirational,
    Taskmaster,
    Beastmaster,
    Mount,
    Protection,
    Encumbrance,
    Reinvigoration,
    Resistance(Element),
    Resists(Edge),
    Aura(Element),
    Armour,
    Path(Path),
    Boost(PathGroup),
    Ability(Ability),
}

impl Stat {
    /// The stat of a column with this folded title, unless it has no bearing on spells.
    pub(super) fn of_column(title: &str) -> Option<Self> {
        let lettered = |letter: &str| {
            let mut paths = Path::ALL.iter().copied();
            paths.find(|&path| Paths::letter(path).eq_ignore_ascii_case(letter))
        };
        match title {
            "leader" => Some(Self::Leadership),
            "undeadleader" => Some(Self::UndeadLeadership),
            "magicleader" => Some(Self::MagicLeadership),
            "armor1" | "armor2" | "armor3" | "armor4" => Some(Self::Armour),
            "autoblessed" => Self::of_command("autobless"),
            "magicboostall" => Some(Self::Boost(PathGroup::All)),
            _ => match title.strip_prefix("magicboost") {
                Some(letter) => Some(Self::Boost(PathGroup::One(lettered(letter)?))),
                None => lettered(title).map(Self::Path).or(Self::of_command(title)),
            },
        }
    }

    /// The stat that a mod's command of this name sets. Its column has the same name.
    pub(super) fn of_command(key: &str) -> Option<Self> {
        Some(match key {
            "mor" => Self::Morale,
            "size" => Self::Size,
            "hp" => Self::HitPoints,
            "mr" => Self::MagicResistance,
            "fear" => Self::Fear,
            "dread" => Self::Dread,
            "standard" => Self::Standard,
            "formationfighter" => Self::FormationFighter,
            "inspirational" => Self::Inspirational,
            "taskmaster" => Self::Taskmaster,
            "beastmaster" => Self::Beastmaster,
            "mountmnr" => Self::Mount,
            "prot" => Self::Protection,
            "enc" => Self::Encumbrance,
            "reinvigoration" => Self::Reinvigoration,
            "fireres" => Self::Resistance(Element::Fire),
            "coldres" => Self::Resistance(Element::Cold),
            "shockres" => Self::Resistance(Element::Shock),
            "poisonres" => Self::Resistance(Element::Poison),
            "acidres" => Self::Resistance(Element::Acid),
            "slashres" => Self::Resists(Edge::Slash),
            "pierceres" => Self::Resists(Edge::Pierce),
            "bluntres" => Self::Resists(Edge::Blunt),
            "heat" => Self::Aura(Element::Fire),
            "cold" => Self::Aura(Element::Cold),
            "poisoncloud" => Self::Aura(Element::Poison),
            _ => Self::Ability(*ABILITIES.iter().find(|ability| ability.key == key)?),
        })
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
    abilities: BTreeSet<Ability>,
    boosts: Vec<Boost>,
    /// The elements that it gives off.
    auras: Vec<Element>,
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
            auras: Vec::new(),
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
            Stat::Protection => troop.natural_protection = saturated(value),
            Stat::Encumbrance => troop.base_encumbrance = saturated(value),
            Stat::Reinvigoration => troop.reinvigoration = saturated(value),
            Stat::Resistance(element) => {
                let is_inborn = value == INBORN && element != Element::Acid;
                set_member(&mut self.inborn, element, is_inborn);
                troop.resistances.set(element, value.clamp(-100, 100) as i8);
            }
            Stat::Resists(edge) => set_member(&mut troop.resists, edge, value != 0),
            Stat::Aura(element) => set_member(&mut self.auras, element, value > 0),
            Stat::Boost(paths) => {
                let levels = fitted(value)?;
                self.boosts.retain(|boost| boost.paths != paths);
                self.boosts.push(Boost { paths, levels });
            }
            Stat::Armour if value <= 0 => {}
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

    /// Keeps only its name, its basic stats, its tiers of leadership and its paths.
    pub(super) fn clear_abilities(&mut self) {
        self.troop = Troop {
            size: self.troop.size,
            hit_points: self.troop.hit_points,
            magic_resistance: self.troop.magic_resistance,
            leadership: self.troop.leadership,
            undead_leadership: self.troop.undead_leadership,
            magic_leadership: self.troop.magic_leadership,
            natural_protection: self.troop.natural_protection,
            base_encumbrance: self.troop.base_encumbrance,
            paths: self.troop.paths,
            random_paths: self.troop.random_paths.clone(),
            ..Troop::new(&self.troop.name, self.troop.morale)
        };
        self.mount = None;
        self.extra_leadership = ExtraLeadership::default();
        self.abilities.clear();
        self.boosts.clear();
        self.auras.clear();
        self.inborn.clear();
    }

    /// The unit on foot and unarmoured, with all that its abilities and its magic give it.
    pub(super) fn to_troop(&self, id: u32, game: Game) -> Troop {
        let traits: BTreeSet<Trait> = self.abilities.iter().map(|ability| ability.gives).collect();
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
            ..self.troop.clone()
        };
        for &element in &self.inborn {
            let resistance = self.inborn_resistance(element, &troop.traits);
            troop.resistances.set(element, resistance);
        }
        magic::boost(&mut troop, &self.boosts);
        magic::empower(&mut troop, game);
        troop
    }

    fn inborn_resistance(&self, element: Element, traits: &[Trait]) -> i8 {
        let is_lifeless = traits.contains(&Trait::Undead) || traits.contains(&Trait::Inanimate);
        if self.auras.contains(&element) || element == Element::Poison && is_lifeless {
            STRONG_INBORN_RESISTANCE
        } else {
            INBORN_RESISTANCE
        }
    }
}

fn set_member<T: PartialEq>(list: &mut Vec<T>, item: T, is_member: bool) {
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

/// The value in a smaller type, or why it does not fit.
pub(super) fn fitted<T: TryFrom<N>, N: Copy + fmt::Display>(value: N) -> Result<T, String> {
    T::try_from(value).map_err(|_| format!("{value} is out of range"))
}
