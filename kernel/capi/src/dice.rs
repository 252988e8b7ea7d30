//! Dice expressions.

use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::reading::{c_struct, read, text};
use crate::table::WgTable;
use core::ffi::c_char;
use wargauge_kernel::dice::{Expression, Generator};

/// The exact odds of every value of an expression.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgDistribution {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many odds there are.
    pub count: u32,
    /// The value of the first.
    pub lowest: i64,
    /// The average.
    pub mean: f64,
    /// The variance.
    pub variance: f64,
    /// The chance of `lowest`, of one more, and so on. Its length is `count`.
    pub odds: *const f64,
}

/// One roll of an expression.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgRoll {
    /// `sizeof` this struct.
    pub size: u32,
    /// What was rolled.
    pub value: i64,
}
c_struct!(WgDistribution, WgRoll);

unsafe fn parse<'a>(expression: *const c_char) -> Outcome<Expression<'a>> {
    if expression.is_null() {
        return Err(Failure::Null("the expression"));
    }
    Expression::parse(unsafe { text("the expression's UTF-8", expression) }?)
        .map_err(|error| Failure::Kernel(error.into()))
}

/// The exact odds of an expression such as `2d6 + 1`, `drn` or `4d6kh3`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_dice_solve(
    context: *mut WgContext,
    expression: *const c_char,
    result: *mut WgDistribution,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let expression = parse(expression)?;
            let solved = expression.solve(memory.filled(expression.memory_needed(), 0.0)?)?;
            let count = solved.odds().len() as u32;
            let odds = solved.odds().as_ptr();
            Ok(WgDistribution {
                size: 0,
                count,
                lowest: solved.lowest(),
                mean: solved.mean(),
                variance: solved.variance(),
                odds,
            })
        })
    }
}

/// Rolls an expression. Each seed gives a roll of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_dice_roll(
    context: *mut WgContext,
    expression: *const c_char,
    seed: u64,
    result: *mut WgRoll,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let expression = parse(expression)?;
            let memory = memory.filled(expression.roll_memory_needed(), 0.0)?;
            let value = expression.roll(&mut Generator::new(seed), memory)?;
            Ok(WgRoll { size: 0, value })
        })
    }
}

/// Works out an expression from dice that were rolled on a table. It must give the sides of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_dice_read(
    context: *mut WgContext,
    expression: *const c_char,
    table: *const WgTable,
    result: *mut WgRoll,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let expression = parse(expression)?;
            let table = read(table)?;
            if table.side_count != table.face_count {
                return Err(Failure::Value("a table without the sides of every die"));
            }
            let mut dice = table.dice(memory)?;
            let value = expression.roll(
                &mut dice,
                memory.filled(expression.roll_memory_needed(), 0.0)?,
            )?;
            dice.used()?;
            Ok(WgRoll { size: 0, value })
        })
    }
}
