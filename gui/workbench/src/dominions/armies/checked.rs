//! A checked battle that owns what the kernel borrows.

use super::army::{Army, SquadSpec};
use super::scenario::DominionsScenario;
use super::source::{SourceSet, SourceSpec};
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::full::{Battle, Leader, Rules, Source, Squad, Unit};
use wargauge_kernel::morale::{Game, ROUNDS, Troops};

const MOST_SETS: usize = 8;
const MOST_UNITS: u32 = 20_000;

/// One battle for each set, and then again under the classic rules if they are overlaid.
pub(super) fn battles(scenario: &DominionsScenario) -> Outcome<Vec<CheckedBattle>> {
    counted("sets", &scenario.sets, 1..=MOST_SETS)?;
    within("round", scenario.round, 0..=ROUNDS as u32 - 1)?;
    within("chance", scenario.chance, 0.01..=0.999)?;
    scenario.budget()?;
    let mut battles = under_each_set(scenario, scenario.kernel_rules())?;
    if scenario.overlay_classic {
        for mut battle in under_each_set(scenario, Rules::classic(scenario.rules))? {
            battle.label += ", classic rules";
            battles.push(battle);
        }
    }
    scenario.focused()?;
    Ok(battles)
}

fn under_each_set(scenario: &DominionsScenario, rules: Rules) -> Outcome<Vec<CheckedBattle>> {
    let bare = CheckedBattle::new(scenario, &scenario.army, rules, "army")?;
    each("sets", &scenario.sets, |set| bare.under(set))
}

/// A squad or a commander.
#[derive(Clone)]
pub(super) struct Group {
    pub(super) name: String,
    pub(super) troops: Vec<Troop>,
    /// The troops as the kernel takes them.
    pub(super) units: Vec<Unit>,
    /// How it leads, if it is a commander.
    leader: Option<Leader>,
    /// The place of its commander, if it is a squad that names one.
    pub(super) commander: Option<usize>,
    skirmish: bool,
    pub(super) bonus: i8,
}

impl Group {
    fn of_troops(troops: &[Troop], game: Game) -> Self {
        Self {
            name: String::new(),
            troops: troops.to_vec(),
            units: troops.iter().map(|troop| troop.unit(game)).collect(),
            leader: None,
            commander: None,
            skirmish: false,
            bonus: 0,
        }
    }

    fn of_commander(troop: &Troop, game: Game) -> Outcome<Self> {
        troop.check(1)?;
        Ok(Self {
            leader: Some(troop.leader()),
            ..Self::of_troops(std::slice::from_ref(troop), game)
        })
    }

    fn of_squad(squad: &SquadSpec, commanders: &[String], game: Game) -> Outcome<Self> {
        counted("units", &squad.units, 1..=Squad::MAX_KINDS)?;
        each("units", &squad.units, |troop| troop.check(Troops::MAX_SIZE))?;
        let mut group = Self::of_troops(&squad.units, game);
        if let Some(name) = &squad.commander {
            let place = names::position("commander", name, commanders, String::as_str)
                .map_err(|cause| Problem::at("commander", cause))?;
            group.commander = Some(place);
        }
        group.skirmish = squad.skirmish;
        group.bonus = within("bonus", squad.bonus, -20..=20)?;
        if group.size() > Troops::MAX_SIZE {
            return Err(Problem::at(
                "units",
                format!("a squad can have {} units at most", Troops::MAX_SIZE),
            ));
        }
        Ok(group)
    }

    pub(super) fn size(&self) -> u32 {
        self.troops.iter().map(|troop| troop.count).sum()
    }

    pub(super) fn is_commander(&self) -> bool {
        self.leader.is_some()
    }

    fn kernel_squad(&self) -> Squad<'_> {
        let mut squad = match (self.leader, self.units.first_chunk()) {
            (Some(leader), Some(unit)) => Squad::commander(unit, leader),
            _ => Squad::new(&self.units),
        };
        if let Some(commander) = self.commander {
            squad = squad.led_by(commander);
        }
        squad.with_skirmish(self.skirmish).with_bonus(self.bonus)
    }
}

