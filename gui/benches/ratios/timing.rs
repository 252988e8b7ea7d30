//! Measures, and prints what was measured.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

pub type Fallible<T> = Result<T, Box<dyn Error>>;

pub const FRAME: f64 = 1.0 / 60.0;

/// The median seconds of a task, over enough runs to fill half a second.
pub fn seconds<T, E: Into<Box<dyn Error>>>(
    mut task: impl FnMut() -> Result<T, E>,
) -> Fallible<f64> {
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < 3 || start.elapsed().as_secs_f64() < 0.5 {
        let before = Instant::now();
        black_box(task().map_err(Into::into)?);
        times.push(before.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// The least seconds of each of two tasks, run in turns. Other load on the machine can only add time.
pub fn race<C: Copy, T>(contenders: [C; 2], task: impl Fn(C) -> Fallible<T>) -> Fallible<[f64; 2]> {
    let mut least = [f64::INFINITY; 2];
    for _ in 0..9 {
        for (least, contender) in least.iter_mut().zip(contenders) {
            let start = Instant::now();
            black_box(task(contender)?);
            *least = least.min(start.elapsed().as_secs_f64());
        }
    }
    Ok(least)
}

/// Prints a time, and how many times faster it is than its baseline.
pub fn row(work: &str, own: f64, baseline: f64, against: &str) {
    println!(
        "{work:<44}{:>12.4} ms {:>9.2}x {against}",
        own * 1e3,
        baseline / own
    );
}

pub fn output(command: &mut Command) -> Fallible<String> {
    let done = command.output()?;
    if done.status.success() {
        Ok(String::from_utf8(done.stdout)?)
    } else {
        Err(format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)).into())
    }
}

/// The program's peak memory so far, where the system tells it.
pub fn peak_memory(process: u32) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map(|peak| peak.trim().to_owned())
}
