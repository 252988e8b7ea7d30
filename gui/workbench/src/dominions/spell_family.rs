//! A spell at a glance: its family, and its figures in a few words.

use super::scaled::Level;
use super::spell_card::SpellCard;
use super::spell_effect::{Area, DamageSpec, Hit, SpellEffect};
use super::working::{Arrival, Fate, Working};
use crate::report::format;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Armour, Buff, Element, Harm, Known};

/// The sort of thing that a spell does first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "their titles explain them")]
pub enum Family {
    Damage,
    Chain,
    Poison,
    Drain,
    Fatigue,
    Paralysis,
    Death,
    Fear,
    Affliction,
    Control,
    Cloud,
    Summons,
    Buff,
    Boost,
    Healing,
    Enchantment,
    NotSimulated,
}

impl Family {
    /// Its name.
    pub fn title(self) -> &'static str {
        match self {
            Self::Damage => "Damage",
            Self::Chain => "Chain lightning",
            Self::Poison => "Poison",
            Self::Drain => "Life drain",
            Self::Fatigue => "Fatigue",
            Self::Paralysis => "Paralysis",
            Self::Death => "Instant death",
            Self::Fear => "Fear",
            Self::Affliction => "Affliction",
            Self::Control => "Control",
            Self::Cloud => "Cloud",
            Self::Summons => "Summons",
            Self::Buff => "Buff",
            Self::Boost => "Boost or communion",
            Self::Healing => "Healing",
            Self::Enchantment => "Enchantment",
            Self::NotSimulated => "Not simulated",
        }
    }

    fn of_damage(damage: &DamageSpec) -> Self {
        /// The games write death as this much damage.
        const DEADLY: u16 = 999;
        match damage.harm {
            Harm::Fatigue => Self::Fatigue,
            Harm::Paralysis => Self::Paralysis,
            Harm::Drain | Harm::PartialDrain => Self::Drain,
            Harm::Weakness => Self::Affliction,
            Harm::Wounds | Harm::False if damage.amount.base >= DEADLY => Self::Death,
            Harm::Wounds | Harm::False if damage.element == Some(Element::Poison) => Self::Poison,
            Harm::Wounds | Harm::False => Self::Damage,
        }
    }

    fn of_working(working: &Working) -> Self {
        let is_boost = |buff: &Buff| (Buff::FirePower..=Buff::ChorusSlave).contains(buff);
        match working {
            Working::Grant(buffs) if buffs.iter().any(is_boost) => Self::Boost,
            Working::Grant(buffs) if buffs.iter().all(|buff| buff.is_bane()) => Self::Affliction,
            Working::Grant(_)
            | Working::Images(_)
            | Working::Blink(_)
            | Working::Fate(Fate::SentHome) => Self::Buff,
            Working::Heal(_) | Working::Refresh(_) => Self::Healing,
            Working::LifeOrDeath(_)
            | Working::Fate(Fate::Killed | Fate::Petrified | Fate::Duel) => Self::Death,
            Working::Fate(Fate::Charmed) => Self::Control,
            Working::BreakArmour(_) | Working::Bring(Arrival::InPlaceOfVictim, _) => {
                Self::Affliction
            }
            Working::Cloud(..) => Self::Cloud,
            Working::Bring(..) => Self::Summons,
        }
    }
}

impl SpellCard {
    /// Its family.
    pub fn family(&self) -> Family {
        let Some(first) = self.effects.first() else {
            return Family::NotSimulated;
        };
        match first.on_hit.first() {
            _ if first.is_enchantment() => Family::Enchantment,
            _ if first.jumps > 0 => Family::Chain,
            Some(Hit::Damage(damage)) => Family::of_damage(damage),
            Some(Hit::Fear(_) | Hit::Frighten(_)) | None => Family::Fear,
            Some(Hit::Inflict(_)) => Family::Affliction,
            Some(Hit::Hearten) => Family::Buff,
            Some(Hit::Work(working)) => Family::of_working(working),
        }
    }

    /// What it does for a caster of this level, in a few words: `16 AP fire on 1 square; 6 AP fire on 6 squares`.
    pub fn figures(&self, level: u8) -> String {
        let level = self.level_of(level);
        let parts = self.effects.iter().enumerate().map(|(index, effect)| {
            let place = match effect.area {
                Area::Squares(squares) if index == 0 && self.range == Some(0) => {
                    match squares.at(level.own) {
                        0 => " on himself".to_owned(),
                        _ => format!("{} round him", place(effect, level)),
                    }
                }
                _ => place(effect, level),
            };
            what(self, effect, level, &place)
        });
        parts.format("; ").to_string()
    }
}

