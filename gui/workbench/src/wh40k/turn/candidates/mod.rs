//! The attacks that a plan chooses among. Each unit could attack each target plainly, on the mark,
//! with a stratagem, or with some of its guns.

mod splitting;

use super::forces::Forces;
use super::later_marks::LaterMark;
use super::scenario::is_called;
use super::{once_only, stages};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::attack::{SwitchOption, stratagem_sets};
use crate::wh40k::units::{Budget, Engagement, Fired, Phase, Role, solve};
use itertools::Itertools;
use splitting::GunGroups;
use wargauge_kernel::attack::Volley;
use wargauge_kernel::attack::rules::Switch;

/// With more, a turn of eight units could not be solved exactly.
const MOST_STRATAGEMS: usize = 4;
/// Fewer mean wounds than this are rounding.
const NOISE: f64 = 1e-9;
pub(super) const ADVICE: &str = "use fewer or smaller units, less CP, or no split fire";

/// One attack that a unit could make on a target.
#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub(super) attacker: usize,
    pub(super) target: usize,
    pub(super) phase: Option<Phase>,
    pub(super) engagement: Engagement<'a>,
    pub(super) fired: Vec<Fired>,
    /// The wounds that it takes by itself on average, once the target's once-only defences are used up.
    pub(super) wounds: f64,
    pub(super) is_marked: bool,
    /// The stratagem's index among those that the turn tries, and the option that is taken.
    pub(super) stratagem: Option<(u8, SwitchOption<'a>)>,
    /// The groups of the unit's guns that it uses, as bits.
    pub(super) parts: u8,
    /// The groups, if it leaves some of them for other targets.
    split: Option<GunGroups>,
}

impl<'a> Candidate<'a> {
    /// The same attack with the weapons that are best in another engagement. Its `wounds` stay as they were.
    pub(super) fn chosen_in(&self, engagement: Engagement<'a>) -> Outcome<Self> {
        let mut chosen = Self {
            fired: engagement.choose()?,
            engagement,
            split: self.split.clone(),
            ..*self
        };
        if let Some(groups) = &self.split {
            chosen.fired = groups.fired_by(&chosen);
        }
        Ok(chosen)
    }

    /// The same, with the wounds that it then takes.
    fn in_engagement(&self, engagement: Engagement<'a>) -> Outcome<Self> {
        let chosen = self.chosen_in(engagement)?;
        // A shot that is sure to be nullified still clears the way for the next.
        let wounds = chosen.with_volley(|volley| {
            let mut lasting = volley.effects().to_vec();
            lasting.retain(|effect| once_only::uses_of(effect.change()).is_none());
            solve(&volley.with_effects(&lasting), |odds| {
                odds.wounds_lost().mean()
            })
        })?;
        Ok(Self { wounds, ..chosen })
    }

    pub(super) fn with_volley<T>(&self, read: impl FnOnce(Volley<'_>) -> Outcome<T>) -> Outcome<T> {
        read(
            self.engagement
                .volley(&self.engagement.weapons(&self.fired)),
        )
    }

    pub(super) fn is_split(&self) -> bool {
        self.split.is_some()
    }

    /// Whether it marks its target for later attackers. A unit that splits its fire is not asked to.
    pub(super) fn makes(&self, mark: &LaterMark) -> bool {
        !self.is_split() && mark.is_made_by(&self.engagement)
    }

    /// Whether it could do better against a target that has a mark.
    pub(super) fn gains_from(&self, mark: &LaterMark) -> Outcome<bool> {
        Ok(mark.helps(&self.engagement)
            && self.may_be_outdone_by(&self.in_engagement(mark.put_on(&self.engagement))?))
    }

    /// Whether a variant takes more wounds, or has a rule that might once the target has taken losses.
    fn may_be_outdone_by(&self, variant: &Self) -> bool {
        let asked = |attack: &Self| stages::probes(&attack.engagement, &[]).len();
        variant.wounds > self.wounds + NOISE
            || variant.stratagem.is_none() && asked(variant) > asked(self)
    }

    fn with_stratagem(&self, option: SwitchOption<'a>) -> Outcome<Self> {
        let switch = Switch::Used(option.option);
        self.in_engagement(
            self.engagement
                .with_switch(Role::Attacker, &option.rule.name, switch),
        )
    }

    /// Whether it is the unit's whole attack, with neither the mark nor a stratagem.
    pub(super) fn is_plain(&self) -> bool {
        !self.is_marked && self.stratagem.is_none() && !self.is_split()
    }

    /// Its unit and its phase. A unit attacks once in each phase.
    pub(super) fn activation(&self) -> (usize, Option<Phase>) {
        (self.attacker, self.phase)
    }
}

/// All the attacks that a turn could have.
#[derive(Default)]
pub(super) struct Candidates<'a> {
    pub(super) all: Vec<Candidate<'a>>,
    /// The cost of each stratagem that is tried.
    pub(super) costs: Vec<u8>,
    /// What was not tried.
    pub(super) warnings: Vec<String>,
}

