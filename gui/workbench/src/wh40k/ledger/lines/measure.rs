//! What a unit does to the target mix, and the attacker mix to it, from the exact attack solver.

use crate::base::Outcome;
use crate::base::limits::each;
use crate::question::Work;
use crate::wh40k::ledger::settings::scenario::{Mix, Weighted};
use crate::wh40k::units::{
    BuiltIn, CheckedUnit, Engagement, Fired, ModelRow, Phase, Role, Setting, UnitCard, solve,
};
use itertools::Itertools;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use wargauge_kernel::attack::rules::best_for_single_die;
use wargauge_kernel::attack::{
    Ability, Change, Condition, Conditions, Edition, Effect, Odds, Reroll, Roll, Volley, Weapon,
};

/// A stand-in target has at least this many wounds, so that no attack runs out of it.
const ENOUGH_WOUNDS: u16 = 24;

/// The ledger brings army rules in as boons, so a unit has no switches for them.
static NO_SWITCHES: LazyLock<BuiltIn> = LazyLock::new(BuiltIn::default);

/// A unit with the rules that its card holds.
pub(crate) fn checked(card: &UnitCard) -> Outcome<CheckedUnit<'_>> {
    CheckedUnit::target(card)?.with_rules(&NO_SWITCHES)
}

/// Only finished results are stored, so what a failed run left behind is still sound.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An attack in the open, with nothing added to either unit's rules.
fn plain<'a>(attacker: &'a CheckedUnit<'a>, target: &'a CheckedUnit<'a>) -> Engagement<'a> {
    Engagement::unsolved(attacker, target, Setting::new(Edition::Eleventh, None), &[])
}

/// What an attack does on average.
#[derive(Clone, Copy, Default)]
struct Harm {
    wounds: f64,
    failed_saves: f64,
}

impl Harm {
    fn of(odds: &Odds<'_>) -> Self {
        Self {
            wounds: odds.wounds_lost().mean(),
            failed_saves: odds.funnel().unsaved,
        }
    }

    fn add(&mut self, other: Self, weight: f64) {
        self.wounds += weight * other.wounds;
        self.failed_saves += weight * other.failed_saves;
    }
}

/// The attacks that have been solved, by a hash of all that they depend on.
/// Most of a unit's weapons are the same in all its forms, and many are the same in other units.
#[derive(Default)]
pub(crate) struct Solved(Mutex<HashMap<u64, Harm>>);

impl Solved {
    fn get_or(&self, attack: impl Hash, solve: impl FnOnce() -> Outcome<Harm>) -> Outcome<Harm> {
        let mut hasher = DefaultHasher::new();
        attack.hash(&mut hasher);
        let key = hasher.finish();
        if let Some(&harm) = locked(&self.0).get(&key) {
            return Ok(harm);
        }
        let harm = solve()?;
        locked(&self.0).insert(key, harm);
        Ok(harm)
    }
}

/// How a crowd of like models stands up to the attacker mix.
struct Toughness {
    wounds_each: u32,
    /// What each point of the mix does to it, without its once-only defences.
    for_a_point: Harm,
    /// The failed saves that those defences undo in its life.
    saves_undone: f64,
}

/// The points that one row of weapons, or one rule's mortal wounds, destroys of each target in a round.
#[derive(Debug)]
pub(crate) struct RowDamage {
    /// Its index among the unit's weapons. Mortal wounds come after the last.
    pub(crate) row: usize,
    pub(crate) is_assault: bool,
    pub(crate) by_target: Vec<f64>,
}

/// A unit of a mix. The weights of a mix sum to 1.
pub(crate) struct Opponent<'a> {
    pub(crate) weight: f64,
    unit: CheckedUnit<'a>,
}

impl Opponent<'_> {
    /// What so many of its wounds are worth.
    fn points_of(&self, wounds: f64) -> f64 {
        wounds / f64::from(self.unit.unit().wounds()) * f64::from(self.unit.card.points)
    }
}

pub(crate) fn opponents(mix: Mix, units: &[Weighted]) -> Outcome<Vec<Opponent<'_>>> {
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

/// The two mixes, and how often attacks on the one are made in each situation.
pub(crate) struct Mixes<'a> {
    pub(crate) targets: Vec<Opponent<'a>>,
    pub(crate) attackers: Vec<Opponent<'a>>,
    pub(crate) good_position: f64,
    pub(crate) on_objective: f64,
    pub(crate) solved: &'a Solved,
    pub(crate) work: &'a Work,
}

