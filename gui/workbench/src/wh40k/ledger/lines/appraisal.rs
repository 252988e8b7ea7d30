//! A unit's Kill, Soak and Score in one form and with one set of boons.

use super::measure::{self, Mixes, RowDamage, Solved, checked, opponents};
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::built_in::army_rules::{ArmyRules, BoonSpec};
use crate::wh40k::ledger::settings::scenario::{Mix, Weighted};
use crate::wh40k::units::{CheckedUnit, Corrections, Phase, UnitCard};
use itertools::Itertools;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use wargauge_kernel::army_rules::{Battlefield, Bearing, Boon, Boons, Lines};
use wargauge_kernel::attack::rules::has_keywords;
use wargauge_kernel::attack::{self, Ability, Carried, Condition, Effect};

/// The range of a boon's own attack, and of a gun that states none.
const USUAL_RANGE: u16 = 24;
/// The range of the mortal wounds that abilities deal outside melee.
const ABILITY_RANGE: f64 = 12.0;
/// The work of one appraisal besides its attacks.
const STEPS_OF_AN_APPRAISAL: u64 = 300_000;

/// Everything that appraisals depend on. Dials, weights and nearly all shares are not among it,
/// which is why moving them costs no attack solve.
#[derive(PartialEq)]
pub(crate) struct Basis {
    pub(crate) cards: Vec<UnitCard>,
    /// For each unit, whether it is an ally and which unit it leads.
    pub(crate) ties: Vec<(bool, Option<usize>)>,
    pub(crate) is_a_list: bool,
    pub(crate) rules: ArmyRules,
    /// Other loadouts may have rules that the cards lack.
    pub(crate) corrections: Corrections,
    pub(crate) targets: Vec<Weighted>,
    pub(crate) attackers: Vec<Weighted>,
    pub(crate) battlefield: Battlefield,
    /// How often the target is on an objective.
    pub(crate) on_objective: f64,
}

/// A unit with some of its abilities on.
#[derive(Clone)]
pub(crate) struct Form {
    /// It holds the rules that are on, and no others.
    pub(crate) card: UnitCard,
    /// What abilities add to how it moves.
    pub(crate) bearing: Bearing,
    /// The wounds that it heals in a round.
    pub(crate) heals: f64,
}

impl Form {
    /// How it moves, with its leaders.
    pub(crate) fn whole_bearing(&self) -> Bearing {
        let rows = || self.card.members().flat_map(|member| &member.models);
        let slowest = rows().filter_map(|row| row.movement).min();
        let bravest = rows().filter_map(|row| row.leadership).min();
        let mut bearing = Bearing::NONE;
        bearing.movement = slowest.unwrap_or(0).min(100) as i8;
        bearing.leadership = bravest.unwrap_or(7).min(100) as i8;
        bearing.deep_strike = self.card.members().all(|member| member.has("Deep Strike"));
        bearing.and(self.bearing)
    }
}

/// What has been worked out for one form. Each part is kept under only the boons that bear on it.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    /// Under each set of boons in its [`Appraiser::simplest`] form.
    pub(crate) lines: HashMap<Boons, Lines>,
    damage: HashMap<(Phase, Boons), Vec<RowDamage>>,
    effort: HashMap<Boons, f64>,
}

pub(crate) struct Appraiser<'a> {
    pub(crate) basis: &'a Basis,
    boons: &'a [Boon<'a>],
    /// For each boon, the indices of all that do the same, itself included.
    twins: Vec<Vec<usize>>,
    mixes: Mixes<'a>,
}

