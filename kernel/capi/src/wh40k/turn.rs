//! A whole turn of attacks: the best plan, and the cheapest sets that destroy a target.

use super::attack::WgVolley;
use super::engagement::WgEngagement;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::memory::Memory;
use crate::reading::{
    array, c_struct, chance_or_usual, from_one, narrow, narrowed, numbers, optional, or_usual, read,
};
use wargauge_kernel::attack::turn::{Commitment, Strike, Target, Turn};
use wargauge_kernel::attack::{Model, Track, Unit, Volley};

/// One way in which a unit could attack a target. Give a volley or an engagement.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgStrike {
    /// `sizeof` this struct.
    pub size: u32,
    /// The unit's number, from 0.
    pub attacker: i32,
    /// The target's index, from 0. Every strike at it must have the same models.
    pub target: i32,
    /// The attack.
    pub volley: *const WgVolley,
    /// Or the two units. Their rules then follow the target's losses, and a member that is destroyed takes its
    /// rules with it.
    pub engagement: *const WgEngagement,
    /// Which parts of the unit's weapons it uses, as bits; 0 is all. Strikes with no part in common can go to
    /// different targets.
    pub parts: i32,
    /// The stratagem that it uses, from 1; 0 is none.
    pub stratagem: i32,
    /// Not 0 if its target must have the turn's one mark.
    pub marked: WgFlag,
    /// Not 0 if it is in a later phase, as a melee engagement always is.
    pub late: WgFlag,
}
c_struct!(WgStrike);

/// What harming an enemy unit is worth.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgTarget {
    /// `sizeof` this struct.
    pub size: u32,
    /// The worth of each wound that it loses.
    pub wound_worth: f64,
    /// The worth of destroying it.
    pub kill_worth: f64,
    /// If it must die: coming near this chance goes before all worth.
    pub needed_chance: f64,
}
c_struct!(WgTarget);

/// All the ways in which one side can attack the other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgTurn {
    /// `sizeof` this struct.
    pub size: u32,
    /// The ways. Required.
    pub strikes: *const WgStrike,
    /// How many there are.
    pub strike_count: u32,
    /// The enemy's units. Required.
    pub targets: *const WgTarget,
    /// How many there are.
    pub target_count: u32,
    /// The command points that each of up to six stratagems costs. Each can be used once.
    pub costs: *const u32,
    /// How many there are.
    pub cost_count: u32,
    /// What there is to spend.
    pub command_points: i32,
    /// A plan to improve on, as indices among the strikes.
    pub steps: *const u32,
    /// How many there are.
    pub step_count: u32,
    /// Stops the search after it has asked so often whether to go on; 0 lets it finish. Give its plan as `steps` to
    /// go further.
    pub effort: u32,
}
c_struct!(WgTurn);

/// Who attacks what, in order.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgPlan {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of each array.
    pub count: u32,
    /// The strikes to make, by their indices. Its length is `count`.
    pub steps: *const u32,
    /// The chance that each one's target is destroyed by then. Its length is `count`.
    pub wipes: *const f64,
    /// The average wounds that it has lost by then. Its length is `count`.
    pub wounds: *const f64,
    /// The average worth of the plan.
    pub worth: f64,
    /// No plan is worth more than this.
    pub bound: f64,
    /// Not 0 if its odds are exact and no plan is better.
    pub exact: WgFlag,
}
c_struct!(WgPlan);

/// A target that is to be destroyed for as few points as can be.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgCommit {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its index, from 0.
    pub target: i32,
    /// The chance that is wanted; 0 is 90%.
    pub chance: f64,
    /// The points of each attacker. Required.
    pub prices: *const u32,
    /// How many there are.
    pub price_count: u32,
    /// How many of the cheapest sets to give, up to 64; 0 is 5.
    pub sets: i32,
}
c_struct!(WgCommit);

/// Sets of strikes, the cheapest first. If none reaches the chance, there is only the nearest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgCommitments {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of the next four.
    pub count: u32,
    /// The price of each set. Its length is `count`.
    pub points: *const u32,
    /// What it spends. Its length is `count`.
    pub command_points: *const u32,
    /// Its chance of destroying the target. Its length is `count`.
    pub wipes: *const f64,
    /// How many steps it has. Its length is `count`.
    pub lengths: *const u32,
    /// The steps of every set, one set after another.
    pub steps: *const u32,
    /// How many there are.
    pub step_count: u32,
    /// Not 0 if the odds are exact and the search was complete.
    pub exact: WgFlag,
}
c_struct!(WgCommitments);

const MOST_SETS: usize = 64;

