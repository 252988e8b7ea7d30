//! What the window keeps about a battle that is no part of its document.

use super::map::Map;
use super::watch::Projector;

#[derive(Default)]
pub(crate) struct BattleState {
    pub(crate) map: Map,
    pub(crate) projector: Projector,
}

impl BattleState {
    /// Takes in the background work that has ended.
    pub(crate) fn collect(&mut self) {
        self.map.deployment.collect();
        self.projector.rolls.collect();
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.map.deployment.is_running() || self.projector.rolls.is_running()
    }
}