/// A source of fear or of courage.
#[derive(Clone)]
pub(super) struct CheckedSource {
    pub(super) name: String,
    pub(super) source: Source,
    /// Its Fear value, if it is an aura.
    pub(super) aura: Option<u8>,
}

/// An army, the rules in force and what is cast on it.
#[derive(Clone)]
pub(super) struct CheckedBattle {
    pub(super) label: String,
    pub(super) rules: Rules,
    /// The commanders, and then the squads.
    pub(super) groups: Vec<Group>,
    pub(super) sources: Vec<CheckedSource>,
    is_at_home: bool,
    has_dominion: bool,
    pub(super) death_rate: f64,
    wound_rate: f64,
    /// The one group whose fate is wanted.
    pub(super) focus: Option<usize>,
}

impl CheckedBattle {
    /// An army, found under `key`, with nothing cast on it.
    pub(super) fn new(
        scenario: &DominionsScenario,
        army: &Army,
        rules: Rules,
        key: &str,
    ) -> Outcome<Self> {
        Ok(Self {
            label: String::new(),
            rules,
            groups: groups(army, scenario.rules).map_err(|problem| problem.inside(key))?,
            sources: Vec::new(),
            is_at_home: army.home_province,
            has_dominion: army.friendly_dominion,
            death_rate: within("casualties", scenario.casualties, 0.0..=1.0)?,
            wound_rate: within("wounds", scenario.wounds, 0.0..=1.0)?,
            focus: None,
        })
    }

    /// The same army under a set of sources.
    pub(super) fn under(&self, set: &SourceSet) -> Outcome<Self> {
        // One place is kept for a counter to be tried in.
        counted("sources", &set.sources, 0..=Battle::MAX_SOURCES - 1)?;
        let sources = each("sources", &set.sources, |spec| self.aimed(spec))?;
        Ok(Self {
            label: set.title(),
            sources,
            ..self.clone()
        })
    }

    fn aimed(&self, spec: &SourceSpec) -> Outcome<CheckedSource> {
        let mut source = spec.source(self.rules)?;
        if let Some(name) = &spec.target {
            let place = names::position("squad or commander", name, &self.groups, |group| {
                &group.name
            })
            .map_err(|cause| Problem::at("target", cause))?;
            source = source.aimed_at(place);
        }
        Ok(CheckedSource {
            name: spec.title().to_owned(),
            source,
            aura: spec.is_aura().then(|| spec.caster_level()),
        })
    }

    pub(super) fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }

    pub(super) fn size(&self) -> u32 {
        self.groups.iter().map(Group::size).sum()
    }

    /// Lends the battle out in the kernel's form.
    pub(super) fn with_kernel<T>(
        &self,
        task: impl FnOnce(&Battle<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let squads: Vec<Squad<'_>> = self.groups.iter().map(Group::kernel_squad).collect();
        let sources: Vec<Source> = self.sources.iter().map(|checked| checked.source).collect();
        let mut battle = Battle::new(self.rules, &squads, &sources)?
            .with_home_province(self.is_at_home)
            .with_friendly_dominion(self.has_dominion)
            .with_casualties(self.death_rate, self.wound_rate)?;
        if let Some(focus) = self.focus {
            battle = battle.with_focus(focus)?;
        }
        task(&battle)
    }
}

fn groups(army: &Army, game: Game) -> Outcome<Vec<Group>> {
    let count = army.commanders.len() + army.squads.len();
    if count == 0 {
        return Err(Problem::new("is empty: add a squad or a commander"));
    }
    if count > Battle::MAX_SQUADS {
        return Err(Problem::new(format!(
            "has more than the limit of {} squads and commanders",
            Battle::MAX_SQUADS
        )));
    }
    let commanders = army.commander_names();
    let mut groups = each("commanders", &army.commanders, |troop| {
        Group::of_commander(troop, game)
    })?;
    groups.extend(each("squads", &army.squads, |squad| {
        Group::of_squad(squad, &commanders, game)
    })?);
    for (group, name) in groups.iter_mut().zip(army.names()) {
        group.name = name;
    }
    if groups.iter().map(Group::size).sum::<u32>() > MOST_UNITS {
        return Err(Problem::new(format!(
            "has more than the limit of {MOST_UNITS} units"
        )));
    }
    Ok(groups)
}
