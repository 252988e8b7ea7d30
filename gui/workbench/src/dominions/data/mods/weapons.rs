//! A mod's blocks about weapons.

use super::blocks::Topic;
use super::commands::Command;
use super::reading::{Reading, Subject};
use crate::dominions::data::buff_bits::AFFLICTION;
use crate::dominions::data::draft::Draft;
use crate::dominions::data::effect_number::{CLOUD_AREA, FIRST_CLOUD, POISON_IF_WOUNDED};
use crate::dominions::data::mask::{Mask, bit};
use crate::dominions::data::monster::Reference;
use crate::dominions::data::register::Register;
use crate::dominions::data::weapon_row::{WeaponRow, attribute};
use wargauge_kernel::morale::Game;

impl Subject for WeaponRow {
    const TOPIC: Topic = Topic::Weapon;
    const NOUN: &str = "weapon";
    const TAKES_ID: bool = true;

    fn register(draft: &Draft) -> &Register<Self> {
        &draft.weapons
    }

    fn register_mut(draft: &mut Draft) -> &mut Register<Self> {
        &mut draft.weapons
    }

    fn has_table(draft: &Draft) -> bool {
        draft.has_weapon_table
    }

    fn first_mod_id(game: Game) -> u32 {
        if game == Game::Dom5 { 800 } else { 1000 }
    }

    /// One mundane blow with all of its wielder's strength.
    fn blank(name: String, _: Game) -> Self {
        Self {
            name,
            attacks: 1,
            effect: 2,
            mask: Mask(1 << bit::FULL_STRENGTH | 1 << bit::MUNDANE),
            ..Self::default()
        }
    }

    /// Without their table, all of the game's own weapons are left out.
    fn warns_of_unknown(draft: &Draft) -> bool {
        draft.has_weapon_table
    }

    fn obey(&mut self, command: &Command<'_>, reading: &mut Reading<'_>) -> Result<(), String> {
        let first = || command.number(0);
        match command.name.as_str() {
            "copyweapon" => reading.copy(self, command)?,
            "clear" => *self = Self::blank(self.name.clone(), reading.draft.game),
            "name" => self.name = command.text()?,
            "dmg" | "damage" => self.argument = command.long_number(0)? as i64,
            "att" | "prec" => self.attack = first()?,
            "def" => self.defence = first()?,
            "len" => self.length = first()?,
            "nratt" => self.attacks = first()?,
            "ammo" => self.ammo = first()?,
            "range" => self.range = first()?,
            "aoe" => self.area = first()?,
            "secondaryeffect" => self.after_wound = follower(command, reading)?,
            "secondaryeffectalways" => self.after_hit = follower(command, reading)?,
            "magic" => self.mask.set(bit::MUNDANE, false),
            "nostr" => set_strength(&mut self.mask, None),
            "aftercloud" => {
                let key = FIRST_CLOUD + first()?.clamp(1, 7) - 1;
                self.attributes
                    .insert(key, command.number(1).unwrap_or(0).into());
            }
            "fullstr" => set_strength(&mut self.mask, Some(bit::FULL_STRENGTH)),
            "halfstr" => set_strength(&mut self.mask, Some(bit::HALF_STRENGTH)),
            "thirdstr" | "bowstr" => set_strength(&mut self.mask, Some(bit::THIRD_OF_STRENGTH)),
            other => {
                if let Some(effect) = effect_of(other) {
                    self.effect = effect;
                } else if let Some(bit) = bit_of(other) {
                    self.mask.set(bit, true);
                } else if let Some((key, fixed)) = attribute_of(other) {
                    self.attributes
                        .insert(key, fixed.map_or_else(first, Ok)?.into());
                }
            }
        }
        Ok(())
    }
}

/// The weapon that a command names, or none for 0.
fn follower(command: &Command<'_>, reading: &Reading<'_>) -> Result<Option<Reference>, String> {
    if command.number(0).is_ok_and(|id| id <= 0) {
        return Ok(None);
    }
    reading.link::<WeaponRow>(command).map(Some)
}

fn set_strength(mask: &mut Mask, share: Option<u32>) {
    for other in [
        bit::FULL_STRENGTH,
        bit::HALF_STRENGTH,
        bit::THIRD_OF_STRENGTH,
    ] {
        mask.set(other, share == Some(other));
    }
}

