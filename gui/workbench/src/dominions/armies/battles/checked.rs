//! A checked battle that owns what the kernel borrows.

use super::limits;
use super::study::StudyBattle;
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::{Army, SquadSpec, numbered};
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::commander::Commander;
use crate::dominions::troop::Troop;
use itertools::Itertools;
use wargauge_kernel::morale::full::{Battle, Leader, Rules, Source, Squad, Unit};
use wargauge_kernel::morale::{Game, Troops};

const MOST_UNITS: u32 = 20_000;

/// A squad or a commander.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) troops: Vec<Troop>,
    /// The troops as the kernel takes them.
    pub(crate) units: Vec<Unit>,
    /// How it leads, if it is a commander.
    leader: Option<Leader>,
    /// The index of its commander, if it is a squad that names one.
    pub(crate) commander: Option<usize>,
    skirmish: bool,
    pub(crate) bonus: i8,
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

    /// One such commander, whatever his count.
    pub(crate) fn of_commander(commander: &Commander, game: Game) -> Outcome<Self> {
        commander.check()?;
        let troop = Troop {
            count: 1,
            paths: commander.levels(),
            gold: commander.troop.gold_as_commander(),
            ..commander.troop.clone()
        };
        Ok(Self {
            leader: Some(troop.leader()),
            ..Self::of_troops(&[troop], game)
        })
    }

    /// One of a set's mages. If he `leads` an army that has no other commander, he does so without
    /// any limit. Otherwise he has only the leadership that he states.
    pub(crate) fn of_sets_mage(mage: &Commander, leads: bool, game: Game) -> Outcome<Self> {
        let mut mage = mage.clone();
        let troop = &mut mage.troop;
        troop.leadership = troop.leadership.or(Some(0));
        if leads {
            troop.leadership = Some(u16::MAX);
            troop.undead_leadership = u16::MAX;
            troop.magic_leadership = u16::MAX;
        }
        Ok(Self {
            name: mage.title(),
            ..Self::of_commander(&mage, game)?
        })
    }

    fn of_squad(squad: &SquadSpec, commanders: &[String], game: Game) -> Outcome<Self> {
        each("units", &squad.units, |troop| troop.check(Troops::MAX_SIZE))?;
        let mut group = Self::of_troops(&squad.units, game);
        if let Some(name) = &squad.commander {
            let index = names::position("commander", name, commanders, String::as_str)
                .map_err(|cause| Problem::at("commander", cause))?;
            group.commander = Some(index);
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

    pub(crate) fn size(&self) -> u32 {
        self.troops.iter().map(|troop| troop.count).sum()
    }

    pub(crate) fn is_commander(&self) -> bool {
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

/// A spell's effect, an aura or a prayer.
#[derive(Clone)]
pub(crate) struct CheckedSource {
    pub(crate) name: String,
    pub(crate) source: Source,
    /// Its Fear value, if it is an aura.
    pub(crate) aura: Option<u8>,
    /// What it is for the caster's army, if it strikes that too.
    pub(crate) on_own_side: Option<Source>,
}

impl CheckedSource {
    /// A source that is not yet aimed.
    pub(crate) fn new(name: &str, source: Source) -> Self {
        Self {
            name: name.to_owned(),
            source,
            aura: None,
            on_own_side: source.strikes_both_sides().then_some(source),
        }
    }

    /// The same as it falls on the caster's army, if it does.
    pub(crate) fn own_side(&self) -> Option<Self> {
        Some(Self {
            source: self.on_own_side?,
            ..self.clone()
        })
    }
}

/// An army, the rules in force and what is cast on it.
#[derive(Clone)]
pub(crate) struct CheckedBattle {
    pub(crate) label: String,
    pub(crate) rules: Rules,
    /// The commanders and the squads in the order of the army's names, and then the further
    /// copies of each commander who has a count.
    pub(crate) groups: Vec<Group>,
    pub(crate) sources: Vec<CheckedSource>,
    is_at_home: bool,
    has_dominion: bool,
    pub(crate) death_rate: f64,
    wound_rate: f64,
    pub(crate) commander_death_rate: f64,
    /// The casters' own side, if anything can end their spells.
    pub(crate) casters: Option<Box<Self>>,
    /// Whether its losses are the killed and the routed, and not the routed alone.
    pub(crate) counts_dead: bool,
    /// What is left out about its spells.
    pub(crate) warnings: Vec<String>,
    /// The one group whose fate is wanted.
    pub(crate) focus: Option<usize>,
    /// The same battle for the study's sampler, where only the mean share routed is wanted.
    pub(crate) study: Option<StudyBattle>,
}

impl CheckedBattle {
    /// An army, found under `key`, with nothing cast on it.
    pub(crate) fn new(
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
            commander_death_rate: 0.0,
            casters: None,
            counts_dead: false,
            warnings: Vec::new(),
            focus: None,
            study: None,
        })
    }

    /// The index of the squad or commander that a source or a mage names as its target.
    pub(crate) fn target(&self, name: &str) -> Outcome<usize> {
        names::position("squad or commander", name, &self.groups, |group| {
            &group.name
        })
        .map_err(|cause| Problem::at("target", cause))
    }

    pub(crate) fn has_damage(&self) -> bool {
        self.sources
            .iter()
            .any(|checked| checked.source.damage().is_some())
    }

    /// Whether anything can make one of its units fall or run.
    pub(crate) fn is_in_danger(&self) -> bool {
        let has_troops = self.groups.iter().any(|group| !group.is_commander());
        !self.sources.is_empty()
            || self.commander_death_rate > 0.0
            || (has_troops && self.death_rate + self.wound_rate > 0.0)
    }

    /// Takes away the army and the bonuses of its province, and keeps the rules.
    pub(crate) fn disband(&mut self) {
        self.groups.clear();
        self.is_at_home = false;
        self.has_dominion = false;
    }

    /// The names of its sources, each once.
    pub(crate) fn source_names(&self) -> Vec<&str> {
        self.sources
            .iter()
            .map(|checked| checked.name.as_str())
            .unique()
            .collect()
    }

    /// The same with more morale for some of its groups.
    pub(crate) fn raised(&self, by: i32, is_raised: impl Fn(usize, &Group) -> bool) -> Self {
        let mut battle = self.clone();
        for (index, group) in battle.groups.iter_mut().enumerate() {
            if is_raised(index, group) {
                let bonus = i32::from(group.bonus) + by;
                group.bonus = bonus.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            }
        }
        battle
    }

    pub(crate) fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }

    pub(crate) fn size(&self) -> u32 {
        self.groups.iter().map(Group::size).sum()
    }

    /// Lends the battle out in the kernel's form.
    pub(crate) fn with_kernel<T>(
        &self,
        task: impl FnOnce(&Battle<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let (squads, sources) = self.parts();
        let battle = self.kernel_battle(&squads, &sources)?;
        let Some(side) = &self.casters else {
            return task(&battle);
        };
        let (squads, sources) = side.parts();
        task(&battle.with_casters(&side.kernel_battle(&squads, &sources)?)?)
    }

    fn parts(&self) -> (Vec<Squad<'_>>, Vec<Source>) {
        let squads = self.groups.iter().map(Group::kernel_squad);
        let sources = self.sources.iter().map(|checked| checked.source);
        (squads.collect(), sources.collect())
    }

    fn kernel_battle<'a>(
        &self,
        squads: &'a [Squad<'a>],
        sources: &'a [Source],
    ) -> Outcome<Battle<'a>> {
        let battle = Battle::new(self.rules, squads, sources)?
            .with_home_province(self.is_at_home)
            .with_friendly_dominion(self.has_dominion)
            .with_casualties(self.death_rate, self.wound_rate)?
            .with_commander_deaths(self.commander_death_rate)?;
        Ok(match self.focus {
            Some(focus) => battle.with_focus(focus)?,
            None => battle,
        })
    }
}

fn groups(army: &Army, game: Game) -> Outcome<Vec<Group>> {
    limits::check_army(army)?;
    let commanders = army.commander_names();
    let mut groups = each("commanders", &army.commanders, |commander| {
        Group::of_commander(commander, game)
    })?;
    groups.extend(each("squads", &army.squads, |squad| {
        Group::of_squad(squad, &commanders, game)
    })?);
    let mut names = army.names();
    for (index, commander) in army.commanders.iter().enumerate() {
        for _ in 1..commander.troop.count {
            names.push(names[index].clone());
            groups.push(groups[index].clone());
        }
    }
    let names = numbered(names.iter().map(String::as_str));
    for (group, name) in groups.iter_mut().zip(names) {
        group.name = name;
    }
    if groups.iter().map(Group::size).sum::<u32>() > MOST_UNITS {
        return Err(Problem::new(format!(
            "has more than the limit of {MOST_UNITS} units"
        )));
    }
    Ok(groups)
}
