//! Searches for units, mages, spells, items, weapons and nations, and where they come from.

use super::figures;
use crate::command::{Command, Purpose};
use crate::screens::download;
use crate::screens::picker::{self, Row};
use crate::screens::shared::Shared;
use crate::widgets::{hint, unfolding};
use eframe::egui::{TextWrapMode, Ui};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Blessing;
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::armies::{Army, BLESSINGS};
use wargauge_workbench::dominions::data::{Bestiary, Nation, ready_armies, search};
use wargauge_workbench::dominions::{
    Commander, Item, Paths, SpellCard, Troop, WeaponSpec, archetypes, built_in_spells, game_title,
};
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::downloads::DataSet;

/// Adds a heading and its items, unless there are none.
fn group<'a, T>(rows: &mut Vec<Row<'a, T>>, heading: &'a str, items: impl Iterator<Item = &'a T>) {
    let mut items = items.peekable();
    if items.peek().is_some() {
        rows.push(Row::Heading(heading));
        rows.extend(items.map(Row::Unit));
    }
}

/// Puts whole names first, and then those that begin with the search, so that Enter takes the likeliest.
fn best_first<'a, T>(
    found: impl Iterator<Item = &'a T>,
    wanted: &str,
    name: fn(&T) -> &str,
) -> Vec<&'a T> {
    let wanted = names::fold(wanted);
    let mut found: Vec<&T> = found.collect();
    if !wanted.is_empty() {
        found.sort_by_cached_key(|one| {
            let name = names::fold(name(one));
            (name != wanted, !name.starts_with(&wanted))
        });
    }
    found
}

pub(super) fn unit(
    ui: &mut Ui,
    title: &str,
    game: Game,
    is_offered: fn(&Troop) -> bool,
    shared: &mut Shared,
) -> Option<Troop> {
    unit_with(ui, title, game, is_offered, main_stats, shared)
}

pub(super) fn mage(ui: &mut Ui, title: &str, game: Game, shared: &mut Shared) -> Option<Commander> {
    let troop = unit_with(ui, title, game, Troop::is_mage, figures::magic, shared)?;
    let nation = shared
        .bestiary(game)
        .and_then(|bestiary| bestiary.nation_of(&troop, &shared.search));
    Some(Commander::of_unit(
        &troop,
        nation.map_or("", |nation| &nation.name),
    ))
}

fn unit_with(
    ui: &mut Ui,
    title: &str,
    game: Game,
    is_offered: fn(&Troop) -> bool,
    detail: fn(&Troop) -> String,
    shared: &mut Shared,
) -> Option<Troop> {
    picker::search(ui, title, "name, nation or id", shared, |ui, shared| {
        let typical = archetypes(game);
        let offered = |troop: &&Troop| is_offered(troop);
        let mut rows = Vec::new();
        group(
            &mut rows,
            "Typical units",
            search(&typical, &shared.search).filter(offered),
        );
        if let Some(bestiary) = shared.bestiary(game) {
            for nation in bestiary.nations_called(&shared.search) {
                group(
                    &mut rows,
                    &nation.name,
                    bestiary.recruits(nation).filter(offered),
                );
            }
            group(
                &mut rows,
                game_title(game),
                search(&bestiary.units, &shared.search).filter(offered),
            );
        }
        picker::rows(ui, &rows, |troop| {
            let id = troop.id.map(|id| format!("#{id}, ")).unwrap_or_default();
            [troop.name.clone(), id + &detail(troop)]
        })
    })
}

fn main_stats(troop: &Troop) -> String {
    let mut stats = format!(
        "morale {}, prot {}",
        troop.morale,
        troop.average_protection()
    );
    if troop.fear > 0 {
        stats += &format!(", fear {}", troop.fear);
    }
    stats
}

/// What a unit is picked as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Troop,
    Commander,
}

/// A unit for a battle, with its price and its figures. The nation's own come first.
pub(super) fn recruit(
    ui: &mut Ui,
    title: &str,
    role: Role,
    nation: &str,
    game: Game,
    shared: &mut Shared,
) -> Option<Troop> {
    let by = "name, nation or id";
    picker::wide_search(ui, title, "units", by, shared, |ui, shared| {
        let wanted = &shared.search;
        let mut rows = Vec::new();
        for bestiary in shared.arsenal(game).bestiaries() {
            let found = best_first(search(&bestiary.units, wanted), wanted, |unit| &unit.name);
            if let Some(own) = bestiary.nations.iter().find(|own| own.name == nation) {
                let units = found.iter().copied();
                group(
                    &mut rows,
                    &own.name,
                    units.filter(|unit| is_of(own, unit, role)),
                );
            }
            for other in bestiary.nations_called(wanted) {
                let units = bestiary.recruits(other);
                group(
                    &mut rows,
                    &other.name,
                    units.filter(|unit| is_of(other, unit, role)),
                );
            }
            let heading = if bestiary.has_all_units {
                "All units"
            } else {
                "Other units"
            };
            group(&mut rows, heading, found.into_iter());
        }
        let typical = archetypes(game);
        group(&mut rows, "Typical units", search(&typical, wanted));
        picker::rows(ui, &rows, |troop| [troop.name.clone(), offer(troop, role)])
    })
}

