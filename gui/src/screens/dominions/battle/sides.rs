//! The two armies' totals in their colours, which are also the tabs that choose between them.

use crate::theme::{self, GAP, PAD, ROW, TIGHT};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Button, Role, TextStyle, Ui, WidgetInfo, vec2};
use wargauge_workbench::dominions::armies::{Army, DominionsScenario};
use wargauge_workbench::report::{Side, format};

fn name(side: Side) -> &'static str {
    match side {
        Side::Own => "Your army",
        Side::Enemy => "Enemy army",
    }
}

/// A place in a file, such as `caster.squads[0]`, with its army named as on its tab.
pub(crate) fn named_in(place: &str) -> String {
    let (key, rest) = place.split_at(place.find('.').unwrap_or(place.len()));
    match key {
        "caster" => format!("{}{rest}", name(Side::Own)),
        "army" => format!("{}{rest}", name(Side::Enemy)),
        _ => place.to_owned(),
    }
}

/// Gives the side whose tab was clicked.
pub(crate) fn tabs(ui: &mut Ui, scenario: &DominionsScenario, shown: Side) -> Option<Side> {
    ui.columns(2, |halves| {
        let mut clicked = None;
        for (ui, side) in halves.iter_mut().zip(Side::BOTH) {
            let army = scenario.army_of(side);
            if tab(ui, army, side, side == shown) {
                clicked = Some(side);
            }
        }
        clicked
    })
}

fn tab(ui: &mut Ui, army: &Army, side: Side, is_shown: bool) -> bool {
    let name = name(side);
    let totals = format!(
        "{}, {} gold",
        format::plural(army.units() as usize, "unit"),
        format::count(army.gold().into())
    );
    let size = vec2(ui.available_width(), 2.0 * ROW);
    let button = ui.add(Button::new("").selected(is_shown).min_size(size));
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}: {totals}")));
    let stripe = button.rect.with_max_x(button.rect.left() + GAP - 2.0);
    ui.painter()
        .rect_filled(stripe, TIGHT / 2.0, theme::side_colour(ui, side));
    let mut corner = button.rect.min + vec2(PAD, GAP - 1.0);
    for (text, style) in [(name, TextStyle::Body), (&totals, TextStyle::Small)] {
        let ink = ui.visuals().text_color();
        let font = style.resolve(ui.style());
        let mut job = LayoutJob::simple(text.to_owned(), font, ink, size.x - PAD - 2.0);
        job.wrap.max_rows = 1;
        job.wrap.break_anywhere = true;
        let galley = ui.painter().layout_job(job);
        let height = galley.size().y;
        ui.painter().galley(corner, galley, ink);
        corner.y += height + 2.0;
    }
    button.clicked()
}
