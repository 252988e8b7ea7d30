//! A weapon as the tables and mods describe it, and what it comes to.

use super::mask::{Mask, bit};
use super::monster::{Reference, saturated, signed};
use super::register::{Named, Register};
use crate::dominions::spell_card::MOST_EFFECTS;
use crate::dominions::spell_effect::{Area, DamageSpec, Hit, Scaled, SpellEffect};
use crate::dominions::troop::WeaponSpec;
use itertools::Itertools;
use std::collections::BTreeMap;
use wargauge_kernel::morale::full::field::{Strength, Weapon};
use wargauge_kernel::morale::full::{Armour, Condition, Element, Harm, Trait};

/// The effect that puts its victim in the states whose bits its argument has.
pub(super) const AFFLICTION: i32 = 11;
/// The bits of the afflictions that tell only after the battle.
const DISEASE_OR_CURSE: i64 = 0b11;
/// From this on, `ammo` is no number of shots.
const AMMO_IS_FATIGUE: i32 = 1000;
/// The shots of a missile weapon that states none.
const USUAL_AMMO: u8 = 12;

/// The numbers in `attributes_by_weapon`.
pub(super) mod attribute {
    pub const POISON_IF_WOUNDED: i32 = 910;
    pub const FIRE_IF_HIT: i32 = 911;
    pub const COLD_IF_HIT: i32 = 912;
    pub const SHOCK_IF_HIT: i32 = 913;
    pub const FIRST_CLOUD: i32 = 916;
    pub const LAST_CLOUD: i32 = 922;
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
    pub(super) attributes: BTreeMap<i32, i32>,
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
            (self.ammo >= AMMO_IS_FATIGUE, "the fatigue of each use"),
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
                    effects.push(SpellEffect {
                        after_wound: row.after_hit.is_none(),
                        mundane: next.mask.has(bit::MUNDANE),
                        ..effect
                    });
                    effects.extend(next.riders(left_out));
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
        let strength = saturated(self.argument.clamp(0, u8::MAX.into()) as i32);
        let hit = match self.effect {
            4 => Hit::Fear(strength),
            97 => Hit::Frighten(strength),
            128 => Hit::Inflict(Condition::Stunned),
            AFFLICTION => Hit::Inflict(self.condition()?),
            _ => Hit::Damage(self.damage()?),
        };
        let of_effect = match self.effect {
            32 => Some("more damage to larger units"),
            33 => Some("more damage to smaller units"),
            74 => Some("the raising of its victims"),
            121 | 122 | 143 => Some("swallowing"),
            123 => Some("damage to armour"),
            134 => Some("its jumps to other units"),
            AFFLICTION if (self.argument & !DISEASE_OR_CURSE).count_ones() > 1 => {
                Some("further afflictions")
            }
            _ if self.mask.elements().len() > 1 => Some("a second element"),
            _ => None,
        };
        let of_mask = self.mask.those([
            (bit::SPARES_ILLUSIONS, "the safety of illusions"),
            (bit::BEAM, "striking all along its way"),
            (bit::STRIKES_HEAD, "aiming at the head"),
            (bit::INTERNAL, "striking within the body"),
        ]);
        let words = of_effect
            .into_iter()
            .chain(of_mask)
            .chain(self.mask.left_out_rolls());
        left_out.extend(words.map(str::to_owned));
        Some(SpellEffect {
            on_hit: vec![hit],
            area: Area::Squares(Scaled::new(saturated(self.area).into(), 0)),
            ..self.mask.victims(self.effect)
        })
    }

    fn damage(&self) -> Option<DamageSpec> {
        let harm = match self.effect {
            3 | 46 => Harm::Fatigue,
            66 => Harm::Paralysis,
            67 => Harm::Weakness,
            103 => Harm::Drain,
            104 => Harm::PartialDrain,
            2 | 7 | 24 | 25 | 32 | 33 | 73 | 74 | 96 | 107 | 109 | 121..=123 | 134 | 139 | 143 => {
                if self.mask.has(bit::FALSE_DAMAGE) {
                    Harm::False
                } else {
                    Harm::Wounds
                }
            }
            _ => return None,
        };
        let amount = Scaled::new(self.argument.clamp(0, 999) as u16, 0);
        let mut damage = DamageSpec {
            harm,
            ..self.mask.damage(self.effect, amount)
        };
        if matches!(self.effect, 7 | 46 | 139) {
            damage.element = Some(Element::Poison);
        }
        Some(damage)
    }

    fn condition(&self) -> Option<Condition> {
        // The table has lost the bits of some. Only nets and webs are among those that size resists.
        if self.argument == 0 {
            return self
                .mask
                .has(bit::SIZE_NEGATES)
                .then_some(Condition::Netted);
        }
        let conditions = Mask(self.argument as u64).those([
            (6, Condition::Entangled),
            (8, Condition::Decaying),
            (9, Condition::Burning),
            (10, Condition::Asleep),
            (13, Condition::Bleeding),
            (28, Condition::Freezing),
            (29, Condition::Netted),
            (36, Condition::Slowed),
        ]);
        conditions.first().copied()
    }

    /// The effects that its attributes add to a hit.
    fn riders(&self, left_out: &mut Vec<String>) -> Vec<SpellEffect> {
        const UNHOLY: &[Trait] = &[Trait::Undead, Trait::Demon];
        let mut effects = Vec::new();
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
                attribute::POISON_IF_WOUNDED => {
                    (damage(Armour::Negating, Some(Element::Poison)), &[])
                }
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
                after_wound: key == attribute::POISON_IF_WOUNDED,
                ..SpellEffect::default()
            });
        }
        effects
    }
}

fn left_out_attribute(key: i32) -> Option<&'static str> {
    match key {
        attribute::FIRST_CLOUD..=attribute::LAST_CLOUD => Some("the cloud that it leaves"),
        attribute::PETRIFIES_IF_HIT | attribute::CURSES_IF_HIT => {
            Some("a further effect of its hit")
        }
        _ => None,
    }
}
