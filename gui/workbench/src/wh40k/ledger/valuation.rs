//! Values an army at any setting of the dials.

use super::appraisal::{Appraiser, Basis};
use super::army::LedgerArmy;
use super::cache::Appraisals;
use super::compile::{Compiled, compile};
use super::scenario::Mix;
use super::sources::Sources;
use crate::base::{Outcome, Problem};
use crate::wh40k::built_in::army_rules::borrowed;
use crate::wh40k::units::{Army, Budget, CheckedUnit};
use bumpalo::Bump;
use itertools::Itertools;
use std::collections::HashSet;
use std::sync::Arc;
use wargauge_kernel::army_rules::{Boons, Dial, Dials, Entry, Ledger, Lines, Subject};
use wargauge_kernel::{Cause, Error};

/// An army, ready to be valued.
pub(super) struct Valuer<'a> {
    pub(super) sources: &'a Sources<'a>,
    pub(super) army: LedgerArmy,
    appraisals: Arc<Appraisals>,
}

/// An army's values at one setting of the dials.
pub(super) struct Valuation {
    pub(super) units: Vec<UnitValue>,
    /// One for each of the army's rules.
    pub(super) participants: Vec<Participants>,
}

#[derive(Clone, Debug)]
pub(super) struct UnitValue {
    pub(super) datasheet: Lines,
    pub(super) lines: Lines,
    pub(super) parts: Vec<RulePart>,
    pub(super) value: f64,
    pub(super) per_point: f64,
    pub(super) percentile: f64,
}

/// What one rule adds to one unit.
#[derive(Clone, Debug)]
pub(super) struct RulePart {
    /// Its place among the army's rules.
    pub(super) rule: usize,
    pub(super) lines: Lines,
}

/// The units and boons that take part in one of the army's rules, by their places.
#[derive(Clone, Default)]
pub(super) struct Participants {
    pub(super) enablers: Vec<usize>,
    pub(super) receivers: Vec<usize>,
    pub(super) boons: Boons,
}

impl Valuation {
    /// The units' places, best value for its points first.
    pub(super) fn ranked(&self) -> Vec<usize> {
        let per_point = self.per_point();
        (0..per_point.len())
            .sorted_by(|&one, &other| per_point[other].total_cmp(&per_point[one]))
            .collect()
    }

    pub(super) fn per_point(&self) -> Vec<f64> {
        self.units.iter().map(|unit| unit.per_point).collect()
    }
}

impl<'a> Valuer<'a> {
    pub(super) fn new(sources: &'a Sources<'a>, name: &str, list: Option<&Army>) -> Outcome<Self> {
        let scenario = sources.scenario;
        let army = LedgerArmy::new(sources, name, list)?;
        let basis = Basis {
            cards: army
                .members
                .iter()
                .map(|member| member.card.clone())
                .collect(),
            rules: army.rules.clone(),
            targets: scenario.mix(Mix::Targets),
            attackers: scenario.mix(Mix::Attackers),
            battlefield: scenario.battlefield,
            on_objective: scenario.share("objective")?,
        };
        if let Some(appraisals) = sources.cache.appraisals(&basis) {
            return Ok(Self {
                sources,
                army,
                appraisals,
            });
        }
        let valuer = Self {
            sources,
            army,
            appraisals: Arc::new(Appraisals::new(basis)),
        };
        valuer.warm_up()?;
        sources.cache.keep(&valuer.appraisals);
        Ok(valuer)
    }

    /// What was left out of the army, and what was not understood in the user's own mixes.
    pub(super) fn warnings(&self) -> Outcome<Vec<String>> {
        let mut warnings = self.army.warnings.clone();
        for mix in [Mix::Targets, Mix::Attackers] {
            for entry in self.sources.scenario.own_mix(mix).unwrap_or_default() {
                for warning in CheckedUnit::target(&entry.unit)?.warnings {
                    warnings.push(format!("Among the {}: {warning}", mix.key()));
                }
            }
        }
        Ok(warnings)
    }

    /// Appraises, on all cores, whatever any setting of the dials will ask for.
    fn warm_up(&self) -> Outcome<()> {
        let arena = Bump::new();
        let compiled = compile(&arena, self.sources, &self.army)?;
        let appraiser = Appraiser::new(&self.appraisals.basis, &compiled.boons, self.sources.work)?;
        let wanted = self.dry_run(&compiled, &appraiser)?;

        let units: Vec<usize> = (0..wanted.len()).collect();
        let costs = self.sources.work.map(&units, |&unit| {
            appraiser
                .cost(unit, &wanted[unit])
                .map_err(|problem| problem.inside(&self.army.members[unit].label))
        })?;
        let advice = "use fewer or smaller units in the list and the mixes, or fewer rules that change one unit's attacks";
        Budget::of_a_view().reserve(costs.iter().sum(), advice)?;

        self.sources.work.map(&units, |&unit| {
            for &boons in &wanted[unit] {
                self.appraise(&appraiser, unit, boons)?;
            }
            Ok(())
        })?;
        Ok(())
    }

    /// The sets of boons that each unit is appraised with when every dial is partly on.
    fn dry_run(
        &self,
        compiled: &Compiled<'_>,
        appraiser: &Appraiser<'_>,
    ) -> Outcome<Vec<HashSet<Boons>>> {
        let halfway = Dial::ALL
            .iter()
            .fold(Dials::OFF, |dials, &dial| dials.with(dial, 0.5));
        let mut wanted = vec![HashSet::new(); self.army.members.len()];
        self.settle(compiled, halfway, |unit, boons| {
            wanted[unit].insert(appraiser.simplest(boons));
            Ok(Lines::default())
        })?;
        Ok(wanted)
    }

