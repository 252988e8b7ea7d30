//! The one description of what a spell does, and the kernel's source for it.

use super::scaled::{Level, Scaled};
use super::working::{Arrival, Shapes, Working};
use crate::base::limits::within;
use crate::base::{Outcome, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{
    Armour, Avoidance, Condition, Damage, Edge, Element, Harm, HitEffect, Known, Rules, Source,
    Trait,
};

/// The most effects in one spell's or weapon's chain.
pub(super) const MOST_EFFECTS: usize = 6;

/// What a unit rolls to avoid a hit on a field, apart from magic resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Escape {
    Defence,
    Size,
    Morale,
}

/// How many bolts or blasts a cast makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bolts {
    pub(super) count: Scaled,
    /// More for each two levels beyond those that the spell needs.
    pub(super) per_two_extra_levels: u16,
}

impl Bolts {
    pub(super) fn at(self, level: Level) -> u16 {
        Scaled::new(self.count.at(level.own), self.per_two_extra_levels).at(level.spare / 2)
    }
}

impl Default for Bolts {
    fn default() -> Self {
        Self {
            count: Scaled::new(1, 0),
            per_two_extra_levels: 0,
        }
    }
}

/// Where a spell strikes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Area {
    /// So many squares, or one unit if they are 0.
    Squares(Scaled),
    /// This share of the battlefield.
    Battlefield(f64),
    /// Each square, with this chance in each pulse.
    Enchantment(f64),
}

impl Default for Area {
    fn default() -> Self {
        Self::Squares(Scaled::default())
    }
}

/// One thing that a hit does, for any caster and under any rules.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Hit {
    Damage(DamageSpec),
    /// Fear of this strength.
    Fear(u8),
    /// Frighten of this strength.
    Frighten(u8),
    Inflict(Condition),
    Hearten,
    Work(Working),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct DamageSpec {
    pub(super) amount: Scaled,
    /// Whether no amount is stated, as for a blow, which has its weapon's.
    pub(super) lacks_amount: bool,
    pub(super) harm: Harm,
    pub(super) armour: Option<Armour>,
    pub(super) element: Option<Element>,
    pub(super) edges: Vec<Edge>,
    /// Whether magic resistance only halves it.
    pub(super) halved: bool,
    /// Whether it does 1 at most.
    pub(super) capped: bool,
    pub(super) doubled_against: Vec<Trait>,
    pub(super) tripled_against: Vec<Trait>,
}

/// Where one part of a spell strikes, how a unit escapes it, and what a hit does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpellEffect {
    /// One of the games' sources of fear, in place of all the rest.
    pub like: Option<Known>,
    pub(super) on_hit: Vec<Hit>,
    pub(super) area: Area,
    pub(super) bolts: Bolts,
    /// Its side of the roll against magic resistance, before the caster's bonuses.
    pub(super) penetration: Option<u8>,
    /// Whether a shield may stop it.
    pub(super) missile: bool,
    /// Whether its damage is not magical.
    pub(super) mundane: bool,
    pub(super) spares: Vec<Trait>,
    /// The traits of which a unit needs one to be struck.
    pub(super) only: Vec<Trait>,
    pub(super) both_sides: bool,
    /// Whether its area passes over the friends of whoever caused it.
    pub(super) spares_friends: bool,
    /// Whether it follows only if the effect before it did damage.
    pub(super) after_wound: bool,
    pub(super) spares_enemies: bool,
    pub(super) spares_caster: bool,
    pub(super) only_mounts: bool,
    /// How often it jumps on to another unit.
    pub(super) jumps: u8,
    pub(super) avoided_by: Option<Escape>,
    /// What size and strength are rolled against, if that is not the usual.
    pub(super) force: Option<Scaled>,
}

impl SpellEffect {
    /// What size and strength are rolled against, unless an effect says otherwise.
    pub(super) const USUAL_FORCE: u16 = 13;

