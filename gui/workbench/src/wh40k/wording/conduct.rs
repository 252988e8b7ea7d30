//! What a rule says besides its dice: how often it holds, how it moves or heals a unit, and
//! what it does for the mission.
//!
//! These only feed the ledger's estimates, so they go by telling phrases and not by the full grammar.

use super::text::plain;
use crate::wh40k::units::Rule;
use wargauge_kernel::army_rules::{Bearing, Frequency};

/// A rule's name and wording, in lower case.
pub(crate) struct Phrases(String);

impl Phrases {
    pub(crate) fn of(rule: &Rule) -> Self {
        Self(plain(&format!("{}: {}", rule.name, rule.text)).replace('\n', " "))
    }

    pub(super) fn has(&self, phrase: &str) -> bool {
        self.0.contains(phrase)
    }

    pub(super) fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.has(phrase))
    }

    /// What follows a phrase.
    pub(super) fn after(&self, phrase: &str) -> Option<&str> {
        Some(self.0.split_once(phrase)?.1)
    }

    /// How often the rule can be used, if that is limited.
    pub(crate) fn limit(&self) -> Option<Frequency> {
        let is_per_battle = |phrase: &str| {
            self.after(phrase)
                .is_some_and(|rest| !rest.starts_with(" round"))
        };
        if is_per_battle("twice per battle") {
            Some(Frequency::TwicePerBattle)
        } else if is_per_battle("once per battle") {
            Some(Frequency::OncePerBattle)
        } else {
            None
        }
    }

    /// How often a part of the rule holds that waits for a switch.
    pub(crate) fn frequency(&self) -> Frequency {
        const FACTS_OF_THE_TABLE: [&str; 16] = [
            "objective",
            "below",
            "closest",
            "is battle-shocked",
            "set up",
            "disembark",
            "destroy",
            "stationary",
            "charge move",
            "empower",
            "riled",
            "waaagh",
            "deployment zone",
            "terrain",
            "afflicted",
            "select one of the",
        ];
        let needs_a_fact = self.has_any(&FACTS_OF_THE_TABLE);
        self.limit().unwrap_or(if needs_a_fact {
            Frequency::Sometimes
        } else {
            Frequency::Often
        })
    }

    /// Whether the rule is for the unit that its owner leads.
    pub(crate) fn is_for_a_led_unit(&self) -> bool {
        self.has("is leading")
    }

    /// Whether its owner only comes as a part of another unit.
    pub(crate) fn must_join(&self) -> bool {
        self.has_any(&["this model must join", "this unit must join"])
    }

    /// Whether it gives the Scouts ability.
    pub(crate) fn starts_early(&self) -> bool {
        self.has_any(&["have the scouts", "has the scouts"])
    }

    /// Whether it gives Lone Operative, if only at times.
    pub(crate) fn hides(&self) -> bool {
        self.has("lone operative")
    }

    /// Whether an objective stays yours after its owner has left.
    pub(crate) fn keeps_objectives(&self) -> bool {
        self.has_any(&["remains under your control", "is secured"])
    }

    /// Whether it takes a unit off the table and into reserves.
    pub(crate) fn leaves_the_table(&self) -> bool {
        self.has_any(&["into strategic reserves", "in strategic reserves"])
            && self.has_any(&["remove", "place this unit"])
    }

    /// Whether it gains its army a command point.
    pub(crate) fn gains_command_points(&self) -> bool {
        self.has_any(&["gain 1cp", "gain 1 cp", "gain one cp"])
    }

    /// Whether it is given to one friend at a time, and not to all that are near.
    pub(crate) fn picks_one_friend(&self) -> bool {
        self.has_any(&[
            "one friendly",
            "one other friendly",
            "one other unit",
            "(bondsman)",
        ])
    }

    /// Whether it speaks of any unit but its owner's.
    fn is_about_others(&self) -> bool {
        self.picks_one_friend()
            || self.has_any(&[
                "while a friendly",
                "while an enemy",
                "one enemy",
                "that enemy",
                "embark",
            ])
    }

    /// How often its movement or healing holds.
    pub(crate) fn frequency_of_conduct(&self) -> Frequency {
        let is_conditional = self.has_any(&[
            "empower",
            "riled",
            "waaagh",
            "destroys",
            "within range of",
            "if ",
        ]);
        self.limit().unwrap_or(if is_conditional {
            Frequency::Sometimes
        } else {
            Frequency::Always
        })
    }

    /// What it adds to how its owner's unit moves and holds ground.
    pub(crate) fn bearing(&self) -> Bearing {
        let mut bearing = Bearing::NONE;
        if self.is_about_others() {
            return bearing;
        }
        let allowed = self
            .after("is eligible to")
            .or(self.after("does not prevent"))
            .unwrap_or_default();
        let allowed = allowed.split('.').next().unwrap_or_default();
        if self.has("advance") && !self.has("not eligible to declare") {
            bearing.charge_after_advance = allowed.contains("charge");
            bearing.shoot_after_advance = allowed.contains("shoot");
        }
        bearing.reroll_advance = self.has("re-roll advance");
        bearing.reroll_charge = self.has_any(&[
            "re-roll charge",
            "re-roll advance and charge",
            "re-roll the charge",
        ]);
        bearing.charge_bonus = self.bonus_to(&["charge rolls", "advance and charge rolls"]);
        bearing.movement = self.bonus_to(&["the move characteristic"]);
        bearing.objective_control = self.bonus_to(&["the objective control"]);
        bearing.deep_strike = self.has_any(&["have the deep strike", "has the deep strike"]);
        bearing
    }

    /// The 2 of `add 2" to the Move characteristic`.
    fn bonus_to(&self, stats: &[&str]) -> i8 {
        let bonuses = self.0.split("add ").skip(1).filter_map(|rest| {
            let (number, stat) = rest.split_once(" to ")?;
            let is_wanted = stats.iter().any(|wanted| stat.starts_with(wanted));
            number
                .trim_end_matches('"')
                .parse()
                .ok()
                .filter(|_| is_wanted)
        });
        bonuses.max().unwrap_or(0).clamp(0, 12)
    }

    /// The wounds that it gives back to its owner's unit in a round, if that unit's models have so many each.
    pub(crate) fn heals(&self, wounds_each: u16) -> f64 {
        if self.is_about_others() {
            return 0.0;
        }
        let wounds = self
            .after("regains ")
            .or(self.after("heals "))
            .and_then(mean_amount);
        let models = self
            .after("return ")
            .filter(|_| self.has("destroyed"))
            .and_then(mean_amount);
        wounds
            .or(models.map(|models| models * f64::from(wounds_each)))
            .unwrap_or(0.0)
    }
}

/// The mean of the number or dice that a text starts with.
fn mean_amount(text: &str) -> Option<f64> {
    let word = text.trim_start_matches("up to ").split(' ').next()?;
    if word == "one" {
        return Some(1.0);
    }
    let amount: wargauge_kernel::dice::Amount = word.parse().ok()?;
    Some(amount.mean())
}
