//! The state of a battle in progress, as plain numbers.

use crate::memory::claim;
use crate::{Cause, Error};
use core::ops::RangeInclusive;

/// A saved [`Fight`](crate::phase::Fight) or [`Play`](crate::morale::full::Play), in any storage of
/// words: an array, a slice or a `Vec`. It holds neither the battle's description nor the generator.
///
/// Every later release restores it. With the feature `serde`, it is saved as its words are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Snapshot<W>(W);

impl<W: AsRef<[u32]>> Snapshot<W> {
    /// Takes the words of an earlier snapshot. They are checked when it is restored.
    pub const fn from_words(words: W) -> Self {
        Self(words)
    }

    /// Its words, to keep anywhere.
    pub fn words(&self) -> &[u32] {
        self.0.as_ref()
    }

    /// Starts to read it, if its first word is the tag of this format.
    pub(crate) fn reader(&self, tag: u32) -> Result<Reader<'_>, Error> {
        let mut reader = Reader(self.words().iter());
        reader.within(tag..=tag)?;
        Ok(reader)
    }
}

impl<W: AsMut<[u32]>> Snapshot<W> {
    /// Writes a format's tag, and then lets `write` fill the rest of so many words.
    pub(crate) fn write(
        mut words: W,
        needed: usize,
        tag: u32,
        write: impl FnOnce(&mut Writer<'_>),
    ) -> Result<Self, Error> {
        let mut writer = Writer(claim(words.as_mut(), needed)?.iter_mut());
        writer.put([tag]);
        write(&mut writer);
        Ok(Self(words))
    }
}

pub(crate) struct Writer<'w>(core::slice::IterMut<'w, u32>);

impl Writer<'_> {
    pub(crate) fn put<const COUNT: usize>(&mut self, words: [u32; COUNT]) {
        for (word, slot) in words.into_iter().zip(&mut self.0) {
            *slot = word;
        }
    }
}

#[derive(Clone)]
pub(crate) struct Reader<'w>(core::slice::Iter<'w, u32>);

impl Reader<'_> {
    /// The next word, which must be in a range.
    pub(crate) fn within(&mut self, range: RangeInclusive<u32>) -> Result<u32, Error> {
        let word = self.0.next().filter(|word| range.contains(word));
        word.copied().ok_or(Cause::UnfitSnapshot.error())
    }

    pub(crate) fn any(&mut self) -> Result<u32, Error> {
        self.within(0..=u32::MAX)
    }

    /// The next word as a signed number, which must be in a range.
    pub(crate) fn signed(&mut self, range: RangeInclusive<i32>) -> Result<i32, Error> {
        let number = self.any()?.cast_signed();
        range
            .contains(&number)
            .then_some(number)
            .ok_or(Cause::UnfitSnapshot.error())
    }
}
