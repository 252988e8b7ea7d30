//! Mages' scripts, checked together, since one mage's spells may let another cast his.

use super::spellbook::Spellbook;
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::rounds::{self, LAST_ROUND};
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::commander::{Commander, lack_in_words};
use crate::dominions::spell_card::SpellCard;
use crate::report::Side;
use itertools::Itertools;
use std::ops::RangeInclusive;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::{Caster, Casting};
use wargauge_kernel::morale::full::{Buff, Buffs, Cost, HitEffect, Mage, Rules, Source};

/// What makes the master and the slaves of a communion, a sabbath and a chorus.
pub(crate) const CIRCLES: [(Buff, Buff); 3] = [
    (Buff::CommunionMaster, Buff::CommunionSlave),
    (Buff::SabbathMaster, Buff::SabbathSlave),
    (Buff::ChorusMaster, Buff::ChorusSlave),
];

/// What the other mages on a field may do for one.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Help {
    /// The buffs that their spells lay on his whole army.
    buffs: Buffs,
    /// The slaves of each of the [`CIRCLES`] on his side.
    slaves: [u32; 3],
}

impl Help {
    /// The slaves of a mage who has these buffs.
    fn slaves_of(self, own: Buffs) -> u32 {
        let mut circles = CIRCLES.iter().zip(self.slaves);
        let led = circles.find(|((master, _), _)| own.has(*master));
        led.map_or(0, |(_, slaves)| slaves)
    }

    /// A mage with all of it, and with these buffs of his own.
    pub(super) fn boosted(self, mage: &Commander, own: Buffs) -> Mage {
        let buffs = own.and(self.buffs).iter();
        let buffs = buffs.filter(|&buff| buff != Buff::Feebleminded).collect();
        mage.kernel_mage().boosted(buffs, self.slaves_of(own))
    }
}

/// A spell that a mage is to cast.
pub(crate) struct Step<'a> {
    /// Its index in the script as that was written.
    index: usize,
    pub(super) spell: &'a SpellCard,
    /// Its parts, for telling whom it reaches and which buffs it gives.
    parts: Vec<Source>,
}

impl<'a> Step<'a> {
    pub(crate) fn new(spell: &'a SpellCard, mage: &Commander, rules: Rules) -> Outcome<Self> {
        let weakest = mage.kernel_mage_at(spell.path, spell.level);
        Ok(Self {
            index: 0,
            spell,
            parts: parts_of(spell, &weakest, &mut ArmouryBuilder::new(rules))?,
        })
    }

    fn casting(&self, mage: &Commander) -> Casting<'_> {
        self.spell.casting(&mage.kernel_mage(), &self.parts)
    }

    pub(crate) fn buffs_on_caster(&self, mage: &Commander) -> Buffs {
        self.casting(mage).buffs_on_caster()
    }

    /// The buffs that it lays on a whole army: its caster's, or the other.
    fn buffs_on_army(&self, is_own: bool) -> Buffs {
        let reaches = |part: &&Source| {
            matches!(part.squares(), None | Some(Source::BATTLEFIELD))
                && (part.strikes_both_sides() || part.is_for_friends() == is_own)
        };
        let parts = self.parts.iter().filter(reaches);
        parts.map(Source::buffs).fold(Buffs::NONE, Buffs::and)
    }
}

/// The parts of a spell as a mage casts it. What it summons goes into the armoury.
pub(crate) fn parts_of(
    spell: &SpellCard,
    mage: &Mage,
    armoury: &mut ArmouryBuilder,
) -> Outcome<Vec<Source>> {
    let parts = spell.parts(mage, armoury);
    parts.map_err(|problem| Problem::new(format!("{}: {}", spell.name, problem.cause)))
}

/// Whether a source touches nothing but morale, so that it needs no field.
pub(super) fn is_of_morale(source: &Source) -> bool {
    source.effects().iter().all(|effect| {
        matches!(
            effect,
            HitEffect::Shake(_) | HitEffect::Hearten | HitEffect::Wound
        )
    })
}

/// A mage, and those spells of his script that he can cast.
pub(crate) struct Script<'a> {
    pub(super) mage: &'a Commander,
    rules: Rules,
    pub(super) steps: Vec<Step<'a>>,
    /// What his items cast as the battle begins.
    pub(super) openings: Vec<Step<'a>>,
    pub(super) help: Help,
    /// Why he cannot cast each of the rest, by its index.
    faults: Vec<(usize, String)>,
}

