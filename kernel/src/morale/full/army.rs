//! Units, commanders and squads.

use super::{Rule, Rules};
use crate::Error;
use crate::error::require_range;
use crate::morale::{Game, Troops};

/// The games mark mindless units by this morale.
const MINDLESS_MORALE: i32 = 50;

/// Something that a unit is or has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Trait {
    /// Never fails a check. Morale 50 means the same.
    Mindless,
    /// May go berserk when wounded, and then never routs.
    Berserker,
    /// Needs undead leadership, and unsettles the living.
    Undead,
    /// Like the undead, but feels Agony.
    Demon,
    /// Needs magic leadership, unless it is undead or a demon.
    MagicBeing,
    /// Does not feel Agony.
    Inanimate,
    /// Gains from a beastmaster.
    Animal,
    /// Gains from a taskmaster. In Dominions 6 its hit points count half.
    Slave,
    /// Makes its squad skirmish.
    Undisciplined,
    /// Loses no morale for skirmishing.
    Skirmisher,
    /// Is blind, or has true sight or spirit sight, and so ignores dread.
    IgnoresDread,
    /// Is blessed.
    Blessed,
    /// Is starving.
    Starving,
}

impl Trait {
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A number of like units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub(super) count: u32,
    pub(super) morale: i32,
    size: u8,
    formation_fighter: i8,
    pub(super) standard: i8,
    pub(super) magic_resistance: u8,
    hit_points: u16,
    pub(super) traits: u32,
}

impl Unit {
    /// Units with 10 hit points and magic resistance 10. Morale 50 is mindless, and 99 has gone berserk.
    pub const fn new(count: u32, morale: i32, size: u8) -> Self {
        let traits = if morale == MINDLESS_MORALE {
            Trait::Mindless.bit()
        } else {
            0
        };
        Self {
            count,
            morale,
            size,
            formation_fighter: 0,
            standard: 0,
            magic_resistance: 10,
            hit_points: 10,
            traits,
        }
    }

    /// Adds a trait.
    pub const fn with(self, added: Trait) -> Self {
        Self {
            traits: self.traits | added.bit(),
            ..self
        }
    }

    /// Sets the size points that it adds to its square.
    pub const fn with_formation_fighter(self, formation_fighter: i8) -> Self {
        Self {
            formation_fighter,
            ..self
        }
    }

    /// Sets what its standard adds to the squad's morale.
    pub const fn with_standard(self, standard: i8) -> Self {
        Self { standard, ..self }
    }

    /// Sets its magic resistance.
    pub const fn with_magic_resistance(self, magic_resistance: u8) -> Self {
        Self {
            magic_resistance,
            ..self
        }
    }

    /// Sets its hit points, which weigh its loss to the army.
    pub const fn with_hit_points(self, hit_points: u16) -> Self {
        Self { hit_points, ..self }
    }

    /// Seats it on a mount, whose size counts if it is larger, and a quarter of whose hit points do.
    pub const fn riding(self, size: u8, hit_points: u16) -> Self {
        Self {
            size: if size > self.size { size } else { self.size },
            hit_points: self.hit_points.saturating_add(hit_points / 4),
            ..self
        }
    }

    /// How many there are.
    pub const fn count(&self) -> u32 {
        self.count
    }

    /// Their morale, before any modifier.
    pub const fn morale(&self) -> i32 {
        self.morale
    }

    /// The size points that it adds to its square.
    pub const fn formation_fighter(&self) -> i8 {
        self.formation_fighter
    }

    /// What its standard adds to the squad's morale.
    pub const fn standard(&self) -> i8 {
        self.standard
    }

    /// Its magic resistance.
    pub const fn magic_resistance(&self) -> u8 {
        self.magic_resistance
    }

    /// Its size.
    pub const fn size(&self) -> u8 {
        self.size
    }

    /// Its hit points.
    pub const fn hit_points(&self) -> u16 {
        self.hit_points
    }

    /// How many stand in a square.
    pub fn per_square(&self, game: Game) -> u32 {
        let square = match game {
            Game::Dom6 => 10,
            Game::Dom5 => 6,
        };
        let points = square + i32::from(self.formation_fighter);
        (points.max(0) as u32 / u32::from(self.size.max(1))).max(1)
    }

    /// Whether no failed check can make it run.
    pub const fn is_fearless(&self, rules: Rules) -> bool {
        let unnatural = self.is_unholy() || self.is(Trait::MagicBeing) || self.is(Trait::Inanimate);
        self.is(Trait::Mindless)
            || self.starts_berserk()
            || (self.morale == 30 && rules.has(Rule::ThirtyIsFearless))
            || (unnatural && rules.has(Rule::UnnaturalAreFearless))
    }

    /// Whether it has a trait.
    pub const fn is(&self, asked: Trait) -> bool {
        self.traits & asked.bit() != 0
    }

    pub(super) const fn is_unholy(&self) -> bool {
        self.is(Trait::Undead) || self.is(Trait::Demon)
    }

    pub(super) const fn starts_berserk(&self) -> bool {
        self.morale == Troops::MAX_MORALE
    }

    /// One unit's weight in the army's losses, in half hit points.
    pub(super) fn weight(&self, game: Game) -> u64 {
        let hit_points = u64::from(self.hit_points);
        let counts_half = game == Game::Dom6 && self.is(Trait::Slave);
        if counts_half {
            hit_points
        } else {
            2 * hit_points
        }
    }
}

