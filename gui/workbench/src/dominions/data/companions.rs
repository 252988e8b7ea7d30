//! The tables that lie beside the unit table of Dominions 6: armour, weapons, items, spells and nations.
//!
//! Each is optional. One that is missing or at fault is named in a warning, and the rest are read.

use super::armour::Armour;
use super::draft::Draft;
use super::effect_number::{CLOUD_AREA, JUMPS, POISON_IF_WOUNDED};
use super::gear;
use super::location::TableFolder;
use super::mask::Mask;
use super::monster::Reference;
use super::nation::{NationRow, Recruit, Role, Site};
use super::row::Row;
use super::spell_row::SpellRow;
use super::weapon_row::WeaponRow;
use crate::base::{Outcome, Problem, names};
use crate::dominions::spell_effect::Bolts;
use crate::files;
use csv::StringRecord;
use itertools::Itertools;
use std::collections::HashMap;
use std::path::Path;

const MOST_ROWS: usize = 100_000;

/// The attributes of a spell that limit who may cast it.
const RESTRICTED_TO: i32 = 278;
const NOT_FOR: i32 = 279;
const ONLY_FOR_REALM: i32 = 602;
const NEEDS_ABILITY: i32 = 718;
const ONLY_FOR_UNIT: i32 = 731;
const GOD_PATH: i32 = 750;
/// The one that gives its casting time.
const CASTING_TIME: i32 = 787;
/// Those that keep a mage from choosing it for himself, and the one that asks for twilight.
const NEVER_CHOSEN: i32 = 742;
const ONLY_CHOSEN_BY_WEAK: i32 = 735;
const TWILIGHT: i32 = 1707;
/// The attributes of a nation that give a site of its capital, and one of its realms.
const CAPITAL_SITE: i32 = 52;
const HOME_REALM: i32 = 289;

/// A table's name, the columns that it must have, and what is lacking without it.
struct Table {
    name: &'static str,
    columns: &'static [&'static str],
    gives: &'static str,
    read: fn(&mut Reading<'_>, &Row<'_>) -> Outcome<()>,
}

const fn companion(
    name: &'static str,
    columns: &'static [&'static str],
    gives: &'static str,
    read: fn(&mut Reading<'_>, &Row<'_>) -> Outcome<()>,
) -> Table {
    Table {
        name,
        columns,
        gives,
        read,
    }
}

const ARMOUR: &str = "units have only their natural protection";
const WEAPONS: &str = "units have no weapons";
const WEAPON_EFFECTS: &str = "weapons lack some of their effects";
const ITEMS: &str = "only the built-in items are known";
const SPELLS: &str = "only the built-in spells can be simulated";
const RECRUITS: &str = "nations lack some of their units";
const ROSTER: &[&str] = &["monster_number", "nation_number"];

/// In the order in which they build on each other.
const TABLES: [Table; 19] = [
    companion("armors.csv", &["id", "type"], ARMOUR, armour),
    companion(
        "protections_by_armor.csv",
        &["zone_number", "protection", "armor_number"],
        ARMOUR,
        protection,
    ),
    companion(
        "effects_weapons.csv",
        &[
            "record_id",
            "effect_number",
            "raw_argument",
            "modifiers_mask",
        ],
        WEAPONS,
        weapon_effect,
    ),
    companion(
        "weapons.csv",
        &[
            "id",
            "name",
            "effect_record_id",
            "att",
            "def",
            "len",
            "nratt",
        ],
        WEAPONS,
        weapon,
    ),
    companion(
        "attributes_by_weapon.csv",
        &["weapon_number", "attribute", "raw_value"],
        WEAPON_EFFECTS,
        weapon_attribute,
    ),
    companion("BaseI.csv", &["id", "name", "type"], ITEMS, item),
    companion(
        "effects_spells.csv",
        &[
            "record_id",
            "effect_number",
            "raw_argument",
            "modifiers_mask",
        ],
        SPELLS,
        effect,
    ),
    companion(
        "spells.csv",
        &["id", "name", "school", "path1", "effect_record_id"],
        SPELLS,
        spell,
    ),
    companion(
        "attributes_by_spell.csv",
        &["spell_number", "attribute", "raw_value"],
        "every nation is taken to have every spell",
        spell_attribute,
    ),
    companion(
        "nations.csv",
        &["id", "name", "era"],
        "no nation is known",
        nation,
    ),
    companion(
        "fort_leader_types_by_nation.csv",
        ROSTER,
        RECRUITS,
        commander,
    ),
    companion(
        "nonfort_leader_types_by_nation.csv",
        ROSTER,
        RECRUITS,
        commander,
    ),
    companion(
        "coast_leader_types_by_nation.csv",
        ROSTER,
        RECRUITS,
        coast_commander,
    ),
    companion("fort_troop_types_by_nation.csv", ROSTER, RECRUITS, troop),
    companion("nonfort_troop_types_by_nation.csv", ROSTER, RECRUITS, troop),
    companion(
        "coast_troop_types_by_nation.csv",
        ROSTER,
        RECRUITS,
        coast_troop,
    ),
    companion("MagicSites.csv", &["id", "hmon1", "hcom1"], RECRUITS, site),
    companion(
        "attribute_keys.csv",
        &["number", "name"],
        RECRUITS,
        attribute_key,
    ),
    companion(
        "attributes_by_nation.csv",
        &["nation_number", "attribute", "raw_value"],
        RECRUITS,
        nation_attribute,
    ),
];

