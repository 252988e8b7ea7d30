//! Every way in which a unit could attack a target: plainly, on the mark, with a stratagem, or with some of its guns.

use super::editing::is_part_of;
use super::forces::Forces;
use super::scenario::is_called;
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::attack::{Opening, stratagem_sets};
use crate::wh40k::units::{Budget, Engagement, Fired, Phase, Role};
use itertools::Itertools;
use wargauge_kernel::attack::rules::Switch;

/// With more, a turn of eight units could not be solved exactly.
const MOST_STRATAGEMS: usize = 4;
/// Fewer mean wounds than this are rounding.
const NOISE: f64 = 1e-9;
pub(super) const ADVICE: &str = "use fewer or smaller units, less CP, or no split fire";

#[derive(Clone)]
pub(super) struct Way<'a> {
    pub(super) attacker: usize,
    pub(super) target: usize,
    pub(super) phase: Option<Phase>,
    pub(super) engagement: Engagement<'a>,
    pub(super) fired: Vec<Fired>,
    /// The wounds that it takes by itself, on average.
    pub(super) wounds: f64,
    pub(super) is_marked: bool,
    /// Its place among the turn's stratagems, and how it is used.
    pub(super) stratagem: Option<(u8, Opening<'a>)>,
    /// The groups of the unit's guns that it uses, as bits.
    pub(super) parts: u8,
    pub(super) is_split: bool,
}

impl<'a> Way<'a> {
    /// The same attack in another engagement.
    fn with(&self, engagement: Engagement<'a>) -> Outcome<Self> {
        let fired = engagement.choose(self.phase)?;
        Ok(Self {
            wounds: engagement.mean_wounds(&fired)?,
            engagement,
            fired,
            ..self.clone()
        })
    }

    fn using(&self, opening: Opening<'a>) -> Outcome<Self> {
        let switch = Switch::On(opening.option);
        self.with(
            self.engagement
                .with_switch(Role::Attacker, &opening.rule.name, switch),
        )
    }

    /// Whether it takes nothing that another unit could use.
    pub(super) fn is_plain(&self) -> bool {
        !self.is_marked && self.stratagem.is_none() && !self.is_split
    }

    /// Its unit, in its phase.
    pub(super) fn shooter(&self) -> (usize, Option<Phase>) {
        (self.attacker, self.phase)
    }
}

/// The ways of a turn.
#[derive(Default)]
pub(super) struct Ways<'a> {
    pub(super) all: Vec<Way<'a>>,
    /// The cost of each stratagem that is tried.
    pub(super) costs: Vec<u8>,
    /// What was not tried.
    pub(super) warnings: Vec<String>,
}

/// One unit's best use of one stratagem.
struct Offer<'a> {
    shooter: (usize, Option<Phase>),
    opening: Opening<'a>,
    gain_for_a_point: f64,
}

impl Offer<'_> {
    /// A stratagem can be used once in each phase.
    fn stratagem(&self) -> (&str, Option<Phase>) {
        (&self.opening.rule.name, self.shooter.1)
    }
}

