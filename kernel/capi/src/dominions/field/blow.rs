//! The exact odds of one swing or shot.

use super::setup::assumptions;
use super::stock::Stock;
use crate::call::{WgContext, call};
use crate::dominions::troops::WgTroops;
use crate::failure::{Outcome, WgStatus};
use crate::fields::WgWords;
use crate::memory::Memory;
use crate::reading::{c_struct, narrow, read};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Blow;
use wargauge_kernel::morale::full::{Rules, Unit};

/// One swing or shot between two fresh units of Dominions 6, by the first part of its weapon. A swing has its charge.
/// A shot is taken to land in the target's square, which is full of its like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBlow {
    /// `sizeof` this struct.
    pub size: u32,
    /// Who strikes. Required.
    pub attacker: *const WgTroops,
    /// The index of its weapon, from 0. Its mount's follow its own.
    pub weapon: i32,
    /// Who is struck. Required.
    pub target: *const WgTroops,
    /// As on a field.
    pub assumptions: WgWords,
}
c_struct!(WgBlow);

/// What a blow does to one victim, if it is neither awed nor repelled. Its misses are counted in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgVictim {
    /// `sizeof` this struct.
    pub size: u32,
    /// The chance that it hits past any shield.
    pub clean: f64,
    /// That it hits the shield, whose protection then counts too. A parried missile is a miss.
    pub shield: f64,
    /// That it does damage.
    pub harm: f64,
    /// That it kills.
    pub kill: f64,
    /// The average damage.
    pub mean_damage: f64,
    /// The average share of the victim's hit points that it takes.
    pub mean_share: f64,
}
c_struct!(WgVictim);

/// The exact odds of a blow.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBlowOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// The chance that awe stops it.
    pub awed: f64,
    /// That a repel stops it, if awe has not.
    pub repelled: f64,
    /// That it goes to the target's mount. An area strikes both.
    pub mount_chance: f64,
    /// What it does if it goes to the target, and then if it goes to any mount.
    pub victims: *const WgVictim,
    /// How many there are.
    pub victim_count: u32,
}
c_struct!(WgBlowOdds);

/// The exact odds of any weapon against any unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_blow_solve(
    context: *mut WgContext,
    scenario: *const WgBlow,
    result: *mut WgBlowOdds,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.solve(memory)) }
}

impl WgBlow {
    unsafe fn units<'m>(
        self,
        stock: &mut Stock<'m>,
        memory: &mut Memory<'m>,
    ) -> Outcome<[Unit; 2]> {
        let mut unit = |troops| unsafe { stock.recruit(memory, read(troops)?) };
        Ok([unit(self.attacker)?, unit(self.target)?])
    }

    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgBlowOdds> {
        let mut stock = Stock::sized_by(memory, Rules::full(Game::Dom6), |stock, memory| {
            unsafe { self.units(stock, memory) }.map(drop)
        })?;
        let [attacker, target] = unsafe { self.units(&mut stock, memory) }?;
        let (armoury, _) = stock.finish();
        let nth = narrow("weapon", self.weapon)?;
        let assumptions = unsafe { assumptions(self.assumptions) }?;
        let blow = Blow::new(&armoury, &attacker, nth, &target, assumptions)?;
        let victims = memory.gather(|| {
            [Some(blow), blow.on_mount()]
                .into_iter()
                .flatten()
                .map(victim)
        })?;
        Ok(WgBlowOdds {
            size: 0,
            awed: blow.awed(),
            repelled: blow.repelled(),
            mount_chance: blow.mount_chance(),
            victims: victims.as_ptr(),
            victim_count: victims.len() as u32,
        })
    }
}

fn victim(blow: Blow) -> WgVictim {
    WgVictim {
        size: size_of::<WgVictim>() as u32,
        clean: blow.clean(),
        shield: blow.shield(),
        harm: blow.odds().harm(),
        kill: blow.odds().kill(),
        mean_damage: blow.odds().mean_damage(),
        mean_share: blow.odds().mean_share(),
    }
}
