//! One unit attacking another: the kernel's engagement, with the memory that it needs.

use super::arms::Side;
use super::budget::Budget;
use super::checked::CheckedUnit;
use super::following::followers;
use super::prepared::{self, Prepared, best_weapons, mean_of_best, prepared, solve};
use crate::base::Outcome;
use crate::wh40k::units::game::Phase;
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::engagement::{self as kernel, Fired};
use wargauge_kernel::attack::rules::{self, Arm, Party, Switch};
use wargauge_kernel::attack::{
    Condition, Conditions, Distance, Edition, Effect, Odds, Unit, Volley, Weapon,
};

/// One of the two units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The one that attacks.
    Attacker,
    /// The one that is attacked.
    Target,
}

impl Role {
    /// Both, the attacker first.
    pub const ALL: [Self; 2] = [Self::Attacker, Self::Target];

    /// Its name in a sentence.
    pub fn word(self) -> &'static str {
        match self {
            Self::Attacker => "attacker",
            Self::Target => "target",
        }
    }
}

/// The circumstances of an attack.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) edition: Edition,
    /// With none, every weapon attacks.
    pub(crate) phase: Option<Phase>,
    pub(crate) situation: Conditions,
    pub(crate) distance: Option<Distance>,
}

impl Setting {
    /// In the open, at no known distance.
    pub(crate) fn new(edition: Edition, phase: Option<Phase>) -> Self {
        Self {
            edition,
            phase,
            situation: Conditions::NONE,
            distance: None,
        }
    }

    /// The same, where a unit that fights has charged.
    pub(crate) fn charging(edition: Edition, phase: Phase) -> Self {
        let charged = (phase == Phase::Melee).then_some(Condition::Charged);
        Self {
            situation: charged.into_iter().collect(),
            ..Self::new(edition, Some(phase))
        }
    }
}

/// The lists that the kernel's engagement borrows.
#[derive(Clone)]
struct Setup<'a> {
    attacker: Side<'a>,
    target: Side<'a>,
    setting: Setting,
    effects: Vec<Effect<'a>>,
}

impl<'a> Setup<'a> {
    fn to_kernel(&self) -> kernel::Engagement<'_, 'a> {
        kernel::Engagement::new(self.attacker.party(), self.target.party())
            .with_edition(self.setting.edition)
            .with_situation(self.setting.situation)
            .with_distance(self.setting.distance)
            .with_effects(&self.effects)
    }

    fn switch(&mut self, role: Role, name: &str, switch: Switch) {
        let side = match role {
            Role::Attacker => &mut self.attacker,
            Role::Target => &mut self.target,
        };
        side.followers
            .retain(|&index| side.rules[index].name() != name);
        for rule in side.rules.iter_mut().filter(|rule| rule.name() == name) {
            *rule = rule.with_switch(switch);
        }
    }

    fn use_followers(&mut self) {
        self.attacker.set_followers(Vec::new());
        self.target.set_followers(Vec::new());
        let (engagement, phase) = (self.to_kernel(), self.setting.phase.map(Phase::to_kernel));
        let of_attacker = followers(&engagement.attacker(), &self.attacker.unit.rules, phase);
        let of_target = followers(&engagement.target(), &self.target.unit.rules, phase);
        self.attacker.set_followers(of_attacker);
        self.target.set_followers(of_target);
    }

    /// Makes both units' free choices by the wounds that each way would take, as far as a budget lasts.
    fn prepare(mut self, mut budget: Budget) -> Engagement<'a> {
        self.attacker.choices.clear();
        self.target.choices.clear();
        self.use_followers();
        let phase = self.setting.phase;
        let mut has_best_choices = true;
        let rate = |trial: &kernel::Engagement<'_, 'a>| {
            let rating = mean_of_best(&prepared(trial), phase, &mut budget);
            has_best_choices &= rating.is_ok();
            // No way is better than one that has no rating.
            rating.unwrap_or(f64::NAN)
        };
        let chosen = (self.to_kernel()).with_best_choices(phase.map(Phase::to_kernel), rate);
        let prepared = prepared(&chosen);
        [self.attacker.choices, self.target.choices] =
            [chosen.attacker(), chosen.target()].map(|party| party.choices().collect());
        Engagement {
            attacker: self.attacker.unit,
            target: self.target.unit,
            edition: self.setting.edition,
            phase,
            has_best_choices,
            prepared,
            setup: self,
        }
    }
}

