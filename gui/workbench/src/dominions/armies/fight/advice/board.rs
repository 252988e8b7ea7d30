//! The standings of a race, as a report.

use super::explaining;
use super::tryouts::{Tryout, Tryouts};
use crate::base::{CONFIDENCE_95, Outcome, names};
use crate::dominions::armies::fight::racing::{Gain, Judge, Measure, Standings};
use crate::dominions::armies::solving::odds::Share;
use crate::dominions::commander::Commander;
use crate::dominions::spell_card::SpellCard;
use crate::report::{
    self, Advice, Axis, Cell, Chart, Marks, Report, Scale, Series, Side, Suggestion, Table, format,
    method_note,
};
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

const MOST_BARS: usize = 8;
const MOST_NAMED: usize = 3;
const RACED: &str = "All fight the same battles, and one that cannot reach the first places drops out early, with a wider ±.";
const CONFIRMED: &str = "The figures of the first three are from fresh battles, so the luck that put them first is not in them.";

/// One entrant. Its gains are over the baseline, in the same battles.
#[derive(Serialize)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) script: Vec<String>,
    trials: u64,
    win: f64,
    win_error: f64,
    gain: f64,
    gain_error: f64,
    gold_saved: f64,
    gold_saved_error: f64,
    units_saved: f64,
    /// Whether the sample puts it ahead of the baseline.
    pub(super) is_clear: bool,
    /// Whether the sample fails to put the first ahead of it.
    is_level: bool,
    /// The school and level of each spell.
    research: Vec<String>,
    gems: u32,
    figures: String,
    reasons: Vec<String>,
    left_out: Vec<String>,
    #[serde(skip)]
    saved: Gain,
    #[serde(skip)]
    pub(super) advice: Advice,
}

/// The words that differ from one question to another.
pub(super) struct Wording {
    /// What a row is: "Spell".
    pub(super) heading: &'static str,
    /// The key of the rows in the JSON.
    pub(super) key: &'static str,
    /// Whom it is about.
    pub(super) who: String,
    /// What the gains are over, to follow a chance: "if he holds".
    pub(super) otherwise: &'static str,
}

/// Entrants in their order.
pub(super) struct Board {
    pub(super) rows: Vec<Row>,
    wording: Wording,
    side: Side,
    judge: Judge,
    baseline: Share,
    method: String,
    warnings: Vec<String>,
}

impl Board {
    /// Shows these places of the standings.
    pub(super) fn new(
        tryouts: &Tryouts<'_>,
        entrants: &[Tryout],
        standings: &Standings,
        places: Vec<usize>,
        judge: Judge,
        wording: Wording,
    ) -> Outcome<Self> {
        let rows = places.into_par_iter().map(|place| {
            Row::new(
                tryouts,
                &entrants[standings.order[place]],
                standings,
                place,
                judge,
            )
        });
        let rows: Vec<Row> = rows
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Outcome<_>>()?;
        let seed = tryouts.setup.scenario.seed();
        let mut method = format!(
            "{} {RACED}",
            method_note(rows.iter().map(|row| (row.trials, seed)))
        );
        if standings.is_confirmed() {
            method += &format!(" {CONFIRMED}");
        }
        let first = &entrants[standings.order[0]];
        let mut warnings = first.field.warnings.clone();
        if !tryouts.setup.book.has_tables {
            warnings.push(
                "Only the built-in spells are ranked. Download the game's data for all of them."
                    .to_owned(),
            );
        }
        Ok(Self {
            rows,
            wording,
            side: first.mage.side(),
            judge,
            baseline: standings.of_place(0).1.win(),
            method,
            warnings,
        })
    }

    /// The first row, unless it seems to do no good at all.
    pub(super) fn best(&self) -> Option<&Row> {
        self.rows
            .first()
            .filter(|row| row.gain > 0.0 || row.saved.value > 0.0)
    }

