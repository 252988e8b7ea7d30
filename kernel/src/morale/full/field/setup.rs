//! Two checked armies, and what they fight with.

use super::ground::{clock, clouds, grid, spot};
use super::{Armoury, Assumptions, Caster, Needs};
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::morale::Game;
use crate::morale::full::spells::source::Reach;
use crate::morale::full::{
    Battle, FieldEffect, Formation, Orders, Rules, Source, Squad, Stat, Switch, Trait, Unit,
};
use crate::{Cause, Error};

/// The leadership that it takes to form a line.
const GOOD_LEADERSHIP: u16 = 100;
/// The room that each mage who can summon adds.
const SUMMONS_OF_A_MAGE: usize = 150;
const AURAS: [Stat; 3] = [Stat::HeatAura, Stat::ChillAura, Stat::PoisonAura];
const USUAL_ROWS: u8 = 40;
/// An army that fills more squares than this gets the deepest field.
const MOST_SQUARES_IN_USUAL_ROWS: u32 = 1100;

/// Two armies that deploy, move and fight. The first starts on the left.
///
/// Squads and commanders are numbered through both armies, the first's first, and so are their units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field<'a> {
    armies: [Battle<'a>; 2],
    armoury: Armoury<'a>,
    casters: &'a [Caster<'a>],
    assumptions: Assumptions,
    is_first_defending: bool,
    is_standing: bool,
    most_summons: usize,
}

impl<'a> Field<'a> {
    /// The most units of one army.
    pub const MAX_UNITS: usize = 2000;
    /// The most summoned units that an army has on the field at once.
    pub const MAX_SUMMONS: usize = 1000;
    /// Its width in squares.
    pub const COLUMNS: u8 = spot::COLUMNS;
    /// The ticks of a round.
    pub const TICKS_PER_ROUND: u32 = clock::ROUND;
    /// A battle is over after so many rounds, when all who are left die.
    pub const MAX_ROUNDS: usize = 200;

