//! A random legal unit, printed in each form of list, reads back as itself.

use crate::property;
use crate::samples::guild::GUILD;
use crate::wh40k::logic::real_data::BSDATA;
use proptest::prelude::*;
use std::collections::BTreeMap;
use wargauge_kernel::dice::{Generator, die};
use wargauge_workbench::base::names;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::{Library, Loadout, Part};
use wargauge_workbench::wh40k::units::{Army, Choices, UnitCard};

/// Grows a datasheet and changes some of its options at random, keeping each change that is legal.
fn random_unit(library: &Library, army: usize, card: &UnitCard, seed: u64) -> Loadout {
    let mut dice = Generator::new(seed);
    let mut below = |count: usize| {
        if count > 1 {
            die(&mut dice, count as u32) as usize - 1
        } else {
            0
        }
    };
    let size = card
        .sizes
        .get(below(card.sizes.len()))
        .map(|size| size.models);
    let build = |choices: &Choices| {
        library
            .loadout(army, army, &card.id, size, choices)
            .unwrap()
    };
    let mut choices = Choices::new();
    let mut unit = build(&choices);
    for _ in 0..6 {
        let options: Vec<_> = unit
            .wargear
            .iter()
            .filter(|option| !option.key.is_empty() && option.min < option.max)
            .collect();
        let Some(option) = options.get(below(options.len())) else {
            break;
        };
        let mut changed = choices.clone();
        option.choose(
            option.min + below((option.max.min(option.min + 3) - option.min + 1) as usize) as u32,
            &mut changed,
        );
        let other = build(&changed);
        if other.faults.len() <= unit.faults.len() {
            (choices, unit) = (changed, other);
        }
    }
    unit
}

/// A model's line, or with no name the unit's own wargear.
struct Row<'a> {
    model: Option<&'a Part>,
    wargear: Vec<&'a Part>,
}

fn rows<'a>(parts: &'a [Part], model: Option<&'a Part>, all: &mut Vec<Row<'a>>) {
    let place = all.len();
    all.push(Row {
        model,
        wargear: Vec::new(),
    });
    let mut waiting: Vec<&Part> = parts.iter().rev().collect();
    while let Some(part) = waiting.pop() {
        if part.is_model {
            rows(&part.parts, Some(part), all);
        } else if part.parts.iter().any(|inner| inner.is_model) {
            waiting.extend(part.parts.iter().rev());
        } else {
            all[place].wargear.push(part);
        }
    }
}

/// Wargear with the contents of its bundles, as `2x Pair (4x Gun)`, for one of `per` models.
fn inline(wargear: &[&Part], per: u32) -> String {
    let one = |part: &&Part| {
        let count = if part.count == per {
            String::new()
        } else {
            format!("{}x ", part.count / per)
        };
        let inner = inline(
            &part.parts.iter().collect::<Vec<_>>(),
            if per == 1 { 1 } else { part.count },
        );
        let contents = if inner.is_empty() || per == 1 && part.count > 1 {
            String::new()
        } else {
            format!(" ({inner})")
        };
        format!("{count}{}{contents}", part.name)
    };
    wargear.iter().map(one).collect::<Vec<_>>().join(", ")
}

fn nested(wargear: &[&Part], indent: usize) -> String {
    let one = |part: &&Part| {
        let inner = nested(&part.parts.iter().collect::<Vec<_>>(), indent + 2);
        format!("{:indent$}• {}x {}\n{inner}", "", part.count, part.name)
    };
    wargear.iter().map(one).collect()
}

/// The unit in each form, by the form's name.
fn printed(loadout: &Loadout, faction: &str, edition: u8) -> Vec<(&'static str, String)> {
    let unit = &loadout.unit;
    let (name, points) = (&unit.name, unit.points);
    let mut all = Vec::new();
    rows(&loadout.parts, None, &mut all);
    let own = &all[0].wargear;
    let models = || {
        all[1..]
            .iter()
            .map(|row| (row.model.unwrap(), &row.wargear))
    };
    let lines = |line: &dyn Fn(&Part, &[&Part]) -> String| {
        models()
            .map(|(model, wargear)| line(model, wargear))
            .collect::<String>()
    };
    let per_model = lines(&|model, wargear| {
        format!(
            "• {}x {}: {}\n",
            model.count,
            model.name,
            inline(wargear, model.count)
        )
    });
    let own_inline = inline(own, 1);

    let app = format!(
        "{name} ({points} points)\n{}{}",
        nested(own, 2),
        lines(&|model, wargear| format!(
            "  • {}x {}\n{}",
            model.count,
            model.name,
            nested(wargear, 4)
        ))
    );
    let flat: Vec<&str> = app.lines().map(str::trim).collect();
    let with = lines(&|model, wargear| {
        format!(
            "• {0}x {1}\n    {0} with {2}\n",
            model.count,
            model.name,
            inline(wargear, model.count)
        )
        .replace(&format!("    {} with \n", model.count), "")
    });
    let dotted = lines(&|model, wargear| {
        format!(
            ". {}x {}: {}\n",
            model.count,
            model.name,
            inline(wargear, 1)
        )
    });
    let mut army = Army::default();
    army.add(unit.clone());
    let copied = army.to_text();

    let forms = [
        ("app without indentation", flat.join("\n")),
        ("app", app.clone()),
        (
            "New Recruit",
            format!("## Infantry [{points} pts]\n{name} [{points} pts]: {own_inline}\n{per_model}"),
        ),
        (
            "WTC",
            format!(
                "Char1: {}x {name} ({points} pts): {own_inline}\n{with}",
                unit.size()
            ),
        ),
        (
            "BattleScribe",
            format!(
                "+ Infantry +\n\n{name} [{points}pts]: {own_inline}\n{dotted}\nCreated with BattleScribe"
            ),
        ),
        ("copied", copied.split_once("\n\n").unwrap().1.to_owned()),
    ];
    forms
        .map(|(form, body)| {
            (
                form,
                format!("Test ({points} points)\n{faction}\n{edition}th edition\n\n{body}"),
            )
        })
        .into()
}

