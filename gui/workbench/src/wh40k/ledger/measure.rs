//! What a unit does to the target mix, and the attacker mix to it, from the exact attack solver.

use super::scenario::{Mix, Weighted};
use crate::base::Outcome;
use crate::base::limits::each;
use crate::question::Work;
use crate::wh40k::units::{
    BuiltIn, CheckedUnit, Engagement, Fired, ModelRow, Phase, UnitCard, solve,
};
use itertools::Itertools;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};
use wargauge_kernel::attack::rules::best_for_single_die;
use wargauge_kernel::attack::{
    Ability, Change, Condition, Conditions, Edition, Effect, Volley, Weapon,
};

/// A stand-in target has at least this many wounds, so that no attack runs out of it.
const ENOUGH_WOUNDS: u16 = 24;

/// The ledger brings army rules in as boons, so a unit has no switches for them.
static NO_SWITCHES: LazyLock<BuiltIn> = LazyLock::new(BuiltIn::default);

/// A unit with the rules that its card holds.
pub(super) fn checked(card: &UnitCard) -> Outcome<CheckedUnit<'_>> {
    CheckedUnit::target(card)?.with_rules(&NO_SWITCHES)
}

/// The mean wounds of the attacks that have been solved, by a hash of all that they depend on.
/// Most of a unit's weapons are the same in all its forms, and many are the same in other units.
#[derive(Default)]
pub(super) struct Solved(Mutex<HashMap<u64, f64>>);

impl Solved {
    fn get_or(&self, attack: impl Hash, solve: impl FnOnce() -> Outcome<f64>) -> Outcome<f64> {
        let mut hasher = DefaultHasher::new();
        attack.hash(&mut hasher);
        let key = hasher.finish();
        let table = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&wounds) = table().get(&key) {
            return Ok(wounds);
        }
        let wounds = solve()?;
        table().insert(key, wounds);
        Ok(wounds)
    }
}

/// The points that one row of weapons, or one rule's mortal wounds, destroys of each target in a round.
#[derive(Debug)]
pub(super) struct RowDamage {
    /// Its place among the unit's weapons. Mortal wounds come after the last.
    pub(super) row: usize,
    pub(super) is_assault: bool,
    pub(super) by_target: Vec<f64>,
}

/// What boons add to a unit's weapons.
pub(super) trait Added<'a> {
    /// `is_best` is true of the one weapon that gains most from a single die.
    fn effects_on(&self, weapon: &str, is_best: bool) -> Vec<Effect<'a>>;
}

/// A unit of a mix. The weights of a mix sum to 1.
pub(super) struct Opponent<'a> {
    pub(super) weight: f64,
    unit: CheckedUnit<'a>,
}

impl Opponent<'_> {
    /// What so many of its wounds are worth.
    fn points_of(&self, wounds: f64) -> f64 {
        wounds / f64::from(self.unit.unit().wounds()) * f64::from(self.unit.card.points)
    }
}

pub(super) fn opponents(mix: Mix, units: &[Weighted]) -> Outcome<Vec<Opponent<'_>>> {
    let total: f64 = units.iter().map(|entry| entry.weight).sum();
    let mut opponents = each(mix.key(), units, |entry| {
        Ok(Opponent {
            weight: entry.weight / total,
            unit: checked(&entry.unit)?,
        })
    })?;
    opponents.retain(|opponent| opponent.weight > 0.0);
    Ok(opponents)
}

/// More conditions of an attack, and how often they hold.
#[derive(Clone)]
struct Situation {
    share: f64,
    conditions: Vec<Condition>,
}

/// The two mixes, and how often attacks on the one are made in each situation.
pub(super) struct Yardstick<'a> {
    pub(super) targets: Vec<Opponent<'a>>,
    pub(super) attackers: Vec<Opponent<'a>>,
    pub(super) good_position: f64,
    pub(super) on_objective: f64,
    pub(super) solved: &'a Solved,
    pub(super) work: &'a Work,
}

