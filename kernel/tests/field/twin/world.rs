//! Everything on the field, and linear searches of it.

use super::PULSE;
use super::dice::Dice;
use super::soldier::{Life, Place, Soldier, State};
use std::collections::BTreeMap;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::field::{Field, Figure, Weapon, Who};
use wargauge_kernel::morale::full::{Orders, Unit};

pub const COLUMNS: i32 = 80;
const ROWS: i32 = 40;

pub struct Band {
    pub army: usize,
    pub orders: Orders,
    pub is_commander: bool,
    pub commander: Option<usize>,
    pub target: Option<usize>,
    /// Whether its target is the one that its orders name.
    pub keeps_target: bool,
    pub has_felt_fear: bool,
    pub has_seen_rout: bool,
}

pub struct World {
    pub field: Field<'static>,
    pub soldiers: Vec<Soldier>,
    pub bands: Vec<Band>,
    /// The level of each square's heat, which is below 0 for frost, and of its poison.
    pub clouds: BTreeMap<Place, (i32, i32)>,
    pub dice: Dice,
    pub round: u32,
    pub next_pulse: u32,
}

/// In half squares, since a diagonal counts one and a half.
pub fn distance(from: Place, to: Place) -> i32 {
    let (across, along) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
    2 * across.max(along) + across.min(along)
}

pub fn is_beside(one: Place, other: Place) -> bool {
    distance(one, other) <= 3
}

pub fn is_inside(place: Place) -> bool {
    (0..COLUMNS).contains(&place.0) && (0..ROWS).contains(&place.1)
}

/// The squares within so many columns and rows of a centre, which is one of them.
pub fn around(centre: Place, reach: i32) -> Vec<Place> {
    let column = |x| (-reach..=reach).map(move |y| (centre.0 + x, centre.1 + y));
    (-reach..=reach).flat_map(column).collect()
}

pub fn own(unit: usize) -> Who {
    Who {
        unit: unit as u16,
        is_mount: false,
    }
}

pub fn mount(unit: usize) -> Who {
    Who {
        is_mount: true,
        ..own(unit)
    }
}

impl World {
    pub fn new(field: &Field<'static>, deployment: &[Figure], seed: u64) -> Self {
        let mut dice = Dice(Generator::new(seed));
        let squads: Vec<_> = field.squads().collect();
        let first_squad = [0, field.armies()[0].squads().len()];
        let soldiers = deployment.iter().map(|figure| {
            let (army, squad) = (figure.army(), figure.squad());
            let unit = squads[squad].units()[figure.kind()];
            let mount = unit.mount().map(|index| Life::new(shape(field, index)));
            let of_mount = mount.as_ref().map_or(0, Life::whole) / 4;
            Soldier {
                army,
                squad,
                own: Life::new(unit),
                mount,
                is_riderless: false,
                state: State::Fighting,
                place: (figure.square().column.into(), figure.square().row.into()),
                due: dice.below(1000) as u32,
                enemy: None,
                waited: 0,
                is_airborne: false,
                morale: field.armies()[army].starting_morale(squad - first_squad[army], &unit),
                malus: 0,
                problems: 0,
                has_checked: false,
                weight: f64::from(i32::from(unit.own_hit_points()) + of_mount),
                spells_cast: 0,
                is_casting: false,
            }
        });
        let bands = squads.iter().enumerate().map(|(index, squad)| {
            let army = usize::from(index >= first_squad[1]);
            Band {
                army,
                orders: squad.orders(),
                is_commander: squad.leader().is_some(),
                commander: squad.commander_index().map(|own| first_squad[army] + own),
                target: None,
                keeps_target: false,
                has_felt_fear: false,
                has_seen_rout: false,
            }
        });
        Self {
            field: *field,
            soldiers: soldiers.collect(),
            bands: bands.collect(),
            clouds: BTreeMap::new(),
            dice,
            round: 0,
            next_pulse: PULSE,
        }
    }

