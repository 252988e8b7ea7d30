//! "Who wins?": the odds of the battle under each set, and what it costs both armies.

use super::forecast::{ArmyFate, Forecast, STALLED_ROUNDS, SquadFate};
use crate::base::{CONFIDENCE_95, names};
use crate::report::{
    self, Axis, Banner, Cell, Chart, Marks, Report, Scale, Series, Side, Table, format,
};
use itertools::Itertools;
use serde::Serialize;

/// Fewer deaths in a battle than this round to nothing.
const NOTICEABLE: f64 = 0.05;
const MOST_NAMED: usize = 4;

#[derive(Serialize)]
struct OutcomesResult<'a> {
    outcomes: Vec<OutcomeResult<'a>>,
}

#[derive(Serialize)]
struct OutcomeResult<'a> {
    label: &'a str,
    trials: u64,
    seed: u64,
    win: f64,
    win_error: f64,
    /// How much more often it wins than the first set.
    gain: f64,
    gain_error: f64,
    loss: f64,
    draw: f64,
    rounds: f64,
    rounds_error: f64,
    rounds_to_rout: f64,
    rounds_low: usize,
    rounds_high: usize,
    own_units: u32,
    own_dead: f64,
    own_dead_error: f64,
    own_fled: f64,
    own_gold: u64,
    own_gold_dead: f64,
    own_gold_fled: f64,
    enemy_units: u32,
    enemy_dead: f64,
    enemy_dead_error: f64,
    enemy_fled: f64,
    enemy_gold: u64,
    enemy_gold_dead: f64,
    enemy_gold_fled: f64,
    own_fighting: &'a [f64],
    enemy_fighting: &'a [f64],
    squads: Vec<SquadResult<'a>>,
}

#[derive(Serialize)]
struct SquadResult<'a> {
    #[serde(flatten)]
    banner: &'a Banner,
    units: u32,
    dead: f64,
    fled: f64,
    kills: f64,
    gold_killed: f64,
    friends_killed: f64,
}

impl<'a> OutcomeResult<'a> {
    fn of(forecast: &'a Forecast, first: &Forecast) -> Self {
        let [gain, gain_error] = gain(forecast, first);
        let [own, enemy] = &forecast.armies;
        let squads = forecast.squads.iter().map(|squad| SquadResult {
            banner: &squad.banner,
            units: squad.units,
            dead: squad.dead,
            fled: squad.fled,
            kills: squad.kills,
            gold_killed: squad.gold_killed,
            friends_killed: squad.friends_killed,
        });
        Self {
            label: &forecast.label,
            trials: forecast.trials,
            seed: forecast.seed,
            win: forecast.win.value,
            win_error: forecast.win.error,
            gain,
            gain_error,
            loss: forecast.loss.value,
            draw: forecast.draw,
            rounds: forecast.rounds.value(),
            rounds_error: forecast.rounds.error(),
            rounds_to_rout: forecast.rounds_to_rout,
            rounds_low: forecast.usual_rounds[0],
            rounds_high: forecast.usual_rounds[1],
            own_units: own.units,
            own_dead: own.dead.value(),
            own_dead_error: own.dead.error(),
            own_fled: own.fled,
            own_gold: own.gold,
            own_gold_dead: own.gold_dead,
            own_gold_fled: own.gold_fled,
            enemy_units: enemy.units,
            enemy_dead: enemy.dead.value(),
            enemy_dead_error: enemy.dead.error(),
            enemy_fled: enemy.fled,
            enemy_gold: enemy.gold,
            enemy_gold_dead: enemy.gold_dead,
            enemy_gold_fled: enemy.gold_fled,
            own_fighting: &own.fighting,
            enemy_fighting: &enemy.fighting,
            squads: squads.collect(),
        }
    }
}

