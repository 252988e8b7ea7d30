//! Versions of one battle that differ only in what some mages cast.

use super::applying::give_script;
use crate::base::{Outcome, Problem};
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::battles::mages::Seat;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::fight::racing::{Entrant, Racer};
use crate::dominions::armies::fight::trials::Sampler;
use crate::dominions::armies::reports::best::{MOST_RANKED, too_many_spells, why_not_simulated};
use crate::dominions::armies::reports::ranking::Unranked;
use crate::dominions::commander::{Commander, lack_in_words};
use crate::dominions::spell_card::SpellCard;
use crate::question::Work;
use crate::question::budget::Budget;
use crate::report::{MageIndex, NewScript, Side};
use rayon::prelude::*;
use std::borrow::Cow;
use wargauge_kernel::morale::full::Path;
use wargauge_kernel::morale::full::field::Caster;

/// The precision of the first places, in points, unless the scenario has its own.
const USUAL_PRECISION: f64 = 2.0;

/// The battle with some scripts changed.
#[derive(Clone)]
pub(super) struct Tryout {
    /// What it goes by in a ranking.
    pub(super) name: String,
    /// The mage whom it is about.
    pub(super) mage: MageIndex,
    /// The changes, with his last. An empty script has a mage hold.
    pub(super) scripts: Vec<NewScript>,
    pub(super) field: CheckedField,
}

impl Tryout {
    /// The spells that it gives the mage.
    pub(super) fn spells(&self) -> &[String] {
        self.scripts.last().map_or(&[], |script| &script.spells)
    }

    /// The scripts that it gives to other mages.
    pub(super) fn of_others(&self) -> &[NewScript] {
        self.scripts.split_last().map_or(&[], |(_, others)| others)
    }

    pub(super) fn entrant(&self) -> Entrant<'_> {
        Entrant {
            field: &self.field,
            class: None,
        }
    }
}

/// A script that needs no research.
pub(super) fn scripted(mage: MageIndex, spells: &[impl ToString]) -> NewScript {
    NewScript {
        mage,
        spells: spells.iter().map(ToString::to_string).collect(),
        research: None,
    }
}

/// Makes the versions of a battle.
pub(super) struct Tryouts<'a> {
    pub(super) setup: &'a Setup<'a>,
    /// The battle that they are versions of.
    pub(super) field: CheckedField,
    pub(super) work: &'a Work,
}

impl<'a> Tryouts<'a> {
    pub(super) fn new(setup: &'a Setup<'a>, work: &'a Work) -> Outcome<Self> {
        let field = setup.field(setup.scenario.advised_set()?)?;
        Ok(Self { setup, field, work })
    }

