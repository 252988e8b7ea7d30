//! An army's own sources on a field: what falls on it with no caster.

use super::hitting::{Attack, Origin};
use super::roller::Roller;
use crate::morale::full::Source;
use crate::morale::full::army::protection::Zone;
use crate::morale::full::field::ground::Team;
use crate::morale::full::field::{Play, Who};
use core::ops::Range;

/// A source that falls on an army, as an attack of whoever would have cast it.
fn attack_of(source: &Source, on: Team) -> Attack<'_> {
    let team = if source.is_prayer() { on } else { on.enemy() };
    Attack {
        origin: Origin { unit: None, team },
        parts: core::slice::from_ref(source),
        force: 0,
    }
}

impl Play<'_> {
    pub(super) fn pulse_sources(&mut self, team: Team, rolls: &mut impl Roller) {
        let round = self.clock.round();
        for source in self.field.armies()[team.index()].sources {
            if source.is_on(round) {
                let units = self.units_under(source, team);
                self.strike_squares_of(attack_of(source, team), units, source.hit_rate(), rolls);
            }
        }
    }

    /// The round's casts. Each is centred on a random unit of each squad that it falls on, or of the army if it is aimed anywhere.
    pub(super) fn cast_sources(&mut self, team: Team, rolls: &mut impl Roller) {
        let army = self.field.armies()[team.index()];
        let round = self.clock.round();
        for source in army
            .sources
            .iter()
            .filter(|source| source.is_cast() && source.is_on(round))
        {
            let attack = attack_of(source, team);
            for _ in 0..source.count * u32::from(source.bolts) {
                if source.squares() == Some(Source::BATTLEFIELD) {
                    self.strike_squares_of(
                        attack,
                        self.units_under(source, team),
                        source.accuracy,
                        rolls,
                    );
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

    fn units_under(&self, source: &Source, team: Team) -> Range<u16> {
        source.target().map_or(self.units_of(team), |index| {
            self.units_of_squad(team, index)
        })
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
        let source = attack
            .parts
            .first()
            .filter(|source| rolls.happens(source.accuracy))?;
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
