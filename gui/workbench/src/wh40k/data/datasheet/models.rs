//! The rows of a unit's models.

use super::choices::Choosers;
use super::pick::{Pick, Profile};
use crate::base::names::{self, Likeness};
use crate::wh40k::units::{EffectSpec, ModelRow, Source, UnitCard};
use crate::wh40k::wording::{self, Reading, Readings, Save, leading_number};
use itertools::Itertools;
use std::cmp::Reverse;
use std::sync::Arc;
use wargauge_kernel::attack::Change;

/// A unit's models, with a row for each pick that is one.
pub(super) struct Models<'p, 'a>(Vec<Picked<'p, 'a>>);

struct Picked<'p, 'a> {
    row: ModelRow,
    /// The model and its wargear.
    parts: Vec<&'p Pick<'a>>,
}

/// `all` is everything that was picked for the unit, the root first. The unit gains any doubts about
/// its models, and the saves that their rows cannot hold.
pub(super) fn read<'p, 'a>(
    all: &[&'p Pick<'a>],
    choosers: &Choosers,
    unit: &mut UnitCard,
    warnings: &mut Vec<String>,
    readings: &Readings,
) -> Models<'p, 'a> {
    let root = all[0];
    let lone = Pick {
        count: 1,
        ..Pick::default()
    };
    let picks = models_among(all);
    let is_character = |model: &Pick<'_>| model.keywords.contains(&"Character");
    let all_are_characters =
        unit.is("Character") && !all.iter().any(|pick| pick.is_model && is_character(pick));
    let mut models = Vec::new();
    for index in 0..picks.len().max(1) {
        let model = picks.get(index).copied().unwrap_or(&lone);
        let abilities = abilities_of(root, model, choosers, readings);
        match model_row(root, model, &abilities, unit, readings) {
            Ok(row) => models.push(Picked {
                row: ModelRow {
                    character: all_are_characters || is_character(model),
                    keywords: own_keywords(model, &picks, root, unit),
                    ..row
                },
                parts: picks.get(index).map(|pick| pick.own()).unwrap_or_default(),
            }),
            Err(why) => warnings.push(why),
        }
    }
    Models(models)
}

impl Models<'_, '_> {
    /// The index of the model that a pick is or belongs to, unless it is the whole unit's.
    pub(super) fn bearer_of(&self, pick: &Pick<'_>) -> Option<usize> {
        let has_it =
            |model: &Picked<'_, '_>| model.parts.iter().any(|own| std::ptr::eq(*own, pick));
        self.0.iter().rposition(has_it)
    }

    pub(super) fn row(&self, index: usize) -> &ModelRow {
        &self.0[index].row
    }

    pub(super) fn size(&self) -> u32 {
        self.0.iter().map(|model| u32::from(model.row.count)).sum()
    }

    /// Gives the models at an index a keyword of their own.
    pub(super) fn mark(&mut self, index: usize, keyword: &str) {
        let own = &mut self.0[index].row.keywords;
        let all = own.split(", ").chain([keyword]);
        let keywords = all.filter(|own| !own.is_empty()).unique().join(", ");
        *own = keywords;
    }

    /// One row for all like models, in the order in which a player gives them up: the commonest
    /// profile first, the rank and file before their sergeant, and characters last.
    pub(super) fn rows(&self) -> Vec<ModelRow> {
        let mut rows = Vec::new();
        for model in &self.0 {
            add_model(&mut rows, model.row.clone());
        }
        let all = rows.clone();
        let number_of = |is_like: &dyn Fn(&ModelRow) -> bool| -> u32 {
            let alike = all.iter().filter(|row| is_like(row));
            alike.map(|row| u32::from(row.count)).sum()
        };
        // The weaker profile is the less.
        let profile = |row: &ModelRow| {
            let saves = [Some(row.save), row.invulnerable, row.feel_no_pain];
            let saves = saves.map(|needs| Reverse(needs.unwrap_or(7)));
            (row.wounds, row.toughness, saves)
        };
        let sort = |row: &ModelRow| names::singular(wording::without_wargear(&row.name));
        rows.sort_by_cached_key(|row| {
            (
                row.character,
                Reverse(number_of(&|other| profile(other) == profile(row))),
                profile(row),
                Reverse(number_of(&|other| sort(other) == sort(row))),
                // Of two single models, a datasheet has the sergeant first.
                Reverse(all.iter().position(|other| sort(other) == sort(row))),
                wording::without_wargear(&row.name) != row.name,
                Reverse(row.count),
            )
        });
        rows
    }
}

