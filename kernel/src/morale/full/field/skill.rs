//! The figures of one blow. A played battle and the exact odds both take them from here.

use super::state::body::Body;
use super::state::kind::Kind;
use super::state::life::{Life, ShieldState};
use super::{Assumption, Assumptions, Quality, Strength, Weapon};
use crate::morale::check::Contest;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::spells::battle_spell::{MAGIC_MISSILE_BONUS, missile_roll};
use crate::morale::full::spells::damage::Impact;
use crate::morale::full::{Source, Stat, Trait};

const TWO_HANDED_IN_THE_SADDLE: i32 = 3;
const FLAIL_AGAINST_A_SHIELD: i32 = 2;
const ROUTING_PENALTY: i32 = 4;
const SLOWNESS: i32 = 2;
/// What an attacker's morale is rolled against, for awe and for a repel.
const NERVE_DIFFICULTY: i32 = 10;

/// A unit or a mount, as it is now.
#[derive(Clone, Copy)]
pub(crate) struct Fighter<'f> {
    pub(crate) kind: &'f Kind,
    pub(crate) life: &'f Life,
    pub(crate) body: &'f Body,
    /// The kind of its rider, if it is a mount.
    pub(crate) rider: Option<&'f Kind>,
}

impl Fighter<'_> {
    fn stat(self, stat: Stat) -> i32 {
        self.kind.unit.value(stat)
    }

    pub(crate) fn is(self, asked: Trait) -> bool {
        self.kind.unit.is(asked)
    }

    fn is_in_the_saddle(self) -> bool {
        self.rider.is_none() && self.body.is_mounted()
    }

    fn fatigue(self) -> i32 {
        self.life.fatigue.into()
    }

    fn rage(self) -> i32 {
        i32::from(self.life.is_berserk) * self.stat(Stat::Berserk)
    }

    /// A skill, less what slowness and poison take.
    #[inline]
    fn impaired(self, skill: i32) -> i32 {
        let skill = skill - SLOWNESS * i32::from(self.life.is_slowed());
        let whole = self.kind.unit.own_hit_points();
        if self.life.poison < whole {
            return skill;
        }
        let quarters = if self.life.poison / 2 < whole { 3 } else { 2 };
        skill * quarters / 4
    }

    pub(crate) fn strength(self) -> i32 {
        (self.stat(Stat::Strength) + self.rage() - i32::from(self.life.weakness)).max(1)
    }

    /// The fatigue of one attack.
    #[inline]
    pub(crate) fn encumbrance(self) -> u32 {
        let own = self.stat(Stat::Encumbrance);
        let armour = self.stat(Stat::ArmourEncumbrance) >> u32::from(self.is_in_the_saddle());
        if own <= 0 {
            0
        } else {
            (own + armour + self.kind.extra_weapons).max(0) as u32
        }
    }

    /// Its side of the attack roll.
    #[inline]
    pub(crate) fn attack(self, weapon: &Weapon<'_>, target: Fighter<'_>) -> i32 {
        let mut attack = self.kind.attack + i32::from(weapon.attack()) + self.rage();
        if weapon.is(Quality::TwoHanded) && self.is_in_the_saddle() {
            attack -= TWO_HANDED_IN_THE_SADDLE;
        }
        if weapon.is(Quality::Flail) && target.kind.unit.parry > 0 {
            attack += FLAIL_AGAINST_A_SHIELD;
        }
        if !self.is(Trait::IgnoresDread) {
            attack -= target.stat(Stat::Blur);
        }
        self.impaired(attack) - self.fatigue() / 20
    }

    fn is_defenceless(self, assumptions: Assumptions) -> bool {
        self.life.is_helpless() && !assumptions.has(Assumption::HelplessDefend)
    }

    /// Its side of the attack roll at this pulse, without its shield.
    #[inline]
    pub(crate) fn defence(self, pulse: u16, assumptions: Assumptions) -> i32 {
        if self.is_defenceless(assumptions) {
            return 0;
        }
        let mut defence = self.kind.defence - self.rage();
        if let Some(rider) = self.rider {
            let skill = rider.unit.value(Stat::SkilledRider);
            defence += (skill - self.stat(Stat::ArmourEncumbrance)).max(0);
        }
        let harassment = (self.life.harassment.at(pulse) - self.stat(Stat::Unsurroundable)).max(0);
        let routing = ROUTING_PENALTY * i32::from(self.body.is_fleeing());
        (self.impaired(defence) - self.fatigue() / 10 - harassment - routing).max(0)
    }

    /// What its shield adds against a weapon.
    #[inline]
    pub(crate) fn parry(self, ignores_shields: bool, assumptions: Assumptions) -> u8 {
        if ignores_shields || self.is_defenceless(assumptions) {
            0
        } else {
            self.kind.unit.parry
        }
    }

    pub(crate) fn shield_protection(self) -> i32 {
        let percent = match self.life.shield {
            ShieldState::Whole => 100,
            ShieldState::Damaged => 80,
            ShieldState::Broken => 50,
        };
        self.stat(Stat::ShieldProtection) * percent / 100
    }

    /// Its roll against a missile that has found its square, which holds so many size points.
    pub(crate) fn against_missile(
        self,
        missile: &Source,
        size_points: u32,
        ignores_shields: bool,
        assumptions: Assumptions,
    ) -> Contest {
        let is_magical = missile.damage().is_some_and(|damage| !damage.is_mundane());
        let bonus = missile
            .missile_bonus
            .unwrap_or(u8::from(is_magical) * MAGIC_MISSILE_BONUS);
        let fresh = missile_roll(self.parry(ignores_shields, assumptions), size_points, bonus);
        Contest {
            own: fresh.own - self.fatigue() / 20,
            ..fresh
        }
    }

    /// The percentage of such missiles that the air turns aside from it.
    pub(crate) fn air_shield(self, missile: &Source) -> u32 {
        let armour = missile.damage().and_then(|damage| damage.armour());
        let is_solid = armour != Some(crate::morale::full::Armour::Negating);
        u32::from(is_solid) * self.stat(Stat::AirShield).clamp(0, 100) as u32
    }

    /// What an attacker's morale must reach to strike it, if it awes him.
    pub(crate) fn awe(self, attacker: Fighter<'_>) -> Option<i32> {
        let only_if = |asked: Trait, stat: Stat| i32::from(attacker.is(asked)) * self.stat(stat);
        let awe = self
            .stat(Stat::Awe)
            .max(only_if(Trait::Animal, Stat::AnimalAwe))
            .max(only_if(Trait::Sacred, Stat::HaltHeretic));
        let is_immune = attacker.is(Trait::Mindless) || attacker.is(Trait::Blind);
        (awe > 0 && !is_immune).then_some(NERVE_DIFFICULTY + awe)
    }

    /// How a hit on a zone meets it.
    #[inline]
    pub(crate) fn impact(self, zone: Zone, force: i32) -> Impact {
        let bypass_roll = if self.life.is_helpless() || self.body.pace == 0 {
            4
        } else {
            2 + i32::from(self.fatigue() >= 50)
        };
        Impact {
            zone,
            force,
            shield: 0,
            rage: self.rage(),
            bypass_roll,
        }
    }

    /// What its strength adds to a weapon's damage.
    #[inline]
    pub(crate) fn force(self, weapon: &Weapon<'_>) -> i32 {
        let strength = self.strength();
        let added = match weapon.strength() {
            Strength::Full if weapon.is(Quality::TwoHanded) && !weapon.is_missile() => {
                strength * 5 / 4
            }
            Strength::Full => strength,
            Strength::Half => strength / 2,
            Strength::Third => strength / 3,
            Strength::None => 0,
        };
        added - i32::from(weapon.damage_penalty())
    }

    /// What a charge adds to its hit, when it is carried by `legs`: its mount, or itself.
    pub(crate) fn charge(self, weapon: &Weapon<'_>, legs: &Kind, target: Fighter<'_>) -> i32 {
        if !weapon.is(Quality::Charge) || self.life.has_charged {
            return 0;
        }
        let size = i32::from(legs.unit.size_on_foot);
        let bonus = match (self.body.flies, target.body.flies) {
            (true, _) => 2 * size,
            (false, true) => 0,
            (false, false) => size + legs.unit.value(Stat::Speed).max(0) / 4,
        };
        let cap = if weapon.is(Quality::Heavy) {
            self.strength()
        } else {
            self.strength() / 2
        };
        bonus.min(cap)
    }

    /// How high it reaches with a weapon.
    pub(crate) fn reach(self, weapon: &Weapon<'_>) -> i32 {
        i32::from(self.body.size) + i32::from(weapon.length())
    }

    /// Its longest weapon that is left, if that is longer than an attacker's, and by how much.
    #[inline]
    pub(crate) fn repelling<'w>(
        self,
        weapons: impl Iterator<Item = (usize, &'w Weapon<'w>)>,
        attacker: Fighter<'_>,
        weapon: &Weapon<'_>,
    ) -> Option<(&'w Weapon<'w>, i32)> {
        let theirs = attacker.kind.length_of(weapon.length());
        if self.kind.longest <= theirs
            || weapon.is(Quality::Unrepellable)
            || self.life.is_helpless()
            || self.body.is_fleeing()
        {
            return None;
        }
        let mut longest = None;
        let mut length = theirs;
        for (slot, own) in weapons {
            let can_repel = !own.is_missile()
                && !own.is(Quality::NoRepel)
                && self.life.has_left(slot, own.ammo());
            if can_repel && self.kind.length_of(own.length()) > length {
                length = self.kind.length_of(own.length());
                longest = Some(own);
            }
        }
        Some((longest?, i32::from(length - theirs)))
    }

    /// The sides of its roll to repel an attacker, which succeeds from a margin of 0.
    #[inline]
    pub(crate) fn repel_roll(
        self,
        weapon: &Weapon<'_>,
        attacker: Fighter<'_>,
        pulse: u16,
        assumptions: Assumptions,
    ) -> Contest {
        let ignores_shields = !assumptions.has(Assumption::ParryStopsRepel);
        let parry = attacker.parry(ignores_shields, assumptions);
        let loses_ties = !assumptions.has(Assumption::RepelWinsTies);
        Contest {
            own: self.attack(weapon, attacker)
                - self.life.repels.at(repel_pulse(pulse, assumptions)),
            against: attacker.defence(pulse, assumptions)
                + i32::from(parry)
                + i32::from(loses_ties),
        }
    }
}

