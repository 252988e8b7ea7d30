//! Where a volley's dice go, step by step.

use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use wargauge_kernel::attack::Funnel;

struct Step {
    name: &'static str,
    left: f64,
    waste: Option<Waste>,
}

struct Waste {
    mean: f64,
    how: &'static str,
}

impl Step {
    fn new(name: &'static str, left: f64) -> Self {
        Self {
            name,
            left,
            waste: None,
        }
    }

    fn wasting(self, mean: f64, how: &'static str) -> Self {
        Self {
            waste: Some(Waste {
                mean: mean.max(0.0),
                how,
            }),
            ..self
        }
    }

    fn cells(&self) -> Vec<Cell> {
        let mut cells = vec![Cell::text(self.name), Cell::Number(self.left, 2)];
        cells.extend(match &self.waste {
            Some(waste) => [Cell::Number(waste.mean, 2), Cell::text(waste.how)],
            None => [Cell::text(""), Cell::text("")],
        });
        cells
    }
}

pub(super) fn report(funnel: Funnel, wounds_lost: f64) -> Report {
    let steps = steps(funnel, wounds_lost);
    let attacks = format::fixed(funnel.attacks, 1);
    let lost = format::fixed(wounds_lost, 1);
    let excess = format::fixed(funnel.excess, 1);
    Report {
        verdict: format!(
            "On average {attacks} attacks take {lost} wounds, and {excess} damage is wasted as excess."
        ),
        charts: vec![chart(&steps)],
        tables: vec![Table::new(
            "",
            ["Step", "Left", "Wasted", "How"],
            steps.iter().map(Step::cells),
        )],
        ..Report::default()
    }
}

fn steps(funnel: Funnel, wounds_lost: f64) -> Vec<Step> {
    let mut steps = vec![
        Step::new("Attacks", funnel.attacks),
        Step::new("Hits", funnel.hits)
            .wasting(funnel.attacks - funnel.hits, "missed, net of extra hits"),
        Step::new("Wounds", funnel.wounds).wasting(funnel.hits - funnel.wounds, "failed to wound"),
        Step::new("Unsaved", funnel.unsaved).wasting(funnel.wounds - funnel.unsaved, "saved"),
        Step::new("Damage", funnel.damage),
    ];
    if funnel.ignored > 0.0 {
        steps.push(
            Step::new("Past Feel No Pain", funnel.damage - funnel.ignored)
                .wasting(funnel.ignored, "ignored"),
        );
    }
    steps.push(
        Step::new("Wounds lost", wounds_lost).wasting(funnel.excess, "beyond what killed a model"),
    );
    steps
}

fn chart(steps: &[Step]) -> Chart {
    let names = steps.iter().map(|step| step.name.to_owned()).collect();
    let left: Vec<f64> = steps.iter().map(|step| step.left).collect();
    Chart {
        title: "What is left after each step, on average".to_owned(),
        x: Axis::new("Dice, then points of damage", Scale::Number),
        y: Axis::new("Step", Scale::Number),
        marks: Marks::Bars(names, vec![Series::indexed("Left", &left)]),
    }
}
