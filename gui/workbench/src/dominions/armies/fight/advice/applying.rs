//! Finds the mage whom a scenario asks about, and changes the scenario as advised.

use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::battles::limits::MOST_SETS;
use crate::dominions::armies::spec::army::numbered;
use crate::dominions::armies::spec::scenario::DominionsScenario;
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
            commander.is_some_and(|one| one.troop.is_mage() || !one.levels().short().is_empty())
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

    pub(super) fn mage_at(&self, index: MageIndex) -> Option<&Commander> {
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
                scripts.iter().for_each(|script| self.give_script(script));
                if let Some(chosen) = chosen {
                    self.against = Some(self.set_names().swap_remove(chosen));
                }
            }
        }
    }

    /// Whether advice can be [compared](Self::compare_advice): it changes only a set's mages, and there is room for another set.
    pub fn can_compare(&self, advice: &Advice) -> bool {
        self.set_changed_by(advice).is_some() && self.sets.len() < MOST_SETS
    }

    /// Adds a set in which the advice is taken, and leaves the mage's own set as it is.
    pub fn compare_advice(&mut self, advice: &Advice) {
        let Some(set) = self
            .set_changed_by(advice)
            .filter(|_| self.can_compare(advice))
        else {
            return;
        };
        let mut advised = self.clone();
        advised.take_advice(advice);
        let mut copy = advised.sets.swap_remove(set);
        copy.name.clear();
        let before = self.clone();
        self.sets.push(copy);
        self.follow_edit(&before);
    }

    fn set_changed_by(&self, advice: &Advice) -> Option<usize> {
        let Suggestion::Scripts(scripts) = &advice.change else {
            return None;
        };
        let sets = scripts.iter().map(|script| match script.mage {
            MageIndex::InSet { set, .. } => Some(set).filter(|&set| set < self.sets.len()),
            MageIndex::InArmy { .. } => None,
        });
        sets.collect::<Option<Vec<usize>>>()?.pop()
    }

    pub(super) fn give_script(&mut self, script: &NewScript) {
        let Some(mage) = self.mage_at_mut(script.mage) else {
            return;
        };
        mage.script.clone_from(&script.spells);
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
}
