//! Ranks the usual effects by what each would add to a volley.

use super::EXACT;
use super::means::{Means, NOISE};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::units::{Budget, EffectSpec, Engagement, Phase};
use serde::Serialize;

#[derive(Serialize)]
struct HelpsResult<'a> {
    helps: &'a [Gain],
}

#[derive(Serialize)]
struct Gain {
    effect: String,
    wounds_gained: f64,
    slain_gained: f64,
    wipe: f64,
}

pub(super) fn report(
    engagement: &Engagement<'_>,
    phase: Option<Phase>,
    work: &Work,
) -> Outcome<Report> {
    let boosts = EffectSpec::boosts();
    let cost = engagement
        .cost_of_choosing()?
        .saturating_mul(boosts.len() as u64);
    Budget::of_a_view().reserve(cost, "use fewer attacks or a smaller target")?;
    let now = Means::of(engagement, &engagement.choose(phase)?)?;
    let mut gains = work.map(&boosts, |boost| {
        let boosted = engagement.clone().with_effects(&[boost.to_kernel()?]);
        let then = Means::of(&boosted, &boosted.choose(phase)?)?;
        Ok(Gain {
            effect: boost.words(),
            wounds_gained: then.wounds - now.wounds,
            slain_gained: then.slain - now.slain,
            wipe: then.wipe,
        })
    })?;
    gains.sort_by(|one, other| other.wounds_gained.total_cmp(&one.wounds_gained));

    let helpful = &gains[..gains.partition_point(|gain| gain.wounds_gained > NOISE)];
    Ok(Report {
        verdict: verdict(helpful.first(), now),
        method: EXACT.to_owned(),
        charts: if helpful.is_empty() {
            Vec::new()
        } else {
            vec![chart(helpful)]
        },
        tables: vec![table(&gains)],
        json: report::to_json(&HelpsResult { helps: &gains }),
        ..Report::default()
    })
}

fn verdict(best: Option<&Gain>, now: Means) -> String {
    match best {
        Some(best) => format!(
            "{} helps most: {} wounds, on top of {}.",
            best.effect,
            format::signed(best.wounds_gained, 2),
            format::fixed(now.wounds, 2)
        ),
        None => "None of the usual effects helps here.".to_owned(),
    }
}

fn chart(gains: &[Gain]) -> Chart {
    let names = gains.iter().map(|gain| gain.effect.clone()).collect();
    let wounds: Vec<f64> = gains.iter().map(|gain| gain.wounds_gained).collect();
    Chart {
        title: "The gain from each effect on its own".to_owned(),
        x: Axis::new("Extra wounds lost, on average", Scale::Number),
        y: Axis::new("Effect", Scale::Number),
        marks: Marks::Bars(names, vec![Series::indexed("Extra wounds", &wounds)]),
    }
}

fn table(gains: &[Gain]) -> Table {
    let rows = gains.iter().map(|gain| {
        vec![
            Cell::text(&gain.effect),
            Cell::Change(gain.wounds_gained, 2),
            Cell::Change(gain.slain_gained, 2),
            Cell::Share(gain.wipe),
        ]
    });
    Table::new(
        "",
        ["Effect", "Wounds lost", "Models slain", "Unit destroyed"],
        rows,
    )
}
