//! Scenarios of the phase battle.

use crate::phase::common::battle::DUEL;
use crate::support::{refusal, solve};

#[test]
fn bad_armies_get_clear_messages() {
    for (from, to, message) in [
        ("amount = 100", "amount = 0", "armies[0]: the army is empty"),
        ("size = 100", "", "armies[1]: the army is empty"),
        (
            "100 }]",
            "100 }, { unit = 'Winged Hussar', amount = 1 }]",
            "Winged Hussar and Knight are both cavalry",
        ),
        (
            "knight",
            "night",
            "armies[0].regiments[0].unit: unknown unit \"night\"; did you mean \"Knight\"?",
        ),
        (
            "trials",
            "valid_unit_types = []\ntrials",
            "no unit type is switched on",
        ),
        (
            "trials",
            "valid_unit_types = ['navy']\ntrials",
            "valid_unit_types[0]: unknown unit type \"navy\"",
        ),
        ("river-crossing", "swamp", "terrain: unknown terrain"),
        (", { size = 100 }", "", "armies: must have 2 entries, not 1"),
        ("trials", "rout_at = 0.001\ntrials", "2 decimals at most"),
    ] {
        let refusal = refusal(&DUEL.replacen(from, to, 1));
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_size_needed_is_where_the_chance_is_reached() {
    let needed = solve(&format!("{DUEL}view = 'needed'\ngoal = {{ chance = 0.8 }}")).json["needed"]
        .as_u64()
        .unwrap();
    let wins = |amount: u64| {
        solve(&DUEL.replace("amount = 100", &format!("amount = {amount}"))).json["wins"][0]
            .as_f64()
            .unwrap()
    };
    assert!(
        wins(needed) >= 0.8 && wins(needed * 98 / 100) < 0.8,
        "{needed}"
    );
    let harmless =
        "content.units = [{ name = 'Knight', type = 'cavalry', attack = 0, defence = 0 }]";
    assert!(
        solve(&format!("{DUEL}view = 'needed'\n{harmless}"))
            .verdict
            .starts_with("Even a billion")
    );
}

#[test]
fn a_percent_sign_does_not_divide_morale_or_precision() {
    let result = |unit: &str| {
        let keys = format!("rout_at = '25{unit}'\nprecision = '2{unit}'");
        let army = format!("size = 100, morale = '80{unit}'");
        solve(
            &DUEL
                .replace("trials = 20000", &keys)
                .replace("size = 100", &army),
        )
        .json
    };
    let in_percent = result("%");
    assert_eq!(in_percent["battle"]["rows"][0]["armies"][1]["morale"], 80.0);
    assert_eq!(in_percent, result(""));
}

#[test]
fn trials_that_would_take_many_minutes_are_refused() {
    let text = DUEL.replace("20000", "1000000000") + "view = 'terrain'";
    assert!(refusal(&text).contains("would take many minutes"));
}

#[test]
fn a_snapshot_of_a_fight_goes_through_serde() {
    use wargauge_kernel::phase::{Army, Battle, Fight, Rules};
    use wargauge_kernel::{Snapshot, dice::Generator};
    let battle = Battle::new(Rules::STANDARD, [Army::random(500); 2]).unwrap();
    let [one, mut other] = [1, 2].map(|seed| Fight::new(&battle, &mut Generator::new(seed)));
    let saved = one.save(vec![0; one.words_needed()]).unwrap();
    let read: Snapshot<Vec<u32>> =
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    other.restore(&read).unwrap();
    assert_eq!(other.save(vec![0; other.words_needed()]).unwrap(), saved);
}
