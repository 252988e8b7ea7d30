//! Lines both armies up.

use crate::morale::full::field::ground::grid::FULL;
use crate::morale::full::field::ground::spot::{COLUMNS, Spot};
use crate::morale::full::field::ground::{NOBODY, Team};
use crate::morale::full::field::state::band::{Deeds, Progress};
use crate::morale::full::field::state::life::Life;
use crate::morale::full::field::{Assumption, Band, Body, Play};
use crate::morale::full::{Buffs, Formation, Order, Orders};

/// An army may spill over this many columns from its own edge, which keeps the two apart.
const OWN_COLUMNS: i32 = COLUMNS as i32 / 2 - 1;

impl Play<'_> {
    /// Gives each unit its squad, its kind and its place. This is the same in every battle.
    pub(crate) fn deploy(&mut self) {
        self.number_units();
        self.make_room_for_summons();
        // Those who were given a place get it before the others spill over it.
        for is_placed in [true, false] {
            for (index, squad) in (0..).zip(self.field.squads()) {
                if squad.orders.place().is_some() == is_placed {
                    self.form_up(index);
                }
            }
        }
    }

    fn number_units(&mut self) {
        let field = self.field;
        let left_squads = field.armies()[0].squads.len() as u16;
        let mut bodies = self.bodies.iter_mut();
        let (mut units, mut kinds) = (0, 0);
        for ((number, squad), band) in (0u16..).zip(field.squads()).zip(self.bands.iter_mut()) {
            let (side, first_squad) = if number < left_squads {
                (Team::Left, 0)
            } else {
                (Team::Right, left_squads)
            };
            let caster = field
                .casters()
                .iter()
                .position(|caster| caster.squad() == number.into());
            *band = Band {
                first: units,
                end: units + squad.size() as u16,
                side,
                index: number - first_squad,
                is_commander: squad.leader.is_some(),
                commander: squad
                    .commander
                    .map_or(NOBODY, |index| first_squad + index as u16),
                caster: caster.map_or(NOBODY, |index| index as u16),
                orders: field.orders_of(number.into()).unwrap_or(Orders::NONE),
                ..Band::EMPTY
            };
            units = band.end;
            for unit in squad.units {
                for body in bodies.by_ref().take(unit.count as usize) {
                    *body = Body {
                        band: number,
                        team: side,
                        first_kind: kinds,
                        ..Body::EMPTY
                    };
                }
                kinds += 1;
            }
        }
    }

    /// Puts a squad on the grid, square by square.
    fn form_up(&mut self, index: u16) -> Option<()> {
        let band = *self.band(index)?;
        let mut squares = 0;
        let mut load = FULL;
        for unit in band.units() {
            self.freshen(unit);
            let bulk = u16::from(self.body(unit)?.bulk);
            if load + bulk > FULL {
                squares += 1;
                load = 0;
            }
            load += bulk;
        }

        let (column, row) = band.orders.place()?;
        let centre = (
            i32::from(column) + 1,
            i32::from(row) + i32::from(self.field.extra_rows_above()) + 1,
        );
        let shape = Shape::new(band.orders.formation(), squares, self.grid.rows() as u32);
        let mut spot = Spot::NOWHERE;
        let mut filled = 0;
        for unit in band.units() {
            let bulk = self.body(unit)?.bulk;
            if !self.grid.has_room(bulk, spot) {
                let (ahead, down) = shape.offset(filled);
                spot = self.empty_square_near(band.side, centre.0 + ahead, centre.1 + down)?;
                filled += 1;
            }
            self.body_mut(unit)?.home = spot;
            self.grid.put(unit, band.side, bulk, spot);
        }
        Some(())
    }

    /// The nearest empty square of an army's half, to one that is so far from its own edge.
    fn empty_square_near(&self, team: Team, depth: i32, y: i32) -> Option<Spot> {
        let spot = |depth: i32, y: i32| {
            let x = match team {
                Team::Left => depth,
                Team::Right => i32::from(COLUMNS) + 1 - depth,
            };
            self.grid.spot(x, y).filter(|_| depth <= OWN_COLUMNS)
        };
        for radius in 0..i32::from(COLUMNS) {
            // Round a ring, from the middles of its sides to its corners: beside, then behind, then before.
            for along in 0..radius + 1 {
                let (far, near) = (radius, along);
                let beside = [(-near, -far), (-near, far), (near, -far), (near, far)];
                let in_file = [(-far, -near), (-far, near), (far, -near), (far, near)];
                for (ahead, down) in beside.into_iter().chain(in_file) {
                    if let Some(spot) =
                        spot(depth + ahead, y + down).filter(|&spot| self.grid.load(spot) == 0)
                    {
                        return Some(spot);
                    }
                }
            }
        }
        None
    }

    /// Makes a unit as it was when the battle began, but does not put it on the grid.
    pub(crate) fn freshen(&mut self, unit: u16) -> Option<()> {
        let before = self.body(unit)?;
        let kind = self.kind(before.first_kind)?;
        let mount = kind.unit.mount().map(|index| self.first_shape + index);
        let mount = mount.and_then(|index| Some(Life::new(index, self.kind(index)?)));
        *self.body_mut(unit)? = Body {
            band: before.band,
            team: before.team,
            first_kind: before.first_kind,
            master: before.master,
            home: before.home,
            spot: before.home,
            first_hit_points: kind.unit.hit_points(),
            weight_of_a_hit_point: kind.unit.weight_of_a_hit_point(self.field.rules()) as u8,
            lives: [
                Life::new(before.first_kind, kind),
                mount.unwrap_or(Life::NONE),
            ],
            ..Body::EMPTY
        };
        self.fit(unit)
    }

    /// Works out a unit's size and pace afresh. It must not be on the grid.
    pub(crate) fn fit(&mut self, unit: u16) -> Option<()> {
        let has_fast_steps = self.assumes(Assumption::FastSteps);
        let body = self.body(unit)?;
        let own = self.kinds.get(usize::from(body.own().kind))?;
        let mount = body
            .mount()
            .and_then(|mount| self.kinds.get(usize::from(mount.kind)));
        self.bodies
            .get_mut(usize::from(unit))?
            .fit(own, mount, has_fast_steps);
        Some(())
    }

    /// Goes back to the moment before the battle.
    pub(crate) fn restart(&mut self) {
        self.grid.clear();
        self.clock.clear();
        self.clouds.clear();
        self.dismiss_summons();
        self.ambient = [Buffs::NONE; 2];
        for (side, count) in self.sides.iter_mut().zip(&mut self.on_field) {
            if self.kinds.len() > self.first_buffed.into() {
                side.line_up_again();
            }
            side.restart();
            *count = side.members.len() as u32;
        }
        self.fighting = self.on_field;
        let has_sources = self
            .field
            .armies()
            .iter()
            .any(|army| !army.sources.is_empty());
        self.has_pulses = has_sources;
        for index in 0..self.bands.len() as u16 {
            self.restart_band(index);
        }
    }

    fn restart_band(&mut self, index: u16) -> Option<()> {
        let band = *self.band(index)?;
        let caster = self.field.casters().get(usize::from(band.caster));
        let mut has_fear = false;
        let mut slowest = 0;
        let mut model = Body {
            first_kind: NOBODY,
            ..Body::EMPTY
        };
        for unit in band.units() {
            // Units of one kind start alike, so only the first is worked out.
            if self.body(unit)?.first_kind != model.first_kind {
                self.freshen(unit)?;
                self.give_order(unit, self.first_order(unit, &band)?);
                model = *self.body(unit)?;
                has_fear |= self.may_frighten(model.first_kind);
                slowest = slowest.max(model.pace);
            }
            let body = self.body_mut(unit)?;
            let home = body.home;
            *body = Body {
                home,
                spot: home,
                ..model
            };
            self.grid.put(unit, band.side, model.bulk, home);
            self.grid.set_mark(unit, home);
        }
        if self.assumes(Assumption::SquadsKeepPace) {
            let bodies = self.bodies.get_mut(band.first.into()..band.end.into())?;
            bodies
                .iter_mut()
                .filter(|body| body.pace > 0)
                .for_each(|body| body.pace = slowest);
        }
        self.has_pulses |= has_fear;
        *self.band_mut(index)? = Band {
            has_fear,
            prey: (0, 0),
            has_chosen_prey: false,
            is_leaderless: false,
            routs_seen: 0,
            progress: caster.map_or(band.progress, |caster| Progress::new(caster.mage())),
            deeds: Deeds::NONE,
            ..band
        };
        Some(())
    }

    fn first_order(&self, unit: u16, band: &Band) -> Option<Order> {
        let has_troops = self
            .bands
            .iter()
            .any(|other| other.side == band.side && !other.is_commander);
        Some(match band.orders.order() {
            _ if self.body(unit)?.own().is_berserk => Order::Attack,
            Order::None if band.is_commander && (has_troops || band.caster != NOBODY) => {
                Order::StayBehind
            }
            Order::None => self.usual_order(unit),
            order => order,
        })
    }

    /// Whether a kind, its mount or any shape that they take has a fear aura.
    pub(crate) fn may_frighten(&self, first_kind: u16) -> bool {
        let shape = |index: Option<u16>| self.kind(self.first_shape + index?);
        let own = self.kind(first_kind);
        [own, own.and_then(|own| shape(own.unit.mount()))]
            .into_iter()
            .any(|first| {
                let mut shapes =
                    core::iter::successors(first, |kind| shape(kind.unit.next_shape()));
                shapes.any(|kind| kind.unit.has_fear())
            })
    }
}

