//! What one hit of each damaging spell does to each kind of unit, exactly.

use crate::base::{Outcome, Problem};
use crate::dominions::armies::battles::checked::{CheckedBattle, CheckedSource};
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::magic::Resistances;
use crate::dominions::troop::Troop;
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format, method_note};
use serde::Serialize;
use std::collections::HashSet;
use wargauge_kernel::morale::full::{Armour, Damage, Unit};

const MOST_HITS: usize = 20_000;

#[derive(Serialize)]
struct HitsResult<'a> {
    hits: &'a [Hit<'a>],
}

#[derive(Serialize)]
struct Hit<'a> {
    set: &'a str,
    source: &'a str,
    squad: &'a str,
    unit: &'a str,
    damage: u16,
    mean_damage: f64,
    kill: f64,
    harm: f64,
    /// The chance that it gets past a shield, which the other figures take for granted.
    unparried: f64,
    #[serde(skip)]
    kind: Damage,
    #[serde(skip)]
    troop: &'a Troop,
    #[serde(skip)]
    hit_points: u16,
}

/// A source of a set, and a kind of unit of a squad.
struct Pairing<'a> {
    battle: &'a CheckedBattle,
    checked: &'a CheckedSource,
    damage: Damage,
    squad: &'a str,
    troop: &'a Troop,
    unit: &'a Unit,
}

pub(crate) fn report(
    scenario: &DominionsScenario,
    battles: &[CheckedBattle],
    work: &Work,
) -> Outcome<Report> {
    let pairings: Vec<Pairing<'_>> = battles
        .iter()
        .flat_map(pairings)
        .take(MOST_HITS + 1)
        .collect();
    if pairings.len() > MOST_HITS {
        return Err(Problem::new(
            "has more than the limit of 20,000 pairs of a spell and a kind of unit",
        ));
    }
    let hits = work.map(&pairings, |pairing| {
        let Pairing {
            battle,
            checked,
            damage,
            squad,
            troop,
            unit,
        } = *pairing;
        let odds = checked.source.hit_odds(unit);
        Ok(Hit {
            set: &battle.label,
            source: &checked.name,
            squad,
            unit: unit_name(troop, squad),
            damage: damage.amount(),
            mean_damage: odds.mean_damage(),
            kill: odds.kill(),
            harm: odds.harm(),
            unparried: checked
                .source
                .missile_chance(unit, unit.per_square(scenario.rules)),
            kind: damage,
            troop,
            hit_points: unit.own_hit_points(),
        })
    })?;
    Ok(Report {
        verdict: verdict(&hits),
        method: format!(
            "{} One hit on an unhurt unit, with its magic resistance. Burning and stunning are left out.",
            method_note([])
        ),
        tables: vec![if hits.is_empty() {
            targets(&battles[0])
        } else {
            table(&hits)
        }],
        json: report::to_json(&HitsResult { hits: &hits }),
        ..Report::default()
    })
}

fn pairings(battle: &CheckedBattle) -> impl Iterator<Item = Pairing<'_>> {
    let damaging = battle
        .sources
        .iter()
        .filter_map(|checked| Some((checked, checked.source.damage()?)));
    damaging.flat_map(move |(checked, damage)| {
        battle.groups.iter().flat_map(move |group| {
            let kinds = group.troops.iter().zip(&group.units);
            kinds.map(move |(troop, unit)| Pairing {
                battle,
                checked,
                damage,
                squad: &group.name,
                troop,
                unit,
            })
        })
    })
}

/// About the most numerous kind of unit.
fn verdict(hits: &[Hit<'_>]) -> String {
    let key = |hit: &&Hit<'_>| (hit.troop.count, hit.kill);
    let best = hits.iter().max_by(|one, other| {
        let (one, other) = (key(one), key(other));
        one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
    });
    let Some(best) = best else {
        return "Nothing cast here does damage. Add a spell such as Falling Fires.".to_owned();
    };
    let kills = format!(
        "One hit of {} kills {} {} of the time",
        best.source,
        best.unit,
        format::percent(best.kill)
    );
    // The mean of an outright kill says nothing.
    if best.mean_damage > best.hit_points.into() {
        return kills + ".";
    }
    let mean = format::fixed(best.mean_damage, 1);
    format!("{kills}, and does {mean} damage on average.")
}

/// What a damaging spell would meet.
fn targets(battle: &CheckedBattle) -> Table {
    let rows = battle.groups.iter().flat_map(|group| {
        group.troops.iter().zip(&group.units).map(|(troop, unit)| {
            vec![
                Cell::text(unit_name(troop, &group.name)),
                Cell::Count(unit.own_hit_points().into()),
                Cell::Count(troop.average_protection().into()),
                Cell::Count(troop.magic_resistance.into()),
            ]
        })
    });
    Table::new("", ["Against", "HP", "Prot", "MR"], rows)
}

fn unit_name<'a>(troop: &'a Troop, squad: &'a str) -> &'a str {
    if troop.name.is_empty() {
        squad
    } else {
        &troop.name
    }
}

fn table(hits: &[Hit<'_>]) -> Table {
    let has_missiles = hits.iter().any(|hit| hit.unparried < 1.0);
    let mut table = Table::new(
        "",
        [
            "Spell", "Damage", "Against", "HP", "Prot", "Mean", "Harms", "Kills",
        ],
        [],
    );
    let mut shown = HashSet::new();
    if has_missiles {
        table.columns.push("Strikes".to_owned());
    }
    for hit in hits {
        let mut row = vec![
            Cell::text(hit.source),
            Cell::Text(in_words(hit.kind)),
            Cell::text(hit.unit),
            Cell::Count(hit.hit_points.into()),
            Cell::Count(hit.troop.average_protection().into()),
            Cell::Number(hit.mean_damage, 1),
            Cell::Share(hit.harm),
            Cell::Share(hit.kill),
        ];
        row.extend(has_missiles.then_some(Cell::Share(hit.unparried)));
        // Sets may share a spell, and squads a kind of unit.
        if shown.insert(row.iter().map(Cell::shown).collect::<Vec<_>>()) {
            table.rows.push(row);
        }
    }
    table
}

/// As players write it: `15 AP fire`.
fn in_words(damage: Damage) -> String {
    let armour = match damage.armour() {
        Some(Armour::Piercing) => " AP",
        Some(Armour::Negating) => " AN",
        None => "",
    };
    let element = damage
        .element()
        .map_or("", Resistances::title)
        .to_lowercase();
    format!("{}{armour} {element}", damage.amount())
        .trim()
        .to_owned()
}