/// What makes a unit a commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leader {
    pub(super) leadership: u16,
    undead: u16,
    magic: u16,
    pub(super) inspirational: i8,
    pub(super) taskmaster: i8,
    pub(super) beastmaster: i8,
}

impl Leader {
    /// A leader of ordinary troops.
    pub const fn new(leadership: u16) -> Self {
        Self {
            leadership,
            undead: 0,
            magic: 0,
            inspirational: 0,
            taskmaster: 0,
            beastmaster: 0,
        }
    }

    /// Sets its leadership of the undead and demons.
    pub const fn with_undead_leadership(self, undead: u16) -> Self {
        Self { undead, ..self }
    }

    /// Sets its leadership of magic beings.
    pub const fn with_magic_leadership(self, magic: u16) -> Self {
        Self { magic, ..self }
    }

    /// Sets what it adds to all its troops' morale.
    pub const fn with_inspirational(self, inspirational: i8) -> Self {
        Self {
            inspirational,
            ..self
        }
    }

    /// Sets what it adds to its slaves' morale.
    pub const fn with_taskmaster(self, taskmaster: i8) -> Self {
        Self { taskmaster, ..self }
    }

    /// Sets what it adds to its animals' morale.
    pub const fn with_beastmaster(self, beastmaster: i8) -> Self {
        Self {
            beastmaster,
            ..self
        }
    }

    /// Its leadership of ordinary troops.
    pub const fn leadership(&self) -> u16 {
        self.leadership
    }

    /// Its leadership of the undead and demons.
    pub const fn undead_leadership(&self) -> u16 {
        self.undead
    }

    /// Its leadership of magic beings.
    pub const fn magic_leadership(&self) -> u16 {
        self.magic
    }

    /// What it adds to all its troops' morale.
    pub const fn inspirational(&self) -> i8 {
        self.inspirational
    }

    /// What it adds to its slaves' morale.
    pub const fn taskmaster(&self) -> i8 {
        self.taskmaster
    }

    /// What it adds to its animals' morale.
    pub const fn beastmaster(&self) -> i8 {
        self.beastmaster
    }

    /// Whether it has the kinds of leadership that all of a squad's units need.
    pub fn can_lead(&self, squad: &Squad<'_>) -> bool {
        squad.units.iter().all(|unit| self.leadership_of(unit) > 0)
    }

    /// A magic being that is also undead or a demon needs undead leadership.
    fn leadership_of(&self, unit: &Unit) -> u16 {
        if unit.is_unholy() {
            self.undead
        } else if unit.is(Trait::MagicBeing) {
            self.magic
        } else {
            self.leadership
        }
    }
}

/// Units that check morale together. A commander is a squad of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squad<'a> {
    pub(super) units: &'a [Unit],
    pub(super) leader: Option<Leader>,
    pub(super) commander: Option<usize>,
    pub(super) skirmishes: bool,
    pub(super) bonus: i8,
}

impl<'a> Squad<'a> {
    /// The most kinds of unit in a squad.
    pub const MAX_KINDS: usize = 16;

    /// A squad. Its units fill their squares in order, and each kind starts a new square.
    pub const fn new(units: &'a [Unit]) -> Self {
        Self {
            units,
            leader: None,
            commander: None,
            skirmishes: false,
            bonus: 0,
        }
    }

    /// A commander, which must be a single unit.
    pub const fn commander(unit: &'a [Unit; 1], leader: Leader) -> Self {
        Self {
            leader: Some(leader),
            ..Self::new(unit)
        }
    }

    /// Puts it under the commander at this place in the army.
    pub const fn led_by(self, commander: usize) -> Self {
        Self {
            commander: Some(commander),
            ..self
        }
    }

    /// Sets whether it stands in a skirmish or sparse line.
    pub const fn with_skirmish(self, skirmishes: bool) -> Self {
        Self { skirmishes, ..self }
    }

    /// Sets a morale modifier that no other rule covers.
    pub const fn with_bonus(self, bonus: i8) -> Self {
        Self { bonus, ..self }
    }

    /// Its kinds of unit.
    pub const fn units(&self) -> &'a [Unit] {
        self.units
    }

    /// What makes it a commander, if it is one.
    pub const fn leader(&self) -> Option<Leader> {
        self.leader
    }

    /// The place in the army of the commander who leads it.
    pub const fn commander_place(&self) -> Option<usize> {
        self.commander
    }

    /// Whether it was put in a skirmish or sparse line.
    pub const fn skirmishes(&self) -> bool {
        self.skirmishes
    }

    /// Its morale modifier that no other rule covers.
    pub const fn bonus(&self) -> i8 {
        self.bonus
    }

    /// How many units it has.
    pub const fn size(&self) -> u32 {
        let mut rest = self.units;
        let mut size = 0u32;
        while let [unit, others @ ..] = rest {
            rest = others;
            size = size.saturating_add(unit.count);
        }
        size
    }

    pub(super) const fn check(&self) -> Result<(), Error> {
        require_range!(
            "the kinds of unit in a squad",
            self.units.len(),
            1,
            Self::MAX_KINDS
        );
        let largest = if self.leader.is_some() {
            1
        } else {
            Troops::MAX_SIZE
        };
        require_range!("squad size", self.size(), 1, largest);
        let mut rest = self.units;
        while let [unit, others @ ..] = rest {
            require_range!("the number of a unit", unit.count, 1, Troops::MAX_SIZE);
            require_range!("morale", unit.morale, 0, Troops::MAX_MORALE);
            require_range!("size", unit.size, 1, 10);
            rest = others;
        }
        Ok(())
    }
}
