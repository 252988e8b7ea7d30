//! Finds the stats for units that a list gives by name alone.

use crate::base::names;
use crate::wh40k::data::Library;
use crate::wh40k::data::bsdata::{Item, Kit};
use crate::wh40k::data::datasheet::{add_model, add_weapon};
use crate::wh40k::units::{Catalogue, Choices, ModelRow, UnitCard, WeaponRow, starter_armies};
use crate::wh40k::wording::without_wargear;

/// A model or wargear, with its total in the unit.
pub(crate) struct ListedItem {
    pub(crate) name: String,
    pub(crate) count: u32,
    /// Whether the form of its line shows it to be a model. If not, the catalogue decides.
    pub(crate) is_model: bool,
    pub(crate) line: Option<usize>,
}

/// A unit as a list states it.
#[derive(Default)]
pub(crate) struct Listed {
    pub(crate) name: String,
    pub(crate) points: u32,
    pub(crate) models: Option<u32>,
    /// Whether the unit's own line has wargear, and so stands for a model besides any listed.
    pub(crate) has_unlisted_model: bool,
    pub(crate) items: Vec<ListedItem>,
    pub(crate) enhancements: Vec<String>,
    /// A number that the parts of one attached unit share.
    pub(crate) attached: Option<usize>,
    pub(crate) is_leader: bool,
}

pub(crate) struct Finder<'a> {
    library: Option<&'a Library>,
    catalogues: &'a [Catalogue],
    army: Option<usize>,
}

impl<'a> Finder<'a> {
    /// Chooses the army: one that the list names, and among several the one with most of its units.
    pub(crate) fn new(
        library: Option<&'a Library>,
        details: &[String],
        edition: Option<u8>,
        units: &[Listed],
    ) -> Self {
        let mut finder = Self {
            library,
            catalogues: library.map_or(starter_armies(), Library::catalogues),
            army: None,
        };
        let wanted: Vec<String> = units
            .iter()
            .map(|unit| names::singular(&unit.name))
            .collect();
        let count = |place: usize| {
            finder.catalogues[place]
                .units
                .iter()
                .map(|unit| names::singular(&unit.name))
                .map(|name| wanted.iter().filter(|other| **other == name).count())
                .sum::<usize>()
        };
        // Prices tell the editions apart when the list does not.
        let priced_alike = |place: usize| {
            let agrees = |listed: &Listed, unit: &UnitCard| {
                (unit.points == listed.points
                    || unit.sizes.iter().any(|size| size.points == listed.points))
                    && names::same(&unit.name, &listed.name)
            };
            units
                .iter()
                .filter(|listed| {
                    finder.catalogues[place]
                        .units
                        .iter()
                        .any(|unit| agrees(listed, unit))
                })
                .count()
        };
        let rank = |place: usize| {
            let catalogue = &finder.catalogues[place];
            // A chapter is named after its parent, so the later name is the more exact.
            let named = details
                .iter()
                .rposition(|detail| catalogue.is_called(detail));
            let own = count(place);
            (named.is_some() || own > 0).then(|| {
                (
                    named,
                    own + catalogue
                        .imports
                        .iter()
                        .map(|&other| count(other))
                        .sum::<usize>(),
                    (own, edition == Some(catalogue.edition), priced_alike(place)),
                    catalogue.edition,
                    place,
                )
            })
        };
        finder.army = (0..finder.catalogues.len())
            .filter(|&place| !finder.catalogues[place].is_library)
            .filter_map(rank)
            .max()
            .map(|rank| rank.4);
        finder
    }

    pub(crate) fn faction(&self) -> String {
        self.army
            .map(|army| self.catalogues[army].name.clone())
            .unwrap_or_default()
    }

    pub(crate) fn edition(&self) -> u8 {
        self.army.map_or(11, |army| self.catalogues[army].edition)
    }

