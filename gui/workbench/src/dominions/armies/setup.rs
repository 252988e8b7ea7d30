//! A checked battle that owns what the kernel borrows.

use super::{Army, DominionsScenario, SourceSet, SquadSpec, Troop};
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use wargauge_kernel::morale::full::{Battle, Leader, Rules, Source, Squad, Unit};
use wargauge_kernel::morale::{Game, Troops};

const MOST_UNITS: u32 = 20_000;

/// A squad or a commander.
#[derive(Clone)]
pub(super) struct Group {
    pub(super) name: String,
    pub(super) troops: Vec<Troop>,
    pub(super) units: Vec<Unit>,
    pub(super) leader: Option<Leader>,
    commander: Option<usize>,
    skirmish: bool,
    pub(super) bonus: i8,
}

impl Group {
    fn new(troops: &[Troop], game: Game) -> Self {
        let units = troops.iter().map(|troop| troop.unit(game)).collect();
        Self {
            name: String::new(),
            troops: troops.to_vec(),
            units,
            leader: None,
            commander: None,
            skirmish: false,
            bonus: 0,
        }
    }

    pub(super) fn size(&self) -> u32 {
        self.troops.iter().map(|troop| troop.count).sum()
    }

    fn squad(&self) -> Squad<'_> {
        let squad = match (self.leader, self.units.first_chunk()) {
            (Some(leader), Some(unit)) => Squad::commander(unit, leader),
            _ => Squad::new(&self.units),
        };
        self.commander
            .map_or(squad, |commander| squad.led_by(commander))
            .with_skirmish(self.skirmish)
            .with_bonus(self.bonus)
    }
}

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) label: String,
    pub(super) rules: Rules,
    /// The commanders, and then the squads.
    pub(super) groups: Vec<Group>,
    pub(super) sources: Vec<(String, Source)>,
    pub(super) is_at_home: bool,
    pub(super) has_dominion: bool,
    pub(super) casualty_rates: [f64; 2],
    pub(super) focus: Option<usize>,
}

impl Setup {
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
            casualty_rates: [
                within("casualties", scenario.casualties, 0.0..=1.0)?,
                within("wounds", scenario.wounds, 0.0..=1.0)?,
            ],
            focus: None,
        })
    }

    pub(super) fn under(&self, set: &SourceSet) -> Outcome<Self> {
        // One place is kept for a counter to be tried in.
        counted("sources", &set.sources, 0..=Battle::MAX_SOURCES - 1)?;
        let place = |name| {
            names::position("squad or commander", name, &self.groups, |group| {
                &group.name
            })
        };
        let sources = each("sources", &set.sources, |spec| {
            let (source, target) = (
                spec.source(self.rules)?,
                spec.target.as_deref().map(place).transpose(),
            );
            let target = target.map_err(|cause| Problem::at("target", cause))?;
            Ok((
                spec.title().to_owned(),
                target.map_or(source, |target| source.aimed_at(target)),
            ))
        })?;
        Ok(Self {
            label: set.title(),
            sources,
            ..self.clone()
        })
    }

    pub(super) fn units(&self) -> u32 {
        self.groups.iter().map(Group::size).sum()
    }

    pub(super) fn with_battle<T>(
        &self,
        task: impl FnOnce(&Battle<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let squads: Vec<Squad<'_>> = self.groups.iter().map(Group::squad).collect();
        let sources: Vec<Source> = self.sources.iter().map(|(_, source)| *source).collect();
        let battle = Battle::new(self.rules, &squads, &sources)?
            .with_home_province(self.is_at_home)
            .with_friendly_dominion(self.has_dominion)
            .with_casualties(self.casualty_rates[0], self.casualty_rates[1])?;
        task(
            &self
                .focus
                .map_or(Ok(battle), |focus| battle.with_focus(focus))?,
        )
    }

    pub(super) fn warnings(&self) -> Outcome<Vec<String>> {
        self.with_battle(|battle| {
            let leaderless = self
                .groups
                .iter()
                .enumerate()
                .filter(|&(place, _)| battle.lacks_leader(place));
            let warning = |(_, group): (usize, &Group)| {
                format!(
                    "No commander has the kind of leadership that {} needs, so it routs at once.",
                    group.name
                )
            };
            Ok(leaderless.map(warning).collect())
        })
    }
}

fn groups(army: &Army, game: Game) -> Outcome<Vec<Group>> {
    match army.commanders.len() + army.squads.len() {
        0 => return Err(Problem::new("is empty: add a squad or a commander")),
        1..=Battle::MAX_SQUADS => {}
        _ => {
            return Err(Problem::new(format!(
                "has more than the limit of {} squads and commanders",
                Battle::MAX_SQUADS
            )));
        }
    }
    let names = army.names();
    let mut groups = each("commanders", &army.commanders, |troop| {
        troop.check(1).map(|()| Group {
            leader: Some(troop.leader()),
            ..Group::new(std::slice::from_ref(troop), game)
        })
    })?;
    groups.extend(each("squads", &army.squads, |squad| {
        squad_group(squad, &names[..army.commanders.len()], game)
    })?);
    groups
        .iter_mut()
        .zip(names)
        .for_each(|(group, name)| group.name = name);
    if groups.iter().map(Group::size).sum::<u32>() > MOST_UNITS {
        return Err(Problem::new(format!(
            "has more than the limit of {MOST_UNITS} units"
        )));
    }
    Ok(groups)
}

fn squad_group(squad: &SquadSpec, commanders: &[String], game: Game) -> Outcome<Group> {
    counted("units", &squad.units, 1..=Squad::MAX_KINDS)?;
    each("units", &squad.units, |troop| troop.check(Troops::MAX_SIZE))?;
    let commander = squad
        .commander
        .as_ref()
        .map(|name| names::position("commander", name, commanders, String::as_str));
    let group = Group {
        commander: commander
            .transpose()
            .map_err(|cause| Problem::at("commander", cause))?,
        skirmish: squad.skirmish,
        bonus: within("bonus", squad.bonus, -20..=20)?,
        ..Group::new(&squad.units, game)
    };
    if group.size() > Troops::MAX_SIZE {
        return Err(Problem::at(
            "units",
            format!("a squad can have {} units at most", Troops::MAX_SIZE),
        ));
    }
    Ok(group)
}