/// The pulse by which the penalty for repels fades. If it lasts, time stands still for it.
pub(crate) fn repel_pulse(pulse: u16, assumptions: Assumptions) -> u16 {
    if assumptions.has(Assumption::RepelPenaltyLasts) {
        0
    } else {
        pulse
    }
}

/// An attacker's roll to go on, after a [repel](Fighter::repel_roll) has succeeded by this margin.
pub(crate) fn nerve_roll(
    morale: i32,
    shorter_by: i32,
    margin: i32,
    assumptions: Assumptions,
) -> Contest {
    let loses_ties = i32::from(assumptions.has(Assumption::RepelWinsTies));
    // The repel's own tie is in its margin unless the repeller wins ties.
    let hit_by = margin + 1 - loses_ties;
    Contest {
        own: morale - shorter_by,
        against: NERVE_DIFFICULTY + hit_by / 2 + loses_ties,
    }
}

/// Where a hit may land, with each place's weight. The head, the torso and the arms must be in reach.
#[inline]
pub(crate) fn zones(attacker_size: u8, reach: i32, target_size: u8) -> [(Zone, u32); 4] {
    let towers = u32::from(attacker_size >= target_size.saturating_add(2));
    let within = |lower_by: i32| u32::from(reach + lower_by >= target_size.into());
    [
        (Zone::Torso, 5 * within(1)),
        (Zone::Head, (1 + towers) * within(0)),
        (Zone::Limb, 2 * within(2)),
        (Zone::Limb, 2 - towers),
    ]
}

/// A missile reaches every part of its victim.
pub(crate) fn zones_of_a_missile() -> [(Zone, u32); 4] {
    zones(1, 1, 1)
}

/// The chance, in 400ths, that a hit strikes a mount and not its rider. A missile has no reach.
pub(crate) fn mount_share(rider_size: u8, mount_size: u8, reach: Option<i32>) -> u32 {
    let mount_size = i32::from(mount_size);
    let quarters = (mount_size - i32::from(rider_size) - 2).clamp(0, 3);
    let percent = match reach {
        None => 50,
        Some(reach) if mount_size >= reach + 2 => 100,
        Some(reach) => (30 + 10 * (mount_size - reach)).max(10),
    };
    (100 * quarters + (4 - quarters) * percent) as u32
}

/// The whole that a [`mount_share`] is a part of.
pub(crate) const ALL_HITS: u32 = 400;