/// Whether a file has the name of one of these tables.
pub(super) fn is_companion(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    TABLES.iter().any(|table| names::same(table.name, &name))
}

/// Reads the tables in a folder into a draft that has its units.
pub(super) fn read(draft: &mut Draft, folder: &TableFolder<'_>) {
    let found = TABLES.each_ref().map(|table| folder.file(table.name));
    // A short list of unarmoured units is whole by itself.
    if found.iter().all(Option::is_none) && !draft.has_armoured_units() {
        return;
    }
    // Units that name no weapon are not meant to fight, and miss none of that.
    let is_armed = draft.has_armed_units();
    let is_missed =
        |table: &Table| is_armed || ![WEAPONS, WEAPON_EFFECTS, ITEMS].contains(&table.gives);
    let mut reading = Reading {
        draft,
        effects: HashMap::new(),
        weapon_effects: HashMap::new(),
        roles: HashMap::new(),
    };
    let mut missing = Vec::new();
    for (table, path) in TABLES.iter().zip(found) {
        match path.map(|path| reading.table(table, &folder.read(path)?)) {
            Some(Ok(())) => continue,
            Some(Err(problem)) => reading.draft.warn(format!(
                "{} was not read, so {}: {}.",
                table.name, table.gives, problem.cause
            )),
            None if is_missed(table) => missing.push(table),
            None => continue,
        }
        reading.draft.unread_tables.push(table.name.to_owned());
    }
    for (gives, tables) in &missing.iter().chunk_by(|table| table.gives) {
        let files: Vec<&str> = tables.map(|table| table.name).collect();
        let verb = if files.len() == 1 { "is" } else { "are" };
        // Downloads from before there were battles lack these.
        let advice = if gives == WEAPONS {
            " Download the tables again."
        } else {
            ""
        };
        draft.warn(format!(
            "{} {verb} not beside the unit table, so {gives}.{advice}",
            names::listed(&files)
        ));
    }
}

/// A draft, and what earlier tables hold for later ones.
struct Reading<'a> {
    draft: &'a mut Draft,
    effects: HashMap<u32, SpellRow>,
    weapon_effects: HashMap<u32, WeaponRow>,
    /// The attributes of a nation that name a recruit.
    roles: HashMap<i32, Role>,
}

impl Reading<'_> {
    fn table(&mut self, table: &Table, text: &str) -> Outcome<()> {
        let find_columns = |header: &StringRecord| {
            // Of a repeated title, the first counts.
            let titles = header.iter().enumerate().collect_vec().into_iter().rev();
            let columns: HashMap<String, usize> = titles
                .map(|(index, title)| (names::fold(title), index))
                .collect();
            let has = |title: &&str| columns.contains_key(&names::fold(title));
            table.columns.iter().all(has).then_some(columns)
        };
        let Some((columns, _, rows)) = files::sheet(text, find_columns) else {
            return Err(Problem::new(format!(
                "it has no header row with the columns {}",
                names::listed(table.columns)
            )));
        };
        let mut rows = rows.peekable();
        if rows.peek().is_none() {
            return Err(Problem::new("it has no rows below its header"));
        }
        for (count, row) in rows.enumerate() {
            if count == MOST_ROWS {
                self.draft.warn(format!(
                    "{} is read only to the limit of {MOST_ROWS} rows.",
                    table.name
                ));
                break;
            }
            let read = row.and_then(|(line, record)| {
                let row = Row {
                    columns: &columns,
                    record,
                };
                (table.read)(self, &row).map_err(|problem| problem.on_line(line))
            });
            if let Err(problem) = read {
                self.draft
                    .warn(format!("{}, {problem}. That row is left out.", table.name));
            }
        }
        Ok(())
    }
}