    /// Checks two armies. Each one's sources fall on itself, and their chances of casualties are not used.
    ///
    /// Whatever their rules say, those of the manual for wounds and routs are [switched on](Self::rules).
    ///
    /// # Errors
    /// If the rules are not one set of Dominions 6, a number is out of range, a unit names what the armoury
    /// lacks, or an army has casters beside it or an aura among its sources.
    pub fn new(armies: [Battle<'a>; 2], armoury: Armoury<'a>) -> Result<Self, Error> {
        let mut field = Self::standing(armies, armoury)?;
        let mut sources = armies.iter().flat_map(|army| army.sources);
        if sources.any(|source| matches!(source.reach, Reach::Aura(_))) {
            return Err(Cause::UnfitSourceForField.error());
        }
        let rules = armies[0].rules;
        if rules != armies[1].rules {
            return Err(Cause::UnfitRulesForField.error());
        }
        field
            .armies
            .iter_mut()
            .for_each(|army| army.rules = on_a_field(rules));
        Ok(Self {
            is_standing: false,
            ..field
        })
    }

    /// The same with less happening: nobody moves or strikes, and only the first army's casters act, each from his
    /// [distance](Caster::at_distance). Whoever routs is gone at once, and nothing is summoned.
    ///
    /// Each army keeps its own rules, auras and chances of casualties. It ends after round 100, or when the second army has gone.
    ///
    /// # Errors
    /// If an army is not of Dominions 6 or has casters beside it, a number is out of range, or a unit names what the armoury lacks.
    pub fn standing(mut armies: [Battle<'a>; 2], armoury: Armoury<'a>) -> Result<Self, Error> {
        if armies.iter().any(|army| army.rules.game() != Game::Dom6) {
            return Err(Cause::UnfitRulesForField.error());
        }
        armoury.check()?;
        for army in &mut armies {
            require_range!(
                "the units of an army on a field",
                army.units,
                1,
                Self::MAX_UNITS
            );
            if army.casters.is_some() {
                return Err(Cause::UnfitSourceForField.error());
            }
            for squad in army.squads {
                squad.orders.check()?;
                squad
                    .units
                    .iter()
                    .try_for_each(|unit| armoury.check_unit(unit))?;
            }
            army.focus = None;
        }
        Self {
            armies,
            armoury,
            casters: &[],
            assumptions: Assumptions::USUAL,
            is_first_defending: false,
            is_standing: true,
            most_summons: Self::MAX_SUMMONS,
        }
        .with_known_shapes()
    }

    /// Makes some commanders cast.
    ///
    /// # Errors
    /// If one is no commander or is given twice, or a number of a script is out of range.
    pub fn with_casters(self, casters: &'a [Caster<'a>]) -> Result<Self, Error> {
        let mut unchecked = casters;
        while let [caster, rest @ ..] = unchecked {
            let squad = self.squads().nth(caster.squad());
            let is_commander = squad.is_some_and(|squad| squad.leader.is_some());
            if !is_commander || rest.iter().any(|other| other.squad() == caster.squad()) {
                return Err(Cause::UnfitCaster.error());
            }
            caster.check()?;
            unchecked = rest;
        }
        Self { casters, ..self }.with_known_shapes()
    }

    fn with_known_shapes(self) -> Result<Self, Error> {
        let is_unknown = |shape: u16| usize::from(shape) >= self.armoury.shapes().len();
        if self
            .field_effects()
            .filter_map(FieldEffect::shape)
            .any(is_unknown)
        {
            return Err(Cause::NotInArmoury.error());
        }
        Ok(self)
    }

    /// All that any weapon, source or spell may do that only a field knows.
    fn field_effects(&self) -> impl Iterator<Item = FieldEffect> {
        let of_weapons = self
            .armoury
            .weapons()
            .iter()
            .flat_map(|weapon| weapon.parts());
        let of_armies = self.armies.iter().flat_map(|army| army.sources);
        let of_casters = self.casters.iter().flat_map(Caster::parts);
        of_weapons
            .chain(of_armies)
            .chain(of_casters)
            .flat_map(Source::field_effects)
    }

    /// How many units that were summoned, raised or charmed each army can have on the field at once.
    pub fn room_for_summons(&self) -> usize {
        if self.is_standing || !self.field_effects().any(FieldEffect::brings_a_unit) {
            return 0;
        }
        let summons = |caster: &&Caster<'_>| {
            caster
                .parts()
                .flat_map(Source::field_effects)
                .any(FieldEffect::brings_a_unit)
        };
        let summoners = self.casters.iter().filter(summons).count();
        (SUMMONS_OF_A_MAGE * summoners.max(1)).min(self.most_summons.min(Self::MAX_SUMMONS))
    }

    builders! {
        /// Sets the alternatives to our choices that are on.
        with_assumptions(assumptions: Assumptions),
        /// Sets whether the first army defends. That only matters in a stalemate, where the attacker routs first.
        with_first_defending(is_first_defending: bool),
        /// Lowers each army's [room for summons](Self::room_for_summons), to save memory. A summons with no room brings nobody.
        with_most_summons(most_summons: usize),
    }

