//! The Dice screen: expressions to overlay.

use crate::widgets::{cards, line, named, section};
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Button, Grid, TextStyle, Ui};
use wargauge_kernel::dice::Expression;
use wargauge_workbench::dice::DiceScenario;

const NOTATION: [(&str, &str); 18] = [
    ("3d6, D6+1", "plain dice"),
    ("(d3)d6", "a rolled number of dice"),
    ("4dF", "Fate dice"),
    ("d66t", "tens and units"),
    ("2d6!, 2d6!!", "a six adds another roll"),
    ("10d6x", "a six adds another die"),
    ("3d6o, drn", "open-ended, as in Dominions"),
    ("4d6kh3, kl", "keep the highest, or lowest"),
    ("4d6dl1, dh", "drop the lowest, or highest"),
    ("d6r1, d6ro1", "re-roll ones, once"),
    ("2d6r<3", "re-roll ones and twos"),
    ("4d6min3", "each die counts at least 3"),
    ("10d6cs4", "count the dice of 4 or more"),
    ("+ - * / ( )", "sums; / rounds down"),
    ("ceil(d6/2)", "round up instead"),
    ("max(d6, d8)", "the higher of the two"),
    ("min(d6, 3)", "the lower of the two"),
    ("2d6 >= 9", "1 if true, otherwise 0"),
];

pub(super) fn form(ui: &mut Ui, scenario: &mut DiceScenario) {
    section(ui, "Rolls");
    let mut expressions = scenario.expressions();
    cards(ui, "rolls", &mut expressions, |ui, text, handle| {
        let name = format!("Roll {}", handle.index + 1);
        handle.header(ui, &name, |ui| {
            let input = line(text, "2d6 + 1").font(TextStyle::Monospace);
            named(ui.add(input), &name);
        });
        if let Err(error) = Expression::parse(text) {
            point_at(ui, text, error.position());
            ui.colored_label(ui.visuals().error_fg_color, error.reason());
        }
    });
    let has_room = expressions.len() <= DiceScenario::MOST_COMPARED;
    if ui
        .add_enabled(has_room, Button::new("Add a roll"))
        .on_disabled_hover_text("The plot holds twelve.")
        .clicked()
    {
        expressions.push("d6".to_owned());
    }
    *scenario = DiceScenario::of(expressions);

    notation(ui);
}

fn notation(ui: &mut Ui) {
    section(ui, "How to write them");
    Grid::new("notation").min_row_height(0.0).show(ui, |ui| {
        for (example, meaning) in NOTATION {
            ui.monospace(example);
            ui.weak(meaning);
            ui.end_row();
        }
    });
}

/// Repeats the text with the character at fault marked.
fn point_at(ui: &mut Ui, text: &str, position: usize) {
    let plain = TextFormat::simple(
        TextStyle::Monospace.resolve(ui.style()),
        ui.visuals().text_color(),
    );
    let marked = TextFormat {
        background: ui.visuals().error_fg_color,
        color: ui.visuals().extreme_bg_color,
        ..plain.clone()
    };
    let mut letters = text.chars();
    let before: String = letters.by_ref().take(position).collect();
    let at_fault = letters.next().unwrap_or('?');
    let mut job = LayoutJob::default();
    job.append(&before, 0.0, plain.clone());
    job.append(&at_fault.to_string(), 0.0, marked);
    job.append(letters.as_str(), 0.0, plain);
    ui.label(job);
}
