//! In C a unit points to its weapons, its mount and its other shapes. The kernel has them in an armoury, by index.

use crate::dominions::troops::WgTroops;
use crate::failure::{Failure, Outcome};
use crate::memory::Memory;
use crate::reading::{optional, read};
use wargauge_kernel::morale::full::field::{Armoury, Weapon};
use wargauge_kernel::morale::full::{Blessing, Rules, Source, Unit};

/// How deep mounts and next shapes may go. It also stops a shape that points back to itself.
const DEEPEST: u8 = 16;

/// Items that are numbered as they come. Those that it has no room for are only counted.
struct Shelf<'m, T> {
    items: &'m mut [T],
    /// The number by which C knows each item.
    labels: &'m mut [u8],
    count: u16,
}

impl<'m, T: Copy> Shelf<'m, T> {
    fn new(memory: &mut Memory<'m>, room: u16, filler: T) -> Outcome<Self> {
        Ok(Self {
            items: memory.filled(room.into(), filler)?,
            labels: memory.filled(room.into(), 0)?,
            count: 0,
        })
    }

    fn reserve(&mut self) -> Outcome<u16> {
        let index = self.count;
        let too_many = Failure::Value("the number of weapons or shapes");
        self.count = index.checked_add(1).ok_or(too_many)?;
        Ok(index)
    }

    fn put(&mut self, index: u16, item: T, label: u8) {
        let mut places = self.items.iter_mut().zip(self.labels.iter_mut());
        if let Some(place) = places.nth(index.into()) {
            (*place.0, *place.1) = (item, label);
        }
    }
}

/// An armoury that is being filled.
pub(super) struct Stock<'m> {
    rules: Rules,
    weapons: Shelf<'m, Weapon<'m>>,
    shapes: Shelf<'m, Unit>,
}

/// What C calls the things in an armoury.
#[derive(Clone, Copy)]
pub(super) struct Labels<'m> {
    weapons: &'m [u8],
    shapes: &'m [u8],
}

impl Labels<'_> {
    /// A weapon's index among its owner's.
    pub(super) fn weapon(&self, index: u16) -> i32 {
        self.weapons
            .get(usize::from(index))
            .map_or(0, |&label| label.into())
    }

    /// How many times a unit or a mount has changed, when it has this shape.
    pub(super) fn shape(&self, index: u16) -> i32 {
        self.shapes
            .get(usize::from(index))
            .map_or(0, |&label| label.into())
    }
}

impl<'m> Stock<'m> {
    /// An empty stock, with room for all that `rehearse` puts in another.
    pub(super) fn sized_by(
        memory: &mut Memory<'m>,
        rules: Rules,
        rehearse: impl for<'s> FnOnce(&mut Stock<'s>, &mut Memory<'s>) -> Outcome<()>,
    ) -> Outcome<Self> {
        let mut scratch = memory.scratch();
        let mut counted = Stock::new(&mut scratch, rules, 0, 0)?;
        rehearse(&mut counted, &mut scratch)?;
        let (weapons, shapes) = (counted.weapons.count, counted.shapes.count);
        Self::new(memory, rules, weapons, shapes)
    }

    fn new(memory: &mut Memory<'m>, rules: Rules, weapons: u16, shapes: u16) -> Outcome<Self> {
        Ok(Self {
            rules,
            weapons: Shelf::new(memory, weapons, Weapon::melee(&[], 0))?,
            shapes: Shelf::new(memory, shapes, Unit::new(1, 0, 1))?,
        })
    }

    pub(super) fn finish(self) -> (Armoury<'m>, Labels<'m>) {
        let labels = Labels {
            weapons: self.weapons.labels,
            shapes: self.shapes.labels,
        };
        (Armoury::new(self.weapons.items, self.shapes.items), labels)
    }

    /// Takes in the shapes that spells name. They must come first, so that they keep their indices.
    pub(super) unsafe fn begin_with(
        &mut self,
        memory: &mut Memory<'m>,
        first: *const WgTroops,
        count: u32,
    ) -> Outcome<()> {
        self.shapes.count = u16::try_from(count).map_err(|_| Failure::Value("shape_count"))?;
        for index in 0..self.shapes.count {
            let shape = unsafe { self.recruit(memory, read(first.wrapping_add(index.into()))?) }?;
            self.shapes.put(index, shape, 0);
        }
        Ok(())
    }

    /// Takes in all that some troops point to, and gives the unit that names it.
    pub(super) unsafe fn recruit(
        &mut self,
        memory: &mut Memory<'m>,
        troops: WgTroops,
    ) -> Outcome<Unit> {
        unsafe { self.unit(memory, troops, 0, 0) }
    }

    /// A unit that is so many pointers deep, and has changed shape so many times.
    unsafe fn unit(
        &mut self,
        memory: &mut Memory<'m>,
        troops: WgTroops,
        depth: u8,
        changes: u8,
    ) -> Outcome<Unit> {
        if depth > DEEPEST {
            return Err(Failure::Value("a chain of over 16 shapes"));
        }
        let mut unit = unsafe { troops.alone(memory, self.rules.game()) }?;
        unit = unsafe { self.arm(memory, unit, troops) }?;
        if let Some(mount) = unsafe { troops.mount() }? {
            let index = self.shapes.reserve()?;
            let mount = unsafe { self.unit(memory, mount, depth + 1, 0) }?;
            self.shapes.put(index, mount, 0);
            unit = unit.mounted(&mount, index);
        }
        if let Some(next) = unsafe { optional(troops.next_shape) }? {
            // Its place is taken first, since a shape must come before those that it turns into.
            let index = self.shapes.reserve()?;
            let next = unsafe { self.unit(memory, next, depth + 1, changes + 1) }?;
            self.shapes.put(index, next, changes + 1);
            unit = unit.with_next_shape(index);
        }
        if let Some(blessed) = unsafe { optional(troops.blessed_shape) }? {
            let index = self.shapes.reserve()?;
            let blessed = unsafe { self.unit(memory, blessed, depth + 1, changes) }?;
            self.shapes.put(index, blessed, changes);
            unit = unit.with_blessed_shape(index);
        }
        Ok(unit)
    }

    unsafe fn arm(
        &mut self,
        memory: &mut Memory<'m>,
        owner: Unit,
        troops: WgTroops,
    ) -> Outcome<Unit> {
        let blessing = unsafe { troops.blessing(memory) }?;
        let mut indices = [0; Unit::MAX_WEAPONS];
        let indices = indices
            .get_mut(..troops.weapon_count as usize)
            .ok_or(Failure::Value("a unit of over eight weapons"))?;
        for (nth, index) in indices.iter_mut().enumerate() {
            let weapon =
                unsafe { read(troops.weapons.wrapping_add(nth))?.weapon(memory, self.rules) }?;
            *index = self.weapons.reserve()?;
            self.weapons.put(
                *index,
                blessed(memory, weapon, blessing, &owner)?,
                nth as u8,
            );
        }
        Ok(owner.with_weapons(indices))
    }
}

fn blessed<'m>(
    memory: &mut Memory<'m>,
    weapon: Weapon<'m>,
    blessing: &[Blessing],
    owner: &Unit,
) -> Outcome<Weapon<'m>> {
    if blessing.is_empty() {
        return Ok(weapon);
    }
    let room = memory.filled(Weapon::MAX_PARTS, Source::prayer(0))?;
    let room = room.try_into().map_err(|_| Failure::Value("a list"))?;
    Ok(weapon.blessed_with(blessing, owner, room)?)
}