fn what(spell: &SpellCard, effect: &SpellEffect, level: Level, place: &str) -> String {
    match effect.like {
        Some(Known::BloodRain) => return "lowers morale on the whole field".to_owned(),
        Some(Known::WailingWinds) => return "fear on the whole field".to_owned(),
        Some(_) => return "fear".to_owned(),
        None => {}
    }
    let hits = effect
        .on_hit
        .iter()
        .map(|hit| hit_in_words(spell, hit, level.own));
    let mut words = hits.format(" and ").to_string();
    let bolts = effect.bolts.at(level);
    if bolts > 1 || effect.is_summons() {
        words = format!("{bolts} × {words}");
    }
    if !effect.is_summons() {
        words += place;
    } else if effect.is_enchantment() {
        words += ", again and again";
    }
    if effect.jumps > 0 {
        words += &format!(", {}", format::plural(effect.jumps.into(), "jump"));
    }
    if effect.penetration.is_some() {
        words += ", MR resists";
    }
    words
}

fn place(effect: &SpellEffect, level: Level) -> String {
    match effect.area {
        Area::Squares(squares) => match squares.at(level.own) {
            0 => String::new(),
            squares => format!(" on {}", format::plural(squares.into(), "square")),
        },
        Area::Battlefield(share) if share < 1.0 => {
            format!(" on {:.0}% of the field", 100.0 * share)
        }
        Area::Enchantment(rate) if rate > 0.0 => " all over the field, while it lasts".to_owned(),
        Area::Battlefield(_) | Area::Enchantment(_) if effect.spares_enemies => {
            " on all friends".to_owned()
        }
        Area::Battlefield(_) | Area::Enchantment(_) if effect.both_sides => {
            " on both armies".to_owned()
        }
        Area::Battlefield(_) | Area::Enchantment(_) => " on the whole field".to_owned(),
    }
}

fn hit_in_words(spell: &SpellCard, hit: &Hit, level: u8) -> String {
    match hit {
        Hit::Damage(damage) => damage_in_words(damage, level),
        Hit::Fear(strength) => format!("fear {strength}"),
        Hit::Frighten(strength) => format!("frighten {strength}"),
        Hit::Inflict(condition) => condition.key().replace('-', " "),
        Hit::Hearten => "morale +1".to_owned(),
        Hit::Work(working) => working_in_words(spell, working, level),
    }
}

fn damage_in_words(damage: &DamageSpec, level: u8) -> String {
    if Family::of_damage(damage) == Family::Death {
        return "death".to_owned();
    }
    let amount = damage.amount.at(level).to_string();
    let armour = match damage.armour {
        Some(Armour::Piercing) => Some("AP"),
        Some(Armour::Negating) => Some("AN"),
        _ => None,
    };
    let element = damage.element.map(Element::key);
    let harm = match damage.harm {
        Harm::Wounds => element.is_none().then_some("damage"),
        Harm::False => Some("false damage"),
        Harm::Drain | Harm::PartialDrain => Some("life drain"),
        Harm::Fatigue | Harm::Paralysis | Harm::Weakness => Some(damage.harm.key()),
    };
    let cap = damage.capped.then_some("(1 at most)");
    let words = [Some(amount.as_str()), armour, element, harm, cap];
    words.into_iter().flatten().join(" ")
}

fn working_in_words(spell: &SpellCard, working: &Working, level: u8) -> String {
    match working {
        Working::Grant(buffs) => buffs
            .iter()
            .map(|buff| buff.key().replace('-', " "))
            .join(", "),
        Working::Heal(points) => format!("heals {}", points.at(level)),
        Working::Refresh(points) => format!("{} less fatigue", points.at(level)),
        Working::Images(images) => format::plural(images.at(level).into(), "mirror image"),
        Working::LifeOrDeath(points) => format!("kills, or heals {}", points.at(level)),
        Working::Fate(Fate::Killed) => "death".to_owned(),
        Working::Fate(Fate::SentHome) => "a way home".to_owned(),
        Working::Fate(Fate::Petrified) => "petrifies".to_owned(),
        Working::Fate(Fate::Duel) => "a duel with an Astral mage".to_owned(),
        Working::Fate(Fate::Charmed) => "takes control".to_owned(),
        Working::BreakArmour(_) => "breaks armour".to_owned(),
        Working::Blink(squares) => format!("a leap of up to {squares} squares"),
        Working::Cloud(cloud, height) => format!("{} cloud {height}", cloud.key()),
        Working::Bring(arrival, id) => {
            let name = match spell.unit(*id) {
                Some(unit) if !unit.name.is_empty() => unit.name.clone(),
                Some(_) | None => format!("unit {id}"),
            };
            match arrival {
                Arrival::BesideCaster => name,
                Arrival::AtEdge => format!("{name} at an edge"),
                Arrival::InPlaceOfVictim => format!("turns into {name}"),
                Arrival::FromTheSlain => format!("raises {name}"),
            }
        }
    }
}
