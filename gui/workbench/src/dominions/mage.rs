//! A caster, as files and forms have him.

use super::magic::{Paths, RandomPath, Research, School};
use super::spell_card::SpellCard;
use super::troop::Troop;
use crate::base::limits::{counted, each, within};
use crate::base::{Outcome, Problem, names};
use crate::question::is_default;
use crate::report::format;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::Troops;
use wargauge_kernel::morale::full::{Lack, Mage, Path, Source};

/// One or more like mages, and what they cast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct MageSpec {
    /// His name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// How many there are.
    pub count: u32,
    /// His own levels.
    pub paths: Paths,
    /// The paths that he may have rolled, and those that he has.
    #[serde(skip_serializing_if = "is_default")]
    pub random_paths: Vec<RandomPath>,
    /// Extra levels from boosters.
    #[serde(skip_serializing_if = "is_default")]
    pub boosts: Paths,
    /// Extra levels from a communion, in every path that he has.
    #[serde(skip_serializing_if = "is_default")]
    pub communion: u8,
    /// The gems and blood slaves that each carries.
    #[serde(skip_serializing_if = "is_default")]
    pub gems: Paths,
    /// What each cast adds to his fatigue: his own encumbrance, and twice his armour's.
    pub encumbrance: u8,
    /// The fatigue that he sheds in a round, beyond the usual.
    #[serde(skip_serializing_if = "is_default")]
    pub reinvigoration: u8,
    /// His bonus against magic resistance.
    #[serde(skip_serializing_if = "is_default")]
    pub penetration: u8,
    /// His morale, for spells that strike his own side.
    pub morale: i32,
    /// The names of up to five spells. The last is repeated.
    pub script: Vec<String>,
    /// The squad or commander that he casts at. Without one, each cast goes to a random unit's squad.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// How many squares he stands from the enemy.
    pub distance: u16,
    /// His nation, such as `MA Ulm`, for its own spells.
    #[serde(skip_serializing_if = "is_default")]
    pub nation: String,
    /// The level of each school. Without it, everything is researched.
    #[serde(skip_serializing_if = "is_default")]
    pub research: Option<Research>,
}

impl Default for MageSpec {
    fn default() -> Self {
        Self {
            name: String::new(),
            count: 1,
            paths: Paths::default(),
            random_paths: Vec::new(),
            boosts: Paths::default(),
            communion: 0,
            gems: Paths::default(),
            encumbrance: 3,
            reinvigoration: 0,
            penetration: 0,
            morale: 12,
            script: Vec::new(),
            target: None,
            distance: 20,
            nation: String::new(),
            research: None,
        }
    }
}

impl MageSpec {
    /// The highest level in a path, with every boost.
    pub const MAX_LEVEL: u8 = 20;

    /// A unit as a mage with no script. A random path that all of his kind get goes to his strongest.
    pub fn of_unit(troop: &Troop, nation: &str) -> Self {
        let mut mage = Self {
            name: troop.name.clone(),
            paths: troop.paths,
            random_paths: troop.random_paths.clone(),
            encumbrance: troop.casting_encumbrance(),
            reinvigoration: troop.reinvigoration,
            morale: troop.morale,
            nation: nation.to_owned(),
            ..Self::default()
        };
        for random in mage
            .random_paths
            .iter_mut()
            .filter(|random| random.percent >= 100)
        {
            let among = random.among.iter().copied().rev();
            random.chosen = among.max_by_key(|&path| troop.paths.of(path));
        }
        mage
    }

    /// The weakest mage who can cast a spell, with that as his script.
    pub fn casting(spell: &SpellCard) -> Self {
        let mut mage = Self {
            paths: spell.needs(),
            nation: spell.nations.first().cloned().unwrap_or_default(),
            ..Self::default()
        };
        mage.add_to_script(spell);
        mage
    }

    /// Adds a spell to his script, and the gems for one cast of it to his own.
    pub fn add_to_script(&mut self, spell: &SpellCard) {
        self.script.push(spell.name.clone());
        self.gems.add(spell.path, spell.gems);
    }

