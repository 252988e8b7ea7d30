//! A magic item as the table and mods describe it.

use super::columns::{self, Bearing};
use super::monster::{Reference, saturated, set_member, signed};
use super::register::Named;
use super::stat::place_in_communion;
use crate::dominions::item::{Bonus, Item, ItemKind};
use crate::dominions::magic::Paths;
use std::collections::BTreeSet;
use wargauge_kernel::morale::full::{Buff, Element, Path, Skin, Trait};

/// The table only says that an item has a fire shield. This is the strength of a blessing's.
const USUAL_FIRE_SHIELD: i32 = 7;

#[derive(Clone, Default)]
pub(super) struct ItemRow {
    /// All but its weapon, its armour and what is left out.
    pub(super) item: Item,
    pub(super) weapon: Option<Reference>,
    pub(super) armour: Option<Reference>,
    pub(super) opening_spell: Option<Reference>,
    pub(super) left_out: BTreeSet<String>,
}

impl Named for ItemRow {
    fn name(&self) -> &str {
        &self.item.name
    }
}

/// The kinds of item in the order of a mod's numbers, each with the table's word for it.
pub(super) const KINDS: [(&str, ItemKind); 10] = [
    ("1-h wpn", ItemKind::OneHanded),
    ("2-h wpn", ItemKind::TwoHanded),
    ("missile", ItemKind::Missile),
    ("shield", ItemKind::Shield),
    ("armor", ItemKind::Armour),
    ("helm", ItemKind::Helmet),
    ("boots", ItemKind::Boots),
    ("misc", ItemKind::Misc),
    ("crown", ItemKind::Crown),
    ("barding", ItemKind::Barding),
];

/// What a column of the table or a command of a mod gives an item.
#[derive(Clone, Copy)]
pub(super) enum Power {
    Weapon,
    Armour,
    Adds(Bonus),
    /// A flag that stands for so much of a bonus.
    AddsFixed(Bonus, i16),
    FireShield,
    Resistance(Element),
    Trait(Trait),
    Skin(Skin),
    Boost(Path),
    Gems(Path),
    Penetration,
    StartsWith(Buff),
    SharedWithMount,
    LeastSize,
    MostSize,
    LeastStrength,
    OnFoot,
    NotFor(Trait),
}

impl Power {
    /// That of the column or the command with this folded name, if it is simulated.
    pub(super) fn named(key: &str) -> Option<Self> {
        Some(match key {
            "weapon" => Self::Weapon,
            "armor" => Self::Armour,
            "hp" | "hpbonus" => Self::Adds(Bonus::HitPoints),
            "mr" => Self::Adds(Bonus::MagicResistance),
            "morale" => Self::Adds(Bonus::Morale),
            "str" => Self::Adds(Bonus::Strength),
            "att" => Self::Adds(Bonus::Attack),
            "def" => Self::Adds(Bonus::Defence),
            "prec" => Self::Adds(Bonus::Precision),
            "swiftness" | "swift" => Self::Adds(Bonus::Swiftness),
            "ldrn" | "command" => Self::Adds(Bonus::Leadership),
            "ldru" | "undcommand" => Self::Adds(Bonus::UndeadLeadership),
            "ldrm" | "magiccommand" => Self::Adds(Bonus::MagicLeadership),
            "inspirational" => Self::Adds(Bonus::Inspirational),
            "taskmaster" => Self::Adds(Bonus::Taskmaster),
            "reinvigoration" => Self::Adds(Bonus::Reinvigoration),
            "regeneration" | "limitedregeneration" | "limitedregen" => {
                Self::Adds(Bonus::Regeneration)
            }
            "reconst" => Self::Adds(Bonus::Reconstruction),
            "invulnerable" => Self::Adds(Bonus::Invulnerability),
            "awe" => Self::Adds(Bonus::Awe),
            "animalawe" | "animalawe2" => Self::Adds(Bonus::AnimalAwe),
            "fear" => Self::Adds(Bonus::Fear),
            "berserk" => Self::Adds(Bonus::Berserk),
            "heat" | "heataura" => Self::Adds(Bonus::HeatAura),
            "chill" | "cold" | "coldaura" => Self::Adds(Bonus::ChillAura),
            "poisoncloud" => Self::Adds(Bonus::PoisonAura),
            "protf" => Self::Adds(Bonus::ProtectiveForce),
            "airshield" => Self::Adds(Bonus::AirShield),
            "extraarms" => Self::Adds(Bonus::Hands),
            "darkvision" => Self::Adds(Bonus::Darkvision),
            "stormimmune" => Self::AddsFixed(Bonus::StormImmunity, 1),
            "swamp" | "swampsurvival" => Self::AddsFixed(Bonus::SwampSurvival, 1),
            "float" | "floating" => Self::Trait(Trait::Floating),
            "fastcast" | "fastcasting" => Self::Adds(Bonus::FastCasting),
            "blur" => Self::AddsFixed(Bonus::Blur, 2),
            "invisibility" | "invisible" => Self::AddsFixed(Bonus::Blur, 9),
            "fireshield" => Self::FireShield,
            "fireres" => Self::Resistance(Element::Fire),
            "coldres" => Self::Resistance(Element::Cold),
            "shockres" => Self::Resistance(Element::Shock),
            "poisonres" => Self::Resistance(Element::Poison),
            "acidres" => Self::Resistance(Element::Acid),
            "fly" => Self::Trait(Trait::Flying),
            "quick" | "quickness" => Self::Trait(Trait::Quick),
            "eth" | "ethereal" => Self::Trait(Trait::Ethereal),
            "trample" => Self::Trait(Trait::Trampling),
            "bless" | "autobless" => Self::Trait(Trait::Blessed),
            "luck" => Self::Trait(Trait::Lucky),
            "twistfate" => Self::Trait(Trait::TwistFate),
            "spiritsight" | "truesight" => Self::Trait(Trait::IgnoresDread),
            "barkskin" => Self::Skin(Skin::Barkskin),
            "stoneskin" => Self::Skin(Skin::Stoneskin),
            "ironskin" => Self::Skin(Skin::Ironskin),
            "pen" => Self::Penetration,
            "bestowtomount" => Self::SharedWithMount,
            "minsizetoequip" | "minsize" => Self::LeastSize,
            "maxsizetoequip" | "maxsize" => Self::MostSize,
            "minstrtoequip" | "strrequired" => Self::LeastStrength,
            "nomount" | "nomounted" => Self::OnFoot,
            "noinanimate" | "noinanim" => Self::NotFor(Trait::Inanimate),
            "nomindless" => Self::NotFor(Trait::Mindless),
            "noundead" => Self::NotFor(Trait::Undead),
            "nodemon" => Self::NotFor(Trait::Demon),
            _ => return Self::of_path(key).or(place_in_communion(key).map(Self::StartsWith)),
        })
    }