fn armour(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let piece = Armour {
        name: row.text("name").to_owned(),
        kind: row.required("type")?,
        defence: row.number("def")?,
        encumbrance: row.number("enc")?,
        ..Armour::default()
    };
    reading.draft.has_armour_table = true;
    reading.draft.armours.put(row.required("id")?, piece);
    Ok(())
}

fn protection(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    if let Some(piece) = reading.draft.armours.get_mut(row.required("armor_number")?) {
        piece.protect_zone(row.required("zone_number")?, row.required("protection")?);
    }
    Ok(())
}

fn weapon_effect(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    reading
        .weapon_effects
        .insert(row.required("record_id")?, gear::weapon_effect(row)?);
    Ok(())
}

fn weapon(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    // The table of effects has had its own warning.
    if reading.weapon_effects.is_empty() {
        return Ok(());
    }
    let effect = reading
        .weapon_effects
        .get(&row.required("effect_record_id")?);
    let effect =
        effect.ok_or_else(|| Problem::at("effect_record_id", "is not in effects_weapons.csv"))?;
    reading
        .draft
        .weapons
        .put(row.required("id")?, gear::weapon(row, effect)?);
    reading.draft.has_weapon_table = true;
    Ok(())
}

fn weapon_attribute(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    if let Some(weapon) = reading
        .draft
        .weapons
        .get_mut(row.required("weapon_number")?)
    {
        weapon
            .attributes
            .insert(row.required("attribute")?, row.number("raw_value")?);
    }
    Ok(())
}

fn item(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    reading
        .draft
        .items
        .put(row.required("id")?, gear::item(row)?);
    reading.draft.has_item_table = true;
    Ok(())
}

fn effect(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let effect = SpellRow {
        effect: Some(row.required("effect_number")?),
        is_ritual: row.number::<i32>("ritual")? != 0,
        lingers: row.number::<i32>("duration")? != 0,
        argument: row.bits("raw_argument")? as i64,
        mask: Mask(row.bits("modifiers_mask")?),
        range: row.scaled("range")?,
        area: row.scaled("area")?,
        battlefield_percent: row.number("area_battlefield_pct")?,
        ..SpellRow::default()
    };
    reading.effects.insert(row.required("record_id")?, effect);
    Ok(())
}

fn spell(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let effect = reading.effects.get(&row.required("effect_record_id")?);
    let spell = SpellRow {
        name: row.name()?.to_owned(),
        school: row.required("school")?,
        research: row.number("researchlevel")?,
        paths: [
            (row.optional("path1")?, row.number("pathlevel1")?),
            (row.optional("path2")?, row.number("pathlevel2")?),
        ],
        fatigue: row.number("fatiguecost")?,
        gems: row.number("gemcost")?,
        precision: row.number("precision")?,
        bolts: Bolts::coded(row.number("effects_count")?),
        next: row
            .optional("next_spell")?
            .filter(|&id| id > 0)
            .map(Reference::Id),
        ..effect.cloned().unwrap_or_default()
    };
    // Without its effect, a spell of the table must not hide the built-in one.
    if effect.is_some() {
        reading.draft.drop_built_in_spell(&spell.name);
    }
    reading.draft.has_spell_table = true;
    reading.draft.spells.put(row.required("id")?, spell);
    Ok(())
}

