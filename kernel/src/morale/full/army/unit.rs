//! A kind of unit: its stats and its traits.

use super::resistance::{Edge, Element};
use super::stat::Stat;
use crate::accessors::{builders, getters};
use crate::keyed::keyed_enum;
use crate::morale::full::spells::magic::Levels;
use crate::morale::full::{Rules, Switch};
use crate::morale::{Game, Troops};

/// The games mark mindless units by this morale.
const MINDLESS_MORALE: i32 = 50;

keyed_enum! {
    /// Something that a unit is or has.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Trait {
        /// Never fails a check. Morale 50 means the same.
        Mindless = "mindless",
        /// May go berserk when wounded, and then never routs.
        Berserker = "berserker",
        /// Needs undead leadership, and unsettles the living.
        Undead = "undead",
        /// Like the undead, but feels Agony.
        Demon = "demon",
        /// Needs magic leadership, unless it is undead or a demon.
        MagicBeing = "magic-being",
        /// Does not feel Agony.
        Inanimate = "inanimate",
        /// Gains from a beastmaster.
        Animal = "animal",
        /// Gains from a taskmaster. In Dominions 6 its hit points count half.
        Slave = "slave",
        /// Makes its squad skirmish.
        Undisciplined = "undisciplined",
        /// Loses no morale for skirmishing.
        Skirmisher = "skirmisher",
        /// Is blind, or has true sight or spirit sight, and so ignores dread.
        IgnoresDread = "ignores-dread",
        /// Is blessed.
        Blessed = "blessed",
        /// Is starving.
        Starving = "starving",
        /// Belongs to a province's defence. See [`Switch::DefenceCountsQuarter`].
        ProvinceDefence = "province-defence",
        /// Three quarters of mundane hits pass through it.
        Ethereal = "ethereal",
        /// Escapes three quarters of killing hits, unless it is undead or inanimate.
        Lucky = "lucky",
        /// Escapes its first wound on a field.
        TwistFate = "twist-fate",
        /// Flies to its target.
        Flying = "flying",
        /// Walks over smaller enemies.
        Trampling = "trampling",
        /// Can be blessed.
        Sacred = "sacred",
        /// Never moves, and is lost if it routs.
        Immobile = "immobile",
        /// Ignores awe.
        Blind = "blind",
        /// Acts twice as often, but for spells, with 2 more attack and defence.
        Quick = "quick",
        /// Makes its undisciplined troops take orders.
        TightRein = "tight-rein",
        /// Takes no damage when its mount falls.
        NoFallDamage = "no-fall-damage",
        /// Has its spells interrupted half as often.
        CombatCaster = "combat-caster",
        /// Is an illusion or has no body, so that some spells pass over it.
        SpiritForm = "spirit-form",
        /// Floats, so that spells of the ground pass over it.
        Floating = "floating",
    }
}

impl Trait {
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A number of like units.
///
/// ```
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::{Trait, Unit};
///
/// // Twenty of morale 12 and size 3.
/// let berserkers = Unit::new(20, 12, 3).with_protection(8).with(Trait::Berserker);
/// assert_eq!(berserkers.per_square(Game::Dom6), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub(crate) count: u32,
    pub(crate) morale: i32,
    pub(super) size: u8,
    formation_fighter: i8,
    per_square: Option<u8>,
    pub(crate) standard: i8,
    pub(crate) magic_resistance: u8,
    pub(super) hit_points: u16,
    /// The part of its hit points that is its mount's.
    mount_share: u16,
    pub(crate) mount_morale: Option<u8>,
    natural_protection: u8,
    head_armour: u8,
    body_armour: u8,
    pub(crate) parry: u8,
    resistances: [i8; Element::COUNT],
    resisted_edges: u8,
    pub(crate) paths: Levels,
    pub(crate) traits: u32,
    stats: [i16; Stat::COUNT],
    /// Only the first `weapon_count` are in use.
    weapons: [u16; Self::MAX_WEAPONS],
    pub(crate) weapon_count: u8,
    pub(crate) size_on_foot: u8,
    mount: Option<u16>,
    next_shape: Option<u16>,
    blessed_shape: Option<u16>,
}

impl Unit {
    /// The most weapons of one unit, apart from its mount's.
    pub const MAX_WEAPONS: usize = 8;

