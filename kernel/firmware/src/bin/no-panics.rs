//! Links every entry point of the kernel and its C interface against a panic handler that cannot be
//! linked. So this builds only if the optimiser has removed every path to a panic. It is never run.

#![no_std]
#![no_main]

use core::fmt::{Display, Formatter};
use core::hint::black_box;
use wargauge_kernel::army_rules::{Battlefield, BlessingOdds, BlessingRoll, Hand};
use wargauge_kernel::attack::{Charge, Effect, Unit, Volley};
use wargauge_kernel::dice::{self, Amount, Distribution, Expression, Generator};
use wargauge_kernel::morale::full::field;
use wargauge_kernel::morale::{self, full};
use wargauge_kernel::{Error, Snapshot, army_rules as rules, attack, phase};

#[panic_handler]
fn forbidden(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn the_kernel_can_panic() -> !;
    }
    the_kernel_can_panic()
}

/// Keeps each function whole, since the optimiser cannot know with what it will be called.
macro_rules! keep {
    ($($function:expr),* $(,)?) => { $(black_box($function as *const ());)* };
}

/// The same for a generic function, which is given arguments of these types.
macro_rules! keep_with {
    ($(|$($name:ident: $type:ty),*| $body:expr;)*) => { $(black_box::<fn($($type),*)>(|$($name),*| { black_box(&$body); });)* };
}

#[cortex_m_rt::entry]
fn main() -> ! {
    keep_dice();
    keep_morale();
    keep_field();
    keep_attacks();
    keep_army_rules();
    keep_phase_battles();
    keep_generic_functions();
    keep_outside_input();
    #[cfg(feature = "unit-rules")]
    keep_c_interface();
    loop {
        cortex_m::asm::wfi();
    }
}

fn keep_dice() {
    #[cfg(feature = "more-dice")]
    keep_with! {
        |expression: &Expression<'_>| expression.hints().count();
        |expression: &Expression<'_>, f: &mut core::fmt::Formatter<'_>| core::fmt::Display::fmt(&expression.in_words(), f);
    }
    keep!(
        Expression::parse,
        Expression::solve,
        Amount::mean,
        <Amount as core::str::FromStr>::from_str,
        dice::opposed_failure,
        dice::three_open_dice_below
    );
    keep!(
        Distribution::exactly,
        Distribution::at_least,
        Distribution::quantile,
        Distribution::mean,
        Distribution::variance
    );
}

fn keep_morale() {
    keep!(
        morale::Battle::new,
        morale::Battle::exact_routs,
        morale::Battle::exact_routs_into,
        morale::Battle::mean_malus,
        morale::Replay::new
    );
    keep!(
        morale::Sampler::new,
        morale::Sampler::run,
        morale::Sampler::estimate,
        morale::Sampler::curve,
        morale::Tally::merge,
        morale::RoutCurve::median_round
    );
    keep!(
        full::Battle::new,
        full::Battle::exact_routs,
        full::Battle::sample,
        full::Battle::starting_morale,
        full::Battle::lacks_leader,
        full::Play::new
    );
    keep!(
        full::Source::known,
        full::Source::on_rounds,
        full::Unit::per_square,
        full::Spread::merge,
        full::Spread::routed,
        full::Spread::quantile,
        full::Spread::at_most
    );
    keep!(
        full::Battle::sample_block,
        full::LaneSampler::new,
        full::LaneSampler::sample_block,
        full::Battle::with_casters,
        full::Battle::is_beyond_leadership,
        full::Battle::led,
        full::Battle::most_led,
        full::Source::hit_odds,
        full::Source::missile_chance,
        full::Mage::fault,
        full::Mage::fatigue,
        full::Shares::mean,
        full::Shares::over_half
    );
}

fn keep_field() {
    keep!(
        field::Field::new,
        field::Field::with_casters,
        field::Field::standing,
        field::Field::sample_spreads,
        field::Caster::fault,
        field::Field::needs,
        field::Field::rows,
        field::Field::orders_of,
        field::Field::sample,
        field::Play::new,
        field::Play::fighting,
        field::Blow::new,
        field::Blow::on_mount
    );
    keep!(
        field::Tally::merge,
        field::Tally::wins,
        field::Tally::losses,
        field::Tally::fighting,
        field::Tally::rounds,
        field::Tally::share_lasting,
        field::Losses::merge,
        field::Losses::dead
    );
    keep!(
        field::Weapon::blessed_with,
        full::Unit::blessed_with,
        full::Unit::with_weapons,
        full::Unit::with_stat,
        full::Unit::protection,
        full::Skin::harden
    );
    keep_with! {
        |play: &mut field::Play<'_>, ticks: u32, rng: &mut Generator, observe: fn(field::Event)| play.advance(ticks, rng, observe);
        |play: &field::Play<'_>, see: fn(field::Figure)| play.figures().for_each(see);
    }
}