    fn datasheet(&self, name: &str) -> Option<(usize, &'a UnitCard)> {
        let near = self.army.into_iter().flat_map(|army| {
            [army]
                .into_iter()
                .chain(self.catalogues[army].imports.iter().copied())
        });
        let wanted = names::singular(name);
        let on_shelf = |place: usize| {
            self.catalogues[place]
                .units
                .iter()
                .find(|unit| !unit.models.is_empty() && names::singular(&unit.name) == wanted)
                .map(|unit| (place, unit))
        };
        near.chain(0..self.catalogues.len()).find_map(on_shelf)
    }

    /// The unit's card at its stated price, and the choices that give its wargear. With no datasheet, it has
    /// only its name and price.
    pub(crate) fn card(&self, listed: &Listed, warnings: &mut Vec<String>) -> (UnitCard, Choices) {
        let Some((home, sheet)) = self.datasheet(&listed.name) else {
            warnings.push(format!(
                "{} is in no {}, so it has no stats.",
                listed.name,
                if self.library.is_some() {
                    "catalogue"
                } else {
                    "starter army"
                }
            ));
            return (
                UnitCard {
                    name: listed.name.clone(),
                    points: listed.points,
                    ..UnitCard::default()
                },
                Choices::new(),
            );
        };
        let army = self.army.unwrap_or(home);
        let armoury = self.library.map_or_else(
            || own_armoury(sheet),
            |library| library.armoury(army, home, &sheet.id),
        );
        let warnings_before = warnings.len();
        let (mut models, mut weapons, mut extras, mut bearer) =
            (Vec::new(), Vec::new(), listed.enhancements.clone(), "");
        let (mut kit, mut gear) = (Kit::new(), Vec::new());
        for item in &listed.items {
            let (wanted, count) = (names::singular(&item.name), item.count.min(1000) as u16);
            let rows = find_weapons(&armoury, &item.name, bearer);
            if item.is_model || rows.is_empty() && is_model(&armoury, &wanted) {
                let is_own_name = !item.is_model
                    && wanted == names::singular(&listed.name)
                    && (listed.models.is_some() || listed.has_unlisted_model)
                    && count <= 1;
                models.extend((!is_own_name).then_some((item.name.as_str(), count)));
                bearer = &item.name;
                continue;
            }
            let is_offered = armoury
                .iter()
                .any(|known| names::singular(&known.name) == wanted);
            if is_offered || !rows.is_empty() {
                *kit.entry(wanted).or_default() += u32::from(count);
            }
            if rows.is_empty() && !extras.contains(&item.name) {
                if is_offered {
                    gear.push(&item.name);
                } else {
                    let line = item
                        .line
                        .map_or(String::new(), |line| format!("Line {line}: "));
                    warnings.push(format!(
                        "{line}{} is not on the datasheet of {}.",
                        item.name, listed.name
                    ));
                }
                extras.push(item.name.clone());
            }
            for row in rows {
                add_weapon(
                    &mut weapons,
                    WeaponRow {
                        count: count.saturating_mul(row.count).min(1000),
                        ..row
                    },
                );
            }
        }

        let counted: u32 = models.iter().map(|(_, count)| u32::from(*count)).sum();
        let size = listed
            .models
            .filter(|&stated| stated > 1 || counted == 0)
            .or((counted > 0).then_some(counted + u32::from(listed.has_unlisted_model)));
        // A line that was not matched may have been a model, so the count is then no reason to shrink the unit.
        let size = size.map(|size| {
            if warnings.len() > warnings_before {
                size.max(sheet.size())
            } else {
                size
            }
        });
        let fit = self
            .library
            .filter(|_| !kit.is_empty())
            .map(|library| library.fit(army, home, &sheet.id, size, &kit))
            .unwrap_or_default();
        let is_met = |name: &String| fit.kit.get(name) == kit.get(name);
        for name in gear
            .into_iter()
            .filter(|name| !is_met(&names::singular(name)))
        {
            warnings.push(format!(
                "{name} could not be fitted to {} as listed, so check the unit's stats.",
                listed.name
            ));
        }
        let sized = self
            .library
            .and_then(|library| library.loadout(army, home, &sheet.id, size, &fit.choices))
            .map_or_else(|| sheet.clone(), |loadout| loadout.unit);
        let mut unit = size
            .filter(|&size| size != sized.size())
            .map_or_else(|| sized.clone(), |size| sized.resized(size));
        // Where the catalogue can build the very unit, it knows best which model has which stats.
        if counted == unit.size() && (kit.is_empty() || !kit.keys().all(is_met)) {
            unit.models = model_rows(&models, &unit, &armoury);
        }
        if !weapons.is_empty() {
            unit.weapons = weapons;
        }
        unit.abilities
            .extend(extras.into_iter().filter(|extra| !sized.has(extra)));
        (
            UnitCard {
                points: listed.points,
                ..unit
            },
            fit.choices,
        )
    }
}