/// A strike before its table is made.
#[derive(Clone, Copy)]
struct Way<'m> {
    given: WgStrike,
    volley: Volley<'m>,
    is_late: bool,
}

impl WgStrike {
    unsafe fn way<'m>(self, memory: &mut Memory<'m>) -> Outcome<Way<'m>> {
        let volley = match unsafe { (optional(self.volley)?, optional(self.engagement)?) } {
            (Some(volley), None) => unsafe { volley.volley(memory) }?,
            (None, Some(engagement)) => unsafe { engagement.volley(memory) }?,
            _ => {
                return Err(Failure::Value(
                    "a strike without just one of a volley and an engagement",
                ));
            }
        };
        let is_melee =
            unsafe { optional(self.engagement) }?.is_some_and(|engagement| engagement.melee != 0);
        Ok(Way {
            is_late: is_melee || self.late != 0,
            given: self,
            volley,
        })
    }
}

impl<'m> Way<'m> {
    /// The strike, and whether its table is exact.
    unsafe fn strike(
        self,
        all: &[Self],
        tracks: &[Track],
        memory: &mut Memory<'m>,
    ) -> Outcome<(Strike<'m>, bool)> {
        let given = self.given;
        let target: u8 = narrow("a strike's target", given.target)?;
        let &track = tracks
            .get(usize::from(target))
            .ok_or(Failure::Value("a strike's target"))?;
        let table = memory.filled(track.table_length(), 0.0)?;
        let slots = self.volley.memory_to_tabulate(track)?;
        self.volley
            .tabulate(track, table, memory.scratch().filled(slots, 0.0)?)?;
        let is_exact = match unsafe { optional(given.engagement) }? {
            Some(engagement) => {
                unsafe { engagement.follow_losses(self.volley, track, table, memory) }?
            }
            None => true,
        };
        let strike = Strike::new(
            narrow("a strike's attacker", given.attacker)?,
            target,
            table,
        )
        .with_stratagem(from_one("stratagem", given.stratagem)?)
        .with_mark(given.marked != 0)
        .with_late(self.is_late);
        Ok((
            strike.with_parts(narrow("parts", self.parts(all))?),
            is_exact,
        ))
    }

    /// A strike that names no parts takes every part that its unit has in that phase.
    fn parts(self, all: &[Self]) -> i32 {
        if self.given.parts != 0 {
            return self.given.parts;
        }
        let is_own =
            |way: &&Self| way.given.attacker == self.given.attacker && way.is_late == self.is_late;
        all.iter()
            .filter(is_own)
            .fold(1, |parts, way| parts | way.given.parts)
    }
}

