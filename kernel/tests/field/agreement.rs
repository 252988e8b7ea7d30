//! The kernel's battle and its plain twin give the same means.
//!
//! `FIELD_TRIALS=5000 cargo test -p wargauge-kernel --test field agreement -- --nocapture` looks for finer differences.

use crate::harness::*;
use crate::troops::*;
use crate::twin::{self, Outcome};
use crate::watching::mean;
use wargauge_kernel::Estimate;
use wargauge_kernel::morale::full::field::{Assumption, Field, Tally};
use wargauge_kernel::morale::full::*;

const USUAL_TRIALS: u64 = 300;
/// The kernel is the quicker, so it plays more.
const KERNEL_TRIALS_FOR_EACH: u64 = 3;
const STANDARD_ERRORS: f64 = 4.0;
/// The twin takes every step by itself. The kernel's strides of three are a known departure, which
/// moves a mean by a sixth where a mage casts at a march, and by less elsewhere.
const LEEWAY_OF_STRIDES: f64 = 0.2;

#[track_caller]
fn agree(field: &Field<'static>) {
    let trials = trials_or(USUAL_TRIALS);
    let figures = deployment(field);
    let outcomes: Vec<_> = (0..trials)
        .map(|seed| twin::fight(field, &figures, seed))
        .collect();
    for (field, leeway) in [
        (assuming(*field, Assumption::SingleSteps), 0.0),
        (*field, LEEWAY_OF_STRIDES),
    ] {
        let tally = sample(&field, KERNEL_TRIALS_FOR_EACH * trials);
        let differences = differences(&tally, &outcomes, leeway);
        assert!(
            differences.is_empty(),
            "{:?}: {differences:#?}",
            field.assumptions()
        );
    }
}

