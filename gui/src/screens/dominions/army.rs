//! The army builder: commanders and squads, with the morale that results. In a battle their cards
//! fold, and hold orders, items and weapons too.

use super::name_choice::name_choice;
use super::pickers::Role;
use super::{combat, commander, figures, orders, pickers, script, troop};
use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW, TIGHT};
use crate::widgets::{
    Handle, cards, field, hint, line, named, number, section, section_with, tick, unfolding,
};
use eframe::egui::{Align, Response, Ui, vec2};
use wargauge_kernel::morale::Troops;
use wargauge_workbench::dominions::armies::{Army, DominionsScenario, SquadSpec, StartingMorale};
use wargauge_workbench::dominions::{Commander, Troop};
use wargauge_workbench::report::{MageIndex, Side, format};

/// The form of an army that stands under spells.
pub(super) fn standing(
    ui: &mut Ui,
    army: &mut Army,
    side: Side,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    ui.add_space(GAP);
    let title = "Start from a nation's troops";
    if let Some(of_nation) = pickers::nation(ui, title, scenario.rules, shared) {
        *army = of_nation;
    }
    ground(ui, army);
    roster(ui, army, side, scenario, shared);
    if army.commanders.is_empty() {
        hint(
            ui,
            "With no commander listed, the troops are taken to have one out of harm's way.",
        );
    }
    clear_button(ui, "Clear the army", army);
    section(ui, "Game data");
    pickers::data_source(ui, scenario.rules, shared);
    // Room for a new squad to scroll into.
    ui.add_space(8.0 * ROW);
}

/// The form of one side of a battle.
pub(super) fn fighting(
    ui: &mut Ui,
    army: &mut Army,
    side: Side,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    ui.add_space(TIGHT);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = TIGHT;
        let title = match army.nation.as_str() {
            "" => "Pick a nation".to_owned(),
            nation => format!("Nation: {}", format::shortened(nation, 13)),
        };
        let of_nation = pickers::nation(ui, &title, scenario.rules, shared);
        if let Some(picked) = of_nation.or(pickers::ready_army(ui)) {
            *army = picked;
        }
        clear_button(ui, "Clear", army);
    });
    roster(ui, army, side, scenario, shared);
    orders::blessing(ui, &mut army.blessing, shared);
    unfolding(ui, "Home and dominion", |ui| ground(ui, army));
}

fn ground(ui: &mut Ui, army: &mut Army) {
    ui.horizontal_wrapped(|ui| {
        let help = "+1 morale for everyone.";
        tick(ui, &mut army.home_province, "Home province", help);
        tick(ui, &mut army.friendly_dominion, "Friendly dominion", help);
    });
}

fn clear_button(ui: &mut Ui, title: &str, army: &mut Army) {
    let help = "Takes out every commander and squad. Undo brings them back.";
    if ui.button(title).on_hover_text(help).clicked() {
        *army = Army {
            nation: std::mem::take(&mut army.nation),
            ..Army::default()
        };
    }
}

/// The army as it was before this frame's edits.
struct Overview<'a> {
    scenario: &'a DominionsScenario,
    side: Side,
    nation: String,
    /// Of the commanders, and then of the squads.
    names: Vec<String>,
    commanders: usize,
    morales: Vec<StartingMorale>,
}

impl Overview<'_> {
    fn morales_of(&self, group: usize) -> Vec<&StartingMorale> {
        self.morales
            .iter()
            .filter(|unit| unit.group == group)
            .collect()
    }

    fn pick(&self, ui: &mut Ui, title: &str, role: Role, shared: &mut Shared) -> Option<Troop> {
        let game = self.scenario.rules;
        if self.scenario.fight {
            pickers::recruit(ui, title, role, &self.nation, game, shared)
        } else {
            pickers::unit(ui, title, game, |_| true, shared)
        }
    }
}

fn roster(
    ui: &mut Ui,
    army: &mut Army,
    side: Side,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let overview = Overview {
        scenario,
        side,
        nation: army.nation.clone(),
        names: army.names(),
        commanders: army.commanders.len(),
        morales: scenario.starting_morale(army),
    };
    commanders(ui, army, &overview, shared);
    squads(ui, army, &overview, shared);
}

