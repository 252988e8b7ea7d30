//! Scenarios of kind `attack`: one Warhammer 40,000 unit attacking another.

mod advice;
mod manoeuvres;
mod matrix;
mod odds;
mod replay;

pub use matrix::Matrix;

use crate::base::limits::each;
use crate::base::{Effort, Outcome, Problem, names};
use crate::question::schema::Choice;
use crate::question::{Question, Work, is_default, views};
use crate::report::Report;
use crate::wh40k::units::{self, CheckedUnit, EffectSpec, Engagement, Phase, UnitCard, WeaponRow};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Condition, Edition, Effect};

/// Weapons against a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct AttackScenario {
    /// 11 or 10.
    #[serde(default = "newest_edition")]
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

pub(crate) fn newest_edition() -> u8 {
    11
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
            AttackView::Helps => advice::what_helps(&engagement, self.phase, work),
            AttackView::Order => advice::best_order(&engagement, &fired, work),
            AttackView::Replay => replay::report(
                &engagement,
                &fired,
                self.seed.unwrap_or(Effort::DEFAULT_SEED),
            ),
            AttackView::Manoeuvres => Ok(manoeuvres::report(engagement.edition)),
            _ => odds::report(&engagement, &fired, view),
        }?;
        report.warnings.extend(
            attacker
                .warnings
                .iter()
                .cloned()
                .chain(self.idle_weapons(&engagement)),
        );
        report.warnings.extend(self.unheeded());
        report.json["warnings"] = report.warnings.clone().into();
        Ok(report)
    }
}

impl AttackScenario {
    /// Makes a unit the attacker, in the phase in which it does the target more harm.
    pub fn set_attacker(&mut self, mut unit: UnitCard) {
        self.weapons = std::mem::take(&mut unit.weapons);
        let has = |melee: bool| self.weapons.iter().any(|weapon| weapon.melee == melee);
        let has_both = has(true) && has(false);
        self.attacker = unit;
        self.phase = has_both.then(|| self.better_phase().unwrap_or(Phase::Shooting));
    }

    fn better_phase(&self) -> Outcome<Phase> {
        let (attacker, target) = (
            CheckedUnit::new(&self.attacker)?.armed_with(&self.weapons)?,
            CheckedUnit::target(&self.target)?,
        );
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
        Ok(Engagement::new(
            attacker,
            target,
            units::edition(self.edition)?,
            self.situation.iter().copied().collect(),
        )
        .with_effects(effects))
    }

    /// Says what was given but has no effect: a phase with no weapons, a target's abilities, a misspelt keyword.
    fn unheeded(&self) -> Vec<String> {
        let lacks = |phase: &Phase| {
            !self
                .weapons
                .iter()
                .any(|weapon| weapon.melee == (*phase == Phase::Melee))
        };
        let no_weapons = self.phase.filter(lacks).map(|phase| {
            format!(
                "The attacker has no {} weapons.",
                if phase == Phase::Melee {
                    "melee"
                } else {
                    "ranged"
                }
            )
        });
        let abilities: Vec<&String> = self
            .target
            .abilities
            .iter()
            .filter(|ability| !self.target.simulates(ability))
            .collect();
        let abilities = (!abilities.is_empty()).then(|| {
            format!(
                "Not simulated on the target: {}.",
                names::listed(&abilities)
            )
        });
        let printed = self.weapons.iter().flat_map(|weapon| &weapon.abilities);
        let asked = printed.filter_map(|ability| {
            Some((
                ability,
                names::fold(ability)
                    .strip_prefix("anti")?
                    .trim_end_matches(char::is_numeric)
                    .to_owned(),
            ))
        });
        let slips = asked.filter_map(|(ability, wanted)| {
            let near = self.target.keywords.iter().find(|keyword| {
                (1..=2).contains(&strsim::damerau_levenshtein(&names::fold(keyword), &wanted))
                    && wanted.len() > 4
            })?;
            Some(format!(
                "{ability} does not match the target's keyword {near}."
            ))
        });
        no_weapons
            .into_iter()
            .chain(abilities)
            .chain(slips)
            .collect()
    }

    /// Says which weapons and abilities do nothing here, where the player might not expect it.
    fn idle_weapons(&self, engagement: &Engagement<'_>) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, gun) in engagement
            .attacker
            .weapons
            .iter()
            .enumerate()
            .filter(|(_, gun)| {
                self.phase
                    .is_none_or(|phase| gun.row.melee == (phase == Phase::Melee))
            })
        {
            let has = |word: &str| {
                gun.row
                    .abilities
                    .iter()
                    .any(|ability| ability.to_lowercase().contains(word))
            };
            let note = match gun.row {
                _ if !engagement.volley(&[]).can_use(&gun.weapon()) => {
                    "cannot attack this target in this situation"
                }
                row if row.skill.is_none() && !row.mortal && !has("torrent") => {
                    "has no skill, so it hits automatically"
                }
                _ if engagement.edition == Edition::Tenth && has("cleave") => {
                    "has Cleave, which 10th edition lacks"
                }
                _ => continue,
            };
            notes.push(format!("{} {note}.", gun.row.title(index)));
        }
        notes
    }
}

const EXACT: &str = "Exact: calculated, not sampled.";
