//! Reads the rows of the tables of weapons and items.

use super::item_row::{ItemRow, KINDS, Power};
use super::mask::Mask;
use super::monster::Reference;
use super::row::{Row, number};
use super::weapon_row::WeaponRow;
use crate::base::{Outcome, Problem, names};
use wargauge_kernel::morale::full::Buff;

/// The items that join a communion, which no column marks.
const COMMUNION_ITEMS: [(u32, Buff); 4] = [
    (96, Buff::SabbathMaster),
    (367, Buff::CommunionMaster),
    (368, Buff::CommunionSlave),
    (398, Buff::SabbathSlave),
];

/// A weapon with only what its effect gives it.
pub(super) fn weapon_effect(row: &Row<'_>) -> Outcome<WeaponRow> {
    let divisor: i32 = row.number("range_strength_divisor")?;
    Ok(WeaponRow {
        effect: row.required("effect_number")?,
        argument: row.bits("raw_argument")? as i64,
        mask: Mask(row.bits("modifiers_mask")?),
        range: if divisor > 0 {
            -divisor
        } else {
            row.number("range_base")?
        },
        area: row.number("area_base")?,
        ..WeaponRow::default()
    })
}

pub(super) fn weapon(row: &Row<'_>, effect: &WeaponRow) -> Outcome<WeaponRow> {
    let follower = |title: &str| {
        let id: u32 = row.number(title)?;
        Ok::<_, Problem>((id > 0).then_some(Reference::Id(id)))
    };
    Ok(WeaponRow {
        name: row.name()?.to_owned(),
        attack: row.number("att")?,
        defence: row.number("def")?,
        length: row.number("len")?,
        attacks: row.number("nratt")?,
        ammo: row.number("ammo")?,
        after_wound: follower("secondaryeffect")?,
        after_hit: follower("secondaryeffectalways")?,
        ..effect.clone()
    })
}

pub(super) fn item(row: &Row<'_>) -> Outcome<ItemRow> {
    let mut read = ItemRow::default();
    row.name()?.clone_into(&mut read.item.name);
    let kind = names::find("type", row.text("type"), &KINDS, |(word, _)| word);
    read.item.kind = kind.map_err(|cause| Problem::at("type", cause))?.1;
    for (title, cell) in row.filled_cells() {
        match Power::named(title) {
            Some(power) => read.set(
                power,
                number(cell).map_err(|problem| problem.inside(title))?,
            ),
            None if ["id", "name", "type", "crown"].contains(&title) => {}
            None => read.leave_out(title, cell, true),
        }
    }
    let id: u32 = row.required("id")?;
    if let Some(&(_, place)) = COMMUNION_ITEMS.iter().find(|&&(item, _)| item == id) {
        read.set(Power::StartsWith(place), 1);
    }
    Ok(read)
}
