//! The parts of a [`Source`] that a mage's spells need: missiles, scatter, a caster, and the odds of a hit.

use super::damage::Impact;
use super::source::{Aim, Reach};
use crate::morale::full::{Damage, HitOdds, Path, Source, Trait, Unit};

use crate::morale::check::Contest;

/// What a magical missile adds to its roll against a shield.
pub(crate) const MAGIC_MISSILE_BONUS: u8 = 2;

impl Source {
    /// Damage to one unit, as most weapons do.
    pub const fn blow(damage: Damage) -> Self {
        Self::blast(damage, 1).on_one_unit()
    }

    /// Makes a cast strike one unit, drawn from a square.
    pub const fn on_one_unit(mut self) -> Self {
        self.strikes_one_unit = true;
        self.with_squares(1)
    }

    /// Makes each hit roll against its victim's shield first.
    pub const fn as_missile(mut self, is_magical: bool) -> Self {
        self.missile_bonus = Some(if is_magical { MAGIC_MISSILE_BONUS } else { 0 });
        self
    }

    /// Sets the bolts or blasts of one cast, which all fall on the same squad.
    pub const fn with_bolts(mut self, bolts: u16) -> Self {
        self.bolts = bolts;
        self
    }

    /// Sets the chance, from 0 to 1, that each square of a cast lands. The rest strike nobody.
    pub const fn with_accuracy(mut self, accuracy: f64) -> Self {
        self.accuracy = accuracy;
        self
    }

    /// Aims each cast at the squad of a random unit, and at a commander once no troops are left.
    /// What covers the battlefield still reaches everyone.
    pub const fn aimed_anywhere(mut self) -> Self {
        self.aim = match self.reach {
            Reach::Cast(Self::BATTLEFIELD) | Reach::Enchantment | Reach::Aura(_) => Aim::Usual,
            Reach::Cast(_) => Aim::Anywhere,
        };
        self
    }

    /// Makes it strike only units with this trait, or with another that is given in this way.
    pub const fn only_against(mut self, victims: Trait) -> Self {
        self.victims |= victims.bit();
        self
    }

    /// Sets its path. A unit adds half of its own level in that path to its magic resistance.
    pub const fn of_path(mut self, path: Path) -> Self {
        self.path = Some(path);
        self
    }

    /// Ends it once the commander at this index in the [casters' army](crate::morale::full::Battle::with_casters)
    /// has fallen or run, or that army has routed.
    pub const fn cast_by(mut self, caster: usize) -> Self {
        self.caster = Some(caster);
        self
    }

    /// The bolts or blasts of one cast.
    pub const fn bolts(&self) -> u16 {
        self.bolts
    }

    /// Whether each cast falls on one squad, drawn at random.
    pub const fn is_aimed_anywhere(&self) -> bool {
        matches!(self.aim, Aim::Anywhere)
    }

    /// The chance that a hit gets past a unit's magic resistance.
    pub fn penetration_chance(&self, unit: &Unit) -> f64 {
        self.negation(unit).map_or(1.0, Contest::failure)
    }

    /// The chance that it gets past a unit's shield, in a square that holds so many of them.
    pub fn missile_chance(&self, unit: &Unit, in_square: u32) -> f64 {
        self.parry(unit, in_square).map_or(1.0, Contest::failure)
    }

    /// What one hit does to an unhurt unit, with magic resistance but after any shield.
    pub fn hit_odds(&self, unit: &Unit) -> HitOdds {
        let mut odds = HitOdds::NONE;
        self.add_hit_odds(&mut odds, 1.0, unit, Impact::AREA);
        odds
    }

    /// Adds the odds of a hit that has this chance. Damage that takes no hit points adds nothing.
    pub(crate) fn add_hit_odds(
        &self,
        odds: &mut HitOdds,
        chance: f64,
        unit: &Unit,
        impact: Impact,
    ) {
        let wounds = |damage: &Damage| damage.harm().takes_hit_points() && !self.spares(unit);
        let Some(damage) = self.damage().filter(wounds) else {
            return;
        };
        let penetrates = self.penetration_chance(unit);
        damage.add_odds(odds, chance * penetrates, unit, impact, false);
        if damage.is_halved_if_resisted {
            damage.add_odds(odds, chance * (1.0 - penetrates), unit, impact, true);
        }
    }

    /// The roll of a unit among so many of its like against it, if it is a missile.
    pub(crate) fn parry(&self, unit: &Unit, in_square: u32) -> Option<Contest> {
        let size_points = in_square.min(u8::MAX.into()) * u32::from(unit.size());
        Some(missile_roll(unit.parry, size_points, self.missile_bonus?))
    }
}

/// A fresh unit's roll against a missile, which finds a crowded square more easily.
pub(crate) fn missile_roll(parry: u8, size_points: u32, bonus: u8) -> Contest {
    Contest {
        own: 2 * i32::from(parry),
        against: (size_points / 2) as i32 + i32::from(bonus),
    }
}
