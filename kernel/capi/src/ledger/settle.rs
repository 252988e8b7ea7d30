//! Settles an army's ledger from the lines that the caller has appraised.

use super::lines::{WgLines, in_order};
use super::rule::{WgArmyRule, WgBoon, bits_of, boons_of};
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, chance_or_usual, from_one, named, parsed, read, text};
use crate::wh40k::WgModel;
use crate::words::{WgSetting, keywords, settings};
use core::ffi::c_char;
use core::ptr;
use wargauge_kernel::army_rules::{Boons, Dials, Entry, Ledger, Lines, Subject, Weights};
use wargauge_kernel::attack::Unit;

/// The most appraisals that one call asks for.
const MOST_WANTED: usize = 256;

/// A unit in the whole ledger.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgEntry {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its name.
    pub name: *const c_char,
    /// Its keywords, with commas between them.
    pub keywords: WgWords,
    /// The names of its rules.
    pub abilities: WgWords,
    /// Its models, where a price depends on their number.
    pub models: *const WgModel,
    /// How many there are.
    pub model_count: u32,
    /// How many of it the army has; 0 is 1.
    pub copies: f64,
    /// The unit that it leads, from 1; 0 is none.
    pub bodyguard: i32,
    /// Not 0 for an ally, which no rule touches.
    pub ally: WgFlag,
    /// Its lines with each set of boons that has been asked for.
    pub appraisals: *const WgLines,
    /// How many there are.
    pub appraisal_count: u32,
}
c_struct!(WgEntry);

/// An army with up to 64 boons and 32 rules.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBooks {
    /// `sizeof` this struct.
    pub size: u32,
    /// The units. Required.
    pub units: *const WgEntry,
    /// How many there are.
    pub unit_count: u32,
    /// What the rules can give.
    pub boons: *const WgBoon,
    /// How many there are.
    pub boon_count: u32,
    /// The rules.
    pub rules: *const WgArmyRule,
    /// How many there are.
    pub rule_count: u32,
    /// Where the dials start: `off`, or `as-played` with every rule at its odds. Null is `as-played`.
    pub preset: *const c_char,
    /// Dials to set, from 0 to 1.
    pub dials: *const WgSetting,
    /// How many there are.
    pub dial_count: u32,
    /// The weights of `kill`, `soak`, `score`, `spawn` and `support`.
    pub weights: *const WgSetting,
    /// How many there are.
    pub weight_count: u32,
}
c_struct!(WgBooks);

/// What each unit is worth, or else the appraisals that are still wanted. Add those to the units, and call
/// again until none is. Until then the other arrays are empty.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSettled {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of the next two.
    pub wanted_count: u32,
    /// A unit's index, from 0. Its length is `wanted_count`.
    pub wanted_units: *const u32,
    /// The boons with which to appraise it. Its length is `wanted_count`.
    pub wanted_boons: *const u64,
    /// Each unit's weighted value.
    pub values: *const f64,
    /// How many there are.
    pub value_count: u32,
    /// Its `WG_LINES` lines, one unit after another.
    pub lines: *const f64,
    /// How many there are.
    pub line_count: u32,
    /// The value that each rule adds to it, one unit after another.
    pub parts: *const f64,
    /// How many there are.
    pub part_count: u32,
}
c_struct!(WgSettled);

impl WgEntry {
    unsafe fn subject<'m>(self, memory: &mut Memory<'m>) -> Outcome<Subject<'m>> {
        unsafe {
            let models = array(memory, self.models, self.model_count, |_, row| row.model())?;
            let unit = Unit::new(models).with_keywords(keywords(memory, self.keywords)?);
            Ok(Subject::new(text("a unit's name", self.name)?, unit)
                .with_abilities(keywords(memory, self.abilities)?)
                .with_copies(chance_or_usual(self.copies, 1.0))
                .with_bodyguard(from_one("bodyguard", self.bodyguard)?)
                .with_ally(self.ally != 0))
        }
    }

    unsafe fn appraisals<'m>(self, memory: &mut Memory<'m>) -> Outcome<&'m [(Boons, Lines)]> {
        unsafe {
            array(memory, self.appraisals, self.appraisal_count, |_, row| {
                Ok((boons_of(row.boons), row.lines()?))
            })
        }
    }
}

impl WgBooks {
    unsafe fn dials(self, memory: &mut Memory<'_>) -> Outcome<Dials> {
        let presets = [
            ("", Dials::WHOLE_GAME),
            ("as-played", Dials::WHOLE_GAME),
            ("off", Dials::OFF),
        ];
        let mut dials = named("preset", unsafe { text("preset", self.preset) }?, &presets)?;
        for &(name, share) in unsafe { settings(memory, self.dials, self.dial_count) }? {
            dials = dials.with(parsed("a dial's name", name)?, share);
        }
        Ok(dials)
    }

