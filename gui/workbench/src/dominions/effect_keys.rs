//! A [`SpellEffect`] as files and `import` spell it: one flat table of short keys.

use super::spell_effect::{Area, Bolts, DamageSpec, Hit, Scaled, SpellEffect};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wargauge_kernel::morale::full::{Armour, Condition, Edge, Element, Harm, Known, Trait};

/// What a spell does to the squares that it strikes. A figure "per level" is added for every level
/// that the caster has in the spell's first path.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields, rename = "SpellEffect")]
pub(super) struct EffectKeys {
    /// One of the games' sources of fear, in place of all the other keys.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Known>>")]
    like: Option<Known>,
    /// Its damage.
    #[serde(skip_serializing_if = "is_default")]
    damage: Option<u16>,
    /// More damage for each level.
    #[serde(skip_serializing_if = "is_default")]
    damage_per_level: u16,
    /// What that damage is taken as.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Choice<Harm>")]
    harm: Harm,
    /// The state that it puts a unit in, on a battlefield.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Condition>>")]
    inflicts: Option<Condition>,
    /// The strength of its fear, which follows any damage.
    #[serde(skip_serializing_if = "is_default")]
    fear: Option<u8>,
    /// The strength of its frighten.
    #[serde(skip_serializing_if = "is_default")]
    frighten: Option<u8>,
    /// The squares that it covers. With none it strikes one unit.
    #[serde(skip_serializing_if = "is_default")]
    squares: u16,
    /// More squares for each level.
    #[serde(skip_serializing_if = "is_default")]
    squares_per_level: u16,
    /// Its bolts or blasts, if they are more than one.
    #[serde(skip_serializing_if = "is_default")]
    bolts: Option<u16>,
    /// More bolts for each level.
    #[serde(skip_serializing_if = "is_default")]
    bolts_per_level: u16,
    /// More bolts for each two levels beyond those that the spell needs.
    #[serde(skip_serializing_if = "is_default")]
    bolts_per_two_extra_levels: u16,
    /// The share of the battlefield that it covers, in place of squares.
    #[serde(skip_serializing_if = "is_default")]
    battlefield: Option<f64>,
    /// For an enchantment, its chance of striking a square in a pulse.
    #[serde(skip_serializing_if = "is_default")]
    hit_rate: Option<f64>,
    /// Whether it pierces or negates armour.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Armour>>")]
    armour: Option<Armour>,
    /// Its element.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Element>>")]
    element: Option<Element>,
    /// Its kinds of physical damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Edge>>")]
    edges: Vec<Edge>,
    /// Its side of the roll against magic resistance, before the caster's bonuses.
    #[serde(skip_serializing_if = "is_default")]
    penetration: Option<u8>,
    /// Whether magic resistance only halves the damage.
    #[serde(skip_serializing_if = "is_default")]
    halved: bool,
    /// Whether it does 1 damage at most.
    #[serde(skip_serializing_if = "is_default")]
    capped: bool,
    /// The traits of units that take double damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    doubled_against: Vec<Trait>,
    /// The traits of units that take triple damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    tripled_against: Vec<Trait>,
    /// Whether a shield may stop it.
    #[serde(skip_serializing_if = "is_default")]
    missile: bool,
    /// Whether its damage is not magical.
    #[serde(skip_serializing_if = "is_default")]
    mundane: bool,
    /// The traits of units that it passes over.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    spares: Vec<Trait>,
    /// The traits of which a unit needs one to be struck.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    only: Vec<Trait>,
    /// Whether it falls on the caster's army too.
    #[serde(skip_serializing_if = "is_default")]
    both_sides: bool,
    /// Whether its area passes over the friends of whoever caused it.
    #[serde(skip_serializing_if = "is_default")]
    spares_friends: bool,
    /// Whether it follows only if the effect before it did damage.
    #[serde(skip_serializing_if = "is_default")]
    after_wound: bool,
}

