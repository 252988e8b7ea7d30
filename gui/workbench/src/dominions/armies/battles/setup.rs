//! Makes a scenario's battles: its army under a set, with the casters' side where that matters.

use super::caveats;
use super::checked::{CheckedBattle, CheckedSource};
use super::group::{Group, add_copies};
use super::limits;
use super::mages::{self, FieldMage};
use super::magic::Magic;
use super::repertoire::Manner;
use super::script::Script;
use super::spellbook::Spellbook;
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::rounds::LAST_ROUND;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::set::SourceSet;
use crate::report::Scale;
use itertools::Itertools;
use std::sync::Arc;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Field;
use wargauge_kernel::morale::full::{Rules, Switch};

const ENEMY_IS_SILENT: &str = "An enemy that stands casts nothing, so its scripts are not used.";
const NO_FIELD: &str = "Only Dominions 6, with up to 2,000 units and 200 squads and commanders a side, is played on a field. Here a spell does only its damage and its fear, at once and never to a mount, and slaves share no fatigue.";
const NO_CASTER_TO_END: &str = "Beside spells that do more than fear, an enchantment with no mage lasts the whole battle. Give it to a mage to have it end with him.";
const FIGURES_OF_DOM6: &str = "Damage, and what spells cost, follow Dominions 6. Units from the table of Dominions 5 have no armour until you give them their protection.";

