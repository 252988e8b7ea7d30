//! Army rules as files hold them. The built-in ones use the same format as a user's.

use crate::base::{Outcome, Problem, limits};
use crate::files::{self, FORMAT_VERSION};
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::units::{CheckedUnit, EffectSpec, UnitCard};
use serde::Deserialize;
use std::path::Path;
use std::sync::LazyLock;
use wargauge_kernel::army_rules::{Bearing, Dial, Filter, Subject};
use wargauge_kernel::attack::Unit;

const LIMIT_MB: u64 = 1;
const MOST_BOONS: usize = 64;
const MOST_RULES: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct FilterSpec {
    pub(crate) keywords: Vec<String>,
    pub(crate) abilities: Vec<String>,
    pub(crate) names: Vec<String>,
}

impl FilterSpec {
    pub(crate) fn matches(&self, unit: &UnitCard) -> bool {
        let keywords = borrowed(&self.keywords);
        let abilities = borrowed(&self.abilities);
        let names = borrowed(&self.names);
        let filter = Filter::ANY
            .with_keywords(&keywords)
            .with_abilities(&abilities)
            .with_names(&names);

        let unit_keywords = CheckedUnit::keywords_of(unit);
        let unit_abilities = borrowed(&unit.abilities);
        let subject = Subject::new(
            unit.plain_name(),
            Unit::new(&[]).with_keywords(&unit_keywords),
        )
        .with_abilities(&unit_abilities);
        filter.matches(&subject)
    }
}

/// A list in the form that the kernel borrows.
pub(crate) fn borrowed(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct BoonSpec {
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) receivers: FilterSpec,
    #[serde(default)]
    pub(crate) effects: Vec<EffectSpec>,
    #[serde(default)]
    pub(crate) except_weapons: Vec<String>,
    #[serde(default)]
    pub(crate) defences: Vec<EffectSpec>,
    #[serde(default)]
    pub(crate) bearing: Bearing,
    pub(crate) mortal_wounds: Option<String>,
    pub(crate) returns: Option<String>,
    #[serde(default)]
    pub(crate) shared: bool,
    /// Wounds in a round.
    #[serde(default)]
    pub(crate) heals: f64,
    /// Whether its effects go to a unit's best weapon alone.
    #[serde(default)]
    pub(crate) one_weapon: bool,
}

impl BoonSpec {
    /// Whether a unit that has the one is appraised just as with the other.
    pub(crate) fn does_the_same_as(&self, other: &Self) -> bool {
        self.effects == other.effects
            && self.except_weapons == other.except_weapons
            && self.defences == other.defences
            && self.bearing == other.bearing
            && self.mortal_wounds == other.mortal_wounds
            && self.heals == other.heals
            && self.one_weapon == other.one_weapon
    }
}

/// Marks, states, mixes and changes to the charge are all one mechanism to the kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mechanism {
    Mark,
    #[default]
    State,
    Mix,
    Charge,
    Aura,
    Budget,
    Shock,
    List,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct OptionSpec {
    pub(crate) weight: Option<String>,
    pub(crate) boons: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(crate) struct SourceSpec {
    pub(crate) enablers: Option<FilterSpec>,
    pub(crate) uses: String,
    #[serde(default)]
    pub(crate) once_per_army: bool,
    #[serde(default)]
    pub(crate) reach: FilterSpec,
    /// The only boons that it can buy, by the start of their names.
    #[serde(default)]
    pub(crate) only: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct CostSpec {
    pub(crate) units: FilterSpec,
    pub(crate) most_models: u32,
    pub(crate) uses: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct CasterSpec {
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) bonus: i8,
    #[serde(default)]
    pub(crate) channel_bonus: i8,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct RitualSpec {
    pub(crate) warp_charge: u8,
    pub(crate) boosted_at: u8,
    #[serde(default)]
    pub(crate) casters: Vec<CasterSpec>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct RuleSpec {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) shape: String,
    pub(crate) mechanism: Mechanism,
    pub(crate) dial: Option<Dial>,
    pub(crate) share: Option<String>,
    pub(crate) receivers: FilterSpec,
    pub(crate) enablers: Option<FilterSpec>,
    pub(crate) twice: Option<FilterSpec>,
    pub(crate) slot: u8,
    /// The dial that moves the gain from the receivers to the enablers.
    pub(crate) credit: Option<Dial>,
    pub(crate) follows: Option<String>,
    pub(crate) improves: Option<String>,
    pub(crate) options: Vec<OptionSpec>,
    pub(crate) blessings: Option<BlessingsScenario>,
    pub(crate) ritual: Option<RitualSpec>,
    pub(crate) sources: Vec<SourceSpec>,
    /// Units whose own Orders are sources.
    pub(crate) officers: Option<FilterSpec>,
    pub(crate) costs: Vec<CostSpec>,
    /// The modifiers of an army-wide battle-shock test, which are equally likely.
    pub(crate) shock: Vec<i8>,
    pub(crate) flat_factor: Option<f64>,
    pub(crate) not_applied: Vec<String>,
    /// Whether in an attack it is one switch, with its boons as the options.
    pub(crate) one_switch: bool,
}

/// One army's boons and rules.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(crate) struct ArmyRules {
    pub(crate) army: String,
    /// The faction keywords of its own units, the most exact first.
    #[serde(default)]
    pub(crate) factions: Vec<String>,
    /// The datasheets of those factions that it cannot take.
    #[serde(default)]
    pub(crate) without: Vec<FilterSpec>,
    #[serde(default)]
    pub(crate) boons: Vec<BoonSpec>,
    #[serde(default)]
    pub(crate) rules: Vec<RuleSpec>,
}

#[derive(Deserialize)]
struct RulesFile {
    version: Option<u32>,
    armies: Vec<ArmyRules>,
}

fn parse(text: &str) -> Outcome<Vec<ArmyRules>> {
    let tree = files::parse(text)?;
    files::check_lengths(&tree)?;
    let RulesFile { version, armies } = files::from_tree(&tree)?;
    limits::within("version", version.unwrap_or(1), 1..=FORMAT_VERSION)?;
    limits::each("armies", &armies, ArmyRules::check)?;
    Ok(armies)
}

impl ArmyRules {
    fn check(&self) -> Outcome<()> {
        check_name("army", &self.army)?;
        limits::counted("boons", &self.boons, 0..=MOST_BOONS)?;
        limits::counted("rules", &self.rules, 0..=MOST_RULES)?;
        limits::each("boons", &self.boons, |boon| {
            limits::within("heals", boon.heals, 0.0..=100.0)?;
            check_name("name", &boon.name)
        })?;
        limits::each("rules", &self.rules, |rule| check_name("name", &rule.name))?;
        Ok(())
    }
}

fn check_name(key: &str, name: &str) -> Outcome<()> {
    if name.trim().is_empty() {
        return Err(Problem::at(key, "is missing or empty"));
    }
    Ok(())
}

pub(crate) static BUILT_IN: LazyLock<Vec<ArmyRules>> = LazyLock::new(|| {
    parse(include_str!("../../../data/army-rules.toml")).expect("a test reads the built-in rules")
});

pub(crate) fn read(path: &Path) -> Outcome<Vec<ArmyRules>> {
    parse(&files::read_text(path, LIMIT_MB)?).map_err(|problem| files::locate(problem, path))
}
