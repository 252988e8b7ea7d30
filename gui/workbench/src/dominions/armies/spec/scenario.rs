//! A Dominions scenario, as files and forms have it.

use super::army::{Army, Renaming, numbered};
use super::compare::Compare;
use super::set::SourceSet;
use super::switches::SWITCHES;
use super::vary::Vary;
use crate::base::{Effort, Outcome, Problem, names};
use crate::dominions::commander::Commander;
use crate::dominions::item::Item;
use crate::dominions::model::Model;
use crate::dominions::spell_card::{SpellCard, built_in_spells};
use crate::question::budget::Budget;
use crate::question::schema::Choice;
use crate::question::{is_default, points};
use crate::report::Side;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Assumption;
use wargauge_kernel::morale::full::{Rules, Switch};

/// The usual precision of a whole army, in points.
const ARMY_PRECISION: f64 = 1.0;

/// What the spells that a mage can cast are ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RankBy {
    /// All that he kills or routs with it by the scenario's round.
    #[default]
    Losses,
    /// Those losses for each cast.
    Cast,
    /// Those losses for each point of fatigue.
    Fatigue,
    /// Those losses for each gem.
    Gem,
}

/// An army, the sets of spells to compare against it, and the rules in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct DominionsScenario {
    /// The game.
    #[schemars(with = "Choice<Game>")]
    pub rules: Game,
    /// Whether both armies deploy, move and fight. Otherwise the enemy stands, and only spells act.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: bool,
    /// Whether the player defends in a fight. In a stalemate, the attacker routs first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defends: bool,
    /// The alternatives to our own choices that are on in a fight.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Assumption>>")]
    pub assumptions: Vec<Assumption>,
    /// The set of morale rules, in place of the full ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub model: Option<Model>,
    /// The rules that are on, in place of a whole set.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<Choice<Switch>>>")]
    pub switches: Option<Vec<Switch>>,
    /// Whether each set is also shown with every switch off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overlay_classic: bool,
    /// The chance that a unit falls in a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub casualties: f64,
    /// The chance that a unit who does not fall is wounded in a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: f64,
    /// The chance that a mage, or another commander on his side, falls in a round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caster_deaths: f64,
    /// The share of a mage's cast that lands on its target in place of scatter, unless the spell never misses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_target: Option<f64>,
    /// What the best spell is chosen by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank_by: RankBy,
    /// The inspector's tables and any mods, for every unit, item and spell of the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Vec<PathBuf>,
    /// The squad or commander to look at, in place of the whole army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub focus: Option<String>,
    /// The set that the views of a single one use, in place of the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<String>,
    /// The mage who is advised in a fight, in place of the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mage: Option<String>,
    /// The squad whose size a battle is solved for, in place of the player's largest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vary: Option<Vary>,
    /// The army whose weapons "One blow" is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub striker: Side,
    /// The round that tables, the goal and the replay are about.
    #[serde(default = "usual_round")]
    pub round: u32,
    /// The wanted chance of holding until then.
    #[serde(default = "usual_chance")]
    pub chance: f64,
    /// Whether the plot leaves out the spread of single battles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hide_spread: bool,
    /// The trials of a sampled curve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trials: Option<u64>,
    /// The precision of a sampled curve in points, in place of trials.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "points::optional"
    )]
    pub precision: Option<f64>,
    /// The seed of the trials and of the replay.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// Which of that seed's fights is watched, counting from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle: u32,
    /// The sets of sources, for a curve each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sets: Vec<SourceSet>,
    /// The enemy's army.
    pub army: Army,
    /// The player's army. Without one, it is taken to be like the other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caster: Option<Army>,
    /// Spells that scripts may name. They come before those of the tables, and the built-in ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<SpellCard>,
    /// Items that commanders may name. They come before those of the tables, and the built-in ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    /// Whether the headline is also worked out under the other rule sets, which only people read.
    #[serde(skip)]
    pub shows_range: bool,
    /// Whether a mage passes over a spell that he cannot cast, which is then among the report's faults and is no error.
    #[serde(skip)]
    pub passes_over_faults: bool,
    /// It is there until the scenario [grows](Self::grown) beyond what `kind = "morale"` can spell.
    #[serde(skip)]
    pub simple: Option<Simple>,
}

