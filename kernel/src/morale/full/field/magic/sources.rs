//! An army's own sources on a field: what falls on it with no caster.

use crate::morale::full::Source;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::fighting::hitting::Attack;
use crate::morale::full::field::fighting::roller::Roller;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::standing::is_of_morale;
use crate::morale::full::field::{Play, Who};
use core::ops::Range;

/// A source that falls on an army, as an attack of whoever would have cast it.
fn attack_of(source: &Source, on: Team) -> Attack<'_> {
    let team = if source.is_for_friends() {
        on
    } else {
        on.enemy()
    };
    Attack::of(None, team, core::slice::from_ref(source))
}

impl<'a> Play<'a> {
    /// An army's sources that act in this round. One that stands plays those of morale by itself.
    pub(super) fn sources_in_force(
        &self,
        team: Team,
    ) -> impl Iterator<Item = &'a Source> + use<'a> {
        let (round, is_standing) = (self.clock.round(), self.field.is_standing());
        let sources = self.field.armies()[team.index()].sources.iter();
        sources.filter(move |source| source.is_on(round) && !(is_standing && is_of_morale(source)))
    }

    pub(crate) fn pulse_sources(&mut self, team: Team, rolls: &mut impl Roller) {
        for source in self.sources_in_force(team) {
            self.strike_all_under(source, team, source.hit_rate(), rolls);
        }
    }

    fn strike_all_under(
        &mut self,
        source: &Source,
        team: Team,
        chance: f64,
        rolls: &mut impl Roller,
    ) {
        let aimed = source
            .target()
            .map(|index| [self.units_of_squad(team, index), 0..0]);
        for units in aimed.unwrap_or(self.all_of(team)) {
            self.strike_squares_of(attack_of(source, team), units, chance, rolls);
        }
    }

    /// The round's casts. Each is centred on a random unit of each squad that it falls on, or of the army if it is aimed anywhere.
    pub(crate) fn cast_sources(&mut self, team: Team, rolls: &mut impl Roller) {
        let army = self.field.armies()[team.index()];
        for source in self
            .sources_in_force(team)
            .filter(|source| source.is_cast())
        {
            let attack = attack_of(source, team);
            for _ in 0..source.count * u32::from(source.bolts) {
                if source.squares() == Some(Source::BATTLEFIELD) {
                    self.strike_all_under(source, team, source.accuracy, rolls);
                } else if source.is_aimed_anywhere() {
                    self.cast_among(attack, self.units_of(team), rolls);
                } else {
                    for (index, squad) in army.squads.iter().enumerate() {
                        if source.falls_on(index, squad) {
                            self.cast_among(attack, self.units_of_squad(team, index), rolls);
                        }
                    }
                }
            }
        }
    }

    fn units_of_squad(&self, team: Team, index: usize) -> Range<u16> {
        let mut bands = self.bands.iter().filter(|band| band.side == team);
        bands.nth(index).map_or(0..0, |band| band.units())
    }

    fn cast_among(
        &mut self,
        attack: Attack<'_>,
        units: Range<u16>,
        rolls: &mut impl Roller,
    ) -> Option<()> {
        let lands = |source: &&Source| !source.strikes_one_unit || rolls.happens(source.accuracy);
        let source = attack.parts.first().filter(lands)?;
        let fighting = || {
            units
                .clone()
                .filter_map(|unit| Some((unit, self.grid.marked(unit)?)))
        };
        let (unit, spot) = fighting().nth(rolls.below(fighting().count() as u32) as usize)?;
        if source.strikes_one_unit && source.missile_bonus.is_none() {
            let on = Who::unit(unit);
            return self.strike_unit(attack, on, self.fighter(on)?.impact(Zone::Whole, 0), rolls);
        }
        self.come_down(attack, spot, false, rolls)
    }
}
