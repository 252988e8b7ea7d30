//! What to keep of a roll, and what to buy with it.

use super::scenario::{BlessingName, BlessingsScenario, OddsResult};
use crate::base::{Outcome, Problem, names};
use crate::report::format;
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::army_rules::{BlessingOdds, Hand, Policy};

#[derive(Serialize)]
pub(super) struct AdviceResult {
    #[serde(flatten)]
    odds: OddsResult,
    keep: Vec<u8>,
    buy: Vec<BlessingName>,
}

pub(super) struct Advice<'a> {
    scenario: &'a BlessingsScenario,
    rolled: Hand,
    kept: Hand,
    /// The odds once the rest are rolled again.
    odds: BlessingOdds,
    /// What the roll buys as it stands, each with the dice that pay for it.
    purchases: Vec<(BlessingName, Hand)>,
}

impl<'a> Advice<'a> {
    /// The advice on the scenario's roll, if it has one.
    pub(super) fn new(scenario: &'a BlessingsScenario) -> Outcome<Option<Self>> {
        if scenario.roll.trim().is_empty() {
            return Ok(None);
        }
        let rolled = typed_hand(&scenario.roll, scenario.dice)?;
        scenario.with_roll(Policy::Best, |roll, memory| {
            let (kept, odds) = roll.keep(rolled, memory)?;
            let bought = roll.buy(rolled).into_iter().flatten();
            let purchases = bought
                .map(|(index, paid)| (scenario.prefer[index], paid))
                .collect();
            Ok(Some(Self {
                scenario,
                rolled,
                kept,
                odds,
                purchases,
            }))
        })
    }

    pub(super) fn verdict(&self) -> String {
        let purchases = self.purchases_in_words();
        if self.kept == self.rolled {
            return format!("Keep this roll, and buy {purchases}.");
        }
        format!(
            "Keep {} and re-roll {}, for a chance of {} at {}. As it stands, it buys {purchases}.",
            shown(self.kept),
            shown(self.rolled.without(self.kept)),
            format::percent(self.scenario.chance_of_goal(&self.odds)),
            self.scenario.goal()
        )
    }

    fn purchases_in_words(&self) -> String {
        if self.purchases.is_empty() {
            return "nothing".to_owned();
        }
        let each = (self.purchases.iter())
            .map(|&(blessing, paid)| format!("{} with {}", blessing.title(), shown(paid)));
        names::listed(&each.collect_vec())
    }

    pub(super) fn result(&self) -> AdviceResult {
        AdviceResult {
            odds: self.scenario.odds_result(&self.odds),
            keep: self.kept.faces().collect(),
            buy: self.purchases.iter().map(|&(name, _)| name).collect(),
        }
    }
}

fn typed_hand(text: &str, dice: u8) -> Outcome<Hand> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',' || letter == ';';
    // Anything that is no digit becomes 0, which the kernel refuses as no face.
    let faces: Vec<u8> = text
        .chars()
        .filter(|&letter| !is_separator(letter))
        .map(|digit| digit.to_digit(10).unwrap_or(0) as u8)
        .collect();
    if faces.len() != usize::from(dice) {
        return Err(Problem::new(format!(
            "type {dice} faces, not {}",
            faces.len()
        )));
    }
    Ok(Hand::of(&faces)?)
}

fn shown(hand: Hand) -> String {
    if hand.size() == 0 {
        "nothing".to_owned()
    } else {
        hand.faces().join(" ")
    }
}
