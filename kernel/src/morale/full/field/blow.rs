//! The exact odds of one swing or shot.

use super::skill::{ALL_HITS, Fighter, mount_share, nerve_roll, zones, zones_of_a_missile};
use super::state::life::Life;
use super::{Armoury, Assumptions, Body, Kind, Quality, Weapon};
use crate::accessors::getters;
use crate::dice::{drn_odds, opposed_failure};
use crate::morale::check::Contest;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::spells::damage::Impact;
use crate::morale::full::{HitOdds, Unit};
use crate::{Cause, Error};

/// What one swing or shot does between two fresh units, by the first part of its weapon.
///
/// A swing has its charge. A shot is taken to land in the target's square, which is full of its like, and to
/// come at the target. A twist of fate is taken to be spent.
///
/// ```
/// use wargauge_kernel::morale::full::field::{Armoury, Assumptions, Blow, Weapon};
/// use wargauge_kernel::morale::full::{Damage, Edge, Source, Stat, Unit};
///
/// let cut = [Source::blow(Damage::new(6).with_edge(Edge::Slash).mundane())];
/// let sword = [Weapon::melee(&cut, 1)];
/// let veteran = Unit::new(1, 12, 3).with_stat(Stat::Attack, 14).with_weapons(&[0]);
/// let target = Unit::new(1, 10, 3).with_stat(Stat::Defence, 8).with_parry(4);
/// let blow = Blow::new(&Armoury::new(&sword, &[]), &veteran, 0, &target, Assumptions::USUAL)?;
/// assert!((blow.clean() - 0.6239).abs() < 0.0001 && (blow.shield() - 0.2346).abs() < 0.0001);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    weapon: u16,
    awed: f64,
    repelled: f64,
    mount_chance: f64,
    on_unit: Outcome,
    on_mount: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Outcome {
    clean: f64,
    shield: f64,
    odds: HitOdds,
}

impl Blow {
    /// The blow of the attacker's `nth` weapon, where its mount's follow its own.
    ///
    /// # Errors
    /// If it has no such weapon, or a unit or the armoury would not do for a field.
    pub fn new(
        armoury: &Armoury<'_>,
        attacker: &Unit,
        nth: usize,
        target: &Unit,
        assumptions: Assumptions,
    ) -> Result<Self, Error> {
        armoury.check()?;
        armoury.check_unit(attacker)?;
        armoury.check_unit(target)?;
        let (attacker, target) = (Fresh::new(attacker, armoury), Fresh::new(target, armoury));
        let (striker, slot) = match nth.checked_sub(attacker.kind.unit.weapons().len()) {
            None => (Some(attacker.own()), nth),
            Some(slot) => (attacker.mount(), slot),
        };
        let missing = Cause::NotInArmoury.error();
        let striker = striker.ok_or(missing)?;
        let index = *striker.kind.unit.weapons().get(slot).ok_or(missing)?;
        let weapon = armoury.weapons().get(usize::from(index)).ok_or(missing)?;
        let legs = match assumptions.has(super::Assumption::RidersChargeAlone) {
            true => striker.kind,
            false => attacker.mount.as_ref().unwrap_or(&attacker.kind),
        };
        let swing = Swing {
            striker,
            legs,
            weapon,
            assumptions,
        };

        let is_swung = !weapon.is_missile() && weapon.strikes_one_unit();
        let reach = is_swung.then(|| striker.reach(weapon));
        let mount_chance = match &target.mount {
            None => 0.0,
            Some(_) if !weapon.strikes_one_unit() => 1.0,
            Some(mount) => {
                let share = mount_share(target.kind.unit.size_on_foot, mount.unit.size(), reach);
                f64::from(share) / f64::from(ALL_HITS)
            }
        };
        let morale = striker.kind.unit.morale();
        let awed_by = |target: Fighter<'_>| {
            let against = target.awe(striker).filter(|_| is_swung)?;
            Some(
                Contest {
                    own: morale,
                    against,
                }
                .failure(),
            )
        };
        Ok(Self {
            weapon: index,
            awed: (1.0 - mount_chance) * awed_by(target.own()).unwrap_or(0.0)
                + mount_chance * target.mount().and_then(awed_by).unwrap_or(0.0),
            repelled: if is_swung {
                swing.repelled_by(target.own(), armoury)
            } else {
                0.0
            },
            mount_chance,
            on_unit: swing.on(target.own()),
            on_mount: target.mount().map(|mount| swing.on(mount)),
        })
    }

    getters! {
        /// The index of its weapon in the armoury.
        weapon: u16,
        /// The chance that awe stops it.
        awed: f64,
        /// The chance that a repel stops it, if awe has not.
        repelled: f64,
        /// The chance that it goes to the target's mount. An area strikes both.
        mount_chance: f64,
    }

    /// The same blow, given that it goes to the target's mount.
    pub fn on_mount(&self) -> Option<Self> {
        Some(Self {
            on_unit: self.on_mount?,
            on_mount: None,
            ..*self
        })
    }

    /// The chance that it hits past any shield, if it is not stopped and goes to the target itself.
    pub const fn clean(&self) -> f64 {
        self.on_unit.clean
    }

    /// The chance that it hits the shield, whose protection then counts too. A missile that is parried does nothing, and is not counted here.
    pub const fn shield(&self) -> f64 {
        self.on_unit.shield
    }

    /// What it does, with its misses counted in.
    pub const fn odds(&self) -> HitOdds {
        self.on_unit.odds
    }
}

