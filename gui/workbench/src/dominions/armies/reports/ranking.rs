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
/// However noisy they are, figures that differ by more than this share are not tied.
const WIDEST_TIE: f64 = 0.02;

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
    /// The mean of its losses over the rounds up to the last, which is higher the sooner they come.
    losses_by_round: f64,
    #[serde(skip)]
    losses_by_round_error: f64,
    killed: f64,
    /// Its school and level.
    research: String,
    figures: String,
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

    /// Its score and the standard error of that. One with no score comes last.
    fn scored(&self, by: RankBy) -> (f64, f64) {
        let Some(score) = self.score(by) else {
            return (-1.0, 0.0);
        };
        (
            score,
            self.losses_error * score / self.losses.max(f64::MIN_POSITIVE),
        )
    }
}

#[derive(Serialize)]
pub(crate) struct Unranked<'a> {
    pub(crate) name: &'a str,
    pub(crate) reason: String,
}

impl Unranked<'_> {
    /// Those that a player can do something about come first.
    pub(crate) fn sort(all: &mut [Self]) {
        all.sort_by_key(|spell| (spell.reason.starts_with("Not simulated"), spell.name));
    }

    /// Adds a note and a table of them, if there are any.
    pub(crate) fn list_in(all: &[Self], report: &mut Report) {
        if all.is_empty() {
            return;
        }
        let others = format::plural(all.len(), "other spell");
        report.notes.push(format!("Not ranked: {others}."));
        let rows = all
            .iter()
            .map(|spell| vec![Cell::text(spell.name), Cell::text(&spell.reason)]);
        report
            .tables
            .push(Table::new("Not ranked", ["Spell", "Why"], rows));
    }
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
    /// The name of the best spell, if he has any.
    pub(crate) fn first(&self, all: &[BattleOdds<'_>]) -> Option<String> {
        self.in_order(all)
            .first()
            .map(|spell| spell.name.to_owned())
    }

    /// Each place goes to the cheapest of the soonest of those that score highest, as far as the sample tells.
    fn in_order(&self, all: &[BattleOdds<'_>]) -> Vec<Ranked<'a>> {
        let without = &all[self.candidates.len()];
        let each = self.candidates.iter().zip(all);
        let mut left = each
            .map(|(candidate, odds)| self.ranked(candidate, odds, without))
            .collect_vec();
        let mut ranked = Vec::new();
        loop {
            let highest = tied_at_the_top(&left, (0..left.len()).collect(), |spell| {
                spell.scored(self.by)
            });
            let soonest = tied_at_the_top(&left, highest, |spell| {
                (spell.losses_by_round, spell.losses_by_round_error)
            });
            let Some(cheapest) = soonest
                .into_iter()
                .min_by_key(|&index| (left[index].gems, left[index].fatigue))
            else {
                return ranked;
            };
            ranked.push(left.remove(cheapest));
        }
    }

    pub(crate) fn report(&self, all: &[BattleOdds<'_>]) -> Report {
        let without = &all[self.candidates.len()];
        let ranked = self.in_order(all);
        let best = ranked
            .first()
            .filter(|spell| spell.score(self.by) > Some(0.0));
        let mut report = Report {
            headline: best.map_or(String::new(), |spell| spell.name.to_owned()),
            verdict: self.verdict(best, ranked.get(1), without.size(self.part)),
            charts: best.map(|_| self.chart(&ranked)).into_iter().collect(),
            tables: vec![self.table(&ranked)],
            json: report::to_json(&BestResult {
                mage: self.mage.title(),
                paths: self.mage.levels().short(),
                round: self.round,
                best: best.map(|spell| spell.name),
                spells: &ranked,
                unranked: self.unranked,
            }),
            ..Report::default()
        };
        Unranked::list_in(self.unranked, &mut report);
        report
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
        let (mut by_round, mut errors) = (0.0, 0.0);
        for round in 0..=round {
            let (with_it, anyway) = (odds.lost(part, round), without.lost(part, round));
            by_round += with_it.value - anyway.value;
            errors += with_it.error.hypot(anyway.error);
        }
        let rounds = (round + 1) as f64;
        Ranked {
            name: &spell.name,
            losses_by_round: size * by_round / rounds,
            losses_by_round_error: size * errors / rounds,
            figures: spell.figures(self.mage.kernel_mage().level(&spell.cost())),
            research: format!("{} {}", spell.school.title(), spell.research),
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

    fn unit(&self) -> &'static str {
        match self.by {
            RankBy::Losses => "",
            RankBy::Cast => " for each cast",
            RankBy::Fatigue => " for 100 fatigue",
            RankBy::Gem => " for each gem",
        }
    }

    fn verdict(&self, best: Option<&Ranked<'_>>, second: Option<&Ranked<'_>>, size: u32) -> String {
        let who = who(self.mage);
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
        let error = |spell: &Ranked<'_>| spell.scored(self.by).1;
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
            title: format!(
                "The best spells of {}, by round {}",
                who(self.mage),
                self.round
            ),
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
                Cell::text(&spell.research),
                Cell::Count(spell.gems.into()),
                Cell::text(&spell.figures),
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
                "Research",
                "Gems",
                "Figures",
                "Why not more",
            ],
            rows,
        )
    }
}

/// Those of some spells whose figure, which has a standard error, is tied with the highest.
fn tied_at_the_top(
    spells: &[Ranked<'_>],
    mut among: Vec<usize>,
    figure: impl Fn(&Ranked<'_>) -> (f64, f64),
) -> Vec<usize> {
    let figures = among.iter().map(|&index| figure(&spells[index]));
    if let Some((top, top_error)) = figures.max_by(|one, other| one.0.total_cmp(&other.0)) {
        among.retain(|&index| {
            let (own, error) = figure(&spells[index]);
            top - own <= (CONFIDENCE_95 * top_error.hypot(error)).min(WIDEST_TIE * top.abs())
        });
    }
    among
}

/// A mage's name, with his levels and his number.
pub(crate) fn who(mage: &Commander) -> String {
    let name = match mage.troop.name.trim() {
        "" => mage.title(),
        name => format!("{name} ({})", mage.levels().short()),
    };
    match mage.troop.count {
        1 => name,
        count => format!("{count} × {name}"),
    }
}
