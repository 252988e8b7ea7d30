//! All that one mage may cast on a field, at every level that he may reach.

use super::script::{self, CIRCLES, Help, Script, Step};
use super::spellbook::Spellbook;
use crate::base::Outcome;
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::commander::Commander;
use crate::dominions::spell_card::SpellCard;
use itertools::Itertools;
use std::cmp::Reverse;
use wargauge_kernel::morale::full::field::{Caster, Casting};
use wargauge_kernel::morale::full::{Buff, Buffs, Mage, Rules, Source};

/// How mages cast on one field.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) rules: Rules,
    /// Whether one with no script chooses for himself.
    pub(super) may_choose: bool,
    /// The share of a cast that lands, in place of scatter.
    pub(super) on_target: Option<f64>,
}

/// One spell of one mage.
#[derive(Clone)]
struct Learned {
    spell: SpellCard,
    /// The mage and the spell's parts for each level from the one that it needs, or else for his only level.
    versions: Vec<(Mage, Vec<Source>)>,
    /// The index of the version that he starts with.
    first: usize,
}

impl Learned {
    /// `strongest` is the mage with every boost that he may get.
    fn new(
        spell: &SpellCard,
        mage: &Commander,
        strongest: &Mage,
        manner: Manner,
        armoury: &mut ArmouryBuilder,
    ) -> Outcome<Self> {
        let own = mage.levels().of(spell.path).max(spell.level);
        let highest = strongest.levels().of(spell.path).max(own);
        let lowest = if highest > own { spell.level } else { own };
        let versions = (lowest..=highest).map(|level| {
            let mage = mage.kernel_mage_at(spell.path, level);
            let mut parts = script::parts_of(spell, &mage, armoury)?;
            if let Some(share) = manner.on_target {
                for part in &mut parts {
                    *part = script::landing(spell, *part, share);
                }
            }
            Ok((mage, parts))
        });
        Ok(Self {
            spell: spell.clone(),
            versions: versions.collect::<Outcome<_>>()?,
            first: (own - lowest).into(),
        })
    }
}

#[derive(Clone)]
pub(super) struct Repertoire {
    /// His script, his openings and the spells that he chooses among.
    lists: [Vec<Learned>; 3],
    /// The help that it was made for.
    pub(super) help: Help,
    never_scatters: bool,
}

impl Repertoire {
    pub(super) fn new(
        script: &Script<'_>,
        book: &Spellbook,
        manner: Manner,
        armoury: &mut ArmouryBuilder,
    ) -> Outcome<Self> {
        let mage = script.mage;
        let mut buffs = script.own_buffs(script.steps.len());
        let mut choices = Vec::new();
        if manner.may_choose && mage.chooses() {
            // His own boosts may bring more spells within his reach.
            let at_first = choices_of(script, buffs, book, manner.rules);
            let boosts = at_first.iter().map(|step| step.buffs_on_caster(mage));
            buffs = boosts.fold(buffs, Buffs::and);
            choices = choices_of(script, buffs, book, manner.rules);
        }
        let strongest = script.help.boosted(mage, buffs);
        let mut learn =
            |step: &Step<'_>| Learned::new(step.spell, mage, &strongest, manner, armoury);
        Ok(Self {
            lists: [
                script.steps.iter().map(&mut learn).try_collect()?,
                script.openings.iter().map(&mut learn).try_collect()?,
                choices.iter().flat_map(&mut learn).collect(),
            ],
            help: script.help,
            never_scatters: manner.on_target.is_some(),
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lists.iter().all(Vec::is_empty)
    }

    pub(super) fn grants(&self, buff: Buff) -> bool {
        let versions = self
            .lists
            .iter()
            .flatten()
            .flat_map(|learned| &learned.versions);
        let mut parts = versions.flat_map(|(_, parts)| parts);
        parts.any(|part| part.buffs().has(buff))
    }

    /// The spell that the kernel means by a number.
    pub(super) fn spell(&self, number: usize) -> Option<&SpellCard> {
        let firsts = [0, Mage::MAX_SCRIPT, Mage::MAX_SCRIPT + Caster::MAX_OPENINGS];
        let mut lists = self.lists.iter().zip(firsts).rev();
        let (list, first) = lists.find(|&(_, first)| first <= number)?;
        list.get(number - first).map(|learned| &learned.spell)
    }

    /// The same without the spells of these names.
    pub(super) fn without(&self, names: &[&str]) -> Self {
        let mut rest = self.clone();
        for list in &mut rest.lists {
            list.retain(|learned| !names.contains(&learned.spell.name.as_str()));
        }
        rest
    }

    /// Every version of every spell, in the kernel's form.
    pub(super) fn versions(&self) -> Vec<Vec<Casting<'_>>> {
        let all = self.lists.iter().flatten().map(|learned| {
            let versions = learned.versions.iter().map(|(mage, parts)| {
                let casting = learned.spell.casting(mage, parts);
                if self.never_scatters {
                    casting.with_precision(Casting::NEVER_MISSES)
                } else {
                    casting
                }
            });
            versions.collect()
        });
        all.collect()
    }

    /// Every spell with its [versions](Self::versions).
    pub(super) fn castings<'a>(&self, versions: &'a [Vec<Casting<'a>>]) -> Vec<Casting<'a>> {
        let all = self.lists.iter().flatten().zip(versions);
        all.map(|(learned, versions)| match versions[..] {
            [only] => only,
            _ => versions[learned.first].with_extra_levels(versions),
        })
        .collect()
    }

    /// The commander at an index of the field, with these [castings](Self::castings).
    pub(super) fn caster<'a>(
        &self,
        group: usize,
        mage: &Commander,
        castings: &'a [Casting<'a>],
    ) -> Caster<'a> {
        let (script, rest) = castings.split_at(self.lists[0].len());
        let (openings, known) = rest.split_at(self.lists[1].len());
        Caster::new(group, mage.kernel_mage(), script)
            .opening_with(openings)
            .knowing(known)
            .starting_with(mage.starting_buffs())
            .singing(mage.troop.spellsinger)
            .with_haste(mage.troop.fast_casting)
            .at_distance(mage.distance.try_into().unwrap_or(u8::MAX))
    }
}

/// The spells that a mage with no script chooses among, once he has given himself these buffs.
/// Where they are too many, those of the least research are dropped.
fn choices_of<'a>(
    script: &Script<'_>,
    buffs: Buffs,
    book: &'a Spellbook,
    rules: Rules,
) -> Vec<Step<'a>> {
    let mage = script.mage;
    let strongest = script.help.boosted(mage, buffs);
    let spells = book.those(|spell| {
        let cost = spell.cost();
        strongest.lack(&cost).is_none()
            && strongest.gems_for(&cost) == 0
            && spell.is_simulated()
            && spell.is_chosen_at(script.mage.levels().of(spell.path))
            && !spell.is_enchantment()
            && spell.requires.is_none()
            && mage.unknown_because(spell).is_none()
    });
    let joins_a_circle = |step: &Step<'_>| {
        let buffs = step.buffs_on_caster(mage);
        let mut circles = CIRCLES.iter();
        circles.any(|&(master, slave)| buffs.has(master) || buffs.has(slave))
    };
    (spells.into_iter())
        .sorted_by_key(|spell| Reverse(spell.research))
        .flat_map(|spell| Step::new(spell, mage, rules))
        .filter(|step| !joins_a_circle(step))
        .take(Caster::MAX_KNOWN)
        .collect()
}