/// A unit as it would start a battle.
struct Fresh {
    kind: Kind,
    mount: Option<Kind>,
    body: Body,
}

impl Fresh {
    fn new(unit: &Unit, armoury: &Armoury<'_>) -> Self {
        let kind = Kind::of(unit, armoury);
        let mount = armoury.mount_of(unit).map(|mount| Kind::of(mount, armoury));
        let of_mount = mount
            .as_ref()
            .map_or(Life::NONE, |mount| Life::new(0, mount));
        let mut body = Body {
            lives: [Life::new(0, &kind), of_mount],
            ..Body::EMPTY
        };
        body.fit(&kind, mount.as_ref(), false);
        Self { kind, mount, body }
    }

    fn own(&self) -> Fighter<'_> {
        Fighter {
            kind: &self.kind,
            life: self.body.own(),
            body: &self.body,
            rider: None,
        }
    }

    fn mount(&self) -> Option<Fighter<'_>> {
        Some(Fighter {
            kind: self.mount.as_ref()?,
            life: self.body.mount()?,
            body: &self.body,
            rider: Some(&self.kind),
        })
    }
}

struct Swing<'s> {
    striker: Fighter<'s>,
    legs: &'s Kind,
    weapon: &'s Weapon<'s>,
    assumptions: Assumptions,
}

impl Swing<'_> {
    fn repelled_by(&self, target: Fighter<'_>, armoury: &Armoury<'_>) -> f64 {
        let weapons = armoury.weapons_of(&target.kind.unit);
        let Some((weapon, shorter_by)) = target.repelling(weapons, self.striker, self.weapon)
        else {
            return 0.0;
        };
        let repel = target.repel_roll(weapon, self.striker, 0, self.assumptions);
        let lead = repel.own - repel.against;
        let morale = self.striker.kind.unit.morale();
        let reach = drn_odds().len() as i32;
        let margins = (lead - reach).max(0)..lead + reach;
        let stopped = margins.map(|margin| {
            let chance = opposed_failure(lead - margin - 1) - opposed_failure(lead - margin);
            chance * nerve_roll(morale, shorter_by, margin, self.assumptions).failure()
        });
        stopped.sum()
    }

    fn on(&self, target: Fighter<'_>) -> Outcome {
        let Self {
            striker,
            weapon,
            assumptions,
            ..
        } = *self;
        let unit = &target.kind.unit;
        let mut outcome = Outcome {
            clean: 1.0,
            shield: 0.0,
            odds: HitOdds::NONE,
        };
        let Some(part) = weapon.parts().first() else {
            return Outcome {
                clean: 0.0,
                ..outcome
            };
        };
        let mut force = striker.force(weapon);
        if !part.strikes_one_unit {
            part.add_hit_odds(
                &mut outcome.odds,
                1.0,
                unit,
                target.impact(Zone::Whole, force),
            );
            return outcome;
        }
        let ignores_shields = weapon.is(Quality::IgnoresShields);
        let zones = if weapon.is_missile() {
            let crowd = u32::from(super::ground::grid::FULL / u16::from(target.body.bulk).max(1));
            let size_points = crowd * u32::from(target.body.size);
            let passes_air = f64::from(100 - target.air_shield(part)) / 100.0;
            outcome.clean = passes_air
                * target
                    .against_missile(part, size_points, ignores_shields, assumptions)
                    .failure();
            zones_of_a_missile()
        } else {
            let lead = target.defence(0, assumptions) - striker.attack(weapon, target);
            let parry = i32::from(target.parry(ignores_shields, assumptions));
            outcome.clean = opposed_failure(lead + parry);
            outcome.shield = opposed_failure(lead) - outcome.clean;
            force += striker.charge(weapon, self.legs, target);
            zones(striker.body.size, striker.reach(weapon), unit.size_on_foot)
        };
        let whole: u32 = zones.iter().map(|&(_, weight)| weight).sum();
        let finds_it = 1.0 / (1.0 + f64::from(target.life.images));
        for (zone, weight) in zones {
            for (chance, shield) in [
                (outcome.clean, 0),
                (outcome.shield, target.shield_protection()),
            ] {
                let chance = chance * finds_it * f64::from(weight) / f64::from(whole);
                let impact = Impact {
                    shield,
                    ..target.impact(zone, force)
                };
                part.add_hit_odds(&mut outcome.odds, chance, unit, impact);
            }
        }
        outcome
    }
}
