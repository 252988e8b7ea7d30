//! Scenarios of whole Dominions armies.

use crate::support::{refusal, solve};
use std::time::{Duration, Instant};
use wargauge_workbench::question::Work;
use wargauge_workbench::scenario::document::Document;

fn scenario(keys: &str, sources: &str, army: &str) -> String {
    format!(
        "version = 1\nkind = 'dominions'\nrules = 'dom6'\n{keys}\n[[sets]]\nsources = [{sources}]\n{army}"
    )
}

const SQUAD: &str = "[[army.squads]]\nunits = [{ name = 'Pikes', count = 20, morale = 11 }]";

const CAPTAIN: &str = "[[army.commanders]]\nname = 'Captain'\nmorale = 14";

fn number(text: &str, pointer: &str) -> f64 {
    solve(text).json.pointer(pointer).unwrap().as_f64().unwrap()
}

#[test]
fn with_no_switches_a_commander_has_the_classic_curve_and_takes_his_troops_with_him() {
    let classic = number(crate::support::COMMANDER, "/curves/0/routed/10");
    let result = solve(&scenario(
        "switches = []",
        "{ spell = 'Blood Rain' }",
        &format!("{CAPTAIN}\n{SQUAD}"),
    ))
    .json;
    let curve = &result["curves"][0];
    assert_eq!(curve["method"], "exact");
    for curve in [curve, &curve["squads"][0], &curve["squads"][1]] {
        assert!((curve["routed"][10].as_f64().unwrap() - classic).abs() < 1e-12);
        assert_eq!(
            [&curve["routed_low"][10], &curve["routed_high"][10]],
            [0.0, 1.0]
        );
    }
}

#[test]
fn sources_keep_to_their_rounds_and_an_own_spell_works_like_a_known_one() {
    let curve = |source: &str| {
        solve(&scenario("trials = 300", source, SQUAD)).json["curves"][0]["routed"].clone()
    };
    let terror = curve("{ spell = 'terror', rounds = '3, 6 to 7' }");
    assert!(
        terror[2] == 0.0
            && terror[3] != 0.0
            && terror[3] == terror[5]
            && terror[6] != terror[5]
            && terror[7] == terror[100]
    );
    assert_eq!(
        curve("{ effect = 'fear', strength = 3, squares = 5, rounds = [3, '6-7'] }"),
        terror
    );
}

#[test]
fn the_needed_morale_is_the_lowest_that_holds() {
    let goal = scenario(
        "view = 'needed'\nround = 8\nchance = 0.8",
        "{ spell = 'wailing-winds' }",
        CAPTAIN,
    );
    let result = solve(&goal).json;
    let routed = |morale: u64| {
        number(
            &goal
                .replace("'needed'", "'routed'")
                .replace("14", &morale.to_string()),
            "/curves/0/routed/8",
        )
    };
    let needed = result["needed"].as_u64().unwrap();
    assert!(routed(needed) <= 0.2 && routed(needed - 1) > 0.2);
    assert!(
        result["best_counter"].is_string() && result["counters"][4]["holds"] == 1.0 - routed(15)
    );
}

#[test]
fn blood_rain_costs_a_mindless_army_nothing_and_a_like_one_as_much_as_it_gains() {
    let text = scenario("view = 'cost'", "{ spell = 'blood-rain' }", CAPTAIN);
    assert!(number(&text, "/cost") > 0.1 && number(&text, "/cost") == number(&text, "/gain"));
    assert_eq!(
        number(
            &format!("{text}\n[[caster.squads]]\nunits = [{{ morale = 50, count = 9 }}]"),
            "/cost"
        ),
        0.0
    );
}

#[test]
fn faults_name_their_place() {
    for (source, army, message) in [
        (
            "{ spell = 'terror', level = 2 }",
            SQUAD,
            "sets[0].sources[0]: Terror: the caster's level must be from 3",
        ),
        (
            "{ spell = 'terror', rounds = '9-2' }",
            SQUAD,
            "sources[0].rounds[0]: \"9-2\" is not rounds",
        ),
        (
            "{ spell = 'terror', target = 'Pike' }",
            SQUAD,
            "did you mean \"Pikes\"",
        ),
        (
            "{ spell = 'blood-rain', count = 2 }",
            SQUAD,
            "count: enchantments do not stack",
        ),
        ("{}", SQUAD, "give either a spell"),
        ("", "[army]", "army: is empty"),
        (
            "",
            &format!("{SQUAD}\ncommander = 'Nobody'"),
            "army.squads[0].commander: unknown commander",
        ),
        (
            "",
            &SQUAD.replace("20", "1001"),
            "army.squads[0].units[0].count: must be from 1 to 1000",
        ),
    ] {
        let found = refusal(&scenario("", source, army));
        assert!(found.contains(message), "{found}");
    }
}

