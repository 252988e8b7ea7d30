//! A weapon of Dominions.

use super::source::WgSource;
use crate::failure::{Failure, Outcome};
use crate::fields::WgWords;
use crate::memory::Memory;
use crate::reading::{array, c_struct, narrow, or_usual};
use crate::words::{all_named, one_named};
use core::ffi::c_char;
use wargauge_kernel::morale::full::Rules;
use wargauge_kernel::morale::full::field::{Range, Weapon};

/// A weapon of Dominions. With no range, it is for melee.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgArmament {
    /// `sizeof` this struct.
    pub size: u32,
    /// What a hit does, in up to eight parts. The first, which is usually a `blow`, takes its owner's strength. A
    /// later one falls on the same unit or, if it has an area, round the same square. Required.
    pub parts: *const WgSource,
    /// How many there are.
    pub part_count: u32,
    /// Its length in melee.
    pub length: i32,
    /// The squares that it is shot.
    pub range: i32,
    /// For a thrown weapon, whose range is its owner's strength divided by this.
    pub range_divisor: i32,
    /// What it adds to attack or, if it is a missile, to precision.
    pub attack: i32,
    /// What it adds to defence.
    pub defence: i32,
    /// What it takes off its owner's strength, for a weapon such as a fist whose damage is below 0.
    pub damage_penalty: i32,
    /// The blows or missiles of one action; 0 is 1.
    pub blows: i32,
    /// The rounds that a shot takes; 0 is 1.
    pub reload: i32,
    /// Its shots or, in melee, the hits after which it is gone; 0 is no limit.
    pub ammo: i32,
    /// How much of its owner's strength it adds: one of `full`, `half`, `third`, `none`; null is the first.
    pub strength: *const c_char,
    /// Any of `two-handed`, `intrinsic`, `charge`, `heavy`, `no-repel`, `unrepellable`, `ignores-shields`, `flail`,
    /// `used-in-melee`.
    pub qualities: WgWords,
    /// The fatigue that each use adds, as a breath does.
    pub fatigue: i32,
}
c_struct!(WgArmament);

impl WgArmament {
    pub(super) unsafe fn weapon<'m>(
        self,
        memory: &mut Memory<'m>,
        rules: Rules,
    ) -> Outcome<Weapon<'m>> {
        let parts = unsafe {
            array(memory, self.parts, self.part_count, |_, part| {
                part.source(rules)
            })
        }?;
        let range = narrow("a weapon's range", self.range)?;
        let divisor = narrow("range_divisor", self.range_divisor)?;
        let mut weapon = match (narrow("length", self.length)?, range, divisor) {
            _ if parts.is_empty() => return Err(Failure::Value("a weapon with no parts")),
            (length, 0, 0) => Weapon::melee(parts, length),
            (0, range, 0) => Weapon::missile(parts, Range::Squares(range), 0),
            (0, 0, divisor) => Weapon::missile(parts, Range::StrengthOver(divisor), 0),
            _ => {
                return Err(Failure::Value(
                    "more than one of length, range and range_divisor",
                ));
            }
        };
        for quality in unsafe { all_named("a weapon's quality", self.qualities) }? {
            weapon = weapon.with(quality?);
        }
        let strength = unsafe { one_named("a weapon's strength", self.strength) }?;
        Ok(weapon
            .with_attack(narrow("attack", self.attack)?)
            .with_defence(narrow("defence", self.defence)?)
            .with_damage_penalty(narrow("damage_penalty", self.damage_penalty)?)
            .with_blows(or_usual("blows", self.blows, 1)?)
            .with_reload(or_usual("reload", self.reload, 1)?)
            .with_fatigue(narrow("a weapon's fatigue", self.fatigue)?)
            .with_ammo(narrow("ammo", self.ammo)?)
            .with_strength(strength.unwrap_or_default()))
    }
}
