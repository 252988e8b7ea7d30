//! The Battle screen: two armies and where they meet.

use super::content;
use crate::screens::seed::roll_again;
use crate::theme::{GAP, WIDE};
use crate::widgets::{
    choice, field, hint, line, named, number, optional, percentage, sampling, section, segments,
    tick, unfolding,
};
use eframe::egui::{DragValue, Response, Ui, vec2};
use wargauge_kernel::phase::{Army, Side};
use wargauge_workbench::base::{Effort, names};
use wargauge_workbench::phase::{
    ArmyEntry, Attacker, BattleScenario, BattleView, Content, RANDOM, RegimentEntry, Totals,
    UnitEntry,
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
    let totals = scenario.totals(side);
    let placeholder = scenario.army_name(side).to_owned();
    let mut valid_types = scenario.content.types.clone();
    valid_types.retain(|name| scenario.is_valid_type(name));
    let army = &mut scenario.armies[side as usize];
    let content = &scenario.content;

    field(ui, "Name", "What the results call this army.", |ui| {
        ui.add(line(&mut army.name, &placeholder))
    });
    let is_valid = |unit: &&UnitEntry| {
        valid_types
            .iter()
            .any(|name| names::same(name, &unit.unit_type))
    };
    made_of(ui, army, totals, content.units.iter().find(is_valid));
    if let Some(size) = &mut army.size {
        let help = "The size of the random army, up to a billion.";
        field(ui, "Troops", help, |ui| ui.add(troops(size)));
    } else {
        for unit_type in &valid_types {
            regiment(ui, army, content, unit_type);
        }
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
    let help = "Strength is in proportion to morale, which falls in every phase. 100 is usual.";
    field(ui, "Morale", help, |ui| {
        optional(&mut army.morale, 100.0, |value| ui.add(morale(value)))
    });
    if let Some(totals) = totals {
        let sums = format!(
            "{} troops, with total attack {} and total defence {}",
            format::count(totals.troops as i64),
            format::count(totals.attack as i64),
            format::count(totals.defence as i64)
        );
        hint(ui, &sums);
    }
}

/// The switch between regiments and a random army. Switching back brings the regiments back.
fn made_of(
    ui: &mut Ui,
    army: &mut ArmyEntry,
    totals: Option<Totals>,
    first_unit: Option<&UnitEntry>,
) {
    let mut is_random = army.size.is_some();
    let help = "A random army picks one unit of each type, and splits its troops between them anew for every battle.";
    let options = [(false, "Regiments"), (true, "Random")];
    let switch = field(ui, "Made of", help, |ui| {
        segments(ui, &mut is_random, &options)
    });
    if !switch.changed() {
        return;
    }
    let set_aside = ui.scope_id().with("regiments set aside");
    let regimented = totals.map(|totals| totals.troops as u32);
    let size = army.size.take().or(regimented).unwrap_or(1000);
    if is_random {
        let regiments = std::mem::take(&mut army.regiments);
        ui.data_mut(|data| data.insert_temp(set_aside, regiments));
        army.size = Some(size);
        return;
    }
    army.regiments = ui
        .data_mut(|data| data.remove_temp(set_aside))
        .unwrap_or_default();
    if army.regiments.is_empty()
        && let Some(unit) = first_unit
    {
        army.regiments.push(RegimentEntry {
            unit: unit.name.clone(),
            amount: size,
        });
    }
}

fn morale(value: &mut f64) -> DragValue<'_> {
    number(value, 0.0..=1000.0).speed(0.5).max_decimals(2)
}

fn troops(amount: &mut u32) -> DragValue<'_> {
    let speed = (f64::from(*amount) / 100.0).max(0.5);
    number(amount, 0..=Army::MAX_SIZE).speed(speed)
}

/// The row for an army's one regiment of a type.
fn regiment(ui: &mut Ui, army: &mut ArmyEntry, content: &Content, unit_type: &str) {
    let units: Vec<&UnitEntry> = content
        .units
        .iter()
        .filter(|unit| names::same(&unit.unit_type, unit_type))
        .collect();
    let unit_of = |entry: &RegimentEntry| {
        units
            .iter()
            .position(|unit| names::same(&unit.name, &entry.unit))
    };
    let regiment_index = army
        .regiments
        .iter()
        .position(|entry| unit_of(entry).is_some());
    let mut chosen =
        regiment_index.and_then(|regiment_index| unit_of(&army.regiments[regiment_index]));

    let amount = regiment_index.map(|regiment_index| &mut army.regiments[regiment_index].amount);
    let title = names::capitalised(unit_type);
    if !regiment_row(ui, &title, &units, &mut chosen, amount).changed() {
        return;
    }
    match (
        regiment_index,
        chosen.map(|index| units[index].name.clone()),
    ) {
        (Some(regiment_index), Some(unit)) => army.regiments[regiment_index].unit = unit,
        (Some(regiment_index), None) => {
            army.regiments.remove(regiment_index);
        }
        (None, Some(unit)) => army.regiments.push(RegimentEntry { unit, amount: 100 }),
        (None, None) => {}
    }
}

