//! Which batches are offered the dice that a volley may change only once.
//!
//! A player keeps such a die back while later batches promise more for it. The promise is estimated
//! from averages against the first model. The odds are exact for the plan that comes of it.

use super::lineup::{Harm, Lineup};
use super::pool::{Pool, Pools};
use super::sequence::rolls::Test;
use super::sequence::{Blow, Profile, WoundKind};
use super::unit_effects::{Use, Uses};
use super::volley::MOST_WEAPONS;
use super::{Edition, Volley};
use crate::dice::series::raised;

/// Each die that passes from batch to batch triples the solver's work. Any others go to one batch each.
const MOST_CARRIED: u32 = 3;
/// Estimates that are nearer than this are equal, and the earlier batch gets the die.
const NOISE: f64 = 1e-9;
/// The weight of what an estimate would otherwise take for nothing, such as excess damage.
const LITTLE: f64 = 1e-3;

/// For each [`Use`], the pools that are offered it, as bits by their indices.
#[derive(Clone, Copy, Default)]
pub(super) struct OncePlan {
    pools: [u64; Use::ALL.len()],
    /// Those that go on from the last pool that is offered them, for a later volley.
    outlasting: Uses,
}

impl OncePlan {
    /// The uses in `for_later` are wanted after this volley too.
    pub(super) fn new(
        volley: &Volley<'_>,
        lineup: &Lineup,
        pools: &Pools<'_>,
        for_later: Uses,
    ) -> Self {
        let mut plan = Self {
            outlasting: for_later,
            ..Self::default()
        };
        let own = volley.weapons.iter().flat_map(|weapon| weapon.effects);
        if !own.chain(volley.effects).any(|effect| effect.is_once.get()) {
            return plan;
        }
        let mut offered = Uses::NONE;
        let mut has_waiting_wounds = false;
        for weapon in volley.weapons {
            let profile = Profile::new(volley, weapon);
            offered = offered.with(profile.once.get().offered);
            has_waiting_wounds |=
                volley.edition == Edition::Tenth && profile.has_mortal_criticals();
        }
        let most_carried = if has_waiting_wounds { 0 } else { MOST_CARRIED };
        let can_carry: Uses = offered.iter().take(most_carried as usize).collect();

        // Working backwards: what each die is worth to the batches that follow.
        let mut worths = [0.0; Use::ALL.len()];
        for pool in pools.iter().rev() {
            let profile = Profile::new(volley, pool.weapon);
            if !profile.has_attacks(pool.weapon) || profile.once.get().offered == Uses::NONE {
                continue;
            }
            let estimate = Estimate::new(volley, lineup, &pool, &profile);
            let uses = Use::ALL
                .into_iter()
                .zip(plan.pools.iter_mut().zip(&mut worths));
            for (one, (offers, worth)) in
                uses.filter(|(one, _)| profile.once.get().offered.has(*one))
            {
                let Promise { chance, gain } = estimate.promise(one);
                // The solver cannot tell whether such saves have used their die.
                let hides_use = one.is_the_targets()
                    && (profile.critical_save.get().is_some() || lineup.fragile_model().is_some());
                let passes_on = can_carry.has(one) && !hides_use;
                let own_worth = chance * gain
                    + if passes_on {
                        (1.0 - chance) * *worth
                    } else {
                        0.0
                    };
                if gain <= 0.0 || own_worth < *worth - NOISE {
                    continue;
                }
                if !passes_on {
                    *offers = 0;
                    plan.outlasting = plan.outlasting.without(Uses::NONE.and(one));
                }
                *offers |= bit(pool.index);
                *worth = own_worth;
            }
        }
        plan
    }

    fn uses_where(&self, test: impl Fn(u64) -> bool) -> Uses {
        let uses = Use::ALL.into_iter().zip(self.pools);
        uses.filter_map(|(one, pools)| test(pools).then_some(one))
            .collect()
    }

    /// What a pool may use, unless an earlier one has.
    pub(super) fn offers(&self, pool: usize) -> Uses {
        self.uses_where(|pools| pools & bit(pool) != 0)
    }

    /// What is still wanted after a pool, if that does not use it.
    pub(super) fn wanted_after(&self, pool: usize) -> Uses {
        self.uses_where(|pools| pools / 2 >= bit(pool))
            .with(self.outlasting)
    }

    /// Those of which it matters whether a batch has used them.
    pub(super) fn carried(&self) -> Uses {
        let outlasting = self.offered().only(self.outlasting);
        self.uses_where(|pools| pools.count_ones() > 1)
            .with(outlasting)
    }

