//! One datasheet. It is put in the form of a catalogue's picks, so that both sources give the same card.

use super::composition::{self, Group};
use super::format::{Ability, ArmyFile, Sheet, Stats, Weapon};
use crate::base::names::{self, Likeness};
use crate::wh40k::data::datasheet::{self, Pick, Profile, weapon};
use crate::wh40k::units::{Armoury, Size, Surcharge, UnitCard};
use crate::wh40k::wording::{Readings, leading_number, readable};
use itertools::Itertools;

/// More than any real datasheet has of models, weapons or abilities.
const MOST_PARTS: usize = 200;

pub(super) struct Read {
    /// At its smallest, with the wargear that it starts with.
    pub(super) unit: UnitCard,
    pub(super) armoury: Armoury,
    pub(super) notes: Vec<String>,
}

pub(super) fn read(sheet: &Sheet, file: &ArmyFile, catalogue: &str, readings: &Readings) -> Read {
    let mut lacking = Vec::new();
    let sizes = sizes(sheet);
    // Either field may hold the lines of the other.
    let lines = sheet.composition.iter().chain([&sheet.loadout]);
    let make_up = lines.map(|line| &**line).join("\n");
    let mut groups = composition::groups(&make_up);
    groups.truncate(MOST_PARTS);
    if groups.iter().all(|group| group.count == 0) {
        let count = sizes.first().map_or(1, |size| size.models);
        groups.push(Group {
            name: sheet.name.to_string(),
            count,
        });
    }
    let options = options(sheet);
    let army_rules: Vec<(&str, String)> = (file.rules.army.iter())
        .map(|card| (&*card.name, card.wording()))
        .collect();

    let mut root = root(sheet, &army_rules);
    root.children.extend(
        groups
            .iter()
            .filter(|group| group.count > 0)
            .map(|group| model(group, sheet, groups.len())),
    );
    for item in composition::wargear(&make_up, &groups)
        .into_iter()
        .take(MOST_PARTS)
    {
        let found = find(&item.name, &options);
        if found.is_empty() || item.count == 0 {
            lacking.push(format!(
                "The data of {} has no profile or bearer for its {}",
                &*sheet.name, item.name
            ));
        }
        let carried = found.into_iter().filter(|_| item.count > 0);
        root.children.extend(carried.map(|pick| Pick {
            count: item.count,
            ..pick.clone()
        }));
    }
    let (mut unit, mut notes) = datasheet::card(&root, readings);
    notes.extend(lacking.iter().cloned());
    unit.doubts.extend(lacking);

    let fitting = sizes.iter().find(|size| size.models >= unit.size());
    unit.points = fitting.or(sizes.last()).map_or(0, |size| size.points);
    unit.sizes = if sizes.len() > 1 { sizes } else { Vec::new() };
    unit.surcharges.extend(surcharge(sheet));
    unit.id = if sheet.id.is_empty() {
        &sheet.name
    } else {
        &sheet.id
    }
    .to_string();
    unit.shares_leading |= sheet.loadout.contains("two Leader");
    unit.catalogue = catalogue.to_owned();
    unit.faction = sheet
        .factions
        .iter()
        .map(|faction| faction.to_string())
        .collect();
    Read {
        unit,
        armoury: armoury(sheet, &options),
        notes,
    }
}

