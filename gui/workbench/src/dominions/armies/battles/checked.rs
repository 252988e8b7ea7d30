//! A checked battle that owns what the kernel borrows.

use super::group::{Group, groups};
use super::limits::MOST_SOURCES;
use super::magic::Magic;
use super::repertoire::Manner;
use super::script::is_of_morale;
use super::study::StudyBattle;
use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::armies::spec::source::SourceSpec;
use crate::dominions::armoury::ArmouryBuilder;
use crate::dominions::commander::Commander;
use itertools::Itertools;
use std::sync::Arc;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Field;
use wargauge_kernel::morale::full::{Battle, Blessing, Rules, Source, Squad};

/// A spell's effect, an aura or a prayer.
#[derive(Clone)]
pub(crate) struct CheckedSource {
    pub(crate) name: String,
    pub(crate) source: Source,
    /// Its Fear value, if it is an aura.
    pub(crate) aura: Option<u8>,
    /// What it is for the caster's army, if it strikes that too.
    pub(crate) on_own_side: Option<Source>,
    /// Whether a mage casts it. On a field he really does, and this only describes it.
    pub(super) is_of_a_mage: bool,
}

impl CheckedSource {
    /// A source that is not yet aimed.
    pub(crate) fn new(name: &str, source: Source) -> Self {
        Self {
            name: name.to_owned(),
            source,
            aura: None,
            on_own_side: source.strikes_both_sides().then_some(source),
            is_of_a_mage: false,
        }
    }

    /// The same as it falls on the caster's army, if it does.
    pub(crate) fn own_side(&self) -> Option<Self> {
        Some(Self {
            source: self.on_own_side?,
            is_of_a_mage: false,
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
    pub(super) blessing: Vec<Blessing>,
    is_at_home: bool,
    has_dominion: bool,
    pub(crate) death_rate: f64,
    wound_rate: f64,
    pub(crate) commander_death_rate: f64,
    /// The casters' own side, if anything can end their spells or they are on a field.
    pub(crate) casters: Option<Box<Self>>,
    /// The mages on that side, if it is played on a field.
    pub(super) magic: Option<Arc<Magic>>,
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
        let mut groups = groups(army, scenario.rules).map_err(|problem| problem.inside(key))?;
        for group in &mut groups {
            group.bless(&army.blessing, scenario.rules);
        }
        Ok(Self {
            label: String::new(),
            rules,
            groups,
            blessing: army.blessing.clone(),
            sources: Vec::new(),
            is_at_home: army.home_province,
            has_dominion: army.friendly_dominion,
            death_rate: within("casualties", scenario.casualties, 0.0..=1.0)?,
            wound_rate: within("wounds", scenario.wounds, 0.0..=1.0)?,
            commander_death_rate: 0.0,
            casters: None,
            magic: None,
            counts_dead: false,
            warnings: Vec::new(),
            focus: None,
            study: None,
        })
    }

    /// Gives each unit its weapons, its mount and its shapes, by their indices in the armoury.
    /// `place` names a kind of unit by its group, and by the indices of both.
    pub(super) fn arm(
        &mut self,
        armoury: &mut ArmouryBuilder,
        place: impl Fn(&Group, [usize; 2]) -> String,
    ) -> Outcome<()> {
        for index in 0..self.groups.len() {
            let group = &self.groups[index];
            let armed = group.troops.iter().enumerate().map(|(kind, troop)| {
                (armoury.add(troop, &self.blessing))
                    .map_err(|problem| problem.inside(place(group, [index, kind])))
            });
            self.groups[index].units = match group.copy_of {
                Some(original) => self.groups[original].units.clone(),
                None => armed.try_collect()?,
            };
        }
        Ok(())
    }

    /// The other army of a field on which nobody casts: one commander, to whom nothing happens.
    pub(super) fn onlooker(&self) -> Outcome<Self> {
        Ok(Self {
            groups: vec![Group::of_sets_mage(
                &Commander::default(),
                true,
                self.rules.game(),
            )?],
            sources: Vec::new(),
            death_rate: 0.0,
            wound_rate: 0.0,
            focus: None,
            ..self.clone()
        })
    }

    /// Whether a source does more than fear, which takes a field.
    pub(super) fn has_more_than_fear(&self) -> bool {
        self.sources
            .iter()
            .any(|checked| !is_of_morale(&checked.source))
    }

    /// Has it played on a field with no mages, if its sources need one and it can stand on one.
    pub(crate) fn stand_on_a_field_if_needed(&mut self) {
        let fits = self.rules.game() == Game::Dom6 && self.size() as usize <= Field::MAX_UNITS;
        if fits && self.has_more_than_fear() {
            self.casters = None;
            self.magic = Some(Arc::new(Magic::none(Manner {
                rules: self.rules,
                may_choose: false,
                on_target: None,
            })));
        }
    }

    /// How many mages cast at it, if it is played on a field.
    pub(crate) fn mages_on_field(&self) -> Option<usize> {
        Some(
            self.magic
                .as_ref()?
                .casting()
                .map(|mage| mage.groups.len())
                .sum(),
        )
    }

    /// The same without the spells that strike the casters' side too.
    pub(crate) fn sparing_the_casters(&self) -> Self {
        let costly = self
            .sources
            .iter()
            .filter(|checked| checked.on_own_side.is_some());
        let names = costly.map(|checked| checked.name.as_str()).collect_vec();
        let mut spared = self.clone();
        spared
            .sources
            .retain(|checked| checked.on_own_side.is_none());
        spared.magic = self
            .magic
            .as_ref()
            .map(|magic| Arc::new(magic.without(&names)));
        if let Some(casters) = &mut spared.casters {
            casters.sources.clear();
        }
        spared
    }

    /// The sources that the kernel is given as such.
    fn played_sources(&self) -> impl Iterator<Item = &CheckedSource> {
        let sources = self.sources.iter();
        sources.filter(|checked| self.magic.is_none() || !checked.is_of_a_mage)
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
        if self.played_sources().count() > MOST_SOURCES {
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
        let Some(side) = self.casters.as_ref().filter(|_| self.magic.is_none()) else {
            return task(&battle);
        };
        let (squads, sources) = side.parts();
        task(&battle.with_casters(&side.kernel_battle(&squads, &sources)?)?)
    }

    fn parts(&self) -> (Vec<Squad<'_>>, Vec<Source>) {
        let squads = self.groups.iter().map(Group::kernel_squad);
        let sources = self.played_sources().map(|checked| checked.source);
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
