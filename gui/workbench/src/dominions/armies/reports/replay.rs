//! One seeded battle: the field at the end of a round, and that round's rolls.

use crate::base::Outcome;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::group::Group;
use crate::dominions::armies::fight::watch::standing;
use crate::dominions::armies::solving::workload;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::log::{self, Log, Names, Played, Told};
use crate::question::{Work, budget};
use crate::report::{
    self, Axis, Cell, Chart, Formation, Marks, Report, Scale, Table, Token, format,
};
use serde::Serialize;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::{Company, Fate, Member, Play};

#[derive(Serialize)]
struct ReplayResult<'a> {
    seed: u64,
    round: usize,
    routed: &'a [u32],
    events: &'a [Told],
}

/// A battle, played to the scenario's round or to its end.
struct Replay<'a> {
    battle: &'a CheckedBattle,
    /// The one group to show.
    focus: Option<usize>,
    played: Played,
}

pub(crate) fn report(
    scenario: &DominionsScenario,
    battle: &CheckedBattle,
    work: &Work,
) -> Outcome<Report> {
    budget::check_size(workload::of_trial(battle, scenario.round as usize + 1))?;
    let focus = scenario.focused()?;
    let played = match battle.field()? {
        Some(field) => standing::play(scenario, &field, focus, work)?,
        None => play(scenario, battle, focus, work)?,
    };
    let replay = Replay {
        battle,
        focus,
        played,
    };
    let result = ReplayResult {
        seed: scenario.seed(),
        round: replay.last_round(),
        routed: &replay.played.routed,
        events: &replay.played.log.entries,
    };
    Ok(Report {
        verdict: replay.verdict(scenario.round as usize),
        method: log::method(scenario.seed()),
        charts: vec![replay.chart()],
        tables: vec![replay.table()],
        warnings: replay.played.log.warnings(),
        json: report::to_json(&result),
        ..Report::default()
    })
}

/// The groups of the army and then of the casters, each with its side.
fn groups(battle: &CheckedBattle) -> Vec<(&CheckedBattle, &Group)> {
    let sides = [battle].into_iter().chain(battle.casters.as_deref());
    sides
        .flat_map(|side| side.groups.iter().map(move |group| (side, group)))
        .collect()
}

/// Plays a battle that has no field.
fn play(
    scenario: &DominionsScenario,
    battle: &CheckedBattle,
    focus: Option<usize>,
    work: &Work,
) -> Outcome<Played> {
    let mut members = Vec::new();
    let mut companies = Vec::new();
    let mut generator = Generator::new(scenario.seed());
    let mut routed = Vec::new();
    let mut log = Log::new();
    battle.with_kernel(|kernel| {
        members.resize(kernel.members_needed(), Member::EMPTY);
        companies.resize(kernel.companies_needed(), Company::EMPTY);
        let mut play = Play::new(kernel, &mut members, &mut companies)?;
        while !play.is_over() && play.round() <= scenario.round {
            work.go_on()?;
            log = Log::new();
            play.step(&mut generator, |squad, event| {
                if focus.is_none_or(|focus| focus == squad) {
                    log.record((squad, event));
                }
            });
            routed.push(play.companies().iter().map(Company::routed).sum());
        }
        Ok(())
    })?;
    // The rest are the casters'.
    members.truncate(battle.size() as usize);
    companies.truncate(battle.groups.len());
    let groups = groups(battle);
    let log = log.map(|(squad, event)| {
        let (side, group) = groups[squad];
        let spells: Vec<&str> = side
            .sources
            .iter()
            .map(|source| source.name.as_str())
            .collect();
        let names = Names {
            spells: &spells,
            lone_unit: (group.size() == 1).then_some(&group.name),
        };
        Told {
            keys: report::to_json(&event),
            squad,
            text: names.describe(event),
        }
    });
    Ok(Played {
        members,
        routed,
        dead: companies.iter().map(Company::dead).sum(),
        log,
    })
}

impl Replay<'_> {
    fn last_round(&self) -> usize {
        self.played.routed.len() - 1
    }

    fn verdict(&self, asked_round: usize) -> String {
        let round = self.last_round();
        let units = format::plural(self.played.members.len(), "unit");
        let mut verdict = format!(
            "By the end of round {round}, {} of {units} had routed",
            self.played.routed[round]
        );
        if self.played.dead > 0 {
            verdict += &format!(" and {} had fallen", self.played.dead);
        }
        if round < asked_round {
            verdict += ", which ended the battle";
        }
        verdict + "."
    }

    fn chart(&self) -> Chart {
        let mut formations = Vec::new();
        let mut rest = self.played.members.as_slice();
        for (index, group) in self.battle.groups.iter().enumerate() {
            let (members, later) = rest.split_at(group.size() as usize);
            rest = later;
            if self.focus.is_none_or(|focus| focus == index) {
                formations.push(formation(&group.name, members));
            }
        }
        Chart {
            title: format!("After round {} of {}", self.last_round(), self.battle.label),
            x: Axis::new("Square", Scale::Whole),
            y: Axis::new("Squad", Scale::Whole),
            marks: Marks::Field(formations),
        }
    }

    fn table(&self) -> Table {
        let groups = groups(self.battle);
        let rows = self.played.log.entries.iter().map(|entry| {
            let name = groups.get(entry.squad).map_or("", |(_, group)| &group.name);
            let is_casters = entry.squad >= self.battle.groups.len();
            let whose = if is_casters { " (caster's side)" } else { "" };
            vec![
                Cell::Text(format!("{name}{whose}")),
                Cell::text(&entry.text),
            ]
        });
        let what = format!("What happened in round {}", self.last_round());
        Table::new("", ["Squad", &what], rows)
    }
}

fn formation(name: &str, members: &[Member]) -> Formation {
    let squares = members.chunk_by(|one, other| one.square() == other.square());
    Formation {
        name: name.to_owned(),
        squares: squares
            .map(|square| square.iter().map(token).collect())
            .collect(),
    }
}

fn token(member: &Member) -> Token {
    match member.fate() {
        Fate::Berserk => Token::Berserk,
        Fate::Routed => Token::Routed,
        Fate::Dead => Token::Dead,
        Fate::Standing => Token::Standing(member.malus()),
    }
}
