//! What squads and commanders are told to do in a battle, and an army's blessing.

use super::pickers;
use crate::screens::shared::Shared;
use crate::widgets::{choice, field, hint, number, removable, unfolding, warning};
use eframe::egui::Ui;
use wargauge_kernel::morale::full::{Blessing, Formation, Orders};
use wargauge_workbench::dominions::armies::{BLESSINGS, SquadSpec};
use wargauge_workbench::dominions::{Described, FORMATIONS, ORDERS, OrdersSpec, TARGETS};
use wargauge_workbench::report::format;

pub(super) fn of_squad(ui: &mut Ui, squad: &mut SquadSpec) {
    // An army that stands has only a tick for its formation.
    let mut formation = match squad.orders.formation {
        Formation::Box if squad.skirmish => Formation::Skirmish,
        own => own,
    };
    if described(ui, "Formation", &mut formation, FORMATIONS.iter()) {
        squad.orders.formation = formation;
        squad.skirmish = false;
    }
    orders(ui, &mut squad.orders, false);
}

pub(super) fn of_commander(ui: &mut Ui, spec: &mut OrdersSpec) {
    orders(ui, spec, true);
}

fn orders(ui: &mut Ui, spec: &mut OrdersSpec, is_commander: bool) {
    let own = spec.order;
    let offered = ORDERS
        .iter()
        .filter(|order| order.item == own || OrdersSpec::is_offered(order.item, is_commander));
    described(ui, "Order", &mut spec.order, offered);
    described(ui, "Target", &mut spec.target, TARGETS.iter());
    let help = "The rounds for which it stands first, shooting and casting if it can. \"Hold and attack\" is 2.";
    field(ui, "Rounds to hold", help, |ui| {
        ui.add(number(&mut spec.hold, 0..=Orders::MAX_HOLD))
    });
}

/// A drop-down that explains its present choice on hover. Says whether that changed.
fn described<'a, T: Copy + PartialEq + 'a>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    all: impl Iterator<Item = &'a Described<T>> + Clone,
) -> bool {
    let options: Vec<(T, &str)> = all.clone().map(|one| (one.item, one.name)).collect();
    let chosen = all.into_iter().find(|one| one.item == *value);
    let help = chosen.map_or("", |one| one.help);
    field(ui, label, help, |ui| choice(ui, value, &options)).changed()
}

pub(super) fn blessing(ui: &mut Ui, blessing: &mut Vec<Blessing>, shared: &mut Shared) {
    let summary = match blessing.len() {
        0 => "no effects".to_owned(),
        effects => format::plural(effects, "effect"),
    };
    unfolding(ui, &format!("Blessing: {summary}"), |ui| {
        blessing_effects(ui, blessing, shared)
    });
}

pub(super) fn blessing_effects(ui: &mut Ui, blessing: &mut Vec<Blessing>, shared: &mut Shared) {
    hint(ui, "It reaches only sacred units, once they are blessed.");
    effects(ui, blessing);
    let picked = pickers::blessing(ui, blessing, shared);
    blessing.extend(picked);
}

fn effects(ui: &mut Ui, blessing: &mut Vec<Blessing>) {
    for effect in BLESSINGS {
        let own = blessing.iter().filter(|&&own| own == effect.item);
        let text = match own.count() {
            0 => continue,
            1 => effect.name.to_owned(),
            times => format!("{times} × {}", effect.name),
        };
        let button = format!("Take {} out of the blessing", effect.name);
        if ui
            .push_id(effect.name, |ui| removable(ui, &text, &button))
            .inner
            && let Some(index) = blessing.iter().rposition(|&own| own == effect.item)
        {
            blessing.remove(index);
        }
        hint(ui, effect.help);
        if !effect.item.is_simulated() {
            warning(ui, "Not all of it is simulated.");
        }
    }
}
