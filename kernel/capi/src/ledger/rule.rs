//! Boons, and the army rules that hand them out.

use crate::failure::{Failure, Outcome};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{
    array, c_struct, chance_or_usual, from_one, narrow, optional, or_usual, parsed, text,
};
use crate::words::{keywords, one_named};
use core::ffi::c_char;
use wargauge_kernel::army_rules::{Boon, Boons, Choice, Cost, Credit, Filter, Rule, Source};

/// Picks out units. Each part that is set must hold, and a null filter passes all but allies.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFilter {
    /// `sizeof` this struct.
    pub size: u32,
    /// It passes all of these tests, such as `INFANTRY, MONSTER/VEHICLE`.
    pub keywords: WgWords,
    /// It has one of these abilities.
    pub abilities: WgWords,
    /// It has one of these names.
    pub names: WgWords,
}
c_struct!(WgFilter);

/// Something that a rule gives. What it does to the dice is for the caller to appraise.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBoon {
    /// `sizeof` this struct.
    pub size: u32,
    /// Who can have it.
    pub receivers: *const WgFilter,
    /// Not 0 if a leader that a budget buys it for shares it with its unit.
    pub shared: WgFlag,
    /// The share of its value that the unit gives again, as Spawn.
    pub returns: f64,
}
c_struct!(WgBoon);

/// One of a rule's options.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgChoice {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its weight in a mix, or its odds in a budget; 0 is 1.
    pub weight: f64,
    /// The boons that it gives, as bits by their indices. Required.
    pub boons: u64,
}
c_struct!(WgChoice);

/// Where a budget's uses come from.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgUses {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many. Required.
    pub uses: f64,
    /// Each of these units brings them, and is credited. Null is the army itself.
    pub enablers: *const WgFilter,
    /// Whom they can go to.
    pub reach: *const WgFilter,
    /// Not 0 if a second such unit adds nothing.
    pub once_per_army: WgFlag,
    /// The choices that they can buy, as bits by their indices; 0 is all.
    pub choices: u64,
}
c_struct!(WgUses);

/// What some units cost a budget. Any other costs 1, and the first price that fits counts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgPrice {
    /// `sizeof` this struct.
    pub size: u32,
    /// The units.
    pub units: *const WgFilter,
    /// Up to this size; 0 is any.
    pub most_models: i32,
    /// The uses that one takes. Required.
    pub uses: f64,
}
c_struct!(WgPrice);

/// How often some boons are on, and who is credited.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgArmyRule {
    /// `sizeof` this struct.
    pub size: u32,
    /// A weighted `mix` of choices; an `aura` of its enablers; `improving` the odds of an earlier mix; a `budget`
    /// of uses; a `grant` of points; or a `multiplier` on its enablers. Required.
    pub mechanism: *const c_char,
    /// Its options.
    pub choices: *const WgChoice,
    /// How many there are.
    pub choice_count: u32,
    /// A budget's uses.
    pub sources: *const WgUses,
    /// How many there are.
    pub source_count: u32,
    /// A budget's prices.
    pub prices: *const WgPrice,
    /// How many there are.
    pub price_count: u32,
    /// A grant's points, or a multiplier's factor.
    pub amount: f64,
    /// The share of the time for which it is on; 0 is 1.
    pub share: f64,
    /// Who can gain.
    pub receivers: *const WgFilter,
    /// Who switches it on.
    pub enablers: *const WgFilter,
    /// The rule that it improves, or whose option a mix follows, from 1.
    pub earlier: i32,
    /// How many other enablers it needs first.
    pub slot: i32,
    /// The enablers that count double for that.
    pub counted_twice: *const WgFilter,
    /// The dial that it is on, if any: `marks`, `rounds`, `states`, `aura`, `enabler`, `orders`, `spawn`, `move`,
    /// `faction`, `loadouts`, `abilities`, `leaders`, `transports`, `mission`, `detachment`.
    pub dial: *const c_char,
    /// `receivers`, `enablers`, or the dial by which the enablers are credited. Null is as its mechanism has it.
    pub credit: *const c_char,
}
c_struct!(WgArmyRule);

unsafe fn given_filter<'m>(
    memory: &mut Memory<'m>,
    filter: *const WgFilter,
) -> Outcome<Option<Filter<'m>>> {
    unsafe {
        let Some(filter) = optional(filter)? else {
            return Ok(None);
        };
        Ok(Some(
            Filter::ANY
                .with_keywords(keywords(memory, filter.keywords)?)
                .with_abilities(keywords(memory, filter.abilities)?)
                .with_names(keywords(memory, filter.names)?),
        ))
    }
}

