//! A weapon as the tables and mods describe it, and what it comes to.

use super::buff_bits::AFFLICTION;
use super::effect_number::{self, Attributes};
use super::mask::{Mask, bit};
use super::monster::{Reference, saturated, signed};
use super::register::{Named, Register};
use crate::dominions::scaled::Scaled;
use crate::dominions::spell_effect::{Area, DamageSpec, Hit, MOST_EFFECTS, SpellEffect};
use crate::dominions::troop::WeaponSpec;
use itertools::Itertools;
use wargauge_kernel::morale::full::field::{Strength, Weapon};
use wargauge_kernel::morale::full::{Armour, Condition, Element, Trait};

/// The bits of the afflictions that tell only after the battle.
const DISEASE_OR_CURSE: i64 = 0b11;
/// From this on, `ammo` is no number of shots, but this and the fatigue of each use.
const AMMO_IS_FATIGUE: i32 = 1000;
/// The shots of a missile weapon that states none.
const USUAL_AMMO: u8 = 12;

/// The numbers in `attributes_by_weapon`.
pub(super) mod attribute {
    pub const FIRE_IF_HIT: i32 = 911;
    pub const COLD_IF_HIT: i32 = 912;
    pub const SHOCK_IF_HIT: i32 = 913;
    pub const CHANCE_IN_MELEE: i32 = 930;
    pub const CHANCE_OF_USE: i32 = 931;
    pub const PETRIFIES_IF_HIT: i32 = 932;
    pub const HOLY_IF_HIT: i32 = 933;
    pub const SLAYS_MAGIC_IF_HIT: i32 = 934;
    pub const FLAIL: i32 = 935;
    pub const SLAYS_DEMONS_IF_HIT: i32 = 939;
    pub const HOLY_STUN_IF_HIT: i32 = 940;
    pub const ONLY_MOUNTED: i32 = 942;
    pub const ONLY_ON_FOOT: i32 = 943;
    pub const CURSES_IF_HIT: i32 = 944;
}

#[derive(Clone, Default)]
pub(super) struct WeaponRow {
    pub(super) name: String,
    pub(super) attack: i32,
    pub(super) defence: i32,
    pub(super) length: i32,
    /// Its blows or, if negative, the rounds that a shot takes.
    pub(super) attacks: i32,
    pub(super) ammo: i32,
    /// The weapon that follows a hit that wounds.
    pub(super) after_wound: Option<Reference>,
    /// The weapon that follows any hit.
    pub(super) after_hit: Option<Reference>,
    pub(super) effect: i32,
    /// Its damage, or the bits of its afflictions.
    pub(super) argument: i64,
    pub(super) mask: Mask,
    /// Its squares or, if negative, what strength is divided by.
    pub(super) range: i32,
    pub(super) area: i32,
    pub(super) attributes: Attributes,
}

impl Named for WeaponRow {
    fn name(&self) -> &str {
        &self.name
    }
}

impl WeaponRow {
    /// Whether a unit uses it on dry land. A rider and his mount both count as mounted.
    pub(super) fn is_used(&self, is_mounted: bool) -> bool {
        let barred = if is_mounted {
            attribute::ONLY_ON_FOOT
        } else {
            attribute::ONLY_MOUNTED
        };
        !self.attributes.contains_key(&barred) && !self.mask.has(bit::UNDERWATER_ONLY)
    }