fn commanders(ui: &mut Ui, army: &mut Army, overview: &Overview<'_>, shared: &mut Shared) {
    let mut recruit = None;
    section_with(ui, "Commanders", |ui| {
        recruit = overview.pick(ui, "Add a commander", Role::Commander, shared);
    });
    let scenario = overview.scenario;
    cards(ui, "commanders", &mut army.commanders, |ui, own, handle| {
        let (group, name) = (handle.index, &overview.names[handle.index]);
        let morale = overview.morales_of(group).first().copied();
        if !scenario.fight {
            handle.header(ui, name, |ui| drop(commander_name(ui, own)));
            return troop::commander(ui, &mut own.troop, scenario.rules, morale);
        }
        let index = MageIndex::InArmy {
            side: overview.side,
            commander: group,
        };
        if commander_header(ui, own, name, index, handle, shared) {
            troop::resulting_morale(ui, morale);
            fighting_commander(ui, own, index, &overview.nation, scenario, shared);
        }
    });
    if let Some(troop) = recruit {
        army.add_commander(troop);
    }
}

/// The card of a mage who joins the player's army in a battle.
pub(super) fn mage_of_a_set(
    ui: &mut Ui,
    mage: &mut Commander,
    index: MageIndex,
    handle: &mut Handle,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    let name = mage.title();
    if commander_header(ui, mage, &name, index, handle, shared) {
        let nation = scenario.caster.as_ref().map_or("", |army| &army.nation);
        fighting_commander(ui, mage, index, nation, scenario, shared);
    }
}

fn commander_name(ui: &mut Ui, commander: &mut Commander) -> Response {
    let name = ui.add(line(&mut commander.troop.name, "Commander"));
    named(name, "Commander's name")
}

/// What shows of a folded card. Says whether it is open.
fn commander_header(
    ui: &mut Ui,
    own: &mut Commander,
    name: &str,
    index: MageIndex,
    handle: &mut Handle,
    shared: &mut Shared,
) -> bool {
    let group = match index {
        MageIndex::InArmy { commander, .. } => Some(commander),
        MageIndex::InSet { .. } => None,
    };
    let is_open = folding_header(ui, name, group, handle, shared, |ui| {
        count(ui, &mut own.troop.count, Commander::MAX_COUNT, name)
    });
    let mut facts = vec![format!("{} gold", own.troop.gold_as_commander())];
    facts.extend(own.troop.is_mage().then(|| own.levels().short()));
    if own.holds {
        facts.push("casts nothing".to_owned());
    } else if !own.script.is_empty() {
        facts.push(own.script.join(", "));
    }
    facts.extend((!own.items.is_empty()).then(|| format::plural(own.items.len(), "item")));
    if facts.len() == 1 {
        facts.push(figures::stats(&own.troop));
    }
    hint(ui, &facts.join(", "));
    if !is_open {
        script::faults(ui, &own.script, &script::key_of(index), shared);
    }
    is_open
}

fn fighting_commander(
    ui: &mut Ui,
    own: &mut Commander,
    index: MageIndex,
    nation: &str,
    scenario: &DominionsScenario,
    shared: &mut Shared,
) {
    orders::of_commander(ui, &mut own.orders);
    commander::equipment(ui, own, index, nation, scenario, shared);
    unfolding(ui, "Name and leadership", |ui| {
        commander_name(ui, own);
        troop::leadership(ui, &mut own.troop);
        troop::other_leadership(ui, &mut own.troop);
    });
    unfolding(ui, "Stats and weapons", |ui| {
        combat::sheet(ui, &mut own.troop, scenario.rules, shared)
    });
}

fn squads(ui: &mut Ui, army: &mut Army, overview: &Overview<'_>, shared: &mut Shared) {
    let mut recruit = None;
    section_with(ui, "Squads", |ui| {
        recruit = overview.pick(ui, "Add a squad", Role::Troop, shared);
    });
    let commanders = &overview.names[..overview.commanders];
    let fights = overview.scenario.fight;
    cards(ui, "squads", &mut army.squads, |ui, squad, handle| {
        let group = overview.commanders + handle.index;
        let name = &overview.names[group];
        if !fights {
            handle.header(ui, name, |ui| drop(squad_name(ui, squad, name)));
        } else if squad_header(ui, squad, name, group, handle, shared) {
            orders::of_squad(ui, squad);
        } else {
            return;
        }
        let help = "Whose leadership sets its morale. Troops rout when no commander at all is left to lead them.";
        field(ui, "Commander", help, |ui| {
            name_choice(ui, &mut squad.commander, "None in particular", commanders)
        });
        if fights {
            let help = "What the results call it.";
            field(ui, "Name", help, |ui| squad_name(ui, squad, name));
        }
        units(ui, squad, overview, group, shared);
        squad_options(ui, squad, overview, shared);
    });
    if let Some(troop) = recruit {
        army.add_squad(troop);
        ui.scroll_to_cursor((!fights).then_some(Align::Center));
    }
}