/// How much more often a set wins than the first, and the standard error of that.
fn gain(forecast: &Forecast, first: &Forecast) -> [f64; 2] {
    if std::ptr::eq(forecast, first) {
        return [0.0; 2];
    }
    let gain = forecast.gain_over(first);
    [gain.value, gain.error]
}

/// The index of the set that wins most often. A tie goes to the fewer dead, and then to the first.
pub(super) fn best(all: &[Forecast]) -> usize {
    let dead = |forecast: &Forecast| forecast.army(Side::Own).dead.value();
    let ranked = all.iter().position_min_by(|one, other| {
        let by_wins = other.win.value.total_cmp(&one.win.value);
        by_wins.then(dead(one).total_cmp(&dead(other)))
    });
    ranked.unwrap_or(0)
}

/// The report on every set, with the details of the one at the index `shown`.
pub(super) fn report(all: &[Forecast], shown: usize) -> Report {
    let forecast = &all[shown];
    let mut report = Report {
        headline: format!("{} to win", forecast.win.rounded()),
        verdict: verdict(forecast, all.len() > 1),
        notes: vec![course(forecast)],
        charts: vec![still_fighting(forecast, all.len() > 1)],
        tables: vec![armies(forecast), squads(forecast)],
        numbers: Some(numbers(all)),
        json: report::to_json(&OutcomesResult {
            outcomes: all
                .iter()
                .map(|forecast| OutcomeResult::of(forecast, &all[0]))
                .collect(),
        }),
        ..Report::default()
    };
    report.notes.extend(unpriced(forecast));
    if all.len() > 1 {
        report.notes.insert(0, comparison(all));
        report.charts.insert(0, chances(all));
        for table in &mut report.tables {
            table.title += &format!(", with {}", forecast.label);
        }
        report.tables.insert(0, sets(all));
    }
    report
}

fn verdict(forecast: &Forecast, names_its_set: bool) -> String {
    let start = if names_its_set {
        format!("With {}, you win", forecast.label)
    } else {
        "You win".to_owned()
    };
    let [own, enemy] = Side::BOTH.map(|side| deaths(forecast, side));
    format!(
        "{start} {} of battles: {own}, and {enemy}.",
        forecast.win.shown()
    )
}

fn deaths(forecast: &Forecast, side: Side) -> String {
    let army = forecast.army(side);
    match forecast.squads_of(side).next() {
        Some(alone) if army.units == 1 => format!(
            "{} {} dies in {}",
            side.whose(),
            alone.banner.name,
            format::rough_estimate(
                army.dead.value(),
                army.dead.error().max(1.0 / forecast.trials as f64)
            )
        ),
        Some(_) | None => format!(
            "{} of {} {} units die",
            format::fixed(army.dead.value(), 1),
            side.whose(),
            format::count(army.units.into())
        ),
    }
}

/// How long it takes, and who does the killing.
fn course(forecast: &Forecast) -> String {
    let [shortest, longest] = forecast.usual_rounds;
    let about = |rounds: f64| format::plural(rounds.round() as usize, "round");
    let mut length = format!(
        "It is decided in about {}, and the pursuit is over after {}",
        about(forecast.rounds_to_rout),
        format::fixed(forecast.rounds.value(), 0)
    );
    if forecast.rounds.value() - forecast.rounds_to_rout < 1.0 {
        length = format!("It is over in about {}", about(forecast.rounds.value()));
    }
    if shortest < longest {
        length += &format!(" ({shortest} to {longest} in eight battles of ten)");
    }
    let mut sentences = vec![length + "."];
    if forecast.stalled >= 0.005 {
        sentences.push(format!("{} of battles drag on past {STALLED_ROUNDS} rounds, and when time runs out the attacker loses.", format::percent(forecast.stalled)));
    }
    if forecast.draw >= 0.005 {
        let draws = format::percent(forecast.draw);
        sentences.push(format!("Nobody wins {draws} of battles."));
    }
    let killers = Side::BOTH.into_iter().filter_map(|side| {
        let squads = forecast.squads_of(side);
        let most = squads.max_by(|one, other| one.kills.total_cmp(&other.kills))?;
        let has_rivals = forecast.squads_of(side).count() > 1;
        (has_rivals && most.kills >= NOTICEABLE).then(|| {
            let kills = format::fixed(most.kills, 1);
            format!("{} {} ({kills})", side.whose(), most.banner.name)
        })
    });
    if let killers @ [_, ..] = &killers.collect_vec()[..] {
        sentences.push(format!("Most kills: {}.", names::listed(killers)));
    }
    let own_squads = forecast.squads_of(Side::Own);
    let by_friends: f64 = own_squads.map(|squad| squad.friends_killed).sum();
    if by_friends >= NOTICEABLE {
        let dead = format::fixed(by_friends, 1);
        sentences.push(format!("Your own side kills {dead} of your units."));
    }
    sentences.join(" ")
}

