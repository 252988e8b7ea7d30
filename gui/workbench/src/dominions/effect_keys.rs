//! A [`SpellEffect`] as files and `import` spell it: one flat table of short keys.

use super::scaled::Scaled;
use super::spell_effect::{Area, Bolts, DamageSpec, Escape, Hit, SpellEffect};
use super::working::{Arrival, Fate, Working};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wargauge_kernel::morale::full::{
    Armour, Buff, Cloud, Condition, Edge, Element, Harm, Known, Trait,
};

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
    /// The buffs or banes that it gives. With a `hit_rate` of 0, everyone has them while it is in force.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Buff>>")]
    grants: Vec<Buff>,
    /// Whether it gives 1 morale.
    #[serde(skip_serializing_if = "is_default")]
    heartens: bool,
    /// The hit points that it heals.
    #[serde(skip_serializing_if = "is_default")]
    heals: Option<u16>,
    /// More of those for each level.
    #[serde(skip_serializing_if = "is_default")]
    heals_per_level: u16,
    /// Whether its healing kills instead with 40%, and 5% for each spare level, and sends the others berserk.
    #[serde(skip_serializing_if = "is_default")]
    may_kill: bool,
    /// The fatigue that it takes away.
    #[serde(skip_serializing_if = "is_default")]
    refreshes: Option<u16>,
    /// More of that for each level.
    #[serde(skip_serializing_if = "is_default")]
    refreshes_per_level: u16,
    /// The mirror images that it gives.
    #[serde(skip_serializing_if = "is_default")]
    images: Option<u16>,
    /// More of those for each level.
    #[serde(skip_serializing_if = "is_default")]
    images_per_level: u16,
    /// What becomes of a unit, whatever its hit points.
    #[serde(skip_serializing_if = "is_default")]
    fate: Option<Fate>,
    /// The force with which it breaks armour.
    #[serde(skip_serializing_if = "is_default")]
    breaks_armour: Option<u8>,
    /// How many squares it may move a unit.
    #[serde(skip_serializing_if = "is_default")]
    blinks: Option<u8>,
    /// The cloud that it lays.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Cloud>>")]
    cloud: Option<Cloud>,
    /// That cloud's level, if it is above 1.
    #[serde(skip_serializing_if = "is_default")]
    cloud_level: Option<u8>,
    /// The id of the unit that each bolt brings beside the caster.
    #[serde(skip_serializing_if = "is_default")]
    summons: Option<u32>,
    /// The id of the unit that each bolt brings to an edge of the field.
    #[serde(skip_serializing_if = "is_default")]
    summons_at_edge: Option<u32>,
    /// The id of the unit that a victim turns into.
    #[serde(skip_serializing_if = "is_default")]
    turns_into: Option<u32>,
    /// The id of the unit that those whom it kills rise as, on the caster's side.
    #[serde(skip_serializing_if = "is_default")]
    raises: Option<u32>,
    /// How often it jumps on to another unit nearby.
    #[serde(skip_serializing_if = "is_default")]
    jumps: u8,
    /// What a unit rolls to avoid it, apart from magic resistance.
    #[serde(skip_serializing_if = "is_default")]
    avoided_by: Option<Escape>,
    /// What size and strength are rolled against, if that is not 13.
    #[serde(skip_serializing_if = "is_default")]
    force: Option<u16>,
    /// More of that for each level.
    #[serde(skip_serializing_if = "is_default")]
    force_per_level: u16,
    /// Whether it reaches only the caster's side.
    #[serde(skip_serializing_if = "is_default")]
    spares_enemies: bool,
    /// Whether it passes over the caster.
    #[serde(skip_serializing_if = "is_default")]
    spares_caster: bool,
    /// Whether it strikes only mounts.
    #[serde(skip_serializing_if = "is_default")]
    only_mounts: bool,
}

impl EffectKeys {
    fn take_workings(&mut self) -> Vec<Working> {
        let healing = scaled(self.heals, self.heals_per_level);
        let plain = [
            (!self.grants.is_empty()).then(|| Working::Grant(std::mem::take(&mut self.grants))),
            if self.may_kill {
                Some(Working::LifeOrDeath(healing.unwrap_or_default()))
            } else {
                healing.map(Working::Heal)
            },
            scaled(self.refreshes, self.refreshes_per_level).map(Working::Refresh),
            scaled(self.images, self.images_per_level).map(Working::Images),
            self.fate.map(Working::Fate),
            self.breaks_armour.map(Working::BreakArmour),
            self.blinks.map(Working::Blink),
            self.cloud
                .map(|cloud| Working::Cloud(cloud, self.cloud_level.unwrap_or(1))),
        ];
        let arrivals = [
            Arrival::BesideCaster,
            Arrival::AtEdge,
            Arrival::InPlaceOfVictim,
            Arrival::FromTheSlain,
        ];
        let units = arrivals.map(|arrival| Some(Working::Bring(arrival, (*self.unit(arrival))?)));
        plain.into_iter().chain(units).flatten().collect()
    }

    fn put_working(&mut self, working: Working) {
        let keys = |amount: Scaled| (Some(amount.base), amount.per_level);
        self.may_kill |= matches!(working, Working::LifeOrDeath(_));
        match working {
            Working::Grant(buffs) => self.grants = buffs,
            Working::Heal(points) | Working::LifeOrDeath(points) => {
                (self.heals, self.heals_per_level) = keys(points)
            }
            Working::Refresh(points) => (self.refreshes, self.refreshes_per_level) = keys(points),
            Working::Images(images) => (self.images, self.images_per_level) = keys(images),
            Working::Fate(fate) => self.fate = Some(fate),
            Working::BreakArmour(force) => self.breaks_armour = Some(force),
            Working::Blink(squares) => self.blinks = Some(squares),
            Working::Cloud(cloud, level) => {
                self.cloud = Some(cloud);
                self.cloud_level = (level != 1).then_some(level);
            }
            Working::Bring(arrival, unit) => *self.unit(arrival) = Some(unit),
        }
    }

    fn unit(&mut self, arrival: Arrival) -> &mut Option<u32> {
        match arrival {
            Arrival::BesideCaster => &mut self.summons,
            Arrival::AtEdge => &mut self.summons_at_edge,
            Arrival::InPlaceOfVictim => &mut self.turns_into,
            Arrival::FromTheSlain => &mut self.raises,
        }
    }

    fn lower(mut self) -> SpellEffect {
        let workings = self.take_workings();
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
            on_hit: damage
                .into_iter()
                .chain(self.inflicts.map(Hit::Inflict))
                .chain(workings.into_iter().map(Hit::Work))
                .chain(self.heartens.then_some(Hit::Hearten))
                .chain(fright)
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
            spares_enemies: self.spares_enemies,
            spares_caster: self.spares_caster,
            only_mounts: self.only_mounts,
            jumps: self.jumps,
            avoided_by: self.avoided_by,
            force: scaled(self.force, self.force_per_level),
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
            spares_enemies: effect.spares_enemies,
            spares_caster: effect.spares_caster,
            only_mounts: effect.only_mounts,
            jumps: effect.jumps,
            avoided_by: effect.avoided_by,
            force: effect.force.map(|force| force.base),
            force_per_level: effect.force.map_or(0, |force| force.per_level),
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
                Hit::Hearten => keys.heartens = true,
                Hit::Work(working) => keys.put_working(working),
            }
        }
        keys
    }
}

/// A figure, if either of its keys is given.
fn scaled(base: Option<u16>, per_level: u16) -> Option<Scaled> {
    (base.is_some() || per_level > 0).then(|| Scaled::new(base.unwrap_or(0), per_level))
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
