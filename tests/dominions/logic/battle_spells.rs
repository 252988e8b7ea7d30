//! Damage spells and the mages who cast them.

use crate::support::{refusal, solve};
use serde_json::Value;
use wargauge_workbench::dominions::{Family, SpellCard, built_in_spells};
use wargauge_workbench::report::Report;

const PIKES: &str = "name = 'Pikes', count = 60, morale = 11, hit_points = 12, protection = 15";

/// Too many to run out, and never afraid.
const STATUES: &str = "count = 900, morale = 50, hit_points = 1";

fn scenario(keys: &str, mage: &str, units: &str) -> String {
    format!(
        "version = 1\nkind = 'dominions'\nrules = 'dom6'\n{keys}\n\
        [[sets]]\nmages = [{{ {mage} }}]\n[[army.squads]]\nunits = [{{ {units} }}]"
    )
}

fn curve(report: &Report, key: &str) -> Vec<f64> {
    serde_json::from_value(report.json["curves"][0][key].clone()).unwrap()
}

#[track_caller]
fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let mut items = list.as_array().unwrap().iter();
    items.find(|item| item["name"] == name).expect(name)
}

/// The rounds in which anybody dies.
fn deadly_rounds(keys: &str, mage: &str) -> Vec<usize> {
    let keys = format!("trials = 16\nswitches = []\non_target = 1\n{keys}");
    let dead = curve(&solve(&scenario(&keys, mage, STATUES)), "dead");
    let before = |round: usize| round.checked_sub(1).map_or(0.0, |round| dead[round]);
    (0..=20)
        .filter(|&round| dead[round] > before(round))
        .collect()
}

#[test]
fn every_built_in_spell_does_something_for_its_weakest_caster() {
    assert!(built_in_spells().len() >= 20);
    let army = "[[army.commanders]]\nmorale = 9\nundead_leadership = 50\n\
        [[army.squads]]\nunits = [{ count = 9, morale = 8, traits = ['undead'] }, { count = 9, morale = 8 }]";
    let needs_no_caster = [Family::Damage, Family::Death, Family::Fear];
    let is_source =
        |spell: &&SpellCard| needs_no_caster.contains(&spell.family()) || !spell.needs_field();
    for spell in built_in_spells().iter().filter(is_source) {
        let text = format!(
            "version = 1\nkind = 'dominions'\nrules = 'dom6'\ntrials = 64\ncasualties = 0\n\
            [[sets]]\nsources = [{{ spell = '{}' }}]\n{army}",
            spell.name
        );
        let report = solve(&text);
        let lost = curve(&report, "dead")[100] + curve(&report, "routed")[100];
        let only_frightens = report.notes.concat().contains("only lowers morale");
        assert!(lost > 0.0 || only_frightens, "{}", spell.name);
    }
}

#[test]
fn one_cast_kills_about_as_many_as_its_hits_should() {
    let mage = "paths = { earth = 1 }, script = ['Crush']";
    let spell = "spells = [{ name = 'Crush', path = 'earth', level = 1, casting_time = 100, effects = [{ damage = 22, squares = 6 }] }]";
    let keys = format!("view = 'hit'\n{spell}");
    let hit = solve(&scenario(&keys, mage, PIKES)).json["hits"][0].take();
    for share in [1.0, 0.5] {
        let keys = format!("trials = 2000\non_target = {share}\n{spell}");
        let killed = 60.0 * curve(&solve(&scenario(&keys, mage, PIKES)), "dead")[0];
        // Six squares of three. On a field, a few more bleed to death.
        let expected = 18.0 * share * hit["kill"].as_f64().unwrap();
        assert!(
            (0.95..1.15).contains(&(killed / expected)),
            "{killed} {expected}"
        );
    }
}

#[test]
fn levels_from_every_source_scale_a_spell() {
    let damage = |mage: &str| {
        let mage = format!("script = ['Fireball'], {mage}");
        solve(&scenario("view = 'hit'", &mage, PIKES)).json["hits"][0]["damage"].take()
    };
    assert_eq!(damage("paths = { fire = 2 }"), 16);
    assert_eq!(damage("paths = { fire = 1 }, boosts = { fire = 2 }"), 18);
    assert_eq!(damage("paths = { fire = 2 }, communion = 2"), 20);
    let random =
        "random_paths = [{ percent = 10, levels = 1, among = ['fire', 'air'], chosen = 'fire' }]";
    assert_eq!(damage(&format!("paths = {{ fire = 2 }}, {random}")), 18);
}

