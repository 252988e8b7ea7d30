//! Tests of the workbench, which link neither the window nor the program.

mod app {
    pub mod common;
    mod logic;
}
mod cli {
    pub mod common;
    mod logic;
}
mod dice {
    mod logic;
}
mod dominions {
    mod logic;
}
mod downloads {
    pub mod common;
    mod logic;
}
mod files {
    mod logic;
}
mod phase {
    pub mod common;
    mod logic;
}
mod reports {
    pub mod common;
    mod logic;
}
mod wh40k {
    pub mod common;
    mod logic;
}

#[allow(dead_code, reason = "each test binary reads only some")]
mod samples;
mod support;

#[path = "../kernel/tests/property/mod.rs"]
mod property;
