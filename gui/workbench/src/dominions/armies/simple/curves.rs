//! Solves the variants of a simple scenario.

use super::variants::Variant;
use crate::base::Outcome;
use crate::dominions::armies::DominionsScenario;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::battles::spellbook::Spellbook;
use crate::dominions::armies::battles::study::StudyBattle;
use crate::dominions::armies::solving::odds::{BattleOdds, Part};
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::question::Work;
use crate::report::Report;
use wargauge_kernel::morale::ROUNDS;

/// A solved variant.
#[derive(Clone)]
pub(super) struct Curve<'a> {
    pub(super) variant: &'a Variant,
    /// The share that has routed by each round, and its standard error.
    pub(super) routed: Vec<f64>,
    pub(super) errors: Vec<f64>,
    /// The trials and the seed, unless it is exact.
    pub(super) run: Option<(u64, u64)>,
    pub(super) malus: [f64; ROUNDS],
}

impl Curve<'_> {
    /// The share that is still there when the spells end.
    pub(super) fn held(&self) -> f64 {
        1.0 - self.routed[ROUNDS - 1]
    }

    /// The first round by which half have routed.
    pub(super) fn median_round(&self) -> Option<usize> {
        self.routed.iter().position(|&share| share >= 0.5)
    }

    fn fill(&mut self, odds: &BattleOdds<'_>) {
        self.routed = odds.by_round(|round| odds.lost(Part::Army, round).value);
        self.errors = odds.by_round(|round| odds.lost(Part::Army, round).error);
        self.run = (!odds.is_exact(Part::Army)).then(|| (odds.trials(), odds.seed));
    }
}

/// The battle of a simple scenario, and the same as the study would have it.
pub(super) fn battles(scenario: &DominionsScenario) -> Outcome<(CheckedBattle, StudyBattle)> {
    let army = scenario.as_army();
    let battle =
        Setup::new(&army, &Spellbook::default())?.battle(&army.sets[0], army.kernel_rules())?;
    let study = StudyBattle {
        game: scenario.rules,
        spells: battle
            .sources
            .iter()
            .map(|checked| checked.source.spell())
            .collect(),
        troops: scenario.troops(),
        seed: scenario.seed(),
        effort: scenario.budget()?.effort,
    };
    Ok((battle, study))
}

/// A variant's curve, with the battle that must still be solved for its routs unless the study's
/// chain has them.
fn begin(variant: &Variant) -> Outcome<(Curve<'_>, Option<CheckedBattle>)> {
    let (mut battle, study) = battles(&variant.setting)?;
    let mut curve = Curve {
        variant,
        routed: vec![0.0; ROUNDS],
        errors: vec![0.0; ROUNDS],
        run: None,
        malus: study.kernel()?.mean_malus(),
    };
    if variant.setting.is_by_the_study() {
        if study.kernel()?.exact_routs_into(&mut curve.routed) {
            return Ok((curve, None));
        }
        battle.study = Some(study);
    }
    Ok((curve, Some(battle)))
}

/// Reports on the variants, roughly at first. It gives the finished curves too.
pub(super) fn solve<'a>(
    variants: &'a [Variant],
    work: &Work,
    report: impl Fn(&[Curve<'_>]) -> Report,
) -> Outcome<(Report, Vec<Curve<'a>>)> {
    let mut curves = Vec::new();
    let (mut unsolved, mut battles) = (Vec::new(), Vec::new());
    let begun = work.map(&Vec::from_iter(variants), |&variant| begin(variant))?;
    for (index, (curve, battle)) in begun.into_iter().enumerate() {
        curves.push(curve);
        if let Some(battle) = battle {
            unsolved.push(index);
            battles.push(battle);
        }
    }
    let read = |all: &[BattleOdds<'_>]| {
        let mut curves = curves.clone();
        for (&index, odds) in unsolved.iter().zip(all) {
            curves[index].fill(odds);
        }
        (report(&curves), curves)
    };
    // The study's battles bring their own seed and effort. The others all take the first one's.
    let first = variants
        .iter()
        .find(|variant| !variant.setting.is_by_the_study());
    let solver = Solver::new(&first.unwrap_or(&variants[0]).setting, work)?;
    let solved = solver.solve(
        &battles,
        Watch::Curve(Part::Army),
        read,
        Some(&|(report, _)| report),
    )?;
    let (mut finished, curves) = solved.value;
    finished.warnings.extend(solved.warning);
    Ok((finished, curves))
}
