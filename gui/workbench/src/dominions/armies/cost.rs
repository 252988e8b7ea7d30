//! What a spell that strikes both sides costs its caster.

use super::outlook::{Watch, solve};
use super::setup::Setup;
use super::{DominionsScenario, SourceSet, SourceSpec, odds};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{Report, format};
use wargauge_kernel::morale::full::Known;

pub(super) fn report(scenario: &DominionsScenario, work: &Work) -> Outcome<Report> {
    let rules = scenario.kernel_rules();
    let is_shared = |spec: &SourceSpec| {
        spec.source(rules)
            .is_ok_and(|source| source.strikes_both_sides())
    };
    let rain = SourceSet {
        sources: vec![SourceSpec::known(Known::BloodRain)],
        ..SourceSet::default()
    };
    let chosen = &scenario.sets[scenario.chosen_set()?];
    let mut sets = [chosen].into_iter().chain(&scenario.sets);
    let set = sets
        .find(|set| set.sources.iter().any(is_shared))
        .unwrap_or(&rain);
    let (shared, rest): (Vec<SourceSpec>, Vec<SourceSpec>) =
        set.sources.iter().cloned().partition(is_shared);
    let of = |sources: Vec<SourceSpec>| SourceSet {
        sources,
        ..SourceSet::default()
    };
    let shared = of(shared
        .into_iter()
        .map(|spec| SourceSpec {
            target: None,
            ..spec
        })
        .collect());

    let enemy = Setup::new(scenario, &scenario.army, rules, "army")?;
    let own = Setup::new(
        scenario,
        scenario.caster.as_ref().unwrap_or(&scenario.army),
        rules,
        "caster",
    )?;
    let (spell, labelled) = (shared.title(), |label: String, setup: Setup| Setup {
        label,
        ..setup
    });
    let setups = [
        labelled(format!("Enemy, under {}", set.title()), enemy.under(set)?),
        labelled(format!("Caster's army, under {spell}"), own.under(&shared)?),
        labelled(format!("Enemy, without {spell}"), enemy.under(&of(rest))?),
        labelled(format!("Caster's army, without {spell}"), own),
    ];
    solve(
        scenario,
        &setups.each_ref().map(|setup| (setup, Watch::Curve(None))),
        work,
        |outlooks| {
            let round = scenario.round as usize;
            let [gain, cost] = [0, 1].map(|side| {
                outlooks[side].routed(None, round).0 - outlooks[side + 2].routed(None, round).0
            });
            let chart = odds::by_round(
                format!("Both sides under {spell}"),
                outlooks
                    .iter()
                    .map(|outlook| outlook.series(None, false))
                    .collect(),
            );
            let mut json = odds::curves_json(outlooks);
            (json["gain"], json["cost"]) = (gain.into(), cost.into());
            Report {
                verdict: format!(
                    "By round {round}, {spell} routs another {} of the enemy, and costs the caster {} of their own army.",
                    format::percent(gain),
                    format::percent(cost)
                ),
                notes: [
                    (!std::ptr::eq(set, chosen)).then(|| {
                        format!(
                            "{} does not strike the caster's side, so this is for {}.",
                            chosen.title(),
                            set.title()
                        )
                    }),
                    scenario.caster.is_none().then(|| {
                        "The caster's army is taken to be the same as the enemy's.".to_owned()
                    }),
                ]
                .into_iter()
                .flatten()
                .collect(),
                tables: vec![odds::summary(scenario, outlooks, None)],
                numbers: Some(chart.numbers()),
                charts: vec![chart],
                json,
                ..Report::default()
            }
        },
    )
}