/// One unit's best use of one stratagem.
struct StratagemUse<'a> {
    activation: (usize, Option<Phase>),
    option: SwitchOption<'a>,
    gain_per_cp: f64,
}

impl StratagemUse<'_> {
    /// A stratagem can be used once in each phase.
    fn stratagem(&self) -> (&str, Option<Phase>) {
        (&self.option.rule.name, self.activation.1)
    }
}

impl<'a> Candidates<'a> {
    /// Each unit's whole attack on each target that it can reach and hurt, or on only one.
    pub(super) fn plain(forces: &'a Forces<'a>, only: Option<usize>, work: &Work) -> Outcome<Self> {
        let scenario = forces.scenario;
        let mut open = Vec::new();
        for &phase in scenario.phases() {
            for (attacker, own) in forces.attackers.iter().enumerate() {
                let is_open = |&target: &usize| {
                    only.is_none_or(|only| only == target)
                        && !scenario.has_attacked(&own.name, phase)
                        && scenario.reaches(&own.name, &forces.targets[target].name, phase)
                };
                open.extend(
                    (0..forces.targets.len())
                        .filter(is_open)
                        .map(|target| (attacker, target, phase)),
                );
            }
        }
        let inside = |attacker: usize| {
            move |problem: Problem| problem.inside(&forces.attackers[attacker].name)
        };
        let unsolved = work.map(&open, |&(attacker, target, phase)| {
            let mut engagement =
                forces.engagement(&forces.checked_attackers[attacker], target, phase);
            if is_called(&scenario.marked, &forces.targets[target].name) {
                engagement = forces.with_mark(&engagement).unwrap_or(engagement);
            }
            let cost = engagement.cost_of_choosing().map_err(inside(attacker))?;
            let candidate = Candidate {
                attacker,
                target,
                phase,
                engagement,
                fired: Vec::new(),
                wounds: 0.0,
                is_marked: false,
                stratagem: None,
                parts: 1,
                split: None,
            };
            Ok((candidate, cost))
        })?;
        Budget::of_a_view().reserve(
            unsolved
                .iter()
                .map(|(_, cost)| *cost)
                .fold(0, u64::saturating_add),
            ADVICE,
        )?;
        let mut all = work.map(&unsolved, |(candidate, _)| {
            candidate
                .in_engagement(candidate.engagement.clone())
                .map_err(inside(candidate.attacker))
        })?;
        all.retain(|candidate| candidate.wounds > NOISE);
        Ok(Self {
            all,
            ..Self::default()
        })
    }

