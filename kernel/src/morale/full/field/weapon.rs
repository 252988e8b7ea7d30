//! Weapons, and the armoury in which units find them.

use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::keyed::keyed_enum;
use crate::morale::full::{Blessing, Source, Stat, Unit};
use crate::{Cause, Error};

keyed_enum! {
    /// Something that a weapon is.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Quality {
        /// Adds a quarter more strength, but costs a rider 3 attack.
        TwoHanded = "two-handed",
        /// Is part of its owner, and so does not count among the weapons that he wields.
        Intrinsic = "intrinsic",
        /// Its first hit gains from its owner's size and speed, up to half of his strength.
        Charge = "charge",
        /// That charge can add all of his strength.
        Heavy = "heavy",
        /// Cannot repel.
        NoRepel = "no-repel",
        /// Cannot be repelled.
        Unrepellable = "unrepellable",
        /// Is not parried.
        IgnoresShields = "ignores-shields",
        /// Has 2 more attack against anyone with a shield.
        Flail = "flail",
        /// Is a missile that is shot with an enemy beside its owner too.
        UsedInMelee = "used-in-melee",
    }
}

keyed_enum! {
    /// How much of its owner's strength a weapon adds to its damage.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[expect(missing_docs, reason = "the names say it")]
    pub enum Strength {
        #[default]
        Full = "full",
        Half = "half",
        Third = "third",
        None = "none",
    }
}

/// How far a weapon reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// The next square.
    Melee,
    /// So many squares.
    Squares(u8),
    /// Its owner's strength, divided by this.
    StrengthOver(u8),
}

/// A weapon. Its hit is a list of parts, each of which is a [`Source`], as a spell's are.
///
/// The first part is the hit itself, and takes its owner's strength. A later one falls on the same unit or, if it has an
/// area, round the same square. A melee weapon whose first part has an area needs no attack roll.
///
/// ```
/// use wargauge_kernel::morale::full::field::Weapon;
/// use wargauge_kernel::morale::full::{Armour, Damage, Edge, Element, Source};
///
/// const BITE: Source = Source::blow(Damage::new(2).with_edge(Edge::Pierce).mundane());
/// const VENOM: Source = Source::blow(Damage::new(15).with_element(Element::Poison).with_armour(Armour::Negating));
/// const FANGS: Weapon = Weapon::melee(&[BITE, VENOM.after_wound()], 0);
/// assert!(!FANGS.is_missile());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon<'a> {
    parts: &'a [Source],
    range: Range,
    length: u8,
    attack: i8,
    defence: i8,
    damage_penalty: u8,
    fatigue: u8,
    blows: u8,
    reload: u8,
    ammo: u8,
    strength: Strength,
    qualities: u16,
}

impl<'a> Weapon<'a> {
    /// The most parts of one hit.
    pub const MAX_PARTS: usize = 8;
    /// The most blows or missiles of one action.
    pub const MAX_BLOWS: u8 = 50;
    /// The most rounds between two shots.
    pub const MAX_RELOAD: u8 = 4;

    /// A melee weapon of this length, which strikes once with its owner's full strength.
    pub const fn melee(parts: &'a [Source], length: u8) -> Self {
        Self {
            parts,
            range: Range::Melee,
            length,
            attack: 0,
            defence: 0,
            damage_penalty: 0,
            fatigue: 0,
            blows: 1,
            reload: 1,
            ammo: 0,
            strength: Strength::Full,
            qualities: 0,
        }
    }

    /// A missile weapon with so many shots, which shoots once a round with its owner's full strength.
    pub const fn missile(parts: &'a [Source], range: Range, ammo: u8) -> Self {
        Self {
            range,
            ammo,
            ..Self::melee(parts, 0)
        }
    }

    /// Adds a quality.
    pub const fn with(self, quality: Quality) -> Self {
        Self {
            qualities: self.qualities | 1 << quality as u16,
            ..self
        }
    }

