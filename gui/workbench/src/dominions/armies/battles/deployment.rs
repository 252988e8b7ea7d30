//! Makes a scenario's fights: both armies under a set, armed, led and blessed.

use super::checked::{CheckedBattle, CheckedSource};
use super::field::CheckedField;
use super::group::{Group, add_copies};
use super::mages::FieldMage;
use super::magic::Magic;
use super::repertoire::Manner;
use super::script::Script;
use super::setup::Setup;
use super::{caveats, leadership, limits};
use crate::base::limits::each;
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::commander::Commander;
use crate::report;
use itertools::Itertools;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Assumptions;

const NO_WEAPONS: &str = "Dominions 5 has no weapon tables, so its armies cannot fight. Choose Dominions 6, or let the enemy stand";

/// One army while it is made ready.
struct Side<'a> {
    /// Whose it is, to start a sentence.
    owner: &'static str,
    spec: &'a Army,
    battle: CheckedBattle,
    /// The key in the file of each group that is no copy, by its index.
    places: Vec<(usize, String)>,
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
        let own_key = if scenario.caster.is_some() {
            "caster"
        } else {
            "army"
        };
        let mut mages = FieldMage::all(scenario, set, &set_key)?;
        let own_spec = &scenario.own_army_under(set)?;
        let mut enemy = self.side("Enemy", &scenario.army, &[], "army")?;
        let mut own = self.side("Your", own_spec, &set.mages, own_key)?;
        let first_of_set = own.battle.groups.len();
        own.take_in(&set.mages, &set_key, scenario.rules)?;
        let mut warnings = caveats::of_keys(scenario, set);
        warnings.extend(
            add_sources(set, &mut own, &mut enemy).map_err(|problem| problem.inside(&set_key))?,
        );

        for mage in &mut mages {
            mage.take_place([&own.battle.groups, &enemy.battle.groups], first_of_set)?;
        }
        let rules = scenario.kernel_rules();
        let scripts = self.scripts(&mages, rules)?;
        let manner = Manner {
            rules,
            may_choose: true,
            on_target: None,
        };
        let mut magic = Magic::new(&mages, &scripts, self.book, manner)?;
        warnings.extend(scripts.iter().flat_map(Script::caveats));

        let mut unit_warnings = Vec::new();
        for (side, whose) in [&mut own, &mut enemy].into_iter().zip(report::Side::BOTH) {
            warnings.extend(leadership::warnings_of(&side.battle, Some(side.owner))?);
            leadership::share_out(&mut side.battle, side.spec.commanders.len());
            side.arm(&mut magic.armoury)?;
            unit_warnings.extend(caveats::of_blessing(
                side.owner,
                &side.battle,
                magic.blesses(whose),
            ));
            unit_warnings.extend(caveats::of_units(&side.battle));
            unit_warnings.extend(caveats::of_bare_names(&side.battle));
        }
        let switched = scenario.assumptions.iter();
        let mut field = CheckedField {
            label: scenario.set_names().swap_remove(index),
            sides: [own.battle, enemy.battle],
            assumptions: switched.fold(Assumptions::USUAL, |all, &one| all.with(one, true)),
            warnings: Vec::new(),
            unit_warnings: unit_warnings.into_iter().unique().collect(),
            magic,
            is_standing: false,
            is_player_defending: scenario.defends,
        };
        field.mark_those_who_hold();
        warnings.extend(field.about_choosers(self.book));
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
        let battle = CheckedBattle::new(self.scenario, spec, self.scenario.kernel_rules(), key)?;
        limits::check_on_field(spec, mages).map_err(|problem| problem.inside(key))?;
        let commanders =
            (0..spec.commanders.len()).map(|index| format!("{key}.commanders[{index}]"));
        let squads = (0..spec.squads.len()).map(|index| format!("{key}.squads[{index}]"));
        Ok(Side {
            owner,
            spec,
            battle,
            places: commanders.chain(squads).enumerate().collect(),
        })
    }
}

impl Side<'_> {
    /// Adds the mages of the set that is found under `key`.
    fn take_in(&mut self, mages: &[Commander], key: &str, game: Game) -> Outcome<()> {
        let groups = &mut self.battle.groups;
        let first = groups.len();
        let leads = self.spec.commanders.is_empty();
        let joining = each("mages", mages, |mage| {
            let mut group = Group::of_sets_mage(mage, leads, game)?;
            group.bless(&self.spec.blessing, game);
            Ok(group)
        });
        groups.extend(joining.map_err(|problem| problem.inside(key))?);
        add_copies(groups, first, mages);
        let places = (0..mages.len()).map(|index| (first + index, format!("{key}.mages[{index}]")));
        self.places.extend(places);
        Ok(())
    }

    fn arm(&mut self, armoury: &mut ArmouryBuilder) -> Outcome<()> {
        self.battle.arm(armoury, |group, [index, kind]| {
            let found = self.places.iter().find(|(other, _)| *other == index);
            let place = found.map_or(&group.name, |(_, place)| place);
            if group.is_commander() {
                place.clone()
            } else {
                format!("{place}.units[{kind}]")
            }
        })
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
