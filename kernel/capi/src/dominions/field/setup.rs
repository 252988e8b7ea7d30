//! Two armies, and the memory in which they fight.

use super::stock::{Labels, Stock};
use crate::dominions::army::{WgHost, rules};
use crate::dominions::mage::refuse;
use crate::dominions::troops::WgTroops;
use crate::failure::{Failure, Outcome};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{c_struct, optional, or_usual, read};
use crate::words::all_named;
use core::ffi::c_char;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::{
    self, Assumptions, Band, Body, Caster, Casting, Field, Kind,
};
use wargauge_kernel::morale::full::{Battle, Buffs, Company, HitEffect, Member, Rules, Source};

/// Two armies of Dominions 6, of up to 2,000 units each, that deploy, move and fight. Their squads are numbered from 0
/// through both armies, and so are their units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgField {
    /// `sizeof` this struct.
    pub size: u32,
    /// The army on the left. Its sources fall on itself. Required.
    pub first: *const WgHost,
    /// The army on the right. Required.
    pub second: *const WgHost,
    /// Not 0 if the first defends. In a stalemate, the attacker routs first.
    pub first_defends: WgFlag,
    /// Alternatives to the choices that no source settles: any of `even-strikes`, `fast-steps`, `single-steps`,
    /// `slow-flight`, `four-neighbours`, `nearest-enemy`, `squads-keep-pace`, `no-sidestep`, `morale-first`,
    /// `victims-alike`, `parry-stops-repel`, `repel-wins-ties`, `repel-penalty-lasts`, `riders-charge-alone`,
    /// `slow-trample`, `helpless-defend`, `deaths-are-no-wounds`, `only-dead-count`, `cornered-strike`,
    /// `aim-at-random`, `no-casting-in-melee`, `interruption-costs`, `casting-can-kill`.
    pub assumptions: WgWords,
    /// The rules of morale: `full`, `manual` or `classic`; null is `full`. Those for wounds and routs are always on.
    pub rules: *const c_char,
    /// Switches to turn on, as for an army that stands.
    pub rules_on: WgWords,
    /// Switches to turn off.
    pub rules_off: WgWords,
    /// The trials; 0 is 10,000.
    pub trials: u32,
    /// The seed of the trials or the play.
    pub seed: u64,
    /// The units that spells summon, raise or turn others into. Room for those who are summoned is numbered after both armies.
    pub shapes: *const WgTroops,
    /// How many there are.
    pub shape_count: u32,
    /// Lowers the summoned units that an army has room for at once, to save memory; 0 leaves 150 for each summoner.
    pub most_summons: i32,
}
c_struct!(WgField);

pub(super) unsafe fn assumptions(list: WgWords) -> Outcome<Assumptions> {
    let mut assumptions = Assumptions::USUAL;
    for assumption in unsafe { all_named("an assumption", list) }? {
        assumptions = assumptions.with(assumption?, true);
    }
    Ok(assumptions)
}

impl WgField {
    pub(super) unsafe fn field<'m>(
        self,
        memory: &mut Memory<'m>,
    ) -> Outcome<(Field<'m>, Labels<'m>)> {
        let rules = unsafe { rules(Game::Dom6, self.rules, self.rules_on, self.rules_off) }?;
        let hosts = unsafe { [read(self.first)?, read(self.second)?] };
        let mut stock = Stock::sized_by(memory, rules, |stock, memory| {
            unsafe { stock.begin_with(memory, self.shapes, self.shape_count) }?;
            unsafe { armies(memory, rules, hosts, stock) }.map(drop)
        })?;
        unsafe { stock.begin_with(memory, self.shapes, self.shape_count) }?;
        let armies = unsafe { armies(memory, rules, hosts, &mut stock) }?;
        let (armoury, labels) = stock.finish();
        let casters = unsafe { casters(memory, rules, hosts) }?;
        let of_weapons = armoury.weapons().iter().flat_map(|weapon| weapon.parts());
        let of_armies = armies.iter().flat_map(|army| army.sources());
        let of_mages = casters.iter().flat_map(parts);
        check_shapes(
            of_weapons.chain(of_armies).chain(of_mages),
            self.shape_count,
        )?;
        check_scripts(&armies, casters)?;
        let field = Field::new(armies, armoury)?
            .with_casters(casters)?
            .with_assumptions(unsafe { assumptions(self.assumptions) }?)
            .with_most_summons(or_usual("most_summons", self.most_summons, i32::MAX)?)
            .with_first_defending(self.first_defends != 0);
        Ok((field, labels))
    }
}