    builders! {
        /// Sets what it adds to attack or, if it is a missile, to precision.
        with_attack(attack: i8),
        /// Sets what it adds to defence.
        with_defence(defence: i8),
        /// Sets what it takes off its owner's strength, for a weapon such as a fist whose damage is below 0.
        with_damage_penalty(damage_penalty: u8),
        /// Sets the fatigue that each use adds, as a breath does.
        with_fatigue(fatigue: u8),
        /// Sets the blows or missiles of one action.
        with_blows(blows: u8),
        /// Sets the rounds that a shot takes.
        with_reload(reload: u8),
        /// Sets its shots or, in melee, the hits after which it is gone. 0 is no limit.
        with_ammo(ammo: u8),
        /// Sets how much of its owner's strength it adds.
        with_strength(strength: Strength),
    }

    getters! {
        /// What a hit does.
        parts: &'a [Source],
        /// How far it reaches.
        range: Range,
        /// Its length in melee.
        length: u8,
        /// What it adds to attack or precision.
        attack: i8,
        /// What it adds to defence.
        defence: i8,
        /// What it takes off its owner's strength.
        damage_penalty: u8,
        /// The fatigue that each use adds.
        fatigue: u8,
        /// The blows or missiles of one action.
        blows: u8,
        /// The rounds that a shot takes.
        reload: u8,
        /// Its shots or hits, or 0 if there is no limit.
        ammo: u8,
        /// How much of its owner's strength it adds.
        strength: Strength,
    }

    /// Whether it has a quality.
    pub const fn is(&self, quality: Quality) -> bool {
        self.qualities & 1 << quality as u16 != 0
    }

    /// Whether it is shot or thrown.
    pub const fn is_missile(&self) -> bool {
        !matches!(self.range, Range::Melee)
    }

    /// The same weapon in the hands of an owner who is [blessed with](Unit::blessed_with) these effects. Its parts are kept in `room`.
    ///
    /// ```
    /// use wargauge_kernel::morale::full::field::{Range, Weapon};
    /// use wargauge_kernel::morale::full::{Blessing, Damage, Source, Unit};
    ///
    /// let arrow = [Source::blow(Damage::new(8).mundane())];
    /// let blessing = [Blessing::FlamingWeapons, Blessing::PoisonWeapons, Blessing::MagicWeapons, Blessing::Farshot];
    /// let mut room = [arrow[0]; Weapon::MAX_PARTS];
    /// let bow = Weapon::missile(&arrow, Range::Squares(30), 12).blessed_with(&blessing, &Unit::new(1, 10, 3), &mut room)?;
    /// assert_eq!(bow.range(), Range::Squares(39));
    /// // The poison follows the arrow's wound, and not the fire's.
    /// let [magical, poison, fire] = bow.parts() else { panic!() };
    /// assert!(*magical == Source::blow(Damage::new(8)) && poison.needs_wound() && !fire.needs_wound());
    /// # Ok::<(), wargauge_kernel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it would have more than [`MAX_PARTS`](Self::MAX_PARTS).
    pub fn blessed_with(
        self,
        blessing: &[Blessing],
        owner: &Unit,
        room: &'a mut [Source; Weapon::MAX_PARTS],
    ) -> Result<Self, Error> {
        let Some((hit, later)) = self.parts.split_first() else {
            return Ok(self);
        };
        let is_magical = blessing.contains(&Blessing::MagicWeapons);
        let own = |part: &Source| if is_magical { part.magical() } else { *part };
        let added = |needs_wound: bool| {
            let effects = Blessing::ALL
                .iter()
                .filter(|effect| blessing.contains(effect));
            let parts = effects.filter_map(|effect| effect.part());
            parts.filter(move |part| part.needs_wound() == needs_wound)
        };
        // A part that came after one of the weapon's further areas would strike everyone in that.
        let on_victim = later.iter().take_while(|part| part.strikes_one_unit);
        let of_areas = later.iter().skip_while(|part| part.strikes_one_unit);
        let parts = core::iter::once(own(hit))
            .chain(added(true))
            .chain(on_victim.map(own))
            .chain(added(false))
            .chain(of_areas.map(own));
        let mut count = 0;
        for part in parts {
            if let Some(slot) = room.get_mut(count) {
                *slot = part;
            }
            count += 1;
        }
        require_range!("the parts of a blessed hit", count, 0, Self::MAX_PARTS);

        let mut range = self.range;
        if self.is_missile() && blessing.contains(&Blessing::Farshot) {
            let squares = self.squares(owner.value(Stat::Strength));
            range = Range::Squares(Blessing::range(blessing, squares.min(u8::MAX.into()) as u8));
        }
        Ok(Self {
            parts: room.get(..count).unwrap_or_default(),
            range,
            ..self
        })
    }

