//! Scenarios of kind `blessings`: the World Eaters' roll for Blessings of Khorne.

use crate::base::limits::{counted, within};
use crate::base::{Outcome, Problem, names};
use crate::question::{Question, Work, is_default, views};
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use wargauge_kernel::army_rules::{Blessing, BlessingOdds, BlessingRoll, Hand, Policy};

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

    /// Its name, its price and effect in words, and its price for the kernel.
    pub fn about(self) -> (&'static str, &'static str, Blessing) {
        match self {
            Self::WarpBlades => (
                "Warp Blades",
                "Pair of 5+, or triple of 2+. Lethal Hits in melee.",
                Blessing::WARP_BLADES,
            ),
            Self::MartialExcellence => (
                "Martial Excellence",
                "Pair of 4+, or any triple. Sustained Hits 1 in melee.",
                Blessing::MARTIAL_EXCELLENCE,
            ),
            Self::DecapitatingStrikes => (
                "Decapitating Strikes",
                "Pair of 6, or triple of 3+. Devastating Wounds on infantry.",
                Blessing::DECAPITATING_STRIKES,
            ),
            Self::UnbridledBloodlust => (
                "Unbridled Bloodlust",
                "Any pair. Better charges.",
                Blessing::UNBRIDLED_BLOODLUST,
            ),
            Self::RageFuelledInvigoration => (
                "Rage-fuelled Invigoration",
                "Pair of 2+. Longer pile-ins.",
                Blessing::RAGE_FUELLED_INVIGORATION,
            ),
            Self::TotalCarnage => (
                "Total Carnage",
                "Pair of 3+. Slain models may still fight.",
                Blessing::TOTAL_CARNAGE,
            ),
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

    fn with_roll<T>(
        &self,
        policy: Policy,
        ask: impl FnOnce(&BlessingRoll<'_>, &mut [f64]) -> Outcome<T>,
    ) -> Outcome<T> {
        counted("prefer", &self.prefer, 1..=6)?;
        if let Some(repeated) = self.prefer.iter().duplicates().next() {
            return Err(Problem::at(
                "prefer",
                format!("{} is listed twice", repeated.about().0),
            ));
        }
        let prefer: Vec<Blessing> = self.prefer.iter().map(|name| name.about().2).collect();
        let roll = BlessingRoll::new(
            within("dice", self.dice, 1..=BlessingRoll::MAX_DICE)?,
            &prefer,
        )?
        .with_rerolls(self.rerolls, policy);
        ask(&roll, &mut vec![0.0; roll.memory_needed()])
    }

    /// What the odds are mainly about: both of the first two, or the only one.
    fn goal(&self, odds: &BlessingOdds) -> (String, f64) {
        match self.prefer[..] {
            [first, second, ..] => (
                format!("both {} and {}", first.about().0, second.about().0),
                odds.both(),
            ),
            _ => (self.prefer[0].about().0.to_owned(), odds.active(0)),
        }
    }

    fn odds_json(&self, odds: &BlessingOdds) -> Value {
        let key = |name: &BlessingName| json!(name).as_str().unwrap_or_default().to_owned();
        json!({ "both": odds.both(), "active": self.prefer.iter().enumerate().map(|(place, name)| (key(name), odds.active(place).into())).collect::<Map<_, _>>() })
    }

    fn advice(&self) -> Outcome<(String, Value)> {
        let digits = self
            .roll
            .chars()
            .filter(|letter| !letter.is_whitespace() && !",;".contains(*letter));
        let faces: Vec<u8> = digits
            .map(|digit| digit.to_digit(10).unwrap_or(0) as u8)
            .collect();
        if faces.len() != usize::from(self.dice) {
            return Err(Problem::new(format!(
                "type {} faces, not {}",
                self.dice,
                faces.len()
            )));
        }
        self.with_roll(Policy::Best, |roll, memory| {
            let hand = Hand::of(&faces)?;
            let ((kept, odds), shown) = (roll.keep(hand, memory)?, |hand: Hand| {
                if hand.size() == 0 { "nothing".to_owned() } else { hand.faces().join(" ") }
            });
            let bought: Vec<(usize, Hand)> = roll.buy(hand).into_iter().flatten().collect();
            let purchases: Vec<String> = bought
                .iter()
                .map(|&(place, paid)| format!("{} with {}", self.prefer[place].about().0, shown(paid)))
                .collect();
            let purchases = if purchases.is_empty() { "nothing".to_owned() } else { names::listed(&purchases) };
            let (goal, chance) = self.goal(&odds);
            let verdict = if kept == hand {
                format!("Keep this roll, and buy {purchases}.")
            } else {
                format!(
                    "Keep {} and re-roll {}, for a chance of {} at {goal}. As it stands, it buys {purchases}.",
                    shown(kept),
                    shown(hand.without(kept)),
                    format::percent(chance)
                )
            };
            let mut json = self.odds_json(&odds);
            (json["keep"], json["buy"]) = (
                kept.faces().collect(),
                json!(bought.iter().map(|&(place, _)| self.prefer[place]).collect::<Vec<_>>()),
            );
            Ok((verdict, json))
        })
    }
}

views! {
    /// The ways to look at blessings.
    pub enum BlessingsView {
        Odds { key: "odds", title: "Odds" },
    }
}

impl Question for BlessingsScenario {
    type View = BlessingsView;
    type Cache = ();

    fn answer(&self, _: BlessingsView, _: &(), work: &Work) -> Outcome<Report> {
        let ways = [
            ("Best play", self.rerolls, Policy::Best),
            ("Simple re-roll", self.rerolls, Policy::Simple),
            ("No re-roll", 0, Policy::Best),
        ];
        let ways = &ways[if self.rerolls == 0 { 2 } else { 0 }..];
        let odds = work.map(ways, |&(_, rerolls, policy)| {
            Self {
                rerolls,
                ..self.clone()
            }
            .odds(policy)
        })?;
        let by_dice = |&(name, rerolls, policy): &(&str, u8, Policy)| {
            let points = work.map(&(4..=self.dice.max(10)).collect::<Vec<u8>>(), |&dice| {
                Ok([
                    dice.into(),
                    self.goal(
                        &Self {
                            dice,
                            rerolls,
                            ..self.clone()
                        }
                        .odds(policy)?,
                    )
                    .1,
                ])
            });
            points.map(|points| Series::new(name, points))
        };
        let (goal, exactly) = (self.goal(&odds[0]).0, |odds: &BlessingOdds| {
            Scale::Share.detail(self.goal(odds).1, 0.0)
        });
        let chart = Chart {
            title: format!("The chance of {goal}"),
            x: Axis::new("Dice", Scale::Whole),
            y: Axis::new("Chance", Scale::Share),
            marks: Marks::Lines(ways.iter().map(by_dice).collect::<Outcome<_>>()?),
        };
        let row = |name: &str, read: &dyn Fn(&BlessingOdds) -> f64| {
            [Cell::text(name)]
                .into_iter()
                .chain(odds.iter().map(|odds| Cell::Share(read(odds))))
                .collect()
        };
        let rows = self
            .prefer
            .iter()
            .enumerate()
            .map(|(place, name)| row(name.about().0, &|odds| odds.active(place)));
        let table = Table::new(
            "",
            ["Active"].into_iter().chain(ways.iter().map(|way| way.0)),
            rows.chain(
                (self.prefer.len() > 1).then(|| row("Both the first two", &BlessingOdds::both)),
            ),
        );

        let (mut json, mut verdict) = (
            self.odds_json(&odds[0]),
            format!("You get {goal} in {} of rounds", exactly(&odds[0])),
        );
        verdict += &odds.get(1).map_or(".".to_owned(), |simple| {
            format!(
                " with best play, and {} with the simple re-roll.",
                exactly(simple)
            )
        });
        (json["method"], json["simple"]) = (
            "exact".into(),
            self.odds_json(odds.get(1).unwrap_or(&odds[0])),
        );
        if !self.roll.trim().is_empty() {
            (verdict, json["advice"]) = self.advice().map_err(|problem| problem.inside("roll"))?;
        }
        let method = "Exact. The simple re-roll keeps the fewest dice that pay for the first blessing (else the second, else the two highest).";
        Ok(Report {
            verdict,
            method: method.to_owned(),
            charts: vec![chart],
            tables: vec![table],
            json,
            ..Report::default()
        })
    }
}
