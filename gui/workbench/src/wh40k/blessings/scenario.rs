//! A `blessings` scenario, as files and forms have it.

use crate::base::limits::{counted, within};
use crate::base::{Outcome, Problem};
use crate::question::is_default;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use wargauge_kernel::army_rules::{Blessing, BlessingOdds, BlessingRoll, Policy};

/// A blessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the variants are the blessings' own names")]
pub enum BlessingName {
    WarpBlades,
    MartialExcellence,
    DecapitatingStrikes,
    UnbridledBloodlust,
    RageFuelledInvigoration,
    TotalCarnage,
}

impl BlessingName {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::WarpBlades,
        Self::MartialExcellence,
        Self::DecapitatingStrikes,
        Self::UnbridledBloodlust,
        Self::RageFuelledInvigoration,
        Self::TotalCarnage,
    ];

    /// Its name in the game.
    pub fn title(self) -> &'static str {
        match self {
            Self::WarpBlades => "Warp Blades",
            Self::MartialExcellence => "Martial Excellence",
            Self::DecapitatingStrikes => "Decapitating Strikes",
            Self::UnbridledBloodlust => "Unbridled Bloodlust",
            Self::RageFuelledInvigoration => "Rage-fuelled Invigoration",
            Self::TotalCarnage => "Total Carnage",
        }
    }

    /// Its price and its effect, in words.
    pub fn help(self) -> &'static str {
        match self {
            Self::WarpBlades => "Pair of 5+, or triple of 2+. Lethal Hits in melee.",
            Self::MartialExcellence => "Pair of 4+, or any triple. Sustained Hits 1 in melee.",
            Self::DecapitatingStrikes => {
                "Pair of 6, or triple of 3+. Devastating Wounds on infantry."
            }
            Self::UnbridledBloodlust => "Any pair. Better charges.",
            Self::RageFuelledInvigoration => "Pair of 2+. Longer pile-ins.",
            Self::TotalCarnage => "Pair of 3+. Slain models may still fight.",
        }
    }

    fn price(self) -> Blessing {
        match self {
            Self::WarpBlades => Blessing::WARP_BLADES,
            Self::MartialExcellence => Blessing::MARTIAL_EXCELLENCE,
            Self::DecapitatingStrikes => Blessing::DECAPITATING_STRIKES,
            Self::UnbridledBloodlust => Blessing::UNBRIDLED_BLOODLUST,
            Self::RageFuelledInvigoration => Blessing::RAGE_FUELLED_INVIGORATION,
            Self::TotalCarnage => Blessing::TOTAL_CARNAGE,
        }
    }
}

/// A roll for blessings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct BlessingsScenario {
    /// The number of dice.
    pub dice: u8,
    /// How many may be re-rolled, once.
    #[serde(default)]
    pub rerolls: u8,
    /// The blessings wanted, in order.
    pub prefer: Vec<BlessingName>,
    /// A roll to advise on, such as `66542211`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: String,
}

impl BlessingsScenario {
    pub(crate) fn odds(&self, policy: Policy) -> Outcome<BlessingOdds> {
        self.with_roll(policy, |roll, memory| Ok(roll.solve(memory)?))
    }

    /// Lends out the roll in the kernel's form, with the memory to solve it in.
    pub(super) fn with_roll<T>(
        &self,
        policy: Policy,
        ask: impl FnOnce(&BlessingRoll<'_>, &mut [f64]) -> Outcome<T>,
    ) -> Outcome<T> {
        counted("prefer", &self.prefer, 1..=BlessingName::ALL.len())?;
        if let Some(repeated) = self.prefer.iter().duplicates().next() {
            return Err(Problem::at(
                "prefer",
                format!("{} is listed twice", repeated.title()),
            ));
        }
        let dice = within("dice", self.dice, 1..=BlessingRoll::MAX_DICE)?;
        let prices: Vec<Blessing> = self.prefer.iter().map(|name| name.price()).collect();
        let roll = BlessingRoll::new(dice, &prices)?.with_rerolls(self.rerolls, policy);
        ask(&roll, &mut vec![0.0; roll.memory_needed()])
    }

    /// What the odds are mainly about: both of the first two, or the only one.
    pub(super) fn goal(&self) -> String {
        match self.prefer[..] {
            [first, second, ..] => format!("both {} and {}", first.title(), second.title()),
            _ => self.prefer[0].title().to_owned(),
        }
    }

    pub(super) fn chance_of_goal(&self, odds: &BlessingOdds) -> f64 {
        if self.prefer.len() > 1 {
            odds.both()
        } else {
            odds.active(0)
        }
    }

    pub(super) fn odds_result(&self, odds: &BlessingOdds) -> OddsResult {
        let indices = self.prefer.iter().enumerate();
        OddsResult {
            both: odds.both(),
            active: indices
                .map(|(index, &name)| (name, odds.active(index)))
                .collect(),
        }
    }
}

/// The odds of one way of playing, in a JSON result.
#[derive(Serialize)]
pub(super) struct OddsResult {
    both: f64,
    #[serde(serialize_with = "as_table")]
    active: Vec<(BlessingName, f64)>,
}

/// A table by name, in the order of preference.
fn as_table<S: Serializer>(
    active: &[(BlessingName, f64)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(active.iter().copied())
}