/// An attacker and a target, in a setting.
#[derive(Clone)]
pub(crate) struct Engagement<'a> {
    pub(crate) attacker: &'a CheckedUnit<'a>,
    pub(crate) target: &'a CheckedUnit<'a>,
    pub(crate) edition: Edition,
    pub(crate) phase: Option<Phase>,
    /// Whether every way to make the units' free choices was tried.
    pub(crate) has_best_choices: bool,
    setup: Setup<'a>,
    prepared: Prepared<'a>,
}

impl<'a> Engagement<'a> {
    /// An engagement in which both units' own effects and rules apply, and some further effects.
    /// Each unit has made its free choices in the best way.
    pub(crate) fn new(
        attacker: &'a CheckedUnit<'a>,
        target: &'a CheckedUnit<'a>,
        setting: Setting,
        effects: &[Effect<'a>],
    ) -> Self {
        Self::within(Budget::of_an_extra(), attacker, target, setting, effects)
    }

    /// The same with the first of each choice, so that nothing is solved.
    pub(crate) fn unsolved(
        attacker: &'a CheckedUnit<'a>,
        target: &'a CheckedUnit<'a>,
        setting: Setting,
        effects: &[Effect<'a>],
    ) -> Self {
        Self::within(Budget::NONE, attacker, target, setting, effects)
    }

    fn within(
        budget: Budget,
        attacker: &'a CheckedUnit<'a>,
        target: &'a CheckedUnit<'a>,
        setting: Setting,
        effects: &[Effect<'a>],
    ) -> Self {
        let setup = Setup {
            attacker: Side::new(attacker),
            target: Side::new(target),
            setting,
            effects: effects.to_vec(),
        };
        setup.prepare(budget)
    }

    pub(crate) fn setting(&self) -> Setting {
        self.setup.setting
    }

    /// The phase of the attack, or else each one that the attacker has a weapon for.
    pub(crate) fn phases(&self) -> impl Iterator<Item = rules::Phase> {
        rules::Phase::ALL
            .into_iter()
            .filter(|&phase| match self.phase {
                Some(only) => only.to_kernel() == phase,
                None => (self.arms()).any(|arm| arm.member().is_some() && arm.phase() == phase),
            })
    }

    /// One of the two units.
    pub(crate) fn unit(&self, role: Role) -> &'a CheckedUnit<'a> {
        match role {
            Role::Attacker => self.attacker,
            Role::Target => self.target,
        }
    }

    /// The same units in another setting.
    pub(crate) fn with_setting(&self, setting: Setting) -> Self {
        let mut setup = self.setup.clone();
        setup.setting = setting;
        setup.prepare(Budget::of_an_extra())
    }

    /// The same attacker, with its rules as they are switched, against another target.
    pub(crate) fn with_target(&self, target: &'a CheckedUnit<'a>) -> Self {
        let mut setup = self.setup.clone();
        setup.target = Side::new(target);
        setup.prepare(Budget::of_an_extra())
    }

    /// The same engagement with one more effect on every weapon.
    pub(crate) fn with_effect(&self, effect: Effect<'a>) -> Self {
        let mut setup = self.setup.clone();
        setup.effects.push(effect);
        setup.prepare(Budget::of_an_extra())
    }

    /// The same engagement with one unit's rule, and any copies of it, switched another way.
    pub(crate) fn with_switch(&self, role: Role, name: &str, switch: Switch) -> Self {
        let mut setup = self.setup.clone();
        setup.switch(role, name, switch);
        setup.prepare(Budget::of_an_extra())
    }

    /// The same engagement with some rules turned off, and every free choice left as it was made.
    pub(crate) fn without_rules(&self, rules: &[(Role, &str)]) -> Self {
        let mut setup = self.setup.clone();
        for &(role, name) in rules {
            setup.switch(role, name, Switch::Off);
        }
        Self {
            prepared: prepared(&setup.to_kernel()),
            setup,
            ..*self
        }
    }

    /// Whether a rule is on only because another is.
    pub(crate) fn is_follower(&self, role: Role, name: &str) -> bool {
        let side = match role {
            Role::Attacker => &self.setup.attacker,
            Role::Target => &self.setup.target,
        };
        (side.followers.iter()).any(|&index| side.rules[index].name() == name)
    }

    /// One unit with its rules as they are switched, facing the other.
    pub(crate) fn party(&self, role: Role) -> Party<'_, 'a> {
        match role {
            Role::Attacker => self.setup.to_kernel().attacker(),
            Role::Target => self.setup.to_kernel().target(),
        }
    }

    /// The attacker's weapons and then its rules' mortal wounds. [`Fired`] counts rows of these.
    pub(crate) fn arms(&self) -> impl Iterator<Item = Arm<'_>> {
        self.prepared.arms()
    }

    pub(crate) fn arm(&self, row: usize) -> Arm<'_> {
        self.arms().nth(row).expect("the attacker has this row")
    }

    /// The target, with what its rules make of its models.
    pub(crate) fn target_unit(&self) -> Unit<'_> {
        self.volley(&[]).target()
    }

