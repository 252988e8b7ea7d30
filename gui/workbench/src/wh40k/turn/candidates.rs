//! The attacks that a plan chooses among. Each unit could attack each target plainly, on the mark,
//! with a stratagem, or with some of its guns.

use super::editing::is_part_of;
use super::forces::Forces;
use super::scenario::is_called;
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::attack::{SwitchOption, stratagem_sets};
use crate::wh40k::units::{Budget, Engagement, Fired, Phase, Role};
use itertools::Itertools;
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
    /// The wounds that it takes by itself, on average.
    pub(super) wounds: f64,
    pub(super) is_marked: bool,
    /// The stratagem's index among those that the turn tries, and the option that is taken.
    pub(super) stratagem: Option<(u8, SwitchOption<'a>)>,
    /// The groups of the unit's guns that it uses, as bits.
    pub(super) parts: u8,
    pub(super) is_split: bool,
}

impl<'a> Candidate<'a> {
    /// The same attack in another engagement.
    fn in_engagement(&self, engagement: Engagement<'a>) -> Outcome<Self> {
        let fired = engagement.choose()?;
        Ok(Self {
            wounds: engagement.mean_wounds(&fired)?,
            engagement,
            fired,
            ..self.clone()
        })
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
        !self.is_marked && self.stratagem.is_none() && !self.is_split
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
                is_split: false,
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

    /// Adds the variants of each candidate that take more wounds than it does.
    fn add_better(
        &mut self,
        work: &Work,
        variants: impl Fn(&Candidate<'a>) -> Outcome<Vec<Candidate<'a>>> + Sync,
    ) -> Outcome<()> {
        let more = work.map(&self.all, |candidate| {
            let mut better = variants(candidate)?;
            better.retain(|other| other.wounds > candidate.wounds + NOISE);
            Ok(better)
        })?;
        self.all.extend(more.into_iter().flatten());
        Ok(())
    }

    /// Adds each candidate again with each of the stratagems that gain most for their cost.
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
        let untried = tried.split_off(tried.len().min(MOST_STRATAGEMS));
        if !untried.is_empty() {
            let untried = untried
                .iter()
                .map(|usage| usage.stratagem().0)
                .unique()
                .collect_vec();
            self.warnings.push(format!(
                "Only the {MOST_STRATAGEMS} stratagems that gain most were tried, and not {}.",
                names::listed(&untried)
            ));
        }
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
        })
    }

    /// Adds each unit's attacks with only some of its guns.
    pub(super) fn add_splits(&mut self, forces: &Forces<'a>) {
        // Each group doubles a unit's candidates.
        let most_groups = match forces.attackers.len() {
            0..=4 => 4,
            5..=8 => 3,
            _ => 2,
        };
        let activations = self
            .all
            .iter()
            .map(Candidate::activation)
            .unique()
            .collect_vec();
        for activation in activations
            .into_iter()
            .filter(|&(_, phase)| phase != Some(Phase::Melee))
        {
            let mut own = self
                .all
                .iter_mut()
                .filter(|candidate| candidate.activation() == activation)
                .collect_vec();
            let guns = guns_for_any_target(&own);
            let groups = guns.len().min(most_groups);
            if groups < 2 {
                continue;
            }
            let whole = (1 << groups) - 1;
            own.iter_mut().for_each(|candidate| candidate.parts = whole);
            let mut more = Vec::new();
            for candidate in own.iter().filter(|candidate| candidate.stratagem.is_none()) {
                more.extend((1..whole).map(|parts| split(candidate, &guns, groups, parts)));
            }
            self.all.extend(more);
        }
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
        if cost > scenario.command_points
            || scenario
                .used
                .iter()
                .any(|used| is_part_of(used, &option.rule.name))
        {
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

/// One of a unit's weapons, in whichever of its modes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gun {
    WithModes { member: usize, group: u16 },
    Row(usize),
}

fn gun_of(candidate: &Candidate<'_>, fired: &Fired) -> Gun {
    let arm = candidate.engagement.arm(fired.row);
    match arm.member().zip(arm.mode_group()) {
        Some((member, group)) => Gun::WithModes { member, group },
        None => Gun::Row(fired.row),
    }
}

/// The weapons that a unit can split, each with the fewest copies that it uses against any target.
/// With more, a model might fire its pistol at one target and its gun at another.
fn guns_for_any_target(candidates: &[&mut Candidate<'_>]) -> Vec<(Gun, u16)> {
    let plain = || candidates.iter().filter(|candidate| candidate.is_plain());
    let count_in = |candidate: &Candidate<'_>, gun: Gun| -> u16 {
        let own = candidate
            .fired
            .iter()
            .filter(|fired| gun_of(candidate, fired) == gun);
        own.map(|fired| fired.count).sum()
    };
    let all = plain()
        .flat_map(|candidate| candidate.fired.iter().map(|fired| gun_of(candidate, fired)))
        .unique();
    let fewest = all.map(|gun| {
        (
            gun,
            plain()
                .map(|candidate| count_in(candidate, gun))
                .min()
                .unwrap_or(0),
        )
    });
    fewest.filter(|&(_, count)| count > 0).collect()
}

/// The attack with only those groups of guns whose bits are in `parts`. Each gun is a group of its
/// own, except that the last group has all the guns that are left.
fn split<'a>(
    candidate: &Candidate<'a>,
    guns: &[(Gun, u16)],
    groups: usize,
    parts: u8,
) -> Candidate<'a> {
    let kept = candidate.fired.iter().filter_map(|fired| {
        let index = guns
            .iter()
            .position(|&(gun, _)| gun == gun_of(candidate, fired))?;
        let count = fired.count.min(guns[index].1);
        let group = index.min(groups - 1);
        (parts & (1 << group) != 0).then_some(Fired { count, ..*fired })
    });
    Candidate {
        fired: kept.collect(),
        parts,
        is_split: true,
        ..candidate.clone()
    }
}
