//! Who casts under a set, and where each of them is written in the scenario.

use super::group::Group;
use super::script::Script;
use super::spellbook::Spellbook;
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::Commander;
use crate::report::Side;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Blessing, Rules, Trait};

/// The list that a mage is in, and his index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// Among the commanders of the player's army.
    Own(usize),
    /// Among those of the enemy's.
    Enemy(usize),
    /// Among the mages of the set.
    OfSet(usize),
}

/// One or more like commanders who have magic.
#[derive(Clone)]
pub(crate) struct FieldMage {
    pub(crate) side: Side,
    pub(crate) seat: Seat,
    /// His index on the field, and those of his copies.
    pub(crate) groups: Vec<usize>,
    pub(crate) commander: Commander,
    /// The index on the field of the squad that he aims at.
    pub(super) target: Option<usize>,
    /// His key in the file, and that of whatever gives him his script.
    pub(super) place: String,
    place_of_script: String,
}

impl FieldMage {
    /// The mages under the set that is found under `set_key`. They are not yet [placed](Self::take_place).
    pub(super) fn all(
        scenario: &DominionsScenario,
        set: &SourceSet,
        set_key: &str,
    ) -> Outcome<Vec<Self>> {
        let own = scenario
            .own_army_under(set)
            .map_err(|problem| problem.inside(set_key))?;
        let own_key = if scenario.caster.is_some() {
            "caster"
        } else {
            "army"
        };
        let mut all = Vec::new();
        if scenario.fight || scenario.caster.is_some() {
            let key = format!("{own_key}.commanders");
            all.extend(Self::among(&own.commanders, &own, &key, Seat::Own));
        }
        for (index, change) in set.changes.iter().enumerate() {
            let seat = Seat::Own(own.commander_index(&change.commander)?);
            let changed = all.iter_mut().find(|mage| mage.seat == seat);
            if let Some(mage) = changed.filter(|_| change.script.is_some()) {
                mage.place_of_script = format!("{set_key}.changes[{index}]");
            }
        }
        let key = format!("{set_key}.mages");
        all.extend(Self::among(&set.mages, &own, &key, Seat::OfSet));
        if scenario.fight {
            let enemy = &scenario.army;
            all.extend(Self::among(
                &enemy.commanders,
                enemy,
                "army.commanders",
                Seat::Enemy,
            ));
        }
        Ok(all)
    }

    /// Those with magic among some commanders, who fight for this army and are found under `key`.
    fn among(
        commanders: &[Commander],
        army: &Army,
        key: &str,
        seat: fn(usize) -> Seat,
    ) -> Vec<Self> {
        let mut mages = Vec::new();
        for (index, commander) in commanders.iter().enumerate() {
            let seat = seat(index);
            if !commander.has_magic() && !matches!(seat, Seat::OfSet(_)) {
                continue;
            }
            let mut commander = commander.clone();
            if commander.troop.traits.contains(&Trait::Blessed) {
                let more = Blessing::penetration(&army.blessing);
                commander.penetration = commander.penetration.saturating_add(more);
            }
            mages.push(Self {
                side: match seat {
                    Seat::Own(_) | Seat::OfSet(_) => Side::Own,
                    Seat::Enemy(_) => Side::Enemy,
                },
                seat,
                groups: Vec::new(),
                commander,
                target: None,
                place: format!("{key}[{index}]"),
                place_of_script: format!("{key}[{index}]"),
            });
        }
        mages
    }

    /// Finds him and his target among the groups of both armies. The set's mages start at `first_of_set`.
    pub(super) fn take_place(&mut self, armies: [&[Group]; 2], first_of_set: usize) -> Outcome<()> {
        let firsts = [0, armies[0].len()];
        let (own, other) = (self.side.index(), 1 - self.side.index());
        let original = match self.seat {
            Seat::Own(index) | Seat::Enemy(index) => index,
            Seat::OfSet(index) => first_of_set + index,
        };
        self.groups = (armies[own].iter().enumerate())
            .filter(|&(index, group)| group.copy_of.unwrap_or(index) == original)
            .map(|(index, _)| firsts[own] + index)
            .collect();
        if let Some(name) = &self.commander.target {
            let index = names::position("squad or commander", name, armies[other], |group| {
                &group.name
            })
            .map_err(|cause| Problem::at("target", cause).inside(&self.place))?;
            self.target = Some(firsts[other] + index);
        }
        Ok(())
    }

    /// The spells of his script that he cannot cast, each at its place in the file.
    pub(super) fn faults(&self, script: &Script<'_>) -> Vec<Problem> {
        let placed = |fault: Problem| fault.inside(&self.place_of_script);
        script.faults().map(placed).collect()
    }
}

/// The script of each mage, without the spells that he cannot cast.
pub(super) fn scripts<'a>(
    mages: &'a [FieldMage],
    book: &'a Spellbook,
    rules: Rules,
) -> Outcome<Vec<Script<'a>>> {
    let mut scripts = Vec::new();
    for mage in mages {
        let mut script = Script::look_up(&mage.commander, book, rules)
            .map_err(|problem| problem.inside(&mage.place))?;
        if matches!(mage.seat, Seat::OfSet(_)) {
            script.require_an_effect();
        }
        scripts.push(script);
    }
    Script::settle(
        &mut scripts,
        &mages.iter().map(|mage| mage.side).collect_vec(),
    );
    Ok(scripts)
}

/// The spells that they cannot cast, each at its place in the file.
pub(super) fn faults(mages: &[FieldMage], scripts: &[Script<'_>]) -> Vec<Problem> {
    let pairs = mages.iter().zip(scripts);
    pairs
        .flat_map(|(mage, script)| mage.faults(script))
        .collect()
}
