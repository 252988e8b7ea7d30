//! A unit's Kill, Soak and Score with a set of boons, from the exact attack solver.

use super::Weighted;
use super::spec::BoonSpec;
use crate::base::limits::each;
use crate::base::{Outcome, names};
use crate::wh40k::units::{
    CheckedUnit, CheckedWeapon, Engagement, Fired, ModelRow, UnitCard, solve,
};
use std::collections::HashMap;
use wargauge_kernel::army_rules::{Battlefield, Bearing, Boon, Boons, Lines};
use wargauge_kernel::attack::{
    self, Ability, Carried, Change, Condition, Conditions, Edition, Effect,
};

/// A stand-in target has at least this many wounds, so that no attack runs out of it.
const ENOUGH_WOUNDS: u16 = 24;
/// The range of a boon's own attack, and of a gun that states none.
const USUAL_RANGE: u16 = 24;

/// Everything that lines depend on besides the unit.
pub(super) struct Yardstick<'a> {
    pub(super) battlefield: Battlefield,
    pub(super) targets: Vec<(f64, CheckedUnit<'a>)>,
    pub(super) attackers: Vec<(f64, CheckedUnit<'a>)>,
    pub(super) boons: &'a [Boon<'a>],
    pub(super) specs: &'a [BoonSpec],
    /// How often the target is on an objective.
    pub(super) objective: f64,
}

/// The units of a mix, with weights that sum to 1.
pub(super) fn weighted<'a>(key: &str, mix: &'a [Weighted]) -> Outcome<Vec<(f64, CheckedUnit<'a>)>> {
    let total: f64 = mix.iter().map(|entry| entry.weight).sum();
    let mut fighters = each(key, mix, |entry| {
        Ok((entry.weight / total, CheckedUnit::target(&entry.unit)?))
    })?;
    fighters.retain(|(weight, _)| *weight > 0.0);
    Ok(fighters)
}

/// What has been worked out for one unit. Each part is kept under only the boons that bear on it.
#[derive(Debug, Default)]
pub(super) struct Memo {
    lines: HashMap<Boons, Lines>,
    /// The points that each weapon row destroys of each target, in one round.
    damage: [HashMap<Boons, Vec<Vec<f64>>>; 2],
    effort: HashMap<Boons, f64>,
}

