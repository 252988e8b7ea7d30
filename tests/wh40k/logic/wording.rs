//! Reading 40k rules. Every sentence here is invented, and is judged by what it does to the dice.

use crate::property::{check, one_of};
use crate::wh40k::common::wording::{are_close, effects, outcomes};
use serde_json::json;
use wargauge_workbench::wh40k::units::Status::*;
use wargauge_workbench::wh40k::units::{Rule, Source, Status};
use wargauge_workbench::wh40k::wording::read_rule;

fn read(text: &str) -> Rule {
    read_rule("It", text, Source::Ability)
}

/// Each text must do what its effects do: by default if it is applied, and else only when switched on.
#[track_caller]
fn assert_readings(side: &str, status: Status, cases: &[(&str, &str)]) {
    let key = if side == "attacker" {
        "effects"
    } else {
        "defences"
    };
    let bare = outcomes(side, json!({}));
    let mut faults = Vec::new();
    for (text, short) in cases {
        let rule = read(text);
        let expected = outcomes(side, json!({ key: effects(short) }));
        let usual = outcomes(side, json!({ "rules": [rule] }));
        let is_right = match status {
            Applied => are_close(&usual, &expected),
            _ => {
                are_close(&usual, &bare)
                    && are_close(
                        &outcomes(side, json!({ "rules": [rule], "active": ["It"] })),
                        &expected,
                    )
            }
        };
        if rule.status != status || !is_right || are_close(&bare, &expected) {
            faults.push(format!("{text}\n  {:?}: {:?}", rule.status, rule.reading()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_is_free_and_known_counts_by_default() {
    assert_readings(
        "attacker",
        Applied,
        &[
            (
                "Each time a model in this unit makes a melee attack, add 1 to the Wound roll and re-roll a Hit roll of 1.",
                "wound +1 melee; reroll-hits ones melee",
            ),
            (
                "This unit's ranged attacks have +2 **S** and [LETHAL HITS].",
                "strength +2 ranged; ability Lethal_Hits ranged",
            ),
            (
                "Weapons equipped by models in this unit have the [SUSTAINED HITS D3] and [TWIN-LINKED] abilities.",
                "ability Sustained_Hits_D3; ability Twin-linked",
            ),
            (
                "Each time a model in this unit makes an attack that targets a MONSTER or BEAST unit, improve the Armour Penetration characteristic of that attack by 2.",
                "ap +2 vs Monster",
            ),
            (
                "Each time a model in this unit makes a ranged attack that targets a unit (excluding MONSTERS), you can re-roll the Damage roll.",
                "reroll-damage failures ranged vs non-Monster",
            ),
            (
                "Each time this unit makes a Charge move, until the end of the turn, add 3 to the Attacks characteristic of melee weapons equipped by models in this unit.",
                "attacks +3 melee charged",
            ),
            (
                "Add 2 to the Damage characteristic of sun lances equipped by models in this unit.",
                "damage +2 ranged",
            ),
            (
                "Each time a model in this unit makes an attack, an unmodified Wound roll of 4+ scores a Critical Wound and you can re-roll the Hit roll.",
                "critical-wound 4+; reroll-hits failures",
            ),
            (
                "This unit's melee attacks have:\n- +1 to hit rolls.\n- +2 D.",
                "hit +1 melee; damage +2 melee",
            ),
        ],
    );
}

#[test]
fn instead_replaces_what_came_before_it() {
    assert_readings(
        "attacker",
        Applied,
        &[(
            "Each time a model in this unit makes an attack, add 1 to the Damage characteristic of that attack. If that attack targets a MONSTER unit, add 3 to the Damage characteristic of that attack instead.",
            "damage +1 vs non-Monster; damage +3 vs Monster",
        )],
    );
}

#[test]
fn a_limited_use_or_an_unknown_fact_is_a_switch() {
    assert_readings(
        "attacker",
        Switch,
        &[
            (
                "Once per battle, at the start of the Fight phase, this unit can drink its tea. If it does, until the end of the phase, add 2 to the Strength characteristic of melee weapons equipped by models in this unit.",
                "strength +2 melee",
            ),
            (
                "Each time a model in this unit makes an attack that targets a unit within 7\" of a lighthouse, add 1 to the Hit roll.",
                "hit +1",
            ),
            (
                "While this unit is below the lighthouse, its melee weapons have the [DEVASTATING WOUNDS] ability.",
                "ability Devastating_Wounds melee",
            ),
            (
                "WHEN: Your Shooting phase.\nTARGET: One WARDENS unit from your army that has not yet shot.\nEFFECT: Until the end of the phase, each time a model in your unit makes an attack, you can re-roll the Wound roll.",
                "reroll-wounds failures ranged",
            ),
            (
                "In your Command phase, select one enemy unit within 20\" of this unit. Until the end of the turn, each time a friendly WARDENS model makes a ranged attack that targets that enemy unit, add 1 to the Wound roll.",
                "wound +1 ranged",
            ),
        ],
    );
}

#[test]
fn a_later_sentence_keeps_its_own_condition() {
    let rule = read(
        "Each time a model in this unit makes an attack, re-roll a Hit roll of 1. \
        While this unit is soaked, each time a model in this unit makes an attack, you can re-roll the Hit roll instead.",
    );
    for (active, short) in [
        (json!([]), "reroll-hits ones"),
        (json!(["It"]), "reroll-hits failures"),
    ] {
        assert!(are_close(
            &outcomes("attacker", json!({ "rules": [rule], "active": active })),
            &outcomes("attacker", json!({ "effects": effects(short) })),
        ));
    }
}

#[test]
fn a_switch_never_forces_a_keyword() {
    let each = "Each time a model in this unit";
    assert_readings(
        "attacker",
        Switch,
        &[
            (
                &format!(
                    "{each} makes an attack that targets a unit that is soaked (excluding MONSTERS), add 1 to the Hit roll."
                ),
                "hit +1 vs non-Monster",
            ),
            (
                &format!(
                    "{each} makes an attack that targets the closest eligible Monster target, add 1 to the Hit roll."
                ),
                "hit +1 vs Monster",
            ),
            (
                &format!(
                    "While this unit is soaked, {each} targets a MONSTER unit with a ranged weapon, add 1 to the Hit roll."
                ),
                "hit +1 ranged vs Monster",
            ),
            (
                &format!(
                    "While this unit is soaked, {each} makes an attack that targets an enemy unit, if that enemy unit is MONSTER, add 1 to the Hit roll."
                ),
                "hit +1 vs Monster",
            ),
        ],
    );
}

#[test]
fn the_rows_of_a_table_wait_for_a_switch() {
    assert_readings(
        "attacker",
        Switch,
        &[
            (
                "This unit gains a bonus depending on its candles, as shown below.\n2+: This unit's melee attacks have +1 to hit rolls.\n4+: This unit's melee attacks have [^^Lance^^]].",
                "hit +1 melee; ability Lance melee",
            ),
            (
                "Before the battle, select one from the list below.\n1 - Bitter Tea: This unit's melee attacks have +1 D.\n2 - Sweet Tea: This unit's melee attacks have +1 A.",
                "damage +1 melee",
            ),
        ],
    );
    assert_eq!(
        read("This unit gains a bonus depending on its candles, as shown below.").status,
        Unread
    );
}

#[test]
fn defences_are_read_from_the_targets_side() {
    assert_readings(
        "target",
        Applied,
        &[
            (
                "Each time a melee attack targets this unit, subtract 1 from the Hit roll and subtract 1 from the Wound roll.",
                "hit -1 melee; wound -1 melee",
            ),
            (
                "Each time an attack targets this unit, if the Strength characteristic of that attack is greater than this unit's Toughness characteristic, subtract 1 from the Wound roll.",
                "wound -1 stronger",
            ),
            (
                "Ranged attacks that target this unit have -1 AP.",
                "ap -1 ranged",
            ),
            (
                "Models in this unit have a 3+ invulnerable save against melee attacks.",
                "invulnerable 3+ melee",
            ),
            (
                "Add 2 to the Toughness characteristic of models in this unit.",
                "toughness +2",
            ),
        ],
    );
}

#[test]
fn one_option_is_chosen_by_its_name() {
    let rule = read(
        "At the start of the Fight phase, select one of the following to be active for this unit until the end of the phase:\n\
        ■ Heron Stance: Melee weapons equipped by models in this unit have the [LANCE] ability.\n\
        ■ Ox Stance: Add 2 to the Strength characteristic of melee weapons equipped by models in this unit.",
    );
    assert_eq!(
        (rule.status, rule.options()),
        (Applied, vec!["Heron Stance", "Ox Stance"])
    );
    for (name, short) in [
        ("It", "ability Lance melee"),
        ("it: ox stance", "strength +2 melee"),
    ] {
        assert!(are_close(
            &outcomes("attacker", json!({ "rules": [rule], "active": [name] })),
            &outcomes("attacker", json!({ "effects": effects(short) })),
        ));
    }
}

#[test]
fn mortal_wounds_on_a_charge_come_before_the_blows() {
    let rule = read(
        "Each time this unit ends a Charge move, select one enemy unit within Engagement Range of it and roll one D6 for each model in this unit: for each 5+, that enemy unit suffers 2 mortal wounds.",
    );
    let (with, without) = (
        outcomes("attacker", json!({ "rules": [rule] })),
        outcomes("attacker", json!({})),
    );
    assert!(are_close(&with[..4], &without[..4]));
    // Two wounds on average, less what they make the mauls waste or plus what they save.
    assert!(
        (with[4] - without[4] - 2.0).abs() < 0.4,
        "{with:?} {without:?}"
    );
}

#[test]
fn a_re_roll_of_attacks_is_read_in_both_editions_words() {
    for end in [
        "the dice to determine the number of attacks",
        "rolls to determine the A of a weapon",
    ] {
        let rule = read(&format!("This unit can re-roll {end}."));
        assert_eq!(rule.reading(), ["The unit: Re-roll attacks."]);
    }
}

#[test]
fn what_touches_no_dice_is_understood() {
    for text in [
        "Add 3\" to the Move characteristic of models in this unit.",
        "You can re-roll Advance and Charge rolls made for this unit.",
        "At the end of your Command phase, if this unit holds a lighthouse, you gain 1CP.",
        "This unit is eligible to shoot in a turn in which it sang and Fell Back.",
    ] {
        assert_eq!(read(text).status, NoDice, "{text}");
    }
}

#[test]
fn one_clause_about_dice_that_is_not_understood_leaves_all_of_a_rule_unread() {
    let known = "Each time a model in this unit makes an attack, add 1 to the Hit roll.";
    for more in [
        "Add 1 to the Attacks characteristic of this model's melee weapons for every 3 candles that it has.",
        "Its ladles borrow [^^Lethal Hits^^] from a neighbour.",
        "This unit gains both abilities of its tea.",
        "This unit can re-roll rolls to determine whether its tea deals a mortal wound.",
        "Each time a PSYKER unit fails to sing, it suffers 2 mortal wounds.",
        "Swap the Hit roll of each attack with its Wound roll.",
        "Its attacks use their Strength characteristic as their Damage characteristic.",
        "Weapons equipped by models in this unit have the [SPARKLY 3] ability.",
        "Each time a model in this unit makes an attack, add its Leadership to the Wound roll.",
    ] {
        let rule = read(&format!("{known} {more}"));
        assert!(
            rule.status == Unread && rule.clauses.is_empty() && !rule.doubt.is_empty(),
            "{more}: {rule:?}"
        );
    }
    assert_eq!(
        read("Ajoutez 1 au jet de touche de chaque attaque de cette unité.").status,
        Unread
    );
    assert_eq!(read(&known.repeat(400)).status, Unread);
}

#[test]
fn markup_case_and_spacing_do_not_change_a_reading() {
    let plain = "Each time a model in this unit makes a melee attack that targets a MONSTER unit, re-roll a Hit roll of 1 and add 2 to the Strength characteristic of that attack.";
    let slips = [
        ("re-roll", "reroll"),
        ("re-roll", "re\u{2011}roll"),
        ("MONSTER", "**^^Monster^^**"),
        ("MONSTER", "<k>Monster</k>"),
        ("Hit roll", "**hit roll**"),
        (" a ", " a\u{a0}"),
        (", ", ",  "),
        ("melee attack", "melee\nattack"),
        ("attack.", "attack"),
    ];
    check(
        60,
        proptest::collection::vec(one_of(&slips), 1..4),
        |slips| {
            let text = slips
                .iter()
                .fold(plain.to_owned(), |text, (from, to)| text.replace(from, to));
            let words = |text: &str| read(text).reading().join(" ").to_lowercase();
            assert_eq!(words(&text), words(plain), "{text}");
        },
    );
}
