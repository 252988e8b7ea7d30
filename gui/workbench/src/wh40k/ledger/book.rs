//! An army, ready to be ranked at any setting of the dials.

use super::appraisal::{Memo, Yardstick, weighted};
use super::compile::{Compiled, compile};
use super::muster::{Muster, Shelves};
use super::spec::BoonSpec;
use super::{LedgerScenario, Weighted};
use crate::base::{Outcome, Problem};
use crate::question::Work;
use crate::wh40k::units::{Army, CheckedUnit, UnitCard};
use bumpalo::Bump;
use std::sync::{Arc, Mutex};
use wargauge_kernel::army_rules::{Battlefield, Boons, Dials, Entry, Ledger, Lines, Subject};

/// Everything that appraisals depend on. Dials, weights and nearly all shares are not among it,
/// which is why moving them costs no attack solve.
#[derive(PartialEq)]
struct Basis {
    cards: Vec<UnitCard>,
    boons: Vec<BoonSpec>,
    mixes: [Vec<Weighted>; 2],
    battlefield: Battlefield,
    objective: f64,
}

type Appraisals = Arc<(Basis, Vec<Mutex<Memo>>)>;

/// The appraisals of the last few armies, and whether they are new.
fn appraisals(basis: Basis) -> Outcome<(Appraisals, bool)> {
    const REMEMBERED: usize = 40;
    static RECENT: Mutex<Vec<Appraisals>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().map_err(Problem::new)?;
    let known = recent
        .iter()
        .position(|known| known.0 == basis)
        .map(|place| recent.remove(place));
    let is_new = known.is_none();
    let found = known.unwrap_or_else(|| {
        let memos = basis.cards.iter().map(|_| Mutex::default()).collect();
        Arc::new((basis, memos))
    });
    recent.insert(0, Arc::clone(&found));
    recent.truncate(REMEMBERED);
    Ok((found, is_new))
}

pub(super) struct Book<'a> {
    pub(super) scenario: &'a LedgerScenario,
    pub(super) muster: Muster,
    appraisals: Appraisals,
    work: &'a Work,
}

/// One unit's result.
#[derive(Clone, Debug)]
pub(super) struct Valued {
    pub(super) datasheet: Lines,
    pub(super) lines: Lines,
    /// What each rule adds, by its place among the army's.
    pub(super) parts: Vec<(usize, Lines)>,
    pub(super) value: f64,
    pub(super) per_point: f64,
    pub(super) percentile: f64,
}

/// Who takes part in one of the army's rules, by their places.
#[derive(Clone, Default)]
pub(super) struct Cast {
    pub(super) enablers: Vec<usize>,
    pub(super) receivers: Vec<usize>,
    pub(super) boons: Boons,
}

pub(super) struct Standing {
    pub(super) units: Vec<Valued>,
    /// One for each of the army's rules.
    pub(super) casts: Vec<Cast>,
}

impl<'a> Book<'a> {
    pub(super) fn open(
        scenario: &'a LedgerScenario,
        shelves: &Shelves,
        army: &str,
        list: Option<&Army>,
        work: &'a Work,
    ) -> Outcome<Self> {
        let muster = shelves.muster(scenario, army, list)?;
        let mixes =
            [(&scenario.targets, false), (&scenario.attackers, true)].map(|(mix, attackers)| {
                mix.clone()
                    .unwrap_or_else(|| LedgerScenario::typical_mix(attackers))
            });
        let cards = muster
            .members
            .iter()
            .map(|member| member.card.clone())
            .collect();
        let (appraisals, is_new) = appraisals(Basis {
            cards,
            boons: muster.rules.boons.clone(),
            mixes,
            battlefield: scenario.battlefield,
            objective: scenario.share("objective")?,
        })?;
        let book = Self {
            scenario,
            muster,
            appraisals,
            work,
        };
        if is_new {
            book.warm_up()?;
        }
        Ok(book)
    }

