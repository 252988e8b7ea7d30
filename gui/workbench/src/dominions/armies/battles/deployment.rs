//! Makes a scenario's fights: both armies under a set, armed, led and blessed.

use super::checked::{CheckedBattle, CheckedSource};
use super::field::{CheckedCaster, CheckedField};
use super::group::{Group, add_copies};
use super::script::Script;
use super::setup::Setup;
use super::{caveats, leadership, limits};
use crate::base::limits::each;
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::commander::Commander;
use itertools::Itertools;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Assumptions;
use wargauge_kernel::morale::full::{Blessing, Trait};

const NO_WEAPONS: &str = "Dominions 5 has no weapon tables, so its armies cannot fight. Choose Dominions 6, or let the enemy stand";

/// One army while it is made ready.
struct Side<'a> {
    /// Whose it is, to start a sentence.
    owner: &'static str,
    spec: &'a Army,
    battle: CheckedBattle,
    /// The key in the file of each group that is no copy, by its index, and its spec if it is a commander.
    origins: Vec<Origin<'a>>,
}

struct Origin<'a> {
    group: usize,
    place: String,
    commander: Option<&'a Commander>,
}

impl Setup<'_> {
    /// One fight for each set.
    pub(crate) fn fields(&self) -> Outcome<Vec<CheckedField>> {
        (0..self.scenario.sets.len())
            .map(|set| self.field(set))
            .collect()
    }

    /// The fight under the set at an index.
    pub(crate) fn field(&self, index: usize) -> Outcome<CheckedField> {
        let scenario = self.scenario;
        if scenario.rules == Game::Dom5 {
            return Err(Problem::at("fight", NO_WEAPONS));
        }
        let set = &scenario.sets[index];
        let set_key = format!("sets[{index}]");
        let (own_spec, own_key) = match &scenario.caster {
            Some(own) => (own, "caster"),
            None => (&scenario.army, "army"),
        };
        let mut enemy = self.side("Enemy", &scenario.army, &[], "army")?;
        let mut own = self.side("Your", own_spec, &set.mages, own_key)?;
        own.take_in(&set.mages, &set_key, scenario.rules)?;
        let mut warnings = caveats::of_keys(scenario, set);
        warnings.extend(
            add_sources(set, &mut own, &mut enemy).map_err(|problem| problem.inside(&set_key))?,
        );

        let mut armoury = ArmouryBuilder::new(scenario.kernel_rules());
        let mut casters = Vec::new();
        let mut unit_warnings = Vec::new();
        let mut first_group = 0;
        for side in [&mut own, &mut enemy] {
            warnings.extend(leadership::warnings_of(&side.battle, Some(side.owner))?);
            leadership::share_out(&mut side.battle, side.spec.commanders.len());
            unit_warnings.extend(side.bless(scenario.rules));
            side.arm(&mut armoury)?;
            casters.extend(self.casters_of(side, first_group, &mut warnings)?);
            unit_warnings.extend(caveats::of_units(&side.battle));
            first_group += side.battle.groups.len();
        }
        let switched = scenario.assumptions.iter();
        let mut field = CheckedField {
            label: scenario.set_names().swap_remove(index),
            sides: [own.battle, enemy.battle],
            assumptions: switched.fold(Assumptions::USUAL, |all, &one| all.with(one, true)),
            warnings: Vec::new(),
            unit_warnings: unit_warnings.into_iter().unique().collect(),
            armoury,
            casters,
            is_player_defending: scenario.defends,
        };
        warnings.extend(caveats::of_orders(&field)?);
        warnings.extend(field.unit_warnings.iter().cloned());
        field.warnings = warnings.into_iter().unique().collect();
        Ok(field)
    }

    /// An army, found under `key`, that these mages are to join.
    fn side<'a>(
        &self,
        owner: &'static str,
        spec: &'a Army,
        mages: &[Commander],
        key: &str,
    ) -> Outcome<Side<'a>> {
        let battle =
            CheckedBattle::unblessed(self.scenario, spec, self.scenario.kernel_rules(), key)?;
        limits::check_on_field(spec, mages).map_err(|problem| problem.inside(key))?;
        let commanders = spec.commanders.iter().enumerate();
        let commanders = commanders
            .map(|(index, commander)| (format!("{key}.commanders[{index}]"), Some(commander)));
        let squads = (0..spec.squads.len()).map(|index| (format!("{key}.squads[{index}]"), None));
        let origins = commanders.chain(squads).enumerate();
        Ok(Side {
            owner,
            spec,
            battle,
            origins: origins
                .map(|(group, (place, commander))| Origin {
                    group,
                    place,
                    commander,
                })
                .collect(),
        })
    }

    /// The casters of a side whose groups start at an index of the field.
    fn casters_of(
        &self,
        side: &Side<'_>,
        first_group: usize,
        warnings: &mut Vec<String>,
    ) -> Outcome<Vec<CheckedCaster>> {
        let mut casters = Vec::new();
        let mut idle = Vec::new();
        for origin in &side.origins {
            let Some(commander) = origin.commander else {
                continue;
            };
            if commander.script.is_empty() {
                idle.extend(commander.troop.is_mage().then(|| commander.title()));
                continue;
            }
            let groups = &side.battle.groups;
            let mut commander = commander.clone();
            if groups[origin.group].units[0].is(Trait::Blessed) {
                let more = Blessing::penetration(&side.spec.blessing);
                commander.penetration = commander.penetration.saturating_add(more);
            }
            let placed = |problem: Problem| problem.inside(&origin.place);
            let script = Script::new(&commander, self.book).map_err(placed)?;
            if origin.group >= side.spec.commanders.len() {
                script.check_has_effect().map_err(placed)?;
            }
            warnings.extend(script.caveats());
            let spells = script.parts(side.battle.rules).map_err(placed)?;
            let is_he = |&index: &usize| groups[index].copy_of.unwrap_or(index) == origin.group;
            casters.extend((0..groups.len()).filter(is_he).map(|index| CheckedCaster {
                group: first_group + index,
                mage: commander.kernel_mage(),
                script: spells.clone(),
            }));
        }
        warnings.extend(caveats::of_idle_mages(side.owner, idle));
        Ok(casters)
    }
}