    /// Unarmoured units with 10 hit points and magic resistance 10. Morale 50 is mindless, and 99 has gone berserk.
    pub const fn new(count: u32, morale: i32, size: u8) -> Self {
        let traits = if morale == MINDLESS_MORALE {
            Trait::Mindless.bit()
        } else {
            0
        };
        Self {
            count,
            morale,
            size,
            formation_fighter: 0,
            per_square: None,
            standard: 0,
            magic_resistance: 10,
            hit_points: 10,
            mount_share: 0,
            mount_morale: None,
            natural_protection: 0,
            head_armour: 0,
            body_armour: 0,
            parry: 0,
            resistances: [0; Element::COUNT],
            resisted_edges: 0,
            paths: Levels::NONE,
            traits,
            stats: Stat::HUMAN,
            weapons: [0; Self::MAX_WEAPONS],
            weapon_count: 0,
            size_on_foot: size,
            mount: None,
            next_shape: None,
            blessed_shape: None,
        }
    }

    /// Adds a trait.
    pub const fn with(self, added: Trait) -> Self {
        Self {
            traits: self.traits | added.bit(),
            ..self
        }
    }

    builders! {
        /// Sets the size points that it adds to its square.
        with_formation_fighter(formation_fighter: i8),
        /// Sets what its standard adds to the squad's morale.
        with_standard(standard: i8),
        /// Sets its magic resistance.
        with_magic_resistance(magic_resistance: u8),
        /// Sets its shield's parry, which may stop a missile or catch a blow.
        with_parry(parry: u8),
        /// Sets its magic paths, which help it to resist spells of those paths.
        with_paths(paths: Levels),
    }

    /// Gives it armour of this protection all over, and no natural protection.
    pub const fn with_protection(self, protection: u8) -> Self {
        self.with_armour(0, protection, protection)
    }

    /// Sets its natural protection, and that of the armour on its head and its body.
    pub const fn with_armour(self, natural: u8, head: u8, body: u8) -> Self {
        Self {
            natural_protection: natural,
            head_armour: head,
            body_armour: body,
            ..self
        }
    }

    /// Sets one of the figures with which it fights.
    pub const fn with_stat(mut self, stat: Stat, value: i16) -> Self {
        self.stats[stat.index()] = value;
        self
    }

    /// Gives it the weapons at these indices in an [`Armoury`](crate::morale::full::field::Armoury).
    /// A field refuses more than [`MAX_WEAPONS`](Self::MAX_WEAPONS).
    pub const fn with_weapons(mut self, weapons: &[u16]) -> Self {
        let is_too_many = weapons.len() > Self::MAX_WEAPONS;
        self.weapon_count = if is_too_many {
            u8::MAX
        } else {
            weapons.len() as u8
        };
        let mut index = 0;
        while index < Self::MAX_WEAPONS {
            self.weapons[index] = if index < weapons.len() {
                weapons[index]
            } else {
                0
            };
            index += 1;
        }
        self
    }

    /// Seats it on a mount that fights beside it, and that has this index among an armoury's shapes.
    pub const fn mounted(self, mount: &Self, index: u16) -> Self {
        Self {
            mount: Some(index),
            ..self
                .riding(mount.size, mount.hit_points)
                .with_mount_morale(mount.morale as u8)
        }
    }

    /// Has it turn into the shape at this index in an armoury: in place of dying, or at [`Stat::ShrinksAt`].
    pub const fn with_next_shape(self, index: u16) -> Self {
        Self {
            next_shape: Some(index),
            ..self
        }
    }

    /// Has a spell that blesses it give it the figures of the shape at this index in an armoury.
    pub const fn with_blessed_shape(self, index: u16) -> Self {
        Self {
            blessed_shape: Some(index),
            ..self
        }
    }

    /// Sets how many stand in a square, whatever their size.
    pub const fn with_per_square(self, per_square: u8) -> Self {
        Self {
            per_square: Some(per_square),
            ..self
        }
    }

    /// Sets its hit points, which also weigh its loss to the army.
    pub const fn with_hit_points(self, hit_points: u16) -> Self {
        Self {
            hit_points,
            mount_share: 0,
            ..self
        }
    }

    /// Seats it on a mount, whose size counts if it is larger, and a quarter of whose hit points do
    /// in the army's losses. Damage goes to the rider alone, unless he is [mounted](Self::mounted) on a field.
    pub const fn riding(self, size: u8, hit_points: u16) -> Self {
        Self {
            size: if size > self.size { size } else { self.size },
            hit_points: self.hit_points.saturating_add(hit_points / 4),
            mount_share: self.mount_share.saturating_add(hit_points / 4),
            ..self
        }
    }

    /// Gives it a mount with this morale, for [`Switch::FearStrikesMounts`].
    pub const fn with_mount_morale(self, morale: u8) -> Self {
        Self {
            mount_morale: Some(morale),
            ..self
        }
    }

    /// Sets its resistance to an element. A vulnerability is negative.
    pub const fn with_resistance(mut self, element: Element, resistance: i8) -> Self {
        // The remainder changes nothing, but shows the compiler that this cannot panic.
        self.resistances[element as usize % Element::COUNT] = resistance;
        self
    }