    fn yardstick<'y>(&'y self, compiled: &'y Compiled<'y>) -> Outcome<Yardstick<'y>> {
        let Basis {
            boons,
            mixes,
            battlefield,
            objective,
            ..
        } = &self.appraisals.0;
        Ok(Yardstick {
            battlefield: *battlefield,
            targets: weighted("targets", &mixes[0])?,
            attackers: weighted("attackers", &mixes[1])?,
            boons: &compiled.boons,
            specs: boons,
            objective: *objective,
        })
    }

    fn appraise(&self, yardstick: &Yardstick<'_>, unit: usize, boons: Boons) -> Outcome<Lines> {
        let member = &self.muster.members[unit];
        self.work.go_on()?;
        yardstick
            .lines(
                &member.card,
                boons,
                &mut *self.appraisals.1[unit].lock().map_err(Problem::new)?,
            )
            .map_err(|problem| problem.inside(&member.label))
    }

    /// Appraises, on all cores, whatever any setting of the dials will ask for. A dry run finds out what that is.
    fn warm_up(&self) -> Outcome<()> {
        let arena = Bump::new();
        let compiled = compile(&arena, self.scenario, &self.muster)?;
        let mut wanted = vec![Vec::new(); self.muster.members.len()];
        let halfway = wargauge_kernel::army_rules::Dial::ALL
            .iter()
            .fold(Dials::OFF, |dials, &dial| dials.with(dial, 0.5));
        self.settle(&compiled, halfway, |unit, boons| {
            let asked: &mut Vec<Boons> = &mut wanted[unit];
            asked.extend((!asked.contains(&boons)).then_some(boons));
            Lines::default()
        })?;
        let (yardstick, wanted) = (
            self.yardstick(&compiled)?,
            wanted.into_iter().enumerate().collect::<Vec<_>>(),
        );
        self.work
            .map(&wanted, |(unit, sets)| {
                sets.iter()
                    .try_for_each(|&boons| self.appraise(&yardstick, *unit, boons).map(drop))
            })
            .map(drop)
    }

    pub(super) fn standing(&self, dials: Dials) -> Outcome<Standing> {
        let (arena, mut fault) = (Bump::new(), None);
        let compiled = compile(&arena, self.scenario, &self.muster)?;
        let yardstick = self.yardstick(&compiled)?;
        let standing = self.settle(&compiled, dials, |unit, boons| {
            self.appraise(&yardstick, unit, boons)
                .map_err(|problem| fault = Some(problem))
                .unwrap_or_default()
        })?;
        fault.map_or(Ok(standing), Err)
    }

    fn settle(
        &self,
        compiled: &Compiled<'_>,
        dials: Dials,
        appraise: impl FnMut(usize, Boons) -> Lines,
    ) -> Outcome<Standing> {
        let (members, weights) = (&self.muster.members, self.scenario.weights);
        let fighters = members
            .iter()
            .map(|member| {
                CheckedUnit::new(&member.card)
                    .and_then(|fighter| fighter.armed_with(&[]))
                    .map_err(|problem| problem.inside(&member.label))
            })
            .collect::<Outcome<Vec<_>>>()?;
        let abilities: Vec<Vec<&str>> = members
            .iter()
            .map(|member| member.card.abilities.iter().map(String::as_str).collect())
            .collect();
        let subject = |unit: usize| {
            let member = &members[unit];
            Subject::new(member.card.plain_name(), fighters[unit].unit())
                .with_abilities(&abilities[unit])
                .with_copies(member.copies)
                .with_bodyguard(member.leads)
                .with_ally(member.is_ally)
        };
        let army: Vec<Subject<'_>> = (0..members.len()).map(subject).collect();
        let (mut entries, mut parts) = (
            vec![Entry::EMPTY; army.len()],
            vec![Vec::<(usize, Lines)>::new(); army.len()],
        );
        let explain = |unit: usize, rule: usize, part: Lines| match parts[unit]
            .last_mut()
            .filter(|(origin, _)| *origin == compiled.origins[rule])
        {
            Some((_, sum)) => *sum += part,
            None => parts[unit].push((compiled.origins[rule], part)),
        };
        Ledger::new(&compiled.boons, &compiled.rules)
            .with_dials(dials)
            .with_weights(weights)
            .settle(&army, appraise, &mut entries, explain)?;

        let per_point: Vec<f64> = entries
            .iter()
            .zip(members)
            .map(|(entry, member)| entry.lines().value(&weights) / f64::from(member.card.points))
            .collect();
        let valued =
            |(((entry, parts), per_point), percentile): (((Entry, _), &f64), f64)| Valued {
                datasheet: entry.datasheet(),
                lines: entry.lines(),
                parts,
                value: entry.lines().value(&weights),
                per_point: *per_point,
                percentile,
            };
        let mut casts = vec![Cast::default(); self.muster.rules.rules.len()];
        for (rule, &origin) in compiled.rules.iter().zip(&compiled.origins) {
            let boons = rule
                .choices()
                .iter()
                .fold(casts[origin].boons, |boons, choice| {
                    boons.and(choice.boons())
                });
            let places = |holds: &dyn Fn(&Subject<'_>) -> bool| {
                (0..army.len()).filter(|&unit| holds(&army[unit])).collect()
            };
            casts[origin] = Cast {
                enablers: places(&|subject| rule.is_enabler(subject)),
                receivers: places(&|subject| rule.is_receiver(subject)),
                boons,
            };
        }
        Ok(Standing {
            units: entries
                .into_iter()
                .zip(parts)
                .zip(&per_point)
                .zip(percentiles(&per_point))
                .map(valued)
                .collect(),
            casts,
        })
    }
}

/// The rank of each value from 0 to 100. Ties share the middle of their ranks.
pub(super) fn percentiles(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| {
        values
            .iter()
            .map(|other| {
                if other < value {
                    1.0
                } else if other == value {
                    0.5
                } else {
                    0.0
                }
            })
            .sum::<f64>()
            - 0.5
    };
    values
        .iter()
        .map(|value| {
            if values.len() > 1 {
                100.0 * rank(value) / (values.len() - 1) as f64
            } else {
                50.0
            }
        })
        .collect()
}
