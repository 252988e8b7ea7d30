//! A kind of unit.

use super::armament::WgArmament;
use crate::failure::{Failure, Outcome};
use crate::fields::WgWords;
use crate::memory::Memory;
use crate::reading::{c_struct, narrow, optional, or_usual};
use crate::words::{all_named, numbered};
use core::ffi::c_char;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Blessing, Levels, Unit};

/// A number of like Dominions units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgTroops {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many there are; 0 is 1.
    pub count: i32,
    /// Their morale, which has no usual value. 50 is mindless. Required.
    pub morale: i32,
    /// Their size; 0 is a man's.
    pub unit_size: i32,
    /// Their hit points; 0 is 10.
    pub hit_points: i32,
    /// Their magic resistance; 0 is 10.
    pub magic_resistance: i32,
    /// The protection of their armour.
    pub protection: i32,
    /// Their shield's parry.
    pub parry: i32,
    /// What their standard adds to the squad's morale.
    pub standard: i32,
    /// The size points that they add to their square.
    pub formation_fighter: i32,
    /// The size of their mount, if they ride one that does not fight. On a field, give `mount` instead.
    pub mount_size: i32,
    /// Its hit points.
    pub mount_hit_points: i32,
    /// Its morale, for the rule `fear-strikes-mounts`.
    pub mount_morale: i32,
    /// Any of `mindless`, `berserker`, `undead`, `demon`, `magic-being`, `inanimate`, `animal`, `slave`,
    /// `undisciplined`, `skirmisher`, `ignores-dread`, `blessed`, `starving`, `province-defence`, `ethereal`,
    /// `lucky`, `twist-fate`, `flying`, `trampling`, `sacred`, `immobile`, `blind`, `quick`, `tight-rein`,
    /// `no-fall-damage`, `combat-caster`, `spirit-form`, `floating`, with commas between them.
    pub traits: WgWords,
    /// Such as `fire 15, cold -5`. The elements are `fire`, `cold`, `shock`, `poison`, `acid`.
    pub resistances: WgWords,
    /// Any of `slash`, `pierce`, `blunt`, whose damage is halved.
    pub resisted_edges: WgWords,
    /// Their magic, such as `death 2, astral 1`. The paths are `fire`, `air`, `water`, `earth`, `astral`, `death`,
    /// `nature`, `glamour`, `blood`, `holy`.
    pub paths: WgWords,
    /// The protection of their skin, under that of their armour.
    pub natural_protection: i32,
    /// The protection of the armour on their heads; 0 is `protection`.
    pub head_protection: i32,
    /// Such as `attack 12, awe 2`, with their armour and without their weapons. Those that are not given are a
    /// human's. They are `strength`, `attack`, `defence`, `precision`, `speed`, `encumbrance`,
    /// `armour-encumbrance`, `shield-protection`, `ambidexterity`, `reinvigoration`, `regeneration`,
    /// `invulnerability`, `awe`, `animal-awe`, `halt-heretic`, `fear`, `dread`, `berserk`, `fire-shield`,
    /// `heat-aura`, `chill-aura`, `poison-aura`, `mirror-images`, `blur`, `protective-force`, `air-shield`,
    /// `unsurroundable`, `skilled-rider`, `shrinks-at`, `darkvision`, `storm-immunity`, `swamp-survival`,
    /// `horse-tattoo`, `bear-tattoo`, `boar-tattoo`, `wolf-tattoo`, `snake-tattoo`, `gold`.
    pub stats: WgWords,
    /// The weapons with which they fight on a field, up to eight.
    pub weapons: *const WgArmament,
    /// How many there are.
    pub weapon_count: u32,
    /// What each of them rides. On a field it has its own hit points and weapons.
    pub mount: *const WgTroops,
    /// What they turn into on a field, in place of dying or at the stat `shrinks-at`. Shapes go 16 deep at most.
    pub next_shape: *const WgTroops,
    /// The effects with which they, their weapons and their spells are blessed. A mount or a shape has its own
    /// list. One that stacks may be repeated. They are `superior-morale`, `attack-skill`, `fire-resistance`,
    /// `heat-aura`, `death-explosion`, `fire-shield`, `flaming-weapons`, `precision`, `shock-resistance`,
    /// `farshot`, `awareness`, `swiftness`, `air-shield`, `thunder-weapons`, `charged-bodies`, `flight`,
    /// `defence-skill`, `cold-resistance`, `chill-aura`, `slowing-weapons`, `vitriol-weapons`,
    /// `frost-mist-weapons`, `quickness`, `strength-of-the-earth`, `reinvigoration`, `larger`, `reconstruction`,
    /// `resilience-of-the-earth`, `hard-skin`, `fortitude`, `magic-resistance`, `spirit-sight`, `arcane-finesse`,
    /// `magic-weapons`, `twist-fate`, `etherealness`, `undying`, `withering-weapons`, `invulnerability`,
    /// `reforming-flesh`, `death-weapons`, `fear`, `resilient`, `low-light-vision`, `poison-resistance`,
    /// `poison-weapons`, `berserker`, `barkskin`, `regeneration`, `blur`, `true-sight`, `awe`, `displacement`,
    /// `dread`, `luck`, `strong-vitae`, `strength-of-the-flesh`, `blood-surge`, `blood-bond`, `blood-vengeance`,
    /// `vampiric-weapons`. These are not simulated, or only in part: `death-explosion`, `charged-bodies`,
    /// `frost-mist-weapons`, `undying`, `blood-surge`, `blood-bond`, `blood-vengeance`.
    pub blessing: WgWords,
    /// The figures and weapons that they have once a spell gives them the buff `blessed`.
    pub blessed_shape: *const WgTroops,
}
c_struct!(WgTroops);