    /// What he is called.
    pub fn title(&self) -> String {
        match self.name.trim() {
            "" => format!("{} mage", self.levels().short()).trim().to_owned(),
            name => name.to_owned(),
        }
    }

    /// What he casts, or his name if that is nothing.
    pub fn script_title(&self) -> String {
        let spells = self.script.iter().dedup().join(", ");
        match self.count {
            _ if spells.is_empty() => self.title(),
            1 => spells,
            count => format!("{count} × {spells}"),
        }
    }

    /// His levels, with his random paths and every boost.
    pub fn levels(&self) -> Paths {
        let mut levels = self.paths;
        for random in &self.random_paths {
            if let Some(path) = random.chosen {
                levels.add(path, random.levels);
            }
        }
        for &path in Path::ALL {
            levels.add(path, self.boosts.of(path));
            if levels.of(path) > 0 {
                levels.add(path, self.communion);
            }
        }
        levels
    }

    /// Whether his paths, his nation and its research allow a spell. He may still lack its gems.
    pub fn knows(&self, spell: &SpellCard) -> bool {
        let lack = self.kernel_mage().lack(&spell.cost());
        !matches!(lack, Some(Lack::Level { .. })) && self.unknown_because(spell).is_none()
    }

    /// Why his nation does not have a spell, if it does not.
    pub(super) fn unknown_because(&self, spell: &SpellCard) -> Option<String> {
        let is_own = |nation: &String| names::same(nation, &self.nation);
        if !spell.nations.is_empty() && !spell.nations.iter().any(is_own) {
            return Some(format!("belongs to {}", names::listed(&spell.nations)));
        }
        if let Some(own) = spell.not_for.iter().find(|nation| is_own(nation)) {
            return Some(format!("is not for {own}"));
        }
        let researched = self.research?.of(spell.school);
        (spell.school != School::Divine && researched < spell.research).then(|| {
            let school = spell.school.title();
            format!(
                "needs {school} {}, and his nation has {researched}",
                spell.research
            )
        })
    }

    /// Whether a spell reaches the enemy from where he stands.
    pub(super) fn reaches(&self, spell: &SpellCard) -> bool {
        spell.reaches(self.distance, self.levels().of(spell.path))
    }

    pub(super) fn kernel_mage(&self) -> Mage {
        Mage::new(self.levels().levels())
            .with_gems(self.gems.levels())
            .with_encumbrance(self.encumbrance)
            .with_reinvigoration(self.reinvigoration)
            .with_penetration(self.penetration)
    }

    pub(super) fn check(&self) -> Outcome<()> {
        within("count", self.count, 1..=Source::MAX_COUNT)?;
        within("morale", self.morale, 0..=Troops::MAX_MORALE)?;
        counted("script", &self.script, 0..=Mage::MAX_SCRIPT)?;
        each("random_paths", &self.random_paths, |random| {
            match random.chosen {
                Some(path) if !random.among.contains(&path) => Err(Problem::at(
                    "chosen",
                    format!("{} is not among its paths", Paths::title(path)),
                )),
                Some(_) | None => Ok(()),
            }
        })?;
        let levels = self.levels();
        match Path::ALL
            .iter()
            .find(|&&path| levels.of(path) > Self::MAX_LEVEL)
        {
            Some(&path) => Err(Problem::at(
                "paths",
                format!(
                    "{} comes to more than the limit of {}",
                    Paths::title(path),
                    Self::MAX_LEVEL
                ),
            )),
            None => Ok(()),
        }
    }
}

/// What a mage lacks, to follow the name of a spell.
pub(super) fn lack_in_words(lack: Lack) -> String {
    match lack {
        Lack::Level {
            path, needed, has, ..
        } => {
            format!("needs {} {needed}, and he has {has}", Paths::title(path))
        }
        Lack::Gems {
            path, needed, has, ..
        } => {
            let gem = if path == Path::Blood {
                "blood slave".to_owned()
            } else {
                format!("{} gem", Paths::title(path))
            };
            format!(
                "needs {}, and he has {has}",
                format::plural(needed.into(), &gem)
            )
        }
    }
}
