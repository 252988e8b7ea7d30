//! The units of a battle in progress, as an onlooker sees them.

use super::ground::NOBODY;
use super::state::life::Life;
use super::{Body, Play, Square, Status};
use crate::accessors::getters;
use crate::morale::full::{Buffs, Condition};

/// One unit, as an onlooker sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    army: usize,
    squad: usize,
    kind: usize,
    shape: Option<u16>,
    square: Square,
    size: u8,
    status: Status,
    hit_points: (u16, u16),
    mount: Option<(u16, u16)>,
    fatigue: u8,
    poison: u16,
    is_helpless: bool,
    is_berserk: bool,
    is_airborne: bool,
    is_riderless: bool,
    is_summoned: bool,
    buffs: Buffs,
    conditions: u16,
}

impl Figure {
    getters! {
        /// Its army, 0 or 1.
        army: usize,
        /// The index of its squad on the field.
        squad: usize,
        /// The index of its kind in that squad.
        kind: usize,
        /// The index in the armoury of its shape, if it has changed shape, or is a summons or a riderless mount.
        /// A charmed enemy may have none.
        shape: Option<u16>,
        /// Where it is, or where it fell, left or took off.
        square: Square,
        /// Its size, or its mount's.
        size: u8,
        /// What has become of it.
        status: Status,
        /// The hit points that it has, and those that it has unhurt.
        hit_points: (u16, u16),
        /// The same for its mount, while it has one.
        mount: Option<(u16, u16)>,
        /// Its fatigue.
        fatigue: u8,
        /// The poison that has yet to harm it.
        poison: u16,
        /// Whether it is unconscious, asleep, paralysed or held.
        is_helpless: bool,
        /// Whether it has gone berserk.
        is_berserk: bool,
        /// Whether it is flying from one square to another.
        is_airborne: bool,
        /// Whether it is a mount whose rider has died.
        is_riderless: bool,
        /// Whether it was summoned, raised or charmed. Its squad is then that of whoever did so.
        is_summoned: bool,
        /// The buffs that it is under.
        buffs: Buffs,
    }

    /// Whether it is in a state.
    pub const fn is(&self, condition: Condition) -> bool {
        self.conditions & condition.bit() != 0
    }
}

impl Play<'_> {
    /// Every unit, by its number. The places for summons come last.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.bodies.iter().map(|body| self.figure(body))
    }

    fn figure(&self, body: &Body) -> Figure {
        let life = body.own();
        let whole = |life: &Life| {
            self.kind(life.kind)
                .map_or(0, |kind| kind.unit.own_hit_points())
        };
        let band = self.band(body.band);
        let first_kind = band
            .and_then(|band| self.body(band.first))
            .map_or(0, |first| first.first_kind);
        let kind = self
            .kind(life.kind)
            .filter(|_| body.status != Status::Unsummoned);
        let is_summoned = body.master != NOBODY;
        Figure {
            army: body.team.index(),
            squad: if is_summoned { body.master } else { body.band }.into(),
            kind: if is_summoned {
                0
            } else {
                body.first_kind.saturating_sub(first_kind).into()
            },
            shape: kind.and_then(|kind| kind.base.checked_sub(self.first_shape)),
            buffs: kind.map_or(Buffs::NONE, |kind| kind.buffs),
            is_summoned,
            square: body.spot.square(),
            size: body.size,
            status: body.status,
            hit_points: (life.hit_points, whole(life)),
            mount: body.mount().map(|mount| (mount.hit_points, whole(mount))),
            fatigue: life.fatigue,
            poison: life.poison,
            is_helpless: life.is_helpless(),
            is_berserk: life.is_berserk,
            is_airborne: body.is_airborne && body.is_on_field(),
            is_riderless: body.is_riderless,
            conditions: life.conditions,
        }
    }
}
