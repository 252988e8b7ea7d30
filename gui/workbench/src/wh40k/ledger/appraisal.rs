//! A unit's Kill, Soak and Score with a set of boons, from the exact attack solver.

use super::scenario::{Mix, Weighted};
use crate::base::limits::each;
use crate::base::{Outcome, names};
use crate::question::Work;
use crate::wh40k::built_in::army_rules::{ArmyRules, BoonSpec};
use crate::wh40k::units::{
    CheckedUnit, CheckedWeapon, Engagement, Fired, ModelRow, UnitCard, solve,
};
use itertools::Itertools;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use wargauge_kernel::army_rules::{Battlefield, Bearing, Boon, Boons, Lines};
use wargauge_kernel::attack::{
    self, Ability, Carried, Change, Condition, Conditions, Edition, Effect, Volley, Weapon,
};

/// A stand-in target has at least this many wounds, so that no attack runs out of it.
const ENOUGH_WOUNDS: u16 = 24;
/// The range of a boon's own attack, and of a gun that states none.
const USUAL_RANGE: u16 = 24;
/// The work of one appraisal besides its attacks.
const STEPS_OF_AN_APPRAISAL: u64 = 300_000;

/// Everything that appraisals depend on. Dials, weights and nearly all shares are not among it,
/// which is why moving them costs no attack solve.
#[derive(PartialEq)]
pub(super) struct Basis {
    pub(super) cards: Vec<UnitCard>,
    pub(super) rules: ArmyRules,
    pub(super) targets: Vec<Weighted>,
    pub(super) attackers: Vec<Weighted>,
    pub(super) battlefield: Battlefield,
    /// How often the target is on an objective.
    pub(super) on_objective: f64,
}

/// Shooting or melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Combat {
    Ranged,
    Melee,
}

impl Combat {
    fn uses(self, weapon: &CheckedWeapon<'_>) -> bool {
        weapon.row.melee == (self == Self::Melee)
    }

    fn can_feel(self, effect: &Effect<'_>) -> bool {
        let only_the_other = match self {
            Self::Ranged => Condition::Melee,
            Self::Melee => Condition::Ranged,
        };
        !effect.conditions().has(only_the_other)
    }
}

/// The points that one weapon row destroys of each target, in one round.
#[derive(Debug)]
struct RowDamage {
    row: usize,
    by_target: Vec<f64>,
}

/// What has been worked out for one unit. Each part is kept under only the boons that bear on it.
#[derive(Debug, Default)]
pub(super) struct Memo {
    lines: HashMap<Boons, Lines>,
    damage: HashMap<(Combat, Boons), Vec<RowDamage>>,
    effort: HashMap<Boons, f64>,
}

impl Memo {
    /// How many sets of boons the unit has been appraised with.
    pub(super) fn count(&self) -> usize {
        self.lines.len()
    }
}

/// A unit of a mix. The weights of a mix sum to 1.
struct Opponent<'a> {
    weight: f64,
    unit: CheckedUnit<'a>,
}

impl Opponent<'_> {
    /// What so many of its wounds are worth.
    fn points_of(&self, wounds: f64) -> f64 {
        wounds / f64::from(self.unit.unit().wounds()) * f64::from(self.unit.card.points)
    }
}

fn opponents(mix: Mix, units: &[Weighted]) -> Outcome<Vec<Opponent<'_>>> {
    let total: f64 = units.iter().map(|entry| entry.weight).sum();
    let mut opponents = each(mix.key(), units, |entry| {
        Ok(Opponent {
            weight: entry.weight / total,
            unit: CheckedUnit::target(&entry.unit)?,
        })
    })?;
    opponents.retain(|opponent| opponent.weight > 0.0);
    Ok(opponents)
}

/// Conditions of an attack, and how often they hold.
#[derive(Clone, Copy)]
struct Situation {
    share: f64,
    conditions: Conditions,
}

