//! Picks a squad, a commander or a set by its name.

use crate::widgets::choice;
use eframe::egui::{Response, Ui};
use wargauge_workbench::base::names;

/// A drop-down of names, with a first entry for none of them.
pub(super) fn name_choice(
    ui: &mut Ui,
    chosen: &mut Option<String>,
    none: &str,
    names: &[String],
) -> Response {
    let mut options = vec![(None, none)];
    for name in names {
        options.push((Some(name.clone()), name));
    }
    // A file may spell the name in another way.
    let mut shown = chosen.as_ref().map(|chosen| {
        let listed = names.iter().find(|name| names::same(name, chosen));
        listed.unwrap_or(chosen).clone()
    });
    let response = choice(ui, &mut shown, &options);
    if response.changed() {
        *chosen = shown;
    }
    response
}