    /// The name of one of the attacker's rows, or its number if it has none.
    pub(crate) fn weapon_title(&self, row: usize) -> String {
        match self.attacker.weapons.get(row) {
            Some(weapon) => weapon.row.title(row),
            None => self.arm(row).name().to_owned(),
        }
    }

    /// The weapons that attack, in their listed order, after any mortal wounds from rules. With no
    /// phase, that is every row, but only the best mode of each weapon.
    pub(crate) fn choose(&self) -> Outcome<Vec<Fired>> {
        best_weapons(&self.prepared, self.phase)
    }

    /// Every weapon and every rule's mortal wounds in a phase, whether or not they can be used together.
    pub(crate) fn every_row_of(&self, phase: Phase) -> Vec<Fired> {
        let whole = |(row, arm): (usize, Arm<'_>)| {
            let count = arm.weapon().count();
            (arm.phase() == phase.to_kernel()).then_some(Fired { row, count })
        };
        self.arms().enumerate().filter_map(whole).collect()
    }

    pub(crate) fn weapons(&self, fired: &[Fired]) -> Vec<Weapon<'_>> {
        self.prepared.weapons(fired).collect()
    }

    pub(crate) fn volley<'v>(&'v self, weapons: &'v [Weapon<'v>]) -> Volley<'v> {
        self.prepared.volley(weapons)
    }

    /// Solves the attack of these weapons, and reads from its odds.
    pub(crate) fn solve<T>(
        &self,
        fired: &[Fired],
        read: impl FnOnce(&Odds<'_>) -> T,
    ) -> Outcome<T> {
        solve(&self.volley(&self.weapons(fired)), read)
    }

    pub(crate) fn mean_wounds(&self, fired: &[Fired]) -> Outcome<f64> {
        self.solve(fired, |odds| odds.wounds_lost().mean())
    }

    /// The share of the target's wounds that the best weapons take.
    pub(crate) fn share_destroyed(&self) -> Outcome<f64> {
        Ok(self.mean_wounds(&self.choose()?)? / f64::from(self.target_unit().wounds_left()))
    }

    /// What Hazardous weapons and its own rules cost the attacker, if it rolls for any.
    pub(crate) fn hazards<T>(
        &self,
        fired: &[Fired],
        read: impl FnOnce(&Odds<'_>) -> T,
    ) -> Outcome<Option<T>> {
        let attacker = self.party(Role::Attacker);
        let rolls = self.phases().flat_map(|phase| attacker.self_harm(phase));
        let rolls: Vec<(Arm<'_>, Vec<Effect<'_>>)> = rolls
            .unique_by(|(arm, _)| arm.name())
            .map(|(arm, roll)| (arm, roll.effects().collect()))
            .collect();
        let of_rules = rolls
            .iter()
            .map(|(arm, table)| arm.weapon().with_effects(table));
        let of_weapons = self.volley(&self.weapons(fired)).hazards();
        let hazards: Vec<Weapon<'_>> = of_rules.chain(of_weapons).collect();
        solve(&self.prepared.hazard_volley(&hazards), |odds| {
            (odds.funnel().attacks > 0.0).then(|| read(odds))
        })
    }
}

impl Engagement<'_> {
    /// The cost of solving the attack of these weapons once.
    pub(crate) fn cost(&self, fired: &[Fired]) -> Outcome<u64> {
        prepared::cost(&self.prepared, fired)
    }

    /// About the cost of rating every weapon, and then of solving the attack of the best.
    pub(crate) fn cost_of_choosing(&self) -> Outcome<u64> {
        prepared::cost_of_choosing(&self.prepared)
    }
}