impl<'a> Appraiser<'a> {
    pub(crate) fn new(
        basis: &'a Basis,
        boons: &'a [Boon<'a>],
        solved: &'a Solved,
        work: &'a Work,
    ) -> Outcome<Self> {
        let specs = &basis.rules.boons;
        let twins_of = |boon: &BoonSpec| {
            specs
                .iter()
                .positions(|other| other.does_the_same_as(boon))
                .collect()
        };
        Ok(Self {
            basis,
            boons,
            twins: specs.iter().map(twins_of).collect(),
            mixes: Mixes {
                targets: opponents(Mix::Targets, &basis.targets)?,
                attackers: opponents(Mix::Attackers, &basis.attackers)?,
                good_position: basis.battlefield.good_position,
                on_objective: basis.on_objective,
                solved,
                work,
            },
        })
    }

    fn indices(&self, boons: Boons) -> impl Iterator<Item = usize> + use<> {
        (0..self.boons.len()).filter(move |&index| boons.has(index))
    }

    /// What some boons add to a weapon. `is_best` is true of the one that gains most from a single die.
    fn effects_on(&self, boons: Boons, weapon: &str, is_best: bool) -> Vec<Effect<'a>> {
        let mut effects = Vec::new();
        for index in self.indices(boons) {
            let spec = &self.basis.rules.boons[index];
            if has_keywords(&[weapon], &spec.clause.weapons) && (is_best || !spec.one_weapon) {
                effects.extend(self.boons[index].effects());
            }
        }
        effects
    }

    /// The set with each boon swapped for the first unused one that does the same, so that like sets are appraised once.
    pub(crate) fn simplest(&self, boons: Boons) -> Boons {
        let mut simplest = Boons::NONE;
        for index in self.indices(boons) {
            let free = self.twins[index].iter().find(|&&twin| !simplest.has(twin));
            simplest = simplest.and(Boons::one(*free.unwrap_or(&index)));
        }
        simplest
    }

    fn offensive(&self, boons: Boons, phase: Phase) -> Boons {
        let only_the_other = match phase {
            Phase::Shooting => Condition::Melee,
            Phase::Melee => Condition::Ranged,
        };
        let bears = |&index: &usize| {
            let mut effects = self.boons[index].effects().iter();
            effects.any(|effect| !effect.conditions().has(only_the_other))
        };
        self.indices(boons).filter(bears).collect()
    }

    fn defensive(&self, boons: Boons) -> Boons {
        self.indices(boons)
            .filter(|&index| !self.boons[index].defences().is_empty())
            .collect()
    }

    /// About the work of appraising a unit with these sets, in the kernel's steps.
    pub(crate) fn cost(&self, card: &UnitCard, sets: &HashSet<Boons>) -> Outcome<u64> {
        let distinct = |part: &dyn Fn(Boons) -> Boons| {
            sets.iter().map(|&set| part(set)).unique().count() as u64
        };
        let once = self.mixes.cost(card)?;
        Ok(sets.len() as u64 * STEPS_OF_AN_APPRAISAL
            + once.shooting * distinct(&|set| self.offensive(set, Phase::Shooting))
            + once.melee * distinct(&|set| self.offensive(set, Phase::Melee))
            + once.soak * distinct(&|set| self.defensive(set)))
    }

    /// The lines of a form that is needed only once, with no boon.
    pub(crate) fn lines_of(&self, form: &Form) -> Outcome<Lines> {
        self.lines(form, Boons::NONE, &mut Memo::default())
    }

    /// The lines of a form with a set of boons that [`Self::simplest`] gave.
    pub(crate) fn lines(&self, form: &Form, boons: Boons, memo: &mut Memo) -> Outcome<Lines> {
        let battlefield = &self.basis.battlefield;
        let mut bearing = form.whole_bearing();
        let mut heals = form.heals;
        for index in self.indices(boons) {
            bearing = bearing.and(self.boons[index].bearing());
            heals += self.basis.rules.boons[index].heals;
        }
        let mut lines = self.kill(form, boons, battlefield, &bearing, memo)?;
        for weapon in self
            .indices(boons)
            .filter_map(|index| self.boons[index].weapon())
        {
            let rounds = battlefield.rounds_shooting(&bearing, USUAL_RANGE.into(), false);
            lines.ranged += self.mixes.damage_of(weapon)? * rounds;
        }

        let members = || form.card.members();
        let wounds: i64 = members().map(UnitCard::wounds).sum();
        let soak = battlefield.soak(self.effort(&form.card, boons, memo)?);
        let models = members().map(UnitCard::size).sum();
        let control = members().map(objective_control).sum();
        let lines = lines
            .with_soak(soak * battlefield.healing(wounds as f64, heals))
            .with_score(battlefield.score(&bearing, models, control));
        memo.lines.insert(boons, lines);
        Ok(lines)
    }

    fn effort(&self, card: &UnitCard, boons: Boons, memo: &mut Memo) -> Outcome<f64> {
        let defensive = self.defensive(boons);
        if let Some(&known) = memo.effort.get(&defensive) {
            return Ok(known);
        }
        let defences = (self.indices(defensive)).flat_map(|index| self.boons[index].defences());
        let effort = (self.mixes).effort(card, &defences.copied().collect_vec())?;
        memo.effort.insert(defensive, effort);
        Ok(effort)
    }

    /// Both parts of a form's Kill, on any battlefield and with any bearing.
    pub(crate) fn kill(
        &self,
        form: &Form,
        boons: Boons,
        battlefield: &Battlefield,
        bearing: &Bearing,
        memo: &mut Memo,
    ) -> Outcome<Lines> {
        let unit = checked(&form.card)?;
        let mut kill_in = |phase: Phase| -> Outcome<f64> {
            let boons = self.offensive(boons, phase);
            let added = |weapon: &str, is_best| self.effects_on(boons, weapon, is_best);
            let damage = match memo.damage.entry((phase, boons)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.mixes.damage(&unit, phase, added)?),
            };
            let rounds = rounds_of_use(&unit, phase, damage, battlefield, bearing);
            let mut kill = 0.0;
            for (index, target) in self.mixes.targets.iter().enumerate() {
                let points: Vec<f64> = (damage.iter().zip(&rounds))
                    .map(|(damage, rounds)| damage.by_target[index] * rounds)
                    .collect();
                kill += target.weight * best_use(&unit, damage, &points);
            }
            Ok(kill)
        };
        Ok(Lines::default().with_kill(kill_in(Phase::Shooting)?, kill_in(Phase::Melee)?))
    }
}