    pub(super) fn workings(&self) -> impl Iterator<Item = &Working> {
        self.on_hit.iter().filter_map(|hit| match hit {
            Hit::Work(working) => Some(working),
            _ => None,
        })
    }

    /// The ids of the units that it brings, and how they come.
    pub(super) fn units(&self) -> impl Iterator<Item = (Arrival, u32)> {
        self.workings().filter_map(|working| match *working {
            Working::Bring(arrival, id) => Some((arrival, id)),
            _ => None,
        })
    }

    pub(super) fn is_summons(&self) -> bool {
        self.workings().any(Working::is_summons)
    }

    /// Whether it does anything that only a field can play.
    pub(super) fn needs_field(&self) -> bool {
        let is_of_field = |hit: &Hit| match hit {
            Hit::Damage(damage) => {
                damage.harm != Harm::Wounds || damage.element == Some(Element::Poison)
            }
            Hit::Fear(_) | Hit::Frighten(_) | Hit::Hearten => false,
            Hit::Inflict(_) | Hit::Work(_) => true,
        };
        self.on_hit.iter().any(is_of_field)
            || self.after_wound
            || self.spares_enemies
            || self.only_mounts
            || self.jumps > 0
            || self.avoided_by.is_some()
    }

    /// A weapon's plain blow with no edge or point.
    pub(super) fn blunt() -> Self {
        Self {
            on_hit: vec![Hit::Damage(DamageSpec {
                lacks_amount: true,
                edges: vec![Edge::Blunt],
                ..DamageSpec::default()
            })],
            ..Self::default()
        }
    }

    /// The same as a weapon's first effect, which leaves the amount of its damage to the weapon.
    pub(super) fn as_blow(&self) -> Self {
        let mut blow = self.clone();
        if let Some(Hit::Damage(damage)) = blow.on_hit.first_mut() {
            damage.amount = Scaled::default();
            if *damage == DamageSpec::default() {
                blow.on_hit.remove(0);
            } else {
                damage.lacks_amount = true;
            }
        }
        blow
    }

    /// Whether it does damage as a weapon's first effect.
    pub(super) fn is_damaging_blow(&self) -> bool {
        matches!(self.on_hit.first(), None | Some(Hit::Damage(_)))
    }

    /// A weapon's first effect, with that weapon's damage.
    pub(super) fn with_damage(&self, amount: u16, is_magic: bool) -> Outcome<Self> {
        let mut blow = Self {
            mundane: !is_magic,
            ..self.clone()
        };
        let amount = Scaled::new(amount, 0);
        match blow.on_hit.first_mut() {
            Some(Hit::Damage(damage)) if damage.lacks_amount => {
                damage.amount = amount;
                damage.lacks_amount = false;
            }
            Some(Hit::Damage(_)) => {
                let cause =
                    "the first effect is the blow itself, so give this as the weapon's own damage";
                return Err(Problem::at("damage", cause));
            }
            Some(
                Hit::Fear(_) | Hit::Frighten(_) | Hit::Inflict(_) | Hit::Hearten | Hit::Work(_),
            ) if amount.base == 0 => {}
            Some(_) | None => blow.on_hit.insert(
                0,
                Hit::Damage(DamageSpec {
                    amount,
                    ..DamageSpec::default()
                }),
            ),
        }
        Ok(blow)
    }

    /// Whether it stays in force once it is cast.
    pub(super) fn is_enchantment(&self) -> bool {
        matches!(self.area, Area::Enchantment(_))
            || matches!(self.like, Some(Known::WailingWinds | Known::BloodRain))
    }

    /// The source of an effect that has no caster, and so brings no unit.
    pub(super) fn plain_source(&self, rules: Rules) -> Outcome<Source> {
        let mut refuse = |_| Err(Problem::new("is only for spells"));
        self.source(rules, Level::default(), &mut refuse)
    }