/// A drop-down of units, with the troops beside it. The response is the drop-down's.
fn regiment_row(
    ui: &mut Ui,
    title: &str,
    units: &[&UnitEntry],
    chosen: &mut Option<usize>,
    amount: Option<&mut u32>,
) -> Response {
    let mut options = vec![(None, "None")];
    let mut help = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        options.push((Some(index), &unit.name));
        help.push(format!(
            "{}: attack {}, defence {}",
            unit.name, unit.attack, unit.defence
        ));
    }
    let digits = amount
        .as_deref()
        .map_or(0, |&amount| format::count(amount.into()).len());
    let amount_width = (digits.max(4) as f32 + 2.5) * GAP;
    field(ui, title, &help.join("\n"), |ui| {
        let size = vec2((ui.available_width() - amount_width).max(WIDE), WIDE);
        let list = ui
            .allocate_ui(size, |ui| choice(ui, chosen, &options))
            .inner;
        if let Some(amount) = amount {
            named(ui.add(troops(amount)), &format!("{title} troops"));
        }
        list
    })
}

fn ground(ui: &mut Ui, scenario: &mut BattleScenario) {
    terrain(ui, scenario);
    let [first, second] = Side::BOTH.map(|side| scenario.army_name(side).to_owned());
    let attackers = [
        (Attacker::Random, "Random"),
        (Attacker::First, first.as_str()),
        (Attacker::Second, second.as_str()),
    ];
    let help = "The attacker fights with its attack, and the defender with its defence.";
    field(ui, "Attacker", help, |ui| {
        choice(ui, &mut scenario.attacker, &attackers)
    });
    let help = "An army is beaten at or below this morale. At 0, armies fight to the last.";
    field(ui, "Rout at morale", help, |ui| {
        ui.add(morale(&mut scenario.rout_at))
    });
    let help =
        "One phase in ten brings an event that stays with a side for the rest of the battle.";
    tick(ui, &mut scenario.special_events, "Special events", help);
    ui.horizontal_wrapped(|ui| {
        ui.label("Fighting");
        for name in scenario.content.types.clone() {
            let mut is_valid = scenario.is_valid_type(&name);
            let help = "Whether units of this type take part.";
            if tick(ui, &mut is_valid, &name, help).changed() {
                scenario.set_valid_type(&name, is_valid);
            }
        }
    });
}

fn terrain(ui: &mut Ui, scenario: &mut BattleScenario) {
    let mut options = vec![(RANDOM.to_owned(), "Random")];
    for terrain in &scenario.content.terrains {
        options.push((terrain.name.clone(), &terrain.name));
    }
    // A file may spell the name in another way.
    let listed = options
        .iter()
        .find(|(name, _)| names::same(name, &scenario.terrain));
    let mut chosen = listed.map(|(name, _)| name.clone()).unwrap_or_default();
    let help = "Rough ground weakens the attacker and helps the defender.";
    if field(ui, "Terrain", help, |ui| choice(ui, &mut chosen, &options)).changed() {
        scenario.terrain = chosen;
    }
}

fn goal_controls(ui: &mut Ui, scenario: &mut BattleScenario) {
    let [first, second] = Side::BOTH.map(|side| scenario.army_name(side).to_owned());
    ui.horizontal_wrapped(|ui| {
        let label = ui.label("Chance to reach");
        let chance = percentage(&mut scenario.goal.chance).range(0.01..=0.999);
        ui.add(chance.max_decimals(3)).labelled_by(label.id);
        ui.label("for");
        let armies = [(Side::First, &*first), (Side::Second, &*second)];
        segments(ui, &mut scenario.goal.army, &armies);
    });
}

pub(crate) fn view_controls(ui: &mut Ui, scenario: &mut BattleScenario, view: BattleView) {
    match view {
        BattleView::Replay => roll_again(ui, &mut scenario.seed),
        BattleView::Needed => goal_controls(ui, scenario),
        BattleView::Odds | BattleView::Terrain => {}
    }
}
