//! The header, the JavaScript layouts and the TypeScript types are those that the source gives.
//! `UPDATE_HEADER=1 cargo test -p wargauge-capi` rewrites them.

mod interface;
mod javascript;
mod typescript;

use interface::Interface;
use std::fs;
use std::path::{Path, PathBuf};

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn bindings() -> cbindgen::Bindings {
    let config = cbindgen::Config::from_file(in_crate("cbindgen.toml")).unwrap();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(in_crate("src/lib.rs"))
        .generate()
        .unwrap()
}

fn assert_current(path: &str, fresh: &str) {
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write(in_crate(path), fresh).unwrap();
    }
    let committed = fs::read_to_string(in_crate(path)).unwrap();
    assert!(
        committed.lines().eq(fresh.lines()),
        "{path} is stale: run this test with UPDATE_HEADER=1"
    );
}

#[test]
fn the_header_is_current() {
    let mut header = Vec::new();
    bindings().write(&mut header);
    assert_current("include/wargauge.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_javascript_layouts_are_current() {
    let layouts = javascript::layouts(&Interface::of(&bindings()));
    assert_current("js/layouts.mjs", &layouts);
}

#[test]
fn the_typescript_types_are_current() {
    let types = typescript::types(&Interface::of(&bindings()));
    assert_current("js/wargauge.d.mts", &types);
}
