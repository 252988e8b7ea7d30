//! A spell as the table and mods describe it, and the card that it comes to.

use super::magic::numbered_path;
use super::mask::{Mask, bit};
use super::monster::{Reference, saturated, signed};
use crate::dominions::magic::{Paths, School};
use crate::dominions::spell_card::{CASTING_TIMES, SpellCard};
use crate::dominions::spell_effect::{Area, Bolts, DamageSpec, Hit, Scaled, SpellEffect};
use itertools::Itertools;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Armour, Element, Known};

/// From this precision on, a spell never scatters.
const SURE_PRECISION: i32 = 75;

/// The bits that change the odds and are not simulated, with what they stand for.
const LEFT_OUT: [(u32, &str); 5] = [
    (bit::FULL_STRENGTH, "the caster's strength"),
    (bit::HALF_STRENGTH, "the caster's strength"),
    (bit::THIRD_OF_STRENGTH, "the caster's strength"),
    (bit::FALSE_DAMAGE, "the fading of false damage"),
    (bit::SIDE_EFFECT, "its side effect"),
];

impl Scaled {
    /// From the games' code, in which the thousands are what each level adds.
    pub(super) fn coded(code: i64) -> Self {
        let code = code.clamp(0, u16::MAX.into()) as u16;
        Self {
            base: code % 1000,
            per_level: code / 1000,
        }
    }
}

impl Bolts {
    /// From the games' code, in which 503 is 3 and one more for each two extra levels.
    pub(super) fn coded(code: i64) -> Self {
        const HALF_LEVEL: i64 = 500;
        if (HALF_LEVEL..2 * HALF_LEVEL).contains(&code) {
            Self {
                count: Scaled::coded(code - HALF_LEVEL),
                per_two_extra_levels: 1,
            }
        } else {
            Self {
                count: Scaled::coded(code),
                per_two_extra_levels: 0,
            }
        }
    }

    fn may_be_several(self) -> bool {
        self.count.base > 1 || self.count.per_level > 0 || self.per_two_extra_levels > 0
    }
}

#[derive(Clone, Default)]
pub(super) struct SpellRow {
    pub(super) name: String,
    /// Its number, which is negative if it cannot be researched.
    pub(super) school: i32,
    pub(super) research: i32,
    /// The number and the level of each of its paths.
    pub(super) paths: [(Option<i32>, i32); 2],
    pub(super) fatigue: i32,
    pub(super) gems: i32,
    pub(super) precision: i32,
    pub(super) casting_time: Option<i32>,
    pub(super) bolts: Bolts,
    pub(super) next: Option<Reference>,
    /// With its realms' nations, the only ones that have it.
    pub(super) nations: Vec<Reference>,
    pub(super) realms: Vec<i32>,
    /// The nations that are denied it.
    pub(super) not_for: Vec<Reference>,
    pub(super) needs_special_caster: bool,
    /// The paths of the gods whose priests have this prayer, where -1 is any other god.
    pub(super) god_paths: Vec<i32>,
    /// The number of its effect, unless its table does not have it.
    pub(super) effect: Option<i32>,
    pub(super) is_ritual: bool,
    pub(super) lingers: bool,
    /// Its damage, or the number of its enchantment.
    pub(super) argument: i64,
    pub(super) mask: Mask,
    pub(super) range: Scaled,
    pub(super) area: Scaled,
    pub(super) battlefield_percent: i32,
}

impl SpellRow {
    /// The spell that follows it, if it has this id.
    pub(super) fn follower(&self, id: u32) -> Option<Reference> {
        let next_row = id
            .checked_add(1)
            .filter(|_| self.mask.has(bit::CHAINS_NEXT_ROW));
        self.next.clone().or(next_row.map(Reference::Id))
    }

