//! A unit's blows at those beside it: awe, repel, fire shields, and the attack roll.

use super::hitting::{Attack, Origin};
use super::roller::Roller;
use crate::morale::check::Contest;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::magic::armed::with_buffed_parts;
use crate::morale::full::field::skill::{ALL_HITS, mount_share, nerve_roll, repel_pulse, zones};
use crate::morale::full::field::{Assumption, Event, Play, Quality, Roll, Weapon, Who};
use crate::morale::full::spells::damage::Impact;
use crate::morale::full::{Armour, Buff, Damage, Element, Stat, Unit};

/// What each repel takes off the next.
const REPEL_PENALTY: u32 = 2;

/// One of a unit's weapons, in use.
#[derive(Clone, Copy)]
pub(crate) struct Arm<'a> {
    pub(crate) by: Who,
    /// Its place among its owner's weapons, and its index in the armoury.
    pub(crate) slot: usize,
    pub(crate) index: u16,
    pub(crate) weapon: &'a Weapon<'a>,
}

impl<'a> Play<'a> {
    /// The action of a unit that has an enemy beside it.
    #[inline(never)]
    pub(crate) fn fight(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<u32> {
        if self.body(unit)?.tramples
            && let Some(cooldown) = self.trample(unit, rolls)
        {
            return Some(cooldown);
        }
        self.use_all_weapons(unit, rolls);
        Some(self.strike_time(rolls))
    }

    #[inline]
    pub(crate) fn use_all_weapons(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        for by in self.body(unit)?.each(unit) {
            self.use_weapons(by, rolls);
        }
        Some(())
    }

    /// The weapons of a unit or a mount as they are now, whether or not they have anything left.
    #[inline]
    pub(crate) fn arms(&self, by: Who) -> impl Iterator<Item = Arm<'a>> + use<'a> {
        let (indices, count) = self.fighter(by).map_or(([0; Unit::MAX_WEAPONS], 0), |own| {
            own.kind.unit.weapon_slots()
        });
        let weapons = self.field.armoury().weapons();
        (0..count).filter_map(move |slot| {
            let index = *indices.get(slot)?;
            Some(Arm {
                by,
                slot,
                index,
                weapon: weapons.get(usize::from(index))?,
            })
        })
    }

    #[inline]
    fn use_weapons(&mut self, by: Who, rolls: &mut impl Roller) -> Option<()> {
        let fighter = self
            .fighter(by)
            .filter(|fighter| !fighter.life.is_helpless())?;
        let (mut encumbrance, kind) = (fighter.encumbrance(), fighter.kind.base);
        let mut has_struck = false;
        for arm in self.arms(by) {
            let weapon = arm.weapon;
            // A repel or a fire shield may have killed it, or changed its shape.
            let fighter = self
                .fighter(by)
                .filter(|fighter| fighter.kind.base == kind)?;
            let is_for_melee = !weapon.is_missile() || weapon.is(Quality::UsedInMelee);
            if !is_for_melee || !fighter.life.has_left(arm.slot, weapon.ammo()) {
                continue;
            }
            let Some(spot) =
                self.square_beside(fighter.body.team.enemy(), fighter.body.spot, rolls)
            else {
                break;
            };
            has_struck = true;
            if weapon.is_missile() || !weapon.strikes_one_unit() {
                self.discharge(arm, spot, false, rolls);
            } else {
                self.swing_at(arm, spot, rolls);
                encumbrance += u32::from(weapon.fatigue());
            }
        }
        has_struck.then(|| self.tire(by, encumbrance, rolls))?
    }

    /// Gives all of a weapon's blows to one victim on a square.
    #[inline]
    pub(crate) fn swing_at(
        &mut self,
        arm: Arm<'a>,
        spot: Spot,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let (victim, _) = self.victim_on(spot, !self.assumes(Assumption::VictimsAlike), rolls)?;
        let attacker = self.fighter(arm.by).filter(|_| victim != arm.by.unit)?;
        let (reach, kind) = (attacker.reach(arm.weapon), attacker.kind.base);
        let on = self.rider_or_mount(victim, Some(reach), rolls)?;
        for _ in 0..arm.weapon.blows() {
            if self.gets_through(arm, on, rolls)? {
                // If that has killed him, neither his mount nor his next shape has the weapon.
                self.fighter(arm.by).filter(|own| own.kind.base == kind)?;
                self.swing(arm, on, rolls)?;
            }
        }
        Some(())
    }

    /// Which of the two a blow with this reach, or a missile, comes at.
    #[inline]
    pub(crate) fn rider_or_mount(
        &self,
        unit: u16,
        reach: Option<i32>,
        rolls: &mut impl Roller,
    ) -> Option<Who> {
        let body = self.body(unit)?;
        let Some(mount) = body.mount() else {
            return Some(Who::unit(unit));
        };
        let size = |kind: u16| Some(self.kind(kind)?.unit.size_on_foot);
        let share = mount_share(size(body.own().kind)?, size(mount.kind)?, reach);
        Some(Who {
            unit,
            is_mount: rolls.below(ALL_HITS) < share,
        })
    }

    /// Whether a blow gets past awe and a repel. One that does meets any fire shield.
    #[inline]
    fn gets_through(&mut self, arm: Arm<'a>, on: Who, rolls: &mut impl Roller) -> Option<bool> {
        let target = self.fighter(on)?.kind;
        let (buffs, fire_shield) = (target.buffs, target.unit.value(Stat::FireShield));
        if target.is_daunting && self.is_awed(arm.by, on, rolls)? {
            return Some(false);
        }
        if self.is_repelled(arm, on.unit, rolls)? {
            return Some(false);
        }
        if !buffs.is_empty() && !self.gets_past_buffs(arm.by, arm.weapon, on, rolls)? {
            return Some(false);
        }
        let flames = fire_shield - i32::from(arm.weapon.length());
        if flames > 0 {
            let fire = Damage::new(flames as u16)
                .with_armour(Armour::Piercing)
                .with_element(Element::Fire);
            self.take_plain_damage(Some(on.unit), arm.by, fire, rolls);
        }
        Some(true)
    }

    pub(crate) fn is_awed(&self, by: Who, on: Who, rolls: &mut impl Roller) -> Option<bool> {
        let Some(against) = self.fighter(on)?.awe(self.fighter(by)?) else {
            return Some(false);
        };
        let contest = Contest {
            own: self.morale_of(by)?,
            against,
        };
        Some(rolls.margin(Roll::Awe, by, Some(on.unit), contest) < 0)
    }

    /// A rider repels for his mount too.
    #[inline]
    fn is_repelled(
        &mut self,
        arm: Arm<'a>,
        defender: u16,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let (assumptions, pulse) = (self.field.assumptions(), self.clock.pulses());
        let who = Who::unit(defender);
        let (attacker, repeller) = (self.fighter(arm.by)?, self.fighter(who)?);
        let weapons = self.field.armoury().weapons_of(&repeller.kind.unit);
        let Some((weapon, shorter_by)) = repeller.repelling(weapons, attacker, arm.weapon) else {
            return Some(false);
        };
        let contest = repeller.repel_roll(weapon, attacker, pulse, assumptions);
        let impact = attacker.impact(Zone::Torso, repeller.force(weapon));
        self.life_mut(who)?
            .repels
            .add(REPEL_PENALTY, repel_pulse(pulse, assumptions));
        self.life_mut(arm.by)?.harassment.add(1, pulse);
        let margin = rolls.margin(Roll::Repel, who, Some(arm.by.unit), contest);
        if margin < 0 {
            return Some(false);
        }
        let nerve = nerve_roll(self.morale_of(arm.by)?, shorter_by, margin, assumptions);
        if rolls.margin(Roll::Nerve, arm.by, Some(defender), nerve) < 0 {
            return Some(true);
        }
        // He goes on, and is pricked for it.
        if let Some(damage) = weapon.parts().first().and_then(|part| part.damage()) {
            self.roll_damage(
                Some(defender),
                arm.by,
                &damage.capped(),
                impact,
                false,
                rolls,
            );
        }
        Some(false)
    }

    #[inline]
    fn swing(&mut self, arm: Arm<'a>, on: Who, rolls: &mut impl Roller) -> Option<()> {
        let Arm { by, weapon, .. } = arm;
        let (assumptions, pulse) = (self.field.assumptions(), self.clock.pulses());
        let attacker = self
            .fighter(by)
            .filter(|own| own.life.has_left(arm.slot, weapon.ammo()))?;
        let target = self.fighter(on)?;
        let (attack, defence) = rolls.two_drn();
        let attack = attack + attacker.attack(weapon, target);
        let defence = defence + target.defence(pulse, assumptions);
        let parry = i32::from(target.parry(weapon.is(Quality::IgnoresShields), assumptions));
        rolls.report(Event::Swing {
            by,
            on,
            weapon: arm.index,
            attack,
            defence,
            parry,
        });
        if attack <= defence {
            self.life_mut(on)?.harassment.add(1, pulse);
            return Some(());
        }

        let is_carried = !self.assumes(Assumption::RidersChargeAlone);
        let mount = attacker
            .body
            .mount()
            .filter(|_| is_carried)
            .and_then(|mount| self.kind(mount.kind));
        let force = attacker.force(weapon)
            + attacker.charge(weapon, mount.unwrap_or(attacker.kind), target);
        let zones = zones(
            attacker.body.size,
            attacker.reach(weapon),
            target.kind.unit.size_on_foot,
        );
        let impact = Impact {
            shield: i32::from(attack <= defence + parry) * target.shield_protection(),
            ..target.impact(rolls.weighted(zones), force)
        };
        let origin = Origin {
            unit: Some(by),
            team: attacker.body.team,
        };
        let buffs = attacker.kind.buffs;
        let is_charged = target.kind.buffs.has(Buff::ChargedBody);
        self.life_mut(on)?.harassment.add(1, pulse);
        let life = self.life_mut(by)?;
        life.has_charged |= weapon.is(Quality::Charge);
        life.use_up(arm.slot);
        with_buffed_parts(weapon, buffs, |parts| {
            self.strike_unit(
                Attack {
                    origin,
                    parts,
                    force,
                },
                on,
                impact,
                rolls,
            )
        });
        if is_charged {
            self.discharge_body(on, by, rolls);
        }
        Some(())
    }
}
