//! The odds of army rules that are rolled for: Blessings of Khorne, and rituals.

use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::memory::Memory;
use crate::reading::{array, c_struct, narrow, narrowed, or_usual, read};
use wargauge_kernel::army_rules::{Blessing, BlessingRoll, Channel, Hand, Policy, Ritual};

/// The price of a blessing. Warp Blades is a pair from 5, or a triple from 2.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBlessing {
    /// `sizeof` this struct.
    pub size: u32,
    /// The lowest face of a pair that pays; 0 is none.
    pub pair_from: i32,
    /// The lowest face of a triple that pays; 0 is none.
    pub triple_from: i32,
}

/// A round's roll for blessings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBlessings {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many dice; 0 is 8.
    pub dice: i32,
    /// Up to six blessings, the most wanted first. Required.
    pub prefer: *const WgBlessing,
    /// How many there are.
    pub prefer_count: u32,
    /// How many dice can be rolled again, with best play.
    pub rerolls: i32,
    /// A first roll, for `wg_blessings_keep`.
    pub faces: *const u32,
    /// How many there are.
    pub face_count: u32,
    /// Not 0 to re-roll by a rule of thumb, and not with best play.
    pub simple: WgFlag,
}
c_struct!(WgBlessings);

/// The exact odds of blessings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBlessingOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of `active`.
    pub count: u32,
    /// The chance that the first two are both bought.
    pub both: f64,
    /// The chance of each, in order of preference. Its length is `count`.
    pub active: *const f64,
}

/// What to keep of a first roll for blessings, and the odds that follow.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgKept {
    /// `sizeof` this struct.
    pub size: u32,
    /// The dice to keep. The rest are rolled again.
    pub faces: *const u32,
    /// How many there are.
    pub face_count: u32,
    /// The chance of each blessing, in order of preference.
    pub chances: *const f64,
    /// How many there are.
    pub chance_count: u32,
    /// The chance that the first two are both bought.
    pub both: f64,
}
c_struct!(WgKept);

/// A ritual's test.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgRitual {
    /// `sizeof` this struct.
    pub size: u32,
    /// The total that casts it. Required.
    pub warp_charge: i32,
    /// The total that boosts it, or 0 if none does. Required.
    pub boosted_at: i32,
    /// The caster's bonus.
    pub bonus: i32,
    /// When a third die is added: 0 never, 1 if two fall short, 2 always.
    pub channel: i32,
}

/// The exact odds of a ritual.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgRitualOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// That it is cast, boosted or not.
    pub cast: f64,
    /// That it is boosted.
    pub boosted: f64,
    /// That channelling hurts the caster's unit.
    pub hurt: f64,
}
c_struct!(WgBlessing, WgBlessingOdds, WgRitual, WgRitualOdds);

impl WgBlessing {
    fn blessing(self) -> Outcome<Blessing> {
        const NO_FACE: i32 = 7;
        let face = |what, face: i32| {
            if face > 6 {
                Err(Failure::Value(what))
            } else {
                or_usual(what, face, NO_FACE)
            }
        };
        Ok(Blessing::new(
            face("pair_from", self.pair_from)?,
            face("triple_from", self.triple_from)?,
        ))
    }
}

impl WgBlessings {
    unsafe fn roll<'m>(self, memory: &mut Memory<'m>) -> Outcome<BlessingRoll<'m>> {
        let prefer = unsafe {
            array(memory, self.prefer, self.prefer_count, |_, price| {
                price.blessing()
            })
        }?;
        let policy = if self.simple != 0 {
            Policy::Simple
        } else {
            Policy::Best
        };
        Ok(BlessingRoll::new(or_usual("dice", self.dice, 8)?, prefer)?
            .with_rerolls(narrow("rerolls", self.rerolls)?, policy))
    }

    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgBlessingOdds> {
        let roll = unsafe { self.roll(memory) }?;
        let odds = roll.solve(memory.filled(roll.memory_needed(), 0.0)?)?;
        let active = memory.list(roll.preference().len(), |_, index| Ok(odds.active(index)))?;
        Ok(WgBlessingOdds {
            size: 0,
            count: self.prefer_count,
            both: odds.both(),
            active: active.as_ptr(),
        })
    }

    unsafe fn keep(self, memory: &mut Memory<'_>) -> Outcome<WgKept> {
        let roll = unsafe { self.roll(memory) }?;
        let hand = Hand::of(unsafe { narrowed(memory, "faces", self.faces, self.face_count) }?)?;
        let (kept, odds) = roll.keep(hand, memory.filled(roll.memory_needed(), 0.0)?)?;
        let chances = memory.list(roll.preference().len(), |_, index| Ok(odds.active(index)))?;
        Ok(WgKept {
            size: 0,
            faces: memory.gather(|| kept.faces().map(u32::from))?.as_ptr(),
            face_count: kept.size() as u32,
            chances: chances.as_ptr(),
            chance_count: self.prefer_count,
            both: odds.both(),
        })
    }
}

/// The exact odds of Blessings of Khorne.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_blessings_solve(
    context: *mut WgContext,
    scenario: *const WgBlessings,
    result: *mut WgBlessingOdds,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.solve(memory)) }
}

/// Which dice of a first roll for blessings to keep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_blessings_keep(
    context: *mut WgContext,
    scenario: *const WgBlessings,
    result: *mut WgKept,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.keep(memory)) }
}

/// The exact odds of a ritual's test.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_ritual_solve(
    context: *mut WgContext,
    scenario: *const WgRitual,
    result: *mut WgRitualOdds,
) -> WgStatus {
    unsafe {
        call(context, result, |_| {
            let ritual = read(scenario)?;
            let channel = match ritual.channel {
                0 => Channel::Never,
                1 => Channel::IfShort,
                2 => Channel::Always,
                _ => return Err(Failure::Value("channel")),
            };
            let warp_charge = narrow("warp_charge", ritual.warp_charge)?;
            let boosted_at = or_usual("boosted_at", ritual.boosted_at, u8::MAX.into())?;
            let bonus = narrow("bonus", ritual.bonus)?;
            let odds = Ritual::new(warp_charge, boosted_at)
                .with_bonus(bonus)
                .odds(channel);
            Ok(WgRitualOdds {
                size: 0,
                cast: odds.cast,
                boosted: odds.boosted,
                hurt: odds.hurt,
            })
        })
    }
}
