//! Tests of the window and the command line, in one binary so that it links once.

mod app {
    pub mod common;
    mod product;
}
mod cli {
    pub mod common;
    mod product;
}
mod dice {
    mod product;
}
mod dominions {
    mod product;
}
mod downloads {
    pub mod common;
    pub mod product;
}
mod files {
    mod product;
}
mod phase {
    pub mod common;
    mod product;
}
mod reports {
    pub mod common;
    mod product;
}
mod wh40k {
    pub mod common;
    mod product;
}

#[allow(dead_code, reason = "each test binary reads only some")]
mod samples;
mod support;

#[path = "support/program.rs"]
mod program;
#[path = "../kernel/tests/property/mod.rs"]
mod property;
#[path = "support/window.rs"]
mod window;
