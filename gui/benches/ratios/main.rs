//! Times the solvers beside their baselines, in one run. See `docs/performance.md`.

mod exact;
mod imports;
mod samplers;
mod timing;
mod window;

use std::path::PathBuf;
use timing::Fallible;
use wargauge_workbench::base;

fn main() -> Fallible<()> {
    base::use_threads(1)?;
    let reference = std::env::var_os("WARGAUGE_REFERENCE").map(PathBuf::from);
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|chosen| chosen == part);
    // First, so that the peak memory is the import's.
    if let Some(reference) = reference.as_deref().filter(|_| wants("imports")) {
        imports::run(&reference.join("data"))?;
    }
    let parts: [(&str, fn(_) -> _); 4] = [
        ("morale", samplers::morale),
        ("sampling", samplers::sampling),
        ("exact", exact::run),
        ("window", window::run),
    ];
    parts
        .into_iter()
        .filter(|(part, _)| wants(part))
        .try_for_each(|(_, run)| run(reference.as_deref()))
}
