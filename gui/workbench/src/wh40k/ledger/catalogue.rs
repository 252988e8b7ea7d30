//! The catalogue of rules: what each one holds, and how much of it the ledger applies.

use super::book::{Book, Cast, Standing};
use super::muster::Shelves;
use super::spec::{BUILT_IN, BoonSpec, Mechanism, RuleSpec};
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};
use wargauge_kernel::army_rules::{Channel, Ritual};

fn effects_in(boon: &BoonSpec) -> usize {
    let figures = json!(boon.bearing).as_object().map_or(0, |figures| {
        figures
            .values()
            .filter(|value| ![json!(0), json!(false)].contains(value))
            .count()
    });
    boon.effects.len()
        + boon.defences.len()
        + figures
        + usize::from(boon.mortal_wounds.is_some())
        + usize::from(boon.returns.is_some())
}

/// How many effects a rule has, and how many of them reach a unit of this army.
fn held_and_applied(book: &Book<'_>, rule: &RuleSpec, cast: &Cast) -> [usize; 2] {
    let boons = book
        .muster
        .rules
        .boons
        .iter()
        .enumerate()
        .filter(|(place, _)| cast.boons.has(*place))
        .map(|(_, boon)| boon);
    let is_enabled =
        rule.enablers.is_none() && rule.officers.is_none() || !cast.enablers.is_empty();
    let is_reached = |boon: &&BoonSpec| {
        cast.receivers
            .iter()
            .any(|&unit| boon.receivers.matches(&book.muster.members[unit].card))
    };
    let own = usize::from(rule.mechanism != Mechanism::List && cast.boons.is_empty());
    let applied = if is_enabled {
        own + boons
            .clone()
            .filter(is_reached)
            .map(effects_in)
            .sum::<usize>()
    } else {
        0
    };
    [
        own + boons.map(effects_in).sum::<usize>() + rule.not_applied.len(),
        applied,
    ]
}

fn labels<'a>(book: &'a Book<'_>, units: &[usize]) -> Vec<&'a str> {
    units
        .iter()
        .map(|&unit| book.muster.members[unit].label.as_str())
        .collect()
}

fn dial_of(rule: &RuleSpec) -> &'static str {
    rule.dial.map_or(
        if rule.mechanism == Mechanism::List {
            "none"
        } else {
            "baseline"
        },
        |dial| super::dial_about(dial).0,
    )
}

pub(super) fn rules(book: &Book<'_>, standing: &Standing, shelves: &Shelves) -> Report {
    let own = || book.muster.rules.rules.iter().zip(&standing.casts);
    let counts = |(rule, cast): (&RuleSpec, &Cast)| {
        let counts = [cast.enablers.len(), cast.receivers.len()]
            .into_iter()
            .chain(held_and_applied(book, rule, cast))
            .map(|count| Cell::Count(count as i64));
        [&rule.name, &rule.shape, dial_of(rule)]
            .map(Cell::text)
            .into_iter()
            .chain(counts)
            .collect()
    };
    let words = |(rule, cast): (&RuleSpec, &Cast)| {
        let lists = [
            ("Enablers", labels(book, &cast.enablers).join(", ")),
            ("Not applied", rule.not_applied.join("; ")),
        ];
        [format!("{}. {}", rule.name, rule.text)]
            .into_iter()
            .chain(
                lists
                    .into_iter()
                    .filter(|(_, list)| !list.is_empty())
                    .map(|(title, list)| format!("{title}: {list}.")),
            )
            .join(" ")
    };
    let others = shelves.rules.iter().flat_map(|army| {
        army.rules.iter().map(|rule| {
            [&army.army, &rule.name, &rule.shape, dial_of(rule)]
                .map(Cell::text)
                .into()
        })
    });
    let [held, applied] = [0, 1].map(|which| {
        own()
            .map(|(rule, cast)| held_and_applied(book, rule, cast)[which])
            .sum::<usize>()
    });
    Report {
        verdict: format!(
            "{} has {}, and {applied} of their {} are applied here.",
            book.muster.name,
            format::plural(own().count(), "rule"),
            format::plural(held, "effect")
        ),
        method: "Shapes: a, every unit alike; b, by keyword or range; c, a resource or a choice; d, not dice."
            .to_owned(),
        notes: own().map(words).collect(),
        tables: vec![
            Table::new(
                "",
                ["Rule", "Shape", "Dial", "Enablers", "Receivers", "Effects held", "Applied"],
                own().map(counts),
            ),
            Table::new("Every army's rules", ["Army", "Rule", "Shape", "Dial"], others),
        ],
        ..Report::default()
    }
}

