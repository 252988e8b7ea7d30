//! Conditions and banes that last until a unit shakes them off.

use super::buffs::RESISTIBLE;
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::spot::Direction;
use crate::morale::full::field::{Play, Who};
use crate::morale::full::{Armour, Buff, Buffs, Condition, Damage, Element, Harm};

/// What a DRN and magic resistance must reach to end desiccation.
const DESICCATION: i32 = 22;
/// What morale is rolled against to end madness.
const MADNESS: i32 = 22;
/// What strength is rolled against to break out of ice.
const ICE: i32 = 12;
const COLD_OF_ICE: Damage = Damage::new(5)
    .with_armour(Armour::Negating)
    .with_element(Element::Cold)
    .with_harm(Harm::Fatigue);
const PERCENT_PLAGUE_SPREADS: i32 = 10;

/// Whether a figure and a DRN are above another and a DRN.
fn beats(own: i32, against: i32, rolls: &mut impl Roller) -> bool {
    let dice = rolls.two_drn();
    own + dice.0 > against + dice.1
}

impl Play<'_> {
    /// A round of being dazed or plagued.
    pub(crate) fn outlast_curses(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let life = *self.fighter(who)?.life;
        if life.is(Condition::Dazed)
            && self.resists_magic(None, &RESISTIBLE.with_penetration(15), who, rolls)?
        {
            self.life_mut(who)?.end(Condition::Dazed);
        }
        if life.is(Condition::Plagued) {
            self.spread_plague(who.unit, rolls);
            self.tire(who, rolls.below(4) + 1, rolls);
            self.hurt(None, who, rolls.below(2) + 1, rolls);
        }
        Some(())
    }

    fn spread_plague(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let centre = self.body(unit).filter(|body| !body.is_airborne)?.spot;
        for bit in 0..9 {
            for other in self.grid.crowd(centre.step(Direction::of_bit(bit))) {
                let other = Who::unit(other);
                if rolls.percent(PERCENT_PLAGUE_SPREADS)
                    && self.resists_magic(None, &RESISTIBLE, other, rolls) == Some(false)
                {
                    self.inflict(other, Condition::Plagued, rolls);
                }
            }
        }
        Some(())
    }

    /// A round of the banes that may end.
    pub(super) fn outlast_banes(
        &mut self,
        who: Who,
        buffs: Buffs,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        if buffs.has(Buff::Desiccated) {
            self.tire(who, rolls.below(8) + rolls.below(8) + 2, rolls);
            if i32::from(self.fighter(who)?.kind.unit.magic_resistance()) + rolls.two_drn().0
                >= DESICCATION
            {
                self.revoke(who, Buff::Desiccated, rolls);
            }
        }
        if buffs.has(Buff::IceBound) {
            self.take_plain_damage(None, who, COLD_OF_ICE, rolls);
            if beats(self.fighter(who)?.strength(), ICE, rolls) {
                self.revoke(who, Buff::IceBound, rolls);
            } else {
                self.hold_for(who, 1);
            }
        }
        if buffs.has(Buff::Becalmed)
            && self.fighter(who)?.life.is_berserk
            && !self.resists_magic(None, &RESISTIBLE.with_penetration(7), who, rolls)?
        {
            self.calm(who, rolls);
        }
        if buffs.has(Buff::Stone) && self.fighter(who)?.life.paralysis == 0 {
            self.revoke(who, Buff::Stone, rolls);
            if !self.resists_magic(None, &RESISTIBLE, who, rolls)? {
                self.slay(None, who, rolls);
            }
        }
        Some(())
    }

    /// Keeps a unit helpless for at least so many rounds.
    pub(super) fn hold_for(&mut self, who: Who, rounds: u8) -> Option<()> {
        let life = self.life_mut(who)?;
        life.paralysis = life.paralysis.max(rounds);
        Some(())
    }

    /// Whether confusion or madness takes this action of a unit. It may strike a friend with it.
    pub(crate) fn is_out_of_its_mind(
        &mut self,
        unit: u16,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let who = Who::unit(unit);
        let own = self.fighter(who)?;
        let (life, team, spot) = (*own.life, own.body.team, own.body.spot);
        let mut is_lost = life.is(Condition::Confused) && rolls.percent(50);
        if life.is(Condition::Maddened) {
            if beats(self.morale_of(who)? + 1, MADNESS, rolls) {
                self.life_mut(who)?.end(Condition::Maddened);
            } else {
                is_lost = true;
            }
        }
        if !is_lost {
            return Some(false);
        }
        let strikes_friends = life.is(Condition::Maddened) || rolls.percent(50);
        if strikes_friends && !self.field.is_standing() {
            let side = if rolls.percent(50) {
                team
            } else {
                team.enemy()
            };
            let victims = self
                .square_beside(side, spot, rolls)
                .or_else(|| self.square_beside(team, spot, rolls));
            for arm in self
                .arms(who)
                .filter(|arm| !arm.weapon.is_missile() && arm.weapon.strikes_one_unit())
            {
                self.swing_at(arm, victims.unwrap_or(spot), rolls);
            }
        }
        Some(true)
    }
}
