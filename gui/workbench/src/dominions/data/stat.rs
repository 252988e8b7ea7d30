//! What the columns of the unit table and the commands of mods set.

use super::gold::Price;
use super::magic::PathGroup;
use crate::dominions::magic::Paths;
use crate::dominions::troop::{Slots, Troop};
use wargauge_kernel::morale::full::{Buff, Edge, Element, Path, Trait};

/// Something that a unit has or lacks. Several may give one trait, so each is kept apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ability {
    key: &'static str,
    pub(super) gives: Trait,
}

const fn ability(key: &'static str, gives: Trait) -> Ability {
    Ability { key, gives }
}

impl Ability {
    /// Whether it is the one of this column or command.
    pub(super) fn is(self, key: &str) -> bool {
        self.key == key
    }
}

const ABILITIES: &[Ability] = &[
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
    ability("ethereal", Trait::Ethereal),
    ability("twistfate", Trait::TwistFate),
    ability("flying", Trait::Flying),
    ability("teleport", Trait::Flying),
    ability("trample", Trait::Trampling),
    ability("holy", Trait::Sacred),
    ability("immobile", Trait::Immobile),
    ability("tightrein", Trait::TightRein),
    ability("nofalldmg", Trait::NoFallDamage),
    ability("combatcaster", Trait::CombatCaster),
    ability("spiritform", Trait::SpiritForm),
    ability("illusion", Trait::SpiritForm),
    ability("float", Trait::Floating),
    ability("blind", Trait::Blind),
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
    CoRider,
    Riders,
    Mounts,
    SecondShape,
    ShrinksAt,
    /// A number that is held between 0 and 255.
    Figure(fn(&mut Troop) -> &mut u8),
    /// One that is 1 if a mod gives no number.
    Flag(fn(&mut Troop) -> &mut u8),
    Berserk,
    Spellsinger,
    FastCasting,
    StartsWith(Buff),
    OpeningSpell,
    Glamour,
    Invisible,
    /// Invisible until it is wounded.
    Unseen,
    Slots(fn(&mut Slots) -> &mut u8),
    OnlyCrowns,
    MonthsToRecruit,
    BaseCost,
    ResearchBonus,
    PricedSkill(fn(&mut Price) -> &mut bool),
    Weapon,
    Resistance(Element),
    Resists(Edge),
    Aura(Element),
    Armour,
    Path(Path),
    Boost(PathGroup),
    Ability(Ability),
}

impl Stat {
    /// The stat of a column with this folded title, if it is simulated.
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
            "wpn1" | "wpn2" | "wpn3" | "wpn4" | "wpn5" | "wpn6" | "wpn7" => Some(Self::Weapon),
            "rt" => Some(Self::MonthsToRecruit),
            "basecost" => Some(Self::BaseCost),
            "autoblessed" => Self::of_command("autobless"),
            "magicboostall" => Some(Self::Boost(PathGroup::All)),
            _ => match title.strip_prefix("magicboost") {
                Some(letter) => Some(Self::Boost(PathGroup::One(lettered(letter)?))),
                None => lettered(title)
                    .map(Self::Path)
                    .or(slots(title).map(Self::Slots))
                    .or(Self::of_command(title)),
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
            "coridermnr" => Self::CoRider,
            "nofriders" => Self::Riders,
            "nofmounts" => Self::Mounts,
            "secondshape" | "secondtmpshape" => Self::SecondShape,
            "shrinkhp" => Self::ShrinksAt,
            "stormimmune" => Self::Flag(|troop| &mut troop.storm_immunity),
            "swampsurvival" => Self::Flag(|troop| &mut troop.swamp_survival),
            "spellsinger" => Self::Spellsinger,
            "fastcast" => Self::FastCasting,
            "onebattlespell" => Self::OpeningSpell,
            "berserk" => Self::Berserk,
            "glamour" => Self::Glamour,
            "invisible" => Self::Invisible,
            "unseen" => Self::Unseen,
            "crownonly" => Self::OnlyCrowns,
            "gcost" => Self::BaseCost,
            "researchbonus" => Self::ResearchBonus,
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
            _ => {
                let ability = ABILITIES.iter().find(|ability| ability.key == key);
                let other = figure(key)
                    .map(Self::Figure)
                    .or(priced_skill(key).map(Self::PricedSkill))
                    .or(place_in_communion(key).map(Self::StartsWith));
                ability.copied().map(Self::Ability).or(other)?
            }
        })
    }

    /// Whether a mod's command needs no number for it.
    pub(super) fn is_flag(self) -> bool {
        matches!(
            self,
            Self::Ability(_)
                | Self::Flag(_)
                | Self::Spellsinger
                | Self::StartsWith(_)
                | Self::Resists(_)
                | Self::Aura(_)
                | Self::Glamour
                | Self::Invisible
                | Self::Unseen
                | Self::PricedSkill(_)
        )
    }
}

