//! The mages of one field with all that they may cast, and the armoury that their summons are in.

use super::mages::{self, FieldMage};
use super::repertoire::{Manner, Repertoire};
use super::script::{Script, Step};
use super::spellbook::Spellbook;
use crate::base::Outcome;
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::commander::Commander;
use crate::dominions::spell_card::SpellCard;
use crate::report::Side;
use itertools::{Itertools, izip};
use std::sync::Arc;
use wargauge_kernel::morale::full::field::Caster;
use wargauge_kernel::morale::full::{Buff, Buffs, Lack};

#[derive(Clone)]
pub(super) struct Magic {
    pub(super) mages: Vec<FieldMage>,
    /// One for each mage.
    repertoires: Vec<Arc<Repertoire>>,
    pub(super) armoury: ArmouryBuilder,
    manner: Manner,
}

impl Magic {
    /// No mages.
    pub(super) fn none(manner: Manner) -> Self {
        Self {
            mages: Vec::new(),
            repertoires: Vec::new(),
            armoury: ArmouryBuilder::new(manner.rules),
            manner,
        }
    }

    /// Mages who have taken their places, and their scripts.
    pub(super) fn new(
        mages: &[FieldMage],
        scripts: &[Script<'_>],
        book: &Spellbook,
        manner: Manner,
    ) -> Outcome<Self> {
        let mut magic = Self::none(manner);
        for (mage, script) in mages.iter().zip(scripts) {
            let repertoire = Repertoire::new(script, book, manner, &mut magic.armoury)
                .map_err(|problem| problem.inside(&mage.place))?;
            magic.repertoires.push(Arc::new(repertoire));
            magic.mages.push(mage.clone());
        }
        Ok(magic)
    }

    /// Changes the mage at an index, who must be able to cast all of his script. Any other passes
    /// over the spells that he can no longer cast.
    pub(super) fn recast(
        &mut self,
        book: &Spellbook,
        index: usize,
        change: impl FnOnce(&mut Commander),
    ) -> Outcome<()> {
        change(&mut self.mages[index].commander);
        let scripts = mages::scripts(&self.mages, book, self.manner.rules)?;
        let faults = self.mages[index].faults(&scripts[index]);
        if let Some(fault) = faults.into_iter().next() {
            return Err(fault);
        }
        for (other, (script, own)) in scripts.iter().zip(&mut self.repertoires).enumerate() {
            if other == index || script.help != own.help {
                *own = Arc::new(Repertoire::new(
                    script,
                    book,
                    self.manner,
                    &mut self.armoury,
                )?);
            }
        }
        Ok(())
    }

    /// The spells of his nation and research whose paths the mage at an index could reach, with every boost that he
    /// can cast, the help of the others and a spare gem.
    pub(super) fn within_reach<'b>(&self, book: &'b Spellbook, index: usize) -> Vec<&'b SpellCard> {
        let (mage, help) = (&self.mages[index].commander, self.repertoires[index].help);
        let mut buffs = mage.starting_buffs();
        loop {
            let strongest = help.boosted(mage, buffs);
            let spells = book.those(|spell| {
                !matches!(strongest.lack(&spell.cost()), Some(Lack::Level { .. }))
                    && mage.unknown_because(spell).is_none()
            });
            let more = (spells.iter())
                .filter(|spell| strongest.lack(&spell.cost()).is_none())
                .flat_map(|spell| Step::new(spell, mage, self.manner.rules))
                .map(|step| step.buffs_on_caster(mage))
                .fold(buffs, Buffs::and);
            if std::mem::replace(&mut buffs, more) == more {
                return spells;
            }
        }
    }

    /// The same without the spells of these names.
    pub(super) fn without(&self, names: &[&str]) -> Self {
        let rest = self
            .repertoires
            .iter()
            .map(|own| Arc::new(own.without(names)));
        Self {
            repertoires: rest.collect(),
            ..self.clone()
        }
    }

    /// Those who have anything to cast.
    pub(super) fn casting(&self) -> impl Iterator<Item = &FieldMage> {
        let pairs = self.mages.iter().zip(&self.repertoires);
        pairs
            .filter(|(_, own)| !own.is_empty())
            .map(|(mage, _)| mage)
    }

    /// Whether any mage of a side may cast a blessing.
    pub(super) fn blesses(&self, side: Side) -> bool {
        let mut pairs = self.mages.iter().zip(&self.repertoires);
        pairs.any(|(mage, own)| mage.side == side && own.grants(Buff::Blessed))
    }

    /// The spell that the kernel means by a number, for the commander at an index of the field.
    pub(super) fn spell(&self, group: usize, number: usize) -> Option<&SpellCard> {
        let index = (self.mages.iter()).position(|mage| mage.groups.contains(&group))?;
        self.repertoires[index].spell(number)
    }

    /// Lends the mages out in the kernel's form.
    pub(super) fn lend<T>(&self, borrower: impl FnOnce(&[Caster<'_>]) -> T) -> T {
        let versions = self
            .repertoires
            .iter()
            .map(|own| own.versions())
            .collect_vec();
        let castings = (self.repertoires.iter().zip(&versions))
            .map(|(own, versions)| own.castings(versions))
            .collect_vec();
        let mut casters = Vec::new();
        for (mage, own, castings) in izip!(&self.mages, &self.repertoires, &castings) {
            // One who holds is a caster too, so that a battle with him differs only by what he would have cast.
            casters.extend(mage.groups.iter().map(|&group| {
                own.caster(group, &mage.commander, castings)
                    .aiming_at(mage.target)
            }));
        }
        borrower(&casters)
    }
}
