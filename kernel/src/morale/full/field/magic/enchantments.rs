//! Spells that stay in force while their caster is on the field.

use crate::morale::full::field::fighting::hitting::{Attack, lies_on};
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::{Caster, Casting, Play, Who};
use crate::morale::full::{Buffs, Source};

impl<'a> Play<'a> {
    /// Whether an army already keeps such an enchantment up, since they do not stack.
    pub(super) fn is_in_force(&self, team: Team, casting: &Casting<'_>) -> bool {
        if !casting.parts().first().is_some_and(Source::stays_in_force) {
            return false;
        }
        let is_like = |part: &Source| {
            let mut wanted = casting
                .versions()
                .filter_map(|version| version.parts().first());
            wanted.any(|wanted| {
                part.effects() == wanted.effects() && part.hit_rate() == wanted.hit_rate()
            })
        };
        let mut all = self
            .field
            .casters()
            .iter()
            .flat_map(|caster| self.enchantments(caster));
        all.any(|(_, side, part)| side == team && is_like(part))
    }

    /// The enchantments that a mage keeps up, with his number and his army. They end when he dies or leaves.
    fn enchantments(
        &self,
        caster: &'a Caster<'a>,
    ) -> impl Iterator<Item = (u16, Team, &'a Source)> + use<'a> {
        let band = self
            .bands
            .get(caster.squad())
            .filter(|band| band.progress.in_force != 0);
        let kept = band.and_then(|band| {
            self.caster_of(band.first)?;
            Some((
                band.first,
                band.side,
                band.progress.in_force,
                self.mage_now(band.first)?,
            ))
        });
        kept.into_iter()
            .flat_map(move |(unit, team, in_force, mage)| {
                (0..Caster::FIRST_KNOWN)
                    .filter(move |step| in_force >> step & 1 == 1)
                    .filter_map(|step| caster.casting(step))
                    .flat_map(move |casting| casting.as_cast_by(&mage).parts())
                    .filter(|part| part.stays_in_force())
                    .map(move |part| (unit, team, part))
            })
    }

    pub(crate) fn pulse_enchantments(&mut self, caster: &'a Caster<'a>, rolls: &mut impl Roller) {
        for (unit, team, part) in self.enchantments(caster) {
            let attack = Attack::of(Some(Who::unit(unit)), team, core::slice::from_ref(part));
            match part.summons() {
                None => _ = self.strike_whole_field(attack, part.hit_rate(), rolls),
                Some((shape, is_at_edge)) if rolls.happens(part.hit_rate()) => {
                    for _ in 0..part.bolts {
                        self.summon(attack.origin, shape, is_at_edge, rolls);
                    }
                }
                Some(_) => {}
            }
        }
    }

    /// At the end of a round, acts on the mages who have gone. Once magic `is_over`, every buff ends too.
    pub(crate) fn follow_magic(&mut self, is_over: bool, rolls: &mut impl Roller) {
        for team in Team::BOTH {
            self.break_circles(team, rolls);
        }
        self.follow_enchantments(is_over, rolls);
    }

    /// Lays on each army the buffs of the enchantments that are in force now.
    pub(crate) fn follow_enchantments(&mut self, is_over: bool, rolls: &mut impl Roller) {
        let ambient = Team::BOTH.map(|team| {
            let of_mages = self
                .field
                .casters()
                .iter()
                .flat_map(|caster| self.enchantments(caster));
            let of_mages = of_mages
                .filter(|&(_, side, part)| lies_on(part, side == team))
                .map(|(_, _, part)| part);
            let parts = of_mages.chain(self.sources_in_force(team));
            let lasting =
                parts.filter(|part| !is_over && part.stays_in_force() && part.hit_rate() == 0.0);
            lasting.map(Source::buffs).fold(Buffs::NONE, Buffs::and)
        });
        if core::mem::replace(&mut self.ambient, ambient) == ambient && !is_over {
            return;
        }
        for who in self
            .everyone()
            .flat_map(|unit| [Who::unit(unit), Who::mount(unit)])
        {
            if let Some(kind) = self.fighter(who).map(|own| own.kind) {
                let granted = if is_over { Buffs::NONE } else { kind.granted };
                self.set_buffs(who, granted, kind.power, rolls);
            }
        }
    }
}