/// What a scenario has while it is simple: while its army is one commander or one squad of like
/// units, and its one set has only Wailing Winds and Blood Rain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Simple {
    /// The chance of a strike on a square in a pulse, for every spell that strikes in this game.
    pub hit_rate: Option<f64>,
    /// Wailing Winds' malus cap, in place of the game's.
    pub malus_cap: Option<u8>,
    /// What to vary, for a curve each.
    pub compare: Option<Compare>,
    /// Simple scenarios whose curves stay on the plot whatever else changes.
    pub pinned: Vec<DominionsScenario>,
}

fn usual_round() -> u32 {
    10
}

fn usual_chance() -> f64 {
    0.9
}

impl DominionsScenario {
    /// The share of a mage's cast that is taken to land where there is no field to scatter on.
    pub const USUAL_ON_TARGET: f64 = 0.75;

    /// Some sets against an army, under the full rules.
    pub fn new(game: Game, sets: Vec<SourceSet>, army: Army) -> Self {
        Self {
            rules: game,
            fight: false,
            defends: false,
            assumptions: Vec::new(),
            model: None,
            switches: None,
            overlay_classic: false,
            casualties: 0.0,
            wounds: 0.0,
            caster_deaths: 0.0,
            on_target: None,
            rank_by: RankBy::default(),
            tables: Vec::new(),
            focus: None,
            against: None,
            mage: None,
            vary: None,
            striker: Side::Own,
            round: usual_round(),
            chance: usual_chance(),
            hide_spread: false,
            trials: None,
            precision: None,
            seed: None,
            battle: 0,
            sets,
            army,
            caster: None,
            spells: Vec::new(),
            items: Vec::new(),
            shows_range: false,
            passes_over_faults: false,
            simple: None,
        }
    }

    /// The game and the switches, as the kernel takes them.
    pub fn kernel_rules(&self) -> Rules {
        let Some(switches) = &self.switches else {
            return self.model.unwrap_or(Model::Full).rules(self.rules);
        };
        switches
            .iter()
            .fold(Rules::classic(self.rules), |rules, &rule| {
                rules.with(rule, true)
            })
    }

    /// Sets every switch.
    pub fn set_rules(&mut self, rules: Rules) {
        let model = Model::of(rules);
        self.model = model.filter(|&model| model != Model::Full);
        self.switches = if model.is_some() {
            None
        } else {
            let all = SWITCHES.iter().map(|switch| switch.item);
            Some(all.filter(|&rule| rules.has(rule)).collect())
        };
    }

    /// Keeps whatever names a squad, a commander or a set pointing at it, after an edit of `before`.
    pub fn follow_edit(&mut self, before: &Self) {
        self.army.follow_edit(&before.army);
        if let (Some(caster), Some(caster_before)) = (&mut self.caster, &before.caster) {
            caster.follow_edit(caster_before);
            let groups = Renaming::new(caster_before.names(), caster.names());
            for commander in &mut self.army.commanders {
                groups.follow(&mut commander.target);
            }
            let commanders =
                Renaming::new(caster_before.commander_names(), caster.commander_names());
            for set in &mut self.sets {
                set.changes.retain_mut(|change| {
                    let mut name = Some(std::mem::take(&mut change.commander));
                    commanders.follow(&mut name);
                    name.map(|name| change.commander = name).is_some()
                });
            }
        }
        let groups = Renaming::new(before.army.names(), self.army.names());
        for reference in self.enemy_references() {
            groups.follow(reference);
        }
        Renaming::new(before.set_names(), self.set_names()).follow(&mut self.against);
        Renaming::new(before.mage_names(), self.mage_names()).follow(&mut self.mage);
        self.follow_varied(before);
    }

