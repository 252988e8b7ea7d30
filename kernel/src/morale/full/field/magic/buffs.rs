//! Giving and taking buffs, and those that act when something happens.

use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::fighting::hitting::Attack;
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::spot::Spot;
use crate::morale::full::field::{Event, Kind, Play, Weapon, Who};
use crate::morale::full::spells::damage::Wound;
use crate::morale::full::spells::mage::MOST_FATIGUE;
use crate::morale::full::{Armour, Buff, Buffs, Condition, Damage, Element, Harm, Source, Trait};

const fn negating(amount: u16) -> Damage {
    Damage::new(amount).with_armour(Armour::Negating)
}

/// A part that only asks for magic resistance.
pub(super) const RESISTIBLE: Source =
    Source::blow(Damage::new(0)).with_penetration(Source::USUAL_PENETRATION);
const PYRE: Source = Source::blast(
    Damage::new(10)
        .with_armour(Armour::Piercing)
        .with_element(Element::Fire),
    50,
)
.sparing_caster();
const BURSTING_MOSS: Source = Source::blast(negating(1).with_element(Element::Poison), 4);
const VORTEX: Source = Source::blast(negating(1).with_harm(Harm::Drain), 21)
    .with_penetration(Source::USUAL_PENETRATION)
    .sparing_caster();
const VENGEANCE: Source =
    Source::blast(negating(10), 1).with_penetration(Source::USUAL_PENETRATION);
/// The blades that attack those beside their owner, and how often in a round.
static BLADES: [(Buff, Source, u32); 2] = [
    (
        Buff::SwirlingBlades,
        Source::blow(Damage::new(1).with_armour(Armour::Piercing).capped()),
        6,
    ),
    (
        Buff::PhantomBlades,
        Source::blow(negating(1).with_harm(Harm::False))
            .with_penetration(Source::USUAL_PENETRATION),
        3,
    ),
];
/// The most that mistform takes off a wound. One of this much ends it.
const MIST: u32 = 25;
const MOSS: u32 = 15;