/// In how many rounds of a battle each row is used.
fn rounds_of_use(
    unit: &CheckedUnit<'_>,
    phase: Phase,
    rows: &[RowDamage],
    battlefield: &Battlefield,
    bearing: &Bearing,
) -> Vec<f64> {
    let fighting = (phase == Phase::Melee).then(|| battlefield.rounds_fighting(bearing));
    let rounds_of = |damage: &RowDamage| {
        let weapon = unit.weapons.get(damage.row);
        let range = weapon.map_or(ABILITY_RANGE, |weapon| {
            weapon.row.range.unwrap_or(USUAL_RANGE).into()
        });
        let rounds = fighting
            .unwrap_or_else(|| battlefield.rounds_shooting(bearing, range, damage.is_assault));
        if weapon.is_some_and(|weapon| measure::has(&weapon.weapon(), Ability::OneShot)) {
            rounds.min(1.0)
        } else {
            rounds
        }
    };
    rows.iter().map(rounds_of).collect()
}

/// The points destroyed when each model uses its best weapons, given what each whole row would destroy.
fn best_use(unit: &CheckedUnit<'_>, rows: &[RowDamage], points: &[f64]) -> f64 {
    let weapon_at = |index: usize| unit.weapons.get(rows[index].row);
    let mut total = 0.0;
    for (member, bearers) in unit.members.iter().enumerate() {
        let own = (0..rows.len()).filter_map(|index| Some((weapon_at(index)?, points[index])));
        let mut carried: Vec<Carried<'_>> = own
            .filter(|(weapon, _)| weapon.member == member)
            .map(|(weapon, points)| {
                Carried::new(weapon.weapon(), points).with_mode_group(weapon.mode_group)
            })
            .collect();
        attack::choose_weapons(&bearers.unit(), &mut carried);
        for row in carried {
            total += row.worth() * f64::from(row.used()) / f64::from(row.weapon().count().max(1));
        }
    }
    let mortal_wounds = (0..rows.len()).filter(|&index| weapon_at(index).is_none());
    mortal_wounds.fold(total, |total, index| total + points[index])
}

fn objective_control(card: &UnitCard) -> u32 {
    card.models
        .iter()
        .map(|row| u32::from(row.count) * u32::from(row.objective_control.unwrap_or(0)))
        .sum()
}