impl Yardstick<'_> {
    /// Each weapon is solved on its own, as a unit with several would split its fire.
    pub(super) fn damage<'e>(
        &self,
        unit: &CheckedUnit<'_>,
        phase: Phase,
        added: &impl Added<'e>,
    ) -> Outcome<Vec<RowDamage>> {
        let situation = match phase {
            Phase::Shooting => Conditions::NONE,
            Phase::Melee => Conditions::NONE.and(Condition::Charged),
        };
        let mut rows: Vec<RowDamage> = Vec::new();
        for (place, target) in self.targets.iter().enumerate() {
            self.work.go_on()?;
            let engagement = Engagement::new(unit, &target.unit, Edition::Eleventh, situation, &[]);
            let fired = engagement.every_row_of(phase);
            let weapons = engagement.weapons(&fired);
            let best = best_for_single_die(weapons.iter().copied());
            for (index, weapon) in weapons.iter().enumerate() {
                let row = fired[index].row;
                let mut effects = engagement.volley(&[]).effects().to_vec();
                if row < unit.weapons.len() {
                    effects
                        .extend(added.effects_on(engagement.arm(row).name(), best == Some(index)));
                }
                let one = [*weapon];
                let volley = engagement.volley(&one).with_effects(&effects);
                let points = target.points_of(self.mean_wounds(volley, place, phase)?);
                // Which mortal wounds there are depends on the target, so they share one row.
                let row = row.min(unit.weapons.len());
                self.row_in(&mut rows, row, weapon).by_target[place] += points;
            }
        }
        Ok(rows)
    }

    fn row_in<'r>(
        &self,
        rows: &'r mut Vec<RowDamage>,
        row: usize,
        weapon: &Weapon<'_>,
    ) -> &'r mut RowDamage {
        let place = rows
            .iter()
            .position(|known| known.row == row)
            .unwrap_or(rows.len());
        if place == rows.len() {
            rows.push(RowDamage {
                row,
                is_assault: has(weapon, Ability::Assault),
                by_target: vec![0.0; self.targets.len()],
            });
        }
        &mut rows[place]
    }

    /// The mean wounds of one weapon on the target at a place, over the situations that matter to it.
    fn mean_wounds(&self, volley: Volley<'_>, target: usize, phase: Phase) -> Outcome<f64> {
        let effects = [volley.weapons()[0].effects(), volley.effects()].concat();
        let asks_who = effects
            .iter()
            .any(|effect| !effect.attacker_keywords().is_empty());
        let attacker = asks_who.then(|| volley.attacker());
        let attack = (
            target,
            volley.weapons(),
            volley.effects(),
            volley.situation(),
            attacker,
        );
        self.solved.get_or(attack, || {
            let mut wounds = 0.0;
            for situation in self.situations(phase, &effects) {
                let conditions = situation.conditions.into_iter();
                let volley =
                    volley.with_situation(conditions.fold(volley.situation(), Conditions::and));
                wounds += situation.share * solve(&volley, |odds| odds.wounds_lost().mean())?;
            }
            Ok(wounds)
        })
    }

    /// The situations to mix, leaving out those that these effects cannot tell apart.
    fn situations(&self, phase: Phase, effects: &[Effect<'_>]) -> Vec<Situation> {
        let mut situations = vec![Situation {
            share: 1.0,
            conditions: Vec::new(),
        }];
        if phase == Phase::Shooting && effects.iter().any(depends_on_position) {
            let good_position = [Condition::HalfRange, Condition::Stationary];
            situations = split(&situations, self.good_position, &good_position);
        }
        let on_objective = Condition::TargetOnObjective;
        if effects
            .iter()
            .any(|effect| effect.conditions().has(on_objective))
        {
            situations = split(&situations, self.on_objective, &[on_objective]);
        }
        situations
    }

    /// The points that a weapon of no unit destroys in a round.
    pub(super) fn damage_of(&self, weapon: Weapon<'_>) -> Outcome<f64> {
        let mut points = 0.0;
        for target in &self.targets {
            let weapons = [weapon];
            let volley = Volley::new(&weapons, target.unit.unit());
            let wounds = solve(&volley, |odds| odds.wounds_lost().mean())?;
            points += target.weight * target.points_of(wounds);
        }
        Ok(points)
    }

    /// The points of attackers that it takes to destroy the unit with one attack each. Each kind of
    /// model is measured in a large unit of its like, since overkill is no merit of a small one.
    pub(super) fn effort(&self, card: &UnitCard, defences: &[Effect<'_>]) -> Outcome<f64> {
        let mut effort = 0.0;
        for (member, own) in card.members().enumerate() {
            for row in &own.models {
                let stand_in = stand_in(card, member, row);
                let toughness = self.toughness(&checked(&stand_in)?, defences)?;
                // A unit that the mix cannot hurt at all still counts as finite.
                effort += f64::from(row.count) * f64::from(toughness.wounds_each)
                    / toughness.wounds_lost_per_point.max(1e-4);
            }
        }
        Ok(effort)
    }

    fn toughness(&self, target: &CheckedUnit<'_>, defences: &[Effect<'_>]) -> Outcome<Toughness> {
        let mut toughness = Toughness::default();
        for (place, attacker) in self.attackers.iter().enumerate() {
            self.work.go_on()?;
            let engagement = Engagement::new(
                &attacker.unit,
                target,
                Edition::Eleventh,
                Conditions::NONE,
                defences,
            );
            let wounds = self.solved.get_or((place, engagement.volley(&[])), || {
                engagement.mean_wounds(&engagement.choose(None)?)
            })?;
            let crowd = engagement.target_unit();
            toughness.wounds_each = crowd.wounds() / crowd.size().max(1);
            toughness.wounds_lost_per_point +=
                attacker.weight * wounds / f64::from(attacker.unit.card.points);
        }
        Ok(toughness)
    }

    /// About the kernel's steps for measuring a unit's shooting, its melee and its Soak once.
    pub(super) fn cost(&self, card: &UnitCard) -> Outcome<Cost> {
        let unit = CheckedUnit::target(card)?;
        let mut cost = Cost::default();
        for target in &self.targets {
            let engagement = Engagement::new(
                &unit,
                &target.unit,
                Edition::Eleventh,
                Conditions::NONE,
                &[],
            );
            for (row, weapon) in unit.weapons.iter().enumerate() {
                let count = weapon.row.count;
                let sum = if weapon.row.melee {
                    &mut cost.melee
                } else {
                    &mut cost.shooting
                };
                *sum += engagement.cost(&[Fired { row, count }])?;
            }
        }
        // The stand-ins for its models are much alike, so the first is taken for all.
        let stand_in = stand_in(card, 0, &card.models[0]);
        let target = CheckedUnit::target(&stand_in)?;
        for attacker in &self.attackers {
            let engagement = Engagement::new(
                &attacker.unit,
                &target,
                Edition::Eleventh,
                Conditions::NONE,
                &[],
            );
            cost.soak += card.models.len() as u64 * engagement.cost_of_choosing()?;
        }
        Ok(cost)
    }
}

