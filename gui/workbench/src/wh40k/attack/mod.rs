//! Scenarios of kind `attack`: one Warhammer 40,000 unit attacking another.

mod account;
mod caption;
mod distance;
mod editing;
mod funnel;
mod helps;
mod idle;
mod manoeuvres;
mod matrix;
mod means;
mod odds;
mod omissions;
mod options;
mod order;
mod parts;
mod pins;
mod replay;
mod sheet;
mod standing;
mod working;

pub use matrix::Matrix;
pub(crate) use omissions::omissions;
pub(crate) use options::{SwitchOption, needs_of, stratagem_sets};
pub use sheet::{Listed, Toggle};
pub use standing::Standing;

use crate::base::limits::{each, within};
use crate::base::{Effort, Outcome, Problem};
use crate::question::schema::Choice;
use crate::question::{Question, Work, is_default, views};
use crate::report::{self, Caption, Report};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{
    self, CheckedUnit, EffectSpec, Engagement, Phase, Setting, UnitCard, WeaponRow,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Condition, Distance, Effect};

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
    /// How far apart the units are, in inches. It decides range, half range and "within" rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distance: Option<f64>,
    /// The seed of the rolled volley.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The chance to kill, from 0 to 1, that "What helps most?" looks for stratagems to reach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<f64>,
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
    /// Other attacks, which are shown beside this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: Vec<AttackScenario>,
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
        self.engaged(|engagement, effects| {
            let mut report = self.view(view, engagement, effects, work)?;
            let account = account::account(engagement);
            report.json["rules"] = report::to_json(&account.results);
            if view != AttackView::Manoeuvres {
                report.notes.extend(account.notes);
            }
            report.warnings.extend(account.warnings);
            report.warnings.extend(distance::warnings(engagement));
            if let Some(reason) = distance::out_of_reach(engagement) {
                report.json["out_of_range"] = reason.clone().into();
                let is_said = reason == report.verdict || view == AttackView::Manoeuvres;
                report.warnings.extend((!is_said).then_some(reason));
            }
            report
                .warnings
                .extend(engagement.attacker.warnings.iter().cloned());
            report.warnings.extend(idle::warnings(self, engagement));
            Ok(report)
        })
    }

    fn caption(&self, view: AttackView, _: &Report) -> Caption {
        caption::of(self, view)
    }
}

impl AttackScenario {
    /// The chance to kill that stratagems are looked for to reach, where the scenario names none.
    pub const USUAL_CHANCE: f64 = 0.75;

    /// The greatest distance. The longest real gun reaches 480".
    pub const MOST_INCHES: f64 = 1000.0;

    /// One unit attacking another with every weapon, in the open.
    pub fn new(edition: u8, mut attacker: UnitCard, target: UnitCard) -> Self {
        Self {
            edition,
            situation: Vec::new(),
            phase: None,
            distance: None,
            seed: None,
            chance: None,
            weapons: std::mem::take(&mut attacker.weapons),
            effects: Vec::new(),
            attacker,
            target,
            matrix: Matrix::default(),
            pinned: Vec::new(),
        }
    }

    /// Checks both units, and shows `read` their engagement and the scenario's own effects.
    fn engaged<T>(
        &self,
        read: impl FnOnce(&Engagement<'_>, &[Effect<'_>]) -> Outcome<T>,
    ) -> Outcome<T> {
        self.checked(|attacker, target, effects| {
            read(
                &Engagement::new(attacker, target, self.setting()?, effects),
                effects,
            )
        })
    }

    /// Shows `read` the attacker, the target and the scenario's own effects, all checked.
    fn checked<T>(
        &self,
        read: impl for<'u> FnOnce(&'u CheckedUnit<'u>, &'u CheckedUnit<'u>, &[Effect<'u>]) -> Outcome<T>,
    ) -> Outcome<T> {
        if !self.attacker.weapons.is_empty() {
            return Err(Problem::at(
                "attacker.weapons",
                "move these to the scenario's own `weapons`",
            ));
        }
        let edition = units::edition(self.edition)?;
        // A unit's weapons are lost with its models.
        let depleted = (self.attacker.wounds_gone() > 0).then(|| self.armed_attacker());
        let attacker = Outfitted::new(depleted.as_ref().unwrap_or(&self.attacker), edition);
        let target = Outfitted::new(&self.target, edition);
        let mut attacker = (attacker.attacker()).map_err(|problem| problem.inside("attacker"))?;
        if depleted.is_none() {
            attacker = attacker.armed_with(&self.weapons)?;
        }
        let target = target
            .target()
            .map_err(|problem| problem.inside("target"))?;
        let effects = each("effects", &self.effects, EffectSpec::to_kernel)?;
        read(&attacker, &target, &effects)
    }

    fn view(
        &self,
        view: AttackView,
        engagement: &Engagement<'_>,
        effects: &[Effect<'_>],
        work: &Work,
    ) -> Outcome<Report> {
        let chance = self.chance.unwrap_or(Self::USUAL_CHANCE);
        if !(0.0..=1.0).contains(&chance) {
            return Err(Problem::at(
                "chance",
                "must be from 0 to 1, as 0.9 is for 90%",
            ));
        }
        let fired = engagement.choose()?;
        match view {
            AttackView::Matrix => matrix::report(self, engagement, effects, work),
            AttackView::Helps => helps::report(engagement, chance, work),
            AttackView::Order => order::report(engagement, &fired, work),
            AttackView::Replay => replay::report(
                engagement,
                &fired,
                self.seed.unwrap_or(Effort::DEFAULT_SEED),
            ),
            AttackView::Manoeuvres => Ok(manoeuvres::report(engagement.edition)),
            AttackView::Slain => odds::slain(self, engagement, &fired),
            AttackView::Wounds => odds::wounds(self, engagement, &fired),
            AttackView::Funnel => odds::funnel(self, engagement, &fired),
        }
    }

    /// The rules of both units, and how each stands. It solves nothing, and so is quick.
    pub fn rules(&self) -> Outcome<Vec<Listed>> {
        self.checked(|attacker, target, effects| {
            let engagement = Engagement::unsolved(attacker, target, self.setting()?, effects);
            Ok(sheet::listed(&engagement))
        })
    }

    /// The same, with what each switch changes.
    pub fn weighed_rules(&self, work: &Work) -> Outcome<Vec<Listed>> {
        self.engaged(|engagement, _| {
            let mut listed = sheet::listed(engagement);
            sheet::weigh(&mut listed, engagement, work)?;
            Ok(listed)
        })
    }

    /// The weapons of the attacker and of its leaders.
    pub fn led_weapons(&self) -> impl Iterator<Item = &WeaponRow> {
        self.weapons.iter().chain(self.attacker.led_weapons())
    }

    /// Whether the attacker and its leaders have both guns and melee weapons.
    pub fn has_both_phases(&self) -> bool {
        Phase::is_a_choice_for(self.led_weapons())
    }

    /// The attacker with its weapons.
    pub fn armed_attacker(&self) -> UnitCard {
        UnitCard {
            weapons: self.weapons.clone(),
            ..self.attacker.clone()
        }
    }

    fn setting(&self) -> Outcome<Setting> {
        let checked = |inches| within("distance", inches, 0.0..=Self::MOST_INCHES);
        Ok(Setting {
            edition: units::edition(self.edition)?,
            phase: self.phase,
            situation: self.situation.iter().copied().collect(),
            distance: (self.distance.map(checked).transpose()?).map(Distance::from_inches),
        })
    }
}

const EXACT: &str = "Exact: calculated, not sampled.";
