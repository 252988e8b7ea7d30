//! Makes a scenario stand on its own, so that nothing afterwards looks anything up.

use super::limits;
use super::spellbook::Spellbook;
use crate::base::limits::each;
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::{Army, SquadSpec};
use crate::dominions::armies::spec::change::Change;
use crate::dominions::armies::spec::keeping::filled;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::Commander;
use crate::dominions::data::Arsenal;
use crate::dominions::item::Item;

impl Spellbook {
    /// The scenario as it is solved: every unit has all its keys, every commander has his items
    /// on and knows his nation, and there is one set at least.
    pub(crate) fn resolve(&self, scenario: &DominionsScenario) -> Outcome<DominionsScenario> {
        limits::check_lists(scenario)?;
        let resolver = Resolver {
            arsenal: Arsenal::new(scenario.rules, &self.games),
            own_items: &scenario.items,
            fight: scenario.fight,
        };
        if scenario.fight && scenario.has_open_troops() {
            resolver.arsenal.check_weapons()?;
        }
        resolver
            .scenario(scenario)
            .map_err(|problem| self.with_missing_tables(problem))
    }

    /// A unit or an item may be unknown only because its table is not where the scenario says.
    fn with_missing_tables(&self, mut problem: Problem) -> Problem {
        if !self.missing_tables.is_empty() {
            let missing = names::listed(&self.missing_tables);
            problem.cause += &format!(" (of the tables, {missing} could not be found)");
        }
        problem
    }
}

impl DominionsScenario {
    /// A commander as he takes the field for a nation: with all his keys, and his items on.
    pub fn fielded(
        &self,
        commander: &Commander,
        nation: &str,
        arsenal: Arsenal<'_>,
    ) -> Outcome<Commander> {
        let own_items = &self.items;
        Resolver {
            arsenal,
            own_items,
            fight: self.fight,
        }
        .commander(commander, nation)
    }
}

struct Resolver<'a> {
    arsenal: Arsenal<'a>,
    own_items: &'a [Item],
    fight: bool,
}

impl Resolver<'_> {
    fn scenario(&self, scenario: &DominionsScenario) -> Outcome<DominionsScenario> {
        let army = |key: &str, army: &Army| self.army(army).map_err(|problem| problem.inside(key));
        let caster = scenario.caster.as_ref();
        let own_nation = caster.map_or("", |army| &army.nation);
        let mut resolved = DominionsScenario {
            army: army("army", &scenario.army)?,
            caster: caster.map(|own| army("caster", own)).transpose()?,
            sets: each("sets", &scenario.sets, |set| self.set(set, own_nation))?,
            items: Vec::new(),
            ..scenario.clone()
        };
        let own = caster.zip(resolved.caster.as_ref());
        for (index, set) in resolved.sets.iter_mut().enumerate() {
            set.changes = each("changes", &set.changes, |change| self.change(change, own))
                .map_err(|problem| problem.inside(format!("sets[{index}]")))?;
        }
        if resolved.sets.is_empty() {
            resolved.sets.push(SourceSet::default());
        }
        Ok(resolved)
    }

    fn set(&self, set: &SourceSet, nation: &str) -> Outcome<SourceSet> {
        Ok(SourceSet {
            mages: each("mages", &set.mages, |mage| self.commander(mage, nation))?,
            ..set.clone()
        })
    }

    /// `own` is the player's army as it was given, and as it has been resolved.
    fn change(&self, change: &Change, own: Option<(&Army, &Army)>) -> Outcome<Change> {
        let (given, resolved) = own.ok_or_else(|| {
            Problem::new("changes a commander of your army (caster), which is not given")
        })?;
        let commander = &given.commanders[resolved.commander_index(&change.commander)?];
        let mut change = change.clone();
        if let Some(items) = change.items.clone() {
            let with_items = Commander {
                items,
                ..commander.clone()
            };
            change.equipped = Some(Box::new(self.commander(&with_items, &given.nation)?));
        }
        Ok(change)
    }

    fn army(&self, army: &Army) -> Outcome<Army> {
        Ok(Army {
            commanders: each("commanders", &army.commanders, |commander| {
                self.commander(commander, &army.nation)
            })?,
            squads: each("squads", &army.squads, |squad| {
                Ok(SquadSpec {
                    units: each("units", &squad.units, |troop| {
                        filled(troop, self.arsenal, self.fight)
                    })?,
                    ..squad.clone()
                })
            })?,
            ..army.clone()
        })
    }

    fn commander(&self, commander: &Commander, nation: &str) -> Outcome<Commander> {
        let mut whole = commander.clone();
        whole.fill_in(filled(&commander.troop, self.arsenal, self.fight)?);
        if whole.nation.is_empty() {
            nation.clone_into(&mut whole.nation);
        }
        let equipped = self
            .arsenal
            .equipped(&whole.troop, &whole.items, self.own_items)?;
        Ok(whole.wearing(equipped))
    }
}
