//! What buffs add to a weapon's hit.

use crate::morale::full::field::Weapon;
use crate::morale::full::{
    Armour, Avoidance, Buff, Buffs, Condition, Damage, Edge, Element, HitEffect, Source,
};

const OF_WEAPONS: Buffs = Buffs::of(Buff::SharpWeapons)
    .with(Buff::ShatteringWeapons)
    .with(Buff::FlamingArrows)
    .with(Buff::PoisonArrows);
const FLAME: Source = Source::blow(
    Damage::new(8)
        .with_armour(Armour::Piercing)
        .with_element(Element::Fire),
);
const VENOM: Source = Source::blow(
    Damage::new(5)
        .with_armour(Armour::Negating)
        .with_element(Element::Poison),
)
.after_wound();
const SHOCK: Source = Source::area(1, &[HitEffect::Inflict(Condition::Stunned)])
    .on_one_unit()
    .avoided_by(Avoidance::SizeAndStrength(13));

/// Lends out a weapon's parts as they are under its owner's buffs.
#[inline]
pub(crate) fn with_buffed_parts<T>(
    weapon: &Weapon<'_>,
    buffs: Buffs,
    strike: impl FnOnce(&[Source]) -> T,
) -> T {
    if buffs.without(OF_WEAPONS) == buffs {
        return strike(weapon.parts());
    }
    with_changed_parts(weapon, buffs, strike)
}

#[cold]
#[inline(never)]
fn with_changed_parts<T>(
    weapon: &Weapon<'_>,
    buffs: Buffs,
    strike: impl FnOnce(&[Source]) -> T,
) -> T {
    let Some((&first, later)) = weapon.parts().split_first() else {
        return strike(&[]);
    };
    let mut first = first;
    let damage = first.damage().filter(|_| first.strikes_one_unit);
    let has = |edge: Edge| damage.is_some_and(|damage| damage.has_edge(edge));
    let is_missile = weapon.is_missile() && damage.is_some();
    let is_sharpened = buffs.has(Buff::SharpWeapons) && (has(Edge::Slash) || has(Edge::Pierce));
    if let Some(damage) = damage.filter(|damage| is_sharpened && damage.armour().is_none()) {
        first = first.with_damage(damage.with_armour(Armour::Piercing));
    }
    let shatters = buffs.has(Buff::ShatteringWeapons) && (has(Edge::Slash) || has(Edge::Blunt));
    let burns = buffs.has(Buff::FlamingArrows)
        && is_missile
        && damage.is_some_and(|damage| damage.is_mundane());
    // What needs a wound stays next to the hit that makes it.
    let needs_wound = |part: &&Source| part.needs_wound && part.strikes_one_unit;
    let parts = [first]
        .into_iter()
        .chain((buffs.has(Buff::PoisonArrows) && is_missile).then_some(VENOM))
        .chain(later.iter().take_while(needs_wound).copied())
        .chain(shatters.then_some(SHOCK))
        .chain(burns.then_some(FLAME))
        .chain(later.iter().skip_while(needs_wound).copied());
    let mut all = heapless::Vec::<Source, { Weapon::MAX_PARTS + 3 }>::new();
    for part in parts {
        if all.push(part).is_err() {
            break;
        }
    }
    strike(&all)
}
