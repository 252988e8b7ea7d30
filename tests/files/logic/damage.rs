//! Damages each sample at random, and checks that its reader answers or refuses, and never panics or hangs.
//! `WARGAUGE_FUZZ` multiplies the number of rounds, and `WARGAUGE_FUZZ_SEED` picks other damage.

use crate::samples::*;
use crate::support::Folder;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use wargauge_kernel::attack::Effect;
use wargauge_kernel::dice::{Amount, Expression, Generator, die};
use wargauge_workbench::dominions::data::read_units;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::figure;
use wargauge_workbench::report::figure::Look;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{examples, import};
use wargauge_workbench::wh40k::data;
use wargauge_workbench::wh40k::units::Status;
use wargauge_workbench::wh40k::wording::read_pasted_rule;

const NUMBERS: [&str; 18] = [
    "0",
    "1",
    "2",
    "-1",
    "7",
    "0.5",
    "99",
    "127",
    "-128",
    "255",
    "1000",
    "65535",
    "2147483647",
    "4294967295",
    "1e308",
    "1e-320",
    "99999999999999999999",
    "",
];

const PIECES: [&str; 20] = [
    "\"", "'", "\n", "(", ")", "[", "]", "{", "<", "•", "é", "𝔸", "İ", "\u{a0}", ",", ":", "x",
    "d6", "#", "\t",
];

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(1, |text| text.parse().unwrap())
}

fn damaged(sample: &[u8], rng: &mut Generator) -> Vec<u8> {
    let mut below = |limit: usize| die(rng, limit as u32) as usize - 1;
    let mut bytes = sample.to_vec();
    for _ in 0..=below(3) {
        let at = below(bytes.len() + 1);
        let span = |from: usize, is_inside: fn(&u8) -> bool| {
            let start = from
                + bytes[from..]
                    .iter()
                    .take_while(|byte| !is_inside(byte))
                    .count();
            start
                ..start
                    + bytes[start..]
                        .iter()
                        .take_while(|byte| is_inside(byte))
                        .count()
        };
        let line = span(span(at, |byte| *byte == b'\n').end, |byte| *byte != b'\n');
        let (place, new) = match below(10) {
            0..=3 => (
                span(at, u8::is_ascii_digit),
                NUMBERS[below(NUMBERS.len())].into(),
            ),
            4 => (at..at, PIECES[below(PIECES.len())].into()),
            5 => (line, Vec::new()),
            6 => (
                line.clone(),
                [&bytes[line], b"\n"].concat().repeat(2 + below(3)),
            ),
            7 => (
                span(at, u8::is_ascii_alphabetic),
                bytes[span(below(bytes.len() + 1), u8::is_ascii_alphabetic)].to_vec(),
            ),
            8 => (at..(at + 1).min(bytes.len()), vec![below(256) as u8]),
            _ => (at..(at + below(200)).min(bytes.len()), Vec::new()),
        };
        bytes.splice(place, new);
    }
    bytes
}

/// `read` says whether it accepted the bytes. It is told to stop after a moment, and then has to.
fn fuzz(
    samples: &[&[u8]],
    rounds: u64,
    read: impl Fn(&[u8], &Work) -> bool + Send + Sync + 'static,
) {
    let (read, mut accepted, rounds) = (Arc::new(read), 0, rounds * setting("WARGAUGE_FUZZ"));
    for round in 0..rounds {
        let mut rng = Generator::for_trial(setting("WARGAUGE_FUZZ_SEED"), round);
        let bytes = damaged(samples[round as usize % samples.len()], &mut rng);
        let (work, (sender, outcome)) = (Arc::new(Work::default()), mpsc::channel());
        let (read, input, shared) = (read.clone(), bytes.clone(), work.clone());
        std::thread::spawn(move || {
            sender.send(catch_unwind(AssertUnwindSafe(|| read(&input, &shared))).ok())
        });
        // One run must get to its end, however slow the machine is.
        let moment = Duration::from_millis(if accepted == 0 { 10_000 } else { 100 });
        let outcome = outcome.recv_timeout(moment).or_else(|_| {
            work.stop();
            outcome.recv_timeout(Duration::from_secs(60))
        });
        let Ok(Some(was_accepted)) = outcome else {
            panic!(
                "round {round} panicked or hung on:\n{}",
                String::from_utf8_lossy(&bytes)
            )
        };
        accepted += u64::from(was_accepted);
    }
    assert!(
        0 < accepted && accepted < rounds,
        "{accepted} of {rounds} were accepted, so the damage tests little"
    );
}

fn runs(document: &Document, view: usize, work: &Work) -> bool {
    let views = document.scenario.views();
    let Ok(report) = document
        .scenario
        .run(views[view % views.len()], &Default::default(), work)
    else {
        return false;
    };
    let drawn = figure::svg(&report, &Look::PLAIN).unwrap_or_default();
    assert!(!(report.to_text() + &report.to_csv() + &drawn).contains("NaN"));
    true
}

#[test]
fn dice_and_abilities() {
    let samples = [
        "4d6kh3 + 2d6! - 1",
        "(10d6cs>=4) * 2 / d3",
        "drn >= 3d6o + d6r<3",
        "2D6+1",
        "Sustained Hits D3",
        "Anti-Vehicle 4+",
        "Melta 2: non-MONSTER/VEHICLE",
    ];
    fuzz(&samples.map(str::as_bytes), 3000, |bytes, _| {
        let text = String::from_utf8_lossy(bytes);
        let is_ability = Effect::from_ability(&text).is_ok() | text.parse::<Amount>().is_ok();
        let Some(expression) = Expression::parse(&text)
            .ok()
            .filter(|dice| dice.memory_needed() < 5000)
        else {
            return is_ability;
        };
        let mut memory = vec![0.0; 5000];
        let roll = expression.roll(&mut Generator::new(1), &mut memory);
        expression.solve(&mut memory).is_ok_and(|odds| {
            assert!(
                (odds.odds().iter().sum::<f64>() - 1.0).abs() < 1e-9
                    && roll.unwrap() >= odds.lowest()
            );
            true
        })
    });
}

