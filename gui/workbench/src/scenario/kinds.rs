//! The one list of the kinds of scenario. The window and the command line both run them here.

use super::portable;
use crate::base::{Outcome, Problem};
use crate::dice::DiceScenario;
use crate::dominions::armies::{DominionsScenario, DominionsView, MoraleKeys, SIMPLE_VIEWS};
use crate::files;
use crate::phase::BattleScenario;
use crate::question::{Question, Views, Work};
use crate::report::Report;
use crate::wh40k::army::ArmyScenario;
use crate::wh40k::attack::AttackScenario;
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::ledger::LedgerScenario;
use crate::wh40k::turn::TurnScenario;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use std::path::PathBuf;

/// Declares everything that has a case for each kind. A line names the kind, its scenario, and
/// its field in [`Caches`].
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident($scenario:ty) as $field:ident,)*) => {
        /// The `kind` of a scenario file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Kind {
            /// The short spelling of a Dominions scenario that is still simple.
            Morale,
            $($(#[$doc])* $kind,)*
        }

        /// A question of any kind.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Scenario {
            $($(#[$doc])* $kind(Box<$scenario>),)*
        }

        /// A view of any kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum View {
            $($(#[$doc])* $kind(<$scenario as Question>::View),)*
        }

        /// What each kind keeps from one run to the next. A window owns one, and so does a command.
        #[derive(Default)]
        pub struct Caches {
            $($(#[$doc])* pub $field: <$scenario as Question>::Cache,)*
        }

        impl Kind {
            /// Every kind, in the order of the screens.
            pub const ALL: &[Self] = &[Self::Morale, $(Self::$kind),*];

            /// The views that a scenario of this kind may have. [`Scenario::views`] says which it does.
            pub fn views(self) -> Vec<View> {
                let mut views: Vec<View> = match self {
                    Self::Morale => return SIMPLE_VIEWS.map(View::Dominions).into(),
                    $(Self::$kind => <<$scenario as Question>::View>::ALL.iter().copied().map(View::$kind).collect(),)*
                };
                // Only a simple scenario has these.
                views.retain(|view| !matches!(view, View::Dominions(DominionsView::Malus | DominionsView::HeatMap)));
                views
            }

            pub(crate) fn schema(self, generator: &mut SchemaGenerator) -> Schema {
                match self {
                    Self::Morale => MoraleKeys::json_schema(generator),
                    $(Self::$kind => <$scenario>::json_schema(generator),)*
                }
            }

            pub(crate) fn read(self, tree: &Value) -> Outcome<Scenario> {
                match self {
                    Self::Morale => files::from_tree(tree).map(|keys: MoraleKeys| Scenario::Dominions(Box::new(keys.lower()))),
                    $(Self::$kind => files::from_tree(tree).map(Scenario::$kind),)*
                }
            }
        }

        impl View {
            /// Its name in files and on the command line.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$kind(view) => view.key(),)*
                }
            }

            /// Its name on screen.
            pub fn title(self) -> &'static str {
                match self {
                    $(Self::$kind(view) => view.title(),)*
                }
            }
        }

        impl Serialize for Scenario {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    Self::Dominions(scenario) if let Some(keys) = MoraleKeys::of(scenario) => keys.serialize(serializer),
                    $(Self::$kind(scenario) => scenario.serialize(serializer),)*
                }
            }
        }

        impl Scenario {
            /// Which kind this is.
            pub fn kind(&self) -> Kind {
                match self {
                    Self::Dominions(scenario) if scenario.simple.is_some() => Kind::Morale,
                    $(Self::$kind(_) => Kind::$kind,)*
                }
            }

            /// The views that apply to it, the default one first.
            pub fn views(&self) -> Vec<View> {
                match self {
                    $(Self::$kind(scenario) => scenario.views().iter().copied().map(View::$kind).collect(),)*
                }
            }

            pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
                match self {
                    $(Self::$kind(scenario) => scenario.paths(),)*
                }
            }

            /// Checks the scenario and computes one view of it.
            pub fn run(&self, view: View, caches: &Caches, work: &Work) -> Outcome<Report> {
                match (self, view) {
                    $((Self::$kind(scenario), View::$kind(view)) => {
                        let mut report = scenario
                            .answer(view, &caches.$field, work)
                            .map_err(portable::explain_missing_download)?;
                        report.warnings.iter_mut().for_each(portable::explain_in_warning);
                        report.caption = scenario.caption(view, &report);
                        Ok(report.with_warnings_in_json())
                    })*
                    _ => Err(Problem::at("view", "belongs to another kind of scenario")),
                }
            }
        }
    };
}

kinds! {
    /// Dominions troops under any battle spells.
    Dominions(DominionsScenario) as dominions,
    /// A Warhammer 40,000 volley.
    Attack(AttackScenario) as attack,
    /// A Warhammer 40,000 army list, and its enemy.
    Army(ArmyScenario) as army,
    /// Who should attack what in a Warhammer 40,000 turn.
    Turn(TurnScenario) as turn,
    /// What Warhammer 40,000 units are worth.
    Ledger(LedgerScenario) as ledger,
    /// Blessings of Khorne.
    Blessings(BlessingsScenario) as blessings,
    /// A phase battle.
    Battle(BattleScenario) as battle,
    /// Dice expressions.
    Dice(DiceScenario) as dice,
}

impl Kind {
    /// The first of its views.
    pub fn default_view(self) -> View {
        self.views()[0]
    }

    pub(super) fn has_40k_units(self) -> bool {
        matches!(self, Self::Attack | Self::Army | Self::Turn | Self::Ledger)
    }
}

impl Scenario {
    /// The view that a file with no `view` key gets.
    pub fn default_view(&self) -> View {
        self.views()[0]
    }

    /// Adds to its report what takes time and only people read: how far other rule sets disagree.
    pub fn add_context(&mut self) {
        if let Self::Dominions(scenario) = self {
            scenario.shows_range = true;
        }
    }
}