fn keep_attacks() {
    keep!(
        Volley::memory_needed,
        Volley::solve,
        Volley::hazards,
        Volley::can_use,
        Effect::from_ability,
        Unit::is,
        Unit::wounds,
        attack::Odds::wipe
    );
    keep!(
        attack::choose_weapons,
        attack::WeaponChoice::memory_needed,
        attack::WeaponChoice::best_modes,
        attack::WeaponChoice::best_together,
        attack::LedUnit::unit,
        attack::battle_shock_pass,
        attack::advance_odds,
        Charge::odds
    );
}

fn keep_army_rules() {
    keep!(
        BlessingRoll::new,
        BlessingRoll::memory_needed,
        BlessingRoll::solve,
        BlessingRoll::keep,
        BlessingRoll::buy,
        BlessingOdds::active,
        Hand::of,
        rules::Ritual::odds
    );
    keep!(
        Battlefield::rounds_shooting,
        Battlefield::rounds_fighting,
        Battlefield::soak,
        Battlefield::score,
        Battlefield::army_wide_shock
    );
    keep!(
        rules::Filter::matches,
        rules::Rule::is_enabler,
        rules::Dials::with,
        rules::BattleSize::most_copies
    );
}

fn keep_phase_battles() {
    keep!(
        phase::Battle::new,
        phase::Battle::with_terrain,
        phase::Battle::sample,
        phase::Army::totals,
        phase::Tally::merge,
        phase::Tally::wins
    );
    keep!(
        phase::Tally::lasting,
        phase::Tally::mean_phases,
        phase::Tally::surviving_tenths
    );
}

fn keep_generic_functions() {
    #[cfg(feature = "unit-rules")]
    keep_with! {
        |volley: &Volley<'_>, weapon: &attack::Weapon<'_>| volley.working(weapon);
    }
    keep_with! {
        |rng: &mut Generator, sides: u32| (dice::die(rng, sides), dice::drn(rng));
        |amount: Amount, rng: &mut Generator| amount.roll(rng);
        |expression: &Expression<'_>, rng: &mut Generator, memory: &mut [f64]| expression.roll(rng, memory);
        |play: &mut morale::Replay<'_>, rng: &mut Generator, observe: fn(morale::Event)| play.step(rng, observe);
        |play: &mut full::Play<'_>, rng: &mut Generator, observe: fn(usize, morale::Event)| play.step(rng, observe);
        |mage: &full::Mage, script: &[full::Cost], round: usize| mage.casts(script).nth(round);
        |volley: &Volley<'_>, rng: &mut Generator, observe: fn(attack::Event)| volley.play(rng, observe);
        |battle: &phase::Battle<'_>, rng: &mut Generator| phase::Fight::new(battle, rng);
        |fight: &mut phase::Fight<'_>, rng: &mut Generator, observe: fn(phase::Event)| fight.step(rng, observe);
        |ledger: &rules::Ledger<'_>, army: &[rules::Subject<'_>], appraise: fn(usize, rules::Boons) -> rules::Lines, entries: &mut [rules::Entry]|
            ledger.settle(army, appraise, entries, |_, _, _| {});
        |error: &Error, output: &mut Formatter<'_>| error.fmt(output);
        |error: &Error| error.invalid_cause();
        |list: &rules::ArmyList<'_>, object: fn(rules::Objection)| list.check(object);
    }
}

fn keep_outside_input() {
    keep!(
        phase::Fight::apply,
        phase::Fight::sample,
        dice::TableDice::used
    );
    keep_with! {
        |fight: &phase::Fight<'_>, words: &mut [u32]| fight.save(words);
        |fight: &mut phase::Fight<'_>, snapshot: &Snapshot<&[u32]>| fight.restore(snapshot);
        |play: &full::Play<'_>, words: &mut [u32]| play.save(words);
        |play: &mut full::Play<'_>, snapshot: &Snapshot<&[u32]>| play.restore(snapshot);
        |play: &mut full::Play<'_>, squad: usize, input: full::Input<'_>, dice: &mut dice::TableDice<'_>|
            play.apply(squad, input, dice, |_, _| {});
    }
}

/// Through it, this reaches the rules on units and the planning of turns, with any input.
#[cfg(feature = "unit-rules")]
fn keep_c_interface() {
    use wargauge_capi::*;
    keep!(
        wg_attack_play,
        wg_attack_solve,
        wg_battle_play,
        wg_battle_solve,
        wg_battle_step,
        wg_battlefield_solve,
        wg_blessings_keep,
        wg_blessings_solve,
        wg_blow_solve,
        wg_books_settle,
        wg_dice_read,
        wg_dice_roll,
        wg_dice_solve,
        wg_dominions_solve,
        wg_dominions_step,
        wg_engagement_hazards,
        wg_engagement_play,
        wg_engagement_solve,
        wg_field_play,
        wg_field_solve,
        wg_hit_solve,
        wg_ledger_settle,
        wg_mage_cast,
        wg_manoeuvre_solve,
        wg_mission_solve,
        wg_morale_play,
        wg_morale_solve,
        wg_ritual_solve,
        wg_status_text,
        wg_turn_commit,
        wg_turn_solve,
        wg_version
    );
}
