//! How conditions, choices and references are read. Every sentence here is invented.

use serde_json::{Value, json};
use wargauge_workbench::wh40k::units::Status::*;
use wargauge_workbench::wh40k::units::{Source, Status};
use wargauge_workbench::wh40k::wording::read_rule;

const EACH: &str = "Each time a model in this unit makes an attack";
const FRIENDS: &str = "Each time a friendly WARDENS model makes an attack";

/// A clause as `key=value` words. Its effects are `change:value`, and its defences `against:change:value`.
fn in_short(clause: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let mut words = Vec::new();
    for (key, value) in clause.as_object().unwrap() {
        let items = value.as_array().cloned().unwrap_or(vec![value.clone()]);
        words.extend(items.iter().map(|item| {
            let change = || format!("{}:{}", text(&item["change"]), text(&item["value"]));
            match key.as_str() {
                "effects" => change(),
                "defences" => format!("against:{}", change()),
                "mortal_wounds" => {
                    let faces = item["faces"].as_array().unwrap().iter().map(text);
                    format!("faces={}", faces.collect::<Vec<_>>().join("/"))
                }
                "for_each" => format!("for_each={} {}", item["every"], text(&item["count"])),
                _ if *item == json!(true) => key.clone(),
                _ => format!("{key}={}", text(item)),
            }
        }));
    }
    words.retain(|word| word != "who=unit");
    words.sort();
    words
}

