//! Opens the window, or says why it cannot.

use super::{App, Options, desktop};
use eframe::egui::{IconData, ViewportBuilder};
use std::panic;
use std::path::PathBuf;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::report::figure::Picture;
use wargauge_workbench::scenario::bookmark::Bookmark;
use wargauge_workbench::scenario::{downloads, settings};

const NEEDS: &str = "The window needs a desktop with OpenGL. On Debian or Ubuntu, these packages provide its libraries:\n  \
    sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libgl1 libgl1-mesa-dri\n\
    Without a desktop, `wargauge run FILE` gives the same results; see `wargauge --help`.";

pub(crate) fn launch(file: Option<PathBuf>) -> Outcome<()> {
    let icon = Picture::of_svg(include_str!("../../assets/wargauge.svg"), 1)?;
    let [width, height] = icon.size();
    let home = settings::home();
    let last_size = home.as_deref().and_then(|home| Bookmark::load(home).size);
    let size = last_size.filter(|size| size.iter().all(|side| (320.0..16_000.0).contains(side)));
    let viewport = ViewportBuilder::default()
        .with_icon(IconData {
            rgba: icon.rgba().to_vec(),
            width,
            height,
        })
        .with_app_id("wargauge")
        .with_inner_size(size.unwrap_or([1280.0, 800.0]))
        .with_min_inner_size([480.0, 320.0]);
    let options = Options {
        file,
        home,
        native_dialogs: true,
        data_host: downloads::usual_address(),
    };
    // Some missing system libraries make the windowing code panic. Until the window is up, that is
    // an ordinary error; the usual report comes back once it is.
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let mut has_opened = false;
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let create = |creation: &eframe::CreationContext<'_>| {
            panic::set_hook(usual_report);
            has_opened = true;
            desktop::leave_console();
            Ok(Box::new(App::new(&creation.egui_ctx, options)) as Box<dyn eframe::App>)
        };
        eframe::run_native(
            "Wargauge",
            eframe::NativeOptions {
                viewport,
                ..desktop::native_options()
            },
            Box::new(create),
        )
    }));
    let cause = match outcome {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(_)) if desktop::has_no_display() => "there is no display".to_owned(),
        Ok(Err(error)) => error.to_string(),
        Err(payload) if has_opened => panic::resume_unwind(payload),
        Err(payload) => payload
            .downcast_ref::<String>()
            .cloned()
            .unwrap_or_else(|| "a system library is missing".to_owned()),
    };
    Err(Problem::new(format!(
        "cannot open the window: {cause}\n{NEEDS}"
    )))
}
