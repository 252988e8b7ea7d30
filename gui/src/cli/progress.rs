//! A progress bar on standard error, shown only on a terminal and only for long work.

use indicatif::{ProgressBar, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;
use wargauge_workbench::question::Work;

const STEPS: f32 = 1000.0;

pub(super) fn with_bar<T>(task: impl FnOnce(&Work) -> T) -> T {
    let work = &Work::default();
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(Duration::from_millis(250))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.get_or_insert_with(new_bar)
                    .set_position((work.progress() * STEPS) as u64);
            }
            if let Some(bar) = bar {
                bar.finish_and_clear();
            }
        });
        // Dropping this, when the task ends, ends the bar.
        let _running = running;
        task(work)
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, about {eta} left");
    ProgressBar::new(STEPS as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
