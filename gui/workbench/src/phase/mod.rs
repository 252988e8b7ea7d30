//! Scenarios of kind `battle`: two armies fight in phases.

mod caption;
mod checked;
mod configuration;
mod content;
mod needed;
mod odds;
mod replay;
mod scenario;
mod terrain;
mod trials;

pub use checked::Totals;
pub use content::{Content, EventEntry, RANDOM, TerrainEntry, UnitEntry};
pub use scenario::{ArmyEntry, Attacker, BattleScenario, Goal, RegimentEntry};

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::{Caption, Report};
use checked::CheckedBattle;

views! {
    /// The ways to look at a phase battle.
    pub enum BattleView {
        Odds { key: "odds", title: "Many battles" },
        Replay { key: "replay", title: "One battle" },
        Terrain { key: "terrain", title: "By terrain" },
        Needed { key: "needed", title: "How many do I need?" },
    }
}

impl Question for BattleScenario {
    type View = BattleView;
    type Cache = ();

    fn answer(&self, view: BattleView, _: &(), work: &Work) -> Outcome<Report> {
        let battle = CheckedBattle::new(self)?;
        match view {
            BattleView::Odds => odds::report(&battle, work),
            BattleView::Replay => replay::report(&battle),
            BattleView::Terrain => terrain::report(&battle, work),
            BattleView::Needed => needed::report(&battle, work),
        }
    }

    fn caption(&self, _: BattleView, _: &Report) -> Caption {
        caption::of(self)
    }
}
