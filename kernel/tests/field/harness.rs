//! Builds, samples and watches fields. What they borrow is leaked, so that a test reads as one expression.

use crate::troops::{CHAMPION, MAGE, SHAPES, WEAPONS};
use std::ops::Range;
use std::sync::LazyLock;
use wargauge_kernel::Error;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::*;
use wargauge_kernel::morale::full::{
    Battle, Company, Leader, Member, Order, Orders, Rules, Source, Squad, Unit,
};

pub const RULES: Rules = Rules::manual(Game::Dom6);
pub const ROUND: u32 = Field::TICKS_PER_ROUND;
/// The shortest time that a battle can be advanced by.
pub const MOMENT: u32 = 125;
/// The front of the deployment zone, from where the march is shortest.
pub const FRONT: Orders = Orders::NONE.at(27, 20);
pub const ATTACK: Orders = FRONT.with_order(Order::Attack);
/// A unit with no spells stands still under the order to cast.
pub const STAND: Orders = FRONT.with_order(Order::Cast);

pub fn keep<T: Clone>(items: &[T]) -> &'static [T] {
    items.to_vec().leak()
}

pub fn squad(unit: Unit, orders: Orders) -> Squad<'static> {
    Squad::new(keep(&[unit])).with_orders(orders)
}

pub fn commander(unit: Unit, orders: Orders) -> Squad<'static> {
    Squad::commander(Box::leak(Box::new([unit])), Leader::new(100)).with_orders(orders)
}

pub fn try_field(
    armies: [&[Squad<'static>]; 2],
    weapons: &[Weapon<'static>],
    shapes: &[Unit],
) -> Result<Field<'static>, Error> {
    let [left, right] = armies.map(|squads| Battle::new(RULES, keep(squads), &[]));
    Field::new([left?, right?], Armoury::new(keep(weapons), keep(shapes)))
}

/// Two armies with the usual armoury.
pub fn field(left: &[Squad<'static>], right: &[Squad<'static>]) -> Field<'static> {
    try_field([left, right], WEAPONS, SHAPES).unwrap()
}

/// One squad against another, both at the front and with no orders.
pub fn clash(left: Unit, right: Unit) -> Field<'static> {
    field(&[squad(left, FRONT)], &[squad(right, FRONT)])
}

/// The usual armoury, with one more weapon at [`EXTRA`].
pub fn armoury_with(weapon: Weapon<'static>) -> Armoury<'static> {
    Armoury::new(keep(&[WEAPONS, &[weapon]].concat()), SHAPES)
}

pub const EXTRA: u16 = WEAPONS.len() as u16;

/// An attacker with just this weapon, against a target that stands.
pub fn trial_of(weapon: Weapon<'static>, attacker: Unit, target: Unit) -> Field<'static> {
    let attacker = squad(attacker.with_weapons(&[EXTRA]), FRONT);
    let weapons = armoury_with(weapon).weapons();
    try_field([&[attacker], &[squad(target, STAND)]], weapons, SHAPES).unwrap()
}

/// A hit with these parts and no strength, by one who never misses or tires, on a target that stands.
pub fn hitting(parts: &[Source], target: Unit) -> Field<'static> {
    trial_of(touch(parts), CHAMPION, target)
}

pub fn touch(parts: &[Source]) -> Weapon<'static> {
    Weapon::melee(keep(parts), 0).with_strength(Strength::None)
}

/// Has the first commander cast a script, as a mage of the second level in Fire with three gems.
pub fn with_script(field: Field<'static>, script: &[Casting<'static>]) -> Field<'static> {
    let caster = Caster::new(0, MAGE, keep(script));
    field.with_casters(keep(&[caster])).unwrap()
}

pub fn assuming(field: Field<'static>, assumption: Assumption) -> Field<'static> {
    field.with_assumptions(Assumptions::USUAL.with(assumption, true))
}

pub struct Slots {
    pub members: Vec<Member>,
    pub bodies: Vec<Body>,
    pub companies: Vec<Company>,
    pub bands: Vec<Band>,
    pub kinds: Vec<Kind>,
    pub words: Vec<u16>,
}

impl Slots {
    pub fn of(field: &Field<'_>) -> Self {
        let needs = field.needs();
        Self {
            members: vec![Member::EMPTY; needs.units()],
            bodies: vec![Body::EMPTY; needs.units()],
            companies: vec![Company::EMPTY; needs.squads()],
            bands: vec![Band::EMPTY; needs.squads()],
            kinds: vec![Kind::EMPTY; needs.kinds()],
            words: vec![0; needs.words()],
        }
    }

    pub fn lend(&mut self) -> Memory<'_> {
        Memory {
            members: &mut self.members,
            bodies: &mut self.bodies,
            companies: &mut self.companies,
            bands: &mut self.bands,
            kinds: &mut self.kinds,
            words: &mut self.words,
        }
    }

    pub fn sample(&mut self, field: &Field<'_>, trials: Range<u64>) -> (Tally, Vec<Losses>) {
        let mut tally = Tally::EMPTY;
        let mut squads = vec![Losses::EMPTY; field.needs().squads()];
        field
            .sample(*SEED, trials, self.lend(), &mut tally, &mut squads)
            .unwrap();
        (tally, squads)
    }
}

/// No test may hang on one seed's luck. The variable `FIELD_SEED` tries another.
static SEED: LazyLock<u64> = LazyLock::new(|| variable_or("FIELD_SEED", 7));

pub fn sample(field: &Field<'_>, trials: u64) -> Tally {
    Slots::of(field).sample(field, 0..trials).0
}

pub fn deployment(field: &Field<'_>) -> Vec<Figure> {
    let mut slots = Slots::of(field);
    let play = Play::new(field, slots.lend()).unwrap();
    play.figures().collect()
}

pub fn dice_of(trial: u64) -> Generator {
    Generator::for_trial(*SEED, trial)
}

/// The number of trials in the variable `FIELD_TRIALS`, for a longer search than the usual one.
pub fn trials_or(usual: u64) -> u64 {
    variable_or("FIELD_TRIALS", usual)
}

fn variable_or(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}
