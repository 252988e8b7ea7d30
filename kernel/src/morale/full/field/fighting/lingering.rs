//! Fatigue, and the harm and healing that come round by round.

use super::roller::Roller;
use crate::morale::full::field::{Event, Play, Who};
use crate::morale::full::spells::mage::{MOST_FATIGUE, rested};
use crate::morale::full::{Buff, Condition, Element, Path, Stat, Trait, Unit};

/// Past the most fatigue, so many points are 1 damage.
const FATIGUE_OF_A_HIT_POINT: u32 = 50;
/// The chance of catching fire, or of freezing, for each point of damage before protection.
const PERCENT_A_POINT: i32 = 4;
/// From this resistance a unit never burns or freezes, and from half of it fire does half.
const PROOF: i32 = 10;
const FATIGUE_OF_BLEEDING: u32 = 10;
const FALSE_DAMAGE_FADES: u16 = 2;
/// Harm that has not run its course after so many rounds off the field is left at that.
const MOST_ROUNDS_AFTER: u32 = 100;

/// Whether a condition can take hold of a unit.
fn is_open_to(unit: &Unit, condition: Condition) -> bool {
    let is_solid = !unit.is(Trait::Ethereal);
    match condition {
        Condition::Burning => {
            is_solid && unit.resistance(Element::Fire) < PROOF && unit.stat(Stat::ChillAura) <= 0
        }
        Condition::Freezing => {
            is_solid && unit.resistance(Element::Cold) < PROOF && unit.stat(Stat::HeatAura) <= 0
        }
        Condition::Netted | Condition::Entangled | Condition::Gripped => is_solid,
        Condition::Bleeding | Condition::Plagued => {
            !unit.is(Trait::Undead) && !unit.is(Trait::Inanimate)
        }
        Condition::Stunned
        | Condition::Asleep
        | Condition::Decaying
        | Condition::Slowed
        | Condition::Dazed
        | Condition::Fettered
        | Condition::FireBound
        | Condition::Confused
        | Condition::Maddened => true,
    }
}