fn is_of(nation: &Nation, unit: &Troop, role: Role) -> bool {
    let ids = match role {
        Role::Troop => &nation.troops,
        Role::Commander => &nation.commanders,
    };
    unit.id.is_some_and(|id| ids.contains(&id))
}

/// What a unit is like, and what it costs.
fn offer(troop: &Troop, role: Role) -> String {
    let (special, gold) = match role {
        Role::Commander if troop.is_mage() => (figures::magic(troop), troop.gold_as_commander()),
        Role::Commander => (figures::arms(troop), troop.gold_as_commander()),
        Role::Troop => (figures::arms(troop), troop.gold),
    };
    let special = format::shortened(&special, 34);
    format!("{special}  ·  {}  ·  {gold} gold", figures::stats(troop))
}

pub(super) fn item(ui: &mut Ui, game: Game, shared: &mut Shared) -> Option<Item> {
    let by = "name or kind";
    picker::wide_search(ui, "Give an item", "items", by, shared, |ui, shared| {
        let wanted = names::fold(&shared.search);
        let has = |text: &str| names::fold(text).contains(&wanted);
        let items = shared.arsenal(game).items();
        let (named, others): (Vec<&Item>, Vec<&Item>) = items.partition(|item| has(&item.name));
        let mut found = best_first(named.into_iter(), &wanted, |item| &item.name);
        found.extend(others.into_iter().filter(|item| has(item.kind.title())));
        let rows: Vec<_> = found.into_iter().map(Row::Unit).collect();
        picker::rows(ui, &rows, |item| {
            [item.name.clone(), format::shortened(&item.summary(), 76)]
        })
    })
}

pub(super) fn weapon(ui: &mut Ui, game: Game, shared: &mut Shared) -> Option<WeaponSpec> {
    picker::wide_search(
        ui,
        "Add a weapon",
        "weapons",
        "name",
        shared,
        |ui, shared| {
            let wanted = names::fold(&shared.search);
            let bestiaries = shared.arsenal(game).bestiaries();
            let weapons = bestiaries.flat_map(|bestiary| &bestiary.weapons);
            let found = weapons.filter(|weapon| names::fold(&weapon.name).contains(&wanted));
            let found = best_first(found, &wanted, |weapon| &weapon.name);
            let rows: Vec<_> = found.into_iter().map(Row::Unit).collect();
            picker::rows(ui, &rows, |weapon| [weapon.name.clone(), weapon.summary()])
        },
    )
}

/// An effect that can be added to a blessing.
pub(super) fn blessing(ui: &mut Ui, own: &[Blessing], shared: &mut Shared) -> Option<Blessing> {
    picker::wide_search(
        ui,
        "Add an effect",
        "effects",
        "name or path",
        shared,
        |ui, shared| {
            let wanted = names::fold(&shared.search);
            let needs =
                |effect: Blessing| format!("{} {}", Paths::title(effect.path()), effect.level());
            let found = BLESSINGS.iter().filter(|effect| {
                let words = names::fold(&format!("{} {}", effect.name, needs(effect.item)));
                words.contains(&wanted) && (effect.item.repeats() || !own.contains(&effect.item))
            });
            let found: Vec<_> = found.collect();
            let rows: Vec<_> = found.iter().map(Row::Unit).collect();
            let picked = picker::rows(ui, &rows, |effect| {
                [
                    effect.name.to_owned(),
                    format!("{}  ·  {}", effect.help, needs(effect.item)),
                ]
            });
            picked.map(|effect| effect.item)
        },
    )
}

/// The button that gives one of the built-in armies.
pub(super) fn ready_army(ui: &mut Ui) -> Option<Army> {
    let mut picked = None;
    ui.menu_button("Ready army", |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for ready in ready_armies() {
            if ui.button(&ready.name).clicked() {
                picked = Some(Army::ready(ready));
            }
        }
    });
    picked
}

const SPELLS_BY: &str = "name, path or school";

/// The spells that the search finds, the likeliest first.
fn found_spells(game: Game, shared: &Shared) -> Vec<&SpellCard> {
    let spells = shared.spells(game).unwrap_or(built_in_spells());
    let wanted = &shared.search;
    let found = spells.iter().filter(|spell| spell.is_found_by(wanted));
    best_first(found, wanted, |spell| &spell.name)
}

pub(super) fn spell(
    ui: &mut Ui,
    title: &str,
    game: Game,
    shared: &mut Shared,
) -> Option<SpellCard> {
    picker::search_for(ui, title, "spells", SPELLS_BY, shared, |ui, shared| {
        let found = found_spells(game, shared).into_iter();
        let (simulated, others): (Vec<_>, Vec<_>) = found.partition(|spell| spell.is_simulated());
        let mut rows: Vec<_> = simulated.into_iter().map(Row::Unit).collect();
        group(&mut rows, "Not simulated", others.into_iter());
        picker::rows(ui, &rows, |spell| {
            [spell.name.clone(), spell.requirements()]
        })
    })
}