    /// Those that any pool is offered.
    pub(super) fn offered(&self) -> Uses {
        self.uses_where(|pools| pools != 0)
    }

    /// The same plan, once an earlier volley has used some.
    #[cfg(feature = "unit-rules")]
    pub(super) fn without(mut self, used: Uses) -> Self {
        for (one, pools) in Use::ALL.into_iter().zip(&mut self.pools) {
            if used.has(one) {
                *pools = 0;
            }
        }
        self
    }
}

fn bit(pool: usize) -> u64 {
    1 << (pool % MOST_WEAPONS)
}

/// What one batch promises for one die.
struct Promise {
    /// That some die wants it.
    chance: f64,
    /// The wounds that it is then worth.
    gain: f64,
}

/// A batch in averages.
struct Estimate {
    weapons: u32,
    attacks: f64,
    /// How much one weapon's attacks vary.
    attacks_range: f64,
    hit: Option<Test>,
    wound: Test,
    /// The chance that the first model passes a save.
    saved: f64,
    has_devastating_wounds: bool,
    /// The wounds that a failed save costs, and how much they vary.
    loss: f64,
    loss_range: f64,
}

impl Estimate {
    fn new(volley: &Volley<'_>, lineup: &Lineup, pool: &Pool<'_>, profile: &Profile) -> Self {
        let (mut weapons, mut attacks) = (0, 0.0);
        for group in pool.groups(profile) {
            let each = group.each.for_total(group.each.rolled.amount.mean() as i32);
            attacks += f64::from(group.weapons) * (f64::from(each) + group.each.rapid_fire.mean());
            weapons += group.weapons;
        }
        let each = &profile.attacks;
        let first = lineup.first(profile.abilities.precision, volley.edition);
        let damage = profile.damage_to(first, Blow::Ordinary, volley, pool.weapon);
        let loss = |total| {
            let dealt = f64::from(damage.for_total(total, damage.melta.min(), WoundKind::Ordinary));
            dealt.min(first.model.wounds.into()) + LITTLE * dealt
        };
        let (least, most) = (
            loss(damage.rolled.amount.min()),
            loss(damage.rolled.amount.max()),
        );
        let can_others_save = f64::from(profile.save.differs_within(lineup));
        Self {
            weapons,
            attacks,
            attacks_range: f64::from(each.for_total(each.rolled.amount.max()))
                - f64::from(each.for_total(each.rolled.amount.min())),
            hit: profile.hit,
            wound: (profile.wound).test(
                pool.weapon.strength.mean() as i32,
                lineup.toughness(Harm::default()),
            ),
            saved: (profile.save.test(&first.model).chances().passing())
                .max(LITTLE * can_others_save),
            has_devastating_wounds: profile.abilities.devastating_wounds,
            loss: (least + most) / 2.0,
            loss_range: most - least,
        }
    }

    fn promise(&self, one: Use) -> Promise {
        let hits = self.hit.map_or(1.0, |test| test.chances().passing());
        let wound = self.wound.chances();
        let (wounds, unsaved) = (wound.passing(), 1.0 - self.saved);
        let critical_unsaved = if self.has_devastating_wounds {
            1.0
        } else {
            unsaved
        };
        let through = wound.success * unsaved + wound.critical * critical_unsaved;
        let of_hit = through * self.loss;
        // A low total comes up half the time, and changing it adds about a third of the range.
        let (chance_per_attack, gain) = match one {
            Use::RerollAttacks => {
                let chance = 1.0 - raised(0.5, self.weapons as usize);
                return Promise {
                    chance,
                    gain: self.attacks_range / 3.0 * hits * of_hit,
                };
            }
            Use::RerollHit => (1.0 - hits, hits * of_hit),
            Use::SixToHit => (1.0 - hits, of_hit),
            Use::RerollWound => (hits * (1.0 - wounds), of_hit),
            Use::SixToWound => (hits * (1.0 - wounds), critical_unsaved * self.loss),
            Use::RerollSave => (hits * wounds * unsaved, self.saved * self.loss),
            Use::SixToSave => (
                hits * wounds * unsaved,
                f64::from(self.saved > 0.0) * self.loss,
            ),
            Use::ChangeDamage => (hits * through / 2.0, self.loss_range / 3.0),
        };
        let attacks = (self.attacks as usize).max(1);
        Promise {
            chance: 1.0 - raised(1.0 - chance_per_attack, attacks),
            gain,
        }
    }
}
