//! Wounded targets, tables and turns, against twins that try every plan.

#![cfg(feature = "unit-rules")]

mod property;

use property::{check, one_of};
use proptest::collection::vec;
use proptest::prelude::*;
use wargauge_kernel::Cause;
use wargauge_kernel::attack::turn::{Plan, Strike, Target, Turn};
use wargauge_kernel::attack::{
    Change, Edition, Effect, Model, Reroll, Roll, Survivors, Track, Unit, Volley, Weapon,
};
use wargauge_kernel::dice::{Amount, Generator};

#[derive(Clone, Debug)]
struct Gun {
    shots: u16,
    strength: u16,
    ap: i8,
    damage: &'static str,
    ability: &'static str,
}

fn gun() -> impl Strategy<Value = Gun> {
    let abilities = ["Heavy", "Heavy", "Blast", "Precision", "Devastating Wounds"];
    (
        1..7u16,
        3..10u16,
        -3..1i8,
        one_of(&["1", "2", "3", "D3", "D6"]),
        one_of(&abilities),
    )
        .prop_map(|(shots, strength, ap, damage, ability)| Gun {
            shots,
            strength,
            ap,
            damage,
            ability,
        })
}

fn enemy() -> impl Strategy<Value = Vec<Model>> {
    let squad = (1..7u16, 3..7u8, 3..6u8, 1..4u16)
        .prop_map(|(count, toughness, save, wounds)| Model::new(count, toughness, save, wounds));
    let leader = Model::new(1, 4, 2, 3).with_character(true);
    prop_oneof![
        squad.clone().prop_map(|squad| vec![squad]),
        squad.prop_map(move |squad| vec![squad, leader]),
        (4..12u16).prop_map(|wounds| vec![Model::new(1, 8, 3, wounds).with_feel_no_pain(Some(6))]),
    ]
}