#[test]
fn fatigue_stops_a_mage_and_levels_put_that_off() {
    let casts = |level: u8| {
        let mage = format!("paths = {{ fire = {level} }}, script = ['Falling Fires']");
        deadly_rounds("", &mage)
    };
    assert_eq!(casts(3)[..5], [0, 1, 2, 3, 4]);
    assert!(casts(3).len() < 16 && casts(6).len() > 18);
}

#[test]
fn a_script_is_cast_in_order_and_its_last_spell_again() {
    let mage = "paths = { fire = 3 }, script = ['Fire Darts', 'Fireball']";
    let first_event = |round: u32| {
        let keys = format!("view = 'replay'\nswitches = []\nround = {round}");
        solve(&scenario(&keys, mage, STATUES)).json["events"][0]["text"].to_string()
    };
    assert!(first_event(0).contains("casts Fire Darts"));
    assert!(first_event(1).contains("casts Fireball") && first_event(3).contains("casts Fireball"));
}

#[test]
fn an_enchantment_ends_with_its_caster() {
    let mage = "paths = { air = 6 }, gems = { air = 9 }, morale = 50, script = ['Wrathful Skies']";
    let dead = |deaths: f64| {
        let keys = format!("trials = 32\nswitches = []\ncaster_deaths = {deaths}");
        curve(&solve(&scenario(&keys, mage, STATUES)), "dead")
    };
    let (mortal, safe) = (dead(0.5), dead(0.0));
    assert!(mortal[30] > 0.0 && mortal[30] == mortal[100]);
    assert!(safe[10] > 2.0 * safe[1]);
}

