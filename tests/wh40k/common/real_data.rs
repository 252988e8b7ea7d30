//! What the logic and product tests of `real_data` share.

use crate::support::reference;
use serde_json::Value;
use std::sync::LazyLock;
use wargauge_workbench::question::Work;
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::data::Library;

pub fn expected() -> Value {
    serde_json::from_str(&std::fs::read_to_string(reference("expected/datasheets.json")).unwrap())
        .unwrap()
}

pub static BOTH_EDITIONS: LazyLock<Library> =
    LazyLock::new(|| data::read_library(&reference("data"), &Work::default()).unwrap());