    /// Its card for any nation, if a mage can cast it in battle. `chain` has the spells that follow it.
    pub(super) fn card(&self, id: u32, chain: &[&Self], game: Game) -> Option<SpellCard> {
        let school = *School::ALL.get(usize::try_from(self.school).ok()?)?;
        let [(first, level), (second, second_level)] = self.paths;
        let path = numbered_path(first?, game).filter(|_| !self.is_ritual)?;
        let mut also_needs = Paths::default();
        if let Some(second) = second.and_then(|number| numbered_path(number, game)) {
            also_needs.set(second, saturated(second_level));
        }
        let (effects, left_out) = self.effects(chain);
        let is_everywhere = |effect: &SpellEffect| {
            effect.is_enchantment() || matches!(effect.area, Area::Battlefield(_))
        };
        let has_range = effects.first().is_some_and(|effect| !is_everywhere(effect));
        let underwater = self
            .mask
            .has(bit::UNDERWATER_ONLY)
            .then_some("a battle under water");
        let is_for_some_gods = !self.god_paths.is_empty() && !self.god_paths.contains(&-1);
        let god = is_for_some_gods.then_some("a god with a particular path");
        let caster = self
            .needs_special_caster
            .then_some("a particular kind of caster");
        Some(SpellCard {
            name: self.name.trim().to_owned(),
            id: Some(id),
            school,
            research: saturated(self.research),
            path,
            level: saturated(level),
            also_needs,
            fatigue: self.fatigue.clamp(0, u16::MAX.into()) as u16,
            gems: saturated(self.gems),
            range: has_range.then_some(self.range.base),
            range_per_level: if has_range { self.range.per_level } else { 0 },
            never_misses: self.precision >= SURE_PRECISION,
            precision: if has_range && self.precision < SURE_PRECISION {
                signed(self.precision)
            } else {
                0
            },
            casting_time: self.casting_time.map(|time| {
                time.clamp(
                    (*CASTING_TIMES.start()).into(),
                    (*CASTING_TIMES.end()).into(),
                ) as u16
            }),
            nations: Vec::new(),
            not_for: Vec::new(),
            requires: caster.or(underwater).or(god).map(str::to_owned),
            only_scripted: false,
            effects,
            left_out,
        })
    }

    /// The effects that are simulated, and words for the rest.
    fn effects(&self, chain: &[&Self]) -> (Vec<SpellEffect>, Vec<String>) {
        let mut effects = match self.effect() {
            Ok(first) => vec![first],
            Err(what) => return (Vec::new(), vec![what.to_owned()]),
        };
        let mut left_out = self.left_out();
        for next in chain {
            match next.effect() {
                // Fear with no area of its own goes to whomever the damage struck.
                Ok(effect)
                    if next.is_small()
                        && matches!(effect.on_hit[..], [Hit::Fear(_) | Hit::Frighten(_)]) =>
                {
                    add_fright(&mut effects[0].on_hit, effect.on_hit[0].clone());
                }
                // Each bolt of the first effect sets the next one off.
                Ok(effect) if !next.bolts.may_be_several() => effects.push(SpellEffect {
                    bolts: effects[0].bolts,
                    ..effect
                }),
                Ok(effect) => effects.push(effect),
                Err(_) => {
                    left_out.push(format!("its \"{}\"", next.name));
                    continue;
                }
            }
            left_out.extend(next.left_out());
        }
        (effects, left_out.into_iter().unique().collect())
    }

    fn is_small(&self) -> bool {
        self.area.base <= 1 && self.area.per_level == 0 && self.battlefield_percent == 0
    }

    fn left_out(&self) -> Vec<String> {
        let mut parts = self.mask.those(LEFT_OUT);
        parts.extend(self.mask.left_out_rolls());
        parts.extend(match self.effect {
            Some(7) => Some("the delay of its poison"),
            Some(74) => Some("the raising of its victims"),
            Some(4 | 97) if Scaled::coded(self.argument).per_level > 0 => {
                Some("the growth of its fear with the caster's level")
            }
            Some(103) => Some("what it gives its caster"),
            _ => None,
        });
        parts.into_iter().map(str::to_owned).collect()
    }