    fn follow_varied(&mut self, before: &Self) {
        let Some(Vary { side, squad }) = self.vary.take() else {
            return;
        };
        let names = |scenario: &Self| match side {
            Side::Own => scenario.caster.iter().flat_map(Army::names).collect(),
            Side::Enemy => scenario.army.names(),
        };
        let mut squad = Some(squad);
        Renaming::new(names(before), names(self)).follow(&mut squad);
        self.vary = squad.map(|squad| Vary { side, squad });
    }

    /// Every key that may name a squad or a commander of the enemy's.
    pub(super) fn enemy_references(&mut self) -> Vec<&mut Option<String>> {
        let mut references = vec![&mut self.focus];
        for set in &mut self.sets {
            references.extend(set.sources.iter_mut().map(|source| &mut source.target));
            references.extend(set.mages.iter_mut().map(|mage| &mut mage.target));
        }
        let own = self.caster.iter_mut().flat_map(|army| &mut army.commanders);
        references.extend(own.map(|commander| &mut commander.target));
        references
    }

    /// The commanders of both armies, and the mages of every set.
    pub fn commanders(&self) -> impl Iterator<Item = &Commander> {
        let armies = self.caster.iter().chain([&self.army]);
        let mages = self.sets.iter().flat_map(|set| &set.mages);
        armies.flat_map(|army| &army.commanders).chain(mages)
    }

    /// The same, and each of the player's commanders as a set changes him.
    pub(super) fn commanders_as_changed(&self) -> Vec<Commander> {
        let own = self.caster.as_ref().unwrap_or(&self.army);
        let changes = self.sets.iter().flat_map(|set| &set.changes);
        let changed = changes.map(|change| {
            // One who has his name from the tables is not found before they are read.
            let found = own.commander_index(&change.commander).ok();
            let mut commander =
                found.map_or_else(Commander::default, |index| own.commanders[index].clone());
            change.apply(&mut commander);
            commander
        });
        self.commanders().cloned().chain(changed).collect()
    }

    /// The player's army with a set's blessing and changes. Unless it is given, it is like the enemy's.
    pub(crate) fn own_army_under(&self, set: &SourceSet) -> Outcome<Army> {
        let mut army = self.caster.as_ref().unwrap_or(&self.army).clone();
        if let Some(blessing) = &set.blessing {
            army.blessing.clone_from(blessing);
        }
        for (index, change) in set.changes.iter().enumerate() {
            let commander = (army.commander_index(&change.commander))
                .map_err(|problem| problem.inside(format!("changes[{index}]")))?;
            change.apply(&mut army.commanders[commander]);
        }
        Ok(army)
    }

    /// The commanders of the player's army who have a script, with their indices.
    pub(crate) fn own_casters(&self) -> impl Iterator<Item = (usize, &Commander)> {
        let own = self.caster.iter().flat_map(|army| &army.commanders);
        own.enumerate()
            .filter(|(_, commander)| !commander.script.is_empty())
    }

    /// Whether a set has a mage, or a commander has a script.
    pub fn has_casters(&self) -> bool {
        let mut commanders = self.commanders();
        let mut changes = self.sets.iter().flat_map(|set| &set.changes);
        self.set_of_mage().is_some()
            || commanders.any(|commander| !commander.script.is_empty())
            || changes.any(|change| change.script.is_some())
    }

    /// Whether anybody may cast a spell: also one who chooses for himself in a fight, or an item.
    pub(crate) fn needs_spells(&self) -> bool {
        let may_cast = |commander: &Commander| {
            let troop = &commander.troop;
            let may_choose = self.fight && (troop.is_mage() || troop.needs_tables());
            may_choose || commander.has_magic() && self.fight || !commander.items.is_empty()
        };
        self.has_casters() || self.commanders_as_changed().iter().any(may_cast)
    }

    /// The spell that a script means by a name, as far as that is known without the tables.
    pub fn spell(&self, name: &str) -> Option<&SpellCard> {
        let mut known = self.spells.iter().chain(built_in_spells());
        known.find(|spell| names::same(name, &spell.name))
    }

