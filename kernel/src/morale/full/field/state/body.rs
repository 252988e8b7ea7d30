//! One unit on the field, with its mount.

use super::kind::Kind;
use super::life::Life;
use crate::keyed::keyed_enum;
use crate::morale::full::field::Who;
use crate::morale::full::field::ground::grid::Grid;
use crate::morale::full::field::ground::spot::{COLUMNS, Spot};
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::{Order, Stat, Trait};

/// The ticks of a step of half a square, at speed 1.
const HALF_STEP: u32 = 5000;
const FAST_HALF_STEP: u32 = 3750;

keyed_enum! {
    /// What has become of a unit.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Status {
        /// It is on the field, and has not routed.
        Fighting = "fighting",
        /// It has routed, and is still on the field.
        Fleeing = "fleeing",
        /// It has left the field alive.
        Fled = "fled",
        /// It is dead, or has dissolved.
        Dead = "dead",
        /// It is a place for a summons that has not been filled.
        Unsummoned = "unsummoned",
    }
}

/// Working memory for one unit on a field.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// The tick of its next action.
    pub(crate) due: u32,
    pub(crate) spot: Spot,
    /// The mark of the enemy that it walks to.
    pub(crate) quarry: u16,
    pub(crate) band: u16,
    /// The ticks of a step of half a square, or 0 if it cannot move.
    pub(crate) pace: u16,
    /// The ticks for which its way has been blocked.
    pub(crate) blocked: u16,
    /// In half squares, how far it can still shoot with what its order lets it use.
    pub(crate) reach: u16,
    pub(crate) bulk: u8,
    pub(crate) size: u8,
    pub(crate) status: Status,
    pub(crate) team: Team,
    pub(crate) order: Order,
    pub(crate) flies: bool,
    pub(crate) tramples: bool,
    pub(crate) is_quick: bool,
    pub(crate) is_airborne: bool,
    /// Whether all that it does is walk, to its quarry or its edge, until it meets an enemy or comes in range.
    /// Most actions are such steps. Whatever changes its life, its order or its status clears this.
    pub(crate) is_marching: bool,
    /// Whether it is a mount that has outlived its rider. Its squad counts it as dead.
    pub(crate) is_riderless: bool,
    /// The squad of whoever summoned it, if anyone did. No squad counts a summons as its own.
    pub(crate) master: u16,
    /// Whether it has returned from the dead, and has yet to explode.
    pub(crate) is_exploding: bool,
    /// Its own life, and its mount's.
    pub(crate) lives: [Life; 2],
    /// Who is credited if poison, fire or bleeding kills it.
    pub(crate) last_attacker: u16,
    /// Its kind and its place when the battle begins.
    pub(crate) first_kind: u16,
    pub(crate) home: Spot,
    /// What it counts for in its army's losses: so many hit points, each of so many quarters.
    pub(crate) first_hit_points: u16,
    pub(crate) weight_of_a_hit_point: u8,
}

impl Body {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        due: 0,
        spot: Spot::NOWHERE,
        quarry: NOBODY,
        band: 0,
        pace: 0,
        blocked: 0,
        reach: 0,
        bulk: 0,
        size: 0,
        status: Status::Fighting,
        team: Team::Left,
        order: Order::None,
        flies: false,
        tramples: false,
        is_quick: false,
        is_airborne: false,
        is_marching: false,
        is_riderless: false,
        master: NOBODY,
        is_exploding: false,
        lives: [Life::NONE; 2],
        last_attacker: NOBODY,
        first_kind: 0,
        home: Spot::NOWHERE,
        first_hit_points: 0,
        weight_of_a_hit_point: 0,
    };

    pub(crate) const fn own(&self) -> &Life {
        &self.lives[0]
    }

    pub(crate) const fn mount(&self) -> Option<&Life> {
        if self.is_mounted() {
            Some(&self.lives[1])
        } else {
            None
        }
    }

    pub(crate) const fn is_mounted(&self) -> bool {
        self.lives[1].is_alive()
    }

    /// The unit with this number, and then its mount if it has one.
    #[inline]
    pub(crate) fn each(&self, unit: u16) -> impl Iterator<Item = Who> + use<> {
        (0..1 + u8::from(self.is_mounted())).map(move |nth| Who {
            unit,
            is_mount: nth == 1,
        })
    }

    pub(crate) const fn is_on_field(&self) -> bool {
        matches!(self.status, Status::Fighting | Status::Fleeing)
    }

    pub(crate) const fn is_fleeing(&self) -> bool {
        matches!(self.status, Status::Fleeing)
    }

    /// Whether anything may keep it from acting as usual.
    #[inline(always)]
    pub(crate) const fn is_troubled(&self) -> bool {
        self.lives[0].is_troubled() | self.lives[1].is_troubled() | self.is_airborne
    }

    /// Whether its squad counts it as in the line.
    pub(crate) const fn is_in_line(&self) -> bool {
        matches!(self.status, Status::Fighting) && self.is_a_member()
    }

    /// The squad that its deeds count for.
    pub(crate) const fn squad(&self) -> u16 {
        if self.master == NOBODY {
            self.band
        } else {
            self.master
        }
    }

    /// Whether it is one of those that its army came with.
    pub(crate) const fn is_a_member(&self) -> bool {
        !self.is_riderless && self.master == NOBODY
    }

    /// Moves from its square to another. `unit` is its number.
    #[inline(always)]
    pub(crate) fn shift(&mut self, unit: u16, grid: &mut Grid<'_>, to: Spot) -> Option<()> {
        grid.lift(unit, self.team, self.bulk, self.spot)?;
        grid.put(unit, self.team, self.bulk, to)?;
        grid.set_mark(grid.mark_of(unit, self.is_fleeing()), to);
        self.spot = to;
        Some(())
    }

    /// The ticks of a move of so many half squares, give or take a tenth by some random bits.
    #[inline(always)]
    pub(crate) fn move_time(&self, half_squares: u32, bits: u64) -> u32 {
        const NINE_TENTHS: u64 = (9 << 32) / 10;
        let share = NINE_TENTHS + (bits >> 32) / 5;
        ((u64::from(self.pace) * u64::from(half_squares) * share + (1 << 31)) >> 32) as u32
    }

    /// The square that it makes for as it flees.
    #[inline(always)]
    pub(crate) fn spot_behind(&self) -> Spot {
        Spot::at(self.spot.x() - self.team.forward(), self.spot.y())
    }

    /// Whether its next step back takes it off the field.
    #[inline(always)]
    pub(crate) fn is_at_its_edge(&self) -> bool {
        self.spot.x()
            == if self.team == Team::Left {
                1
            } else {
                COLUMNS.into()
            }
    }

    /// Works out its size and how it moves, from its present shape and its mount's. It must not be on the grid.
    pub(crate) fn fit(&mut self, own: &Kind, mount: Option<&Kind>, has_fast_steps: bool) {
        let legs = &mount.unwrap_or(own).unit;
        self.size = own.unit.size_on_foot.max(legs.size_on_foot);
        self.bulk = own.bulk(self.size);
        self.flies = legs.is(Trait::Flying);
        self.tramples = legs.is(Trait::Trampling);
        self.is_quick = own.unit.is(Trait::Quick);
        let half_step = if has_fast_steps {
            FAST_HALF_STEP
        } else {
            HALF_STEP
        };
        let speed = if legs.is(Trait::Immobile) {
            0
        } else {
            legs.value(Stat::Speed).max(0)
        };
        self.pace = half_step
            .checked_div(speed as u32)
            .map_or(0, |pace| pace.max(1) as u16);
    }
}
