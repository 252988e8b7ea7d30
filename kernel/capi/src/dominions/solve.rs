//! The odds of an army, and of one hit.

use super::army::WgDominions;
use super::classic::{game, rounds};
use super::source::WgSource;
use super::troops::WgTroops;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::memory::Memory;
use crate::reading::{c_struct, read, trials_or_usual};
use crate::state::State;
use wargauge_kernel::morale::RoutCurve;
use wargauge_kernel::morale::full::{Battle, Company, Counter, Member, Rules, Spread, Squad};

/// What has become of an army by the end of each round. Each round has a value for each squad, and then one for
/// the whole army: see `columns`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFates {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of each array of shares.
    pub count: u32,
    /// The values of one round, which is one more than the squads.
    pub columns: u32,
    /// The trials.
    pub trials: u32,
    /// The share that has routed. It is exact for a squad that can be solved so. Its length is `count`.
    pub routed: *const f64,
    /// Its standard error, which is then 0. Its length is `count`.
    pub errors: *const f64,
    /// The chance that over half has routed. Its length is `count`.
    pub over_half: *const f64,
    /// The share that has fallen. Its length is `count`.
    pub dead: *const f64,
    /// The share that routed for want of a leader. Its length is `count`.
    pub leaderless: *const f64,
    /// The share that routed with the army. Its length is `count`.
    pub swept_away: *const f64,
    /// The morale with which each kind of unit starts, one squad after another.
    pub morales: *const i32,
    /// How many there are.
    pub morale_count: u32,
    /// For each squad: 1 if no commander can lead it, 2 if it is beyond their leadership, or else 0.
    pub leaderships: *const i32,
    /// How many there are.
    pub leadership_count: u32,
}
c_struct!(WgFates);

/// One hit on one unhurt unit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgHit {
    /// `sizeof` this struct.
    pub size: u32,
    /// Dominions 6 or 5; 0 is 6.
    pub game: i32,
    /// The spell. Required.
    pub source: *const WgSource,
    /// Its victim. Required.
    pub unit: *const WgTroops,
}
c_struct!(WgHit);

/// The exact odds of a hit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgHitOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// The chance that it gets past the shield, in a full square. The rest are of a hit that has.
    pub missile: f64,
    /// That it gets past magic resistance.
    pub penetration: f64,
    /// That it does damage.
    pub harm: f64,
    /// That it kills.
    pub kill: f64,
    /// The average damage.
    pub mean_damage: f64,
    /// The average share of the unit's hit points that it takes.
    pub mean_share: f64,
}
c_struct!(WgHitOdds);

/// The odds of an army under the full rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_dominions_solve(
    context: *mut WgContext,
    scenario: *const WgDominions,
    result: *mut WgFates,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.solve(memory)) }
}

impl WgDominions {
    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgFates> {
        let battle = unsafe { self.battle(memory) }?;
        let state = unsafe { State::read(memory, self.state, self.state_count) }?;
        let columns = battle.squads().len() + 1;
        let count = rounds(self.rounds)?.saturating_mul(columns);
        let spreads = memory.list(count, |_, _| Ok(Spread::EMPTY))?;
        // Taken before the trials, so that too little memory is found out at once.
        let curves = memory.list(battle.squads().len(), |_, _| Ok(None))?;
        let mut shares = || memory.filled(count, 0.0);
        let [routed, errors, over_half] = [shares()?, shares()?, shares()?];
        let [dead, leaderless, swept_away] = [shares()?, shares()?, shares()?];
        let (morales, leaderships) = at_the_start(&battle, memory)?;

        self.sample(&battle, &state, spreads, memory)?;
        let fill = |shares: &mut [f64], read: fn(&Spread) -> f64| {
            for (share, spread) in shares.iter_mut().zip(spreads.iter()) {
                *share = read(spread);
            }
        };
        fill(routed, |spread| spread.routed().value());
        fill(errors, |spread| spread.routed().error());
        fill(over_half, |spread| spread.routs().over_half().value());
        fill(dead, Spread::dead);
        fill(leaderless, Spread::leaderless);
        fill(swept_away, Spread::swept_away);
        if state.snapshot.is_none() {
            battle.exact_routs(curves)?;
            overlay(curves, routed, errors);
        }
        Ok(WgFates {
            size: 0,
            count: count as u32,
            columns: columns as u32,
            trials: trials_or_usual(self.trials),
            routed: routed.as_ptr(),
            errors: errors.as_ptr(),
            over_half: over_half.as_ptr(),
            dead: dead.as_ptr(),
            leaderless: leaderless.as_ptr(),
            swept_away: swept_away.as_ptr(),
            morales: morales.as_ptr(),
            morale_count: morales.len() as u32,
            leaderships: leaderships.as_ptr(),
            leadership_count: leaderships.len() as u32,
        })
    }