impl Play<'_> {
    pub(crate) fn inflict(
        &mut self,
        on: Who,
        condition: Condition,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        self.kind_of(on)
            .filter(|kind| is_open_to(&kind.unit, condition))
            .filter(|kind| {
                condition != Condition::Burning
                    || !(kind.buffs.has(Buff::Rain) || kind.buffs.has(Buff::Mistform))
            })?;
        self.life_mut(on)
            .filter(|life| !life.is(condition))?
            .conditions |= condition.bit();
        rolls.report(Event::Inflicted { on, condition });
        Some(())
    }

    /// Fire may set its victim alight, cold freeze it and shock stun it.
    #[inline(never)]
    pub(crate) fn catch_element(
        &mut self,
        on: Who,
        element: Element,
        base: i32,
        dealt: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let whole = u32::from(self.kind_of(on)?.unit.own_hit_points());
        let (condition, percent) = match element {
            Element::Fire => (Condition::Burning, PERCENT_A_POINT * base),
            Element::Cold => (Condition::Freezing, PERCENT_A_POINT * base),
            Element::Shock if dealt > 0 => (
                Condition::Stunned,
                5 + (50 * dealt.min(whole) / whole.max(1)) as i32,
            ),
            Element::Shock | Element::Poison | Element::Acid => return None,
        };
        rolls
            .percent(percent)
            .then(|| self.inflict(on, condition, rolls))?
    }

    /// Adds fatigue. What goes past the most becomes damage.
    #[inline]
    pub(crate) fn tire(&mut self, who: Who, added: u32, rolls: &mut impl Roller) -> Option<()> {
        let life = self.life_mut(who)?;
        let was_awake = !life.is_unconscious();
        let fatigue = u32::from(life.fatigue) + added;
        life.fatigue = fatigue.min(MOST_FATIGUE) as u8;
        if life.is_unconscious() {
            self.overtire(who, was_awake, fatigue.saturating_sub(MOST_FATIGUE), rolls);
        }
        Some(())
    }

    #[cold]
    fn overtire(
        &mut self,
        who: Who,
        was_awake: bool,
        excess: u32,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        if was_awake {
            rolls.report(Event::PassedOut { who });
            self.calm(who, rolls);
        }
        let rest = excess % FATIGUE_OF_A_HIT_POINT;
        let one_more = rest > 0 && rolls.below(FATIGUE_OF_A_HIT_POINT) < rest;
        self.hurt(
            None,
            who,
            excess / FATIGUE_OF_A_HIT_POINT + u32::from(one_more),
            rolls,
        )
    }

    /// A round's lasting harm, healing and rest.
    #[inline(always)]
    pub(crate) fn keep_up(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let life = &self.body(who.unit)?.lives[usize::from(who.is_mount)];
        let lingering =
            life.conditions | life.poison | life.false_damage | u16::from(life.paralysis);
        if lingering != 0 || life.is_berserk {
            self.linger(who, rolls);
        }
        // Rest and healing stop no march, so this does not go through `life_mut`.
        let body = self.bodies.get_mut(usize::from(who.unit))?;
        let life =
            Some(&mut body.lives[usize::from(who.is_mount)]).filter(|life| life.is_alive())?;
        let kind = self.kinds.get(usize::from(life.kind))?;
        let unit = &kind.unit;
        let (whole, regeneration) = (unit.own_hit_points(), unit.value(Stat::Regeneration));
        if regeneration > 0 && life.hit_points < whole {
            let healed = (u32::from(whole) * regeneration as u32).div_ceil(100);
            life.hit_points = (u32::from(life.hit_points) + healed).min(whole.into()) as u16;
        }
        let reinvigoration = unit.value(Stat::Reinvigoration).max(0) as u32;
        life.fatigue = rested(life.fatigue.into(), reinvigoration) as u8;
        (!kind.granted.is_empty()).then(|| self.keep_up_buffs(who, rolls))?
    }

    #[inline(never)]
    fn linger(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        self.take_lasting_harm(who, rolls)?;
        self.outlast_curses(who, rolls);
        let unit = &self.kind_of(who)?.unit;
        let is_believed = self.life_mut(who)?.false_damage > 0 && self.faces_glamour(who.unit)?;
        let life = self.life_mut(who)?;
        life.paralysis = life.paralysis.saturating_sub(1);
        if !is_believed {
            life.false_damage = life.false_damage.saturating_sub(FALSE_DAMAGE_FADES);
        }
        if life.is(Condition::Asleep) && rolls.percent(10) {
            life.end(Condition::Asleep);
        }
        let mut fatigue =
            u32::from(life.is_berserk) * (unit.value(Stat::Berserk).max(0) as u32).div_ceil(2);
        if life.is(Condition::Freezing) {
            fatigue += rolls.below(6) + rolls.below(6) + 2;
            if rolls.percent(25 + unit.resistance(Element::Cold)) {
                life.end(Condition::Freezing);
            }
        }
        let decay = u32::from(life.is(Condition::Decaying));
        self.tire(who, fatigue, rolls)?;
        self.hurt(None, who, decay, rolls)
    }

    /// A round of poison, burning and bleeding. It says whether there was any.
    fn take_lasting_harm(&mut self, who: Who, rolls: &mut impl Roller) -> Option<bool> {
        let unit = &self.kind_of(who)?.unit;
        let life = self.life_mut(who)?;
        let poison = life.poison.div_ceil(10);
        life.poison -= poison;
        let mut lost = u32::from(poison);
        let mut fatigue = 0;
        if life.is(Condition::Burning) {
            let resistance = unit.resistance(Element::Fire);
            let burns = (rolls.below(unit.size_on_foot.into()) + 1).div_ceil(2);
            lost += if 2 * resistance >= PROOF {
                burns.div_ceil(2)
            } else {
                burns
            };
            if rolls.percent(25 + resistance) {
                life.end(Condition::Burning);
            }
        }
        if life.is(Condition::Bleeding) {
            lost += u32::from(unit.own_hit_points()).div_ceil(20);
            fatigue = FATIGUE_OF_BLEEDING;
            if rolls.percent(10 + unit.value(Stat::Regeneration)) {
                life.end(Condition::Bleeding);
            }
        }
        self.tire(who, fatigue, rolls);
        self.hurt(None, who, lost, rolls);
        Some(lost > 0)
    }

    pub(crate) fn see_harm_out(&mut self, who: Who, rolls: &mut impl Roller) {
        for _ in 0..MOST_ROUNDS_AFTER {
            if self.take_lasting_harm(who, rolls) != Some(true) {
                return;
            }
        }
    }

    /// Whether the other army has a Glamour mage left, who keeps false damage from fading.
    fn faces_glamour(&self, unit: u16) -> Option<bool> {
        let enemy = self.body(unit)?.team.enemy();
        let commanders = self
            .bands
            .iter()
            .filter(|band| band.side == enemy && band.is_commander);
        let mut kinds = commanders.filter_map(|band| self.kind_of(Who::unit(band.first)));
        Some(kinds.any(|kind| kind.unit.paths.of(Path::Glamour) > 0))
    }
}
