//! The window without its drawing: the time to the first plot, and the slowest frame of a drag.

use crate::timing::{FRAME, Fallible, row};
use eframe::egui::{Modifiers, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::Path;
use std::time::{Duration, Instant};
use wargauge::app::{App, Options};
use wargauge_workbench::scenario::settings::SettingsFile;

fn open(options: Options) -> Harness<'static, App> {
    Harness::builder()
        .with_size([1440.0, 900.0])
        .build_eframe(|creation| App::new(&creation.egui_ctx, options))
}

fn settle(window: &mut Harness<'_, App>) {
    window.run_steps(3);
    while window.state().is_busy() {
        std::thread::sleep(Duration::from_millis(2));
        window.step();
    }
    window.run_steps(3);
}

pub fn run(data: Option<&Path>) -> Fallible<()> {
    let start = Instant::now();
    let mut window = open(Options::default());
    while window.state().report().is_none() {
        window.step();
    }
    window.step();
    println!(
        "From start to the first plot: {:.0} ms",
        1e3 * start.elapsed().as_secs_f64()
    );

    let home = tempfile::tempdir()?;
    let (mut file, mut settings) = SettingsFile::open(home.path());
    settings.catalogues = data.map(Path::to_owned);
    file.save(&mut settings)?;
    let file = data.map(|data| data.join("rosters/world-eaters-11e-gwapp.txt"));
    let mut window = open(Options {
        file,
        home: Some(home.path().to_owned()),
        ..Options::default()
    });
    settle(&mut window);
    for key in wargauge::screen_keys() {
        window.key_press_modifiers(Modifiers::COMMAND, key);
        settle(&mut window);
        let kind = window.state().document().scenario.kind();
        let in_view = |role| {
            window
                .query_all_by_role(role)
                .map(|node| node.rect())
                .find(|area| area.bottom() < 880.0)
        };
        let Some(handle) = in_view(Role::Slider).or_else(|| in_view(Role::SpinButton)) else {
            println!("{kind:?} has nothing to drag");
            continue;
        };
        let slowest = slowest_frame(&mut window, handle.center())
            .ok_or(format!("the drag on {kind:?} changed nothing"))?;
        row(
            &format!("The slowest frame of a drag: {kind:?}"),
            slowest,
            FRAME,
            "one frame",
        );
    }
    Ok(())
}

/// Drags to and fro for two seconds. `None` if that was no edit.
fn slowest_frame(window: &mut Harness<'_, App>, handle: Pos2) -> Option<f64> {
    let before = window.state().document().clone();
    let mut slowest: f64 = 0.0;
    let mut has_changed = false;
    window.drag_at(handle);
    for frame in 0..120u8 {
        window.hover_at(handle + vec2(40.0 * (f32::from(frame) / 10.0).sin(), 0.0));
        let start = Instant::now();
        window.step();
        slowest = slowest.max(start.elapsed().as_secs_f64());
        has_changed |= *window.state().document() != before;
        std::thread::sleep(Duration::from_secs_f64(FRAME).saturating_sub(start.elapsed()));
    }
    window.drop_at(handle);
    has_changed.then_some(slowest)
}
