//! Ranks the attacker's own options, and the usual effects, by what each would add to a volley.

use super::EXACT;
use super::means::{Means, NOISE};
use super::options::{self, StratagemSet};
use crate::base::{Outcome, names};
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::units::{Budget, EffectSpec, Engagement};
use serde::Serialize;

const CUT_SHORT: &str =
    "The attack is too large to try all its switches and stratagems, so some are left out.";

#[derive(Serialize)]
struct HelpsResult<'a> {
    helps: &'a [Gain],
    options: &'a [Gain],
    cheapest: Cheapest,
}

#[derive(Serialize)]
struct Gain {
    effect: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<String>,
    wounds_gained: f64,
    slain_gained: f64,
    wipe: f64,
}

#[derive(Serialize)]
struct Cheapest {
    chance: f64,
    reached: bool,
    stratagems: Vec<String>,
    needs: Vec<String>,
    cost: u32,
    wipe: f64,
}

impl Gain {
    fn new(effect: String, cost: Option<u8>, then: Means, now: Means) -> Self {
        Self {
            effect,
            cost,
            needs: Vec::new(),
            wounds_gained: then.wounds - now.wounds,
            slain_gained: then.slain - now.slain,
            wipe: then.wipe,
        }
    }
}

pub(super) fn report(engagement: &Engagement<'_>, chance: f64, work: &Work) -> Outcome<Report> {
    let boosts = EffectSpec::boosts();
    let cost = engagement.cost_of_choosing()?;
    let mut budget = Budget::of_a_view();
    budget.reserve(
        cost.saturating_mul(boosts.len() as u64),
        "use fewer attacks or a smaller target",
    )?;
    let mut choices = options::open_choices(engagement);
    let (mut sets, has_too_many) = options::stratagem_sets(engagement);
    let room = budget.solves_left(cost);
    let is_cut_short = has_too_many || choices.len() + sets.len() > room;
    choices.truncate(room);
    // The first set is the empty one, which there is always room for.
    sets.truncate((room - choices.len()).max(1));
    let now = Means::of(engagement, &engagement.choose()?)?;
    let usual = ranked(work.map(&boosts, |boost| {
        let boosted = engagement.with_effect(boost.to_kernel()?);
        let then = Means::of(&boosted, &boosted.choose()?)?;
        Ok(Gain::new(boost.words(), None, then, now))
    })?);
    let own = ranked(work.map(&choices, |&choice| {
        let then = options::means_with(engagement, &[choice])?;
        Ok(Gain {
            needs: options::needs_of(engagement, &[choice]),
            ..Gain::new(choice.title(), choice.rule.cost, then, now)
        })
    })?);
    let cheapest = Cheapest::of(
        options::cheapest(engagement, sets, chance, work)?,
        chance,
        engagement,
    );

    // A unit with no rules and no army has only the core stratagems, which are not what is asked about.
    let shows_own = engagement.attacker.card.is_of_an_army() && !helpful(&own).is_empty();
    let shown = helpful(if shows_own { &own } else { &usual });
    let mut tables = vec![table("", "Effect", &usual)];
    if shows_own {
        tables = vec![
            table("", "Its own options", shown),
            table("Any other effect", "Effect", &usual),
        ];
    }
    Ok(Report {
        verdict: verdict(shown.first(), now),
        notes: vec![cheapest.words()],
        warnings: Vec::from_iter(is_cut_short.then(|| CUT_SHORT.to_owned())),
        method: EXACT.to_owned(),
        charts: Vec::from_iter((!shown.is_empty()).then(|| chart(shown))),
        tables,
        json: report::to_json(&HelpsResult {
            helps: &usual,
            options: &own,
            cheapest,
        }),
        ..Report::default()
    })
}

fn ranked(mut gains: Vec<Gain>) -> Vec<Gain> {
    gains.sort_by(|one, other| other.wounds_gained.total_cmp(&one.wounds_gained));
    gains
}

fn helpful(ranked: &[Gain]) -> &[Gain] {
    &ranked[..ranked.partition_point(|gain| gain.wounds_gained > NOISE)]
}

impl Cheapest {
    fn of(set: StratagemSet<'_>, chance: f64, engagement: &Engagement<'_>) -> Self {
        Self {
            chance,
            reached: set.wipe >= chance - NOISE,
            stratagems: set.choices.iter().map(|choice| choice.title()).collect(),
            needs: options::needs_of(engagement, &set.choices),
            cost: set.cost,
            wipe: set.wipe,
        }
    }

    fn words(&self) -> String {
        let goal = format!("{}%", format::fixed(100.0 * self.chance, 0));
        let wipe = format::percent(self.wipe);
        let set = format!("{} for {} CP", names::listed(&self.stratagems), self.cost);
        let proviso = proviso(&self.needs);
        match (self.reached, self.stratagems.is_empty()) {
            (true, true) => {
                format!("No more CP is needed for a {goal} chance to kill: it is {wipe} now.")
            }
            (true, false) => {
                format!(
                    "The cheapest way to a {goal} chance to kill is {set}, which gives {wipe}{proviso}."
                )
            }
            (false, true) => {
                format!("No stratagem raises the chance to kill from {wipe} towards {goal}.")
            }
            (false, false) => format!(
                "No stratagems reach a {goal} chance to kill. The nearest is {set}, which gives {wipe}{proviso}."
            ),
        }
    }
}

fn verdict(best: Option<&Gain>, now: Means) -> String {
    match best {
        Some(best) => format!(
            "{} helps most: {} wounds, on top of {}{}.",
            best.effect,
            format::signed(best.wounds_gained, 2),
            format::fixed(now.wounds, 2),
            proviso(&best.needs)
        ),
        None => "None of the usual effects helps here.".to_owned(),
    }
}

fn proviso(needs: &[String]) -> String {
    match needs {
        [] => String::new(),
        needs => format!(", if {}", names::listed(needs)),
    }
}

fn priced(gain: &Gain) -> String {
    match gain.cost {
        Some(cost) => format!("{} ({cost} CP)", gain.effect),
        None => gain.effect.clone(),
    }
}

fn chart(gains: &[Gain]) -> Chart {
    let names = gains.iter().map(priced).collect();
    let wounds: Vec<f64> = gains.iter().map(|gain| gain.wounds_gained).collect();
    Chart {
        title: "The gain from each effect on its own".to_owned(),
        x: Axis::new("Extra wounds lost, on average", Scale::Number),
        y: Axis::new("Effect", Scale::Number),
        marks: Marks::Bars(names, vec![Series::indexed("Extra wounds", &wounds)]),
    }
}

fn table(title: &str, first: &str, gains: &[Gain]) -> Table {
    let has_needs = gains.iter().any(|gain| !gain.needs.is_empty());
    let rows = gains.iter().map(|gain| {
        let mut row = vec![
            Cell::Text(priced(gain)),
            Cell::Change(gain.wounds_gained, 2),
            Cell::Change(gain.slain_gained, 2),
            Cell::Share(gain.wipe),
        ];
        row.extend(has_needs.then(|| Cell::Text(names::listed(&gain.needs))));
        row
    });
    let columns = [first, "Wounds lost", "Models slain", "Unit destroyed"];
    Table::new(
        title,
        columns.into_iter().chain(has_needs.then_some("Only if")),
        rows,
    )
}
