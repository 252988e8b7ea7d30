//! Scenarios of spells against one commander or squad.

use crate::support::{COMMANDER, refusal, solve};

#[test]
fn verdicts_do_not_invent_a_rout() {
    assert!(
        solve(&COMMANDER.replace("dom6", "dom5"))
            .verdict
            .starts_with("Nobody routs")
    );
    let sturdy = solve(
        &COMMANDER
            .replace("blood-rain", "wailing-winds")
            .replace("14", "22"),
    );
    assert!(
        sturdy.verdict.ends_with("have run by round 100.")
            && sturdy.json["curves"][0]["median_round"].is_null()
    );
}

/// Late rounds get fewer trials than early ones, and their errors must own up to that.
#[test]
fn a_precision_is_met_with_honest_errors_in_every_round() {
    let curve = |keys: String| {
        let text = COMMANDER
            .replace("squad_size = 1", "squad_size = 12")
            .replace("\"blood-rain\"", "'blood-rain', 'wailing-winds'")
            .replace("14", "12");
        let curve = solve(&(text + &keys)).json["curves"][0].take();
        ["routed", "routed_error"]
            .map(|key| serde_json::from_value::<Vec<f64>>(curve[key].clone()).unwrap())
    };
    let [truth, its_errors] = curve("precision = 0.02\nseed = 999".to_owned());
    let runs: Vec<_> = (0..60)
        .map(|seed| curve(format!("precision = 0.2\nseed = {seed}")))
        .collect();
    for round in 0..=100 {
        let scores = runs.iter().map(|[routed, errors]| {
            (routed[round] - truth[round]) / errors[round].hypot(its_errors[round])
        });
        assert!(
            scores.map(|score| score * score).sum::<f64>() / 60.0 < 1.6,
            "round {round}"
        );
        assert!(
            runs.iter().all(|[_, errors]| 196.0 * errors[round] <= 0.2),
            "round {round}"
        );
    }
}

#[test]
fn a_precision_is_in_points_however_its_unit_is_written() {
    let squad = COMMANDER
        .replace("squad_size = 1", "squad_size = 8")
        .replace("blood-rain", "wailing-winds");
    let result = |precision: &str| solve(&format!("{squad}precision = {precision}")).json;
    let plain = result("2");
    for written in ["'2%'", "'2 %'", "'±2'", "'2 points'", "'2'"] {
        assert_eq!(result(written), plain, "{written}");
    }
    let found = refusal(&format!("{squad}precision = 'fine'"));
    assert!(found.contains("precision: expected a number"), "{found}");
}