/// A starter unit offers only what it carries.
fn own_armoury(sheet: &UnitCard) -> Vec<Item> {
    let models = sheet.models.iter().map(|row| Item {
        name: row.name.clone(),
        is_model: true,
        ..Item::default()
    });
    models
        .chain([Item {
            name: sheet.name.clone(),
            is_model: true,
            weapons: sheet
                .weapons
                .iter()
                .map(|row| WeaponRow {
                    count: 1,
                    ..row.clone()
                })
                .collect(),
            ..Item::default()
        }])
        .collect()
}

fn is_model(armoury: &[Item], wanted: &str) -> bool {
    let is = |name: &str| {
        names::singular(name) == wanted
            || wanted.len() > 3 && names::singular(without_wargear(name)).ends_with(wanted)
    };
    armoury.iter().any(|item| {
        item.is_model && is(&item.name) || item.models.iter().any(|profile| is(&profile.name))
    })
}

/// The profiles of a weapon, by its entry's name or its own. A champion's may differ, so the bearer's come first.
fn find_weapons(armoury: &[Item], name: &str, bearer: &str) -> Vec<WeaponRow> {
    let wanted = names::singular(name);
    let rows = |item: &Item| {
        let is_whole = !item.is_model && names::singular(&item.name) == wanted;
        item.weapons
            .iter()
            .filter(|row| {
                is_whole
                    || [&row.name, &row.mode_of]
                        .iter()
                        .any(|name| names::singular(name) == wanted)
            })
            .map(|row| {
                // A line that names the weapon counts weapons, even where the datasheet offers them in pairs.
                let is_bundle = is_whole
                    && ![&row.name, &row.mode_of]
                        .iter()
                        .any(|own| names::same(own, name));
                WeaponRow {
                    count: if is_bundle { row.count } else { 1 },
                    ..row.clone()
                }
            })
            .collect::<Vec<_>>()
    };
    let bearer = names::singular(without_wargear(bearer));
    let found = armoury
        .iter()
        .map(|item| {
            (
                names::singular(without_wargear(&item.bearer)) != bearer,
                rows(item),
            )
        })
        .filter(|(_, rows)| !rows.is_empty());
    found
        .min_by_key(|(is_anothers, _)| *is_anothers)
        .map(|(_, rows)| rows)
        .unwrap_or_default()
}

/// Each listed model has the stats of the default one nearest in name, unless the datasheet gives it other ones.
fn model_rows(listed: &[(&str, u16)], unit: &UnitCard, armoury: &[Item]) -> Vec<ModelRow> {
    let mut rows = Vec::new();
    for &(name, count) in listed.iter().filter(|(_, count)| *count > 0) {
        let wanted = names::singular(without_wargear(name));
        let likeness = |row: &&ModelRow| {
            (1000.0
                * strsim::normalized_levenshtein(
                    &names::singular(without_wargear(&row.name)),
                    &wanted,
                )) as u32
        };
        let Some(nearest) = unit.models.iter().max_by_key(likeness) else {
            continue;
        };
        let own = armoury
            .iter()
            .flat_map(|item| &item.models)
            .find(|profile| likeness(&nearest) < 1000 && names::singular(&profile.name) == wanted);
        let (toughness, save, wounds) = own
            .map_or((nearest.toughness, nearest.save, nearest.wounds), |own| {
                (own.toughness, own.save, own.wounds)
            });
        add_model(
            &mut rows,
            ModelRow {
                name: name.to_owned(),
                count,
                toughness,
                save,
                wounds,
                ..nearest.clone()
            },
        );
    }
    rows
}