/// The squares of a formation.
struct Shape {
    in_a_rank: u32,
    ranks: u32,
    /// The rows from one square of a rank to the next.
    spacing: u32,
    is_chequered: bool,
}

impl Shape {
    fn new(formation: Formation, squares: u32, rows: u32) -> Self {
        let root = |area: u32| (1..area).find(|side| side * side >= area).unwrap_or(area);
        let (in_a_rank, spacing) = match formation {
            Formation::Box => (root(squares), 1),
            Formation::Line => (squares, 1),
            Formation::DoubleLine => (squares.div_ceil(2), 1),
            Formation::SparseLine => (squares, 2),
            Formation::Skirmish => (root(2 * squares).div_ceil(2), 2),
        };
        // A line that is wider than the field goes on in a further rank.
        let in_a_rank = in_a_rank.min(rows / spacing).max(1);
        Self {
            in_a_rank,
            ranks: squares.div_ceil(in_a_rank),
            spacing,
            is_chequered: formation == Formation::Skirmish,
        }
    }

    /// How far ahead of the centre, and how far down from it, the `nth` square lies. The front rank fills first.
    fn offset(&self, nth: u32) -> (i32, i32) {
        let in_a_rank = self.in_a_rank.max(1);
        let (rank, file) = (nth / in_a_rank, nth % in_a_rank);
        let down = file * self.spacing + u32::from(self.is_chequered) * (rank % 2);
        let width = in_a_rank * self.spacing;
        (
            (self.ranks / 2) as i32 - rank as i32,
            down as i32 - (width / 2) as i32,
        )
    }
}