impl Yardstick<'_> {
    pub(super) fn lines(&self, card: &UnitCard, boons: Boons, memo: &mut Memo) -> Outcome<Lines> {
        if let Some(&lines) = memo.lines.get(&boons) {
            return Ok(lines);
        }
        let fighter = CheckedUnit::target(card)?;
        let among = |bears: &dyn Fn(&Boon<'_>) -> bool| {
            (0..self.boons.len())
                .filter(|&place| boons.has(place) && bears(&self.boons[place]))
                .collect::<Boons>()
        };
        let bearing = self.held(boons).fold(bearing(card), |bearing, (boon, _)| {
            bearing.and(boon.bearing())
        });
        let mut kill = [0.0; 2];
        for (melee, other) in [(false, Condition::Melee), (true, Condition::Ranged)] {
            let relevant = among(&|boon| {
                boon.effects()
                    .iter()
                    .any(|effect| *effect != effect.when(other))
            });
            if !memo.damage[usize::from(melee)].contains_key(&relevant) {
                memo.damage[usize::from(melee)]
                    .insert(relevant, self.damage(&fighter, melee, relevant)?);
            }
            kill[usize::from(melee)] = self.kill(
                &fighter,
                melee,
                &memo.damage[usize::from(melee)][&relevant],
                &bearing,
            );
        }
        for weapon in self.held(boons).filter_map(|(boon, _)| boon.weapon()) {
            let each_round = self.targets.iter().map(|(weight, target)| {
                Ok(weight
                    * solve(&attack::Volley::new(&[weapon], target.unit()), |odds| {
                        points_of(target, odds.wounds_lost().mean())
                    })?)
            });
            kill[0] += each_round.sum::<Outcome<f64>>()?
                * self
                    .battlefield
                    .rounds_shooting(&bearing, USUAL_RANGE.into(), false);
        }
        let defensive = among(&|boon| !boon.defences().is_empty());
        let effort = memo
            .effort
            .get(&defensive)
            .map_or_else(|| self.effort(card, defensive), |&effort| Ok(effort))?;
        let control = card
            .models
            .iter()
            .map(|row| u32::from(row.count) * u32::from(row.objective_control.unwrap_or(0)))
            .sum();
        let lines = Lines::default()
            .with_kill(kill[0], kill[1])
            .with_soak(self.battlefield.soak(effort))
            .with_score(self.battlefield.score(&bearing, card.size(), control));
        memo.effort.insert(defensive, effort);
        memo.lines.insert(boons, lines);
        Ok(lines)
    }

    fn held(&self, boons: Boons) -> impl Iterator<Item = (&Boon<'_>, &BoonSpec)> {
        self.boons
            .iter()
            .zip(self.specs)
            .enumerate()
            .filter(move |(place, _)| boons.has(*place))
            .map(|(_, boon)| boon)
    }

    /// Each weapon is solved on its own, as a unit with several would split its fire.
    fn damage(
        &self,
        fighter: &CheckedUnit<'_>,
        melee: bool,
        boons: Boons,
    ) -> Outcome<Vec<Vec<f64>>> {
        let of_row = |(row, gun): (usize, &CheckedWeapon<'_>)| {
            let applies = |spec: &BoonSpec| {
                !spec
                    .except_weapons
                    .iter()
                    .any(|name| names::same(name, &gun.row.name))
            };
            let effects: Vec<Effect<'_>> = self
                .held(boons)
                .filter(|(_, spec)| applies(spec))
                .flat_map(|(boon, _)| boon.effects())
                .copied()
                .collect();
            let situations =
                self.situations(melee, &[gun.effects(), &effects, &fighter.effects].concat());
            let against = |(_, target): &(f64, CheckedUnit<'_>)| {
                let wounds = |&(share, situation): &(f64, Conditions)| {
                    Ok(share
                        * Engagement::new(fighter, target, Edition::Eleventh, situation)
                            .with_effects(&effects)
                            .mean_wounds(&[Fired {
                                row,
                                count: gun.row.count,
                            }])?)
                };
                situations
                    .iter()
                    .map(wounds)
                    .sum::<Outcome<f64>>()
                    .map(|wounds| points_of(target, wounds))
            };
            self.targets
                .iter()
                .filter(|_| gun.row.melee == melee)
                .map(against)
                .collect()
        };
        fighter.weapons.iter().enumerate().map(of_row).collect()
    }

    /// The situations to mix, leaving out those that these effects cannot tell apart.
    fn situations(&self, melee: bool, effects: &[Effect<'_>]) -> Vec<(f64, Conditions)> {
        let asks_for = |condition: Condition| {
            effects
                .iter()
                .any(|effect| *effect == effect.when(condition))
        };
        let likes_position = effects.iter().any(|effect| {
            matches!(
                effect.change(),
                Change::Gain(Ability::Heavy | Ability::RapidFire(_) | Ability::Melta(_))
            )
        });
        let position = !melee
            && (likes_position
                || asks_for(Condition::HalfRange)
                || asks_for(Condition::Stationary));
        let splits = [
            (
                position,
                self.battlefield.good_position,
                &[Condition::HalfRange, Condition::Stationary][..],
            ),
            (
                asks_for(Condition::TargetOnObjective),
                self.objective,
                &[Condition::TargetOnObjective],
            ),
        ];
        let start = if melee {
            Conditions::NONE.and(Condition::Charged)
        } else {
            Conditions::NONE
        };
        splits.into_iter().filter(|(matters, ..)| *matters).fold(
            vec![(1.0, start)],
            |mix, (_, share, more)| {
                mix.into_iter()
                    .flat_map(|(odds, situation)| {
                        [
                            (odds * (1.0 - share), situation),
                            (
                                odds * share,
                                more.iter().copied().fold(situation, Conditions::and),
                            ),
                        ]
                    })
                    .collect()
            },
        )
    }

    fn kill(
        &self,
        fighter: &CheckedUnit<'_>,
        melee: bool,
        damage: &[Vec<f64>],
        bearing: &Bearing,
    ) -> f64 {
        let fighting = self.battlefield.rounds_fighting(bearing);
        let guns = fighter
            .weapons
            .iter()
            .zip(damage)
            .filter(|(gun, _)| gun.row.melee == melee)
            .map(|(gun, damage)| {
                let has = |ability: Ability| {
                    gun.effects()
                        .iter()
                        .any(|effect| effect.change() == Change::Gain(ability))
                };
                let rounds = if melee {
                    fighting
                } else {
                    self.battlefield.rounds_shooting(
                        bearing,
                        gun.row.range.unwrap_or(USUAL_RANGE).into(),
                        has(Ability::Assault),
                    )
                };
                (
                    gun,
                    damage,
                    if has(Ability::OneShot) {
                        rounds.min(1.0)
                    } else {
                        rounds
                    },
                )
            });
        let guns: Vec<_> = guns.collect();
        let against = |(target, (weight, _)): (usize, &(f64, CheckedUnit<'_>))| {
            let mut carried: Vec<Carried<'_>> = guns
                .iter()
                .map(|(gun, damage, rounds)| {
                    Carried::new(gun.weapon(), damage[target] * rounds)
                        .with_mode_group(gun.mode_group)
                })
                .collect();
            attack::choose_weapons(&fighter.unit(), &mut carried);
            weight
                * guns
                    .iter()
                    .zip(carried)
                    .fold(0.0, |sum, ((gun, damage, rounds), carried)| {
                        sum + damage[target] * rounds * f64::from(carried.used())
                            / f64::from(gun.row.count.max(1))
                    })
        };
        self.targets.iter().enumerate().map(against).sum()
    }

    /// The points of attackers that it takes to destroy the unit with one attack each. Each kind of
    /// model is measured in a large unit of its like, since overkill is no merit of a small one.
    fn effort(&self, card: &UnitCard, boons: Boons) -> Outcome<f64> {
        let defences: Vec<Effect<'_>> = self
            .held(boons)
            .flat_map(|(boon, _)| boon.defences())
            .copied()
            .collect();
        let mut rates: Vec<(ModelRow, f64)> = Vec::new();
        let effort_of = |row: &ModelRow| {
            let many = ModelRow {
                name: String::new(),
                count: ENOUGH_WOUNDS.div_ceil(row.wounds),
                character: false,
                ..row.clone()
            };
            if !rates.iter().any(|(known, _)| *known == many) {
                let crowd = UnitCard {
                    models: vec![many.clone()],
                    weapons: Vec::new(),
                    ..card.clone()
                };
                let crowd = CheckedUnit::target(&crowd)?;
                let rate = |(weight, attacker): &(f64, CheckedUnit<'_>)| {
                    let engagement =
                        Engagement::new(attacker, &crowd, Edition::Eleventh, Conditions::NONE)
                            .with_effects(&defences);
                    Ok(weight * engagement.mean_wounds(&engagement.choose(None)?)?
                        / f64::from(attacker.card.points))
                };
                rates.push((
                    many.clone(),
                    self.attackers.iter().map(rate).sum::<Outcome<f64>>()?,
                ));
            }
            // A unit that the mix cannot hurt at all still counts as finite.
            let rate = rates
                .iter()
                .find(|(known, _)| *known == many)
                .map_or(0.0, |(_, rate)| *rate)
                .max(1e-4);
            Ok(f64::from(row.count) * f64::from(row.wounds) / rate)
        };
        card.models.iter().map(effort_of).sum()
    }
}

fn points_of(target: &CheckedUnit<'_>, wounds: f64) -> f64 {
    wounds / f64::from(target.unit().wounds()) * f64::from(target.card.points)
}

fn bearing(card: &UnitCard) -> Bearing {
    let mut bearing = Bearing::NONE;
    bearing.movement = card
        .models
        .iter()
        .filter_map(|row| row.movement)
        .min()
        .unwrap_or(0)
        .min(100) as i8;
    bearing.leadership = card
        .models
        .iter()
        .filter_map(|row| row.leadership)
        .min()
        .unwrap_or(7)
        .min(100) as i8;
    bearing.deep_strike = card.has("Deep Strike");
    bearing
}
