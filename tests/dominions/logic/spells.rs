//! The Spells screen and its scenarios.

use crate::support::{COMMANDER, Window, refusal, solve};

fn labels(window: &Window) -> Vec<String> {
    window.report().charts[0]
        .series()
        .iter()
        .map(|series| series.name.clone())
        .collect()
}

#[test]
fn it_opens_on_the_three_spell_sets_and_follows_the_slider() {
    let mut window = Window::open();
    assert_eq!(
        labels(&window),
        ["Wailing Winds", "Blood Rain", "Wailing Winds + Blood Rain"]
    );
    assert!(window.shows("The rules disagree on Wailing Winds + Blood Rain"));
    window.click("Study");
    assert!(window.shows("Wailing Winds + Blood Rain routs them soonest"));
    assert!((window.number("/curves/1/routed/10") - 0.7781546439).abs() < 1e-9);
    window.slide("Morale", 22.0);
    assert!((window.number("/curves/1/routed/10") - 0.1639016382).abs() < 1e-9);
}

#[test]
fn a_squad_is_sampled_to_the_stated_precision() {
    let mut window = Window::open();
    window.click("Study").click("Squad");
    assert!(window.shows("Sampled:"));
    let errors = &window.report().charts[0].series()[2].errors;
    assert!(
        errors.len() == 101
            && errors
                .iter()
                .all(|error| (1e-9..=0.002).contains(&(1.96 * error)))
    );
    assert!((window.number("/curves/2/routed/10") - 0.685).abs() < 0.006);
}

#[test]
fn a_pinned_curve_outlives_edits_until_it_is_unpinned() {
    let mut window = Window::open();
    window.click("Study");
    let pinned = window.number("/curves/0/routed/5");
    window.click("Pin").slide("Morale", 20.0);
    assert_eq!(
        labels(&window)[3],
        "Pinned: Wailing Winds, commander, morale 14, Dominions 6"
    );
    assert_eq!(window.number("/curves/3/routed/5"), pinned);
    assert_eq!(labels(window.click("Unpin")).len(), 3);
}

#[test]
fn every_comparison_draws_its_curves() {
    let mut window = Window::open();
    for (by, count, last) in [
        ("Squad size", 5, "Squad of 100"),
        ("Units per square", 4, "5 per square"),
        ("Game", 2, "Dominions 5"),
        ("Morale", 10, "Morale 28"),
    ] {
        window.click("Compare by");
        egui_kittest::kittest::Queryable::get_by_role_and_label(
            &window.0,
            eframe::egui::Role::Button,
            by,
        )
        .click();
        let labels = labels(window.settle());
        assert_eq!((labels.len(), labels[count - 1].as_str()), (count, last));
    }
    assert_eq!(
        labels(window.enter("Values", "9, 11")),
        ["Morale 9", "Morale 11"]
    );
}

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