impl Mixes<'_> {
    /// Each weapon is solved on its own, as a unit with several would split its fire. `added` gives
    /// the boons' effects on a weapon, from its name and whether it gains most from a single die.
    pub(crate) fn damage<'e>(
        &self,
        unit: &CheckedUnit<'_>,
        phase: Phase,
        added: impl Fn(&str, bool) -> Vec<Effect<'e>>,
    ) -> Outcome<Vec<RowDamage>> {
        let setting = Setting::charging(Edition::Eleventh, phase);
        let mut rows: Vec<RowDamage> = Vec::new();
        for (index, target) in self.targets.iter().enumerate() {
            self.work.go_on()?;
            let engagement = Engagement::new(unit, &target.unit, setting, &[]);
            let fired = engagement.every_row_of(phase);
            let weapons = engagement.weapons(&fired);
            let best = best_for_single_die(weapons.iter().copied());
            let taker = taker_of_single_dice(&weapons);
            for (nth, weapon) in weapons.iter().enumerate() {
                let row = fired[nth].row;
                let mut effects = engagement.volley(&[]).effects().to_vec();
                effects.retain(|effect| !effect.is_once() || best == Some(nth));
                if row < unit.weapons.len() {
                    effects.extend(added(engagement.arm(row).name(), best == Some(nth)));
                }
                let mut own = weapon.effects().to_vec();
                own.retain(|effect| !effect.is_once() || taker == Some(nth));
                let one = [weapon.with_effects(&own)];
                let volley = engagement.volley(&one).with_effects(&effects);
                let attacker = engagement.party(Role::Attacker);
                let attacks_again =
                    (attacker.arms().get(row)).is_some_and(|&arm| attacker.attacks_again(arm));
                let times = if attacks_again { 2.0 } else { 1.0 };
                let points = times * target.points_of(self.mean_wounds(volley, index, phase)?);
                // Which mortal wounds there are depends on the target, so they share one row.
                let row = row.min(unit.weapons.len());
                if let Some(known) = rows.iter_mut().find(|known| known.row == row) {
                    known.by_target[index] += points;
                } else {
                    let mut by_target = vec![0.0; self.targets.len()];
                    by_target[index] += points;
                    rows.push(RowDamage {
                        row,
                        is_assault: has(weapon, Ability::Assault),
                        by_target,
                    });
                }
            }
        }
        Ok(rows)
    }

    /// The mean wounds of one weapon on the target at an index, over the situations that matter to it.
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
        let harm = self.solved.get_or(attack, || {
            let mut harm = Harm::default();
            for (share, situation) in self.situations(volley.situation(), phase, &effects) {
                let volley = volley.with_situation(situation);
                harm.add(solve(&volley, Harm::of)?, share);
            }
            Ok(harm)
        })?;
        Ok(harm.wounds)
    }

    /// The situations to mix, each with its share, leaving out those that these effects cannot tell apart.
    fn situations(
        &self,
        usual: Conditions,
        phase: Phase,
        effects: &[Effect<'_>],
    ) -> Vec<(f64, Conditions)> {
        let mut situations = vec![(1.0, usual)];
        if phase == Phase::Shooting && effects.iter().any(depends_on_position) {
            let good = usual.and(Condition::HalfRange).and(Condition::Stationary);
            situations = vec![
                (1.0 - self.good_position, usual),
                (self.good_position, good),
            ];
        }
        let on_objective = Condition::TargetOnObjective;
        if (effects.iter()).any(|effect| effect.conditions().has(on_objective)) {
            let off_and_on = |(share, own): (f64, Conditions)| {
                [
                    (share * (1.0 - self.on_objective), own),
                    (share * self.on_objective, own.and(on_objective)),
                ]
            };
            situations = situations.into_iter().flat_map(off_and_on).collect();
        }
        situations
    }

    /// The points that a weapon of no unit destroys in a round.
    pub(crate) fn damage_of(&self, weapon: Weapon<'_>) -> Outcome<f64> {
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
    /// A once-only defence adds the wounds that it saves, once for the whole unit.
    pub(crate) fn effort(&self, card: &UnitCard, defences: &[Effect<'_>]) -> Outcome<f64> {
        let (mut effort, mut wasted) = (0.0, 0.0f64);
        for (member, own) in card.members().enumerate() {
            for row in &own.models {
                let stand_in = stand_in(card, member, row);
                let toughness = self.toughness(&checked(&stand_in)?, defences)?;
                // A unit that the mix cannot hurt at all still counts as finite.
                let wounds = f64::from(row.count) * f64::from(toughness.wounds_each);
                effort += wounds / toughness.for_a_point.wounds.max(1e-4);
                wasted = wasted
                    .max(toughness.saves_undone / toughness.for_a_point.failed_saves.max(1e-4));
            }
        }
        Ok(effort + wasted)
    }

    fn toughness(&self, target: &CheckedUnit<'_>, defences: &[Effect<'_>]) -> Outcome<Toughness> {
        let mut toughness = Toughness {
            wounds_each: 0,
            for_a_point: Harm::default(),
            saves_undone: 0.0,
        };
        for (index, attacker) in self.attackers.iter().enumerate() {
            self.work.go_on()?;
            let setting = Setting::new(Edition::Eleventh, None);
            let engagement = Engagement::new(&attacker.unit, target, setting, defences);
            let unarmed = engagement.volley(&[]);
            // The army's rules have their own count of how often a boon is used.
            let is_boon =
                |effect: &Effect<'_>| defences.iter().any(|own| own.change() == effect.change());
            let (once_only, lasting): (Vec<Effect<'_>>, Vec<Effect<'_>>) =
                (unarmed.effects().iter())
                    .partition(|effect| saves_undone_by(effect) > 0.0 && !is_boon(effect));
            let harm = self
                .solved
                .get_or((index, unarmed.with_effects(&lasting)), || {
                    let weapons = engagement.weapons(&engagement.choose()?);
                    solve(
                        &engagement.volley(&weapons).with_effects(&lasting),
                        Harm::of,
                    )
                })?;
            let crowd = unarmed.target();
            toughness.wounds_each = crowd.wounds() / crowd.size().max(1);
            let points = f64::from(attacker.unit.card.points);
            toughness.for_a_point.add(harm, attacker.weight / points);
            toughness.saves_undone +=
                attacker.weight * once_only.iter().map(saves_undone_by).sum::<f64>();
        }
        Ok(toughness)
    }

    /// About the kernel's steps for measuring a unit's shooting, its melee and its Soak once.
    pub(crate) fn cost(&self, card: &UnitCard) -> Outcome<Cost> {
        let unit = CheckedUnit::target(card)?;
        let mut cost = Cost::default();
        for target in &self.targets {
            let engagement = plain(&unit, &target.unit);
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
            let engagement = plain(&attacker.unit, &target);
            cost.soak += card.models.len() as u64 * engagement.cost_of_choosing()?;
        }
        Ok(cost)
    }
}

/// The index of the weapon that gets the dice which rules change once in a whole attack.
fn taker_of_single_dice(weapons: &[Weapon<'_>]) -> Option<usize> {
    let can_take = |weapon: &Weapon<'_>| weapon.effects().iter().any(Effect::is_once);
    let takers = weapons.iter().positions(can_take).collect_vec();
    best_for_single_die(takers.iter().map(|&index| weapons[index])).map(|best| takers[best])
}

/// How many failed saves a once-only defence undoes. A re-roll is taken to pass half of the time.
fn saves_undone_by(effect: &Effect<'_>) -> f64 {
    match effect.change() {
        Change::NullifyFailedSaves(saves) => saves.into(),
        Change::SetDieToSix(Roll::Save) => 1.0,
        Change::Reroll(Roll::Save, Reroll::Single) => 0.5,
        _ => 0.0,
    }
}

/// The work of measuring each of a unit's lines.
#[derive(Default)]
pub(crate) struct Cost {
    pub(crate) shooting: u64,
    pub(crate) melee: u64,
    pub(crate) soak: u64,
}

/// A unit with its rules, unarmed, and with nothing but a crowd of one member's row of models.
fn stand_in(card: &UnitCard, member: usize, row: &ModelRow) -> UnitCard {
    let crowd = ModelRow {
        name: String::new(),
        count: ENOUGH_WOUNDS.div_ceil(row.wounds.max(1)),
        character: false,
        ..row.clone()
    };
    let emptied = |(index, own): (usize, &UnitCard)| UnitCard {
        name: own.name.clone(),
        keywords: own.keywords.clone(),
        faction: own.faction.clone(),
        abilities: own.abilities.clone(),
        models: Vec::from_iter((index == member).then(|| crowd.clone())),
        defences: own.defences.clone(),
        rules: own.rules.clone(),
        used: own.used.clone(),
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

pub(crate) fn has(weapon: &Weapon<'_>, ability: Ability) -> bool {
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