fn spell_attribute(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let Some(spell) = reading.draft.spells.get_mut(row.required("spell_number")?) else {
        return Ok(());
    };
    match row.required("attribute")? {
        RESTRICTED_TO => spell
            .nations
            .push(Reference::Id(row.required("raw_value")?)),
        NOT_FOR => spell
            .not_for
            .push(Reference::Id(row.required("raw_value")?)),
        ONLY_FOR_REALM => spell.realms.push(row.required("raw_value")?),
        NEEDS_ABILITY | ONLY_FOR_UNIT => spell.needs_special_caster = true,
        CASTING_TIME => spell.casting_time = Some(row.required("raw_value")?),
        NEVER_CHOSEN => spell.only_scripted = true,
        ONLY_CHOSEN_BY_WEAK => spell.chosen_below = row.required("raw_value")?,
        TWILIGHT => spell.needs_twilight = row.required::<i32>("raw_value")? == 1,
        key @ (JUMPS | POISON_IF_WOUNDED..=CLOUD_AREA) => {
            spell.attributes.insert(key, row.required("raw_value")?);
        }
        GOD_PATH => spell.god_paths.push(row.required("raw_value")?),
        _ => {}
    }
    Ok(())
}

fn nation(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let era = row.required("era")?;
    let nation = NationRow {
        name: if era == NationRow::DISABLED {
            row.text("name").to_owned()
        } else {
            row.name()?.to_owned()
        },
        epithet: row.text("epithet").to_owned(),
        era: Some(era),
        is_of_table: true,
        ..NationRow::default()
    };
    reading.draft.has_nation_table = true;
    reading.draft.nations.put(row.required("id")?, nation);
    Ok(())
}

fn commander(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    recruit(reading, row, Role::Commander, |nation| &mut nation.recruits)
}

fn troop(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    recruit(reading, row, Role::Troop, |nation| &mut nation.recruits)
}

fn coast_commander(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    recruit(reading, row, Role::Commander, |nation| {
        &mut nation.local_recruits
    })
}

fn coast_troop(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    recruit(reading, row, Role::Troop, |nation| {
        &mut nation.local_recruits
    })
}

/// Adds a row's unit to one of its nation's lists.
fn recruit(
    reading: &mut Reading<'_>,
    row: &Row<'_>,
    role: Role,
    list: fn(&mut NationRow) -> &mut Vec<Recruit>,
) -> Outcome<()> {
    let recruit = Recruit::new(row.required("monster_number")?, role);
    if let Some(nation) = reading
        .draft
        .nations
        .get_mut(row.required("nation_number")?)
    {
        list(nation).push(recruit);
    }
    Ok(())
}

fn site(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let mut site = Site {
        name: row.text("name").to_owned(),
        favoured_nation: row.optional("nationalrecruits")?,
        recruits: Vec::new(),
    };
    for (ending, role) in [("mon", Role::Troop), ("com", Role::Commander)] {
        for number in 1..=5 {
            for column in [format!("h{ending}{number}"), format!("{ending}{number}")] {
                let unit = row.optional(&column)?;
                site.recruits
                    .extend(unit.map(|unit| Recruit::new(unit, role)));
            }
        }
        if let Some(unit) = row.optional(&format!("nat{ending}"))?
            && site.favoured_nation.is_some()
        {
            site.recruits.push(Recruit {
                unit,
                role,
                only_for: site.favoured_nation,
            });
        }
    }
    reading.draft.has_site_table = true;
    reading.draft.sites.put(row.required("id")?, site);
    Ok(())
}

fn attribute_key(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let name = names::fold(row.text("name"));
    let role = if name.contains("fortcommander") || name.contains("specificcommander") {
        Role::Commander
    } else if name.contains("forttroop") || name.contains("specificrecruit") {
        Role::Troop
    } else {
        return Ok(());
    };
    reading.roles.insert(row.required("number")?, role);
    Ok(())
}

fn nation_attribute(reading: &mut Reading<'_>, row: &Row<'_>) -> Outcome<()> {
    let attribute = row.required("attribute")?;
    let Some(nation) = reading
        .draft
        .nations
        .get_mut(row.required("nation_number")?)
    else {
        return Ok(());
    };
    match (attribute, reading.roles.get(&attribute)) {
        (_, Some(&role)) => {
            let recruit = Recruit::new(row.required("raw_value")?, role);
            nation.local_recruits.push(recruit);
        }
        (CAPITAL_SITE, None) => nation.sites.push(row.required("raw_value")?),
        (HOME_REALM, None) => nation.realms.push(row.required("raw_value")?),
        (_, None) => {}
    }
    Ok(())
}
