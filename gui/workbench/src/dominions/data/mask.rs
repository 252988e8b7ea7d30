//! The 64 bits that say how a spell or a weapon strikes.

use crate::dominions::scaled::Scaled;
use crate::dominions::spell_effect::{DamageSpec, Escape, SpellEffect};
use wargauge_kernel::morale::full::{Armour, Edge, Element, Harm, Source, Trait};

/// What "easily negated" takes off penetration, and "hard to resist" adds.
const PENETRATION_STEP: u8 = 4;

/// The numbers of the bits of `modifiers_mask`.
pub(super) mod bit {
    pub const FULL_STRENGTH: u32 = 0;
    pub const TWO_HANDED: u32 = 1;
    pub const SPARES_ILLUSIONS: u32 = 2;
    pub const UNHOLY_ONLY: u32 = 3;
    pub const MAGIC_ONLY: u32 = 4;
    pub const FIRE: u32 = 5;
    pub const PIERCES_ARMOUR: u32 = 6;
    pub const NEGATES_ARMOUR: u32 = 7;
    pub const COLD: u32 = 9;
    pub const SHOCK: u32 = 11;
    pub const RESISTED: u32 = 12;
    pub const POISON: u32 = 13;
    pub const IGNORES_SHIELDS: u32 = 14;
    pub const SACRED_ONLY: u32 = 15;
    pub const BREATHERS_ONLY: u32 = 16;
    pub const SPARES_MINDLESS: u32 = 17;
    pub const ENEMIES_ONLY: u32 = 18;
    pub const SPARES_UNDEAD: u32 = 19;
    pub const DEFENCE_NEGATES: u32 = 20;
    pub const MUNDANE: u32 = 21;
    pub const FRIENDS_ONLY: u32 = 22;
    pub const EASILY_RESISTED: u32 = 24;
    pub const UNDERWATER_ONLY: u32 = 25;
    pub const INTRINSIC: u32 = 27;
    pub const SPARES_DEMONS: u32 = 28;
    pub const SPARES_INANIMATE: u32 = 29;
    pub const CHARGE: u32 = 31;
    pub const BEAM: u32 = 32;
    pub const USED_IN_MELEE: u32 = 33;
    pub const FALSE_DAMAGE: u32 = 34;
    pub const HEAVY: u32 = 36;
    pub const CANNOT_REPEL: u32 = 37;
    pub const PIERCE: u32 = 38;
    pub const BLUNT: u32 = 39;
    pub const SLASH: u32 = 40;
    pub const ACID: u32 = 41;
    pub const SIZE_NEGATES: u32 = 42;
    pub const MORALE_NEGATES: u32 = 43;
    pub const HARD_TO_RESIST: u32 = 44;
    pub const UNREPELLABLE: u32 = 45;
    pub const SPARES_FLIERS: u32 = 46;
    pub const SPARES_CASTER: u32 = 47;
    pub const ANIMALS_ONLY: u32 = 48;
    pub const STRIKES_HEAD: u32 = 49;
    pub const MOUNTS_ONLY: u32 = 51;
    pub const INTERNAL: u32 = 55;
    pub const SPARES_ANIMALS: u32 = 57;
    pub const HALF_STRENGTH: u32 = 58;
    pub const CHAINS_NEXT_ROW: u32 = 59;
    pub const SIDE_EFFECT: u32 = 60;
    pub const HALVED: u32 = 61;
    pub const THIRD_OF_STRENGTH: u32 = 62;
}

/// The bits that limit a hit to some units, each with the traits of which they have one.
const ONLY: [(u32, &[Trait]); 4] = [
    (bit::UNHOLY_ONLY, &[Trait::Undead, Trait::Demon]),
    (bit::MAGIC_ONLY, &[Trait::MagicBeing]),
    (bit::ANIMALS_ONLY, &[Trait::Animal]),
    (bit::SACRED_ONLY, &[Trait::Sacred]),
];