fn with_volley<T>(
    gun: &Gun,
    boost: u16,
    models: &[Model],
    read: impl FnOnce(Volley<'_>) -> T,
) -> T {
    let effects = [Effect::from_ability(gun.ability).unwrap()];
    let (shots, strength) = (
        Amount::fixed((gun.shots + boost) as _),
        Amount::fixed(gun.strength as _),
    );
    let weapons = [
        Weapon::ranged(shots, 3, strength, gun.ap, gun.damage.parse().unwrap())
            .with_effects(&effects),
    ];
    read(Volley::new(&weapons, Unit::new(models)))
}

fn table(volley: Volley<'_>, track: Track) -> Vec<f64> {
    let mut table = vec![f64::NAN; track.table_length()];
    let mut memory = vec![f64::NAN; volley.memory_to_tabulate(track).unwrap()];
    volley.tabulate(track, &mut table, &mut memory).unwrap();
    table
}

fn wounds_lost(volley: Volley<'_>) -> Vec<f64> {
    let mut memory = vec![0.0; volley.memory_needed().unwrap()];
    volley
        .solve(&mut memory)
        .unwrap()
        .wounds_lost()
        .odds()
        .to_vec()
}

/// The rows that are left once a unit has lost so many wounds in order.
fn after_losing(models: &[Model], mut lost: u16) -> Vec<Model> {
    let mut left = Vec::new();
    for row in models {
        let own = lost.min(row.count() * row.wounds());
        lost -= own;
        let count = row.count() - own / row.wounds();
        let model = Model::new(count, row.toughness(), row.save(), row.wounds())
            .with_feel_no_pain(row.feel_no_pain())
            .with_character(row.is_character());
        left.extend((count > 0).then_some(model.with_wounds_lost(own % row.wounds())));
    }
    left
}

#[track_caller]
fn assert_same(found: &[f64], expected: &[f64]) {
    let is_near = found
        .iter()
        .zip(expected)
        .all(|(one, other)| (one - other).abs() < 1e-9);
    assert!(
        found.len() == expected.len() && is_near,
        "{found:?} is not {expected:?}"
    );
}

/// The odds of each number of wounds lost, once some tables have been gone through in order.
fn after_tables(track: Track, tables: &[&[f64]]) -> Vec<f64> {
    let mut odds = vec![0.0; track.states()];
    odds[0] = 1.0;
    for &(mut table) in tables {
        let mut next = vec![0.0; odds.len()];
        for (state, chance) in odds.iter().enumerate() {
            let row = table.split_off(..odds.len() - state).unwrap();
            for (slot, step) in next[state..].iter_mut().zip(row) {
                *slot += chance * step;
            }
        }
        odds = next;
    }
    let mut by_wounds = vec![0.0; track.wounds_lost(odds.len() - 1) + 1];
    for (state, chance) in odds.iter().enumerate() {
        by_wounds[track.wounds_lost(state)] += chance;
    }
    by_wounds
}

#[test]
fn tables_carry_marks_and_worn_defences_from_one_volley_to_the_next() {
    check(
        200,
        (gun(), gun(), enemy(), 1..4u8),
        |(mut first, mut second, models, saves)| {
            // One volley would gather like guns, and count the models for Blast only once.
            second.strength = first.strength + 1;
            for gun in [&mut first, &mut second] {
                gun.ability = if gun.ability == "Blast" {
                    "Heavy"
                } else {
                    gun.ability
                };
            }
            let shots = first.shots;
            let ward = [Effect::new(Change::NullifyFailedSaves(saves))];
            with_volley(&first, 0, &models, |first| {
                with_volley(&second, 0, &models, |second| {
                    let [first, second] = [first, second].map(|volley| volley.with_effects(&ward));
                    let track = first.track().unwrap().and(second.track().unwrap());
                    let track = track.unwrap().with_marks(2);
                    let mut marking = table(first, track);
                    first
                        .leave_marks(track, 0b10, |_| true, &mut marking)
                        .unwrap();
                    // Only a marked target is attacked again.
                    let mut later = table(Volley::new(&[], first.target()), track);
                    let mut memory = vec![0.0; second.memory_to_tabulate(track).unwrap()];
                    let is_marked = |state| track.marks_in(state) == 0b10;
                    second
                        .tabulate_where(track, is_marked, &mut later, &mut memory)
                        .unwrap();
                    let both = [first.weapons()[0], second.weapons()[0]];
                    let together = Volley::new(&both, first.target()).with_effects(&ward);
                    // Each shot misses a third of the time, and if all do there is no second attack.
                    let missed = 3f64.powi(-i32::from(shots));
                    let mut expected = wounds_lost(together);
                    expected[0] += missed;
                    for (chance, of_second) in expected.iter_mut().zip(wounds_lost(second)) {
                        *chance -= missed * of_second;
                    }
                    assert_same(&after_tables(track, &[&marking, &later]), &expected);
                });
            });
        },
    );
}

#[test]
fn a_volley_at_the_survivors_of_a_state_has_the_rows_of_the_whole_target() {
    check(200, (gun(), enemy(), 0..40usize), |(gun, models, state)| {
        with_volley(&gun, 0, &models, |volley| {
            let track = volley.track().unwrap();
            let state = state % (track.states() - 1);
            let mut left = Vec::new();
            let keep = |own: Survivors| {
                let row = models[own.row];
                let model = Model::new(own.count, row.toughness(), row.save(), row.wounds());
                let model = model
                    .with_feel_no_pain(row.feel_no_pain())
                    .with_character(row.is_character());
                left.push(model.with_wounds_lost(own.wounds_lost));
            };
            volley.survivors(track, state, keep).unwrap();
            let of_guards = |state| track.wounds_lost(state) - track.character_wounds_lost(state);
            let is_later = |other| other >= state && of_guards(other) >= of_guards(state);
            let later = Volley::new(volley.weapons(), Unit::new(&left));
            let mut found = table(volley, track);
            let mut memory = vec![0.0; later.memory_to_tabulate(track).unwrap()];
            later
                .tabulate_where(track, is_later, &mut found, &mut memory)
                .unwrap();
            assert_same(&found, &table(volley, track));
        });
    });
}

#[test]
fn each_row_of_a_table_is_a_volley_at_what_is_left() {
    check(
        300,
        (gun(), enemy(), one_of(&[Edition::Eleventh, Edition::Tenth])),
        |(mut gun, models, edition)| {
            if gun.ability == "Precision" {
                gun.ability = "Blast";
            }
            let table = with_volley(&gun, 0, &models, |volley| {
                table(volley.with_edition(edition), volley.track().unwrap())
            });
            let mut rest = table.as_slice();
            for lost in 0..Unit::new(&models).wounds() {
                let left = after_losing(&models, lost as u16);
                let expected = with_volley(&gun, 0, &left, |volley| {
                    wounds_lost(volley.with_edition(edition))
                });
                assert_same(rest.split_off(..expected.len()).unwrap(), &expected);
            }
            assert_eq!(rest, [1.0]);
        },
    );
}

#[test]
fn a_wounded_model_is_hit_first_and_then_its_group() {
    let gun = Gun {
        shots: 6,
        strength: 5,
        ap: -1,
        damage: "2",
        ability: "Heavy",
    };
    let (plain, tough) = (Model::new(2, 4, 5, 2), |count, wounds| {
        Model::new(count, 4, 2, wounds)
    });
    let wounded = [plain, tough(2, 3).with_wounds_lost(2)];
    for (edition, written_out) in [
        (Edition::Eleventh, [tough(1, 1), tough(1, 3), plain]),
        (Edition::Tenth, [tough(1, 1), plain, tough(1, 3)]),
    ] {
        let odds = |models: &[Model]| {
            with_volley(&gun, 0, models, |volley| {
                wounds_lost(volley.with_edition(edition))
            })
        };
        assert_same(&odds(&wounded), &odds(&written_out));
        let rolled = |models: &[Model]| {
            with_volley(&gun, 0, models, |volley| {
                volley
                    .with_edition(edition)
                    .play(&mut Generator::for_trial(1, 1), |_| {})
            })
        };
        assert_eq!(rolled(&wounded), rolled(&written_out));
    }
    let error = tough(1, 3).with_wounds_lost(3).check().unwrap_err();
    assert_eq!(error.to_string(), "wounds_lost must be from 0 to 2");
}

/// A strike, with all that the twin needs to know of it.
#[derive(Clone, Debug, Default)]
struct Way {
    attacker: u8,
    target: u8,
    stratagem: Option<u8>,
    is_marked: bool,
    is_late: bool,
    parts: u8,
    table: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Extras {
    mark: bool,
    command_points: u8,
    late: bool,
    split: bool,
    by_kills: bool,
    must_die: bool,
}

struct Battle {
    ways: Vec<Way>,
    tracks: Vec<Track>,
    extras: Extras,
}

const COSTS: [u8; 2] = [1, 2];
const NEEDED: f64 = 0.3;

impl Battle {
    fn new(guns: &[Gun], enemies: &[Vec<Model>], extras: Extras) -> Self {
        let mut battle = Self {
            ways: Vec::new(),
            tracks: Vec::new(),
            extras,
        };
        for (target, models) in (0..).zip(enemies) {
            let tracks = guns
                .iter()
                .map(|gun| with_volley(gun, 0, models, |volley| volley.track().unwrap()));
            let track = tracks.reduce(|one, other| one.and(other).unwrap()).unwrap();
            battle.tracks.push(track);
            for (attacker, gun) in (0..).zip(guns) {
                let is_split = extras.split && attacker == 0;
                let parts = if is_split { 3 } else { 1 };
                let plain = Way {
                    attacker,
                    target,
                    parts,
                    is_late: extras.late && attacker % 2 == 1,
                    ..Way::default()
                };
                let mut ways = vec![(plain.clone(), u16::from(is_split) * gun.shots)];
                ways.extend(extras.mark.then(|| {
                    (
                        Way {
                            is_marked: true,
                            ..plain.clone()
                        },
                        1 + u16::from(attacker % 3),
                    )
                }));
                for stratagem in 0..extras.command_points.min(2) {
                    ways.push((
                        Way {
                            stratagem: Some(stratagem),
                            ..plain.clone()
                        },
                        2 + u16::from(stratagem),
                    ));
                }
                ways.extend([1, 2].into_iter().filter(|_| is_split).map(|parts| {
                    (
                        Way {
                            parts,
                            ..plain.clone()
                        },
                        0,
                    )
                }));
                for (way, boost) in ways {
                    let table = with_volley(gun, boost, models, |volley| table(volley, track));
                    battle.ways.push(Way { table, ..way });
                }
            }
        }
        battle
    }

    fn points(target: usize) -> f64 {
        [100.0, 160.0, 75.0, 130.0, 210.0][target % 5]
    }

    fn with_turn<T>(&self, read: impl FnOnce(Turn<'_>, &mut [f64]) -> T) -> T {
        let targets = self.tracks.iter().enumerate().map(|(place, &track)| {
            let target =
                Target::new(track).with_needed_chance(if self.extras.must_die && place == 0 {
                    NEEDED
                } else {
                    0.0
                });
            match self.extras.by_kills {
                true => target.with_kill_worth(Self::points(place)),
                false => target.with_wound_worth(
                    Self::points(place) / track.wounds_lost(track.states() - 1) as f64,
                ),
            }
        });
        let strikes = self.ways.iter().map(|way| {
            let strike = Strike::new(way.attacker, way.target, &way.table).with_parts(way.parts);
            strike
                .with_stratagem(way.stratagem)
                .with_mark(way.is_marked)
                .with_late(way.is_late)
        });
        let (strikes, targets): (Vec<_>, Vec<_>) = (strikes.collect(), targets.collect());
        let turn =
            Turn::new(&strikes, &targets).with_stratagems(&COSTS, self.extras.command_points);
        read(turn, &mut vec![f64::NAN; turn.memory_needed().unwrap()])
    }

    fn search(&self) -> Plan {
        self.with_turn(|turn, memory| turn.search(&[], memory, || true).unwrap())
    }

    fn odds(&self, plan: &[u16], target: usize) -> Vec<f64> {
        let states = self.tracks[target].states();
        let mut odds = vec![0.0; states];
        odds[0] = 1.0;
        for way in plan
            .iter()
            .map(|&step| &self.ways[usize::from(step)])
            .filter(|way| usize::from(way.target) == target)
        {
            let mut next = vec![0.0; states];
            let mut entries = way.table.iter();
            for (from, chance) in odds.iter().enumerate() {
                for slot in &mut next[from..] {
                    *slot += chance * entries.next().unwrap();
                }
            }
            odds = next;
        }
        odds
    }

    fn wipe(&self, plan: &[u16], target: usize) -> f64 {
        *self.odds(plan, target).last().unwrap()
    }

    fn worth(&self, plan: &[u16]) -> f64 {
        let share = |(place, track): (usize, &Track)| {
            let lost = self
                .odds(plan, place)
                .into_iter()
                .enumerate()
                .map(|(state, chance)| chance * track.wounds_lost(state) as f64);
            let of_wounds = lost.sum::<f64>() / track.wounds_lost(track.states() - 1) as f64;
            Self::points(place)
                * if self.extras.by_kills {
                    self.wipe(plan, place)
                } else {
                    of_wounds
                }
        };
        self.tracks.iter().enumerate().map(share).sum()
    }

    fn cost(&self, plan: &[u16]) -> u8 {
        let used = plan
            .iter()
            .filter_map(|&step| self.ways[usize::from(step)].stratagem);
        used.map(|place| COSTS[usize::from(place)]).sum()
    }

    fn may_end_with(&self, plan: &[u16], next: &Way) -> bool {
        plan.iter().enumerate().all(|(place, &step)| {
            let way = &self.ways[usize::from(step)];
            let is_split =
                way.parts & next.parts == 0 && way.target != next.target && place + 1 == plan.len();
            (way.attacker != next.attacker || is_split)
                && (next.is_late || !way.is_late)
                && (next.stratagem.is_none() || way.stratagem != next.stratagem)
                && (way.target == next.target || !(way.is_marked && next.is_marked))
        })
    }

    /// Shows `each` every legal plan.
    fn every_plan(&self, plan: &mut Vec<u16>, each: &mut dyn FnMut(&[u16])) {
        if self.cost(plan) > self.extras.command_points {
            return;
        }
        each(plan);
        for (step, way) in (0..).zip(&self.ways) {
            if self.may_end_with(plan, way) {
                plan.push(step);
                self.every_plan(plan, each);
                plan.pop();
            }
        }
    }

    #[track_caller]
    fn assert_legal(&self, plan: &[u16]) {
        assert!(self.cost(plan) <= self.extras.command_points);
        for (done, &step) in plan.iter().enumerate() {
            assert!(
                self.may_end_with(&plan[..done], &self.ways[usize::from(step)]),
                "{plan:?}"
            );
        }
    }
}

fn extras() -> impl Strategy<Value = Extras> {
    (any::<[bool; 5]>(), one_of(&[0, 0, 1, 2, 3])).prop_map(
        |([mark, late, split, by_kills, must_die], command_points)| Extras {
            mark,
            command_points,
            late,
            split,
            by_kills,
            must_die,
        },
    )
}

fn assert_best(battle: &Battle) {
    // Nearing a needed chance by a thousandth is as good as all the points.
    let all_points: f64 = (0..battle.tracks.len()).map(Battle::points).sum();
    let score = |plan: &[u16]| {
        battle.worth(plan)
            + f64::from(battle.extras.must_die)
                * 1000.0
                * all_points
                * battle.wipe(plan, 0).min(NEEDED)
    };
    let mut best: f64 = 0.0;
    battle.every_plan(&mut Vec::new(), &mut |plan| best = best.max(score(plan)));
    let plan = battle.search();
    battle.assert_legal(plan.steps());
    assert!(plan.is_exact() && plan.bound() == plan.worth(), "{plan:?}");
    assert_same(&[plan.worth()], &[battle.worth(plan.steps())]);
    assert!(
        (score(plan.steps()) - best).abs() < 1e-7 + 1e-10 * best,
        "{plan:?} is not worth {best}"
    );
}

#[test]
fn the_search_finds_the_best_of_all_plans() {
    check(
        40,
        (vec(gun(), 1..6), vec(enemy(), 1..4), any::<bool>()),
        |(guns, enemies, by_kills)| {
            assert_best(&Battle::new(
                &guns,
                &enemies,
                Extras {
                    by_kills,
                    ..Extras::default()
                },
            ));
        },
    );
}

#[test]
fn so_it_does_with_a_mark_stratagems_phases_split_fire_and_a_target_that_must_die() {
    check(
        120,
        (vec(gun(), 1..4), vec(enemy(), 1..4), extras()),
        |(guns, enemies, extras)| {
            assert_best(&Battle::new(&guns, &enemies, extras));
        },
    );
}

#[test]
fn eight_attackers_and_six_targets_are_exact() {
    check(
        12,
        (vec(gun(), 8), vec(enemy(), 6), any::<bool>()),
        |(guns, enemies, by_kills)| {
            assert!(
                Battle::new(
                    &guns,
                    &enemies,
                    Extras {
                        by_kills,
                        ..Extras::default()
                    }
                )
                .search()
                .is_exact()
            );
        },
    );
}

/// Two turns that share no unit make one large turn, whose best plan is known.
#[test]
fn the_bound_of_a_large_turn_holds_and_its_plan_is_near_the_best() {
    let half = || (vec(gun(), 8), vec(enemy(), 1..5));
    check(
        10,
        (half(), half(), any::<bool>()),
        |(one, other, by_kills)| {
            let guns = [one.0, other.0].concat();
            let mut battle = Battle::new(
                &guns,
                &[one.1.clone(), other.1].concat(),
                Extras {
                    by_kills,
                    ..Extras::default()
                },
            );
            battle
                .ways
                .retain(|way| (way.attacker < 8) == (usize::from(way.target) < one.1.len()));
            let plan = battle.search();
            battle.assert_legal(plan.steps());
            let all = battle.ways.clone();
            let mut best = 0.0;
            for is_first in [true, false] {
                battle.ways = all
                    .iter()
                    .filter(|way| (way.attacker < 8) == is_first)
                    .cloned()
                    .collect();
                best += battle.search().worth();
            }
            assert!(
                plan.worth() > 0.99 * best
                    && plan.worth() < best + 1e-7
                    && plan.bound() > best - 1e-7,
                "{plan:?} against {best}"
            );
        },
    );
}

#[test]
fn a_large_turn_is_legal_and_beats_any_part_of_it() {
    check(
        10,
        (vec(gun(), 15), vec(enemy(), 2..6), extras()),
        |(guns, enemies, extras)| {
            let mut battle = Battle::new(
                &guns,
                &enemies,
                Extras {
                    must_die: false,
                    ..extras
                },
            );
            let plan = battle.search();
            battle.assert_legal(plan.steps());
            assert_same(&[plan.worth()], &[battle.worth(plan.steps())]);
            battle.ways.retain(|way| way.attacker < 7);
            assert!(plan.worth() > battle.search().worth() - 1e-7 && plan.bound() >= plan.worth());
        },
    );
}

#[test]
fn a_stopped_search_gives_a_legal_plan_and_a_true_bound() {
    check(
        20,
        (vec(gun(), 7), vec(enemy(), 3), 0..6u32),
        |(guns, enemies, mut patience)| {
            let battle = Battle::new(&guns, &enemies, Extras::default());
            let keep_going = || {
                patience = patience.saturating_sub(1);
                patience > 0
            };
            let stopped =
                battle.with_turn(|turn, memory| turn.search(&[], memory, keep_going).unwrap());
            battle.assert_legal(stopped.steps());
            assert!(stopped.bound() > battle.search().worth() - 1e-7);
        },
    );
}

#[test]
fn the_first_commitment_is_the_cheapest_of_all() {
    const PRICES: [u32; 4] = [70, 100, 45, 130];
    check(
        80,
        (
            vec(gun(), 1..5),
            enemy(),
            extras(),
            one_of(&[0.1, 0.5, 0.9]),
        ),
        |(guns, enemy, extras, chance)| {
            let battle = Battle::new(
                &guns,
                &[enemy],
                Extras {
                    split: false,
                    ..extras
                },
            );
            let bill = |plan: &[u16]| {
                let points = plan
                    .iter()
                    .map(|&step| PRICES[usize::from(battle.ways[usize::from(step)].attacker)]);
                (points.sum::<u32>(), u32::from(battle.cost(plan)))
            };
            let (mut bills, mut nearest) = (Vec::new(), 0.0f64);
            battle.every_plan(&mut Vec::new(), &mut |plan| {
                nearest = nearest.max(battle.wipe(plan, 0));
                bills.extend((battle.wipe(plan, 0) >= chance).then(|| bill(plan)));
            });
            let mut found = Vec::new();
            let keep = |commitment| {
                found.push(commitment);
                true
            };
            battle.with_turn(|turn, memory| {
                turn.commit(0, chance, &PRICES, memory, || true, keep)
                    .unwrap()
            });
            for set in &found {
                battle.assert_legal(set.steps());
                assert_same(&[set.wipe()], &[battle.wipe(set.steps(), 0)]);
                assert_eq!((set.points(), set.command_points()), bill(set.steps()));
            }
            assert!(found.is_sorted_by_key(|set| bill(set.steps())));
            match bills.iter().min() {
                Some(&cheapest) => {
                    assert!(bill(found[0].steps()) == cheapest && found[0].wipe() >= chance)
                }
                None => assert_same(&[found[0].wipe()], &[nearest]),
            }
        },
    );
}

#[test]
fn unfit_turns_are_refused() {
    let track = Volley::new(&[], Unit::new(&[Model::new(1, 4, 3, 1)]))
        .track()
        .unwrap();
    let (targets, table) = ([Target::new(track)], [0.5, 0.5, 1.0]);
    let cause = |strikes: &[Strike<'_>], targets: &[Target], steps: &[u16]| {
        let outcome = Turn::new(strikes, targets).search(steps, &mut [0.0; 1000], || true);
        outcome.unwrap_err().invalid_cause()
    };
    let strike = Strike::new(0, 0, &table);
    assert_eq!(
        cause(&[Strike::new(0, 1, &table)], &targets, &[]),
        Some(Cause::UnfitStrike)
    );
    assert_eq!(
        cause(&[Strike::new(0, 0, &[])], &targets, &[]),
        Some(Cause::UnfitStrike)
    );
    assert_eq!(
        cause(&[strike], &targets, &[0, 0]),
        Some(Cause::IllegalPlan)
    );
    assert_eq!(
        cause(&[strike], &[targets[0].with_kill_worth(f64::NAN)], &[]),
        Some(Cause::UnfitWorth)
    );
    assert!(
        Turn::new(&[strike], &targets)
            .search(&[], &mut [], || true)
            .is_err()
    );
    assert!(
        Turn::new(&[], &[])
            .search(&[], &mut [0.0; 1000], || true)
            .unwrap()
            .is_exact()
    );
}

#[test]
fn a_once_only_save_die_is_used_once_by_volleys_in_turn() {
    let die = one_of(&[
        Change::Reroll(Roll::Save, Reroll::Single),
        Change::SetDieToSix(Roll::Save),
    ]);
    let inputs = (
        vec(die, 1..=2),
        1..=3i16,
        1..=3i16,
        one_of(&[2, 4, 6]),
        0..=1u8,
    );
    check(
        100,
        inputs,
        |(dice, first, second, other_save, nullified)| {
            let mut wards = Vec::from_iter(dice.iter().map(|&die| Effect::new(die).once()));
            wards.extend(
                (nullified > 0).then_some(Effect::new(Change::NullifyFailedSaves(nullified))),
            );
            // They are batches of their own, and the die is worth as much against either.
            let guns = [(first, 8), (second, 9)].map(|(shots, strength)| {
                Weapon::ranged(
                    Amount::fixed(shots),
                    3,
                    Amount::fixed(strength),
                    0,
                    Amount::fixed(1),
                )
            });
            let models = [Model::new(2, 4, 4, 1), Model::new(1, 4, other_save, 3)];
            let [first, second, both] = [&guns[..1], &guns[1..], &guns]
                .map(|guns| Volley::new(guns, Unit::new(&models)).with_effects(&wards));
            let track = first.track().unwrap().and(second.track().unwrap()).unwrap();
            assert_same(
                &after_tables(track, &[&table(first, track), &table(second, track)]),
                &wounds_lost(both),
            );
        },
    );
}