/// Each text must have this status and exactly these clauses, whose words have commas between them.
#[track_caller]
fn assert_clauses(source: Source, status: Status, cases: &[(&str, &[&str])]) {
    let mut faults = Vec::new();
    for (text, expected) in cases {
        let text = text.replace("EACH", EACH).replace("FRIENDS", FRIENDS);
        let rule = read_rule("It", &text, source);
        let found: Vec<_> = rule
            .clauses
            .iter()
            .map(|one| in_short(&json!(one)))
            .collect();
        let expected = expected.iter().map(|clause| {
            let mut words: Vec<String> = clause.split(", ").map(str::to_owned).collect();
            words.sort();
            words
        });
        if rule.status != status || !expected.eq(found.iter().cloned()) {
            faults.push(format!(
                "{text}\n  {:?} {} {found:?}",
                rule.status, rule.doubt
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_fact_of_the_table_is_a_need_and_no_switch() {
    assert_clauses(
        Source::Ability,
        Applied,
        &[
            (
                "EACH that targets a unit within 7\", add 1 to the Hit roll.",
                &["hit:+1, needs=within 7"],
            ),
            (
                "EACH that targets a unit that is at its Starting Strength, add 1 to the Hit roll.",
                &["hit:+1, needs=enemy-at-starting-strength"],
            ),
            (
                "EACH that targets a unit at or below half-strength, add 1 to the Hit roll.",
                &["hit:+1, needs=enemy-at-most-half-strength"],
            ),
            (
                "EACH that targets a unit that contains 7 or more models, add 1 to the Hit roll.",
                &["hit:+1, needs=enemy-models-at-least 7"],
            ),
            (
                "EACH that targets a unit with a Toughness characteristic of 9 or more, add 1 to the Hit roll.",
                &["hit:+1, needs=enemy-toughness-at-least 9"],
            ),
            (
                "EACH, if there are no other enemy units within 4\" of that target, add 1 to the Hit roll.",
                &["hit:+1, needs=enemy-alone"],
            ),
            (
                "EACH, if this unit has not Advanced this turn, add 1 to the Hit roll.",
                &["hit:+1, needs=not advanced"],
            ),
            (
                "While this unit contains a Piper model, this unit's attacks have +1 to hit rolls.",
                &["hit:+1, contains=Piper"],
            ),
            (
                "While this unit is within 5\" of one or more friendly BEACON units, this unit's attacks have +1 S.",
                &["strength:+1, near=BEACON"],
            ),
            (
                "While an enemy unit is within 4\" of this model, each time a model in that unit makes an attack, subtract 1 from the Wound roll.",
                &["against:wound:-1, needs=within 4, who=friends"],
            ),
            (
                "Each time an attack targets this unit, unless the attacking model is within 15\", subtract 1 from the Hit roll.",
                &["against:hit:-1, needs=beyond 15"],
            ),
            (
                "EACH that targets a unit, if that unit is a BEAST, add 1 to the Hit roll.",
                &["hit:+1, enemy=BEAST"],
            ),
            (
                "EACH, add 1 to the Wound roll, as well, if this unit is Below Half-strength.",
                &["wound:+1, needs=below-half-strength"],
            ),
        ],
    );
}

#[test]
fn what_no_scenario_knows_says_what_to_check() {
    assert_clauses(
        Source::Ability,
        Switch,
        &[
            (
                "EACH that targets the closest eligible target, add 2 to the Hit roll.",
                &["hit:+2, switch, provided=the target is the closest"],
            ),
            (
                "EACH that targets a Soaked unit, add 1 to the Hit roll.",
                &["hit:+1, switch, provided=the enemy is Soaked"],
            ),
            (
                "During the first, second and fifth battle rounds, this unit's attacks have +1 S.",
                &["strength:+1, switch, provided=it is the right battle round"],
            ),
            (
                "While this unit is within range of an objective marker you control, its attacks have +1 D.",
                &["damage:+1, when=on-objective, switch, provided=you hold the objective"],
            ),
        ],
    );
}

#[test]
fn the_known_half_of_an_or_counts_by_itself_and_never_twice() {
    assert_clauses(
        Source::Ability,
        Applied,
        &[(
            "EACH, if that attack targets a BEAST unit or if the Kettle is boiling, add 2 to the Strength characteristic of that attack.",
            &[
                "strength:+2, enemy=BEAST",
                "strength:+2, enemy=non-BEAST, switch, provided=Kettle applies, during=Kettle",
            ],
        )],
    );
}

#[test]
fn a_units_own_choice_on_its_way_to_attacking_is_free() {
    assert_clauses(
        Source::Ability,
        Applied,
        &[
            (
                "At the start of the Fight phase, select one enemy BEAST unit. Until the end of the phase, this unit's attacks that target that unit have +1 D.",
                &["damage:+1, when=melee, enemy=BEAST"],
            ),
            (
                "Each time this unit is selected to fight, select one of the dances below.\nJig: This unit's attacks have +1 A.\nReel: This unit's attacks have +2 S.",
                &[
                    "attacks:+1, when=melee, option=Jig, free",
                    "strength:+2, when=melee, option=Reel, free",
                ],
            ),
            (
                "When this model is selected to shoot, select one ranged weapon equipped by this model. Until the end of the phase, that weapon has +3 S.",
                &["strength:+3, when=ranged, who=model, one_of=weapon"],
            ),
        ],
    );
}

#[test]
fn a_mark_keeps_its_moment_and_what_it_may_be_put_on() {
    assert_clauses(
        Source::Ability,
        Switch,
        &[(
            "After this unit has shot, select one enemy BEAST unit hit by those shots. Until the end of the turn, that unit is daubed. \
         \nFRIENDS that targets a daubed unit, add 2 to the Strength characteristic of that attack.",
            &[
                "strength:+2, who=friends, models=WARDENS, enemy=BEAST, timing=after-shooting, switch, provided=it has hit the enemy",
            ],
        )],
    );
}

#[test]
fn an_armys_rule_keeps_its_own_words_and_whom_its_options_are_for() {
    assert_clauses(
        Source::Army,
        Applied,
        &[(
            "While a WARDENS unit from your army is within 5\" of one or more friendly BEACON models, that unit is lit.\n\
         While a unit from your army is lit, that unit's attacks have +1 S.",
            &["strength:+1, unit=WARDENS, near=BEACON"],
        )],
    );
    assert_clauses(
        Source::Detachment,
        Switch,
        &[(
            "In your Command phase, select one of the teas below. Friendly SEER units have that tea.\n\
         • Green: This unit's attacks have +1 A.\n• Black: This unit's attacks have +1 S.",
            &[
                "attacks:+1, unit=SEER, option=Green",
                "strength:+1, unit=SEER, option=Black",
            ],
        )],
    );
}

#[test]
fn only_one_row_of_a_table_or_one_side_of_an_or_holds() {
    assert_clauses(
        Source::Ability,
        Switch,
        &[(
            "When this unit is selected to fight, roll one D6:\n- On a 1-2, its attacks have +1 A.\n- On a 3-6, its attacks have +1 S.",
            &[
                "attacks:+1, when=melee, option=On a 1-2, switch, provided=the die falls so",
                "strength:+1, when=melee, option=On a 3+, switch, provided=the die falls so",
            ],
        )],
    );
    assert_clauses(
        Source::Stratagem,
        Switch,
        &[(
            "WHEN: Fight phase.\nTARGET: One WARDENS unit from your army.\nEFFECT: Your unit's attacks have:\n• +2 A.\n• Or: +2 S.",
            &[
                "attacks:+2, when=melee, unit=WARDENS, option=+2 Attacks, switch",
                "strength:+2, when=melee, unit=WARDENS, option=+2 Strength, switch",
            ],
        )],
    );
}

#[test]
fn a_stratagem_keeps_the_limits_of_its_target() {
    assert_clauses(
        Source::Stratagem,
        Switch,
        &[
            (
                "WHEN: Fight phase.\nTARGET: One WARDENS unit from your army that made a Charge move this turn and is Below Half-strength.\nEFFECT: Your unit's attacks have +3 S.",
                &[
                    "strength:+3, when=melee, when=charged, unit=WARDENS, needs=below-half-strength, switch",
                ],
            ),
            (
                "WHEN: Fight phase.\nTARGET: One SEER model from your army that was destroyed by a ladle.\nEFFECT: FRIENDS, add 1 to the Hit roll.",
                &[
                    "hit:+1, when=melee, models=WARDENS, switch, provided=the loss that it asks for has happened and its target is SEER",
                ],
            ),
        ],
    );
}

#[test]
fn a_gift_reaches_only_the_models_and_weapons_that_are_meant() {
    assert_clauses(
        Source::Ability,
        Applied,
        &[
            (
                "While a Piper model is leading this unit, that model has a 3+ invulnerable save.",
                &["against:invulnerable:3+, models=Piper, led_by=Piper"],
            ),
            (
                "Weapons equipped by models in this unit (excluding PIPER models) have +1 S.",
                &["strength:+1, models=non-PIPER"],
            ),
            (
                "Weapons equipped by models in this unit (excluding ladles and mauls) have +1 S.",
                &["strength:+1, weapons=non-ladles/mauls"],
            ),
            (
                "Add 2 to the Strength characteristic of Dawnbiter.",
                &["strength:+2, who=model, weapons=Dawnbiter"],
            ),
            (
                "This unit's attacks that target a non-BEAST unit have +1 S.",
                &["strength:+1, enemy=non-BEAST"],
            ),
            (
                "Each time this model makes a ranged attack, add 1 to the Hit roll.\nIf such an attack targets a BEAST unit, add 1 to the Wound roll.",
                &[
                    "hit:+1, who=model, when=ranged",
                    "wound:+1, who=model, when=ranged, enemy=BEAST",
                ],
            ),
            (
                "This unit's:\n• Ladle weapons have +1 A.\n• Maul weapons have +1 S.",
                &["attacks:+1, weapons=Ladle", "strength:+1, weapons=Maul"],
            ),
        ],
    );
}

#[test]
fn bonuses_and_mortal_wounds_may_scale() {
    let charge = "Each time this unit ends a Charge move, select one enemy unit and roll";
    assert_clauses(
        Source::Ability,
        Applied,
        &[
            (
                "Add 1 to the Attacks characteristic of this model's ladle for every 4 models in this unit.",
                &["attacks:+1, who=model, weapons=ladle, for_each=4 models"],
            ),
            (
                &format!(
                    "{charge} one D6 for each model in that unit: for each 6, that unit suffers 2 mortal wounds."
                ),
                &["faces=0/0/0/0/0/2, when=melee, when=charged, for_each=1 enemy-models"],
            ),
            (
                &format!(
                    "{charge} one D6, adding 2 to the result if that unit is a BEAST: on a 5+, that unit suffers 2 mortal wounds."
                ),
                &[
                    "faces=0/0/0/0/2/2, when=melee, when=charged, enemy=non-BEAST",
                    "faces=0/0/2/2/2/2, when=melee, when=charged, enemy=BEAST",
                ],
            ),
            (
                &format!(
                    "{charge} one D6: on a 6, that unit suffers 1 mortal wound, or 4 mortal wounds instead if it is a BEAST unit."
                ),
                &[
                    "faces=0/0/0/0/0/1, when=melee, when=charged, enemy=non-BEAST",
                    "faces=0/0/0/0/0/4, when=melee, when=charged, enemy=BEAST",
                ],
            ),
        ],
    );
}

#[test]
fn rarer_effects_are_read() {
    assert_clauses(
        Source::Ability,
        Applied,
        &[
            (
                "Each time an attack targets this unit, add 1 to any armour saving throw made against that attack.",
                &["against:save-roll:+1"],
            ),
            (
                "EACH, re-roll a Wound roll of 1 or 2.",
                &["reroll-wounds:ones-and-twos"],
            ),
            (
                "EACH, every successful Wound roll scores a Critical Wound.",
                &["critical-if-wound:2+"],
            ),
            (
                "EACH, on a Critical Wound, the target suffers 2 mortal wounds.",
                &["critical-wound-mortals:2"],
            ),
            (
                "EACH, if the S of that attack is lower than the T of the target, add 1 to the Wound roll.",
                &["wound:+1, when=weaker"],
            ),
            (
                "Attacks with a Damage characteristic of 1 that target this unit have -1 AP.",
                &["against:ap:-1, when=damage-one"],
            ),
        ],
    );
    assert_clauses(
        Source::Ability,
        Switch,
        &[
            (
                "Twice per battle, this unit can fight again.",
                &["again, when=melee, switch"],
            ),
            (
                "Twice per battle, after rolling to determine how many attacks this model's ladle makes, you can re-roll the result.",
                &["reroll-attacks:single, who=model, weapons=ladle, switch"],
            ),
        ],
    );
    assert_clauses(
        Source::Ability,
        NoDice,
        &[
            (
                "This unit's ranged attacks have +5\" R.",
                &["range:+5, when=ranged"],
            ),
            (
                "This unit can only be targeted by a ranged attack if the attacking model is within 14\".",
                &["traits=hidden, needs=beyond 14"],
            ),
        ],
    );
}

#[test]
fn the_player_says_how_often_where_no_scenario_can_count() {
    assert_clauses(
        Source::Ability,
        Switch,
        &[(
            "Add 2 to the Strength characteristic of this model's ladle for each candle that it has lit (to a maximum of +4).",
            &[
                "strength:+4, who=model, weapons=ladle, option=x2, switch, provided=it counts 2",
                "strength:+2, who=model, weapons=ladle, option=x1, switch, provided=it counts 1",
            ],
        )],
    );
    assert_clauses(
        Source::Ability,
        Unread,
        &[(
            "Each time an attack made by this model scores a wound, the target suffers 2 mortal wounds.",
            &[],
        )],
    );
}

#[test]
fn keywords_of_a_condition_are_not_taken_for_a_way_to_name_the_unit() {
    assert_clauses(
        Source::Detachment,
        Applied,
        &[(
            "FRIENDS, if your unit has the PIPER keyword, add 1 to the Hit roll.",
            &["hit:+1, models=WARDENS, unit=PIPER"],
        )],
    );
}

/// A stratagem of these three parts.
fn stratagem(when: &str, target: &str, effect: &str) -> String {
    format!("WHEN: {when}.\nTARGET: {target}.\nEFFECT: {effect}.")
}

#[test]
fn a_rule_of_who_may_shoot_or_be_shot_has_its_clause() {
    assert_clauses(
        Source::Ability,
        NoDice,
        &[
            (
                "While this model is leading a unit, that unit is eligible to shoot in a turn in which it Advanced.",
                &["leading, when=ranged, ability:Assault"],
            ),
            (
                "While this model is within 4\" of a friendly BEACON unit, this model has Lone Operative 9\".",
                &["who=model, near=BEACON, needs=beyond 9, needs=models-at-most 1, traits=hidden"],
            ),
            (
                "The bearer's unit cannot be targeted by ranged attacks unless the attacking model is within 7\".",
                &["needs=beyond 7, traits=hidden"],
            ),
            (
                "Enemy units cannot target the bearer's unit with snap shooting attacks.",
                &["when=overwatch, traits=hidden"],
            ),
        ],
    );
}

#[test]
fn sight_the_own_phase_and_the_kind_of_enemy_are_kept() {
    assert_clauses(
        Source::Ability,
        Applied,
        &[
            (
                "In your Shooting phase, EACH, add 1 to the Wound roll.",
                &["when=ranged, needs=not overwatch, wound:+1"],
            ),
            (
                "When this unit is selected to shoot, select one enemy unit within 7\" of and visible to this unit. Until the end of the phase, EACH that targets that unit, add 1 to the Hit roll.",
                &["when=ranged, needs=within 7, needs=not unseen, hit:+1"],
            ),
            (
                "EACH that targets a SWARM unit, add 1 to the Hit roll. EACH that targets any other unit, add 1 to the Wound roll.",
                &["enemy=SWARM, hit:+1", "enemy=non-SWARM, wound:+1"],
            ),
            (
                "If this unit is engaged with a BEAST unit, this unit's melee attacks have [LANCE].",
                &["when=melee, enemy=BEAST, ability:Lance"],
            ),
            (
                "This unit's Melta weapons have [LANCE].",
                &["weapons=[Melta], ability:Lance"],
            ),
            (
                "EACH, add 1 to the Hit roll if either of the following is true:\n- That model's unit is within range of an objective marker.\n- That attack targets a SWARM unit.",
                &[
                    "when=on-objective, hit:+1",
                    "needs=not on-objective, enemy=SWARM, hit:+1",
                ],
            ),
        ],
    );
}

#[test]
fn what_both_results_of_a_test_give_needs_no_switch() {
    let rule = read_rule(
        "It",
        &format!(
            "When this unit is selected to shoot, take a Leadership test: if passed, {EACH}, you can re-roll the Wound roll; if failed, {EACH}, re-roll a Wound roll of 1."
        ),
        Source::Ability,
    );
    let switches: Vec<bool> = rule.clauses.iter().map(|clause| clause.switch).collect();
    assert_eq!((rule.status, switches), (Applied, vec![true, false]));
}

#[test]
fn mortal_wounds_go_where_the_wording_puts_them() {
    let read = |text: &str| read_rule("It", text, Source::Ability);
    let bought = read(
        "When this unit is selected to fight, it can howl. If it does, this unit suffers 2 mortal wounds and, until the end of the phase, this unit's melee attacks have [LANCE].",
    );
    let harm = bought.clauses[0].self_harm.as_ref().unwrap();
    assert_eq!(harm.faces, ["2"; 6]);

    let tested = read(
        "In your Shooting phase, select one enemy unit within 7\". That unit must take a Leadership test, subtracting 3 from the result if it is a SWARM unit; if failed, that unit suffers 2 mortal wounds.",
    );
    assert_eq!(tested.clauses.len(), 1);
    assert_eq!(
        tested.clauses[0].mortal_wounds.as_ref().unwrap().faces,
        ["2"; 6]
    );

    let dread = read(
        "While an enemy unit is within 7\" of this model, each time that unit fails a Battle-shock test, it suffers 2 mortal wounds.",
    );
    assert_eq!(dread.status, NoDice);
}

#[test]
fn a_stratagem_keeps_its_targets_and_its_moment() {
    let lance = "Until the end of the phase, melee weapons equipped by models in one of those units have [LANCE]";
    let either = "One GOLEM unit or up to two WARDENS units (excluding GOLEM units) from your army";
    let guard = "Until the end of the turn, each time an attack targets your unit, subtract 1 from the Hit roll";
    let charged = "Your opponent's Charge phase, when an enemy unit ends a Charge move";
    let shelter = "Until the end of the phase, models in your WARDENS unit have Stealth";
    let beacon = "One BEACON unit from your army that is within 4\" of a friendly WARDENS unit";
    assert_clauses(
        Source::Stratagem,
        Switch,
        &[
            (
                &stratagem("Fight phase", either, lance),
                &["switch, when=melee, unit=GOLEM/WARDENS, ability:Lance"],
            ),
            (
                &stratagem(charged, "One WARDENS Attached unit from your army", guard),
                &["switch, when=melee, unit=WARDENS, led_by=Character, against:hit:-1"],
            ),
            (
                &stratagem("Your opponent's Shooting phase", beacon, shelter),
                &["switch, when=ranged, unit=WARDENS, near=BEACON, traits=stealth"],
            ),
        ],
    );
}

#[test]
fn what_is_no_part_of_an_attack_or_is_told_elsewhere_is_unread() {
    let wardens = "One WARDENS unit from your army";
    let sting =
        "Select one enemy unit within 7\" of your unit. That enemy unit suffers 2 mortal wounds";
    let status = |text: &str, source| read_rule("It", text, source).status;
    for (when, effect, expected) in [
        ("Your Shooting phase", sting, Switch),
        ("Your opponent's Movement phase", sting, Unread),
        (
            "Your Command phase",
            "The Long Vigil is active for your unit",
            Unread,
        ),
    ] {
        let text = stratagem(when, wardens, effect);
        assert_eq!(status(&text, Source::Stratagem), expected, "{text}");
    }
    let condition =
        "While the Long Vigil is active for this unit, you can re-roll Charge rolls made for it.";
    assert_eq!(status(condition, Source::Ability), NoDice);
}

#[test]
fn later_words_keep_what_earlier_ones_said() {
    let both = read_rule(
        "It",
        "This model's sun lance has [LANCE], this model's moon flail has [PRECISION], and improve the Armour Penetration characteristic of those weapons by 1.",
        Source::Ability,
    );
    assert_eq!(both.clauses.last().unwrap().weapons, "sun lance/moon flail");

    let relics = read_rule(
        "It",
        "In your Command phase, if this unit contains a Piper model, select one of the following:\nReel: This unit's melee attacks have [LANCE].\nDirge: This unit has Stealth.",
        Source::Ability,
    );
    let needed = relics.clauses.iter().map(|clause| &clause.contains);
    assert_eq!(needed.collect::<Vec<_>>(), ["Piper"; 2]);
}