/// The warnings for a captain with these keys, and these squads.
fn leadership_warnings(captain: &str, squads: &[&str]) -> Vec<String> {
    let mut army = format!("{CAPTAIN}\n{captain}");
    for squad in squads {
        army += &format!("\n[[army.squads]]\n{squad}");
    }
    solve(&scenario("view = 'morale'", "", &army)).warnings
}

#[test]
fn more_than_a_commander_can_lead_gives_a_warning() {
    let forty = "commander = 'Captain'\nunits = [{ count = 40, morale = 10 }]";
    let unassigned = "units = [{ count = 40, morale = 10 }]";
    let ghouls = "commander = 'Captain'\nunits = [{ count = 9, morale = 10, traits = ['undead'] }]";
    assert_eq!(
        leadership_warnings("leadership = 80", &[forty, forty]),
        [""; 0]
    );
    for (captain, squads, warning) in [
        (
            "leadership = 79",
            &[forty, forty][..],
            "Captain has leadership 79, which is too little for 80 units",
        ),
        (
            "leadership = 79",
            &[forty, unassigned],
            "The army has leadership 79",
        ),
        (
            "undead_leadership = 8",
            &[forty, ghouls],
            "Captain has undead leadership 8",
        ),
        ("leadership = 500", &[forty; 6], "Captain has 6 squads"),
    ] {
        let warnings = leadership_warnings(captain, squads);
        assert!(
            warnings.len() == 1 && warnings[0].starts_with(warning),
            "{warnings:?}"
        );
    }
}

#[test]
fn an_undead_magic_being_needs_undead_leadership_alone() {
    let wisps = "commander = 'Captain'\nunits = [{ count = 9, morale = 50, traits = ['undead', 'magic-being'] }]";
    assert_eq!(
        leadership_warnings("undead_leadership = 9", &[wisps]),
        [""; 0]
    );
    assert!(leadership_warnings("magic_leadership = 9", &[wisps])[0].contains("routs at once"));
}

/// An army of so many squads of a thousand.
fn horde(squads: usize, morale: u32) -> String {
    format!("[[army.squads]]\nunits = [{{ count = 1000, morale = {morale} }}]\n").repeat(squads)
}

#[test]
fn a_large_army_is_sampled_within_a_budget_and_says_so() {
    let keys = "view = 'needed'\ncasualties = 0.01\nround = 3";
    let report = solve(&scenario(
        keys,
        "{ spell = 'wailing-winds' }",
        &horde(3, 12),
    ));
    assert!(
        report.warnings[0].contains("sampling stopped at ±"),
        "{:?}",
        report.warnings
    );
    assert_eq!(report.json["holds"].as_array().unwrap().len(), 28);
}

#[test]
fn work_past_any_budget_is_refused() {
    let storms = ["{ effect = 'fear', hit_rate = 1 }"; 31].join(", ");
    for view in ["routed", "squads", "needed", "cost", "replay"] {
        let keys = format!("view = '{view}'\nround = 100");
        let found = refusal(&scenario(
            &keys,
            &storms.replacen(" }", ", both_sides = true }", 1),
            &horde(20, 50),
        ));
        assert!(found.contains("use fewer units"), "{view}: {found}");
    }
    let found = refusal(&scenario(
        "trials = 1000000000",
        "{ spell = 'terror' }",
        SQUAD,
    ));
    assert!(
        found.contains("trials: 1,000,000,000 would take many minutes"),
        "{found}"
    );
}

#[test]
fn a_long_run_stops_when_it_is_told_to() {
    let text = scenario(
        "trials = 1000",
        "{ spell = 'wailing-winds' }",
        &horde(20, 40),
    );
    let document = Document::parse(&text).unwrap();
    let work = Work::default();
    std::thread::scope(|scope| {
        let run = scope.spawn(|| document.run(&work));
        while work.progress() == 0.0 && !run.is_finished() {
            std::thread::sleep(Duration::from_millis(5));
        }
        let stopped = Instant::now();
        work.stop();
        assert_eq!(run.join().unwrap().unwrap_err().cause, "stopped");
        assert!(stopped.elapsed() < Duration::from_secs(20));
    });
}

#[test]
fn a_precision_in_percent_is_in_points() {
    let result = |precision: &str| {
        solve(&scenario(
            &format!("precision = {precision}"),
            "{ spell = 'terror' }",
            SQUAD,
        ))
        .json
    };
    assert_eq!(result("'3%'"), result("3"));
}
