//! Dice from a table, in place of a seed's.

use crate::failure::Outcome;
use crate::memory::Memory;
use crate::reading::{c_struct, numbers, optional};
use core::convert::Infallible;
use wargauge_kernel::dice::{Generator, TableDice};
use wargauge_kernel::rand_core::TryRng;

/// Dice that were rolled on a table. Too few is an error, and so is a face that a die lacks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgTable {
    /// `sizeof` this struct.
    pub size: u32,
    /// What they showed, in the order in which they are needed. Required.
    pub faces: *const u32,
    /// How many there are.
    pub face_count: u32,
    /// The sides of the first dice. The rest have six. A face is scaled to the die that is needed, as a D6 is to a D3.
    pub sides: *const u32,
    /// How many there are.
    pub side_count: u32,
}
c_struct!(WgTable);

impl WgTable {
    pub(crate) unsafe fn dice<'m>(self, memory: &mut Memory<'m>) -> Outcome<TableDice<'m>> {
        let faces = unsafe { numbers(memory, "faces", self.faces, self.face_count) }?;
        let sides = unsafe { numbers(memory, "sides", self.sides, self.side_count) }?;
        Ok(TableDice::new(faces).with_sides(sides))
    }
}

#[derive(Clone)]
pub(crate) enum Dice<'m> {
    Seeded(Generator),
    Table(TableDice<'m>),
}

impl<'m> Dice<'m> {
    /// The table's dice, or the generator if there is no table.
    pub(crate) unsafe fn new(
        memory: &mut Memory<'m>,
        table: *const WgTable,
        generator: Generator,
    ) -> Outcome<Self> {
        Ok(match unsafe { optional(table) }? {
            Some(table) => Self::Table(unsafe { table.dice(memory) }?),
            None => Self::Seeded(generator),
        })
    }

    pub(crate) fn used(&self) -> Outcome<u32> {
        match self {
            Self::Seeded(_) => Ok(0),
            Self::Table(dice) => Ok(dice.used()? as u32),
        }
    }

    fn source(&mut self) -> &mut dyn TryRng<Error = Infallible> {
        match self {
            Self::Seeded(generator) => generator,
            Self::Table(dice) => dice,
        }
    }
}

impl TryRng for Dice<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.source().try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.source().try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.source().try_fill_bytes(bytes)
    }
}