/// A scenario whose own keys have been checked, and the spells that it knows.
pub(crate) struct Setup<'a> {
    pub(crate) scenario: &'a DominionsScenario,
    pub(crate) book: &'a Spellbook,
    on_target: Option<f64>,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(scenario: &'a DominionsScenario, book: &'a Spellbook) -> Outcome<Self> {
        limits::check_lists(scenario)?;
        let last_round = if scenario.fight {
            Field::MAX_ROUNDS as u32
        } else {
            LAST_ROUND
        };
        within("round", scenario.round, 0..=last_round)?;
        within("chance", scenario.chance, 0.01..=0.999)?;
        within("caster_deaths", scenario.caster_deaths, 0.0..=1.0)?;
        scenario.budget()?;
        if scenario.model.is_some() && scenario.switches.is_some() {
            return Err(Problem::at(
                "switches",
                "give either a model or switches, not both",
            ));
        }
        let on_target = (scenario.on_target).map(|share| within("on_target", share, 0.0..=1.0));
        Ok(Self {
            scenario,
            book,
            on_target: on_target.transpose()?,
        })
    }

    /// What is assumed about mages against an army that stands, if there are any.
    pub(crate) fn assumed(&self) -> Option<String> {
        let scenario = self.scenario;
        let lands = |share: f64| {
            format!(
                "{} of a cast lands unless it never misses",
                Scale::Share.tick(share)
            )
        };
        let fits = scenario.sets.iter().all(|set| self.fits_a_field(set));
        scenario.has_casters().then(|| match self.on_target {
            _ if !fits => format!("Assumed: a mage casts once a round, and {}.", lands(self.share_that_lands())),
            Some(share) => format!("Assumed: {}, in place of scatter.", lands(share)),
            None => "Assumed: the army stands still, and spells scatter by each mage's precision and distance.".to_owned(),
        })
    }

    /// The share of a mage's cast that lands where there is no field.
    fn share_that_lands(&self) -> f64 {
        self.on_target.unwrap_or(DominionsScenario::USUAL_ON_TARGET)
    }

    fn fits_a_field(&self, set: &SourceSet) -> bool {
        let (scenario, nobody) = (self.scenario, Army::default());
        scenario.rules == Game::Dom6
            && limits::check_on_field(&scenario.army, &[]).is_ok()
            && limits::check_on_field(scenario.caster.as_ref().unwrap_or(&nobody), &set.mages)
                .is_ok()
    }

    /// The spells that mages pass over, under any set, each at its place.
    pub(crate) fn faults(&self) -> Outcome<Vec<Problem>> {
        let scenario = self.scenario;
        let mut faults = Vec::new();
        for (index, set) in scenario
            .sets
            .iter()
            .enumerate()
            .filter(|_| scenario.passes_over_faults)
        {
            let mages = FieldMage::all(scenario, set, &format!("sets[{index}]"))?;
            let scripts = mages::scripts(&mages, self.book, scenario.kernel_rules())?;
            faults.extend(mages::faults(&mages, &scripts));
        }
        Ok(faults
            .into_iter()
            .unique_by(|fault| fault.place.clone())
            .collect())
    }

    /// The scripts of some mages. A spell that one cannot cast is an error, unless the scenario passes over those.
    pub(super) fn scripts<'m>(
        &'m self,
        mages: &'m [FieldMage],
        rules: Rules,
    ) -> Outcome<Vec<Script<'m>>> {
        let scripts = mages::scripts(mages, self.book, rules)?;
        match mages::faults(mages, &scripts).into_iter().next() {
            Some(fault) if !self.scenario.passes_over_faults => Err(fault),
            Some(_) | None => Ok(scripts),
        }
    }

    /// One battle for each set, and then again under the classic rules if they are overlaid.
    pub(crate) fn battles(&self) -> Outcome<Vec<CheckedBattle>> {
        let scenario = self.scenario;
        within("round", scenario.round, 0..=LAST_ROUND)?;
        let mut battles = self.under_each_set(scenario.kernel_rules())?;
        if scenario.overlay_classic {
            for mut battle in self.under_each_set(Rules::classic(scenario.rules))? {
                battle.label += ", classic rules";
                battles.push(battle);
            }
        }
        // Curves on one chart must count the same thing.
        let counts_dead = battles.iter().any(|battle| battle.counts_dead);
        for battle in &mut battles {
            battle.counts_dead = counts_dead;
        }
        scenario.focused()?;
        Ok(battles)
    }

    fn under_each_set(&self, rules: Rules) -> Outcome<Vec<CheckedBattle>> {
        let sets = self.scenario.sets.iter().zip(self.scenario.set_names());
        let battles = sets.enumerate().map(|(index, (set, name))| {
            Ok(self
                .battle_at(set, &format!("sets[{index}]"), rules)?
                .labelled(name))
        });
        battles.collect()
    }

    /// The caster's army under a set's changes, with nothing cast on it. Unless it is given, it is like the other.
    pub(crate) fn own_army(&self, set: &SourceSet, rules: Rules) -> Outcome<CheckedBattle> {
        let army = self.scenario.own_army_under(set)?;
        CheckedBattle::new(self.scenario, &army, rules, "caster")
    }

    /// The army under a set, which need not be one of the scenario's.
    pub(crate) fn battle(&self, set: &SourceSet, rules: Rules) -> Outcome<CheckedBattle> {
        self.battle_at(set, "set", rules)
    }

    fn battle_at(&self, set: &SourceSet, key: &str, rules: Rules) -> Outcome<CheckedBattle> {
        let scenario = self.scenario;
        let in_set = |problem: Problem| problem.inside(key);
        let mut battle =
            CheckedBattle::new(scenario, &scenario.army, rules, "army")?.labelled(set.title());
        battle.warnings = caveats::of_blessing("Enemy", &battle, false);
        let mut mages = FieldMage::all(scenario, set, key)?;
        let mut casters = self.casters(set, key, rules)?;
        battle.add_plain_sources(&set.sources).map_err(in_set)?;
        casters.sources = battle
            .sources
            .iter()
            .filter_map(CheckedSource::own_side)
            .collect();
        let may_enchantment_end = rules.has(Switch::EnchantmentsEnd)
            && (battle.sources.iter()).any(|checked| checked.source.squares().is_none());

        let first_of_set = casters.groups.len() - set.mages.len();
        let mut on_field = casters.clone();
        add_copies(&mut on_field.groups, first_of_set, &set.mages);
        for mage in &mut mages {
            mage.take_place([&on_field.groups, &battle.groups], first_of_set)?;
        }
        let scripts = self.scripts(&mages, rules)?;
        let needs_a_field =
            battle.has_more_than_fear() || scripts.iter().any(Script::needs_a_field);
        let is_on_field = needs_a_field && self.fits_a_field(set);
        let share = if is_on_field {
            self.on_target.unwrap_or(1.0)
        } else {
            self.share_that_lands()
        };
        for (mage, script) in mages.iter().zip(&scripts) {
            add_spells(&mut battle, mage, script, share)
                .map_err(|problem| problem.inside(&mage.place))?;
        }
        let has_mages = !set.mages.is_empty()
            || scripts
                .iter()
                .any(|script| !script.steps.is_empty() || !script.openings.is_empty());
        let mut enemy_commanders = scenario.army.commanders.iter();
        let notes = [
            (
                enemy_commanders.any(|commander| !commander.script.is_empty()),
                ENEMY_IS_SILENT,
            ),
            (
                rules.game() == Game::Dom5 && (battle.has_damage() || has_mages),
                FIGURES_OF_DOM6,
            ),
            (needs_a_field && !is_on_field, NO_FIELD),
            (
                is_on_field && may_enchantment_end && casters.is_in_danger(),
                NO_CASTER_TO_END,
            ),
        ];
        let notes = notes.into_iter().filter(|&(is_so, _)| is_so);
        battle
            .warnings
            .extend(notes.map(|(_, note)| note.to_owned()));
        battle.counts_dead = battle.has_more_than_fear();

        if is_on_field && has_mages {
            let manner = Manner {
                rules,
                may_choose: false,
                on_target: self.on_target,
            };
            battle.magic = Some(Arc::new(Magic::new(&mages, &scripts, self.book, manner)?));
            battle.casters = Some(Box::new(on_field));
        } else if is_on_field {
            battle.stand_on_a_field_if_needed();
        } else {
            casters.sources = battle
                .sources
                .iter()
                .filter_map(CheckedSource::own_side)
                .collect();
            if (has_mages || may_enchantment_end) && casters.is_in_danger() {
                battle.casters = Some(Box::new(casters));
            }
        }
        battle.check_sources().map_err(in_set)?;
        Ok(battle)
    }

    /// The casters' side, with nothing cast on it yet. Its last commanders are the set's mages, one for each count.
    fn casters(&self, set: &SourceSet, key: &str, rules: Rules) -> Outcome<CheckedBattle> {
        let mut side = self.own_army(set, rules)?;
        side.commander_death_rate = self.scenario.caster_deaths;
        if set.mages.is_empty() {
            return Ok(side);
        }
        if self.scenario.caster.is_none() {
            side.disband();
        }
        // The mages lead the troops only if nobody else does, and then without any limit.
        let leads = !side.groups.iter().any(Group::is_commander);
        side.rules = rules.with(
            Switch::LeadershipLimits,
            !leads && rules.has(Switch::LeadershipLimits),
        );
        let mages = each("mages", &set.mages, |mage| {
            Group::of_sets_mage(mage, leads, rules.game())
        });
        side.groups
            .extend(mages.map_err(|problem| problem.inside(key))?);
        Ok(side)
    }
}