/// The means that differ by more than chance explains, and by more than this share besides.
fn differences(tally: &Tally, outcomes: &[Outcome], leeway: f64) -> Vec<String> {
    let compare = |name: &str, fast: Estimate, measure: fn(&Outcome) -> usize| {
        let values: Vec<_> = outcomes.iter().map(|one| measure(one) as f64).collect();
        let (slow, count) = (mean(&values), values.len() as f64);
        let squares: f64 = values.iter().map(|value| (value - slow).powi(2)).sum();
        // Where a thing is rare, the twin may never see it, and then only the kernel's scatter says how rare.
        let of_kernel = fast.error().powi(2);
        let of_twin = (squares / count / count).max(of_kernel * KERNEL_TRIALS_FOR_EACH as f64);
        let error = (of_kernel + of_twin).sqrt().max(1e-9);
        let errors = (fast.value() - slow) / error;
        let line = format!(
            "{name}: kernel {:.3}, twin {slow:.3} ({errors:+.1})",
            fast.value()
        );
        println!("{line}");
        (errors.abs() > STANDARD_ERRORS + leeway * slow / error).then_some(line)
    };
    let (left, right) = (tally.losses(0), tally.losses(1));
    [
        compare("wins", tally.wins(0), |one| {
            usize::from(one.winner == Some(0))
        }),
        compare("left dead", left.dead(), |one| one.dead[0]),
        compare("left fled", left.fled(), |one| one.fled[0]),
        compare("right dead", right.dead(), |one| one.dead[1]),
        compare("right fled", right.fled(), |one| one.fled[1]),
        compare("rounds", tally.rounds(), |one| one.rounds as usize),
        compare("rounds to rout", tally.rounds_to_rout(), |one| {
            one.rounds_to_rout as usize
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[test]
fn a_duel() {
    agree(&clash(swordsmen(1), barbarians(1)));
}

#[test]
fn like_weapons() {
    agree(&clash(militia(12), militia(11)));
}

#[test]
fn spears_that_repel_against_swords_and_shields() {
    agree(&clash(militia(14), swordsmen(8)));
}

#[test]
fn great_swords_against_flails_and_paired_weapons() {
    let flails = swordsmen(5).with_weapons(&[FLAIL]);
    let paired = barbarians(4)
        .with_weapons(&[SWORD, SWORD])
        .with_stat(Stat::Ambidexterity, 1);
    agree(&field(
        &[
            squad(barbarians(5), FRONT),
            squad(swordsmen(4), FRONT.at(27, 23)),
        ],
        &[Squad::new(keep(&[flails, paired])).with_orders(FRONT)],
    ));
}

#[test]
fn giants_against_men() {
    agree(&clash(giants(3), barbarians(8)));
}

#[test]
fn bows_against_a_march() {
    agree(&clash(archers(12), militia(9)));
}

#[test]
fn crossbows_that_shoot_into_a_melee_with_javelins() {
    let crossbows = militia(6).with_weapons(&[DAGGER, CROSSBOW]);
    let throwers = swordsmen(9)
        .with_weapons(&[SWORD, JAVELIN])
        .with_stat(Stat::AirShield, 30);
    agree(&field(
        &[
            squad(swordsmen(6), FRONT),
            squad(crossbows, FRONT.at(22, 20)),
        ],
        &[squad(throwers, FRONT)],
    ));
}

#[test]
fn lances_and_horses() {
    agree(&clash(knights(4), barbarians(8)));
}

#[test]
fn mounts_that_fight_on_under_arrows() {
    agree(&clash(riding(militia(3), WAR_BEAST), archers(12)));
}

#[test]
fn fliers() {
    agree(&clash(militia(9).with(Trait::Flying), archers(12)));
}

#[test]
fn tramplers() {
    agree(&clash(elephants(2), barbarians(12)));
}

#[test]
fn awe_against_the_ethereal() {
    agree(&clash(
        swordsmen(9).with_stat(Stat::Awe, 2),
        militia(8).with(Trait::Ethereal),
    ));
}

#[test]
fn luck_and_twisted_fate_against_images_and_blur() {
    let lucky = barbarians(6).with(Trait::Lucky).with(Trait::TwistFate);
    let blurred = barbarians(6)
        .with_stat(Stat::MirrorImages, 2)
        .with_stat(Stat::Blur, 2);
    agree(&clash(lucky, blurred));
}

#[test]
fn regeneration_against_invulnerability_and_force() {
    let warded = barbarians(5)
        .with_stat(Stat::Invulnerability, 12)
        .with_stat(Stat::ProtectiveForce, 5);
    agree(&clash(giants(2).with_stat(Stat::Regeneration, 10), warded));
}

#[test]
fn berserkers_against_the_quick() {
    let berserkers = barbarians(8)
        .with(Trait::Berserker)
        .with_stat(Stat::Berserk, 3);
    agree(&clash(berserkers, swordsmen(7).with(Trait::Quick)));
}

#[test]
fn poison() {
    let snakes = barbarians(10).with_weapons(&[FANGS]);
    agree(&clash(
        snakes,
        militia(10).with_resistance(Element::Poison, 2),
    ));
}

#[test]
fn burning_weapons_and_fire_shields() {
    let flaming = swordsmen(5)
        .with_weapons(&[FIRE_BRAND])
        .with_stat(Stat::FireShield, 7);
    agree(&clash(flaming, barbarians(8)));
}

#[test]
fn auras_of_heat_and_poison() {
    let hot = giants(2)
        .with_stat(Stat::HeatAura, 6)
        .with_resistance(Element::Fire, 15);
    let foul = swordsmen(8)
        .with_stat(Stat::PoisonAura, 3)
        .with_resistance(Element::Poison, 15);
    agree(&clash(hot, foul));
}

#[test]
fn fear() {
    agree(&clash(giants(1).with_stat(Stat::Fear, 10), swordsmen(12)));
}

#[test]
fn second_shapes() {
    agree(&clash(militia(8).with_next_shape(WOLF), swordsmen(8)));
}

#[test]
fn holding_and_going_for_the_archers() {
    let flankers = ATTACK.at(27, 12).with_target(Target::Archers);
    agree(&field(
        &[
            squad(swordsmen(6), ATTACK.with_hold(2)),
            squad(barbarians(3), flankers),
        ],
        &[
            squad(swordsmen(6), FRONT),
            squad(archers(6), FRONT.at(20, 20)),
        ],
    ));
}

#[test]
fn keeping_distance() {
    let orders = FRONT.with_order(Order::KeepDistance);
    agree(&field(
        &[squad(archers(9), orders)],
        &[squad(militia(6), FRONT)],
    ));
}

#[test]
fn commanders_who_lead_and_are_guarded() {
    let guards = FRONT.at(25, 20).with_order(Order::Guard);
    agree(&field(
        &[
            commander(swordsmen(1), FRONT.at(20, 20)),
            squad(swordsmen(8), FRONT).led_by(0),
        ],
        &[
            commander(giants(1), ATTACK),
            squad(barbarians(4), guards).led_by(0),
        ],
    ));
}

#[test]
fn a_mage() {
    let fireball = spell(20, BALL).with_range(25).with_precision(3);
    let field = field(
        &[
            commander(militia(1), FRONT.at(22, 20).with_order(Order::Cast)),
            squad(swordsmen(6), FRONT).led_by(0),
        ],
        &[squad(swordsmen(12), FRONT)],
    );
    agree(&with_script(field, &[fireball]));
}

#[test]
fn a_press_that_goes_round_the_ends_of_a_line() {
    let line = squad(swordsmen(12), STAND.with_formation(Formation::Line));
    agree(&field(
        &[
            squad(militia(18), FRONT),
            squad(militia(12), FRONT.at(23, 20)),
        ],
        &[line],
    ));
}