#[test]
fn scenarios() {
    let samples: Vec<&[u8]> = examples::all()
        .iter()
        .map(|example| example.text)
        .chain([CONFIGURATION])
        .map(str::as_bytes)
        .collect();
    fuzz(&samples, 600, |bytes, work| {
        let Ok(document) = Document::parse(&String::from_utf8_lossy(bytes)) else {
            return false;
        };
        assert_eq!(
            Document::parse(&document.to_text(Syntax::Json).unwrap()).as_ref(),
            Ok(&document)
        );
        runs(&document, bytes.len(), work)
    });
}

#[test]
fn panels_and_rules() {
    let built_in = include_str!("../../../gui/workbench/data/army-rules.toml");
    let armies: Vec<String> = built_in
        .split("[[armies]]")
        .skip(1)
        .map(|army| format!("[[armies]]{army}"))
        .collect();
    let samples: Vec<&[u8]> = armies
        .iter()
        .map(String::as_str)
        .chain([RULES])
        .map(str::as_bytes)
        .collect();
    fuzz(&samples, 150, |bytes, work| {
        let text = String::from_utf8_lossy(bytes);
        let army = text
            .split('"')
            .nth(1)
            .filter(|name| !name.contains(['\'', '\n']))
            .unwrap_or("Orks");
        let all_dials = "{ marks = 1, rounds = 1, states = 1, aura = 1, enabler = 1, orders = 1, spawn = 1, move = 1 }";
        beside(
            &WITH_RULES
                .replace("Orks", army)
                .replace("{ states = 1 }", all_dials),
            bytes,
            work,
        )
    });
    fuzz(&[PANEL.as_bytes()], 100, |bytes, work| {
        beside(WITH_PANEL, bytes, work)
    });
}

fn beside(scenario: &str, bytes: &[u8], work: &Work) -> bool {
    let folder = Folder::with("it", bytes);
    Document::open(&folder.write("run.toml", scenario))
        .is_ok_and(|document| document.run(work).is_ok())
}

fn imports(path: &std::path::Path, library: Option<&data::Library>, work: &Work) -> bool {
    import::read(path, library, work)
        .is_ok_and(|imported| !imported.report("").to_text().is_empty())
}

#[test]
fn catalogues() {
    fuzz(&[CATALOGUE.as_bytes()], 300, |bytes, work| {
        imports(
            &Folder::with("system.gst", SYSTEM).write("it.json", bytes),
            None,
            work,
        )
    });
    let zip = zipped(&[
        ("a.gst", SYSTEM.as_bytes()),
        ("b.json", CATALOGUE.as_bytes()),
    ]);
    fuzz(&[SYSTEM.as_bytes(), &zip], 300, |bytes, work| {
        imports(
            &Folder::with("b.json", CATALOGUE).write("it.gst", bytes),
            None,
            work,
        )
    });
}

#[test]
fn datacards() {
    fuzz(&[DATACARDS.as_bytes()], 400, |bytes, work| {
        imports(&Folder::new().write("it.json", bytes), None, work)
    });
}

#[test]
fn rules() {
    let samples = include_str!("../../fuzz/seeds/rule/rules.txt").split("\n\n");
    fuzz(
        &Vec::from_iter(samples.map(str::as_bytes)),
        3000,
        |bytes, _| {
            read_pasted_rule(&String::from_utf8_lossy(bytes)).is_ok_and(|rule| {
                assert_eq!(rule.check(), Ok(()));
                rule.status != Status::Unread
            })
        },
    );
}

#[test]
fn rosters() {
    let library = data::read_library(
        &crate::support::repository().join("tests/samples"),
        &Work::default(),
    )
    .unwrap();
    let compact = "+ FACTION KEYWORD: Sample - Wardens\n+ TOTAL ARMY POINTS: 170pts\nChar1: 1x Marshal (85 pts): Warlord, Shield\n10x Warden Squad (170 pts): 8 with Carbine, 2x Sun lance";
    let nested = "# ++ Army Roster ++ [170 pts]\n## Infantry [170 pts]\nWarden Squad [170 pts]:\n• 8x Warden: Carbine\n• 2x Warden w/ sun lance: Sun lance [10 pts]";
    fuzz(
        &[APP_LIST, ROSTER, compact, nested].map(str::as_bytes),
        1000,
        move |bytes, work| imports(&Folder::new().write("list", bytes), Some(&library), work),
    );
}

#[test]
fn unit_tables_and_mods() {
    fuzz(&[UNIT_TABLE.as_bytes()], 500, |bytes, work| {
        imports(&Folder::new().write("BaseU.csv", bytes), None, work)
    });
    // A mod's bad line is a warning, and the rest of the mod is read.
    let warnings = |bytes: &[u8]| {
        let folder = Folder::with("BaseU.csv", UNIT_TABLE);
        let games = read_units(&[folder.path("BaseU.csv"), folder.write("it.dm", bytes)]).ok()?;
        Some(games.iter().map(|game| game.warnings.len()).sum::<usize>())
    };
    let undamaged = warnings(MOD.as_bytes()).unwrap();
    fuzz(&[MOD.as_bytes()], 500, move |bytes, _| {
        warnings(bytes) == Some(undamaged)
    });
}