    unsafe fn weights(self, memory: &mut Memory<'_>) -> Outcome<Weights> {
        let mut weights = Weights::USUAL;
        for &(name, weight) in unsafe { settings(memory, self.weights, self.weight_count) }? {
            match name {
                "kill" => weights.kill = weight,
                "soak" => weights.soak = weight,
                "score" => weights.score = weight,
                "spawn" => weights.spawn = weight,
                "support" => weights.support = weight,
                _ => return Err(Failure::Value("a weight's name")),
            }
        }
        Ok(weights)
    }

    unsafe fn ledger<'m>(self, memory: &mut Memory<'m>) -> Outcome<Ledger<'m>> {
        unsafe {
            let boons = array(memory, self.boons, self.boon_count, |memory, row| {
                row.boon(memory)
            })?;
            let rules = array(memory, self.rules, self.rule_count, |memory, row| {
                row.rule(memory)
            })?;
            let mut choices = rules.iter().flat_map(|rule| rule.choices());
            if choices.any(|choice| (boons.len()..64).any(|index| choice.boons().has(index))) {
                return Err(Failure::Value("a choice of a boon that is not listed"));
            }
            Ok(Ledger::new(boons, rules)
                .with_dials(self.dials(memory)?)
                .with_weights(self.weights(memory)?))
        }
    }

    unsafe fn settle(self, memory: &mut Memory<'_>) -> Outcome<WgSettled> {
        let ledger = unsafe { self.ledger(memory) }?;
        let army = unsafe {
            array(memory, self.units, self.unit_count, |memory, row| {
                row.subject(memory)
            })
        }?;
        let known = unsafe {
            array(memory, self.units, self.unit_count, |memory, row| {
                row.appraisals(memory)
            })
        }?;
        let mut wanted = memory.stack(MOST_WANTED)?;

        let appraise = |unit: usize, boons: Boons| {
            let mut known = known.get(unit).copied().unwrap_or_default().iter();
            let found = known.find(|(with, _)| *with == boons);
            if found.is_none() && !wanted.is_full() && !wanted.items().contains(&(unit, boons)) {
                wanted.push((unit, boons));
            }
            found.map(|&(_, lines)| lines).unwrap_or_default()
        };
        let settled = settle(memory, ledger, army, appraise)?;

        let wanted = &*wanted.finish();
        if wanted.is_empty() {
            return Ok(settled);
        }
        let units = memory.gather(|| wanted.iter().map(|&(unit, _)| unit as u32))?;
        let boons = memory.gather(|| wanted.iter().map(|&(_, boons)| bits_of(boons)))?;
        Ok(WgSettled {
            wanted_count: wanted.len() as u32,
            wanted_units: units.as_ptr(),
            wanted_boons: boons.as_ptr(),
            value_count: 0,
            line_count: 0,
            part_count: 0,
            ..settled
        })
    }
}

/// Settles a ledger of either form. The result wants no appraisals.
pub(super) fn settle(
    memory: &mut Memory<'_>,
    ledger: Ledger<'_>,
    army: &[Subject<'_>],
    appraise: impl FnMut(usize, Boons) -> Lines,
) -> Outcome<WgSettled> {
    let (rules, weights) = (ledger.rules().len(), ledger.weights());
    let entries = memory.filled(army.len(), Entry::EMPTY)?;
    let parts = memory.filled(army.len().saturating_mul(rules), 0.0)?;
    let explain = |unit: usize, rule: usize, lines: Lines| {
        if let Some(part) = parts.get_mut(unit * rules + rule) {
            *part += lines.value(&weights);
        }
    };
    // A boon of C does not say which lines it changes.
    let ledger = ledger.with_separate_lines(false);
    ledger.settle(army, appraise, entries, explain)?;

    let values = memory.gather(|| entries.iter().map(|entry| entry.lines().value(&weights)))?;
    let lines = memory.gather(|| entries.iter().map(Entry::lines).flat_map(in_order))?;
    Ok(WgSettled {
        size: 0,
        wanted_count: 0,
        wanted_units: ptr::dangling(),
        wanted_boons: ptr::dangling(),
        values: values.as_ptr(),
        value_count: values.len() as u32,
        lines: lines.as_ptr(),
        line_count: lines.len() as u32,
        parts: parts.as_ptr(),
        part_count: parts.len() as u32,
    })
}

/// Values each rule at its odds, with every mechanism, dial and weight. `wg_battlefield_solve` helps to
/// appraise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_books_settle(
    context: *mut WgContext,
    scenario: *const WgBooks,
    result: *mut WgSettled,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.settle(memory)) }
}