impl Play<'_> {
    pub(super) fn grant(
        &mut self,
        on: Who,
        buffs: Buffs,
        power: u8,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let kind = self.fighter(on)?.kind;
        let new = Some(buffs.without(kind.granted)).filter(|new| !new.is_empty())?;
        self.set_buffs(on, kind.granted.and(new), kind.power.max(power), rolls)?;
        for buff in new.iter() {
            rolls.report(Event::Granted { on, buff });
        }
        self.note_master(on, new);
        if new.has(Buff::Berserk) {
            self.enrage(on, rolls);
        }
        Some(())
    }

    pub(crate) fn revoke(&mut self, on: Who, buff: Buff, rolls: &mut impl Roller) -> Option<()> {
        let kind = self.fighter(on)?.kind;
        self.set_buffs(on, kind.granted.without(Buffs::of(buff)), kind.power, rolls)
    }

    pub(super) fn enrage(&mut self, on: Who, rolls: &mut impl Roller) -> Option<()> {
        if on.is_mount || !self.body(on.unit)?.is_a_member() {
            self.life_mut(on)?.is_berserk = true;
            return Some(());
        }
        let (mut turn, number) = self.turn_of(on.unit, rolls)?;
        turn.enrage(number);
        self.follow_rage(on.unit, rolls)
    }

    /// Works a unit's figures out afresh from its plain kind, under these buffs and those on its whole army.
    pub(crate) fn set_buffs(
        &mut self,
        who: Who,
        granted: Buffs,
        power: u8,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let before = self.kind_of(who)?;
        let buffs = granted.and(self.ambient[self.body(who.unit)?.team.index()]);
        if (granted, buffs) == (before.granted, before.buffs) {
            return Some(());
        }
        let plain = self.kind(before.base)?.unit;
        let blessed = plain.blessed_shape().filter(|_| buffs.has(Buff::Blessed));
        let unit = blessed
            .and_then(|shape| self.kind(self.first_shape + shape))
            .map_or(plain, |kind| kind.unit);
        // One that came blessed gains nothing from a second blessing.
        let acting = if plain.is(Trait::Blessed) {
            buffs.without(Buffs::of(Buff::Blessed))
        } else {
            buffs
        };
        let unit = unit.buffed(acting, power);
        let slot = self.first_buffed + 2 * who.unit + u16::from(who.is_mount);
        let kind = Kind {
            base: before.base,
            granted,
            buffs,
            power,
            ..Kind::of(&unit, &self.field.armoury())
        };
        *self.kinds.get_mut(usize::from(slot))? = kind;

        let life = self.life_mut(who)?;
        life.kind = slot;
        let gained = i32::from(unit.own_hit_points()) - i32::from(before.unit.own_hit_points());
        let least = i32::from(life.false_damage) + 1;
        life.hit_points = (i32::from(life.hit_points) + gained)
            .max(least)
            .min(u16::MAX.into()) as u16;
        life.has_twist_fate |= unit.is(Trait::TwistFate) && !before.unit.is(Trait::TwistFate);
        if buffs.has(Buff::Rain) {
            life.end(Condition::Burning);
        }
        self.refit(who.unit);
        if unit.has_fear() {
            self.band_mut(self.body(who.unit)?.band)?.has_fear = true;
            self.has_pulses = true;
        }
        self.add_morale(who, unit.morale() - before.unit.morale(), rolls);
        Some(())
    }

    /// Tells a unit's squad of a change in its morale.
    pub(crate) fn add_morale(&mut self, who: Who, change: i32, rolls: &mut impl Roller) {
        if change != 0
            && !who.is_mount
            && let Some((mut turn, number)) = self.turn_of(who.unit, rolls)
        {
            turn.add_morale(number, change as i16);
        }
    }

    /// Whether a blow goes on, after the buffs of its target have had their say.
    #[cold]
    pub(crate) fn gets_past_buffs(
        &mut self,
        by: Who,
        weapon: &Weapon<'_>,
        on: Who,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let Kind { buffs, power, .. } = self.kind_of(on)?;
        if buffs.has(Buff::Bewildering) {
            let sees = self.fighter(by)?.is(Trait::IgnoresDread);
            let glamour =
                RESISTIBLE.with_penetration(Source::USUAL_PENETRATION - 4 * u8::from(sees));
            if !self.resists_magic(Some(on.unit), &glamour, by, rolls)? {
                self.inflict(by, Condition::Stunned, rolls);
                return Some(false);
            }
        }
        if buffs.has(Buff::AstralShield)
            && !self.resists_magic(Some(on.unit), &RESISTIBLE, by, rolls)?
        {
            let amount = (12 + u16::from(power)).saturating_sub(weapon.length().into());
            self.take_plain_damage(
                Some(on.unit),
                by,
                negating(amount).with_harm(Harm::Paralysis),
                rolls,
            );
        }
        Some(!self.fighter(by)?.life.is_helpless())
    }

    /// A charged body shocks the first who hits it, and itself.
    #[cold]
    pub(crate) fn discharge_body(&mut self, charged: Who, attacker: Who, rolls: &mut impl Roller) {
        self.revoke(charged, Buff::ChargedBody, rolls);
        self.take_plain_damage(
            Some(charged.unit),
            attacker,
            negating(20).with_element(Element::Shock),
            rolls,
        );
        self.take_plain_damage(
            None,
            charged,
            negating(5).with_element(Element::Shock),
            rolls,
        );
    }

    /// What is left of a wound, after the buffs of its victim have had their say.
    #[inline(never)]
    pub(crate) fn wound_under_buffs(
        &mut self,
        by: Option<u16>,
        on: Who,
        damage: &Damage,
        wound: Wound,
        rolls: &mut impl Roller,
    ) -> Option<Wound> {
        let target = self.fighter(on)?;
        let (buffs, team, spot) = (target.kind.buffs, target.body.team, target.body.spot);
        let left = u32::from(
            target
                .life
                .hit_points
                .saturating_sub(target.life.false_damage),
        );
        let mut dealt =
            wound.damage << u32::from(buffs.has(Buff::DemonsBane) && target.is(Trait::Demon));
        if buffs.has(Buff::Mossbody) && rolls.percent(75) {
            dealt = dealt.saturating_sub(MOSS);
            if rolls.percent(25) {
                self.revoke(on, Buff::Mossbody, rolls);
                self.strike_area(Attack::of(Some(on), team, &[BURSTING_MOSS]), spot, rolls);
            }
        }
        if buffs.has(Buff::Mistform) && dealt > 0 {
            if !damage.is_mundane() || dealt >= MIST || rolls.percent(1) {
                self.revoke(on, Buff::Mistform, rolls);
            }
            dealt = dealt.saturating_sub(MIST).max(1);
        }
        if let Some(dealer) = by
            .map(Who::unit)
            .filter(|_| buffs.has(Buff::DamageReversal) && dealt > 0)
            && self.resists_magic(Some(on.unit), &RESISTIBLE, dealer, rolls) == Some(false)
        {
            // It is no attack, and so is neither reversed nor avenged.
            self.body_mut(dealer.unit)?.last_attacker = on.unit;
            self.hurt(None, dealer, core::mem::take(&mut dealt), rolls);
        }
        Some(Wound {
            damage: dealt,
            kills: dealt >= left || (wound.kills && dealt >= wound.damage),
        })
    }

    /// What a loss of hit points sets off. It says whether that has saved the unit from death.
    #[inline(never)]
    pub(crate) fn is_hurt_under_buffs(
        &mut self,
        by: Option<u16>,
        who: Who,
        is_dead: bool,
        rolls: &mut impl Roller,
    ) -> Option<bool> {
        let Kind { buffs, unit, .. } = self.kind_of(who)?;
        if buffs.has(Buff::Invisible) {
            self.revoke(who, Buff::Invisible, rolls);
        }
        // Only an attacker's wound is avenged, so that two avengers do not go on for ever.
        if buffs.has(Buff::Vengeance) && by.is_some() {
            let team = self.body(who.unit)?.team;
            let spots = || {
                let enemies = self.all_of(team.enemy()).into_iter().flatten();
                enemies.filter_map(|unit| self.grid.marked(unit))
            };
            let spot = spots().nth(rolls.below(spots().count() as u32) as usize);
            if let Some(spot) = spot {
                self.strike_area(Attack::of(None, team, &[VENGEANCE]), spot, rolls);
            }
        }
        let life = self
            .life_mut(who)
            .filter(|_| is_dead && buffs.has(Buff::PhoenixPyre) && !who.is_mount)?;
        let fatigue = Some(u32::from(life.fatigue) + 31 + rolls.below(20))
            .filter(|&fatigue| fatigue <= MOST_FATIGUE)?;
        (life.hit_points, life.fatigue) = (unit.own_hit_points(), fatigue as u8);
        (life.poison, life.false_damage, life.conditions) = (0, 0, Condition::Stunned.bit());
        self.body_mut(who.unit)?.is_exploding = true;
        rolls.report(Event::Healed {
            who,
            left: unit.own_hit_points(),
        });
        Some(true)
    }

    pub(crate) fn explode(&mut self, unit: u16, rolls: &mut impl Roller) -> Option<bool> {
        let body = self.body(unit)?;
        self.strike_area(
            Attack::of(Some(Who::unit(unit)), body.team, &[PYRE]),
            body.spot,
            rolls,
        )
    }

    /// The buffs that act once a round.
    #[inline(never)]
    pub(crate) fn keep_up_buffs(&mut self, who: Who, rolls: &mut impl Roller) -> Option<()> {
        let own = self.fighter(who)?;
        let (buffs, team, spot) = (own.kind.buffs, own.body.team, own.body.spot);
        if !own.body.is_airborne {
            if buffs.has(Buff::SoulVortex) {
                self.strike_area(Attack::of(Some(who), team, &[VORTEX]), spot, rolls);
            }
            for (_, blade, attacks) in BLADES.iter().filter(|(buff, ..)| buffs.has(*buff)) {
                for _ in 0..*attacks {
                    self.strike_a_neighbour(
                        Attack::of(Some(who), team, core::slice::from_ref(blade)),
                        spot,
                        rolls,
                    );
                }
            }
        }
        self.outlast_banes(who, buffs, rolls)
    }

    fn strike_a_neighbour(
        &mut self,
        attack: Attack<'_>,
        spot: Spot,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let on = Who::unit(
            self.victim_on(
                self.square_beside(attack.origin.team.enemy(), spot, rolls)?,
                true,
                rolls,
            )?
            .0,
        );
        self.strike_unit(attack, on, self.fighter(on)?.impact(Zone::Whole, 0), rolls)
    }
}
