//! The odds of single blows, as a sentence, a picture and a table.

use super::strike::{Effect, Fighter, Strike};
use crate::base::names;
use crate::report::{
    self, Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Side, Table, format, method_note,
};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::morale::full::Trait;

const METHOD: &str = "One swing between fresh units, with any charge, that neither awe nor a repel has stopped. Damage counts misses too.";
const OF_SHOTS: &str =
    "A shot is taken to land in a square full of the target's like, and to come at the target.";
/// With more blows than this, the picture is a heat map.
const MOST_BARS: usize = 10;
/// With more weapons or targets than this, there is no picture.
const MOST_IN_A_PICTURE: usize = 30;
const MOST_NAMED: usize = 6;

#[derive(Serialize)]
struct BlowsResult<'a> {
    blows: &'a [&'a Strike],
    shots: &'a [&'a Strike],
}

pub(super) fn of(strikes: &[Strike], attackers: &[Fighter<'_>], striker: Side) -> Report {
    let (shots, blows): (Vec<&Strike>, Vec<&Strike>) =
        strikes.iter().partition(|strike| strike.is_missile);
    let all = [&blows[..], &shots[..]].concat();
    // Troops say more about a battle than those who lead them.
    let main = all.iter().min_by_key(|strike| strike.commanders);
    let mut method = format!("{} {METHOD}", method_note([]));
    if !shots.is_empty() {
        method += &format!(" {OF_SHOTS}");
    }
    let tables = [("Melee", &blows), ("Missiles", &shots)].into_iter();
    let tables = tables.filter(|(_, strikes)| !strikes.is_empty());
    Report {
        headline: main.map_or(String::new(), |strike| {
            format!("{} to kill", format::percent(strike.effect.kill))
        }),
        verdict: main.map_or_else(
            || format!("None of {} units has a weapon.", striker.whose()),
            |strike| verdict(strike),
        ),
        notes: left_out(&all, attackers),
        method,
        charts: chart(&all).into_iter().collect(),
        tables: tables
            .map(|(title, strikes)| table(title, strikes))
            .collect(),
        numbers: Some(table("", &all)),
        json: report::to_json(&BlowsResult {
            blows: &blows,
            shots: &shots,
        }),
        ..Report::default()
    }
}

fn verdict(strike: &Strike) -> String {
    let Effect {
        clean,
        shield,
        harm,
        mean_damage,
        kill,
    } = strike.effect;
    let [hit, harm, kill] = [clean + shield, harm, kill].map(format::percent);
    let target = if strike.mount.is_some() {
        "the rider of "
    } else {
        ""
    };
    let mut verdict = format!(
        "{} hits {target}{} {hit} of the time, wounds {harm} and kills {kill}, for {} damage on average.",
        strike.title(),
        strike.target,
        format::fixed(mean_damage, 1)
    );
    if let stopped @ 0.0005.. = 1.0 - (1.0 - strike.awed) * (1.0 - strike.repelled) {
        let by = match (strike.awed > 0.0, strike.repelled > 0.0) {
            (true, true) => "awe or a repel",
            (true, false) => "awe",
            (false, _) => "a repel",
        };
        verdict += &format!(
            " Before that, {} of attacks are stopped by {by}.",
            format::percent(stopped)
        );
    }
    verdict
}

/// What a battle plays, and these figures do not have.
fn left_out(all: &[&Strike], attackers: &[Fighter<'_>]) -> Vec<String> {
    let named = |names: Vec<&str>| {
        let mut names = names.into_iter().unique().collect_vec();
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED.., ["others"]);
        }
        (!names.is_empty()).then(|| names::listed(&names))
    };
    let lasting = all.iter().filter(|strike| strike.has_later_effects);
    let trampling = attackers
        .iter()
        .filter(|kind| kind.unit.is(Trait::Trampling));
    let notes = [
        named(lasting.map(|strike| &*strike.weapon).collect()).map(|names| {
            format!(
                "Only the hit itself is counted. A battle also plays the later effects of {names}."
            )
        }),
        named(trampling.map(|kind| &*kind.name).collect()).map(|names| {
            format!("Trampling is not counted. A battle has {names} trample whoever is smaller.")
        }),
    ];
    notes.into_iter().flatten().collect()
}