impl<'a> Side<'a> {
    /// Adds the mages of the set that is found under `key`.
    fn take_in(&mut self, mages: &'a [Commander], key: &str, game: Game) -> Outcome<()> {
        let groups = &mut self.battle.groups;
        let first = groups.len();
        let leads = self.spec.commanders.is_empty();
        let joining = each("mages", mages, |mage| {
            Group::of_sets_mage(mage, leads, game)
        });
        groups.extend(joining.map_err(|problem| problem.inside(key))?);
        add_copies(groups, first, mages);
        self.origins
            .extend(mages.iter().enumerate().map(|(index, mage)| Origin {
                group: first + index,
                place: format!("{key}.mages[{index}]"),
                commander: Some(mage),
            }));
        Ok(())
    }

    /// Blesses whom the army's priests and those of the set can, and says what that assumes and leaves out.
    fn bless(&mut self, game: Game) -> Vec<String> {
        let is_prayed_for = self.battle.bless(self.spec, game);
        caveats::of_blessing(self.owner, self.spec, &self.battle, is_prayed_for)
    }

    /// Gives each unit its weapons, its mount and its shapes, by their indices in the armoury.
    fn arm(&mut self, armoury: &mut ArmouryBuilder) -> Outcome<()> {
        let groups = &mut self.battle.groups;
        for origin in &self.origins {
            let group = &mut groups[origin.group];
            for (index, (troop, unit)) in group.troops.iter().zip(&mut group.units).enumerate() {
                let place = || match origin.commander {
                    Some(_) => origin.place.clone(),
                    None => format!("{}.units[{index}]", origin.place),
                };
                *unit = armoury
                    .add(troop, &self.spec.blessing)
                    .map_err(|problem| problem.inside(place()))?;
            }
        }
        for index in 0..groups.len() {
            if let Some(original) = groups[index].copy_of {
                groups[index].units = groups[original].units.clone();
            }
        }
        Ok(())
    }
}

/// Lets a set's sources fall on the enemy, and on both sides where they do. It gives what is left out of them.
fn add_sources(set: &SourceSet, own: &mut Side<'_>, enemy: &mut Side<'_>) -> Outcome<Vec<String>> {
    let enemy = &mut enemy.battle;
    enemy.add_plain_sources(&set.sources)?;
    let mut warnings = std::mem::take(&mut enemy.warnings);
    for aura in enemy
        .sources
        .extract_if(.., |checked| checked.aura.is_some())
    {
        warnings.push(format!(
            "{} is left out: in a fight, an aura needs a unit that has it.",
            aura.name
        ));
    }
    enemy.check_sources()?;
    own.battle.sources = enemy
        .sources
        .iter()
        .filter_map(CheckedSource::own_side)
        .collect();
    Ok(warnings)
}