#[test]
fn a_spell_that_he_cannot_cast_is_an_error_on_that_spell() {
    for (mage, message) in [
        (
            "paths = { fire = 2 }, script = ['Fireball', 'Falling Fires']",
            "sets[0].mages[0].script[1]: F2 mage cannot cast Falling Fires: it needs Fire 3, and he has 2",
        ),
        (
            "paths = { fire = 6 }, script = ['Fire Storm']",
            "script[0]: F6 mage cannot cast Fire Storm: it needs",
        ),
        (
            "paths = { fire = 3 }, research = { evocation = 2 }, script = ['Fireball']",
            "it needs Evocation 3, and his nation has 2",
        ),
        (
            "paths = { fire = 3 }, script = ['Firebal']",
            "did you mean \"Fireball\"",
        ),
        (
            "paths = { fire = 3 }, script = ['Fireball', 'Fireball', 'Fireball', 'Fireball', 'Fireball', 'Fireball']",
            "mages[0].script:",
        ),
        (
            "paths = { fire = 3 }, target = 'Pike'",
            "did you mean \"Pikes\"",
        ),
        (
            "paths = { fire = 19 }, communion = 2",
            "Fire comes to more than the limit of 20",
        ),
    ] {
        let found = refusal(&scenario("", mage, PIKES));
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn the_best_spell_is_the_one_whose_own_curve_is_highest() {
    let mage = "paths = { fire = 3, air = 3, astral = 3 }";
    let ranking = solve(&scenario("view = 'best'\nround = 4", mage, PIKES)).json;
    let spells = ranking["spells"].as_array().unwrap();
    assert!(spells.len() >= 8 && ranking["best"] == spells[0]["name"]);
    for pair in spells.windows(2) {
        assert!(pair[0]["losses"].as_f64() >= pair[1]["losses"].as_f64());
    }
    for spell in spells {
        let alone = format!("{mage}, script = [{}]", spell["name"]);
        let report = solve(&scenario("seed = 5\ntrials = 3000", &alone, PIKES));
        let own = 60.0 * (curve(&report, "dead")[4] + curve(&report, "routed")[4]);
        let ranked = spell["losses"].as_f64().unwrap();
        assert!((own - ranked).abs() < 1.5, "{spell} {own}");
    }
}

#[test]
fn a_ranking_says_what_stands_in_a_spells_way() {
    let mage = "paths = { fire = 5, astral = 3, death = 3 }";
    let ranking = |units: &str| solve(&scenario("view = 'best'", mage, units)).json;
    for (units, spell, reason) in [
        (
            "count = 30, morale = 11, protection = 24",
            "Falling Fires",
            "armour stops",
        ),
        (
            "count = 30, morale = 11, resistances = { fire = 15 }",
            "Falling Fires",
            "fire resistance stops",
        ),
        (
            "count = 30, morale = 11, magic_resistance = 18",
            "Soul Slay",
            "magic resistance stops",
        ),
        (
            "count = 30, morale = 50",
            "Soul Slay",
            "all of them are mindless",
        ),
        (
            "count = 30, morale = 50",
            "Terror",
            "all of them are mindless",
        ),
    ] {
        let reasons = named(&ranking(units)["spells"], spell)["reasons"].to_string();
        assert!(reasons.contains(reason), "{spell}: {reasons}");
    }
    let unranked = named(&ranking(PIKES)["unranked"], "Fire Storm")["reason"].to_string();
    assert!(unranked.contains("Fire gems, and he has 0"), "{unranked}");
}

#[test]
fn research_and_the_measure_decide_a_ranking() {
    let best = |keys: &str, mage: &str| {
        solve(&scenario(&format!("view = 'best'\n{keys}"), mage, PIKES)).json["best"].take()
    };
    assert_eq!(best("", "paths = { fire = 3 }"), "Falling Fires");
    assert_eq!(
        best("", "paths = { fire = 3 }, research = { evocation = 3 }"),
        "Fireball"
    );
    assert_eq!(best("rank_by = 'gem'", "paths = { fire = 3 }"), Value::Null);
    assert_eq!(
        best(
            "rank_by = 'gem'",
            "paths = { fire = 6 }, gems = { fire = 9 }"
        ),
        "Fire Storm"
    );
}

#[test]
fn the_number_of_mages_is_the_lowest_that_breaks_the_army() {
    let mage = "paths = { fire = 2 }, script = ['Fireball']";
    let result = solve(&scenario("view = 'mages'\nround = 2", mage, PIKES)).json;
    let needed = result["needed"].as_u64().unwrap();
    let worst_tenth = |count: u64| {
        let mages = format!("{mage}, count = {count}");
        curve(
            &solve(&scenario("trials = 4000", &mages, PIKES)),
            "lost_low",
        )[2]
    };
    assert!(needed > 2 && worst_tenth(needed + 1) > 0.5 && worst_tenth(needed - 2) <= 0.5);

    let unscripted = solve(&scenario("view = 'mages'", "paths = { fire = 3 }", PIKES)).verdict;
    assert!(unscripted.contains("casting Falling Fires"), "{unscripted}");

    let mage = "paths = { death = 3 }, script = ['Terror']";
    let hopeless = solve(&scenario("view = 'mages'", mage, "count = 30, morale = 50"));
    assert!(
        hopeless.verdict.ends_with("all of them are mindless."),
        "{}",
        hopeless.verdict
    );
}

/// Trials are balanced in blocks, and late rounds get fewer. The errors must own up to both.
#[test]
fn reported_errors_match_the_spread_over_seeds() {
    const SEEDS: u32 = 80;
    let army = "[[army.commanders]]\nmorale = 18\n[[army.squads]]\nunits = [{ count = 12, morale = 14, protection = 12 }]";
    let fear = "sources = [{ spell = 'wailing-winds' }, { spell = 'blood-rain' }]";
    // Fear alone is played in lanes, whose blocks are planned for the precision.
    for (set, key, precision) in [
        (fear, "routed", 1.0),
        (fear, "routed", 0.3),
        (
            "mages = [{ paths = { fire = 2 }, script = ['Fireball'] }]",
            "lost",
            1.0,
        ),
    ] {
        let run = |precision: f64, seed: u32| {
            let report = solve(&format!(
                "version = 1\nkind = 'dominions'\nrules = 'dom6'\ncasualties = 0.01\n\
                precision = {precision}\nseed = {seed}\n[[sets]]\n{set}\n{army}"
            ));
            [curve(&report, key), curve(&report, &format!("{key}_error"))]
        };
        let [truth, its_errors] = run(0.15 * precision, 999);
        let runs: Vec<_> = (0..SEEDS).map(|seed| run(precision, seed)).collect();
        for round in 0..=100 {
            let scores = runs.iter().map(|[values, errors]| {
                (values[round] - truth[round]) / errors[round].hypot(its_errors[round])
            });
            let variance = scores.map(|score| score * score).sum::<f64>() / f64::from(SEEDS);
            // A level curve keeps an earlier round's value, which is surer than its own error says.
            let is_rising = round == 0 || truth[round] - truth[round - 1] > 0.01;
            // Within a point of 100%, an error is mostly the allowance for a trial that was not seen.
            let is_in_tail = truth[round] > 0.99;
            let least = if is_rising && !is_in_tail { 0.5 } else { 0.0 };
            assert!(
                (least..1.7).contains(&variance),
                "{key} to {precision}, round {round}: {variance}"
            );
        }
    }
}
