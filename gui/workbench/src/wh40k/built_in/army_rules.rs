//! Army rules as files hold them. The built-in ones use the same format as a user's.

use crate::base::{Outcome, Problem, limits};
use crate::files::{self, FORMAT_VERSION};
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::units::{CheckedUnit, ClauseSpec, EffectSpec, MortalSpec, UnitCard};
use serde::Deserialize;
use std::path::Path;
use std::sync::LazyLock;
use wargauge_kernel::army_rules::{Bearing, Dial, Filter, Subject};
use wargauge_kernel::attack::{Condition, Unit};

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

/// One thing that an army rule can give.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "WrittenBoon")]
pub(crate) struct BoonSpec {
    pub(crate) name: String,
    pub(crate) receivers: FilterSpec,
    /// The datasheet ability that it takes the place of, or nothing.
    pub(crate) stands_for: String,
    /// What it does to the dice, when it is switched on.
    pub(crate) clause: ClauseSpec,
    pub(crate) bearing: Bearing,
    /// The share of a destroyed unit that comes back.
    pub(crate) returns: Option<String>,
    /// Whether a leader's goes to its whole unit.
    pub(crate) shared: bool,
    /// Wounds in a round.
    pub(crate) heals: f64,
    /// Whether its effects go to a unit's best weapon alone.
    pub(crate) one_weapon: bool,
    /// Whether in an attack it counts without a switch.
    pub(crate) free: bool,
    /// The keywords of a friend that must be near for that. The unit itself will do.
    pub(crate) near: String,
    /// What the player must check before switching it on, as it would follow "if".
    pub(crate) provided: String,
}

/// A boon as a file has it, with the keys of its clause among its own.
#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenBoon {
    name: String,
    receivers: FilterSpec,
    stands_for: String,
    effects: Vec<EffectSpec>,
    except_weapons: Vec<String>,
    defences: Vec<EffectSpec>,
    bearing: Bearing,
    mortal_wounds: Option<String>,
    returns: Option<String>,
    shared: bool,
    heals: f64,
    one_weapon: bool,
    free: bool,
    near: String,
    provided: String,
}

impl From<WrittenBoon> for BoonSpec {
    fn from(written: WrittenBoon) -> Self {
        let mut clause = ClauseSpec {
            switch: true,
            effects: written.effects,
            defences: written.defences,
            ..ClauseSpec::default()
        };
        if !written.except_weapons.is_empty() {
            clause.weapons = format!("non-{}", written.except_weapons.join("/"));
        }
        if let Some(wounds) = &written.mortal_wounds {
            clause.when.push(Condition::Ranged);
            clause.mortal_wounds = Some(MortalSpec::certain(wounds));
        }
        Self {
            name: written.name,
            receivers: written.receivers,
            stands_for: written.stands_for,
            clause,
            bearing: written.bearing,
            returns: written.returns,
            shared: written.shared,
            heals: written.heals,
            one_weapon: written.one_weapon,
            free: written.free,
            near: written.near,
            provided: written.provided,
        }
    }
}

impl BoonSpec {
    /// Whether a unit that has the one is appraised just as with the other.
    pub(crate) fn does_the_same_as(&self, other: &Self) -> bool {
        self.clause == other.clause
            && self.bearing == other.bearing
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
    /// What it does, in a sentence for the player.
    pub(crate) text: String,
    /// How it is modelled, in a few words for the player.
    pub(crate) shape: String,
    pub(crate) mechanism: Mechanism,
    /// The dial that brings it in.
    pub(crate) dial: Option<Dial>,
    /// How much of the time it holds: a number, a named share, or `not` one of those.
    pub(crate) share: Option<String>,
    /// The units that can gain from it.
    pub(crate) receivers: FilterSpec,
    /// The units without which the army does not have it.
    pub(crate) enablers: Option<FilterSpec>,
    /// The enablers that count as two.
    pub(crate) twice: Option<FilterSpec>,
    /// How many enablers are busy with other rules before one is free for this.
    pub(crate) slot: u8,
    /// The dial that moves the gain from the receivers to the enablers.
    pub(crate) credit: Option<Dial>,
    /// The earlier rule whose option it always takes.
    pub(crate) follows: Option<String>,
    /// The earlier rule whose odds it makes better.
    pub(crate) improves: Option<String>,
    /// The sets of boons of which one holds at a time.
    pub(crate) options: Vec<OptionSpec>,
    /// The roll of Blessings of Khorne that supplies its options.
    pub(crate) blessings: Option<BlessingsScenario>,
    /// The psychic test that supplies the weights of its first two options.
    pub(crate) ritual: Option<RitualSpec>,
    /// Where a budget's uses come from.
    pub(crate) sources: Vec<SourceSpec>,
    /// Units whose own Orders are sources.
    pub(crate) officers: Option<FilterSpec>,
    /// The units that take more or less than one use.
    pub(crate) costs: Vec<CostSpec>,
    /// The modifiers of an army-wide battle-shock test, which are equally likely.
    pub(crate) shock: Vec<i8>,
    /// What an aura multiplies its enablers' value by, if the ledger is asked for flat auras.
    pub(crate) flat_factor: Option<f64>,
    /// The parts of the real rule that are left out, for the player.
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