/// A spell for a mage's script. Those that he could never cast are listed only for a search, with the reason.
pub(super) fn spell_for(
    ui: &mut Ui,
    mage: &Commander,
    game: Game,
    shared: &mut Shared,
) -> Option<SpellCard> {
    const HEADINGS: [&str; 4] = [
        "He can cast",
        "Only after a boost or in a communion",
        "Not simulated",
        "He cannot cast",
    ];
    let [known, boosted, unsimulated, beyond] = HEADINGS;
    let heading_of = |spell: &SpellCard| {
        if !mage.could_reach(spell) {
            beyond
        } else if !spell.is_simulated() {
            unsimulated
        } else if mage.knows(spell) {
            known
        } else {
            boosted
        }
    };
    let title = "Script a spell";
    picker::wide_search(ui, title, "spells", SPELLS_BY, shared, |ui, shared| {
        let found = found_spells(game, shared).into_iter();
        let mut found: Vec<_> = found.map(|spell| (heading_of(spell), spell)).collect();
        if shared.search.trim().is_empty() {
            found.retain(|&(heading, _)| heading != beyond);
        }
        let mut rows = Vec::new();
        for heading in HEADINGS {
            let under = found.iter().filter(|&&(own, _)| own == heading);
            group(&mut rows, heading, under.map(|&(_, spell)| spell));
        }
        picker::rows(ui, &rows, |spell| {
            let detail = match mage.obstacle_to(spell) {
                Some(obstacle) if !mage.knows(spell) => {
                    format!("It {}", format::shortened(&obstacle, 70))
                }
                Some(_) | None => spell.requirements(),
            };
            [spell.name.clone(), detail]
        })
    })
}

/// The button that gives a nation's army, where nations are known.
pub(super) fn nation(ui: &mut Ui, title: &str, game: Game, shared: &mut Shared) -> Option<Army> {
    let mut bestiaries = shared.arsenal(game).bestiaries();
    bestiaries.find(|bestiary| !bestiary.nations.is_empty())?;
    drop(bestiaries);
    picker::search_for(ui, title, "nations", "name", shared, |ui, shared| {
        let wanted = names::fold(&shared.search);
        let is_wanted = |nation: &Nation| {
            !nation.troops.is_empty() && names::fold(&nation.name).contains(&wanted)
        };
        let found: Vec<(&Bestiary, &Nation)> = (shared.arsenal(game).bestiaries())
            .flat_map(|bestiary| {
                bestiary
                    .nations
                    .iter()
                    .map(move |nation| (bestiary, nation))
            })
            .filter(|(_, nation)| is_wanted(nation))
            .collect();
        let rows: Vec<_> = found.iter().map(Row::Unit).collect();
        let (bestiary, nation) = picker::rows(ui, &rows, |(_, nation)| {
            [nation.name.clone(), String::new()]
        })?;
        Some(Army::of_nation(bestiary, nation))
    })
}

fn in_use(bestiary: &Bestiary, date: &str) -> String {
    let mut parts = vec![format::plural(bestiary.units.len(), "unit")];
    for (count, noun) in [
        (bestiary.spells.len(), "battle spell"),
        (bestiary.nations.len(), "nation"),
    ] {
        parts.extend((count > 0).then(|| format::plural(count, noun)));
    }
    format!(
        "Using {} of {}{date}.",
        names::listed(&parts),
        game_title(bestiary.game)
    )
}

fn data_set(game: Game) -> DataSet {
    if game == Game::Dom5 {
        DataSet::Dominions5
    } else {
        DataSet::Dominions6
    }
}

pub(crate) fn download_button(ui: &mut Ui, game: Game, shared: &mut Shared) {
    let name = format!("{} data", game_title(game));
    download::buttons(ui, &[(data_set(game), &name)], shared);
}

pub(super) fn data_source(ui: &mut Ui, game: Game, shared: &mut Shared) {
    let set = data_set(game);
    let text = match shared.bestiary(game) {
        Some(bestiary) => in_use(
            bestiary,
            &download::as_of(&[set], &shared.table_paths, shared),
        ),
        None if shared.bestiaries.is_empty() => {
            "Using a few built-in units, items and spells. A download has all of them.".to_owned()
        }
        None => format!(
            "Your tables are not for {}. Download its own, or change the game under Settings.",
            game_title(game)
        ),
    };
    hint(ui, &text);
    download_button(ui, game, shared);
    ui.horizontal(|ui| {
        if ui
            .button("Open tables or a mod")
            .on_hover_text("BaseU.csv or a .dm file. It is remembered.")
            .clicked()
        {
            shared.commands.push(Command::Choose(Purpose::Open));
        }
        if !shared.bestiaries.is_empty()
            && ui
                .button("Forget them")
                .on_hover_text("Units already in an army stay.")
                .clicked()
        {
            shared.commands.push(Command::ForgetUnits);
        }
    });
    if let Some(bestiary) = shared.bestiary(game)
        && !bestiary.warnings.is_empty()
    {
        let title = format!("Not understood: {}", bestiary.warnings.len());
        unfolding(ui, &title, |ui| {
            for warning in &bestiary.warnings {
                hint(ui, warning);
            }
        });
    }
}