const ESCAPES: [(u32, Escape); 3] = [
    (bit::DEFENCE_NEGATES, Escape::Defence),
    (bit::SIZE_NEGATES, Escape::Size),
    (bit::MORALE_NEGATES, Escape::Morale),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Mask(pub(super) u64);

impl Mask {
    pub(super) fn has(self, bit: u32) -> bool {
        self.0 >> bit & 1 == 1
    }

    pub(super) fn set(&mut self, bit: u32, is_set: bool) {
        self.0 = self.0 & !(1 << bit) | u64::from(is_set) << bit;
    }

    /// What it has of some bits, each of which stands for an item.
    pub(super) fn those<T>(self, items: impl IntoIterator<Item = (u32, T)>) -> Vec<T> {
        let set = items.into_iter().filter(|&(bit, _)| self.has(bit));
        set.map(|(_, item)| item).collect()
    }

    /// Words for what [`victims`](Self::victims) cannot express.
    pub(super) fn left_out_of_victims(self) -> impl Iterator<Item = &'static str> {
        let parts = [
            (
                self.those(ONLY).len() > 1,
                "its second limit on whom it reaches",
            ),
            (
                self.those(ESCAPES).len() > 1,
                "a second roll that avoids it",
            ),
            (
                self.has(bit::BREATHERS_ONLY),
                "the safety of those who breathe water",
            ),
        ];
        parts
            .into_iter()
            .filter(|&(has, _)| has)
            .map(|(_, words)| words)
    }

    pub(super) fn elements(self) -> Vec<Element> {
        self.those([
            (bit::FIRE, Element::Fire),
            (bit::COLD, Element::Cold),
            (bit::SHOCK, Element::Shock),
            (bit::POISON, Element::Poison),
            (bit::ACID, Element::Acid),
        ])
    }

    /// The damage of the effect with this number, if it does any.
    pub(super) fn damage(self, effect: i32, amount: Scaled) -> Option<DamageSpec> {
        let harm = match effect {
            3 | 46 => Harm::Fatigue,
            66 => Harm::Paralysis,
            67 => Harm::Weakness,
            103 => Harm::Drain,
            104 => Harm::PartialDrain,
            2 | 7 | 24 | 25 | 32 | 33 | 73 | 74 | 96 | 107 | 109 | 121..=123 | 134 | 139 | 143 => {
                if self.has(bit::FALSE_DAMAGE) {
                    Harm::False
                } else {
                    Harm::Wounds
                }
            }
            _ => return None,
        };
        let armours = self.those([
            (bit::NEGATES_ARMOUR, Armour::Negating),
            (bit::PIERCES_ARMOUR, Armour::Piercing),
        ]);
        Some(DamageSpec {
            amount,
            harm,
            armour: armours.first().copied(),
            element: self.elements().first().copied(),
            edges: self.those([
                (bit::SLASH, Edge::Slash),
                (bit::PIERCE, Edge::Pierce),
                (bit::BLUNT, Edge::Blunt),
            ]),
            halved: self.has(bit::HALVED),
            capped: matches!(effect, 109 | 139),
            doubled_against: match effect {
                24 => vec![Trait::Undead, Trait::Demon],
                73 => vec![Trait::MagicBeing],
                107 => vec![Trait::Demon],
                _ => Vec::new(),
            },
            tripled_against: match effect {
                25 => vec![Trait::Undead, Trait::Demon],
                _ => Vec::new(),
            },
            ..DamageSpec::default()
        })
    }

    /// What size and strength are rolled against, if the effect with this number states it.
    pub(super) fn force(self, effect: i32, argument: i64) -> Option<Scaled> {
        /// The argument of a stun that states no force.
        const PLAIN_STUN: i64 = 100;
        let is_stated = effect == 128 && argument > 0 && argument != PLAIN_STUN;
        (is_stated && self.has(bit::SIZE_NEGATES)).then(|| Scaled::coded(argument))
    }

    /// Whom the effect with this number strikes, and how they may resist.
    pub(super) fn victims(self, effect: i32) -> SpellEffect {
        let usual = Source::USUAL_PENETRATION;
        let penetrations = self.those([
            (bit::HARD_TO_RESIST, usual + PENETRATION_STEP),
            (bit::EASILY_RESISTED, usual - PENETRATION_STEP),
            (bit::RESISTED, usual),
            (bit::HALVED, usual),
        ]);
        SpellEffect {
            penetration: penetrations.first().copied(),
            spares_friends: self.has(bit::ENEMIES_ONLY),
            spares: self.those([
                (bit::SPARES_MINDLESS, Trait::Mindless),
                (bit::SPARES_UNDEAD, Trait::Undead),
                (bit::SPARES_DEMONS, Trait::Demon),
                (bit::SPARES_INANIMATE, Trait::Inanimate),
                (bit::SPARES_ANIMALS, Trait::Animal),
                (bit::SPARES_FLIERS, Trait::Flying),
                (bit::SPARES_FLIERS, Trait::Floating),
                (bit::SPARES_ILLUSIONS, Trait::SpiritForm),
            ]),
            only: match effect {
                96 => vec![Trait::Inanimate],
                _ => self
                    .those(ONLY)
                    .first()
                    .map_or_else(Vec::new, |traits| traits.to_vec()),
            },
            spares_enemies: self.has(bit::FRIENDS_ONLY),
            spares_caster: self.has(bit::SPARES_CASTER),
            only_mounts: self.has(bit::MOUNTS_ONLY),
            avoided_by: self.those(ESCAPES).first().copied(),
            ..SpellEffect::default()
        }
    }
}