    fn sample(
        self,
        battle: &Battle<'_>,
        state: &State<'_>,
        spreads: &mut [Spread],
        memory: &mut Memory<'_>,
    ) -> Outcome<()> {
        let trials = u64::from(trials_or_usual(self.trials));
        let members = memory.filled(battle.members_needed(), Member::EMPTY)?;
        let companies = memory.filled(battle.companies_needed(), Company::EMPTY)?;
        match (&state.snapshot, u64::from(self.block)) {
            (None, 0) => battle.sample(self.seed, 0..trials, members, companies, spreads)?,
            (Some(snapshot), 0) => {
                battle.sample_from(snapshot, self.seed, 0..trials, members, companies, spreads)?
            }
            (Some(_), _) => return Err(Failure::Value("a block together with a state")),
            (None, block) => {
                let counters = memory.filled(battle.counters_needed(), Counter::EMPTY)?;
                let mut first = 0;
                while first < trials {
                    let end = trials.min(first + block);
                    battle.sample_block(
                        self.seed,
                        first..end,
                        members,
                        companies,
                        counters,
                        spreads,
                    )?;
                    first = end;
                }
            }
        }
        Ok(())
    }
}

/// Puts exact values in place of sampled ones.
fn overlay(curves: &[Option<RoutCurve>], routed: &mut [f64], errors: &mut [f64]) {
    let columns = curves.len().saturating_add(1);
    for (index, (routed, error)) in routed.iter_mut().zip(errors).enumerate() {
        if let Some(Some(curve)) = curves.get(index % columns)
            && let Some(&exact) = curve.routed().get(index / columns)
        {
            (*routed, *error) = (exact, 0.0);
        }
    }
}

/// The morale of each kind of unit, and how each squad is led.
fn at_the_start<'m>(
    battle: &Battle<'_>,
    memory: &mut Memory<'m>,
) -> Outcome<(&'m [i32], &'m [i32])> {
    let squads = battle.squads().iter().map(Squad::units).enumerate();
    let morales = squads.flat_map(|(squad, units)| {
        units
            .iter()
            .map(move |unit| Ok(battle.starting_morale(squad, unit)))
    });
    let leadership = |_: &mut Memory<'m>, squad| {
        Ok(if battle.lacks_leader(squad) {
            1
        } else {
            2 * i32::from(battle.is_beyond_leadership(squad))
        })
    };
    Ok((
        memory.collect(morales)?,
        memory.list(battle.squads().len(), leadership)?,
    ))
}

/// The exact odds of one spell's hit on one unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_hit_solve(
    context: *mut WgContext,
    scenario: *const WgHit,
    result: *mut WgHitOdds,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.solve(memory)) }
}

impl WgHit {
    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgHitOdds> {
        let rules = Rules::full(game(self.game)?);
        let source = unsafe { read(self.source)?.source(rules) }?;
        let unit = unsafe { read(self.unit)?.unit(memory, rules.game()) }?;
        // A battle is what checks them both.
        Battle::new(rules, &[Squad::new(&[unit])], &[source])?;
        let odds = source.hit_odds(&unit);
        Ok(WgHitOdds {
            size: 0,
            missile: source.missile_chance(&unit, unit.per_square(rules.game())),
            penetration: source.penetration_chance(&unit),
            harm: odds.harm(),
            kill: odds.kill(),
            mean_damage: odds.mean_damage(),
            mean_share: odds.mean_share(),
        })
    }
}
