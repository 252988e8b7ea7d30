//! A checked battle that owns what the kernel borrows.

use super::group::{Group, groups};
use super::limits::MOST_SOURCES;
use super::study::StudyBattle;
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::source::SourceSpec;
use itertools::Itertools;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Battle, Path, Rules, Source, Squad, Trait};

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
    /// They start with the commanders and the squads, in the order of the army's names.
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
    /// An army, found under `key`, with nothing cast on it and nobody blessed yet.
    pub(super) fn unblessed(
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

    /// The same, with its blessing.
    pub(crate) fn new(
        scenario: &DominionsScenario,
        army: &Army,
        rules: Rules,
        key: &str,
    ) -> Outcome<Self> {
        let mut battle = Self::unblessed(scenario, army, rules, key)?;
        battle.bless(army, scenario.rules);
        Ok(battle)
    }

    /// Gives it the army's blessing, and says whether a priest is taken to have blessed anyone.
    pub(super) fn bless(&mut self, army: &Army, game: Game) -> bool {
        let is_priest =
            |group: &Group| group.is_commander() && group.troops[0].paths.of(Path::Holy) > 0;
        let has_priest = !army.unblessed && self.groups.iter().any(is_priest);
        let mut units = self.groups.iter().flat_map(|group| &group.units);
        let is_prayed_for =
            has_priest && units.any(|unit| unit.is(Trait::Sacred) && !unit.is(Trait::Blessed));
        for group in &mut self.groups {
            group.bless(&army.blessing, has_priest, game);
        }
        is_prayed_for
    }

    /// Lets sources that have no caster fall on it, and warns of what is left out of them.
    pub(super) fn add_plain_sources(&mut self, specs: &[SourceSpec]) -> Outcome<()> {
        let plain = each("sources", specs, |spec| self.plain_sources(spec))?;
        self.sources.extend(plain.concat());
        let cards = specs.iter().filter_map(SourceSpec::card);
        self.warnings.extend(cards.filter_map(|card| card.caveat()));
        Ok(())
    }

    fn plain_sources(&self, spec: &SourceSpec) -> Outcome<Vec<CheckedSource>> {
        let sources = spec.sources(self.rules)?;
        let target = spec
            .target
            .as_ref()
            .map(|name| self.target(name))
            .transpose()?;
        let checked = sources.into_iter().map(|source| CheckedSource {
            source: target.map_or(source, |target| source.aimed_at(target)),
            aura: spec.is_aura().then(|| spec.caster_level()),
            ..CheckedSource::new(spec.title(), source)
        });
        Ok(checked.collect())
    }

    pub(super) fn check_sources(&self) -> Outcome<()> {
        if self.sources.len() > MOST_SOURCES {
            return Err(Problem::new(format!(
                "has more than the limit of {MOST_SOURCES} spell effects; give like mages a count"
            )));
        }
        Ok(())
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