    /// Halves the damage that it takes from an edge.
    pub const fn resisting(self, edge: Edge) -> Self {
        Self {
            resisted_edges: self.resisted_edges | edge.bit(),
            ..self
        }
    }

    /// The damage that kills it: its hit points without its mount's.
    pub const fn own_hit_points(&self) -> u16 {
        let own = self.hit_points.saturating_sub(self.mount_share);
        if own == 0 { 1 } else { own }
    }

    pub(crate) const fn resistance(&self, element: Element) -> i32 {
        self.resistances[element as usize] as i32
    }

    pub(crate) const fn resists(&self, edge: Edge) -> bool {
        self.resisted_edges & edge.bit() != 0
    }

    getters! {
        /// How many there are.
        count: u32,
        /// Their morale, before any modifier.
        morale: i32,
        /// The size points that it adds to its square.
        formation_fighter: i8,
        /// What its standard adds to the squad's morale.
        standard: i8,
        /// Its magic resistance.
        magic_resistance: u8,
        /// Its size.
        size: u8,
        /// Its hit points.
        hit_points: u16,
        /// Its shield's parry.
        parry: u8,
        /// The protection of its skin.
        natural_protection: u8,
        /// The protection of the armour on its head.
        head_armour: u8,
        /// The protection of the armour on its body.
        body_armour: u8,
        /// The index of its mount among an armoury's shapes.
        mount: Option<u16>,
        /// The index of its next shape among an armoury's.
        next_shape: Option<u16>,
        /// The index among an armoury's shapes of what it is once blessed.
        blessed_shape: Option<u16>,
    }

    /// One of the figures with which it fights.
    pub const fn stat(&self, stat: Stat) -> i16 {
        self.stats[stat.index()]
    }

    /// The same, for arithmetic.
    pub(crate) const fn value(&self, stat: Stat) -> i32 {
        self.stat(stat) as i32
    }

    /// A copy of its weapons' indices, and how many of them are in use.
    pub(crate) const fn weapon_slots(&self) -> ([u16; Self::MAX_WEAPONS], usize) {
        (self.weapons, self.weapon_count as usize)
    }

    /// The indices of its weapons in an armoury.
    pub const fn weapons(&self) -> &[u16] {
        match self.weapons.split_at_checked(self.weapon_count as usize) {
            Some((in_use, _)) => in_use,
            None => &self.weapons,
        }
    }

    /// How many stand in a square.
    pub fn per_square(&self, game: Game) -> u32 {
        let square = match game {
            Game::Dom6 => 10,
            Game::Dom5 => 6,
        };
        let points = square + i32::from(self.formation_fighter);
        let by_size = points.max(0) as u32 / u32::from(self.size.max(1));
        self.per_square.map_or(by_size, u32::from).max(1)
    }

    /// Whether no failed check can make it run.
    pub const fn is_fearless(&self, rules: Rules) -> bool {
        let unnatural = self.is_unholy() || self.is(Trait::MagicBeing) || self.is(Trait::Inanimate);
        self.is(Trait::Mindless)
            || self.starts_berserk()
            || (self.morale == 30 && rules.has(Switch::ThirtyIsFearless))
            || (unnatural && rules.has(Switch::UnnaturalAreFearless))
    }

    /// Whether it has a trait.
    pub const fn is(&self, asked: Trait) -> bool {
        self.traits & asked.bit() != 0
    }

    pub(crate) const fn has_fear(&self) -> bool {
        self.stat(Stat::Fear) > 0 || self.stat(Stat::Dread) > 0
    }

    pub(crate) const fn is_unholy(&self) -> bool {
        self.is(Trait::Undead) || self.is(Trait::Demon)
    }

    pub(crate) const fn starts_berserk(&self) -> bool {
        self.morale == Troops::MAX_MORALE
    }

    /// The morale of its mount, if fear strikes that too.
    pub(crate) fn struck_mount(&self, rules: Rules) -> Option<i32> {
        let morale = self.mount_morale?;
        rules
            .has(Switch::FearStrikesMounts)
            .then_some(morale.into())
    }

    /// One unit's weight in the army's losses, in quarter hit points.
    pub(crate) fn weight(&self, rules: Rules) -> u64 {
        self.weight_of_a_hit_point(rules) * u64::from(self.hit_points)
    }

    pub(crate) fn weight_of_a_hit_point(&self, rules: Rules) -> u64 {
        if self.is(Trait::ProvinceDefence) && rules.has(Switch::DefenceCountsQuarter) {
            1
        } else if rules.game == Game::Dom6 && self.is(Trait::Slave) {
            2
        } else {
            4
        }
    }
}
