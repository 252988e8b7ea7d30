//! Why a script does well or badly in a battle.

use super::tryouts::{Tryout, Tryouts};
use crate::base::Outcome;
use crate::dominions::armies::battles::memory::OwnedMemory;
use crate::dominions::armies::fight::racing::{Measure, Record};
use crate::dominions::armies::reports::obstacle;
use crate::report::format;
use itertools::Itertools;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::field::{Event, Field, Play};
use wargauge_kernel::morale::full::{Mage, Unit};

/// The battles in which the mage is watched.
const WATCHED: u64 = 4;
/// A change of fewer units than this is not worth a word.
const NOTICEABLE: f64 = 0.05;
/// He casts no more than once in so many ticks, so all the bolts in them are one spell's.
const TICKS_OF_A_CAST: u32 = Field::TICKS_PER_ROUND / 5;

/// What it changes, as its battles and those of the baseline show.
pub(super) fn changes(record: &Record, baseline: &Record) -> Vec<String> {
    if record.is_like(baseline) {
        return vec!["it changes nothing".to_owned()];
    }
    let phrases = [
        (Measure::EnemyDead, "more foes die", "fewer foes die"),
        (Measure::UnitsSaved, "fewer friends die", "more friends die"),
        (
            Measure::FriendsSpared,
            "fewer fall to their own side",
            "more fall to their own side",
        ),
    ];
    let clear = phrases.into_iter().filter_map(|(measure, better, worse)| {
        let (gain, words) = match record.gain_over(baseline, measure) {
            gain if gain.value > 0.0 => (gain, better),
            _ => (baseline.gain_over(record, measure), worse),
        };
        (gain.is_clear() && gain.value >= NOTICEABLE)
            .then(|| format!("{} {words}", format::fixed(gain.value, 1)))
    });
    clear.collect()
}

/// What stands between a single spell and the enemy.
pub(super) fn obstacles(tryouts: &Tryouts<'_>, tryout: &Tryout) -> Outcome<Vec<String>> {
    let enemy = &tryout.field.sides[tryout.mage.side().other().index()];
    let units: Vec<Unit> = enemy
        .groups
        .iter()
        .flat_map(|group| &group.units)
        .copied()
        .collect();
    let found = tryouts.read_caster(tryout, |caster| {
        let parts = caster.script().first()?.parts();
        let first = parts.first().filter(|part| !part.is_for_friends())?;
        let both = first
            .strikes_both_sides()
            .then(|| "it strikes his own side too".to_owned());
        let obstacles = obstacle::obstacles(first, &units, enemy.rules)
            .into_iter()
            .take(2)
            .map(|words| match parts.len() {
                1 => words,
                _ => format!("for its first effect, {words}"),
            });
        Some(both.into_iter().chain(obstacles).collect_vec())
    })?;
    Ok(found.unwrap_or_default())
}

/// What the mage has done in a few battles, added up.
#[derive(Default)]
struct Deeds {
    casts: u64,
    summons: u64,
    passed_out: u64,
}

/// How the mage fares with it in a few battles, which are no more than its `trials`.
pub(super) fn conduct(tryouts: &Tryouts<'_>, tryout: &Tryout, trials: u64) -> Outcome<Vec<String>> {
    let battles = trials.clamp(1, WATCHED);
    let deeds = watch(tryouts, tryout, battles)?;
    if deeds.casts == 0 {
        return Ok(vec![format!(
            "he did not cast it in {battles} battles, for want of a target or of time"
        )]);
    }
    let each = |count: u64| (count as f64 / battles as f64).round().max(1.0) as usize;
    let mut words = vec![format!(
        "about {}",
        format::plural(each(deeds.casts), "cast")
    )];
    words.extend((deeds.summons > 0).then(|| {
        format!(
            "he summons about {}",
            format::plural(each(deeds.summons), "unit")
        )
    }));
    words.extend((2 * deeds.passed_out > battles).then(|| "he passes out".to_owned()));
    Ok(words)
}

fn watch(tryouts: &Tryouts<'_>, tryout: &Tryout, battles: u64) -> Outcome<Deeds> {
    let before = tryout.field.groups().take(tryouts.group(tryout.mage)?);
    let mage = before.map(|group| group.size()).sum::<u32>() as u16;
    let seed = tryouts.setup.scenario.seed();
    tryout.field.with_kernel(|kernel| {
        let mut memory = OwnedMemory::new(kernel);
        let mut deeds = Deeds::default();
        for trial in 0..battles {
            tryouts.work.go_on()?;
            let mut play = Play::new(kernel, memory.lend())?;
            let mut generator = Generator::for_trial(seed, trial);
            let mut has_passed_out = false;
            while !play.is_over() {
                let mut has_cast = false;
                play.advance(TICKS_OF_A_CAST, &mut generator, |event| match event {
                    Event::Cast { unit, step, .. } => {
                        has_cast |= unit == mage && usize::from(step) < Mage::MAX_SCRIPT
                    }
                    Event::Summoned { by, .. } => deeds.summons += u64::from(by == mage),
                    Event::PassedOut { who } => has_passed_out |= who.unit == mage && !who.is_mount,
                    _ => {}
                });
                deeds.casts += u64::from(has_cast);
            }
            deeds.passed_out += u64::from(has_passed_out);
        }
        Ok(deeds)
    })
}
