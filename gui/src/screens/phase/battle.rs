//! The Battle screen: two armies and where they meet.

use super::content;
use crate::screens::seed::roll_again;
use crate::theme::{GAP, WIDE};
use crate::widgets::{
    choice, field, hint, line, named, number, optional, percentage, sampling, section, segments,
    tick, unfolding,
};
use eframe::egui::{Ui, vec2};
use wargauge_kernel::phase::{Army, Side};
use wargauge_workbench::base::{Effort, names};
use wargauge_workbench::phase::{
    ArmyEntry, Attacker, BattleScenario, BattleView, Content, RANDOM, RegimentEntry,
};
use wargauge_workbench::report::format;

pub(crate) fn form(ui: &mut Ui, scenario: &mut BattleScenario) {
    for (side, title) in Side::BOTH.into_iter().zip(["First army", "Second army"]) {
        section(ui, title);
        ui.push_id(title, |ui| army(ui, scenario, side));
    }
    section(ui, "The field");
    ground(ui, scenario);
    unfolding(ui, "Units, types, terrains and events", |ui| {
        content::editor(ui, scenario)
    });
    unfolding(ui, "Advanced", |ui| {
        sampling(
            ui,
            &mut scenario.trials,
            &mut scenario.precision,
            Effort::DEFAULT_PRECISION,
            &mut scenario.seed,
        )
    });
}

fn army(ui: &mut Ui, scenario: &mut BattleScenario, side: Side) {
    let (totals, placeholder) = (scenario.totals(side), scenario.army_name(side).to_owned());
    let valid: Vec<String> = scenario
        .content
        .types
        .iter()
        .filter(|name| scenario.is_valid_type(name))
        .cloned()
        .collect();
    let (army, content) = (&mut scenario.armies[side as usize], &scenario.content);
    field(ui, "Name", "What the results call this army.", |ui| {
        ui.add(line(&mut army.name, &placeholder))
    });
    let mut is_random = army.size.is_some();
    let help = "A random army picks one unit of each type, and splits its troops between them anew for every battle.";
    if field(ui, "Made of", help, |ui| {
        segments(
            ui,
            &mut is_random,
            &[(false, "Regiments"), (true, "Random")],
        )
    })
    .changed()
    {
        let size = army
            .size
            .take()
            .or(totals.map(|totals| totals[0] as u32))
            .unwrap_or(1000);
        let first_unit = content
            .units
            .iter()
            .find(|unit| valid.iter().any(|name| names::same(name, &unit.unit_type)))
            .filter(|_| !is_random);
        let set_aside = ui.scope_id().with("regiments set aside");
        let earlier: Vec<RegimentEntry> = ui.data_mut(|data| {
            std::mem::replace(
                data.get_temp_mut_or_default(set_aside),
                std::mem::take(&mut army.regiments),
            )
        });
        army.regiments = first_unit
            .map(|unit| RegimentEntry {
                unit: unit.name.clone(),
                amount: size,
            })
            .into_iter()
            .collect();
        if !is_random && !earlier.is_empty() {
            army.regiments = earlier;
        }
        army.size = is_random.then_some(size);
    }
    match &mut army.size {
        Some(size) => drop(field(
            ui,
            "Troops",
            "The size of the random army, up to a billion.",
            |ui| ui.add(troops(size)),
        )),
        None => valid
            .iter()
            .for_each(|unit_type| regiment(ui, army, content, unit_type)),
    }
    let is_known = |entry: &RegimentEntry| {
        content
            .units
            .iter()
            .any(|unit| names::same(&unit.name, &entry.unit))
    };
    if !army.regiments.iter().all(is_known)
        && ui.button("Drop the regiments of unknown units").clicked()
    {
        army.regiments.retain(is_known);
    }
    field(
        ui,
        "Morale",
        "Strength is in proportion to morale, which falls in every phase. 100 is usual.",
        |ui| {
            optional(&mut army.morale, 100.0, |morale| {
                ui.add(number(morale, 0.0..=1000.0).speed(0.5).max_decimals(2))
            })
        },
    );
    if let Some([size, attack, defence]) =
        totals.map(|totals| totals.map(|total| format::count(total as i64)))
    {
        hint(
            ui,
            &format!("{size} troops, with total attack {attack} and total defence {defence}"),
        );
    }
}

fn troops(amount: &mut u32) -> eframe::egui::DragValue<'_> {
    let speed = (f64::from(*amount) / 100.0).max(0.5);
    number(amount, 0..=Army::MAX_SIZE).speed(speed)
}

