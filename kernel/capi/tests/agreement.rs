//! C gives the kernel's answers, for random invented units and rules.

use std::ffi::{CStr, CString};
use wargauge_capi::*;
use wargauge_kernel::attack::{Change, Effect, Model, Unit, Volley, Weapon};
use wargauge_kernel::dice::{Generator, die};

const CASES: u64 = 150;

/// A struct with its `size`, and with 0 in every other field.
fn blank<T: Copy>() -> T {
    // SAFETY: the structs of the interface are valid with any bytes, and start with their size.
    unsafe {
        let mut value: T = std::mem::zeroed();
        std::ptr::from_mut(&mut value)
            .cast::<u32>()
            .write(size_of::<T>() as u32);
        value
    }
}

/// The arrays and the texts of a test's structs last as long as the test.
fn kept<T>(items: Vec<T>) -> *const T {
    items.leak().as_ptr()
}

fn text(words: &str) -> *const std::ffi::c_char {
    CString::new(words).unwrap().into_raw()
}

type Solver<S, R> = unsafe extern "C" fn(*mut WgContext, *const S, *mut R) -> WgStatus;

/// Calls C, and reads its result while the memory that it points into is still there.
fn call<S, R: Copy, T>(solver: Solver<S, R>, scenario: S, read: impl FnOnce(R) -> T) -> T {
    let mut memory = vec![0u8; 1 << 23];
    let mut context = WgContext {
        memory: memory.as_mut_ptr().cast(),
        memory_size: memory.len(),
        ..blank()
    };
    let mut result: R = blank();
    // SAFETY: every pointer leads to what its struct says.
    let status = unsafe { solver(&mut context, &scenario, &mut result) };
    // SAFETY: the message ends in a 0 byte.
    assert_eq!(status, WG_OK, "{:?}", unsafe {
        CStr::from_ptr(context.message.as_ptr())
    });
    read(result)
}

/// The chance of each number of wounds lost.
fn solved(engagement: WgEngagement) -> Vec<f64> {
    // SAFETY: the result gives the array's length.
    call(wg_engagement_solve, engagement, |odds| unsafe {
        std::slice::from_raw_parts(odds.wounds_lost, odds.wounds_lost_count as usize).to_vec()
    })
}

fn wounds_in(replay: WgReplay) -> i32 {
    // SAFETY: the result gives the array's length.
    let events = unsafe { std::slice::from_raw_parts(replay.events, replay.count as usize) };
    let harmful = events.iter().filter(|event| event.kind == WG_EVENT_DAMAGE);
    harmful.map(|event| event.values[3]).sum()
}

fn mean(odds: &[f64]) -> f64 {
    (odds.iter().enumerate())
        .map(|(wounds, chance)| wounds as f64 * chance)
        .sum()
}

/// The mean wounds that some units take off one target, if they attack in this order.
fn in_turn(engagements: &[WgEngagement]) -> f64 {
    let strikes = (0..).zip(engagements).map(|(index, engagement)| WgStrike {
        attacker: index,
        engagement,
        // A later phase fixes the order.
        late: index,
        ..blank()
    });
    let target = WgTarget {
        wound_worth: 1.0,
        ..blank()
    };
    let turn = WgTurn {
        strikes: kept(strikes.collect()),
        strike_count: engagements.len() as u32,
        targets: &target,
        target_count: 1,
        ..blank()
    };
    call(wg_turn_solve, turn, |plan| {
        assert_eq!(plan.exact, 1);
        plan.worth
    })
}

#[track_caller]
fn assert_near(found: f64, expected: f64, case: u64) {
    assert!(
        (found - expected).abs() < 1e-9,
        "case {case}: {found} is not {expected}"
    );
}

fn pick<T: Copy>(dice: &mut Generator, options: &[T]) -> T {
    options[die(dice, options.len() as u32) as usize - 1]
}

#[derive(Clone, Copy)]
struct Gun {
    attacks: &'static str,
    skill: u8,
    strength: &'static str,
    ap: i8,
    damage: &'static str,
    ability: &'static str,
}

impl Gun {
    fn random(dice: &mut Generator) -> Self {
        let abilities = [
            "Heavy",
            "Blast",
            "Lethal Hits",
            "Sustained Hits 1",
            "Devastating Wounds",
            "Twin-linked",
        ];
        Self {
            attacks: pick(dice, &["2", "5", "D6", "D3+3"]),
            skill: pick(dice, &[2, 3, 4]),
            strength: pick(dice, &["3", "5", "9"]),
            ap: pick(dice, &[0, -1, -3]),
            damage: pick(dice, &["1", "2", "D3"]),
            ability: pick(dice, &abilities),
        }
    }

    fn party(self, rules: Vec<WgUnitRule>) -> *const WgParty {
        let weapon = WgWeapon {
            attacks: text(self.attacks),
            skill: self.skill.into(),
            strength: text(self.strength),
            ap: self.ap.into(),
            damage: text(self.damage),
            abilities: text(self.ability),
            ..blank()
        };
        let member = WgMember {
            weapons: kept(vec![weapon]),
            weapon_count: 1,
            ..member(Model::new(1, 4, 3, 2))
        };
        party(vec![member], rules, 0)
    }

    /// The chance of each number of wounds lost, from the kernel's own solver.
    fn volley(self, models: &[Model], changes: &[Change]) -> Vec<f64> {
        let ability = [Effect::from_ability(self.ability).unwrap()];
        let [attacks, strength, damage] =
            [self.attacks, self.strength, self.damage].map(|own| own.parse().unwrap());
        let weapons = [
            Weapon::ranged(attacks, self.skill, strength, self.ap, damage).with_effects(&ability),
        ];
        let effects: Vec<Effect> = changes.iter().map(|&change| Effect::new(change)).collect();
        let volley = Volley::new(&weapons, Unit::new(models)).with_effects(&effects);
        let mut memory = vec![0.0; volley.memory_needed().unwrap()];
        volley
            .solve(&mut memory)
            .unwrap()
            .wounds_lost()
            .odds()
            .to_vec()
    }
}