unsafe fn armies<'m>(
    memory: &mut Memory<'m>,
    rules: Rules,
    [first, second]: [WgHost; 2],
    stock: &mut Stock<'m>,
) -> Outcome<[Battle<'m>; 2]> {
    let mut army = |host: WgHost| unsafe {
        host.battle(memory, rules, &mut |memory, troops| {
            stock.recruit(memory, troops)
        })
    };
    Ok([army(first)?, army(second)?])
}

/// The mages of two armies, whose squads have been checked.
unsafe fn casters<'m>(
    memory: &mut Memory<'m>,
    rules: Rules,
    hosts: [WgHost; 2],
) -> Outcome<&'m [Caster<'m>]> {
    let squads = hosts.iter().flat_map(|host| {
        (0..host.squad_count as usize).map(|index| host.squads.wrapping_add(index))
    });
    let mut casters = memory.stack(squads.clone().count())?;
    for (index, squad) in squads.enumerate() {
        let squad = unsafe { read(squad) }?;
        if let Some(mage) = unsafe { optional(squad.mage) }? {
            let blessing = unsafe { read(squad.units)?.blessing(memory) }?;
            casters.push(unsafe { mage.caster(memory, rules, index, blessing) }?);
        }
    }
    Ok(casters.finish())
}

/// Every part of every spell that a mage may cast.
fn parts<'m>(caster: &Caster<'m>) -> impl Iterator<Item = &'m Source> + use<'m> {
    let lists = [caster.script(), caster.openings(), caster.known()];
    let castings = lists.into_iter().flatten();
    castings
        .flat_map(|casting| core::iter::once(casting).chain(casting.by_extra_levels()))
        .flat_map(Casting::parts)
}

/// The armoury has mounts and next shapes after the field's own, which no effect may name.
fn check_shapes<'s>(sources: impl Iterator<Item = &'s Source>, count: u32) -> Outcome<()> {
    for effect in sources.flat_map(Source::effects) {
        if let HitEffect::OnField(effect) = effect
            && effect
                .shape()
                .is_some_and(|index| u32::from(index) >= count)
        {
            return Err(Failure::Value("a field effect's shape"));
        }
    }
    Ok(())
}

/// Refuses a script that its mage could not cast even with all that may come to cover the field, and his fellows as slaves.
fn check_scripts(armies: &[Battle<'_>; 2], casters: &[Caster<'_>]) -> Outcome<()> {
    let of_armies = armies.iter().flat_map(|army| army.sources());
    let everywhere = of_armies
        .chain(casters.iter().flat_map(parts))
        .filter(|part| matches!(part.squares(), None | Some(Source::BATTLEFIELD)))
        .fold(Buffs::NONE, |all, part| all.and(part.buffs()));
    let is_first = |caster: &Caster<'_>| caster.squad() < armies[0].squads().len();
    casters.iter().try_for_each(|caster| {
        let friends = casters
            .iter()
            .filter(|other| is_first(other) == is_first(caster));
        refuse(caster.fault(everywhere, friends.count().saturating_sub(1) as u32))
    })
}

/// The slots that a field needs.
pub(super) fn slots<'m>(memory: &mut Memory<'m>, field: &Field<'_>) -> Outcome<field::Memory<'m>> {
    let needs = field.needs();
    Ok(field::Memory {
        members: memory.filled(needs.units(), Member::EMPTY)?,
        bodies: memory.filled(needs.units(), Body::EMPTY)?,
        companies: memory.filled(needs.squads(), Company::EMPTY)?,
        bands: memory.filled(needs.squads(), Band::EMPTY)?,
        kinds: memory.filled(needs.kinds(), Kind::EMPTY)?,
        words: memory.filled(needs.words(), 0)?,
    })
}
