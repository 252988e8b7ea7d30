//! Runs the fixtures and prints their results: on a board through semihosting, and elsewhere as usual.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
mod board;
mod digest;
mod fixtures;

#[cfg(not(target_os = "none"))]
fn main() -> std::process::ExitCode {
    let passed = fixtures::run(&mut |text| print!("{}", String::from_utf8_lossy(text)));
    if passed {
        std::process::ExitCode::SUCCESS
    } else {
        std::process::ExitCode::FAILURE
    }
}