/// The track that serves every strike at a target.
fn track(ways: &[Way<'_>], target: usize) -> Outcome<Track> {
    let shape = |model: &Model| (model.count(), model.wounds(), model.wounds_lost());
    let at_it = || {
        ways.iter()
            .filter(|way| way.given.target as usize == target)
    };
    let mut joined: Option<Track> = None;
    for (way, next) in at_it().zip(at_it().skip(1)) {
        let [ones, others] = [way, next].map(|way| way.volley.target().models().iter().map(shape));
        if !ones.eq(others) {
            return Err(Failure::Value(
                "a target whose models differ between strikes",
            ));
        }
    }
    for way in at_it() {
        let track = way.volley.track()?;
        joined = Some(joined.map_or(Ok(track), |joined| joined.and(track))?);
    }
    match joined {
        Some(track) => Ok(track),
        // Nothing can harm it, so any models will do.
        None => Ok(Volley::new(&[], Unit::new(&[Model::new(1, 1, 7, 1)])).track()?),
    }
}

impl WgTurn {
    /// The turn, and whether all its odds are exact.
    unsafe fn turn<'m>(self, memory: &mut Memory<'m>) -> Outcome<(Turn<'m>, bool)> {
        let ways = unsafe {
            array(memory, self.strikes, self.strike_count, |memory, row| {
                row.way(memory)
            })
        }?;
        let worths = unsafe { array(memory, self.targets, self.target_count, |_, row| Ok(row)) }?;
        let tracks = memory.list(worths.len(), |_, target| track(ways, target))?;
        let targets = memory.collect(worths.iter().zip(&*tracks).map(|(worth, &track)| {
            Ok(Target::new(track)
                .with_wound_worth(worth.wound_worth)
                .with_kill_worth(worth.kill_worth)
                .with_needed_chance(worth.needed_chance))
        }))?;
        let mut strikes = memory.stack(ways.len())?;
        let mut are_odds_exact = true;
        for way in ways {
            let (strike, is_exact) = unsafe { way.strike(ways, tracks, memory) }?;
            strikes.push(strike);
            are_odds_exact &= is_exact;
        }
        let costs = unsafe { narrowed(memory, "costs", self.costs, self.cost_count) }?;
        let turn = Turn::new(strikes.finish(), targets)
            .with_stratagems(costs, narrow("command_points", self.command_points)?);
        Ok((turn, are_odds_exact))
    }

    /// Says yes as often as the effort allows.
    fn keep_going(self) -> impl FnMut() -> bool {
        let mut asked = 0u32;
        move || {
            asked = asked.saturating_add(1);
            self.effort == 0 || asked < self.effort
        }
    }

    unsafe fn plan(self, memory: &mut Memory<'_>) -> Outcome<WgPlan> {
        let (turn, are_odds_exact) = unsafe { self.turn(memory) }?;
        let start = unsafe { narrowed(memory, "steps", self.steps, self.step_count) }?;
        // Taken before the search, so that too little memory is found out at once.
        let most = self.strike_count as usize;
        let (mut steps, mut wipes, mut wounds) = (
            memory.stack(most)?,
            memory.stack(most)?,
            memory.stack(most)?,
        );
        let slots = memory.filled(turn.memory_needed()?, 0.0)?;
        let plan = turn.search(start, slots, self.keep_going())?;
        turn.follow(plan.steps(), slots, |step, harmed| {
            steps.push(u32::from(step));
            wipes.push(harmed.wipe);
            wounds.push(harmed.wounds);
        })?;
        let steps = steps.finish();
        Ok(WgPlan {
            size: 0,
            count: steps.len() as u32,
            steps: steps.as_ptr(),
            wipes: wipes.finish().as_ptr(),
            wounds: wounds.finish().as_ptr(),
            worth: plan.worth(),
            bound: plan.bound(),
            exact: (are_odds_exact && plan.is_exact()).into(),
        })
    }

    unsafe fn commit(self, asked: WgCommit, memory: &mut Memory<'_>) -> Outcome<WgCommitments> {
        let (turn, are_odds_exact) = unsafe { self.turn(memory) }?;
        let prices = unsafe { numbers(memory, "prices", asked.prices, asked.price_count) }?;
        let wanted: usize = or_usual("sets", asked.sets, 5)?;
        if !(1..=MOST_SETS).contains(&wanted) {
            return Err(Failure::Value("sets"));
        }
        let mut sets = memory.stack::<Commitment>(wanted)?;
        let slots = memory.filled(turn.memory_needed()?, 0.0)?;
        let (target, chance) = (
            narrow("target", asked.target)?,
            chance_or_usual(asked.chance, 0.9),
        );
        if !(0.0..=1.0).contains(&chance) {
            return Err(Failure::Value("chance"));
        }
        if u32::from(target) >= self.target_count {
            return Err(Failure::Value("target"));
        }
        let is_priced =
            |_: &mut Memory<'_>, strike: WgStrike| match prices.get(strike.attacker as usize) {
                Some(_) => Ok(()),
                None => Err(Failure::Value("an attacker without a price")),
            };
        unsafe { array(memory, self.strikes, self.strike_count, is_priced) }?;
        turn.commit(target, chance, prices, slots, self.keep_going(), |set| {
            sets.push(set);
            !sets.is_full()
        })?;
        let sets = &*sets.finish();
        let steps = memory.gather(|| {
            sets.iter()
                .flat_map(Commitment::steps)
                .map(|&step| u32::from(step))
        })?;
        Ok(WgCommitments {
            size: 0,
            count: sets.len() as u32,
            points: memory
                .gather(|| sets.iter().map(Commitment::points))?
                .as_ptr(),
            command_points: memory
                .gather(|| sets.iter().map(Commitment::command_points))?
                .as_ptr(),
            wipes: memory
                .gather(|| sets.iter().map(Commitment::wipe))?
                .as_ptr(),
            lengths: memory
                .gather(|| sets.iter().map(|set| set.steps().len() as u32))?
                .as_ptr(),
            steps: steps.as_ptr(),
            step_count: steps.len() as u32,
            exact: (are_odds_exact && sets.iter().all(Commitment::is_exact)).into(),
        })
    }
}

/// The best plan of a turn: exact for up to 8 attackers, and otherwise searched, with a bound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_turn_solve(
    context: *mut WgContext,
    scenario: *const WgTurn,
    result: *mut WgPlan,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.plan(memory)) }
}

/// The cheapest sets of strikes that destroy a target with a chance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_turn_commit(
    context: *mut WgContext,
    scenario: *const WgTurn,
    commit: *const WgCommit,
    result: *mut WgCommitments,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            read(scenario)?.commit(read(commit)?, memory)
        })
    }
}
