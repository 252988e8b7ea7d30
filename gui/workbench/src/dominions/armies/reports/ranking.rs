//! What a mage's spells came to, in order.

use crate::base::CONFIDENCE_95;
use crate::dominions::armies::solving::odds::{BattleOdds, Measure, Part};
use crate::dominions::armies::spec::scenario::RankBy;
use crate::dominions::commander::Commander;
use crate::dominions::spell_card::SpellCard;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde::Serialize;

const MOST_BARS: usize = 8;

#[derive(Serialize)]
struct BestResult<'a> {
    mage: String,
    paths: String,
    round: usize,
    best: Option<&'a str>,
    spells: &'a [Ranked<'a>],
    unranked: &'a [Unranked<'a>],
}

/// What a spell does when it is all that the mage casts. Losses are units, killed or routed.
#[derive(Serialize)]
struct Ranked<'a> {
    name: &'a str,
    losses: f64,
    losses_error: f64,
    killed: f64,
    casts: f64,
    fatigue: u32,
    gems: u8,
    per_cast: f64,
    per_fatigue: Option<f64>,
    per_gem: Option<f64>,
    reasons: &'a [String],
    left_out: &'a [String],
}

impl Ranked<'_> {
    fn score(&self, by: RankBy) -> Option<f64> {
        match by {
            RankBy::Losses => Some(self.losses),
            RankBy::Cast => Some(self.per_cast),
            RankBy::Fatigue => self.per_fatigue.map(|per_point| 100.0 * per_point),
            RankBy::Gem => self.per_gem,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Unranked<'a> {
    pub(crate) name: &'a str,
    pub(crate) reason: String,
}

/// A spell that is to be ranked.
pub(crate) struct Candidate<'a> {
    pub(crate) spell: &'a SpellCard,
    /// The rounds in which he casts it.
    pub(crate) casts: Vec<usize>,
    pub(crate) reasons: Vec<String>,
}

pub(crate) struct Ranking<'a> {
    pub(crate) mage: &'a Commander,
    pub(crate) part: Part,
    pub(crate) round: usize,
    pub(crate) by: RankBy,
    pub(crate) candidates: &'a [Candidate<'a>],
    pub(crate) unranked: &'a [Unranked<'a>],
}

impl<'a> Ranking<'a> {
    pub(crate) fn report(&self, all: &[BattleOdds<'_>]) -> Report {
        let without = &all[self.candidates.len()];
        let score = |spell: &Ranked<'_>| (spell.score(self.by).unwrap_or(-1.0), spell.losses);
        let ranked: Vec<Ranked<'_>> = self
            .candidates
            .iter()
            .zip(all)
            .map(|(candidate, odds)| self.ranked(candidate, odds, without))
            .sorted_by(|one, other| {
                let (one, other) = (score(one), score(other));
                other.0.total_cmp(&one.0).then(other.1.total_cmp(&one.1))
            })
            .collect();
        let best = ranked
            .first()
            .filter(|spell| spell.score(self.by) > Some(0.0));
        let mut tables = vec![self.table(&ranked)];
        let mut notes = Vec::new();
        if !self.unranked.is_empty() {
            let others = format::plural(self.unranked.len(), "other spell");
            notes.push(format!("Not ranked: {others}."));
            let rows = self
                .unranked
                .iter()
                .map(|spell| vec![Cell::text(spell.name), Cell::text(&spell.reason)]);
            tables.push(Table::new("Not ranked", ["Spell", "Why"], rows));
        }
        Report {
            verdict: self.verdict(best, ranked.get(1), without.size(self.part)),
            charts: best.map(|_| self.chart(&ranked)).into_iter().collect(),
            notes,
            tables,
            json: report::to_json(&BestResult {
                mage: self.mage.title(),
                paths: self.mage.levels().short(),
                round: self.round,
                best: best.map(|spell| spell.name),
                spells: &ranked,
                unranked: self.unranked,
            }),
            ..Report::default()
        }
    }

    fn ranked(
        &self,
        candidate: &'a Candidate<'a>,
        odds: &BattleOdds<'_>,
        without: &BattleOdds<'_>,
    ) -> Ranked<'a> {
        let (part, round) = (self.part, self.round);
        let spell = candidate.spell;
        let size = f64::from(odds.size(part));
        let (with_it, anyway) = (odds.lost(part, round), without.lost(part, round));
        let losses = size * (with_it.value - anyway.value).max(0.0);
        // Nothing is cast once the enemy has gone.
        let is_needed = |&cast: &usize| match cast.checked_sub(1) {
            Some(before) => {
                1.0 - odds
                    .shares(part, before, Measure::KilledOrRouted)
                    .nearly_all()
            }
            None => 1.0,
        };
        let casters = if spell.is_enchantment() {
            1
        } else {
            self.mage.troop.count
        };
        let casts = f64::from(casters) * candidate.casts.iter().map(is_needed).sum::<f64>();
        let per_cast = losses / casts.max(1.0);
        let fatigue = self.mage.kernel_mage().fatigue(&spell.cost());
        Ranked {
            name: &spell.name,
            losses,
            losses_error: size * with_it.error.hypot(anyway.error),
            killed: (size * (odds.dead(part, round) - without.dead(part, round)))
                .clamp(0.0, losses),
            casts,
            fatigue,
            gems: spell.gems,
            per_cast,
            per_fatigue: (fatigue > 0).then(|| per_cast / f64::from(fatigue)),
            per_gem: (spell.gems > 0).then(|| per_cast / f64::from(spell.gems)),
            reasons: &candidate.reasons,
            left_out: &spell.left_out,
        }
    }