    /// Its own effect, or what it is if that is not simulated.
    fn effect(&self) -> Result<SpellEffect, &'static str> {
        let number = self.effect.ok_or("missing from effects_spells.csv")?;
        let amount = Scaled::coded(self.argument);
        let strength = saturated(amount.base.into());
        let mut effect = self.reach(number);
        let hit = match number {
            2 | 7 | 24 | 25 | 73 | 74 | 96 | 103 | 107 | 109 => {
                effect.mundane = self.mask.has(bit::MUNDANE);
                Hit::Damage(self.mask.damage(number, amount))
            }
            4 => Hit::Fear(strength),
            97 => Hit::Frighten(strength),
            81 => return enchantment(self.argument),
            other => return Err(sort_of_effect(other)),
        };
        effect.on_hit.push(hit);
        if self.lingers {
            Err("a lingering cloud")
        } else if self.mask.has(bit::FRIENDS_ONLY) {
            Err("for the caster's own side")
        } else if self.mask.has(bit::SACRED_ONLY) {
            Err("only for the sacred")
        } else if self.mask.has(bit::MOUNTS_ONLY) {
            Err("only for mounts")
        } else {
            Ok(effect)
        }
    }

    /// Whom it strikes, and how they may escape.
    fn reach(&self, number: i32) -> SpellEffect {
        let is_everywhere = self.battlefield_percent > 0;
        let is_missile = self.area == Scaled::default()
            && !is_everywhere
            && !self.mask.has(bit::IGNORES_SHIELDS);
        SpellEffect {
            area: if is_everywhere {
                Area::Battlefield(f64::from(self.battlefield_percent.min(100)) / 100.0)
            } else {
                Area::Squares(self.area)
            },
            bolts: if self.bolts.may_be_several() {
                self.bolts
            } else {
                Bolts::default()
            },
            both_sides: is_everywhere && !self.mask.has(bit::ENEMIES_ONLY),
            spares_friends: !is_everywhere && self.mask.has(bit::ENEMIES_ONLY),
            missile: is_missile,
            mundane: is_missile && self.mask.has(bit::MUNDANE),
            ..self.mask.victims(number)
        }
    }
}

/// A hit has one fear or frighten: the first, unless fear follows frighten.
fn add_fright(on_hit: &mut Vec<Hit>, fright: Hit) {
    match on_hit.last_mut() {
        Some(last @ Hit::Frighten(_)) if matches!(fright, Hit::Fear(_)) => *last = fright,
        Some(Hit::Fear(_) | Hit::Frighten(_)) => {}
        Some(Hit::Damage(_) | Hit::Inflict(_) | Hit::Hearten) | None => on_hit.push(fright),
    }
}

/// The tables give an enchantment only a number. These are the ones whose workings are known.
fn enchantment(number: i64) -> Result<SpellEffect, &'static str> {
    let like = |known| SpellEffect {
        like: Some(known),
        ..SpellEffect::default()
    };
    let storm = |hit_rate, damage, armour, element| SpellEffect {
        area: Area::Enchantment(hit_rate),
        on_hit: vec![Hit::Damage(DamageSpec {
            amount: Scaled::new(damage, 0),
            armour: Some(armour),
            element: Some(element),
            ..DamageSpec::default()
        })],
        both_sides: true,
        ..SpellEffect::default()
    };
    match number {
        12 => Ok(like(Known::WailingWinds)),
        112 => Ok(like(Known::BloodRain)),
        34 => Ok(storm(0.003, 15, Armour::Negating, Element::Shock)),
        25 => Ok(storm(0.03, 6, Armour::Piercing, Element::Fire)),
        _ => Err("an enchantment whose workings are not published"),
    }
}

fn sort_of_effect(number: i32) -> &'static str {
    match number {
        8 | 10 | 13 | 15 | 17 | 20 | 23 => "a boon for the caster's side",
        1 | 43 | 126 => "a summons",
        3 => "fatigue, not damage",
        11 | 66 | 67 | 128 | 138 => "a hindrance, not damage or fear",
        28 | 29 => "a charm",
        134 => "damage that jumps from unit to unit",
        146 | 147 => "a lingering cloud",
        _ => "neither plain damage nor fear",
    }
}