pub(super) struct Appraiser<'a> {
    basis: &'a Basis,
    boons: &'a [Boon<'a>],
    /// For each boon, the places of all that do the same, itself included.
    twins: Vec<Vec<usize>>,
    targets: Vec<Opponent<'a>>,
    attackers: Vec<Opponent<'a>>,
    work: &'a Work,
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(basis: &'a Basis, boons: &'a [Boon<'a>], work: &'a Work) -> Outcome<Self> {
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
            targets: opponents(Mix::Targets, &basis.targets)?,
            attackers: opponents(Mix::Attackers, &basis.attackers)?,
            work,
        })
    }

    fn places(&self, boons: Boons) -> impl Iterator<Item = usize> + use<> {
        (0..self.boons.len()).filter(move |&place| boons.has(place))
    }

    /// The set with each boon swapped for its first free twin, so that like sets are appraised once.
    pub(super) fn simplest(&self, boons: Boons) -> Boons {
        let mut simplest = Boons::NONE;
        for place in self.places(boons) {
            let free = self.twins[place].iter().find(|&&twin| !simplest.has(twin));
            simplest = simplest.and(Boons::one(*free.unwrap_or(&place)));
        }
        simplest
    }

    fn offensive(&self, boons: Boons, combat: Combat) -> Boons {
        let bears = |&place: &usize| {
            self.boons[place]
                .effects()
                .iter()
                .any(|effect| combat.can_feel(effect))
        };
        self.places(boons).filter(bears).collect()
    }

    fn defensive(&self, boons: Boons) -> Boons {
        self.places(boons)
            .filter(|&place| !self.boons[place].defences().is_empty())
            .collect()
    }

    /// About the work of appraising a unit with these sets, in the kernel's steps.
    pub(super) fn cost(&self, place: usize, sets: &HashSet<Boons>) -> Outcome<u64> {
        let distinct = |part: &dyn Fn(Boons) -> Boons| {
            sets.iter().map(|&set| part(set)).unique().count() as u64
        };
        let ranged_sets = distinct(&|set| self.offensive(set, Combat::Ranged));
        let melee_sets = distinct(&|set| self.offensive(set, Combat::Melee));
        let defensive_sets = distinct(&|set| self.defensive(set));

        let unit = CheckedUnit::target(&self.basis.cards[place])?;
        let mut cost = sets.len() as u64 * STEPS_OF_AN_APPRAISAL;
        for target in &self.targets {
            let engagement =
                Engagement::new(&unit, &target.unit, Edition::Eleventh, Conditions::NONE);
            for (row, weapon) in unit.weapons.iter().enumerate() {
                let solves = if weapon.row.melee {
                    melee_sets
                } else {
                    ranged_sets
                };
                cost += solves
                    * engagement.cost(&[Fired {
                        row,
                        count: weapon.row.count,
                    }])?;
            }
        }
        // The stand-ins for its models are much alike, so the first is taken for all.
        let stand_in = stand_in(unit.card, crowd_of(&unit.card.models[0]));
        let target = CheckedUnit::target(&stand_in)?;
        for attacker in &self.attackers {
            let engagement =
                Engagement::new(&attacker.unit, &target, Edition::Eleventh, Conditions::NONE);
            cost +=
                defensive_sets * unit.card.models.len() as u64 * engagement.cost_of_choosing()?;
        }
        Ok(cost)
    }

    /// The lines of the unit at a place, with a set of boons.
    pub(super) fn lines(&self, place: usize, boons: Boons, memo: &mut Memo) -> Outcome<Lines> {
        let boons = self.simplest(boons);
        if let Some(&lines) = memo.lines.get(&boons) {
            return Ok(lines);
        }
        let card = &self.basis.cards[place];
        let unit = CheckedUnit::target(card)?;
        let mut bearing = bearing(card);
        for place in self.places(boons) {
            bearing = bearing.and(self.boons[place].bearing());
        }

        let mut ranged = self.kill(&unit, Combat::Ranged, boons, &bearing, memo)?;
        let melee = self.kill(&unit, Combat::Melee, boons, &bearing, memo)?;
        for weapon in self
            .places(boons)
            .filter_map(|place| self.boons[place].weapon())
        {
            ranged += self.kill_of_boon(weapon, &bearing)?;
        }
        let defensive = self.defensive(boons);
        let effort = match memo.effort.entry(defensive) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => *slot.insert(self.effort(card, defensive)?),
        };
        let battlefield = &self.basis.battlefield;
        let lines = Lines::default()
            .with_kill(ranged, melee)
            .with_soak(battlefield.soak(effort))
            .with_score(battlefield.score(&bearing, card.size(), objective_control(card)));
        memo.lines.insert(boons, lines);
        Ok(lines)
    }

    fn kill(
        &self,
        unit: &CheckedUnit<'_>,
        combat: Combat,
        boons: Boons,
        bearing: &Bearing,
        memo: &mut Memo,
    ) -> Outcome<f64> {
        let offensive = self.offensive(boons, combat);
        let damage = match memo.damage.entry((combat, offensive)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(self.damage(unit, combat, offensive)?),
        };
        let weapons: Vec<&CheckedWeapon<'_>> = damage
            .iter()
            .map(|damage| &unit.weapons[damage.row])
            .collect();
        let rounds = self.rounds_of_use(&weapons, bearing);
        let mut kill = 0.0;
        for (place, target) in self.targets.iter().enumerate() {
            let points: Vec<f64> = damage
                .iter()
                .zip(&rounds)
                .map(|(damage, rounds)| damage.by_target[place] * rounds)
                .collect();
            kill += target.weight * best_use(unit, &weapons, &points);
        }
        Ok(kill)
    }

    /// In how many rounds of a battle each weapon is used.
    fn rounds_of_use(&self, weapons: &[&CheckedWeapon<'_>], bearing: &Bearing) -> Vec<f64> {
        let battlefield = &self.basis.battlefield;
        let fighting = battlefield.rounds_fighting(bearing);
        let rounds_of = |weapon: &&CheckedWeapon<'_>| {
            let range = weapon.row.range.unwrap_or(USUAL_RANGE);
            let rounds = if weapon.row.melee {
                fighting
            } else {
                battlefield.rounds_shooting(bearing, range.into(), has(weapon, Ability::Assault))
            };
            if has(weapon, Ability::OneShot) {
                rounds.min(1.0)
            } else {
                rounds
            }
        };
        weapons.iter().map(rounds_of).collect()
    }

    /// The Kill of a boon's own attack.
    fn kill_of_boon(&self, weapon: Weapon<'_>, bearing: &Bearing) -> Outcome<f64> {
        let mut each_round = 0.0;
        for target in &self.targets {
            let wounds = solve(&Volley::new(&[weapon], target.unit.unit()), |odds| {
                odds.wounds_lost().mean()
            })?;
            each_round += target.weight * target.points_of(wounds);
        }
        let rounds = self
            .basis
            .battlefield
            .rounds_shooting(bearing, USUAL_RANGE.into(), false);
        Ok(each_round * rounds)
    }

    /// Each weapon is solved on its own, as a unit with several would split its fire.
    fn damage(
        &self,
        unit: &CheckedUnit<'_>,
        combat: Combat,
        boons: Boons,
    ) -> Outcome<Vec<RowDamage>> {
        let mut rows = Vec::new();
        for (row, weapon) in unit.weapons.iter().enumerate() {
            if !combat.uses(weapon) {
                continue;
            }
            let effects = self.effects_on(weapon, boons);
            let situations = self.situations(
                combat,
                &[weapon.effects(), &effects, &unit.effects].concat(),
            );
            let fired = [Fired {
                row,
                count: weapon.row.count,
            }];
            let mut by_target = Vec::new();
            for target in &self.targets {
                self.work.go_on()?;
                let mut wounds = 0.0;
                for situation in &situations {
                    let engagement = Engagement::new(
                        unit,
                        &target.unit,
                        Edition::Eleventh,
                        situation.conditions,
                    )
                    .with_effects(&effects);
                    wounds += situation.share * engagement.mean_wounds(&fired)?;
                }
                by_target.push(target.points_of(wounds));
            }
            rows.push(RowDamage { row, by_target });
        }
        Ok(rows)
    }

    fn effects_on(&self, weapon: &CheckedWeapon<'_>, boons: Boons) -> Vec<Effect<'a>> {
        let mut effects = Vec::new();
        for place in self.places(boons) {
            let excepted = &self.basis.rules.boons[place].except_weapons;
            if !excepted
                .iter()
                .any(|name| names::same(name, &weapon.row.name))
            {
                effects.extend(self.boons[place].effects());
            }
        }
        effects
    }

    /// The situations to mix, leaving out those that these effects cannot tell apart.
    fn situations(&self, combat: Combat, effects: &[Effect<'_>]) -> Vec<Situation> {
        let conditions = match combat {
            Combat::Ranged => Conditions::NONE,
            Combat::Melee => Conditions::NONE.and(Condition::Charged),
        };
        let mut situations = vec![Situation {
            share: 1.0,
            conditions,
        }];
        if combat == Combat::Ranged && effects.iter().any(depends_on_position) {
            let good_position = [Condition::HalfRange, Condition::Stationary];
            situations = split(
                &situations,
                self.basis.battlefield.good_position,
                &good_position,
            );
        }
        if effects
            .iter()
            .any(|effect| effect.conditions().has(Condition::TargetOnObjective))
        {
            situations = split(
                &situations,
                self.basis.on_objective,
                &[Condition::TargetOnObjective],
            );
        }
        situations
    }

    /// The points of attackers that it takes to destroy the unit with one attack each. Each kind of
    /// model is measured in a large unit of its like, since overkill is no merit of a small one.
    fn effort(&self, card: &UnitCard, boons: Boons) -> Outcome<f64> {
        let defences: Vec<Effect<'_>> = self
            .places(boons)
            .flat_map(|place| self.boons[place].defences())
            .copied()
            .collect();
        let mut rates: Vec<(ModelRow, f64)> = Vec::new();
        let mut effort = 0.0;
        for row in &card.models {
            let crowd = crowd_of(row);
            let rate = match rates.iter().find(|(known, _)| *known == crowd) {
                Some(&(_, rate)) => rate,
                None => self.wounds_per_point(card, &crowd, &defences)?,
            };
            rates.push((crowd, rate));
            // A unit that the mix cannot hurt at all still counts as finite.
            effort += f64::from(row.count) * f64::from(row.wounds) / rate.max(1e-4);
        }
        Ok(effort)
    }

    /// The wounds that each point of the attacker mix takes from these models of a unit.
    fn wounds_per_point(
        &self,
        card: &UnitCard,
        models: &ModelRow,
        defences: &[Effect<'_>],
    ) -> Outcome<f64> {
        let stand_in = stand_in(card, models.clone());
        let target = CheckedUnit::target(&stand_in)?;
        let mut rate = 0.0;
        for attacker in &self.attackers {
            self.work.go_on()?;
            let engagement =
                Engagement::new(&attacker.unit, &target, Edition::Eleventh, Conditions::NONE)
                    .with_effects(defences);
            let wounds = engagement.mean_wounds(&engagement.choose(None)?)?;
            rate += attacker.weight * wounds / f64::from(attacker.unit.card.points);
        }
        Ok(rate)
    }
}

/// Enough of one kind of model that no attack runs out of them.
fn crowd_of(row: &ModelRow) -> ModelRow {
    ModelRow {
        name: String::new(),
        count: ENOUGH_WOUNDS.div_ceil(row.wounds),
        character: false,
        ..row.clone()
    }
}

/// A unit, unarmed and with only these models.
fn stand_in(card: &UnitCard, models: ModelRow) -> UnitCard {
    UnitCard {
        models: vec![models],
        weapons: Vec::new(),
        ..card.clone()
    }
}

/// The points destroyed when each model uses its best weapons, given what each whole row would destroy.
fn best_use(unit: &CheckedUnit<'_>, weapons: &[&CheckedWeapon<'_>], points: &[f64]) -> f64 {
    let mut carried: Vec<Carried<'_>> = weapons
        .iter()
        .zip(points)
        .map(|(weapon, &points)| {
            Carried::new(weapon.weapon(), points).with_mode_group(weapon.mode_group)
        })
        .collect();
    attack::choose_weapons(&unit.unit(), &mut carried);
    let mut total = 0.0;
    for (place, weapon) in weapons.iter().enumerate() {
        total +=
            points[place] * f64::from(carried[place].used()) / f64::from(weapon.row.count.max(1));
    }
    total
}

fn has(weapon: &CheckedWeapon<'_>, ability: Ability) -> bool {
    weapon
        .effects()
        .iter()
        .any(|effect| effect.change() == Change::Gain(ability))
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
            conditions: situation.conditions,
        });
        halves.push(Situation {
            share: situation.share * share,
            conditions: more
                .iter()
                .copied()
                .fold(situation.conditions, Conditions::and),
        });
    }
    halves
}

fn objective_control(card: &UnitCard) -> u32 {
    card.models
        .iter()
        .map(|row| u32::from(row.count) * u32::from(row.objective_control.unwrap_or(0)))
        .sum()
}

fn bearing(card: &UnitCard) -> Bearing {
    let slowest = card.models.iter().filter_map(|row| row.movement).min();
    let bravest = card.models.iter().filter_map(|row| row.leadership).min();
    let mut bearing = Bearing::NONE;
    bearing.movement = slowest.unwrap_or(0).min(100) as i8;
    bearing.leadership = bravest.unwrap_or(7).min(100) as i8;
    bearing.deep_strike = card.has("Deep Strike");
    bearing
}
