//! One effect of a battle spell, and the kernel's source for it.

use crate::base::limits::within;
use crate::base::{Outcome, Problem};
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{Armour, Damage, Edge, Element, Known, Rules, Source, Trait};

/// What a spell does to the squares that it strikes. A figure "per level" is added for every level
/// that the caster has in the spell's first path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SpellEffect {
    /// One of the games' sources of fear, in place of all the other keys.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Known>>")]
    pub like: Option<Known>,
    /// Its damage.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<u16>,
    /// More damage for each level.
    #[serde(skip_serializing_if = "is_default")]
    pub damage_per_level: u16,
    /// The strength of its fear, which follows any damage.
    #[serde(skip_serializing_if = "is_default")]
    pub fear: Option<u8>,
    /// The strength of its frighten.
    #[serde(skip_serializing_if = "is_default")]
    pub frighten: Option<u8>,
    /// The squares that it covers. With none it strikes one unit.
    #[serde(skip_serializing_if = "is_default")]
    pub squares: u16,
    /// More squares for each level.
    #[serde(skip_serializing_if = "is_default")]
    pub squares_per_level: u16,
    /// Its bolts or blasts, if they are more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub bolts: Option<u16>,
    /// More bolts for each level.
    #[serde(skip_serializing_if = "is_default")]
    pub bolts_per_level: u16,
    /// More bolts for each two levels beyond those that the spell needs.
    #[serde(skip_serializing_if = "is_default")]
    pub bolts_per_two_extra_levels: u16,
    /// The share of the battlefield that it covers, in place of squares.
    #[serde(skip_serializing_if = "is_default")]
    pub battlefield: Option<f64>,
    /// For an enchantment, its chance of striking a square in a pulse.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_rate: Option<f64>,
    /// Whether it pierces or negates armour.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Armour>>")]
    pub armour: Option<Armour>,
    /// Its element.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Element>>")]
    pub element: Option<Element>,
    /// Its kinds of physical damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Edge>>")]
    pub edges: Vec<Edge>,
    /// Its side of the roll against magic resistance, before the caster's bonuses.
    #[serde(skip_serializing_if = "is_default")]
    pub penetration: Option<u8>,
    /// Whether magic resistance only halves the damage.
    #[serde(skip_serializing_if = "is_default")]
    pub halved: bool,
    /// Whether it does 1 damage at most.
    #[serde(skip_serializing_if = "is_default")]
    pub capped: bool,
    /// The traits of units that take double damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub doubled_against: Vec<Trait>,
    /// The traits of units that take triple damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub tripled_against: Vec<Trait>,
    /// Whether a shield may stop it.
    #[serde(skip_serializing_if = "is_default")]
    pub missile: bool,
    /// Whether such a missile is not magical.
    #[serde(skip_serializing_if = "is_default")]
    pub mundane: bool,
    /// The traits of units that it passes over.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub spares: Vec<Trait>,
    /// The traits of which a unit needs one to be struck.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub only: Vec<Trait>,
    /// Whether it falls on the caster's army too.
    #[serde(skip_serializing_if = "is_default")]
    pub both_sides: bool,
}

fn scaled(base: u16, per_level: u16, level: u8) -> u16 {
    base.saturating_add(per_level.saturating_mul(level.into()))
}

impl SpellEffect {
    /// Whether it stays in force once it is cast.
    pub(super) fn is_enchantment(&self) -> bool {
        self.hit_rate.is_some() || matches!(self.like, Some(Known::WailingWinds | Known::BloodRain))
    }

    /// The source for a caster of this level, of which some are beyond the spell's need. It acts in
    /// every round, and is not yet aimed.
    pub(super) fn source(&self, rules: Rules, level: u8, extra_levels: u8) -> Outcome<Source> {
        if let Some(known) = self.like {
            return Ok(Source::known(known, rules, level)?);
        }
        let bolts = scaled(self.bolts.unwrap_or(1), self.bolts_per_level, level);
        let bolts = scaled(bolts, self.bolts_per_two_extra_levels, extra_levels / 2);
        let mut source = self.spread(rules, level)?.with_effects(within(
            "bolts",
            bolts,
            1..=Source::MAX_EFFECTS,
        )?);
        if let Some(penetration) = self.penetration {
            source = source.with_penetration(penetration);
        }
        if self.missile {
            source = source.as_missile(!self.mundane);
        }
        if self.both_sides {
            source = source.on_both_sides();
        }
        for &spared in &self.spares {
            source = source.sparing(spared);
        }
        for &victims in &self.only {
            source = source.only_against(victims);
        }
        Ok(source)
    }

    /// What a hit does, over the area that it has at this level.
    fn spread(&self, rules: Rules, level: u8) -> Outcome<Source> {
        let hit_rate = within("hit_rate", self.hit_rate.unwrap_or(0.0), 0.0..=1.0)?;
        let squares = u32::from(scaled(self.squares, self.squares_per_level, level));
        let fear = self.fear.map(|strength| rules.fear(strength));
        let shock = fear.or(self.frighten.map(|strength| rules.frighten(strength)));
        let source = match (shock, self.damage_at(level), self.hit_rate) {
            (None, None, _) => return Err(Problem::new("give its damage, fear or frighten")),
            (None, Some(damage), None) => Source::blast(damage, squares),
            (None, Some(damage), Some(_)) => Source::storm(damage, hit_rate),
            (Some(spell), _, None) => Source::cast(spell, squares),
            (Some(spell), _, Some(_)) => Source::enchantment(spell.with_hit_rate(hit_rate)),
        };
        let source = self
            .damage_at(level)
            .map_or(source, |damage| source.with_damage(damage));
        Ok(match self.battlefield {
            Some(share) => source
                .with_squares(Source::BATTLEFIELD)
                .with_accuracy(within("battlefield", share, 0.0..=1.0)?),
            None if squares == 0 && self.hit_rate.is_none() => source.on_one_unit(),
            None => source,
        })
    }

    fn damage_at(&self, level: u8) -> Option<Damage> {
        let mut damage = Damage::new(scaled(self.damage?, self.damage_per_level, level));
        if let Some(armour) = self.armour {
            damage = damage.with_armour(armour);
        }
        if let Some(element) = self.element {
            damage = damage.with_element(element);
        }
        for &edge in &self.edges {
            damage = damage.with_edge(edge);
        }
        for (victims, multiplier) in [(&self.doubled_against, 2), (&self.tripled_against, 3)] {
            for &victim in victims {
                damage = damage.multiplied_against(victim, multiplier);
            }
        }
        if self.halved {
            damage = damage.halved_if_resisted();
        }
        Some(if self.capped { damage.capped() } else { damage })
    }
}