pub(super) fn to_json(book: &Book<'_>, standing: &Standing) -> Value {
    let entry = |(rule, cast): (&RuleSpec, &Cast)| {
        let [held, applied] = held_and_applied(book, rule, cast);
        json!({ "name": rule.name, "shape": rule.shape, "dial": rule.dial, "enablers": labels(book, &cast.enablers), "receivers": labels(book, &cast.receivers), "effects_held": held, "effects_applied": applied, "not_applied": rule.not_applied })
    };
    book.muster
        .rules
        .rules
        .iter()
        .zip(&standing.casts)
        .map(entry)
        .collect()
}

pub(super) fn rituals() -> Report {
    const WAYS: [(&str, Channel); 3] = [
        ("Two dice", Channel::Never),
        ("Channel if short", Channel::IfShort),
        ("Always channel", Channel::Always),
    ];
    let rituals = BUILT_IN
        .iter()
        .flat_map(|army| &army.rules)
        .filter_map(|rule| Some((&rule.name, rule.ritual.as_ref()?)))
        .sorted_by_key(|(_, ritual)| ritual.warp_charge);
    let (mut rows, mut json) = (Vec::new(), Vec::new());
    for ((name, ritual), (way, channel)) in rituals.cartesian_product(WAYS) {
        let odds = Ritual::new(ritual.warp_charge, ritual.boosted_at).odds(channel);
        rows.push(vec![
            Cell::text(name),
            Cell::Count(ritual.warp_charge.into()),
            Cell::text(way),
            Cell::Share(odds.cast),
            Cell::Share(odds.boosted),
            Cell::Share(odds.hurt),
        ]);
        json.push(json!({ "ritual": name, "way": way, "cast": odds.cast, "boosted": odds.boosted, "hurt": odds.hurt }));
    }
    let line = |name: &str, ritual: fn(u8) -> Ritual, channel: Channel| {
        Series::new(
            name,
            (3..=14).map(|total| [total.into(), ritual(total).odds(channel).cast]),
        )
    };
    let lines = vec![
        line(
            "Two dice",
            |total| Ritual::new(total, total),
            Channel::Never,
        ),
        line(
            "Channelling",
            |total| Ritual::new(total, total),
            Channel::Always,
        ),
        line(
            "Channelling at +2",
            |total| Ritual::new(total, total).with_bonus(2),
            Channel::Always,
        ),
    ];
    let [plain, careful] =
        [Channel::Never, Channel::IfShort].map(|channel| Ritual::new(9, 12).odds(channel));
    let [plain, cast, hurt] = [plain.cast, careful.cast, careful.hurt].map(format::percent);
    Report {
        verdict: format!(
            "Channelling when short lifts a warp charge of 9 from {plain} to {cast}, and hurts the caster {hurt} of the time."
        ),
        method: "Exact. Cast includes boosted, and supposes that the caster lives.".to_owned(),
        charts: vec![Chart {
            title: "Cabal of Sorcerers: passing the test".to_owned(),
            x: Axis::new("Total needed", Scale::Whole),
            y: Axis::new("Chance", Scale::Share),
            marks: Marks::Lines(lines),
        }],
        tables: vec![Table::new(
            "",
            [
                "Ritual",
                "Warp charge",
                "Way",
                "Cast",
                "Boosted",
                "Caster hurt",
            ],
            rows,
        )],
        json: json.into(),
        ..Report::default()
    }
}
