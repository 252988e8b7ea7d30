//! The committed header is the one that the source gives. `UPDATE_HEADER=1 cargo test -p wargauge-capi` rewrites it.

use std::path::Path;

#[test]
fn the_header_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let mut fresh = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut fresh);
    let path = folder.join("include/wargauge.h");
    let fresh = String::from_utf8(fresh).unwrap();
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .lines()
            .eq(fresh.lines()),
        "run this test with UPDATE_HEADER=1"
    );
}