    /// The weapon with all that follows its hit, or words for it if its own effect is not simulated.
    pub(super) fn spec(&self, all: &Register<Self>) -> Result<WeaponSpec, String> {
        let mut left_out = Vec::new();
        let first = self
            .own_effect(&mut left_out)
            .ok_or_else(|| self.in_words())?;
        let mut effects = vec![first.as_blow()];
        // What needs a wound must come straight after the blow that gives it.
        let (after_wound, after_hit): (Vec<_>, Vec<_>) = self
            .riders(&mut left_out)
            .into_iter()
            .partition(|rider| rider.after_wound);
        effects.extend(after_wound);
        self.add_followers(all, &mut effects, &mut left_out);
        effects.extend(after_hit);
        effects.extend(effect_number::clouds_left(
            &self.attributes,
            first.area,
            &mut left_out,
        ));
        if effects.len() > MOST_EFFECTS {
            effects.truncate(MOST_EFFECTS);
            left_out.push("further effects".to_owned());
        }
        if effects == [SpellEffect::default()] {
            effects.clear();
        }
        let is_missile = self.range != 0;
        let in_melee = self.attributes.get(&attribute::CHANCE_IN_MELEE);
        let has = |bit: u32| self.mask.has(bit);
        Ok(WeaponSpec {
            name: self.name.trim().to_owned(),
            damage: match effects.first().is_none_or(SpellEffect::is_damaging_blow) {
                true => self.argument.clamp(-99, 999) as i16,
                false => 0,
            },
            attack: signed(self.attack),
            defence: signed(self.defence),
            length: saturated(self.length).min(WeaponSpec::MOST_LENGTH),
            blows: saturated(self.attacks).clamp(1, Weapon::MAX_BLOWS),
            reload: saturated(self.attacks.saturating_neg()).clamp(1, Weapon::MAX_RELOAD),
            ammo: match self.ammo {
                ..=0 => is_missile.then_some(USUAL_AMMO),
                AMMO_IS_FATIGUE.. => None,
                shots => Some(saturated(shots)),
            },
            fatigue: saturated(self.ammo.saturating_sub(AMMO_IS_FATIGUE)),
            range: saturated(self.range),
            thrown: saturated(self.range.saturating_neg()),
            strength: self.strength(),
            magic: !has(bit::MUNDANE),
            two_handed: has(bit::TWO_HANDED),
            intrinsic: has(bit::INTRINSIC),
            charge: has(bit::CHARGE),
            heavy: has(bit::HEAVY),
            cannot_repel: has(bit::CANNOT_REPEL),
            unrepellable: has(bit::UNREPELLABLE),
            ignores_shields: has(bit::IGNORES_SHIELDS),
            used_in_melee: is_missile && (has(bit::USED_IN_MELEE) || in_melee.is_some()),
            flail: self.attributes.contains_key(&attribute::FLAIL),
            effects,
            left_out: left_out
                .into_iter()
                .chain(self.left_out_of_use())
                .unique()
                .collect(),
        })
    }

    fn in_words(&self) -> String {
        format!("its {}", self.name.trim())
    }

    fn strength(&self) -> Strength {
        let shares = self.mask.those([
            (bit::THIRD_OF_STRENGTH, Strength::Third),
            (bit::HALF_STRENGTH, Strength::Half),
            (bit::FULL_STRENGTH, Strength::Full),
        ]);
        shares.first().copied().unwrap_or(Strength::None)
    }

    /// What is not simulated of when it is used.
    fn left_out_of_use(&self) -> impl Iterator<Item = String> {
        let is_by_chance = |key: i32| {
            self.attributes
                .get(&key)
                .is_some_and(|&percent| percent < 100)
        };
        let parts = [
            (
                is_by_chance(attribute::CHANCE_IN_MELEE),
                "being used in melee only at times",
            ),
            (
                is_by_chance(attribute::CHANCE_OF_USE),
                "being used only at times",
            ),
        ];
        parts
            .into_iter()
            .filter(|&(has, _)| has)
            .map(|(_, words)| words.to_owned())
    }

    /// Adds the weapons that its hit sets off, and theirs.
    fn add_followers(
        &self,
        all: &Register<Self>,
        effects: &mut Vec<SpellEffect>,
        left_out: &mut Vec<String>,
    ) {
        let mut row = self;
        // A mod may chain weapons in a ring.
        for _ in 0..=MOST_EFFECTS {
            let Some(reference) = row.after_hit.as_ref().or(row.after_wound.as_ref()) else {
                return;
            };
            let Some(next) = all.find(reference) else {
                return left_out.push(format!("the unknown effect {reference}"));
            };
            match next.own_effect(left_out) {
                Some(effect) => {
                    if next.strength() != Strength::None && effect.is_damaging_blow() {
                        left_out.push(format!("the strength behind its {}", next.name.trim()));
                    }
                    let clouds =
                        effect_number::clouds_left(&next.attributes, effect.area, left_out);
                    effects.push(SpellEffect {
                        after_wound: row.after_hit.is_none(),
                        mundane: next.mask.has(bit::MUNDANE),
                        ..effect
                    });
                    effects.extend(next.riders(left_out));
                    effects.extend(clouds);
                }
                None if next.is_only_lasting() => {}
                None => left_out.push(next.name.trim().to_owned()),
            }
            row = next;
        }
    }

    /// Whether it only curses, diseases or marks for horrors, which tells after the battle.
    fn is_only_lasting(&self) -> bool {
        const HORROR_MARK: i64 = 261;
        match self.effect {
            AFFLICTION => self.argument != 0 && self.argument & !DISEASE_OR_CURSE == 0,
            600..700 => self.argument == HORROR_MARK,
            _ => false,
        }
    }