    getters! {
        /// The limit on each army's room for summons.
        most_summons: usize,
        /// The weapons and shapes.
        armoury: Armoury<'a>,
        /// The commanders who cast.
        casters: &'a [Caster<'a>],
        /// The alternatives to our choices that are on.
        assumptions: Assumptions,
        /// Whether the first army defends.
        is_first_defending: bool,
        /// Whether the armies [stand](Self::standing).
        is_standing: bool,
    }

    /// The two armies, under the field's rules.
    pub const fn armies(&self) -> &[Battle<'a>; 2] {
        &self.armies
    }

    /// The second army's rules, as a field plays them. Unless the armies stand, the first has the same.
    pub const fn rules(&self) -> Rules {
        self.armies[1].rules
    }

    /// The squads and commanders of both armies, in the order of their indices.
    pub fn squads(&self) -> impl Iterator<Item = &'a Squad<'a>> + use<'a> {
        self.armies[0].squads.iter().chain(self.armies[1].squads)
    }

    /// Its depth in squares: 40, or more if an army would not fit.
    pub fn rows(&self) -> u8 {
        let squares = |army: &Battle<'_>| {
            let kinds = army.squads.iter().flat_map(|squad| squad.units);
            kinds
                .map(|unit| unit.count.div_ceil(unit.per_square(Game::Dom6).max(1)))
                .sum::<u32>()
        };
        if self
            .armies
            .iter()
            .any(|army| squares(army) > MOST_SQUARES_IN_USUAL_ROWS)
        {
            spot::MOST_ROWS
        } else {
            USUAL_ROWS
        }
    }

    /// The orders that the squad at an index really has, with its place.
    ///
    /// The undisciplined skirmish and take no orders, unless their commander keeps a tight rein. A line
    /// becomes a box under a commander with less than 100 leadership.
    pub fn orders_of(&self, index: usize) -> Option<Orders> {
        let [first, second] = &self.armies;
        let (army, squad) = match index.checked_sub(first.squads.len()) {
            None => (first, first.squads.get(index)?),
            Some(index) => (second, second.squads.get(index)?),
        };
        let (column, row) = squad.orders.place().unwrap_or(match squad.leader {
            Some(_) => Orders::PLACE_OF_A_COMMANDER,
            None => Orders::PLACE_OF_A_SQUAD,
        });
        let orders = squad.orders.at(column, row);
        if squad.leader.is_some() {
            return Some(orders);
        }
        let commander = squad.commander.and_then(|index| army.squads.get(index));
        let has = |squad: &Squad<'_>, asked: Trait| squad.units.iter().any(|unit| unit.is(asked));
        if has(squad, Trait::Undisciplined)
            && !commander.is_some_and(|own| has(own, Trait::TightRein))
        {
            return Some(
                Orders::NONE
                    .with_formation(Formation::Skirmish)
                    .at(column, row),
            );
        }
        let leader = commander.and_then(|commander| commander.leader);
        let may_form_line = leader.is_none_or(|leader| leader.leadership >= GOOD_LEADERSHIP);
        let formation = match orders.formation() {
            line @ (Formation::Line | Formation::DoubleLine | Formation::SparseLine)
                if may_form_line =>
            {
                line
            }
            _ if squad.skirmishes => Formation::Skirmish,
            _ => Formation::Box,
        };
        Some(orders.with_formation(formation))
    }

    /// How much working memory it needs.
    pub fn needs(&self) -> Needs {
        let units = self.armies[0].units + self.armies[1].units + 2 * self.room_for_summons();
        let mut auras = self
            .kinds()
            .flat_map(|unit| AURAS.map(|aura| unit.stat(aura)));
        let has_magic = self.field_effects().next().is_some()
            || self.casters.iter().any(|caster| !caster.buffs().is_empty());
        let has_clouds = has_magic || auras.any(|aura| aura > 0);
        let of_clouds = if has_clouds { clouds::WORDS } else { 0 };
        // Under buffs each unit and each mount has figures of its own.
        let buffed = if has_magic { 2 * units } else { 0 };
        Needs {
            units,
            squads: self.squads().count(),
            kinds: self.kinds().count() + buffed,
            words: grid::words(units) + clock::words(units) + of_clouds,
        }
    }

    /// The kinds of unit of every squad, and then the armoury's shapes.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.squads()
            .flat_map(|squad| squad.units)
            .chain(self.armoury.shapes())
    }

    /// The rows above those of a usual field.
    pub(super) fn extra_rows_above(&self) -> u8 {
        self.rows().saturating_sub(USUAL_ROWS) / 2
    }
}

/// Real wounds need the manual's rules for them, and those who run are counted only once they have left.
fn on_a_field(rules: Rules) -> Rules {
    let needed = [
        Switch::FledLeave,
        Switch::MoralePhase,
        Switch::WornDown,
        Switch::SmallSquads,
        Switch::ArmyRout,
        Switch::WearAtAnyMorale,
        Switch::MindlessLinger,
        Switch::DefenceCountsQuarter,
        Switch::FearStrikesMounts,
    ];
    let rules = rules.with(Switch::FledAreLosses, false);
    needed
        .into_iter()
        .fold(rules, |rules, rule| rules.with(rule, true))
}