pub(super) unsafe fn levels(list: *const c_char) -> Outcome<Levels> {
    let mut levels = Levels::NONE;
    for path in unsafe { numbered("a list of paths", list) }? {
        let (path, level) = path?;
        levels = levels.with(path, narrow("a path's level", level)?);
    }
    Ok(levels)
}

impl WgTroops {
    /// The unit in an army that stands, where it needs no weapons and takes no other shape.
    pub(super) unsafe fn unit(self, memory: &mut Memory<'_>, game: Game) -> Outcome<Unit> {
        let unit = unsafe { self.alone(memory, game) }?;
        Ok(match unsafe { self.mount() }? {
            // Only a field looks at the index.
            Some(mount) => unit.mounted(&unsafe { mount.alone(memory, game) }?, 0),
            None => unit,
        })
    }

    pub(super) unsafe fn mount(self) -> Outcome<Option<Self>> {
        let mount = unsafe { optional(self.mount) }?;
        if mount.is_some() && [self.mount_size, self.mount_hit_points, self.mount_morale] != [0; 3]
        {
            return Err(Failure::Value("a mount together with a mount's figures"));
        }
        Ok(mount)
    }

    pub(super) unsafe fn blessing<'m>(self, memory: &mut Memory<'m>) -> Outcome<&'m [Blessing]> {
        Ok(memory.collect(unsafe { all_named("a blessing", self.blessing) }?)?)
    }

    /// The unit without its weapons, its `mount` and its next shape.
    pub(super) unsafe fn alone(self, memory: &mut Memory<'_>, game: Game) -> Outcome<Unit> {
        let size_of_a_man = if game == Game::Dom5 { 2 } else { 3 };
        let size = or_usual("unit_size", self.unit_size, size_of_a_man)?;
        let body = narrow("protection", self.protection)?;
        let head = or_usual("head_protection", self.head_protection, self.protection)?;
        let mut unit = Unit::new(or_usual("count", self.count, 1)?, self.morale, size)
            .with_hit_points(or_usual("hit_points", self.hit_points, 10)?)
            .with_magic_resistance(or_usual("magic_resistance", self.magic_resistance, 10)?)
            .with_armour(
                narrow("natural_protection", self.natural_protection)?,
                head,
                body,
            )
            .with_parry(narrow("parry", self.parry)?)
            .with_standard(narrow("standard", self.standard)?)
            .with_formation_fighter(narrow("formation_fighter", self.formation_fighter)?)
            .with_paths(unsafe { levels(self.paths) }?);
        if self.mount_size != 0 || self.mount_hit_points != 0 {
            let hit_points = narrow("mount_hit_points", self.mount_hit_points)?;
            unit = unit.riding(narrow("mount_size", self.mount_size)?, hit_points);
        }
        if self.mount_morale != 0 {
            unit = unit.with_mount_morale(narrow("mount_morale", self.mount_morale)?);
        }
        for added in unsafe { all_named("a trait", self.traits) }? {
            unit = unit.with(added?);
        }
        for edge in unsafe { all_named("a resisted edge", self.resisted_edges) }? {
            unit = unit.resisting(edge?);
        }
        for resistance in unsafe { numbered("a resistance", self.resistances) }? {
            let (element, resistance) = resistance?;
            unit = unit.with_resistance(element, narrow("a resistance", resistance)?);
        }
        for stat in unsafe { numbered("a stat", self.stats) }? {
            let (stat, value) = stat?;
            unit = unit.with_stat(stat, narrow("a stat's value", value)?);
        }
        Ok(match unsafe { self.blessing(&mut memory.scratch()) }? {
            [] => unit,
            blessing => unit.blessed_with(blessing),
        })
    }
}
