//! Shares out the caller's memory.

use crate::failure::{Failure, Outcome};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// The strictest alignment of anything stored.
const ALIGNMENT: usize = 16;

pub(crate) struct Memory<'m> {
    start: *mut u8,
    size: usize,
    used: usize,
    lifetime: PhantomData<&'m mut [u8]>,
}

impl<'m> Memory<'m> {
    /// `start` must be null, or lead to `size` bytes that nothing else uses during `'m`.
    pub(crate) unsafe fn new(start: *mut u8, size: usize) -> Self {
        // The bytes before the first aligned address are skipped.
        let used = start.addr().wrapping_neg() % ALIGNMENT;
        Self {
            start,
            size: if start.is_null() { 0 } else { size },
            used,
            lifetime: PhantomData,
        }
    }

    /// Room for `count` values, each made from its index.
    pub(crate) fn list<T>(
        &mut self,
        count: usize,
        mut make: impl FnMut(&mut Self, usize) -> Outcome<T>,
    ) -> Outcome<&'m mut [T]> {
        const { assert!(align_of::<T>() <= ALIGNMENT && !core::mem::needs_drop::<T>()) };
        if count == 0 {
            return Ok(&mut []);
        }
        let bytes = count.saturating_mul(size_of::<T>());
        let padded = bytes.saturating_add(ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        let end = self.used.saturating_add(padded);
        if end > self.size {
            // The next block may be aligned worse than this one.
            return Err(Failure::Memory(end.saturating_add(ALIGNMENT)));
        }
        // SAFETY: the range is aligned, inside the caller's block, and handed out only this once.
        let first = unsafe { self.start.add(self.used) }.cast::<T>();
        self.used = end;
        for index in 0..count {
            let value = make(self, index)?;
            // SAFETY: as above.
            unsafe { first.add(index).write(value) };
        }
        // SAFETY: every value has been written.
        Ok(unsafe { core::slice::from_raw_parts_mut(first, count) })
    }

    pub(crate) fn filled<T: Copy>(&mut self, count: usize, value: T) -> Outcome<&'m mut [T]> {
        self.list(count, |_, _| Ok(value))
    }

    pub(crate) fn keep<T: Copy>(&mut self, value: T) -> Outcome<&'m T> {
        self.filled(1, value)?
            .first()
            .ok_or(Failure::Value("a list"))
    }

    /// Room for up to `most` values, which come one at a time.
    pub(crate) fn stack<T>(&mut self, most: usize) -> Outcome<Stack<'m, T>> {
        let slots = self.list(most, |_, _| Ok(MaybeUninit::uninit()))?;
        Ok(Stack { slots, length: 0 })
    }

    /// Keeps the items of an iterator, which is made twice: once to count them.
    pub(crate) fn gather<I: Iterator>(&mut self, items: impl Fn() -> I) -> Outcome<&'m [I::Item]> {
        let mut stack = self.stack(items().count())?;
        items().for_each(|item| stack.push(item));
        Ok(stack.finish())
    }

    /// The memory that is left, for work whose room is free again afterwards.
    pub(crate) fn scratch(&mut self) -> Memory<'_> {
        Memory {
            lifetime: PhantomData,
            ..*self
        }
    }

    pub(crate) fn collect<T: Copy>(
        &mut self,
        mut items: impl Iterator<Item = Outcome<T>> + Clone,
    ) -> Outcome<&'m mut [T]> {
        self.list(items.clone().count(), |_, _| {
            items.next().unwrap_or(Err(Failure::Value("a list")))
        })
    }
}

/// A list that grows in the room that was set aside for it.
pub(crate) struct Stack<'m, T> {
    slots: &'m mut [MaybeUninit<T>],
    length: usize,
}

impl<'m, T> Stack<'m, T> {
    /// Does nothing when it is full.
    pub(crate) fn push(&mut self, value: T) {
        if let Some(slot) = self.slots.get_mut(self.length) {
            slot.write(value);
            self.length += 1;
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.length == self.slots.len()
    }

    pub(crate) fn items(&self) -> &[T] {
        // SAFETY: so many slots have been written.
        unsafe { core::slice::from_raw_parts(self.slots.as_ptr().cast(), self.length) }
    }

    pub(crate) fn finish(self) -> &'m mut [T] {
        // SAFETY: so many slots have been written.
        unsafe { core::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.length) }
    }
}