impl<'a> Script<'a> {
    /// The script of a mage who has no help, and who must be able to cast all of it.
    pub(crate) fn new(mage: &'a Commander, book: &'a Spellbook) -> Outcome<Self> {
        let mut alone = [Self::look_up(mage, book, Rules::full(Game::Dom6))?];
        Self::settle(&mut alone, &[Side::Own]);
        let [script] = alone;
        let fault = script.faults().next();
        fault.map_or(Ok(script), Err)
    }

    /// Finds his spells, and drops those that his nation lacks. His paths are [not yet checked](Self::settle).
    pub(super) fn look_up(mage: &'a Commander, book: &'a Spellbook, rules: Rules) -> Outcome<Self> {
        mage.check()?;
        book.check_nation(&mage.nation)?;
        let openings = mage.opening_spells.iter();
        let mut script = Self {
            mage,
            rules,
            steps: Vec::new(),
            openings: openings
                .map(|spell| Step::new(spell, mage, rules))
                .try_collect()?,
            help: Help::default(),
            faults: Vec::new(),
        };
        for (index, name) in mage.script.iter().enumerate().filter(|_| !mage.holds) {
            let is_his = |spell: &SpellCard| mage.unknown_because(spell).is_none();
            let found = book.find(name, |spell| mage.knows(spell));
            let found = match found {
                Ok(spell) if !is_his(spell) => book.find(name, is_his),
                found => found,
            };
            let step = found.and_then(|spell| match mage.unknown_because(spell) {
                Some(reason) => Err(Problem::new(cannot_cast(mage, spell, &reason))),
                None => Step::new(spell, mage, rules),
            });
            match step {
                Ok(step) => script.steps.push(Step { index, ..step }),
                Err(problem) => script.faults.push((index, problem.cause)),
            }
        }
        Ok(script)
    }

    /// Finds a fault in a script of which nothing is simulated, since a set of it would seem to do nothing.
    pub(super) fn require_an_effect(&mut self) {
        if !self.steps.iter().any(|step| step.spell.is_simulated()) {
            let steps = self.steps.drain(..);
            self.faults
                .extend(steps.filter_map(|step| Some((step.index, step.spell.caveat()?))));
        }
    }

    /// Drops each spell that its mage could not cast when its turn came, with all the help of the others.
    pub(super) fn settle(scripts: &mut [Self], sides: &[Side]) {
        // A dropped spell may have been another's help.
        let mut has_dropped = true;
        while std::mem::take(&mut has_dropped) {
            let gifts = scripts.iter().map(Self::gifts).collect_vec();
            for (own, script) in scripts.iter_mut().enumerate() {
                script.help = Help::default();
                for (other, [to_friends, to_enemies]) in gifts.iter().enumerate() {
                    let is_friend = sides[other] == sides[own];
                    let gift = if is_friend { to_friends } else { to_enemies };
                    if other != own {
                        script.help.buffs = script.help.buffs.and(gift.buffs);
                        for (sum, more) in script.help.slaves.iter_mut().zip(gift.slaves) {
                            *sum += more;
                        }
                    }
                }
                has_dropped |= script.drop_first_fault();
            }
        }
    }

    /// What he and his like do for their friends, and for their enemies.
    fn gifts(&self) -> [Help; 2] {
        let own = self.own_buffs(self.steps.len());
        [true, false].map(|is_own| Help {
            buffs: (self.openings.iter().chain(&self.steps))
                .map(|step| step.buffs_on_army(is_own))
                .fold(Buffs::NONE, Buffs::and),
            slaves: CIRCLES
                .map(|(_, slave)| self.mage.troop.count * u32::from(is_own && own.has(slave))),
        })
    }

    fn drop_first_fault(&mut self) -> bool {
        let mage = self.mage;
        let [script, openings] = [&self.steps, &self.openings]
            .map(|steps| steps.iter().map(|step| step.casting(mage)).collect_vec());
        let caster = Caster::new(0, mage.kernel_mage(), &script)
            .opening_with(&openings)
            .starting_with(mage.starting_buffs());
        let slaves = self.help.slaves_of(self.own_buffs(self.steps.len()));
        let boons = self.help.buffs.without(Buffs::of(Buff::Feebleminded));
        let Some((step, lack)) = caster.fault(boons, slaves) else {
            return false;
        };
        let step = self.steps.remove(step);
        let cause = cannot_cast(mage, step.spell, &lack_in_words(lack));
        self.faults.push((step.index, cause));
        true
    }

    /// The buffs that he has given himself after so many steps.
    pub(super) fn own_buffs(&self, steps: usize) -> Buffs {
        (self.openings.iter().chain(&self.steps[..steps]))
            .map(|step| step.buffs_on_caster(self.mage))
            .fold(self.mage.starting_buffs(), Buffs::and)
    }