    /// Those at one target.
    pub(super) fn at(&self, target: usize) -> Vec<&Candidate<'a>> {
        self.all.iter().filter(|own| own.target == target).collect()
    }

    /// Adds each candidate again as it is on the mark, unless the mark has been placed.
    pub(super) fn add_marked(&mut self, forces: &Forces<'a>, work: &Work) -> Outcome<()> {
        if !forces.scenario.marked.is_empty() {
            return Ok(());
        }
        self.add_better(work, |candidate| {
            let marked = forces
                .with_mark(&candidate.engagement)
                .map(|engagement| candidate.in_engagement(engagement));
            Ok(Vec::from_iter(marked.transpose()?.map(|candidate| {
                Candidate {
                    is_marked: true,
                    ..candidate
                }
            })))
        })
    }

    /// Adds the variants of each candidate that can do better than it.
    fn add_better(
        &mut self,
        work: &Work,
        variants: impl Fn(&Candidate<'a>) -> Outcome<Vec<Candidate<'a>>> + Sync,
    ) -> Outcome<()> {
        let more = work.map(&self.all, |candidate| {
            let mut better = variants(candidate)?;
            better.retain(|other| candidate.may_be_outdone_by(other));
            Ok(better)
        })?;
        self.all.extend(more.into_iter().flatten());
        Ok(())
    }

    /// Adds each candidate again with each of the stratagems that gain most for their cost, as far as there is time.
    pub(super) fn add_stratagems(&mut self, forces: &Forces<'a>, work: &Work) -> Outcome<()> {
        if forces.scenario.command_points == 0 {
            return Ok(());
        }
        let plain = self
            .all
            .iter()
            .filter(|candidate| candidate.is_plain())
            .collect_vec();
        let mut stratagem_uses: Vec<StratagemUse<'a>> = work
            .map(&plain, |candidate| stratagem_uses(forces, candidate))?
            .into_iter()
            .flatten()
            .collect();
        stratagem_uses.sort_by(|one, other| other.gain_per_cp.total_cmp(&one.gain_per_cp));
        let stratagem_uses = stratagem_uses
            .iter()
            .unique_by(|usage| (usage.activation, usage.stratagem()))
            .collect_vec();
        let mut tried = stratagem_uses
            .iter()
            .unique_by(|usage| usage.stratagem())
            .collect_vec();
        let mut untried = tried.split_off(tried.len().min(MOST_STRATAGEMS));
        self.costs = tried
            .iter()
            .map(|usage| usage.option.rule.cost.unwrap_or(0))
            .collect();
        self.add_better(work, |candidate| {
            let own = stratagem_uses
                .iter()
                .filter(|usage| usage.activation == candidate.activation());
            let numbered = own.filter_map(|usage| {
                let index = tried
                    .iter()
                    .position(|other| other.stratagem() == usage.stratagem())?;
                Some((index as u8, usage.option))
            });
            let using = |(index, option): (u8, SwitchOption<'a>)| {
                Ok(Candidate {
                    stratagem: Some((index, option)),
                    ..candidate.with_stratagem(option)?
                })
            };
            numbered.map(using).collect()
        })?;
        // Each adds about as many tables as the turn had without any.
        while let Some(&last) = tried.last()
            && !self.can_be_tabulated(forces, work)?
        {
            tried.pop();
            untried.insert(0, last);
            self.costs.pop();
            self.all.retain(|own| {
                own.stratagem
                    .is_none_or(|(index, _)| usize::from(index) < tried.len())
            });
        }
        if !untried.is_empty() {
            let untried = untried.iter().map(|usage| usage.stratagem().0).unique();
            self.warnings.push(format!(
                "There is time to try only the stratagems that gain most, and not {}.",
                names::listed(&untried.collect_vec())
            ));
        }
        Ok(())
    }
}

/// What each stratagem that is still open would add to a candidate.
fn stratagem_uses<'a>(
    forces: &Forces<'_>,
    candidate: &Candidate<'a>,
) -> Outcome<Vec<StratagemUse<'a>>> {
    let scenario = forces.scenario;
    let (sets, _) = stratagem_sets(&candidate.engagement);
    let mut stratagem_uses = Vec::new();
    for option in sets.iter().filter(|set| set.len() == 1).map(|set| set[0]) {
        let cost = option.rule.cost.unwrap_or(0);
        if cost > scenario.command_points || forces.has_used(&option.rule.name, candidate.phase) {
            continue;
        }
        let gain = forces.targets[candidate.target]
            .worth_of(candidate.with_stratagem(option)?.wounds - candidate.wounds);
        stratagem_uses.extend((gain > NOISE).then(|| StratagemUse {
            activation: candidate.activation(),
            option,
            gain_per_cp: gain / f64::from(cost.max(1)),
        }));
    }
    Ok(stratagem_uses)
}