fn squad_name(ui: &mut Ui, squad: &mut SquadSpec, usual: &str) -> Response {
    named(ui.add(line(&mut squad.name, usual)), "Squad's name")
}

/// What shows of a folded card. Says whether it is open.
fn squad_header(
    ui: &mut Ui,
    squad: &mut SquadSpec,
    name: &str,
    group: usize,
    handle: &mut Handle,
    shared: &mut Shared,
) -> bool {
    let is_open = folding_header(ui, name, Some(group), handle, shared, |ui| {
        if let [only] = &mut squad.units[..] {
            count(ui, &mut only.count, Troops::MAX_SIZE, name);
        }
    });
    let is_mixed = squad.units.len() > 1;
    for unit in &squad.units {
        let facts = format!("{} gold, {}", unit.gold, figures::stats(unit));
        if is_mixed {
            hint(ui, &format!("{} {}: {facts}", unit.count, unit.name));
        } else {
            hint(ui, &facts);
        }
    }
    is_open
}

fn count(ui: &mut Ui, count: &mut u32, most: u32, name: &str) {
    let speed = if most > Commander::MAX_COUNT {
        0.4
    } else {
        0.05
    };
    let input = ui.add(number(count, 1..=most).speed(speed));
    named(input, &format!("Number of {name}"));
}

/// A card's first row: its count, and its name, which opens it and picks it out on the map.
fn folding_header(
    ui: &mut Ui,
    name: &str,
    group: Option<usize>,
    handle: &mut Handle,
    shared: &mut Shared,
    count: impl FnOnce(&mut Ui),
) -> bool {
    let chosen = &mut shared.battle.map.chosen;
    let is_chosen = group.is_some() && *chosen == group;
    let fold = handle.folding_header(ui, name, is_chosen, count);
    if fold.was_clicked {
        *chosen = group;
    }
    fold.is_open
}

fn units(
    ui: &mut Ui,
    squad: &mut SquadSpec,
    overview: &Overview<'_>,
    group: usize,
    shared: &mut Shared,
) {
    let (game, morales) = (overview.scenario.rules, overview.morales_of(group));
    let is_mixed = squad.units.len() > 1;
    let mut removed = None;
    for (index, troop) in squad.units.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            if is_mixed && name_row(ui, troop, overview.scenario.fight).clicked() {
                removed = Some(index);
            }
            let morale = morales.get(index).copied();
            if !overview.scenario.fight {
                return troop::unit(ui, troop, game, morale);
            }
            troop::resulting_morale(ui, morale);
            unfolding(ui, "Stats and weapons", |ui| {
                combat::sheet(ui, troop, game, shared)
            });
        });
    }
    if let Some(index) = removed {
        squad.units.remove(index);
    }
}

/// The name of a unit in a mixed squad, and the button that takes it out.
fn name_row(ui: &mut Ui, troop: &mut Troop, has_count: bool) -> Response {
    let row = ui.horizontal(|ui| {
        if has_count {
            count(ui, &mut troop.count, Troops::MAX_SIZE, &troop.name);
        }
        let size = vec2(ui.available_width() - ROW - 2.0 * GAP, ROW);
        ui.allocate_ui(size, |ui| {
            named(ui.add(line(&mut troop.name, "Unit")), "Unit's name")
        });
        named(
            ui.button("×"),
            &format!("Take {} out of the squad", troop.name),
        )
    });
    row.inner
}

fn squad_options(ui: &mut Ui, squad: &mut SquadSpec, overview: &Overview<'_>, shared: &mut Shared) {
    ui.horizontal(|ui| {
        let recruit = overview.pick(ui, "Mix in", Role::Troop, shared);
        squad.units.extend(recruit);
        if !overview.scenario.fight {
            let help = "A skirmish or sparse line costs 1 morale, except to skirmishers.";
            tick(ui, &mut squad.skirmish, "Skirmish", help);
        }
        let label = ui.label("Bonus");
        ui.add(number(&mut squad.bonus, -20..=20))
            .labelled_by(label.id)
            .on_hover_text("Any other change to the squad's morale.");
    });
}
