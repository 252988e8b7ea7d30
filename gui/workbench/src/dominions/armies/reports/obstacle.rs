//! Why a spell does little or nothing to an army.

use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::solving::odds::{BattleOdds, Part};
use crate::dominions::magic::Resistances;
use crate::report::Scale;
use itertools::Itertools;
use wargauge_kernel::morale::full::{HitEffect, Rules, Source, Switch, Trait, Unit};

/// An obstacle is named once it takes this share of a spell's effect.
const WORTH_NAMING: f64 = 0.25;

/// For each set that has caused no loss at all, a sentence on why.
pub(crate) fn of_idle_sets(all: &[BattleOdds<'_>], part: Part, round: usize) -> Vec<String> {
    let idle = all
        .iter()
        .filter(|odds| odds.lost(part, round).value == 0.0);
    idle.map(|odds| why_idle(odds.battle, part, round))
        .unique()
        .collect()
}

fn why_idle(battle: &CheckedBattle, part: Part, round: usize) -> String {
    let label = &battle.label;
    let mut sources = battle
        .sources
        .iter()
        .map(|checked| checked.source)
        .collect_vec();
    sources.retain(|source| !source.is_prayer());
    if sources.is_empty() {
        return format!("{label}: nothing is cast at the army.");
    }
    sources.retain(|source| (0..=round as u32).any(|round| source.is_on(round)));
    if sources.is_empty() {
        return format!("{label} is not cast until after round {round}.");
    }
    let units = victims(battle, &sources, part);
    if units.is_empty() {
        return format!("{label} does not fall on them. Choose its target.");
    }
    let reasons = sources
        .iter()
        .flat_map(|source| obstacles(source, &units, battle.rules));
    match reasons.unique().take(2).join(", and ") {
        reasons if reasons.is_empty() => {
            format!("{label}: losses are too rare to show up in the sample.")
        }
        reasons if sources.len() == 1 => format!("{label} alone does nothing here: {reasons}."),
        reasons => format!("{label} does nothing here: {reasons}."),
    }
}

/// The units of a part of the army on which some of these sources can fall.
pub(crate) fn victims(battle: &CheckedBattle, sources: &[Source], part: Part) -> Vec<Unit> {
    let struck = battle.with_kernel(|kernel| {
        let squads = kernel.squads().iter().enumerate();
        let asked = squads.filter(|&(index, _)| part == Part::Army || part == Part::Group(index));
        let struck = asked
            .filter(|&(index, squad)| sources.iter().any(|source| source.falls_on(index, squad)));
        Ok(struck
            .flat_map(|(_, squad)| squad.units())
            .copied()
            .collect())
    });
    struck.unwrap_or_default()
}

/// What stands between a source and these units, the most important first.
pub(crate) fn obstacles(source: &Source, units: &[Unit], rules: Rules) -> Vec<String> {
    let exposed = units
        .iter()
        .copied()
        .filter(|unit| !source.spares(unit))
        .collect_vec();
    let mut found = vec![immunity(source, units)];
    if !exposed.is_empty() {
        found.push(magic_resistance(source, &exposed));
        found.extend(against_damage(source, &exposed, rules));
        found.extend(against_fear(source, &exposed, rules));
    }
    found.retain(|(share, _)| *share >= WORTH_NAMING);
    found.sort_by(|one, other| other.0.total_cmp(&one.0));
    found.into_iter().map(|(_, words)| words).collect()
}

/// A share of a spell's effect, and what takes it.
type Obstacle = (f64, String);

fn immunity(source: &Source, units: &[Unit]) -> Obstacle {
    let spared = share(units, |unit| source.spares(unit));
    let mindless = share(units, |unit| {
        source.is_sparing(Trait::Mindless) && unit.is(Trait::Mindless)
    });
    let state = if mindless == spared {
        "mindless"
    } else {
        "immune to it"
    };
    (spared, format!("{} are {state}", how_many(spared)))
}

fn magic_resistance(source: &Source, units: &[Unit]) -> Obstacle {
    let resisted = 1.0 - mean(units, |unit| source.penetration_chance(unit));
    let is_halved = source
        .damage()
        .is_some_and(|damage| damage == damage.halved_if_resisted());
    let (share, verb) = if is_halved {
        (resisted / 2.0, "halves")
    } else {
        (resisted, "stops")
    };
    (
        share,
        format!("magic resistance {verb} {} of its hits", percent(resisted)),
    )
}

fn against_damage(source: &Source, units: &[Unit], rules: Rules) -> Vec<Obstacle> {
    let Some(damage) = source
        .damage()
        .filter(|damage| damage.harm().takes_hit_points())
    else {
        return Vec::new();
    };
    let harm = |change: &dyn Fn(Unit) -> Unit| {
        mean(units, |&unit| source.hit_odds(&change(unit)).mean_share())
    };
    let as_it_is = harm(&|unit| unit);
    let stopped = |without: f64| {
        if without > 0.0 {
            1.0 - as_it_is / without
        } else {
            0.0
        }
    };
    let by_armour = stopped(harm(&|unit| unit.with_protection(0)));
    let mut found = vec![(
        by_armour,
        format!("armour stops {} of its harm", percent(by_armour)),
    )];
    if let Some(element) = damage.element() {
        let resisted = stopped(harm(&|unit| unit.with_resistance(element, 0)));
        let element = Resistances::title(element).to_lowercase();
        found.push((
            resisted,
            format!(
                "{element} resistance stops {} of its harm",
                percent(resisted)
            ),
        ));
    }
    let strikes = |unit: &Unit| source.missile_chance(unit, unit.per_square(rules.game()));
    let parried = 1.0 - mean(units, strikes) / mean(units, |unit| strikes(&unit.with_parry(0)));
    found.push((
        parried,
        format!("shields stop {} of its hits", percent(parried)),
    ));
    found
}

fn against_fear(source: &Source, units: &[Unit], rules: Rules) -> Vec<Obstacle> {
    let frightens = source
        .effects()
        .iter()
        .any(|effect| matches!(effect, HitEffect::Shake(_)));
    if source.damage().is_some() || !frightens {
        return Vec::new();
    }
    let fearless = share(units, |unit| unit.is_fearless(rules));
    let is_mindless = fearless == share(units, |unit| unit.is(Trait::Mindless));
    let state = if is_mindless {
        "are mindless"
    } else {
        "never fail a check"
    };
    let mut found = vec![(fearless, format!("{} {state}", how_many(fearless)))];
    let spell = source.spell();
    if !spell.is_fear() && !spell.has_individual_check() && fearless < 1.0 {
        let strikes = spell.hit_rate() > 0.0 || source.squares().is_some();
        let whom = if rules.has(Switch::FrightenForcesNoCheck) || !strikes {
            ""
        } else {
            " on a fresh squad"
        };
        found.push((
            1.0,
            format!("it only lowers morale, and forces no check{whom}"),
        ));
    }
    found
}

/// The mean of something over every single unit.
fn mean(units: &[Unit], value: impl Fn(&Unit) -> f64) -> f64 {
    let count: u32 = units.iter().map(Unit::count).sum();
    let sum: f64 = units
        .iter()
        .map(|unit| f64::from(unit.count()) * value(unit))
        .sum();
    sum / f64::from(count.max(1))
}

fn share(units: &[Unit], passes: impl Fn(&Unit) -> bool) -> f64 {
    mean(units, |unit| u8::from(passes(unit)).into())
}

fn percent(share: f64) -> String {
    if share >= 1.0 {
        return "all".to_owned();
    }
    Scale::Share.tick((100.0 * share).round().min(99.0) / 100.0)
}

fn how_many(share: f64) -> String {
    format!("{} of them", percent(share))
}
