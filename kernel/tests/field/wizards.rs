//! Mages and spells for the tests of magic.

use crate::harness::*;
use crate::troops::*;
use crate::watching::*;
use wargauge_kernel::morale::full::field::{Play, *};
use wargauge_kernel::morale::full::*;

pub const WIZARD: Unit = CHAMPION.with_stat(Stat::Precision, 100);
/// It lives, never runs or tires, and outlasts any test.
pub const VICTIM: Unit = Unit::new(1, 50, 3)
    .with_hit_points(20_000)
    .with_stat(Stat::Encumbrance, 0);
pub const REAR: Orders = STAND.at(10, 11);

pub fn negating(amount: u16) -> Damage {
    Damage::new(amount).with_armour(Armour::Negating)
}

pub fn on_one(effect: FieldEffect) -> Source {
    Source::area(1, &[HitEffect::OnField(effect)]).on_one_unit()
}

pub fn granting(buff: Buff) -> Source {
    on_one(FieldEffect::Grant(Buffs::of(buff), 0))
}

/// A spell of the first level in Fire that never misses, and has no fatigue.
pub fn sure(parts: &[Source]) -> Casting<'static> {
    Casting::new(Cost::new(Path::Fire, 1, 0), keep(parts)).with_precision(Casting::NEVER_MISSES)
}

pub fn on_himself(buff: Buff) -> Casting<'static> {
    sure(&[granting(buff)]).with_range(0)
}

/// A mage of this level in Fire, with no encumbrance.
pub fn adept(level: u8) -> Mage {
    Mage::new(Levels::NONE.with(Path::Fire, level))
}

pub fn caster(squad: usize, script: &[Casting<'static>]) -> Caster<'static> {
    Caster::new(squad, adept(1), keep(script))
}

pub fn with_casters(field: Field<'static>, casters: &[Caster<'static>]) -> Field<'static> {
    field.with_casters(keep(casters)).unwrap()
}

/// A lone mage, who is unit 0, against a squad that stands.
pub fn against(target: Unit, caster: Caster<'static>) -> Field<'static> {
    with_casters(
        field(&[commander(WIZARD, STAND)], &[squad(target, STAND)]),
        &[caster],
    )
}

/// He casts one spell at it as the battle begins, and no more.
pub fn struck_by(parts: &[Source], target: Unit) -> Field<'static> {
    against(target, caster(0, &[]).opening_with(keep(&[sure(parts)])))
}

/// A commander under a buff, who is unit 0 and stands, and an enemy who comes for him.
pub fn buffed(buff: Buff, unit: Unit, enemy: Unit) -> Field<'static> {
    let field = field(&[commander(unit, STAND)], &[squad(enemy, FRONT)]);
    with_casters(field, &[caster(0, &[]).starting_with(Buffs::of(buff))])
}

/// Two armies, with sources that fall on the first.
pub fn under(
    sources: &[Source],
    left: &[Squad<'static>],
    right: &[Squad<'static>],
) -> Field<'static> {
    let armies = [
        Battle::new(RULES, keep(left), keep(sources)),
        Battle::new(RULES, keep(right), &[]),
    ];
    Field::new(armies.map(Result::unwrap), Armoury::new(WEAPONS, SHAPES)).unwrap()
}

/// Everyone, after so many rounds of a trial.
pub fn after(field: &Field<'_>, trial: u64, rounds: u32) -> Vec<Figure> {
    let mut slots = Slots::of(field);
    let mut play = Play::new(field, slots.lend()).unwrap();
    play.advance(rounds * ROUND, &mut dice_of(trial), |_| {});
    play.figures().collect()
}

/// What `read` makes of one unit after so many rounds, in each of 300 trials.
pub fn fates<T>(field: &Field<'_>, unit: usize, rounds: u32, read: impl Fn(Figure) -> T) -> Vec<T> {
    (0..300)
        .map(|trial| read(after(field, trial, rounds)[unit]))
        .collect()
}

pub fn is_dead(figure: Figure) -> bool {
    figure.status() == Status::Dead
}

/// The numbers of the spells that a mage casts.
pub fn steps_of(mage: u16, field: &Field<'_>, rounds: u32) -> Vec<u8> {
    seen(field, 1, rounds, |event| match event {
        Event::Cast { unit, step, .. } if unit == mage => Some(step),
        _ => None,
    })
}

/// The attack total of a damage roll on a unit, less the mean of its dice.
pub fn force_on(unit: u16) -> impl Fn(Event) -> Option<f64> {
    move |event| match event {
        Event::Damage { on, attack, .. } if on.unit == unit => Some(f64::from(attack) - DRN),
        _ => None,
    }
}

/// The chance that a DRN comes to just this.
pub fn chance_of_a_drn(total: i32) -> f64 {
    let open_die = |face: i32| 6f64.powi(-1 - (face - 1) / 5);
    (1..total)
        .map(|face| open_die(face) * open_die(total - face))
        .sum()
}

/// The chance that `lead` and a DRN are above a DRN.
pub fn chance_to_beat(lead: i32) -> f64 {
    let below = |total: i32| (2..total).map(chance_of_a_drn).sum::<f64>();
    (2..60)
        .map(|total| chance_of_a_drn(total) * below(total + lead))
        .sum()
}
