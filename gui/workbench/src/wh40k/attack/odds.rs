//! The views of one volley's odds: models slain, wounds lost and the funnel.

use super::{AttackView, EXACT};
use crate::base::Outcome;
use crate::report::distribution::{self, Outcomes};
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::units::{Engagement, Fired};
use serde_json::{Value, json};
use wargauge_kernel::attack::Odds;
use wargauge_kernel::dice::Distribution;

pub(super) fn report(
    engagement: &Engagement<'_>,
    fired: &[Fired],
    view: AttackView,
) -> Outcome<Report> {
    let hazards = engagement.hazards(fired, |odds| {
        (odds.wounds_lost().mean(), odds.slain().mean())
    })?;
    let used: Vec<String> = fired
        .iter()
        .map(|fired| {
            format!(
                "{} × {}",
                fired.count,
                engagement.attacker.weapons[fired.row].row.title(fired.row)
            )
        })
        .collect();
    let mut report = engagement.solve(fired, |odds| {
        let both = [
            Outcomes::new("Models slain", &odds.slain()),
            Outcomes::new("Wounds lost", &odds.wounds_lost()),
        ];
        let shown = std::slice::from_ref(&both[usize::from(view == AttackView::Wounds)]);
        let mut report = if view == AttackView::Funnel {
            funnel(odds)
        } else {
            let (charts, numbers) = (
                distribution::charts(shown, &shown[0].name),
                Some(distribution::numbers(&both)),
            );
            Report {
                verdict: verdict(engagement, odds),
                charts,
                tables: vec![
                    summary(engagement, odds, hazards),
                    distribution::at_least_table(shown),
                ],
                numbers,
                ..Report::default()
            }
        };
        report.json = to_json(odds);
        report
    })?;
    report.method = format!(
        "{EXACT} Attacking in this order: {}.",
        if used.is_empty() {
            "nothing".to_owned()
        } else {
            used.join(", ")
        }
    );
    report.json["hazardous"] = hazards
        .map(|(wounds, slain)| json!({ "wounds_lost": wounds, "slain": slain }))
        .into();
    Ok(report)
}

fn verdict(engagement: &Engagement<'_>, odds: &Odds<'_>) -> String {
    let (target, wipe) = (engagement.target.unit(), format::percent(odds.wipe()));
    let (slain, wounds) = (
        format::fixed(odds.slain().mean(), 1),
        format::fixed(odds.wounds_lost().mean(), 1),
    );
    match target.size() {
        _ if odds.wounds_lost().mean() == 0.0 => "These attacks cannot hurt the target.".to_owned(),
        1 => format!(
            "The target loses {wounds} of its {} on average, and is destroyed {wipe} of the time.",
            format::plural(target.wounds() as usize, "wound")
        ),
        size => format!(
            "{slain} of {size} models are slain on average, and the whole unit {wipe} of the time."
        ),
    }
}

fn summary(engagement: &Engagement<'_>, odds: &Odds<'_>, hazards: Option<(f64, f64)>) -> Table {
    let has_leader = engagement
        .target
        .card
        .models
        .iter()
        .any(|row| row.character)
        && engagement.target.unit().size() > 1;
    let has_models = !engagement.attacker.card.models.is_empty();
    let cells = [
        Some(("Mean slain", Cell::Number(odds.slain().mean(), 2))),
        Some((
            "Mean wounds lost",
            Cell::Number(odds.wounds_lost().mean(), 2),
        )),
        Some(("Unit destroyed", Cell::Share(odds.wipe()))),
        has_leader.then_some(("Characters slain", Cell::Number(odds.characters_slain(), 2))),
        hazards.map(|(wounds, _)| ("Own wounds to Hazardous", Cell::Number(wounds, 2))),
        hazards
            .filter(|_| has_models)
            .map(|(_, slain)| ("Own models to Hazardous", Cell::Number(slain, 2))),
    ];
    let (columns, row): (Vec<&str>, Vec<Cell>) = cells.into_iter().flatten().unzip();
    Table::new("", columns, [row])
}

fn funnel(odds: &Odds<'_>) -> Report {
    let (funnel, lost) = (odds.funnel(), odds.wounds_lost().mean());
    let steps = [
        ("Attacks", funnel.attacks, 0.0, ""),
        (
            "Hits",
            funnel.hits,
            funnel.attacks - funnel.hits,
            "missed, net of extra hits",
        ),
        (
            "Wounds",
            funnel.wounds,
            funnel.hits - funnel.wounds,
            "failed to wound",
        ),
        (
            "Unsaved",
            funnel.unsaved,
            funnel.wounds - funnel.unsaved,
            "saved",
        ),
        ("Damage", funnel.damage, 0.0, ""),
        (
            "Past Feel No Pain",
            funnel.damage - funnel.ignored,
            funnel.ignored,
            "ignored",
        ),
        (
            "Wounds lost",
            lost,
            funnel.excess,
            "beyond what killed a model",
        ),
    ];
    let steps: Vec<_> = steps
        .into_iter()
        .filter(|step| step.0 != "Past Feel No Pain" || funnel.ignored > 0.0)
        .map(|(name, left, wasted, how)| (name, left, wasted.max(0.0), how))
        .collect();
    let chart = Chart {
        title: "What is left after each step, on average".to_owned(),
        x: Axis::new("Dice, then points of damage", Scale::Number),
        y: Axis::new("Step", Scale::Number),
        marks: Marks::Bars(
            steps.iter().map(|step| step.0.to_owned()).collect(),
            vec![Series::indexed(
                "Left",
                &steps.iter().map(|step| step.1).collect::<Vec<_>>(),
            )],
        ),
    };
    let row = |&(name, left, wasted, how): &(&str, f64, f64, &str)| {
        vec![
            Cell::text(name),
            Cell::Number(left, 2),
            if how.is_empty() {
                Cell::text("")
            } else {
                Cell::Number(wasted, 2)
            },
            Cell::text(how),
        ]
    };
    let [attacks, lost, excess] =
        [funnel.attacks, lost, funnel.excess].map(|mean| format::fixed(mean, 1));
    Report {
        verdict: format!(
            "On average {attacks} attacks take {lost} wounds, and {excess} damage is wasted as excess."
        ),
        charts: vec![chart],
        tables: vec![Table::new(
            "",
            ["Step", "Left", "Wasted", "How"],
            steps.iter().map(row),
        )],
        ..Report::default()
    }
}

fn to_json(odds: &Odds<'_>) -> Value {
    let whole = |distribution: Distribution<'_>| json!({ "mean": distribution.mean(), "distribution": distribution.odds() });
    let funnel = odds.funnel();
    json!({
        "method": "exact",
        "slain": whole(odds.slain()),
        "wounds_lost": whole(odds.wounds_lost()),
        "wipe": odds.wipe(),
        "characters_slain": odds.characters_slain(),
        "funnel": {
            "attacks": funnel.attacks, "hits": funnel.hits, "wounds": funnel.wounds, "unsaved": funnel.unsaved,
            "damage": funnel.damage, "ignored": funnel.ignored, "excess": funnel.excess,
        },
    })
}