/// The keywords that a model has and that neither its datasheet as a whole nor all the other models have.
fn own_keywords(model: &Pick<'_>, all: &[&Pick<'_>], root: &Pick<'_>, unit: &UnitCard) -> String {
    let is_its_own = |keyword: &&&str| {
        let is_shared = root.keywords.contains(keyword)
            || all.iter().all(|other| other.keywords.contains(keyword));
        // A row has a flag for this one.
        !is_shared && **keyword != "Character" && unit.keywords.iter().any(|own| own == *keyword)
    };
    model.keywords.iter().filter(is_its_own).unique().join(", ")
}

fn models_among<'p, 'a>(all: &[&'p Pick<'a>]) -> Vec<&'p Pick<'a>> {
    let root = all[0];
    let mut models: Vec<&Pick<'_>> = all.iter().copied().filter(|pick| pick.is_model).collect();
    if root.has_own_stats() {
        // A leader that is the root itself stands beside the models listed under it.
        return models;
    }
    if models.is_empty() {
        // Models that the data has typed as upgrades still have their profiles.
        models.extend(all.iter().filter(|pick| pick.has_own_stats()));
    } else if root.is_model && models.len() > 1 {
        models.remove(0);
    }
    models
}

fn add_model(rows: &mut Vec<ModelRow>, row: ModelRow) {
    let is_like = |other: &&mut ModelRow| {
        ModelRow {
            count: row.count,
            ..(*other).clone()
        } == row
    };
    match rows.iter_mut().find(is_like) {
        Some(other) => other.count = other.count.saturating_add(row.count).min(1000),
        None => rows.push(row),
    }
}

fn model_row(
    root: &Pick<'_>,
    model: &Pick<'_>,
    abilities: &[Arc<Reading>],
    unit: &mut UnitCard,
    readings: &Readings,
) -> Result<ModelRow, String> {
    let name = if model.name.is_empty() {
        &root.name
    } else {
        &model.name
    };
    let profile =
        profile_of(name, root, model).ok_or_else(|| format!("{name} has no model profile"))?;
    let mut row = stats(profile)?;
    row.name = name.to_string();
    row.count = model.count.clamp(1, 1000) as u16;
    if leading_number::<u8>(profile.stat("Sv")).is_none() && profile.stat("Sv") != "-" {
        let doubt = format!(
            "The data gives {} no Save, so it is taken to have none",
            profile.name
        );
        if !unit.doubts.contains(&doubt) {
            unit.doubts.push(doubt);
        }
    }

    let linked = (model.rules.iter().chain(&root.rules))
        .map(|name| readings.reading(name, "", Source::Ability));
    row.feel_no_pain = (linked.chain(abilities.iter().cloned()))
        .filter_map(|reading| reading.sheet.feel_no_pain)
        .min();

    let saves = invulnerable_saves(profile, printed_save(profile, model, root), abilities, root);
    row.invulnerable = saves
        .iter()
        .filter(|save| save.limit.is_none())
        .map(|save| save.needs)
        .min();
    for save in saves {
        let is_better = row.invulnerable.is_none_or(|always| save.needs < always);
        let Some(limit) = save.limit.filter(|_| is_better) else {
            continue;
        };
        let effect = EffectSpec::new(Change::Invulnerable(save.needs)).only(limit);
        if !unit.defences.contains(&effect) {
            unit.defences.push(effect);
        }
    }
    Ok(row)
}

/// A model's Unit profile is its own, else the unit's, else a sibling's; among several, the nearest in name.
fn profile_of<'p, 'a>(
    name: &str,
    root: &'p Pick<'a>,
    model: &'p Pick<'a>,
) -> Option<&'p Profile<'a>> {
    let candidates = [model.own(), root.own(), root.everything()]
        .into_iter()
        .map(|picks| unit_profiles(&picks))
        .find(|profiles| !profiles.is_empty())?;
    if let [only] = candidates[..] {
        return Some(only);
    }
    let bare_name = wording::without_wargear(name);
    let nearness = |profile: &&Profile<'_>| -> (Likeness, u32) {
        let by_letters = strsim::jaro_winkler(&names::fold(&profile.name), &names::fold(bare_name));
        let by_words = match names::likeness(bare_name, &profile.name) {
            // Either way round, the letters decide.
            Likeness::Longer => Likeness::Shorter,
            other => other,
        };
        (by_words, (1000.0 * by_letters) as u32)
    };
    // Of equals, the first.
    candidates.into_iter().rev().max_by_key(nearness)
}

