//! Scenarios of kind `attack`: one Warhammer 40,000 unit attacking another.

mod funnel;
mod helps;
mod idle;
mod manoeuvres;
mod matrix;
mod means;
mod odds;
mod order;
mod replay;

pub use matrix::Matrix;

use crate::base::limits::each;
use crate::base::{Effort, Outcome, Problem};
use crate::question::schema::Choice;
use crate::question::{Question, Work, is_default, views};
use crate::report::Report;
use crate::wh40k::units::{self, CheckedUnit, EffectSpec, Engagement, Phase, UnitCard, WeaponRow};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Condition, Effect};

/// Weapons against a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct AttackScenario {
    /// 11 or 10.
    #[serde(default = "units::newest_edition")]
    pub edition: u8,
    /// What is true on the table.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Condition>>")]
    pub situation: Vec<Condition>,
    /// Lets the rules choose among the weapons. With none, every row attacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<Phase>,
    /// The seed of the rolled volley.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The weapons, in firing order.
    pub weapons: Vec<WeaponRow>,
    /// Effects on every attack, from either side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectSpec>,
    /// The unit that carries the weapons.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacker: UnitCard,
    /// The unit attacked.
    pub target: UnitCard,
    /// More attackers and targets for the matrix.
    #[serde(default, skip_serializing_if = "is_default")]
    pub matrix: Matrix,
}

views! {
    /// The ways to look at an attack.
    pub enum AttackView {
        Slain { key: "slain", title: "Slain" },
        Wounds { key: "wounds", title: "Wounds" },
        Funnel { key: "funnel", title: "Funnel" },
        Matrix { key: "matrix", title: "Matrix" },
        Helps { key: "helps", title: "What helps most?" },
        Order { key: "order", title: "Best order" },
        Replay { key: "replay", title: "One roll" },
        Manoeuvres { key: "charges", title: "Charge and shock" },
    }
}

impl Question for AttackScenario {
    type View = AttackView;
    type Cache = ();

    fn answer(&self, view: AttackView, _: &(), work: &Work) -> Outcome<Report> {
        if !self.attacker.weapons.is_empty() {
            return Err(Problem::at(
                "attacker.weapons",
                "move these to the scenario's own `weapons`",
            ));
        }
        let attacker = CheckedUnit::new(&self.attacker)
            .map_err(|problem| problem.inside("attacker"))?
            .armed_with(&self.weapons)?;
        let target =
            CheckedUnit::target(&self.target).map_err(|problem| problem.inside("target"))?;
        let effects = each("effects", &self.effects, EffectSpec::to_kernel)?;
        let engagement = self.engagement(&attacker, &target, &effects)?;
        let fired = engagement.choose(self.phase)?;
        let mut report = match view {
            AttackView::Matrix => matrix::report(self, &engagement, &effects, work),
            AttackView::Helps => helps::report(&engagement, self.phase, work),
            AttackView::Order => order::report(&engagement, &fired, work),
            AttackView::Replay => replay::report(
                &engagement,
                &fired,
                self.seed.unwrap_or(Effort::DEFAULT_SEED),
            ),
            AttackView::Manoeuvres => Ok(manoeuvres::report(engagement.edition)),
            AttackView::Slain => odds::slain(&engagement, &fired),
            AttackView::Wounds => odds::wounds(&engagement, &fired),
            AttackView::Funnel => odds::funnel(&engagement, &fired),
        }?;
        report.warnings.extend(attacker.warnings.iter().cloned());
        report.warnings.extend(idle::warnings(self, &engagement));

        Ok(report)
    }
}

impl AttackScenario {
    /// Makes a unit the attacker, in the phase in which it does the target more harm.
    pub fn set_attacker(&mut self, mut unit: UnitCard) {
        self.weapons = std::mem::take(&mut unit.weapons);

        self.attacker = unit;
        self.phase = Phase::is_a_choice_for(&self.weapons)
            .then(|| self.better_phase().unwrap_or(Phase::Shooting));
    }

    fn better_phase(&self) -> Outcome<Phase> {
        let attacker = CheckedUnit::new(&self.attacker)?.armed_with(&self.weapons)?;
        let target = CheckedUnit::target(&self.target)?;
        let engagement = self.engagement(&attacker, &target, &[])?;
        let is_melee = engagement.share_destroyed(Some(Phase::Melee))?
            > engagement.share_destroyed(Some(Phase::Shooting))?;
        Ok(if is_melee {
            Phase::Melee
        } else {
            Phase::Shooting
        })
    }

    /// The attacker with its weapons.
    pub fn armed_attacker(&self) -> UnitCard {
        UnitCard {
            weapons: self.weapons.clone(),
            ..self.attacker.clone()
        }
    }

    fn engagement<'a>(
        &self,
        attacker: &'a CheckedUnit<'a>,
        target: &'a CheckedUnit<'a>,
        effects: &[Effect<'a>],
    ) -> Outcome<Engagement<'a>> {
        let edition = units::edition(self.edition)?;
        let situation = self.situation.iter().copied().collect();
        Ok(Engagement::new(attacker, target, edition, situation).with_effects(effects))
    }
}

const EXACT: &str = "Exact: calculated, not sampled.";
