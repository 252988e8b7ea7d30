//! Finds the mage whom a scenario asks about, and changes the scenario as advised.

use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::battles::limits::MOST_SETS;
use crate::dominions::armies::spec::army::numbered;
use crate::dominions::armies::spec::change::Change;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::Commander;
use crate::report::{Advice, MageIndex, NewScript, Side, Suggestion};

impl DominionsScenario {
    /// The names that `mage` may have in a fight.
    pub fn mage_names(&self) -> Vec<String> {
        let mages = self.mages_of(Side::Own).into_iter();
        mages.map(|(_, name)| name).collect()
    }

    /// The set in which mages are advised: the one that `against` names, or else the first with a mage.
    pub(in super::super) fn advised_set(&self) -> Outcome<usize> {
        match self.set_of_mage() {
            Some(set) if self.against.is_none() => Ok(set),
            Some(_) | None => self.chosen_set(),
        }
    }

    /// The mages of one side, with their names. The player's start with those of the advised set.
    pub(super) fn mages_of(&self, side: Side) -> Vec<(MageIndex, String)> {
        let army = self.army_of(side);
        let set = self.advised_set().unwrap_or(0);
        let of_set = self.sets.get(set).filter(|_| side == Side::Own);
        let of_set = of_set.map_or(&[][..], |set| &set.mages);
        let in_army =
            (0..army.commanders.len()).map(|commander| MageIndex::InArmy { side, commander });
        let in_set = (0..of_set.len()).map(|mage| MageIndex::InSet { set, mage });

        let army_names = army.commander_names();
        let set_names = of_set.iter().map(|mage| match mage.troop.name.trim() {
            "" => "Mage",
            name => name,
        });
        let names = numbered(army_names.iter().map(String::as_str).chain(set_names));
        let mut all: Vec<_> = in_army.chain(in_set).zip(names).collect();
        all.rotate_left(army.commanders.len());
        all.retain(|&(index, _)| {
            let commander = self.mage_at(index);
            matches!(index, MageIndex::InSet { .. }) || commander.is_some_and(Commander::has_magic)
        });
        all
    }

    /// The mage whom `mage` names, or else the first, if there is any.
    pub(super) fn advised_mage(&self) -> Outcome<Option<MageIndex>> {
        let mages = self.mages_of(Side::Own);
        let Some(name) = &self.mage else {
            return Ok(mages.first().map(|&(index, _)| index));
        };
        let found = names::find("mage", name, &mages, |(_, name)| name);
        found
            .map(|&(index, _)| Some(index))
            .map_err(|cause| Problem::at("mage", cause))
    }

    fn mage_at(&self, index: MageIndex) -> Option<&Commander> {
        match index {
            MageIndex::InSet { set, mage } => self.sets.get(set)?.mages.get(mage),
            MageIndex::InArmy { side, commander } => self.army_of(side).commanders.get(commander),
        }
    }

    fn mage_at_mut(&mut self, index: MageIndex) -> Option<&mut Commander> {
        match index {
            MageIndex::InSet { set, mage } => self.sets.get_mut(set)?.mages.get_mut(mage),
            MageIndex::InArmy { side, commander } => {
                // Until now one army may have stood for both.
                let own = self.caster.get_or_insert_with(|| self.army.clone());
                let army = match side {
                    Side::Own => own,
                    Side::Enemy => &mut self.army,
                };
                army.commanders.get_mut(commander)
            }
        }
    }

    /// Makes the change that a report on this scenario has suggested.
    pub fn take_advice(&mut self, advice: &Advice) {
        match &advice.change {
            Suggestion::Size(size) => self.resize_varied(*size),
            Suggestion::Scripts(scripts) => {
                // A set with no name goes by its scripts.
                let chosen = self.against.as_ref().and_then(|_| self.chosen_set().ok());
                scripts.iter().for_each(|script| self.take_script(script));
                if let Some(chosen) = chosen {
                    self.against = Some(self.set_names().swap_remove(chosen));
                }
            }
        }
    }

    /// Whether advice can be [compared](Self::compare_advice): a set can hold it, and there is room for another.
    pub fn can_compare(&self, advice: &Advice) -> bool {
        let Suggestion::Scripts(scripts) = &advice.change else {
            return false;
        };
        let fits_in_a_set = |script: &NewScript| match script.mage {
            MageIndex::InSet { .. } => true,
            MageIndex::InArmy { side, .. } => side == Side::Own && script.research.is_none(),
        };
        !scripts.is_empty() && scripts.iter().all(fits_in_a_set) && self.sets.len() < MOST_SETS
    }

    /// Adds a set in which the advice is taken, and leaves the mage's own set as it is.
    pub fn compare_advice(&mut self, advice: &Advice) {
        let (Suggestion::Scripts(scripts), true) = (&advice.change, self.can_compare(advice))
        else {
            return;
        };
        let before = self.clone();
        if self.sets.is_empty() {
            self.sets.push(SourceSet::default());
        }
        let mut copy = self.sets[self.advised_set().unwrap_or(0)].clone();
        copy.name.clear();
        let names = self.army_of(Side::Own).commander_names();
        for script in scripts {
            match script.mage {
                MageIndex::InSet { mage, .. } => copy
                    .mages
                    .get_mut(mage)
                    .into_iter()
                    .for_each(|mage| give_script(mage, script)),
                MageIndex::InArmy { commander, .. } => {
                    let change = |name| Change::script(name, script.spells.clone());
                    match self.change_of(&mut copy, commander) {
                        Some(change) => change.script = Some(script.spells.clone()),
                        None => copy.changes.extend(names.get(commander).map(change)),
                    }
                }
            }
        }
        self.sets.push(copy);
        self.follow_edit(&before);
    }

    /// What a set changes of the player's commander at an index.
    fn change_of<'s>(&self, set: &'s mut SourceSet, commander: usize) -> Option<&'s mut Change> {
        let names = self.army_of(Side::Own).commander_names();
        let name = names.get(commander)?;
        set.changes
            .iter_mut()
            .rfind(|change| names::same(&change.commander, name))
    }

    /// Gives a mage his script where the advised set finds it: a set that changes him holds his script too.
    fn take_script(&mut self, script: &NewScript) {
        if let MageIndex::InArmy {
            side: Side::Own,
            commander,
        } = script.mage
            && let Ok(index) = self.advised_set()
            && let Some(mut set) = self.sets.get(index).cloned()
            && let Some(change) = self.change_of(&mut set, commander)
        {
            change.script = Some(script.spells.clone());
            self.sets[index] = set;
            self.mage_at_mut(script.mage)
                .into_iter()
                .for_each(|mage| give_research(mage, script));
        } else if let Some(mage) = self.mage_at_mut(script.mage) {
            give_script(mage, script);
        }
    }
}

/// Gives a mage a script and the research for it. With an empty one he holds.
pub(super) fn give_script(mage: &mut Commander, script: &NewScript) {
    mage.script.clone_from(&script.spells);
    mage.holds = script.spells.is_empty();
    give_research(mage, script);
}

fn give_research(mage: &mut Commander, script: &NewScript) {
    if let (Some(research), Some((school, wanted))) = (&mut mage.research, script.research) {
        for (_, _, level) in research
            .entries()
            .into_iter()
            .filter(|entry| entry.1 == school)
        {
            *level = wanted.max(*level);
        }
    }
}
