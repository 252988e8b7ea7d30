//! Typical attackers and targets, from hordes to titans. They stand for no particular datasheet.

use super::card::UnitCard;
use crate::files;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Deserialize)]
struct Typical {
    attackers: Vec<UnitCard>,
    targets: Vec<UnitCard>,
}

static TYPICAL: LazyLock<Typical> = LazyLock::new(|| {
    files::parse(include_str!("../../../../data/typical.toml"))
        .and_then(|tree| files::from_tree(&tree))
        .expect("a test reads the typical units")
});

/// The typical attackers.
pub fn attackers() -> &'static [UnitCard] {
    &TYPICAL.attackers
}

/// The typical targets.
pub fn targets() -> &'static [UnitCard] {
    &TYPICAL.targets
}
