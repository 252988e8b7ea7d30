use crate::{Cause, Error};
use core::convert::Infallible;
use rand_core::TryRng;

/// Dice that were rolled on a table, in place of a generator. Each draw takes the next die.
///
/// A die stands for any whose sides divide its own, so a D6 is read as a D3 by halving it. Attacks,
/// dice expressions and phase battles draw only dice, in the order of their events. Dominions also
/// draws chances, which a die with many sides can stand for.
///
/// ```
/// use wargauge_kernel::attack::{Model, Unit, Volley, Weapon};
/// use wargauge_kernel::dice::{Amount, TableDice};
///
/// let gun = [Weapon::ranged(Amount::fixed(2), 3, Amount::fixed(4), 0, Amount::fixed(1))];
/// let squad = [Model::new(5, 4, 3, 1)];
/// // Two hit rolls, the wound roll of the one that hit, and its save.
/// let mut dice = TableDice::new(&[5, 1, 4, 2]);
/// let losses = Volley::new(&gun, Unit::new(&squad)).play(&mut dice, |_| {})?;
/// assert_eq!((losses.slain, dice.used()?), (1, 4));
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableDice<'a> {
    faces: &'a [u32],
    sides: &'a [u32],
    drawn: usize,
}

impl<'a> TableDice<'a> {
    /// The faces of some six-sided dice, in order.
    pub const fn new(faces: &'a [u32]) -> Self {
        Self {
            faces,
            sides: &[],
            drawn: 0,
        }
    }

    /// Sets the sides of the first dice. The rest have six.
    pub const fn with_sides(self, sides: &'a [u32]) -> Self {
        Self { sides, ..self }
    }

    /// How many dice have been drawn. Ask this before trusting what was rolled with them.
    ///
    /// # Errors
    /// If they ran out, so that the rest were taken as ones, or if one shows a face that it lacks.
    pub fn used(&self) -> Result<usize, Error> {
        let mut drawn = self.faces.iter().enumerate().take(self.drawn);
        if drawn.any(|(index, face)| !(1..=self.sides_of(index)).contains(face)) {
            return Err(Cause::UnfitFace.error());
        }
        if self.drawn > self.faces.len() {
            return Err(Cause::TooFewDice.error());
        }
        Ok(self.drawn)
    }

    fn sides_of(&self, index: usize) -> u32 {
        self.sides.get(index).copied().unwrap_or(6)
    }

    /// The middle of the bits that [`die`](super::die) reads as the next face.
    fn draw(&mut self) -> u64 {
        let below = self
            .faces
            .get(self.drawn)
            .map_or(0, |face| face.saturating_sub(1));
        let width = u64::MAX / u64::from(self.sides_of(self.drawn)).max(1);
        self.drawn = self.drawn.saturating_add(1);
        width.saturating_mul(below.into()).saturating_add(width / 2)
    }
}

impl TryRng for TableDice<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        super::FromFn::new(|| self.draw()).try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.draw())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        super::FromFn::new(|| self.draw()).try_fill_bytes(bytes)
    }
}