    pub fn all(&self, counts: impl Fn(&Soldier) -> bool) -> Vec<usize> {
        let numbers = 0..self.soldiers.len();
        numbers.filter(|&one| counts(&self.soldiers[one])).collect()
    }

    pub fn least(&mut self, among: &[usize], score: impl Fn(&Soldier) -> i32) -> Option<usize> {
        self.dice.least(among, |one| score(&self.soldiers[one]))
    }

    pub fn is_on_field(&self, army: usize) -> bool {
        (self.soldiers.iter()).any(|one| one.army == army && one.is_on_field())
    }

    pub fn is_over(&self) -> bool {
        !self.is_on_field(0) || !self.is_on_field(1)
    }

    pub fn fighters(&self, army: usize) -> Vec<usize> {
        self.all(|one| one.army == army && one.state == State::Fighting)
    }

    pub fn on(&self, place: Place) -> Vec<usize> {
        self.all(|one| one.place == place && one.is_on_ground())
    }

    pub fn size_on(&self, place: Place) -> i32 {
        let there = self.soldiers.iter().filter(|one| one.place == place);
        let standing = there.filter(|one| one.is_on_ground());
        standing.map(Soldier::size).sum()
    }

    pub fn pick_by_size(&mut self, place: Place) -> Option<usize> {
        let tickets = |one: usize| vec![one; self.soldiers[one].size() as usize];
        let tickets: Vec<_> = self.on(place).into_iter().flat_map(tickets).collect();
        self.dice.pick(&tickets)
    }

    /// The squares beside a unit that hold enemies.
    pub fn front_of(&self, unit: usize) -> Vec<Place> {
        let Soldier { army, place, .. } = self.soldiers[unit];
        let near =
            self.all(|one| one.army != army && one.is_on_ground() && is_beside(one.place, place));
        let mut places: Vec<_> = near.iter().map(|&one| self.soldiers[one].place).collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    /// So many of the nearest squares, with ties at random.
    pub fn area(&mut self, centre: Place, squares: usize) -> Vec<Place> {
        let mut places = around(centre, squares.isqrt().div_ceil(2) as i32);
        places.sort_by_cached_key(|&place| (distance(centre, place), self.dice.below(1 << 30)));
        places.truncate(squares);
        places
    }

    pub fn soldier(&self, who: Who) -> &Soldier {
        &self.soldiers[usize::from(who.unit)]
    }

    pub fn is_alive(&self, who: Who) -> bool {
        let soldier = self.soldier(who);
        soldier.state != State::Dead && (!who.is_mount || soldier.mount.is_some())
    }

    /// A unit and its mount.
    pub fn lives(&self, unit: usize) -> Vec<Who> {
        let both = [mount(unit), own(unit)].into_iter();
        both.filter(|&who| self.is_alive(who)).collect()
    }

    pub fn life(&self, who: Who) -> &Life {
        let soldier = self.soldier(who);
        match &soldier.mount {
            Some(mount) if who.is_mount => mount,
            _ => &soldier.own,
        }
    }

    pub fn life_mut(&mut self, who: Who) -> &mut Life {
        let soldier = &mut self.soldiers[usize::from(who.unit)];
        match &mut soldier.mount {
            Some(mount) if who.is_mount => mount,
            _ => &mut soldier.own,
        }
    }

    pub fn size_of(&self, who: Who) -> i32 {
        if who.is_mount {
            self.soldier(who).size()
        } else {
            self.soldier(who).own_size()
        }
    }

    /// The weapons that are not used up, each with its place among its owner's.
    pub fn weapons(&self, who: Who) -> Vec<(usize, Weapon<'static>)> {
        let life = self.life(who);
        let weapon = |&index: &u16| self.field.armoury().weapons()[usize::from(index)];
        let all = life.unit.weapons().iter().map(weapon).enumerate();
        all.filter(|(slot, weapon)| weapon.ammo() == 0 || life.uses[*slot] < weapon.ammo())
            .collect()
    }
}

pub fn shape(field: &Field<'_>, index: u16) -> Unit {
    field.armoury().shapes()[usize::from(index)]
}