    fn appraise(&self, appraiser: &Appraiser<'_>, unit: usize, boons: Boons) -> Outcome<Lines> {
        appraiser
            .lines(unit, boons, &mut self.appraisals.memo(unit))
            .map_err(|problem| problem.inside(&self.army.members[unit].label))
    }

    pub(super) fn value(&self, dials: Dials) -> Outcome<Valuation> {
        let arena = Bump::new();
        let compiled = compile(&arena, self.sources, &self.army)?;
        let appraiser = Appraiser::new(&self.appraisals.basis, &compiled.boons, self.sources.work)?;
        self.settle(&compiled, dials, |unit, boons| {
            self.appraise(&appraiser, unit, boons)
        })
    }

    /// Has the kernel add the rules up.
    fn settle(
        &self,
        compiled: &Compiled<'_>,
        dials: Dials,
        mut appraise: impl FnMut(usize, Boons) -> Outcome<Lines>,
    ) -> Outcome<Valuation> {
        self.with_subjects(|subjects| {
            // The kernel cannot be told of a problem, so after one it is given nothing to work on.
            let mut failure = None;
            let lines_of = |unit: usize, boons: Boons| {
                if failure.is_none() {
                    match self
                        .sources
                        .work
                        .go_on()
                        .and_then(|()| appraise(unit, boons))
                    {
                        Ok(lines) => return lines,
                        Err(problem) => failure = Some(problem),
                    }
                }
                Lines::default()
            };
            let mut parts = vec![Vec::new(); subjects.len()];
            let explain = |unit: usize, rule: usize, lines: Lines| {
                add_part(&mut parts[unit], compiled.origins[rule], lines)
            };
            let mut entries = vec![Entry::EMPTY; subjects.len()];
            Ledger::new(&compiled.boons, &compiled.rules)
                .with_dials(dials)
                .with_weights(self.sources.scenario.weights)
                .with_separate_lines(true)
                .settle(subjects, lines_of, &mut entries, explain)
                .map_err(with_advice)?;
            match failure {
                Some(problem) => Err(problem),
                None => Ok(Valuation {
                    units: self.unit_values(&entries, parts),
                    participants: self.participants(compiled, subjects),
                }),
            }
        })
    }

    /// Lends the army out in the kernel's form.
    fn with_subjects<T>(&self, task: impl FnOnce(&[Subject<'_>]) -> Outcome<T>) -> Outcome<T> {
        let members = &self.army.members;
        let mut units = Vec::new();
        let mut abilities = Vec::new();
        for member in members {
            let unarmed = CheckedUnit::new(&member.card).and_then(|unit| unit.armed_with(&[]));
            units.push(unarmed.map_err(|problem| problem.inside(&member.label))?);
            abilities.push(borrowed(&member.card.abilities));
        }
        let subjects = members.iter().enumerate().map(|(place, member)| {
            Subject::new(member.card.plain_name(), units[place].unit())
                .with_abilities(&abilities[place])
                .with_copies(member.copies)
                .with_bodyguard(member.leads)
                .with_ally(member.is_ally)
        });
        task(&subjects.collect::<Vec<_>>())
    }

    fn unit_values(&self, entries: &[Entry], parts: Vec<Vec<RulePart>>) -> Vec<UnitValue> {
        let mut units = Vec::new();
        for (place, parts) in parts.into_iter().enumerate() {
            let lines = entries[place].lines();
            let value = lines.value(&self.sources.scenario.weights);
            units.push(UnitValue {
                datasheet: entries[place].datasheet(),
                lines,
                parts,
                value,
                per_point: value / f64::from(self.army.members[place].card.points),
                percentile: 0.0,
            });
        }
        let per_point: Vec<f64> = units.iter().map(|unit| unit.per_point).collect();
        for (unit, percentile) in units.iter_mut().zip(percentiles(&per_point)) {
            unit.percentile = percentile;
        }
        units
    }

    fn participants(&self, compiled: &Compiled<'_>, subjects: &[Subject<'_>]) -> Vec<Participants> {
        let mut all = vec![Participants::default(); self.army.rules.rules.len()];
        for (rule, &origin) in compiled.rules.iter().zip(&compiled.origins) {
            let participants = &mut all[origin];
            participants.enablers = subjects
                .iter()
                .positions(|subject| rule.is_enabler(subject))
                .collect();
            participants.receivers = subjects
                .iter()
                .positions(|subject| rule.is_receiver(subject))
                .collect();
            for choice in rule.choices() {
                participants.boons = participants.boons.and(choice.boons());
            }
        }
        all
    }
}

fn with_advice(error: Error) -> Problem {
    if error.invalid_cause() == Some(Cause::TooManyCombinations) {
        return Problem::new(format!(
            "{error}; use fewer rules that change the same line of one unit"
        ));
    }
    error.into()
}

/// A rule in a file may be several in the kernel, whose parts come one after another.
fn add_part(parts: &mut Vec<RulePart>, rule: usize, lines: Lines) {
    match parts.last_mut() {
        Some(last) if last.rule == rule => last.lines += lines,
        _ => parts.push(RulePart { rule, lines }),
    }
}

/// The rank of each value from 0 to 100. Ties share the middle of their ranks.
pub(super) fn percentiles(values: &[f64]) -> Vec<f64> {
    if values.len() < 2 {
        return vec![50.0; values.len()];
    }
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let percentile = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let not_above = sorted.partition_point(|other| other <= value);
        let rank = (below + not_above) as f64 / 2.0 - 0.5;
        100.0 * rank / (values.len() - 1) as f64
    };
    values.iter().map(percentile).collect()
}
