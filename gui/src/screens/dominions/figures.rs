//! A unit's main figures in a few words, for lists and folded cards.

use wargauge_workbench::dominions::{ArmourKind, Troop};

pub(super) fn stats(troop: &Troop) -> String {
    format!(
        "HP {}, prot {}, att {}, def {}, mor {}",
        troop.hit_points,
        troop.average_protection(),
        troop.attack,
        troop.defence,
        troop.morale
    )
}

/// What tells a nation's namesakes apart: their weapons, shields and mounts.
pub(super) fn arms(troop: &Troop) -> String {
    let weapons = troop.wielded();
    let mut names: Vec<&str> = weapons.iter().map(|weapon| weapon.name.as_str()).collect();
    names.dedup();
    let has_shield = (troop.armour.iter()).any(|piece| piece.kind == ArmourKind::Shield);
    names.extend(has_shield.then_some("shield"));
    names.extend(troop.mount.as_ref().map(|_| "mounted"));
    names.join(", ")
}

/// Its paths, and how many random levels all of its kind get.
pub(super) fn magic(troop: &Troop) -> String {
    let sure = troop
        .random_paths
        .iter()
        .filter(|random| random.percent >= 100);
    match sure.map(|random| u32::from(random.levels)).sum() {
        0 => troop.paths.short(),
        levels => format!("{} ?{levels}", troop.paths.short())
            .trim()
            .to_owned(),
    }
}