/// Says who is missing from the figures in gold.
fn unpriced(forecast: &Forecast) -> Option<String> {
    let has_prices = forecast.armies.iter().any(|army| army.gold > 0);
    let squads = forecast.squads.iter().filter(|squad| !squad.is_priced);
    let mut unpriced = squads
        .map(|squad| squad.banner.name.as_str())
        .unique()
        .collect_vec();
    if unpriced.len() > MOST_NAMED {
        unpriced.splice(MOST_NAMED.., ["others"]);
    }
    (has_prices && !unpriced.is_empty()).then(|| {
        format!(
            "No price in gold is counted for {}.",
            names::listed(&unpriced)
        )
    })
}

/// Which set is best, and which the sample cannot tell from it.
fn comparison(all: &[Forecast]) -> String {
    let index = best(all);
    let top = &all[index];
    let others = all.iter().enumerate().filter(|&(other, _)| other != index);
    let level = others.filter(|(_, other)| {
        let lead = top.gain_over(other);
        lead.value <= CONFIDENCE_95 * lead.error
    });
    match &level.map(|(_, other)| &other.label).collect_vec()[..] {
        [] => format!("{} wins most often.", top.label),
        level => format!(
            "In the chance to win, {} is level with {}, as far as this sample can tell.",
            top.label,
            names::listed(level)
        ),
    }
}

fn chances(all: &[Forecast]) -> Chart {
    let wins = all.iter().map(|forecast| forecast.win.value).collect_vec();
    let series = Series {
        errors: all.iter().map(|forecast| forecast.win.error).collect(),
        ..Series::indexed("You win", &wins)
    };
    let labels = all.iter().map(|forecast| forecast.label.clone());
    Chart {
        title: "The chance to win".to_owned(),
        x: Axis::new("Battles won", Scale::Share),
        y: Axis::new("Set", Scale::Whole),
        marks: Marks::Bars(labels.collect(), vec![series]),
    }
}

/// Shares, so that one thug can be seen beside his hundred foes.
fn still_fighting(forecast: &Forecast, names_its_set: bool) -> Chart {
    let line = |side: Side| {
        let army = forecast.army(side);
        let shares = (army.fighting.iter()).map(|units| units / f64::from(army.units));
        let name = format!("{} ({})", side.title(), format::count(army.units.into()));
        Series::indexed(name, &shares.collect_vec())
    };
    let mut title = "Who is neither dead nor running, on average".to_owned();
    let has_grown = |army: &ArmyFate| army.fighting.windows(2).any(|pair| pair[1] > pair[0]);
    if forecast.armies.iter().any(has_grown) {
        title += ", counting summons";
    }
    if names_its_set {
        title += &format!(", with {}", forecast.label);
    }
    Chart {
        title,
        x: Axis::new("Rounds fought", Scale::Whole),
        y: Axis::new("Share of the army", Scale::Share),
        marks: Marks::Lines(Side::BOTH.map(line).into()),
    }
}