    /// The source for a caster of this level. It acts in every round, and is not yet aimed.
    pub(super) fn source(
        &self,
        rules: Rules,
        level: Level,
        shapes: &mut Shapes<'_>,
    ) -> Outcome<Source> {
        if let Some(known) = self.like {
            return Ok(Source::known(known, rules, level.own)?);
        }
        let lacks_amount =
            matches!(self.on_hit.first(), Some(Hit::Damage(damage)) if damage.lacks_amount);
        if self.on_hit.is_empty() || lacks_amount {
            return Err(Problem::new(
                "give its damage, fear or frighten, or something else that it does",
            ));
        }
        if self.on_hit.len() > Source::MAX_EFFECTS || self.is_summons() && self.on_hit.len() > 1 {
            return Err(Problem::new(
                "does too much for one effect: share it out among several",
            ));
        }
        let hits = self
            .on_hit
            .iter()
            .map(|hit| hit.at(rules, level, self.mundane, shapes));
        let effects = hits.collect::<Outcome<Vec<HitEffect>>>()?;
        let mut source = match self.area {
            Area::Squares(squares) => match squares.at(level.own) {
                _ if self.is_summons() => Source::area(1, &effects),
                0 if self.workings().any(Working::is_for_squares) => Source::area(1, &effects),
                0 => Source::area(1, &effects).on_one_unit(),
                squares => Source::area(squares.into(), &effects),
            },
            Area::Battlefield(share) => Source::area(Source::BATTLEFIELD, &effects)
                .with_accuracy(within("battlefield", share, 0.0..=1.0)?),
            Area::Enchantment(rate) => {
                Source::pulsing(within("hit_rate", rate, 0.0..=1.0)?, &effects)
            }
        };
        source = source.with_bolts(within(
            "bolts",
            self.bolts.at(level),
            1..=Source::MAX_BOLTS,
        )?);
        if let Some(escape) = self.avoided_by {
            let force = self.force.unwrap_or(Scaled::new(Self::USUAL_FORCE, 0));
            source = source.avoided_by(match escape {
                Escape::Defence => Avoidance::Defence,
                Escape::Size => Avoidance::SizeAndStrength(force.small_at(level.own)),
                Escape::Morale => Avoidance::Morale,
            });
        }
        Ok(self.with_reach(source.with_jumps(self.jumps)))
    }

    /// Gives a source its penetration, and those whom it strikes and spares.
    fn with_reach(&self, mut source: Source) -> Source {
        if let Some(penetration) = self.penetration {
            source = source.with_penetration(penetration);
        }
        if self.missile {
            source = source.as_missile(!self.mundane);
        }
        if self.both_sides {
            source = source.on_both_sides();
        }
        if self.spares_friends {
            source = source.sparing_friends();
        }
        if self.after_wound {
            source = source.after_wound();
        }
        if self.spares_enemies {
            source = source.sparing_enemies();
        }
        if self.spares_caster {
            source = source.sparing_caster();
        }
        if self.only_mounts {
            source = source.only_on_mounts();
        }
        for &spared in &self.spares {
            source = source.sparing(spared);
        }
        for &victims in &self.only {
            source = source.only_against(victims);
        }
        source
    }
}

impl Hit {
    fn at(
        &self,
        rules: Rules,
        level: Level,
        is_mundane: bool,
        shapes: &mut Shapes<'_>,
    ) -> Outcome<HitEffect> {
        Ok(match self {
            Self::Damage(damage) if is_mundane => HitEffect::Damage(damage.at(level.own).mundane()),
            Self::Inflict(condition) => HitEffect::Inflict(*condition),
            Self::Damage(damage) => HitEffect::Damage(damage.at(level.own)),
            Self::Fear(strength) => HitEffect::Shake(rules.fear(*strength)),
            Self::Frighten(strength) => HitEffect::Shake(rules.frighten(*strength)),
            Self::Hearten => HitEffect::Hearten,
            Self::Work(working) => HitEffect::OnField(working.at(level, shapes)?),
        })
    }
}

impl DamageSpec {
    fn at(&self, level: u8) -> Damage {
        let mut damage = Damage::new(self.amount.at(level)).with_harm(self.harm);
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
        if self.capped { damage.capped() } else { damage }
    }
}
