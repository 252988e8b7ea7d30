//! The kinds of question that Wargauge answers. The window and the command line both run them here.

use crate::base::Outcome;
use crate::base::work::Work;
use crate::dice::DiceScenario;
use crate::dominions::armies::DominionsScenario;
use crate::dominions::spells::MoraleScenario;
use crate::files;
use crate::phase::BattleScenario;
use crate::report::Report;
use crate::wh40k::army::ArmyScenario;
use crate::wh40k::attack::AttackScenario;
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::ledger::LedgerScenario;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::PathBuf;

/// One way to look at a scenario. Only the chosen view is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Its name in files and on the command line.
    pub key: &'static str,
    /// Its name on screen.
    pub title: &'static str,
}

impl View {
    pub(crate) const fn new(key: &'static str, title: &'static str) -> Self {
        Self { key, title }
    }
}

/// What every kind of scenario can do.
pub(crate) trait Question {
    /// The views, the default one first.
    const VIEWS: &'static [View];

    fn answer(&self, view: View, work: &Work) -> Outcome<Report>;

    /// The files and folders that it refers to.
    fn paths(&mut self) -> Vec<&mut PathBuf> {
        Vec::new()
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident($type:ty)),* $(,)?) => {
        /// The `kind` of a scenario file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Kind { $($(#[$doc])* $kind),* }

        /// A question of any kind.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Scenario { $($(#[$doc])* $kind(Box<$type>)),* }

        impl Kind {
            /// Every kind, in the order of the side bar.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The views of this kind, the default one first.
            pub fn views(self) -> &'static [View] {
                match self { $(Self::$kind => <$type>::VIEWS),* }
            }

            pub(crate) fn schema(self, generator: &mut SchemaGenerator) -> Schema {
                match self { $(Self::$kind => <$type>::json_schema(generator)),* }
            }

            pub(crate) fn read(self, tree: &Value) -> Outcome<Scenario> {
                match self { $(Self::$kind => files::from_tree(tree).map(Scenario::$kind)),* }
            }
        }

        impl Scenario {
            /// Which kind this is.
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),* }
            }

            pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
                match self { $(Self::$kind(scenario) => scenario.paths()),* }
            }

            /// Checks the scenario and computes one view of it.
            pub fn run(&self, view: View, work: &Work) -> Outcome<Report> {
                match self { $(Self::$kind(scenario) => scenario.answer(view, work)),* }
            }
        }
    };
}

kinds! {
    /// Dominions fear spells.
    Morale(MoraleScenario),
    /// A whole Dominions army under any sources of fear.
    Dominions(DominionsScenario),
    /// A Warhammer 40,000 volley.
    Attack(AttackScenario),
    /// A Warhammer 40,000 army list, and its enemy.
    Army(ArmyScenario),
    /// What Warhammer 40,000 units are worth.
    Ledger(LedgerScenario),
    /// Blessings of Khorne.
    Blessings(BlessingsScenario),
    /// A phase battle.
    Battle(BattleScenario),
    /// Dice expressions.
    Dice(DiceScenario),
}

/// For `skip_serializing_if`: saved files leave out what is at its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