    /// The index of the set whose first mage is asked about: the chosen set, or else the first with a mage.
    pub fn set_of_mage(&self) -> Option<usize> {
        let chosen = self.against.as_ref().and_then(|_| self.chosen_set().ok());
        let has_mage = |&index: &usize| {
            self.sets
                .get(index)
                .is_some_and(|set| !set.mages.is_empty())
        };
        chosen.into_iter().chain(0..self.sets.len()).find(has_mage)
    }

    /// Has that mage cast a spell: as his script if he has none, and otherwise in a set beside his own.
    pub fn try_spell(&mut self, name: &str) {
        let Some(index) = self.set_of_mage() else {
            return;
        };
        let set = &mut self.sets[index];
        if set.mages[0].script.is_empty() {
            set.mages[0].script.push(name.to_owned());
            self.against = self
                .against
                .is_some()
                .then(|| self.set_names().swap_remove(index));
            return;
        }
        let mage = Commander {
            script: vec![name.to_owned()],
            ..set.mages[0].clone()
        };
        let mut copy = set.clone();
        copy.name.clear();
        copy.mages[0] = mage;
        self.sets.push(copy);
    }

    /// The name of each set. Repeats are numbered, so each is different.
    pub fn set_names(&self) -> Vec<String> {
        let own_scripts = self.own_casters().map(|(_, mage)| mage.script_title());
        let own_scripts = own_scripts.unique().join(" + ");
        let title = |set: &SourceSet| match set.is_blank() {
            true if self.fight => "Nothing added".to_owned(),
            true if !own_scripts.is_empty() => own_scripts.clone(),
            true | false => set.title_among(&self.sets),
        };
        let titles: Vec<String> = self.sets.iter().map(title).collect();
        numbered(titles.iter().map(String::as_str))
    }

    /// The index of the first set, passing over mages who have nothing to cast yet.
    pub fn usual_set(&self) -> usize {
        let is_unscripted = |set: &SourceSet| {
            let has_no_script = set.mages.iter().all(|mage| mage.script.is_empty());
            set.sources.is_empty() && !set.mages.is_empty() && has_no_script
        };
        let index = self.sets.iter().position(|set| !is_unscripted(set));
        index.unwrap_or(0)
    }

    /// The index of the set that `against` names, or else of the usual one.
    pub(crate) fn chosen_set(&self) -> Outcome<usize> {
        let Some(name) = &self.against else {
            return Ok(self.usual_set());
        };
        names::position("set", name, &self.set_names(), String::as_str)
            .map_err(|cause| Problem::at("against", cause))
    }

    /// The index among the army's names of the squad or commander in focus.
    pub(crate) fn focused(&self) -> Outcome<Option<usize>> {
        let Some(name) = &self.focus else {
            return Ok(None);
        };
        let index = names::position(
            "squad or commander",
            name,
            &self.army.names(),
            String::as_str,
        )
        .map_err(|cause| Problem::at("focus", cause))?;
        Ok(Some(index))
    }

    /// The precision if it names neither that nor trials. It is finer where sampling is quicker.
    pub fn usual_precision(&self) -> f64 {
        match self.simple {
            Some(_) if self.is_by_the_study() => Effort::DEFAULT_PRECISION,
            Some(_) => 0.5,
            None => ARMY_PRECISION,
        }
    }

    pub(crate) fn is_by_the_study(&self) -> bool {
        self.kernel_rules() == Rules::classic(self.rules)
    }

    pub(crate) fn budget(&self) -> Outcome<Budget> {
        let usual = self.usual_precision();
        if self.simple.is_some() && !self.is_by_the_study() {
            // It is sampled as an army is, so it gets the work of an army that asks for this precision.
            let precision = self.precision.or(self.trials.is_none().then_some(usual));
            return Budget::from_keys(self.trials, precision, ARMY_PRECISION);
        }
        Budget::from_keys(self.trials, self.precision, usual)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(Effort::DEFAULT_SEED)
    }
}
