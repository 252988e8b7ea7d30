//! Tests one dial: its change in accuracy, beside that of the same changes dealt to random units.

use super::judged::{JudgedArmy, accuracy};
use crate::base::Outcome;
use crate::wh40k::ledger::settings::dials::dial_words;
use crate::wh40k::ledger::sources::Sources;
use serde::{Serialize, Serializer};
use std::iter::zip;
use wargauge_kernel::army_rules::{Dial, Dials};
use wargauge_kernel::dice::{Generator, die};

pub(crate) const SHUFFLES: u64 = 2000;

#[derive(Serialize)]
pub(crate) struct DialTest {
    /// Its key, with a capital.
    dial: String,
    pub(crate) title: &'static str,
    pub(crate) change: f64,
    pub(crate) placebo_low: f64,
    pub(crate) placebo_high: f64,
    pub(crate) finding: Finding,
}

#[derive(Clone, Copy)]
pub(crate) enum Finding {
    MovesNothing,
    InsideBand,
    Toward,
    Away,
    NoChange,
}

impl Finding {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::MovesNothing => "moves no graded army",
            Self::InsideBand => "inside its band: has shown nothing",
            Self::Toward => "toward the panel",
            Self::Away => "away from the panel",
            Self::NoChange => "no change in accuracy",
        }
    }

    /// Whether the dial did more than chance does.
    pub(crate) fn is_clear(self) -> bool {
        match self {
            Self::Toward | Self::Away => true,
            Self::MovesNothing | Self::InsideBand | Self::NoChange => false,
        }
    }

    fn of(change: f64, low: f64, high: f64) -> Self {
        if (low - 1e-9..=high + 1e-9).contains(&change) {
            Self::InsideBand
        } else if change > 0.0 {
            Self::Toward
        } else if change < 0.0 {
            Self::Away
        } else {
            Self::NoChange
        }
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.words())
    }
}

/// Every dial on its own against the baseline.
pub(crate) fn test_dials(
    sources: &Sources<'_>,
    armies: &[JudgedArmy<'_>],
) -> Outcome<Vec<DialTest>> {
    let baseline = per_point_at(armies, Dials::OFF)?;
    sources.work.map(Dial::ALL, |&dial| {
        test_dial(sources, armies, &baseline, dial)
    })
}

/// A dial is tested at the scenario's setting, or as played if that is 0.
fn test_dial(
    sources: &Sources<'_>,
    armies: &[JudgedArmy<'_>],
    baseline: &[Vec<f64>],
    dial: Dial,
) -> Outcome<DialTest> {
    let words = dial_words(dial);
    let capitalised = dial.key()[..1].to_uppercase() + &dial.key()[1..];
    let own_setting = sources.scenario.dials.all().get(dial);
    let setting = if own_setting > 0.0 {
        own_setting
    } else {
        Dials::WHOLE_GAME.get(dial)
    };
    let turned = per_point_at(armies, Dials::OFF.with(dial, setting))?;
    let mut test = DialTest {
        dial: capitalised,
        title: words.title,
        change: 0.0,
        placebo_low: 0.0,
        placebo_high: 0.0,
        finding: Finding::MovesNothing,
    };
    if turned == baseline {
        return Ok(test);
    }

    let before = accuracy(armies, baseline);
    let mut placebos = Vec::new();
    for shuffle in 0..SHUFFLES {
        sources.work.go_on()?;
        let mut generator = Generator::for_trial(dial as u64, shuffle);
        let dealt: Vec<Vec<f64>> = zip(baseline, &turned)
            .map(|(baseline, turned)| deal_changes(baseline, turned, &mut generator))
            .collect();
        placebos.push(accuracy(armies, &dealt) - before);
    }
    placebos.sort_by(f64::total_cmp);
    // The band leaves out 2.5% at each end.
    let outside = placebos.len() / 40;
    test.placebo_low = placebos[outside];
    test.placebo_high = placebos[placebos.len() - 1 - outside];
    test.change = accuracy(armies, &turned) - before;
    test.finding = Finding::of(test.change, test.placebo_low, test.placebo_high);
    Ok(test)
}

fn per_point_at(armies: &[JudgedArmy<'_>], dials: Dials) -> Outcome<Vec<Vec<f64>>> {
    armies
        .iter()
        .map(|army| Ok(army.valuer.value(dials)?.per_point()))
        .collect()
}

/// The baseline, with the changes from it given to units at random.
fn deal_changes(baseline: &[f64], turned: &[f64], generator: &mut Generator) -> Vec<f64> {
    let mut changes: Vec<f64> = zip(turned, baseline).map(|(new, old)| new - old).collect();
    // The kernel's dice shuffle, since their sequence is the same in every release.
    for last in (1..changes.len()).rev() {
        let other = die(generator, last as u32 + 1) as usize - 1;
        changes.swap(last, other);
    }
    zip(baseline, changes)
        .map(|(old, change)| old + change)
        .collect()
}