/// Adds a mage's spells as sources, of whose casts this share lands.
fn add_spells(
    battle: &mut CheckedBattle,
    mage: &FieldMage,
    script: &Script<'_>,
    on_target: f64,
) -> Outcome<()> {
    let commander = &mage.commander;
    let target = commander
        .target
        .as_ref()
        .map(|name| battle.target(name))
        .transpose()?;
    battle.warnings.extend(script.caveats());
    battle.warnings.extend(script.out_of_range());
    if !script.steps.is_empty() {
        let left_out = caveats::of_unit(&commander.title(), &commander.troop.left_out);
        battle.warnings.extend(left_out);
    }
    let earlier = battle.sources.len();
    for (name, source) in script.sources(on_target)? {
        let is_enchantment = source.squares().is_none();
        if is_enchantment
            && battle.sources[..earlier]
                .iter()
                .any(|other| other.name == name)
        {
            battle.warnings.push(format!(
                "Enchantments do not stack, so only the first {name} counts."
            ));
            continue;
        }
        let mut checked = CheckedSource::new(name, source.cast_by(mage.groups[0]));
        checked.is_of_a_mage = true;
        checked.source = checked.source.aimed_anywhere();
        if let Some(target) = target.filter(|_| checked.source.is_aimed_anywhere()) {
            checked.source = checked.source.aimed_at(target);
        }
        battle.sources.push(checked);
    }
    Ok(())
}