    /// A racer for one side, whose races will take so many shares of the usual work.
    pub(super) fn racer(&self, side: Side, shares: f64) -> Outcome<Racer<'a>> {
        let scenario = self.setup.scenario;
        let sampler = Sampler {
            budget: Budget::from_keys(scenario.trials, scenario.precision, USUAL_PRECISION)?,
            seed: scenario.seed(),
            work: self.work,
            is_paired: true,
        };
        Ok(Racer::new(sampler, &self.field, side, shares))
    }

    /// His index among the field's mages.
    fn index_of(&self, mage: MageIndex) -> Outcome<usize> {
        let seat = match mage {
            MageIndex::InSet { mage, .. } => Seat::OfSet(mage),
            MageIndex::InArmy {
                side: Side::Own,
                commander,
            } => Seat::Own(commander),
            MageIndex::InArmy {
                side: Side::Enemy,
                commander,
            } => Seat::Enemy(commander),
        };
        let index = self.field.mages().iter().position(|mage| mage.seat == seat);
        index.ok_or_else(|| Problem::at("mage", "has no magic in this set"))
    }

    /// A mage, with his items on.
    pub(super) fn commander(&self, mage: MageIndex) -> Outcome<&Commander> {
        Ok(&self.field.mages()[self.index_of(mage)?].commander)
    }

    /// His index among the field's squads and commanders. Of several like him, it is the first's.
    pub(super) fn group(&self, mage: MageIndex) -> Outcome<usize> {
        Ok(self.field.mages()[self.index_of(mage)?].groups[0])
    }

    /// The mages of one side.
    pub(super) fn mages(&self, side: Side) -> Vec<MageIndex> {
        let named = self.setup.scenario.mages_of(side).into_iter();
        named
            .map(|(mage, _)| mage)
            .filter(|&mage| self.index_of(mage).is_ok())
            .collect()
    }

    fn recast(&self, field: &CheckedField, script: &NewScript) -> Outcome<CheckedField> {
        field.recast(self.setup.book, self.index_of(script.mage)?, |mage| {
            give_script(mage, script)
        })
    }

    /// The battle in which a mage has a script and others have theirs, if all can cast them.
    pub(super) fn with(&self, others: &[NewScript], own: NewScript) -> Outcome<Tryout> {
        self.work.go_on()?;
        let (name, mage) = (own.spells.join(", "), own.mage);
        let mut field = Cow::Borrowed(&self.field);
        for script in others {
            field = Cow::Owned(self.recast(&field, script)?);
        }
        Ok(Tryout {
            name,
            mage,
            field: self.recast(&field, &own)?,
            scripts: [others, &[own]].concat(),
        })
    }

    /// The battle in which he casts nothing.
    pub(super) fn holding(&self, mage: MageIndex) -> Outcome<Tryout> {
        self.with(&[], scripted(mage, &[""; 0]))
    }

    /// The battle as it is, to compare with others about a mage.
    pub(super) fn as_now(&self, mage: MageIndex) -> Tryout {
        Tryout {
            name: "As now".to_owned(),
            mage,
            scripts: Vec::new(),
            field: self.field.clone(),
        }
    }

    /// The spells of a mage's nation and research in paths that he has, the cheapest first. His levels may be too low for them.
    pub(super) fn spells_of(&self, mage: &Commander) -> Outcome<Vec<&'a SpellCard>> {
        let levels = mage.levels();
        let mut spells = self.setup.book.those(|spell| {
            let needs = spell.needs();
            let has_paths = Path::ALL
                .iter()
                .all(|&path| needs.of(path) == 0 || levels.of(path) > 0);
            has_paths && mage.unknown_because(spell).is_none()
        });
        if spells.len() > MOST_RANKED {
            return Err(too_many_spells());
        }
        spells.sort_by_key(|spell| (spell.gems, spell.fatigue));
        Ok(spells)
    }

    /// The spells that a mage could reach with every boost.
    pub(super) fn within_reach(&self, mage: MageIndex) -> Outcome<Vec<&'a SpellCard>> {
        Ok(self
            .field
            .within_reach(self.setup.book, self.index_of(mage)?))
    }

    /// A version for each spell that a mage can cast, as his whole script, and why others that he knows have none.
    pub(super) fn single_spells(
        &self,
        mage: MageIndex,
    ) -> Outcome<(Vec<Tryout>, Vec<Unranked<'a>>)> {
        let commander = self.commander(mage)?;
        let tried = self.spells_of(commander)?.into_par_iter().map(|spell| {
            let tryout = match why_not_simulated(spell) {
                Some(reason) => Err(reason),
                None => self
                    .with(&[], scripted(mage, &[&spell.name]))
                    .map_err(|problem| {
                        let lack = commander.kernel_mage().lack(&spell.cost());
                        lack.map_or(problem.cause, |lack| format!("It {}", lack_in_words(lack)))
                    }),
            };
            (spell, tryout)
        });
        let (mut ranked, mut unranked) = (Vec::new(), Vec::new());
        for (spell, tryout) in tried.collect::<Vec<_>>() {
            match tryout {
                Ok(tryout) => ranked.push(tryout),
                Err(reason) if commander.knows(spell) => unranked.push(Unranked {
                    name: &spell.name,
                    reason,
                }),
                Err(_) => {}
            }
        }
        self.work.go_on()?;
        Unranked::sort(&mut unranked);
        Ok((ranked, unranked))
    }

    /// Those of some scripts that can be cast, each after the scripts of other mages that go with it.
    pub(super) fn those_castable(
        &self,
        plans: Vec<(Vec<NewScript>, NewScript)>,
    ) -> Outcome<Vec<Tryout>> {
        let tried = plans
            .into_par_iter()
            .filter_map(|(others, own)| self.with(&others, own).ok());
        let tried = tried.collect();
        self.work.go_on()?;
        Ok(tried)
    }

    /// Reads something of a version's mage as the kernel has him, if he casts.
    pub(super) fn read_caster<T>(
        &self,
        tryout: &Tryout,
        read: impl FnOnce(&Caster<'_>) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let group = self.group(tryout.mage)?;
        tryout.field.with_kernel(|kernel| {
            let mut casters = kernel.casters().iter();
            Ok(casters
                .find(|caster| caster.squad() == group)
                .and_then(read))
        })
    }

    /// The spell that a mage means by a name.
    pub(super) fn card(&self, mage: MageIndex, name: &str) -> Outcome<&'a SpellCard> {
        let mut commander = self.commander(mage)?.clone();
        commander.research = None;
        self.setup
            .book
            .find(name, |spell| commander.unknown_because(spell).is_none())
    }
}
