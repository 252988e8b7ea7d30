//! Army rules as files hold them. The built-in ones use the same format as a user's.

use crate::base::{Outcome, Problem, limits, names};
use crate::files::{self, FORMAT_VERSION};
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::units::{CheckedUnit, EffectSpec, UnitCard};
use serde::Deserialize;
use std::path::Path;
use std::sync::LazyLock;
use wargauge_kernel::army_rules::{Bearing, Dial, Filter, Subject};

/// A figure that rules refer to by name, and that the user can set.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// Its name in files.
    pub key: &'static str,
    /// Its name on screen.
    pub title: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Its usual value.
    pub usual: f64,
    /// Its highest value.
    pub most: f64,
}

const fn share(
    key: &'static str,
    title: &'static str,
    usual: f64,
    most: f64,
    help: &'static str,
) -> Share {
    Share {
        key,
        title,
        help,
        usual,
        most,
    }
}

/// Every named share.
pub const SHARES: &[Share] = &[
    share(
        "coverage",
        "Aura coverage",
        0.75,
        1.0,
        "How often a unit is within an aura: Synapse, Battleline or a Space Wolves character.",
    ),
    share(
        "objective",
        "On an objective",
        0.5,
        1.0,
        "How often an attack involves an objective. Leagues of Votann, Drukhari.",
    ),
    share(
        "riled-up",
        "Riled up",
        0.2,
        1.0,
        "How often an Ork unit is riled up without a boss. War Cry alone is one round in five.",
    ),
    share(
        "tokens",
        "Pain tokens",
        2.0,
        10.0,
        "Drukhari tokens to spend in each round, before a Haemonculus or Cronos adds any.",
    ),
    share(
        "afflicted",
        "Afflicted at range",
        0.4,
        1.0,
        "How often the target of Death Guard shooting is Afflicted.",
    ),
    share(
        "rattlejoint",
        "Rattlejoint Ague",
        1.0,
        1.0,
        "The weight of this Plague among the three.",
    ),
    share(
        "blight",
        "Skullsquirm Blight",
        0.0,
        1.0,
        "The weight of this Plague among the three.",
    ),
    share(
        "soulrot",
        "Scabrous Soulrot",
        0.0,
        1.0,
        "The weight of this Plague among the three.",
    ),
    share(
        "protector",
        "Protector",
        0.5,
        1.0,
        "The share of rounds in the Protector imperative. The rest are in Conqueror.",
    ),
    share(
        "hostile",
        "Hostile footing",
        0.4,
        1.0,
        "The share of rounds in Hostile Acquisition. The rest are in Fortify Takeover.",
    ),
    share(
        "resurgence",
        "Resurgence points",
        10.0,
        20.0,
        "6 in an Incursion, 10 in a Strike Force and 14 in an Onslaught.",
    ),
    share(
        "second-life",
        "Second life",
        0.4,
        1.0,
        "The share of its value that a returned unit has time to give again.",
    ),
];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct FilterSpec {
    pub(super) keywords: Vec<String>,
    pub(super) abilities: Vec<String>,
    pub(super) names: Vec<String>,
}

impl FilterSpec {
    /// The lists that the kernel's filter borrows.
    pub(super) fn words(&self) -> [Vec<&str>; 3] {
        [&self.keywords, &self.abilities, &self.names]
            .map(|list| list.iter().map(String::as_str).collect())
    }

    pub(super) fn matches(&self, unit: &UnitCard) -> bool {
        let ([keywords, abilities, names], own) = (
            self.words(),
            unit.abilities
                .iter()
                .map(String::as_str)
                .collect::<Vec<_>>(),
        );
        let filter = Filter::ANY
            .with_keywords(&keywords)
            .with_abilities(&abilities)
            .with_names(&names);
        let own_keywords = CheckedUnit::keywords_of(unit);
        filter.matches(
            &Subject::new(
                unit.plain_name(),
                wargauge_kernel::attack::Unit::new(&[]).with_keywords(&own_keywords),
            )
            .with_abilities(&own),
        )
    }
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
pub struct ArmyRules {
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
    let named = |key: &str, name: &str| {
        if name.trim().is_empty() {
            Err(Problem::at(key, "is missing or empty"))
        } else {
            Ok(())
        }
    };
    limits::each("armies", &armies, |army| {
        named("army", &army.army)?;
        limits::each("boons", &army.boons, |boon| named("name", &boon.name))?;
        limits::each("rules", &army.rules, |rule| named("name", &rule.name))
    })?;
    Ok(armies)
}

pub(super) static BUILT_IN: LazyLock<Vec<ArmyRules>> = LazyLock::new(|| {
    parse(include_str!("../../../data/army-rules.toml")).expect("a test reads the built-in rules")
});

pub(super) fn read(path: &Path) -> Outcome<Vec<ArmyRules>> {
    parse(&files::read_text(path, 1)?).map_err(|problem| files::locate(problem, path))
}

/// The ready-made switches of a unit's army rule: each boon's name and effects, on its attacks or on attacks against it.
pub fn switches(unit: &UnitCard, as_target: bool) -> Vec<(String, Vec<EffectSpec>)> {
    let is_own = |rules: &&ArmyRules| {
        unit.faction
            .iter()
            .any(|own| names::same(own, &rules.factions[0]))
    };
    // A chapter's units are Space Marines too, and its own rules come later.
    let Some(rules) = BUILT_IN.iter().rfind(is_own) else {
        return Vec::new();
    };
    let is_given = |boon: &BoonSpec| {
        rules.rules.iter().any(|rule| {
            (rule.blessings.is_some()
                || rule
                    .options
                    .iter()
                    .any(|option| option.boons.contains(&boon.name)))
                && rule.receivers.matches(unit)
        })
    };
    let is_led_by = |boon: &BoonSpec| {
        boon.shared
            && boon
                .receivers
                .names
                .iter()
                .any(|leader| unit.name.split(" + ").any(|part| names::same(part, leader)))
    };
    let switch = |boon: &BoonSpec| {
        let effects = if as_target {
            &boon.defences
        } else {
            &boon.effects
        };
        let name = if boon.except_weapons.is_empty() {
            boon.name.clone()
        } else {
            format!("{} (here on every weapon)", boon.name)
        };
        (
            name.clone(),
            effects
                .iter()
                .map(|effect| EffectSpec {
                    name: name.clone(),
                    ..effect.clone()
                })
                .collect::<Vec<_>>(),
        )
    };
    rules
        .boons
        .iter()
        .filter(|boon| (boon.receivers.matches(unit) || is_led_by(boon)) && is_given(boon))
        .map(switch)
        .filter(|(_, effects)| !effects.is_empty())
        .collect()
}