    pub(super) fn report(&self) -> Report {
        let best = self.best();
        let mut json = serde_json::json!({
            "mage": self.wording.who,
            "best": best.map(|row| &row.name),
            "baseline_win": self.baseline.value,
            "baseline_win_error": self.baseline.error,
        });
        json[self.wording.key] = report::to_json(&self.rows);
        let is_a_change = |row: &&Row| row.is_clear && !row.script.is_empty();
        Report {
            headline: match best {
                Some(row) if row.is_clear => row.name.clone(),
                Some(_) | None => "Nothing clearly helps".to_owned(),
            },
            verdict: self.verdict(),
            method: self.method.clone(),
            charts: vec![self.chart()],
            tables: vec![self.table()],
            warnings: self.warnings.clone(),
            advice: best.filter(is_a_change).map(|row| row.advice.clone()),
            row_advice: self.rows.iter().map(|row| row.advice.clone()).collect(),
            json,
            ..Report::default()
        }
    }

    fn winner(&self) -> &'static str {
        match self.side {
            Side::Own => "you win",
            Side::Enemy => "the enemy wins",
        }
    }

    fn savings(&self) -> &'static str {
        if self.judge.savings == Measure::GoldSaved {
            "Gold saved"
        } else {
            "Units saved"
        }
    }

    fn verdict(&self) -> String {
        let Wording { who, otherwise, .. } = &self.wording;
        let (winner, without) = (self.winner(), self.baseline.shown());
        let Some(best) = self.best().filter(|row| row.is_clear) else {
            return format!(
                "For {who}, nothing that was tried clearly helps: {winner} {without} {otherwise}."
            );
        };
        let (name, with) = (&best.name, best.win().shown());
        let mut verdict = format!(
            "Best for {who}: {name}, with which {winner} {with}, against {without} {otherwise}."
        );
        if !best.gain().is_clear() {
            let saved = match self.judge.savings {
                Measure::GoldSaved => format!("{} gold", format::fixed(best.saved.value, 0)),
                _ => format!("{} units", format::fixed(best.saved.value, 1)),
            };
            verdict += &format!(" Those chances are level, but it saves {saved}.");
        }
        let level = self.rows[1..].iter().filter(|row| row.is_level);
        let mut level = level.map(|row| format!("\"{}\"", row.name)).collect_vec();
        let verb = if level.len() == 1 { "is" } else { "are" };
        if level.len() > MOST_NAMED {
            let others = format::plural(level.len() - MOST_NAMED, "other");
            level.splice(MOST_NAMED.., [others]);
        }
        if !level.is_empty() {
            verdict += &format!(
                " {} {verb} level with it, as far as this sample can tell.",
                names::listed(&level)
            );
        }
        verdict
    }

    /// The chances to win, or where nothing changes those, the savings.
    fn chart(&self) -> Chart {
        let rows = &self.rows[..self.rows.len().min(MOST_BARS)];
        let mut labels = rows.iter().map(|row| row.name.clone()).collect_vec();
        let is_by_savings = self
            .best()
            .is_some_and(|row| row.is_clear && !row.gain().is_clear());
        let (x, bars) = if is_by_savings {
            let bars = rows.iter().map(|row| (row.saved.value.max(0.0), 0.0));
            (Axis::new(self.savings(), Scale::Number), bars.collect_vec())
        } else {
            labels.push(names::capitalised(self.wording.otherwise));
            let wins = rows.iter().map(Row::win).chain([self.baseline]);
            let bars = wins.map(|win| (win.value, win.error));
            (
                Axis::new(names::capitalised(self.winner()), Scale::Share),
                bars.collect_vec(),
            )
        };
        let (values, errors): (Vec<f64>, Vec<f64>) = bars.into_iter().unzip();
        let series = Series {
            errors,
            ..Series::indexed(&x.label, &values)
        };
        Chart {
            title: format!("The best for {}", self.wording.who),
            x,
            y: Axis::new(self.wording.heading, Scale::Whole),
            marks: Marks::Bars(labels, vec![series]),
        }
    }

    fn table(&self) -> Table {
        let decimals = usize::from(self.judge.savings != Measure::GoldSaved);
        let rows = self.rows.iter().enumerate().map(|(place, row)| {
            let level = (place > 0 && row.is_level).then(|| "level with the first".to_owned());
            let left_out = row.left_out.iter().map(|part| format!("without {part}"));
            vec![
                Cell::text(&row.name),
                Cell::Change(100.0 * row.gain, 1),
                Cell::Number(100.0 * CONFIDENCE_95 * row.gain_error, 1),
                Cell::Change(row.saved.value, decimals),
                Cell::Text(row.research.join(", ")),
                Cell::Count(row.gems.into()),
                Cell::text(&row.figures),
                Cell::Text(
                    level
                        .into_iter()
                        .chain(row.reasons.clone())
                        .chain(left_out)
                        .join("; "),
                ),
            ]
        });
        let columns = [
            self.wording.heading,
            "Gain in points",
            "±",
            self.savings(),
            "Research",
            "Gems",
            "Figures",
            "Why",
        ];
        Table::new("", columns, rows)
    }
}

