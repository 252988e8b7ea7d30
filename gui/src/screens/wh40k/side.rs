//! One side of an attack: its unit, who is with it, and its stats folded away.

use super::controls::{scrolling, staying_open};
use super::unit;
use crate::command::Command;
use crate::screens::shared::Shared;
use crate::theme::TIGHT;
use crate::widgets::{hint, named, unfolding};
use eframe::egui::{Align, Button, CollapsingHeader, Label, Layout, Ui};
use wargauge_workbench::wh40k::attack::AttackScenario;
use wargauge_workbench::wh40k::units::{Catalogue, Role, UnitCard};

fn title(role: Role) -> &'static str {
    match role {
        Role::Attacker => "Attacker",
        Role::Target => "Target",
    }
}

/// The unit's name and price, and a line for each leader and supporter.
pub(super) fn members(ui: &mut Ui, card: &mut UnitCard, role: Role) {
    unit::name_and_points(ui, card, title(role));
    let mut has_lost_one = false;
    for (friends, verb) in [
        (&mut card.leaders, "Led by"),
        (&mut card.supporters, "Near"),
    ] {
        let mut index = 0;
        friends.retain(|friend| {
            index += 1;
            let stays = !ui
                .push_id((verb, index), |ui| friend_line(ui, verb, friend))
                .inner;
            has_lost_one |= !stays;
            stays
        });
    }
    if has_lost_one {
        card.drop_stale_switches();
    }
    unit::losses(ui, card, title(role));
}

/// Says whether the friend is to be removed.
fn friend_line(ui: &mut Ui, verb: &str, friend: &UnitCard) -> bool {
    let name = friend.title("Unnamed");
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let remove = named(ui.small_button("×"), &format!("Remove {name}"));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(format!("{verb} {name}, {} pts", friend.points)).truncate());
            });
            remove.clicked()
        })
    });
    row.inner.inner
}

/// A menu of what a unit can be given: a leader, a friend nearby, a detachment or a pasted rule.
pub(super) fn additions(
    ui: &mut Ui,
    scenario: &mut AttackScenario,
    role: Role,
    shared: &mut Shared,
) {
    let (button, _) = staying_open(Button::new("Add…")).ui(ui, |ui| {
        let card = scenario.unit_mut(role);
        if offer_friends(ui, card, shared) | offer_detachments(ui, card, shared) {
            card.for_each_rule(&mut |rule| shared.corrections.apply(rule));
            ui.close();
        }
        if ui.button("A rule, from its wording…").clicked() {
            shared.commands.push(Command::ReadRule);
            ui.close();
        }
    });
    named(
        button,
        &format!("Add to the {}", title(role).to_lowercase()),
    );
}

/// The catalogue that a unit is from, or else the first whose units share its faction.
fn home<'s>(card: &UnitCard, shared: &'s Shared) -> Option<&'s Catalogue> {
    let armies = || shared.catalogues().iter().filter(|own| !own.is_library);
    let has_it = |own: &&Catalogue| {
        own.units
            .iter()
            .any(|unit| unit.id == card.id && card.name.starts_with(&unit.name))
    };
    let is_its_faction = |own: &&Catalogue| {
        !card.faction.is_empty()
            && own
                .units
                .first()
                .is_some_and(|unit| unit.faction == card.faction)
    };
    armies()
        .find(has_it)
        .or_else(|| armies().find(is_its_faction))
}

/// Says whether one was added.
fn offer_friends(ui: &mut Ui, card: &mut UnitCard, shared: &Shared) -> bool {
    let catalogues = shared.catalogues();
    let own = home(card, shared);
    let allies = own
        .into_iter()
        .flat_map(|own| &own.imports)
        .map(|&index| &catalogues[index]);
    let armies = own.into_iter().chain(allies);
    let units = armies
        .flat_map(|army| &army.units)
        .filter(|unit| shared.shows_legends || !unit.is_legends());
    let can_lead = |unit: &&UnitCard| !unit.leads.is_empty() && unit.can_lead(card);
    let leader = submenu(ui, "A leader", units.clone().filter(can_lead));
    let friends = units.filter(|unit| unit.can_support(card));
    let supporter = submenu(ui, "A friend nearby", friends);
    card.leaders.extend(leader.cloned());
    card.supporters.extend(supporter.cloned());
    leader.or(supporter).is_some()
}

fn submenu<'u>(
    ui: &mut Ui,
    title: &str,
    units: impl Iterator<Item = &'u UnitCard>,
) -> Option<&'u UnitCard> {
    let mut picked = None;
    ui.menu_button(title, |ui| {
        let mut units: Vec<&UnitCard> = units.collect();
        units.sort_by_key(|unit| &unit.name);
        if units.is_empty() {
            hint(ui, "None of the datasheets at hand suits this unit.");
        }
        scrolling(ui, |ui| {
            for unit in units {
                let title = format!("{}, {} pts", unit.name, unit.points);
                if ui.button(title).clicked() {
                    picked = Some(unit);
                }
            }
        });
    });
    picked
}

/// Says whether one was chosen.
fn offer_detachments(ui: &mut Ui, card: &mut UnitCard, shared: &Shared) -> bool {
    let offered = home(card, shared).map_or(&[][..], |own| &own.detachments);
    let mut has_chosen = false;
    ui.menu_button("A detachment", |ui| {
        scrolling(ui, |ui| {
            let all = offered
                .iter()
                .map(|own| (own.name.as_str(), std::slice::from_ref(own)));
            for (name, detachments) in all.chain([("No detachment", &[][..])]) {
                if ui.button(name).clicked() {
                    card.set_detachments(detachments);
                    card.drop_stale_switches();
                    has_chosen = true;
                }
            }
        });
    });
    has_chosen
}

/// The editors of a unit's stats. They start folded for a unit that came with its stats.
pub(super) fn stats(
    ui: &mut Ui,
    title: &str,
    card: &mut UnitCard,
    editors: impl FnOnce(&mut Ui, &mut UnitCard),
) {
    let is_real = card.is_of_an_army();
    ui.add_space(TIGHT);
    CollapsingHeader::new(title)
        .id_salt((title, is_real))
        .default_open(!is_real)
        .show_unindented(ui, |ui| editors(ui, card));
}

pub(super) fn each_leader(
    ui: &mut Ui,
    card: &mut UnitCard,
    editor: impl Fn(&mut Ui, &mut UnitCard),
) {
    for (index, leader) in card.leaders.iter_mut().enumerate() {
        let title = format!("Leader: {}", leader.title("Unnamed"));
        ui.push_id(index, |ui| unfolding(ui, &title, |ui| editor(ui, leader)));
    }
}