/// The number of a unit that a column or a command sets as it stands.
fn figure(key: &str) -> Option<fn(&mut Troop) -> &mut u8> {
    Some(match key {
        "prot" => |troop| &mut troop.natural_protection,
        "enc" => |troop| &mut troop.base_encumbrance,
        "str" => |troop| &mut troop.strength,
        "att" => |troop| &mut troop.attack,
        "def" => |troop| &mut troop.defence,
        "prec" => |troop| &mut troop.precision,
        "ap" => |troop| &mut troop.speed,
        "ambidextrous" => |troop| &mut troop.ambidexterity,
        "reinvigoration" => |troop| &mut troop.reinvigoration,
        "regeneration" | "reconstruction" | "reconst" | "reformingflesh" => {
            |troop| &mut troop.regeneration
        }
        "invulnerable" => |troop| &mut troop.invulnerability,
        "awe" | "sunawe" => |troop| &mut troop.awe,
        "animalawe" => |troop| &mut troop.animal_awe,
        "haltheretic" => |troop| &mut troop.halt_heretic,
        "fireshield" => |troop| &mut troop.fire_shield,
        "airshield" => |troop| &mut troop.air_shield,
        "darkvision" => |troop| &mut troop.darkvision,
        "horsetattoo" => |troop| &mut troop.horse_tattoo,
        "beartattoo" => |troop| &mut troop.bear_tattoo,
        "boartattoo" => |troop| &mut troop.boar_tattoo,
        "wolftattoo" => |troop| &mut troop.wolf_tattoo,
        "snaketattoo" => |troop| &mut troop.snake_tattoo,
        "unsurr" => |troop| &mut troop.unsurroundable,
        "skilledrider" => |troop| &mut troop.skilled_rider,
        _ => return None,
    })
}

/// The place in a communion, a sabbath or a chorus that a column or a command gives.
pub(super) fn place_in_communion(key: &str) -> Option<Buff> {
    Some(match key {
        "commaster" => Buff::CommunionMaster,
        "comslave" => Buff::CommunionSlave,
        "sabbathmaster" => Buff::SabbathMaster,
        "sabbathslave" => Buff::SabbathSlave,
        "chorusmaster" => Buff::ChorusMaster,
        "chorusslave" => Buff::ChorusSlave,
        _ => return None,
    })
}

/// The item slots that a column counts.
fn slots(title: &str) -> Option<fn(&mut Slots) -> &mut u8> {
    Some(match title {
        "hand" => |slots| &mut slots.hands,
        "bow" => |slots| &mut slots.bows,
        "head" => |slots| &mut slots.heads,
        "body" => |slots| &mut slots.bodies,
        "foot" => |slots| &mut slots.feet,
        "misc" => |slots| &mut slots.misc,
        _ => return None,
    })
}

/// The skill that a column or a command gives, if it only changes a commander's price.
fn priced_skill(key: &str) -> Option<fn(&mut Price) -> &mut bool> {
    Some(match key {
        "sailingshipsize" | "sailing" => |price| &mut price.sails,
        "slowrec" => |price| &mut price.is_slow,
        "stealthy" => |price| &mut price.is_stealthy,
        "spy" => |price| &mut price.is_spy,
        "assassin" => |price| &mut price.is_assassin,
        "seduce" | "succubus" => |price| &mut price.seduces,
        "autohealer" => |price| &mut price.heals,
        "autodishealer" => |price| &mut price.heals_disease,
        _ => return None,
    })
}
