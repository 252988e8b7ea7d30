//! Keeps two running programs from writing the same thing.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(5);

/// Locks a file, which is created if need be, until the result is dropped. While another program
/// has it, this waits. It gives `None` after `longest_wait`, or as soon as `is_cancelled`.
pub(crate) fn lock(
    path: &Path,
    longest_wait: Duration,
    is_cancelled: impl Fn() -> bool,
) -> io::Result<Option<File>> {
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path)?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if start.elapsed() > longest_wait || is_cancelled() => {
                return Ok(None);
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
        }
    }
}