impl Row {
    fn new(
        tryouts: &Tryouts<'_>,
        tryout: &Tryout,
        standings: &Standings,
        place: usize,
        judge: Judge,
    ) -> Outcome<Self> {
        let (record, baseline) = standings.of_place(place);
        let over = |measure| record.gain_over(baseline, measure);
        let cards: Vec<&SpellCard> = tryout
            .spells()
            .iter()
            .map(|name| tryouts.card(tryout.mage, name))
            .try_collect()?;
        let mut reasons = explaining::changes(record, baseline);
        if standings.is_confirmed() && !cards.is_empty() {
            reasons.extend(explaining::conduct(tryouts, tryout, record.len())?);
        }
        if cards.len() == 1 {
            reasons.extend(explaining::obstacles(tryouts, tryout)?);
        }
        let others = tryout
            .of_others()
            .iter()
            .filter(|other| other.spells != tryout.spells());
        let with_others = others.map(|other| {
            Ok(format!(
                "{} casts {}",
                tryouts.commander(other.mage)?.title(),
                other.spells.join(", ")
            ))
        });
        let with_others = with_others.collect::<Outcome<Vec<String>>>()?;
        let figures = match cards[..] {
            [card] => Some(figures(card, tryouts.commander(tryout.mage)?)),
            _ => None,
        };
        let (win, gain, gold) = (record.win(), over(Measure::Win), over(Measure::GoldSaved));
        Ok(Self {
            name: tryout.name.clone(),
            script: tryout.spells().to_vec(),
            trials: record.len(),
            win: win.value,
            win_error: win.error,
            gain: gain.value,
            gain_error: gain.error,
            gold_saved: gold.value,
            gold_saved_error: gold.error,
            units_saved: over(Measure::UnitsSaved).value,
            is_clear: judge.is_ahead(record, baseline),
            is_level: place == 0 || standings.are_level(judge, 0, place),
            research: research_for(&cards),
            gems: cards.iter().map(|card| u32::from(card.gems)).sum(),
            figures: figures.into_iter().chain(with_others).join("; "),
            reasons,
            left_out: cards
                .iter()
                .flat_map(|card| card.left_out.clone())
                .unique()
                .collect(),
            saved: over(judge.savings),
            advice: Advice {
                label: match tryout.spells() {
                    [] => "Keep it as it is".to_owned(),
                    spells => format!("Cast {}", spells.join(", ")),
                },
                change: Suggestion::Scripts(tryout.scripts.clone()),
            },
        })
    }

    fn win(&self) -> Share {
        Share {
            value: self.win,
            error: self.win_error,
        }
    }

    fn gain(&self) -> Gain {
        Gain {
            value: self.gain,
            error: self.gain_error,
        }
    }
}

/// What a spell does as a mage casts it, and how much it tires him.
fn figures(spell: &SpellCard, mage: &Commander) -> String {
    let (mage, cost) = (mage.kernel_mage(), spell.cost());
    format!(
        "{}; fatigue {}",
        spell.figures(mage.level(&cost)),
        mage.fatigue(&cost)
    )
}

/// The highest level that some spells need of each school.
fn research_for(spells: &[&SpellCard]) -> Vec<String> {
    let highest_first = spells
        .iter()
        .sorted_by_key(|spell| std::cmp::Reverse(spell.research));
    let of_schools = highest_first.unique_by(|spell| spell.school.title());
    of_schools
        .map(|spell| format!("{} {}", spell.school.title(), spell.research))
        .collect()
}