fn armoury(sheet: &Sheet, options: &[Pick<'_>]) -> Armoury {
    let weapons = options
        .iter()
        .flat_map(|pick| weapon::rows(pick, &mut Vec::new()));
    let sentences = sheet.wargear.iter().take(MOST_PARTS);
    let listed = sheet
        .wargear_options
        .iter()
        .flat_map(|group| &group.options);
    let prices = listed.take(MOST_PARTS).filter_map(|option| {
        let price = leading_number(&option.cost).filter(|&price: &u32| price > 0)?;
        Some((option.name.to_string(), price))
    });
    Armoury {
        weapons: weapons.collect(),
        options: sentences.map(|sentence| sentence.to_string()).collect(),
        prices: prices.collect(),
    }
}

fn sizes(sheet: &Sheet) -> Vec<Size> {
    let usual = sheet
        .points
        .iter()
        .filter(|price| price.keyword.is_empty() && price.detachment.is_empty());
    let sizes = usual.filter_map(|price| {
        Some(Size {
            models: leading_number(&price.models)?,
            points: leading_number(&price.cost)?,
        })
    });
    sizes
        .sorted_by_key(|size| size.models)
        .unique_by(|size| size.models)
        .collect()
}

fn surcharge(sheet: &Sheet) -> Option<Surcharge> {
    let listed = sheet.additional_cost.as_ref()?;
    Some(Surcharge {
        from_copy: leading_number::<u32>(&listed.after_selections)?.saturating_add(1),
        points: leading_number(&listed.cost)?,
    })
}

fn ability<'a>(listed: &'a Ability, kind: &'a str) -> Profile<'a> {
    Profile::of(&listed.name, kind, [("Description", &*listed.description)])
}

fn root<'a>(sheet: &'a Sheet, army_rules: &'a [(&'a str, String)]) -> Pick<'a> {
    let abilities = &sheet.abilities;
    let own = abilities.other.iter().chain(&abilities.special);
    let mut profiles: Vec<Profile<'_>> = own.map(|listed| ability(listed, "Abilities")).collect();
    for group in &abilities.primarch {
        profiles.extend(
            group
                .abilities
                .iter()
                .map(|listed| ability(listed, &group.name)),
        );
    }
    if let Some(damaged) = &abilities.damaged {
        profiles.push(Profile::of(
            "Damaged",
            "Abilities",
            [("Description", &*damaged.description)],
        ));
    }
    for (name, text) in [("Leader", &sheet.leader), ("Transport", &sheet.transport)] {
        if !text.is_empty() {
            profiles.push(Profile::of(name, "Abilities", [("Description", &**text)]));
        }
    }
    profiles.truncate(MOST_PARTS);
    let named = abilities
        .core
        .iter()
        .chain(&abilities.faction)
        .take(MOST_PARTS);
    Pick {
        name: (&*sheet.name).into(),
        count: 1,
        profiles,
        rules: named.map(|listed| (&*listed.name).into()).collect(),
        rule_texts: army_rules
            .iter()
            .map(|(name, text)| ((*name).into(), &**text))
            .collect(),
        keywords: sheet.keywords.iter().map(|keyword| &**keyword).collect(),
        ..Pick::default()
    }
}

/// `kinds` is how many sorts of model the unit has.
fn model<'a>(group: &Group, sheet: &'a Sheet, kinds: usize) -> Pick<'a> {
    let nearness = |stats: &&Stats| {
        let by_letters =
            strsim::jaro_winkler(&names::singular(&stats.name), &names::singular(&group.name));
        (
            names::singular(&stats.name) == names::singular(&group.name),
            (1000.0 * by_letters) as u32,
        )
    };
    let stats = sheet.stats.iter().rev().max_by_key(nearness);
    let profile = stats.map(|stats| {
        let columns = [
            ("M", &stats.m),
            ("T", &stats.t),
            ("Sv", &stats.sv),
            ("W", &stats.w),
            ("Ld", &stats.ld),
            ("OC", &stats.oc),
        ];
        let mut profile = Profile::of(
            &stats.name,
            "Unit",
            columns.map(|(key, text)| (key, &**text)),
        );
        profile
            .stats
            .extend(invulnerable(sheet, group).map(|save| ("InSv", "", save.into())));
        profile
    });
    // In a unit of several sorts, its keywords do not say which are the characters.
    let is_hero = kinds > 1
        && group.count == 1
        && names::likeness(&group.name, &sheet.name) != Likeness::Unlike;
    let has_characters = sheet
        .keywords
        .iter()
        .any(|keyword| names::same(keyword, "Character"));
    Pick {
        name: group.name.clone().into(),
        is_model: true,
        count: group.count,
        profiles: Vec::from_iter(profile),
        keywords: Vec::from_iter((is_hero && has_characters).then_some("Character")),
        ..Pick::default()
    }
}

