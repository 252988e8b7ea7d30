//! A mage's checked script: its spells' parts for a fight, or else sources in the rounds in which he casts them.

use super::spellbook::Spellbook;
use crate::base::limits::each;
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::rounds::{self, LAST_ROUND};
use crate::dominions::commander::{Commander, lack_in_words};
use crate::dominions::spell_card::SpellCard;
use itertools::Itertools;
use std::ops::RangeInclusive;
use wargauge_kernel::morale::full::{Cost, Rules, Source};

/// A mage whose script has been checked.
pub(crate) struct Script<'a> {
    mage: &'a Commander,
    script: Vec<&'a SpellCard>,
}

impl<'a> Script<'a> {
    pub(crate) fn new(mage: &'a Commander, book: &'a Spellbook) -> Outcome<Self> {
        mage.check()?;
        book.check_nation(&mage.nation)?;
        let script = each("script", &mage.script, |name| {
            let spell = book.find(name, |spell| mage.knows(spell))?;
            match mage.unknown_because(spell) {
                Some(reason) => Err(cannot_cast(mage, spell, &reason)),
                None => Ok(spell),
            }
        })?;
        let checked = Self { mage, script };
        if let Some((index, lack)) = mage.kernel_mage().fault(&checked.costs()) {
            let problem = cannot_cast(mage, checked.script[index], &lack_in_words(lack));
            return Err(problem.inside(format!("script[{index}]")));
        }
        Ok(checked)
    }

    /// Refuses a script of which nothing is simulated, since a set of it would seem to do nothing.
    pub(super) fn check_has_effect(&self) -> Outcome<()> {
        if !self.script.iter().any(|spell| spell.is_simulated())
            && let Some(caveat) = self.script.first().and_then(|spell| spell.caveat())
        {
            return Err(Problem::at("script[0]", caveat));
        }
        Ok(())
    }

    fn costs(&self) -> Vec<Cost> {
        self.script.iter().map(|spell| spell.cost()).collect()
    }

    /// For each round, the spell that he casts in it.
    pub(crate) fn schedule(&self) -> Vec<Option<&'a SpellCard>> {
        let costs = self.costs();
        let casts = self.mage.kernel_mage().casts(&costs);
        let rounds = casts.take(LAST_ROUND as usize + 1);
        rounds.map(|index| Some(self.script[index?])).collect()
    }

    /// Each effect of each spell, with the spell's name. They are not yet aimed.
    pub(crate) fn sources(&self, rules: Rules, on_target: f64) -> Outcome<Vec<(&'a str, Source)>> {
        let schedule = self.schedule();
        let mut all = Vec::new();
        for (index, &spell) in self
            .script
            .iter()
            .enumerate()
            .unique_by(|(_, spell)| &spell.name)
        {
            let is_cast =
                |round: &u32| schedule[*round as usize].is_some_and(|cast| cast.name == spell.name);
            let casts: Vec<RangeInclusive<u32>> = (0..=LAST_ROUND)
                .filter(is_cast)
                .map(|round| round..=round)
                .collect();
            let Some(first) = casts.first() else {
                continue;
            };
            for source in self.parts_of(index, rules)? {
                let timed = match source.squares() {
                    None => source.on_rounds(*first.start()..=LAST_ROUND),
                    Some(squares) => {
                        let may_miss = !spell.never_misses && squares != Source::BATTLEFIELD;
                        let cast =
                            rounds::limited(source, &casts).with_count(self.mage.troop.count);
                        if may_miss {
                            cast.with_accuracy(on_target)
                        } else {
                            cast
                        }
                    }
                };
                all.push((spell.name.as_str(), timed));
            }
        }
        Ok(all)
    }

    /// Each spell in order, with its parts as he casts it in a fight.
    pub(super) fn parts(&self, rules: Rules) -> Outcome<Vec<(SpellCard, Vec<Source>)>> {
        let steps = self.script.iter().enumerate();
        steps
            .map(|(step, &spell)| Ok((spell.clone(), self.parts_of(step, rules)?)))
            .collect()
    }

    fn parts_of(&self, step: usize, rules: Rules) -> Outcome<Vec<Source>> {
        let spell = self.script[step];
        let parts = spell.sources(rules, &self.mage.kernel_mage());
        parts.map_err(|problem| {
            Problem::at(
                format!("script[{step}]"),
                format!("{}: {}", spell.name, problem.cause),
            )
        })
    }

    /// What any answer leaves out about his spells.
    pub(super) fn caveats(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for spell in &self.script {
            warnings.extend(spell.caveat());
            if let Some(need) = &spell.requires {
                warnings.push(format!(
                    "{} needs {need}, which is taken to be so.",
                    spell.name
                ));
            }
        }
        warnings
    }

    /// The same against an enemy that stands, with the spells that do not reach it.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = self.caveats();
        for spell in self.script.iter().filter(|spell| !self.mage.reaches(spell)) {
            warnings.push(format!(
                "{} does not reach {} squares, so {} is taken to come closer.",
                spell.name,
                self.mage.distance,
                self.mage.title()
            ));
        }
        warnings
    }
}

fn cannot_cast(mage: &Commander, spell: &SpellCard, reason: &str) -> Problem {
    Problem::new(format!(
        "{} cannot cast {}: it {reason}",
        mage.title(),
        spell.name
    ))
}
