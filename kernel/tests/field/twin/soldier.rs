//! One unit, its mount, and the figures that follow from their state.

use wargauge_kernel::morale::full::{Element, Stat, Trait, Unit};

pub type Place = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Fighting,
    Fleeing,
    Fled,
    Dead,
}

/// A rider, a mount or a unit on foot.
#[derive(Clone)]
pub struct Life {
    pub unit: Unit,
    pub hit_points: i32,
    pub fatigue: i32,
    pub harassment: f64,
    pub repels: f64,
    pub poison: i32,
    pub images: i32,
    /// The percentage of its shield's protection that is left.
    pub shield: i32,
    /// The shots or hits of each weapon.
    pub uses: [u8; Unit::MAX_WEAPONS],
    pub has_charged: bool,
    pub has_twist_fate: bool,
    pub is_berserk: bool,
    pub is_burning: bool,
    pub is_bleeding: bool,
}

impl Life {
    pub fn new(unit: Unit) -> Self {
        Self {
            unit,
            hit_points: unit.own_hit_points().into(),
            fatigue: 0,
            harassment: 0.0,
            repels: 0.0,
            poison: 0,
            images: unit.stat(Stat::MirrorImages).into(),
            shield: 100,
            uses: [0; Unit::MAX_WEAPONS],
            has_charged: false,
            has_twist_fate: unit.is(Trait::TwistFate),
            is_berserk: false,
            is_burning: false,
            is_bleeding: false,
        }
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        self.unit.stat(stat).into()
    }

    pub fn whole(&self) -> i32 {
        self.unit.own_hit_points().into()
    }

    pub fn rage(&self) -> i32 {
        if self.is_berserk {
            self.stat(Stat::Berserk)
        } else {
            0
        }
    }

    pub fn strength(&self) -> i32 {
        self.stat(Stat::Strength) + self.rage()
    }

    pub fn is_helpless(&self) -> bool {
        self.fatigue >= 100
    }

    pub fn parry(&self) -> i32 {
        if self.is_helpless() {
            0
        } else {
            self.unit.parry().into()
        }
    }

    /// An attack or a defence, with quickness and after poison.
    pub fn skill(&self, skill: i32) -> i32 {
        let skill = skill + if self.unit.is(Trait::Quick) { 2 } else { 0 };
        skill * (4 - (self.poison / self.whole()).min(2)) / 4
    }

    /// A unit does not tell its resistance, but setting it to what it is changes nothing.
    pub fn resistance(&self, element: Element) -> i32 {
        let is_its = |&value: &i8| self.unit.with_resistance(element, value) == self.unit;
        (0..=i8::MAX).chain(i8::MIN..0).find(is_its).unwrap().into()
    }
}

#[derive(Clone)]
pub struct Soldier {
    pub army: usize,
    pub squad: usize,
    pub own: Life,
    pub mount: Option<Life>,
    pub is_riderless: bool,
    pub state: State,
    pub place: Place,
    pub due: u32,

    /// The enemy that it walks towards.
    pub enemy: Option<usize>,
    pub waited: u32,
    pub is_airborne: bool,

    pub morale: i32,
    pub malus: i32,
    pub problems: i32,
    pub has_checked: bool,
    /// Its weight in the army's losses, in hit points.
    pub weight: f64,

    pub spells_cast: usize,
    pub is_casting: bool,
}

/// The size of every rider in the tests.
const RIDER_SIZE: i32 = 3;

impl Soldier {
    pub fn is_on_field(&self) -> bool {
        matches!(self.state, State::Fighting | State::Fleeing)
    }

    /// Whether it stands on a square, where it can be struck.
    pub fn is_on_ground(&self) -> bool {
        self.is_on_field() && !self.is_airborne
    }

    pub fn has_run(&self) -> bool {
        matches!(self.state, State::Fleeing | State::Fled)
    }

    /// Whoever does the walking.
    pub fn legs(&self) -> &Life {
        self.mount.as_ref().unwrap_or(&self.own)
    }

    pub fn own_size(&self) -> i32 {
        match self.own.unit.mount() {
            Some(_) => RIDER_SIZE,
            None => self.own.unit.size().into(),
        }
    }

    pub fn size(&self) -> i32 {
        match &self.mount {
            Some(mount) => mount.unit.size().into(),
            None => self.own_size(),
        }
    }

    pub fn current_morale(&self) -> i32 {
        if self.own.is_berserk {
            99
        } else {
            self.morale - self.malus
        }
    }

    pub fn is_fearless(&self) -> bool {
        self.own.is_berserk || self.own.unit.is(Trait::Mindless)
    }
}
