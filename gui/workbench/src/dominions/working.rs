//! What a hit may do on a field, beyond damage, fear and conditions.

use super::scaled::{Level, Scaled};
use crate::base::Outcome;
use crate::base::limits::within;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{Buff, Cloud, FieldEffect};

const HIGHEST_CLOUD: u8 = 7;
/// The chance that life or death kills, and what each spare level adds to it.
const PERCENT_KILLED: (u8, u8) = (40, 5);

/// Gives the armoury's index for the unit with an id.
pub(super) type Shapes<'a> = dyn FnMut(u32) -> Outcome<u16> + 'a;

/// What becomes of a unit, whatever its hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fate {
    Killed,
    SentHome,
    Petrified,
    Duel,
    Charmed,
}

/// How a spell brings a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    BesideCaster,
    AtEdge,
    /// The victim turns into it.
    InPlaceOfVictim,
    /// A victim that the hit has killed rises as it, on the caster's side.
    FromTheSlain,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Working {
    Grant(Vec<Buff>),
    Heal(Scaled),
    Refresh(Scaled),
    Images(Scaled),
    /// Kills, or else heals so much and sends berserk.
    LifeOrDeath(Scaled),
    Fate(Fate),
    BreakArmour(u8),
    Blink(u8),
    Cloud(Cloud, u8),
    /// Brings the unit with an id.
    Bring(Arrival, u32),
}

impl Working {
    /// Whether it falls on squares, even if they are empty.
    pub(super) fn is_for_squares(&self) -> bool {
        self.is_summons() || matches!(self, Self::Cloud(..))
    }

    pub(super) fn is_summons(&self) -> bool {
        matches!(
            self,
            Self::Bring(Arrival::BesideCaster | Arrival::AtEdge, _)
        )
    }

    pub(super) fn at(&self, level: Level, shapes: &mut Shapes<'_>) -> Outcome<FieldEffect> {
        Ok(match self {
            Self::Grant(buffs) => {
                let power = if buffs.contains(&Buff::AstralShield) {
                    level.own
                } else if buffs.contains(&Buff::FireShield) {
                    level.spare
                } else {
                    0
                };
                FieldEffect::Grant(buffs.iter().copied().collect(), power)
            }
            Self::Heal(points) => FieldEffect::Heal(points.at(level.own)),
            Self::Refresh(points) => FieldEffect::Refresh(points.at(level.own)),
            Self::Images(images) => FieldEffect::Images(images.small_at(level.own)),
            Self::LifeOrDeath(points) => {
                let (base, per_level) = PERCENT_KILLED;
                let percent = base.saturating_add(per_level.saturating_mul(level.spare));
                FieldEffect::LifeOrDeath(percent.min(100), points.at(level.own))
            }
            Self::Fate(Fate::Killed) => FieldEffect::Kill,
            Self::Fate(Fate::SentHome) => FieldEffect::SendHome,
            Self::Fate(Fate::Petrified) => FieldEffect::Petrify,
            Self::Fate(Fate::Duel) => FieldEffect::Duel,
            Self::Fate(Fate::Charmed) => FieldEffect::Charm,
            Self::BreakArmour(force) => FieldEffect::BreakArmour(*force),
            Self::Blink(squares) => FieldEffect::Blink(*squares),
            Self::Cloud(cloud, height) => {
                FieldEffect::Cloud(*cloud, within("cloud_level", *height, 1..=HIGHEST_CLOUD)?)
            }
            Self::Bring(arrival, unit) => {
                let shape = shapes(*unit).map_err(|problem| problem.inside(arrival.key()))?;
                match arrival {
                    Arrival::BesideCaster => FieldEffect::Summon(shape),
                    Arrival::AtEdge => FieldEffect::SummonAtEdge(shape),
                    Arrival::InPlaceOfVictim => FieldEffect::Transform(shape),
                    Arrival::FromTheSlain => FieldEffect::RaiseSlain(shape),
                }
            }
        })
    }
}

impl Arrival {
    /// The key that names its unit in a file.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::BesideCaster => "summons",
            Self::AtEdge => "summons_at_edge",
            Self::InPlaceOfVictim => "turns_into",
            Self::FromTheSlain => "raises",
        }
    }
}