    /// The squares that it is shot by an owner of this strength, or 0 if it is not.
    pub(super) fn squares(&self, strength: i32) -> u32 {
        match self.range {
            Range::Melee => 0,
            Range::Squares(squares) => squares.into(),
            Range::StrengthOver(divisor) => {
                (strength.max(1) as u32).div_ceil(divisor.max(1).into())
            }
        }
    }

    /// Whether its first part strikes one unit, and not an area.
    pub(crate) fn strikes_one_unit(&self) -> bool {
        self.parts.first().is_some_and(|part| part.strikes_one_unit)
    }

    fn check(&self) -> Result<(), Error> {
        require_range!("a weapon's blows", self.blows, 1, Self::MAX_BLOWS);
        require_range!(
            "a weapon's rounds of reloading",
            self.reload,
            1,
            Self::MAX_RELOAD
        );
        check_parts(self.parts)
    }
}

pub(super) fn check_parts(parts: &[Source]) -> Result<(), Error> {
    require_range!("the parts of a hit", parts.len(), 0, Weapon::MAX_PARTS);
    parts.iter().try_for_each(|part| part.check(usize::MAX))
}

/// What the units of both armies name by index: their weapons, and the shapes that are their mounts or that they turn into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Armoury<'a> {
    weapons: &'a [Weapon<'a>],
    shapes: &'a [Unit],
}

impl<'a> Armoury<'a> {
    /// The most shapes.
    pub const MAX_SHAPES: usize = 10_000;

    /// An armoury. A shape can only turn into one that comes after it.
    pub const fn new(weapons: &'a [Weapon<'a>], shapes: &'a [Unit]) -> Self {
        Self { weapons, shapes }
    }

    getters! {
        /// The weapons.
        weapons: &'a [Weapon<'a>],
        /// The mounts and further shapes.
        shapes: &'a [Unit],
    }

    /// A unit's weapons, each with its place among them.
    #[inline]
    pub(super) fn weapons_of<'u>(
        &self,
        unit: &'u Unit,
    ) -> impl Iterator<Item = (usize, &'a Weapon<'a>)> + use<'a, 'u> {
        let weapons = self.weapons;
        let indices = unit.weapons().iter().enumerate();
        indices.filter_map(move |(slot, &index)| Some((slot, weapons.get(usize::from(index))?)))
    }

    pub(super) fn mount_of(&self, unit: &Unit) -> Option<&'a Unit> {
        self.shapes.get(usize::from(unit.mount()?))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require_range!(
            "the number of shapes",
            self.shapes.len(),
            0,
            Self::MAX_SHAPES
        );
        self.weapons.iter().try_for_each(Weapon::check)?;
        for (index, shape) in self.shapes.iter().enumerate() {
            if shape
                .next_shape()
                .is_some_and(|next| usize::from(next) <= index)
            {
                return Err(Cause::UnfitShape.error());
            }
            self.check_unit(shape)?;
        }
        Ok(())
    }

    pub(super) fn check_unit(&self, unit: &Unit) -> Result<(), Error> {
        require_range!("a unit's weapons", unit.weapon_count, 0, Unit::MAX_WEAPONS);
        require_range!("size", unit.size(), 1, 10);
        require_range!(
            "morale",
            unit.morale(),
            0,
            crate::morale::Troops::MAX_MORALE
        );
        let mut shapes = [unit.mount(), unit.next_shape(), unit.blessed_shape()]
            .into_iter()
            .flatten();
        if shapes.any(|index| usize::from(index) >= self.shapes.len())
            || self.weapons_of(unit).count() < unit.weapons().len()
        {
            return Err(Cause::NotInArmoury.error());
        }
        if self
            .mount_of(unit)
            .is_some_and(|mount| mount.mount().is_some() || mount.size() > unit.size())
        {
            return Err(Cause::UnfitShape.error());
        }
        Ok(())
    }
}