fn random_squad(dice: &mut Generator) -> Model {
    let (count, wounds) = (pick(dice, &[1, 3, 6]), pick(dice, &[1, 2, 3]));
    Model::new(
        count,
        pick(dice, &[3, 4, 6]),
        pick(dice, &[2, 4, 6]),
        wounds,
    )
}

fn member(model: Model) -> WgMember {
    let model = WgModel {
        count: model.count().into(),
        toughness: model.toughness().into(),
        save: model.save().into(),
        wounds: model.wounds().into(),
        wounds_lost: model.wounds_lost().into(),
        ..blank()
    };
    WgMember {
        models: kept(vec![model]),
        model_count: 1,
        ..blank()
    }
}

fn party(members: Vec<WgMember>, rules: Vec<WgUnitRule>, models_lost: u32) -> *const WgParty {
    kept(vec![WgParty {
        member_count: members.len() as u32,
        members: kept(members),
        rule_count: rules.len() as u32,
        rules: kept(rules),
        models_lost,
        ..blank()
    }])
}

/// A rule of a unit's first member, with one `attack` or `defence` effect.
fn rule(grant: &str, (change, value): (&str, i32), needs: &str) -> WgUnitRule {
    let effect = WgEffect {
        change: text(change),
        value,
        ..blank()
    };
    let clause = WgClause {
        grant: text(grant),
        effect: kept(vec![effect]),
        needs: text(needs),
        ..blank()
    };
    WgUnitRule {
        name: text(change),
        clauses: kept(vec![clause]),
        clause_count: 1,
        ..blank()
    }
}

fn engagement(attacker: *const WgParty, target: *const WgParty) -> WgEngagement {
    WgEngagement {
        attacker,
        target,
        ..blank()
    }
}

#[test]
fn an_engagement_a_turn_of_one_strike_and_played_dice_agree_with_the_kernel() {
    let boosts = [
        (("hit", 1), Change::Hit(1)),
        (("ap", 1), Change::Ap(1)),
        (("critical-hit", 5), Change::CriticalHit(5)),
    ];
    let guards = [
        (("wound", -1), Change::Wound(-1)),
        (("feel-no-pain", 5), Change::FeelNoPain(5)),
        (("nullify-failed-saves", 1), Change::NullifyFailedSaves(1)),
    ];
    let (mut excess, mut variance) = (0.0, 0.0);
    for case in 0..CASES {
        let dice = &mut Generator::new(case);
        let (gun, squad) = (Gun::random(dice), random_squad(dice));
        let (boost, guard) = (pick(dice, &boosts), pick(dice, &guards));
        let attack = engagement(
            gun.party(vec![rule("attack", boost.0, "enemy-at-starting-strength")]),
            party(vec![member(squad)], vec![rule("defence", guard.0, "")], 0),
        );
        let expected = gun.volley(&[squad], &[boost.1, guard.1]);
        for (found, &expected) in solved(attack).into_iter().zip(&expected) {
            assert_near(found, expected, case);
        }
        assert_near(in_turn(&[attack]), mean(&expected), case);

        for seed in 0..10 {
            let seed = 10 * case + seed;
            let wounds = call(
                wg_engagement_play,
                WgEngagement { seed, ..attack },
                wounds_in,
            );
            assert!(expected[wounds as usize] > 0.0, "case {case}");
            excess += f64::from(wounds) - mean(&expected);
            let squares = (expected.iter().enumerate())
                .map(|(wounds, chance)| (wounds * wounds) as f64 * chance);
            variance += squares.sum::<f64>() - mean(&expected).powi(2);
        }
    }
    assert!(excess.abs() < 4.0 * variance.sqrt(), "{excess}");
}

#[test]
fn a_second_strike_meets_the_target_as_the_first_leaves_it() {
    let of_enemy = [
        "enemy-below-starting-strength",
        "enemy-below-half-strength",
        "enemy-models-at-least 3",
    ];
    for case in 0..CASES {
        let dice = &mut Generator::new(case);
        let (squad, leader) = (random_squad(dice), Model::new(1, 4, 3, 3));
        let first = Gun::random(dice).party(Vec::new());
        let second =
            Gun::random(dice).party(vec![rule("attack", ("wound", 1), pick(dice, &of_enemy))]);
        let of_squad = rule(
            "defence",
            ("hit", -1),
            pick(dice, &["", "below-half-strength"]),
        );
        // The led unit once it has lost so many wounds.
        let target = |lost: u16| {
            let of_bodyguard = lost.min(squad.count() * squad.wounds());
            let slain = of_bodyguard / squad.wounds();
            let leader = member(leader.with_wounds_lost(lost - of_bodyguard));
            if slain == squad.count() {
                return party(vec![blank(), leader], Vec::new(), slain.into());
            }
            let left = Model::new(
                squad.count() - slain,
                squad.toughness(),
                squad.save(),
                squad.wounds(),
            );
            let left = member(left.with_wounds_lost(of_bodyguard % squad.wounds()));
            party(vec![left, leader], vec![of_squad], slain.into())
        };
        let after_first = solved(engagement(first, target(0)));
        let survived = (0..).zip(&after_first[..after_first.len() - 1]);
        let more =
            survived.map(|(lost, chance)| chance * mean(&solved(engagement(second, target(lost)))));
        let both = [first, second].map(|attacker| engagement(attacker, target(0)));
        assert_near(in_turn(&both), mean(&after_first) + more.sum::<f64>(), case);
    }
}
