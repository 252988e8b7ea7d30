//! One batch of attacks, from the odds before it to the odds after.

mod cost;
mod criticals;
mod extra_mortals;
mod firing;
mod landing;

use super::counts::{Counting, Stages};
use super::landing::Layers;
use super::states::States;
use crate::Error;
use crate::attack::pool::Pool;
use crate::attack::sequence::Profile;
use crate::attack::sequence::rolls::Test;
use crate::attack::unit_effects::{Gated, Uses};
use crate::attack::weapon::Delivery;
use crate::attack::{Change, Edition, Reroll, Roll, Volley, Weapon};

/// How a batch's saves are handled.
#[derive(Clone, Copy, PartialEq)]
enum Saves {
    /// Every wound fails with the same chance, so only the failures are counted.
    Alike,
    /// Each wound is rolled against whoever is next.
    InTurn,
    /// The dice are resolved from the lowest face up.
    Sorted,
}

/// What a batch needs to know of the target as it begins. States that agree are solved together.
#[derive(Clone, Copy, PartialEq)]
struct Opening {
    toughness: u8,
    precision_reach: usize,
    /// The save of the first model, where that affects a choice.
    first_save: Test,
    /// The same against critical wounds, if they have a save of their own.
    first_critical_save: Gated<Option<Test>>,
    /// The reach of critical wounds, if only they have Precision.
    critical_reach: Gated<Option<usize>>,
}

impl Opening {
    fn reach_of_criticals(&self) -> usize {
        self.critical_reach.get().unwrap_or(self.precision_reach)
    }
}

pub(super) struct Batch<'a> {
    volley: &'a Volley<'a>,
    pool: Pool<'a>,
    states: &'a States<'a>,
    profile: Profile,
    most_attacks: usize,
    saves: Saves,
    layers: Layers,
    counting: Counting,
}

impl<'a> Batch<'a> {
    /// If `waits`, its Devastating Wounds land after later weapons.
    pub(super) fn new(
        volley: &'a Volley<'a>,
        pool: Pool<'a>,
        states: &'a States<'a>,
        waits: bool,
        offered: Uses,
    ) -> Result<Self, Error> {
        let weapon = pool.weapon;
        let mut profile = Profile::new(volley, weapon);
        profile.offer_only(offered);
        let most_attacks = pool.most_attacks(&profile)?;

        let lineup = states.lineup;
        let critical_save = profile.critical_save.get();
        let saves_differ = (!weapon.is_mortal() && profile.save.differs_within(lineup))
            || critical_save.is_some_and(|throw| throw.differs_within(lineup));
        let rerolls_one_save = profile.save.rerolls.single;
        let saves = if saves_differ && volley.edition == Edition::Eleventh {
            Saves::Sorted
        } else if saves_differ || rerolls_one_save || critical_save.is_some() {
            Saves::InTurn
        } else {
            Saves::Alike
        };
        let layers = Layers::new(
            rerolls_one_save && saves == Saves::InTurn,
            profile.damage.rolled.has_single(),
            profile.limited.get().six_to_save,
        );

        let has_mortals = profile.counts_critical_wounds();
        let mortals_differ = waits
            || saves == Saves::InTurn
            || !profile.treats_mortals_alike()
            || profile.has_ordered_dice(lineup);
        let has_single = has_single_hit_or_wound_reroll(volley, weapon);
        let per_attack = most_wounds_per_attack(weapon, &profile);
        let rerolled_dice = if has_single { 2 } else { 0 };
        let mut counting = Counting {
            two_kinds: saves == Saves::Sorted || (has_mortals && mortals_differ),
            kept: 1.0,
            per_attack,
            most: (most_attacks + rerolled_dice) * per_attack,
            has_mortals,
            saves_criticals_too: Gated::new(|| has_mortals && profile.saves_criticals_alike()),
            has_single,
            stages: Gated::default(),
        };
        counting.stages = Gated::new(|| Stages::of(&profile, most_attacks, &counting));
        Ok(Self {
            volley,
            pool,
            states,
            profile,
            most_attacks,
            saves,
            layers,
            counting,
        })
    }

    /// Counts only the cases in which these of its changes to a single die stay unused.
    pub(super) fn leaving_unused(mut self, unused: Uses) -> Self {
        self.profile.leave_unused(unused);
        self
    }

    fn layered_width(&self) -> usize {
        self.layers.count() * self.states.width()
    }

    fn opening(&self, state: usize) -> Opening {
        let harm = self.states.harm(state);
        let lineup = self.states.lineup;
        let precision_reach =
            lineup.precision_reach(harm, self.profile.abilities.precision, self.volley.edition);
        let critical_reach = (self.profile.criticals.get().are_precise)
            .then(|| lineup.precision_reach(harm, true, self.volley.edition));
        let decides_rerolls = self.saves == Saves::Sorted && self.profile.save.rerolls_by_model();
        // Even ones are not re-rolled while a fragile save comes first.
        let may_bar_rerolls =
            self.profile.save.rerolls.lowest > 0 && lineup.fragile_model().is_some();
        let first_matters =
            decides_rerolls || may_bar_rerolls || self.profile.lethal_hits.are_a_choice();
        let first = |reach| {
            if first_matters {
                self.states.wear(state).on(&lineup.next(harm, reach).model)
            } else {
                lineup.last.model
            }
        };
        let first_save = self.profile.save.test(&first(precision_reach));
        let first_critical_save = self.profile.critical_save.get().map(|throw| {
            let mut test = throw.test(&first(critical_reach.unwrap_or(precision_reach)));
            test.rerolls.single &= first_save.rerolls.single;
            test
        });
        Opening {
            toughness: lineup.toughness(harm),
            precision_reach,
            first_save,
            first_critical_save: Gated::new(|| first_critical_save),
            critical_reach: Gated::new(|| critical_reach),
        }
    }
}

fn has_single_hit_or_wound_reroll(volley: &Volley<'_>, weapon: &Weapon<'_>) -> bool {
    let mut effects = weapon.effects.iter().chain(volley.effects);
    effects.any(|effect| {
        matches!(
            effect.change,
            Change::Reroll(Roll::Hit | Roll::Wound, Reroll::Single)
        )
    })
}

fn most_wounds_per_attack(weapon: &Weapon<'_>, profile: &Profile) -> usize {
    if let Some(table) = profile.mortal_table.get() {
        table.most_per_die(weapon).max(1)
    } else if weapon.delivery == Delivery::Mortal {
        weapon.damage.max().max(1) as usize
    } else {
        1 + profile.abilities.sustained_hits.max() as usize
    }
}
