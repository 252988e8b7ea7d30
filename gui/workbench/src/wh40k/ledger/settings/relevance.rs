//! Which dials and shares bear on a scenario's army, so that a form can fold the others away.

use super::scenario::LedgerScenario;
use super::shares::Share;
use crate::base::names;
use crate::wh40k::built_in::army_rules::{BUILT_IN, RuleSpec};
use crate::wh40k::units::Catalogue;
use itertools::Itertools;
use wargauge_kernel::army_rules::Dial;

/// The shares that abilities use, in any army.
const OF_ABILITIES: [&str; 2] = ["coverage", "objective"];

/// What bears on one scenario. It reads no file, so a user's own rules may use any dial or share.
pub struct Relevance {
    rules: &'static [RuleSpec],
    returns_by: Vec<&'static str>,
    has_own_rules: bool,
    is_a_list: bool,
    has_detachment: bool,
}

impl Relevance {
    /// For the scenario's army.
    pub fn of(scenario: &LedgerScenario) -> Self {
        let name = Catalogue::army_in(&scenario.army);
        let army = (BUILT_IN.iter()).find(|rules| Catalogue::names_agree(&rules.army, name));
        let boons = army.into_iter().flat_map(|army| &army.boons);
        let list = scenario.list.as_ref();
        Self {
            rules: army.map_or(&[], |army| &army.rules),
            returns_by: boons.filter_map(|boon| boon.returns.as_deref()).collect(),
            has_own_rules: scenario.rules.is_some(),
            is_a_list: list.is_some(),
            has_detachment: !scenario.detachment.trim().is_empty()
                || list.is_some_and(|list| !list.detachments.is_empty()),
        }
    }

    /// The names of the army's built-in rules that a dial brings in.
    pub fn rules_on(&self, dial: Dial) -> Vec<&'static str> {
        let is_on_it = |rule: &&RuleSpec| [rule.dial, rule.credit].contains(&Some(dial));
        let on_it = self.rules.iter().filter(is_on_it);
        let names = on_it.filter_map(|rule| rule.name.split(':').next());
        names.unique().collect()
    }

    /// Whether turning a dial can change anything.
    pub fn has_dial(&self, dial: Dial) -> bool {
        match dial {
            Dial::Loadouts => !self.is_a_list,
            Dial::Detachment => self.has_detachment,
            Dial::Abilities | Dial::Leaders | Dial::Transports | Dial::Mission => true,
            Dial::Marks
            | Dial::Rounds
            | Dial::States
            | Dial::Aura
            | Dial::Enabler
            | Dial::Orders
            | Dial::Spawn
            | Dial::Move
            | Dial::Faction => self.has_own_rules || !self.rules_on(dial).is_empty(),
        }
    }

    /// Whether changing a share can change anything.
    pub fn has_share(&self, share: &Share) -> bool {
        let of_rules = self.rules.iter().flat_map(|rule| {
            let weights = rule
                .options
                .iter()
                .filter_map(|option| option.weight.as_deref());
            let uses = rule.sources.iter().map(|source| source.uses.as_str());
            weights.chain(uses).chain(rule.share.as_deref())
        });
        let mut used = of_rules
            .chain(self.returns_by.iter().copied())
            .chain(OF_ABILITIES);
        self.has_own_rules
            || used.any(|name| names::same(name.trim_start_matches("not "), share.key))
    }
}