impl<'a> Ways<'a> {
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
            let way = Way {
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
            Ok((way, cost))
        })?;
        Budget::of_a_view().reserve(
            unsolved
                .iter()
                .map(|(_, cost)| *cost)
                .fold(0, u64::saturating_add),
            ADVICE,
        )?;
        let mut all = work.map(&unsolved, |(way, _)| {
            way.with(way.engagement.clone())
                .map_err(inside(way.attacker))
        })?;
        all.retain(|way| way.wounds > NOISE);
        Ok(Self {
            all,
            ..Self::default()
        })
    }

    /// Adds each way again as it is on the mark, unless the mark has been placed.
    pub(super) fn add_marked(&mut self, forces: &Forces<'a>, work: &Work) -> Outcome<()> {
        if !forces.scenario.marked.is_empty() {
            return Ok(());
        }
        self.add_better(work, |way| {
            let marked = forces
                .with_mark(&way.engagement)
                .map(|engagement| way.with(engagement));
            Ok(Vec::from_iter(marked.transpose()?.map(|way| Way {
                is_marked: true,
                ..way
            })))
        })
    }

    /// Adds those changed ways that take more wounds than the way that they come from.
    fn add_better(
        &mut self,
        work: &Work,
        changed: impl Fn(&Way<'a>) -> Outcome<Vec<Way<'a>>> + Sync,
    ) -> Outcome<()> {
        let more = work.map(&self.all, |way| {
            let mut better = changed(way)?;
            better.retain(|other| other.wounds > way.wounds + NOISE);
            Ok(better)
        })?;
        self.all.extend(more.into_iter().flatten());
        Ok(())
    }

    /// Adds each way again with each of the stratagems that gain most for their cost.
    pub(super) fn add_stratagems(&mut self, forces: &Forces<'a>, work: &Work) -> Outcome<()> {
        if forces.scenario.command_points == 0 {
            return Ok(());
        }
        let plain = self.all.iter().filter(|way| way.is_plain()).collect_vec();
        let mut offers: Vec<Offer<'a>> = work
            .map(&plain, |way| offers(forces, way))?
            .into_iter()
            .flatten()
            .collect();
        offers.sort_by(|one, other| other.gain_for_a_point.total_cmp(&one.gain_for_a_point));
        let offers = offers
            .iter()
            .unique_by(|offer| (offer.shooter, offer.stratagem()))
            .collect_vec();
        let mut tried = offers
            .iter()
            .unique_by(|offer| offer.stratagem())
            .collect_vec();
        let untried = tried.split_off(tried.len().min(MOST_STRATAGEMS));
        if !untried.is_empty() {
            let untried = untried
                .iter()
                .map(|offer| offer.stratagem().0)
                .unique()
                .collect_vec();
            self.warnings.push(format!(
                "Only the {MOST_STRATAGEMS} stratagems that gain most were tried, and not {}.",
                names::listed(&untried)
            ));
        }
        self.costs = tried
            .iter()
            .map(|offer| offer.opening.rule.cost.unwrap_or(0))
            .collect();
        self.add_better(work, |way| {
            let own = offers.iter().filter(|offer| offer.shooter == way.shooter());
            let numbered = own.filter_map(|offer| {
                let place = tried
                    .iter()
                    .position(|other| other.stratagem() == offer.stratagem())?;
                Some((place as u8, offer.opening))
            });
            let using = |(place, opening): (u8, Opening<'a>)| {
                Ok(Way {
                    stratagem: Some((place, opening)),
                    ..way.using(opening)?
                })
            };
            numbered.map(using).collect()
        })
    }

    /// Adds each unit's attacks with only some of its guns.
    pub(super) fn add_splits(&mut self, forces: &Forces<'a>) {
        // Each group doubles a unit's ways.
        let most_groups = match forces.attackers.len() {
            0..=4 => 4,
            5..=8 => 3,
            _ => 2,
        };
        let shooters = self.all.iter().map(Way::shooter).unique().collect_vec();
        for shooter in shooters
            .into_iter()
            .filter(|&(_, phase)| phase != Some(Phase::Melee))
        {
            let mut own = self
                .all
                .iter_mut()
                .filter(|way| way.shooter() == shooter)
                .collect_vec();
            let guns = guns_for_any_target(&own);
            let groups = guns.len().min(most_groups);
            if groups < 2 {
                continue;
            }
            let whole = (1 << groups) - 1;
            own.iter_mut().for_each(|way| way.parts = whole);
            let mut more = Vec::new();
            for way in own.iter().filter(|way| way.stratagem.is_none()) {
                more.extend((1..whole).map(|parts| split(way, &guns, groups, parts)));
            }
            self.all.extend(more);
        }
    }
}

/// What each stratagem that is still open would add to a way.
fn offers<'a>(forces: &Forces<'_>, way: &Way<'a>) -> Outcome<Vec<Offer<'a>>> {
    let scenario = forces.scenario;
    let (sets, _) = stratagem_sets(&way.engagement, way.phase);
    let mut offers = Vec::new();
    for opening in sets.iter().filter(|set| set.len() == 1).map(|set| set[0]) {
        let cost = opening.rule.cost.unwrap_or(0);
        if cost > scenario.command_points
            || scenario
                .used
                .iter()
                .any(|used| is_part_of(used, &opening.rule.name))
        {
            continue;
        }
        let gain = forces.targets[way.target].worth_of(way.using(opening)?.wounds - way.wounds);
        offers.extend((gain > NOISE).then(|| Offer {
            shooter: way.shooter(),
            opening,
            gain_for_a_point: gain / f64::from(cost.max(1)),
        }));
    }
    Ok(offers)
}

/// A weapon with all its modes: its member and its group of modes, or else its row.
type Gun = Result<(usize, u16), usize>;

fn gun_of(way: &Way<'_>, fired: &Fired) -> Gun {
    let arm = way.engagement.arm(fired.row);
    arm.member().zip(arm.mode_group()).ok_or(fired.row)
}

/// The weapons of a unit, each with as many as it uses whatever the target. So no model fires both its pistol and its gun.
fn guns_for_any_target(ways: &[&mut Way<'_>]) -> Vec<(Gun, u16)> {
    let plain = || ways.iter().filter(|way| way.is_plain());
    let count_in = |way: &Way<'_>, gun: Gun| -> u16 {
        let own = way.fired.iter().filter(|fired| gun_of(way, fired) == gun);
        own.map(|fired| fired.count).sum()
    };
    let all = plain()
        .flat_map(|way| way.fired.iter().map(|fired| gun_of(way, fired)))
        .unique();
    let fewest = all.map(|gun| {
        (
            gun,
            plain().map(|way| count_in(way, gun)).min().unwrap_or(0),
        )
    });
    fewest.filter(|&(_, count)| count > 0).collect()
}

/// The first guns are a group each, and the rest are the last group.
fn split<'a>(way: &Way<'a>, guns: &[(Gun, u16)], groups: usize, parts: u8) -> Way<'a> {
    let kept = way.fired.iter().filter_map(|fired| {
        let place = guns
            .iter()
            .position(|&(gun, _)| gun == gun_of(way, fired))?;
        let count = fired.count.min(guns[place].1);
        (parts >> place.min(groups - 1) & 1 == 1).then_some(Fired { count, ..*fired })
    });
    Way {
        fired: kept.collect(),
        parts,
        is_split: true,
        ..way.clone()
    }
}
