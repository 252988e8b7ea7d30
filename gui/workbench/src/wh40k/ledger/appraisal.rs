//! A unit's Kill, Soak and Score in one form and with one set of boons.

use super::measure::{self, Added, RowDamage, Solved, Yardstick, checked, opponents};
use super::scenario::{Mix, Weighted};
use crate::base::Outcome;
use crate::question::Work;
use crate::wh40k::built_in::army_rules::{ArmyRules, BoonSpec};
use crate::wh40k::units::{CheckedUnit, Phase, UnitCard};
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
pub(super) struct Basis {
    pub(super) cards: Vec<UnitCard>,
    /// For each unit, whether it is an ally and which unit it leads.
    pub(super) ties: Vec<(bool, Option<usize>)>,
    pub(super) is_a_list: bool,
    pub(super) rules: ArmyRules,
    pub(super) targets: Vec<Weighted>,
    pub(super) attackers: Vec<Weighted>,
    pub(super) battlefield: Battlefield,
    /// How often the target is on an objective.
    pub(super) on_objective: f64,
}

/// A unit with some of its abilities on.
#[derive(Clone)]
pub(super) struct Form {
    /// It holds the rules that are on, and no others.
    pub(super) card: UnitCard,
    /// What abilities add to how it moves.
    pub(super) bearing: Bearing,
    /// The wounds that it heals in a round.
    pub(super) heals: f64,
}

impl Form {
    /// How it moves, with its leaders.
    pub(super) fn whole_bearing(&self) -> Bearing {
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
pub(super) struct Memo {
    lines: HashMap<Boons, Lines>,
    damage: HashMap<(Phase, Boons), Vec<RowDamage>>,
    effort: HashMap<Boons, f64>,
}

impl Memo {
    /// How many sets of boons the form has been appraised with.
    pub(super) fn count(&self) -> usize {
        self.lines.len()
    }

    /// Its lines with the simplest spelling of a set of boons, if they are known.
    pub(super) fn known(&self, boons: Boons) -> Option<Lines> {
        self.lines.get(&boons).copied()
    }
}

pub(super) struct Appraiser<'a> {
    pub(super) basis: &'a Basis,
    boons: &'a [Boon<'a>],
    /// For each boon, the places of all that do the same, itself included.
    twins: Vec<Vec<usize>>,
    yardstick: Yardstick<'a>,
}

/// Some of an army's boons.
struct Held<'h, 'a> {
    appraiser: &'h Appraiser<'a>,
    boons: Boons,
}

impl<'a> Added<'a> for Held<'_, 'a> {
    fn effects_on(&self, weapon: &str, is_best: bool) -> Vec<Effect<'a>> {
        let mut effects = Vec::new();
        for place in self.appraiser.places(self.boons) {
            let spec = &self.appraiser.basis.rules.boons[place];
            if has_keywords(&[weapon], &spec.clause.weapons) && (is_best || !spec.one_weapon) {
                effects.extend(self.appraiser.boons[place].effects());
            }
        }
        effects
    }
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(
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
            yardstick: Yardstick {
                targets: opponents(Mix::Targets, &basis.targets)?,
                attackers: opponents(Mix::Attackers, &basis.attackers)?,
                good_position: basis.battlefield.good_position,
                on_objective: basis.on_objective,
                solved,
                work,
            },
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

    fn offensive(&self, boons: Boons, phase: Phase) -> Boons {
        let only_the_other = match phase {
            Phase::Shooting => Condition::Melee,
            Phase::Melee => Condition::Ranged,
        };
        let bears = |&place: &usize| {
            let mut effects = self.boons[place].effects().iter();
            effects.any(|effect| !effect.conditions().has(only_the_other))
        };
        self.places(boons).filter(bears).collect()
    }

    fn defensive(&self, boons: Boons) -> Boons {
        self.places(boons)
            .filter(|&place| !self.boons[place].defences().is_empty())
            .collect()
    }

    /// About the work of appraising a unit with these sets, in the kernel's steps.
    pub(super) fn cost(&self, card: &UnitCard, sets: &HashSet<Boons>) -> Outcome<u64> {
        let distinct = |part: &dyn Fn(Boons) -> Boons| {
            sets.iter().map(|&set| part(set)).unique().count() as u64
        };
        let once = self.yardstick.cost(card)?;
        Ok(sets.len() as u64 * STEPS_OF_AN_APPRAISAL
            + once.shooting * distinct(&|set| self.offensive(set, Phase::Shooting))
            + once.melee * distinct(&|set| self.offensive(set, Phase::Melee))
            + once.soak * distinct(&|set| self.defensive(set)))
    }

    /// The lines of a form that is needed only once, with no boon.
    pub(super) fn lines_of(&self, form: &Form) -> Outcome<Lines> {
        self.lines(form, Boons::NONE, &mut Memo::default())
    }

    /// The lines of a form with the simplest spelling of a set of boons.
    pub(super) fn lines(&self, form: &Form, boons: Boons, memo: &mut Memo) -> Outcome<Lines> {
        let battlefield = &self.basis.battlefield;
        let mut bearing = form.whole_bearing();
        let mut heals = form.heals;
        for place in self.places(boons) {
            bearing = bearing.and(self.boons[place].bearing());
            heals += self.basis.rules.boons[place].heals;
        }
        let mut lines = self.kill(form, boons, battlefield, &bearing, memo)?;
        for weapon in self
            .places(boons)
            .filter_map(|place| self.boons[place].weapon())
        {
            let rounds = battlefield.rounds_shooting(&bearing, USUAL_RANGE.into(), false);
            lines.ranged += self.yardstick.damage_of(weapon)? * rounds;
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
        match memo.effort.entry(defensive) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(slot) => {
                let held = self
                    .places(defensive)
                    .flat_map(|place| self.boons[place].defences());
                let defences: Vec<Effect<'_>> = held.copied().collect();
                Ok(*slot.insert(self.yardstick.effort(card, &defences)?))
            }
        }
    }

    /// Both parts of a form's Kill, on any battlefield and with any bearing.
    pub(super) fn kill(
        &self,
        form: &Form,
        boons: Boons,
        battlefield: &Battlefield,
        bearing: &Bearing,
        memo: &mut Memo,
    ) -> Outcome<Lines> {
        let unit = checked(&form.card)?;
        let mut kill_in = |phase: Phase| -> Outcome<f64> {
            let held = Held {
                appraiser: self,
                boons: self.offensive(boons, phase),
            };
            let damage = match memo.damage.entry((phase, held.boons)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.yardstick.damage(&unit, phase, &held)?),
            };
            let rounds = rounds_of_use(&unit, phase, damage, battlefield, bearing);
            let mut kill = 0.0;
            for (place, target) in self.yardstick.targets.iter().enumerate() {
                let points: Vec<f64> = (damage.iter().zip(&rounds))
                    .map(|(damage, rounds)| damage.by_target[place] * rounds)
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
    let weapon_at = |place: usize| unit.weapons.get(rows[place].row);
    let mut total = 0.0;
    for (member, bearers) in unit.members.iter().enumerate() {
        let own = (0..rows.len()).filter_map(|place| Some((weapon_at(place)?, points[place])));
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
    let mortal_wounds = (0..rows.len()).filter(|&place| weapon_at(place).is_none());
    mortal_wounds.fold(total, |total, place| total + points[place])
}

fn objective_control(card: &UnitCard) -> u32 {
    card.models
        .iter()
        .map(|row| u32::from(row.count) * u32::from(row.objective_control.unwrap_or(0)))
        .sum()
}
