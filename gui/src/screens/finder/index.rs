//! Everything that the search box can find, and what can be done with each.

use super::ranking::{self, Terms};
use crate::command::Command;
use crate::screens::shared::Shared;
use crate::titles;
use eframe::egui::Context;
use wargauge_kernel::morale::Game;
use wargauge_workbench::dominions::armies::Addition;
use wargauge_workbench::dominions::data::Bestiary;
use wargauge_workbench::dominions::{
    Commander, SpellCard, Troop, archetypes, built_in_spells, game_title,
};
use wargauge_workbench::scenario::examples;
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::wh40k::units::{UnitCard, typical};

/// The thousands of datasheets and troops are known by their indices, and copied only when chosen.
enum Thing {
    Command(Command),
    /// A unit, and the edition that its list is played by.
    Unit(Box<UnitCard>, Option<u8>),
    Datasheet {
        catalogue: usize,
        unit: usize,
    },
    Troop(Box<Troop>),
    TableTroop(usize),
    Spell(Box<SpellCard>),
}

pub(super) struct Entry {
    pub(super) name: String,
    /// What sort of thing it is, and whose.
    pub(super) detail: String,
    terms: Terms,
    thing: Thing,
}

/// A thing to do with what was found, by its name on a button.
pub(super) type Action = (&'static str, Command);

pub(super) struct Index {
    pub(super) entries: Vec<Entry>,
    game: Game,
}

impl Index {
    pub(super) fn new(commands: Vec<Command>, game: Game, shared: &Shared, ctx: &Context) -> Self {
        let mut index = Self {
            entries: Vec::new(),
            game,
        };
        for command in commands {
            let keys = command.shortcut().map(|keys| ctx.format_shortcut(&keys));
            let title = command.title();
            index.add(title, keys.unwrap_or_default(), Thing::Command(command));
        }
        index.add_units(shared);
        index.add_dominions(shared);
        for example in examples::all() {
            let screen = titles::name(example.document.scenario.kind());
            let title = example.document.title.clone();
            let thing = Thing::Command(Command::Example(example));
            index.add(title, format!("Example, {screen}"), thing);
        }
        index
    }

    fn add(&mut self, name: impl Into<String>, detail: impl Into<String>, thing: Thing) {
        let (name, detail) = (name.into(), detail.into());
        self.entries.push(Entry {
            terms: Terms::new(&name, &detail),
            name,
            detail,
            thing,
        });
    }

    fn add_units(&mut self, shared: &Shared) {
        let typical = [typical::attackers(), typical::targets()].concat();
        let own = shared.own_list().fighting_units();
        let enemy = shared.enemy_list.fighting_units();
        for (title, units, edition) in [
            ("My army", own, shared.edition),
            ("The enemy", enemy, shared.edition),
            ("Typical 40k unit", typical, None),
        ] {
            for unit in units {
                let name = unit.led_title("Unnamed");
                self.add(name, title, Thing::Unit(Box::new(unit), edition));
            }
        }
        for (catalogue, own) in shared.catalogues().iter().enumerate() {
            let units = own.units.iter().enumerate();
            for (unit, card) in units.filter(|(_, card)| !own.is_library && !card.models.is_empty())
            {
                let detail = format!("{}, {}th", own.army(), own.edition);
                self.add(&card.name, detail, Thing::Datasheet { catalogue, unit });
            }
        }
    }

    fn add_dominions(&mut self, shared: &Shared) {
        let title = game_title(self.game);
        for spell in shared.spells(self.game).unwrap_or(built_in_spells()) {
            let detail = format!("Spell, {}", spell.requirements());
            self.add(&spell.name, detail, Thing::Spell(Box::new(spell.clone())));
        }
        for troop in archetypes(self.game) {
            let detail = format!("Typical {title} unit");
            self.add(troop.name.clone(), detail, Thing::Troop(Box::new(troop)));
        }
        let Some(bestiary) = shared.bestiary(self.game) else {
            return;
        };
        for (index, troop) in bestiary.units.iter().enumerate() {
            let nation = bestiary.nation_of(troop, "");
            let facts = [
                troop.paths.short(),
                nation.map_or(title, |nation| &nation.name).to_owned(),
                format!("#{}", troop.id.unwrap_or_default()),
            ];
            let known: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
            self.add(&troop.name, known.join(", "), Thing::TableTroop(index));
        }
    }

    /// The indices of the entries that a text finds, the best first.
    pub(super) fn find(&self, text: &str) -> Vec<usize> {
        let terms: Vec<&Terms> = self.entries.iter().map(|entry| &entry.terms).collect();
        ranking::find(text, &terms)
    }

    /// What can be done with an entry, the usual thing first.
    pub(super) fn actions(&self, index: usize, shared: &Shared) -> Vec<Action> {
        let bestiary = shared.bestiary(self.game);
        match &self.entries[index].thing {
            Thing::Command(command) => vec![("", command.clone())],
            Thing::Unit(unit, edition) => unit_actions(unit, *edition),
            Thing::Datasheet { catalogue, unit } => {
                let mut unit = shared.catalogues()[*catalogue].units[*unit].clone();
                unit.for_each_rule(&mut |rule| shared.corrections.apply(rule));
                unit_actions(&unit, None)
            }
            Thing::Troop(troop) => troop_actions(troop, bestiary),
            Thing::TableTroop(index) => bestiary
                .map(|own| troop_actions(&own.units[*index], bestiary))
                .unwrap_or_default(),
            Thing::Spell(spell) => vec![adding("Cast it", Addition::Spell(spell.as_ref().clone()))],
        }
    }
}

fn troop_actions(troop: &Troop, bestiary: Option<&Bestiary>) -> Vec<Action> {
    let mut actions = Vec::new();
    if troop.is_mage() {
        let nation = bestiary.and_then(|own| own.nation_of(troop, ""));
        let mage = Commander::of_unit(troop, nation.map_or("", |nation| &nation.name));
        actions.push(adding("Best spell", Addition::Mage(mage)));
    }
    actions.push(adding("As enemy", Addition::Squad(troop.clone())));
    actions
}

fn adding(title: &'static str, addition: Addition) -> Action {
    (
        title,
        Command::HandOver(HandOver::Addition(Box::new(addition))),
    )
}

fn unit_actions(unit: &UnitCard, edition: Option<u8>) -> Vec<Action> {
    let ways = HandOver::ways_for(unit, edition);
    Vec::from(ways.map(|(title, work)| (title, Command::HandOver(work))))
}