    fn who(&self) -> String {
        let paths = self.mage.levels().short();
        let name = match self.mage.troop.name.trim() {
            "" => self.mage.title(),
            name => format!("{name} ({paths})"),
        };
        match self.mage.troop.count {
            1 => name,
            count => format!("{count} × {name}"),
        }
    }

    fn unit(&self) -> &'static str {
        match self.by {
            RankBy::Losses => "",
            RankBy::Cast => " for each cast",
            RankBy::Fatigue => " for 100 fatigue",
            RankBy::Gem => " for each gem",
        }
    }

    fn verdict(&self, best: Option<&Ranked<'_>>, second: Option<&Ranked<'_>>, size: u32) -> String {
        let who = self.who();
        let Some(best) = best else {
            return match self.by {
                _ if self.candidates.is_empty() => {
                    format!("{who} has no spell that can be ranked.")
                }
                RankBy::Gem => {
                    format!("{who} has no spell that takes gems and does anything here.")
                }
                RankBy::Losses | RankBy::Cast | RankBy::Fatigue => {
                    format!(
                        "None of the spells of {who} kills or routs anyone by round {}.",
                        self.round
                    )
                }
            };
        };
        let score = |spell: &Ranked<'_>| spell.score(self.by).unwrap_or(0.0);
        let error = |spell: &Ranked<'_>| {
            spell.losses_error * score(spell) / spell.losses.max(f64::MIN_POSITIVE)
        };
        let verdict = format!(
            "Best for {who}: {}, which kills or routs {} of {size} by round {}{}",
            best.name,
            format::fixed(score(best), 1),
            self.round,
            self.unit()
        );
        match second {
            Some(second)
                if score(best) - score(second)
                    <= CONFIDENCE_95 * error(best).hypot(error(second)) =>
            {
                format!("{verdict}. {} does about as well.", second.name)
            }
            Some(_) | None => verdict + ".",
        }
    }

    fn chart(&self, ranked: &[Ranked<'_>]) -> Chart {
        let shown = ranked
            .iter()
            .filter(|spell| spell.score(self.by) > Some(0.0))
            .take(MOST_BARS);
        let (mut killed, mut routed) = (Vec::new(), Vec::new());
        for spell in shown.clone() {
            let score = spell.score(self.by).unwrap_or(0.0);
            killed.push(score * spell.killed / spell.losses);
            routed.push(score * (1.0 - spell.killed / spell.losses));
        }
        let series = vec![
            Series::indexed("Killed", &killed),
            Series::indexed("Routed", &routed),
        ];
        Chart {
            title: format!("The best spells of {}, by round {}", self.who(), self.round),
            x: Axis::new(format!("Units lost{}", self.unit()), Scale::Number),
            y: Axis::new("Spell", Scale::Whole),
            marks: Marks::Bars(shown.map(|spell| spell.name.to_owned()).collect(), series),
        }
    }

    fn table(&self, ranked: &[Ranked<'_>]) -> Table {
        let number =
            |value: Option<f64>| value.map_or(Cell::text(""), |value| Cell::Number(value, 1));
        let rows = ranked.iter().map(|spell| {
            let left_out = spell.left_out.iter().map(|part| format!("without {part}"));
            vec![
                Cell::text(spell.name),
                Cell::Number(spell.losses, 1),
                Cell::Number(CONFIDENCE_95 * spell.losses_error, 1),
                Cell::Number(spell.per_cast, 2),
                number(spell.score(RankBy::Fatigue)),
                number(spell.per_gem),
                Cell::Text(spell.reasons.iter().cloned().chain(left_out).join("; ")),
            ]
        });
        Table::new(
            "",
            [
                "Spell",
                "Losses",
                "±",
                "Per cast",
                "Per 100 fatigue",
                "Per gem",
                "Why not more",
            ],
            rows,
        )
    }
}
