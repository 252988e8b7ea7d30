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
pub(super) struct FilterSpec {
    pub(super) keywords: Vec<String>,
    pub(super) abilities: Vec<String>,
    pub(super) names: Vec<String>,
}

impl FilterSpec {
    pub(super) fn matches(&self, unit: &UnitCard) -> bool {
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
pub(super) fn borrowed(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct BoonSpec {
    pub(super) name: String,
    #[serde(default)]
    pub(super) receivers: FilterSpec,
    #[serde(default)]
    pub(super) effects: Vec<EffectSpec>,
    #[serde(default)]
    pub(super) except_weapons: Vec<String>,
    #[serde(default)]
    pub(super) defences: Vec<EffectSpec>,
    #[serde(default)]
    pub(super) bearing: Bearing,
    pub(super) mortal_wounds: Option<String>,
    pub(super) returns: Option<String>,
    #[serde(default)]
    pub(super) shared: bool,
}

impl BoonSpec {
    /// Whether a unit that has the one is appraised just as with the other.
    pub(super) fn does_the_same_as(&self, other: &Self) -> bool {
        self.effects == other.effects
            && self.except_weapons == other.except_weapons
            && self.defences == other.defences
            && self.bearing == other.bearing
            && self.mortal_wounds == other.mortal_wounds
    }
}

/// Marks, states, mixes and changes to the charge are all one mechanism to the kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mechanism {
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
pub(super) struct OptionSpec {
    pub(super) weight: Option<String>,
    pub(super) boons: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(super) struct SourceSpec {
    pub(super) enablers: Option<FilterSpec>,
    pub(super) uses: String,
    #[serde(default)]
    pub(super) once_per_army: bool,
    #[serde(default)]
    pub(super) reach: FilterSpec,
    /// The only boons that it can buy, by the start of their names.
    #[serde(default)]
    pub(super) only: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct CostSpec {
    pub(super) units: FilterSpec,
    pub(super) most_models: u32,
    pub(super) uses: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct CasterSpec {
    pub(super) name: String,
    #[serde(default)]
    pub(super) bonus: i8,
    #[serde(default)]
    pub(super) channel_bonus: i8,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct RitualSpec {
    pub(super) warp_charge: u8,
    pub(super) boosted_at: u8,
    #[serde(default)]
    pub(super) casters: Vec<CasterSpec>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct RuleSpec {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) shape: String,
    pub(super) mechanism: Mechanism,
    pub(super) dial: Option<Dial>,
    pub(super) share: Option<String>,
    pub(super) receivers: FilterSpec,
    pub(super) enablers: Option<FilterSpec>,
    pub(super) twice: Option<FilterSpec>,
    pub(super) slot: u8,
    /// The dial that moves the gain from the receivers to the enablers.
    pub(super) credit: Option<Dial>,
    pub(super) follows: Option<String>,
    pub(super) improves: Option<String>,
    pub(super) options: Vec<OptionSpec>,
    pub(super) blessings: Option<BlessingsScenario>,
    pub(super) ritual: Option<RitualSpec>,
    pub(super) sources: Vec<SourceSpec>,
    /// Units whose own Orders are sources.
    pub(super) officers: Option<FilterSpec>,
    pub(super) costs: Vec<CostSpec>,
    /// The modifiers of an army-wide battle-shock test, which are equally likely.
    pub(super) shock: Vec<i8>,
    pub(super) flat_factor: Option<f64>,
    pub(super) not_applied: Vec<String>,
}

/// One army's boons and rules.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(super) struct ArmyRules {
    pub(super) army: String,
    /// The faction keywords of its own units, the most exact first.
    #[serde(default)]
    pub(super) factions: Vec<String>,
    #[serde(default)]
    pub(super) boons: Vec<BoonSpec>,
    #[serde(default)]
    pub(super) rules: Vec<RuleSpec>,
}

#[derive(Deserialize)]
struct RulesFile {
    version: Option<u32>,
    armies: Vec<ArmyRules>,
}

fn parse(text: &str) -> Outcome<Vec<ArmyRules>> {
    let RulesFile { version, armies } = files::from_tree(&files::parse(text)?)?;
    limits::within("version", version.unwrap_or(1), 1..=FORMAT_VERSION)?;
    limits::each("armies", &armies, ArmyRules::check)?;
    Ok(armies)
}

impl ArmyRules {
    fn check(&self) -> Outcome<()> {
        check_name("army", &self.army)?;
        limits::counted("boons", &self.boons, 0..=MOST_BOONS)?;
        limits::counted("rules", &self.rules, 0..=MOST_RULES)?;
        limits::each("boons", &self.boons, |boon| check_name("name", &boon.name))?;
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

pub(super) static BUILT_IN: LazyLock<Vec<ArmyRules>> = LazyLock::new(|| {
    parse(include_str!("../../../data/army-rules.toml")).expect("a test reads the built-in rules")
});

pub(super) fn read(path: &Path) -> Outcome<Vec<ArmyRules>> {
    parse(&files::read_text(path, LIMIT_MB)?).map_err(|problem| files::locate(problem, path))
}
