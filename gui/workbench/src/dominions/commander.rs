//! A commander, who may be a mage, as files and forms have him.

use super::equipping::Equipped;
use super::magic::{Paths, Research, School};
use super::orders::OrdersSpec;
use super::spell_card::SpellCard;
use super::troop::Troop;
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem, names};
use crate::files::{self, AddedKeys};
use crate::question::is_default;
use crate::report::format;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::de::MapAccess;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::LazyLock;
use wargauge_kernel::morale::full::{Buffs, Lack, Mage, Path, Source};

/// One or more like commanders: what they are, what they carry and what they cast.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Commander {
    /// His stats, his own paths and how many of him there are. In a file its keys stand among his.
    #[serde(flatten, serialize_with = "write_troop")]
    pub troop: Troop,
    /// The names of his magic items.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    /// Extra levels from boosters that are not among his items.
    #[serde(skip_serializing_if = "is_default")]
    pub boosts: Paths,
    /// Extra levels in every path that he has, as from a communion whose slaves are not on the field.
    #[serde(skip_serializing_if = "is_default")]
    pub communion: u8,
    /// The gems and blood slaves that each carries.
    #[serde(skip_serializing_if = "is_default")]
    pub gems: Paths,
    /// His bonus against magic resistance.
    #[serde(skip_serializing_if = "is_default")]
    pub penetration: u8,
    /// The names of up to five spells. The last is repeated.
    #[serde(skip_serializing_if = "is_default")]
    pub script: Vec<String>,
    /// The spells that his items or his nature cast as the battle begins, once he is wearing those.
    #[serde(skip)]
    pub opening_spells: Vec<SpellCard>,
    /// Whether he casts nothing. Otherwise, in a fight, one with no script chooses for himself.
    #[serde(skip_serializing_if = "is_default")]
    pub holds: bool,
    /// The squad or commander of the other army that he casts at while any of it is left.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// How many squares he stands from an army that stands.
    #[serde(skip_serializing_if = "is_usual_distance")]
    pub distance: u16,
    /// His nation, such as `MA Ulm`, for its own spells.
    #[serde(skip_serializing_if = "is_default")]
    pub nation: String,
    /// The level of each school. Without it, everything is researched.
    #[serde(skip_serializing_if = "is_default")]
    pub research: Option<Research>,
    /// His place and his orders in a fight.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: OrdersSpec,
}

fn is_usual_distance(distance: &u16) -> bool {
    *distance == Commander::USUAL_DISTANCE
}

/// A troop leaves out its own usual morale, which is not a commander's.
fn write_troop<S: Serializer>(troop: &Troop, serializer: S) -> Result<S::Ok, S::Error> {
    let mut troop = troop.clone();
    if troop.id.is_none() {
        troop.give("morale");
    }
    troop.serialize(serializer)
}

/// Reads these fields of a commander from the table that also holds his troop's keys.
macro_rules! read_beside_the_troop {
    ($($key:ident),*) => {
        impl AddedKeys for Commander {
            fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, table: &mut A) -> Result<bool, A::Error> {
                match key {
                    $(stringify!($key) => self.$key = table.next_value()?,)*
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }

        static KEYS: LazyLock<Vec<&str>> =
            LazyLock::new(|| files::keys_of::<Troop>(&[$(stringify!($key)),*]));
    };
}

read_beside_the_troop!(
    items,
    boosts,
    communion,
    gems,
    penetration,
    script,
    holds,
    target,
    distance,
    nation,
    research,
    orders
);

impl<'de> Deserialize<'de> for Commander {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut commander = Self::default();
        commander.troop = files::read_flat(deserializer, &KEYS, &mut commander)?;
        if commander.troop.id.is_none() && !commander.troop.is_given("morale") {
            commander.troop.morale = Self::USUAL_MORALE;
        }
        Ok(commander)
    }
}

impl Default for Commander {
    /// A plain human.
    fn default() -> Self {
        Self::from(Troop::new("", Self::USUAL_MORALE))
    }
}

impl From<Troop> for Commander {
    /// A unit as it is, with no items and no script.
    fn from(troop: Troop) -> Self {
        Self {
            troop,
            items: Vec::new(),
            boosts: Paths::default(),
            communion: 0,
            gems: Paths::default(),
            penetration: 0,
            script: Vec::new(),
            opening_spells: Vec::new(),
            holds: false,
            target: None,
            distance: Self::USUAL_DISTANCE,
            nation: String::new(),
            research: None,
            orders: OrdersSpec::default(),
        }
    }
}

impl Commander {
    /// The highest level in a path, with every boost.
    pub const MAX_LEVEL: u8 = 20;
    /// The most like commanders in one entry.
    pub const MAX_COUNT: u32 = Source::MAX_COUNT;
    const USUAL_MORALE: i32 = 12;
    pub(super) const USUAL_DISTANCE: u16 = 20;

