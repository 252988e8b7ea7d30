//! Fear auras, and clouds.

use super::hitting::{Attack, Origin};
use super::roller::Roller;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::spiral;
use crate::morale::full::field::ground::spot::{Direction, Spot};
use crate::morale::full::field::{Play, Who};
use crate::morale::full::playing::strikes::AURA_SQUARES;
use crate::morale::full::{
    Armour, Buff, Buffs, Cloud, Condition, Damage, Element, FieldEffect, Harm, HitEffect, Source,
    Stat, Trait,
};

const EASY_PENETRATION: u8 = 7;
const AURAS: [(Stat, Cloud); 3] = [
    (Stat::HeatAura, Cloud::Heat),
    (Stat::ChillAura, Cloud::Frost),
    (Stat::PoisonAura, Cloud::Poison),
];

impl Play<'_> {
    /// One pulse of the fear and the dread of a unit and its mount.
    pub(crate) fn pulse_fear(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<()> {
        let body = self
            .body(unit)
            .filter(|body| body.is_on_field() && !body.is_airborne)?;
        let (team, centre) = (body.team, body.spot);
        let enemies =
            Some(self.grid.neighbourhood(team.enemy(), centre)).filter(|&enemies| enemies != 0)?;
        for who in [Who::unit(unit), Who::mount(unit)] {
            for stat in [Stat::Fear, Stat::Dread] {
                let value = self.kind_of(who)?.unit.stat(stat).clamp(0, u8::MAX.into()) as u8;
                let mean = Source::pulse_24ths_of(value);
                if mean == 0 {
                    continue;
                }
                for _ in 0..mean / 24 + u32::from(rolls.below(24) < mean % 24) {
                    let bit = rolls.below(AURA_SQUARES);
                    if enemies >> bit & 1 == 0 {
                        continue;
                    }
                    let mut aura = Source::aura(self.field.rules(), value);
                    if stat == Stat::Dread {
                        aura = aura.sparing(Trait::IgnoresDread);
                    }
                    let attack = Attack {
                        origin: Origin {
                            unit: Some(who),
                            team,
                        },
                        parts: &[aura],
                        force: 0,
                    };
                    self.strike_square(attack, centre.step(Direction::of_bit(bit)), rolls);
                }
            }
        }
        Some(())
    }

    /// Has every aura lay its clouds, lets the clouds harm whoever stands in them, and lets them fade.
    pub(crate) fn spread_clouds(&mut self, rolls: &mut impl Roller) {
        let everyone = self
            .everyone()
            .flat_map(|unit| [Who::mount(unit), Who::unit(unit)]);
        if !self.field.is_standing() {
            everyone
                .clone()
                .for_each(|who| _ = self.give_off_clouds(who, rolls));
        }
        if !self.clouds.are_any() {
            return;
        }
        everyone.for_each(|who| _ = self.breathe(who, rolls));
        let weather = self.ambient[0].and(self.ambient[1]);
        let round = self.clock.round();
        let levels_lost = if weather.has(Buff::Storm) {
            2
        } else if weather.has(Buff::Rain) {
            1 + u32::from(round.is_multiple_of(4))
        } else if weather.has(Buff::Mist) {
            round % 2
        } else {
            1
        };
        (0..levels_lost).for_each(|_| self.clouds.fade());
    }

    #[inline]
    fn give_off_clouds(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let bearer = self
            .fighter(who)
            .filter(|bearer| !bearer.body.is_airborne)?;
        let centre = bearer.body.spot;
        for (count, cloud) in AURAS.map(|(stat, cloud)| (bearer.kind.unit.stat(stat), cloud)) {
            if count > 0 {
                self.lay_clouds(cloud, 1, count, centre, rolls);
            }
        }
        Some(())
    }

    pub(crate) fn lay_cloud(
        &mut self,
        cloud: Cloud,
        level: u8,
        spot: Spot,
        rolls: &mut impl Roller,
    ) {
        self.lay_clouds(cloud, level, 1, spot, rolls);
    }

    /// Lays so many clouds on the nearest squares that can take them.
    fn lay_clouds(
        &mut self,
        cloud: Cloud,
        level: u8,
        mut count: i16,
        centre: Spot,
        rolls: &mut impl Roller,
    ) {
        for (x, y) in spiral::around(centre, rolls.bits() as u32) {
            if self
                .grid
                .spot(x, y)
                .is_some_and(|spot| self.clouds.lay(cloud, level, spot))
            {
                count -= 1;
            }
            if count == 0 {
                return;
            }
        }
    }

    fn breathe(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let spot = self
            .fighter(who)
            .filter(|fighter| !fighter.body.is_airborne)?
            .body
            .spot;
        for (cloud, level) in self.clouds.on(spot) {
            let is_freezing = self.fighter(who)?.life.is(Condition::Freezing);
            for part in parts_of(cloud, level, is_freezing).into_iter().flatten() {
                let target = self.fighter(who)?;
                let origin = Origin {
                    unit: None,
                    team: target.body.team,
                };
                self.run_part(origin, &part, who, target.impact(Zone::Whole, 0), rolls);
            }
        }
        Some(())
    }
}

/// What a cloud of a level does in a round.
fn parts_of(cloud: Cloud, level: u16, is_freezing: bool) -> [Option<Source>; 2] {
    let negating = |amount: u16| Damage::new(amount).with_armour(Armour::Negating);
    let tiring = |amount: u16, element: Element| {
        Source::blow(
            negating(amount)
                .with_harm(Harm::Fatigue)
                .with_element(element),
        )
    };
    // Up to a level, magic resistance negates it easily.
    let resisted = |part: Source, easily_up_to: u16| {
        part.with_penetration(if level <= easily_up_to {
            EASY_PENETRATION
        } else {
            Source::USUAL_PENETRATION
        })
    };
    let capped_if = |is_capped: bool, damage: Damage| {
        Source::blow(if is_capped { damage.capped() } else { damage })
    };
    let harmful = level
        .checked_sub(2)
        .filter(|&amount| amount > 0)
        .map(negating);
    let (first, second) = match cloud {
        Cloud::Heat => (
            tiring(level + 1, Element::Fire),
            harmful.map(|fire| Source::blow(fire.with_element(Element::Fire))),
        ),
        Cloud::Frost => (
            tiring(level + 1, Element::Cold),
            harmful.map(|cold| capped_if(!is_freezing, cold.with_element(Element::Cold))),
        ),
        Cloud::Poison => (
            Source::blow(negating(level).with_element(Element::Poison)),
            None,
        ),
        Cloud::Death => (resisted(Source::blow(negating(level)), 0), None),
        Cloud::Sulphur => {
            let poison = negating((level / 2).max(1)).with_element(Element::Poison);
            (
                tiring(level.div_ceil(2), Element::Fire),
                Some(capped_if(true, poison)),
            )
        }
        Cloud::Rust => (
            Source::area(
                1,
                &[HitEffect::OnField(FieldEffect::Grant(
                    Buffs::of(Buff::Rusty),
                    0,
                ))],
            ),
            None,
        ),
        Cloud::Sleep => (
            resisted(Source::area(1, &[HitEffect::Inflict(Condition::Asleep)]), 1),
            None,
        ),
        Cloud::Shimmer => (
            resisted(
                capped_if(
                    level <= 2,
                    negating(level.max(2) - 1).with_harm(Harm::False),
                ),
                1,
            ),
            None,
        ),
        Cloud::Leeching => (
            resisted(capped_if(true, negating(1).with_harm(Harm::Weakness)), 2),
            (level >= 2).then(|| resisted(capped_if(true, negating(1)), 3)),
        ),
    };
    [Some(first), second]
}