fn unit_profiles<'p, 'a>(picks: &[&'p Pick<'a>]) -> Vec<&'p Profile<'a>> {
    picks
        .iter()
        .flat_map(|pick| &pick.profiles)
        .filter(|profile| profile.is_unit())
        .collect()
}

/// A model's own abilities, its unit's, and those that another model carries for the whole unit.
fn abilities_of(
    root: &Pick<'_>,
    model: &Pick<'_>,
    choosers: &Choosers,
    readings: &Readings,
) -> Vec<Arc<Reading>> {
    let read =
        |ability: &Profile<'_>| (!choosers.is_an_option(ability)).then(|| ability.read(readings));
    let own = model.own().into_iter().chain(root.own());
    let others = root.on_the_table().into_iter().flat_map(Pick::abilities);
    let shared = others
        .filter_map(read)
        .filter(|reading| reading.sheet.guards_whole_unit);
    own.flat_map(Pick::abilities)
        .filter_map(read)
        .chain(shared)
        .collect()
}

/// The column of a model's invulnerable saves. Catalogues often leave a sergeant's blank, though he
/// has the name and the armour of the rank and file, who have one.
fn printed_save<'p>(profile: &'p Profile<'_>, model: &Pick<'_>, root: &'p Pick<'_>) -> &'p str {
    let own = profile.stat("InSv");
    if !own.is_empty() || model.count > 1 {
        return own;
    }
    let is_his_squad = |squad: &&Profile<'_>| {
        let wounds = |profile: &Profile<'_>| leading_number::<u16>(profile.stat("W"));
        let words = names::stems(&profile.name);
        (["T", "Sv"].iter()).all(|&stat| squad.stat(stat) == profile.stat(stat))
            && wounds(squad) <= wounds(profile)
            && (names::stems(&squad.name).iter()).any(|word| words.contains(word))
    };
    let others = root.everything().into_iter();
    let mut squads = others
        .filter(|other| other.is_model && other.count > 1)
        .filter_map(|other| profile_of(&other.name, root, other));
    (squads.find(is_his_squad)).map_or(own, |squad| squad.stat("InSv"))
}

fn invulnerable_saves(
    profile: &Profile<'_>,
    column: &str,
    abilities: &[Arc<Reading>],
    root: &Pick<'_>,
) -> Vec<Save> {
    let all_models = unit_profiles(&root.everything());
    let others: Vec<&str> = all_models
        .iter()
        .map(|other| other.name.as_ref())
        .filter(|&other| other != profile.name)
        .collect();
    let mut saves: Vec<Save> = abilities
        .iter()
        .flat_map(|ability| ability.sheet.saves_of(&profile.name, &others))
        .copied()
        .collect();

    // The column can hold two, as in `5+, 4+ (Melee)`.
    for printed in column.split([',', '/']) {
        let Some(needs) = leading_number(printed).filter(|needs| (2..=6).contains(needs)) else {
            continue;
        };
        // A star sends the reader to an ability, which may limit the save.
        let footnote = saves
            .iter()
            .find(|save| save.needs == needs && printed.contains('*'));
        let limit = footnote
            .and_then(|save| save.limit)
            .or_else(|| wording::phase_of_save(printed));
        saves.retain(|save| save.needs != needs || limit.is_none() || save.limit.is_some());
        saves.insert(0, Save { needs, limit });
    }
    saves
}

/// The stats of a Unit profile, for one model, without what its abilities give.
pub(crate) fn stats(profile: &Profile<'_>) -> Result<ModelRow, String> {
    let required = |name: &str, most: u16| {
        leading_number(profile.stat(name))
            .filter(|value| (1..=most).contains(value))
            .ok_or_else(|| format!("{} has no readable {name}", profile.name))
    };
    Ok(ModelRow {
        name: profile.name.to_string(),
        count: 1,
        toughness: required("T", 100)? as u8,
        save: leading_number(profile.stat("Sv")).unwrap_or(7).clamp(2, 7),
        wounds: required("W", 1000)?,
        movement: leading_number(profile.stat("M")),
        leadership: leading_number(profile.stat("Ld")),
        objective_control: Some(leading_number(profile.stat("OC")).unwrap_or(0)),
        ..ModelRow::default()
    })
}
