//! Makes a scenario's battles: its army under a set, with the casters' side where that matters.

use super::caveats;
use super::checked::{CheckedBattle, CheckedSource};
use super::group::Group;
use super::limits;
use super::script::Script;
use super::spellbook::Spellbook;
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::rounds::LAST_ROUND;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::Commander;
use crate::report::Scale;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Field;
use wargauge_kernel::morale::full::{Rules, Switch};

const ENEMY_IS_SILENT: &str = "An enemy that stands casts nothing, so its scripts are not used.";
const FIGURES_OF_DOM6: &str = "Damage, and what spells cost, follow Dominions 6. Units from the table of Dominions 5 have no armour until you give them their protection.";

/// A scenario whose own keys have been checked, and the spells that it knows.
pub(crate) struct Setup<'a> {
    pub(crate) scenario: &'a DominionsScenario,
    pub(crate) book: &'a Spellbook,
    pub(crate) on_target: f64,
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
        let on_target = scenario
            .on_target
            .unwrap_or(DominionsScenario::USUAL_ON_TARGET);
        Ok(Self {
            scenario,
            book,
            on_target: within("on_target", on_target, 0.0..=1.0)?,
        })
    }

    /// What is assumed about mages, if there are any.
    pub(crate) fn assumed(&self) -> Option<String> {
        if !self.scenario.has_casters() {
            return None;
        }
        Some(format!(
            "Assumed: a mage casts once a round, and {} of a cast lands unless it never misses.",
            Scale::Share.tick(self.on_target)
        ))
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
        // Faults of the armies are placed at them, and not at a set.
        self.own_army_casts_on(&mut self.bare(rules)?)?;
        self.own_army(rules)?;
        let battles = each("sets", &self.scenario.sets, |set| self.battle(set, rules))?;
        let labelled = battles.into_iter().zip(self.scenario.set_names());
        Ok(labelled
            .map(|(battle, name)| battle.labelled(name))
            .collect())
    }

    fn bare(&self, rules: Rules) -> Outcome<CheckedBattle> {
        let army = &self.scenario.army;
        let mut battle = CheckedBattle::unblessed(self.scenario, army, rules, "army")?;
        let is_prayed_for = battle.bless(army, self.scenario.rules);
        battle.warnings = caveats::of_blessing("Enemy", army, &battle, is_prayed_for);
        Ok(battle)
    }

    /// The caster's army with nothing cast on it. Unless it is given, it is like the other.
    pub(crate) fn own_army(&self, rules: Rules) -> Outcome<CheckedBattle> {
        let army = self.scenario.caster.as_ref().unwrap_or(&self.scenario.army);
        CheckedBattle::new(self.scenario, army, rules, "caster")
    }

    /// The army under a set.
    pub(crate) fn battle(&self, set: &SourceSet, rules: Rules) -> Outcome<CheckedBattle> {
        let mut battle = self.bare(rules)?.labelled(set.title());
        battle.add_plain_sources(&set.sources)?;

        self.own_army_casts_on(&mut battle)?;
        let mut enemy_commanders = self.scenario.army.commanders.iter();
        if enemy_commanders.any(|commander| !commander.script.is_empty()) {
            battle.warnings.push(ENEMY_IS_SILENT.to_owned());
        }
        let has_mages = !set.mages.is_empty() || self.scenario.own_casters().next().is_some();
        let mut casters = self.casters(set, rules)?;
        let first_mage = casters.groups.len() - set.mages.len();
        for (index, mage) in set.mages.iter().enumerate() {
            Script::new(mage, self.book)
                .and_then(|script| script.check_has_effect())
                .and_then(|()| self.add_mage(&mut battle, mage, first_mage + index))
                .map_err(|problem| problem.inside(format!("mages[{index}]")))?;
        }
        battle.check_sources()?;
        battle.counts_dead = battle.has_damage();
        if rules.game() == Game::Dom5 && (battle.has_damage() || has_mages) {
            battle.warnings.push(FIGURES_OF_DOM6.to_owned());
        }

        casters.sources = battle
            .sources
            .iter()
            .filter_map(CheckedSource::own_side)
            .collect();
        let has_enchantment = battle
            .sources
            .iter()
            .any(|checked| checked.source.squares().is_none());
        let may_end = has_mages || (has_enchantment && rules.has(Switch::EnchantmentsEnd));
        if may_end && casters.is_in_danger() {
            battle.casters = Some(Box::new(casters));
        }
        Ok(battle)
    }

    /// The casters' side, with nothing cast on it yet. Its last commanders are the mages.
    fn casters(&self, set: &SourceSet, rules: Rules) -> Outcome<CheckedBattle> {
        let mut side = self.own_army(rules)?;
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
        })?;
        side.groups.extend(mages);
        Ok(side)
    }

    /// Adds the spells of the commanders of the player's army.
    fn own_army_casts_on(&self, battle: &mut CheckedBattle) -> Outcome<()> {
        for (index, commander) in self.scenario.own_casters() {
            self.add_mage(battle, commander, index)
                .map_err(|problem| problem.inside(format!("caster.commanders[{index}]")))?;
        }
        Ok(())
    }

    /// Adds the spells of the mage who has this index on the casters' side.
    fn add_mage(&self, battle: &mut CheckedBattle, mage: &Commander, index: usize) -> Outcome<()> {
        let script = Script::new(mage, self.book)?;
        let target = mage
            .target
            .as_ref()
            .map(|name| battle.target(name))
            .transpose()?;
        battle.warnings.extend(script.warnings());
        battle
            .warnings
            .extend(caveats::of_unit(&mage.title(), &mage.troop.left_out));
        for (name, source) in script.sources(battle.rules, self.on_target)? {
            let is_enchantment = source.squares().is_none();
            if is_enchantment && battle.source_names().contains(&name) {
                battle.warnings.push(format!(
                    "Enchantments do not stack, so only the first {name} counts."
                ));
                continue;
            }
            let mut checked = CheckedSource::new(name, source.cast_by(index));
            checked.source = checked.source.aimed_anywhere();
            if let Some(target) = target.filter(|_| checked.source.is_aimed_anywhere()) {
                checked.source = checked.source.aimed_at(target);
            }
            battle.sources.push(checked);
        }
        Ok(())
    }
}
