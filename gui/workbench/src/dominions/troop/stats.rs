//! The keys of a unit.

use super::armour::ArmourPiece;
use super::given::{Given, Written, remembering_keys};
use super::slots::Slots;
use super::weapon::WeaponSpec;
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use crate::dominions::magic::{Paths, RandomPath, Resistances};
use crate::question::schema::Choice;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Buff, Edge, Trait};
use wargauge_kernel::morale::{Game, Troops};

remembering_keys! {
    /// A number of like units, or a commander. A key that is not given is a plain human's, or with
    /// an `id` that of the unit in the tables.
    #[expect(missing_docs, reason = "the fields have the games' names")]
    pub struct Troop {
        pub name: String = String::new(),
        /// Its number in the unit table.
        pub id: Option<u32> = None,
        /// Whether it takes nothing from the tables, although it has an `id`.
        pub own_stats: bool = false,
        pub count: u32 = 1,
        pub morale: i32 = 10,
        /// A human's if absent. A rider has its mount's if that is larger.
        pub size: Option<u8> = None,
        /// A rider's size on foot, if that is less than `size`.
        pub rider_size: Option<u8> = None,
        /// How many stand in a square, in place of the number that their size gives.
        pub per_square: Option<u32> = None,
        /// Its own, without a mount's.
        pub hit_points: u16 = 10,
        pub magic_resistance: u8 = 10,
        pub strength: u8 = 10,
        /// Its skill, without its weapons.
        pub attack: u8 = 10,
        /// Its skill, without its weapons and armour.
        pub defence: u8 = 10,
        pub precision: u8 = 10,
        /// Its combat speed.
        pub speed: u8 = 12,
        /// The fatigue of each attack or cast, without its armour's. At 0 nothing tires it.
        pub base_encumbrance: u8 = 3,
        /// What each cast adds to its fatigue, in place of `base_encumbrance` and twice its armour's.
        pub encumbrance: Option<u8> = None,
        /// Its protection without armour.
        pub natural_protection: u8 = 0,
        /// Its protection all over, in place of what `natural_protection` and `armour` come to.
        pub protection: Option<u8> = None,
        /// Its shield's parry, in place of that in `armour`.
        pub parry: Option<u8> = None,
        /// Its experience points.
        pub experience: u16 = 0,
        /// What one costs as a troop, with any mount.
        pub gold: u16 = 0,
        /// What one costs as a commander, if that differs.
        pub commander_gold: Option<u16> = None,
        pub resistances: Resistances = Resistances::default(),
        /// The kinds of physical damage that it halves.
        #[schemars(with = "Vec<Choice<Edge>>")]
        pub resists: Vec<Edge> = Vec::new(),
        pub formation_fighter: i8 = 0,
        pub standard: i8 = 0,
        #[schemars(with = "Vec<Choice<Trait>>")]
        pub traits: Vec<Trait> = Vec::new(),
        /// Takes this off the penalty for wielding several weapons.
        pub ambidexterity: u8 = 0,
        /// The fatigue that it sheds in a round, beyond the usual.
        pub reinvigoration: u8 = 0,
        /// The percentage of its hit points that it heals in a round.
        pub regeneration: u8 = 0,
        /// Its natural protection against weapons that are not magical.
        pub invulnerability: u8 = 0,
        /// An attacker must pass a morale check against 10 and this, or lose the blow.
        pub awe: u8 = 0,
        /// Awe that only animals feel.
        pub animal_awe: u8 = 0,
        /// Awe that only the sacred feel.
        pub halt_heretic: u8 = 0,
        /// Frightens the enemies near it.
        pub fear: u8 = 0,
        /// Fear that true sight, spirit sight and blindness ignore.
        pub dread: u8 = 0,
        /// What it gains in attack, strength and protection, and loses in defence, once it goes berserk.
        pub berserk: u8 = 0,
        /// The fire damage to an attacker, less the length of his weapon.
        pub fire_shield: u8 = 0,
        /// The squares round it that it fills with heat.
        pub heat_aura: u8 = 0,
        /// The squares round it that it fills with cold.
        pub chill_aura: u8 = 0,
        /// The squares round it that it fills with poison.
        pub poison_aura: u8 = 0,
        /// The images of its glamour, each of which may take a blow in its place.
        pub mirror_images: u8 = 0,
        /// What it takes off the attack of those who cannot see through it.
        pub blur: u8 = 0,
        /// The damage that half of all hits on it lose.
        pub protective_force: u8 = 0,
        /// The percentage of missiles that it turns away.
        pub air_shield: u8 = 0,
        /// The attacks that it takes before they lower its defence.
        pub unsurroundable: u8 = 0,
        /// What it adds to its mount's defence and morale.
        pub skilled_rider: u8 = 0,
        /// The percentage of darkness that it sees through.
        pub darkvision: u8 = 0,
        /// At 1, it flies in a storm.
        pub storm_immunity: u8 = 0,
        /// At 1, a quagmire does not hinder it.
        pub swamp_survival: u8 = 0,
        /// What its tattoos add to its defence, once a spell wakes them.
        pub horse_tattoo: u8 = 0,
        /// What its tattoos add to its strength, once a spell wakes them.
        pub bear_tattoo: u8 = 0,
        /// What its tattoos add to its invulnerability, once a spell wakes them.
        pub boar_tattoo: u8 = 0,
        /// What its tattoos add to its attack, once a spell wakes them.
        pub wolf_tattoo: u8 = 0,
        /// What its tattoos add to its magic resistance, once a spell wakes them.
        pub snake_tattoo: u8 = 0,
        pub leadership: Option<u16> = None,
        pub undead_leadership: u16 = 0,
        pub magic_leadership: u16 = 0,
        pub inspirational: i8 = 0,
        pub taskmaster: i8 = 0,
        pub beastmaster: i8 = 0,
        pub paths: Paths = Paths::default(),
        /// The paths that it may have rolled.
        pub random_paths: Vec<RandomPath> = Vec::new(),
        /// Whether it sings its spells, for half of the fatigue.
        pub spellsinger: bool = false,
        /// The percentage that its casting times are shorter by.
        pub fast_casting: u8 = 0,
        /// The buffs that it starts with as a commander, such as a place in a communion.
        #[schemars(with = "Vec<Choice<Buff>>")]
        pub starts_with: Vec<Buff> = Vec::new(),
        /// The items that it can wear as a commander.
        pub slots: Slots = Slots::default(),
        /// With none, a unit that has hands fights with a fist.
        pub weapons: Vec<WeaponSpec> = Vec::new(),
        pub armour: Vec<ArmourPiece> = Vec::new(),
        /// What it rides, which is a unit of its own.
        pub mount: Option<Box<Troop>> = None,
        /// The hit points at which it takes its next shape. At 0 it does so when it is killed.
        pub shrinks_at: u16 = 0,
        /// The shapes that it takes in a battle, one after the other.
        pub shapes: Vec<Troop> = Vec::new(),
        /// What it has that bears on a battle and is not simulated, in words.
        pub left_out: Vec<String> = Vec::new(),
    }
}