/// The save with its remark, unless that keeps it from these models.
fn invulnerable(sheet: &Sheet, group: &Group) -> Option<String> {
    let save = sheet.abilities.invul.as_ref()?;
    let remark = readable(&save.info).to_lowercase();
    let is_named = names::singular(&remark).contains(&names::singular(&group.name));
    let is_for_others =
        remark.contains("model only") && !is_named || remark.contains("excluding") && is_named;
    // A remark with a number of its own gives a second save.
    let separator = if remark.starts_with(char::is_numeric) {
        ","
    } else {
        ""
    };
    (!is_for_others).then(|| format!("{}{separator} {remark}", &*save.value))
}

/// Every weapon and every piece of wargear on the datasheet.
fn options(sheet: &Sheet) -> Vec<Pick<'_>> {
    let ranged = sheet
        .ranged_weapons
        .iter()
        .map(|listed| weapon_pick(listed, "Ranged Weapons"));
    let melee = sheet
        .melee_weapons
        .iter()
        .map(|listed| weapon_pick(listed, "Melee Weapons"));
    let gear = sheet.abilities.wargear.iter().map(|listed| Pick {
        name: (&*listed.name).into(),
        count: 1,
        profiles: vec![ability(listed, "Abilities")],
        ..Pick::default()
    });
    ranged.chain(melee).chain(gear).take(MOST_PARTS).collect()
}

fn weapon_pick<'a>(listed: &'a Weapon, kind: &'a str) -> Pick<'a> {
    let profiles = listed.profiles.iter().take(MOST_PARTS).map(|own| {
        let columns = [
            ("Range", &own.range),
            ("A", &own.attacks),
            ("BS", &own.skill),
            ("S", &own.strength),
            ("AP", &own.ap),
            ("D", &own.damage),
        ];
        let mut profile = Profile::of(
            without_kind(&own.name),
            kind,
            columns.map(|(key, text)| (key, &**text)),
        );
        let abilities = own.keywords.iter().map(|keyword| &**keyword).join(", ");
        profile.stats.push(("Keywords", "", abilities.into()));
        profile
    });
    let first = listed
        .profiles
        .first()
        .map_or("", |first| without_kind(&first.name));
    let has_modes = listed.profiles.len() > 1;
    let name = [" – ", " - ", " — "]
        .iter()
        .find_map(|dash| first.split_once(dash).filter(|_| has_modes));
    Pick {
        name: name.map_or(first, |(name, _)| name).into(),
        count: 1,
        profiles: profiles.collect(),
        ..Pick::default()
    }
}

/// A weapon that both shoots and fights has two entries, told apart by a last word.
fn without_kind(name: &str) -> &str {
    let mut endings = [" – Ranged", " – Melee"].into_iter();
    (endings.find_map(|ending| name.strip_suffix(ending))).unwrap_or(name)
}

/// A name may be both a gun's and a melee weapon's.
fn find<'p, 'a>(name: &str, options: &'p [Pick<'a>]) -> Vec<&'p Pick<'a>> {
    let likeness = |pick: &Pick<'_>| names::likeness(name, &pick.name);
    let best = options
        .iter()
        .map(likeness)
        .max()
        .filter(|&best| best != Likeness::Unlike);
    let is_a_slip = |pick: &Pick<'_>| {
        best.is_none()
            && strsim::normalized_levenshtein(&names::singular(name), &names::singular(&pick.name))
                > 0.85
    };
    let found = options
        .iter()
        .filter(|pick| Some(likeness(pick)) == best || is_a_slip(pick));
    let first = found.clone().next().map(|pick| names::singular(&pick.name));
    found
        .filter(|pick| Some(names::singular(&pick.name)) == first)
        .unique_by(|pick| pick.profiles.first().map(|profile| profile.kind))
        .collect()
}
