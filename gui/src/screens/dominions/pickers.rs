//! Searches for units, mages, spells and nations, and where they come from.

use crate::command::{Command, Purpose};
use crate::screens::download;
use crate::screens::picker::{self, Row};
use crate::screens::shared::Shared;
use crate::widgets::{hint, section, unfolding};
use eframe::egui::Ui;
use wargauge_kernel::morale::Game;
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::armies::Army;
use wargauge_workbench::dominions::data::{Bestiary, search};
use wargauge_workbench::dominions::{
    Commander, SpellCard, Troop, archetypes, built_in_spells, game_title,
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
    let troop = unit_with(ui, title, game, Troop::is_mage, magic, shared)?;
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

fn magic(troop: &Troop) -> String {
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

pub(super) fn spell(
    ui: &mut Ui,
    title: &str,
    game: Game,
    is_offered: impl Fn(&SpellCard) -> bool,
    shared: &mut Shared,
) -> Option<SpellCard> {
    picker::search_for(
        ui,
        title,
        "spells",
        "name, path or school",
        shared,
        |ui, shared| {
            let spells = shared.spells(game).unwrap_or(built_in_spells());
            let found = spells
                .iter()
                .filter(|spell| is_offered(spell) && spell.is_found_by(&shared.search));
            let (simulated, others): (Vec<&SpellCard>, Vec<&SpellCard>) =
                found.partition(|spell| spell.is_simulated());
            let mut rows = Vec::new();
            group(&mut rows, "Damage and fear", simulated.into_iter());
            group(&mut rows, "Not simulated", others.into_iter());
            picker::rows(ui, &rows, |spell| {
                [spell.name.clone(), spell.requirements()]
            })
        },
    )
}

/// The button that gives a nation's army, where nations are known.
pub(super) fn nation(ui: &mut Ui, game: Game, shared: &mut Shared) -> Option<Army> {
    shared
        .bestiary(game)
        .filter(|bestiary| !bestiary.nations.is_empty())?;
    picker::search_for(
        ui,
        "Start from a nation's troops",
        "nations",
        "name",
        shared,
        |ui, shared| {
            let bestiary = shared.bestiary(game)?;
            let wanted = names::fold(&shared.search);
            let found = bestiary.nations.iter().filter(|nation| {
                !nation.troops.is_empty() && names::fold(&nation.name).contains(&wanted)
            });
            let rows: Vec<_> = found.map(Row::Unit).collect();
            let nation = picker::rows(ui, &rows, |nation| [nation.name.clone(), String::new()])?;
            Some(Army::of_nation(bestiary, &nation))
        },
    )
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
    section(ui, "Game data");
    let set = data_set(game);
    let text = match shared.bestiary(game) {
        Some(bestiary) => in_use(
            bestiary,
            &download::as_of(&[set], &shared.table_paths, shared),
        ),
        None if shared.bestiaries.is_empty() => {
            "Using a few typical units and well-known spells. A download has all of them."
                .to_owned()
        }
        None => format!(
            "Your tables are not for {}. Download its own, or change the game under Settings.",
            game_title(game)
        ),
    };
    hint(ui, &text);
    // Until there are tables, the button is at the top of the form.
    if shared.bestiary(game).is_some() {
        download_button(ui, game, shared);
    }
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