/// What attacks depend on. Which of two like models has which gun is not in a list.
fn summary(unit: &UnitCard) -> String {
    let mut models = BTreeMap::new();
    for row in &unit.models {
        *models
            .entry((
                row.toughness,
                row.save,
                row.wounds,
                row.invulnerable,
                row.feel_no_pain,
            ))
            .or_insert(0) += row.count;
    }
    let mut weapons = BTreeMap::new();
    for row in &unit.weapons {
        *weapons
            .entry((names::singular(&row.name), row.melee))
            .or_insert(0) += row.count;
    }
    format!("{} points, {models:?}, {weapons:?}", unit.points)
}

/// A report on each form that does not read back as the unit, with no warning but of the data itself.
fn failures(library: &Library, army: usize, card: &UnitCard, seed: u64) -> Vec<String> {
    let loadout = random_unit(library, army, card, seed);
    let catalogue = &library.catalogues()[army];
    let mut failures = Vec::new();
    for (form, text) in printed(&loadout, &catalogue.name, catalogue.edition) {
        let roster = data::read_pasted(&text, Some(library))
            .unwrap_or_else(|problem| panic!("{problem}\n{text}"));
        let read: Vec<String> = roster
            .army
            .units
            .iter()
            .map(|entry| summary(&entry.unit))
            .collect();
        if read != [summary(&loadout.unit)] || roster.warnings.len() > loadout.unit.doubts.len() {
            failures.push(format!(
                "FAILED {form}:\n{text}\n{:?}\nread   {}\nwanted {}\n",
                roster.warnings,
                read.join("\n"),
                summary(&loadout.unit)
            ));
        }
    }
    failures
}

#[test]
fn a_random_unit_reads_back_in_every_form() {
    let army = GUILD.find_army("Lantern Guild", None).unwrap();
    let units = &GUILD.catalogues()[army].units;
    property::check(150, (0..units.len(), any::<u64>()), |(unit, seed)| {
        let failures = failures(&GUILD, army, &units[unit], seed);
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    });
}

/// `WARGAUGE_EVERY=1` tries every datasheet, where the usual run tries one in eight.
#[test]
#[ignore = "needs the real data"]
fn a_random_unit_of_any_real_catalogue_reads_back_in_every_form() {
    let every = std::env::var("WARGAUGE_EVERY").map_or(8, |every| every.parse().unwrap());
    let mut datasheets = Vec::new();
    for (army, catalogue) in BSDATA
        .catalogues()
        .iter()
        .enumerate()
        .filter(|(_, catalogue)| !catalogue.is_library)
    {
        // A list cannot tell two datasheets of one name apart.
        let is_alone = |card: &UnitCard| {
            catalogue
                .units
                .iter()
                .filter(|other| names::singular(&other.name) == names::singular(&card.name))
                .count()
                == 1
        };
        let cards = catalogue
            .units
            .iter()
            .filter(|card| !card.is_legends() && !card.models.is_empty() && is_alone(card));
        datasheets.extend(cards.map(|card| (army, card)));
    }
    let tried = datasheets.into_iter().step_by(every).enumerate();
    let outcomes: Vec<Vec<String>> = tried
        .map(|(seed, (army, card))| failures(&BSDATA, army, card, seed as u64))
        .collect();
    let failed: Vec<&str> = outcomes
        .iter()
        .filter_map(|failures| failures.first())
        .map(String::as_str)
        .collect();
    assert!(
        failed.is_empty(),
        "{}\n{} of {} units failed",
        failed.join("\n"),
        failed.len(),
        outcomes.len()
    );
}
