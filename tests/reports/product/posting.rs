//! Pictures, summaries and lines that stand alone in a chat.

use crate::reports::common::posting::words;
use crate::support::{COMMANDER, Folder, refusal};
use crate::window::Window;
use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use wargauge_workbench::report::figure;
use wargauge_workbench::report::figure::{Palette, Shape};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::examples;

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

fn copied_text(window: &mut Window, modifiers: Modifiers) -> String {
    match window.copied_by(modifiers, Key::T) {
        OutputCommand::CopyText(text) => text,
        _ => panic!("no text was copied"),
    }
}

#[test]
fn the_clipboard_gets_a_picture_a_summary_or_a_line_in_one_step() {
    let mut window = Window::on_example("a-led-charge-with-its-rules");
    let OutputCommand::CopyImage(image) = window.copied_by(Modifiers::COMMAND, Key::P) else {
        panic!("no picture was copied")
    };
    assert_eq!(image.width(), 1800);
    assert_eq!(
        copied_text(&mut window, Modifiers::COMMAND),
        window.report().summary()
    );
    let line = copied_text(&mut window, SHIFTED);
    assert!(line.len() < 2000 && !line.contains(char::is_whitespace));
    assert_eq!(Window::open().paste(&line).document(), window.document());
}

#[test]
fn a_line_survives_a_chat_and_says_when_it_has_not() {
    for example in examples::all() {
        let line = example.document.to_line().unwrap();
        let (start, end) = line.split_at(40);
        for text in [
            line.clone(),
            format!("Try this: `{line}` and tell me"),
            format!("> {start}\r\n> {end}\n\nnice odds"),
            format!("```\n{line}\n```"),
            format!("Bob#1234 in #tactics: odds >= 50%? {{see}} {line}"),
        ] {
            assert_eq!(Document::parse(&text).unwrap(), example.document, "{text}");
        }
        for length in [11, 12, 30, line.len() - 9] {
            assert!(refusal(&line[..length]).contains("cut short"), "{length}");
        }
    }
    let line = Document::parse(COMMANDER).unwrap().to_line().unwrap();
    assert_eq!(
        Folder::with("it.txt", &line).run(&["run", "it.txt"]).code,
        Some(0)
    );
    let titled = format!("{COMMANDER}title = '{line}'");
    assert_eq!(Document::parse(&titled).unwrap().title, line);
}

#[test]
fn a_few_columns_each_have_their_number() {
    let folder = Folder::new();
    let example = folder.run(&["examples", "a-led-charge-with-its-rules"]);
    folder.write("it.toml", example.output);
    folder.run(&["run", "it.toml", "--plot", "it.svg"]);
    assert!(words(&folder.read("it.svg")).contains(" 0 1 2 3 4 5 "));
}

#[test]
fn an_export_shows_the_zoom_that_is_on_screen() {
    let folder = Folder::new();
    let mut window = Window::open();
    let export = |window: &mut Window, name: &str| {
        window
            .press(Modifiers::COMMAND, Key::E)
            .enter_path(&folder.path(name));
        words(&folder.read(name))
    };
    let whole = export(&mut window, "whole.svg");
    assert!(whole.contains(" 100% "));
    let middle = plot_area(&window).center();
    window.0.event(Event::PointerMoved(middle));
    window.settle().0.event(Event::Zoom(4.0));
    let zoomed = export(window.settle(), "zoomed.svg");
    assert!(
        !zoomed.contains(" 100% ") && zoomed.contains(" 50% "),
        "{zoomed}"
    );
    let other = export(window.open_example("blood-rain-on-commanders"), "other.svg");
    assert!(other.contains(" 100% "));
}

fn plot_area(window: &Window) -> eframe::egui::Rect {
    window.0.get_all_by_role(Role::Image).next().unwrap().rect()
}

fn click_at(window: &mut Window, pos: Pos2) {
    window.0.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        window.0.step();
        window.0.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    window.settle();
}

#[test]
fn a_click_on_a_cell_opens_that_attack() {
    let mut window = Window::on_example("two-small-armies");
    window.click("Against the enemy");
    let (area, result) = (plot_area(&window), window.report().json.clone());
    let shapes = figure::shapes(
        &window.report().charts[0],
        area.size().into(),
        &Palette::LIGHT,
    );
    let corner = shapes.iter().find_map(|shape| match shape {
        Shape::Cell {
            from, cell: [1, 2], ..
        } => Some(vec2(from[0], from[1])),
        _ => None,
    });
    click_at(&mut window, area.min + corner.unwrap() + vec2(5.0, 5.0));
    let subject = &window.report().caption.subject;
    let [attacker, target] =
        [&result["attackers"][1], &result["targets"][2]].map(|name| name.as_str().unwrap());
    assert_eq!(*subject, format!("{attacker} against {target}"));
}