unsafe fn filter<'m>(memory: &mut Memory<'m>, filter: *const WgFilter) -> Outcome<Filter<'m>> {
    Ok(unsafe { given_filter(memory, filter) }?.unwrap_or(Filter::ANY))
}

pub(super) fn boons_of(bits: u64) -> Boons {
    (0..64).filter(|index| bits >> index & 1 == 1).collect()
}

pub(super) fn bits_of(boons: Boons) -> u64 {
    (0..64)
        .filter(|&index| boons.has(index))
        .map(|index| 1 << index)
        .sum()
}

impl WgBoon {
    pub(super) unsafe fn boon<'m>(self, memory: &mut Memory<'m>) -> Outcome<Boon<'m>> {
        Ok(Boon::new()
            .with_receivers(unsafe { filter(memory, self.receivers) }?)
            .with_sharing(self.shared != 0)
            .with_return(self.returns))
    }
}

impl WgUses {
    unsafe fn source<'m>(self, memory: &mut Memory<'m>) -> Outcome<Source<'m>> {
        let source = match unsafe { given_filter(memory, self.enablers) }? {
            Some(enablers) => Source::each(enablers, self.uses),
            None => Source::army(self.uses),
        };
        Ok(source
            .with_reach(unsafe { filter(memory, self.reach) }?)
            .with_once_per_army(self.once_per_army != 0)
            .with_choices(if self.choices == 0 {
                u64::MAX
            } else {
                self.choices
            }))
    }
}

impl WgPrice {
    unsafe fn cost<'m>(self, memory: &mut Memory<'m>) -> Outcome<Cost<'m>> {
        let most_models = or_usual("most_models", self.most_models, i32::MAX)?;
        Ok(Cost::new(
            unsafe { filter(memory, self.units) }?,
            most_models,
            self.uses,
        ))
    }
}

impl WgArmyRule {
    unsafe fn of_its_mechanism<'m>(
        self,
        memory: &mut Memory<'m>,
        enablers: Option<Filter<'m>>,
    ) -> Outcome<Rule<'m>> {
        let choice = |_: &mut Memory<'m>, row: WgChoice| {
            Ok(Choice::new(
                chance_or_usual(row.weight, 1.0),
                boons_of(row.boons),
            ))
        };
        let choices = unsafe { array(memory, self.choices, self.choice_count, choice) }?;
        let enablers = enablers.ok_or(Failure::Null("the rule's enablers"));
        let earlier = from_one("earlier", self.earlier)?;
        Ok(
            match (unsafe { text("mechanism", self.mechanism) }?, earlier) {
                ("mix", None) => Rule::mix(choices),
                ("mix", Some(earlier)) => Rule::mix(choices).following(earlier),
                ("aura", None) => Rule::aura(choices, enablers?),
                ("aura", Some(earlier)) => Rule::aura(choices, enablers?).following(earlier),
                ("improving", Some(earlier)) => Rule::improving(earlier, choices, enablers?),
                ("budget", None) => unsafe {
                    let sources = array(memory, self.sources, self.source_count, |memory, row| {
                        row.source(memory)
                    })?;
                    let costs = array(memory, self.prices, self.price_count, |memory, row| {
                        row.cost(memory)
                    })?;
                    Rule::budget(choices, sources, costs)
                },
                ("grant", None) => Rule::grant(self.amount, enablers?),
                ("multiplier", None) => Rule::multiplier(self.amount, enablers?),
                _ => return Err(Failure::Value("a mechanism, or its `earlier`,")),
            },
        )
    }

    pub(super) unsafe fn rule<'m>(self, memory: &mut Memory<'m>) -> Outcome<Rule<'m>> {
        let enablers = unsafe { given_filter(memory, self.enablers) }?;
        let mut rule = unsafe {
            self.of_its_mechanism(memory, enablers)?
                .with_share(chance_or_usual(self.share, 1.0))
                .with_receivers(filter(memory, self.receivers)?)
                .with_slot(
                    narrow("slot", self.slot)?,
                    given_filter(memory, self.counted_twice)?,
                )
        };
        if let Some(enablers) = enablers {
            rule = rule.with_enablers(enablers);
        }
        if let Some(dial) = unsafe { one_named("dial", self.dial) }? {
            rule = rule.with_dial(dial);
        }
        Ok(match unsafe { text("credit", self.credit) }? {
            "" => rule,
            "receivers" => rule.with_credit(Credit::Receivers),
            "enablers" => rule.with_credit(Credit::Enablers),
            dial => rule.with_credit(Credit::EnablersBy(parsed("credit", dial)?)),
        })
    }
}