    fn of_path(key: &str) -> Option<Self> {
        let gems = key
            .strip_prefix("tmp")
            .and_then(|rest| rest.strip_suffix("gems"));
        let mut paths = Path::ALL.iter().copied();
        match gems {
            Some(name) => paths.find(|path| path.key() == name).map(Self::Gems),
            None => paths
                .find(|&path| Paths::letter(path).eq_ignore_ascii_case(key))
                .map(Self::Boost),
        }
    }

    /// Whether a mod's command needs no number for it.
    pub(super) fn is_flag(self) -> bool {
        matches!(
            self,
            Self::AddsFixed(..)
                | Self::Trait(_)
                | Self::Skin(_)
                | Self::StartsWith(_)
                | Self::SharedWithMount
                | Self::OnFoot
                | Self::NotFor(_)
        )
    }
}

impl ItemRow {
    /// Gives it a power, or with a value of 0 takes that away.
    pub(super) fn set(&mut self, power: Power, value: i32) {
        let item = &mut self.item;
        let has = value != 0;
        let id = u32::try_from(value).ok().filter(|_| has).map(Reference::Id);
        match power {
            Power::Weapon => self.weapon = id,
            Power::Armour => self.armour = id,
            Power::Adds(bonus) | Power::AddsFixed(bonus, _) if !has => {
                item.adds.remove(&bonus);
            }
            Power::Adds(bonus) => {
                item.adds.insert(bonus, value.clamp(-999, 999) as i16);
            }
            Power::AddsFixed(bonus, amount) => {
                item.adds.insert(bonus, amount);
            }
            Power::FireShield if value == 1 => {
                self.set(Power::Adds(Bonus::FireShield), USUAL_FIRE_SHIELD);
                let doubt =
                    format!("the strength of its fire shield, taken as {USUAL_FIRE_SHIELD}");
                self.left_out.insert(doubt);
            }
            Power::FireShield => self.set(Power::Adds(Bonus::FireShield), value),
            Power::Resistance(element) => item.resistances.set(element, signed(value)),
            Power::Trait(added) => set_trait(&mut item.traits, added, has),
            Power::Skin(skin) => item.skin = has.then_some(skin),
            Power::Boost(path) => item.boosts.set(path, saturated(value)),
            Power::Gems(path) => item.gems.set(path, saturated(value)),
            Power::StartsWith(buff) => set_member(&mut item.starts_with, buff, has),
            Power::Penetration => item.penetration = saturated(value),
            Power::SharedWithMount => item.shared_with_mount = has,
            Power::LeastSize => item.wearer.least_size = saturated(value),
            Power::MostSize => item.wearer.most_size = has.then(|| saturated(value)),
            Power::LeastStrength => item.wearer.least_strength = saturated(value),
            Power::OnFoot => item.wearer.on_foot = has,
            Power::NotFor(barred) => set_trait(&mut item.wearer.never, barred, has),
        }
    }

    /// Names what a column or a command gives it, if that bears on a battle. The text may be a spell's name.
    /// A spell that opens the battle is kept, to be looked up later.
    pub(super) fn leave_out(&mut self, key: &str, text: &str, is_column: bool) {
        if ["startbattlespell", "autospell"].contains(&key) {
            self.opening_spell = Some(
                text.parse()
                    .map_or_else(|_| Reference::Name(text.to_owned()), Reference::Id),
            );
            return;
        }
        let words = match columns::of_item(key) {
            Bearing::LeftOut(words) => words.to_owned(),
            Bearing::Spell => format!("the spell {text:.60}"),
            Bearing::Unknown if is_column => columns::unknown(key),
            Bearing::Unknown | Bearing::None => return,
        };
        self.left_out.insert(words);
    }
}

fn set_trait(traits: &mut Vec<Trait>, changed: Trait, has: bool) {
    traits.retain(|&other| other != changed);
    traits.extend(has.then_some(changed));
    traits.sort();
}