    /// What its own hit does, if that is simulated. It adds words for the parts that are not.
    fn own_effect(&self, left_out: &mut Vec<String>) -> Option<SpellEffect> {
        if self.mask.has(bit::FRIENDS_ONLY) {
            return None;
        }
        let on_hit = self.hits(left_out)?;
        let of_effect = match self.effect {
            32 => Some("more damage to larger units"),
            33 => Some("more damage to smaller units"),
            74 => Some("the raising of its victims"),
            121 | 122 | 143 => Some("swallowing"),
            123 => Some("damage to armour"),
            _ if self.mask.elements().len() > 1 => Some("a second element"),
            _ => None,
        };
        let of_mask = self.mask.those([
            (bit::BEAM, "striking all along its way"),
            (bit::STRIKES_HEAD, "aiming at the head"),
            (bit::INTERNAL, "striking within the body"),
        ]);
        let words = of_effect
            .into_iter()
            .chain(of_mask)
            .chain(self.mask.left_out_of_victims());
        left_out.extend(words.map(str::to_owned));
        Some(SpellEffect {
            on_hit,
            area: Area::Squares(Scaled::new(saturated(self.area).into(), 0)),
            jumps: effect_number::jumps(self.effect, &self.attributes, left_out),
            force: self.mask.force(self.effect, self.argument),
            ..self.mask.victims(self.effect)
        })
    }

    fn hits(&self, left_out: &mut Vec<String>) -> Option<Vec<Hit>> {
        let argument = match self.effect {
            // The table has lost the bits of some. Only nets and webs are among those that size resists.
            AFFLICTION if self.argument == 0 => {
                let is_net = self.mask.has(bit::SIZE_NEGATES);
                return is_net.then(|| vec![Hit::Inflict(Condition::Netted)]);
            }
            AFFLICTION => self.argument & !DISEASE_OR_CURSE,
            144..=150 | 500..700 => self.argument,
            _ => self.argument.clamp(0, 999),
        };
        let mut words = Vec::new();
        let mut hits = effect_number::hits(self.effect, argument, self.mask, &mut words);
        match hits.first_mut()? {
            Hit::Damage(damage) if matches!(self.effect, 7 | 46 | 139) => {
                damage.element = Some(Element::Poison)
            }
            _ => {}
        }
        left_out.extend(words);
        Some(hits)
    }

    /// The effects that its attributes add to a hit.
    fn riders(&self, left_out: &mut Vec<String>) -> Vec<SpellEffect> {
        const UNHOLY: &[Trait] = &[Trait::Undead, Trait::Demon];
        let mut effects = effect_number::after_wound(&self.attributes, left_out);
        for (&key, &value) in &self.attributes {
            let damage = |armour: Armour, element: Option<Element>| {
                Hit::Damage(DamageSpec {
                    amount: Scaled::new(value.clamp(0, 999) as u16, 0),
                    armour: Some(armour),
                    element,
                    ..DamageSpec::default()
                })
            };
            let (hit, only): (Hit, &[Trait]) = match key {
                attribute::FIRE_IF_HIT => (damage(Armour::Piercing, Some(Element::Fire)), &[]),
                attribute::COLD_IF_HIT => (damage(Armour::Piercing, Some(Element::Cold)), &[]),
                attribute::SHOCK_IF_HIT => (damage(Armour::Negating, Some(Element::Shock)), &[]),
                attribute::HOLY_IF_HIT => (damage(Armour::Negating, None), UNHOLY),
                attribute::SLAYS_MAGIC_IF_HIT => {
                    (damage(Armour::Negating, None), &[Trait::MagicBeing])
                }
                attribute::SLAYS_DEMONS_IF_HIT => (damage(Armour::Negating, None), &[Trait::Demon]),
                attribute::HOLY_STUN_IF_HIT => (Hit::Inflict(Condition::Stunned), UNHOLY),
                other => {
                    left_out.extend(left_out_attribute(other).map(str::to_owned));
                    continue;
                }
            };
            effects.push(SpellEffect {
                on_hit: vec![hit],
                only: only.to_vec(),
                ..SpellEffect::default()
            });
        }
        effects
    }
}

fn left_out_attribute(key: i32) -> Option<&'static str> {
    match key {
        attribute::PETRIFIES_IF_HIT | attribute::CURSES_IF_HIT => {
            Some("a further effect of its hit")
        }
        _ => None,
    }
}
