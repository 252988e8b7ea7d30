//! The short form of the ledger: each rule gives one boon, and a unit's worth is one number.

use super::lines::WG_LINES;
use super::settle::settle;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgWords;
use crate::memory::Memory;
use crate::reading::{array, c_struct, named, read, text};
use crate::words::keywords;
use core::ffi::c_char;
use wargauge_kernel::army_rules::{
    Boon, Boons, Choice, Filter, Ledger, Lines, Rule, Source, Subject,
};
use wargauge_kernel::attack::Unit;

const MOST_RULES: u32 = 8;

#[derive(Clone, Copy)]
enum Mechanism {
    Share,
    Aura,
    Budget,
}

const MECHANISMS: &[(&str, Mechanism)] = &[
    ("share", Mechanism::Share),
    ("aura", Mechanism::Aura),
    ("budget", Mechanism::Budget),
];

/// A unit in a ledger.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSubject {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of `worth`: 2 to the power of the number of rules.
    pub worth_count: u32,
    /// Its keywords, with commas between them.
    pub keywords: WgWords,
    /// What it is worth with each set of rules on, as from `wg_attack_solve`. Bit n of the index stands for rule n.
    /// Required.
    pub worth: *const f64,
}

/// How often a rule is on, and for whom.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgRule {
    /// `sizeof` this struct.
    pub size: u32,
    /// `share`: on for a share of the time. `aura`: the same, but credited to its enablers.
    /// `budget`: each enabler, or else the army, has uses that go to the best gain first. Required.
    pub mechanism: *const c_char,
    /// The keywords of those who can gain; none is anyone.
    pub receivers: WgWords,
    /// The keywords of those who switch it on.
    pub enablers: WgWords,
    /// The share from 0 to 1, or the number of uses. Required.
    pub amount: f64,
}

/// An army and up to eight rules.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgLedger {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many units there are.
    pub unit_count: u32,
    /// The units. Required.
    pub units: *const WgSubject,
    /// The rules. Required.
    pub rules: *const WgRule,
    /// How many there are.
    pub rule_count: u32,
}

/// What each unit is worth.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgValues {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of each array.
    pub count: u32,
    /// Its whole value. Its length is `count`.
    pub value: *const f64,
    /// The part of that which it gives to others. Its length is `count`.
    pub support: *const f64,
}
c_struct!(WgSubject, WgRule, WgLedger, WgValues);

impl WgRule {
    unsafe fn rule<'m>(self, memory: &mut Memory<'m>, index: usize) -> Outcome<Rule<'m>> {
        let mechanism = unsafe { text("mechanism", self.mechanism) }?;
        let mechanism = named("mechanism", mechanism, MECHANISMS)?;
        let receivers = unsafe { keywords(memory, self.receivers) }?;
        let enablers = unsafe { keywords(memory, self.enablers) }?;
        let choices = memory.filled(1, Choice::new(1.0, Boons::one(index)))?;
        let by = Filter::ANY.with_keywords(enablers);
        let rule = match mechanism {
            Mechanism::Share if enablers.is_empty() => Rule::mix(choices).with_share(self.amount),
            Mechanism::Share => Rule::mix(choices).with_share(self.amount).with_enablers(by),
            Mechanism::Aura if enablers.is_empty() => {
                return Err(Failure::Value("an aura's enablers"));
            }
            Mechanism::Aura => Rule::aura(choices, by).with_share(self.amount),
            Mechanism::Budget => {
                let source = if enablers.is_empty() {
                    Source::army(self.amount)
                } else {
                    Source::each(by, self.amount)
                };
                Rule::budget(choices, memory.filled(1, source)?, &[])
            }
        };
        Ok(rule.with_receivers(Filter::ANY.with_keywords(receivers)))
    }
}

impl WgSubject {
    unsafe fn worth<'m>(self, memory: &mut Memory<'m>, rules: u32) -> Outcome<&'m [f64]> {
        if self.worth.is_null() {
            return Err(Failure::Null("a unit's worth"));
        }
        if self.worth_count != 1 << rules {
            return Err(Failure::Value("worth_count"));
        }
        let worth = memory.list(self.worth_count as usize, |_, index| {
            // SAFETY: the crate's contract gives `worth_count` numbers.
            let worth = unsafe { self.worth.add(index).read_unaligned() };
            if worth.is_finite() {
                Ok(worth)
            } else {
                Err(Failure::Value("a unit's worth"))
            }
        })?;
        Ok(worth)
    }
}

/// Values each rule at its odds, and credits the units that make it happen. It is the short form of `wg_books_settle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_ledger_settle(
    context: *mut WgContext,
    scenario: *const WgLedger,
    result: *mut WgValues,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.settle(memory)) }
}

impl WgLedger {
    unsafe fn rules<'m>(self, memory: &mut Memory<'m>) -> Outcome<&'m [Rule<'m>]> {
        if self.rule_count > MOST_RULES {
            return Err(Failure::Value("rule_count"));
        }
        let mut index = 0;
        unsafe {
            array(memory, self.rules, self.rule_count, |memory, rule| {
                let rule = rule.rule(memory, index);
                index += 1;
                rule
            })
        }
    }

    unsafe fn settle(self, memory: &mut Memory<'_>) -> Outcome<WgValues> {
        let rules = unsafe { self.rules(memory) }?;
        let army = unsafe {
            array(memory, self.units, self.unit_count, |memory, unit| {
                let keywords = keywords(memory, unit.keywords)?;
                Ok(Subject::new("", Unit::new(&[]).with_keywords(keywords)))
            })
        }?;
        let worths = unsafe {
            array(memory, self.units, self.unit_count, |memory, unit| {
                unit.worth(memory, self.rule_count)
            })
        }?;
        let appraise = |unit: usize, boons: Boons| {
            let index: usize = (0..rules.len())
                .filter(|&rule| boons.has(rule))
                .map(|rule| 1 << rule)
                .sum();
            let worth = worths.get(unit).and_then(|worth| worth.get(index));
            Lines::default().with_kill(worth.copied().unwrap_or(0.0), 0.0)
        };
        let boons = memory.filled(rules.len(), Boon::new())?;
        let settled = settle(memory, Ledger::new(boons, rules), army, appraise)?;

        // SAFETY: `settle` has just written so many numbers.
        let lines =
            unsafe { core::slice::from_raw_parts(settled.lines, settled.line_count as usize) };
        let (units, _) = lines.as_chunks::<{ WG_LINES as usize }>();
        let support = memory.gather(|| units.iter().map(|&[.., support]| support))?;
        Ok(WgValues {
            size: 0,
            count: settled.value_count,
            value: settled.values,
            support: support.as_ptr(),
        })
    }
}