    /// A unit of a nation, with no script.
    pub fn of_unit(troop: &Troop, nation: &str) -> Self {
        let mut commander = Self {
            nation: nation.to_owned(),
            ..Self::from(troop.clone())
        };
        commander.roll_sure_paths();
        commander
    }

    /// Puts his whole unit in place of his troop, which may have taken keys from the tables.
    pub(super) fn fill_in(&mut self, whole: Troop) {
        let has_tables_paths =
            !self.troop.is_given("random_paths") && !self.troop.is_given("paths");
        self.troop = whole;
        if has_tables_paths {
            self.roll_sure_paths();
        }
    }

    /// Gives each random path that all of his kind get to his strongest.
    fn roll_sure_paths(&mut self) {
        let paths = self.troop.paths;
        let random_paths = self.troop.random_paths.iter_mut();
        for random in random_paths.filter(|random| random.percent >= 100) {
            let among = random.among.iter().copied().rev();
            random.chosen = random.chosen.or(among.max_by_key(|&path| paths.of(path)));
        }
    }

    /// The same with his items on, which are then part of his own figures.
    pub(super) fn wearing(mut self, equipped: Equipped) -> Self {
        self.troop = equipped.troop;
        self.items.clear();
        self.opening_spells = equipped.opening_spells;
        self.penetration = self.penetration.saturating_add(equipped.penetration);
        for &path in Path::ALL {
            self.boosts.add(path, equipped.boosts.of(path));
            self.gems.add(path, equipped.gems.of(path));
        }
        self
    }

    /// The weakest mage who can cast a spell, with that as his script.
    pub fn casting(spell: &SpellCard) -> Self {
        let mut mage = Self {
            nation: spell.nations.first().cloned().unwrap_or_default(),
            ..Self::default()
        };
        mage.troop.paths = spell.needs();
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
        match self.troop.name.trim() {
            "" => format!("{} mage", self.levels().short()).trim().to_owned(),
            name => name.to_owned(),
        }
    }

    /// What he casts, or his name if that is nothing.
    pub fn script_title(&self) -> String {
        let spells = self.script.iter().dedup().join(", ");
        match self.troop.count {
            _ if spells.is_empty() => self.title(),
            1 => spells,
            count => format!("{count} × {spells}"),
        }
    }

    /// His levels, with his random paths and every boost.
    pub fn levels(&self) -> Paths {
        let mut levels = self.troop.paths;
        for random in &self.troop.random_paths {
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

    /// Whether his nation has a spell and he has its paths, so that a boost or a communion could bring it within reach.
    pub fn could_reach(&self, spell: &SpellCard) -> bool {
        let (needs, levels) = (spell.needs(), self.levels());
        let has_path = |&path: &Path| needs.of(path) == 0 || levels.of(path) > 0;
        Path::ALL.iter().all(has_path) && self.unknown_because(spell).is_none()
    }

    /// What keeps him from a spell as he stands, to follow its name.
    pub fn obstacle_to(&self, spell: &SpellCard) -> Option<String> {
        let lack = self.kernel_mage().lack(&spell.cost());
        self.unknown_because(spell).or(lack.map(lack_in_words))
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

    /// Whether he has any path, script or item that makes him a caster.
    pub fn has_magic(&self) -> bool {
        self.levels() != Paths::default()
            || !self.script.is_empty()
            || !self.opening_spells.is_empty()
            || !self.troop.starts_with.is_empty()
    }

    /// Whether he would choose his own spells in a fight.
    pub(super) fn chooses(&self) -> bool {
        self.script.is_empty() && !self.holds
    }

    /// The buffs that his items or his nature give him from the start.
    pub(super) fn starting_buffs(&self) -> Buffs {
        self.troop.starts_with.iter().copied().collect()
    }

    pub(super) fn kernel_mage(&self) -> Mage {
        self.mage_of(self.levels())
    }

    /// The same with another level in one path.
    pub(super) fn kernel_mage_at(&self, path: Path, level: u8) -> Mage {
        let mut levels = self.levels();
        levels.set(path, level);
        self.mage_of(levels)
    }

    fn mage_of(&self, levels: Paths) -> Mage {
        Mage::new(levels.levels())
            .with_gems(self.gems.levels())
            .with_encumbrance(self.troop.casting_encumbrance())
            .with_reinvigoration(self.troop.reinvigoration)
            .with_penetration(self.penetration)
    }

    pub(super) fn check(&self) -> Outcome<()> {
        self.troop.check(Self::MAX_COUNT)?;
        counted("script", &self.script, 0..=Mage::MAX_SCRIPT)?;
        each(
            "random_paths",
            &self.troop.random_paths,
            |random| match random.chosen {
                Some(path) if !random.among.contains(&path) => Err(Problem::at(
                    "chosen",
                    format!("{} is not among its paths", Paths::title(path)),
                )),
                Some(_) | None => Ok(()),
            },
        )?;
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