impl PartialEq for Troop {
    /// A key that has its usual value means more than an absent one only where the tables fill the rest.
    fn eq(&self, other: &Self) -> bool {
        let is_given_alike = |key: &&str| self.is_given(key) == other.is_given(key);
        self.has_same_values(other)
            && (self.table_id().is_none() || Self::KEYS.iter().all(is_given_alike))
    }
}

impl Troop {
    /// The leadership of a commander that states none. It changes no squad's morale.
    pub const USUAL_LEADERSHIP: u16 = 50;
    /// The most weapons of one unit.
    pub const MOST_WEAPONS: usize = 8;
    /// The most shapes that follow a unit's first.
    pub const MOST_SHAPES: usize = 12;
    /// The most that its casting times are shorter by, in percent.
    pub const FASTEST_CASTING: u8 = 90;
    const MOST_PIECES: usize = 8;
    const MOST_LEFT_OUT: usize = 100;

    /// One ordinary human.
    pub fn new(name: &str, morale: i32) -> Self {
        Self {
            name: name.to_owned(),
            morale,
            ..Self::default()
        }
    }

    /// The size of a human.
    pub fn human_size(game: Game) -> u8 {
        if game == Game::Dom5 { 2 } else { 3 }
    }

    /// The id of the unit that its other keys come from.
    pub(super) fn table_id(&self) -> Option<u32> {
        self.id.filter(|_| !self.own_stats)
    }