/// The row for an army's one regiment of a type.
fn regiment(ui: &mut Ui, army: &mut ArmyEntry, content: &Content, unit_type: &str) {
    let units: Vec<_> = content
        .units
        .iter()
        .filter(|unit| names::same(&unit.unit_type, unit_type))
        .collect();
    let unit_of = |entry: &RegimentEntry| {
        units
            .iter()
            .position(|unit| names::same(&unit.name, &entry.unit))
    };
    let place = army
        .regiments
        .iter()
        .position(|entry| unit_of(entry).is_some());
    let mut chosen = place.and_then(|place| unit_of(&army.regiments[place]));
    let options: Vec<_> = [(None, "None")]
        .into_iter()
        .chain(
            units
                .iter()
                .enumerate()
                .map(|(index, unit)| (Some(index), unit.name.as_str())),
        )
        .collect();
    let figures: Vec<String> = units
        .iter()
        .map(|unit| {
            format!(
                "{}: attack {}, defence {}",
                unit.name, unit.attack, unit.defence
            )
        })
        .collect();
    let mut letters = unit_type.chars();
    let title: String = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect();
    let list = field(ui, &title, &figures.join("\n"), |ui| {
        let digits = place
            .map_or(0, |place| {
                format::count(army.regiments[place].amount.into()).len()
            })
            .max(4);
        let size = vec2(
            (ui.available_width() - (digits as f32 + 2.5) * GAP).max(WIDE),
            WIDE,
        );
        let list = ui
            .allocate_ui(size, |ui| choice(ui, &mut chosen, &options))
            .inner;
        if let Some(place) = place {
            named(
                ui.add(troops(&mut army.regiments[place].amount)),
                &format!("{title} troops"),
            );
        }
        list
    });
    match (place, chosen.map(|index| units[index].name.clone())) {
        _ if !list.changed() => {}
        (Some(place), Some(unit)) => army.regiments[place].unit = unit,
        (Some(place), None) => drop(army.regiments.remove(place)),
        (None, unit) => army
            .regiments
            .extend(unit.map(|unit| RegimentEntry { unit, amount: 100 })),
    }
}

fn ground(ui: &mut Ui, scenario: &mut BattleScenario) {
    let named_terrains = scenario
        .content
        .terrains
        .iter()
        .map(|terrain| (terrain.name.clone(), terrain.name.as_str()));
    let terrains: Vec<_> = [(RANDOM.to_owned(), "Random")]
        .into_iter()
        .chain(named_terrains)
        .collect();
    let mut terrain = terrains
        .iter()
        .map(|(name, _)| name)
        .find(|name| names::same(name, &scenario.terrain))
        .cloned()
        .unwrap_or_default();
    if field(
        ui,
        "Terrain",
        "Rough ground weakens the attacker and helps the defender.",
        |ui| choice(ui, &mut terrain, &terrains),
    )
    .changed()
    {
        scenario.terrain = terrain;
    }
    let [first, second] = Side::BOTH.map(|side| scenario.army_name(side).to_owned());
    let attackers = [
        (Attacker::Random, "Random"),
        (Attacker::First, first.as_str()),
        (Attacker::Second, second.as_str()),
    ];
    field(
        ui,
        "Attacker",
        "The attacker fights with its attack, and the defender with its defence.",
        |ui| choice(ui, &mut scenario.attacker, &attackers),
    );
    field(
        ui,
        "Rout at morale",
        "An army is beaten at or below this morale. At 0, armies fight to the last.",
        |ui| {
            ui.add(
                number(&mut scenario.rout_at, 0.0..=1000.0)
                    .speed(0.5)
                    .max_decimals(2),
            )
        },
    );
    tick(
        ui,
        &mut scenario.special_events,
        "Special events",
        "One phase in ten brings an event that stays with a side for the rest of the battle.",
    );
    ui.horizontal_wrapped(|ui| {
        ui.label("Fighting");
        let mut valid: Vec<bool> = scenario
            .content
            .types
            .iter()
            .map(|name| scenario.is_valid_type(name))
            .collect();
        let ticks = scenario
            .content
            .types
            .iter()
            .zip(&mut valid)
            .map(|(name, valid)| tick(ui, valid, name, "Whether units of this type take part."));
        if ticks.filter(|tick| tick.changed()).count() > 0 {
            let names = scenario
                .content
                .types
                .iter()
                .zip(&valid)
                .filter(|(_, valid)| **valid)
                .map(|(name, _)| name.clone());
            scenario.valid_unit_types = valid.contains(&false).then(|| names.collect());
        }
    });
}

pub(crate) fn goal_controls(ui: &mut Ui, scenario: &mut BattleScenario) {
    let [first, second] = Side::BOTH.map(|side| scenario.army_name(side).to_owned());
    ui.horizontal_wrapped(|ui| {
        let label = ui.label("Chance to reach");
        ui.add(
            percentage(&mut scenario.goal.chance)
                .range(0.01..=0.999)
                .max_decimals(3),
        )
        .labelled_by(label.id);
        ui.label("for");
        segments(
            ui,
            &mut scenario.goal.army,
            &[(Side::First, &first), (Side::Second, &second)],
        );
    });
}

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut BattleScenario, view: BattleView) {
    match view {
        BattleView::Replay => roll_again(ui, &mut scenario.seed),
        BattleView::Needed => goal_controls(ui, scenario),
        BattleView::Odds | BattleView::Ground => {}
    }
}