impl EffectKeys {
    fn lower(self) -> SpellEffect {
        let mut damage = DamageSpec {
            amount: Scaled::new(self.damage.unwrap_or(0), self.damage_per_level),
            lacks_amount: false,
            harm: self.harm,
            armour: self.armour,
            element: self.element,
            edges: self.edges,
            halved: self.halved,
            capped: self.capped,
            doubled_against: self.doubled_against,
            tripled_against: self.tripled_against,
        };
        // A weapon's blow says what kind its damage is, but not how much.
        let only_frightens = self.fear.or(self.frighten).is_some();
        damage.lacks_amount =
            self.damage.is_none() && !only_frightens && damage != DamageSpec::default();
        let damage = (self.damage.is_some() || damage.lacks_amount).then_some(Hit::Damage(damage));
        let fright = self
            .fear
            .map(Hit::Fear)
            .or(self.frighten.map(Hit::Frighten));
        SpellEffect {
            like: self.like,
            on_hit: [damage, self.inflicts.map(Hit::Inflict), fright]
                .into_iter()
                .flatten()
                .collect(),
            area: match (self.hit_rate, self.battlefield) {
                (Some(hit_rate), _) => Area::Enchantment(hit_rate),
                (None, Some(share)) => Area::Battlefield(share),
                (None, None) => Area::Squares(Scaled::new(self.squares, self.squares_per_level)),
            },
            bolts: Bolts {
                count: Scaled::new(self.bolts.unwrap_or(1), self.bolts_per_level),
                per_two_extra_levels: self.bolts_per_two_extra_levels,
            },
            penetration: self.penetration,
            missile: self.missile,
            mundane: self.mundane,
            spares: self.spares,
            only: self.only,
            both_sides: self.both_sides,
            spares_friends: self.spares_friends,
            after_wound: self.after_wound,
        }
    }

    fn of(effect: SpellEffect) -> Self {
        let bolts = effect.bolts;
        let mut keys = Self {
            like: effect.like,
            bolts: (bolts != Bolts::default()).then_some(bolts.count.base),
            bolts_per_level: bolts.count.per_level,
            bolts_per_two_extra_levels: bolts.per_two_extra_levels,
            penetration: effect.penetration,
            missile: effect.missile,
            mundane: effect.mundane,
            spares: effect.spares,
            only: effect.only,
            both_sides: effect.both_sides,
            spares_friends: effect.spares_friends,
            after_wound: effect.after_wound,
            ..Self::default()
        };
        match effect.area {
            Area::Squares(squares) => {
                keys.squares = squares.base;
                keys.squares_per_level = squares.per_level;
            }
            Area::Battlefield(share) => keys.battlefield = Some(share),
            Area::Enchantment(hit_rate) => keys.hit_rate = Some(hit_rate),
        }
        for hit in effect.on_hit {
            match hit {
                Hit::Damage(damage) => {
                    keys.damage = (!damage.lacks_amount).then_some(damage.amount.base);
                    keys.harm = damage.harm;
                    keys.damage_per_level = damage.amount.per_level;
                    keys.armour = damage.armour;
                    keys.element = damage.element;
                    keys.edges = damage.edges;
                    keys.halved = damage.halved;
                    keys.capped = damage.capped;
                    keys.doubled_against = damage.doubled_against;
                    keys.tripled_against = damage.tripled_against;
                }
                Hit::Inflict(condition) => keys.inflicts = Some(condition),
                Hit::Fear(strength) => keys.fear = Some(strength),
                Hit::Frighten(strength) => keys.frighten = Some(strength),
                // Only a source can be a prayer of the player's own, and it has its own keys.
                Hit::Hearten => {}
            }
        }
        keys
    }
}

impl<'de> Deserialize<'de> for SpellEffect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        EffectKeys::deserialize(deserializer).map(EffectKeys::lower)
    }
}

impl Serialize for SpellEffect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        EffectKeys::of(self.clone()).serialize(serializer)
    }
}
