//! Lays the board's memory out. The sizes are the budgets, so a program that outgrows them fails to link or to run.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("none") {
        return Ok(());
    }
    let (flash, ram) = if env::var_os("CARGO_FEATURE_SMALL").is_some() {
        (32, 4)
    } else if env::var_os("CARGO_FEATURE_TURNS").is_some() {
        (160, 32)
    } else if env::var_os("CARGO_FEATURE_FIELD").is_some() {
        (224, 112)
    } else if env::var_os("CARGO_FEATURE_ARMIES").is_some() {
        (64, 16)
    } else {
        (128, 16)
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let flash = format!("DEFINED(_any_size) ? 4M : {flash}K");
    fs::write(
        folder.join("memory.x"),
        format!(
            "MEMORY {{\n  FLASH : ORIGIN = 0, LENGTH = {flash}\n  RAM : ORIGIN = 0x20000000, LENGTH = {ram}K\n}}\n"
        ),
    )?;
    println!("cargo:rustc-link-search={}", folder.display());
    println!("cargo:rustc-link-arg-bin=no-panics=--defsym=_any_size=1");
    println!("cargo:rustc-link-arg=-Tlink.x");
    Ok(())
}
