//! The core stratagems that change dice.

use crate::files;
use crate::wh40k::units::{self, ClauseSpec, Rule, Source, UnitCard};
use serde::Deserialize;
use std::sync::LazyLock;
use wargauge_kernel::attack::Edition;

#[derive(Deserialize)]
struct Stratagem {
    name: String,
    editions: Vec<u8>,
    #[serde(default)]
    only: String,
    #[serde(default)]
    dice_by_toughness: bool,
    clauses: Vec<ClauseSpec>,
}

#[derive(Deserialize)]
struct Core {
    stratagems: Vec<Stratagem>,
}

static CORE: LazyLock<Core> = LazyLock::new(|| {
    files::parse(include_str!("../../../data/stratagems.toml"))
        .and_then(|tree| files::from_tree(&tree))
        .expect("a test reads the core stratagems")
});

/// Those that a unit can use.
pub(super) fn core(unit: &UnitCard, edition: Edition) -> Vec<Rule> {
    let is_usable = |stratagem: &&Stratagem| {
        let mut editions = stratagem.editions.iter();
        editions.any(|&number| units::edition(number) == Ok(edition))
            && unit.qualifies_when_led(&stratagem.only)
    };
    let usable = CORE.stratagems.iter().filter(is_usable);
    usable.map(|stratagem| stratagem.rule_of(unit)).collect()
}

impl Stratagem {
    fn rule_of(&self, unit: &UnitCard) -> Rule {
        let mut rule = Rule {
            cost: Some(1),
            only: self.only.clone(),
            ..Rule::new(&self.name, Source::Stratagem, self.clauses.clone())
        };
        rule.put_on_a_switch();
        if self.dice_by_toughness {
            let models = unit.members().flat_map(|member| &member.models);
            let toughness = models.map(|row| row.toughness).max().unwrap_or(1);
            for roll in rule
                .clauses
                .iter_mut()
                .flat_map(|own| own.mortal_wounds.iter_mut().chain(&mut own.self_harm))
            {
                roll.dice = toughness.to_string();
            }
        }
        rule
    }
}