    /// The spells that he cannot cast, in order, each at its place.
    pub(super) fn faults(&self) -> impl Iterator<Item = Problem> {
        let faults = self.faults.iter().sorted();
        faults.map(|(index, cause)| Problem::at(format!("script[{index}]"), cause))
    }

    /// Whether he casts anything but enchantments of fear.
    pub(super) fn needs_a_field(&self) -> bool {
        let mut parts = self.steps.iter().flat_map(|step| &step.parts);
        !self.openings.is_empty()
            || parts.any(|part| part.squares().is_some() || !is_of_morale(part))
    }

    /// The mage with his boosts after so many steps.
    fn mage_after(&self, steps: usize) -> Mage {
        self.help.boosted(self.mage, self.own_buffs(steps))
    }

    /// For each round, the spell that he casts in it if each takes one round and he has every boost at once.
    pub(crate) fn schedule(&self) -> Vec<Option<&'a SpellCard>> {
        let costs: Vec<Cost> = self.steps.iter().map(|step| step.spell.cost()).collect();
        let casts = self.mage_after(self.steps.len()).casts(&costs);
        let rounds = casts.take(LAST_ROUND as usize + 1);
        rounds.map(|step| Some(self.steps[step?].spell)).collect()
    }

    /// Each effect of each spell on the enemy by that schedule, with the spell's name. They are not yet aimed.
    pub(super) fn sources(&self, on_target: f64) -> Outcome<Vec<(&'a str, Source)>> {
        let schedule = self.schedule();
        let mut armoury = ArmouryBuilder::new(self.rules);
        let mut all = Vec::new();
        let steps = self.steps.iter().enumerate();
        for (done, &Step { index, spell, .. }) in steps.unique_by(|(_, step)| &step.spell.name) {
            let is_cast =
                |round: &u32| schedule[*round as usize].is_some_and(|cast| cast.name == spell.name);
            let casts: Vec<RangeInclusive<u32>> = (0..=LAST_ROUND)
                .filter(is_cast)
                .map(|round| round..=round)
                .collect();
            let Some(first) = casts.first() else {
                continue;
            };
            let parts = parts_of(spell, &self.mage_after(done), &mut armoury)
                .map_err(|problem| problem.inside(format!("script[{index}]")))?;
            let reaches_them = |part: &Source| {
                !part.is_for_friends() || part.squares().is_none() && part.strikes_both_sides()
            };
            for source in parts.into_iter().filter(reaches_them) {
                let timed = match source.squares() {
                    None => source.on_rounds(*first.start()..=LAST_ROUND),
                    Some(_) => rounds::limited(landing(spell, source, on_target), &casts)
                        .with_count(self.mage.troop.count),
                };
                all.push((spell.name.as_str(), timed));
            }
        }
        Ok(all)
    }

    /// What any answer leaves out about his spells.
    pub(super) fn caveats(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for Step { spell, .. } in self.openings.iter().chain(&self.steps) {
            warnings.extend(spell.caveat());
            if let Some(need) = &spell.requires {
                warnings.push(format!(
                    "{} needs {need}, which is taken to be so.",
                    spell.name
                ));
            }
        }
        let passed_over = self.faults().map(|fault| {
            let cause = fault.cause.trim_end_matches('.');
            format!("A spell is left out of a script: {cause}.")
        });
        warnings.extend(passed_over);
        warnings
    }

    /// The spells that do not reach an enemy that stands, in sentences.
    pub(super) fn out_of_range(&self) -> impl Iterator<Item = String> {
        let falls_short = |step: &&Step<'_>| {
            let is_for_them = step
                .parts
                .first()
                .is_some_and(|part| !part.is_for_friends());
            is_for_them && !self.mage.reaches(step.spell)
        };
        self.steps.iter().filter(falls_short).map(|step| {
            format!(
                "{} does not reach {} squares, so {} is taken to come closer.",
                step.spell.name,
                self.mage.distance,
                self.mage.title()
            )
        })
    }
}

/// A part of a spell of which a share lands, if it is one that can miss.
pub(super) fn landing(spell: &SpellCard, part: Source, on_target: f64) -> Source {
    let is_aimed = !matches!(part.squares(), None | Some(Source::BATTLEFIELD));
    if is_aimed && !spell.never_misses && !part.is_for_friends() {
        part.with_accuracy(on_target)
    } else {
        part
    }
}

fn cannot_cast(mage: &Commander, spell: &SpellCard, reason: &str) -> String {
    format!("{} cannot cast {}: it {reason}", mage.title(), spell.name)
}