fn table(title: &str, strikes: &[&Strike]) -> Table {
    let has_awe = strikes.iter().any(|strike| strike.awed > 0.0);
    let has_repels = strikes.iter().any(|strike| strike.repelled > 0.0);
    let row = |strike: &Strike, target: String, effect: &Effect| {
        let weapon = match strike.attacks {
            1 => strike.weapon.clone(),
            attacks => format!("{} (each of {attacks})", strike.weapon),
        };
        let mut row = vec![
            Cell::text(&strike.attacker),
            Cell::Text(weapon),
            Cell::Text(target),
        ];
        row.extend([
            Cell::Share(effect.kill),
            Cell::Number(effect.mean_damage, 2),
        ]);
        row.extend([effect.clean, effect.shield].map(Cell::Share));
        row.extend(has_awe.then_some(Cell::Share(strike.awed)));
        row.extend(has_repels.then_some(Cell::Share(strike.repelled)));
        row
    };
    let mut rows = Vec::new();
    for strike in strikes {
        rows.push(row(strike, strike.target.clone(), &strike.effect));
        if let Some(mount) = &strike.mount {
            let target = format!(
                "{}'s {} ({} of blows)",
                strike.target,
                mount.name,
                format::percent(mount.chance)
            );
            rows.push(row(strike, target, &mount.effect));
        }
    }
    let mut columns = vec![
        "Attacker",
        "Weapon",
        "Target",
        "Kills",
        "Damage",
        "Clean hit",
        "Shield hit",
    ];
    columns.extend(has_awe.then_some("Awed"));
    columns.extend(has_repels.then_some("Repelled"));
    Table::new(title, columns, rows)
}

fn chart(all: &[&Strike]) -> Option<Chart> {
    let distinct = all
        .iter()
        .copied()
        .unique_by(|strike| (strike.title(), &strike.target));
    match distinct.collect_vec() {
        none if none.is_empty() => None,
        few if few.len() <= MOST_BARS => Some(bars(&few)),
        many => heat_map(&many),
    }
}

fn bars(strikes: &[&Strike]) -> Chart {
    let series = |name: &str, share: fn(&Effect) -> f64| {
        let shares = strikes.iter().map(|strike| share(&strike.effect).max(0.0));
        Series::indexed(name, &shares.collect_vec())
    };
    let names = strikes
        .iter()
        .map(|strike| format!("{} at {}", strike.title(), strike.target));
    Chart {
        title: "What one blow does".to_owned(),
        x: Axis::new("Share of blows (the rest miss)", Scale::Share),
        y: Axis::new("Blow", Scale::Whole),
        marks: Marks::Bars(
            names.collect(),
            vec![
                series("Kills", |effect| effect.kill),
                series("Wounds", |effect| effect.harm - effect.kill),
                series("Does no harm", |effect| {
                    effect.clean + effect.shield - effect.harm
                }),
            ],
        ),
    }
}

/// Each weapon's blows follow each other, one for each target.
fn heat_map(strikes: &[&Strike]) -> Option<Chart> {
    let columns = strikes
        .iter()
        .map(|strike| strike.target.clone())
        .unique()
        .collect_vec();
    let by_weapon = strikes.chunks(columns.len());
    if by_weapon.len().max(columns.len()) > MOST_IN_A_PICTURE {
        return None;
    }
    let damage = |strike: &&Strike| Cell::Number(strike.effect.mean_damage, 1);
    let heat = Heat {
        rows: by_weapon.clone().map(|row| row[0].title()).collect(),
        cells: by_weapon
            .map(|row| row.iter().map(damage).collect())
            .collect(),
        columns,
        value: Axis::new("Damage", Scale::Number),
    };
    Some(Chart {
        title: "The mean damage of one blow".to_owned(),
        x: Axis::new("Target", Scale::Whole),
        y: Axis::new("Weapon", Scale::Whole),
        marks: Marks::Heat(heat),
    })
}
