//! Invented weapons and troops, with figures like the game's.

use wargauge_kernel::morale::full::field::{Casting, Quality, Range, Strength, Weapon};
use wargauge_kernel::morale::full::{
    Armour, Cost, Damage, Edge, Element, Levels, Mage, Path, Source, Stat, Trait, Unit,
};

pub const fn mundane(amount: u16, edge: Edge) -> Source {
    Source::blow(Damage::new(amount).with_edge(edge).mundane())
}

pub const fn fire(amount: u16) -> Damage {
    Damage::new(amount)
        .with_element(Element::Fire)
        .with_armour(Armour::Piercing)
}

const VENOM: Damage = Damage::new(10)
    .with_element(Element::Poison)
    .with_armour(Armour::Negating);

pub const SWORD: u16 = 0;
pub const SPEAR: u16 = 1;
pub const GREAT_SWORD: u16 = 2;
pub const FLAIL: u16 = 3;
pub const LANCE: u16 = 4;
pub const HOOF: u16 = 5;
pub const FANGS: u16 = 6;
pub const FIRE_BRAND: u16 = 7;
pub const BOW: u16 = 8;
pub const CROSSBOW: u16 = 9;
pub const JAVELIN: u16 = 10;
pub const DAGGER: u16 = 11;

pub const WEAPONS: &[Weapon<'static>] = &[
    Weapon::melee(&[mundane(6, Edge::Slash)], 1)
        .with_attack(1)
        .with_defence(1),
    Weapon::melee(&[mundane(3, Edge::Pierce)], 3),
    Weapon::melee(&[mundane(9, Edge::Slash)], 2)
        .with_attack(1)
        .with_defence(2)
        .with(Quality::TwoHanded),
    Weapon::melee(&[mundane(3, Edge::Blunt)], 2)
        .with_blows(2)
        .with_defence(-2)
        .with(Quality::Flail),
    Weapon::melee(&[mundane(3, Edge::Pierce)], 3)
        .with_ammo(1)
        .with(Quality::Intrinsic)
        .with(Quality::Charge)
        .with(Quality::Heavy),
    Weapon::melee(&[mundane(0, Edge::Blunt)], 0)
        .with_damage_penalty(2)
        .with(Quality::Intrinsic),
    Weapon::melee(
        &[mundane(2, Edge::Pierce), Source::blow(VENOM).after_wound()],
        0,
    )
    .with(Quality::Intrinsic),
    Weapon::melee(&[mundane(2, Edge::Slash), Source::blow(fire(8))], 1),
    Weapon::missile(
        &[mundane(6, Edge::Pierce).as_missile(false)],
        Range::Squares(35),
        6,
    )
    .with_strength(Strength::Half),
    Weapon::missile(
        &[Source::blow(Damage::new(9).with_armour(Armour::Piercing).mundane()).as_missile(false)],
        Range::Squares(20),
        12,
    )
    .with_attack(4)
    .with_reload(2)
    .with_strength(Strength::Third),
    Weapon::missile(
        &[mundane(2, Edge::Pierce).as_missile(false)],
        Range::StrengthOver(1),
        2,
    )
    .with_attack(-2),
    Weapon::melee(&[mundane(2, Edge::Pierce)], 0),
];

pub const HORSE: u16 = 0;
pub const WAR_BEAST: u16 = 1;
pub const WOLF: u16 = 2;

pub const SHAPES: &[Unit] = &[
    Unit::new(1, 9, 5)
        .with_hit_points(20)
        .with_armour(3, 0, 0)
        .with_stat(Stat::Strength, 15)
        .with_stat(Stat::Speed, 24)
        .with_weapons(&[HOOF]),
    Unit::new(1, 14, 7)
        .with_hit_points(35)
        .with_armour(8, 0, 0)
        .with_stat(Stat::Strength, 17)
        .with_stat(Stat::Speed, 16)
        .with_weapons(&[HOOF]),
    Unit::new(1, 12, 3)
        .with_hit_points(14)
        .with_armour(4, 0, 0)
        .with_stat(Stat::Attack, 12)
        .with_weapons(&[HOOF, HOOF]),
];

pub const fn militia(count: u32) -> Unit {
    Unit::new(count, 9, 3)
        .with_armour(0, 0, 6)
        .with_weapons(&[SPEAR])
}

pub const fn swordsmen(count: u32) -> Unit {
    Unit::new(count, 11, 3)
        .with_armour(0, 14, 11)
        .with_parry(4)
        .with_stat(Stat::ShieldProtection, 9)
        .with_stat(Stat::Defence, 8)
        .with_stat(Stat::ArmourEncumbrance, 3)
        .with_weapons(&[SWORD])
}

pub const fn barbarians(count: u32) -> Unit {
    Unit::new(count, 10, 3)
        .with_hit_points(13)
        .with_armour(0, 0, 9)
        .with_stat(Stat::Strength, 12)
        .with_weapons(&[GREAT_SWORD])
}

pub const fn archers(count: u32) -> Unit {
    militia(count).with_weapons(&[DAGGER, BOW])
}

pub const fn riding(rider: Unit, mount: u16) -> Unit {
    rider.mounted(&SHAPES[mount as usize], mount)
}

pub const fn knights(count: u32) -> Unit {
    riding(swordsmen(count).with_weapons(&[LANCE, SWORD]), HORSE)
}

pub const fn giants(count: u32) -> Unit {
    Unit::new(count, 13, 6)
        .with_hit_points(40)
        .with_armour(6, 0, 8)
        .with_stat(Stat::Strength, 20)
        .with_weapons(&[SWORD])
}

pub const fn elephants(count: u32) -> Unit {
    Unit::new(count, 9, 9)
        .with_hit_points(60)
        .with_armour(10, 0, 0)
        .with_stat(Stat::Strength, 20)
        .with_stat(Stat::Speed, 16)
        .with_weapons(&[HOOF])
        .with(Trait::Trampling)
}

/// A target that has no weapon, never runs or bleeds, and outlasts any test.
pub const DUMMY: Unit = Unit::new(1, 50, 3)
    .with_hit_points(60_000)
    .with(Trait::Inanimate);

/// An attacker who all but never misses, runs or tires.
pub const CHAMPION: Unit = Unit::new(1, 40, 3)
    .with_hit_points(1000)
    .with_stat(Stat::Attack, 100)
    .with_stat(Stat::Encumbrance, 0);

pub const MAGE: Mage = Mage::new(Levels::NONE.with(Path::Fire, 2))
    .with_gems(Levels::NONE.with(Path::Fire, 3))
    .with_encumbrance(3);

/// A spell of the mage's level, with this fatigue.
pub const fn spell(fatigue: u16, parts: &'static [Source]) -> Casting<'static> {
    Casting::new(Cost::new(Path::Fire, 2, fatigue), parts)
}

pub const BALL: &[Source] = &[Source::blast(fire(12), 1)];