fn effect_of(command: &str) -> Option<i32> {
    /// Stands for any kind of damage that is not simulated.
    const OTHER: i32 = 0;
    Some(match command.strip_prefix("dt_")? {
        "normal" => 2,
        "stun" => 3,
        "poison" => 7,
        "aff" => AFFLICTION,
        "holy" => 25,
        "large" => 32,
        "small" => 33,
        "paralyze" => 66,
        "weakness" => 67,
        "magic" => 73,
        "raise" => 74,
        "constructonly" => 96,
        "drain" => 103,
        "weapondrain" => 104,
        "demon" => 107,
        "cap" => 109,
        "realstun" => 128,
        "bouncekill" => 134,
        _ => OTHER,
    })
}

fn bit_of(command: &str) -> Option<u32> {
    Some(match command {
        "twohanded" => bit::TWO_HANDED,
        "bonus" => bit::INTRINSIC,
        "charge" => bit::CHARGE,
        "norepel" => bit::CANNOT_REPEL,
        "unrepel" => bit::UNREPELLABLE,
        "beam" => bit::BEAM,
        "range0" => bit::USED_IN_MELEE,
        "slash" => bit::SLASH,
        "pierce" => bit::PIERCE,
        "blunt" => bit::BLUNT,
        "fire" => bit::FIRE,
        "cold" => bit::COLD,
        "shock" => bit::SHOCK,
        "poison" => bit::POISON,
        "acid" => bit::ACID,
        "false" => bit::FALSE_DAMAGE,
        "internal" => bit::INTERNAL,
        "armorpiercing" => bit::PIERCES_ARMOUR,
        "armornegating" => bit::NEGATES_ARMOUR,
        "mrnegates" => bit::RESISTED,
        "mrnegateseasily" => bit::EASILY_RESISTED,
        "hardmrneg" => bit::HARD_TO_RESIST,
        "mrhalf" => bit::HALVED,
        "sizeresist" => bit::SIZE_NEGATES,
        "defroll" => bit::DEFENCE_NEGATES,
        "morroll" => bit::MORALE_NEGATES,
        "mind" => bit::SPARES_MINDLESS,
        "undeadimmune" => bit::SPARES_UNDEAD,
        "inanimateimmune" => bit::SPARES_INANIMATE,
        "flyingimmune" => bit::SPARES_FLIERS,
        "illusionsimmune" | "spiritformimmune" => bit::SPARES_ILLUSIONS,
        "friendlyimmune" => bit::ENEMIES_ONLY,
        "enemyimmune" => bit::FRIENDS_ONLY,
        "demonundead" | "undeadonly" | "demononly" => bit::UNHOLY_ONLY,
        "magiconly" => bit::MAGIC_ONLY,
        "sacredonly" => bit::SACRED_ONLY,
        _ => return None,
    })
}

/// The attribute that a command sets, with its value if the command takes none.
fn attribute_of(command: &str) -> Option<(i32, Option<i32>)> {
    Some(match command {
        "flail" => (attribute::FLAIL, Some(1)),
        "range050" => (attribute::CHANCE_IN_MELEE, Some(50)),
        "melee50" => (attribute::CHANCE_OF_USE, Some(50)),
        "notmounted" => (attribute::ONLY_ON_FOOT, Some(1)),
        "notdismounted" => (attribute::ONLY_MOUNTED, Some(1)),
        "aftercloudarea" => (CLOUD_AREA, None),
        "petrifyifhit" => (attribute::PETRIFIES_IF_HIT, Some(1)),
        "holystunifhit" => (attribute::HOLY_STUN_IF_HIT, Some(1)),
        "poisonifdmg" => (POISON_IF_WOUNDED, None),
        "fireifhit" => (attribute::FIRE_IF_HIT, None),
        "coldifhit" => (attribute::COLD_IF_HIT, None),
        "shockifhit" => (attribute::SHOCK_IF_HIT, None),
        "holyifhit" => (attribute::HOLY_IF_HIT, None),
        "killmagicifhit" => (attribute::SLAYS_MAGIC_IF_HIT, None),
        "killdemonifhit" => (attribute::SLAYS_DEMONS_IF_HIT, None),
        _ => return None,
    })
}