    /// Whether it has any path, or may have.
    pub fn is_mage(&self) -> bool {
        self.paths != Paths::default() || !self.random_paths.is_empty()
    }

    /// What one costs as a commander.
    pub fn gold_as_commander(&self) -> u16 {
        self.commander_gold.unwrap_or(self.gold)
    }

    /// The weapons that it fights with.
    pub fn wielded(&self) -> Vec<WeaponSpec> {
        if self.has_only_a_fist() {
            vec![WeaponSpec::fist()]
        } else {
            self.weapons.clone()
        }
    }

    /// How many bodies, weapons and effects it has, with its mount and its shapes.
    pub(in crate::dominions) fn pieces(&self) -> usize {
        let bodies = self
            .shapes
            .iter()
            .chain(self.mount.as_deref())
            .chain([self]);
        let of_weapons = |body: &Self| {
            body.weapons
                .iter()
                .map(|weapon| 1 + weapon.effects.len())
                .sum::<usize>()
        };
        bodies.map(|body| 1 + of_weapons(body)).sum()
    }

    fn has_only_a_fist(&self) -> bool {
        self.weapons.is_empty() && self.slots.hands > 0
    }

    /// All that is not simulated of it, of its weapons, of its mount and of its shapes.
    pub fn all_left_out(&self) -> Vec<String> {
        let mut all = self.left_out.clone();
        // The tables' reader gives a fist to those who really have nothing else.
        if self.id.is_some() && self.has_only_a_fist() && !self.is_given("weapons") {
            all.push("its weapons (none are known, so it has a fist)".to_owned());
        }
        for weapon in self
            .weapons
            .iter()
            .filter(|weapon| !weapon.left_out.is_empty())
        {
            all.push(format!(
                "{} ({})",
                names::listed(&weapon.left_out),
                weapon.name
            ));
        }
        for shape in &self.shapes {
            all.extend(shape.all_left_out());
        }
        let of_mount = self.mount.iter().flat_map(|mount| mount.all_left_out());
        all.extend(of_mount.map(|what| format!("its mount's {}", what.trim_start_matches("its "))));
        all.into_iter().unique().collect()
    }

    pub(in crate::dominions) fn check(&self, most: u32) -> Outcome<()> {
        within("count", self.count, 1..=most)?;
        self.check_body()?;
        counted("shapes", &self.shapes, 0..=Self::MOST_SHAPES)?;
        each("shapes", &self.shapes, Self::check_part)?;
        if let Some(mount) = &self.mount {
            mount
                .check_part()
                .map_err(|problem| problem.inside("mount"))?;
        }
        Ok(())
    }

    /// Checks a mount or a later shape.
    fn check_part(&self) -> Outcome<()> {
        if self.mount.is_some() {
            return Err(Problem::at(
                "mount",
                "is only for a unit's first shape, and not for a mount",
            ));
        }
        if !self.shapes.is_empty() {
            return Err(Problem::at(
                "shapes",
                "is only for a unit's first shape, and not for a mount",
            ));
        }
        self.check_body()
    }

    fn check_body(&self) -> Outcome<()> {
        within("morale", self.morale, 0..=Troops::MAX_MORALE)?;
        within("size", self.size.unwrap_or(1), 1..=10)?;
        within("rider_size", self.rider_size.unwrap_or(1), 1..=10)?;
        within(
            "per_square",
            self.per_square.unwrap_or(1),
            1..=Troops::MAX_PER_SQUARE,
        )?;
        within("air_shield", self.air_shield, 0..=100)?;
        within("fast_casting", self.fast_casting, 0..=Self::FASTEST_CASTING)?;
        counted("armour", &self.armour, 0..=Self::MOST_PIECES)?;
        counted("left_out", &self.left_out, 0..=Self::MOST_LEFT_OUT)?;
        counted("weapons", &self.weapons, 0..=Self::MOST_WEAPONS)?;
        each("weapons", &self.weapons, WeaponSpec::check)?;
        Ok(())
    }
}