/// The work of measuring each of a unit's lines.
#[derive(Default)]
pub(super) struct Cost {
    pub(super) shooting: u64,
    pub(super) melee: u64,
    pub(super) soak: u64,
}

/// How one kind of model stands up to the attacker mix.
#[derive(Default)]
struct Toughness {
    wounds_each: u32,
    wounds_lost_per_point: f64,
}

/// A unit with its rules, unarmed, and with nothing but a crowd of one member's row of models.
fn stand_in(card: &UnitCard, member: usize, row: &ModelRow) -> UnitCard {
    let crowd = ModelRow {
        name: String::new(),
        count: ENOUGH_WOUNDS.div_ceil(row.wounds.max(1)),
        character: false,
        ..row.clone()
    };
    let emptied = |(place, own): (usize, &UnitCard)| UnitCard {
        name: own.name.clone(),
        keywords: own.keywords.clone(),
        faction: own.faction.clone(),
        abilities: own.abilities.clone(),
        models: Vec::from_iter((place == member).then(|| crowd.clone())),
        defences: own.defences.clone(),
        rules: own.rules.clone(),
        active: own.active.clone(),
        inactive: own.inactive.clone(),
        supporters: own.supporters.clone(),
        ..UnitCard::default()
    };
    let mut members = card.members().enumerate().map(emptied).collect_vec();
    let leaders = members.split_off(1);
    UnitCard {
        leaders,
        ..members.remove(0)
    }
}

pub(super) fn has(weapon: &Weapon<'_>, ability: Ability) -> bool {
    let mut effects = weapon.effects().iter();
    effects.any(|effect| effect.change() == Change::Gain(ability))
}

fn depends_on_position(effect: &Effect<'_>) -> bool {
    let is_ability = matches!(
        effect.change(),
        Change::Gain(Ability::Heavy | Ability::RapidFire(_) | Ability::Melta(_))
    );
    let conditions = effect.conditions();
    is_ability || conditions.has(Condition::HalfRange) || conditions.has(Condition::Stationary)
}

/// Each situation without more conditions, and with them for a share of the time.
fn split(situations: &[Situation], share: f64, more: &[Condition]) -> Vec<Situation> {
    let mut halves = Vec::new();
    for situation in situations {
        halves.push(Situation {
            share: situation.share * (1.0 - share),
            conditions: situation.conditions.clone(),
        });
        halves.push(Situation {
            share: situation.share * share,
            conditions: [&situation.conditions, more].concat(),
        });
    }
    halves
}