fn sets(all: &[Forecast]) -> Table {
    let rows = all.iter().map(|forecast| {
        let [own, enemy] = &forecast.armies;
        let [gain, error] = gain(forecast, &all[0]);
        vec![
            Cell::text(&forecast.label),
            forecast.win.cell(),
            Cell::Change(100.0 * gain, 1),
            Cell::Number(100.0 * CONFIDENCE_95 * error, 1),
            Cell::Number(own.dead.value(), own.decimals()),
            Cell::Number(enemy.dead.value(), enemy.decimals()),
            Cell::Number(own.gold_dead, 0),
            Cell::Number(enemy.gold_dead, 0),
            Cell::Number(forecast.rounds.value(), 1),
        ]
    });
    let columns = [
        "Set",
        "You win",
        "Gain on the first",
        "±",
        "Your dead",
        "Enemy dead",
        "Your gold dead",
        "Enemy gold dead",
        "Rounds",
    ];
    Table::new("", columns, rows)
}

fn armies(forecast: &Forecast) -> Table {
    let has_prices = forecast.armies.iter().any(|army| army.gold > 0);
    let row = |(side, wins): (Side, Cell)| {
        let army = forecast.army(side);
        let mut row = vec![
            Cell::text(side.title()),
            wins,
            Cell::Count(army.units.into()),
            Cell::Number(army.dead.value(), army.decimals()),
            Cell::Number(army.fled, army.decimals()),
        ];
        if has_prices {
            row.push(Cell::Count(army.gold as i64));
            row.extend([army.gold_dead, army.gold_fled].map(|gold| Cell::Number(gold, 0)));
        }
        row
    };
    let mut columns = vec!["Army", "Wins", "Units", "Dead", "Fled"];
    if has_prices {
        columns.extend(["Gold", "Gold dead", "Gold fled"]);
    }
    let wins = [forecast.win.cell(), forecast.loss.cell()];
    Table::new("Losses", columns, Side::BOTH.into_iter().zip(wins).map(row))
}

fn squads(forecast: &Forecast) -> Table {
    let row = |squad: &SquadFate| {
        let means = [squad.dead, squad.fled, squad.kills, squad.friends_killed];
        let mut row = vec![
            Cell::text(&squad.banner.name),
            Cell::text(squad.banner.side.title()),
            Cell::Count(squad.units.into()),
        ];
        row.extend(means.map(|mean| Cell::Number(mean, 2)));
        row
    };
    let by_kills = |side| {
        let squads = forecast.squads_of(side);
        squads.sorted_by(|one, other| other.kills.total_cmp(&one.kills))
    };
    let columns = [
        "Squad",
        "Army",
        "Units",
        "Dead",
        "Fled",
        "Kills",
        "Friends killed",
    ];
    Table::new(
        "Who does the killing",
        columns,
        Side::BOTH.into_iter().flat_map(by_kills).map(row),
    )
}

fn numbers(all: &[Forecast]) -> Table {
    let mut columns = [
        "Set",
        "Win",
        "Win (standard error)",
        "Loss",
        "Draw",
        "Rounds",
    ]
    .map(String::from)
    .to_vec();
    for army in ["Own", "Enemy"] {
        let figures = ["dead", "fled", "gold dead", "gold fled"];
        columns.extend(figures.map(|figure| format!("{army} {figure}")));
    }
    let rows = all.iter().map(|forecast| {
        let Forecast {
            win,
            loss,
            draw,
            rounds,
            ..
        } = *forecast;
        let losses = (forecast.armies.iter())
            .flat_map(|army| [army.dead.value(), army.fled, army.gold_dead, army.gold_fled]);
        let values = [win.value, win.error, loss.value, draw, rounds.value()]
            .into_iter()
            .chain(losses);
        let cells = values.map(|value| Cell::Number(value, 4));
        [Cell::text(&forecast.label)]
            .into_iter()
            .chain(cells)
            .collect()
    });
    Table::new("", columns, rows)
}
